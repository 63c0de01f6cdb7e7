"""All that can be asked of a league, for its servicer and the local backend. `runner.py` plays it."""

import math
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256

from showring import limits
from showring.bots.originals import is_zip, name_in_zip, zipped_dated
from showring.bots.packages import File, Package
from showring.errors import Conflict, Forbidden, NotFound
from showring.leagues import admission, anchors, arrivals, editing, inviting, views
from showring.leagues.downloads import label, zipped_league
from showring.leagues.model import (
    AnchorFile,
    EntrantKey,
    Invitation,
    League,
    LeagueDraft,
    LeagueEdit,
    LeagueEntrant,
    Link,
    OwnLog,
    Status,
    Submission,
    UploadPart,
)
from showring.leagues.news import Happenings, LeagueNews
from showring.leagues.practice import (
    Practice,
    PracticeRequest,
    Practised,
    SourceFile,
    check_request,
    check_source_file,
)
from showring.leagues.reports import EntrantReport, entrant_reports
from showring.leagues.store_protocol import LeagueLog
from showring.leagues.views import Edited, EntrantView, LeagueView
from showring.text_files import decode
from showring.tournaments.connected_names import connected_bot
from showring.tournaments.model import Entrant
from showring.tournaments.people import Person
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold, pick

_SUBMISSIONS, _LOSSES, _LOGS = 100, 10, 20


