"""Actions as text."""

import re
import unicodedata
from typing import Final

from showring_engine.errors import IllegalAction, UnreadableAction, quoted, unknown
from showring_engine.forever_home import codes
from showring_engine.forever_home.box import Box
from showring_engine.forever_home.homes import KINDS
from showring_engine.forever_home.shelter import BREEDS
from showring_engine.names import fold

_FORMS: Final = {
    "draft": "draft BREED CELL",
    "dog": "dog BREED CELL",
    "card": "card ID",
    "move": "move CELL CELL",
    "pass": "pass",
    "complete": "complete ID CELL...",
    "rehome": "rehome CELL HOME",
    "done": "done",
}
_CELL: Final = re.compile("[a-z][0-9]{1,2}")
_MOST_WORDS: Final = 66


def caseless(name: str) -> str:
    """The same for every letter case, and for both ways that Unicode writes an accent."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).upper().casefold())


class Names:
    """Finds a name as people type it. `_` stands for `-`, unless two names differ in just that."""

    def __init__(self, kind: str, names: list[str]) -> None:
        self._kind = kind
        self._names = names
        self._numbers = {fold(caseless(name)): number for number, name in enumerate(names)}
        self._numbers.update({caseless(name): number for number, name in enumerate(names)})

    def find(self, typed: str) -> int | None:
        key = caseless(typed)
        return self._numbers.get(key, self._numbers.get(fold(key)))

    def read(self, typed: str) -> int:
        number = self.find(typed)
        if number is None:
            raise UnreadableAction(unknown(self._kind, typed, self._names))
        return number


class Notation:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._breeds = Names("breed", box.breeds)
        self._cards = Names("card", [card.id for card in box.cards])
        self._homes = Names("home", list(KINDS))
        self._texts: dict[int, str] = {}
        self._actions: dict[str, int] = {}

    def text(self, action: int) -> str:
        """An action's text. Raises `IllegalAction` for a number that is no action's code."""
        text = self._texts.get(action)
        if text is None:
            text = self._spell(action)
            if not text:
                shown = str(action) if abs(action) < 10**30 else "that number"
                raise IllegalAction(f"{shown} is not the code of an action")
            self._texts[action] = text
            self._actions[text] = action
        return text

    def _spell(self, action: int) -> str:
        box, names = self._box, self._box.grid.names
        # An `int`, because the action may be too large to compare with an `i64`.
        limit: int = codes.complete(box, len(box.cards), 0, 0)
        if not 0 <= action < limit:
            return ""
        if action < codes.CARD:
            return "pass" if action == codes.PASS else "done"
        if action < codes.REHOME:
            card = action - codes.CARD
            return f"card {box.cards[card].id}" if card < len(box.cards) else ""
        if action < codes.DOG:
            cell, home = codes.cell_and_home(action)
            return f"rehome {names[cell]} {KINDS[home]}" if cell < len(names) else ""
        if action < codes.MOVE:
            breed, cell = codes.breed_and_cell(action)
            verb = "dog" if action < codes.DRAFT else "draft"
            return f"{verb} {box.breeds[breed]} {names[cell]}" if breed < BREEDS and cell < len(names) else ""
        if action < codes.COMPLETE:
            source, target = codes.source_and_target(box, action)
            return f"move {names[source]} {names[target]}" if target >= 0 else ""
        return self._spell_completion(action)

    def _spell_completion(self, action: int) -> str:
        number, first_dog, shape = codes.card_cell_and_shape(self._box, action)
        card, grid = self._box.cards[number], self._box.grid
        if shape >= len(card.shapes):
            return ""
        cells = [grid.shifted(first_dog, down, right) for down, right in card.shapes[shape]]
        return "" if -1 in cells else " ".join(["complete", card.id] + [grid.names[cell] for cell in cells])

    def parse(self, text: str) -> int:
        known = self._actions.get(text)
        if known is not None:
            return known
        words = text.split(None, _MOST_WORDS) or [""]
        verb = words.pop(0).lower()
        if verb not in _FORMS:
            raise UnreadableAction(unknown("action", verb, _FORMS))
        wanted = _FORMS[verb].count(" ")
        if len(words) < wanted or (len(words) > wanted and verb != "complete"):
            raise UnreadableAction(f"{quoted(text)} is not of the form {_FORMS[verb]!r}")
        action = self._read(verb, words)
        self.text(action)
        return action

    def _read(self, verb: str, words: list[str]) -> int:
        if verb in ("pass", "done"):
            return codes.PASS if verb == "pass" else codes.DONE
        if verb == "card":
            return codes.CARD + self._cards.read(words[0])
        if verb == "rehome":
            home = self._homes.read(words[1])
            return codes.rehome(self._cell(words[0]), home)
        if verb == "move":
            return self._move(self._cell(words[0]), self._cell(words[1]))
        if verb == "complete":
            card = self._cards.read(words[0])
            return self._completion(card, sorted([self._cell(word) for word in words[1:]]))
        kind = codes.DOG if verb == "dog" else codes.DRAFT
        return codes.placing(kind, self._breeds.read(words[0]), self._cell(words[1]))

    def _cell(self, word: str) -> int:
        name, names = word.lower(), self._box.grid.names
        if name in names:
            return names.index(name)
        if _CELL.fullmatch(name):
            raise IllegalAction(f"{name} is off the shelter, which runs from a1 to {names[-1]}")
        raise UnreadableAction(f"{quoted(word)} is not a cell; write a column and a row, as in b3")

    def _move(self, source: int, target: int) -> int:
        names, targets = self._box.grid.names, self._box.grid.targets[8 * source : 8 * source + 8]
        if target not in targets:
            raise IllegalAction(f"move {names[source]} {names[target]}: those cells are not neighbours")
        return codes.move(source, targets.index(target))

    def _completion(self, number: int, cells: list[int]) -> int:
        card, grid = self._box.cards[number], self._box.grid
        for index, shape in enumerate(card.shapes):
            if [grid.shifted(cells[0], down, right) for down, right in shape] == cells:
                return codes.complete(self._box, number, cells[0], index)
        typed = " ".join([grid.names[cell] for cell in cells])
        pattern = "/".join(card.pattern)
        raise IllegalAction(f"complete {card.id} {typed}: the dogs of {pattern} do not stand like that")
