"""The interface that every game implements: its `plug_in.Game` makes `Rules`, which start a `State`."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from math import prod
from operator import index
from types import MethodDescriptorType
from typing import Any, Final, NamedTuple, SupportsIndex

from mypy_extensions import i64, mypyc_attr

from showring_engine.chance import Rng
from showring_engine.declarations import Capabilities as Capabilities
from showring_engine.declarations import Option as Option
from showring_engine.declarations import Valuation as Valuation
from showring_engine.errors import IllegalAction, InputError, quoted

Json = dict[str, Any]

CODE_LIMIT: Final = 1 << 35
"""Action codes are below this, so that a record can hold them."""
_ROLLOUT_STEPS: Final = 1000
_ESTIMATES: Final = 16
_REDRAWS: Final = 8


@mypyc_attr(allow_interpreted_subclasses=True)
class State:
    """One match at one moment. Actions are small whole numbers; `rules` turns them to and from text."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __init_subclass__(cls) -> None:
        # A compiled `apply` cannot be passed more than 64 bits, so calls from Python get checked on the way.
        if isinstance(vars(cls).get("apply"), MethodDescriptorType):
            setattr(cls, "apply", State._apply_any_integer)  # noqa: B010

    def _apply_any_integer(self, action: SupportsIndex) -> None:
        code = action if isinstance(action, int) else index(action)
        if not 0 <= code < CODE_LIMIT:
            raise IllegalAction("no action has that code")
        self.apply(code)

    def to_act(self) -> int | None:
        """The seat whose action is awaited, or None when the match is over."""
        raise NotImplementedError

    def legal_actions(self) -> list[int]:
        """Order is stable, because seeded bots pick by index. Empty only when the match is over."""
        raise NotImplementedError

    def apply(self, action: i64) -> None:
        """Make an action, or raise `IllegalAction` with the reason and change nothing."""
        raise NotImplementedError

    def clone(self) -> State:
        """A copy that plays on independently, with the same luck to come."""
        raise NotImplementedError

    def view(self, seat: int | None) -> Json:
        """What a seat may know, or with None a spectator. The caller may keep and change it."""
        raise NotImplementedError

    def scores(self) -> list[int]:
        """Each seat's score as things stand."""
        raise NotImplementedError

    def ending(self) -> str:
        """A word for how the match ended. It is asked only of a match that is over."""
        raise NotImplementedError

    # The rest have defaults. Override them for a tie-break, for secrets, or for stronger and faster bots.

    def ranks(self) -> list[int]:
        """For each seat, 1 plus the number of seats ahead of it."""
        scores = self.scores()
        return [1 + len([other for other in scores if other > score]) for score in scores]

    def full_view(self) -> Json:
        """The view with every secret in it, for replays."""
        return self.view(None)

    def action_label(self, action: int) -> str:
        """What people call a legal action in this position, if that says more than its text.

        A bot may answer with it. No two legal actions may have the same label.
        """
        return self.rules.action_text(action)

    def action_seen_by(self, action: int, seat: int | None) -> str:
        """What another seat, or with None a spectator, is told of a legal action. By default, its text."""
        return self.rules.action_text(action)

    def resample(self, seat: int, rng: Rng) -> State:
        """A state that `seat` cannot tell from this one, drawn from its view alone."""
        return self.rules.sample(self.view(seat), seat, rng)

    def random_action(self, rng: Rng) -> i64:
        """The legal action at index `rng.below(number of legal actions)`."""
        legal = self.legal_actions()
        return legal[rng.below(len(legal))]

    def greedy_action(self, rng: Rng) -> i64:
        """What `greedy` plays, using no secret. By default, the action that most raises the seat's lead."""
        seat = self.to_act()
        assert seat is not None
        guess = self.resample(seat, rng)
        legal = self.legal_actions()
        leads = []
        for action in legal:
            scores = state_after(guess, action).scores()
            own = scores.pop(seat)
            leads.append(own - max(scores))
        top = max(leads)
        best = [legal[place] for place in range(len(legal)) if leads[place] == top]
        return best[rng.below(len(best))]

    def candidates(self) -> list[int]:
        """The legal actions that `search` should try, the most promising first. By default, all."""
        return self.legal_actions()

    def estimate(self, rng: Rng) -> list[float]:
        """For `search`, the share of its opponents that each seat can expect to beat, from 0 to 1.

        It is asked of a sampled state that is not over, and may play on in it. By default it plays at random.
        """
        for _ in range(_ROLLOUT_STEPS):
            if self.to_act() is None:
                break
            self.apply(self.random_action(rng))
        return shares(self.ranks())

    def redraw(self, rng: Rng) -> State:
        """The same position, hidden cards included, with all future luck drawn afresh from `rng` alone.

        A game that leaves this out has no measure of luck.
        """
        raise NotImplementedError

    def outcomes(self, action: int, rng: Rng) -> list[tuple[float, State]]:
        """The states that a legal action may lead to as luck falls, each with its probability.

        It may be a fair sample of them, and is empty if no luck is drawn. By default it samples by `redraw`.
        """
        twins = [self.redraw(rng) for _ in range(_REDRAWS)]
        for twin in twins:
            twin.apply(action)
        return [(1.0 / _REDRAWS, twin) for twin in twins]

    def chances(self, rng: Rng) -> list[float]:
        """The share of its opponents that each seat can expect to beat, in a match that is not over.

        It may use hidden cards but no future luck, and changes nothing. By default, a mean of estimates.
        """
        seat = self.to_act()
        assert seat is not None
        found = [self.resample(seat, rng).estimate(rng) for _ in range(_ESTIMATES)]
        return [sum([each[other] for each in found]) / _ESTIMATES for other in range(len(found[0]))]

    def best_chances(self) -> list[float] | None:
        """The chances if the seat to act ends its turn as well as it can, by the same rules as `chances`.

        With them, luck is measured by what each seat makes of its turns. By default there are none.
        """
        return None

    def shortlist(self) -> list[int]:
        """The legal actions that `expert` and analysis should weigh. By default, the candidates."""
        return self.candidates()

    def action_value(self, action: int, rng: Rng) -> float:
        """The share that the seat to act can expect after a legal action. By default, one estimate.

        It is asked of a sampled state, so it may use that state's secrets and luck. It changes nothing.
        """
        seat = self.to_act()
        assert seat is not None
        after = state_after(self, action)
        return (shares(after.ranks()) if after.to_act() is None else after.estimate(rng))[seat]

    # Left to themselves, `copy` and `pickle` drop the attributes of a plain subclass of a compiled class.

    def __reduce__(self) -> tuple[Any, ...]:
        return _by_attributes(self, {"rules": self.rules})

    def __copy__(self) -> State:
        if not hasattr(self, "__dict__"):
            return self.clone()
        kind: Any = type(self)
        twin: State = kind.__new__(kind)
        twin.rules = self.rules
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: dict[int, object]) -> State:
        twin = self.__copy__()
        if hasattr(self, "__dict__"):
            memo.update({id(self): twin, id(self.rules): self.rules})
            vars(twin).update(deepcopy(vars(self), memo))
        return twin


