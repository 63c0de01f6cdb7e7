import json
from functools import partial

import pytest

from showring.bots.entrants import enter
from showring.referee.checkup import check
from showring.referee.seats.lineup import Lineup
from showring.tournaments.model import BotLimits
from showring_engine.setups import make_setup
from tests.services.referee.arena import acting, program, write
from tests.system import stack

MOODY = acting("if turn.view['round'] > 1 and turn.rng.random() < 0.2: return f'sulk {turn.rng.random()}'")


@pytest.fixture
def showring(tmp_path):
    return partial(stack.showring, cwd=tmp_path)


def test_a_sound_bot_passes_from_every_seat_with_its_move_times(tmp_path, showring):
    write(tmp_path, "ada.py", acting("print('seat', turn.seat)"))
    done = showring("check-bot", "fetch", "ada.py", "--players=3", "--deals=2", "-omax_rounds=2", "--json")
    report = json.loads(done.stdout)
    assert (report["ok"], report["matches"], report["faults"]) == (True, 6, [])
    assert report["time_used"]["moves"] >= 6 * 2 * 3
    assert report["log"].startswith("seat ")


def test_each_fault_is_explained_once_and_the_status_is_1(tmp_path, showring):
    write(tmp_path, "ada.py", acting("print('\\x1b[2J')\nreturn 'sit' if turn.seat else {}['bone']"))
    done = showring("check-bot", "fetch", "ada.py", status=1)
    assert done.stdout.count("Forfeit (") == 2
    for words in ("KeyError: 'bone'", "answered 'sit'", "Legal there: shift row left", "6 of 6", "\\x1b[2J"):
        assert words in done.stdout


def test_a_recorded_forfeit_is_reproduced_and_a_mended_bot_passes(tmp_path, showring):
    write(tmp_path, "ada.py", MOODY)
    showring("run", "fetch", "ada.py", "random", "--deals=1", "--seed=s", "--jobs=1")
    line = showring("export", "--logs").stdout.splitlines()[0]
    match = json.loads(line)
    done = showring("check-bot", "fetch", "ada.py", "--from", match["id"][:8], "--json", status=1)
    (fault,) = json.loads(done.stdout)["faults"]
    assert fault["step"] == match["forfeits"][0]["step"]
    assert fault["answer"].startswith("sulk 0.")
    assert fault["answer"] in line
    write(tmp_path, "ada.py")
    done = showring("check-bot", "fetch", "ada.py", "--from", match["id"], "--step=1")
    assert f"Step 1 was {match['bots'][0]}'s move, in seat 0" in done.stdout
    assert f"Played then: {match['actions'][1]}\nada plays now: " in done.stdout
    done = showring("check-bot", "fetch", "ada.py", "--from", match["id"], "--step=9999", status=2)
    assert "not 9999" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ada.py"], "no such file"),
        (["random", "--step=3"], "needs --from"),
        (["random", "--move-time=0"], "move"),
    ],
)
def test_bad_usage_is_one_message_and_status_2(showring, arguments, message):
    done = showring("check-bot", "fetch", *arguments, status=2)
    assert done.stderr.count("\n") == 1
    assert message in done.stderr


@pytest.mark.parametrize(
    ("before", "choice", "repeats"),
    [
        ("", "turn.rng.choice(turn.legal)", True),
        ("asked = []", "asked.append(1) or turn.legal[len(asked) % len(turn.legal)]", False),
        ("import random", "random.Random().choice(turn.legal)", False),
    ],
)
def test_it_says_when_a_bot_does_not_repeat(tmp_path, showring, before, choice, repeats):
    write(tmp_path, "ada.py", acting(f"return {choice}", before))
    done = showring("check-bot", "fetch", "ada.py", "-omax_rounds=4")
    assert ("does not repeat" not in done.stdout) == repeats


@pytest.mark.parametrize(
    ("code", "status", "advice"),
    [
        (acting("breakpoint()"), 1, "call showring.play("),
        (acting("input('Your move? ')"), 1, "It called input()"),
        (acting("pass", "input()"), 1, "It called input()"),
        (acting("return turn.legal[-1]"), 0, "Warning: it never finished a match"),
    ],
)
def test_a_usual_mistake_is_named(tmp_path, showring, code, status, advice):
    write(tmp_path, "ada.py", code)
    done = showring("check-bot", "fetch", "ada.py", "--deals=1", "--move-time=30", status=status)
    assert advice in done.stdout


def test_a_bot_that_won_at_the_limit_is_not_told_that_it_lost(showring):
    said = showring("check-bot", "fetch", "greedy", "-omax_rounds=3", "--seed=x").stdout
    assert "It won 0" not in said and "It won only by leading at the limit on rounds." in said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("after_ready", "before_answer", "found"),
    [
        ("pass", "pass", ("startup", "unflushed")),
        ("out.flush()", "pass", ("timeout", "unflushed")),
        ("out.flush()", "time.sleep(60)", ("timeout", "")),
    ],
)
def test_unflushed_output_is_told_from_slowness(tmp_path, after_ready, before_answer, found):
    code = f"""
        import json, sys, time
        out = open(1, "w")
        for message in map(json.loads, sys.stdin):
            if message["type"] == "hello":
                print("ready", file=out)
                {after_ready}
            elif message["type"] == "act":
                {before_answer}
                print(message["legal"][0], file=out)
        out.close()
    """
    entrants, limits = enter([program(tmp_path, "ada", code), "random"]), BotLimits(0.3, startup_time=1)
    fault = check(Lineup(setup=make_setup("fetch", 2), entrants=entrants, limits=limits), 1).faults[0]
    assert (fault.reason, fault.cause) == found
