"""Brackets and rounds: as data, on the site, in the report, with no spoilers, and exported."""

import re
from collections import Counter
from html import unescape
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from showring.backend.local import local_backend
from showring.cli.watching.web import export_site
from showring.leagues.model import League, Summary
from showring.records.query import Query
from showring.records.validation import admit
from showring.rpc.wire.matches import filter_message, read_filter
from showring.rpc.wire.tournaments import (
    read_standings,
    read_tournament,
    standings_message,
    tournament_message,
)
from showring.tournaments.model import BotLimits, Entrant, Plan, Spec, Tournament
from showring.web.report import report_page
from showring.web.rounds import lay_out
from showring_engine.errors import InputError
from showring_engine.setups import make_setup
from tests.services.tournaments.pretend import all_drawn, play, spec_of, standings_of
from tests.services.web.exhibits import (
    HOSTILE,
    SECRET_PATH,
    SECRET_SEED,
    all_text,
    hold,
    match,
    reels,
    serving,
)


@pytest.mark.parametrize("format", ["knockout", "swiss"])
@pytest.mark.parametrize(("bots", "seats"), [(2, 2), (5, 2), (8, 2), (30, 2), (7, 3), (11, 4), (26, 5)])
def test_the_tables_agree_with_the_matches_at_every_point(format, bots, seats):
    spec = spec_of(bots, seats, format=format, deals=2)
    _, log = play(spec)
    for count in 0, len(log) // 3, len(log) - 1, len(log):
        standings = standings_of(spec, log[:count])
        won = Counter()
        for outcome in log[:count]:
            ranks = outcome.result.ranks
            for player, rank in zip(outcome.players, ranks, strict=True):
                won[outcome.round, player.name] += (
                    sum(rank < each for each in ranks) + (ranks.count(rank) - 1) / 2
                )
        shown = {
            (t.round, bot): points
            for t in standings.tables
            for bot, points in zip(t.bots, t.points, strict=True)
        }
        assert +Counter(shown) == +won
        assert sum(bot != "" for t in standings.tables if t.round == 1 for bot in t.bots) == bots
        assert all(table.finished for table in standings.tables) == (count == len(log))
        assert read_standings(standings_message(standings)) == standings
    if format == "knockout":
        rounds = [[each.table for each in round.tables] for round in lay_out(standings)]
        for earlier, later in pairwise(rounds):
            stayed = [bot for table in earlier for bot in table.through or table.bots]
            assert sorted(stayed) == sorted(bot for table in later for bot in table.bots)
            if seats == 2:
                assert [set(stayed[at : at + 2]) for at in range(0, len(stayed), 2)] == [
                    set(t.bots) for t in later
                ]
        assert rounds[-1][0].through == (standings.standings[0].bot,)


def test_a_table_says_when_it_went_to_extra_deals_and_to_seeding():
    spec = spec_of(2, format="knockout", deals=2, tiebreak_deals=3)
    (final,) = standings_of(spec, play(spec, all_drawn)[1]).tables
    assert (final.deals, final.on_seeding, final.through, final.points) == (5, True, ("bot0",), (5, 5))


def test_every_filter_reaches_a_server():
    query = Query("Cup", "pool", "ada", "won", 7, round=2, version="1", bots_only=True)
    assert read_filter(filter_message(query), 7) == query


@pytest.mark.parametrize("name", ["Cup", "Open"])
def test_the_tables_links_lead_to_each_match_once_on_the_site_and_in_the_report(finals, name):
    played = sorted(outcome.id for outcome in finals.matches.outcomes(Query(name)))
    with serving(finals) as site:
        links = re.findall(
            r'href="([^"]*)" aria-label="Matches of round', site.get(f"/tournaments/{name}").text
        )
        lists = [re.findall(r'href="/matches/(\w{32})"', site.get(unescape(link)).text) for link in links]
    assert sorted(found for each in lists for found in each) == played
    report = report_page(finals, name)
    anchors = re.findall(r'href="#([^"]*)" aria-label="Matches of round', report)
    sections = dict(
        re.findall(r'table-matches" id="([^"]*)">(.*?)(?=class="table-matches|</details>)', report, re.DOTALL)
    )
    assert [sorted(re.findall(r"<code>(\w{8})</code>", sections[each])) for each in anchors] == [
        sorted(found[:8] for found in each) for each in lists
    ]


def test_a_presenter_reveals_one_table_at_a_time_and_watches_without_the_result(tab, finals):
    tables = [each for each in finals.tournaments.standings("Cup").tables if len(each.bots) > 1]
    with serving(finals) as site:
        tab.goto(site.url("/"))
        tab.get_by_role("row", name="Cup").get_by_role("link", name="no spoilers").click()
        expect(tab.get_by_role("status")).to_have_text("0 of 29 revealed.")
        later = tab.locator(".round").nth(1).locator(".name:visible")
        assert (tab.locator(".result:visible").count(), later.count()) == (0, 2)  # Those that had a bye.
        tab.keyboard.press("ArrowRight")
        expect(tab.get_by_role("status")).to_contain_text(f"{tables[0].through[0]} beats")
        assert (tab.locator("b.result:visible").count(), later.count()) == (2, 3)
        for _ in range(4):
            tab.get_by_role("button", name="Reveal the round").click()
        expect(tab.locator(".champion")).to_be_hidden()
        tab.get_by_role("link", name="round 5, final").click()
        assert not re.search(r"1st|2nd", tab.inner_text("main"))
        tab.get_by_role("link", name="Watch").first.click()
        expect(tab.locator(".counter")).to_have_text("Step 0")
        tab.keyboard.press("ArrowRight")
        assert not re.search(r"1st|wins|share", tab.inner_text(".viewer"))
        expect(tab.locator(".moves button:visible")).to_have_count(2)
        tab.reload()
        expect(tab.locator(".counter")).to_have_text("Step 1")
        tab.keyboard.press("End")
        expect(tab.get_by_role("list", name="Result")).to_be_visible()
        tab.go_back()
        tab.go_back()
        expect(tab.get_by_role("status")).to_contain_text("28 of 29")
        tab.keyboard.press("PageDown")
        expect(tab.locator(".champion")).to_have_text(f"{tables[-1].through[0]} wins.")
        expect(tab.locator(".champion")).to_be_visible()


