"""Actions as numbers. Records hold these, so they never change. Each kind runs up to the next."""

from typing import Final

from mypy_extensions import i64

from showring_engine.forever_home.box import Box

PASS: Final = 0
DONE: Final = 1
CARD: Final = 2
REHOME: Final = 256
DOG: Final = 512
DRAFT: Final = 1024
MOVE: Final = 1536
COMPLETE: Final = 2048


def rehome(cell: i64, home: i64) -> i64:
    return REHOME + 4 * cell + home


def cell_and_home(action: i64) -> tuple[i64, i64]:
    return (action - REHOME) >> 2, action & 3


def placing(kind: i64, breed: i64, cell: i64) -> i64:
    """The code that puts a dog on a cell. The kind is `DOG` or `DRAFT`."""
    return kind + 64 * breed + cell


def breed_and_cell(action: i64) -> tuple[i64, i64]:
    return (action >> 6) & 7, action & 63


def move(cell: i64, step: i64) -> i64:
    return MOVE + 8 * cell + step


def source_and_target(box: Box, action: i64) -> tuple[i64, i64]:
    """The two cells of a move. The target is -1 if the move is not on the shelter."""
    source = (action - MOVE) >> 3
    return source, box.grid.targets[action - MOVE] if source < box.grid.size else -1


def complete(box: Box, card: i64, first_dog: i64, shape: i64) -> i64:
    return COMPLETE + 8 * (card * box.grid.size + first_dog) + shape


def card_cell_and_shape(box: Box, action: i64) -> tuple[i64, i64, i64]:
    place = (action - COMPLETE) >> 3
    return place // box.grid.size, place % box.grid.size, action & 7
