"""The analysis in the viewer: carried by a file, and asked for on the site."""

import re
from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from showring.analysis.matches import analyse_record
from showring.analysis.moments import reasons
from showring.store.store import Store
from showring.web.replay import replay_page
from showring_engine.setups import make_setup
from tests.services import made
from tests.services.web.access import serious_faults
from tests.services.web.exhibits import HOSTILE, match
from tests.services.web.test_controls import UNCOVERED
from tests.system import stack


def match_of(setup):
    record = made.records(setup=setup, deals=1)[0]
    players = (record.outcome.players[0]._replace(name=HOSTILE), *record.outcome.players[1:])
    record = made.resealed(record, tournament="", players=players)
    return record, analyse_record(record)


def walk_the_mistakes(tab, analysis, seat=None):
    mistakes = [step for step in analysis.steps if step.mistake]
    assert mistakes
    expect(tab.locator(".chances .mark.mistake")).to_have_count(len(mistakes))
    lucky = [step for step in analysis.steps if max(step.luck or [0]) >= 0.1]
    expect(tab.locator(".moves .lucky")).to_have_count(len(lucky))
    note, board = tab.locator(".judgement p"), tab.locator(".board")
    for step in [each for each in mistakes if seat in (None, each.seat)][:2]:
        tab.keyboard.press("m")
        expect(tab.locator(".counter")).to_contain_text(f"Step {step.step + 1} of")
        expect(note).to_contain_text(f"Mistake: {step.best}")
        played = board.inner_html()
        tab.keyboard.press("b")
        expect(note).to_contain_text("Instead")
        assert board.inner_html() != played and "could not draw" not in board.inner_text()
        tab.keyboard.press("b")
        expect(board).not_to_have_class(re.compile("instead"))
    expect(note).to_contain_text(HOSTILE)


@pytest.mark.parametrize(("game", "rounds"), [("fetch", 6), ("forever-home", 5)])
def test_a_file_carries_its_analysis_and_the_better_boards(open_file, game, rounds):
    record, analysis = match_of(make_setup(game, 2, {"max_rounds": rounds}))
    walk_the_mistakes(open_file(replay_page(record, analysis=analysis), "#seat=0"), analysis, 0)


def test_it_opens_with_what_decided_a_seats_match_and_keeps_the_mover_in_view_on_a_phone(open_file, tab):
    record = match(make_setup("forever-home", 3, {"max_rounds": 3}), ("random", "random-2", "random-3"))
    analysis = analyse_record(record)
    html, told = replay_page(record, analysis=analysis), list(reasons(analysis, record.outcome))
    tab.set_viewport_size({"width": 360, "height": 640})
    for seat, player in enumerate(record.outcome.players):
        open_file(html, f"#seat={seat}")
        expect(tab.locator(".decided")).to_be_in_viewport(ratio=1)
        opening = tab.inner_text(".decided")
        assert [each for each in told if each in opening] == [
            each for each in told if each.startswith(f"{player.name} lost")
        ]
        own = [step for step in analysis.steps if step.mistake and step.seat == seat]
        assert own
        for key, step in [
            *(("m", step) for step in [*own, own[0]]),
            ("w", max(own, key=lambda step: step.loss)),
        ]:
            tab.keyboard.press(key)
            expect(tab.locator(".counter")).to_contain_text(f"Step {step.step + 1} of")
            assert tab.locator(f".keeper.seat-{seat} .shelter").evaluate(UNCOVERED)
    expect(open_file(html, "#spoilers=no").locator(".judgement p")).to_have_text(re.compile("^Chances"))
    open_file(replay_page(record))
    for _ in range(4):
        tab.keyboard.press("ArrowRight")
        mover = tab.inner_text(".caption .badge")
        assert tab.locator(f".keeper.seat-{mover} .shelter").evaluate(UNCOVERED)


def test_an_open_analysis_leaves_the_board_in_view_and_has_no_serious_fault_of_access(open_file, tab):
    def board_is_in_view():
        board, bar = (tab.locator(part).bounding_box() for part in (".board", ".transport"))
        return board["y"] > -1 and board["y"] + board["height"] <= bar["y"]

    record, analysis = match_of(make_setup("fetch", 2, {"max_rounds": 6}))
    evened = replace(analysis, seats=[replace(seat, luck=-0.001) for seat in analysis.seats])
    tab.set_viewport_size({"width": 1280, "height": 640})
    open_file(replay_page(record, analysis=evened))
    expect(tab.locator(".totals")).to_contain_text("Its luck was even.")
    assert board_is_in_view()
    tab.get_by_label("Speed").focus()
    for width, height, theme in ((360, 740, "dark"), (1280, 640, "light")):
        tab.set_viewport_size({"width": width, "height": height})
        tab.emulate_media(color_scheme=theme)
        for key, words in (("m", "Mistake"), ("b", "Instead")):
            tab.evaluate("scrollTo(0, 0); new Promise(requestAnimationFrame)")
            tab.keyboard.press(key)
            expect(tab.locator(".judgement p")).to_contain_text(words)
            assert board_is_in_view()
        assert tab.evaluate("document.documentElement.scrollWidth") == width
        assert serious_faults(tab, thin=True) == []


def test_a_plug_in_is_marked_as_uncalibrated_and_without_luck(open_file, plug_in):
    record, analysis = match_of(plug_in("plainpile", {}))
    totals = open_file(replay_page(record, analysis=analysis)).locator(".totals")
    expect(totals).to_contain_text("uncalibrated")
    expect(totals).to_contain_text("Luck is not available")


def test_the_site_on_a_data_folder_analyses_for_a_guest_who_asks(tab, tmp_path):
    (record, analysis), port = match_of(make_setup("fetch", 2, {"max_rounds": 6})), stack.free_ports()
    with closing(Store.open(tmp_path)) as store:
        store.append([record])
    with stack.Part([*stack.SHOWRING, "web", "--port", port, "--data", tmp_path], port=port) as pages:
        pages.listening()
        address = f"http://127.0.0.1:{port}/matches/{record.outcome.id}"
        tab.goto(address)
        tab.get_by_role("button", name="Analyse").click()
        walk_the_mistakes(tab, analysis)
        tab.goto("about:blank")
        tab.goto(f"{address}#analyse")
        expect(tab.locator(".chances")).to_have_count(1)
        for query in ("step=x&action=stop", "step=9999&action=stop", "step=0&action=stop", "step=0"):
            assert tab.request.get(f"{address}/instead?{query}").status == 400


def test_no_other_board_is_given_for_a_sealed_match(tab, site, show):
    address = f"http://127.0.0.1:{site.port}/matches/{show.sealed[0].outcome.id}"
    assert tab.request.get(f"{address}/instead?step=0&action=shift+row+left").status == 403
