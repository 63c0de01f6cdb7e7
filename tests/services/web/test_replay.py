import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showring.records.model import Forfeit
from showring.records.positions import positions
from showring.web.reel import REMOVED, difference
from showring.web.replay import replay_page
from showring_engine.errors import InputError
from showring_engine.setups import make_setup
from tests.services.web.exhibits import SECRET_LOG, all_text, match, reels

VALUES = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xy0"), inner),
)


def patched(old, change):
    if isinstance(change, list):
        return change[0]
    if isinstance(old, list):
        return [
            patched(value, change[str(at)]) if str(at) in change else value for at, value in enumerate(old)
        ]
    new = old | {key: patched(old.get(key), part) for key, part in change.items() if part != REMOVED}
    return {key: value for key, value in new.items() if change.get(key) != REMOVED}


@given(VALUES, VALUES)
def test_a_difference_turns_any_value_into_any_other(old, new):
    assert patched(old, json.loads(json.dumps(difference(old, new)))) == new


@pytest.mark.parametrize(("game", "players", "least_steps"), [("fetch", 4, 1200), ("forever-home", 5, 150)])
def test_a_long_match_with_the_most_seats_makes_a_small_file(game, players, least_steps):
    record = match(make_setup(game, players), [f"random-{seat}" for seat in range(players)])
    assert record.outcome.steps > least_steps
    assert len(replay_page(record).encode()) < 100_000


def test_a_seats_replay_holds_its_own_views_and_log_and_no_others():
    setup = make_setup("forever-home", 3, {"max_rounds": 4})
    record = match(setup, "abc", forfeit=Forfeit(0, 5, "illegal"))
    page, shown = replay_page(record, seat=1), None
    for frame, at in zip(reels(page)[0]["frames"], positions(record, 1), strict=True):
        shown = patched(shown, frame["change"])
        assert (shown, frame["masks"]) == (at.state, None)
        assert frame.get("choices", 0) == len(at.legal)
    assert SECRET_LOG not in all_text(page) and '<details class="legal" hidden>' in page
    own = replay_page(record, seat=0)
    assert SECRET_LOG in all_text(own) and '<details class="legal" hidden>' not in own


def test_a_replay_does_not_hold_the_seed(show):
    assert show.finished[0].seed not in all_text(replay_page(show.finished[0]))


@pytest.mark.parametrize(
    ("where", "message"), [({"seat": 2}, "seats 0 to 1"), ({"step": 9999}, "steps 0 to")]
)
def test_a_seat_or_step_that_the_match_lacks_is_refused(show, where, message):
    with pytest.raises(InputError, match=message):
        replay_page(show.finished[0], **where)
