"""Data that a release wrote still opens, and goes on as it would have in that release."""

import pytest

from showring.errors import Unauthenticated
from showring.leagues.model import Invitation
from tests.released import term
from tests.released.sample import (
    FORMATS,
    SAMPLES,
    command,
    command_json,
    digest_of_plays,
    expected,
    played_out,
    records,
    resumed,
    unpack,
)
from tests.system.leagues import ME, bot, entering, league_server, settled, verdict

every_term = pytest.mark.parametrize(
    "kept", [path.parent for path in sorted(SAMPLES.glob("released-*/term.sql"))], ids=lambda path: path.name
)


@pytest.fixture(params=sorted(SAMPLES.glob("released-*")), ids=lambda path: path.name)
def sample(request):
    return request.param


@pytest.fixture
def data(sample, tmp_path):
    return unpack(sample, tmp_path / "data")


def assert_same(found, kept, path=""):
    """Equal, except that objects may have gained keys, and a fit may round differently on another host."""
    if isinstance(kept, dict):
        for key in kept:
            assert key in found, f"{path}.{key} is gone"
            assert_same(found[key], kept[key], f"{path}.{key}")
    elif isinstance(kept, list):
        assert len(found) == len(kept), path
        for index, pair in enumerate(zip(found, kept, strict=True)):
            assert_same(*pair, f"{path}[{index}]")
    else:
        assert found == (pytest.approx(kept, abs=1e-6) if isinstance(kept, float) else kept), path


def assert_same_standings(found, kept, name):
    """Those releases numbered level bots apart, and let a duel's test overwrite the tournament's deals."""
    above = None
    for line, old in zip(found["standings"], kept["standings"], strict=True):
        if above and line["place"] == above["place"]:
            assert line["format_result"] == above["format_result"]
            assert line["format_result"] or line["elo"] == above["elo"]
            old["place"] = line["place"]
        above = line
    if "verdict" in kept:
        kept["deals"] = kept["matches"] // kept["players"]
    assert_same(found, kept, name)


def test_the_tournaments_and_their_standings_are_unchanged(sample, data):
    kept = expected(sample)
    assert_same(command_json("tournaments", "--data", data), kept["tournaments"])
    for name, standings in kept["standings"].items():
        assert_same_standings(command_json("standings", name, "--data", data), standings, name)


def test_the_records_are_unchanged_and_verify(sample, data):
    kept, export = expected(sample), data / "export.jsonl"
    assert digest_of_plays(records(data)) == kept["plays"]
    export.write_text(command("export", "--data", data))
    assert command_json("verify", export)["valid"] == sum(each["played"] for each in kept["tournaments"])


@pytest.mark.parametrize("format", FORMATS)
def test_an_unfinished_tournament_with_a_file_bot_reaches_the_same_results(sample, data, format):
    kept, name = expected(sample), f"unfinished-{format}"
    assert 0 < kept["standings"][name]["matches"] < kept["resumed"][name]["standings"]["matches"]
    found = resumed(data, name)
    assert found["plays"] == kept["resumed"][name]["plays"]
    assert_same_standings(found["standings"], kept["resumed"][name]["standings"], name)


def test_the_open_live_match_is_played_to_the_same_end(sample, data):
    kept = expected(sample)
    assert_same(played_out(data, kept["seat_token"]), kept["live"])


@every_term
def test_a_terms_leagues_people_uploads_rulings_and_grades_are_unchanged(kept, tmp_path):
    assert_same(term.answers(term.unpack(kept, tmp_path / "data")), term.expected(kept)["answers"])


@every_term
@pytest.mark.slow
def test_a_terms_open_league_goes_on_with_its_old_links(programs, kept, tmp_path):
    tokens, data = term.expected(kept)["tokens"], term.unpack(kept, tmp_path / "data")
    with league_server(data) as server:
        with entering(server, Invitation("", tokens["2"], "")) as own:
            upload = verdict(own, own.submit(ME, "bot.py", bot("a later release")))
        assert (upload.number, upload.status) == (2, "accepted")
        removed = Invitation("", tokens["4"], "")
        with entering(server, removed) as own, pytest.raises(Unauthenticated, match="left"):
            own.submit(ME, "bot.py", bot("too late"))
        rows = settled(server, "Open").standings
    assert len(rows) == 4 and upload.version in {row.version for row in rows if row.matches}
