"""An upload's check gives a verdict on the bot alone, and the one that check-bot gives."""

from contextlib import closing
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from showring.bots.uploads import store_upload
from showring.cli.main import app
from showring.errors import CannotPlay
from showring.leagues.admission import new_league
from showring.leagues.model import LeagueDraft
from showring.referee.upload_check import check_upload
from showring.store.database import Database
from showring.store.store import Store
from showring.tournaments.model import BotLimits
from showring_engine.setups import make_setup
from tests.services.referee.arena import acting, write

pytestmark = pytest.mark.programs
SETUP = make_setup("fetch", 2, {"max_rounds": 2})
LEAGUE = new_league(LeagueDraft(name="Club", setup=SETUP, limits=BotLimits(20), anchors=("random",)), 0)


@pytest.fixture
def store():
    with closing(Store(Database(None))) as log:
        yield log.bots


@pytest.mark.parametrize("lacking", [{"game": "no-such-game"}, {"rules_version": 99}])
def test_a_worker_that_lacks_the_game_gives_no_verdict(tmp_path, store, lacking):
    write(tmp_path, "bot.py")
    bot = store_upload(store, "ada", tmp_path)
    with pytest.raises(CannotPlay):
        check_upload(replace(LEAGUE, setup=SETUP._replace(**lacking)), bot, store, [])
    assert check_upload(LEAGUE, bot, store, []).reason == ""


def test_a_program_that_is_not_installed_is_named_to_the_entrant(tmp_path, store):
    write(tmp_path, "bot.toml", "command = 'no-such-runtime'")
    verdict = check_upload(LEAGUE, store_upload(store, "ada", tmp_path), store, [])
    assert "needs the program no-such-runtime" in verdict.reason


@pytest.mark.parametrize(
    ("place", "passes"), [("'moves.log'", False), ("os.environ['TMPDIR'] + '/moves.log'", True)]
)
def test_check_bot_and_a_league_agree_about_a_bot_that_writes_a_file(tmp_path, store, place, passes):
    bot = write(tmp_path, "bot.py", acting(f"open({place}, 'a').write('x')"))
    checked = CliRunner().invoke(app, ["check-bot", "fetch", bot, "--deals", "1", "-o", "max_rounds=2"])
    verdict = check_upload(LEAGUE, store_upload(store, "ada", tmp_path), store, [])
    assert (checked.exit_code == 0, verdict.reason == "") == (passes, passes)
