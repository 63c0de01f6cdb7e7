"""`showring league invite`: giving out links, without losing any that were given before."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from showring.classroom.invitations import Mailing
from showring.classroom.roster import read_roster
from showring.cli import options as o
from showring.cli.places import Place
from showring.cli.terminal import confirm, print_json, remark, say, write_file
from showring_engine.errors import InputError

PublicUrl = Annotated[
    str | None, o.setting("--public-url", "URL", "The pages' address, if the server does not know it.")
]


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
    public_url: PublicUrl = None,
) -> None:
    listed = read_roster(roster, remark).people if roster else ()
    with place.open() as backend:
        mailing = Mailing(backend.leagues.reports(name), listed, remark)
        wanted, withdrawn = mailing.choose(entrants or (), only_new)
        if withdrawn:
            _ask_to_withdraw(withdrawn, yes)
        is_asked = bool(wanted or listed) or not entrants
        invitations = backend.leagues.invite(name, wanted, listed, real_names) if is_asked else []
    lines = mailing.lines(invitations, pages_address(public_url, place.address))
    if withdrawn:
        remark(f"The old links of {withdrawn} of them no longer work.")
    if output.csv:
        _save(lines, output.csv, mailing.csv(lines))
    if output.as_json:
        print_json(lines)
    elif not output.csv:
        _print(lines)


def _ask_to_withdraw(links: int, yes: bool) -> None:
    effect = f"would withdraw the links of {links} who were invited before"
    if not (yes or sys.stdin.isatty()):
        raise InputError(
            f"nothing was changed, as this {effect}. Add --only-new to pass over them, "
            "or --yes to give them new links"
        )
    confirm(f"This {effect}, whom --only-new passes over. Give them new links?", yes)


def _save(lines: Sequence[dict[str, str]], path: Path, csv: Iterable[str]) -> None:
    """The server cannot give a link a second time, so those that cannot be saved are printed."""
    if not lines and path.is_file():
        remark(f"Nobody is new, so {path} is unchanged.")
        return
    umask = os.umask(0o077)  # The file holds everybody's token.
    try:
        write_file(path, csv, keep_old=True)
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


def pages_address(public_url: str | None, server: str) -> str:
    """Where `showring up` serves its pages, unless told otherwise."""
    host, _, port = (server or "127.0.0.1:7460").rpartition(":")
    return (public_url or f"http://{host}:{int(port) + 1}").rstrip("/")
