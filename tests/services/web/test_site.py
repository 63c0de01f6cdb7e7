import csv
import io
import json
import re
from dataclasses import replace
from html import unescape
from urllib.parse import parse_qs, quote, urlsplit

import pytest
from playwright.sync_api import expect

from showring.backend.local import local_backend
from showring.errors import Unavailable
from showring.records.jsonl import export_line
from showring.records.rulings import Order
from showring.records.validation import admit
from showring_engine.setups import make_setup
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


def listed(html):
    return re.findall(r'href="/matches/(\w{32})["#]', html)


def test_no_link_is_broken_and_no_page_or_download_gives_away_a_secret(site, show):
    sealed = {record.outcome.id for record in show.sealed}
    secrets = ["own log", "jump <high>", SECRET_PATH, SECRET_SEED, *(each.seed for each in show.sealed)]
    opened = sealed | {show.finished[0].outcome.id}
    seen, waiting = set(), {"/"}
    while waiting:
        seen.add(path := waiting.pop())
        answer = site.get(path)
        assert answer.status == (403 if path[-32:] in sealed else 200), path
        page = answer.headers.get_content_type() == "text/html"
        text = all_text(answer.text) if page else answer.text
        assert [secret for secret in secrets if secret in text] == [], path
        if page:
            assert HOSTILE not in answer.text, path
            links = set(map(unescape, re.findall(r'href="(/[^"#]*)', answer.text)))
            waiting |= {link for link in links - seen if not listed(f'href="{link}"') or link[-32:] in opened}
    for route in "/tournaments/", "/ladders/", "/bot?", "/matches.csv", "/matches.jsonl", ".html", "after=":
        assert any(route in path for path in seen), route


@pytest.mark.parametrize("state", ["running", "interrupted", "cancelled", "failed"])
def test_a_match_is_sealed_everywhere_until_its_tournament_is_complete(store, state):
    record = hold(store, "Cup", make_setup("fetch", 2, {"max_rounds": 2}), ("a", "b"), 1, state)[0]
    own = f"/matches/{record.outcome.id}"
    paths = [own, own[:18], f"{own}.html", f"{own}.jsonl", "/matches.jsonl?tournament=Cup"]
    paths += ["/matches.jsonl", "/matches.jsonl?bot=a"]
    with serving(local_backend(store)) as site:
        for answer in map(site.get, paths):
            assert (answer.status, reels(answer.text), record.seed in answer.text) == (403, [], False)
        store.save_tournament(replace(store.tournament("Cup"), state="complete"))
        assert [site.get(path).status for path in paths] == [200] * len(paths)
        assert record.seed in site.get("/matches.jsonl").text


def test_paging_gives_each_of_the_matches_once_newest_first(site, show):
    found, path = [], "/matches?tournament=" + quote(HOSTILE)
    while path:
        html = site.get(path).text
        found.append(listed(html))
        path = unescape("".join(re.findall(r'href="([^"]*)" rel="next"', html)))
    assert [len(page) for page in found] == [50, 10]
    assert found[0] + found[1] == [record.outcome.id for record in reversed(show.finished)]


def test_downloads_hold_the_records_and_rows_that_were_asked_for(site, show):
    exported = site.get("/matches.jsonl").text.splitlines()
    assert exported == [export_line(show.backend.matches.record(each.outcome.id)) for each in show.finished]
    assert json.loads(site.get(f"/matches/{show.finished[3].outcome.id}.jsonl").text) == json.loads(
        exported[3]
    )
    rows = list(
        csv.DictReader(io.StringIO(site.get(f"/matches.csv?bot={quote(HOSTILE)}&finish=forfeited").text))
    )
    assert len(rows) == len([each for each in show.finished + show.sealed if each.outcome.forfeits]) == 8
    standings = site.get(f"/tournaments/{show.finished[0].outcome.tournament}.csv")
    assert {row["bot"] for row in csv.DictReader(io.StringIO(standings.text))} == {
        "ada",
        HOSTILE,
        "random",
        "..",
    }
    assert standings.headers["Content-Disposition"].startswith("attachment")


