"""An entrant's commands: `submit`, `practice`, `versions` and `logs`. SHOWRING_TOKEN says who they are."""

import time
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from showring.bots.hand_ins.packing import pack_hand_in
from showring.cli import options as o
from showring.cli.places import Place, Server
from showring.cli.terminal import check_writable, print_json, print_table, remark, say, when, write_file
from showring.cli.watching.results import match_line
from showring.leagues.model import EntrantKey, Status, Submission
from showring.leagues.practice import USUAL_MATCHES, PracticeRequest, Practised, SourceFile
from showring.leagues.views import EntrantView
from showring.records.jsonl import outcome_json
from showring.records.model import BotLog, Record
from showring_engine.errors import InputError

InLeague = Annotated[str, Option("--league", metavar="NAME", help="For the operator.")]
AsEntrant = Annotated[str, Option("--entrant", metavar="NAME", help="For the operator.")]
_POLL_SECONDS = 0.5
_KEYS = ("bot", "version", "status", "reason", "log", "late")
_NO_LOGS = (
    "There are no logs: the bot has printed nothing lately, or its first round has not ended. "
    "The log of a rejected upload is on the entrant's page."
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


def practice(
    rival: Annotated[str, Argument(metavar="RIVAL", help="An anchor, or an entrant's public name.")],
    draft: Annotated[
        Path | None, Option(metavar="FILE", help="Play this Python, Java or C++ file, not your current bot.")
    ] = None,
    upload: Annotated[int | None, Option(metavar="N", min=1, max=10**9, help="Play your Nth upload.")] = None,
    matches: Annotated[int, Option(metavar="N", help="How many to play.")] = USUAL_MATCHES,
    html: Annotated[
        Path | None, Option(metavar="OUT", help="Write the replay of your worst match, with your prints.")
    ] = None,
    league: InLeague = "",
    entrant: AsEntrant = "",
    as_json: o.AsJson = False,
    server: Server = None,
) -> None:
    check_writable(html)
    file = SourceFile.read(draft) if draft else None
    request = PracticeRequest(rival=rival, draft=file, number=upload or 0, matches=matches)
    played: list[tuple[Record, Practised]] = []
    problem = None
    with _league_server(server).open() as backend:
        for each in backend.leagues.practise(EntrantKey(league, entrant), request):
            problem = each.problem
            if each.record:
                played.append((each.record, each))
                if not as_json:
                    say(f"{match_line(each.record.outcome)}  [your seat: {each.seat}]")
    if as_json:
        print_json([outcome_json(record.outcome) for record, _ in played])
    if html and played:
        _write_replay(html, *max(played, key=lambda pair: pair[0].outcome.result.ranks[pair[1].seat]))
    if problem:
        remark(f"{problem.reason.rstrip('.')}.\n\n{problem.log}".rstrip())
        raise Exit(1)
    if not as_json:
        firsts = sum(record.outcome.result.ranks[each.seat] == 1 for record, each in played)
        kept = f"Your worst is in {html}" if html else "They are not stored, so add --html OUT to watch one"
        say(f"You had first place in {firsts} of {len(played)}. {kept}.")


def _write_replay(path: Path, record: Record, practised: Practised) -> None:
    from showring.web.replay import replay_page  # Its templates would slow the other commands' start.

    printed = "\n".join(f"[step {step}] {text.rstrip()}" for step, text in practised.prints)
    seats = range(len(record.outcome.players))
    logs = tuple(BotLog(seat, "", printed if seat == practised.seat else "") for seat in seats)
    write_file(path, [replay_page(record._replace(logs=logs))])


def versions(
    league: InLeague = "", entrant: AsEntrant = "", as_json: o.AsJson = False, server: Server = None
) -> None:
    with _league_server(server).open() as backend:
        view = backend.leagues.entrant(EntrantKey(league, entrant))
    uploads = [_upload_json(view, each) for each in view.submissions]
    if as_json:
        print_json({"uploads": uploads, "losses": [asdict(each) for each in view.losses]})
        return
    if not uploads:
        say("Nothing has been uploaded yet. `showring submit BOT` does that.")
        return
    headings = ["upload", "uploaded", "version", "elo", "95% interval", "matches", ""]
    print_table(headings, map(_upload_cells, uploads), ["upload", "elo", "matches"])
    if view.losses:
        rows = (
            (loss.match[:12], when(loss.played_at), loss.version, ", ".join(loss.opponents), loss.forfeit)
            for loss in view.losses
        )
        say()
        print_table(["lost match", "played", "version", "against", "forfeit"], rows)


def _upload_json(view: EntrantView, upload: Submission) -> dict[str, Any]:
    rating = next((each for each in view.ratings if each.version == upload.version), None)
    return {
        "upload": upload.number,
        "uploaded_at": upload.submitted_at,
        "version": upload.version,
        "status": upload.status.value,
        "plays": upload.number == view.current,
    } | {key: getattr(rating, key, None) for key in ("elo", "elo_low", "elo_high", "matches")}


def _upload_cells(upload: dict[str, Any]) -> list[object]:
    rating = ["", ""]
    if upload["elo"] is not None:
        rating = [f"{upload['elo']:.0f}", f"{upload['elo_low']:.0f} to {upload['elo_high']:.0f}"]
    matches = f"{upload['matches']:,}" if upload["matches"] else ""
    state = "plays" if upload["plays"] else upload["status"]
    return [upload["upload"], when(upload["uploaded_at"]), upload["version"], *rating, matches, state]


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
            answered = f", answered {log.answer!r}" if log.answer else ""
            say(f"Match {log.match[:8]}, version {log.version}, seat {log.seat}{answered}")
            say(log.log.rstrip() + "\n")
    if not found:
        remark("The bot printed nothing in that match." if match else _NO_LOGS)


def _league_server(server: str | None) -> Place:
    place = Place(server=server)
    if place.address:
        return place
    raise InputError("say where the league is, with --server HOST:PORT or SHOWRING_SERVER")
