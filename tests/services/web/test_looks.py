"""Every page with thirty long names: on a phone in the dark theme, and on a desktop in the light one."""

import pytest
from playwright.sync_api import expect

from showring.backend.local import local_backend
from showring.records.query import Query
from showring.web.report import report_page
from tests.services.web.access import serious_faults
from tests.services.web.exhibits import LONG_NAMES, serving
from tests.services.web.test_spectator import begin


@pytest.mark.slow
@pytest.mark.parametrize(("width", "theme"), [(360, "dark"), (1400, "light")])
def test_no_page_is_too_wide_or_has_a_serious_fault_of_access(
    tab, finals, site, show, store, tmp_path, width, theme
):
    tab.set_viewport_size({"width": width, "height": 800})
    tab.emulate_media(color_scheme=theme)
    live, played = begin(store, "fetch", 4), finals.matches.outcomes(Query(limit=1))[0]
    forfeited = next(record.outcome for record in show.finished if record.outcome.forfeits)
    (report := tmp_path / "report.html").write_text(report_page(finals, "Open"), "utf-8")
    paths = [
        "/",
        "/ladders",
        f"/ladders/{played.setup.digest}",
        f"/bot?name={LONG_NAMES[1]}",
        "/matches?round=1",
    ]
    paths += ["/tournaments/Cup", "/tournaments/Half/rounds#revealed=2"]
    faults = {}
    with serving(finals) as long, serving(local_backend(store)) as playing:
        others = [site.url(f"/matches/{each.id}") for each in (forfeited, show.sealed[0].outcome)]
        others += [playing.url("/live"), playing.url(f"/matches/{live.config.id}"), report.as_uri()]
        for url in *map(long.url, paths), *others:
            tab.goto(url)
            expect(tab.locator(".viewer:not([data-ready])")).to_have_count(0)
            wide = tab.evaluate("document.documentElement.scrollWidth") > width
            faults[url] = serious_faults(tab, thin=True) + ["too wide"] * wide
    assert {url: found for url, found in faults.items() if found} == {}


def test_a_phone_shows_intervals_wins_numbered_columns_and_thirty_different_lines(open_file, tab, finals):
    tab.set_viewport_size({"width": 360, "height": 740})
    open_file(report_page(finals, "Cup"))
    best = finals.tournaments.standings("Cup").standings[0]
    assert f"{best.elo_low:.0f} to {best.elo_high:.0f}, {best.wins} wins" in tab.inner_text(
        ".standings tbody tr"
    )
    assert [text.split()[0] for text in tab.locator(".heat thead th").all_inner_texts()] == [
        *map(str, range(1, 31))
    ]
    corner = tab.locator(".heat .corner")
    before = corner.bounding_box()["x"]
    tab.get_by_role("group", name="Head to head").evaluate("(table) => table.scrollTo(300, 0)")
    assert corner.bounding_box()["x"] == pytest.approx(before, abs=3)
    look = "all => all.map(line => getComputedStyle(line)).map(style => style.stroke + style.strokeDasharray)"
    assert len(set(tab.locator(".history polyline").evaluate_all(look))) == 30


def test_serious_faults_are_found_and_mild_ones_are_not(open_file):
    page = open_file('<html lang="en"><title>t</title><p style="color: #eee">Faint</p><button></button>')
    assert [fault.split(":")[0] for fault in serious_faults(page)] == ["button-name", "color-contrast"]
