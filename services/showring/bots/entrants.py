"""From what users type to the bots of a tournament."""

import logging
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path

from showring.bots.folders import default_name, is_download, list_bots
from showring.bots.ownership import REMEDY
from showring.bots.packages import Packed, remember
from showring.bots.parameters import with_params
from showring.bots.programs import Program, command_spec, load_program, typed_path
from showring.bots.stored_versions import stored_version
from showring.limits import BOTS, NAME_LENGTH, check_bot_name
from showring.tournaments.bot_store import StoredBot
from showring.tournaments.model import BotKind, BotPath, Entrant, Function
from showring_engine.bots import BUILT_IN, RESERVED, built_in
from showring_engine.errors import InputError, quoted, unknown
from showring_engine.names import fold, pick

_log = logging.getLogger(__name__)
_LONGEST_SPEC = 4096


class _Classmate(Entrant):
    """A bot that was found among a class's, before its files are collected."""


def _no_store() -> Sequence[StoredBot]:
    raise InputError("there is no such file, and NAME@VERSION is for tournaments and duels")


def enter(
    specs: Sequence[str | BotPath | Function],
    folder: Path = Path(),
    server_bots: Mapping[str, Entrant] | None = None,
    stored: Callable[[], Sequence[StoredBot]] = _no_store,
    duel: bool = False,
) -> tuple[Entrant, ...]:
    """Read `[NAME=]SPEC` arguments, with paths relative to `folder`, or raise `InputError`.

    With `server_bots`, those that a server offers, only their names and the built-in bots are accepted.
    `stored` gives the versions that `NAME@VERSION` chooses from. Each local bot's files are collected into
    a package, which `packages.entered` gives. None gets another's file, except in a `duel`, where both are
    one author's and the new may import the old.
    """
    found: list[tuple[str, Entrant]] = []
    stored = cache(stored)
    for typed in specs:
        if isinstance(typed, Function):
            name, spec, bots = typed.name, typed.entrant.spec, [typed.entrant]
        elif isinstance(typed, BotPath):
            name, spec, bots = typed.name * typed.fixed, str(typed.path), [_found(typed)]
        else:
            is_stored = "=" in typed and _is_version(typed) and _is_listed(typed, stored)
            name, spec = ("", typed) if is_stored else _split(typed, folder, server_bots)
            bots = _bots(spec, folder, server_bots, stored)
        if name and len(bots) > 1:
            raise InputError(f"{quoted(spec)} holds {len(bots)} bots, which cannot all be {quoted(name)}")
        found += [(name, bot) for bot in bots]
        if len(found) > BOTS:
            raise InputError(f"there are more bots than the limit of {BOTS}")
    collected = _collected([bot for _, bot in found], duel)
    return _named(_told_apart([(name, bot) for (name, _), bot in zip(found, collected, strict=True)]))


def _collected(bots: Sequence[Entrant], duel: bool) -> Iterator[Entrant]:
    """The same bots, each local one with its version and package."""
    local = {bot.spec: isinstance(bot, _Classmate) for bot in bots if bot.is_local and not bot.package}

    def load(spec: str, rivals: Collection[Path] = ()) -> Program:
        return load_program(spec, in_class=local[spec], rivals=rivals)

    rivals = set() if duel or len(local) < 2 else entries_of(map(load, local))
    for bot in bots:
        if bot.package or bot.spec not in local:
            yield bot
            continue
        program = load(bot.spec, rivals)
        packed = Packed(program)
        if load(bot.spec, rivals).version != program.version:
            raise InputError(f"the bot {bot.name} changed while it was being entered; try again")
        if program.address and bot.params:
            raise InputError(f"{bot.name} is a remote bot, which takes no parameters")
        warn_of_withheld(bot.name, program)
        version = program.version + bot.version.removeprefix(bot.code_version)
        yield Entrant(bot.name, bot.spec, version, bool(program.address), remember(packed), bot.params)


def entries_of(programs: Iterable[Program]) -> set[Path]:
    """The real paths of the files and folders that are these bots."""
    return {entry.resolve() for program in programs for entry in program.entries}


def warn_of_withheld(name: str, program: Program) -> None:
    if program.withheld:
        more = f"; nor {len(program.withheld) - 3:,} more" if len(program.withheld) > 3 else ""
        warn_once(f"{name} does not get {'; nor '.join(program.withheld[:3])}{more}. {REMEDY}")


def download_named(spec: str, folder: Path) -> Path | None:
    """The folder, zip, notebook or source file that a spec with no `NAME=` stands for, if it is one."""
    name, spec = _split(spec, folder, None)
    path = typed_path(spec, folder)
    is_own = not name and is_download(path) and not _built_in(spec)
    return path if is_own else None


