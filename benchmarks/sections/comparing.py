"""Print a figure beside its target, and measure the peers that it is compared with."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from statistics import median

HERE = Path(__file__).parents[1]
PEERS = HERE.parent / ".tools" / "peers"
KAGGLE = "kaggle-environments==1.33.2"
REPEATS = 5


def row(work, detail, figure, least=None, most=None, unit=" x"):
    target, met = "", ""
    if least is not None or most is not None:
        target = f"at least {least:g}{unit}" if most is None else f"at most {most:g}{unit}"
        met = "yes" if (figure >= least if most is None else figure <= most) else "**no**"
    print(f"| {work} | {detail} | {figure:.3g}{unit} | {target} | {met} |", flush=True)


def printed(python, script, *arguments, env=None):
    done = subprocess.run([python, HERE / script, *arguments], check=True, capture_output=True, env=env)
    return float(done.stdout.splitlines()[-1])


@cache
def peers_python():
    uv = os.environ.get("UV", "uv")
    subprocess.run([uv, "venv", "-q", "--allow-existing", "--python", sys.executable, PEERS], check=True)
    for wanted in (["-r", HERE / "peers.txt"], ["--no-deps", KAGGLE]):
        subprocess.run([uv, "pip", "install", "-q", "--python", PEERS, *wanted], check=True)
    return PEERS / "bin" / "python"


def peer(*arguments):
    return printed(peers_python(), "peers.py", *arguments)


def side_by_side(work, ours, theirs, least, repeats=REPEATS):
    """The two take turns, so that both meet the same machine, and the medians are compared."""
    ours, theirs = map(median, zip(*((ours(), theirs()) for _ in range(repeats)), strict=True))
    row(work, f"{ours:,.0f}/s against {theirs:,.0f}/s", ours / theirs, least)
