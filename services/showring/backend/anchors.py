"""From the anchors that an organiser names to those that a league is asked for."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from showring.backend.interface import Bots
from showring.bots.originals import pieces_of
from showring.leagues.model import AnchorFile
from showring_engine.bots import BUILT_IN
from showring_engine.names import fold


def send_anchors(
    bots: Bots, typed: Sequence[str | PathLike[str]]
) -> tuple[tuple[str, ...], tuple[AnchorFile, ...]]:
    """The built-in bots among them, and the others as files whose pieces have been stored."""
    from showring.bots.hand_ins.packing import pack_hand_in  # Most of the league's commands pack nothing.

    specs, files = [], []
    for anchor in typed:
        if isinstance(anchor, str) and not _is_path(anchor):
            specs.append(anchor)
        else:
            file_name, content = pack_hand_in(Path(anchor))
            pieces = tuple(bots.add_piece(content[place]) for _, place in pieces_of(content))
            files.append(AnchorFile(file_name, pieces))
    return tuple(specs), tuple(files)


def _is_path(typed: str) -> bool:
    """A built-in bot wins over a file. Any other bare word that is not here is taken for a misspelt one."""
    head = typed.partition(":")[0].strip()
    if not head or fold(head) in BUILT_IN:
        return False
    return any(mark in head for mark in "./\\") or Path(typed).exists()
