"""What the `search` bot asks of a position: which actions to try, and how the match is likely to end."""

from typing import Final

from mypy_extensions import i64

from showring_engine.chance import Rng
from showring_engine.forever_home import cells, scoring, turns
from showring_engine.forever_home.greedy import favourites, greedy_action
from showring_engine.forever_home.homes import HOMES
from showring_engine.forever_home.outlook import card_worth, home_worth, lead_in, lead_worth, time_left
from showring_engine.forever_home.plans import Planner
from showring_engine.forever_home.table import OVER, Player, Table

NODES: Final = 32

_CANDIDATES: Final = 6
_MARGIN: Final = 2.0
_ROUNDS_AHEAD: Final = 1
_HAND_SHARE: Final = 0.8
_NEXT_CARD_SHARE: Final = 0.8
_PER_COMPLETED: Final = 1.0
_PER_DOG_KEPT: Final = 0.5
_LEAD_SHARE: Final = 0.6
_SPREAD: Final = 10.0


def candidates(table: Table) -> list[int]:
    """The actions that `greedy` likes best."""
    ranked = favourites(table, _CANDIDATES)
    return [choice.action for choice in ranked if -choice.gain <= _MARGIN - ranked[0].gain]


def estimate(table: Table, from_round: i64, rng: Rng) -> list[float]:
    """Play on as `greedy` would, and judge the position. All lines of one search stop at the same round."""
    while table.phase != OVER and (table.round <= from_round + _ROUNDS_AHEAD or table.ending):
        turns.make(table, greedy_action(table, rng))
    if table.phase == OVER:
        worths = [float(score) for score in scoring.scores(table)]
    else:
        worths = [_prospects(table, player) for player in table.players]
    return [_share_beaten(worth, worths) for worth in worths]


def _share_beaten(own: float, worths: list[float]) -> float:
    beaten = 0.0
    for other in worths:
        beaten += (own - other) / (abs(own - other) + _SPREAD)
    return 0.5 + 0.5 * beaten / float(len(worths) - 1)


def _prospects(table: Table, player: Player) -> float:
    time = time_left(table)
    worth = float(scoring.card_points(table, player))
    worth += _PER_COMPLETED * time * float(len(player.completed))
    worth += _PER_DOG_KEPT * time * float(cells.size(player.shelter.dogs()))
    for home in range(i64(HOMES)):
        worth += home_worth(table, home, player.tallies[home], time)
    for box in range(i64(scoring.BOXES)):
        worth += _LEAD_SHARE * lead_worth(box, lead_in(table, player, box), time)
    planner = Planner(table.box.grid, player.shelter, table.dogs)
    faces = [table.box.cards[card] for card in player.hand]
    share = _HAND_SHARE
    for held in sorted([card_worth(face, planner.goal(face).effort) for face in faces], reverse=True):
        worth += share * held
        share *= _NEXT_CARD_SHARE
    return worth
