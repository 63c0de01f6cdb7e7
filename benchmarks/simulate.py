"""`showring simulate` as bots meet it by default: its speed, and how well the kits' searching bots play."""

import shutil
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median, stdev
from typing import NamedTuple

from showring.bots.kits import kit_files
from showring.records.model import Record
from showring.referee.checkup import check, check_for_any_terms
from showring.referee.seats.lineup import line_up
from showring.tournaments.model import BotLimits
from showring_engine.game import shares
from showring_engine.setups import make_setup

LANGUAGES = ("javascript", "java", "cpp")
TIMED_MOVES = 9
OWN_LOOP = """import time
moves = 0
def act(turn):
    global moves
    if (moves := moves + 1) <= turn.params["moves"]:
        start, choice, done, began = turn.sample(), turn.rng.choice, 0, time.perf_counter()
        while (seconds := time.perf_counter() - began) < 0.15:
            state = start.clone()
            while legal := state.legal_actions():
                state.apply(choice(legal))
            done += 1
        print("python", done / seconds)
    return turn.legal[0]
"""


class Starter(NamedTuple):
    score: float
    margin: float
    """Half the width of the score's 95% interval, with deals as the unit."""
    move_ms: float
    faults: int
    """Those that `check-bot` finds by default, and forfeits in the scored matches."""


def _kit(folder: Path, game: str, lang: str) -> Path:
    folder.mkdir(parents=True)
    for name, text in kit_files(game, lang).items():
        (folder / name).write_text(text, "utf-8")
    return folder


def _played(game: str, bot: str, deals: int) -> list[Record]:
    records: list[Record] = []
    lineup = line_up(make_setup(game, 2), [bot, "greedy"], BotLimits(), "benchmark")
    check(lineup, deals, records.extend, repeat=False)
    return records


def rates(scratch: Path, game: str) -> dict[str, float]:
    """The medians, a second, of "playouts", "applies" and "pipe" for a C++ bot, and of "python" playouts.

    Both bots play the same matches, so they are timed in the same positions.
    """
    cpp, python = _kit(scratch / game / "timed", game, "cpp"), scratch / game / "own_loop.py"
    shutil.copy(Path(__file__).with_suffix(".cpp"), cpp / "bot.cpp")
    python.write_text(OWN_LOOP)
    found = defaultdict(list)
    for bot in (cpp, python):
        for record in _played(game, f"{bot}:moves={TIMED_MOVES}", 1):
            if record.outcome.forfeits:
                raise RuntimeError(f"a bot forfeited, so the figure would mean nothing: {record.logs}")
            for name, rate in (line.split() for log in record.logs for line in log.log.splitlines()):
                found[name].append(float(rate))
    return {name: median(each) for name, each in found.items()}


def starter(scratch: Path, game: str, lang: str, deals: int = 100) -> Starter:
    """A kit's searching bot against `greedy`, on each deal from both seats."""
    bot = f"{_kit(scratch / game / lang, game, lang)}:search=true"
    lineup = line_up(make_setup(game, 2), [bot], BotLimits(), "check-bot", opponents=["random"])
    faults = len(check_for_any_terms(lineup, 3).faults)
    scores, total_us, moves = defaultdict(list), 0, 0
    for outcome in (record.outcome for record in _played(game, bot, deals)):
        seat = 1 - [player.name for player in outcome.players].index("greedy")
        scores[outcome.deal].append(shares(list(outcome.result.ranks))[seat])
        total_us += outcome.clocks[seat].total_us
        moves += outcome.clocks[seat].moves
        faults += len(outcome.forfeits)
    means = list(map(fmean, scores.values()))
    return Starter(fmean(means), 1.96 * stdev(means) / deals**0.5, total_us / moves / 1000, faults)
