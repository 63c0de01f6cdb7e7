"""What an organiser's edit does to a league, and how to tell them beforehand.

A final rests only on matches that were played after the last choice of bots, under one set of limits. So an
edit that lets anybody choose again, or that changes the limits, discards the matches which would break that.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from showring.leagues.admission import check_deadline, check_target
from showring.leagues.anchors import anchor_consequences, with_anchors
from showring.leagues.model import Consequence, Discarded, League, LeagueEdit
from showring.tournaments.model import Entrant
from showring.tournaments.organising import check_limits
from showring_engine.errors import InputError


def edited(league: League, edit: LeagueEdit, now: float, own: Sequence[Entrant] = ()) -> League:
    """The league after the edit, whose entrant is given by their public name. `own` are its anchors' bots."""
    if edit == LeagueEdit():
        raise InputError("say what to change: the deadline, a limit, the target or the anchors")
    if edit.closes_at is not None:
        check_deadline(edit.closes_at, now)
    if edit.entrant:
        return _with_extension(league, edit)
    if edit.closes_at is not None:
        league = replace(_without_final(league), closes_at=edit.closes_at)
    if edit.target is not None:
        check_target(edit.target)
        league = replace(league, target=edit.target)
    league = replace(league, anchors=with_anchors(league.anchors, edit.anchors, own))
    return _with_limits(league, edit)


def _without_final(league: League) -> League:
    if not league.final_round:
        return league
    final = Discarded(league.final_round, league.rounds)
    return replace(league, final_round=0, discarded=(*league.discarded, final))


def _with_limits(league: League, edit: LeagueEdit) -> League:
    limits = replace(league.limits, **edit.limits)
    check_limits(limits)
    if edit.limits.get("sandbox") is False:
        raise InputError("uploaded bots play only in the sandbox")
    limits = replace(limits, sandbox=league.limits.sandbox, helpers=limits.helpers or league.limits.helpers)
    if limits == league.limits:
        return league
    return replace(league, limits=limits, final_round=0, discarded=(Discarded(1, league.rounds),))


def _with_extension(league: League, edit: LeagueEdit) -> League:
    name, closes_at = edit.entrant, edit.closes_at
    if closes_at is None or edit != LeagueEdit(entrant=name, closes_at=closes_at):
        raise InputError("an entrant can be given a deadline of their own, and nothing else")
    if not league.closes_at:
        raise InputError("the league has no deadline to extend; give it one first")
    if 0 < closes_at < league.closes_at:
        raise InputError("an entrant's own deadline cannot come before the league's")
    if closes_at == league.deadline(name):
        return league
    extensions = league.extensions | {name: closes_at}
    if closes_at == league.closes_at:
        del extensions[name]
    own = [Discarded(league.final_round, league.rounds, name)] if league.final_round else []
    return replace(league, extensions=extensions, discarded=(*league.discarded, *own))


def consequences(before: League, after: League, entrant: str, whose: str, now: float) -> list[Consequence]:
    """What changes, and what follows. `entrant` is the edit's, whom the organiser knows as `whose`."""
    if after == before:
        return []
    if entrant:
        return list(_of_extension(after, entrant, whose))
    return [
        *_of_deadline(before, after, now),
        *_of_limits(before, after),
        *_of_target(before, after),
        *anchor_consequences(before, after),
    ]


def _of_extension(league: League, name: str, whose: str) -> Iterator[Consequence]:
    if name not in league.extensions:
        yield Consequence("extension", f"{whose} has the league's deadline again,", league.closes_at)
        return
    if closes_at := league.deadline(name):
        yield Consequence("extension", f"{whose} can upload until", closes_at)
    else:
        yield Consequence("extension", f"{whose} can upload until you close the league by hand")
    yield Consequence("not-final", "The table is not final before then")
    if league.final_round:
        yield Consequence(
            "discarded", f"The final's matches of {name} stop counting, and they then join it on fresh deals"
        )


def _of_deadline(before: League, after: League, now: float) -> Iterator[Consequence]:
    if after.closes_at == before.closes_at:
        return
    if after.closes_at:
        yield Consequence("deadline", "The league closes at", after.closes_at)
    else:
        yield Consequence("deadline", "The league stays open until you close it")
    if later := sorted(name for name in after.extensions if after.deadline(name) != after.closes_at):
        yield Consequence("extension", f"These keep their later deadlines: {', '.join(later)}")
    if before.is_closed(now):
        yield Consequence("reopened", "The league opens again, so every entrant can change their bot")
    if before.final_round:
        yield Consequence(
            "discarded", "Its final's matches stop counting, and a new final is played after it closes"
        )


def _of_limits(before: League, after: League) -> Iterator[Consequence]:
    if after.limits == before.limits:
        return
    for key, new in vars(after.limits).items():
        if new != (old := getattr(before.limits, key)):
            change = f"from {_plain(old)} to {_plain(new)}"
            yield Consequence("limits", f"The limit {key.replace('_', '-')} goes {change}")
    yield Consequence("discarded", "Every match so far stops counting, and the ratings start afresh")
    yield Consequence("limits", "Entrants, links and uploads stay. A rejected upload must be sent again")
    if before.final_round and after.closes_at == before.closes_at:
        yield Consequence("not-final", "The final is played again")


def _of_target(before: League, after: League) -> Iterator[Consequence]:
    if after.target == before.target:
        return
    yield Consequence("target", f"The target goes from {before.target:g} to {after.target:g} Elo")
    if after.final_round and after.target < before.target:
        yield Consequence("not-final", "The table is not final until its ratings are known that closely")


def _plain(limit: float | str) -> str:
    return limit if isinstance(limit, str) else f"{limit:g}"
