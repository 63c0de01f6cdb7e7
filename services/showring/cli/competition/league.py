"""`showring league`: the organiser's commands."""

import sys
import time
from dataclasses import asdict, replace
from typing import Annotated

from typer import Argument, Option

from showring.backend.anchors import send_anchors
from showring.classroom.class_list import league_class
from showring.classroom.roster import read_roster
from showring.cli import options as o
from showring.cli.competition.entrants import download, entrants
from showring.cli.competition.invite import PublicUrl, invite, pages_address
from showring.cli.flag_groups import Commands
from showring.cli.places import Place
from showring.cli.terminal import (
    STANDARD_OUTPUT,
    confirm,
    print_json,
    print_table,
    remark,
    say,
    when,
    write_file,
)
from showring.leagues.downloads import label
from showring.leagues.model import TARGET, EntrantKey, LeagueDraft, LeagueEdit, Row
from showring.leagues.views import LeagueView, league_csv
from showring.limits import check_text
from showring_engine.errors import InputError

league = Commands(rich_markup_mode=None, no_args_is_help=True)
Yes = Annotated[bool, Option("--yes", help="Do not ask first.")]
_ANCHOR = "A built-in bot, or a file of your own, that is rated and never placed. Repeatable."


@league.command(help="Start a league on a server.")
def create(
    limits: o.LeagueLimitFlags,
    place: Place,
    name: o.LeagueName,
    game: o.GameId,
    anchor: Annotated[
        list[str] | None,
        Option(metavar="BOT", help=f"{_ANCHOR}  [default: greedy]"),
    ] = None,
    closes: Annotated[
        str | None,
        Option(metavar="TIME", help="When uploads stop, in local time. A date means the end of that day."),
    ] = None,
    allow_connect: Annotated[
        bool, Option("--allow-connect", help="Let entrants play through `showring connect`.")
    ] = False,
    target: Annotated[
        float, Option(metavar="ELO", help="A rating is settled once it is known to within this much.")
    ] = TARGET,
    players: o.Players = None,
    option: o.GameOptions = None,
    public_url: PublicUrl = None,
    as_json: o.AsJson = False,
) -> None:
    draft = LeagueDraft(
        name=name,
        setup=o.setup(game, players, option),
        limits=replace(limits.chosen(), sandbox=True),
        closes_at=0 if closes is None else _deadline(closes),
        allow_connect=allow_connect,
        target=target,
    )
    with place.open() as backend:
        specs, files = send_anchors(backend.bots, anchor or ())
        view = backend.leagues.create(replace(draft, anchors=specs, anchor_files=files))
    if as_json:
        print_json(_as_json(view))
    else:
        say(f"{_heading(view)} Next, give each entrant a link with `showring league invite`.")
        pages = pages_address(view.public_url or public_url, place.address)
        page = f"{pages}/leagues/{view.league.id}/organiser"
        say(f"Or run the term from this page, which asks for the operator token:\n  {page}")


league.command(help="Give entrants a token and a link each. Inviting again replaces the token.")(invite)


@league.command("list", help="List the leagues, newest first.")
def list_(place: Place, as_json: o.AsJson = False) -> None:
    with place.open() as backend:
        views = [backend.leagues.show(each.id) for each in backend.leagues.all()]
    if as_json:
        print_json([{key: value for key, value in _as_json(v).items() if key != "standings"} for v in views])
    elif views:
        rows = (
            (
                v.league.name,
                v.league.setup.game,
                "final" if v.final else v.state,
                sum(not r.anchor for r in v.standings),
                v.matches,
            )
            for v in views
        )
        print_table(["league", "game", "state", "bots", "matches"], rows, ["bots", "matches"])
    else:
        say("There are no leagues yet. Start one with `showring league create`.")


def show(output: o.Output, place: Place, name: o.LeagueName, roster: o.RosterFile = None) -> None:
    listed = read_roster(roster, remark) if roster else None
    if roster and not output.csv:
        raise InputError("--roster adds ids, names and missing people to a spreadsheet, so it needs --csv")
    with place.open() as backend:
        view = backend.leagues.show(name)
        absent, people = league_class(backend, name, listed) if listed else (None, None)
    if output.csv:
        write_file(output.csv, league_csv(view, absent, people))
    if output.csv != STANDARD_OUTPUT:
        _print(view, output.as_json)


league.command(help="Show a league's table.")(show)  # `standings` calls it too, so it is left as it is.


@league.command(help="Change a deadline, limits, target or anchors. It says what will follow, and asks.")
def edit(
    limits: o.LeagueLimitFlags,
    place: Place,
    name: o.LeagueName,
    closes: Annotated[
        str | None,
        Option(
            metavar="TIME|never", help="When uploads stop, in local time. It opens a closed league again."
        ),
    ] = None,
    entrant: Annotated[
        str | None, Option(metavar="E", help="With --closes: an extension, for this entrant alone.")
    ] = None,
    target: Annotated[
        float | None, Option(metavar="ELO", help="A rating is settled once it is known to within this much.")
    ] = None,
    anchor: Annotated[list[str] | None, Option(metavar="BOT", help=_ANCHOR)] = None,
    yes: o.Yes = False,
    as_json: o.AsJson = False,
) -> None:
    chosen = limits.chosen()
    change = LeagueEdit(
        closes_at=None if closes is None else _deadline(closes),
        entrant="" if entrant is None else check_text("entrant", entrant, 200),
        limits={key: getattr(chosen, key) for key, flag in vars(limits).items() if flag is not None},
        target=target,
    )
    with place.open() as backend:
        specs, files = send_anchors(backend.bots, anchor or ())
        change = replace(change, anchors=specs, anchor_files=files)
        consequences, view = backend.leagues.edit(name, change, preview=True)
        for _, text, at in consequences:
            remark(f"{text} {when(at, zone=True)}." if at else f"{text}.")
        if consequences:
            confirm(f"Change {view.league.name}?", yes)
            consequences, view = backend.leagues.edit(view.league.id, change)
    if as_json:
        print_json(_as_json(view) | {"consequences": [each._asdict() for each in consequences]})
    else:
        say(f"{'Done.' if consequences else 'That is so already, and nothing was changed.'} {_heading(view)}")


