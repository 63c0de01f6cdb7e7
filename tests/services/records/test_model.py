import json
from hashlib import sha256

from hypothesis import example, given, settings
from hypothesis import strategies as st

from showring.records.model import Player, Result, checksum
from tests.services import made


class Ending(str):
    """A plug-in's own kind of text."""


@settings(derandomize=True, max_examples=300, database=None)
@given(
    st.text(st.characters(max_codepoint=127)) | st.text(st.characters(categories=["L", "Cs"])), st.integers()
)
@example("\x7f", 0)
@example('\x1f"\\/\b\f\n\r\t', 1 << 70)
@example(Ending("home"), -1)
def test_a_checksum_is_of_the_same_json_whatever_the_text_and_numbers(text, number):
    players, result = (Player(text, "v1"), Player("bob", text, True)), Result((1, 2), (number, 0), text)
    o = made.forfeited().outcome._replace(players=players, result=result)
    header = [1, o.id, o.setup.digest, text, players, o.forfeits, result, o.clocks]
    written = json.dumps([*header, o.played_at, True, "", 0, 0], separators=(",", ":"))
    assert checksum(o, text, b"\0\xff") == sha256(written.encode() + b"\n\0\xff").hexdigest()[:32]
