"""The drawing and controls of OpenSpiel's games on a square board, in Chromium."""

import re

import pyspiel
import pytest
from playwright.sync_api import expect

from showring.analysis.matches import analyse_record
from showring.records.model import Forfeit
from showring.web.replay import replay_page
from showring_engine import Rng, new_match
from showring_engine.labels import read_action
from showring_engine.openspiel.catalogue import CATALOGUE
from showring_engine.setups import make_setup
from tests.services.web.access import serious_faults
from tests.services.web.exhibits import match
from tests.services.web.player import PHONE

# White may castle either way, take en passant, and promote on b7 by taking either piece.
RICH = "e4 h6 d4 h5 Nf3 h4 Nc3 g6 Be3 g5 Bd3 g4 Qd2 Rh7 a4 Rh8 a5 Rh7 a6 Rh8 axb7 Rh7 e5 f5"
# It names each piece and mark by the coordinates that are drawn in line with it.
SEEN = """(scene) => {
  const board = showring.game.draw(scene);
  document.querySelector("main").replaceChildren(board);
  const middle = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const texts = [...board.querySelectorAll(".coordinates text")];
  const columns = texts.splice(0, scene.view.rows[0].length);
  const nearest = (labels, node, axis) => {
    const gap = (label) => Math.abs(middle(label)[axis] - middle(node)[axis]);
    return labels.toSorted((a, b) => gap(a) - gap(b))[0].textContent;
  };
  const cells = (selector) => [...board.querySelectorAll(`.cells ${selector}`)]
    .map((node) => [nearest(columns, node, "x"), nearest(texts, node, "y")]);
  return { pieces: cells(".piece"), left: cells(".left"), last: cells(".last") };
}"""


def scene_of(state):
    return {"view": state.view(None), "seat": state.to_act(), "turn": [], "names": ["a", "b"], "motion": 0}


def steps(name, options):
    """Some states of a random match, each with the one that its action led to."""
    state, rng = new_match(f"openspiel/{name}", seed="x", options=options), Rng(name)
    for step in range(60):
        if state.to_act() is None:
            return
        before = state.clone()
        state.apply(state.random_action(rng))
        if step in (0, 3, 14, 59):
            yield before, state.clone()


def named_cells(name, before, action):
    """The [column, row] of an action's cells, as OpenSpiel names them."""
    label = before.action_label(action)
    if name == "chess":
        label = pyspiel.chess.action_to_move(action, before.position.board()).to_lan()
    if name == "connect_four":
        return [[label[1:], ""]]
    if name in ("gomoku", "tic_tac_toe"):
        return [re.findall(r"\d+", label)[::-1]]
    return [[file, rank.replace(":", "10")] for file, rank in re.findall(r"([a-t])(\d+|:)", label)]


@pytest.mark.parametrize("name", [name for name, entry in CATALOGUE.items() if entry.rows])
def test_pointing_reaches_every_legal_action_and_the_marks_are_where_openspiel_says(visit, name):
    page = visit(f"/play/openspiel/{name}", {"viewport": {"width": 375, "height": 1200}}).page
    oblong = {"rows": 10, "columns": 7} if name in ("breakthrough", "clobber", "connect_four") else {}
    pairs = list(steps(name, oblong))
    if name == "chess":
        rich = new_match("openspiel/chess", seed="x", options={"opening_moves": 0})
        for label in RICH.split():
            rich.apply(read_action(rich, label))
        for label in "O-O", "O-O-O", "exf6", "bxa8=N", "bxc8=Q":
            pairs.append((rich, after := rich.clone()))
            after.apply(read_action(rich, label))
    for before in {id(before): before for before, _ in pairs}.values():
        legal = list(map(str, before.legal_actions()))
        found = page.evaluate("(given) => player.explore(given)", {"scene": scene_of(before), "legal": legal})
        assert (set(found["offered"]), found["refused"], found["faults"]) == (set(legal), [], [])
    for before, after in pairs:
        view, seen = after.view(None), page.evaluate(SEEN, scene_of(after))
        assert seen["left"] + seen["last"] == named_cells(name, before, view["history"][-1])
        assert len(seen["pieces"]) == len("".join(view["rows"]).replace(".", ""))
        assert all(cell in seen["pieces"] for cell in seen["last"])