@league.command(help="Refuse further uploads, end every extension, and play the final.")
def close(place: Place, name: o.LeagueName, yes: Yes = False, as_json: o.AsJson = False) -> None:
    with place.open() as backend:
        found = backend.leagues.show(name).league
        for each in backend.leagues.reports(found.id) if found.extensions else ():
            if each.closes_at != found.closes_at and not found.is_closed(time.time(), each.name):
                remark(f"Closing ends the extension of {label(each)}.")
        _ask(f"Close {found.name}?", yes)
        _print(backend.leagues.close(name), as_json)


@league.command(help="Take out a cheat or a drop-out. Inviting them again by name takes them back.")
def remove(
    place: Place,
    name: o.LeagueName,
    entrant: Annotated[str, Argument(metavar="ENTRANT")],
    reason: Annotated[str, Option(metavar="TEXT", help="The entrant is shown it.")],
    yes: Yes = False,
    as_json: o.AsJson = False,
) -> None:
    with place.open() as backend:
        _ask(f"Remove {entrant}, and leave their results out of every rating?", yes)
        before = {each.name: each.removed for each in backend.leagues.reports(name)}
        backend.leagues.remove(EntrantKey(name, entrant), reason)
        for each in backend.leagues.reports(name):
            if each.removed and not before.get(each.name):
                remark(f"Removed {label(each)}. Inviting them again by name takes them back.")
        _print(backend.leagues.show(name), as_json)


league.command(help="Show who has uploaded what and when, with verdicts, forfeits and alike bots.")(entrants)
league.command(help="Save each entrant's upload as it was handed in, in a folder under their name.")(download)


def _deadline(typed: str) -> int:
    """0 stands for none, so the first second of 1970 becomes another time in the past."""
    if typed.strip().lower() == "never":
        return 0
    start, end = o.moment("--closes", typed), o.moment("--closes", typed, end_of_day=True)
    return max(start, end - 1) or -1  # A date gives 23:59:59, since midnight would be shown as the next day.


def _ask(question: str, yes: bool) -> None:
    """Nothing is destroyed, so only a person at a terminal is asked."""
    confirm(question, yes or not sys.stdin.isatty())


def _as_json(view: LeagueView) -> dict[str, object]:
    return {
        "league": view.league.name,
        "id": view.league.id,
        "game": view.league.setup.game,
        "state": view.state,
        "idle": view.idle,
        "final": view.final,
        "luck_adjusted": view.luck_adjusted,
        "private": view.league.private,
        "note": view.note,
        "closes_at": view.league.closes_at or None,
        "matches": view.matches,
        "standings": list(map(asdict, view.standings)),
    }


def _heading(view: LeagueView) -> str:
    closes = view.league.closes_at
    until = f" until {when(closes, zone=True)}" if view.state == "open" and closes else ""
    kind = "private league" if view.league.private else "league"
    heading = f"The {kind} {view.league.name} ({view.league.setup.game}) is {view.state}{until}."
    if view.state == "open":
        return heading
    return f"{heading} The table is {'final' if view.final else 'not final yet'}."


def _progress(view: LeagueView) -> str:
    """The table counts only the rounds that have ended, so the others are given apart."""
    doing = view.note or _doing(view)
    if view.matches:
        return f"After {view.matches:,} matches, {doing}."
    if view.state == "open" and not view.note and all(row.anchor for row in view.standings):
        return "It is checking its first upload." if view.checking else "No entrant has a bot yet."
    return f"{'No match counts' if view.idle else 'Ratings come when a round ends'}, and {doing}."


def _doing(view: LeagueView) -> str:
    if view.idle:
        return "nothing is left to play"
    if view.state == "closed" and not view.league.final_round:
        return "it is waiting for the last uploads, and will then rate every bot afresh"
    if not view.playing:
        return "it is playing"
    rounds = f"{len(view.playing)} rounds" if view.playing[1:] else f"round {view.playing[0].number}"
    played = sum(each.played for each in view.playing)
    planned = sum(each.planned for each in view.playing)
    return f"it is playing {rounds} ({played:,} of {planned:,} matches)"


def _print(view: LeagueView, as_json: bool) -> None:
    if as_json:
        print_json(_as_json(view))
        return
    say(f"{_heading(view)} {_progress(view)}")
    headings = ["#", "bot", "version", "elo", "95% interval", "matches", ""]
    print_table(headings, map(_cells, view.standings), ["#", "elo", "matches"])
    if view.luck_adjusted:
        say("These ratings are adjusted for luck. The final table rests on real results alone.")


def _cells(row: Row) -> list[object]:
    rating = [f"{row.elo:.0f}", f"{row.elo_low:.0f} to {row.elo_high:.0f}"] if row.matches else ["", ""]
    marks = ", ".join(mark for mark in ("anchor", "provisional", "away") if getattr(row, mark))
    return [row.place or "", row.bot, row.version, *rating, f"{row.matches:,}", marks]