def server_programs(bots_folder: Path) -> dict[str, Program]:
    """The bots that an operator offers, by name. An entry that cannot be used is left out, with a warning."""
    try:
        listing = list_bots(Path(os.path.abspath(bots_folder)))
    except InputError as error:
        warn_once(str(error))
        return {}
    for problem in listing.broken + listing.passed_over:
        warn_once(problem)
    programs: dict[str, Program] = {}
    for path, program in listing.bots.items():
        name = default_name(path)
        if name in programs or fold(name) in BUILT_IN:
            warn_once(f"{path}: is left out, because another bot is called {name}; rename it")
        else:
            programs[name] = program
    return programs


@lru_cache(maxsize=4096)
def warn_once(problem: str) -> None:
    _log.warning("%s", problem if problem.isprintable() else ascii(problem))


def _split(typed: str, folder: Path, server_bots: Mapping[str, Entrant] | None) -> tuple[str, str]:
    if len(typed) > _LONGEST_SPEC or "\0" in typed:
        raise InputError(f"the bot {quoted(typed)} has a NUL or more than {_LONGEST_SPEC} characters")
    name, equals, spec = typed.partition("=")
    exists = os.path.exists(typed_path(typed, folder)) if server_bots is None else typed in server_bots
    if not equals or ":" in name or exists:  # No name has a colon, so that is a spec with a setting.
        name, spec = "", typed
    else:
        name = check_bot_name(name.strip())
    if not spec.strip():
        raise InputError(f"{quoted(typed)} names no bot")
    return name, spec.strip()


def entrant_of(name: str, spec: str, program: Program, package: str = "") -> Entrant:
    return Entrant(name, spec, program.version, bool(program.address), package)


def _bots(
    spec: str,
    folder: Path,
    server_bots: Mapping[str, Entrant] | None,
    stored: Callable[[], Sequence[StoredBot]],
) -> list[Entrant]:
    """A built-in bot, or a file or name that matches exactly, wins over a version and over parameters."""

    def exists(typed: str) -> bool:
        if server_bots is None:
            return os.path.exists(typed_path(typed, folder))
        return fold(typed) in map(fold, server_bots)

    if not (_has_prefix(spec) or exists(spec)):
        if bot := _before_params(spec, lambda bot: exists(bot) or _is_version(bot)):
            params = spec[len(bot) + 1 :]
            return [with_params(each, params) for each in _bots(bot, folder, server_bots, stored)]
        if _is_version(spec):
            return [stored_version(spec, stored())]
    return _local(spec, folder) if server_bots is None else [_server_bot(spec, server_bots)]


def local_part(typed: str, folder: Path) -> str:
    """The path in `[NAME=]SPEC`, if it is written as one and is here. A bare word is left to the server."""

    def exists(path: str) -> bool:
        return any(mark in path for mark in "./\\") and os.path.exists(typed_path(path, folder))

    spec = _split(typed, folder, None)[1]
    return "" if _has_prefix(spec) else spec if exists(spec) else _before_params(spec, exists)


def _has_prefix(spec: str) -> bool:
    head, colon, _ = spec.partition(":")
    return fold(head) in BUILT_IN or BotKind.of(fold(head) + colon) in (BotKind.COMMAND, BotKind.REMOTE)


def _is_version(spec: str) -> bool:
    return bool(re.fullmatch(r"[^:/]+@[^:/\\.@]*", spec))


def _is_listed(spec: str, stored: Callable[[], Sequence[StoredBot]]) -> bool:
    with suppress(InputError):
        return any(bot.entrant.name == spec.rpartition("@")[0] for bot in stored())
    return False


def _before_params(spec: str, is_bot: Callable[[str], bool]) -> str:
    """The shortest start of a spec that is a bot and has a colon after it, or nothing."""
    starts = (spec[:place] for place, letter in enumerate(spec) if letter == ":" and place)
    return next(filter(is_bot, starts), "")


def _told_apart(found: Sequence[tuple[str, Entrant]]) -> list[tuple[str, Entrant]]:
    """A stored version that meets another version of its bot is called by both, as in `ada@6682`."""
    versions: dict[str, set[str]] = {}
    for name, bot in found:
        versions.setdefault(name or bot.name, set()).add(bot.code_version)
    return [
        (name, replace(bot, name=f"{bot.name[: NAME_LENGTH - 5]}@{bot.version[:4]}"))
        if not name and bot.kind is BotKind.STORED and len(versions[bot.name]) > 1
        else (name, bot)
        for name, bot in found
    ]


