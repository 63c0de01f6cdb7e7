import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from showring.backend.local import local_backend
from showring.errors import NotFound
from showring.ratings.ladder import Ladder
from showring.records.model import Forfeit, placing_of
from showring.web.report import report_page
from showring.web.scales import scale
from showring.web.story import MOST_POINTS, tell
from showring_engine.setups import make_setup
from tests.services.tournaments.pretend import outcome_of, play, spec_of, standings_of
from tests.services.web.exhibits import HOSTILE, SECRET_PATH, SECRET_SEED, all_text, hold, reels


def test_the_report_shows_the_standings_as_fitted_and_names_as_text(open_file, show):
    tab = open_file(report_page(show.backend, HOSTILE))
    standings = show.backend.tournaments.standings(HOSTILE)
    lines = standings.standings
    expect(tab.locator("h1")).to_have_text(HOSTILE)
    expect(tab.locator(".standings tbody th bdi")).to_have_text([line.bot for line in lines])
    expect(tab.locator(".standings tbody b")).to_have_text([f"{line.elo:.0f}" for line in lines])
    widths = tab.locator(".standings .interval").evaluate_all(
        "(all) => all.map((bar) => bar.getBBox().width)"
    )
    per_elo = [width / (line.elo_high - line.elo_low) for width, line in zip(widths, lines, strict=True)]
    assert per_elo == pytest.approx([per_elo[0]] * len(lines), rel=0.02)
    met = next(
        each for each in standings.head_to_head if (each.bot, each.opponent) == (lines[0].bot, lines[3].bot)
    )
    expect(tab.locator(".heat tbody tr").first.locator("td").last).to_have_text(f"{met.score * 100:.0f}")
    expect(tab.locator(".history polyline")).to_have_count(4)
    expect(tab.locator(".seats tbody b")).to_have_text([f"{seat.score:.0%}" for seat in standings.seats])
    expect(tab.get_by_role("row", name="6 illegal")).to_contain_text(HOSTILE)
    expect(tab.locator("img")).to_have_count(0)
    tab.set_viewport_size({"width": 360, "height": 740})
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_each_replay_in_a_report_has_its_own_controls_and_link(open_file, show):
    tab = open_file(report_page(show.backend, HOSTILE))
    first, last = tab.locator(".highlight").first, tab.locator(".highlight").last
    last.locator("summary").click()
    tab.keyboard.press("ArrowRight")
    expect(last.locator(".counter")).to_have_text(re.compile("Step 1 of"))
    expect(first.locator(".counter")).to_have_text(re.compile("Step 0 of"))
    last.get_by_role("link", name="Link to step").click()
    link = tab.url
    tab.goto("about:blank")
    tab.goto(link)
    expect(last.locator(".counter")).to_have_text(re.compile("Step 1 of"))
    expect(last.locator(".board")).to_be_visible()
    expect(first.locator(".board")).to_be_hidden()


@pytest.mark.parametrize("name", [HOSTILE, "Spring"])
def test_a_report_has_no_log_seed_or_path(show, name):
    text = all_text(report_page(show.backend, name))
    for secret in "own log", "jump <high>", SECRET_PATH, SECRET_SEED, "seed-":
        assert secret not in text


def test_a_sealed_tournaments_report_has_no_replays(show):
    assert reels(report_page(show.backend, HOSTILE))
    sealed = report_page(show.backend, "Spring")
    assert not reels(sealed)
    assert "Replays are sealed" in sealed


def test_a_tournament_with_no_matches_yet_has_a_report(store):
    with pytest.raises(NotFound):
        report_page(local_backend(store), "")
    hold(store, "Early", make_setup("fetch", 2), ("a", "b"), 0, "running")
    assert "No match has finished yet" in report_page(local_backend(store), "")


@pytest.mark.parametrize("deals", [1, 120, 1_111])
def test_the_history_is_thinned_evenly_and_ends_on_the_ladder(deals):
    spec = spec_of(3, deals=deals)
    _, log = play(spec)
    standings = standings_of(spec, log)
    history = tell(standings, iter(log)).history
    assert min(len(log), MOST_POINTS // 2) <= len(history) <= MOST_POINTS
    assert [moment.matches for moment in history[:-1]] == list(range(0, len(log), history[1].matches))
    ladder = Ladder()
    for outcome in log:
        ladder.add_placing(placing_of(outcome))
    assert history[-1] == (len(log), [ladder.elo(line.bot, line.version) for line in standings.standings])


def test_the_highlights_are_the_closest_match_the_biggest_upset_and_the_widest_win():
    spec = spec_of(["strong", "fair", "weak"])
    usual = [((0, 1), (20, 10)), ((1, 2), (20, 10)), ((0, 2), (20, 10))] * 5
    notable = [
        ((1, 0), (14, 15)),
        ((0, 2), (10, 13)),
        ((1, 2), (10, 12)),
        ((0, 2), (40, 0)),
        ((0, 1), (9, 9)),
    ]
    log = [
        outcome_of(spec, *played, deal)._replace(id=str(deal)) for deal, played in enumerate(notable + usual)
    ]
    log.append(outcome_of(spec, (0, 2), (0, 99))._replace(forfeits=(Forfeit(0, 3, "crash"),)))
    closest, upset, widest = tell(standings_of(spec, log), log).highlights
    assert closest == ("The closest match", "strong beat fair by 15 to 14.", "0")
    assert (upset.match, widest.match) == ("1", "3")
    assert re.fullmatch(r"weak beat strong by 13 to 10, though rated \d+ Elo below strong\.", upset.reason)


@given(st.lists(st.floats(-1e6, 1e6), max_size=4))
def test_a_scale_holds_its_values_and_has_a_few_ticks(values):
    span = scale(values)
    assert all(0 <= span.at(value) <= 100 for value in values + span.ticks)
    assert len(span.ticks) <= 5
