import json
import socket

import pytest

from tests.services.made import catalogue
from tests.services.referee.arena import acting, log_of, play, reasons, spec_of, write


def prober(attempts, before=""):
    """A bot that logs which of some expressions give something."""
    body = f"""
        worked = []
        for name, attempt in {attempts!r}.items():
            try:
                worked += [name] * bool(eval(attempt))
            except Exception:
                pass
        print(json.dumps(worked))
    """
    return acting(body, f"import socket\n{before}")


def worked(record, name):
    assert record.outcome.forfeits == (), record.logs
    return json.loads(log_of(record, name).splitlines()[0])


@pytest.mark.parametrize("sandbox", [False, True])
def test_only_the_sandbox_keeps_a_bot_from_the_network_the_data_and_other_bots(tmp_path, sandbox):
    rival = write(tmp_path, "class/rival.py")
    write(tmp_path, "class/absent.py")
    write(tmp_path, "class/cup.toml", "game = 'fetch'\nseed = 'x'")
    write(tmp_path, "class/data/showring.db", "")
    write(tmp_path, "class/_mine.py", "x = 1")
    (tmp_path / "class/_link.py").symlink_to(write(tmp_path, "class/data/secret.py", "x = 1"))

    def reading(name):
        return f"open({name!r} if os.path.exists({name!r}) else {str(tmp_path / 'class' / name)!r}).read()"

    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = {
            "own import": "open('_mine.py').read()",
            "network": f"socket.create_connection({listener.getsockname()})",
            "data": reading("data/secret.py"),
            "data by a link": reading("_link.py"),
            "a rival that it imports": reading("rival.py"),
            "a bot that is not entered": reading("absent.py"),
            "the tournament file": reading("cup.toml"),
            "writing its code": "open(__file__, 'a')",
            "other processes": "len([name for name in os.listdir('/proc') if name.isdigit()]) > 2",
        }
        bot = write(tmp_path, "class/bot.py", prober(attempts, "if False: import _mine, _link, rival"))
        records = play(spec_of([bot, rival], rounds=1, sandbox=sandbox), hidden=[tmp_path / "class/data"])
    assert worked(records[0], "bot") == (["own import"] if sandbox else list(attempts))


def test_a_bot_with_its_own_folder_sees_all_of_it_but_the_hidden(tmp_path):
    write(tmp_path, "ada/weights.txt", "1 2 3")
    write(tmp_path, "ada/data/showring.db", "seeds")
    write(tmp_path, "bob/bot.py")
    attempts = {
        name: f"open({name!r}).read()" for name in ("weights.txt", "data/showring.db", "../bob/bot.py")
    }
    write(tmp_path, "ada/bot.py", prober(attempts))
    spec = spec_of(["ada", "bob"], server_bots=catalogue(tmp_path), sandbox=True)
    assert worked(play(spec, bots_folder=tmp_path, hidden=[tmp_path / "ada/data"])[0], "ada") == [
        "weights.txt"
    ]


def test_a_bot_that_lies_in_the_data_folder_sees_only_itself(tmp_path):
    write(tmp_path, "showring.db", "seeds")
    write(
        tmp_path, "bot.py", prober({"data": "open('showring.db').read()", "itself": "open(__file__).read()"})
    )
    records = play(spec_of([f"ada={tmp_path}", "random"], sandbox=True), hidden=[tmp_path])
    assert worked(records[0], "ada") == ["itself"]


def test_a_bot_cannot_pass_its_own_failure_off_as_the_sandboxs(tmp_path):
    bot = write(tmp_path, "bot", "#!/bin/sh\necho 'PermissionError: no sandbox' >&2; exit 1", executable=True)
    assert reasons(play(spec_of([bot, "random"], sandbox=True))) == ["startup"] * 2
