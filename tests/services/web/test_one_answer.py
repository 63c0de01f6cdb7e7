"""Standings, brackets and pages tell one story, also after a void and while a tournament runs."""

from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from showring.backend.local import local_backend
from showring.errors import InvalidRecord
from showring.records.rulings import Order, Selector
from showring.store.store import Store
from showring.web.replay import replay_page
from showring.web.rounds import lay_out
from showring_engine.setups import make_setup
from tests.released.sample import command, command_json
from tests.services import made
from tests.services.tournaments.pretend import all_drawn, play, spec_of, standings_of
from tests.services.web.exhibits import hold, hold_rounds, serving

SHORT = make_setup("fetch", 2, {"max_rounds": 2})


@pytest.fixture
def store(tmp_path):
    with closing(Store.open(tmp_path)) as opened:
        yield opened


def test_a_voided_winner_is_not_crowned_and_those_it_beat_keep_their_results(store):
    hold_rounds(store, "Cup", SHORT, "abcd", format="knockout", deals=2)
    backend = local_backend(store)
    winner, *others = backend.tournaments.standings("Cup").standings
    store.rulings.void(Selector(bot=winner.bot.upper()), Order(reason="copied code"))
    standings = backend.tournaments.standings("Cup")
    assert [(each.bot, each.format_result) for each in standings.standings] == [
        *((each.bot, each.format_result) for each in others),
        (winner.bot, ""),
    ]
    assert {bot for table in standings.tables for bot in table.voided} == {winner.bot}
    with serving(backend) as site:
        assert f"Matches of {winner.bot} were voided: copied code." in site.get("/tournaments/Cup").text
        revealed = site.get("/tournaments/Cup/rounds").text
    assert "There is no winner" in revealed
    assert "</b> wins." not in revealed


def test_an_open_page_follows_a_void_of_every_match_and_gives_the_reason(store, tab):
    hold(store, "Cup", SHORT, "ab", 1)
    with serving(local_backend(store)) as site:
        tab.goto(site.url("/tournaments/Cup"))
        expect(tab.locator("table.standings").first).to_be_visible()
        store.rulings.void(Selector(tournament="Cup"), Order(reason="a power cut"))
        expect(tab.locator("main")).to_contain_text("Matches were voided: a power cut.", timeout=30_000)
        expect(tab.locator("main")).not_to_contain_text("No match has finished")


@pytest.mark.parametrize("format", ["round-robin", "swiss", "knockout"])
def test_bots_that_are_level_share_a_place(format):
    spec = spec_of(4, format=format, deals=2)
    assert [each.place for each in standings_of(spec, []).standings] == [1, 1, 1, 1]
    places = [each.place for each in standings_of(spec, play(spec, all_drawn)[1]).standings]
    assert places == ([1, 2, 3, 3] if format == "knockout" else [1, 1, 1, 1])


def test_in_a_running_knockout_all_who_are_in_are_level_and_no_loser_is_said_to_lead():
    spec = spec_of(4, format="knockout", deals=4)
    log = play(spec, lambda round, deal, bots: bots)[1]
    standings = standings_of(spec, [each for each in log if each.round == 1][:-1])
    assert {each.place for each in standings.standings} == {1}
    (note,) = [each for each in standings.notes if "led by" in each]
    assert [name in note for name in ("bot0", "bot1", "bot2", "bot3")] == [False, False, True, True]


def test_a_table_keeps_its_turn_in_the_revealing_when_an_earlier_one_ends():
    spec = spec_of(4, format="knockout", deals=2)
    ended = standings_of(spec, play(spec)[1])
    first, *rest = ended.tables
    waiting = replace(ended, tables=(replace(first, finished=False, through=()), *rest))
    assert [[each.turn for each in lay_out(one)[0].tables] for one in (waiting, ended)] == [[0, 2], [1, 2]]


def test_a_duel_gives_the_tournaments_deals_and_the_tests_apart(tmp_path):
    duel = command_json("duel", "fetch", "greedy", "random", "--jobs", 1, "--data", tmp_path)
    assert duel["deals"] == command_json("standings", "--data", tmp_path)["deals"] > duel["duel"]["deals"]


@pytest.mark.parametrize("words", ["replay", "replay --json", "analyse"])
def test_a_match_that_the_installed_rules_score_differently_is_not_shown(store, tmp_path, capsys, words):
    record = made.forfeited()
    changed = made.resealed(record, result=record.outcome.result._replace(scores=(7, 7)))
    store.append([changed])
    assert command(*words.split(), changed.outcome.id, "--data", tmp_path, status=2) == ""
    assert "a higher rules_version" in capsys.readouterr().err
    with pytest.raises(InvalidRecord, match="do not agree"):
        replay_page(changed)
