"""Whole tournaments: their cost, on one host and on four, and how it grows with the log."""

import json
import subprocess
import sys
from functools import cache
from statistics import median

from benchmarks import hosts as many_hosts
from benchmarks import pages, standings_again, standings_scale, whole_runs
from benchmarks.sections.comparing import HERE, REPEATS, peer, row
from showring.processes.cores import usable_cores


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


def hosts(scratch):
    command = [HERE.parent / "scripts" / "private-network", sys.executable, "-m", "benchmarks.hosts"]
    command += [whole_runs.installed(), "8", "16", "32", "64"]
    done = subprocess.run(command, check=True, stdout=subprocess.PIPE, cwd=HERE.parent)
    for line in done.stdout.splitlines():
        rate = many_hosts.Rate(*json.loads(line))
        work = f"{rate.slots} slots on four hosts, over the moves that the bots' sleeping allows"
        cores = (
            f"services {rate.services_cpu:.2f}, workers {rate.workers_cpu:.2f}, all {rate.machine_cpu:.2f}"
        )
        share = rate.moves * many_hosts.SLEEP_SECONDS / rate.slots
        row(work, f"{rate.moves:,.0f} moves/s; busy cores: {cores}", share, 0.85, unit="")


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


def standings(scratch):
    found = standings_scale.measure()
    row("Standings for 100 bots, a million matches", "peak memory", found.peak_mb, most=500, unit=" MB")
    row("The same, against 100,000 matches", "CPU time", found.cpu_ratio, most=12)
    first, second = standings_again.measure(scratch / "again")
    detail = f"CPU time, {second:.2f} s against {first:.2f} s"
    row("Standings of 100,000 matches again, after 1% more", detail, second / first, most=0.2)
