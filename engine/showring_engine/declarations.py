"""What a game declares about itself. It is not compiled, since mypyc would drop these classes' docstrings."""

from typing import NamedTuple


class Option(NamedTuple):
    """A setting of a game. Its type is its default's: a flag, a whole number or one of `choices`."""

    name: str
    default: bool | int | str
    help: str
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = 1_000_000


class Valuation(NamedTuple):
    """What `expert` and analysis need to know of a game's `chances` and `action_value`."""

    calibrated: bool = False
    """Whether the chances were fitted to real results, so that 0.7 comes true 70% of the time.

    Without that, analysis marks only the mistakes that it can prove.
    """
    trials: int = 200
    """How many times to call `action_value` for a decision. 0 says that every world gives the same value."""
    luck_scale: float = 0.5
    """The share of the measured luck to take out of a result. A rough value does better with less."""
    lookahead: int = 9
    """The most actions in a win that is proven by search. 0 if `action_value` sees such wins by itself."""
    luck_in_play: bool = True
    """Whether anything is rolled or drawn after the set-up."""


class Capabilities(NamedTuple):
    """What a game declares of itself, as it is set up. `check_game` holds it to each declaration."""

    luck: bool = True
    """Whether the seed makes a difference. Without luck, every deal of a tournament is the same."""
    secrets: bool = True
    """Whether anything but future luck is hidden. Without secrets, all views of a position are equal."""
    labels: bool = False
    """Whether `State.action_label` is overridden. Views then have the keys `labels` and `played`."""
    encodings: int = 0
    """The newest version that `Rules.encoding` gives, or 0 if the game has no encoding."""
