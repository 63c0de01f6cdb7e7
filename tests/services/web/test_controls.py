"""The viewer's keys, address, captions and layout, in Chromium."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from showring.backend.local import local_backend
from showring.records.model import Forfeit
from showring.records.validation import admit
from showring.web.replay import replay_page
from showring.web.report import report_page
from showring_engine.setups import make_setup
from tests.services.web.exhibits import HOSTILE, LONG_NAMES, hold, match, serving
from tests.services.web.test_spectator import NOW, begin, keep
from tests.services.web.test_viewer import at_step

UNCOVERED = """(part) => {
  const { left, top, width, height } = part.getBoundingClientRect();
  const at = (down) => document.elementFromPoint(left + width / 2, top + height * down);
  return part.contains(at(0.1)) && part.contains(at(0.9));
}"""


@pytest.fixture(scope="module")
def forfeited():
    """Seat 0 forfeits partway through its first turn."""
    return match(
        make_setup("fetch", 3, {"max_rounds": 12}), ("ada", "b", "c"), forfeit=Forfeit(0, 1, "illegal")
    )


def test_the_keys_mean_the_same_after_any_control(open_file, forfeited):
    tab = open_file(replay_page(forfeited), "#seat=1")
    show = tab.get_by_role("combobox", name="Show")
    for step, menu in enumerate((show, tab.get_by_label("Speed")), 1):
        menu.focus()
        tab.keyboard.press("ArrowRight")
        at_step(tab, step)
    assert (show.input_value(), tab.get_by_label("Speed").input_value()) == ("1", "1")
    for control in tab.get_by_role("button", name="First step"), tab.get_by_role("link", name="Link to step"):
        control.click()
        for label in "Pause", "Play":
            tab.keyboard.press(" ")
            expect(tab.locator(".toggle")).to_have_attribute("aria-label", label)
    tab.get_by_role("button", name="Last step").press(" ")
    at_step(tab, forfeited.outcome.steps)


def test_the_keys_work_in_a_reports_replay_however_it_was_opened(open_file, show):
    html = report_page(show.backend, HOSTILE)
    tab = open_file(html, "#step=3&match=" + re.findall(r'"id": "(\w{32})"', html)[-1])
    tab.keyboard.press("ArrowRight")
    expect(tab.locator(".counter").last).to_contain_text("Step 4 of")
    tab.locator(".highlight summary").first.click()
    expect(tab.locator(".viewer").first).to_be_focused()
    tab.keyboard.press(" ")
    expect(tab.locator(".toggle").first).to_have_attribute("aria-label", "Pause")


def test_the_address_keeps_up_during_play_and_after_back(open_file, forfeited):
    tab = open_file(replay_page(forfeited))
    tab.evaluate("location.hash = 'step=9'")
    at_step(tab, 9)
    tab.go_back()
    at_step(tab, 0)
    tab.keyboard.press(" ")
    at_step(tab, r"[2-9]\d*")
    shown, address = tab.evaluate("[document.querySelector('[type=range]').value, location.hash]")
    assert address == f"#step={shown}&seat=all"


def test_a_forfeit_is_told_after_the_last_legal_action_and_can_be_gone_to(open_file, tab, forfeited):
    tab.set_viewport_size({"width": 360, "height": 640})
    open_file(replay_page(forfeited))
    tab.get_by_role("button", name="Go to step").click()
    expect(tab.locator(".park")).to_be_in_viewport(ratio=0.9)
    expect(tab.locator(".caption")).to_contain_text(
        re.compile("0 ada played .* Then ada forfeits: its next answer")
    )
    expect(tab.locator(".moves li:has(.who)").first.locator("bdi")).to_have_text(["ada", "greedy, for ada"])
    tab.keyboard.press("End")
    expect(tab.locator(".caption")).to_contain_text(re.compile("The last round was played|were fetched home"))


def test_the_control_bar_covers_neither_the_current_move_nor_a_sideways_phones_park(
    open_file, tab, forfeited
):
    tab.set_viewport_size({"width": 1200, "height": 560})
    open_file(replay_page(forfeited))
    for key in *["Shift+ArrowRight"] * 7, "End":
        tab.keyboard.press(key)
        assert tab.locator(".moves [aria-current]").evaluate(UNCOVERED), key
    tab.set_viewport_size({"width": 740, "height": 360})
    tab.locator(".park").evaluate("(park) => park.scrollIntoView()")
    assert tab.locator(".park").evaluate(UNCOVERED)
    expect(tab.locator(".toggle")).to_be_in_viewport()


def test_five_players_labels_and_cards_can_be_read_at_any_width(open_file):
    tab = open_file(
        replay_page(match(make_setup("forever-home", 5, {"max_rounds": 5}), LONG_NAMES[:5])), "#step=end"
    )
    size = "all => all.map(text => text.getScreenCTM().a * parseFloat(getComputedStyle(text).fontSize))"
    for width in 360, 800, 1100, 1400:
        tab.set_viewport_size({"width": width, "height": 800})
        assert min(tab.locator(".edge").evaluate_all(size)) >= 9, width
        assert (
            min(tab.locator(".hand .training").evaluate_all("(all) => all.map((card) => card.clientWidth)"))
            >= 48
        )


@pytest.mark.parametrize(
    ("name", "script", "cause"),
    [
        ("throws", "showring.game = { draw: ({ view }) => view.no.such };", "such"),
        ("unparsed", "}{", "SyntaxError"),
    ],
)
def test_a_plug_ins_drawing_error_is_shown_with_the_position(browser, plug_in, name, script, cause):
    record = match(plug_in(f"{name}_pile", {"viewer.js": script}), ("random", "random-2"))
    with browser.new_page() as page:
        page.set_content(replay_page(record))
        expect(page.locator(".board")).to_contain_text(
            re.compile(f'could not draw.*{cause}.*"left": 9', re.DOTALL)
        )
        page.keyboard.press("End")
        expect(page.locator(".caption")).to_contain_text("The game ended: emptied.")


def test_a_live_match_that_ends_stays_at_its_end_and_a_sealed_page_opens(tab, store):
    live = begin(store, "fetch")
    live = keep(store, live.moved(0, 0, live.legal(0)[0], NOW))
    with serving(local_backend(store)) as site:
        tab.goto(site.url(f"/matches/{live.config.id}"))
        admit([keep(store, live.resigned(1, NOW)).record()], store.append)
        store.running.mark_logged(live.config.id)
        at_step(tab, 1)
        sealed = hold(store, "Cup", make_setup("fetch", 2, {"max_rounds": 1}), "ab", 1, "failed")[0]
        tab.goto(site.url(f"/matches/{sealed.outcome.id}"))
        store.save_tournament(replace(store.tournament("Cup"), state="complete"))
        at_step(tab, 0)
