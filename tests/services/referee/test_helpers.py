"""Which built-in bots a bot may ask for a move."""

import pytest

import showring
from showring.bots.turn import HelperRefused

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