class LocalLeagues:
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

    def create(self, draft: LeagueDraft, request_id: str = "") -> LeagueView:
        league = admission.new_league(draft, int(time.time()))
        self._require_sandbox()
        if request_id:
            league = replace(league, id=sha256(request_id.encode()).hexdigest()[:32])
        own = self._stored_anchors(draft.anchor_files)
        league = replace(league, anchors=anchors.with_anchors(league.anchors, (), own))
        self._try_anchors(league, own)
        self._store.add(league)
        return self.show(league.id)

    def edit(self, league: str, edit: LeagueEdit, preview: bool = False) -> Edited:
        """The table is up to date when this returns."""
        before, now, whose = self._store.get(league), time.time(), ""
        if edit.entrant:
            entrant = self._find(EntrantKey(before.id, edit.entrant))[2]
            admission.check_entered(entrant)
            edit = replace(edit, entrant=entrant.name)
            whose = label(EntrantReport(name=entrant.name, members=self._members(before.id, entrant.name)))
        own = self._stored_anchors(edit.anchor_files)
        after = editing.edited(before, edit, now, own)
        if after.anchors != before.anchors:
            anchors.check_anchor_names(after.anchors, self._store.entrants(before.id))
        if after != before and not preview:
            self._try_anchors(after, own)
            self._store.edit(before.id, edit, now, own)
            if (after.discarded, after.target) != (before.discarded, before.target):
                self._recount(before.id)
        return Edited(editing.consequences(before, after, edit.entrant, whose, now), self.show(before.id))

    def close(self, league: str) -> LeagueView:
        """It closes at the next whole second, so that whatever has arrived by now is in time."""
        found, at = self._store.get(league), math.ceil(time.time())
        self._store.close(found.id, at)
        if found.extended(time.time()) or not found.is_closed(time.time()):
            time.sleep(max(0, at - time.time()))
        return self.show(found.id)

    def invite(
        self,
        league: str,
        names: Sequence[str],
        roster: Sequence[Person] = (),
        real_names: bool = False,
        preview: bool = False,
    ) -> list[Invitation]:
        """A preview changes nothing, and its invitations have no tokens."""
        found = self._store.get(league)
        entrants = self._store.entrants(found.id)
        known = self._log.people.all(found.id)
        invitees, people = inviting.invited(found, entrants, known, names, roster, real_names)
        if preview:
            return [Invitation(entrant, "", "", person.id if person else "") for entrant, person in invitees]
        page = f"{self._public_url}/leagues/{found.id}/entrant"
        links, invitations = [], []
        for entrant, person in invitees:
            token = admission.new_token()
            links.append(Link(entrant, person.key if person else "", admission.token_digest(token)))
            invitations.append(Invitation(entrant, token, f"{page}#{token}", person.id if person else ""))
        self._store.invite(found.id, links, people, inviting.moving(names))
        return invitations

    def entrants(self, league: str) -> list[LeagueEntrant]:
        league = self._store.get(league).id
        people: dict[str, list[Person]] = defaultdict(list)
        for person in self._log.people.all(league):
            people[person.public_name].append(person)
        return [replace(each, people=tuple(people[each.name])) for each in self._store.entrants(league)]

    def reports(self, league: str) -> list[EntrantReport]:
        found = self._store.get(league)
        entrants, uploads = self.entrants(found.id), self._store.latest_and_current(found.id)
        return entrant_reports(found, entrants, uploads, self._store.summary(found.id).rows)

    def remove(self, who: EntrantKey, reason: str) -> None:
        """The table is up to date when this returns."""
        typed = who.name
        who, _, entrant = self._find(who)
        team = self._members(who.league, entrant.name)
        team_names = [who.name, inviting.exactly(who).name, *(each.team for each in team)]
        if len(team) > 1 and fold(typed) not in map(fold, team_names):
            raise InputError(
                f"{quoted(typed)} is in a team, and all of it would be disqualified. If you mean that, name "
                f"{quoted(who.name)}; to take out one member, first move them to a team of their own"
            )
        self._store.remove(who, limits.check_text("reason", reason, limits.REASON_LENGTH))
        self._recount(who.league)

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
        submissions, current = self._store.submissions(who, 0, _SUBMISSIONS), entrant.current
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

    def submit(self, who: EntrantKey, file_name: str, content: bytes) -> Submission:
        raise InputError("a bot is submitted to a server, and this is a data folder")

    def receive(self, who: EntrantKey, part: UploadPart, by_operator: bool = False) -> Submission | None:
        """Take a part of an upload. The last one makes it a submission, which a worker will check.

        The operator's is taken after the entrant's deadline too, and is then marked late.
        """
        admission.check_part(part)
        arrived_at = self._arrival()
        who, league, entrant = self._find(who)
        with self._alone(who):
            today = self._today(who, arrived_at)
            if repeated := next((each for each in today if each.request_id == part.request_id), None):
                return repeated
            began_at = self._store.upload_began(who, part.request_id) or arrived_at
            made_at = admission.upload_time(league, who.name, began_at, arrived_at)
            if by_operator:
                admission.check_entered(entrant)
            else:
                admission.check_open(league, entrant, made_at)
            admission.check_quota(today, arrived_at)
            content = part.content
            if len(content) < part.size:
                self._store.add_part(who, part, began_at)
                if part.offset + len(content) < part.size:
                    return None
                content = self._store.upload(who, part.request_id)
            submission = Submission(
                bot=who.name,
                file_name=part.file_name,
                submitted_at=int(began_at),
                arrived_at=began_at,
                status=Status.CHECKING,
                request_id=part.request_id,
                late=league.is_closed(made_at, who.name),
            )
            submission = self._store.add_submission(who, self._unpacked(who, submission, content))
        from showring import metrics  # Its library would slow every command's start.

        metrics.LEAGUE_UPLOADS.labels("unreadable" if submission.reason else "stored").inc()
        return submission

    def dial_in(self, who: EntrantKey, version: str, choose: bool) -> Entrant:
        """Admit the bot that an entrant connects, as the one that plays for them.

        Unless `choose` is set, a version that has connected before is only back after an outage. That is
        no choice, so it overrides none.
        """
        arrived_at, version = self._arrival(), connected_bot("bot", version).version
        who, league, entrant = self._find(inviting.exactly(who))
        if not league.allow_connect:
            raise Forbidden("this league takes only uploads, so use `showring submit` or your own page")
        new = Submission(
            bot=who.name,
            file_name="showring connect",
            submitted_at=int(arrived_at),
            arrived_at=arrived_at,
            status=Status.ACCEPTED,
            version=version,
            request_id=secrets.token_hex(16),
        )
        bot = new.entrant(league.id)
        if entrant.bot == bot:
            # It outranks an upload that is being checked.
            if choose and not league.is_closed(arrived_at, who.name):
                self._store.choose(who, entrant.current, arrived_at)
            return bot
        admission.check_open(league, entrant, arrived_at)
        earlier = self._store.submissions(who, 0, _SUBMISSIONS)
        if not choose and any(each.entrant(league.id) == bot for each in earlier):
            raise Conflict(
                "you have chosen another version since this one connected. To go back to this one, "
                "start `showring connect` again or choose it on your page"
            )
        with self._alone(who):
            admission.check_quota(self._today(who, arrived_at), arrived_at)
            self._store.add_submission(who, new)
        return bot

    def submission(self, who: EntrantKey, number: int) -> Submission:
        return self._store.submission(self._find(who)[0], number)

    def choose(self, who: EntrantKey, number: int) -> Submission:
        arrived_at = self._arrival()
        who, league, entrant = self._find(who)
        admission.check_open(league, entrant, arrived_at)
        self._store.choose(who, number, arrived_at)
        return self._store.submission(who, number)

    def download(self, who: EntrantKey, number: int) -> bytes:
        return b"".join(self.zipped(who, number))

    def zipped(self, who: EntrantKey, number: int) -> Iterator[bytes]:
        """What was uploaded, as a zip in parts. Of an upload to 0.2.0, only the bot's files were kept."""
        submission, bots = self.submission(who, number), self._log.bots
        if pieces := submission.original.split():
            if is_zip(submission.file_name):
                return map(bots.piece, pieces)
            files = [File(name_in_zip(submission.file_name), False, pieces)]
        elif submission.package:
            files = Package.read(bots.package(submission.package)).files
        else:
            raise NotFound(f"no files are stored for upload {number}")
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
        """The text of an upload that could be a draft. Release 0.2.0 kept only the bot's files."""
        name, pieces = name_in_zip(submission.file_name), submission.original.split()
        check_source_file(name, 0)
        if not pieces and submission.package:
            files = Package.read(self._log.bots.package(submission.package)).files
            pieces = [piece for file in files if file.path != "bot.toml" for piece in file.pieces]
        if not pieces:
            raise NotFound(f"no text is stored for upload {submission.number}")
        content = bytearray()
        for piece in pieces:
            content += self._log.bots.piece(piece)
            check_source_file(name, len(content))
        return SourceFile(name, decode(bytes(content)))

    def practise(self, who: EntrantKey, request: PracticeRequest) -> Iterator[Practised]:
        raise InputError("practice is played on a server, and this is a data folder")

    def plan_practice(self, who: EntrantKey, request: PracticeRequest) -> tuple[EntrantKey, Practice]:
        """Whose practice it is, and what a worker must play."""
        check_request(request)
        who, league, entrant = self._find(who)
        admission.check_entered(entrant)
        if league.is_closed(time.time(), who.name):
            raise Conflict("the league has closed, and practice ended with it")
        rivals = views.Field.of(league, self._store.entrants(league.id)).rivals
        rival = rivals[pick("rival", request.rival, rivals)]
        bot = request.draft or self._uploaded(who, request.number or entrant.current)
        self._require_sandbox()
        return who, Practice(setup=league.setup, limits=league.limits, name=who.name, bot=bot, rival=rival)

    def _uploaded(self, who: EntrantKey, number: int) -> Entrant:
        if not number:
            raise NotFound(f"no bot plays for {who.name} yet, so practise with a draft")
        if not (submission := self._store.submission(who, number)).package:
            raise NotFound(f"no bot is stored for upload {number}, so practise with a draft")
        return submission.entrant(who.league)

    def _recount(self, league: str) -> None:
        from showring.leagues.recount import recount  # Only now, as NumPy would slow every command's start.

        self._store.catch_up(league, recount(self._log, self._store.get(league)))

    def _require_sandbox(self) -> None:
        if not self._sandboxed_slots:
            raise InputError("a league plays on a server: start one with `showring up` and give its --server")
        if not self._sandboxed_slots():
            raise Conflict(
                "no worker has a sandbox, and uploaded bots run only in one. Start a worker on Linux 5.13 or "
                "later; `showring worker --sandbox` says what stops it on a host"
            )

    def _stored_anchors(self, files: Sequence[AnchorFile]) -> list[Entrant]:
        """They are listed under no name, so nothing but their league can enter them."""
        from showring.bots.uploads import store_sent_file  # Only now, as most commands do not need it.

        anchors.check_anchor_count(len(files))
        return [store_sent_file(self._log.bots, file.file_name, file.pieces) for file in files]

    def _try_anchors(self, league: League, bots: Sequence[Entrant]) -> None:
        for bot in bots:
            self._require_sandbox()
            if reason := self._try_anchor(league, bot):
                raise InputError(f"the anchor {quoted(bot.name)} failed its check. {reason}")

    def _find(self, who: EntrantKey) -> tuple[EntrantKey, League, LeagueEntrant]:
        if not (who.league and who.name):
            raise InputError("this needs an entrant's token; the operator names a league and an entrant")
        league = self._store.get(who.league)
        entrant = self._store.entrant(league.id, self._public_name(league, who.name))
        return EntrantKey(league.id, entrant.name), league, entrant

    def _members(self, league: str, entrant: str) -> tuple[Person, ...]:
        return tuple(each for each in self._log.people.all(league) if each.public_name == entrant)

    def _public_name(self, league: League, typed: str) -> str:
        if typed.startswith(inviting.BY_PUBLIC_NAME):
            return typed.removeprefix(inviting.BY_PUBLIC_NAME)
        entrants = self._store.entrants(league.id)
        return inviting.Directory(entrants, self._log.people.all(league.id)).entrant(typed)

    def _today(self, who: EntrantKey, now: float) -> list[Submission]:
        return self._store.submissions(who, int(now) - admission.DAY, limits.UPLOADS_A_DAY)

    def _alone(self, who: EntrantKey) -> threading.Lock:
        """One upload at a time for each entrant, so that nobody can pass a quota.

        Another waits its turn, since it might be late if it had to be sent again.
        """
        return self._uploading.setdefault(who, threading.Lock())

    def _unpacked(self, who: EntrantKey, submission: Submission, content: bytes) -> Submission:
        """Keep an upload, and store the bot in it or say why it holds none."""
        from showring.bots.uploads import keep_upload  # Only now, as most commands do not need it.

        check_room = partial(admission.check_room, self._store.stored_bytes(who))
        kept = keep_upload(self._log.bots, who.name, submission.file_name, content, check_room)
        status = Status.REJECTED if kept.reason else submission.status
        return replace(submission, status=status, **kept._asdict())
