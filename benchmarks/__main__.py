"""Print the table of docs/performance.md. Name sections to run only those."""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from statistics import median

import showring_engine
from benchmarks import analysis as analysis_trials
from benchmarks import (
    bot_processes,
    connected_bot,
    entrants,
    function_bots,
    league,
    league_simulation,
    live_memory,
    live_moves,
    pages,
    standings_again,
    standings_scale,
    upload_rush,
    whole_runs,
)
from benchmarks import hosts as many_hosts
from benchmarks import simulate as simulating
from benchmarks.crowd import measure as measure_crowd
from benchmarks.practice import measure as measure_practice
from benchmarks.strength import strength as match_up
from showring.processes.cores import usable_cores
from showring_engine.registry import load_game
from showring_engine.setups import make_setup
from tests.system import stack

HERE = Path(__file__).parent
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


def engine(scratch):
    def ours(*arguments, env=None):
        return lambda: printed(sys.executable, "engine_speed.py", *arguments, env=env)

    for work, how, game, other, least in [
        (
            "FETCH playouts inside the engine, against OpenSpiel's connect_four",
            "inside",
            "fetch",
            "connect_four",
            5,
        ),
        (
            "Forever Home playouts inside the engine, against backgammon",
            "inside",
            "forever-home",
            "backgammon",
            10,
        ),
        ("FETCH driven from Python, against connect_four", "driven", "fetch", "connect_four", 1.5),
        ("Forever Home driven from Python, against backgammon", "driven", "forever-home", "backgammon", 3),
    ]:
        side_by_side(work, ours(how, game), lambda how=how, other=other: peer(how, other), least)
    source = Path(showring_engine.__file__).parent
    shutil.copytree(source, scratch / "plain" / source.name, ignore=shutil.ignore_patterns("*.so"))
    interpreted = ours("inside", "fetch", env=os.environ | {"PYTHONPATH": str(scratch / "plain")})
    side_by_side("FETCH playouts, compiled against interpreted", ours("inside", "fetch"), interpreted, 10)


def rl(scratch):
    def steps(python, *arguments):
        return lambda: printed(python, "training.py", *arguments, env=os.environ | {"OMP_NUM_THREADS": "1"})

    peers = {"vector": ("openspiel", "OpenSpiel's rl_environment"), "aec": ("pettingzoo", "PettingZoo")}
    for how, game, work, least in [
        ("vector", "fetch", "`vector_env` of FETCH", 10),
        ("vector", "forever-home", "`vector_env` of Forever Home", 2),
        ("aec", "fetch", "`env` of FETCH", 5),
        ("aec", "forever-home", "`env` of Forever Home", 5),
    ]:
        other, name = peers[how]
        ours, theirs = steps(sys.executable, how, game), steps(peers_python(), other, "connect_four")
        side_by_side(f"{work}, against connect_four in {name}", ours, theirs, least)


@cache
def embedded_runs(scratch):
    """Medians, taken in turn: a whole run, the engine alone, Kaggle's matches a second, and a run on `up`."""
    costs, alone, kaggle, hosted = [], [], [], []
    for attempt in range(REPEATS):
        costs.append(whole_runs.tournament(20_000, "--data", scratch / f"20k-{attempt}"))
        alone.append(whole_runs.engine_alone(20_000))
        kaggle.append(peer("kaggle", "matches"))
        hosted.append(whole_runs.through_up(scratch / f"up-{attempt}", 20_000, usable_cores()).wall)
    return whole_runs.Cost(*map(median, zip(*costs, strict=True))), *map(median, (alone, kaggle, hosted))


