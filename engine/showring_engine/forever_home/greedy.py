"""The `greedy` bot: it weighs each sensible action by what it gains at once, and looks no further.

It reads only its own hand and what lies face up.
"""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from showring_engine.chance import Rng
from showring_engine.forever_home import cells, codes, legal, scoring
from showring_engine.forever_home.homes import HOMES
from showring_engine.forever_home.outlook import card_worth, home_worth, lead_in, lead_worth, time_left
from showring_engine.forever_home.plans import STEP, Goal, Planner
from showring_engine.forever_home.shelter import NONE
from showring_engine.forever_home.table import ACTING, COMPLETING, DRAFTING, REHOMING, Table
from showring_engine.forever_home.tallies import count, one_dog

_PER_DOG: Final = 0.4
_PER_NEIGHBOUR_OF_ITS_BREED: Final = 0.15
_ROOM_TO_MOVE: Final = 6
_TAKING: Final = 0.5
_TAKING_PER_CARD_HELD: Final = 0.08
_FACE_UP_SHARE: Final = 0.25
_FACE_UP_LIMIT: Final = 18


@mypyc_attr(acyclic=True)
class Choice:
    """A legal action, with the points that it is likely to gain."""

    def __init__(self, action: i64, gain: float) -> None:
        self.action = action
        self.gain = gain


def greedy_action(table: Table, rng: Rng) -> i64:
    best: i64 = NONE
    most, ties = 0.0, 0
    for choice in choices(table):
        if best == NONE or choice.gain > most:
            best, most, ties = choice.action, choice.gain, 1
        elif choice.gain == most:
            ties += 1
            if not rng.below(ties):
                best = choice.action
    return best


def favourites(table: Table, most: int) -> list[Choice]:
    """At least one choice, and at most that many: the greatest gain first, and then the lowest code."""
    ranked = sorted([(-choice.gain, int(choice.action)) for choice in choices(table)])
    return [Choice(action, -loss) for loss, action in ranked[:most]]


def choices(table: Table) -> list[Choice]:
    """The sensible actions with their gains. There is at least one."""
    if table.phase == COMPLETING:
        return [Choice(action, _completion_gain(table, action)) for action in legal.legal_actions(table)]
    weighing = _Weighing(table)
    found = weighing.rehomings() if table.phase == REHOMING else weighing.actions()
    return found or [Choice(action, 0.0) for action in legal.legal_actions(table)]


def _completion_gain(table: Table, action: i64) -> float:
    """A card's points, less the dogs that it sends away, since those may spoil other matches."""
    card = table.box.cards[codes.card_cell_and_shape(table.box, action)[0]]
    return float(card.points - card.graduates)


