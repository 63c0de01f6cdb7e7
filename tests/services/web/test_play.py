"""Playing in Chromium, against `showring web` on a data folder."""

import random
import re
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from showring.records.validation import admit
from showring.store.store import Store
from showring_engine.bots import built_in
from showring_engine.errors import IllegalAction
from showring_engine.playout import unpack
from showring_engine.setups import make_setup
from tests.services.web.exhibits import HOSTILE, hold, match
from tests.services.web.player import DESKTOP, PHONE, SCRIPT, Player
from tests.system import stack

ROOT = Path(__file__).parents[3]
GAMES = ["fetch", "forever-home"]


@pytest.fixture(scope="module")
def web(programs, tmp_path_factory):
    """It also has the plug-in `pile`, with no drawing."""
    root, port = tmp_path_factory.mktemp("play"), stack.free_ports()
    (root / "pile_game.py").write_text(
        "from tests.services.web.pile import Pile\nclass Own(Pile):\n id = 'pile'\nGAME = Own()\n"
    )
    (info := root / "pile-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: pile\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[showring.games]\npile = pile_game:GAME\nbroken = nothing:GAME\n")
    command = [*stack.SHOWRING, "web", "--port", port, "--data", root / "data"]
    with (
        closing(Store.open(root / "data")) as store,
        stack.Part(command, {"PYTHONPATH": f"{root}:{ROOT}"}, port) as part,
    ):
        part.store, part.url = store, f"http://{part.address}"
        yield part.listening()


@pytest.fixture
def visit(browser, web):
    """Opens a path in a browser of its own. A script's error, or a token in a URL sent, fails the test."""
    faults = []
    with ExitStack() as contexts:

        def open_it(path, size=DESKTOP, how="mouse", script=""):
            context = contexts.enter_context(browser.new_context(reduced_motion="reduce", **size))
            context.set_default_timeout(60_000)
            page = context.new_page()
            page.add_init_script(SCRIPT + script)
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
            page.on(
                "request",
                lambda sent: re.search("seat=|invitation=|party=", sent.url) and faults.append(sent.url),
            )
            page.goto(path if "://" in path else web.url + path)
            return Player(page, web.store, how)

        yield open_it
    assert faults == []


def serious_faults(page):
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], node["html"]) for each in serious for node in each["nodes"]]