def runs(scratch):
    embedded, alone, kaggle, hosted = embedded_runs(scratch)
    work = "20,000 random FETCH matches, embedded, over the engine's own play and replay"
    row(work, f"{embedded.cpu:.2f} s against {alone:.2f} s", embedded.cpu / alone, most=2.5)
    ours = 20_000 / embedded.cpu
    row("The same, against Kaggle's connectx", f"{ours:,.0f}/s against {kaggle:.1f}/s", ours / kaggle, 200)
    detail = f"{hosted:.1f} s against {embedded.wall:.1f} s"
    row("The same through `up`, against embedded, wall clock", detail, embedded.wall / hosted, 0.7)
    _, services, workers = whole_runs.through_up(scratch / "greedy", 20_000, usable_cores(), "greedy")
    detail = f"{1e6 * services / 20_000:.0f} µs against {1e6 * workers / 20_000:.0f} µs"
    row("The services' CPU for a `greedy` match, over the workers'", detail, services / workers, most=0.5)
    small = whole_runs.through_up(scratch / "batches", 870, usable_cores(), "greedy", copies=30)
    work = "The services' CPU for a batch of one deal"
    row(work, "435 batches", 1000 * small.services / 435, most=4, unit=" ms")
    whole_runs.tournament(2, "--data", scratch / "two")
    for work, command, most in [
        ("`standings` of a small tournament", ["standings", "--data", scratch / "two"], 20),
        ("`showring --help`", ["--help"], 10),
    ]:
        ours, bare = whole_runs.against_bare_python(*command)
        detail = f"{1000 * ours:.0f} ms against {1000 * bare:.1f} ms"
        row(f"{work}, against `python -c pass`", detail, ours / bare, most=most)


def size_row(name, folder):
    work = "Stored size, against 2 bytes an action and 500 a match"
    row(work, name, whole_runs.share_of_size_budget(folder), most=1)


def scale(scratch):
    small, large = embedded_runs(scratch)[0], whole_runs.tournament(200_000, "--data", scratch / "200k")
    row(
        "200,000 matches against 20,000: CPU time",
        f"{large.cpu:.0f} s against {small.cpu:.1f} s",
        large.cpu / small.cpu,
        most=11,
    )
    row(
        "The same: wall clock",
        f"{large.wall:.0f} s against {small.wall:.1f} s",
        large.wall / small.wall,
        most=11,
    )
    row(
        "The same: peak memory",
        f"{large.peak_mb:.0f} MB against {small.peak_mb:.0f} MB",
        large.peak_mb / small.peak_mb,
        most=1.3,
    )
    whole_runs.tournament(2_000, "--data", scratch / "2k")
    for page, ratio in pages.page_ratios(scratch / "2k", scratch / "200k").items():
        row("Pages with 200,000 matches stored, against 2,000", page, ratio, most=2)
    if not (scratch / "greedy").exists():
        whole_runs.tournament(20_000, "--data", scratch / "greedy", bot="greedy")
    size_row("greedy FETCH", scratch / "greedy")
    whole_runs.tournament(4_000, "--data", scratch / "homes", bot="greedy", game="forever-home")
    size_row("random FETCH", scratch / "200k")
    size_row("greedy Forever Home", scratch / "homes")


