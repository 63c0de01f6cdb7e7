"""The product has the commands, flags, JSON keys, columns, pages and Python names that the manual shows."""

import csv
import json
import pkgutil
import re
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from showring.backend.local import open_folder
from showring.web.site import create_app
from tests.released.sample import FIRST_SAMPLE, SAMPLES, command, records, unpack

ROOT = Path(__file__).parents[2]
PAGES = {page.stem: page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
MANUAL = "\n".join(PAGES.values())
CRASHING_BOT = "def act(turn):\n    print('a line for the log')\n    raise ValueError\n"
DECIDED_ELSEWHERE = ("state", "options", "components", "bots", "forfeit_reasons")
"""Objects whose keys are a game's, or are data."""
FLAG = re.compile(r"(?<![\w-])--[a-z][\w-]*")


@pytest.fixture
def data(tmp_path):
    return unpack(FIRST_SAMPLE, tmp_path)


@cache
def flags_of(*words):
    return set(FLAG.findall(command(*words, "--help").partition("Options:")[2]))


def test_every_command_line_has_a_real_command_and_real_flags():
    lines = re.findall(r"(?:^|`)showring ((?:league )?[a-z][a-z-]*)([^`#|\n]*)", MANUAL, re.MULTILINE)
    assert len(lines) > 100
    unknown = {
        (name, flag) for name, rest in lines for flag in set(FLAG.findall(rest)) - flags_of(*name.split())
    }
    assert unknown == set()


def test_every_python_name_exists():
    code = "\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL))
    names = set(re.findall(r"\bshowring(?:_engine)?\.\w+(?=[(.])", code))
    for module, imported in re.findall(r"^from (showring(?:_engine|\.v1)?) import (.*)", code, re.MULTILINE):
        names |= {f"{module}.{name}" for name in imported.split(", ")}
    assert {"showring.play", "showring.Client", "showring_engine.check_game"} <= names
    for name in names:
        pkgutil.resolve_name(name)


def keys_in(value):
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item)}
    if isinstance(value, dict):
        ours = [inner for key, inner in value.items() if key not in DECIDED_ELSEWHERE or type(inner) is list]
        return {*value, *keys_in(ours)}
    return set()


def keys_shown(row):
    """The keys in the row of docs/commands.md that starts with this command."""
    (cell,) = re.findall(
        rf"^\| `{row}`(?:, [^|]*)? \| (.*) \|$", PAGES["commands"].partition("## JSON")[2], re.MULTILINE
    )
    sentences = re.sub(r"The \w+ is `.*?\.|\(`\w+` or `\w+`\)", "", cell)
    return set(re.findall(r"`(\w+)`", sentences))


def test_the_json_keys_are_those_of_the_commands_page(data):
    (data / "crashing.py").write_text(CRASHING_BOT)

    def written(*arguments, status=0, place=("--data", data)):
        output = command(*arguments, "--json", *place, status=status)
        lines = output.splitlines() if arguments[0] == "replay" else [output]
        return keys_in([json.loads(line) for line in lines])

    match = records(data, "finished-round-robin")[0]
    (export := data / "export.jsonl").write_text(json.dumps(match | {"seed": "another"}) + "\n")
    components = f"components={SAMPLES / 'fetch-components-1.toml'}"
    standings = written(
        "run", "fetch", data / "crashing.py", "random", "-o", components, "--deals", 1, "--jobs", 1
    )
    standings |= written("resume", "finished-duel") | written("standings", "finished-swiss")
    by_row = {
        "games": written("games", place=()),
        "tournaments": written("tournaments") | written("cancel", "unfinished-swiss"),
        "bots": written("bots"),
        "ratings": written("ratings", "fetch", "-o", components),
        "replay": written("replay", match["id"]),
        "analyse": written("analyse", match["id"]),
        "check-bot": written("check-bot", "fetch", data / "crashing.py", "--deals", 1, status=1),
        "verify": written("verify", export, status=1, place=()) | written("import", export, status=1),
        "void": written("void", "--tournament", "finished-duel", "--reason", "a test", "--yes"),
        "void --list": written("void", "--list"),
        "report": written("report", "--html", data / "report.html"),
    }
    assert {row: keys_shown(row) - keys for row, keys in by_row.items()} == {row: set() for row in by_row}
    every_key = standings.union(*by_row.values(), written("matches"))
    assert {key for key in every_key if f"`{key}`" not in PAGES["commands"] + PAGES["records"]} == set()
    table = PAGES["commands"].partition("### Standings")[2].partition("\n### ")[0]
    always = [row for row in re.findall(r"^\| `.*", table, re.MULTILINE) if "Only " not in row]
    assert {key for row in always for key in re.findall(r"`(\w+)`", row.split(" | ")[0])} <= standings


@pytest.mark.parametrize("words", ["standings", "matches --tournament"])
def test_the_spreadsheets_have_the_columns_of_the_formats_page(data, words):
    sheet = command(*words.split(), "finished-swiss", "--csv", "-", "--data", data)
    headings = next(csv.reader(sheet.removeprefix("\ufeff").splitlines()))
    columns = [re.sub(r"_\d+$", "_N", re.sub(r"^forfeits_.*", "forfeits_REASON", each)) for each in headings]
    (row,) = re.findall(rf"^\| {words.split()[0]} \| (.*)", PAGES["formats"], re.MULTILINE)
    assert list(dict.fromkeys(columns)) == re.findall(r"`(\w+)`", row)


def test_every_page_has_a_route(data):
    cells = "".join(re.findall(r"^\| (`/.*?) \|", PAGES["replays"], re.MULTILINE))
    shown = {re.sub(r"\b[A-Z]+\b", "X", path) for path in re.findall(r"`(/[^`?#]*)", cells)}
    with closing(open_folder(data)) as backend:
        routes = {re.sub(r"\{.*?\}", "X", route.path) for route in create_app(backend).routes}
    assert len(shown) > 10
    assert shown <= routes
