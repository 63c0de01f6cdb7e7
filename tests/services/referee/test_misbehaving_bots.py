import sys
from itertools import pairwise

import pytest

from showring.limits import BOT_LOG_CHARACTERS
from showring.records.validation import check_record
from showring.referee.batch import play_table
from showring.tournaments.model import Table
from showring_engine.playout import unpack
from tests.services.referee.arena import (
    FIRST_LEGAL,
    TOURNAMENT,
    acting,
    log_of,
    play,
    program,
    reasons,
    seat_of,
    spec_of,
    working_in,
    write,
    write_noting,
)

SLEEPER = "subprocess.Popen(['sleep', '120'], start_new_session={})"
PYTHON_BOTS = {
    "raises": (acting("raise ValueError('oops')"), "crash", "ValueError: oops"),
    "exits": (acting("sys.exit(3)"), "crash", "exited with status 3"),
    "aborts": (acting("os.abort()"), "crash", "signal 6"),
    "hangs": (acting("time.sleep(120)"), "timeout", "in act"),
    "spins": (acting("end = time.time() + 120\nwhile time.time() < end: pass"), "timeout", "within 0.1 s"),
    "prints-for-ever": (acting("for _ in range(10**8): print('x' * 999)"), "timeout", "xxx"),
    "eats-memory": (acting("hoard = bytearray(5 << 30)"), "crash", "MemoryError"),
    "returns-none": (acting("return None"), "illegal", "answered 'None'"),
    "cheats": (acting("return 'shift row sideways'"), "illegal", "is refused"),
    "fails-to-import": ("import no_such_package\n" + FIRST_LEGAL, "startup", "ModuleNotFoundError"),
    "leaves-children": (acting("pass", f"{SLEEPER.format(True)}\n{SLEEPER.format(False)}"), None, ""),
    "prints": (acting("print('thinking'); os.write(1, b'hard')"), None, "thinking\nhard"),
    "edits-its-view": (acting("turn.view['players'].clear(); turn.legal.reverse()"), None, ""),
    "imports-beside": ("from _beside import act", None, ""),
}
READY = "import os, sys, time\nprint('ready', flush=True)\n"
PROGRAMS = {
    "never-reads": (READY + "time.sleep(120)", "timeout", "did not answer"),
    "floods-answers": (READY + "for _ in range(10**6): os.write(1, b'x' * 999)", "illegal", "'xxx"),
    "floods-errors": (READY + "for _ in range(10**8): os.write(2, b'\\0\\xff' * 99)", "timeout", "\ufffd"),
}


@pytest.mark.slow
def test_misbehaving_bots_end_with_the_right_forfeits_and_no_process(tmp_path):
    """Each meets a sound bot, and the bots beside it in the list, from both seats."""
    write(tmp_path, "_beside.py")
    bots = [write(tmp_path, f"{name}.py", code) for name, (code, _, _) in PYTHON_BOTS.items()]
    for name, (code, _, _) in PROGRAMS.items():
        bots.append(write(tmp_path, f"{name}.py", f"#!{sys.executable} -S\n{code}", executable=True))
    spec = spec_of(bots, rounds=1, move_time=0.1, memory_mb=200)
    expected = PYTHON_BOTS | PROGRAMS
    sound = list(expected).index("prints")
    tables = {(min(bot, sound), max(bot, sound)) for bot in range(len(bots)) if bot != sound}
    for table in sorted(tables.union(pairwise(range(len(bots))))):
        for record in play_table(TOURNAMENT, spec, Table(0, table, range(1))):
            check_record(record)
            names = [player.name for player in record.outcome.players]
            faulty = [name for name in names if expected[name][1]][:1]
            forfeits = [(names[seat], reason) for seat, _, reason in record.outcome.forfeits]
            assert forfeits == [(name, expected[name][1]) for name in faulty]
            for name in faulty or names:
                assert expected[name][2] in log_of(record, name)
                assert len(log_of(record, name).encode().decode()) <= BOT_LOG_CHARACTERS
                assert "\0" not in log_of(record, name)
    assert working_in(tmp_path) == []


def test_a_forfeit_is_at_the_step_that_was_asked_for_and_keeps_the_answer(tmp_path):
    bot = write(tmp_path, "bot.py", acting("if len(turn.history) > 5: return ' Fly Away '"))
    for record in play(spec_of([bot, "greedy"], rounds=9)):
        seat = seat_of(record, "bot")
        (forfeit,) = record.outcome.forfeits
        assert forfeit == (seat, len(unpack(record.actions)), "illegal")
        assert forfeit.step > 5
        assert record.outcome.result.ending == "forfeit"
        assert record.outcome.result.ranks[seat] == 2
        assert record.logs[0].answer == "Fly Away"


