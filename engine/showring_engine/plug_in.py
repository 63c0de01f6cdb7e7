"""The class that a game registers. It is not compiled, so that `help` shows its docstrings."""

from showring_engine.dealing import Dealer
from showring_engine.declarations import Option
from showring_engine.errors import InputError
from showring_engine.game import Json, Rules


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

    def dealer(self, rules: Rules) -> Dealer | None:
        """What sets up a match of these rules from a written deal. By default the game takes none."""
        return None
