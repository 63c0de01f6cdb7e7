"""FETCH positions drawn by hand, and a slow, obvious version of the rules that works on views."""

import copy

from showring_engine import Rng
from showring_engine.setups import make_setup

GATES = {"n": "b1", "e": "d2", "s": "c4", "w": "a3"}
PARK = """
    n   ne  ns  nes
    e   sw  ew  w
    nw  s   es  ns
    ew  ne  esw sw
"""
OFFSETS = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}
OPPOSITE = dict(zip("nesw", "swne", strict=True))


def grid(drawing):
    return [line.split() for line in drawing.strip().splitlines()]


def position(
    park=PARK, *, phase="move", roll=1, dog="home-n", treats="esw", cat="home-s", gates=GATES, **options
):
    """The dog is to act."""
    players = [
        {"home": "n", "at": dog, "treats_left": list(treats)},
        {"home": "s", "at": cat, "treats_left": list("new")},
    ]
    view = {"phase": phase, "round": 1, "to_act": 0, "roll": roll, "steps_left": 2}
    view |= {"tiles": grid(park), "gates": gates, "players": players}
    return make_setup("fetch", 2, options).rules.sample(view, 0, Rng("x"))


def after(state, *texts):
    for text in texts:
        state.apply(state.rules.parse_action(text))
    return state.view(None)


def legal(state):
    return [state.rules.action_text(action) for action in state.legal_actions()]


def name(row, column):
    return f"{'abcd'[column]}{row + 1}"


def square(cell):
    return int(cell[1]) - 1, "abcd".index(cell[0])


def turned(tile, way):
    arrows = tile.translate(str.maketrans("nesw", "eswn" if way == "cw" else "wnes"))
    return "".join(sorted(arrows, key="nesw".index))


def destination(view, side, open_sides):
    at = view["players"][view["to_act"]]["at"]
    if at.startswith("home"):
        if side != OPPOSITE[at[-1]]:
            return None
        row, column = square(view["gates"][at[-1]])
    else:
        row, column = square(at)
        if side not in view["tiles"][row][column]:
            return None
        if view["gates"][side] == at:
            return f"home-{side}"
        row, column = row + OFFSETS[side][0], column + OFFSETS[side][1]
    if not (0 <= row < 4 and 0 <= column < 4) or (
        open_sides and OPPOSITE[side] in view["tiles"][row][column]
    ):
        return None
    return name(row, column)


def slow_board_after(view, text, open_sides):
    """The tiles and the players after an action."""
    tiles, players = copy.deepcopy(view["tiles"]), copy.deepcopy(view["players"])
    verb, *words = text.split()
    number = (view["roll"] - 1) % 4
    line = [(number, each) if "row" in words else (each, number) for each in range(4)]
    if verb == "shift":
        onto = line[1:] + line[:1] if words[1] in ("right", "down") else line[-1:] + line[:-1]
        for (row, column), (new_row, new_column) in zip(line, onto, strict=True):
            tiles[new_row][new_column] = view["tiles"][row][column]
            for seat, player in enumerate(view["players"]):
                if player["at"] == name(row, column):
                    players[seat]["at"] = name(new_row, new_column)
    elif verb in ("rotate", "turn"):
        for row, column in line if verb == "rotate" else [square(words[0])]:
            tiles[row][column] = turned(tiles[row][column], words[1])
    elif verb == "move":
        player = players[view["to_act"]]
        player["at"] = destination(view, words[0], open_sides)
        player["treats_left"] = [side for side in player["treats_left"] if f"home-{side}" != player["at"]]
    return tiles, players
