"""The JSON Schema of FETCH's view."""

from showring_engine.fetch.notation import CELL_NAMES, PLACE_NAMES, SIDES
from showring_engine.game import Json


def view_schema() -> Json:
    side = {"enum": list(SIDES)}
    tile = {"description": "The sides with an arrow.", "type": "string", "pattern": "^n?e?s?w?$"}
    player = _object(
        home=side,
        at={"enum": list(PLACE_NAMES)},
        treats_left={"description": "The homes where its treats lie.", **_array(side, 0, 3)},
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A view of FETCH",
        **_object(
            phase={"enum": ["line", "turn", "move", "over"]},
            round={"type": "integer", "minimum": 1},
            to_act={"type": ["integer", "null"], "minimum": 0, "maximum": 3},
            roll={"type": "integer", "minimum": 1, "maximum": 8},
            steps_left={"enum": [1, 2]},
            tiles={"description": "Rows, top first.", **_array(_array({**tile, "minLength": 1}, 4, 4), 4, 4)},
            gates=_object(**{name: {"enum": list(CELL_NAMES)} for name in SIDES}),
            players={"description": "By seat.", **_array(player, 2, 4)},
        ),
    }


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _array(items: Json, least: int, most: int) -> Json:
    return {"type": "array", "items": items, "minItems": least, "maxItems": most}