def state_after(state: State, action: int) -> State:
    """A copy of the state, in which the action has been made."""
    after = state.clone()
    after.apply(action)
    return after


def _by_attributes(thing: object, inherited: Json) -> tuple[Any, ...]:
    """How to pickle an object of a plain class. `pickling.py` has the way for compiled ones."""
    return _blank, (type(thing),), inherited | vars(thing)


def _blank(kind: Any) -> Any:
    return kind.__new__(kind)


def within(name: str, number: object, least: int, most: int) -> int:
    """A number from a view that is being sampled. Raises `InputError` unless it is whole and in range."""
    if isinstance(number, int) and least <= number <= most:
        return number
    raise InputError(f"in this view, {name} is {quoted(number)}, but must be from {least} to {most}")


def place_among(kind: str, name: object, names: Sequence[str]) -> int:
    """The index of a name from a view that is being sampled. Raises `InputError` if there is no such."""
    if isinstance(name, str) and name in names:
        return names.index(name)
    raise InputError(f"this is not a view of this game, which has no {kind} {quoted(name)}")


def unreadable_view(error: Exception) -> InputError:
    """The error for a view that could not be read."""
    if isinstance(error, InputError):
        return error
    if isinstance(error, KeyError):
        return InputError(f"this is not a view of this game: {quoted(error.args[0])} is missing or unknown")
    return InputError("this is not a view of this game: a part of it has the wrong type or length")


