import gc
import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import psutil
import pytest

from showring.errors import CannotPlay
from showring.records.positions import positions
from showring.records.validation import check_record
from showring.referee.batch import play_table
from showring.referee.process import fork_client
from showring.tournaments.fixtures import fixtures
from showring.tournaments.model import Table
from tests.services.made import catalogue
from tests.services.referee.arena import (
    FIRST_LEGAL,
    ROOT,
    TOURNAMENT,
    acting,
    log_of,
    play,
    reasons,
    seat_of,
    spec_of,
    wait_until,
    working_in,
    write,
    write_noting,
)
from tests.system.stack import alive


@pytest.mark.parametrize(("game", "players"), [("fetch", 2), ("fetch", 4), ("forever-home", 5)])
@pytest.mark.parametrize("own", [False, True])
def test_a_table_gives_its_fixtures_deal_by_deal_and_the_same_again(tmp_path, game, players, own):
    dice = write(
        tmp_path, "dice.py", "import random\ndef act(turn): return random.choice(list(set(turn.legal)))"
    )
    spec = spec_of([dice if own else "greedy", *["random"] * (players - 1)], game, players)
    table = Table(3, tuple(range(players)), range(5, 7))
    records = play_table(TOURNAMENT, spec, table)
    planned = [match for deal in fixtures(TOURNAMENT, spec.seed, spec.entrants, table) for match in deal]
    for record, match in zip(records, planned, strict=True):
        check_record(record)
        outcome = record.outcome
        assert (outcome.id, outcome.round, outcome.deal, record.seed) == (match.id, 3, match.deal, match.seed)
        assert outcome.players == tuple(spec.entrants[slot].player for slot in match.seating)
        assert sum(clock.moves for clock in outcome.clocks) == outcome.steps
    fork_client.close_idle()
    assert [record.actions for record in play_table(TOURNAMENT, spec, table)] == [
        record.actions for record in records
    ]


