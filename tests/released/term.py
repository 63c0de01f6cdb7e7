"""A teacher's data folder, as a release's server wrote it, and what that release's commands said of it.

It has an open league, a closed one, a graded run and a score sheet.
"""

import json
import sqlite3
import tempfile
from contextlib import chdir, closing
from pathlib import Path

from showring.leagues.model import Invitation
from tests.released.sample import SAMPLES, command, command_json, digest_of_plays
from tests.system import stack
from tests.system.leagues import BROKEN, ME, OPERATOR, bot, entering, league_server, settled, verdict

ROSTER = """\
id,name,email,team
1,Zoë Adler,zoe@school.test,
2,Bo Chen,bo@school.test,Hounds
3,Cy Diaz,cy@school.test,Hounds
4,Dee Evans,dee@school.test,
"""
TERMS = "-omax_rounds=3 --move-time=30 --startup-time=60"
QUESTIONS = [
    "tournaments",
    "league list",
    "league show Open",
    "league entrants Open",
    "league show Closed",
    "grades Closed --points random=4 --points greedy=8",
    "standings Homework",
    "grades Homework --points random=4 --points greedy=8",
    "void --list",
    "bots",
]


def unpack(sample, folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "showring.db", isolation_level=None)) as database:
        database.executescript((sample / "term.sql").read_text("utf-8"))
    return folder


def expected(sample):
    return json.loads((sample / "term.json").read_text("utf-8"))


def answers(data):
    """What the commands say of a folder, with its matches' digest and the text of the uploads that play."""
    said = {question: command_json(*question.split(), "--data", data) for question in QUESTIONS}
    exported = command("export", "--data", data).splitlines()
    with tempfile.TemporaryDirectory() as code:
        command("league", "download", "Open", code, "--data", data)
        uploads = {path.relative_to(code).as_posix(): path.read_text() for path in Path(code).rglob("*.py")}
    return said | {"plays": digest_of_plays(map(json.loads, exported)), "uploads": uploads}


def _hold_term(server):
    """Gives the tokens of the open league, by roster id."""

    def teacher(words):
        env = {"SHOWRING_SERVER": server.address, "SHOWRING_TOKEN": OPERATOR}
        return stack.showring_json(*words.split(), env=env)

    Path("class.csv").write_text(ROSTER, "utf-8")
    Path("reference.py").write_bytes(bot("reference"))
    for league, anchor in ("Closed", "random"), ("Open", "reference.py"):
        teacher(f"league create {league} fetch {TERMS} --target=500 --anchor=greedy --anchor={anchor}")
        invited = teacher(f"league invite {league} --roster=class.csv")
        tokens = {each["roster_id"]: each["token"] for each in invited}
        for person, code in ("1", bot("zoe")), ("1", BROKEN), ("3", bot("hounds")), ("4", bot("dee")):
            with entering(server, Invitation("", tokens[person], "")) as own:
                verdict(own, own.submit(ME, "bot.py", code))
        settled(server, league)
    teacher("league close Closed")
    teacher("league edit Open --closes=2099-05-14T12:00Z --yes")
    teacher("league edit Open --entrant=1 --closes=2099-05-21T12:00Z --yes")
    teacher("league remove Open 4 --reason=left --yes")
    disputed = teacher("matches --tournament=Open --bot=1")[0]["id"]
    teacher(f"void --match={disputed} --reason=disputed --replay --yes")
    for name in "Zoë Adler", "Bo Chen":
        Path("class", name).mkdir(parents=True)
        Path("class", name, "bot.py").write_bytes(bot(name[:2]))
    graded = "--roster=class.csv --against=random --against=greedy --deals=2 --name=Homework"
    teacher(f"run fetch ./class {graded} {TERMS}")
    teacher(f"import {SAMPLES / 'score-sheet-1.txt'}")
    assert settled(server, "Closed").final and not settled(server, "Open").final
    return tokens


def write(sample):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        with league_server(Path(folder, "data")) as server:
            tokens = _hold_term(server)
        with closing(sqlite3.connect("data/showring.db")) as database:
            (sample / "term.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")
        kept = {"tokens": tokens, "answers": answers(unpack(sample, Path(folder, "unpacked")))}
    (sample / "term.json").write_text(json.dumps(kept, indent=1) + "\n")
