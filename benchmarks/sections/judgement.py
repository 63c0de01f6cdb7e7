"""How well the built-in bots play, and how well matches are analysed."""

from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise

from benchmarks import analysis as analysis_trials
from benchmarks.sections.comparing import row
from benchmarks.strength import strength as match_up
from showring.processes.cores import usable_cores
from showring_engine.registry import load_game
from showring_engine.setups import make_setup


def strength(scratch):
    with ProcessPoolExecutor(usable_cores()) as pool:
        for game, least in [("fetch", 0.62), ("forever-home", 0.7)]:
            default = match_up(game, 500, spread=pool.map)
            work = f"`search` against `greedy` in {game}, 500 deals"
            row(work, f"score ± {default.margin:.3f}", default.score, least, unit="")
            row("The same", "CPU for each decision", default.cpu_ms, most=20, unit=" ms")
            nodes = 4 * make_setup(game, 2).rules.search_nodes()
            more = match_up(game, 500, f"search:nodes={nodes}", spread=pool.map)
            work = "The same with four times the nodes"
            row(work, f"score ± {more.margin:.3f}", more.score, round(default.score, 3), unit="")


def analysis(scratch):
    with ProcessPoolExecutor(usable_cores()) as pool:
        analysis_rows(pool.map)


def analysis_rows(spread):
    for game, least, most_left, luck_ms, seconds in [
        ("fetch", 0.65, 0.4, 20, 1),
        ("forever-home", 0.7, 0.7, 500, 5),
    ]:
        expert_strength(game, least, spread)
        for players in (2, 4):
            gap, margin = analysis_trials.calibration(game, players, "greedy", 4000 // players, spread)
            work = f"Chances in {game} at {players} seats: the worst tenth"
            row(work, f"{100 * gap:+.1f} ± {100 * margin:.1f}", 100 * abs(gap), most=5, unit=" points")
        flagged, declined = analysis_trials.declined_wins(game, 500, spread)
        row(f"Declined wins flagged in {game}", f"{flagged} of {declined}", flagged / declined, 0.95, unit="")
        order = ["random", "greedy:noise=0.2", "greedy", "search"]
        losses = [analysis_trials.losses(game, bot, 10, spread)[0] for bot in order]
        detail = ", ".join(f"{bot} {loss:.4f}" for bot, loss in zip(order, losses, strict=True))
        in_order = sum(worse > better for worse, better in pairwise(losses))
        row(f"Loss per decision in {game}", detail, in_order, least=3, unit=" pairs in order")
        share = analysis_trials.share_in_order(game, *order[1:3], 80, spread)
        row(
            "Other sets of ten that put the two `greedy` bots in order",
            "from 80 matches each",
            share,
            unit="",
        )
        for bot in ("greedy", "search"):
            luck = analysis_trials.luck(game, bot, 500, spread)
            work = f"Variance left in {game}, `{bot}` against itself"
            row(work, f"± {luck.variance_margin:.2f}", luck.variance_left, most=most_left, unit="")
            errors = 1.96 * abs(luck.mean) / luck.mean_margin
            detail = f"mean luck {luck.mean:+.3f} ± {luck.mean_margin:.3f}"
            row("The same", detail, errors, most=2, unit=" standard errors")
            row("The same", "CPU for a match's luck", luck.cpu_ms, most=luck_ms, unit=" ms")
        taken = analysis_trials.analysis_seconds(game, 9, spread)
        row(f"Analysing a match of {game}", "CPU, median of 9", taken, most=seconds, unit=" s")


def expert_strength(game, least, spread):
    found = match_up(game, 500, "expert", "search", spread=spread)
    work = f"`expert` against `search` in {game}, 500 deals"
    row(work, f"score ± {found.margin:.3f}", found.score, least, unit="")
    row("The same", "CPU for each decision", found.cpu_ms, most=20, unit=" ms")
    players = load_game(game).max_players
    score, margin = analysis_trials.crowded_score(game, players, 100, spread)
    row(f"The same at {players} seats, 100 deals", f"score ± {margin:.3f}", score, 0.5, unit="")
