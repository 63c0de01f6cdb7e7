"""Live matches while services are killed, and across several engine services that share no disk."""

import random
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress

import grpc
import psutil

from benchmarks.live_moves import crowd
from showring import Client
from showring.live.match import Match
from showring.store.store import Store
from tests.services.server.engine.raw import Engine
from tests.system import stack

TOKENS = {"SHOWRING_ENGINE_TOKEN": "engine-0123456789abcdef"}


@contextmanager
def services(database_url, engines, *flags):
    with ExitStack() as parts:
        log = parts.enter_context(stack.serve("matchlog", "--database", database_url, env=TOKENS))
        command = ["engine", "--log-server", log.address, *flags]
        yield log, [parts.enter_context(stack.serve(*command, env=TOKENS)) for _ in range(engines)]


@contextmanager
def round_robin(folder, engines):
    port = stack.free_ports()
    paths = " ".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    upstreams = " ".join(f"server {engine.address} fail_timeout=1s;" for engine in engines)
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
        http {{
            access_log off; {paths}
            upstream engines {{ {upstreams} }}
            server {{ listen 127.0.0.1:{port} http2; location / {{ grpc_pass grpc://engines; }} }}
        }}""")
    with stack.Part(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"], port=port) as gateway:
        yield gateway.listening()


def restart(part):
    part.kill()
    part.start()


def test_a_match_goes_on_after_the_engine_and_then_the_log_are_killed_in_mid_turn(database_url):
    with services(database_url, 1) as (log, [engine]), Client(engine.address, patience=90) as client:
        match = client.create_match("fetch", clients=["ada"], bots=["greedy"], options={"max_rounds": 4})
        seat, victims, made = client.join(match.tokens[0]), [log, engine], []
        while not (turn := seat.wait()).result:
            if victims and "skip" in turn.legal:
                restart(victims.pop())
            made.append((turn.step, turn.legal[-1]))
            seat.act(turn, turn.legal[-1])
        with Client(log.address) as reader:
            assert [(each.id, each.result) for each in reader.matches()] == [(match.id, turn.result)]
            replayed = [(at.step, at.action) for at in reader.replay(match.id) if at.to_act == turn.seat]
    assert replayed == made and not victims and not turn.forfeits


def test_a_thinking_bot_blocks_nobody_dies_with_its_service_and_moves_after_a_restart(tmp_path):
    def thinkers():
        with suppress(psutil.NoSuchProcess):
            return server.descendants()

    with (
        stack.serve("engine", "matchlog", "--data", tmp_path, fresh=True) as server,
        closing(Engine(server.address)) as engine,
    ):
        [endless] = engine.tokens("search:nodes=1000000", "ada", game="forever-home")
        stack.eventually(thinkers)
        quick = engine.create("greedy", "search:time=0.001", rounds=1).match.id
        assert list(engine.watch(match_id=quick))[-1].HasField("result")
        assert engine.view(endless).step == 0
        engine.resign(endless)
        [token] = engine.tokens("search:time=0.5", "ada")
        started = server.descendants()
        server.kill()
        stack.eventually(lambda: not stack.alive(started), 20)
        server.start()
        with Client(server.listening().address, patience=90) as client:
            assert client.join(token).wait().history[0][0] == 0
        for thinker in stack.eventually(thinkers):
            thinker.kill()
        [token] = engine.tokens("greedy", "ada")
        assert any(view.legal_actions for view in engine.watch(token))
        started = server.descendants()
        assert server.stop() == 0 and not stack.alive(started)


def test_a_match_that_ended_just_before_a_kill_is_logged_by_the_next_service_unasked(tmp_path):
    with stack.serve("engine", "matchlog", "--data", tmp_path, "--rate-live") as server:
        with closing(Engine(server.address)) as engine:
            made = engine.create("ada", "bo").match
        server.kill()
        with closing(Store.open(tmp_path)) as store:
            match = Match.replayed(store.running.find(made.id))
            store.running.advance(made.id, match.resigned(1, match.config.started).progress)
            server.start()
            stack.eventually(lambda: not store.running.survey())
            assert store.outcome(made.id).result.ranks == (1, 2)
            assert store.outcome(made.id).rated and made.rated


def test_engines_behind_a_round_robin_gateway_act_as_one(database_url, tmp_path):
    with services(database_url, 2) as (log, parts), ThreadPoolExecutor(8) as pool:
        engines = [Engine(part.address) for part in parts]
        for _ in range(5):
            race(engines, pool)

        with round_robin(tmp_path, parts) as gateway, Client(gateway.address, patience=90) as client:
            match = client.create_match(
                "forever-home", clients=["ada", "bo"], bots=["random"], options={"max_rounds": 4}
            )
            rng, seen = random.Random(4), []
            playing = [
                pool.submit(client.join(token).play, lambda turn: rng.choice(turn.legal))
                for token in match.tokens
            ]
            for turn in client.watch(match.id):
                seen.append(turn)
                if turn.step > 15 and parts[0].process.poll() is None:
                    parts[0].kill()
            results = [each.result() for each in playing]
        with Client(log.address) as reader:
            [logged] = reader.matches()
            assert results == [logged.result] * 2
            assert seen[-1].history == tuple((at.to_act, at.action) for at in reader.replay(match.id))[:-1]
        assert not logged.forfeits
        assert parts[0].process.returncode == -signal.SIGKILL


def race(engines, pool):
    """Eight different moves for one step, half through each engine, which both have the match cached."""
    ada, _ = engines[0].tokens("ada", "bo")
    legal = engines[1].view(ada).legal_actions

    def attempt(engine, action):
        try:
            return engine.submit(ada, 0, action).moves[0].action
        except grpc.RpcError as failure:
            assert failure.code() is grpc.StatusCode.ABORTED

    [winner] = filter(None, pool.map(attempt, engines * 4, legal))
    engines[0].submit(ada, 1, "skip")
    assert [move.action for move in engines[1].view(ada).moves] == [winner, "skip"]


def test_two_hundred_matches_at_once_all_reach_the_log(tmp_path):
    with stack.serve("engine", "matchlog", "--data", tmp_path) as server, Client(server.address) as client:
        played = crowd(server.address, matches=200, rounds=1)
        assert (played.finished, played.errors) == (200, [])
        assert sum(match.steps for match in client.matches()) == played.moves
