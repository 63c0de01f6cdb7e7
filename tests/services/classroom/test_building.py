"""Hand-ins are built before they are entered, for a data folder and for a server."""

from contextlib import closing

import pytest

from showring.backend.local import open_folder
from showring.classroom.entering import prepare
from showring.tournaments.model import BotLimits, Plan
from showring.tournaments.organising import Draft
from showring_engine.setups import make_setup
from tests.services.referee.arena import write


@pytest.mark.programs
@pytest.mark.parametrize("local", [True, False])
def test_a_hand_in_that_does_not_build_is_left_out_wherever_it_is_to_play(tmp_path, local):
    for name, build in {"ada": "true", "bob": "false", "cy": "no-such-compiler"}.items():
        write(tmp_path, f"class/{name}/bot.py")
        write(tmp_path, f"class/{name}/bot.toml", f"script = 'bot.py'\nbuild = '{build}'")
    draft = Draft(make_setup("fetch", 2), ("./class",), Plan(), BotLimits(), folder=tmp_path)
    with closing(open_folder(None, 1)) as backend:
        draft, hand_ins = prepare(backend, draft, local=local, hidden=[])
    assert [bot.name for bot in draft.bots] == (["ada"] if local else ["ada", "cy"])
    assert "could not be built" in hand_ins[1].reason
