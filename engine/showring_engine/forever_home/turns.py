"""What a legal action does, and whose step comes next."""

from typing import Final

from mypy_extensions import i64

from showring_engine.forever_home import cells, codes
from showring_engine.forever_home.legal import completed_cells, slot_of
from showring_engine.forever_home.shelter import NONE
from showring_engine.forever_home.table import ACTING, COMPLETING, DRAFTING, OVER, REHOMING, Player, Table

ACTIONS_PER_TURN: Final = 2
CARDS_TO_END: Final = 7


def make(table: Table, action: i64) -> None:
    """Make an action, which must be legal."""
    player = table.players[table.seat]
    if table.phase == ACTING:
        table.actions_left -= 1
        _act(table, player, action)
    elif table.phase == DRAFTING:
        _draft(table, player, action)
    elif table.phase == COMPLETING:
        _complete(table, player, action)
    else:
        _rehome(table, player, action)
    if table.graduates_left:
        table.phase = REHOMING
    elif _must_complete(table, player, action):
        table.phase = COMPLETING
    elif table.pool:
        _next_pick(table)
    else:
        table.phase = ACTING
        if not table.actions_left:
            _next_turn(table)


def _must_complete(table: Table, player: Player, action: i64) -> bool:
    """Whether a card in hand matches. None did before, so only a change of shelter needs a full check."""
    cards = table.box.cards
    if action == codes.PASS:
        return False
    if codes.CARD <= action < codes.REHOME:
        return cards[action - codes.CARD].matches(player.shelter)
    return any(cards[card].matches(player.shelter) for card in player.hand)


def _draft(table: Table, player: Player, action: i64) -> None:
    breed, cell = codes.breed_and_cell(action)
    table.pool = table.pool.copy()
    table.pool.pop(slot_of(table.pool, breed))
    player.shelter.put(breed, cell)


def _act(table: Table, player: Player, action: i64) -> None:
    if action >= codes.MOVE:
        source, target = codes.source_and_target(table.box, action)
        player.shelter.put(player.shelter.lift(source), target)
    elif action >= codes.DOG:
        breed, cell = codes.breed_and_cell(action)
        player.shelter.put(breed, cell)
        table.bag_size = _refill(table, table.dogs, breed, table.bag, table.bag_size)
    elif action >= codes.CARD:
        card = action - codes.CARD
        player.hand.append(card)
        table.deck_size = _refill(table, table.cards, card, table.deck, table.deck_size)


def _refill(table: Table, slots: list[int], taken: i64, pile: list[int], size: i64) -> i64:
    """Replace what was taken from the slots. Gives the pile's new size."""
    if size:
        slots[slot_of(slots, taken)] = pile[size - 1]
        return size - 1
    slots[slot_of(slots, taken)] = NONE
    _trigger(table, "supply")
    return 0


def _complete(table: Table, player: Player, action: i64) -> None:
    card = codes.card_cell_and_shape(table.box, action)[0]
    place = slot_of(player.hand, card)
    player.hand.pop(place)
    if place < player.dealt:
        player.dealt -= 1
    player.complete(card)
    if len(player.completed) == CARDS_TO_END:
        _trigger(table, "trained")
    table.graduating = completed_cells(table, action)
    table.graduates_left = table.box.cards[card].graduates


def _rehome(table: Table, player: Player, action: i64) -> None:
    if action == codes.DONE:
        table.graduates_left = 0
        return
    cell, home = codes.cell_and_home(action)
    player.house(player.shelter.lift(cell), home)
    table.graduating &= ~cells.only(cell)
    table.graduates_left -= 1


def _trigger(table: Table, ending: str) -> None:
    if not table.ending:
        table.ending = ending


def _next_pick(table: Table) -> None:
    """The draft goes up the seats and back down."""
    players, left = table.box.players, i64(len(table.pool))
    table.phase = DRAFTING
    table.seat = 2 * players - left if left > players else left - 1


def _next_turn(table: Table) -> None:
    if table.round and table.seat + 1 < table.box.players:
        table.seat += 1
    elif table.ending or table.round == table.box.max_rounds:
        _trigger(table, "round-limit")
        table.phase = OVER
        return
    else:
        table.round += 1
        table.seat = 0
    table.actions_left = ACTIONS_PER_TURN
