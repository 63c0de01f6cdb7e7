import pytest
from hypothesis import given
from hypothesis import strategies as st

from showring_engine import IllegalAction, new_match
from showring_engine.bots import built_in
from showring_engine.playout import pack, play, replay, unpack


def test_actions_pack_as_leb128():
    assert pack([0, 127]) == b"\x00\x7f"
    assert pack([128]) == b"\x80\x01"
    assert pack((5, 624_485)) == b"\x05\xe5\x8e\x26"


@given(st.lists(st.integers(0, 300) | st.integers(0, 2**35 - 1)))
def test_unpacking_undoes_packing(actions):
    assert unpack(pack(actions)) == actions


@pytest.mark.parametrize(
    ("packed", "fault"),
    [(b"\x01\x80", "step 1: .* cut off"), (b"\x80\x00", "step 0: .* malformed"), (b"\xff" * 99, "malformed")],
)
def test_bytes_that_pack_would_not_write_are_refused(packed, fault):
    with pytest.raises(IllegalAction, match=fault):
        unpack(packed)


def test_a_played_match_replays_in_pieces_and_counts_each_seats_moves():
    played, again = (new_match("fetch", seed="x") for _ in range(2))
    actions, (greedy, random) = play(played, [built_in(name).make("x") for name in ("greedy", "random")])
    replay(again, actions, 0, 7)
    replay(again, actions, 7, len(actions))
    assert again.to_act() is None
    assert again.full_view() == played.full_view()
    assert greedy[0] + random[0] == len(actions)
    assert greedy[1] >= greedy[2] > 0
    assert random[1:] == (0, 0)


@pytest.mark.parametrize("wrong", [0, 46, -1, 2**64])
def test_a_replay_names_the_step_that_it_refuses(wrong):
    with pytest.raises(IllegalAction, match=r"^step 2: "):
        replay(new_match("fetch", seed="x"), [0, 40, wrong], 0, 3)