def test_connect_four_is_played_to_its_end_on_a_phone_from_an_empty_board(visit):
    player = visit("/play/openspiel/connect_four", PHONE, "touch")
    page = player.page
    player.start()
    player.wait()
    expect(page.locator(".cells .piece")).to_have_count(0)
    assert page.locator(".cells").bounding_box()["width"] > 300
    step = -1
    while player.wait(after=step) != "over":
        state, actions = player.history()
        step = len(actions)
        if actions:
            expect(page.locator(".told")).to_contain_text(f"Easy bot plays column {actions[-1]}.")
        player.choose(f"Play column {state.legal_actions()[-1]}")
        player.wait("choosing|waiting|over", step)
        assert player.history()[1][step] == str(state.legal_actions()[-1])
    expect(player.ask).to_contain_text(re.compile("A line was completed|It is a draw"))
    assert serious_faults(page) == []


def test_chess_says_who_is_white_and_castles_and_promotes_by_pointing(visit):
    white = visit("/play/openspiel/chess", PHONE, "touch")
    expect(white.page.locator(".side-name")).to_have_text(["Black", "White"])
    white.page.get_by_label("Seat 1", exact=True).select_option("you")
    white.page.get_by_label("Seat 0", exact=True).select_option("friend")
    white.start()
    black = visit(white.page.get_by_label("Link for").input_value())
    black.hurry()
    expect(white.ask).to_contain_text("You are White")
    expect(white.page.locator(".squares li").last).to_have_text(re.compile("White to move.*guest .you."))
    moves = "a2a4 g8f6 a4a5 g7g6 a5a6 f8g7 a6b7 e8g8 b7a8"
    for step, move in enumerate(moves.split()):
        player = (white, black)[step % 2]
        player.wait("choosing", step - 1)
        player.choose(f"Choose the .* on {move[:2]}")
        player.choose(f"Move it to {move[2:]}")
    expect(white.page.locator(".told")).to_contain_text("castles kingside.")
    assert serious_faults(white.page) == []
    white.choose("Promote it to a knight")
    told = "moves the pawn from b7 to a8, taking a rook, and promotes it to a knight."
    expect(black.page.locator(".told")).to_contain_text(told)
    assert white.history()[0].view(None)["rows"][0] == "Nnbq.rk."


def test_nobody_is_to_move_after_a_resignation(visit, open_file):
    player = visit("/play/openspiel/connect_four")
    player.start()
    player.wait()
    expect(player.page.locator(".squares")).to_contain_text("to move")
    player.press("Resign")
    player.press("Yes, resign")
    expect(player.ask).to_contain_text("You resigned")
    expect(player.page.locator(".squares")).not_to_contain_text("to move")
    record = match(make_setup("openspiel/connect_four", 2), "ab", forfeit=Forfeit(0, 2, "resigned"))
    page = open_file(replay_page(record))
    expect(page.locator(".squares")).to_contain_text("to move")
    page.keyboard.press("End")
    expect(page.locator(".squares")).not_to_contain_text("to move")


def test_a_replay_draws_the_last_move_the_turned_discs_and_a_better_action(open_file):
    record = match(make_setup("openspiel/othello", 2, {"opening_moves": 0}), ("random", "random-2"))
    page = open_file(replay_page(record), "#step=1")
    for part, count in (".piece.black", 4), (".piece.white", 1), (".last", 1), (".affected", 1):
        expect(page.locator(f".cells {part}")).to_have_count(count)
    record = match(make_setup("openspiel/tic_tac_toe", 2, {"opening_moves": 0}), ("random", "random-2"))
    page = open_file(replay_page(record, analysis=analyse_record(record)))
    page.keyboard.press("m")
    played = page.locator(".cells .last").bounding_box()
    page.keyboard.press("b")
    expect(page.locator(".board.instead .last")).to_be_visible()
    assert page.locator(".cells .last").bounding_box() != played


def test_a_game_with_no_drawing_has_its_ending_in_words(open_file):
    page = open_file(replay_page(match(make_setup("openspiel/nim", 2), ("a", "b"))), "#step=end")
    expect(page.locator(".text-board")).to_be_visible()
    expect(page.locator(".caption")).to_contain_text("wins. The match was played to its end.")