def test_built_in_tables_import_nothing_heavy():
    code = """
import sys
from showring.referee.batch import play_table
from tests.services.referee.arena import play, spec_of
play(spec_of(["random", "greedy"]))
print([name for name in ("grpc", "numpy", "pydantic", "pydantic_core") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "[]\n"


def test_a_turn_has_the_view_legal_actions_and_history_of_the_replay(tmp_path):
    body = """
        kept.append(turn)
        if len(kept) % 3 == 0:  # Old turns, read late, must still tell of their own moment.
            with open(f"seat{turn.seat}", "a") as file:
                for old in kept[-3:]:
                    known = [old.view, old.legal, old.history, old.options, old.components]
                    print(json.dumps(known), file=file)
    """
    spec = spec_of(
        [write_noting(tmp_path, "bot.py", acting(body, "kept = []")), "random"],
        "forever-home",
        rounds=4,
        sandbox=False,
    )
    for record in play(spec):
        seat = seat_of(record, "bot")
        steps = list(positions(record, seat))
        history = [[step.to_act, step.action] for step in steps]
        setup = spec.setup
        expected = [
            [step.state, step.legal, history[: step.step], setup.options, setup.components]
            for step in steps
            if step.to_act == seat
        ]
        seen = [json.loads(line) for line in (tmp_path / f"seat{seat}").read_text().splitlines()]
        assert len(seen) >= 9
        assert seen == expected[: len(seen)]


@pytest.mark.parametrize("sandbox", [False, True])
def test_a_sample_agrees_with_the_view_and_guesses_anew_each_time(tmp_path, sandbox):
    body = """
        view = json.loads(json.dumps(turn.view))
        turn.view.clear()
        one, other = turn.sample(), turn.sample()
        assert one.view(turn.seat) == view
        assert [one.rules.action_text(action) for action in one.legal_actions()] == turn.legal
        assert one.full_view()["deck"] != other.full_view()["deck"]
    """
    spec = spec_of([write(tmp_path, "bot.py", acting(body)), "random"], "forever-home", sandbox=sandbox)
    assert [record.logs for record in play(spec)] == [(), ()]


def test_a_classmates_bot_named_like_a_standard_module_shadows_nothing(tmp_path):
    write(tmp_path, "statistics.py", "import statistics\nstatistics.mean([1])\n" + FIRST_LEGAL)
    write(tmp_path, "ada.py", "from statistics import mean\n" + FIRST_LEGAL)
    assert reasons(play(spec_of([str(tmp_path)]))) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_python_file_saved_by_notepad_plays(tmp_path, encoding):
    (tmp_path / "zoë.py").write_bytes(acting("print('é')").replace("\n", "\r\n").encode(encoding))
    records = play(spec_of([str(tmp_path), "random"]))
    assert log_of(records[0], "zoë").startswith("é\n")


def test_a_bots_open_files_are_flushed_when_its_run_is_over(tmp_path):
    bot = write_noting(tmp_path, "bot.py", acting("notes.write('x')", "notes = open('notes', 'a')"))
    records = play(spec_of([bot, "random"], sandbox=False))
    moves = sum(record.outcome.clocks[seat_of(record, "bot")].moves for record in records)
    assert (tmp_path / "notes").read_text() == "x" * moves


def test_a_host_with_other_rules_or_bots_does_not_play(tmp_path):
    spec = spec_of(["random", "greedy"])
    with pytest.raises(CannotPlay, match="rules version 99"):
        play(replace(spec, setup=spec.setup._replace(rules_version=99)))
    with pytest.raises(CannotPlay, match="chess"):
        play(replace(spec, setup=spec.setup._replace(game="chess")))
    with pytest.raises(CannotPlay, match="version 0 of the built-in bot random"):
        play(replace(spec, entrants=(replace(spec.entrants[0], version="0"), spec.entrants[1])))
    write(tmp_path, "ada.py")
    spec = spec_of(["ada", "random"], server_bots=catalogue(tmp_path))
    assert reasons(play(spec, bots_folder=tmp_path)) == []
    with pytest.raises(CannotPlay, match="not in this worker's bots folder"):
        play(spec)
    write(tmp_path, "ada.py", FIRST_LEGAL + "# improved")
    with pytest.raises(CannotPlay, match="ada cannot be run here: it has changed"):
        play(spec, bots_folder=tmp_path)


def test_code_that_is_edited_during_a_batch_plays_on_as_it_was_entered(tmp_path):
    body = f"print('as entered'); open({str(tmp_path / 'bot.py')!r}, 'w').write('raise SystemExit')"
    records = play(spec_of([write(tmp_path, "bot.py", acting(body)), "random"], sandbox=False))
    assert reasons(records) == []
    assert all(log_of(record, "bot").startswith("as entered") for record in records)


def own_child(pid):
    [child] = [child for child in psutil.Process().children() if child.pid == pid]
    return child


ASK_FOR_SIGNAL = "open(f'{os.getppid()}.parent', 'w').close(); time.sleep(120)"


@contextmanager
def signalling_parents(folder, number):
    """Signals each warm parent whose bot runs ASK_FOR_SIGNAL, and gives the list of those signalled."""
    signalled, over = [], threading.Event()

    def serve():
        while not over.wait(0.01):
            for request in folder.glob("*.parent"):
                request.unlink()
                signalled.append(own_child(int(request.stem)))
                signalled[-1].send_signal(number)

    with ThreadPoolExecutor(1) as thread:
        serving = thread.submit(serve)
        try:
            yield signalled
        finally:
            over.set()
            serving.result()


def test_the_warm_parent_is_kept_between_batches_and_replaced_if_it_dies(tmp_path):
    spec = spec_of([write(tmp_path, "bot.py", acting("print(os.getppid())")), "random"])
    (parent,) = {log_of(record, "bot").split()[0] for record in play(spec) + play(spec)}
    own_child(int(parent)).kill()
    records = play(spec)
    assert reasons(records) == []
    assert parent not in log_of(records[0], "bot").split()


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_warm_parent_that_dies_in_mid_match_costs_the_bot_nothing(tmp_path, number):
    body = f"""
        if not os.path.exists("once"):
            open("once", "w")
            {ASK_FOR_SIGNAL}
    """
    with signalling_parents(tmp_path, number) as signalled:
        assert (
            reasons(
                play(
                    spec_of(
                        [write_noting(tmp_path, "bot.py", acting(body)), "random"], move_time=3, sandbox=False
                    )
                )
            )
            == []
        )
    assert (len(signalled), alive(signalled)) == (1, [])
    assert working_in(tmp_path) == []


def test_a_bot_whose_parent_is_always_killed_forfeits_and_the_run_goes_on(tmp_path):
    bot = write_noting(tmp_path, "bot.py", acting(ASK_FOR_SIGNAL))
    with signalling_parents(tmp_path, signal.SIGKILL) as signalled:
        assert reasons(play(spec_of([bot, "random"], sandbox=False))) == ["crash"] * 2
    assert len(signalled) > 2


def test_a_failure_to_start_a_process_is_raised_and_not_scored(tmp_path, monkeypatch):
    spec = spec_of([write(tmp_path, "bot.py"), "random"])
    fork_client.close_idle()
    monkeypatch.setattr(sys, "executable", write(tmp_path, "broken", "#!/bin/sh\nexit 1", executable=True))
    with pytest.raises(OSError, match="fork server"):
        play(spec)


def test_batches_leak_no_descriptors(tmp_path):
    spec = spec_of([write(tmp_path, "good.py"), write(tmp_path, "bad.py", acting("sys.exit()"))])
    play(spec)
    before = len(os.listdir("/dev/fd"))
    gc.disable()
    try:
        play(spec, deals=5)
        assert len(os.listdir("/dev/fd")) <= before
    finally:
        gc.enable()


@pytest.mark.parametrize("sandbox", [False, True])
def test_nothing_outlives_a_referee_that_is_killed(tmp_path, sandbox):
    body = "subprocess.Popen(['sleep', '120'], start_new_session=True)\ntime.sleep(120)"
    bots = [write(tmp_path, "bot.py", acting(body)), "random"]
    code = f"from tests.services.referee.arena import *; play(spec_of({bots}, sandbox={sandbox}))"
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT) as referee:
        try:
            wait_until(lambda: any(process.name() == "sleep" for process in working_in(tmp_path)))
            family = psutil.Process(referee.pid).children(recursive=True)
        finally:
            referee.kill()
    assert len(family) >= 3
    wait_until(lambda: not alive(family))


@pytest.mark.parametrize(("always", "forfeits"), [(False, []), (True, ["crash", "crash"])])
def test_a_killed_bot_plays_again_unless_it_keeps_happening(tmp_path, always, forfeits):
    body = f"""
        if {always} or not os.path.exists("killed"):
            open("killed", "w").close()
            os.kill(os.getpid(), signal.SIGKILL)
    """
    assert (
        reasons(play(spec_of([write_noting(tmp_path, "bot.py", acting(body)), "random"], sandbox=False)))
        == forfeits
    )
    assert (tmp_path / "killed").exists()
