"""What a tournament's results say, as plain frozen data. Field names are the JSON keys that users see."""

from dataclasses import dataclass
from html import escape

ADJUSTED = ("adjusted_score", "adjusted_low", "adjusted_high")


@dataclass(frozen=True)
class Standing:
    bot: str
    version: str
    remote: bool
    place: int
    """From 1. Bots that are level share one, and a baseline has 0."""
    elo: float
    elo_low: float
    elo_high: float
    matches: int
    score: float
    """The mean share of opponents beaten, a tie counting half."""
    wins: int
    """Matches in which it alone ranked first."""
    forfeits: int
    forfeit_reasons: dict[str, int]
    mean_move_ms: float
    longest_move_ms: float
    told_apart_from_next: bool
    """From the bot on the next line. False on the last line."""
    format_result: str = ""
    """What a Swiss or knockout ranks it by, in words."""
    adjusted_score: float | None = None
    """Only when luck-adjusted, and if it has played: its score less its luck, and the 95% interval."""
    adjusted_low: float | None = None
    adjusted_high: float | None = None


@dataclass(frozen=True)
class Meeting:
    """How `bot` did against `opponent`. Each pair that met is listed both ways round."""

    bot: str
    opponent: str
    matches: int
    score: float


@dataclass(frozen=True)
class SeatScore:
    """The score of whoever sat in a seat, with its 95% interval. A fair seat scores 0.5."""

    seat: int
    score: float
    low: float
    high: float


@dataclass(frozen=True)
class BaselineScore:
    """A bot's score against a baseline, with its 95% interval."""

    bot: str
    baseline: str
    """Empty for all of them together."""
    matches: int
    score: float
    low: float
    high: float


@dataclass(frozen=True)
class RoundTable:
    """A table of a Swiss or a knockout. One bot alone has a bye. A table still to be seated has none."""

    round: int
    bots: tuple[str, ...] = ()
    points: tuple[float, ...] = ()
    """For each bot, the opponents that it has beaten over the table's matches, a tie counting half."""
    deals: int = 0
    """With any tie-break deals."""
    finished: bool = False
    through: tuple[str, ...] = ()
    """Who stays in a knockout."""
    on_seeding: bool = False
    """Whether the last of those was level with the first to go out."""
    voided: tuple[str, ...] = ()
    """Those of its bots that a ruling has taken out of the results."""


@dataclass(frozen=True)
class Duel:
    verdict: str
    """better, not-better or undecided."""
    llr: float
    lower: float
    upper: float
    deals: int
    elo: float
    elo_low: float
    elo_high: float
    elo0: float
    elo1: float
    chance_stronger: float
    sentence: str


@dataclass(frozen=True)
class Standings:
    tournament: str
    name: str
    game: str
    players: int
    format: str
    matches: int
    deals: int
    standings: tuple[Standing, ...]
    """Best first."""
    head_to_head: tuple[Meeting, ...]
    seats: tuple[SeatScore, ...]
    notes: tuple[str, ...]
    """Sentences that a reader needs: too few deals, groups that never met, bots left out."""
    width_ratio: float | None = None
    """The intervals' width over what as many unrelated matches would give. Under 1, repeated deals helped."""
    duel: Duel | None = None
    against: tuple[BaselineScore, ...] = ()
    """Only for a gauntlet with baselines."""
    tables: tuple[RoundTable, ...] = ()
    """Only for a Swiss or a knockout: by round, and in a knockout from the top of the bracket down."""
    variance_left: float | None = None
    """Only when luck-adjusted: the share of the scores' variance that is left, from 0 to 1."""

    def _repr_html_(self) -> str:
        """The table that a notebook shows."""
        rows = [["#", "Bot", "Elo", "95% interval", "Score", "Wins", "Matches", "Forfeits", ""]]
        for line in self.standings:
            rating = [f"{line.elo:.0f}", f"{line.elo_low:.0f} to {line.elo_high:.0f}", f"{line.score:.1%}"]
            counts = map(str, (line.wins, line.matches, line.forfeits))
            is_close = not line.told_apart_from_next and line is not self.standings[-1]
            remarks = filter(None, [line.format_result, "not told apart from the next" * is_close])
            rows.append(
                [
                    str(line.place or ""),
                    line.bot,
                    *(rating if line.matches else "---"),
                    *counts,
                    "; ".join(remarks),
                ]
            )
        table = "".join(
            "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
            for tag, row in zip(["th", *["td"] * len(self.standings)], rows, strict=True)
        )
        caption = f"{self.game} {self.format}: {self.matches:,} matches on {self.deals:,} deals"
        notes = [*self.notes, *([self.duel.sentence] if self.duel else [])]
        return f"<table><caption>{escape(caption)}</caption>{table}</table>" + "".join(
            f"<p>{escape(note)}</p>" for note in notes
        )
