"""Running Windows programs under Wine, from the Python that scripts/set-up-wine installs."""

import json
import os
import subprocess

import psutil

from tests.services.referee.arena import ROOT
from tests.system import stack

TOP = ROOT / ".tools" / "windows"
SCRIPTS = TOP / "venv" / "Scripts"
ON_PATH = SCRIPTS


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def environment():
    """The virtual environment is on the Windows PATH, as it is once it has been activated."""
    ours = {name: value for name, value in stack.environment().items() if not name.startswith("PYTHON")}
    return ours | {
        "WINEPREFIX": str(TOP / "wine"),
        "WINEPATH": windows_path(ON_PATH),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winedbg.exe=",
        "LC_ALL": "C.UTF-8",
    }


def start(program, *arguments):
    """Under Wine, Python cannot use files as its standard streams, so all three are pipes."""
    command = ["wine", str(SCRIPTS / f"{program}.exe"), *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, env=environment(), encoding="cp1252", **pipes)


def run(program, *arguments, status=0, typed=""):
    """Run a program to its end, and check its exit status."""
    with start(program, *arguments) as process:
        try:
            output, errors = process.communicate(typed, timeout=200)
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in errors) == (status, False), output + errors
    return subprocess.CompletedProcess(arguments, status, output, errors)


def showring(*arguments, **options):
    return run("showring", *arguments, **options)


def showring_json(*arguments, **options):
    return json.loads(showring(*arguments, "--json", **options).stdout)


def processes(word):
    """The living processes under our Wine that have this word in their command."""
    found = []
    for process in psutil.process_iter(["cmdline", "environ"]):
        is_ours = (process.info["environ"] or {}).get("WINEPREFIX") == os.fspath(TOP / "wine")
        if is_ours and word in " ".join(process.info["cmdline"] or ()):
            found.append(process)
    return stack.alive(found)
