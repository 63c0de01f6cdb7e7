"""The JSON Schema of a view."""

from collections.abc import Iterable

from showring_engine.forever_home.homes import KINDS
from showring_engine.forever_home.scoring import COMMENDATIONS
from showring_engine.forever_home.table import PHASES
from showring_engine.game import Json


def _record(properties: Json, optional: Iterable[str] = ()) -> Json:
    required = [key for key in properties if key not in optional]
    return {"type": "object", "properties": properties, "required": required}


def _list(items: Json, description: str, **limits: int) -> Json:
    return {"type": "array", "items": items, "description": description, **limits}


def _count(description: str, **limits: int) -> Json:
    return {"type": "integer", "minimum": 0, "description": description, **limits}


def _or_null(schema: Json) -> Json:
    return {**schema, "type": [schema["type"], "null"]}


def view_schema() -> Json:
    name = {"type": "string", "minLength": 1}
    cell = {"type": "string", "pattern": "^[a-h][1-8]$"}
    score = {
        "total": _count("The score as things stand."),
        "cards": _count("Points for completed cards."),
        "homes": _record({kind: _count("Points for this home.") for kind in KINDS}),
        "commendations": _record({kind: _count("Points from these boxes.") for kind in COMMENDATIONS}),
    }
    player = {
        "shelter": {
            "type": "object",
            "propertyNames": cell,
            "additionalProperties": name,
            "description": "The breed on each cell that has a dog.",
        },
        "hand": _list(_or_null(name), "Card ids in order of arrival. A hidden card is null.", maxItems=5),
        "dealt": _count("How many cards at the front of the hand are hidden from the others.", maximum=2),
        "completed": _list(name, "Card ids in order of completion."),
        "homes": _record({kind: _list(name, "Breeds in order of arrival.") for kind in KINDS}),
        "score": _record(score),
    }
    rehoming = {
        "cells": _list(cell, "The pattern's dogs that are still in the shelter.", minItems=1),
        "left": _count("How many more may leave.", minimum=1),
    }
    view = {
        "phase": {"enum": list(PHASES)},
        "round": _count("0 during the draft, then from 1."),
        "to_act": _or_null(_count("A seat, or null when the match is over.", maximum=4)),
        "actions_left": _count("In this turn.", maximum=2),
        "ending": {"enum": [None, "trained", "supply", "round-limit"]},
        "rehoming": _or_null(_record(rehoming)),
        "commendations": _record({kind: _list(name, "The breed in each box.") for kind in COMMENDATIONS}),
        "home_cards": _record(dict.fromkeys(KINDS, name)),
        "dogs": _list(_or_null(name), "Face-up breeds. An empty slot is null.", minItems=4, maxItems=5),
        "cards": _list(_or_null(name), "Face-up card ids. An empty slot is null.", minItems=4, maxItems=5),
        "pool": _list(name, "Breeds still to be drafted."),
        "bag_size": _count("Dogs in the bag."),
        "deck_size": _count("Cards in the deck."),
        "bag": _list(name, "Breeds in drawing order. Only a full view has it."),
        "deck": _list(name, "Card ids in drawing order. Only a full view has it."),
        "players": _list(_record(player), "By seat.", minItems=2, maxItems=5),
    }
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A view of Forever Home"}
    return header | _record(view, optional=("bag", "deck"))
