"""What a bot is told, and what it could find in its own process."""

import json
import sys
from collections import Counter

import pytest

from showring.records.positions import positions
from showring.referee.process import fork_client
from tests.services.referee.arena import (
    SEED,
    acting,
    log_of,
    play,
    program,
    reasons,
    seat_of,
    spec_of,
    write,
    write_noting,
)

EAVESDROPPER = """
    import json, os, sys
    with open(f"FOLDER/heard-{os.getpid()}", "w") as heard:
        for line in sys.stdin:
            heard.write(line)
            message = json.loads(line)
            if message["type"] in ("hello", "act"):
                print(message.get("legal", ["ready"])[-1])
"""


def test_a_program_hears_the_protocol_and_no_seed_or_hidden_card(tmp_path):
    spec = spec_of(
        [program(tmp_path, "ear", EAVESDROPPER.replace("FOLDER", str(tmp_path))), "greedy", "random"],
        "forever-home",
        3,
        sandbox=False,
    )
    records = play(spec)
    texts = [file.read_text() for file in tmp_path.glob("heard-*")]
    assert len(texts) == 3
    for text in texts:
        assert SEED not in text
        assert records[0].seed not in text
        hello, start, *acts, end = map(json.loads, text.splitlines())
        (record,) = [record for record in records if seat_of(record, "ear") == start["seat"]]
        assert hello == {
            "type": "hello",
            "protocol": 1,
            "game": "forever-home",
            "rules_version": spec.setup.rules_version,
            "players": 3,
            "options": spec.setup.options,
            "components": spec.setup.components,
            "params": {},
        }
        assert set(start) == {"type", "seat", "players", "bot_seed"}
        assert end == {"type": "end", "result": json.loads(json.dumps(record.outcome.result._asdict()))}
        steps = list(positions(record))
        asked = [step for step in steps if step.to_act == start["seat"]]
        dealt = [
            card
            for seat, player in enumerate(steps[0].state["players"])
            if seat != start["seat"]
            for card in player["hand"]
        ]
        assert dealt
        history = []
        for act, step in zip(acts, asked, strict=True):
            history += act["since"]
            assert history == [[earlier.to_act, earlier.action] for earlier in steps[: step.step]]
            assert (act["legal"], act["time_left"]) == (step.legal, 20)
            assert not {"bag", "deck"} & set(act["view"])
            held = [card for player in step.state["players"] for card in player["hand"] if card in dealt]
            assert [card for card in held + step.state["deck"] if f'"{card}"' in json.dumps(act)] == []


def test_no_process_meets_a_deal_twice(tmp_path):
    body = """
        if turn.view["round"] == 1:
            print(me)
        if turn.view["round"] == 2 and turn.rng.random() < 0.1:
            return "forfeit"
    """
    code = acting(body, "me = os.urandom(8).hex()")
    records = play(spec_of([write(tmp_path, f"{name}.py", code) for name in "abc"], players=3), deals=6)
    meetings = Counter((log.log.split()[0], record.seed) for record in records for log in record.logs)
    assert reasons(records)
    assert len(meetings) == 6 * 3 * 3
    assert len({process for process, _ in meetings}) < len(meetings)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process read its memory as a file")
def test_no_seed_or_token_is_in_a_bots_environment_arguments_or_memory(tmp_path, monkeypatch):
    token = "a-token-of-the-operator"
    monkeypatch.setenv("SHOWRING_TOKEN", token)
    fork_client.close_idle()
    body = """
        if os.path.exists("memory") or len(turn.history) < 3:
            return turn.legal[0]
        print(sorted(os.listdir("/proc/self/fd"), key=int))
        with open("/proc/self/mem", "rb", 0) as memory, open("memory", "wb") as copy:
            for line in open("/proc/self/maps").readlines():
                low, high = (int(edge, 16) for edge in line.split()[0].split("-"))
                if line.split()[1].startswith("rw"):
                    copy.write(os.pread(memory.fileno(), high - low, low))
    """
    play(
        spec_of(
            [write_noting(tmp_path, "rival.py", "# the rival's plan\n" + acting("pass")), "random"],
            sandbox=False,
        )
    )
    records = play(spec_of([write_noting(tmp_path, "bot.py", acting(body)), "random"], sandbox=False))
    memory = (tmp_path / "memory").read_bytes()
    assert b"PYTHONHASHSEED=0" in memory  # The stack, with the first environment and arguments, was read.
    assert b"shift row left" in memory
    for secret in (token, SEED, records[0].seed, "the rival's plan"):
        assert secret.encode() not in memory
    assert log_of(records[0], "bot").count(",") <= 5
