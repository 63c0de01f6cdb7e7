"""The files that hold the built-in games' learned weights."""

import json
from pathlib import Path

from showring_engine.errors import ShowringError
from showring_engine.game import Json

FORMAT = 1


def weights_file(folder: str) -> Path:
    return Path(__file__).parent / folder / "value.json"


def weights_files() -> list[Path]:
    """The file of weights of every built-in game."""
    return sorted(Path(__file__).parent.glob("*/value.json"))


def read_weights(folder: str) -> Json:
    stored: Json = json.loads(weights_file(folder).read_bytes())
    if stored["format"] != FORMAT:
        raise ShowringError(f"{weights_file(folder)} is not of format {FORMAT}; install Showring again")
    return stored


def write_weights(folder: str, weights: Json) -> None:
    text = json.dumps({"format": FORMAT} | weights, separators=(",", ":"))
    weights_file(folder).write_text(text + "\n", encoding="ascii")
