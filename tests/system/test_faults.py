"""A tournament, a league, rulings, a bot that dials in and a feed, while parts are killed and frozen.

`make chaos` sets SHOWRING_CHAOS_FAULTS, and SHOWRING_CHAOS_SEED varies the faults. Without a number, each
kind of fault happens once, on one database and one host, and the time to recover is printed but not judged.
"""

import json
import os
import random
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import product

import grpc
import psutil
import pytest

from showring import limits
from showring.backend.local import local_backend
from showring.backend.remote.assembly import connect
from showring.errors import Unavailable
from showring.leagues.model import EntrantKey, LeagueDraft
from showring.records.query import Query, every, last_position
from showring.records.rulings import Order, Selector
from showring.rpc.connection import Connection
from showring.server.queue.leases import LEASE_SECONDS
from showring.store.store import Store
from showring.tournaments.model import BotLimits
from showring.v1.match_log_pb2 import WatchMatchesRequest
from showring.v1.match_log_pb2_grpc import MatchLogServiceStub
from showring_engine.setups import make_setup
from tests.system import network, stack
from tests.system.cluster import SERVICES, Cluster, Fault
from tests.system.leagues import ME, OPERATOR, bot, entering, settled
from tests.system.stack import SHOWRING, Part, eventually, exported, plays, showring, showring_json, untimed

pytestmark = pytest.mark.heavy

PARTS = ("worker child", "worker", *SERVICES, "redis", "bot")
KINDS = [Fault(*kind) for kind in product(("kill", "freeze"), PARTS)]
KINDS += [Fault("kill", "gateway"), Fault("kill", "postgres")]
IS_FULL_RUN = "SHOWRING_CHAOS_FAULTS" in os.environ
HAS_HOST = IS_FULL_RUN and network.is_private()
KINDS += [Fault("lose", "host"), Fault("cut off", "host")] if HAS_HOST else []
FAULTS = int(os.environ.get("SHOWRING_CHAOS_FAULTS", len(KINDS)))
SEED = os.environ.get("SHOWRING_CHAOS_SEED", "1")
RECOVERY_SECONDS = 15
MOST_AT_ONCE = 8 if IS_FULL_RUN else 6
WATCHERS = 40
POOL = make_setup("fetch", 2, {"max_rounds": 1})
LONG_OUTAGE_SECONDS = LEASE_SECONDS + 2
# A long freeze outlasts a bot's time for a move, so a clock that counted it would show.
LIMITS = BotLimits(move_time=LEASE_SECONDS if IS_FULL_RUN else 60, startup_time=60)

# It is slow while a file exists, so the tournament outlasts the faults on any machine, and then ends quickly.
# It keeps no state, so a new process that takes over in the middle of a match plays the same.
PACED_BOT = """
import os, time, zlib

def act(turn):
    if len(turn.history) == 0 and os.path.exists({brake!r}):
        time.sleep(0.3)
    return turn.legal[zlib.crc32(repr(({name!r}, len(turn.history), *turn.legal)).encode()) % len(turn.legal)]
"""


def outages(kinds, rng):
    """The faults, every kind equally often, in groups that happen together. No part is in a group twice."""
    left = [kind for _ in range(0, FAULTS, len(kinds)) for kind in rng.sample(kinds, len(kinds))][:FAULTS]
    while left:
        size = rng.randint(1, MOST_AT_ONCE) if IS_FULL_RUN and rng.random() < 0.25 else MOST_AT_ONCE
        group = {}
        for fault in left:
            if len(group) < size:
                group.setdefault(fault.part, fault)
        for fault in group.values():
            left.remove(fault)
        yield sorted(group.values(), key=lambda fault: fault.part != "worker child")  # While it has a parent.


def seconds_of(outage, rng):
    """Now and then it outlasts the leases. A bot that stood still so long would rightly forfeit."""
    is_long = IS_FULL_RUN and Fault("freeze", "bot") not in outage and rng.random() < 0.1
    return LONG_OUTAGE_SECONDS if is_long else rng.choice([0.1, 0.3, 0.6, 1.5])


