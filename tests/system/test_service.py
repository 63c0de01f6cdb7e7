"""`showring service` writes a sound unit, whose command serves a league behind the recipe for HTTPS."""

import json
import shlex
import ssl
import subprocess
from configparser import ConfigParser
from http.client import HTTPSConnection
from pathlib import Path

import pytest

from showring import Client
from tests.system import stack
from tests.system.leagues import bot

RECIPE = Path(__file__).parents[2] / "deploy" / "https.conf"
NAME = "bots.example.org"


def written(home, *flags, status=0, **variables):
    done = stack.showring(
        "service", *flags, env={"XDG_CONFIG_HOME": home, **variables}, cwd=home, status=status
    )
    return done.stdout + done.stderr


def unit_and_variables(home):
    """The variables are read by a shell, whose quoting systemd follows."""
    (unit := ConfigParser()).read(home / "systemd/user/showring.service")
    command = ["env", "-i", "sh", "-c", 'set -a; . "$0"; /usr/bin/env -0', unit["Service"]["EnvironmentFile"]]
    said = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return unit["Service"], dict(each.split("=", 1) for each in said.split("\0") if each)


@pytest.mark.programs
def test_the_unit_is_sound_and_a_second_call_keeps_what_it_does_not_set(tmp_path):
    (home := tmp_path / "100% mine").mkdir()
    url = 'postgresql://u:a"b$c`d\\e@db/x'
    said = written(home, "--database", url, "--data", "term", "--no-play", "--workers", 3, SHOWRING_TOKEN="x")
    file = home / "systemd/user/showring.service"
    checked = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert checked.returncode == 0 and "showring.service" not in checked.stderr, checked.stderr
    _, first = unit_and_variables(home)
    assert first["SHOWRING_OPERATOR_TOKEN"] in said and "SHOWRING_TOKEN" not in first
    assert (first["SHOWRING_DATABASE"], first["SHOWRING_DATA"]) == (url, str(home / "term"))
    assert "SHOWRING" not in file.read_text() and (home / "showring/server.env").stat().st_mode & 0o077 == 0
    assert first["SHOWRING_OPERATOR_TOKEN"] not in written(home, "--workers", 5)
    assert unit_and_variables(home)[1] == first | {"SHOWRING_WORKERS": "5"}
    assert "at least 16" in written(home, status=2, SHOWRING_OPERATOR_TOKEN="short")
    assert unit_and_variables(home)[1] == first | {"SHOWRING_WORKERS": "5"}


@pytest.mark.slow
def test_its_command_serves_a_league_behind_the_https_recipe(programs, tmp_path):
    port, front = stack.free_ports(4), stack.free_ports()
    public = f"https://{NAME}:{front}"
    written(tmp_path, "--port", port, "--workers", 1, "--public-url", public)
    unit, variables = unit_and_variables(tmp_path)
    request = f"req -x509 -newkey ed25519 -nodes -subj /CN={NAME} -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *request.split()], cwd=tmp_path, check=True, capture_output=True)
    recipe = RECIPE.read_text().replace(f"/etc/letsencrypt/live/{NAME}", str(tmp_path))
    recipe = recipe.replace("listen 443", f"listen 127.0.0.1:{front}").replace(":7461", f":{port + 1}")
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    paths = " ".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        f"http {{ access_log off; {paths}\n{recipe} }}"
    )
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    trust.check_hostname = False  # It is reached by its address.

    def ask(path, body=None, **headers):
        connection = HTTPSConnection("127.0.0.1", front, context=trust, timeout=60)
        headers = {"Host": f"{NAME}:{front}", "Origin": public, "Content-Type": "application/json"} | headers
        connection.request("POST" if body else "GET", path, body, headers)
        answer = connection.getresponse()
        assert answer.status == 200, answer.read()
        return answer

    command = ["env", "-i", *map("=".join, variables.items()), *shlex.split(unit["ExecStart"])]
    with (
        stack.Part(command, port=port, cwd="/") as server,
        stack.Part(["nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"], port=front) as nginx,
        Client(server.saying("is ready").address, token=variables["SHOWRING_OPERATOR_TOKEN"]) as teacher,
    ):
        teacher.create_league("Term", "fetch", options={"max_rounds": 2}, target=500, move_time=10)
        [invited] = teacher.invite("Term", ["ada"])
        assert invited.link.startswith(f"{public}/leagues/") and nginx.listening()
        assert b"<html" in ask(invited.link.removeprefix(public).partition("#")[0]).read()
        own = ask("/showring.v1.LeagueService/GetEntrant", "{}", Authorization=f"Bearer {invited.token}")
        assert json.load(own)["name"] == "ada"
        streaming = {"Content-Type": "application/connect+json"}
        (tmp_path / "ada.py").write_bytes(bot("hello"))
        teacher.submit(tmp_path / "ada.py", league="Term", entrant="ada")
        feed = ask("/showring.v1.MatchLogService/WatchMatches", b"\0\0\0\0\2{}", **streaming)
        while b"ada" not in (message := feed.read(int.from_bytes(feed.read(5)[1:], "big"))):
            assert message, "the stream ended"
    assert (tmp_path / "showring-data" / "showring.db").exists()
