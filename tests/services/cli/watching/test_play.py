"""`showring play`, as a person types into it."""

import re
import signal
import subprocess
from pathlib import Path

import pytest

from showring.cli.watching.play_menu import chosen, menu
from showring_engine import new_match
from tests.system import stack

STARTER = Path(__file__).parents[4] / "services" / "showring" / "kits" / "python" / "fetch.py"
FIRST_EVERY_TIME = "1\n" * 200


def play(*arguments, typed="", **options):
    return stack.showring("play", *arguments, input=typed, **options).stdout


def token_in(output):
    return re.search(r"--join (\S+)", output)[1]


def test_piped_actions_are_utf_8_whatever_the_system_s_encoding(tmp_path):
    typed, windows = "\ufeffshift row left\nhistory\n", {"PYTHONIOENCODING": "cp1252"}
    said = play("fetch", "--seat", 0, typed=typed, cwd=tmp_path, env=windows, fresh=True)
    assert "Seat 0 (you): shift row left" in said and "Refused" not in said


def test_with_no_server_a_match_is_left_rejoined_finished_and_stored(tmp_path):
    typed = "\ufeffmove n\r\n0\n\x1b[2J\n\nHELP\nrules\nresign\nno\nShift Row Left\nhistory\n"
    first = play(
        "fetch", "--seat", 0, "--name", "ada", "-o", "max_rounds=2", "--seed", "s", typed=typed, cwd=tmp_path
    )
    for words in (
        "Refused: move n: ",
        "numbered from 1 to 8",
        "Tab completes",
        "Goal: Be the first to collect",
        "Stepping into your own home with all three treats wins",
        "Seat 0 (you): shift row left",
    ):
        assert words in first
    assert "\x1b" not in first
    second = play("--join", token_in(first), typed=FIRST_EVERY_TIME, cwd=tmp_path)
    assert "Seat 1 (greedy): " in second and "Result (round-limit)" in second
    [record] = stack.exported(cwd=tmp_path)
    assert (record["bots"], record["seed"], record["actions"][0]) == (
        ["ada", "greedy"],
        "s",
        "shift row left",
    )


def test_a_friend_joins_with_the_printed_token_and_ctrl_c_leaves_the_match_open(open_server, client):
    command = ["play", "forever-home", "bo=human", "--seat", 1, "--server", open_server.address]
    with stack.Part([*stack.SHOWRING, *command], {"PYTHONUNBUFFERED": 1}, stdin=subprocess.PIPE) as host:
        token = token_in(host.saying("for help").output())
        assert "Seat 0 (you), Seat 1 (guest)" in play("--join", token, "--server", open_server.address)
        friend = client.join(token)
        friend.act(turn := friend.wait(), turn.legal[0])
        host.saying("seat 1> ")
        assert host.stop(signal.SIGINT) == 130
        assert "Seat 0 (bo): draft" in host.output() and "Traceback" not in host.output()
        assert client.join(token_in(host.output().partition("is kept")[2])).look().legal
        host.process.stdin.close()


def test_after_resigning_among_three_the_match_is_played_out(open_server):
    flags = "--players", 3, "-o", "max_rounds=2", "--seat", 0, "--server", open_server.address
    output = play("fetch", "random", *flags, typed="resign\ny\n")
    assert "greedy bot plays that seat out" in output and "3. Seat 0 (you)" in output


def test_own_bots_play_as_clients_and_a_faulty_one_resigns_with_its_traceback(open_server, client, tmp_path):
    (tmp_path / "broken.py").write_text("def act(turn):\n    raise SystemExit(3)\n")
    flags = "-o", "max_rounds=2", "--move-time", 60, "--server", open_server.address
    output = play("fetch", f"mine={STARTER}", tmp_path / "broken.py", *flags, typed=FIRST_EVERY_TIME)
    assert "broken cannot go on" in output and "(mine): " in output
    [match] = client.matches(bot="mine")
    assert [match.players[forfeit.seat] for forfeit in match.forfeits] == ["broken"]
    assert match.result.ending == "round-limit"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "say what to play"),
        (["fetch", "gredy"], "did you mean 'greedy'"),
        (["fetch", "--seat", "2"], "seats 0 to 1"),
        (["fetch", "random", "random", "--players", "2"], "does not fit"),
        (["fetch", "--join", "x"], "needs no game"),
        (["--join", "x"], "not a seat token"),
        (["--join", f"{'a' * 32}-0-{'b' * 32}"], "give the --server or --data"),
    ],
)
def test_a_mistake_is_named_and_makes_no_data_folder(arguments, words, tmp_path):
    assert words in stack.showring("play", *arguments, status=2, input="", cwd=tmp_path).stderr
    assert not list(tmp_path.iterdir())


def test_a_long_menu_is_gathered_and_its_numbers_still_pick_the_right_action():
    state = new_match("forever-home", seed="x")
    legal = [state.rules.action_text(action) for action in state.legal_actions()]
    groups = re.findall(r"(\d+)-(\d+) (.+?): (\w+)", menu(legal))
    assert len(menu(legal).splitlines()) <= 12 and int(groups[-1][1]) == len(legal)
    assert all(chosen(first, legal) == f"{stem} {end}" for first, _, stem, end in groups)
    assert all(f"{number} {action}" in menu(legal, in_full=True) for number, action in enumerate(legal, 1))


def test_undo_takes_back_the_last_action_and_only_the_final_line_is_stored(tmp_path):
    typed = "undo\nshift row left\nundo\nshift row right\nresign\ny\n"
    output = play("fetch", "--seat", 0, "--seed", "s", typed=typed, cwd=tmp_path)
    assert "no action yet" in output and "Took back shift row left" in output
    assert [record["actions"] for record in stack.exported(cwd=tmp_path)] == [["shift row right"]]
