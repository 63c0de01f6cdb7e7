"""An upload's check shows a bot that plays as a built-in bot does, or as another upload does."""

from itertools import count

import pytest

from showring.bots.entrants import enter
from showring.leagues.admission import new_league
from showring.leagues.model import NO_STYLE, LeagueDraft
from showring.referee import style
from showring.referee.seats.lineup import line_up
from showring.referee.upload_check import check_upload
from showring.tournaments.model import BotLimits
from showring_engine.setups import make_setup
from tests.services.referee.arena import FIRST_LEGAL, acting, write

FETCH = make_setup("fetch", 2)
BORROWER = """
from showring_engine.bots import built_in

def act(turn):
    state = turn.sample()
    return state.rules.action_text(built_in("search").make(str(turn.rng.random())).choose(state))
"""


def style_of(bot, setup=FETCH):
    """A built-in bot in an entrant's seat has a seed of its own, as a copy of its code would."""
    return style.style_of(line_up(setup, [bot], BotLimits(), opponents=["random"]))


def checked(folder, code):
    limits = BotLimits(move_time=60, startup_time=60)
    league = new_league(LeagueDraft(name="Term", setup=FETCH, limits=limits), now=0)
    return check_upload(league, enter([write(folder, "bot.py", code)])[0], None, [])


@pytest.mark.parametrize("game", ["fetch", pytest.param("forever-home", marks=pytest.mark.slow)])
def test_a_copy_of_each_built_in_bot_shows_and_a_random_bot_does_not(game):
    setup = make_setup(game, 2)
    copies = {name: style_of(name, setup) for name in ("greedy", "search", "expert")}
    assert [each.like_bot for each in copies.values()] == list(copies)
    assert min(each.like_share for each in copies.values()) >= 0.75
    assert style_of("random", setup).like_share < 0.4
    assert len({each.moves_digest for each in copies.values()} - {""}) == 3


@pytest.mark.programs
def test_an_upload_that_imports_search_shows(tmp_path):
    verdict = checked(tmp_path, BORROWER)
    assert (verdict.reason, verdict.style.like_bot) == ("", "search")
    assert verdict.style.like_share >= 0.75


@pytest.mark.programs
def test_uploads_have_one_digest_only_if_they_move_alike(tmp_path):
    codes = {"first": FIRST_LEGAL, "reworded": acting("pass"), "last": acting("return turn.legal[-1]")}
    first, reworded, last = (
        checked(tmp_path / name, code).style.moves_digest for name, code in codes.items()
    )
    assert first == reworded != last
    assert first and last


@pytest.mark.programs
def test_a_bot_that_cannot_join_a_match_midway_is_accepted_and_not_measured(tmp_path):
    code = acting(
        """
        own = sum(seat == turn.seat for seat, _ in turn.history)
        assert own <= len(asked)
        asked.append(turn)
        """,
        before="asked = []",
    )
    verdict = checked(tmp_path, code)
    assert (verdict.reason, verdict.style.moves_digest) == ("", "")


def test_no_position_is_begun_once_the_time_is_up(monkeypatch):
    clock = count(step=style.SECONDS / 5)
    monkeypatch.setattr(style, "monotonic", clock.__next__)
    assert style_of("greedy") == NO_STYLE
    assert next(clock) < 2 * style.SECONDS


def test_a_slow_bot_is_asked_no_more_once_it_has_had_its_time(monkeypatch):
    asked = []
    monkeypatch.setattr(style, "monotonic", lambda: len(asked) * style.BOT_SECONDS / 2)
    monkeypatch.setattr(style, "_ask", lambda *question: asked.append(question))
    assert style_of("greedy") == NO_STYLE
    assert len(asked) == 3
