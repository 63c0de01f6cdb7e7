"""The OpenSpiel games on offer. Each passes `check_game`, and has a golden record.

What a game declares is no proof of perfect information, so a game is added by hand, after reading its source.
"""

from typing import NamedTuple

from showring_engine.game import Option
from showring_engine.openspiel.rows import RowReader, fen_rows, picture_rows


class Entry(NamedTuple):
    title: str
    options: tuple[Option, ...] = ()
    """Each is the parameter of the same name. None may name a file or a position."""
    opening: int = 4
    """The default number of opening moves, or 0 for a game with luck of its own."""
    longest_opening: int = 12
    most_players: int = 2
    nodes: int = 200
    """The default budget of `search`."""
    horizon: int = 400
    """A random playout that is this long counts as a draw."""
    fixed: tuple[tuple[str, bool], ...] = ()
    """Parameters that the user cannot choose. Hive draws its board only in colour, which is stripped."""
    fen: str = ""
    """Where OpenSpiel gives the position as FEN, the side that has capitals. It is drawn as a grid too."""
    rows: RowReader | None = None
    """A game with this has `rows` in its views, and needs its line in the table of squares/viewer.js."""


def _size(name: str, default: int, least: int, most: int) -> Option:
    what = {"board_size": "cells along a side", "size": "cells along a side", "num_cols": "columns"}
    return Option(
        name, default, f"How many {what.get(name, name.removeprefix('num_'))}.", least=least, most=most
    )


def _grid(rows: int, columns: int, least: int, most: int) -> tuple[Option, ...]:
    return _size("rows", rows, least, most), _size("columns", columns, least, most)


def _in_a_row(name: str, default: int) -> Option:
    return Option(name, default, "How many in a row win.", least=3, most=6)


_SWAP = Option("swap", False, "The second player may take over the first move.")
_PLAIN = picture_rows(r"([.xo]+)", ".xo")

CATALOGUE = {
    "amazons": Entry("Amazons", opening=6),
    "antichess": Entry("Antichess", nodes=60, horizon=100, fen="White"),
    "backgammon": Entry("Backgammon", opening=0, nodes=30),
    "banqi": Entry("Banqi", opening=0, nodes=100),
    "breakthrough": Entry("Breakthrough", _grid(8, 8, 6, 10), rows=picture_rows(r"[1-9:]([.bw]+)", ".bw")),
    "checkers": Entry("Checkers", rows=picture_rows(r"\d([.o+8*]+)", ".o+8*")),
    "chess": Entry("Chess", nodes=100, horizon=20, fen="White", rows=fen_rows),
    "chinese_checkers": Entry("Chinese Checkers", most_players=4, nodes=100, horizon=10),
    "clobber": Entry(
        "Clobber", _grid(5, 6, 4, 10), longest_opening=6, rows=picture_rows(r" ?\d+([.ox]+)", ".ox")
    ),
    "connect_four": Entry("Connect Four", (*_grid(6, 7, 4, 10), _in_a_row("x_in_row", 4)), rows=_PLAIN),
    "crazyhouse": Entry("Crazyhouse", nodes=100, horizon=20, fen="White"),
    "dots_and_boxes": Entry(
        "Dots and Boxes", (_size("num_rows", 2, 2, 7), _size("num_cols", 2, 2, 7)), 2, longest_opening=8
    ),
    "einstein_wurfelt_nicht": Entry("EinStein würfelt nicht!", opening=0),
    "go": Entry(
        "Go", (_size("board_size", 9, 5, 19),), horizon=800, rows=picture_rows(r" ?\d+ ([+XO]+)", "+XO")
    ),
    "gomoku": Entry(
        "Gomoku",
        (_size("size", 15, 6, 19), _in_a_row("connect", 5)),
        nodes=250,
        rows=picture_rows(r"([.bw]+)", ".bw"),
    ),
    "havannah": Entry("Havannah", (_size("board_size", 8, 4, 10), _SWAP)),
    "hex": Entry("Hex", (_size("board_size", 11, 5, 19), _SWAP)),
    "hive": Entry("Hive", nodes=100, horizon=4, fixed=(("ansi_color_output", True),)),
    "lines_of_action": Entry("Lines of Action", nodes=100, horizon=40),
    "maedn": Entry("Mensch ärgere Dich nicht", opening=0, most_players=4, nodes=60, horizon=1000),
    "mancala": Entry("Mancala"),
    "nim": Entry("Nim", (Option("is_misere", True, "Whoever takes the last object loses."),), 2, 3),
    "nine_mens_morris": Entry("Nine Men's Morris", nodes=100),
    "othello": Entry("Othello", rows=picture_rows(r"\d ([-xo ]+) \d", "-xo")),
    "oware": Entry("Oware"),
    "pentago": Entry("Pentago", nodes=600),
    "pig": Entry(
        "Pig", (Option("winscore", 100, "The score that wins.", least=10, most=200),), 0, most_players=6
    ),
    "shogi": Entry("Shogi", nodes=100, horizon=20, fen="Black"),
    "tic_tac_toe": Entry("Tic-tac-toe", opening=2, longest_opening=4, rows=_PLAIN),
    "twixt": Entry("TwixT"),  # Its observation fits no board but the default.
    "ultimate_tic_tac_toe": Entry("Ultimate Tic-tac-toe"),
    "xiangqi": Entry("Xiangqi", nodes=100, horizon=40),
    "y": Entry("Y", (_size("board_size", 11, 5, 19),)),
}

LEFT_OUT = {
    "cursor_go": "its matches can take over 70,000 actions; play openspiel/go",
    "mnk": "other games cover it; play openspiel/gomoku or openspiel/tic_tac_toe",
    "quoridor": "OpenSpiel warns that its implementation has known faults",
    "yacht": "OpenSpiel lists 7,776 outcomes for each roll, which is too slow for the built-in bots",
}
"""Games that declare all that is needed, and why they are not on offer."""
