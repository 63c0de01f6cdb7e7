"""Action codes, and the names of actions and places. Records store the codes, so they never change."""

from typing import Final

SIDES: Final = "nesw"
SIDE_SETS: Final = ["".join([SIDES[side] for side in range(4) if bits >> side & 1]) for bits in range(16)]
ANIMALS: Final = ("dog", "cat", "mouse", "squirrel")
TREATS: Final = ("bone", "yarn", "cheese", "acorn")
CELL_NAMES: Final = [letter + digit for digit in "1234" for letter in "abcd"]
PLACE_NAMES: Final = CELL_NAMES + [f"home-{side}" for side in SIDES]
PLACE_OF: Final = {name: 1 << number for number, name in enumerate(PLACE_NAMES)}
NAME_OF: Final = {place: name for name, place in PLACE_OF.items()}

FIRST_ROTATION: Final = 4
FIRST_TURN: Final = 8
SKIP: Final = 40
FIRST_MOVE: Final = 41
STOP: Final = 45

ACTION_TEXTS: Final = [
    *["shift row left", "shift row right", "shift col up", "shift col down"],
    *["rotate row cw", "rotate row ccw", "rotate col cw", "rotate col ccw"],
    *[f"turn {name} {way}" for name in CELL_NAMES for way in ("cw", "ccw")],
    "skip",
    *[f"move {side}" for side in SIDES],
    "stop",
]
CODES: Final = {text: code for code, text in enumerate(ACTION_TEXTS)}


def listed(sides: str) -> str:
    """Sides as a sentence has them: "n, e and s"."""
    return sides if len(sides) == 1 else f"{', '.join(sides[:-1])} and {sides[-1]}"
