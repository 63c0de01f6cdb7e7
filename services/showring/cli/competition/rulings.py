"""The commands that correct results: `void` and `delete`."""

import getpass
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from showring.backend.access import league_or_tournament, public_name
from showring.backend.interface import Backend
from showring.cli import options as o
from showring.cli.competition.following import follow_to_end, resume_command
from showring.cli.places import Place
from showring.cli.terminal import confirm, print_json, print_table, remark, say, when
from showring.errors import NotFound
from showring.leagues.model import League
from showring.limits import REASON_LENGTH, check_text
from showring.records.rulings import Order, Preview, Ruling, Selector
from showring.tournaments.model import State
from showring.tournaments.organising import check_deletion
from showring_engine.errors import InputError, counted

_SHARES_SHOWN = 20


def void(
    place: Place,
    match: Annotated[list[str] | None, Option(metavar="ID", help="This match. Repeatable.")] = None,
    tournament: Annotated[str | None, Option(metavar="T", help="Only this tournament's or league's.")] = None,
    bot: Annotated[str | None, Option(metavar="NAME[@VERSION]", help="Only this bot's.")] = None,
    worker: Annotated[str | None, Option(metavar="NAME", help="Only this worker's, or its host's.")] = None,
    forfeit: Annotated[
        str | None, Option(metavar="REASON", help="Only those with such a forfeit. With --bot, by that bot.")
    ] = None,
    since: Annotated[str | None, Option(metavar="TIME", help="As 2026-03-01 or 2026-03-01T18:00.")] = None,
    until: Annotated[str | None, Option(metavar="TIME", help="A date includes the whole day.")] = None,
    reason: Annotated[str | None, Option(metavar="TEXT", help="Why. It is shown with each match.")] = None,
    replay: Annotated[bool, Option("--replay", help="Have the matches played again.")] = False,
    list_: Annotated[bool, Option("--list", help="List the rulings.")] = False,
    undo: Annotated[int | None, Option(metavar="NUMBER", help="Restore what this ruling voided.")] = None,
    yes: o.Yes = False,
    jobs: o.Jobs = None,
    as_json: o.AsJson = False,
) -> None:
    given = any(test is not None for test in (match, tournament, bot, worker, forfeit, since, until))
    if list_ + (undo is not None) + (given or replay) > 1:
        raise InputError("--list and --undo each stand alone; they take no choice of matches")
    order = order_of_user(reason)
    with place.open(jobs=jobs) as backend:
        if list_:
            _list(backend.rulings.all(), as_json)
        elif undo is not None:
            _undo(backend, undo, order, yes, as_json)
        else:
            selector = Selector.of(
                matches=tuple(match or ()),
                tournament=tournament,
                bot=bot and public_name(backend, tournament or "", bot),
                worker=worker,
                forfeit=forfeit,
                since=None if since is None else o.moment("--since", since),
                until=None if until is None else o.moment("--until", until, end_of_day=True),
            )
            if not order.reason:
                raise InputError("say why, with --reason TEXT")
            preview = backend.rulings.preview(selector, replay)
            _show(backend, preview, replay, selector.is_onward(replay))
            confirm("Void them?", yes)
            ruling = backend.rulings.void(selector, order, replay, preview.last_position)
            _tell(ruling, f"voided. To undo it: showring void --undo {ruling.number}{place.flags}", as_json)
            for share in preview.shares if replay else ():
                _play_again(backend, share.tournament, place)


def delete(
    place: Place,
    name: Annotated[str, Argument(metavar="TOURNAMENT|LEAGUE", help="Its name or id.")],
    yes: o.Yes = False,
    as_json: o.AsJson = False,
) -> None:
    check_text("tournament's name or id", name)
    with place.open() as backend:
        found = league_or_tournament(backend, name, rounds=True)
        if isinstance(found, League):
            label = found.name
            remark(
                f"This deletes the league {label} ({found.setup.game}, {when(found.created_at)}) for good, "
                "with its entrants, their links and uploads, and every match and log."
            )
        else:
            check_deletion(found)
            label = found.label
            remark(
                f"This deletes {label} ({found.spec.setup.game}, {found.state}, {when(found.created_at)}) "
                f"for good, with its {_matches(found.played)}, their logs, and any stored bots that nothing "
                "else uses."
            )
        confirm("Delete it?", yes)
        _tell(backend.rulings.delete(found.id, order_of_user(None)), f"deleted, with {label}.", as_json)


