"""Which built-in bots a bot may ask for a move."""

from contextlib import closing
from dataclasses import replace

import pytest

import showring
from showring.bots.entrants import enter
from showring.bots.turn import HelperRefused
from showring.errors import Conflict
from showring.leagues.admission import new_league
from showring.leagues.model import LeagueDraft
from showring.referee.upload_check import check_upload
from showring.store.database import Database
from showring.store.store import Store
from showring.tournaments import organising
from showring.tournaments.model import BotLimits, Plan
from tests.released.sample import command
from tests.services import made

SHORT = {"max_rounds": 2}
OFFERED = {
    "all": {"random", "greedy", "Greedy:noise=0.5", "search:nodes=2", "EXPERT"},
    "simple": {"random", "greedy", "Greedy:noise=0.5"},
    "none": set(),
}


@pytest.mark.parametrize("helpers", OFFERED)
def test_ask_offers_only_the_bots_that_the_terms_allow(helpers):
    match = showring.play("fetch", ["random", "random"], options=SHORT, helpers=helpers)
    turn = match.turn(0)
    for spec in OFFERED["all"]:
        if spec in OFFERED[helpers]:
            assert turn.ask(spec) in turn.legal
        else:
            with pytest.raises(HelperRefused, match=f"with --helpers {helpers}, it offers"):
                turn.ask(spec)


def test_a_function_and_a_file_are_refused_alike(tmp_path):
    (tmp_path / "ada.py").write_text("def act(turn):\n    return turn.ask('expert')\n")
    said = "does not offer expert here: with --helpers simple, it offers random and greedy"
    assert not showring.play("fetch", [tmp_path / "ada.py", "random"], options=SHORT).forfeits
    match = showring.play("fetch", [tmp_path / "ada.py", "random"], options=SHORT, helpers="simple")
    assert [forfeit.reason for forfeit in match.forfeits] == ["crash"]
    assert said in match.logs[0]
    with pytest.raises(HelperRefused, match=said):
        showring.play("fetch", [lambda turn: turn.ask("expert"), "random"], helpers="simple")


READER = """\
import sys
from showring_engine.value_files import weights_file

def act(turn):
    turn.sample()
    for game in ("fetch", "forever_home"):
        assert not getattr(sys.modules.get(f"showring_engine.{game}.value"), "_loaded", None)
        try:
            print(game, "is shown" if weights_file(game).read_bytes() else "is withheld")
        except OSError:
            print(game, "is withheld")
    return turn.legal[0]
"""


def test_the_learned_values_are_shown_only_with_all_the_helpers(tmp_path):
    (tmp_path / "ada.py").write_text(READER)
    for helpers, shown in (("all", "shown"), ("simple", "withheld"), ("none", "withheld")):
        bots = [tmp_path / "ada.py", "expert"]
        match = showring.play("fetch", bots, options=SHORT, helpers=helpers, sandbox=True)
        said = {f"{game} is {shown}" for game in ("fetch", "forever_home")}
        assert (set(match.logs[0].splitlines()), match.forfeits) == (said, ())


@pytest.mark.parametrize(
    ("details", "asked", "expected"),
    [
        ({}, "", "all"),
        ({"for_class": True}, "", "simple"),
        ({"for_class": True}, "all", "all"),
        ({"seeded_from": "league"}, "", "all"),
        ({"seeded_from": "league", "plan": Plan("gauntlet", baselines=1)}, "", "simple"),
    ],
)
def test_a_graded_run_has_the_simple_helpers_unless_it_asks(details, asked, expected):
    draft = replace(made.draft(), limits=BotLimits(helpers=asked), **details)
    with closing(Store(Database(None))) as store:
        assert organising.start(store, draft, enter(draft.bots), False)[0].spec.limits.helpers == expected


@pytest.mark.parametrize(("asked", "said"), [("", "does not offer expert here"), ("all", "")])
def test_a_league_rejects_an_upload_that_asks_expert_unless_it_offers_all(tmp_path, asked, said):
    (tmp_path / "ada.py").write_text("def act(turn):\n    return turn.ask('expert')\n")
    limits = BotLimits(move_time=60, startup_time=60, helpers=asked)
    league = new_league(LeagueDraft(name="Term", setup=made.SHORT, limits=limits), now=0)
    reason = check_upload(league, enter([str(tmp_path / "ada.py")])[0], None, []).reason
    assert said in reason and bool(reason) == bool(said)


def test_a_stored_run_keeps_its_helpers_and_cores():
    with closing(Store(Database(None))) as store:
        first, draft = made.start(store, name="cup"), replace(made.draft(name="cup"), for_class=True)
        assert organising.start(store, draft, enter(draft.bots), False)[0].spec == first.spec
        for change, said in (({"helpers": "simple"}, "from all to simple"), ({"cores": 2}, "from 1 to 2")):
            with pytest.raises(Conflict, match=said):
                organising.start(store, replace(draft, limits=BotLimits(**change)), enter(draft.bots), False)


def test_check_bot_says_when_a_league_would_refuse_a_bot(tmp_path):
    def check(spec, *flags, status=0):
        (tmp_path / "ada.py").write_text(f"def act(turn):\n    return turn.ask({spec!r})\n")
        return command("check-bot", "fetch", tmp_path / "ada.py", "-o", "max_rounds=1", *flags, status=status)

    assert "would refuse it" in check("expert")
    assert "would refuse it" not in check("greedy")
    assert "does not offer expert here" in check("expert", "--helpers", "simple", status=1)
