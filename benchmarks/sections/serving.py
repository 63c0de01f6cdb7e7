"""A server under load: live matches, crowds and leagues."""

from statistics import median

from benchmarks import entrants, league, league_luck, league_simulation, live_memory, live_moves, upload_rush
from benchmarks.crowd import measure as measure_crowd
from benchmarks.practice import measure as measure_practice
from benchmarks.sections.comparing import row
from tests.system import stack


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


def components(scratch):
    for work, found in live_memory.measure(scratch).items():
        detail = f"{found.opened} opened, {found.refused} refused"
        row(f"Peak memory for 1,000 live matches with {work}", detail, found.peak_mb, most=1000, unit=" MB")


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
    ratio, detail = league_luck.measure(league_luck.MIXED)
    row(
        "Matches to settle an open league of 30 FETCH bots, over those by real results",
        detail,
        ratio,
        most=0.6,
    )
    ratio, detail = league_luck.measure(league_luck.STRONG)
    row("The same, if all are about as strong as `greedy`", detail, ratio)


def disk(scratch):
    for versions, (matches, size) in enumerate(league.disk_use(scratch / "disk"), 1):
        work = f"A FETCH league's database, after version {versions} of each of 30 bots"
        row(work, f"{matches:,} matches", size / 1e6, unit=" MB")
