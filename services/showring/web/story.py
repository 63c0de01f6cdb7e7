"""How a tournament went, from one pass over its matches in constant memory."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from showring.leagues.views import LeagueView
from showring.ratings.ladder import START, Ladder
from showring.records.model import Outcome
from showring.tournaments.standings.model import Standings

MOST_POINTS = 240
"""On each bot's line of the Elo history."""
MOST_STEPS = 3_000
"""A longer match would swell the report."""

_CLOSEST, _UPSET, _WIDEST = "The closest match", "The biggest upset", "The widest win"
_Elos = dict[tuple[str, str], float]


class Moment(NamedTuple):
    matches: int
    elos: list[float]
    """In the order of the standings."""


class Highlight(NamedTuple):
    title: str
    reason: str
    match: str


class Story(NamedTuple):
    history: list[Moment]
    highlights: list[Highlight]


def tell(standings: Standings | LeagueView, outcomes: Iterable[Outcome]) -> Story:
    fitted = {(line.bot, line.version): line.elo for line in standings.standings}
    ladder = Ladder()
    history, stride, played = [Moment(0, [START] * len(fitted))], 1, 0
    best: dict[str, tuple[tuple[float, ...], Outcome]] = {}
    for played, outcome in enumerate((each for each in outcomes if each.counts), 1):
        ladder.move(outcome.players, outcome.result.ranks)
        if played % stride == 0:
            history.append(Moment(played, [ladder.elo(*bot) for bot in fitted]))
            if len(history) >= MOST_POINTS:
                history, stride = history[::2], stride * 2
        for title, merit in _merits(outcome, fitted):
            if title not in best or merit > best[title][0]:
                best[title] = merit, outcome
    if history[-1].matches < played:
        history.append(Moment(played, [ladder.elo(*bot) for bot in fitted]))
    highlights: dict[str, Highlight] = {}
    for title in filter(best.__contains__, (_CLOSEST, _UPSET, _WIDEST)):
        outcome = best[title][1]
        if outcome.id in highlights:
            title = f"{highlights[outcome.id].title} and {title.removeprefix('The ')}"
        highlights[outcome.id] = Highlight(title, _reason(outcome, fitted, "upset" in title), outcome.id)
    return Story(history, list(highlights.values()))


def _front(outcome: Outcome, fitted: _Elos) -> tuple[list[float], int, int]:
    """Each seat's rating, and the two seats that finished ahead."""
    ranks = outcome.result.ranks
    first, second = sorted(range(len(ranks)), key=ranks.__getitem__)[:2]
    return [fitted.get(player[:2], START) for player in outcome.players], first, second


def _merits(outcome: Outcome, fitted: _Elos) -> Iterator[tuple[str, tuple[float, ...]]]:
    """The highlights that a match could be, each with a figure that is larger for a better example."""
    if outcome.forfeits or outcome.steps > MOST_STEPS or len(outcome.players) < 2:
        return
    ranks, scores, _ = outcome.result
    elos, first, second = _front(outcome, fitted)
    decided, margin = ranks[first] < ranks[second], abs(scores[first] - scores[second])
    yield _CLOSEST, (decided, -margin, elos[first] + elos[second], scores[first])
    if decided:
        yield _WIDEST, (margin, elos[first], -outcome.steps)
        if (gap := max(elos) - elos[first]) >= 1:
            yield _UPSET, (gap, margin)


def _reason(outcome: Outcome, fitted: _Elos, upset: bool) -> str:
    ranks, scores, _ = outcome.result
    elos, first, second = _front(outcome, fitted)
    names = [player.name for player in outcome.players]
    if ranks[first] == ranks[second]:
        return f"{names[first]} and {names[second]} tied on {scores[first]}."
    level = scores[first] == scores[second]
    how = f"on a tie-break, at {scores[first]} each" if level else f"by {scores[first]} to {scores[second]}"
    told = f"{names[first]} beat {names[second]} {how}"
    if upset:
        favourite = names[elos.index(max(elos))]
        return f"{told}, though rated {max(elos) - elos[first]:.0f} Elo below {favourite}."
    return f"{told}."
