"""An entrant's commands: `submit` and `logs`. Their token, in SHOWRING_TOKEN, says who they are."""

import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from showring.bots.hand_ins.packing import pack_hand_in
from showring.cli import options as o
from showring.cli.places import Place, Server
from showring.cli.terminal import print_json, remark, say
from showring.leagues.model import EntrantKey, Status
from showring_engine.errors import InputError

InLeague = Annotated[str, Option("--league", metavar="NAME", help="For the operator.")]
AsEntrant = Annotated[str, Option("--entrant", metavar="NAME", help="For the operator.")]
_POLL_SECONDS = 0.5
_KEYS = ("bot", "version", "status", "reason", "log", "late")
_NO_LOGS = (
    "There are no logs: your bot has printed nothing lately, or its first round has not ended. "
    "The log of a rejected upload is on your page."
)


def submit(
    bot: Annotated[Path, Argument(metavar="BOT", help="A file, a folder, a zip or a tar.gz.")],
    league: InLeague = "",
    entrant: AsEntrant = "",
    as_json: o.AsJson = False,
    server: Server = None,
) -> None:
    who = EntrantKey(league, entrant)
    with _league_server(server).open() as backend:
        submission = backend.leagues.submit(who, *pack_hand_in(bot))
        if submission.status == Status.CHECKING:
            remark("The upload is stored. Waiting for its check, which goes on if you leave.")
        while submission.status == Status.CHECKING:
            time.sleep(_POLL_SECONDS)
            submission = backend.leagues.submission(who, submission.number)
        plays = backend.leagues.entrant(who).current == submission.number
    if as_json:
        print_json({key: getattr(submission, key) for key in _KEYS})
    elif plays:
        say(f"Accepted. Version {submission.version} now plays for {submission.bot}.")
    elif submission.status == Status.ACCEPTED:
        say(f"Accepted. Version {submission.version} does not play, since another was chosen after it.")
    else:
        say(f"Rejected. {submission.reason.rstrip('.')}.")
        say(f"\n{submission.log}\n" if submission.log else "")
        say("Your last accepted version, if you have one, plays on.")
    if submission.status == Status.REJECTED:
        raise Exit(1)
    if submission.late:
        remark("It came after the deadline, so it is marked late. It joins the final on fresh deals.")


def logs(
    match: Annotated[
        str,
        Argument(metavar="[MATCH]", help="An id, or its start. By default the latest 20, newest first."),
    ] = "",
    league: InLeague = "",
    entrant: AsEntrant = "",
    as_json: o.AsJson = False,
    server: Server = None,
) -> None:
    with _league_server(server).open() as backend:
        found = backend.leagues.logs(EntrantKey(league, entrant), match)
    for log in found:
        if as_json:
            print_json(log._asdict())
        else:
            say(f"Match {log.match[:8]}, seat {log.seat}" + f", answered {log.answer!r}" * bool(log.answer))
            say(log.log.rstrip() + "\n")
    if not found:
        remark("Your bot printed nothing in that match." if match else _NO_LOGS)


def _league_server(server: str | None) -> Place:
    place = Place(server=server)
    if place.address:
        return place
    raise InputError("say where the league is, with --server HOST:PORT or SHOWRING_SERVER")
