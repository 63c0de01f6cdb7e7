"""What pages say, and do not say, of results."""

import re
from dataclasses import replace
from html import unescape

import pytest

from showring.backend.local import local_backend
from showring.records.model import BotLog, Clock, Forfeit, Player, Result, make_record
from showring.records.query import Query
from showring.records.validation import admit
from showring.tournaments.notes import without_places
from showring.web.replay import replay_page
from showring.web.report import report_page
from showring.web.wording import about
from showring_engine.setups import make_setup
from tests.services.web.exhibits import hold, match, serving
from tests.services.web.test_spectator import NOW, begin, keep

SHORT = make_setup("fetch", 2, {"max_rounds": 1})


def words(html):
    return " ".join(
        unescape(re.sub(r"<[^>]*>", " ", html.partition("<main>")[2].partition("</main>")[0])).split()
    )


def changed(record, **fields):
    return make_record(record.outcome._replace(**fields), record.seed, record.actions)


def listed(html):
    return set(re.findall(r'href="/matches/(\w{32})["#]', html))


@pytest.mark.parametrize("state", ["running", "interrupted", "cancelled", "failed"])
def test_an_unfinished_tournament_shows_its_note_and_follows_changes(store, state):
    hold(store, "Cup", SHORT, ("a", "b"), 1, state)
    with serving(local_backend(store)) as site:
        html = site.get("/tournaments/Cup").text
    assert "rying again: …bot.py is not at grpc:…" in words(html)
    assert 'data-live="' in html
    assert "1 deal 0 forfeits" in re.sub(r"(deals?|forfeits?) (\d+)", r"\2 \1", words(html))


def test_a_note_keeps_all_but_folders_and_addresses():
    assert without_places("round 2 of 5: a v b, 1/2 at 3 s") == "round 2 of 5: a v b, 1/2 at 3 s"
    assert without_places("'/srv/My bots/a.py', redis://:pw@db.local:6379, [::1]:7460") == "'…a.py', …, …"


def test_sealed_matches_are_marked_and_a_download_says_that_it_leaves_them_out(site, show):
    for path in "/matches", "/bot?name=ada", "/tournaments/Spring":
        html = site.get(path).text
        assert set(re.findall(r'/matches/(\w{32})[^"]*" aria-label="Sealed', html)) == {
            record.outcome.id for record in show.sealed
        }
    assert "Records, without the sealed matches" in site.get("/matches?bot=ada&after=9").text
    assert "without-sealed" in site.get("/matches.jsonl").headers["Content-Disposition"]
    assert "sealed" not in site.get("/matches.jsonl?bot=random").headers["Content-Disposition"]


def test_the_ladder_filter_is_shown_and_can_be_cleared(site, show):
    pool = show.sealed[0].outcome.setup.digest
    html = site.get(f"/matches?pool={pool}").text
    assert f'<option value="{pool}" selected>FETCH' in html
    assert 'href="/matches">Clear' in html


def test_the_menu_leads_to_live_matches_and_ladders(store):
    live = begin(store, "fetch", 3)
    keep(store, live.resigned(2, NOW))
    admit([match(SHORT, "ab")], store.append)
    with serving(local_backend(store)) as site:
        assert {"/live", "/ladders"} <= set(
            re.findall('href="([^"]*)"', site.get("/").text.partition("<main>")[0])
        )
        assert listed(site.get("/live").text) == {live.config.id}
        assert f"/ladders/{SHORT.digest}" in site.get("/ladders").text
        assert "Step 0: grace resigns." in words(site.get(f"/matches/{live.config.id}").text)


def test_a_bot_with_no_match_or_no_move_is_given_no_figures(store):
    hold(store, "Cup", SHORT, ("a", "b", "idle"), 0, "running")
    cup = store.tournament("Cup")
    record = match(SHORT, "ab", forfeit=Forfeit(0, 0, "crash"), tournament=cup.id)
    admit([changed(record, clocks=(Clock(0, 0, 0),) * 2)], store.append)
    store.save_tournament(replace(store.tournament("Cup"), state="complete"))
    text = words(report_page(local_backend(store), "Cup"))
    assert "idle Unrated, for want of a match" in text
    assert (text.count("no move timed"), "µs" in text, "idle 1500" in text) == (2, False, False)


def test_a_person_and_each_version_of_a_bot_are_told_apart(store):
    def played(seed, loser, winner):
        record = match(SHORT, "ab", seed, forfeit=Forfeit(0, 0, "resigned"))
        return changed(record, players=(Player("ada", loser), Player("ada", winner)))

    old, new = "0123456789abcdef+aaaa", "0123456789abcdef+bbbb"
    records = [played("x", "live", old), played("y", old, new), played("z", new, "live")]
    assert {each.status for each in admit(records, store.append)} == {"stored"}
    x, y, z = (record.outcome.id for record in records)

    def found(**filters):
        return {outcome.id for outcome in store.outcomes(Query(bot="ada", **filters))}

    assert found(finish="lost") == {x, y, z}
    assert found(finish="lost", bots_only=True) == {y, z}
    assert (found(version=old), found(version=old, finish="won")) == ({x, y}, {x})
    with serving(local_backend(store)) as site:
        losses = site.get("/bot?name=ada").text.partition("Latest losses")[2].partition("Latest matches")[0]
        assert listed(losses) == {y, z}
        ladder = site.get(f"/ladders/{SHORT.digest}").text
        assert all(each in words(ladder) for each in (old, new, "live player"))
        links = re.findall(r'href="(/matches\?[^"]*version=[^"]*)"', ladder)
        lists = {frozenset(listed(site.get(unescape(link)).text)) for link in links}
        assert lists == {frozenset(pair) for pair in ((x, y), (y, z), (x, z))}


def test_two_sets_of_components_have_two_labels():
    box = make_setup("forever-home", 2).components
    setups = [make_setup("forever-home", 2, {}, box | {"shelter": {"columns": n, "rows": 5}}) for n in (6, 7)]
    assert about(setups[0])["details"] != about(setups[1])["details"]


def test_a_tie_break_is_mentioned_but_a_forfeit_at_equal_scores_is_not_one(monkeypatch):
    monkeypatch.setattr("showring.web.replay.require_same_rules", bool)  # The result is made up.
    record = match(SHORT, "ab")
    broken = record._replace(outcome=record.outcome._replace(result=Result((2, 1), (4, 4), "round-limit")))
    assert "b wins on a tie-break." in replay_page(broken)
    assert "on a tie-break" in words(replay_page(broken))
    assert "tie-break" not in replay_page(match(SHORT, "ab", forfeit=Forfeit(0, 0, "crash")))


def test_every_log_is_shown_without_colour_codes_and_a_withheld_one_is_mentioned():
    record = match(SHORT, "ab", forfeit=Forfeit(0, 0, "crash"))
    logs = BotLog(0, "", "\x1b[31mboom\x1b[0m\r\nagain"), BotLog(1, "", "\x1b[1;32mthinking")
    text = words(replay_page(record._replace(logs=logs)))
    assert ("boom again" in text, "log thinking" in text, "withheld" in text) == (True, True, False)
    assert "its log are withheld" in words(replay_page(record._replace(logs=())))
