"""Standings for a terminal of 80 columns."""

import textwrap

from showring.cli.terminal import print_table, say
from showring.tournaments.standings.model import Standing, Standings
from showring_engine.errors import counted

_WIDTH = 80
_BLOCK = 10
"""Opponents in one block of the head-to-head table."""
_MOST_COMPARED = 40


def print_standings(standings: Standings, detail: bool = False) -> None:
    """The leaderboard, forfeits and notes. `detail` adds move times, head to head and the luck report."""
    label = standings.name or standings.tournament[:8]
    matches = counted(standings.matches, "match", "matches")
    deals = counted(standings.deals, "deal")
    _paragraph(
        f"{label}: {standings.game} {standings.format}, {standings.players} players, {matches} on {deals}"
    )
    if standings.against:
        _against(standings)
    elif standings.standings:
        say()
        _leaderboard(standings.standings)
    if standings.variance_left is not None and standings.matches:
        _adjusted(standings.standings, standings.variance_left)
    _section("Forfeits", [_forfeits(line) for line in standings.standings if line.forfeits])
    if detail and standings.matches:
        _move_times(standings.standings)
        _head_to_head(standings)
        _luck(standings)
    _section("", list(standings.notes))
    if standings.duel:
        duel = standings.duel
        test = f"LLR {duel.llr:+.2f}, with bounds {duel.lower:+.2f} for {duel.elo0:g} Elo"
        _section("", [f"{test} and {duel.upper:+.2f} for {duel.elo1:g} Elo.", duel.sentence])


def _paragraph(text: str, indent: str = "") -> None:
    say(textwrap.fill(text, _WIDTH, initial_indent=indent, subsequent_indent="  ", break_on_hyphens=False))


def _section(heading: str, paragraphs: list[str]) -> None:
    if paragraphs:
        say(f"\n{heading}" if heading else "")
    for paragraph in paragraphs:
        _paragraph(paragraph, "  " if heading else "")


def _leaderboard(lines: tuple[Standing, ...]) -> None:
    unsure = [not line.told_apart_from_next for line in lines[:-1]] + [False]
    columns: dict[str, list[object]] = {
        "#": [line.place for line in lines],
        "Bot": [line.bot + " *" * line.remote for line in lines],
        "Result": [line.format_result for line in lines],
        "Elo": [f"{line.elo:.0f}" if line.matches else "-" for line in lines],
        "": ["~" * mark for mark in unsure],
        "95% interval": [f"{line.elo_low:.0f} to {line.elo_high:.0f}" * bool(line.matches) for line in lines],
        "Score": [f"{line.score:.1%}" if line.matches else "-" for line in lines],
        "Wins": [line.wins for line in lines],
        "Matches": [line.matches for line in lines],
    }
    del columns["Matches" if lines[0].format_result else "Result"]  # Both do not fit.
    if not any(unsure):
        del columns[""]
    numeric = [name for name in columns if name not in ("Bot", "Result")]
    print_table(list(columns), zip(*columns.values(), strict=True), numeric)
    if any(unsure):
        say("~ not told apart from the bot on the next line")
    if any(line.remote for line in lines):
        say("* remote: it ran elsewhere, with no limit on its memory or cores")


def _adjusted(lines: tuple[Standing, ...], variance_left: float) -> None:
    say("\nWith the luck taken out")
    rows = [
        (
            line.bot,
            f"{line.score:.1%}",
            f"{line.adjusted_score:.1%}",
            f"{line.adjusted_low:.1%} to {line.adjusted_high:.1%}",
        )
        for line in lines
        if line.adjusted_score is not None
    ]
    headings = ["Bot", "Score", "Adjusted", "95% interval"]
    print_table(headings, rows, headings[1:])
    if 0 < variance_left < 0.95:
        _paragraph(
            f"{variance_left:.0%} of the variance is left, as from {1 / variance_left:.1f} times the deals."
        )
    else:
        _paragraph("Taking the luck out gained little or nothing here.")


def _against(standings: Standings) -> None:
    scores = {(score.bot, score.baseline): score for score in standings.against}
    baselines = list(dict.fromkeys(score.baseline for score in standings.against if score.baseline))
    rows = []
    for whole in (score for score in standings.against if not score.baseline):
        each = (scores.get((whole.bot, baseline)) for baseline in baselines)
        figures = f"{whole.score:.1%}", f"{whole.low:.1%} to {whole.high:.1%}"
        rows.append([whole.bot, *figures, *(f"{score.score:.1%}" if score else "-" for score in each)])
    headings = ["Bot", "Score", "95% interval", *(f"v {baseline}" for baseline in baselines)]
    say()
    print_table(headings, rows, headings[1:])


def _forfeits(line: Standing) -> str:
    reasons = sorted(line.forfeit_reasons.items(), key=lambda entry: -entry[1])
    return f"{line.bot}: " + ", ".join(f"{count:,} {reason}" for reason, count in reasons)


def _move_times(lines: tuple[Standing, ...]) -> None:
    say("\nMove times")
    timed = [line for line in lines if line.longest_move_ms]
    if timed:
        rows = [(line.bot, f"{line.mean_move_ms:,.3f}", f"{line.longest_move_ms:,.3f}") for line in timed]
        print_table(["Bot", "Mean ms", "Longest ms"], rows, ["Mean ms", "Longest ms"])
    else:
        say("  No move was timed.")


def _head_to_head(standings: Standings) -> None:
    lines = standings.standings[:_MOST_COMPARED]
    scores = {(meeting.bot, meeting.opponent): meeting.score for meeting in standings.head_to_head}
    say("\nHead to head: each bot's score in % against the bot on each line")
    for start in range(0, len(lines), _BLOCK):
        block = lines[start : start + _BLOCK]
        places = [str(number) for number, _ in enumerate(block, start + 1)]
        rows = []
        for number, line in enumerate(lines, 1):
            met = [scores.get((line.bot, other.bot)) for other in block]
            if any(score is not None for score in met):
                name = line.bot if len(line.bot) <= 24 else line.bot[:21] + "..."
                rows.append(
                    [number, name, *("." if score is None else f"{100 * score:.0f}" for score in met)]
                )
        if start:
            say()
        print_table(["#", "Bot", *places], rows, ["#", *places])
    if len(lines) < len(standings.standings):
        say(f"These are the first {len(lines)} bots. --json has every pair.")


def _luck(standings: Standings) -> None:
    say("\nLuck: the score of whoever sat in each seat, where 50% is fair")
    rows = []
    for seat in standings.seats:
        finding = "an advantage" if seat.low > 0.5 else "a disadvantage" if seat.high < 0.5 else "may be fair"
        rows.append((seat.seat, f"{seat.score:.1%}", f"{seat.low:.1%} to {seat.high:.1%}", finding))
    print_table(["Seat", "Score", "95% interval", ""], rows, ["Seat", "Score", "95% interval"])
    ratio = standings.width_ratio
    if ratio is None:
        _paragraph("What repeating the deals gained shows once results vary over 30 deals or more.")
    elif ratio < 0.95:
        _paragraph(
            f"Repeating each deal made the intervals {1 - ratio:.0%} narrower. Unrelated matches would "
            f"have had to be {ratio**-2:.1f} times as many."
        )
    else:
        _paragraph(f"Repeating each deal gained little or nothing: intervals are {ratio:.2f} times as wide.")
