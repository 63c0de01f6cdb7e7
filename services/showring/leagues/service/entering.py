"""What an entrant does in a league: upload, dial in, choose a version and practise."""

import secrets
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from showring import limits
from showring.errors import Conflict, Forbidden, NotFound
from showring.leagues import admission, inviting, views
from showring.leagues.model import EntrantKey, Status, Submission, UploadPart
from showring.leagues.practice import Practice, PracticeRequest, Practised, check_request
from showring.leagues.service.reading import SUBMISSIONS, Reading
from showring.tournaments.connected_names import connected_bot
from showring.tournaments.model import Entrant
from showring_engine.errors import InputError
from showring_engine.names import pick


class Entering(Reading):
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
        earlier = self._store.submissions(who, 0, SUBMISSIONS)
        if not choose and any(each.entrant(league.id) == bot for each in earlier):
            raise Conflict(
                "you have chosen another version since this one connected. To go back to this one, "
                "start `showring connect` again or choose it on your page"
            )
        with self._alone(who):
            admission.check_quota(self._today(who, arrived_at), arrived_at)
            self._store.add_submission(who, new)
        return bot

    def choose(self, who: EntrantKey, number: int) -> Submission:
        arrived_at = self._arrival()
        who, league, entrant = self._find(who)
        admission.check_open(league, entrant, arrived_at)
        self._store.choose(who, number, arrived_at)
        return self._store.submission(who, number)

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