@pytest.fixture(scope="module")
def exported(finals, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "any folder"
    export_site(finals, folder)
    return folder


@pytest.mark.slow
def test_an_export_is_closed_under_its_links_and_holds_the_replays_that_it_states(finals, exported):
    pages = {file.name: file.read_text() for file in exported.iterdir()}
    links = {link for html in pages.values() for link in re.findall(r'(?:href|action)="([^"#]+)', html)}
    assert {link for link in links if not link.startswith("data:")} == set(pages)
    assert not [name for name, html in pages.items() if re.search(r"Half|fetch\(|&#39;self", html)]
    assert not [name for name, html in pages.items() if HOSTILE in html or SECRET_PATH in html]
    replayed = {re.search(r'"id": "(\w{32})"', html)[1] for html in pages.values() if reels(html)}
    stated = set(re.findall(r"has replays of (\d+) of the tournament&#39;s (\d+)", "".join(pages.values())))
    outcomes = [finals.matches.outcomes(Query(name)) for name in ("Cup", "Open")]
    assert stated == {(str(len(replayed & {o.id for o in each})), str(len(each))) for each in outcomes}
    assert sum(int(kept) for kept, _ in stated) == len(replayed)
    assert {outcome.id for outcome in outcomes[0] if outcome.round == 5} < replayed


def test_an_export_can_be_presented_from_its_folder(tab, exported):
    tab.goto((exported / "index.html").as_uri())
    tab.get_by_role("row", name="Cup").get_by_role("link", name="no spoilers").click()
    tab.get_by_role("link", name="round 1, table 1", exact=False).first.click()
    tab.get_by_role("link", name="Watch").first.click()
    expect(tab.locator(".counter")).to_have_text("Step 0")


def test_an_export_has_a_finished_league_with_its_own_matches_and_no_open_one(store, tmp_path, capsys):
    setup, anchors = make_setup("fetch", 2, {"max_rounds": 1}), (Entrant("greedy", "greedy", "1"),)
    for number, (name, closes_at) in enumerate({"Autumn": 1, "Winter": 0}.items(), 1):
        terms = {"limits": BotLimits(), "allow_connect": False, "target": 50.0, "created_at": 1}
        store.leagues.add(
            League(id=f"{number}" * 32, name=name, setup=setup, anchors=anchors, closes_at=closes_at, **terms)
        )
    spec = Spec(setup, anchors, Plan(), BotLimits(), SECRET_SEED)
    played = Tournament("a" * 32, "Autumn 1", spec, "complete", 2, 0, 1, league="1" * 32, league_round=1)
    store.leagues.begin_final("1" * 32, 1)
    store.leagues.add_round(played)
    assert read_tournament(tournament_message(played)).league == played.league
    own = [match(setup, "ab", seed, tournament=played.id) for seed in "xy"]
    admit([*own, match(setup, "ab", "a single match")], store.append)
    store.leagues.publish("1" * 32, Summary(idle=True, revision=1, counted=1, matches=2), {})
    export_site(local_backend(store), tmp_path / "out")
    text = "".join(unescape(file.read_text()) for file in (tmp_path / "out").iterdir())
    assert set(re.findall(r'"id": "(\w{32})"', text)) == {record.outcome.id for record in own}
    assert ("replays of 2 of the league's 2 matches" in text, "Winter" in text) == (True, False)
    assert "leaving out 1 unfinished league" in capsys.readouterr().err


def test_an_export_has_nothing_private_and_replaces_only_its_own_files(show, store, tmp_path):
    (tmp_path / "own.html").write_text("mine")
    export_site(show.backend, tmp_path)
    text = "".join(all_text(file.read_text()) for file in tmp_path.glob("*.html"))
    private = [
        "own log",
        "jump <high>",
        SECRET_PATH,
        SECRET_SEED,
        "seed-",
        "Spring",
        show.sealed[0].outcome.id,
    ]
    assert ("forfeited at step" in text, [each for each in private if each in text]) == (True, [])
    hold(store, "Running", make_setup("fetch", 2), ("a", "b"), 0, "running")
    export_site(local_backend(store), tmp_path)
    assert sorted(file.name for file in tmp_path.glob("*.html")) == ["index.html", "own.html"]
    (tmp_path / "index.html").write_text("mine")
    for folder, words in (tmp_path, "not written by an export"), (tmp_path / "own.html", "cannot be used"):
        with pytest.raises(InputError, match=words):
            export_site(show.backend, folder)
    assert (tmp_path / "index.html").read_text() == "mine"
