"""For bots: what cards in hand, half-made sets and leads in the commendations are likely to be worth.

Only +, -, * and / are used on fractions, so that every machine gets the same figures.
"""

from typing import Final

from mypy_extensions import i64

from showring_engine.forever_home import scoring
from showring_engine.forever_home.patterns import Card
from showring_engine.forever_home.plans import FAR
from showring_engine.forever_home.table import Player, Table
from showring_engine.forever_home.turns import CARDS_TO_END

_PER_GRADUATE: Final = 1.5
_PER_CARD: Final = 2.0
_PER_QUARTER_ACTION: Final = 0.91


def _discounts() -> list[float]:
    discounts = [1.0]
    for _ in range(2 * FAR):
        discounts.append(discounts[-1] * _PER_QUARTER_ACTION)
    return discounts


_DISCOUNTS: Final = _discounts()


def time_left(table: Table) -> float:
    """From 1, while there is time for any plan, down to 0 in the last round."""
    if table.ending or table.round == table.box.max_rounds:
        return 0.0
    most: i64 = 0
    for player in table.players:
        most = max(most, i64(len(player.completed)))
    return min(1.0, float(CARDS_TO_END - most) / 4.0)


def card_worth(card: Card, effort: i64) -> float:
    """A card that is this much effort from completion."""
    return (float(card.points) + _PER_GRADUATE * float(card.graduates) + _PER_CARD) * _DISCOUNTS[effort]


def home_worth(table: Table, home: i64, tally: i64, time: float) -> float:
    prospect = table.home_cards[home].prospect(tally)
    return prospect.points + time * prospect.promise


def lead_in(table: Table, player: Player, box: i64) -> i64:
    """How far the player's count for a commendation box is above the best rival's."""
    rival: i64 = 0
    for other in table.players:
        if other is not player:
            rival = max(rival, scoring.box_count(table, other, box))
    return scoring.box_count(table, player, box) - rival


def lead_worth(box: i64, lead: i64, time: float) -> float:
    """A commendation box with that lead, from minus its points to plus them."""
    return float(scoring.BOX_POINTS[box]) * float(lead) / (abs(float(lead)) + 0.2 + 2.0 * time)
