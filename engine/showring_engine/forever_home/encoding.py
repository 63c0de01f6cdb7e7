"""Forever Home as numbers to learn from. docs/training.md describes it, and trained weights depend on it."""

from typing import Final, final

from mypy_extensions import i64

from showring_engine.forever_home import cells, codes, scoring
from showring_engine.forever_home.box import Box
from showring_engine.forever_home.homes import HOMES
from showring_engine.forever_home.legal import HAND_LIMIT, slot_of
from showring_engine.forever_home.shelter import BREEDS, NONE
from showring_engine.forever_home.state import table_of
from showring_engine.forever_home.table import ACTING, DEALT, DRAFTED, DRAFTING, OVER, REHOMING, Player, Table
from showring_engine.forever_home.turns import ACTIONS_PER_TURN
from showring_engine.game import Encoding, State

_MOST: Final = 255
"""A count that could go beyond a byte stops here."""
_STEPS: Final = 8
_SHAPES: Final = 8


def _count(out: bytearray, at: i64) -> None:
    out[at] = min(out[at] + 1, _MOST)


@final
class ForeverHomeEncoding(Encoding):
    """Version 1. An action's index names a card by its place, face up or in the hand, and its code by id."""

    def __init__(self, box: Box) -> None:
        players, slots, size, cards = int(box.players), int(box.slots), int(box.grid.size), len(box.cards)
        rehomings = codes.CARD + slots
        placings = rehomings + size * HOMES
        moves = placings + BREEDS * size
        completions = moves + size * _STEPS
        super().__init__(completions + HAND_LIMIT * size * _SHAPES)
        self._first_rehoming: i64 = rehomings
        self._first_placing: i64 = placings
        self._first_move: i64 = moves
        self._first_completion: i64 = completions
        self._targets = bytes(
            [move // _STEPS if target < 0 else target for move, target in enumerate(box.grid.targets)]
        )
        """Where each move leads. One off the shelter leads to the dog's own cell, which is never empty."""
        rows, columns = int(box.grid.rows), int(box.grid.columns)
        self._phase: i64 = self.add("phase", (4,))
        self._seat: i64 = self.add("seat", (players,))
        self._to_act: i64 = self.add("to_act", (players,))
        self._actions_left: i64 = self.add("actions_left", (1,), ACTIONS_PER_TURN)
        self._ending: i64 = self.add("ending", (1,))
        self._rounds_left: i64 = self.add("rounds_left", (1,), _MOST)
        self._supply: i64 = self.add("supply", (2,), _MOST)
        self._graduating: i64 = self.add("graduating", (rows, columns))
        self._graduates_left: i64 = self.add("graduates_left", (1,), size)
        self._commendations: i64 = self.add("commendations", (scoring.BOXES, BREEDS))
        self._in_play: i64 = self.add("home_cards", (sum(map(len, box.home_cards)),))
        self._dogs: i64 = self.add("dogs", (BREEDS,), slots)
        self._pool: i64 = self.add("pool", (BREEDS,), DRAFTED * players)
        self._cards: i64 = self.add("cards", (slots, cards))
        self._shelters: i64 = self.add("shelters", (players, BREEDS, rows, columns))
        self._hands: i64 = self.add("hands", (players, HAND_LIMIT, cards))
        self._dealt: i64 = self.add("dealt", (players,), DEALT)
        self._completed: i64 = self.add("completed", (players, cards))
        self._homes: i64 = self.add("homes", (players, HOMES, BREEDS), _MOST)
        self._scores: i64 = self.add("scores", (players,), _MOST)

    def observe(self, state: State, seat: i64, out: bytearray, at: i64) -> None:
        table = table_of(state)
        players, scores = table.box.players, scoring.scores(table)
        self._write_turn(table, seat, out, at)
        self._write_middle(table, out, at)
        for later in range(players):
            other = (seat + later) % players
            self._write_player(table.box, table.players[other], later, out, at)
            out[at + self._scores + later] = min(scores[other], _MOST)

    def _write_turn(self, table: Table, seat: i64, out: bytearray, at: i64) -> None:
        out[at + self._seat + seat] = 1
        if table.phase != OVER:
            out[at + self._phase + table.phase] = 1
            out[at + self._to_act + (table.seat - seat) % table.box.players] = 1
        out[at + self._actions_left] = table.actions_left
        out[at + self._ending] = 1 if table.ending else 0
        out[at + self._rounds_left] = min(table.box.max_rounds - table.round, _MOST)
        if table.phase == REHOMING:
            out[at + self._graduates_left] = table.graduates_left
            for cell in cells.listed(table.graduating):
                out[at + self._graduating + cell] = 1

    def _write_middle(self, table: Table, out: bytearray, at: i64) -> None:
        """What lies between the players."""
        out[at + self._supply] = min(table.bag_size, _MOST)
        out[at + self._supply + 1] = min(table.deck_size, _MOST)
        for box in range(i64(scoring.BOXES)):
            out[at + self._commendations + BREEDS * box + table.commended[box]] = 1
        for home_card in table.home_cards:
            out[at + self._in_play + home_card.number] = 1
        for breed in table.dogs:
            if breed != NONE:
                _count(out, at + self._dogs + breed)
        for breed in table.pool:
            _count(out, at + self._pool + breed)
        for slot in range(table.box.slots):
            if table.cards[slot] != NONE:
                out[at + self._cards + slot * len(table.box.cards) + table.cards[slot]] = 1

    def _write_player(self, box: Box, player: Player, later: i64, out: bytearray, at: i64) -> None:
        """`later` counts seats from the observer's, which alone sees its own dealt cards."""
        cards, dogs = i64(len(box.cards)), player.shelter.dogs()
        while dogs:
            cell = cells.first(dogs)
            plane = BREEDS * later + player.shelter.breed_at(cell)
            out[at + self._shelters + plane * box.grid.size + cell] = 1
            dogs = cells.rest(dogs)
        hidden: i64 = player.dealt if later else 0
        for place in range(hidden, i64(len(player.hand))):
            spot = HAND_LIMIT * later + player.unnamed + place
            out[at + self._hands + spot * cards + player.hand[place]] = 1
        out[at + self._dealt + later] = player.dealt + player.unnamed
        for card in player.completed:
            out[at + self._completed + later * cards + card] = 1
        for dog in player.rehomed:
            _count(out, at + self._homes + (HOMES * later + dog % HOMES) * BREEDS + dog // HOMES)

    def mask(self, state: State, out: bytearray, at: i64) -> None:
        """Listing the many placings and moves would cost more than all the rest of a step."""
        table = table_of(state)
        player, grid = table.players[table.seat], table.box.grid
        dogs = player.shelter.dogs()
        if table.phase != ACTING or not dogs or dogs == grid.everywhere:  # Only then may a player be stuck.
            super().mask(state, out, at)
            return
        for slot in range(table.box.slots):
            if table.cards[slot] != NONE and player.cards_held() < HAND_LIMIT:
                out[at + codes.CARD + slot] = 1
        empty = bytearray(grid.size)
        for cell in range(grid.size):
            empty[cell] = 1 - ((dogs >> cell) & 1)
        for breed in table.dogs:
            first = at + self._first_placing + breed * grid.size
            if breed != NONE:
                out[first : first + grid.size] = empty
        left = dogs
        while left:
            first = _STEPS * cells.first(left)
            for move in range(first, first + _STEPS):
                out[at + self._first_move + move] = empty[self._targets[move]]
            left = cells.rest(left)

    def index(self, state: State, action: i64) -> i64:
        table = table_of(state)
        size = table.box.grid.size
        if action >= codes.COMPLETE:
            card, cell, shape = codes.card_cell_and_shape(table.box, action)
            player = table.players[table.seat]
            place = player.unnamed + slot_of(player.hand, card)
            return self._first_completion + (place * size + cell) * _SHAPES + shape
        if action >= codes.MOVE:
            return self._first_move + action - codes.MOVE
        if action >= codes.DOG:
            breed, cell = codes.breed_and_cell(action)
            return self._first_placing + breed * size + cell
        if action >= codes.REHOME:
            return self._first_rehoming + action - codes.REHOME
        return codes.CARD + slot_of(table.cards, action - codes.CARD) if action >= codes.CARD else action

    def action(self, state: State, index: i64) -> i64:
        table = table_of(state)
        size = table.box.grid.size
        if index >= self._first_completion:
            spot, shape = (
                (index - self._first_completion) // _SHAPES,
                (index - self._first_completion) % _SHAPES,
            )
            player = table.players[table.seat]
            return codes.complete(table.box, player.hand[spot // size - player.unnamed], spot % size, shape)
        if index >= self._first_move:
            return codes.MOVE + index - self._first_move
        if index >= self._first_placing:
            spot = index - self._first_placing
            return codes.placing(
                codes.DRAFT if table.phase == DRAFTING else codes.DOG, spot // size, spot % size
            )
        if index >= self._first_rehoming:
            return codes.REHOME + index - self._first_rehoming
        return codes.CARD + table.cards[index - codes.CARD] if index >= codes.CARD else index
