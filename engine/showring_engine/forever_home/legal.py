"""What the seat to act may do: as a list in ascending order of code, as one random pick, or as a refusal."""

from typing import Final

from mypy_extensions import i64

from showring_engine.chance import Rng
from showring_engine.forever_home import cells, codes
from showring_engine.forever_home.homes import HOMES
from showring_engine.forever_home.shelter import BREEDS, NONE
from showring_engine.forever_home.table import ACTING, COMPLETING, DRAFTING, OVER, REHOMING, Player, Table

HAND_LIMIT: Final = 5

_AWAITED: Final = (
    "a dog must be drafted first",
    "it is time to take a dog, take a card or move a dog",
    "a card that matches must be completed first",
    "the rehoming must be finished first",
    "the match is over",
)


def breeds_among(dogs: list[int]) -> i64:
    """A mask with a bit for each breed."""
    breeds: i64 = 0
    for breed in dogs:
        if breed != NONE:
            breeds |= cells.only(breed)
    return breeds


def _cards_to_take(table: Table, player: Player) -> list[int]:
    if player.cards_held() >= HAND_LIMIT:
        return []
    actions = [codes.CARD + card for card in table.cards if card != NONE]
    actions.sort()
    return actions


def legal_actions(table: Table) -> list[int]:
    player = table.players[table.seat]
    dogs = player.shelter.dogs()
    empty = table.box.grid.everywhere & ~dogs
    actions: list[int] = []
    if table.phase == ACTING:
        actions = _cards_to_take(table, player)
        _add_placings(actions, codes.DOG, breeds_among(table.dogs), empty)
        _add_moves(actions, table, dogs, empty)
        if not actions:
            actions.append(codes.PASS)
    elif table.phase == DRAFTING:
        _add_placings(actions, codes.DRAFT, breeds_among(table.pool), empty)
    elif table.phase == COMPLETING:
        _add_completions(actions, table, player)
    elif table.phase == REHOMING:
        if not table.box.exact_graduation:
            actions.append(codes.DONE)
        for cell in cells.listed(table.graduating):
            for home in range(HOMES):
                actions.append(codes.rehome(cell, home))
    return actions


def _add_placings(actions: list[int], kind: i64, breeds: i64, empty: i64) -> None:
    while breeds:
        breed, left = cells.first(breeds), empty
        while left:
            actions.append(codes.placing(kind, breed, cells.first(left)))
            left = cells.rest(left)
        breeds = cells.rest(breeds)


def _add_moves(actions: list[int], table: Table, dogs: i64, empty: i64) -> None:
    targets = table.box.grid.targets
    while dogs and empty:
        source = cells.first(dogs)
        for step in range(i64(8)):
            target: i64 = targets[8 * source + step]
            if target >= 0 and cells.has(empty, target):
                actions.append(codes.move(source, step))
        dogs = cells.rest(dogs)


def _add_completions(actions: list[int], table: Table, player: Player) -> None:
    for card in player.hand:
        for layout in table.box.cards[card].layouts:
            corners = layout.matches(player.shelter)
            while corners:
                first_dog = cells.first(corners) + layout.first_dog
                action: int = codes.complete(table.box, card, first_dog, layout.shape)
                # Layouts that differ only in letters or gaps can use the same dogs.
                if action not in actions:
                    actions.append(action)
                corners = cells.rest(corners)
    actions.sort()


def random_action(table: Table, rng: Rng) -> i64:
    """The same pick as from `legal_actions`, but the many placings and moves are counted, not listed."""
    if table.phase != ACTING and table.phase != DRAFTING:
        actions = legal_actions(table)
        return actions[rng.below(len(actions))]
    player, grid = table.players[table.seat], table.box.grid
    dogs = player.shelter.dogs()
    empty = grid.everywhere & ~dogs
    if table.phase == DRAFTING:
        pooled = breeds_among(table.pool)
        return _nth_placing(codes.DRAFT, pooled, empty, rng.below(cells.size(pooled) * cells.size(empty)))
    breeds = breeds_among(table.dogs)
    takings = _count_cards_to_take(table, player)
    placings = cells.size(breeds) * cells.size(empty)
    choices = takings + placings + grid.count_moves(dogs)
    index = rng.below(max(choices, 1))
    if not choices:
        return codes.PASS
    if index < takings:
        return _cards_to_take(table, player)[index]
    index -= takings
    if index < placings:
        return _nth_placing(codes.DOG, breeds, empty, index)
    return _nth_move(table, dogs, empty, index - placings)


def _count_cards_to_take(table: Table, player: Player) -> i64:
    number: i64 = 0
    if player.cards_held() < HAND_LIMIT:
        for card in table.cards:
            if card != NONE:
                number += 1
    return number


