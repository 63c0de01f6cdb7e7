"""What an author does at home, done on Windows."""

import json
import re
import urllib.request

import pytest

from tests.services.referee.arena import ROOT, write
from tests.system import stack
from tests.windows import wine

SHORT = ("-o", "max_rounds=3")
PATIENT = ("--move-time", 20, "--startup-time", 60)


@pytest.fixture(autouse=True)
def ada(folder):
    """The README's first bot, as Notepad saves it."""
    code = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    (folder / "ada.py").write_text(code, newline="\r\n")


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_it_is_installed_with_no_compiler():
    assert wine.run("python", "-c", "import sys; print(sys.platform)").stdout == "win32\n"
    assert "interpreted engine" in wine.showring("--version").stdout


def test_the_first_bot_is_checked_played_duelled_and_analysed(folder):
    assert wine.showring_json("check-bot", "fetch", "ada.py", *SHORT)["ok"]

    table = wine.showring("run", "fetch", "ada.py", "greedy", "random", "--deals", 2, *SHORT).stdout
    assert all(name in table for name in ("ada", "greedy", "random"))
    matches = wine.showring_json("matches", "--bot", "ada")
    assert [match["forfeits"] for match in matches] == [[]] * 8

    duel = wine.showring_json("duel", "forever-home", "greedy", wine.windows_path(folder / "ada.py"))
    assert (duel["verdict"], [row["forfeits"] for row in duel["standings"]]) == ("better", [0, 0])

    match = matches[0]["id"]
    assert "ada" in wine.showring("replay", match).stdout
    wine.showring("replay", match, "--html", "match.html")
    assert match in (folder / "match.html").read_text()
    (analysis,) = lines(wine.showring("analyse", match, "--json"))
    assert analysis["steps"]
    assert [analysis] == lines(stack.showring("analyse", match, "--json", cwd=folder))


@pytest.mark.parametrize("game", ["fetch", "forever-home"])
def test_one_seed_gives_the_same_matches_and_versions_as_on_linux(folder, game):
    wine.showring("init", game, "kit")
    write(folder, "kit/More/notes.txt", "Windows sorts this folder after bot.py, and Linux before it.")
    bots = ("ada.py", "kit", "greedy", "search:nodes=30")
    run = ("run", game, *bots, "--seed", "same", "--deals", 1, *SHORT, *PATIENT)
    theirs, ours = wine.showring_json(*run), stack.showring_json(*run, "--data", "linux", cwd=folder)
    records = lines(wine.showring("export"))
    assert [record["forfeits"] for record in records] == [[]] * 12
    assert stack.plays(records) == stack.plays(stack.exported("--data", "linux", cwd=folder))
    for row, same in zip(theirs["standings"], ours["standings"], strict=True):
        assert (row["bot"], row["version"]) == (same["bot"], same["version"])
        assert row["elo"] == pytest.approx(same["elo"])


@pytest.mark.parametrize("rival", ["ada.py", "search:nodes=30"])
def test_a_person_plays_in_the_terminal(rival):
    wine.showring("play", "fetch", rival, "--seat", 0, "-o", "max_rounds=2", typed="hint\n" + "1\n" * 40)
    (match,) = wine.showring_json("matches")
    assert match["forfeits"] == []


def test_the_site_shows_a_data_folder_and_plays_and_leaves_nothing_behind():
    wine.showring("run", "fetch", "greedy", "random", "--deals", 1, *SHORT)
    match, port = wine.showring_json("matches")[0]["id"], stack.free_ports()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def fetch(path, body=None):
        headers = {"content-type": "application/json"} if body else {}
        sent = json.dumps(body).encode() if body else None
        with opener.open(urllib.request.Request(f"http://127.0.0.1:{port}/{path}", sent, headers)) as answer:
            return answer.read().decode()

    def engine(call, **body):
        return json.loads(fetch(f"showring.v1.EngineService/{call}", body))

    with wine.start("showring", "web", "--port", port) as web:
        try:
            stack.eventually(lambda: stack.accepts(port) or web.poll() is not None)
            assert "greedy" in fetch("matches")
            assert match in fetch(f"matches/{match}")
            assert "FETCH" in fetch("play")
            players = [{"bot": "search"}, {"client": "ada"}]
            live = engine("CreateLiveMatch", setup={"game": "fetch"}, players=players, keepOrder=True)
            token = re.search(r'"seatToken": "([^"]+)"', json.dumps(live))[1]
            stack.eventually(lambda: '"moves"' in json.dumps(engine("GetView", seatToken=token)))
            assert wine.processes("showring.processes.child")
        finally:
            web.kill()
    stack.eventually(lambda: not wine.processes("showring"), seconds=10)


def test_python_plays_functions_and_files_as_on_linux(folder, capsys):
    code = """
        import showring

        first, last = lambda turn: turn.legal[0], lambda turn: turn.legal[-1]
        short = {"seed": "x", "options": {"max_rounds": 3}}
        for bots in [first, last], [first, "ada.py"]:
            match = showring.play("fetch", bots, **short)
            print(match.result, match.actions)
        for bots, jobs in ({"first": first, "last": last}, 1), (["ada.py", "greedy"], 2):
            table = showring.run("fetch", bots, deals=2, jobs=jobs, **short)
            print([(row.bot, row.score, row.forfeits) for row in table.standings])
    """
    write(folder, "script.py", code)
    exec((folder / "script.py").read_text(), {})
    assert wine.run("python", "script.py").stdout == capsys.readouterr().out != ""


def test_the_client_and_commands_reach_a_server_on_linux(folder):
    code = """
        import showring, sys

        with showring.Client(sys.argv[1]) as client:
            match = client.create_match("fetch", clients=["ada"], bots=["random"], options={"max_rounds": 1})
            seat = client.join(match.tokens[0])
            while (turn := seat.wait()).legal:
                seat.act(turn, turn.legal[0])
    """
    write(folder, "script.py", code)
    with stack.serve("engine", "matchlog", "--data", folder / "server") as server:
        wine.run("python", "script.py", server.address)
        assert "ada" in wine.showring("matches", "--server", server.address).stdout


@pytest.mark.parametrize(
    "command",
    [
        "up",
        "serve engine matchlog",
        "worker",
        "check-bot fetch ada.py --sandbox",
        "run fetch a=ada.py b=ada.py c=ada.py",
    ],
)
def test_servers_and_the_sandbox_say_that_they_need_linux(command):
    assert "Linux" in wine.showring(*command.split(), status=2).stderr