def shares(ranks: list[int]) -> list[float]:
    """The share of its opponents that each seat beats, a tie counting half."""
    beaten = [
        sum(1.0 if other > rank else 0.5 if other == rank else 0.0 for other in ranks) for rank in ranks
    ]
    return [(count - 0.5) / (len(ranks) - 1) for count in beaten]


def logistic(log_odds: float) -> float:
    """Very nearly 1 / (1 + e^-x). `math.exp` may differ between systems in its last digit; this cannot."""
    odds = 1.0 + min(abs(log_odds), 20.0) / 1024.0
    for _squaring in range(i64(10)):  # Compiled, a variable called `_` is a Python object.
        odds *= odds
    return (odds if log_odds > 0.0 else 1.0) / (1.0 + odds)


@mypyc_attr(allow_interpreted_subclasses=True)
class Rules:
    """A game with its players, options and components fixed. It holds what all such matches share."""

    def __init_subclass__(cls) -> None:
        # A compiled `action_text` takes only an `int`, and callers also have NumPy's integers.
        if isinstance(vars(cls).get("action_text"), MethodDescriptorType):
            setattr(cls, "action_text", Rules._text_of_any_integer)  # noqa: B010

    def _text_of_any_integer(self, action: SupportsIndex) -> str:
        return self.action_text(action if isinstance(action, int) else index(action))

    def __reduce__(self) -> tuple[Any, ...]:
        return _by_attributes(self, {})

    def __deepcopy__(self, memo: dict[int, object]) -> Rules:
        return self  # No match changes them.

    def start(self, seed: str) -> State:
        """A match as set up. All of its luck comes from the seed, through `Chance`."""
        raise NotImplementedError

    def sample(self, view: Json, seat: int, rng: Rng) -> State:
        """A full state that gives `seat` this view, with every secret and all future luck guessed."""
        raise NotImplementedError

    def action_text(self, action: int) -> str:
        """An action as bots and people write it."""
        raise NotImplementedError

    def parse_action(self, text: str) -> int:
        """The action for a text in any letter case and spacing.

        Raises `UnreadableAction`, or `IllegalAction` if it reads but could never be legal.
        """
        raise NotImplementedError

    def board(self, view: Json) -> str:
        """A view, or a full view, drawn as plain text."""
        raise NotImplementedError

    def search_nodes(self) -> int:
        """How many positions `search` estimates for a decision, unless it is told."""
        return 200

    def valuation(self) -> Valuation:
        """How far this game's values can be trusted, and how `expert` should sample them."""
        return Valuation()

    def capabilities(self) -> Capabilities:
        """What this game declares of itself. By default, it has luck and secrets."""
        return Capabilities()

    def encoding(self, version: int) -> Encoding:
        """A version from 1 to `capabilities().encodings`. Trained weights depend on it, so none changes."""
        raise NotImplementedError


class Part(NamedTuple):
    """A named run of an observation's numbers. Each is from 0 to `most`, and the last axis varies fastest."""

    name: str
    start: int
    stop: int
    shape: tuple[int, ...]
    most: int


@mypyc_attr(allow_interpreted_subclasses=True)
class Encoding:
    """A game as numbers to learn from: an index for each action, and a row of bytes for what a seat sees.

    A subclass lays the row out with `add`, and fills it in `observe`.
    """

    def __init__(self, actions: int) -> None:
        self.actions: i64 = actions
        """How many action indices there are."""
        self.size: i64 = 0
        """How many bytes an observation has."""
        self.parts: list[Part] = []

    def add(self, name: str, shape: tuple[int, ...], most: int = 1) -> int:
        """Append a part to the observation, and give the place where it starts."""
        start = int(self.size)
        self.size += prod(shape)
        self.parts.append(Part(name, start, int(self.size), shape, most))
        return start

    def observe(self, state: State, seat: i64, out: bytearray, at: i64) -> None:
        """Write what a seat's view shows, and no more, into the `size` zeros that start at `out[at]`."""
        raise NotImplementedError

    def index(self, state: State, action: i64) -> i64:
        """The index of a legal action. By default it is the action's code."""
        return action

    def action(self, state: State, index: i64) -> i64:
        """The legal action that has this index. It is asked only of an index that the mask allows."""
        return index

    def mask(self, state: State, out: bytearray, at: i64) -> None:
        """Write a 1 for each legal action into the `actions` zeros that start at `out[at]`."""
        for action in state.legal_actions():
            out[at + self.index(state, action)] = 1