def order_of_user(reason: str | None) -> Order:
    reason = "" if reason is None else check_text("reason", reason, REASON_LENGTH).strip()
    try:
        return Order(reason=reason, by=getpass.getuser())
    except (KeyError, ImportError, OSError):  # The account has no name, as in some containers.
        return Order(reason=reason)


def _matches(count: int) -> str:
    return counted(count, "match", "matches")


def _show(backend: Backend, preview: Preview, replay: bool, onward: bool) -> None:
    fate = "the bot's later matches are voided too" if onward else "its later matches will count"
    remark(f"This voids {_matches(preview.matches)}{', to be played again' * replay}:")
    for share in preview.shares[:_SHARES_SHOWN]:
        if not share.tournament:
            remark(f"  {share.matches:,} in no tournament")
            continue
        found = backend.tournaments.get(share.tournament)
        later = f", which is not complete: {fate}" * (found.sealed and not replay)
        remark(f"  {share.matches:,} of {found.played:,} in {share.label}{later}")
    if rest := preview.shares[_SHARES_SHOWN:]:
        remark(f"  {sum(share.matches for share in rest):,} in {len(rest):,} more tournaments")
    if preview.already_voided and replay:
        remark(f"Another {preview.already_voided:,} are voided already, and will not be played again.")
    elif preview.already_voided:
        remark(f"Earlier rulings already void {preview.already_voided:,} of them.")


def _tell(ruling: Ruling, done: str, as_json: bool) -> None:
    if as_json:
        print_json({"ruling": ruling.number, "matches": ruling.matches})
    else:
        say(f"Ruling {ruling.number}: {_matches(ruling.matches)} {done}")


def _play_again(backend: Backend, tournament: str, place: Place) -> None:
    """A tournament that was cancelled, or has failed, is left for its organiser to resume."""
    found = backend.tournaments.get(tournament)
    if found.state == State.INTERRUPTED and not place.address:
        found = follow_to_end(backend, backend.tournaments.resume(tournament), place.flags)
    elif found.state == State.RUNNING and found.on_server and place.address:
        found = follow_to_end(backend, found, place.flags)
    advice = (
        ""
        if found.state in (State.RUNNING, State.COMPLETE)
        else f" To go on: {resume_command(found, place.flags)}"
    )
    remark(f"{found.label} is {found.state}.{advice}")


def _undo(backend: Backend, number: int, order: Order, yes: bool, as_json: bool) -> None:
    old = next((ruling for ruling in backend.rulings.all() if ruling.number == number), None)
    if old is None:
        raise NotFound(f"there is no ruling {number}; `showring void --list` lists them")
    old.check_undo()
    if old.replay:
        remark(f"This restores {_matches(old.matches)}, and voids those that were played in their place.")
        confirm("Undo the ruling?", yes)
    _tell(backend.rulings.undo(number, order), "restored.", as_json)


def _list(rulings: list[Ruling], as_json: bool) -> None:
    if as_json:
        print_json([{"ruling": row.pop("number")} | row for row in map(asdict, rulings)])
        return
    rows = [
        (
            each.number,
            when(each.made_at),
            each.by,
            f"{each.kind}{' and replay' * each.replay}: {each.subject}"
            + f" (undone by {each.undone_by})" * bool(each.undone_by),
            f"{each.matches:,}",
            each.reason,
        )
        for each in rulings
    ]
    print_table(["#", "made", "by", "ruling", "matches", "reason"], rows, numeric=["#", "matches"])