@pytest.mark.parametrize("letter", ["x", "\U0001f415"])
@pytest.mark.parametrize("over", [0, 1, 50_000])
def test_a_log_says_that_it_was_cut_only_if_it_was(tmp_path, letter, over):
    whole = letter * (BOT_LOG_CHARACTERS + over - 1) + "!"
    code = acting(f"if len(turn.history) == 0: print({whole!a}, end='', flush=True)")
    log = "".join(log_of(each, "bot") for each in play(spec_of([write(tmp_path, "bot.py", code), "random"])))
    assert len(log) == BOT_LOG_CHARACTERS and log.endswith(whole[-3000:])
    assert log.startswith("[referee] The start of this log is cut") == bool(over)


def test_greedy_plays_out_a_forfeited_seat_while_two_others_remain(tmp_path):
    bot = write(tmp_path, "bot.py", acting("raise RuntimeError"))
    for record in play(spec_of([bot, "random", "random"], players=3, rounds=3)):
        check_record(record)
        assert record.outcome.result.ending == "round-limit"
        assert record.outcome.result.ranks[seat_of(record, "bot")] == 3
        assert record.outcome.steps > record.outcome.forfeits[0].step + 9


def test_a_bot_starts_afresh_after_a_forfeit(tmp_path):
    code = acting("if not os.path.exists('once'):\n    open('once', 'w')\n    return 'nonsense'")
    records = play(spec_of([write_noting(tmp_path, "bot.py", code), "random"], sandbox=False), deals=2)
    assert [len(record.outcome.forfeits) for record in records] == [1, 0, 0, 0]


@pytest.mark.parametrize(
    "answer",
    ["''", "'\\n'", "7", "b'stop'", "'\\ud800\\0'", "'turn a\u00b2 cw'", "'stop\\nstop'", "'x' * 10**6"],
)
def test_any_odd_answer_is_illegal_and_is_stored_as_valid_text(tmp_path, answer):
    records = play(spec_of([write(tmp_path, "bot.py", acting(f"return {answer}")), "random"]))
    assert reasons(records) == ["illegal"] * 2
    assert b"\0" not in "".join(log.answer + log.log for log in records[0].logs).encode()


def test_letter_case_and_spaces_around_an_answer_do_not_matter(tmp_path):
    code = """
        import json, sys
        for line in sys.stdin:
            message = json.loads(line)
            if message["type"] == "hello":
                print("\\ufeffReady\\r")
            elif message["type"] == "act":
                print(f"  {message['legal'][0].upper()} \\r")
    """
    assert reasons(play(spec_of([program(tmp_path, "loud", code), "random"]))) == []


def test_a_program_that_answers_without_reading_runs_out_of_time_when_its_input_is_full(tmp_path):
    code = READY + "for _ in range(10**5): print('rotate row cw\\nskip\\nstop')"
    records = play(spec_of([program(tmp_path, "deaf", code), "random"], rounds=100, move_time=0.2))
    assert reasons(records) == ["timeout"] * 2
    assert records[0].outcome.steps > 20


def test_a_bot_that_exits_is_a_crash_at_once_though_its_child_holds_the_pipes(tmp_path):
    code = acting("if os.fork(): os._exit(0)\nos.setsid()\ntime.sleep(120)")
    assert reasons(play(spec_of([write(tmp_path, "bot.py", code), "random"]))) == ["crash"] * 2
    assert working_in(tmp_path) == []


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        ("bot.py", "def act(turn:", "SyntaxError"),
        ("bot.py", "def play(turn): pass", "has no function act(turn)"),
        ("bot", "#!/bin/sh\necho Welcome", "'Welcome' instead of 'ready'"),
        ("bot", "#!/no/such/interpreter", "names an interpreter that this host lacks"),
        ("bot", "\x7fELF\0", "is not a program for this system"),
    ],
)
def test_a_bot_that_cannot_start_is_told_why(tmp_path, name, code, said):
    records = play(spec_of([write(tmp_path, name, code, executable=name == "bot"), "random"]))
    assert reasons(records) == ["startup"] * 2
    assert said in log_of(records[0], "bot")


def test_a_bot_that_hangs_as_it_starts_is_waited_for_only_twice(tmp_path):
    code = acting("pass", before="time.sleep(120)")
    spec = spec_of([write(tmp_path, "sleepy.py", code), "random"], startup_time=0.2)
    records = play(spec, deals=10) + play(spec, deals=10)
    assert reasons(records) == ["startup"] * 40
    assert sum("was not tried" not in log_of(record, "sleepy") for record in records) == 2
