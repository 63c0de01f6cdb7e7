"""`showring league invite`: giving out links, without losing any that were given before."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from showring.classroom.roster import read_roster
from showring.cli import options as o
from showring.cli.places import Place
from showring.cli.terminal import confirm, print_json, remark, say, write_file
from showring.leagues.inviting import Directory, moving
from showring.leagues.model import Invitation, LeagueEntrant
from showring.tournaments.people import Person
from showring.tournaments.spreadsheets import table_csv
from showring.tournaments.teams import joinings
from showring_engine.errors import InputError

_OF_LINK = ["entrant", "token", "link"]
_OF_PERSON = ["name", "email", "roster_id"]


def invite(
    output: o.Output,
    place: Place,
    name: o.LeagueName,
    entrants: Annotated[
        list[str] | None,
        Argument(metavar="[ENTRANT...]", help="New public names, or anybody's public name, real name or id."),
    ] = None,
    roster: o.RosterFile = None,
    only_new: Annotated[bool, Option("--only-new", help="Pass over those who were invited before.")] = False,
    real_names: Annotated[
        bool, Option("--real-names", help="Publish the real name of a newcomer who has no alias.")
    ] = False,
    yes: Annotated[bool, Option("--yes", help="Withdraw old links without asking.")] = False,
    public_url: Annotated[
        str | None, o.setting("--public-url", "URL", "The pages' address, if the server does not know it.")
    ] = None,
) -> None:
    listed = read_roster(roster, remark).people if roster else ()
    with place.open() as backend:
        invited = backend.leagues.entrants(name)
        wanted, withdrawn = _choose(invited, entrants or (), listed, only_new)
        if withdrawn:
            _ask_to_withdraw(withdrawn, yes)
        is_asked = bool(wanted or listed) or not entrants
        invitations = backend.leagues.invite(name, wanted, listed, real_names) if is_asked else []
    pages = _pages(public_url, place.address)
    people = {person.id: person for person in (*_people_of(invited), *listed)}
    lines = [_line(each, people.get(each.roster_id), pages) for each in invitations]
    linked = [
        replace(people[each.roster_id], public_name=each.entrant) for each in invitations if each.roster_id
    ]
    for line in joinings(linked, _people_of(invited)):
        remark(line)
    if withdrawn:
        remark(f"The old links of {withdrawn} of them no longer work.")
    if output.csv:
        _save(lines, output.csv, [*_OF_LINK, *_OF_PERSON] if people else _OF_LINK)
    if output.as_json:
        print_json(lines)
    elif not output.csv:
        _print(lines)


def _people_of(invited: Sequence[LeagueEntrant]) -> list[Person]:
    return [person for entrant in invited for person in entrant.people]


def _choose(
    invited: Sequence[LeagueEntrant], typed: Sequence[str], roster: Sequence[Person], only_new: bool
) -> tuple[list[str], int]:
    """The names to invite, and how many working links that withdraws."""
    known = {entrant.name: entrant for entrant in invited}
    directory = Directory(known, _people_of(invited), roster, set(moving(typed)))
    chosen = [(name, directory.invitees(name)) for name in typed]
    named = {each.key for _, invitees in chosen for each in invitees}
    for invitee in directory.listed():
        if invitee.key in named:
            continue
        if invitee.entrant in known and known[invitee.entrant].removed:
            remark(f"{invitee.entrant} was removed, and is not invited. Name them to take them back.")
        else:
            chosen.append((invitee.key, [invitee]))
    if only_new:
        chosen = [(name, invitees) for name, invitees in chosen if invitees[0].entrant not in known]
    before = [known[each.entrant] for _, invitees in chosen for each in invitees if each.entrant in known]
    return [name for name, _ in chosen], sum(not entrant.removed for entrant in before)


def _ask_to_withdraw(links: int, yes: bool) -> None:
    effect = f"would withdraw the links of {links} who were invited before"
    if not (yes or sys.stdin.isatty()):
        raise InputError(
            f"nothing was changed, as this {effect}. Add --only-new to pass over them, "
            "or --yes to give them new links"
        )
    confirm(f"This {effect}, whom --only-new passes over. Give them new links?", yes)


def _line(invitation: Invitation, person: Person | None, pages: str) -> dict[str, str]:
    link = pages + invitation.link if invitation.link.startswith("/") else invitation.link
    line = {"entrant": invitation.entrant, "token": invitation.token, "link": link}
    return line | ({"name": person.name, "email": person.email, "roster_id": person.id} if person else {})


def _save(lines: Sequence[dict[str, str]], path: Path, headings: Sequence[str]) -> None:
    """The server cannot give a link a second time, so those that cannot be saved are printed."""
    if not lines and path.is_file():
        remark(f"Nobody is new, so {path} is unchanged.")
        return
    umask = os.umask(0o077)  # The file holds everybody's token.
    try:
        rows = ([line.get(heading, "") for heading in headings] for line in lines)
        write_file(path, table_csv(headings, rows), keep_old=True)
    except InputError:
        _print(lines)
        raise
    finally:
        os.umask(umask)
    remark(f"Invitations: {len(lines)}, in {path}. Send each entrant only their own line.")


def _print(lines: Sequence[dict[str, str]]) -> None:
    for line in lines:
        whose = f", for {line['name']} ({line['roster_id']})" if "name" in line else ""
        say(f"{line['entrant']}{whose}\n  link   {line['link']}\n  token  {line['token']}")


def _pages(public_url: str | None, server: str) -> str:
    """Where `showring up` serves its pages, unless told otherwise."""
    host, _, port = (server or "127.0.0.1:7460").rpartition(":")
    return (public_url or f"http://{host}:{int(port) + 1}").rstrip("/")