@contextmanager
def on_one_core():
    """As in a tournament, where each core has a referee, and no answer has to wake an idle one."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def bots(scratch):
    work = "A trivial Python bot in its own process, against Kaggle's steps"
    side_by_side(work, bot_processes.steps_per_cpu_second, lambda: peer("kaggle", "steps"), 40)
    with on_one_core():
        work = "The same with every process of both sides on one core"
        side_by_side(work, bot_processes.steps_per_cpu_second, lambda: peer("kaggle", "steps"), None)
    row(
        "30 Python bots, one deal, 870 matches",
        "CPU for each bot process",
        bot_processes.start_up_ms(),
        most=20,
        unit=" ms",
    )
    for count, deals in [(4, 50), (30, 1)]:
        default, plain = bot_processes.sandbox_and_none(count, deals)
        work = f"{count} trivial bots with `--deals {deals}`, by default against `--no-sandbox`"
        row(work, f"{default:.1f} s against {plain:.1f} s", default / plain, most=2)
    rivalry = bot_processes.beside_a_busy_rival()
    row("A bot beside a rival that would keep every core busy", "its CPU, over its usual", rivalry.kept, 0.9)
    row("That rival", "its CPU, over the time of its turns", rivalry.taken, most=1.2)


def functions(scratch):
    for game, deals, least in [("fetch", 100, 5), ("forever-home", 100, None)]:
        inside, outside = (
            partial(function_bots.steps_per_cpu_second, game, deals, how) for how in (True, False)
        )
        side_by_side(f"A trivial function in {game}, against its file", inside, outside, least, repeats=3)


def simulate(scratch):
    for game in ("fetch", "forever-home"):
        found = simulating.rates(scratch / "simulate", game)
        detail = f"{found['playouts']:,.0f}/s against {found['python']:,.0f}/s"
        work = f"A C++ bot's random playouts of {game}, against a Python bot's own loop"
        row(work, detail, found["playouts"] / found["python"], 1)
        detail = f"{found['applies']:,.0f}/s, and a bare pipe {found['pipe']:,.0f}/s"
        work = "Its `apply` calls, over the lesser of 10,000/s and 0.2 of a bare pipe's round trips"
        row(work, detail, found["applies"] / min(10_000, 0.2 * found["pipe"]), 1)


def starters(scratch):
    for game in ("fetch", "forever-home"):
        for lang in simulating.LANGUAGES:
            found = simulating.starter(scratch / "starters", game, lang)
            work = f"The searching starter in {lang} against `greedy` in {game}, 100 deals"
            row(work, f"score ± {found.margin:.3f}, {found.move_ms:.1f} ms a move", found.score, 0.6, unit="")
            row("The same", "with `check-bot`'s own", found.faults, most=0, unit=" faults")


def live(scratch):
    with stack.up(scratch / "live") as up:
        for game in ("fetch", "forever-home"):
            trip = live_moves.round_trip(up.address, game)
            detail = f"{trip.move_us:,.0f} µs against {trip.echo_us:,.0f} µs"
            row(f"A durable live move in {game}, against a grpc.aio echo", detail, trip.ratio, most=2.2)
            floor = trip.synced_echo_us / trip.echo_us
            row("An echo that first syncs one row of SQLite", f"{trip.synced_echo_us:,.0f} µs", floor)
        crowd = live_moves.crowd(up.address)
        detail = f"{crowd.finished} finished, at {crowd.moves / crowd.seconds:,.0f} moves/s"
        row("200 live matches at once", detail, len(crowd.errors), most=0, unit=" errors")


def connect(scratch):
    action_us, echo_us = connected_bot.action_and_echo(scratch)
    detail = f"{action_us:,.0f} µs against {echo_us:,.0f} µs"
    row("A connected bot's action, against a grpc.aio echo", detail, action_us / echo_us, most=4)


def components(scratch):
    for work, found in live_memory.measure(scratch).items():
        detail = f"{found.opened} opened, {found.refused} refused"
        row(f"Peak memory for 1,000 live matches with {work}", detail, found.peak_mb, most=1000, unit=" MB")


def standings(scratch):
    found = standings_scale.measure()
    row("Standings for 100 bots, a million matches", "peak memory", found.peak_mb, most=500, unit=" MB")
    row("The same, against 100,000 matches", "CPU time", found.cpu_ratio, most=12)
    first, second = standings_again.measure(scratch / "again")
    detail = f"CPU time, {second:.2f} s against {first:.2f} s"
    row("Standings of 100,000 matches again, after 1% more", detail, second / first, most=0.2)


def hosts(scratch):
    command = [HERE.parent / "scripts" / "private-network", sys.executable, "-m", "benchmarks.hosts"]
    done = subprocess.run(
        [*command, "8", "16", "32", "64"], check=True, stdout=subprocess.PIPE, cwd=HERE.parent
    )
    for line in done.stdout.splitlines():
        rate = many_hosts.Rate(*json.loads(line))
        work = f"{rate.slots} slots on four hosts, over the moves that the bots' sleeping allows"
        cores = (
            f"services {rate.services_cpu:.2f}, workers {rate.workers_cpu:.2f}, all {rate.machine_cpu:.2f}"
        )
        share = rate.moves * many_hosts.SLEEP_SECONDS / rate.slots
        row(work, f"{rate.moves:,.0f} moves/s; busy cores: {cores}", share, 0.85, unit="")


def crowd(scratch):
    found = measure_crowd(scratch / "crowd")
    detail = f"{found.crowded_move_ms:.1f} ms against {found.idle_move_ms:.1f} ms, {found.pages} pages served"
    row("A live move in a crowd, against idle", detail, found.crowded_move_ms / found.idle_move_ms, most=5)
    row("A four-match tournament in that crowd", "", found.quick_tournament_seconds, most=15, unit=" s")
    row("Freeing a cancelled tournament's slots in that crowd", "", found.freeing_seconds, most=5, unit=" s")


def rush(scratch):
    found = upload_rush.measure(scratch / "rush")
    work = f"{upload_rush.ENTRANTS} uploads at once, two seconds before closing"
    row(work, f"all answered in {found.seconds:.1f} s", found.not_in_time, most=0, unit=" not in time")
    detail = f"{found.rushed_ms:.1f} ms against {found.idle_ms:.1f} ms, over {found.calls} calls"
    row("Another entrant's call in that rush, against idle", detail, found.rushed_ms / found.idle_ms, most=5)


def practice(scratch):
    found = measure_practice(scratch / "practice")
    work = "A first practice replay beside rounds, over 3 times its match and 2 s"
    detail = f"the slowest {max(found.waits):.2f} s, the median {median(found.waits):.2f} s"
    row(work, detail, found.share_of_allowed, most=1)
    work = "The rounds' matches while thirty entrants practise, against alone"
    detail = f"{found.crowded:.1f}/s against {found.alone:.1f}/s, with {found.practised:.1f}/s of practice"
    row(work, detail, found.crowded / found.alone, least=0.5)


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


def disk(scratch):
    for versions, (matches, size) in enumerate(league.disk_use(scratch / "disk"), 1):
        work = f"A FETCH league's database, after version {versions} of each of 30 bots"
        row(work, f"{matches:,} matches", size / 1e6, unit=" MB")


def leagues(scratch):
    row(
        "A quick bot's first rating in a league",
        "from its upload",
        league.first_rating_seconds(scratch / "league"),
        most=60,
        unit=" s",
    )
    for work, ratio in league.history_ratios(scratch).items():
        row("A league of 200 with ten times the history", work, ratio, most=2)
    for work, (few, many) in entrants.cpu_ms(scratch).items():
        detail = f"{many:.0f} ms against {few:.1f} ms"
        row(f"500 entrants against 50: {work}", detail, many / few, most=entrants.MOST_RATIO)
    for seats in (2, 4):
        share = min(league_simulation.resubmission_share(seats, seed) for seed in range(3))
        row(
            f"Matches of one new version among 30, at {seats} seats",
            "the least of 3 leagues",
            share,
            0.8,
            unit="",
        )


def expert_strength(game, least, spread):
    found = match_up(game, 500, "expert", "search", spread=spread)
    work = f"`expert` against `search` in {game}, 500 deals"
    row(work, f"score ± {found.margin:.3f}", found.score, least, unit="")
    row("The same", "CPU for each decision", found.cpu_ms, most=20, unit=" ms")
    players = load_game(game).max_players
    score, margin = analysis_trials.crowded_score(game, players, 100, spread)
    row(f"The same at {players} seats, 100 deals", f"score ± {margin:.3f}", score, 0.5, unit="")


def main():
    sections = {
        section.__name__: section
        for section in (
            engine,
            rl,
            runs,
            hosts,
            scale,
            bots,
            functions,
            simulate,
            starters,
            live,
            connect,
            crowd,
            rush,
            practice,
            components,
            standings,
            strength,
            analysis,
            leagues,
            disk,
        )
    }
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
