"""A view as plain text."""

import textwrap
from collections.abc import Iterable
from itertools import zip_longest

from showring_engine.forever_home.scoring import BOX_POINTS, COMMENDATIONS
from showring_engine.game import Json

_WIDTH = 100
_LABEL = 15


def draw(view: Json, components: Json) -> str:
    faces = {card["id"]: card for card in components["training"]}
    homes = {card["id"]: card for card in components["homes"]}
    lines = [_heading(view), ""]
    for kind, card in view["home_cards"].items():
        lines += _labelled(kind, f"{card}: {_home_rule(homes[card])}")
    points = iter(BOX_POINTS)
    for kind in COMMENDATIONS:
        paid = [f"{breed} pays {next(points)}" for breed in view["commendations"][kind]]
        lines += _labelled(f"most {kind}", ", ".join(paid))
    lines.append("")
    if view["pool"]:
        lines += _labelled("pool", _names(view["pool"]))
    lines += _labelled("dogs", f"{_names(view['dogs'])}  ({view['bag_size']} in the bag)")
    lines += _cards("cards", [_face(faces[card]) if card else ["-"] for card in view["cards"]])
    lines += _labelled("deck", f"{view['deck_size']} cards")
    for seat, player in enumerate(view["players"]):
        acting = seat == view["to_act"]
        marked = view["rehoming"]["cells"] if acting and view["rehoming"] else []
        lines += ["", f"Seat {seat}: {player['score']['total']} points" + (", to act" if acting else "")]
        lines += _shelter(player["shelter"], marked, components)
        lines += _cards("hand", [_face(faces[card]) if card else ["hidden"] for card in player["hand"]])
        lines += _score(player)
    return "\n".join(line.rstrip() for line in lines)


def _heading(view: Json) -> str:
    if view["phase"] == "over":
        return f"Over after round {view['round']} ({view['ending']})"
    if view["phase"] == "rehome":
        task = f"has {view['rehoming']['left']} left to rehome, from the dogs in [ ]"
    elif view["phase"] == "action":
        task = "has 1 action left" if view["actions_left"] == 1 else "has 2 actions left"
    else:
        task = "picks a dog" if view["phase"] == "draft" else "must complete a card"
    stage = f"Round {view['round']}" if view["round"] else "Draft"
    last = f", the last ({view['ending']})" if view["ending"] else ""
    return f"{stage}{last}: seat {view['to_act']} {task}"


def _home_rule(card: Json) -> str:
    if "variety" in card:
        return " ".join(map(str, card["variety"])) + " for 1 to 7 breeds"
    return ", ".join(f"{entry['points']} for each {'+'.join(entry['dogs'])}" for entry in card["sets"])


def _names(names: Iterable[str | None]) -> str:
    return " ".join(name or "-" for name in names) or "-"


def _labelled(label: str, text: str) -> list[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=label.ljust(_LABEL),
        subsequent_indent=" " * _LABEL,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _face(card: Json) -> list[str]:
    worth = f"{card['points']} pt, {card['graduates']} grad"
    return [card["id"], worth, *(" ".join(row) for row in card["pattern"])]


def _cards(label: str, faces: list[list[str]]) -> list[str]:
    """Cards side by side."""
    widths = [max(_LABEL, 3 + max(map(len, face))) for face in faces]
    rows = ["".join(map(str.ljust, row, widths)) for row in zip_longest(*faces, fillvalue="")] or ["-"]
    return [(" " if number else label).ljust(_LABEL) + row for number, row in enumerate(rows)]


def _shelter(dogs: dict[str, str], marked: list[str], components: Json) -> list[str]:
    width = 2 + max(map(len, components["breeds"]))
    letters = "abcdefgh"[: components["shelter"]["columns"]]
    lines = ["shelter".ljust(_LABEL - 1) + "".join(f" {letter}".ljust(width) for letter in letters)]
    for row in range(1, components["shelter"]["rows"] + 1):
        cells = [f"{letter}{row}" for letter in letters]
        shown = [f"[{dogs[cell]}]" if cell in marked else f" {dogs.get(cell, '.')}" for cell in cells]
        lines.append(f"{row} ".rjust(_LABEL - 1) + "".join(text.ljust(width) for text in shown))
    return lines


def _score(player: Json) -> list[str]:
    score = player["score"]
    lines = _labelled("completed", f"{score['cards']:>2} pt  {_names(player['completed'])}")
    for kind, dogs in player["homes"].items():
        lines += _labelled(kind, f"{score['homes'][kind]:>2} pt  {_names(dogs)}")
    paid = score["commendations"]
    each = ", ".join(f"{kind} {paid[kind]}" for kind in COMMENDATIONS)
    return lines + _labelled("commendations", f"{sum(paid.values()):>2} pt  {each}")
