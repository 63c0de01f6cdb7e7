"""Putting bots into the store as they are entered."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from showring.bots.entrants import entrant_of, entries_of, server_programs, warn_of_withheld, warn_once
from showring.bots.packages import Packed, entered, is_partial
from showring.bots.programs import load_program, version_of_code
from showring.tournaments.bot_store import BotStore, store_pieces
from showring.tournaments.model import BotKind, Entrant, Spec
from showring_engine.errors import InputError


def store_entrants(store: BotStore, entrants: Sequence[Entrant]) -> None:
    """Store the files of those that `enter` collected. They are not yet listed by name."""
    for entrant in entrants:
        if packed := entered(entrant.package):
            store_package(store, packed)


def list_entrants(store: BotStore, entrants: Sequence[Entrant]) -> None:
    """List those that were entered from their files, or with parameters, under their names."""
    store.add_versions([bot for bot in entrants if bot.package and (bot.is_local or bot.params)])


def store_package(store: BotStore, packed: Packed) -> str:
    """Store what the store lacks of it, and give its digest."""
    if store.lacking([packed.digest]):
        store_pieces(store, map(packed.piece, store.lacking(sorted(packed.contents.pieces))))
        store.add_package(packed.contents.description)
    return packed.digest


def collect_again(entrant: Entrant, path: str, others: Sequence[Entrant]) -> Packed:
    """The files of a bot with no whole stored copy, from `path`. Raises `InputError` if it has changed."""
    programs = []
    for other in others:
        with suppress(InputError):
            programs += [load_program(other.spec)] if other.is_local else []
    program = load_program(path, in_class=entrant.is_hosted, rivals=entries_of(programs))
    if entrant.code_version not in (program.version, version_of_code(path)):
        raise InputError(f"it has changed since version {entrant.version}. Undo the change, or start afresh")
    return Packed(program)


def with_whole_copies(store: BotStore, spec: Spec) -> Spec:
    """A stored tournament's spec, in which each bot that read files where they lay has a copy of them.

    Release 0.1.0 stored no bot, and 0.2.0 not a lone file's data. One whose code has changed stays as it is.
    """

    def whole(bot: Entrant) -> Entrant:
        if bot.is_hosted and not bot.package:  # Its workers store their folders' bots.
            for each, *_ in store.versions():
                if (each.spec, each.version) == (bot.spec, bot.version):
                    return replace(bot, package=each.package)
        if not bot.is_local:
            return bot
        if not bot.package or (not spec.limits.sandbox and is_partial(store.package(bot.package))):
            with suppress(InputError):
                return replace(bot, package=store_package(store, collect_again(bot, bot.spec, spec.entrants)))
        return bot

    return replace(spec, entrants=tuple(map(whole, spec.entrants)))


class FolderStorer:
    """Keeps the store up to date with a worker's bots folder."""

    def __init__(self, store: BotStore, folder: Path) -> None:
        self._store, self._folder = store, folder
        self._offered: dict[str, Entrant] = {}

    def catalogue(self) -> dict[str, Entrant]:
        """The folder's bots by name, once they are stored. Raises `Unavailable` if the store is away."""
        offered, packs = {}, {}
        for name, program in server_programs(self._folder).items():
            warn_of_withheld(name, program)
            try:
                packs[name] = Packed(program)
                if load_program(str(program.entries[0]), in_class=True).version != program.version:
                    raise InputError("it is being edited")
                offered[name] = entrant_of(name, BotKind.SERVER.value + name, program, packs[name].digest)
            except InputError as error:
                warn_once(f"the bot {name} is left out for now: {error}")
        lacking = self._store.lacking([bot.package for bot in offered.values()])
        news = []
        for name, bot in list(offered.items()):
            if bot.package in lacking or bot != self._offered.get(name):
                try:
                    store_package(self._store, packs[name])
                    news.append(bot)
                except InputError as error:
                    warn_once(f"the bot {name} is left out for now: {error}")
                    del offered[name]
        if news:
            self._store.add_versions(news)
        self._offered = offered
        return offered
