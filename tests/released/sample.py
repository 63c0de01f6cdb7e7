"""A sample data folder, as a release wrote it, and the results that the release reached from it."""

import hashlib
import io
import json
import os
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from unittest import mock

from showring import Client
from showring.cli.main import main
from tests.system import stack

SAMPLES = Path(__file__).parents[1] / "samples"
FIRST_SAMPLE = SAMPLES / "released-0.1.0"
FOLDER_MARK = "{DATA_FOLDER}"
"""Stands in the dump for the data folder's path, because a file bot is stored by its absolute path."""

BOT = """\
import time
from pathlib import Path


def act(turn):
    if Path(__file__).with_name("slow").exists():
        time.sleep(0.002)
    return turn.rng.choice(turn.legal)
"""
FORMATS = {
    "round-robin": "run fetch ada.py greedy b=greedy --deals {deals}",
    "sampled": "run forever-home ada.py greedy random b=random --tables 4 --deals {deals}",
    "gauntlet": "run forever-home ada.py greedy random b=random --players 3 --format gauntlet --deals 1",
    "swiss": "run forever-home ada.py greedy random b=random c=random --format swiss --deals 1",
    "knockout": "run forever-home ada.py random greedy b=random c=random --format knockout --deals 1",
    "duel": "duel forever-home ada.py random --max-deals {duel_deals}",
}


def command(*arguments, status=0):
    """What `showring ARGUMENTS` prints. It runs in this process, which saves a second of imports."""
    output, on_sigterm = io.TextIOWrapper(io.BytesIO(), "utf-8"), signal.getsignal(signal.SIGTERM)
    with (
        mock.patch.object(sys, "argv", ["showring", *map(str, arguments)]),
        mock.patch.dict(os.environ, stack.environment(), clear=True),
        mock.patch("gc.set_threshold"),
        redirect_stdout(output),
    ):
        try:
            main()
        except SystemExit as ending:
            assert (ending.code or 0) == status, arguments
        finally:
            signal.signal(signal.SIGTERM, on_sigterm)
    output.seek(0)
    return output.read()


def command_json(*arguments, status=0):
    return json.loads(command(*arguments, "--json", status=status))


def unpack(sample, folder):
    """Make `folder` the sample's data folder, with the live match's clock moved up to the present."""
    folder.mkdir(exist_ok=True)
    shutil.copy(sample / "ada.py", folder)
    dump = (sample / "data.sql").read_text("utf-8").replace(FOLDER_MARK, str(folder))
    with closing(sqlite3.connect(folder / "showring.db", isolation_level=None)) as database:
        database.executescript(dump)
        database.execute(
            "UPDATE running_matches SET due = due - json_extract(tally, '$[4]') + :now, "
            "tally = json_set(tally, '$[4]', :now)",
            {"now": time.time_ns() // 1000},
        )
    return folder


def expected(sample):
    return json.loads((sample / "expected.json").read_text("utf-8"))


def records(data, tournament=""):
    lines = command("export", "--tournament", tournament, "--data", data).splitlines()
    return [json.loads(line) for line in lines]


def digest_of_plays(exported):
    """A digest of all that a seed decides in these matches, whatever their order in the log."""
    keys = ("round", "deal", "bots", "versions", "seed", "actions", "forfeits", "result")
    plays = sorted(json.dumps([record[key] for key in keys], sort_keys=True) for record in exported)
    return hashlib.sha256("\n".join(plays).encode()).hexdigest()


def resumed(data, tournament):
    """Play a tournament to its end, and give its standings without move times, and its matches' digest."""
    standings = command_json("resume", tournament, "--jobs", 1, "--data", data)
    for row in standings["standings"]:
        del row["mean_move_ms"], row["longest_move_ms"]
    return {"standings": standings, "plays": digest_of_plays(records(data, tournament))}


@contextmanager
def served(data):
    """A client of `showring serve` on this data folder."""
    with (
        stack.serve("engine", "matchlog", "--data", data) as server,
        Client(server.address, token="", tls_ca="") as client,
    ):
        yield client


def played_out(data, token):
    """Finish the live match with the first legal action each time. Gives where it stood, and its record."""
    with served(data) as client:
        seat = client.join(token)
        turn = seat.wait()
        seat.play(lambda turn: turn.legal[0])
        stack.eventually(lambda: any(match.id == turn.match for match in client.matches()))
    (record,) = (record for record in records(data) if record["id"] == turn.match)
    return {
        "match": turn.match,
        "step": turn.step,
        "result": record["result"],
        "plays": digest_of_plays([record]),
    }


def _interrupt(arguments, name, data):
    """Start a tournament, and press Ctrl-C once some of its matches are recorded."""

    def played():
        return any(each["name"] == name and each["played"] for each in command_json("tournaments", *place))

    place = ["--data", data]
    with stack.Part([*stack.SHOWRING, *arguments, *place], cwd=data) as run:
        run.wait_until(played)
        run.process.send_signal(signal.SIGINT)
        assert run.process.wait() == 130, run.output()


def _write_data(data):
    """Fill a data folder, and give the live match's seat token."""
    (data / "ada.py").write_text(BOT)
    for stage, sizes in ("finished", (1, 2)), ("unfinished", (2, 17)):
        for format, words in FORMATS.items():
            name = f"{stage}-{format}"
            arguments = words.format(deals=sizes[0], duel_deals=sizes[1]).split()
            arguments += ["--name", name, "--seed", name, "--jobs", "1", "--move-time", "30"]
            if stage == "finished":
                stack.showring(*arguments, "--data", data, cwd=data)
            else:
                _interrupt(arguments, name, data)
        (data / "slow").touch()
    command("cancel", "unfinished-gauntlet", "--data", data)
    with served(data) as client:
        (token,) = client.create_match("fetch", clients=["Zoë"], bots=["greedy"]).tokens
        seat = client.join(token)
        for _ in range(5):
            turn = seat.wait()
            seat.act(turn, turn.legal[0])
        seat.wait()
    return token


def write(sample):
    sample.mkdir()
    with tempfile.TemporaryDirectory() as temporary:
        written = Path(temporary).resolve() / "written"
        written.mkdir()
        token = _write_data(written)
        with closing(sqlite3.connect(written / "showring.db")) as database:
            dump = "\n".join(database.iterdump()).replace(str(written), FOLDER_MARK)
        (sample / "data.sql").write_text(dump + "\n", "utf-8")
        (sample / "ada.py").write_text(BOT)
        data = unpack(sample, Path(temporary) / "unpacked")
        tournaments = command_json("tournaments", "--data", data)
        names = [each["name"] for each in tournaments]
        results = {
            "seat_token": token,
            "tournaments": tournaments,
            "standings": {name: command_json("standings", name, "--data", data) for name in names},
            "plays": digest_of_plays(records(data)),
            "live": played_out(data, token),
            "resumed": {name: resumed(data, name) for name in names if name.startswith("unfinished")},
        }
    (sample / "expected.json").write_text(json.dumps(results, indent=1) + "\n")
