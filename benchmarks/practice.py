"""How soon a practice's first replay is ready beside a league's rounds, and what thirty at once cost those.

python -m benchmarks practice
"""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import grpc

from showring.leagues.model import LeagueDraft
from showring.limits import PRACTICE_MATCHES
from showring.records.query import Query, every
from showring.tournaments.model import BotLimits
from showring.v1.league_pb2 import PractiseRequest
from showring.v1.league_pb2_grpc import LeagueServiceStub
from showring_engine.setups import make_setup
from tests.system.leagues import ME, bot, entering, league_server, until
from tests.system.stack import up

ENTRANTS = 30
_UPLOADERS = 6
_FIRST_REPLAYS = 11
_SETTLING_SECONDS = 3


class Measured(NamedTuple):
    waits: list[float]
    """Seconds from asking until the first replay has come."""
    share_of_allowed: float
    """The worst of those waits, over two seconds and three times what its match's clocks show."""
    alone: float
    crowded: float
    """The rounds' matches a second, without practice and with it."""
    practised: float


def measure(data, seconds=8, turns=3):
    """The league's narrow target keeps it playing. Spells with and without practice take turns."""
    with (
        league_server(data, start=up) as server,
        grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel,
    ):
        leagues, stub = server.operator.leagues, LeagueServiceStub(channel)
        leagues.create(LeagueDraft(name="Term", setup=make_setup("fetch", 2), limits=BotLimits(), target=10))
        invited = leagues.invite("Term", [f"entrant{number}" for number in range(ENTRANTS)])
        for invitation in invited[:_UPLOADERS]:
            with entering(server, invitation) as own:
                own.submit(ME, "bot.py", bot(invitation.entrant))
        until(lambda: (view := leagues.show("Term")).matches and not view.checking)

        def replays(invitation, matches):
            """Of a draft that no worker has seen, against a classmate, as a page asks for them."""
            draft = {"name": "bot.py", "text": bot(secrets.token_hex(8)).decode()}
            asked = PractiseRequest(rival="entrant0", draft=draft, matches=matches, with_viewer=True)
            call = stub.Practise(asked, metadata=[("authorization", f"Bearer {invitation.token}")])
            try:
                for answer in call:
                    assert not answer.HasField("problem"), answer.problem
                    if answer.viewer_html:
                        yield answer
            finally:
                call.cancel()

        def first_replay(invitation):
            began = time.monotonic()
            [answer] = replays(invitation, 1)
            waited = time.monotonic() - began
            time.sleep(0.3)  # The rounds fill every slot again.
            return waited, sum(seat.total_us for seat in answer.match.summary.seats) / 1e6

        def keep_practising(spell, invitation):
            played = 0
            while time.time() < spell.stop:
                for _ in replays(invitation, PRACTICE_MATCHES):
                    played += int(time.time()) in spell
                    if time.time() >= spell.stop:
                        break
            return played

        firsts = [first_replay(invitation) for invitation in invited[:_FIRST_REPLAYS]]
        alone, crowded, practised = set(), set(), 0
        for turn in range(2 * turns + 1):  # It begins and ends alone, so a steady drift favours neither.
            spell = _coming(seconds)
            if turn % 2:
                crowded.update(spell)
                with ThreadPoolExecutor(ENTRANTS) as threads:
                    practised += sum(threads.map(partial(keep_practising, spell), invited))
            else:
                alone.update(spell)
                time.sleep(spell.stop - time.time())
        assert leagues.show("Term").playing, "the rounds ended too soon"
        times = [outcome.played_at for outcome in every(server.operator.matches.outcomes, Query())]
    return Measured(
        waits=[waited for waited, _ in firsts],
        share_of_allowed=max(waited / (3 * own + 2) for waited, own in firsts),
        alone=sum(each in alone for each in times) / len(alone),
        crowded=sum(each in crowded for each in times) / len(crowded),
        practised=practised / len(crowded),
    )


def _coming(seconds):
    """Whole seconds of the clock, as a match's time is, from a little while ahead."""
    start = int(time.time()) + _SETTLING_SECONDS
    return range(start, start + seconds)