class Users:
    """Entrants who upload, an operator who rules, and a reader of the feed. Each keeps what it was told."""

    def __init__(self, cluster, operator):
        self.operator = operator
        operator.leagues.create(LeagueDraft(name="Club", setup=POOL, limits=LIMITS, target=500))
        invited = operator.leagues.invite("Club", [f"entrant{n}" for n in range(2 + FAULTS // 200)])
        self._entrants = [cluster.enter_context(entering(cluster, each)) for each in invited]
        for own in self._entrants:
            own.entrant(ME)  # A client waits out an outage only of a server that has once answered it.
        self.uploads, self.rulings, self.fed = [], [], []

    def read_feed(self):
        """It ends at a match of `random`, which plays only once all else is over."""
        for match in self.operator.matches.watch(Query()):
            self.fed.append(match)
            if match.players[0].name == "random":
                return

    def upload(self):
        count = len(self.uploads)
        own = self._entrants[count % len(self._entrants)]
        self.uploads.append(own.submit(ME, "bot.py", bot(f"upload {count}")))

    def rule(self):
        """In turn: have a match of the cup played again, void the newest match, and take that back."""
        rulings, count = self.operator.rulings, len(self.rulings)
        if count % 3 == 2:
            self.rulings.append(rulings.undo(self.rulings[-1].number, Order()))
        elif count < 3 * limits.REPLAYS:
            replay = count % 3 == 0
            done = {ruling.reason for ruling in self.rulings if ruling.replay}

            def fits(match):
                can_be_replayed = match.rated and not any(player.remote for player in match.players)
                return match.id not in done and (can_be_replayed or not replay)

            match = eventually(lambda: next(filter(fits, reversed(self.fed)), None)).id
            self.rulings.append(rulings.void(Selector(matches=(match,)), Order(reason=match), replay))


@contextmanager
def bursts_of_watchers(address):
    """Watchers keep joining the feed together, near its end, and leave at their first or second message."""
    rng, over, served = random.Random(SEED), threading.Event(), []

    def burst(connection):
        watch, end = MatchLogServiceStub(connection.channel).WatchMatches, max(served, default=0)
        starts = [max(end - rng.randrange(20), 0) for _ in range(WATCHERS)]
        calls = [
            watch(WatchMatchesRequest(after_position=start), metadata=connection.metadata, timeout=5)
            for start in starts
        ]
        for start, call in zip(starts, calls, strict=True):
            with suppress(grpc.RpcError):  # A part is struck, or no match has come.
                for _ in range(rng.choice([1, 1, 2])):
                    page = next(call)
                    assert all(start < match.position <= page.position for match in page.matches)
                    start = page.position
                served.append(start)
            call.cancel()

    def keep_bursting():
        with closing(Connection(address, OPERATOR)) as connection:
            while not over.wait(rng.random()):
                burst(connection)

    with ThreadPoolExecutor(1) as thread:
        bursting = thread.submit(keep_bursting)
        try:
            yield
        finally:
            over.set()
    bursting.result()
    print(f"{len(served)} watchers were served in bursts")
    assert len(served) >= WATCHERS


def await_progress(cluster, store, users):
    """Wait until the feed has more batches than can have been in flight: each worker's, and one of `bob`."""
    position, gains, has_bob, workers = last_position(store), 0, False, set()

    def is_enough():
        nonlocal position, gains, has_bob
        if new := store.outcomes(Query(after=position)):
            position, gains = new[-1].position, gains + 1
            if gains > cluster.slots:
                has_bob |= any(player.name == "bob" for match in new for player in match.players)
                workers.update(match.worker for match in new)
        else:
            assert (cup := store.tournament("cup")).state == "running", cup.note
        return gains > 2 * cluster.slots and has_bob and len(workers) >= cluster.workers

    eventually(is_enough)
    eventually(lambda: users.fed and users.fed[-1].position >= position)


def can_read(store):
    """The test's own connections break with the database too."""
    with suppress(Unavailable):
        return last_position(store)


def suffer(cluster, store, users, threads):
    """Do all the faults, with requests on their way as they strike. Gives each outage's time to recover."""
    rng, waits = random.Random(SEED), []
    users.upload()
    await_progress(cluster, store, users)
    kinds = [kind for kind in KINDS if kind.part != "postgres" or cluster.parts["postgres"]]
    for number, outage in enumerate(plan := list(outages(kinds, rng))):
        requests = [threads.submit(each) for each in [users.rule, users.upload][: 1 + (number % 3 == 0)]]
        for fault in outage:
            time.sleep(rng.random() * 0.05)
            cluster.strike(fault, rng)
        time.sleep(seconds := seconds_of(outage, rng))
        mended = cluster.mend()
        if Fault("kill", "postgres") in outage:
            eventually(lambda: can_read(store))
        await_progress(cluster, store, users)
        for request in requests:
            request.result(90)
        waits.append(time.monotonic() - mended)
        print(f"{waits[-1]:4.1f} s to recover from {seconds} s of:", ", ".join(map(" ".join, outage)))
    done = Counter(" ".join(fault) for outage in plan for fault in outage)
    print("The faults were:", ", ".join(f"{kind} {count}" for kind, count in sorted(done.items())))
    cup = store.tournament("cup")
    print(f"{cup.played} of the cup's {cup.planned} matches were played under faults")
    return waits


def without_faults(folder, bots, bob, flags):
    """The cup's standings on a calm server. `bob` dials in here too, since that decides its deals."""
    with stack.server(folder / "calm", "--bots", bots) as up:
        told = {"SHOWRING_SERVER": up.address, "XDG_CONFIG_HOME": folder}
        with Part([*SHOWRING, "connect", bob], told) as connected:
            connected.saying("is connected")
            with Part([*SHOWRING, "run", "fetch", "greedy", "ada", "bob", *flags], told) as run:
                assert run.process.wait(1200) == 0, run.output()
            return untimed(showring_json("standings", "cup", env=told))


def check_league(store, users):
    view = settled(users, "Club")
    sent = defaultdict(list)
    for upload in users.uploads:
        sent[upload.bot].append((upload.number, upload.version, "accepted"))
    for member in store.leagues.entrants(view.league.id):
        held = users.operator.leagues.entrant(EntrantKey("Club", member.name)).submissions
        assert [(each.number, each.version, each.status) for each in reversed(held)] == sent[member.name]
    rows = {row.bot: row.version for row in view.standings if row.matches and not row.anchor}
    assert rows == {upload.bot: upload.version for upload in users.uploads}
    played = [match for match in every(store.outcomes, Query()) if not match.rated]
    counts, rounds = Counter(match.tournament for match in played), store.leagues.rounds(view.league.id, 0)
    assert len(rounds) == view.league.rounds and len(played) == view.matches
    assert counts == Counter({each.id: each.planned for each in rounds})
    for each in rounds:
        leader = each.spec.entrants[each.spec.tables[0][0]]
        was_replaced = rows.get(leader.name, leader.version) != leader.version
        whole = 2 * each.spec.plan.deals * len(each.spec.tables)
        # A league stops the round of a replaced version, if outages have made it last.
        assert each.planned == whole or (was_replaced and each.planned < whole)


@pytest.mark.parametrize(
    "database_url", ["sqlite", "postgres"] if IS_FULL_RUN else ["postgres"], indirect=True
)
def test_faults_lose_nothing_double_nothing_and_blame_no_bot(database_url, tmp_path, request, fresh_children):
    postgres = (
        request.getfixturevalue("new_postgres_database").part if database_url.startswith("postgres") else None
    )
    flags = ["--deals", 20 + 3 * FAULTS // 4, "--seed", SEED, "-o", "max_rounds=1", "--name", "cup"]
    flags += ["--move-time", LIMITS.move_time, "--startup-time", LIMITS.startup_time]
    with (
        ThreadPoolExecutor(3) as threads,
        Cluster(database_url, tmp_path, postgres, HAS_HOST) as cluster,
        closing(Store.open(database_url)) as store,
    ):
        brake, ada, bob = tmp_path / "brake", cluster.bots / "ada.py", tmp_path / "own" / "bob.py"
        bob.parent.mkdir()  # A file that a bot names in its own folder would be part of its version.
        for path in (ada, bob):
            path.write_text(PACED_BOT.format(brake=str(brake), name=path.stem))
        calm = without_faults(tmp_path, cluster.bots, bob, flags)
        brake.touch()
        cluster.start().dial_in(bob)
        operator = cluster.enter_context(closing(connect(cluster.address, OPERATOR, patience=120)))
        users, told = Users(cluster, operator), {"env": cluster.as_operator}
        feed = threads.submit(users.read_feed)
        with Part([*SHOWRING, "run", "fetch", "greedy", "ada", "bob", *flags], **told) as run:
            run.saying("planned")
            with bursts_of_watchers(cluster.address):
                began = time.monotonic()
                waits = suffer(cluster, store, users, threads)
                print(f"100 faults took {100 * (time.monotonic() - began) / FAULTS:.0f} s")
            if len(users.rulings) % 3 == 2:
                users.rule()
            brake.unlink()
            assert run.process.wait(1200) == 0, run.output()
        print(f"{FAULTS} faults in {len(waits)} outages, {len(users.uploads)} uploads,", end=" ")
        print(f"{len(users.rulings)} rulings; the longest recovery took {max(waits):.1f} s")

        standings = untimed(showring_json("standings", "cup", **told))
        assert [row["remote"] for row in standings["standings"]].count(True) == 1
        assert standings | {"notes": []} == calm | {"notes": []}
        records = exported("--tournament", "cup", **told)
        kept = [record for record in records if not record.get("voided")]
        assert plays(kept) == plays(exported("--data", tmp_path / "calm"))
        check_league(store, users)

        made = [(ruling.number, ruling.kind, ruling.reason, 1) for ruling in users.rulings]
        assert [(each.number, each.kind, each.reason, each.matches) for each in store.rulings.all()] == made
        replayed = sorted(ruling.reason for ruling in users.rulings if ruling.replay)
        assert sorted(match.id for match in every(store.outcomes, Query()) if match.voided) == replayed

        showring("run", "fetch", "random", "greedy", "--deals", 1, "-o", "max_rounds=1", **told)
        feed.result(90)
        logged = list(every(store.outcomes, Query()))
        assert [match.id for match in users.fed] == [
            m.id for m in logged if m.position <= users.fed[-1].position
        ]
        assert not [match.forfeits for match in logged if match.forfeits]
        rebuilt = [list(rating) for rating in local_backend(store).tournaments.ladder(POOL)]
        eventually(lambda: json.loads(cluster.redis.hget("showring:ladders", POOL.digest) or "[]") == rebuilt)
        assert stack.metrics(cluster.metrics_port)["showring_batches_total"] > 0
    assert max(waits) <= RECOVERY_SECONDS or not IS_FULL_RUN


if IS_FULL_RUN:  # It waits out `up`'s patience four times. test_up.py has a quick form.

    def test_up_restarts_each_part_that_hangs_and_its_tournament_ends_as_it_would_have(tmp_path):
        brake, ada = tmp_path / "brake", tmp_path / "bots" / "ada.py"
        ada.parent.mkdir()
        ada.write_text(PACED_BOT.format(brake=str(brake), name="ada"))
        flags = ["--deals", 1500, "--seed", SEED, "-o", "max_rounds=1", "--name", "cup", "--startup-time", 60]
        showring("run", "fetch", "greedy", ada, *flags, "--data", tmp_path / "calm")
        brake.touch()
        settings = {"SHOWRING_OPERATOR_TOKEN": OPERATOR, "SHOWRING_SANDBOX": 0}  # The bot must see its brake.
        with (
            stack.up(tmp_path / "data", "--bots", ada.parent, env=settings) as up,
            closing(connect(up.address, OPERATOR, patience=120)) as operator,
        ):
            told = {"env": {"SHOWRING_SERVER": up.address, "SHOWRING_TOKEN": OPERATOR}}
            with Part([*SHOWRING, "run", "fetch", "greedy", "ada", *flags], **told) as run:
                run.saying("planned")
            played = lambda: operator.tournaments.get("cup").played  # noqa: E731
            eventually(played)
            parts = stack.parts_of(up)
            with bursts_of_watchers(up.address):
                for name in random.Random(SEED).sample(list(parts), min(len(parts), FAULTS)):
                    began = time.monotonic()
                    parts[name].suspend()
                    eventually(lambda name=name: not stack.alive([parts[name]]), 600)
                    eventually(lambda: stack.accepts(up.port + 1))
                    eventually(lambda before=played(): played() > before)  # noqa: B008
                    print(f"{time.monotonic() - began:4.1f} s to recover from a hang of {name}")
            assert up.output().count("has stopped answering") == min(len(parts), FAULTS)
            brake.unlink()
            eventually(lambda: operator.tournaments.get("cup").state == "complete", 600)
            assert plays(exported(**told)) == plays(exported("--data", tmp_path / "calm"))


if HAS_HOST:

    def test_a_server_goes_on_when_the_host_of_redis_and_postgres_is_lost_as_they_owe_answers(tmp_path):
        """No connection is closed, and those that wait for an answer have nothing to send again."""
        with network.Network() as net, ThreadPoolExecutor(1) as thread:
            host, port = net.add_host(), stack.free_ports()
            redis = ["redis-server", "--port", port, "--save", "", "--protected-mode", "no"]
            with host.part(redis) as queue, stack.postgres_server(host) as new_database:
                queue.saying("Ready to accept")
                settings = {"SHOWRING_REDIS": f"redis://{host.ip}:{port}/0"}
                with (
                    stack.serve(*SERVICES, "--database", new_database(), env=settings) as services,
                    Part([*SHOWRING, "worker", "--server", services.address, "--workers", 2], settings),
                    closing(connect(services.address, patience=120)) as operator,
                ):

                    def play(name):
                        flags = ("--deals", 1, "--name", name, "--server", services.address)
                        showring("run", "fetch", "greedy", "random", *flags)

                    play("before")
                    postgres = new_database.part
                    for process in (psutil.Process(postgres.process.pid), *postgres.descendants()):
                        process.suspend()
                    asking = thread.submit(operator.tournaments.get, "before")
                    time.sleep(1)
                    assert not asking.done()
                    host.lose()
                    host.mend()
                    mended = time.monotonic()
                    assert asking.result(RECOVERY_SECONDS).state == "complete"
                    play("after")
                    seconds = time.monotonic() - mended
                    print(f"{seconds:4.1f} s to recover from the loss of their host")
                    assert seconds <= RECOVERY_SECONDS


def test_health_follows_what_a_service_depends_on_and_sigterm_drains(tmp_path):
    with Cluster(f"sqlite:///{tmp_path}/showring.db", tmp_path) as cluster:
        parts = cluster.start().parts
        eventually(lambda: all(map(cluster.is_serving, ("engine", "matchlog", "tournament"))))
        parts["redis"].kill()
        eventually(lambda: not cluster.is_serving("tournament"))
        assert cluster.is_serving("engine")
        parts["redis"].start()
        eventually(lambda: cluster.is_serving("tournament"))
        assert parts["matchlog"].stop() == 0
        eventually(lambda: not cluster.is_serving("engine") and not cluster.is_serving("tournament"))
        parts["matchlog"].start()
        eventually(lambda: cluster.is_serving("engine"))
        showring("run", "fetch", "random", "random", "--deals", 2, env=cluster.as_operator)
        assert [parts[name].stop() for name in ("worker", "tournament", "engine", "matchlog")] == [0] * 4
        lines = [json.loads(line) for line in parts["tournament"].output().splitlines()]
        assert any(len(line.get("tournament", "")) == 32 for line in lines)
