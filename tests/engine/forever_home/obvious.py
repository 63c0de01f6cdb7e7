"""Forever Home written the slow, obvious way, on full views. It shares no code with the engine."""

from collections import Counter
from copy import deepcopy
from functools import cache
from itertools import combinations, permutations, product


def place(cell):
    return int(cell[1]) - 1, "abcdefgh".index(cell[0])


def all_cells(pieces):
    size = pieces["shelter"]
    return [f"{letter}{row + 1}" for row in range(size["rows"]) for letter in "abcdefgh"[: size["columns"]]]


def turnings(pattern, mirror):
    for rows in [pattern, [row[::-1] for row in pattern]][: 1 + mirror]:
        for _ in range(4):
            rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
            yield [(y, x, mark) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."]


def matches(pattern, shelter, pieces, mirror):
    """Each group of dogs that fits, as cell names in reading order."""
    names = {place(cell): cell for cell in all_cells(pieces)}
    found = set()
    for marks, (row, column) in product(turnings(pattern, mirror), names):
        laid = [(names.get((row + y - marks[0][0], column + x - marks[0][1])), mark) for y, x, mark in marks]
        if all(cell and (cell in shelter) == (mark != "_") for cell, mark in laid):
            a, b = ({shelter[cell] for cell, mark in laid if mark == letter} for letter in "AB")
            if len(a) <= 1 and len(b) <= 1 and not a & b:
                found.add(tuple(cell for cell, mark in laid if mark != "_"))
    return found


def is_set(dogs, wanted, breeds):
    for a, b in permutations(breeds, 2):
        needed = Counter({"A": a, "B": b}.get(dog, dog) for dog in wanted if dog != "*")
        if not needed - Counter(dogs):
            return True
    return False


def home_points(card, dogs, breeds):
    if "variety" in card:
        return [0, *card["variety"]][len(set(dogs))]

    @cache
    def best(left):
        options = [0]
        for entry in card["sets"]:
            for group in set(combinations(left, len(entry["dogs"]))):
                if is_set(group, entry["dogs"], breeds):
                    others = Counter(left) - Counter(group)
                    options.append(entry["points"] + best(tuple(sorted(others.elements()))))
        return max(options)

    return best(tuple(sorted(dogs)))


class Obvious:
    def __init__(self, view, pieces, options):
        self.view, self.pieces, self.options = deepcopy(view), pieces, options
        self.faces = {card["id"]: card for card in pieces["training"]}
        seats = list(range(len(view["players"])))
        self.picks = (seats + seats[::-1])[1:]

    @property
    def me(self):
        return self.view["players"][self.view["to_act"]]

    def completions(self):
        return {
            " ".join(["complete", card, *cells])
            for card in self.me["hand"]
            for cells in matches(
                self.faces[card]["pattern"], self.me["shelter"], self.pieces, self.options["mirror"]
            )
        }

    def legal(self):
        view = self.view
        if view["phase"] == "over":
            return set()
        if view["phase"] == "complete":
            return self.completions()
        if view["phase"] == "rehome":
            found = {
                f"rehome {cell} {kind}" for cell in view["rehoming"]["cells"] for kind in self.me["homes"]
            }
            return found | ({"done"} if self.options["graduation"] == "up-to" else set())
        empty = [cell for cell in all_cells(self.pieces) if cell not in self.me["shelter"]]
        if view["phase"] == "draft":
            return {f"draft {dog} {cell}" for dog in view["pool"] for cell in empty}
        found = {f"dog {dog} {cell}" for dog in view["dogs"] if dog for cell in empty}
        found |= {f"card {card}" for card in view["cards"] if card and len(self.me["hand"]) < 5}
        for source, target in product(self.me["shelter"], empty):
            if all(abs(here - there) <= 1 for here, there in zip(place(source), place(target), strict=True)):
                found.add(f"move {source} {target}")
        return found or {"pass"}

    def apply(self, text):
        verb, *words = text.split()
        view, me = self.view, self.me
        view["actions_left"] -= view["phase"] == "action"
        if verb in ("draft", "dog"):
            me["shelter"][words[1]] = words[0]
            view["pool"].remove(words[0]) if verb == "draft" else self.refill("dogs", "bag", words[0])
        elif verb == "card":
            me["hand"].append(words[0])
            self.refill("cards", "deck", words[0])
        elif verb == "move":
            me["shelter"][words[1]] = me["shelter"].pop(words[0])
        elif verb == "complete":
            me["dealt"] -= words[0] in me["hand"][: me["dealt"]]
            me["hand"].remove(words[0])
            me["completed"].append(words[0])
            if len(me["completed"]) >= 7:
                view["ending"] = view["ending"] or "trained"
            view["rehoming"] = {"cells": words[1:], "left": self.faces[words[0]]["graduates"]}
        elif verb == "rehome":
            me["homes"][words[1]].append(me["shelter"].pop(words[0]))
            view["rehoming"]["cells"].remove(words[0])
            view["rehoming"]["left"] -= 1
        if verb == "done" or (view["rehoming"] and not view["rehoming"]["left"]):
            view["rehoming"] = None
        self.go_on()

    def refill(self, slots, pile, taken):
        view = self.view
        if not view[pile]:
            view["ending"] = view["ending"] or "supply"
        view[slots][view[slots].index(taken)] = view[pile].pop(0) if view[pile] else None
        view[f"{pile}_size"] = len(view[pile])

    def go_on(self):
        view = self.view
        if view["rehoming"] or self.completions():
            view["phase"] = "rehome" if view["rehoming"] else "complete"
        elif self.picks:
            view.update(phase="draft", to_act=self.picks.pop(0))
        elif view["actions_left"]:
            view["phase"] = "action"
        elif view["round"] and view["to_act"] < len(view["players"]) - 1:
            view.update(phase="action", to_act=view["to_act"] + 1, actions_left=2)
        elif view["ending"] or view["round"] == self.options["max_rounds"]:
            view.update(phase="over", to_act=None, ending=view["ending"] or "round-limit")
        else:
            view.update(phase="action", to_act=0, actions_left=2, round=view["round"] + 1)

    def counted(self, player, kind, breed):
        if kind == "training":
            return list(player["shelter"].values()).count(breed)
        if kind == "across" and self.options["across_counts"] == "homes":
            return sum(breed in home for home in player["homes"].values())
        return sum(home.count(breed) for home in player["homes"].values())

    def score(self, player):
        cards = {card["id"]: card for card in self.pieces["homes"]}
        homes = {
            kind: home_points(cards[self.view["home_cards"][kind]], dogs, self.pieces["breeds"])
            for kind, dogs in player["homes"].items()
        }
        paid = {}
        for kind, boxes in {"training": [3, 1], "rehomed": [3, 2, 1], "across": [3, 1]}.items():
            paid[kind] = 0
            for breed, points in zip(self.view["commendations"][kind], boxes, strict=True):
                highest = max(self.counted(other, kind, breed) for other in self.view["players"])
                paid[kind] += points * (0 < highest == self.counted(player, kind, breed))
        trained = sum(self.faces[card]["points"] for card in player["completed"])
        total = trained + sum(homes.values()) + sum(paid.values())
        return {"total": total, "cards": trained, "homes": homes, "commendations": paid}