def _built_in(spec: str) -> Entrant | None:
    if fold(spec.partition(":")[0]) not in BUILT_IN:
        return None
    bot = built_in(spec)
    return Entrant(bot.name, bot.spec, bot.version)


def check_own_name(name: str) -> None:
    """Refuse a name that would shadow `expert`. The other built-in names always mean the built-in bot."""
    if fold(name) in BUILT_IN and fold(name) not in RESERVED:
        raise InputError(f"a bot of your own cannot be called {name}, which is a built-in bot; rename it")


def _holds_a_bot(path: Path) -> bool:
    """Whether it is a file, or a folder with a bot in it, even a broken one."""
    if not os.path.isdir(path):
        return os.path.exists(path)
    listing = list_bots(path)
    return bool(listing.bots or listing.broken)


def _server_bot(spec: str, server_bots: Mapping[str, Entrant]) -> Entrant:
    if bot := _built_in(spec):
        return bot
    if any(mark in spec for mark in ":/\\") and spec not in server_bots:
        raise InputError(
            f"a server runs only built-in bots, its own by name, and files sent to it, not {quoted(spec)}"
        )
    return server_bots[pick("bot", spec, [*server_bots, *BUILT_IN])]


def _local(spec: str, folder: Path) -> list[Entrant]:
    if bot := _built_in(spec):
        if bot.name not in RESERVED and _holds_a_bot(folder / spec):
            check_own_name(spec)
        return [bot]
    prefix, colon, rest = spec.partition(":")
    kind = BotKind.of(fold(prefix) + colon)
    if kind is BotKind.REMOTE:
        kept = kind.value + rest.strip()
        return [Entrant(rest.strip().replace(":", "-"), kept, "", remote=True)]
    if kind is BotKind.COMMAND:
        kept = command_spec(rest, folder)
        program = load_program(kept)
        main = program.entries[-1] if program.entries else Path(program.command[0])
        return [entrant_of(main.parent.name if main.stem == "__main__" else main.stem, kept, program)]
    path = typed_path(spec, folder)
    if colon and "=" in rest and not os.path.exists(path):
        raise InputError(_not_found(prefix, typed_path(prefix, folder)))
    if is_download(path):
        return _download(path)
    if not os.path.exists(path):
        raise InputError(_not_found(spec, path))
    return [Entrant(default_name(path), str(path), "")]


def _found(bot: BotPath) -> Entrant:
    return (_Classmate if bot.in_class else Entrant)(bot.name, str(bot.path), "")


def _download(path: Path) -> list[Entrant]:
    from showring.bots.hand_ins.attempts import hand_ins_of  # Quick commands unpack nothing.
    from showring.bots.hand_ins.downloads import read_download

    if isinstance(read := read_download(path), BotPath):
        return [_found(read)]
    hand_ins = hand_ins_of(read)
    left_out = [f"{path / each.source}: {each.reason}" for each in hand_ins if not each.bot]
    if len(left_out) == len(hand_ins):
        raise InputError(left_out[0] if left_out else f"{path}: holds no bot")
    for fault in left_out:
        warn_once(f"{fault}. It is not entered")
    return [_found(each.found) for each in hand_ins if each.found]


def _not_found(spec: str, path: Path) -> str:
    try:
        beside = sorted(os.listdir(path.parent))
    except OSError:
        beside = []
    looks_like_a_path = any(mark in spec for mark in "./\\")
    known = beside if looks_like_a_path else [*BUILT_IN, *beside]
    near = get_close_matches(path.name.partition(":")[0][:100], known, n=1)
    if not looks_like_a_path:
        return unknown("bot", spec.partition(":")[0], near or BUILT_IN)
    return f"{path}: there is no such file or folder" + (f"; did you mean {near[0]!r}?" if near else "")


def _named(found: Sequence[tuple[str, Entrant]]) -> tuple[Entrant, ...]:
    """Given names are kept. A default name is numbered if it is taken."""
    taken: set[str] = set()
    for name in (name for name, _ in found if name):
        if name in taken:
            raise InputError(f"two bots are named {quoted(name)}")
        taken.add(name)
    defaults = {bot.name for name, bot in found if not name}
    entrants = []
    for name, bot in found:
        if not name:
            name, number = check_bot_name(bot.name), 1
            while name in taken or (number > 1 and name in defaults):
                number += 1
                name = f"{bot.name[: NAME_LENGTH - 4]}-{number}"
            taken.add(name)
        entrants.append(replace(bot, name=name))
    return tuple(entrants)
