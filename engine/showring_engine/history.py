"""The actions of a match, as each seat is told of them. Nobody hears of another's action but by a `Step`."""

from functools import lru_cache
from typing import NamedTuple

from showring_engine.game import Rules, State


class Step(NamedTuple):
    """An action that has been made."""

    seat: int
    text: str
    told: tuple[str, ...] = ()
    """What each seat is told, and last a spectator. It is empty if all are told the text."""

    def seen_by(self, seat: int | None) -> tuple[int, str]:
        """Who acted, and what that seat, or with None a spectator, is told of it."""
        return self.seat, self.told[-1 if seat is None else seat] if self.told else self.text


def has_secret_actions(state: State) -> bool:
    return type(state).action_seen_by is not State.action_seen_by


def step_of(before: State, seat: int, action: int) -> Step:
    """The step of a seat's legal action. Only a game with secret actions needs the very state before it."""
    public = _public_step(before.rules, seat, action)
    if not has_secret_actions(before):
        return public
    everyone = [*range(len(before.scores())), None]
    told = tuple(public.text if each == seat else before.action_seen_by(action, each) for each in everyone)
    return public if set(told) == {public.text} else public._replace(told=told)


def label_seen_by(before: State, action: int, seat: int | None) -> str:
    """A legal action's label, or what that seat is told instead if the action is kept from it."""
    step = step_of(before, before.to_act() or 0, action)
    _, told = step.seen_by(seat)
    return before.action_label(action) if told == step.text else told


@lru_cache(maxsize=1 << 13)
def _public_step(rules: Rules, seat: int, action: int) -> Step:
    return Step(seat, rules.action_text(action))
