"""Points for cards, homes and commendations, and the ranks that they give."""

from typing import Final

from mypy_extensions import i64

from showring_engine.forever_home import cells
from showring_engine.forever_home.homes import HOMES, KINDS
from showring_engine.forever_home.table import UNCOUNTED, Player, Table
from showring_engine.forever_home.tallies import count
from showring_engine.game import Json

COMMENDATIONS: Final = ("training", "rehomed", "across")
TRAINING: Final = 0
REHOMED: Final = 1
ACROSS: Final = 2

BOXES: Final = 7
BOX_KINDS: Final = bytes([TRAINING, TRAINING, REHOMED, REHOMED, REHOMED, ACROSS, ACROSS])
BOX_POINTS: Final = bytes([3, 1, 3, 2, 1, 3, 1])


def card_points(table: Table, player: Player) -> i64:
    points: i64 = 0
    for card in player.completed:
        points += table.box.cards[card].points
    return points


def home_points(table: Table, player: Player, home: i64) -> i64:
    return table.home_cards[home].points(player.tallies[home])


def banked(table: Table, player: Player) -> i64:
    """The points that nobody can take away."""
    if player.banked == UNCOUNTED:
        points = card_points(table, player)
        for home in range(i64(HOMES)):
            points += home_points(table, player, home)
        player.banked = points
    return player.banked


def box_count(table: Table, player: Player, box: i64) -> i64:
    """What a commendation box counts for this player."""
    breed: i64 = table.commended[box]
    if BOX_KINDS[box] == TRAINING:
        return cells.size(player.shelter.dogs_of(breed))
    each_dog = BOX_KINDS[box] == REHOMED or table.box.across_counts_dogs
    found: i64 = 0
    for tally in player.tallies:
        dogs = count(tally, breed)
        found += dogs if each_dog else min(dogs, 1)
    return found


def box_winners(table: Table, box: i64) -> i64:
    """A mask of the seats that a box pays: all with the highest count, unless that is 0."""
    highest: i64 = 1
    winners: i64 = 0
    for seat in range(table.box.players):
        found = box_count(table, table.players[seat], box)
        if found > highest:
            highest, winners = found, 0
        if found == highest:
            winners |= cells.only(seat)
    return winners


def scores(table: Table) -> list[int]:
    totals = [int(banked(table, player)) for player in table.players]
    for box in range(i64(BOXES)):
        winners = box_winners(table, box)
        while winners:
            seat = cells.first(winners)
            totals[seat] = i64(totals[seat]) + BOX_POINTS[box]
            winners = cells.rest(winners)
    return totals


def ranks(table: Table) -> list[int]:
    merits = [(score, len(table.players[seat].rehomed)) for seat, score in enumerate(scores(table))]
    return [1 + len([other for other in merits if other > merit]) for merit in merits]


def breakdowns(table: Table) -> list[Json]:
    """Each seat's score, and where it comes from."""
    paid = [dict.fromkeys(COMMENDATIONS, 0) for _ in table.players]
    for box in range(BOXES):
        for seat in cells.listed(box_winners(table, box)):
            paid[seat][COMMENDATIONS[BOX_KINDS[box]]] += BOX_POINTS[box]
    found: list[Json] = []
    for seat, player in enumerate(table.players):
        cards: int = card_points(table, player)
        homes = {KINDS[home]: int(home_points(table, player, home)) for home in range(HOMES)}
        total = cards + sum(homes.values()) + sum(paid[seat].values())
        found.append({"total": total, "cards": cards, "homes": homes, "commendations": paid[seat]})
    return found
