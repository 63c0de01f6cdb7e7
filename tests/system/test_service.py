"""`showring service` writes a sound unit, whose command serves a league behind the recipe for HTTPS."""

import json
import shlex
import shutil
import ssl
import subprocess
from configparser import ConfigParser
from http.client import HTTPSConnection
from pathlib import Path

import psutil
import pytest

from showring import Client, run
from showring.server import systemd
from showring.server.up import bound_hosts
from tests.system import stack
from tests.system.leagues import OPERATOR, bot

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


def certificate(folder):
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -keyout privkey.pem -out fullchain.pem"
    names = ["-addext", f"subjectAltName=DNS:{NAME}"]
    subprocess.run(["openssl", *request.split(), *names], cwd=folder, check=True, capture_output=True)
    return {"SHOWRING_TLS_CERT": folder / "fullchain.pem", "SHOWRING_TLS_KEY": folder / "privkey.pem"}


def beyond_loopback(server):
    """The ports, counted from its first, on which any part of a server listens elsewhere than 127.0.0.1."""
    processes = {server.process.pid, *(each.pid for each in server.descendants())}
    listening = [each for each in psutil.net_connections() if each.status == psutil.CONN_LISTEN]
    own = [each.laddr for each in listening if each.pid in processes]
    assert {port - server.port for _, port in own} == {0, 1, 2, 3}
    return {port - server.port for host, port in own if not host.endswith("127.0.0.1")}


@pytest.mark.parametrize(
    ("public", "has_tls", "opened"),
    [
        ("", False, [True, True]),
        ("", True, [True, False]),
        (f"http://{NAME}:7461", False, [True, True]),
        (f"http://{NAME}:7461", True, [True, True]),
        (f"https://{NAME}", False, [False, False]),
        (f"https://{NAME}", True, [True, False]),
    ],
)
def test_no_plain_port_opens_beside_an_encrypted_one_unless_it_is_the_public_address(public, has_tls, opened):
    assert bound_hosts("::", public, has_tls) == tuple("::" if each else "127.0.0.1" for each in opened)


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "opened"), [([], {0}), (["--allow-plain"], {0, 1})])
def test_with_https_and_tls_the_host_gets_only_the_encrypted_port(programs, tmp_path, flags, opened):
    flags = ["--host", "127.0.0.2", "--public-url", f"https://{NAME}", "--workers", 1, *flags]
    with stack.up(tmp_path, *flags, env=certificate(tmp_path) | {"SHOWRING_OPERATOR_TOKEN": OPERATOR}) as up:
        assert beyond_loopback(up) == opened
        assert ("stay on 127.0.0.1" in up.output()) == (1 not in opened)


@pytest.mark.programs
def test_a_plain_backup_and_restore_find_the_services_database_and_never_guess(tmp_path):
    def plain(*arguments, cwd, status=0):
        done = stack.showring(*arguments, env={"XDG_CONFIG_HOME": tmp_path}, cwd=cwd, status=status)
        return done.stdout + done.stderr

    (home := tmp_path / "home").mkdir()
    written(tmp_path, "--data", data := home / "showring-data")
    run("fetch", ["random", "greedy"], deals=1, data=data)
    for folder in (home, tmp_path):
        said = plain("backup", "a.backup", cwd=folder)
        assert f"Backed up {data}" in said and "Matches: 2" in said
    shutil.rmtree(data)
    assert "Matches: 2" in plain("restore", "a.backup", cwd=tmp_path) and (data / "showring.db").exists()
    written(tmp_path, "--database", f"sqlite:///{tmp_path}/a.backup")
    assert "also a data folder here" in plain("backup", "b.backup", cwd=home, status=2)
    assert f"Backed up {data.name}" in plain("backup", "b.backup", "--data", data.name, cwd=home)
    assert f"Backed up {tmp_path}/a.backup" in plain("backup", "b.backup", cwd=tmp_path)


@pytest.mark.programs
def test_the_unit_is_sound_and_a_second_call_keeps_what_it_does_not_set(tmp_path):
    (home := tmp_path / "100% mine").mkdir()
    url = 'postgresql://u:a"b$c`d\\e@db/x'
    flags = "--data", "term", "--no-play", "--rate-live", "--workers", 3, "--host", "127.0.0.2"
    said = written(home, "--database", url, *flags, SHOWRING_TOKEN="x")
    file = home / "systemd/user/showring.service"
    checked = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert checked.returncode == 0 and "showring.service" not in checked.stderr, checked.stderr
    _, first = unit_and_variables(home)
    assert first["SHOWRING_OPERATOR_TOKEN"] in said and "SHOWRING_TOKEN" not in first
    assert (first["SHOWRING_DATABASE"], first["SHOWRING_DATA"]) == (url, str(home / "term"))
    assert "SHOWRING" not in file.read_text() and (home / "showring/server.env").stat().st_mode & 0o077 == 0
    assert systemd.variables_in((home / "showring/server.env").read_text()).items() <= first.items()
    assert first["SHOWRING_OPERATOR_TOKEN"] not in written(home, "--workers", 5, "--host", "127.0.0.1")
    assert unit_and_variables(home)[1] == first | {"SHOWRING_WORKERS": "5", "SHOWRING_HOST": "127.0.0.1"}
    assert "at least 16" in written(home, status=2, SHOWRING_OPERATOR_TOKEN="short")
    assert unit_and_variables(home)[1] == first | {"SHOWRING_WORKERS": "5", "SHOWRING_HOST": "127.0.0.1"}


@pytest.mark.slow
def test_its_command_serves_a_league_behind_the_https_recipe(programs, tmp_path):
    port, front = stack.free_ports(4), stack.free_ports()
    public = f"https://{NAME}:{front}"
    written(tmp_path, "--port", port, "--workers", 1, "--host", "127.0.0.2", "--public-url", public)
    unit, variables = unit_and_variables(tmp_path)
    certificate(tmp_path)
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
        assert not beyond_loopback(server)
        create = "league create Term fetch -o max_rounds=2 --target 500 --move-time 10"
        hosted = {"SHOWRING_SERVER": server.address, "SHOWRING_TOKEN": variables["SHOWRING_OPERATOR_TOKEN"]}
        said = stack.showring(*create.split(), env=hosted)
        assert f"{public}/leagues/" in said.stdout, "the organiser's page is not at the public address"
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
