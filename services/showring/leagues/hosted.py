"""A server's `Leagues`: the local ones, with workers to play them and bots that dial in."""

import secrets
import time
from collections.abc import Callable

from showring import limits
from showring.errors import Conflict, Forbidden
from showring.leagues import admission
from showring.leagues.inviting import exactly
from showring.leagues.model import Status, Submission, Who
from showring.leagues.service import LocalLeagues
from showring.leagues.store_protocol import LeagueLog
from showring.server.grpc.arrivals import arrival
from showring.tournaments.model import Entrant

NO_SANDBOX = (
    "no worker has a sandbox, and uploaded bots run only in one. Start a worker on Linux 5.13 or later; "
    "`showring worker --sandbox` says what stops it on a host"
)


class ServerLeagues(LocalLeagues):
    def __init__(self, log: LeagueLog, public_url: str, sandboxed_slots: Callable[[], int]) -> None:
        super().__init__(log, public_url, arrival)
        self._sandboxed_slots = sandboxed_slots

    def dial_in(self, who: Who, version: str) -> Entrant:
        """Make the bot that an entrant connects the one that plays for them."""
        who, league, member = self._find(exactly(who))
        if not league.allow_connect:
            raise Forbidden("this league takes only uploads, so use `showring submit` or your own page")
        arrived_at = time.time()
        now = int(arrived_at)
        new = Submission(
            bot=who.name,
            file_name="showring connect",
            submitted_at=now,
            arrived_at=arrived_at,
            status=Status.ACCEPTED,
            version=version,
            request_id=secrets.token_hex(16),
        )
        with self._alone(who):
            if member.bot != new.entrant(league.id):
                admission.check_open(league, member, now)
                admission.check_quota(
                    self._store.submissions(who, now - admission.DAY, limits.UPLOADS_A_DAY), now
                )
                self._store.add_submission(who, new)
        return new.entrant(league.id)

    def _require_workers(self) -> None:
        if not self._sandboxed_slots():
            raise Conflict(NO_SANDBOX)
