"""Setups, results, times and counts, in the words that pages use."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256

from rich.text import Text

from showring.live.guests import MENU
from showring.records.model import CLIENT_VERSION, Outcome, Player, forfeit_of
from showring.tournaments.standings.model import RoundTable
from showring_engine.bots import built_in
from showring_engine.errors import ShowringError, counted
from showring_engine.registry import load_game
from showring_engine.setups import Setup

FORFEITS = {
    "startup": "it did not start",
    "crash": "it crashed",
    "timeout": "it ran out of time",
    "illegal": "its answer was not a legal action",
    "resigned": "it resigned",
    "abandoned": "it left the match",
}
LEVELS = dict(zip(MENU, ("Beginner", "Easy", "Medium", "Hard", "Expert"), strict=True))
"""What people call the bots that they can play, by spec."""
LEVELS_BY_VERSION = {built_in(spec).version: level for spec, level in LEVELS.items()}


def levels(players: Sequence[Player]) -> list[str]:
    """Against a person, each built-in bot's level in brackets, since two levels are both `greedy`."""
    known = LEVELS_BY_VERSION if any(each.version == CLIENT_VERSION for each in players) else {}
    return [f" ({known[each.version]})" if each.version in known else "" for each in players]


def shown_names(players: Sequence[Player]) -> list[str]:
    return [each.name + level for each, level in zip(players, levels(players), strict=True)]


def forfeit_sentence(name: str, reason: str) -> str:
    """It follows the last legal action, so it must not seem to speak of that one."""
    if reason == "resigned":
        return f"{name} resigns."
    return f"{name} forfeits: {FORFEITS[reason].replace('its answer', 'its next answer')}."


def won_tie_break(outcome: Outcome, seat: int) -> bool:
    """Whether the game's own tie-break put this seat ahead of another with the same score."""
    ranks, scores, _ = outcome.result
    return any(
        scores[other] == scores[seat] and rank > ranks[seat] and not forfeit_of(other, outcome.forfeits)
        for other, rank in enumerate(ranks)
    )


def leaders(table: RoundTable) -> list[str]:
    """Who won a finished table. Nobody did if it was a bye, or if a Swiss's ended all level."""
    if not table.finished or len(table.bots) < 2:
        return []
    best = [bot for bot, won in zip(table.bots, table.points, strict=True) if won == max(table.points)]
    return list(table.through) or (best if len(best) < len(table.bots) else [])


def table_sentence(table: RoundTable) -> str:
    if table.voided:
        return f"The matches of {' and '.join(table.voided)} are voided."
    if not (ahead := leaders(table)):
        return f"{' and '.join(table.bots)} tie."
    others = [bot for bot in table.bots if bot not in ahead]
    verb = "beats" if len(ahead) == 1 else "beat"
    return f"{' and '.join(ahead)} {verb} {' and '.join(others)}{' on seeding' * table.on_seeding}."


def points(won: float) -> str:
    return f"{int(won):,}" if won.is_integer() else f"{int(won):,}½" if won > 1 else "½"


def uncoloured(log: str) -> str:
    """Without a terminal's colour codes."""
    return Text.from_ansi(log.replace("\r\n", "\n")).plain


@cache
def about(setup: Setup) -> dict[str, object]:
    """A setup in words. Results outlive a plug-in, so its game may no longer be installed."""
    try:
        game = load_game(setup.game)
    except ShowringError:
        title, credit, usual = setup.game, "", {}
    else:
        title, credit = game.title, game.credit
        usual = {option.name: option.default for option in game.options}
        usual["rules_version"] = game.rules_version
    chosen = setup.options | {"rules_version": setup.rules_version}
    changed = [f"{name}={str(value).lower()}" for name, value in chosen.items() if usual.get(name) != value]
    box = sha256(setup.components_json.encode()).hexdigest()[:6]
    own = [f"own components {box}"] if setup.components_json else []
    return {"title": title, "credit": credit, "details": [counted(setup.players, "player"), *changed, *own]}


def moment(seconds: int) -> str:
    try:
        return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M UTC")
    except (OverflowError, OSError, ValueError):
        return "an unknown date"


def ordinal(rank: int) -> str:
    ending = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{ending}"


def duration(milliseconds: float) -> str:
    if milliseconds >= 999.5:
        return f"{milliseconds / 1000:.1f} s"
    if milliseconds >= 1:
        return f"{milliseconds:.3g} ms"
    return f"{milliseconds * 1000:.0f} µs" if milliseconds >= 0.001 else "under 1 µs"
