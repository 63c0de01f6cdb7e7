"""What a game declares about itself. It is not compiled, since mypyc would drop these classes' docstrings."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from showring_engine.errors import InputError

if TYPE_CHECKING:
    from showring_engine.game import Json, Rules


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


class Game:
    """What a package registers under the `showring.games` entry point."""

    id: str
    title: str
    credit: str
    min_players: int
    max_players: int
    rules_version: int
    """The newest. Raise it when a seed and its actions would give another match, and keep the old ones."""
    options: tuple[Option, ...] = ()

    def rules(self, players: int, options: Json, components: Json, version: int) -> Rules:
        """All arguments have been checked, and `options` has every option's value."""
        raise NotImplementedError

    def view_schema(self) -> Json:
        """A JSON Schema that every view and full view satisfies."""
        raise NotImplementedError

    def components(self, version: int) -> Json:
        """The built-in components of a rules version, in the form that `check_components` returns."""
        return {}

    def check_components(self, typed: Json, players: int) -> Json:
        """A components file's content in one tidy form, which must pass again unchanged.

        Raises `InputError`, naming the piece and the fault.
        """
        raise InputError(f"{self.id} has no components to replace")
