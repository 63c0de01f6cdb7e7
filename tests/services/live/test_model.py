"""The JSON that live matches are stored and sent in."""

import json

import pytest

from showring.live.model import Situation
from showring.records.model import Clock, Forfeit, compact_json
from showring_engine.setups import make_setup


@pytest.mark.parametrize(
    "value",
    [
        make_setup("fetch", 2).rules.start("seed").view(0),
        make_setup("forever-home", 2).rules.start("seed").view(0),
        Situation(3, None, (Forfeit(1, 3, "resigned"),), (Clock(1, 2, 3),), 2**60, True),
        {"name": "Zoë 🐕", "half": 0.5},
        {"text": 'a "b"\\\n\x00'},
    ],
)
def test_the_text_is_what_the_standard_library_writes(value):
    assert compact_json(value) == json.dumps(value, separators=(",", ":"))
