"""A league's anchors: built-in bots, and the organiser's own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from showring import limits
from showring.leagues.model import Consequence, League, LeagueEntrant
from showring.tournaments.model import Entrant
from showring_engine.bots import BUILT_IN, built_in
from showring_engine.errors import InputError, prefixed, quoted
from showring_engine.names import fold


def with_anchors(
    anchors: Sequence[Entrant], specs: Sequence[str], own: Sequence[Entrant] = ()
) -> tuple[Entrant, ...]:
    """The anchors, then these built-in bots, then the organiser's `own`, which replace any namesakes."""
    check_anchor_count(len(specs) + len(own))
    by_name = {fold(anchor.name): anchor for anchor in anchors}
    given: set[str] = set()
    for spec in specs:
        bot = _built_in(spec)
        if bot.version in given:
            raise InputError(f"the anchor {quoted(spec)} is given twice")
        given.add(bot.version)
        if all(anchor.version != bot.version for anchor in anchors):
            by_name[fold(bot.name)] = bot
    for bot in own:
        old = by_name.get(fold(bot.name))
        if fold(bot.name) in BUILT_IN or (old and old.is_built_in):
            raise InputError(f"{quoted(bot.name)} is a built-in bot's name; rename your anchor's file")
        if old and old not in anchors:
            raise InputError(f"two anchors are called {quoted(bot.name)}; rename the file of one")
        by_name[fold(bot.name)] = bot
    check_anchor_count(len(by_name))
    return tuple(by_name.values())


def check_anchor_count(count: int) -> None:
    if count > limits.LEAGUE_ANCHORS:
        raise InputError(f"a league has at most {limits.LEAGUE_ANCHORS} anchors")


def check_anchor_names(anchors: Sequence[Entrant], entrants: Sequence[LeagueEntrant]) -> None:
    names = {fold(anchor.name) for anchor in anchors}
    if clash := next((each.name for each in entrants if fold(each.name) in names), None):
        raise InputError(f"{quoted(clash)} is an entrant of this league, so no anchor can have that name")


def _built_in(spec: str) -> Entrant:
    """It is named with its settings, so that `search` can stand at several strengths."""
    with prefixed("an anchor is a built-in bot, or a file of your own: "):
        bot = built_in(limits.check_text("anchor", spec).strip())
    name = fold(spec).replace(":", "-").replace("=", "-")
    return Entrant(limits.check_bot_name(name), bot.spec, bot.version)


def current_anchors(league: League) -> tuple[Entrant, ...]:
    """The league's anchors, with the built-in ones in the versions that this installation can run."""
    return tuple(
        replace(anchor, version=built_in(anchor.spec).version) if anchor.is_built_in else anchor
        for anchor in league.anchors
    )


def anchor_consequences(before: League, after: League) -> Iterator[Consequence]:
    """What an edit does to the anchors."""
    names = {fold(anchor.name) for anchor in before.anchors}
    new = [anchor for anchor in after.anchors if anchor not in before.anchors]
    for anchor in new:
        if fold(anchor.name) in names:
            yield Consequence("anchors", f"The anchor {anchor.name} gets a new version, and is rated afresh")
        else:
            yield Consequence("anchors", f"{anchor.name} joins as an anchor: it is rated, and never placed")
    if new and after.final_round:
        yield Consequence("not-final", "The table is not final until the anchors are rated in it")
