"""A position as JSON, and back."""

from typing import Final

from showring_engine.errors import InputError
from showring_engine.forever_home import cells, scoring
from showring_engine.forever_home.box import Box
from showring_engine.forever_home.homes import HOMES, KINDS
from showring_engine.forever_home.shelter import NONE
from showring_engine.forever_home.table import OVER, PHASES, REHOMING, Player, Table, new_player
from showring_engine.forever_home.turns import ACTIONS_PER_TURN
from showring_engine.game import Json, place_among, within

SPECTATOR: Final = -1


def seat_view(table: Table, seat: int) -> Json:
    box = table.box
    commendations: dict[str, list[str]] = {kind: [] for kind in scoring.COMMENDATIONS}
    for place, breed in enumerate(table.commended):
        commendations[scoring.COMMENDATIONS[scoring.BOX_KINDS[place]]].append(box.breeds[breed])
    rehoming: Json | None = None
    if table.phase == REHOMING:
        graduating = [box.grid.names[cell] for cell in cells.listed(table.graduating)]
        rehoming = {"cells": graduating, "left": table.graduates_left}
    scores = scoring.breakdowns(table)
    return {
        "phase": PHASES[table.phase],
        "round": table.round,
        "to_act": None if table.phase == OVER else table.seat,
        "actions_left": table.actions_left,
        "ending": table.ending or None,
        "rehoming": rehoming,
        "commendations": commendations,
        "home_cards": {KINDS[home]: card.id for home, card in enumerate(table.home_cards)},
        "dogs": _breed_names(box, table.dogs),
        "cards": _card_ids(box, table.cards),
        "pool": _breed_names(box, table.pool),
        "bag_size": table.bag_size,
        "deck_size": table.deck_size,
        "players": [
            _player_view(box, player, at == seat, scores[at]) for at, player in enumerate(table.players)
        ],
    }


def full_view(table: Table) -> Json:
    view = seat_view(table, SPECTATOR)
    for seat, player in enumerate(table.players):
        view["players"][seat]["hand"] = _card_ids(table.box, [NONE] * player.unnamed + player.hand)
    view["bag"] = _breed_names(table.box, table.bag[: table.bag_size])[::-1]
    view["deck"] = _card_ids(table.box, table.deck[: table.deck_size])[::-1]
    return view


def _player_view(box: Box, player: Player, own: bool, score: Json) -> Json:
    homes: dict[str, list[str]] = {kind: [] for kind in KINDS}
    for dog in player.rehomed:
        homes[KINDS[dog % HOMES]].append(box.breeds[dog // HOMES])
    hidden: int = 0 if own else player.dealt
    shelter = player.shelter
    return {
        "shelter": {
            box.grid.names[cell]: box.breeds[shelter.breed_at(cell)] for cell in cells.listed(shelter.dogs())
        },
        "hand": _card_ids(box, [NONE] * (player.unnamed + hidden) + player.hand[hidden:]),
        "dealt": player.dealt + player.unnamed,
        "completed": _card_ids(box, player.completed),
        "homes": homes,
        "score": score,
    }


def _breed_names(box: Box, dogs: list[int]) -> list[str | None]:
    return [None if breed == NONE else box.breeds[breed] for breed in dogs]


def _card_ids(box: Box, cards: list[int]) -> list[str | None]:
    return [None if card == NONE else box.cards[card].id for card in cards]


def read_view(box: Box, view: Json) -> Table:
    """A view's position. Hidden cards are `NONE` and lie in the deck, until `guess_secrets` deals them."""
    within("the number of players", len(view["players"]), box.players, box.players)
    commended = [name for kind in scoring.COMMENDATIONS for name in view["commendations"][kind]]
    home_cards = [
        card
        for home, kind in enumerate(KINDS)
        for card in box.home_cards[home]
        if card.id == view["home_cards"][kind]
    ]
    table = Table(
        box,
        _numbers(box.breed_numbers, commended),
        home_cards,
        [_read_player(box, player) for player in view["players"]],
        _numbers(box.breed_numbers, view["dogs"]),
        _numbers(box.card_numbers, view["cards"]),
        _numbers(box.breed_numbers, view["pool"]),
    )
    table.stock(_dogs_not_seen(table), _cards_not_seen(table))
    table.phase = place_among("phase", view["phase"], PHASES)
    table.round = within("round", view["round"], 0, 1_000_000)
    table.seat = within("to_act", view["to_act"] or 0, 0, box.players - 1)
    table.actions_left = within("actions_left", view["actions_left"], 0, ACTIONS_PER_TURN)
    table.ending = view["ending"] or ""
    if view["rehoming"]:
        table.graduating = cells.mask_of(
            [place_among("cell", at, box.grid.names) for at in view["rehoming"]["cells"]]
        )
        table.graduates_left = within("rehoming's left", view["rehoming"]["left"], 1, 64)
    return table


def _read_player(box: Box, view: Json) -> Player:
    hand = _numbers(box.card_numbers, view["hand"])
    player = new_player(hand, within("dealt", view["dealt"], 0, len(hand)))
    player.completed = _numbers(box.card_numbers, view["completed"])
    for cell, breed in view["shelter"].items():
        player.shelter.put(box.breed_numbers[breed], place_among("cell", cell, box.grid.names))
    for home, kind in enumerate(KINDS):
        for breed in view["homes"][kind]:
            player.house(box.breed_numbers[breed], home)
    return player


def _numbers(numbers: dict[str, int], names: list[str | None]) -> list[int]:
    return [NONE if name is None else numbers[name] for name in names]


def _dogs_not_seen(table: Table) -> list[int]:
    seen = table.dogs + table.pool
    for player in table.players:
        seen += [player.shelter.breed_at(cell) for cell in cells.listed(player.shelter.dogs())]
        seen += [dog // HOMES for dog in player.rehomed]
    unseen: list[int] = []
    for breed, name in enumerate(table.box.breeds):
        shown = within(f"the number of {name} dogs", seen.count(breed), 0, table.box.dogs_per_breed)
        unseen += [breed] * (table.box.dogs_per_breed - shown)
    return unseen


def _cards_not_seen(table: Table) -> list[int]:
    shown = table.cards.copy()
    for player in table.players:
        shown += player.hand + player.completed
    seen: set[int] = set()
    for card in shown:
        if card in seen and card != NONE:
            raise InputError(f"in this view, the card {table.box.cards[card].id} is in two places")
        seen.add(card)
    return [card for card in range(len(table.box.cards)) if card not in seen]
