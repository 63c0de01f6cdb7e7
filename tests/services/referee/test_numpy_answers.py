"""NumPy's own types count as the plain ones."""

import numpy as np
import pytest

import showring
from showring.bots.turn import answer_text


@pytest.mark.parametrize(
    ("given", "plain"),
    [
        (np.str_(" skip\n"), "skip"),
        (np.array("skip"), "skip"),
        (np.array(["a", "skip"], object)[1], "skip"),
        (np.int64(3), 3),
        (np.array(3, np.uint8), 3),
        (np.float32(0.5), 0.5),
        (np.True_, True),
        ((np.int64(1), np.int32(2)), (1, 2)),
        (np.array([1, 2]), [1, 2]),
    ],
)
def test_an_answer_reads_as_the_plain_one_does(given, plain):
    assert answer_text(given) == answer_text(plain)


def test_a_file_and_a_function_may_answer_with_them(tmp_path):
    (tmp_path / "ada.py").write_text("import numpy\ndef act(turn):\n    return numpy.array(turn.legal[0])\n")
    bots = {"a": tmp_path / "ada.py", "b": lambda turn: np.array(turn.legal[0])}
    plain = {"a": lambda turn: turn.legal[0], "b": lambda turn: turn.legal[0]}
    matches = [showring.play("fetch", each, seed="x", options={"max_rounds": 2}) for each in (bots, plain)]
    assert matches[0].actions == matches[1].actions


def test_parameters_may_be_of_them():
    turn = showring.play("fetch", ["random", "random"], options={"max_rounds": np.int64(1)}).turn(
        0, params={"K": np.int64(3), "W": np.float32(0.5), "deep": np.True_}
    )
    assert repr(turn.params) == "{'K': 3, 'W': 0.5, 'deep': True}"