def _nth_placing(kind: i64, breeds: i64, empty: i64, index: i64) -> i64:
    room = cells.size(empty)
    return codes.placing(kind, cells.nth(breeds, index // room), cells.nth(empty, index % room))


def _nth_move(table: Table, dogs: i64, empty: i64, index: i64) -> i64:
    grid = table.box.grid
    while True:
        source = cells.first(dogs)
        open_cells = empty & i64(grid.neighbours[source])
        moves = cells.size(open_cells)
        if index < moves:
            return codes.move(source, grid.step_between(source, cells.nth(open_cells, index)))
        index -= moves
        dogs = cells.rest(dogs)


def completed_cells(table: Table, action: i64) -> i64:
    """The dogs that a `complete` uses, or 0 if the card's pattern does not match there."""
    card, first_dog, shape = codes.card_cell_and_shape(table.box, action)
    shelter = table.players[table.seat].shelter
    for layout in table.box.cards[card].layouts:
        corner = first_dog - layout.first_dog
        if layout.shape == shape and corner >= 0 and cells.has(layout.matches(shelter), corner):
            dogs: i64 = 0
            for offset in layout.dogs:
                dogs |= cells.only(corner + offset)
            return dogs
    return 0


def slot_of(slots: list[int], wanted: i64) -> i64:
    """The first place that holds it, or `NONE`."""
    for place in range(i64(len(slots))):
        if i64(slots[place]) == wanted:
            return place
    return NONE


def objection(table: Table, action: i64) -> str | None:
    """Why the rules forbid an action, from what the seat to act knows, or None if they allow it.

    A number that is no action's code is refused too, though with no useful reason.
    """
    if action < 0 or table.phase == OVER or table.phase != _phase_for(action):
        return _AWAITED[table.phase]
    player = table.players[table.seat]
    if action >= codes.COMPLETE:
        return _against_completing(table, player, action)
    if action >= codes.MOVE:
        return _against_moving(table, player, action)
    if action >= codes.DOG:
        return _against_placing(table, player, action)
    if action >= codes.REHOME:
        in_pattern = cells.has(table.graduating, codes.cell_and_home(action)[0])
        return None if in_pattern else "that cell holds none of the completed pattern's dogs"
    if action >= codes.CARD:
        if player.cards_held() >= HAND_LIMIT:
            return f"the hand already holds {HAND_LIMIT} cards"
        return "that card is not face up" if slot_of(table.cards, action - codes.CARD) == NONE else None
    if action == codes.DONE:
        exact = table.box.exact_graduation
        return f"graduation is exact, so {table.graduates_left} more must leave" if exact else None
    return None if _is_stuck(table, player) else "only a player with no other action may pass"


def _phase_for(action: i64) -> i64:
    if action >= codes.COMPLETE:
        return COMPLETING
    if codes.DRAFT <= action < codes.MOVE:
        return DRAFTING
    return REHOMING if action == codes.DONE or codes.REHOME <= action < codes.DOG else ACTING


def _is_stuck(table: Table, player: Player) -> bool:
    grid, dogs = table.box.grid, player.shelter.dogs()
    # A shelter with both a dog and an empty cell always has a move.
    cannot_place_or_move = dogs == grid.everywhere or not (dogs or breeds_among(table.dogs))
    return cannot_place_or_move and not _count_cards_to_take(table, player)


def _against_placing(table: Table, player: Player, action: i64) -> str | None:
    breed, cell = codes.breed_and_cell(action)
    drafting = table.phase == DRAFTING
    if breed >= BREEDS or cell >= table.box.grid.size:
        return "there is no such dog or cell"
    if slot_of(table.pool if drafting else table.dogs, breed) == NONE:
        return f"no {table.box.breeds[breed]} dog is {'in the pool' if drafting else 'face up'}"
    return _against_entering(table, player, cell)


def _against_moving(table: Table, player: Player, action: i64) -> str | None:
    source, target = codes.source_and_target(table.box, action)
    if target < 0:
        return "that leaves the shelter"
    if not cells.has(player.shelter.dogs(), source):
        return f"there is no dog on {table.box.grid.names[source]}"
    return _against_entering(table, player, target)


def _against_entering(table: Table, player: Player, cell: i64) -> str | None:
    taken = cells.has(player.shelter.dogs(), cell)
    return f"there is already a dog on {table.box.grid.names[cell]}" if taken else None


def _against_completing(table: Table, player: Player, action: i64) -> str | None:
    card = codes.card_cell_and_shape(table.box, action)[0]
    if slot_of(player.hand, card) == NONE:
        return "that card is not in your hand"
    if not completed_cells(table, action):
        return f"the pattern {'/'.join(table.box.cards[card].pattern)} does not match there"
    return None
