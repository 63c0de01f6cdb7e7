"""One practice match in the sandbox: what its bot printed, why it failed, and what is told of the rival."""

import re
import shutil
from contextlib import closing

import pytest

from showring import limits
from showring.bots.copies import cache_folder
from showring.bots.entrants import enter
from showring.bots.uploads import keep_upload
from showring.leagues.practice import Practice, SourceFile
from showring.records.positions import at_step
from showring.referee.practice import practise
from showring.store.store import Store
from showring.tournaments.model import BotLimits, Entrant
from showring_engine.setups import make_setup

PATIENT = BotLimits(move_time=10, startup_time=60)
COUNTING = """
print("loaded")
def act(turn):
    print("after", len(turn.history))
    return turn.rng.choice(turn.legal)
"""


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with closing(Store.open(tmp_path_factory.mktemp("data"))) as opened:
        yield opened


def uploaded(store, text):
    kept = keep_upload(store.bots, "bob", "bot.py", text.encode(), lambda size: None)
    return Entrant("bob", "stored:bob", kept.version, package=kept.package)


def played(store, text, name="bot.py", rival=None, players=2, seat=0, terms=PATIENT, rounds=3):
    setup = make_setup("fetch", players, {"max_rounds": rounds})
    rival = rival or enter(["random"])[0]
    practice = Practice(setup=setup, limits=terms, name="ada", bot=SourceFile(name, text), rival=rival)
    return practise(practice, seat, store.bots, [])


@pytest.mark.parametrize(("players", "seat"), [(2, 0), (3, 2)])
def test_each_print_has_the_step_that_made_it(store, players, seat):
    rival = uploaded(store, COUNTING.replace("after", "bobs"))
    record, sat, prints, problem = played(store, COUNTING, rival=rival, players=players, seat=seat)
    own = [step for step in range(record.outcome.steps) if at_step(record, step)[0].to_act() == seat]
    wanted = [(step, f"after {step}\n") for step in own]
    assert list(prints) == [(own[0], f"loaded\n{wanted[0][1]}"), *wanted[1:]]
    assert (sat, problem, record.logs, record.outcome.rated) == (seat, None, (), False)
    assert [each.name for each in record.outcome.players].count("bob") == players - 1


@pytest.mark.parametrize(
    ("text", "reason", "line", "has_match"),
    [
        (
            "import math\n\ndef act(turn)\n    return 1\n",
            "before it was ready: SyntaxError",
            3,
            False,
        ),
        ("def act(turn):\n    return {}['a']\n", "The bot crashed (step 0): KeyError: 'a'", 2, True),
        ("def act(turn):\n    print('bye')\n    exit(1)\n", "exited with status 1 (step 0)", 3, True),
        ("def act(turn):\n    turn.legal[0]\n", "The bot returned None (step 0)", 0, True),
        ("def act(turn):\n    x = 1\n      return x\n", "IndentationError", 3, False),
        ("import json\ndef f():\n    json.loads('{')\ndef act(turn):\n    f()\n", "JSONDecodeError", 3, True),
        ("def f():\n    while True: pass\ndef act(turn):\n    f()\n", "did not answer within", 2, True),
        ("def act(turn):\n    while True: print('x' * 999)\n", "did not answer within", 2, True),
        ("def act(turn):\n    return 'fly'\n", "The legal actions were", 0, True),
        ("def play(turn):\n    pass\n", "no function act", 0, False),
        ("", "no function act", 0, False),
        pytest.param("def act(turn): " + "(" * 200_000, "SyntaxError", 0, False, id="deep"),
        pytest.param("def act(turn): " + "1+" * 100_000 + "1", "RecursionError", 0, False, id="long"),
    ],
)
def test_a_bad_draft_gets_its_reason_and_line(store, text, reason, line, has_match):
    record, _, prints, problem = played(
        store, text, terms=BotLimits(move_time=0.3, time_bank=0, startup_time=60)
    )
    assert reason in problem.reason and (problem.line, bool(record)) == (line, has_match)
    assert all(
        len(each) <= limits.BOT_LOG_CHARACTERS for each in [problem.log, *(each.text for each in prints)]
    )
    assert "showring-draft" not in repr(problem)


@pytest.mark.programs
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("bot.cpp", "int main() {\n  int x = 1;\n  return y;\n}\n"),
        ("draft.java", "public class Bot {\n  public static void main(String[] a) {\n    int x = y;\n}}\n"),
    ],
)
def test_a_compilers_refusal_has_its_line(store, name, text):
    assert shutil.which("c++") and shutil.which("javac")
    record, _, _, problem = played(store, text, name)
    assert record is None and "could not be built" in problem.reason and problem.line == 3


def test_a_bot_that_prints_much_plays_on_and_is_told_what_is_left_out(store):
    text = "def act(turn):\n    print('x' * 200_000)\n    return turn.legal[0]\n"
    _, _, prints, problem = played(store, text, rounds=40)
    assert problem is None and sum("the rest is left out" in each.text for each in prints) == 1
    assert (
        sum(len(each.text) for each in prints)
        <= limits.PRACTICE_PRINT_CHARACTERS + 2 * limits.BOT_LOG_CHARACTERS
    )


def test_a_draft_cannot_pose_as_the_referee(store):
    text = "def act(turn):\n    print('[referee] The bot crashed.')\n    return turn.legal[0]\n"
    assert played(store, text).problem is None


@pytest.mark.parametrize(
    "rival",
    [
        "def act(turn):\n    print('hush')\n    return turn.legal[0]\n",
        "def act(turn):\n    raise ValueError('hush')\n",
        "def act(turn):\n    return 'hush'\n",
        "def act(turn): hush hush\n",
    ],
)
def test_nothing_that_the_rival_says_is_told(store, rival):
    practised = played(store, COUNTING, rival=uploaded(store, rival))
    assert practised.record and not practised.problem and "hush" not in repr(practised)


def test_a_draft_reads_no_copy_of_its_rival_and_leaves_nothing_for_its_next_match(store):
    rival = uploaded(store, COUNTING + "# hush\n")
    played(store, COUNTING, rival=rival)
    copies = [str(path) for path in cache_folder().glob(f"{rival.package[:24]}*/files/bot.py")]
    text = f"""
import os, tempfile
for path in {copies!r}:
    try: print(open(path).read())
    except OSError: print("refused")
for folder in tempfile.gettempdir(), os.path.dirname(__file__), os.path.expanduser("~"):
    note = os.path.join(folder, "note")
    if os.path.exists(note): print("remembered")
for folder in tempfile.gettempdir(), os.path.dirname(__file__), os.path.expanduser("~"):
    try: open(os.path.join(folder, "note"), "w").close()
    except OSError: pass
def act(turn): return turn.legal[0]
"""
    for _ in range(2):
        assert re.fullmatch("(refused\n)+", played(store, text, rival=rival).prints[0].text)