@pytest.mark.parametrize(
    ("game", "size", "how", "rounds"),
    [
        *((game, PHONE, "touch", None) for game in GAMES),
        *((game, DESKTOP, "mouse", 3) for game in GAMES),
        ("fetch", DESKTOP, "keys", 3),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_whole_match_is_played_by_pointing(visit, web, game, size, how, rounds):
    """Each game is played at full length where the choices are smallest, and briefly in the other ways."""
    player = visit(f"/play/{game}", size, how)
    player.page.get_by_label("Seat 1", exact=True).select_option("greedy")
    if rounds:
        player.page.get_by_label("max_rounds").fill(str(rounds))
    player.start()
    player.finish()
    outcome = web.store.record(player.match).outcome
    assert (outcome.rated, outcome.forfeits) == (False, ())
    assert [each.name for each in outcome.players] == ["guest", "greedy"]
    verdict = {(1, 2): "You win!", (2, 1): "greedy wins.", (1, 1): "You share first place."}
    expect(player.ask).to_contain_text(verdict[tuple(outcome.result.ranks)])
    expect(player.ask).to_contain_text("guest {}, greedy {}.".format(*outcome.result.scores))
    assert player.page.evaluate("document.documentElement.scrollWidth") <= size["viewport"]["width"]


def sampled(game, players, options):
    """Three states of each phase, from two matches: the one with the most choices, and any two."""
    rules, rng, by_phase = make_setup(game, players, options).rules, random.Random(players), {}
    for kind in ("greedy", "greedy:noise=0.3"):
        state, bot = rules.start(kind), built_in(kind).make("sampling")
        while (seat := state.to_act()) is not None:
            by_phase.setdefault(state.view(seat)["phase"], []).append(state.clone())
            state.apply(bot.choose(state))
    assert len(by_phase) == {"fetch": 3, "forever-home": 4}[game]
    for states in by_phase.values():
        yield max(states, key=lambda state: len(state.legal_actions()))
        yield from rng.sample(states, 2)


@pytest.mark.parametrize(
    ("game", "setups"),
    [
        ("fetch", [(2, {}), (3, {}), (4, {"open_sides": True})]),
        ("forever-home", [(2, {}), (3, {"graduation": "exact"}), (5, {"mirror": True})]),
    ],
)
def test_the_board_reaches_every_legal_action_and_no_other(visit, game, setups):
    page, refusals = visit(f"/play/{game}", {"viewport": {"width": 375, "height": 3000}}).page, 0
    for players, options in setups:
        components = make_setup(game, players, options).components
        for state in sampled(game, players, options):
            seat, rules = state.to_act(), state.rules
            legal = [rules.action_text(action) for action in state.legal_actions()]
            scene = {"view": state.view(seat), "seat": seat, "turn": [], "motion": 0}
            scene |= {"names": list("abcde"), "components": components}
            found = page.evaluate("(given) => player.explore(given)", {"scene": scene, "legal": legal})
            assert (set(found["offered"]), found["faults"]) == (set(legal), [])
            for action in set(found["refused"]):
                refusals += 1
                with pytest.raises(IllegalAction):
                    state.clone().apply(rules.parse_action(action))
    assert refusals


def test_friends_play_through_a_restart_and_see_none_of_each_others_cards(visit, web):
    host = visit("/play/forever-home", script="player.record()")
    host.page.get_by_label("Seat 1", exact=True).select_option("friend")
    host.page.get_by_label("Name in seat 1").fill(HOSTILE)
    host.page.get_by_label("max_rounds").fill("2")
    host.start()
    host.wait()
    host.page.reload()
    link = host.page.get_by_label(f"Link for {HOSTILE}").input_value()
    friend = visit(link, PHONE, "touch", "player.record()")
    both = host, friend
    for player in both:
        player.hurry()
        player.wait("choosing|waiting")
        expect(player.page.get_by_role("button", name=re.compile("Hint|Undo"))).to_have_count(0)
    for late in (host.page.context.new_page(), visit("/play").page):
        late.goto(link)
        expect(late.locator("[data-trouble]")).to_contain_text("somebody else opened this invitation first")
        late.close()
    again = friend.page.context.new_page()
    again.goto(link)
    expect(again).to_have_url(friend.page.url)
    again.close()
    dealt = [each["hand"] for each in host.history()[0].full_view()["players"]]
    while (seat := host.history()[0].to_act()) is not None:
        both[seat].wait("choosing", (step := len(host.history()[1])) - 1)
        if step == 5:
            web.kill()
            for player in both:
                expect(player.page.locator(".away")).to_contain_text("has not answered")
            web.start()
            for player in both:  # The board moves up as the notice goes.
                expect(player.page.locator(".away")).to_have_text("", timeout=60_000)
        both[seat].move()
    played = " ".join(host.history()[1])
    for player, others in zip(both, reversed(dealt), strict=True):
        assert player.wait() == "over"
        expect(player.page.locator(".away, img")).to_have_text([""])
        (sent, views), hidden = player.received(), [card for card in others if card not in played]
        assert views[0]["players"][player.seat]["hand"] == dealt[player.seat]
        assert {view["phase"] for view in views} >= {"draft", "action", "over"}
        assert [card for card in hidden if re.search(rf"\b{card}\b", sent)] == []
        assert views[0]["players"][1 - player.seat]["hand"] == [None, None]
    expect(host.page.get_by_label("Link for")).to_have_count(0)

    for player in (friend, host):
        player.join_next("Rematch")
    assert (host.match, host.seat, friend.seat) == (friend.match, 1, 0)


def test_undo_after_resigning_takes_back_the_players_own_action_and_not_the_stand_ins(visit, web):
    player = visit("/play/fetch")
    player.page.get_by_label("Players").select_option("3")
    player.page.get_by_label("max_rounds").fill("3")
    player.start()
    player.wait()
    player.move()
    player.wait()
    player.press("Resign")
    player.press("Yes, resign")
    player.wait("over")
    assert len(player.history()[1]) > 3
    player.join_next("Undo")
    assert web.store.running.find(player.match).config.from_step == 0


def test_a_refusal_a_hint_a_reload_an_undo_a_resignation_and_a_rematch(visit, web):
    player = visit("/play")
    page = player.page
    expect(page.get_by_text("does not load")).to_contain_text("broken")
    assert serious_faults(page) == []
    page.get_by_role("link", name="Play Forever Home").click()
    expect(page.get_by_role("region", name="The rules")).to_contain_text("Completing a card")
    page.get_by_label("Players").select_option("3")
    page.get_by_label("Seat 2", exact=True).select_option("you")
    page.get_by_label("mirror").check()
    page.get_by_label("max_rounds").fill("1")
    page.get_by_label("Name in seat 2").fill("greedy")
    player.press("Start the match")
    expect(page.locator("form [role=alert]")).to_contain_text("which is a built-in bot")
    assert serious_faults(page) == []
    page.get_by_label("Name in seat 2").fill("ada")
    player.start()
    player.wait()
    config = web.store.running.find(player.match).config
    assert [holder.bot or holder.name for holder in config.holders] == ["greedy:noise=0.3"] * 2 + ["ada"]
    assert config.setup.options["mirror"] is True

    player.move()
    taken = player.history()[1][2].split()[2]
    player.choose("Take the")
    player.choose(f"Put it on {taken}")
    expect(player.note).to_contain_text(f"there is already a dog on {taken}")
    assert serious_faults(page) == []

    page.reload()
    player.hurry()
    assert player.wait() == "choosing"
    expect(page.get_by_role("log").locator("code")).to_have_text(player.history()[1])
    player.press("Hint")
    hinted = player.note.locator("code").inner_text()
    for _ in range(2):
        page.locator(".hinted").first.click()
    player.wait(after=3)
    assert player.history()[1][3] == hinted

    left, before = player.match, player.history()[1]
    player.join_next("Undo")
    assert player.history()[1] == before[:3]
    assert web.store.running.find(left).progress.situation.aborted

    player.press("Resign")
    player.press("Yes, resign")
    expect(player.ask).to_contain_text("You resigned")
    assert player.wait() == "over"
    page.emulate_media(color_scheme="dark")
    assert serious_faults(page) == []
    finished = player.match
    assert not web.store.record(finished).sealed

    player.join_next("Rematch")
    again = web.store.running.find(player.match).config
    assert [holder.bot or holder.name for holder in again.holders] == [
        "greedy:noise=0.3",
        "ada",
        "greedy:noise=0.3",
    ]
    assert (again.setup, again.seed != config.seed) == (config.setup, True)
    page.go_back()
    page.get_by_role("link", name="Analysis").click()
    expect(page).to_have_url(re.compile(f"/matches/{finished}"))
    expect(page.locator(".viewer[data-ready]")).to_be_visible()


def test_arrow_keys_cross_the_board_and_escape_takes_a_pick_back(visit):
    player = visit("/play/fetch", how="keys")
    page, focused = player.page, player.page.locator(":focus")
    player.start()
    player.wait()
    player.make("shift row left")
    for key, name in [
        ("ArrowRight", "Choose tile b1"),
        ("ArrowDown", "Choose tile b2"),
        (" ", "Turn b2 anticlockwise"),
        ("Escape", "Choose tile b2"),
    ]:
        page.keyboard.press(key)
        expect(focused).to_have_accessible_name(re.compile(name))
    expect(page.get_by_role("button", name="Turn b2")).to_have_count(0)
    assert serious_faults(page) == []


def test_a_replay_is_played_on_from_any_step_with_the_same_luck(visit, web):
    record = match(make_setup("fetch", 2), ("ada", "bo"))
    admit([record], web.store.append)
    player = visit(f"/matches/{record.outcome.id}#step=6")
    expect(player.page.locator(".viewer[data-ready]")).to_be_visible()
    player.press("Play on from here")
    expect(player.page.get_by_text("The luck will repeat")).to_be_visible()
    player.start()
    assert player.wait() == "choosing"
    config, progress = web.store.running.find(player.match)
    assert (config.seed, unpack(progress.actions)) == (record.seed, unpack(record.actions)[:6])


def test_a_plug_in_game_gets_its_text_board_and_a_button_for_each_action(visit):
    player = visit("/play/pile")
    player.page.get_by_label("Seat 1", exact=True).select_option("random")
    player.start()
    expect(player.page.locator(".board")).to_have_text("<pile> |||||||||\nseen by 0")
    expect(player.page.locator(".choice")).to_have_text(["take <1>", "take <2>"])
    step = -1
    while player.wait(after=step) != "over":
        step = int(player.page.locator(".playing").get_attribute("data-step"))
        player.press("take <1>")
    expect(player.page.locator(".board")).to_have_text("<pile> \nseen by 0")


@pytest.mark.parametrize(
    ("token", "words"), [("cut-short", "copied whole"), (f"{'0' * 32}-0-{'0' * 32}", "Look for its replay")]
)
def test_a_bad_link_says_what_is_wrong(visit, token, words):
    page = visit(f"/play/fetch#seat={token}").page
    expect(page.locator("[data-trouble]")).to_contain_text(words)
    expect(page.get_by_role("button", name="Start the match")).to_be_visible()


def test_a_page_that_cannot_be_played_says_why(web):
    (sealed, _) = hold(web.store, "Spring", make_setup("fetch", 2), ("ada", "bo"), 1, "running")
    for path, headers, status, words in [
        ("/play/fetch", {"X-Forwarded-For": "127.0.0.2"}, 403, "adding <code>--play</code>"),
        ("/play/fetch", {"Host": "club.example"}, 403, "--public-url http://club.example --play"),
        (f"/play/fetch?from={sealed.outcome.id}", {}, 403, "Sealed"),
        ("/play/fetch?from=ffffffff", {}, 404, "ffffffff"),
        ("/play/chess", {}, 400, "chess"),
    ]:
        with (
            pytest.raises(HTTPError) as caught,
            build_opener(ProxyHandler({})).open(Request(web.url + path, headers=headers)),
        ):
            pass
        with caught.value as refusal:
            assert (refusal.code, words in refusal.read().decode()) == (status, True), path
