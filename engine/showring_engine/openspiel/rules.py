"""Setting up a match of an OpenSpiel game, from a seed or from a view. An action's text is its number."""

import re
from operator import index

from showring_engine.chance import Chance, Rng
from showring_engine.errors import InputError, UnreadableAction, quoted
from showring_engine.game import Capabilities, Json, Rules, Valuation, unreadable_view, within
from showring_engine.openspiel.catalogue import Entry
from showring_engine.openspiel.library import library
from showring_engine.openspiel.state import CHANCE, OpenSpielState, label_of, made_up_seed

OPENING_MOVES = "opening_moves"
_NUMBER = re.compile(r"[0-9]{1,9}")


class OpenSpielRules(Rules):
    def __init__(self, name: str, entry: Entry, players: int, options: Json) -> None:
        parameters = options | dict(entry.fixed) | ({"players": players} if entry.most_players > 2 else {})
        self._opening_moves: int = parameters.pop(OPENING_MOVES, 0)
        self._game = library().load_game(name, parameters)
        self.entry = entry
        self.actions: int = self._game.num_distinct_actions()

    def start(self, seed: str) -> OpenSpielState:
        """Records depend on how the opening is drawn. No move of it ends the match."""
        position, chance = self._game.new_initial_state(), Chance(seed, "opening")
        for _ in range(self._opening_moves):
            legal = position.legal_actions()
            chance.shuffle(legal)
            children = map(position.child, legal)
            position = next((child for child in children if not child.is_terminal()), position)
        return OpenSpielState(self, self.entry, position, seed)

    def sample(self, view: Json, seat: int, rng: Rng) -> OpenSpielState:
        try:
            history = list(view["history"])
            set_up = within("set_up", view["set_up"], 0, len(history))
        except (LookupError, TypeError) as error:
            raise unreadable_view(error) from None
        position, played = self._game.new_initial_state(), []
        for place, action in enumerate(history):
            if type(action) is not int or action not in position.legal_actions():
                raise InputError(f"in this view, history[{place}] is {quoted(action)}, which is not legal")
            if place >= set_up and position.current_player() != CHANCE:
                played.append(label_of(position, action))
            position.apply_action(action)
        if position.is_chance_node():
            raise InputError("in this view, the history stops before a roll or a draw")
        state = OpenSpielState(self, self.entry, position, made_up_seed(rng))
        state.set_up, state.played = set_up, played
        return state

    def action_text(self, action: int) -> str:
        if not 0 <= action < self.actions:
            raise UnreadableAction(f"this game's actions are 0 to {self.actions - 1}")
        return str(index(action))

    def parse_action(self, text: str) -> int:
        if not _NUMBER.fullmatch(text.strip()) or int(text) >= self.actions:
            raise UnreadableAction(
                f"{quoted(text)} is neither an action's number, from 0 to {self.actions - 1}, "
                "nor the label of a legal action"
            )
        return int(text)

    def board(self, view: Json) -> str:
        board: str = view["board"]
        if not self.entry.fen:
            return board
        first = self._game.new_initial_state().current_player()
        return f"Seat {first} is {self.entry.fen}, in capitals.\n{board}"

    def search_nodes(self) -> int:
        return self.entry.nodes

    def valuation(self) -> Valuation:
        return Valuation(trials=self.entry.nodes, luck_in_play=not self.entry.opening)

    def capabilities(self) -> Capabilities:
        return Capabilities(
            luck=not self.entry.opening or self._opening_moves > 0, secrets=False, labels=True
        )


def view_schema(entry: Entry) -> Json:
    def array(kind: str, description: str) -> Json:
        return {"description": description, "type": "array", "items": {"type": kind}}

    pieces = "a piece's letter, with capitals for White" if entry.fen else "x for seat 0, o for seat 1"
    rows = array(
        "string", f"The board from the top, as rows[row][column]: {pieces}, or a dot if it is empty."
    )
    properties = {
        "to_act": {"type": ["integer", "null"], "minimum": 0},
        **({"rows": rows} if entry.rows else {}),
        "board": {"description": "The position as text.", "type": "string"},
        "observation": {"description": "OpenSpiel's tensor for the seat to act, flat.", "type": "array"},
        "observation_shape": array("integer", "The shape of that tensor."),
        "labels": {
            "description": "The label of each legal action, by its text.",
            "type": "object",
            "additionalProperties": {"type": "string"},
        },
        "played": array("string", "The label of each action that the seats have made."),
        "history": array("integer", "OpenSpiel's history, with the opening moves and the luck."),
        "set_up": {"description": "How much of the history came before any seat acted.", "type": "integer"},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A view of an OpenSpiel game",
        "type": "object",
        "properties": properties,
        "required": list(properties),
    }
