"""The offline replay, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from showring.records.model import Forfeit
from showring.records.positions import positions
from showring.web.replay import replay_page
from showring_engine.playout import replay, unpack
from showring_engine.setups import make_setup
from tests.services.web.exhibits import HOSTILE, SECRET_LOG, match

NAMES = (HOSTILE, "ada", "random", "w" * 64, "Zoë")

# Steps through the match with the Next button, and reads each position back off the drawing.
WATCH = """(read) => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const readers = {
    fetch: () => ({
      tiles: all("[data-arrows]").map((tile) => tile.dataset.arrows),
      at: all("[data-animal]").map((animal) => animal.dataset.at),
      wanted: all(".racer").map((racer) => all(".wanted", racer).length),
      lying: all(".home .art").length,
      roll: document.querySelector(".die text")?.textContent ?? null,
    }),
    "forever-home": () => ({
      dogs: all(".offer .pup").map((pup) => pup.querySelector(".dog")?.dataset.breed ?? null),
      cards: all(".display .training").map((card) => card.dataset.card ?? null),
      players: all(".keeper").map((keeper) => ({
        shelter: Object.fromEntries(
          all("[data-cell]", keeper).map((at) => [at.dataset.cell, at.firstChild.dataset.breed])),
        hand: all(".hand .training", keeper).map((card) => card.dataset.card ?? null),
        rehomed: all(".tally .dog", keeper).map((dog) => dog.dataset.breed),
        total: parseInt(keeper.querySelector(".total").textContent),
      })),
    }),
  };
  const slider = document.querySelector("[type=range]");
  const seen = [readers[read]()];
  document.body.hidden = true; // Laying out every step would take most of the time.
  while (slider.value !== slider.max) {
    document.querySelector("[data-command=next]").click();
    seen.push(readers[read]());
  }
  document.body.hidden = false;
  return seen;
}"""


def park_of(state):
    wanted = [len(player["treats_left"]) for player in state["players"]]
    return {
        "tiles": [tile for row in state["tiles"] for tile in row],
        "at": [player["at"] for player in state["players"]],
        "wanted": wanted,
        "lying": sum(wanted),
        "roll": None if state["phase"] == "over" else str(state["roll"]),
    }


def table_of(state):
    players = [
        {
            "shelter": player["shelter"],
            "hand": player["hand"],
            "rehomed": [dog for home in player["homes"].values() for dog in home],
            "total": player["score"]["total"],
        }
        for player in state["players"]
    ]
    return {"dogs": state["dogs"], "cards": state["cards"], "players": players}


@pytest.fixture(scope="module")
def race():
    return match(make_setup("fetch", 4), NAMES[:4])


@pytest.fixture(scope="module")
def training():
    return match(make_setup("forever-home", 5), NAMES)


def at_step(tab, step):
    expect(tab.locator(".counter")).to_have_text(re.compile(f"Step {step} of"))


def test_every_step_of_a_fetch_match_is_drawn_as_the_engine_has_it(open_file, race):
    seen = open_file(replay_page(race)).evaluate(WATCH, "fetch")
    assert seen == [park_of(position.state) for position in positions(race)]


@pytest.mark.parametrize("seat", [None, 3])
def test_every_step_of_a_forever_home_match_is_drawn_as_the_seat_saw_it(open_file, training, seat):
    seen = open_file(replay_page(training, seat)).evaluate(WATCH, "forever-home")
    assert seen == [table_of(position.state) for position in positions(training, seat)]


def test_a_seats_replay_offers_no_other_view(open_file, training):
    tab = open_file(replay_page(training, 3), "#seat=all")
    tab.keyboard.press("v")
    expect(tab.locator("[data-part=eyes] option")).to_have_count(1)
    expect(tab.locator("[data-part=eyes]")).to_have_value("3")


def test_a_box_with_its_own_shelter_and_breeds_is_drawn(open_file):
    box = make_setup("forever-home", 2).components
    breeds = ["<b>pug</b>", "__proto__", "Blue", "柴犬", "constructor", "red", "x" * 100]
    homes = [
        {"id": kind, "kind": kind, "variety": [1] * 7}
        for kind in ("city", "suburbs", "countryside", "foster")
    ]
    own = box | {"shelter": {"columns": 8, "rows": 3}, "breeds": breeds, "homes": homes}
    record = match(make_setup("forever-home", 2, {"max_rounds": 8}, own), ("ada", "random"))
    tab = open_file(replay_page(record))
    assert tab.evaluate(WATCH, "forever-home") == [table_of(each.state) for each in positions(record)]
    expect(tab.locator(".keeper").first.locator(".pen")).to_have_count(24)
    heads = tab.locator(".boxes .dog")
    assert len(set(heads.evaluate_all("(all) => all.map((dog) => getComputedStyle(dog).fill)"))) == 7
    assert len(set(heads.evaluate_all("(all) => all.map((dog) => dog.children[1].outerHTML)"))) == 7
    assert tab.evaluate("document.documentElement.scrollWidth") == 1400


def test_switching_seats_hides_the_cards_dealt_to_others(open_file, training):
    tab = open_file(replay_page(training))
    expect(tab.locator(".secret")).to_have_count(0)
    tab.get_by_role("combobox", name="Show").select_option("1")
    expect(tab.locator(".secret")).to_have_count(8)
    expect(tab.get_by_role("group", name="Seat 1").locator(".secret")).to_have_count(0)
    tab.locator("h1").click()
    tab.keyboard.press("v")
    expect(tab.get_by_role("group", name="Seat 2").locator(".secret")).to_have_count(0)
    expect(tab.get_by_role("combobox", name="Show")).to_have_value("2")


def test_keys_buttons_and_the_slider_move_through_the_match(open_file, race):
    tab = open_file(replay_page(race))
    second_turn = next(position.step for position in positions(race) if position.to_act == 1)
    last = race.outcome.steps
    presses = [("ArrowLeft", 0), ("ArrowRight", 1), ("Shift+ArrowRight", second_turn), ("Shift+ArrowLeft", 0)]
    for key, step in [*presses, ("End", last), ("ArrowRight", last), ("ArrowLeft", last - 1), ("Home", 0)]:
        tab.keyboard.press(key)
        at_step(tab, step)
    for button, step in ("Last step", last), ("Step back", last - 1), ("First step", 0), ("Step forward", 1):
        tab.get_by_role("button", name=button).click()
        at_step(tab, step)
    tab.get_by_role("slider").fill("17")
    tab.get_by_role("slider").press("ArrowRight")
    at_step(tab, 18)


def test_play_runs_to_the_end_and_names_the_winner(open_file, race):
    tab = open_file(replay_page(race, step=race.outcome.steps - 6))
    tab.keyboard.press("+")
    expect(tab.get_by_label("Speed")).to_have_value("2")
    tab.keyboard.press(" ")
    at_step(tab, race.outcome.steps)
    expect(tab.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(tab.locator(".caption")).to_contain_text(f"{NAMES[race.outcome.result.ranks.index(1)]} wins.")


def test_the_move_list_groups_actions_by_turn_and_leads_to_them(open_file, race):
    tab = open_file(replay_page(race))
    played = list(positions(race))
    turn = tab.locator(".moves li:has(.who)").nth(1)
    second = [each for each in played if each.to_act == 1 and each.state["round"] == 1]
    expect(turn.locator("bdi")).to_have_text("ada")
    expect(turn.get_by_role("button")).to_contain_text([each.action for each in second])
    turn.get_by_role("button").first.click()
    at_step(tab, second[0].step + 1)
    expect(tab.locator(".moved-line")).to_have_count(1)


@pytest.mark.parametrize("game", ["race", "training"])
def test_a_link_opens_the_same_step_and_seat(open_file, game, request):
    tab = open_file(replay_page(request.getfixturevalue(game)))
    tab.get_by_role("slider").fill("33")
    tab.get_by_role("combobox", name="Show").select_option("2")
    tab.get_by_role("link", name="Link to step").click()
    link, board = tab.url, tab.locator(".board").inner_html()
    assert link.endswith("#step=33&seat=2")
    tab.goto("about:blank")
    tab.goto(link)
    at_step(tab, 33)
    assert tab.locator(".board").inner_html() == board
    tab.goto(link.replace("33", "7"))
    at_step(tab, 7)


@pytest.mark.parametrize("fragment", ["#step=-1&seat=9", "#step=x&seat=", "#%", "#match=other&step=4"])
def test_a_mangled_link_opens_the_start(open_file, race, fragment):
    at_step(open_file(replay_page(race), fragment), 0)


@pytest.mark.parametrize(("players", "step"), [(2, 0), (2, 9), (3, 9)])
def test_a_forfeit_shows_its_reason_answer_and_log(open_file, players, step):
    setup = make_setup("fetch", players, {"max_rounds": 6})
    record = match(setup, NAMES[:players], forfeit=Forfeit(0, step, "illegal"))
    asked = setup.rules.start(record.seed)
    replay(asked, unpack(record.actions), 0, record.outcome.forfeits[0].step)
    legal = " ".join(map(setup.rules.action_text, asked.legal_actions()))
    tab = open_file(replay_page(record))
    for words in HOSTILE, "not a legal action", "jump <high>", SECRET_LOG, legal:
        expect(tab.locator(".fault")).to_contain_text(words)
    tab.get_by_role("button", name="Go to step").click()
    at_step(tab, record.outcome.forfeits[0].step)
    expect(tab.locator(".caption")).to_contain_text(f"{HOSTILE} forfeits")
    assert tab.locator(".moves").get_by_text(f"greedy, for {HOSTILE}").count() > 0 or players == 2


@pytest.mark.parametrize("game", ["race", "training"])
def test_names_stay_text_and_a_phone_need_not_scroll_sideways(open_file, tab, game, request):
    tab.set_viewport_size({"width": 360, "height": 740})
    open_file(replay_page(request.getfixturevalue(game), step=1))
    for part in ".finishers[aria-label=Result]", ".board", ".moves", ".caption", "select[data-part=eyes]":
        expect(tab.locator(part)).to_contain_text(HOSTILE)
    assert HOSTILE in tab.title()
    expect(tab.locator("img")).to_have_count(0)
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_a_plug_in_without_a_drawing_shows_its_text_board(open_file, plug_in):
    record = match(plug_in("bare_pile", {}), ("random", "random-2"))
    tab = open_file(replay_page(record, seat=1))
    expect(tab.locator(".board pre")).to_have_text("<pile> |||||||||\nseen by 1")
    tab.keyboard.press("End")
    expect(tab.locator(".board pre")).to_have_text("<pile> \nseen by 1")


def test_a_plug_in_draws_itself_with_its_own_script_and_styles(open_file, plug_in):
    script = 'showring.game = { draw: ({ view }) => showring.html("p", {}, view.left, " </script>") };\r\n'
    setup = plug_in("drawn_pile", {"viewer.js": "\ufeff" + script, "viewer.css": ".board p { order: 7 }"})
    tab = open_file(replay_page(match(setup, ("random", "random-2"))))
    expect(tab.locator(".board p")).to_have_text("9 </script>")
    expect(tab.locator(".board p")).to_have_css("order", "7")
