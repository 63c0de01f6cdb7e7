"""What can be read of a league, its entrants and their uploads. None of it changes anything."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence

from showring.bots.originals import is_zip, name_in_zip, zipped_dated
from showring.errors import Conflict, Forbidden, NotFound
from showring.leagues import arrivals, inviting, views
from showring.leagues.downloads import files_of, zipped_league
from showring.leagues.model import EntrantKey, League, LeagueEntrant, OwnLog, Submission
from showring.leagues.practice import SourceFile, check_source_file
from showring.leagues.reports import EntrantReport, entrant_reports
from showring.leagues.store_protocol import LeagueLog
from showring.leagues.views import EntrantView, Happenings, LeagueNews, LeagueView
from showring.text_files import decode
from showring.tournaments.model import Entrant
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold

SUBMISSIONS, _LOSSES, _LOGS = 100, 10, 20


class Reading:
    """`sandboxed_slots` counts a server's, and a data folder has none to ask.

    `arrival` gives the time at which the call in hand reached the server. Deadlines go by that.
    `try_anchor` has one of a server's workers check a bot, and gives the reason if it fails.
    """

    def __init__(
        self,
        log: LeagueLog,
        public_url: str = "",
        sandboxed_slots: Callable[[], int] | None = None,
        arrival: Callable[[], float] = arrivals.arrival,
        try_anchor: Callable[[League, Entrant], str] = lambda league, bot: "",
    ) -> None:
        self._log, self._store, self._public_url = log, log.leagues, public_url
        self._sandboxed_slots, self._arrival = sandboxed_slots, arrival
        self._try_anchor = try_anchor
        self._uploading: dict[EntrantKey, threading.Lock] = {}

    def all(self) -> list[League]:
        return self._store.all()

    def show(self, league: str) -> LeagueView:
        """Each part is read before whatever it may lead to, so `idle` is never true too soon."""
        found = self._store.get(league)
        checking = self._store.checking(found.id)
        summary, found = self._store.summary(found.id), self._store.get(found.id)
        return views.league_view(
            found,
            self._store.entrants(found.id),
            summary,
            self._store.rounds(found.id, summary.counted, unended=True),
            checking=checking,
            now=time.time(),
        )

    def watch(self, league: str) -> Iterator[LeagueNews]:
        raise InputError("a league is watched on a server, and this is a data folder")

    def happenings(self, league_id: str) -> Happenings:
        """The table is read last, so that it has all that the verdicts led to."""
        judged, rulings = self._store.judged(league_id), self._log.rulings.of_league(league_id)
        return Happenings(self.show(league_id), frozenset(judged), tuple(rulings))

    def verdicts(self, league_id: str, uploads: Sequence[tuple[str, int]]) -> list[Submission]:
        """These uploads, each given by its entrant's public name and its number."""
        return [self._store.submission(EntrantKey(league_id, name), number) for name, number in uploads]

    def reports(self, league: str) -> list[EntrantReport]:
        found = self._store.get(league)
        entrants, uploads = self._store.entrants(found.id), self._store.latest_and_current(found.id)
        table = self._store.summary(found.id).rows
        return entrant_reports(found, entrants, uploads, table, self._log.people.all(found.id))

    def own(self, asked: EntrantKey, holder: EntrantKey) -> EntrantKey:
        """Whom the holder of an entrant's token asks about, which can only be themselves."""
        league = self._store.get(holder.league)  # Looking up the other could suggest a private one.
        if fold(asked.league) not in ("", league.id, fold(league.name)):
            raise Forbidden(
                f"this token is for another league, {quoted(league.name)}; "
                "use the invitation that you got for this one"
            )
        if asked.name not in ("", holder.name, inviting.exactly(holder).name):
            raise Forbidden(f"this token is {holder.name}'s, and opens nothing of anybody else's")
        return inviting.exactly(holder)

    def entrant(self, who: EntrantKey) -> EntrantView:
        who, league, entrant = self._find(who)
        submissions, current = self._store.submissions(who, 0, SUBMISSIONS), entrant.current
        if current and all(each.number != current for each in submissions):
            submissions.append(self._store.submission(who, current))
        losses = self._store.losses(who, _LOSSES)
        view, history = self.show(who.league), self._store.history(who)
        own_row = [row for row in view.standings if row.bot == who.name]
        return views.EntrantView(
            name=who.name,
            league=view,
            current=current,
            submissions=tuple(sorted(submissions, key=lambda each: -each.number)),
            history=views.thinned(history),
            losses=tuple(views.loss_of(who.name, match) for match in losses if not match.voided),
            closes_at=league.deadline(who.name),
            may_upload=not league.is_closed(time.time(), who.name),
            ratings=views.version_ratings(submissions, history, own_row),
            rivals=tuple(views.Field.of(league, self._store.entrants(league.id)).rivals),
        )

    def submission(self, who: EntrantKey, number: int) -> Submission:
        return self._store.submission(self._find(who)[0], number)

    def download(self, who: EntrantKey, number: int) -> bytes:
        return b"".join(self.zipped(who, number))

    def zipped(self, who: EntrantKey, number: int) -> Iterator[bytes]:
        """What was uploaded, as a zip in parts."""
        submission, bots = self.submission(who, number), self._log.bots
        if not (files := files_of(bots, submission)):
            raise NotFound(f"no files are stored for upload {number}")
        if submission.original and is_zip(submission.file_name):
            return map(bots.piece, files[0].pieces)
        return zipped_dated(bots, [(file, submission.submitted_at) for file in files])

    def download_all(self, league: str) -> bytes:
        return b"".join(self.zipped_all(league))

    def zipped_all(self, league: str) -> Iterator[bytes]:
        """Every entrant's upload, as one zip in parts."""
        league = self._store.get(league).id

        def upload_of(name: str, number: int) -> Submission:
            return self._store.submission(EntrantKey(league, name), number)

        return zipped_league(self._log.bots, self.reports(league), upload_of)

    def logs(self, who: EntrantKey, match: str = "") -> list[OwnLog]:
        return self._store.logs(self._find(who)[0], match, _LOGS)

    def source_file(self, submission: Submission) -> SourceFile:
        """The text of an upload that could be a draft."""
        name = name_in_zip(submission.file_name)
        check_source_file(name, 0)
        files = files_of(self._log.bots, submission)
        pieces = [piece for file in files if file.path != "bot.toml" for piece in file.pieces]
        if not pieces:
            raise NotFound(f"no text is stored for upload {submission.number}")
        content = bytearray()
        for piece in pieces:
            content += self._log.bots.piece(piece)
            check_source_file(name, len(content))
        return SourceFile(name, decode(bytes(content)))

    def _require_sandbox(self) -> None:
        if not self._sandboxed_slots:
            raise InputError("a league plays on a server: start one with `showring up` and give its --server")
        if not self._sandboxed_slots():
            raise Conflict(
                "no worker has a sandbox, and uploaded bots run only in one. Start a worker on Linux 5.13 or "
                "later; `showring worker --sandbox` says what stops it on a host"
            )

    def _find(self, who: EntrantKey) -> tuple[EntrantKey, League, LeagueEntrant]:
        if not (who.league and who.name):
            raise InputError("this needs an entrant's token; the operator names a league and an entrant")
        league = self._store.get(who.league)
        entrant = self._store.entrant(league.id, self._public_name(league, who.name))
        return EntrantKey(league.id, entrant.name), league, entrant

    def _public_name(self, league: League, typed: str) -> str:
        if typed.startswith(inviting.BY_PUBLIC_NAME):
            return typed.removeprefix(inviting.BY_PUBLIC_NAME)
        entrants = self._store.entrants(league.id)
        return inviting.Directory(entrants, self._log.people.all(league.id)).entrant(typed)
