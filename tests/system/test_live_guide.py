"""The examples of docs/grpc.md and examples/clients, run as their readers would."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import showring
from showring.rpc import statuses
from tests.system import stack

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "grpc.md").read_text()
REFERENCE = (ROOT / "docs" / "grpc-reference.md").read_text()
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL)
EXAMPLES = [(language, code) for language, code in BLOCKS if "watch_league" not in code]
"""`test_league_client.py` runs the other, on a server that has a league."""
PRINTED = [
    "0 ",
    "UNREADABLE_ACTION",
    "back where it was: True",
    "complete 10 of 10",
    '"reason": "resigned"',
    '"from_step": 1',
    "RECEIPT_STATUS_STORED",
    '"state_json"',
    "the next is 1 further on",
    "view_schema_json",
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with stack.server(tmp_path_factory.mktemp("guide")) as server:
        yield server


def run(command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=240, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def test_every_example_in_the_guide_runs(server, tmp_path):
    interpreters = {"python": [sys.executable, "-c"], "sh": ["sh", "-e", "-c"]}
    environment = stack.environment({"SHOWRING_SERVER": server.address})
    for (language, code), printed in zip(EXAMPLES, PRINTED, strict=True):
        assert printed in run([*interpreters[language], code], env=environment, cwd=tmp_path)


def test_the_reference_has_every_refusal_with_its_status_and_python_class():
    rows = re.findall(r"^\| `([A-Z_]+)` \| ([A-Z_]+) \| `(\w+)`", REFERENCE, re.MULTILINE)
    assert {reason for reason, _, _ in rows} == set(statuses._BY_REASON)
    for reason, status, name in rows:
        error = statuses._BY_REASON[reason]("")
        assert statuses.status_of(error)[0].name == status and isinstance(error, getattr(showring, name))


def test_a_node_client_made_from_the_protos_alone_plays_a_whole_match_of_each_game(server, tmp_path):
    shutil.copytree(ROOT / "protos", tmp_path / "protos")
    example = Path("examples", "clients", "node")
    folder = shutil.copytree(
        ROOT / example, tmp_path / example, ignore=shutil.ignore_patterns("node_modules")
    )
    run(["npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts"], cwd=folder)
    with showring.Client(server.address) as client:
        for game in ("fetch", "forever-home"):
            told = json.loads(
                run(["node", "play.js", server.address, game], cwd=folder, env=stack.environment())
            )
            [match] = [each for each in client.matches(bot="node") if each.id == told["match"]]
            assert (match.game, match.forfeits, match.players[told["seat"]]) == (game, (), "node")
            assert (match.steps, list(match.result.ranks)) == (told["steps"], told["ranks"])
