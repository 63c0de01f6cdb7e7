"""Stored bots with real processes: a server whose playing worker has no bots folder, and the commands."""

import shutil

import pytest

from showring import Client
from showring_engine.errors import InputError
from tests.services.referee.arena import acting, write
from tests.system import stack
from tests.system.stack import SHOWRING, Part, eventually, exported, showring, showring_json

QUICK = ("-o", "max_rounds=1", "--move-time", 20, "--startup-time", 30)


def logs(*where):
    """What each version of each bot has logged."""
    return {
        (record["bots"][log["seat"]], log["log"].partition("\n")[0])
        for record in exported("--logs", *where)
        for log in record["logs"]
    }


@pytest.fixture(scope="module")
def server(programs, tmp_path_factory):
    with (
        stack.redis_server() as redis,
        stack.serve(
            "engine",
            "matchlog",
            "tournament",
            "--data",
            tmp_path_factory.mktemp("data"),
            "--redis",
            redis.url,
        ) as server,
    ):
        server.flags = ("--server", server.address)
        server.worker = lambda *flags: Part(
            [*SHOWRING, "worker", *server.flags, "--redis", redis.url, "--workers", 1, *flags],
            {"XDG_CACHE_HOME": tmp_path_factory.mktemp("cache")},
        )
        with server.worker():
            yield server


@pytest.mark.slow
def test_a_tournament_finishes_on_its_versions_as_they_are_edited_and_deleted(server, tmp_path):
    folder, go = tmp_path / "bots", tmp_path / "go"
    waiting = f"while not os.path.exists({str(go)!r}): time.sleep(0.05)"
    write(folder, "ada.py", acting("print('first')", waiting))
    write(folder, "bob/bot.py", acting("print(open('word.txt').read())", waiting))
    write(folder, "bob/word.txt", "stored")
    run = [*SHOWRING, "run", "fetch", "--all", "--deals", 3, "--name", "edits", *QUICK, *server.flags]
    with Client(server.address, token="", tls_ca="") as client, server.worker("--bots", folder) as reader:
        eventually(lambda: [bot.current for bot in client.stored_bots()] == [True, True])
        entered = client.stored_bots()
        with Part([*run, "--startup-time", 200]).saying("planned") as running:
            write(folder, "ada.py", acting("print('second')"))
            shutil.rmtree(folder / "bob")
            eventually(lambda: [bot.current for bot in client.stored_bots()] == [True, False, False])
            everyone = reader.descendants()
            reader.kill()
            eventually(lambda: not stack.alive(everyone))
            shutil.rmtree(folder)
            go.touch()
            assert running.process.wait(200) == 0
    where = ("--tournament", "edits", *server.flags)
    assert logs(*where) == {("ada", "first"), ("bob", "stored")}
    played = {
        pair
        for match in showring_json("matches", *where)
        for pair in zip(match["bots"], match["versions"], strict=True)
    }
    assert played == {(bot.name, bot.version) for bot in entered}


@pytest.mark.slow
def test_the_operators_local_files_are_sent_and_play_in_the_sandbox(server, tmp_path):
    secret = write(tmp_path, "secret.txt")
    write(tmp_path, "helper.py", "WORD = 'sent'")
    write(
        tmp_path,
        "cy.py",
        acting(
            f"print(helper.WORD, turn.params, os.system('cat {secret} 2>/dev/null') == 0)", "import helper"
        ),
    )
    write(tmp_path, "far.toml", "address = '127.0.0.1:1'")
    flags = ("--deals", 1, *QUICK, *server.flags)
    showring("run", "fetch", "cy.py", "wide=cy.py:K=2,id=x", "--name", "sent", *flags, cwd=tmp_path)
    assert logs("--tournament", "sent", *server.flags) == {
        ("cy", "sent {} False"),
        ("wide", "sent {'K': 2, 'id': 'x'} False"),
    }
    assert "no address" in showring("run", "fetch", "far.toml", "cy", *flags, cwd=tmp_path, status=2).stderr
    with Client(server.address, token="", tls_ca="") as client:
        with pytest.raises(InputError, match="a server runs only"):
            client.start_tournament("fetch", [str(tmp_path / "cy.py"), "random"])
        assert client.start_tournament("fetch", ["cy", "random"], deals=1, options={"max_rounds": 1})


@pytest.mark.slow
def test_a_duel_with_an_older_version_on_a_data_folder(tmp_path):
    flags = (*QUICK, "--deals", 1, "--jobs", 1, "--data", tmp_path / "data")
    write(tmp_path, "ada.py", acting("print('old')"))
    showring("run", "fetch", "ada.py", "random", *flags, cwd=tmp_path)
    [old] = showring_json("bots", *flags[-2:])
    assert set(old) == {"bot", "version", "current", "stored_at"}
    write(tmp_path, "ada.py", acting("print('new')"))
    before = f"ada@{old['version'][:4]}"
    showring("duel", "fetch", "ada.py", before, "--name", "then", *flags, cwd=tmp_path)
    assert logs("--tournament", "then", *flags[-2:]) == {("ada", "new"), (before, "old")}
    assert showring_json("bots", "ada", *flags[-2:])[1] == old | {"current": False}
