import subprocess
import sys

import pytest

from showring.bots.entrants import enter
from showring.bots.manifest import Manifest, read_manifest
from showring_engine.errors import InputError
from tests.services.referee.arena import FIRST_LEGAL, ROOT, acting, log_of, play, reasons, spec_of, write


def test_the_sample_of_version_1_still_opens():
    sample = ROOT / "tests/samples/bot-manifest-v1.toml"
    assert read_manifest(sample) == Manifest(
        command=("sh", "-c", "echo ready"), files=(sample.name,), revision="spring"
    )
    assert enter([str(sample)])[0].name == "bot-manifest-v1"


def test_a_bots_version_is_the_same_in_every_release(tmp_path):
    """Ladders and unfinished tournaments know a bot by it."""
    write(tmp_path, "ada.py", FIRST_LEGAL)
    specs = ["ada.py", "exec:sh ada.py", "grpc:127.0.0.1:1", str(ROOT / "tests/samples/bot-manifest-v1.toml")]
    assert [entrant.version for entrant in enter(specs, tmp_path)] == [
        "6ccee144c304",
        "a88e7c0d2df2",
        "8426b95d66b7",
        "299d647d09a3",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_saved_on_windows_reads_like_a_clean_one(tmp_path, encoding):
    write(tmp_path, "js/bot.js", "")
    write(tmp_path, "clean.toml", "command = ['node', 'js/bot.js']")
    (tmp_path / "saved.TOML").write_bytes(
        "Version = '1'\r\nCommand = 'node\xa0js\\bot.js'\r\n".encode(encoding)
    )
    clean, saved = enter(["."], tmp_path)
    assert clean.version == saved.version


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2\nwasm = 'x'", "version 2 is newer"),
        ("version = '1.3'\nscript = 'ada.py'", "revision"),
        ("comand = 'true'", "did you mean 'command'"),
        ("", "exactly one of"),
        ("command = 'true'\naddress = 'a:1'", "exactly one of"),
        ("command = 7", "command takes text"),
        ("command = ['sh', 7]", "command takes text in quotes, not 7"),
        ('script = "a\\u0000.py"', "script takes text"),
        ("address = 'a:1'\nfiles = 'ada.py'", "a remote bot has no files"),
        ("command = 'true'\npython = 'python3'", "there is no script"),
        ("script = 'gone.py'", "no file 'gone.py'"),
        ("script = 'ada.py'\npython = '.venv/bin/python'", "no such program"),
        ("script = 'ada.py'\nfiles = ['..']", "outside the manifest's folder"),
        ("address = 'nowhere'", "HOST:PORT"),
        ("address = 'a:1'\nbuild = 'make'", "a remote bot has no build"),
        ("script = 'ada.py'\nparams = 'K=3'", "params is a table"),
        ("script = 'ada.py'\n[params]\nK = [1]", "K is a number, true, false or text"),
        ("script = 'ada.py'\n[params]\nK = inf", "K is too large"),
        ("script = 'ada.py'\n[env]\n'A=B' = 'x'", "a variable's name"),
    ],
)
def test_a_mistake_in_a_manifest_is_named_with_its_file(tmp_path, text, message):
    write(tmp_path, "ada.py")
    with pytest.raises(InputError, match=f"bad.toml: .*{message}"):
        enter([write(tmp_path, "bad.toml", text)])


@pytest.mark.parametrize("sandbox", [False, True])
def test_a_python_bot_runs_with_its_own_interpreter_and_packages(tmp_path, sandbox):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    write(next(tmp_path.glob(".venv/lib/*/site-packages")), "only_here.py", "WORD = 'woof'")
    write(tmp_path, "weights.txt", "1 2 3")
    body = """
        print(only_here.WORD, open("weights.txt").read())
        if turn.seat == 1: turn.sample()
    """
    write(tmp_path, "main.py", acting(body, "import only_here"))
    manifest = write(
        tmp_path, "ada.toml", "script = 'main.py'\npython = '.venv/bin/python'\nfiles = 'weights.txt'"
    )
    first, second = records = play(spec_of([manifest, "random"], sandbox=sandbox))
    assert log_of(first, "ada").startswith("woof 1 2 3\n")
    assert reasons(records) == ["crash"]
    assert "turn.sample() needs showring installed" in log_of(second, "ada")
