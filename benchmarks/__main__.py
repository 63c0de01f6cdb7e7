"""Print the table of docs/performance.md. Name sections to run only those."""

import argparse
import platform
import tempfile
from pathlib import Path

import showring_engine
from benchmarks.sections import games, judgement, players, serving, tournaments
from showring.processes.cores import usable_cores

SECTIONS = [
    games.engine,
    games.rl,
    tournaments.runs,
    tournaments.hosts,
    tournaments.scale,
    players.bots,
    players.functions,
    players.simulate,
    players.starters,
    serving.live,
    players.connect,
    serving.crowd,
    serving.rush,
    serving.practice,
    serving.components,
    tournaments.standings,
    judgement.strength,
    judgement.analysis,
    serving.leagues,
    serving.disk,
]


def main():
    sections = {section.__name__: section for section in SECTIONS}
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(sections))
    chosen = parser.parse_args().sections or list(sections)
    if not set(chosen) <= set(sections):
        parser.error(f"the sections are {', '.join(sections)}")
    kind = "compiled" if showring_engine.COMPILED else "INTERPRETED"
    print(
        f"{platform.machine()}, {usable_cores()} cores, Python {platform.python_version()}, {kind} engine\n"
    )
    print("| work | measured | result | target | met |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory(prefix="showring-bench-") as scratch:
        for name in chosen:
            sections[name](Path(scratch))


if __name__ == "__main__":
    main()
