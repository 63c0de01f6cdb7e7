"""Whether listing a league's entrants costs no more than in proportion to their number.

    python -m benchmarks.entrants

Everything runs in this process, so no start-up or idle service hides a difference.
"""

import tempfile
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from google.protobuf.json_format import MessageToJson

from showring.callers import OWNER
from showring.leagues.admission import new_league
from showring.leagues.model import EntrantKey, LeagueDraft, Link, Row, Status, Submission, Summary
from showring.leagues.service import LocalLeagues
from showring.leagues.views import ranked
from showring.rpc.wire.store import PARTS, RemotePart, answer
from showring.server.grpc.access import caller
from showring.server.tournament.league_servicer import LeagueServicer
from showring.store.store import Store
from showring.tournaments.model import BotLimits
from showring.tournaments.people import Person
from showring.v1 import league_pb2 as pb
from showring_engine.setups import make_setup
from tests.released.sample import command

FEW, MANY, VERSIONS = 50, 500, 10
MOST_RATIO = 12


def cpu_ms(scratch, repeats=11):
    """For the command and for the page, the median CPU time with few entrants and with many."""
    folders = [scratch / "few", scratch / "many"]
    with closing(Store.open(folders[0])) as few, closing(Store.open(folders[1])) as many:
        fill(few, FEW)
        fill(many, MANY)
        works = {
            "`league entrants`": [
                partial(command, "league", "entrants", "Term", "--data", each) for each in folders
            ],
            "the organiser's page": [partial(_page_calls, _servicer(store)) for store in (few, many)],
        }
        medians = {}
        for name, pair in works.items():
            # The two take turns, so that both meet the same machine. The first round only warms them.
            times = [[_timed(work) for work in pair] for _ in range(repeats + 1)]
            medians[name] = tuple(map(median, zip(*times[1:], strict=True)))
        return medians


def fill(store, entrants, versions=VERSIONS):
    """A league in which a fifth of the bots move alike, and a tenth of the latest uploads were rejected."""
    league = new_league(LeagueDraft(name="Term", setup=make_setup("fetch", 2), limits=BotLimits()), 0)
    store.leagues.add(league)
    people = [
        Person(id=str(n), name=f"Student {n}", email=f"{n}@example.org", public_name=f"entrant-{n}")
        for n in range(entrants)
    ]
    store.leagues.invite(league.id, [Link(each.public_name, each.key, each.id) for each in people], people)
    for place, person in enumerate(people):
        for number in range(versions):
            version = f"{place}-{number}"
            upload = Submission(
                bot=person.public_name,
                file_name="bot.py",
                submitted_at=1_800_000_000 + number,
                status=Status.ACCEPTED,
                version=version,
                package=version,
                request_id=version,
                log="a line that the bot printed\n" * 100,
                like_bot="greedy",
                like_share=0.5,
                moves_digest=version if place % 5 else "the starter's",
            )
            if place % 10 == 1 and number == versions - 1:
                upload = replace(upload, status=Status.REJECTED, reason="The bot crashed")
            store.leagues.add_submission(EntrantKey(league.id, person.public_name), upload)
    rows = (
        Row(bot=each.name, version=each.bot.version, elo=1000.0 + place, matches=200, forfeits=place % 3)
        for place, each in enumerate(store.leagues.entrants(league.id))
    )
    revision = store.leagues.get(league.id).revision
    store.leagues.publish(league.id, Summary(rows=ranked(rows), revision=revision), {})


def _servicer(store):
    """As on a server, each answer of the store is written and read again on its way."""
    parts = {name: RemotePart(name, partial(answer, store)) for name in PARTS}
    return LeagueServicer(LocalLeagues(SimpleNamespace(**parts)))


def _page_calls(servicer):
    """What the page asks for to draw itself, as far as the JSON that a browser is sent."""
    caller.set(replace(OWNER, role="operator"))
    MessageToJson(servicer.GetLeague(pb.GetLeagueRequest(league="Term")))
    MessageToJson(servicer.ListEntrants(pb.ListEntrantsRequest(league="Term")))


def _timed(work):
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, (few, many) in cpu_ms(Path(folder)).items():
            print(f"{name}: {many:.0f} ms against {few:.1f} ms, {many / few:.1f} times")
