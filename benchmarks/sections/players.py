"""What it costs to play a bot: in a process, as a function, looking ahead or connected."""

import os
from contextlib import contextmanager
from functools import partial

from benchmarks import bot_processes, connected_bot, function_bots
from benchmarks import simulate as simulating
from benchmarks.sections.comparing import peer, row, side_by_side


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


def connect(scratch):
    action_us, echo_us = connected_bot.action_and_echo(scratch)
    detail = f"{action_us:,.0f} µs against {echo_us:,.0f} µs"
    row("A connected bot's action, against a grpc.aio echo", detail, action_us / echo_us, most=4)
