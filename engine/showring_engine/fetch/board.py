"""A view of FETCH as plain text. Each cell shows its arrows, and the seats of the animals on it."""

from showring_engine.fetch.notation import ANIMALS, TREATS
from showring_engine.game import Json

_MARGIN = " " * 10
_RULE = f"{_MARGIN}   +" + "--------+" * 4


def draw(view: Json) -> str:
    lines = [_headline(view), "", _above_or_below(view, "n"), f"{_MARGIN}    " + "".join(map(_wide, "abcd"))]
    for digit, tiles in zip("1234", view["tiles"], strict=True):
        names = [letter + digit for letter in "abcd"]
        middles = [
            f"{'<' if 'w' in tile else ' '} {_seats(view, name):^4} {'>' if 'e' in tile else ' '}"
            for name, tile in zip(names, tiles, strict=True)
        ]
        west = _home(view, "w") if view["gates"]["w"] == names[0] else ""
        east = _home(view, "e") if view["gates"]["e"] == names[3] else ""
        lines += [
            _RULE,
            _arrows(tiles, "n", "^"),
            f"{west:>10} {digit} |{'|'.join(middles)}| {east}",
            _arrows(tiles, "s", "v"),
        ]
    lines += [_RULE, _above_or_below(view, "s"), ""]
    lines += [_animal(seat, player) for seat, player in enumerate(view["players"])]
    return "\n".join(line.rstrip() for line in lines)


def _headline(view: Json) -> str:
    if view["phase"] == "over":
        return f"Round {view['round']}: the match is over"
    line = (view["roll"] - 1) % 4
    task = {
        "line": f"rolled {view['roll']}, and is to shift or rotate row {line + 1} or column {'abcd'[line]}",
        "turn": "is to turn a tile or skip",
        "move": "is to take up to 2 steps" if view["steps_left"] == 2 else "may take 1 more step",
    }[view["phase"]]
    seat = view["to_act"]
    return f"Round {view['round']}: seat {seat} ({ANIMALS[seat]}) {task}"


def _wide(text: str) -> str:
    return f"{text:^8} "


def _arrows(tiles: list[str], side: str, arrow: str) -> str:
    return f"{_MARGIN}   |" + "".join(f"{arrow if side in tile else '':^8}|" for tile in tiles)


def _seats(view: Json, place: str) -> str:
    return "".join(str(seat) for seat, player in enumerate(view["players"]) if player["at"] == place)


def _home(view: Json, side: str) -> str:
    return f"[{side} {_seats(view, f'home-{side}')}".rstrip() + "]"


def _above_or_below(view: Json, side: str) -> str:
    return f"{_MARGIN}    " + _wide("") * "abcd".index(view["gates"][side][0]) + _wide(_home(view, side))


def _animal(seat: int, player: Json) -> str:
    if player["treats_left"]:
        goal = f"{TREATS[seat]} still in {' '.join(player['treats_left'])}"
    else:
        goal = "has won" if player["at"] == f"home-{player['home']}" else "has every treat"
    return f"{seat} {ANIMALS[seat]:<8}  home {player['home']}  at {player['at']:<6}  {goal}"