@mypyc_attr(acyclic=True)
class _Weighing:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._grid = table.box.grid
        self._player = table.players[table.seat]
        self._empty = self._grid.everywhere & ~self._player.shelter.dogs()
        self._time = time_left(table)
        on_offer = table.pool if table.phase == DRAFTING else table.dogs
        self._planner = Planner(self._grid, self._player.shelter, on_offer)
        self._kind: i64 = codes.DRAFT if table.phase == DRAFTING else codes.DOG
        self._goals = [self._planner.goal(table.box.cards[card]) for card in self._player.hand]
        self._choices: list[Choice] = []

    def rehomings(self) -> list[Choice]:
        table, tallies = self._table, self._player.tallies
        if not table.box.exact_graduation:
            self._choices.append(Choice(codes.DONE, 0.0))
        hope = self._time or (0.5 if table.graduates_left > 1 else 0.0)
        worths = [home_worth(table, home, tallies[home], hope) for home in range(i64(HOMES))]
        for cell in cells.listed(table.graduating):
            breed = self._player.shelter.breed_at(cell)
            loss = self._setback(cells.only(cell)) + self._dog_worth(breed, -1)
            box = legal.slot_of(table.commended, breed)
            kind = scoring.BOX_KINDS[box]
            commended = 0.0 if kind == scoring.TRAINING else self._lead_gain(box, 1)
            for home in range(i64(HOMES)):
                tally: i64 = tallies[home]
                gain = home_worth(table, home, tally + one_dog(breed), hope) - worths[home]
                if kind == scoring.REHOMED or table.box.across_counts_dogs or not count(tally, breed):
                    gain += commended
                self._choices.append(Choice(codes.rehome(cell, home), gain - loss))
        return self._choices

    def actions(self) -> list[Choice]:
        for goal in self._goals:
            self._work_toward(goal, True)
        if self._table.phase == ACTING and self._player.cards_held() < legal.HAND_LIMIT:
            for card in self._table.cards:
                if card != NONE:
                    self._consider_taking(card)
        self._add_idle_actions()
        for choice in self._choices:
            choice.gain += self._side_effects(choice.action)
        return self._choices

    def _add(self, action: i64, gain: float) -> None:
        for choice in self._choices:
            if choice.action == action:
                choice.gain += gain
                return
        self._choices.append(Choice(action, gain))

    def _in_time(self, effort: i64) -> bool:
        return self._time > 0.0 or effort <= STEP * self._table.actions_left + 1

    def _work_toward(self, goal: Goal, held: bool) -> None:
        if not self._in_time(goal.effort if held else goal.effort + STEP):
            return
        gain = card_worth(goal.card, max(0, goal.effort - STEP)) - card_worth(goal.card, goal.effort)
        for action in self._planner.steps(goal, self._kind):
            # `_side_effects` charges for using a reserved cell, which is no harm to this goal.
            refund = _loss(goal) if held and goal.reserved & self._touched(action) else 0.0
            self._add(action, gain + refund if held else _FACE_UP_SHARE * gain)

    def _consider_taking(self, card: i64) -> None:
        held = len(self._player.hand)
        face = self._table.box.cards[card]
        goal = self._planner.goal(face, _FACE_UP_LIMIT) if held > 1 else self._planner.goal(face)
        share = _TAKING - _TAKING_PER_CARD_HELD * float(held) if goal.effort else _TAKING
        in_time = self._in_time(goal.effort + STEP)
        self._add(codes.CARD + card, share * card_worth(face, goal.effort) if in_time else 0.0)
        if goal.effort <= 2 * STEP:
            self._work_toward(goal, False)

    def _add_idle_actions(self) -> None:
        """Each breed on offer goes beside its own kind, clear of the plans. A crowded shelter shuffles."""
        free = self._empty
        for goal in self._goals:
            if free & ~goal.reserved:
                free &= ~goal.reserved
        if not free:
            return
        for breed in cells.listed(self._planner.breeds):
            near = free & self._grid.around(self._player.shelter.dogs_of(breed))
            self._add(codes.placing(self._kind, breed, self._grid.most_central(near or free)), 0.0)
        if self._table.phase == ACTING and cells.size(self._empty) < _ROOM_TO_MOVE:
            target = cells.first(free)
            for source in cells.listed(self._grid.neighbours[target] & ~self._empty):
                self._add(codes.move(source, self._grid.step_between(source, target)), 0.0)

    def _touched(self, action: i64) -> i64:
        if action < codes.MOVE:
            return cells.only(codes.breed_and_cell(action)[1])
        source, target = codes.source_and_target(self._table.box, action)
        return cells.only(source) | cells.only(target)

    def _side_effects(self, action: i64) -> float:
        if action < codes.DOG:
            return 0.0
        gain = -self._setback(self._touched(action))
        if action < codes.MOVE:
            breed, cell = codes.breed_and_cell(action)
            kin = cells.size(self._player.shelter.dogs_of(breed) & i64(self._grid.neighbours[cell]))
            gain += self._dog_worth(breed, 1) + self._time * _PER_NEIGHBOUR_OF_ITS_BREED * float(kin)
        return gain

    def _setback(self, touched: i64) -> float:
        """What the cards in hand lose when these cells are put to another use."""
        loss = 0.0
        for goal in self._goals:
            if goal.reserved & touched and self._in_time(goal.effort):
                loss += _loss(goal)
        return loss

    def _dog_worth(self, breed: i64, change: i64) -> float:
        """One dog more or one fewer in the shelter: for later cards, and for a commendation."""
        room = min(1.0, float(cells.size(self._empty) - _ROOM_TO_MOVE) / float(_ROOM_TO_MOVE))
        worth = _PER_DOG * room * self._time
        box = legal.slot_of(self._table.commended, breed)
        if scoring.BOX_KINDS[box] == scoring.TRAINING:
            worth += abs(self._lead_gain(box, change))
        return worth

    def _lead_gain(self, box: i64, change: i64) -> float:
        lead = lead_in(self._table, self._player, box)
        return lead_worth(box, lead + change, self._time) - lead_worth(box, lead, self._time)


def _loss(goal: Goal) -> float:
    return card_worth(goal.card, goal.effort) - card_worth(goal.card, goal.effort + STEP)
