"""What the learned value is told of one player, as a turn begins. Each number is of the order of 1.

They speak of points, efforts and counts, never of a particular card, so they serve with any components.
"""

from typing import Final

from mypy_extensions import i64

from showring_engine.forever_home import cells, scoring
from showring_engine.forever_home.homes import HOMES
from showring_engine.forever_home.outlook import card_worth, home_worth, lead_in, lead_worth, time_left
from showring_engine.forever_home.patterns import Card
from showring_engine.forever_home.plans import STEP, Goal, Planner
from showring_engine.forever_home.shelter import BREEDS, NONE
from showring_engine.forever_home.table import Player, Table
from showring_engine.forever_home.tallies import one_dog
from showring_engine.forever_home.turns import CARDS_TO_END

_CARDS_DESCRIBED: Final = 3
_FACE_UP_LIMIT: Final = 12


def match_left(table: Table) -> float:
    """Roughly the share of a usual match that is still to play, by whichever ending is nearest."""
    most: i64 = 0
    for player in table.players:
        most = max(most, i64(len(player.completed)))
    return min(float(CARDS_TO_END - most) / float(CARDS_TO_END), _supply_left(table))


def _supply_left(table: Table) -> float:
    players = float(table.box.players)
    rounds = min(float(table.box.max_rounds - table.round), float(table.bag_size) / (1.3 * players))
    return min(1.0, min(rounds, float(table.deck_size) / (0.6 * players)) / 14.0)


def features(table: Table, seat: i64) -> list[float]:
    player, players = table.players[seat], table.box.players
    wait = (seat - table.seat + players) % players
    found = [
        match_left(table),
        _supply_left(table),
        time_left(table),
        float(players - 2) / 3.0,
        1.0 if wait == 0 else 0.0,
        float(wait) / float(players),
        1.0 if seat >= table.seat else 0.0,
        float(seat) / float(players - 1),
        float(len(player.completed)) / 4.0,
        1.0 if len(player.completed) == CARDS_TO_END - 1 else 0.0,
        float(len(player.rehomed)) / 8.0,
    ]
    _add_commendations(found, table, player)
    per_graduate = _add_dogs(found, table, player)
    planner = Planner(table.box.grid, player.shelter, table.dogs)
    _add_hand(found, [planner.goal(table.box.cards[card]) for card in player.hand], per_graduate)
    _add_face_up(found, table, planner, per_graduate)
    return found


def _add_commendations(found: list[float], table: Table, player: Player) -> None:
    training = soon = later = 0.0
    for box in range(i64(scoring.BOXES)):
        lead = lead_in(table, player, box)
        if scoring.BOX_KINDS[box] == scoring.TRAINING:
            training += lead_worth(box, lead, 0.4)
        else:
            soon += lead_worth(box, lead, 0.0)
            later += lead_worth(box, lead, 1.0)
    found.extend([training / 2.0, soon / 5.0, later / 2.0])


def _add_dogs(found: list[float], table: Table, player: Player) -> float:
    """Add the features of the dogs, and give what one would gain in its best home, on average."""
    promise = 0.0
    for home in range(i64(HOMES)):
        promise += table.home_cards[home].prospect(player.tallies[home]).promise
    best_gains = _best_home_gains(table, player)
    dogs = cells.size(player.shelter.dogs())
    pairs = kinds = largest = gains = any_breed = 0.0
    for breed in range(i64(BREEDS)):
        kin = float(cells.size(player.shelter.dogs_of(breed)))
        gain = best_gains[breed]
        any_breed += gain / float(BREEDS)
        gains += kin * gain
        pairs += max(0.0, kin - 1.0)
        kinds += min(1.0, kin)
        largest = max(largest, kin)
    per_graduate = (gains + any_breed) / float(dogs + 1)
    crowding = float(dogs) / float(table.box.grid.size)
    found.extend([promise / 3.0, 3.0 * crowding, pairs / 3.0, kinds / 4.0, largest / 3.0])
    found.extend([gains / 12.0, any_breed / 2.0, per_graduate / 2.0])
    return per_graduate


def _best_home_gains(table: Table, player: Player) -> list[float]:
    """For each breed, the most that one more dog of it would gain in a home."""
    best = [0.0] * BREEDS
    for home in range(i64(HOMES)):
        tally: i64 = player.tallies[home]
        before = home_worth(table, home, tally, 0.6)
        for breed in range(i64(BREEDS)):
            gain = home_worth(table, home, tally + one_dog(breed), 0.6) - before
            if gain > best[breed]:
                best[breed] = gain
    return best


def _prize(card: Card, per_graduate: float) -> float:
    return (float(card.points) + per_graduate * float(card.graduates)) / 8.0


def _add_hand(found: list[float], goals: list[Goal], per_graduate: float) -> None:
    ranked = sorted([(-card_worth(goal.card, goal.effort), place) for place, goal in enumerate(goals)])
    in_one = in_two = worth = overlap = 0.0
    used: i64 = 0
    for loss, place in ranked:
        goal = goals[place]
        worth -= loss
        if goal.effort <= STEP:
            in_one = max(in_one, _prize(goal.card, per_graduate))
        if goal.effort <= 2 * STEP:
            in_two = max(in_two, _prize(goal.card, per_graduate))
        if goal.plans:
            overlap += float(cells.size(used & goal.plans[0].spot.dogs))
            used |= goal.plans[0].spot.dogs
    found.extend([float(len(goals)) / 3.0, worth / 8.0, in_one, in_two, overlap / 4.0])
    for rank in range(_CARDS_DESCRIBED):
        if rank < len(ranked):
            goal = goals[ranked[rank][1]]
            prize, graduates = _prize(goal.card, per_graduate), float(goal.card.graduates) / 3.0
            found.extend([-ranked[rank][0] / 4.0, 8.0 / float(goal.effort + STEP), prize, graduates])
        else:
            found.extend([0.0, 0.0, 0.0, 0.0])


def _add_face_up(found: list[float], table: Table, planner: Planner, per_graduate: float) -> None:
    best = worth = at_once = in_one = richest = 0.0
    for card in table.cards:
        if card != NONE:
            face = table.box.cards[card]
            effort, prize = planner.goal(face, _FACE_UP_LIMIT).effort, _prize(face, per_graduate)
            best = max(best, card_worth(face, effort))
            worth += card_worth(face, effort)
            richest = max(richest, prize)
            if effort == 0:
                at_once = max(at_once, prize)
            if effort <= STEP:
                in_one = max(in_one, prize)
    found.extend([best / 4.0, worth / 8.0, at_once, in_one, richest])