def test_single_matches_of_different_sizes_are_shown_and_share_one_csv(store):
    records = [match(make_setup("fetch", seats, {"max_rounds": 1}), "abcd"[:seats]) for seats in (2, 4)]
    admit(records, store.append)
    with serving(local_backend(store)) as site:
        assert len(reels(site.get(f"/matches/{records[1].outcome.id}").text)) == 1
        assert [row["bot_3"] for row in csv.DictReader(io.StringIO(site.get("/matches.csv").text))] == [
            "",
            "d",
        ]


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/nowhere", 404, "no page at this address"),
        ("/matches/zzz", 404, "No match has an id"),
        ("/matches/%00.jsonl", 404, "No match has an id"),
        ("/tournaments/Sprung", 404, "Unknown tournament"),
        ("/ladders/0", 404, "no ladder"),
        ("/bot?name=adda", 404, "did you mean 'ada'"),
        ("/bot", 400, "which bot"),
        ("/matches?bot=%3Cscript%3E%ff", 404, "Unknown bot '<script>"),
        ("/matches?version=1", 400, "needs a bot"),
        ("/matches?bot=ada&version=%00", 404, "has version"),
        ("/matches?round=x", 400, "Round is a number"),
        ("/tournaments/Spring/rounds", 404, "has no rounds"),
        ("/matches?finish=lost", 400, "needs a bot"),
        ("/matches?bot=ada&finish=gone", 400, "Unknown finish"),
        ("/matches?after=-1", 400, "place in the log"),
        ("/matches?after=" + "9" * 5000, 400, "place in the log"),
        ("/matches.csv?tournament=none", 404, "Unknown tournament"),
        ("/matches.jsonl?finish=won", 400, "needs a bot"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_address_gets_a_page_that_says_why(site, path, status, words):
    answer = site.get(path)
    assert (answer.status, words in unescape(answer.text)) == (status, True)
    assert answer.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "<script>" not in answer.text


def test_a_filter_needs_neither_the_whole_name_nor_its_accents(store):
    names = ("Zoë Müller", "Zoe Müllerson", "Søren", "ada")
    setup = make_setup("fetch", 2, {"max_rounds": 1})
    hold(store, "Coupe d'été", setup, names, 1)
    hold(store, "Class", setup, ("Sørensen", "ada"), 1)
    store.rulings.publish("Class", Order(), undo=True)
    with serving(local_backend(store)) as site:
        for query, found in [
            ("bot=zoe+muller&finish=lost", {"bot": ["Zoë Müller"], "finish": ["lost"]}),
            ("bot=SORE", {"bot": ["Søren"]}),
            ("bot=erson+zo", {"bot": ["Zoe Müllerson"]}),
            ("tournament=ete", {"tournament": ["Coupe d'été"]}),
        ]:
            address = site.get(f"/matches?{query}").headers["Location"]
            assert (parse_qs(urlsplit(address).query), site.get(address).status) == (found, 200)
        offered = re.findall(r'href="/matches\?bot=[^"]*"><bdi>(.*?)<', site.get("/matches?bot=mull").text)
        assert offered == ["Zoe Müllerson", "Zoë Müller"]
        for query in "bot=sorensen", "bot=%21", "tournament=clas", "bot=ada&version=9":
            assert site.get(f"/matches?{query}").status == 404


def test_links_from_a_bots_pages_carry_its_seat(site, show):
    seats = {
        each.outcome.id: [one.name for one in each.outcome.players] for each in show.finished + show.sealed
    }
    for path in "/bot?name=ada", "/matches?bot=ada&finish=lost":
        html = site.get(path).text
        links = re.findall(r'href="/matches/(\w{32})#seat=(\d)"', html)
        assert len(links) == len(listed(html)) > 0
        assert {seats[match][int(seat)] for match, seat in links} == {"ada"}


def test_an_empty_front_page_says_what_the_site_is(store):
    with serving(local_backend(store)) as site:
        assert "Showring holds tournaments between bots" in site.get("/").text


def test_a_bot_is_found_in_any_letter_case_and_before_its_first_match(site, store):
    assert site.get("/bot?name=ADA").headers["Location"] == "/bot?name=ada"
    hold(store, "Early", make_setup("fetch", 2), ("a", "b"), 0, "running")
    with serving(local_backend(store)) as early:
        assert "Early" in early.get("/bot?name=a").text
        assert "No match has finished yet" in early.get("/tournaments/Early").text


def test_nothing_can_be_changed(site):
    answers = [site.get("/matches", method) for method in ("POST", "PUT", "DELETE")]
    assert [(answer.status, "GET" in answer.headers["Allow"]) for answer in answers] == [(405, True)] * 3


@pytest.mark.parametrize(("error", "status"), [(Unavailable, 503), (RuntimeError, 500)])
def test_a_failing_archive_is_reported_without_its_details(store, error, status):
    def outcomes(query):
        if broken:
            raise error(SECRET_PATH)
        return store.outcomes(query)

    backend, broken = local_backend(store), False
    backend.matches.outcomes = outcomes
    with serving(backend) as site:
        assert site.get("/healthz").text == "ok\n"
        assert "No tournament has been held yet" in site.get("/").text
        broken = True
        for answer in site.get("/matches"), site.get("/healthz"):
            assert (answer.status, SECRET_PATH in answer.text) == (status, False)


def test_a_reader_finds_the_match_that_their_bot_lost(tab, site, show):
    tab.goto(site.url("/"))
    tab.get_by_role("link", name=HOSTILE).click()
    tab.locator(".standings").get_by_role("link", name=HOSTILE).click()
    expect(tab.locator("h1")).to_have_text(HOSTILE)
    tab.get_by_role("link", name="Losses", exact=True).click()
    expect(tab.get_by_label("Bot", exact=True)).to_have_value(HOSTILE)
    tab.get_by_label("How that bot finished").select_option("forfeited")
    tab.get_by_label("Tournament").fill(HOSTILE)
    tab.get_by_role("button", name="Filter").click()
    expect(tab.get_by_role("link", name="Watch")).to_have_count(6)
    tab.get_by_role("link", name="Watch").first.click()
    expect(tab.locator(".viewer[data-ready] .fault")).to_contain_text(f"{HOSTILE} forfeited")
    tab.keyboard.press("End")
    expect(tab.locator(".caption")).to_contain_text("Nobody was left to play against.")


def test_every_page_shows_names_as_text_and_fits_a_phone(tab, site, show):
    tab.set_viewport_size({"width": 360, "height": 740})
    outcome = show.finished[0].outcome
    pages = ["/", "/matches", "/tournaments/Spring", f"/tournaments/{outcome.tournament}", "/bot?name=.."]
    for path in *pages, f"/ladders/{outcome.setup.digest}", f"/matches/{outcome.id}":
        tab.goto(site.url(path))
        expect(tab.locator("main")).to_contain_text(HOSTILE)
        expect(tab.locator("img")).to_have_count(0)
        clipped = "all => all.filter(part => part.scrollWidth > part.clientWidth).map(part => part.innerText)"
        assert tab.locator("html, .card").evaluate_all(clipped) == [], path
        tab.evaluate("document.body.style.fontSize = '20px'")  # As wide as the widest fonts.
        assert tab.evaluate("document.documentElement.scrollWidth") == 360, path


def test_a_running_tournaments_page_keeps_up_with_it(tab, store):
    setup = make_setup("fetch", 2, {"max_rounds": 2})
    tournament = hold(store, "Cup", setup, ("a", "b"), 1, "running")[0].outcome.tournament
    with serving(local_backend(store)) as site:
        tab.goto(site.url("/tournaments/Cup"))
        expect(tab.locator(".figures")).to_contain_text("2 of 4")
        admit([match(setup, "ab", "later", tournament=tournament, deal=1)], store.append)
        expect(tab.locator(".figures")).to_contain_text("3 of 4")
        store.save_tournament(replace(store.tournament("Cup"), state="complete"))
        expect(tab.locator(".title .tag")).to_have_text("complete")
        expect(tab.locator("[data-live]")).to_have_attribute("data-live", "5000")  # For rulings.
