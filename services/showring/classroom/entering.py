"""The rules for entering bots in a run, which the commands and the Python API share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TypeAlias, TypeGuard, TypeVar

from showring.backend.interface import Backend
from showring.bots.entrants import download_named, enter, local_part
from showring.bots.hand_ins.attempts import HandIn
from showring.bots.hand_ins.downloads import read_download
from showring.bots.programs import load_program
from showring.classroom.accounts import account_for
from showring.classroom.class_list import class_of
from showring.classroom.roster import Roster
from showring.errors import NotFound
from showring.tournaments.bot_store import StoredBot
from showring.tournaments.model import FORMATS, BotLimits, BotPath, Function, Plan
from showring.tournaments.organising import Draft
from showring.tournaments.people import bot_name
from showring_engine.bots import BUILT_IN
from showring_engine.errors import InputError
from showring_engine.names import fold, pick
from showring_engine.setups import Setup

Bot: TypeAlias = str | BotPath | Function
Item: TypeAlias = Bot | HandIn
Tell: TypeAlias = Callable[[str], None]
_Given = TypeVar("_Given", bound=Bot)


def run_format(asked: str | None, baselines: int) -> str:
    """The format of a run. Unless one is asked for, baselines make it a gauntlet."""
    if asked is None:
        return "gauntlet" if baselines else Plan.format
    return pick("format", asked, (each for each in FORMATS if each != "duel"))


def terms_of(backend: Backend, source: str) -> tuple[Setup, BotLimits]:
    """What a run that takes its bots from this league or tournament is played under, by default."""
    try:
        league = backend.leagues.show(source).league
        return league.setup, league.limits
    except NotFound as no_league:
        try:
            spec = backend.tournaments.get(source).spec
        except NotFound as no_tournament:
            raise NotFound(f"--from names a league or a tournament: {no_league}; {no_tournament}") from None
    # Newcomers are contained, and graded without the strong helpers, unless a flag says otherwise.
    helpers = "" if spec.limits.helpers == "all" else spec.limits.helpers
    sandbox, cores = spec.limits.sandbox or None, spec.limits.cores or BotLimits.cores
    return spec.setup, replace(spec.limits, sandbox=sandbox, cores=cores, helpers=helpers)


def prepare(
    backend: Backend,
    draft: Draft,
    roster: Roster | None = None,
    *,
    local: bool,
    hidden: Sequence[Path],
    tell: Tell = lambda line: None,
) -> tuple[Draft, list[HandIn]]:
    """The draft as it is to be started, with one bot for each entry, and what became of each hand-in.

    `draft.bots` are as they were typed, baselines first. `local` is false if the backend is a server.
    No build may read the folders in `hidden`. `tell` hears of any long wait, and of who joins a team.
    """
    count = draft.plan.baselines
    baselines = [_baseline(spec, draft.folder, local) for spec in draft.bots[:count]]
    the_class = class_of(backend, draft, roster, tell)
    if roster or any(person.hand_ins for person in the_class.people):
        roster = Roster(the_class.people, roster.incomplete if roster else ())
    items: list[Item] = [*baselines, *read_items(draft.bots[count:], draft.folder, roster, local)]
    items = built(items, draft.setup, draft.limits, hidden, tell, local)
    ours = [item for item in items if local or not isinstance(item, str)]
    hand_ins = with_names(ours, draft.folder, backend.bots.all)
    bots = (*to_enter(items), *the_class.kept_bots(hand_ins))
    people = the_class.with_hand_ins(hand_ins)
    return replace(draft, bots=bots, people=people, for_class=is_graded(hand_ins, roster)), hand_ins


def is_a_class(items: Iterable[Item]) -> bool:
    """Whether there are hand-ins. A folder with one bot, and nothing else that plays, is that bot."""
    hand_ins = [item for item in items if isinstance(item, HandIn)]
    return bool(hand_ins) and [each.in_place for each in hand_ins if each.bot] != [True]


def is_graded(items: Iterable[Item], roster: Roster | None) -> bool:
    """Whether these come with a roster, or from a learning platform."""
    return bool(roster) or any(isinstance(item, HandIn) and item.from_platform for item in items)


def read_items(
    specs: Sequence[_Given], folder: Path, roster: Roster | None, local: bool = True
) -> list[_Given | BotPath | HandIn]:
    """The bots as they were typed, with each class's folder or zip replaced by its hand-ins.

    One that needs unpacking, and is also given by its own path, is entered only once.
    """
    paths = [_download(spec, folder, local, is_class=bool(roster)) for spec in specs]
    read = [read_download(path, is_class=bool(roster)) if path else None for path in paths]
    entries = [entry for each in read if isinstance(each, list) for entry in each]
    hand_ins = iter(account_for(entries, roster))
    items: list[_Given | BotPath | HandIn] = []
    for spec, path, each in zip(specs, paths, read, strict=True):
        if each is None:
            items.append(spec)
        elif isinstance(each, BotPath):
            items.append(each)
        elif not each:
            raise InputError(f"{path}: holds no bot, and nothing that looks like a hand-in")
        else:
            items += islice(hand_ins, len(each))
    return [
        item
        for item in items
        if not isinstance(item, HandIn) or item.in_place or item.download / item.source not in paths
    ]


def built(
    items: Sequence[Item],
    setup: Setup,
    limits: BotLimits,
    hidden: Sequence[Path],
    tell: Tell,
    local: bool = True,
) -> list[Item]:
    """The items, with each hand-in that has a build either built or left out.

    A class is refused here, before any of its code runs, if this host cannot contain it.
    """
    if is_a_class(items):
        from showring.referee.containment import settle_for_class

        limits = settle_for_class(limits)
    if not any(map(_needs_building, items)):
        return list(items)
    from showring.classroom.prebuild import prebuilt  # Only now, as it imports the referee.

    tell("Building the hand-ins that need it.")
    return [prebuilt(item, setup, limits, hidden, local) if _needs_building(item) else item for item in items]


def _needs_building(item: Item) -> TypeGuard[HandIn]:
    return isinstance(item, HandIn) and bool(item.bot and load_program(str(item.bot), in_class=True).build)


def to_enter(items: Iterable[Item]) -> list[Bot]:
    return [bot for item in items if (bot := item.found if isinstance(item, HandIn) else item)]


def with_names(
    items: Sequence[Item], folder: Path, stored: Callable[[], Sequence[StoredBot]] = tuple
) -> list[HandIn]:
    """The hand-ins, each with the name that it is entered under."""
    if not (hand_ins := [item for item in items if isinstance(item, HandIn)]):
        return []
    names = {
        entrant.spec: entrant.name for entrant in reversed(enter(to_enter(items), folder, stored=stored))
    }
    return [replace(each, name=names[str(each.bot)]) if each.bot else each for each in hand_ins]


def left_out_lines(items: Sequence[Item]) -> Iterator[str]:
    """A line for each hand-in that is not entered, with its reason."""
    for each in items:
        if isinstance(each, HandIn) and not each.bot:
            yield f"Left out: {each.download / each.source}: {each.reason}"


def _download(spec: Bot, folder: Path, local: bool, is_class: bool = False) -> Path | None:
    """The folder or zip that a spec names. On a server, a bare word is left to mean a bot of its own."""
    if not isinstance(spec, str):
        return None
    is_ours = local or (local_part(spec, folder) and (is_class or any(mark in spec for mark in "./\\")))
    return download_named(spec, folder) if is_ours else None


def _baseline(spec: Bot, folder: Path, local: bool) -> Bot:
    """Exactly one bot. A built-in one is named with its settings, since its name heads a column."""
    if not isinstance(spec, str):
        return spec
    name, colon, settings = spec.partition(":")
    if colon and fold(name) in BUILT_IN:
        return f"{bot_name(f'{fold(name)}-{settings}')}={spec}"
    if _download(spec, folder, local) and len(found := enter([spec], folder)) > 1:
        raise InputError(f"a baseline is one bot, and {spec} holds {len(found)}; name each by itself")
    return spec
