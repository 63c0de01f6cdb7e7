"""Playing in Chromium, against `showring web` on a data folder."""

import random
import re
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from showring.analysis.matches import analyse_record
from showring.api.seat import create_match
from showring.backend.local import open_folder
from showring.live.creation import MatchRequest
from showring.records.validation import admit
from showring_engine.bots import built_in
from showring_engine.dealing import deal_json
from showring_engine.errors import IllegalAction
from showring_engine.playout import unpack
from showring_engine.setups import make_setup
from tests.services.web.access import serious_faults
from tests.services.web.exhibits import HOSTILE, hold, match
from tests.services.web.player import DESKTOP, PHONE
from tests.system.stack import eventually

GAMES = ["fetch", "forever-home"]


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
    verdict = {(1, 2): "You win!", (2, 1): "Medium bot wins.", (1, 1): "You share first place."}
    expect(player.ask).to_contain_text(verdict[tuple(outcome.result.ranks)])
    expect(player.ask).to_contain_text("guest {}, Medium bot {}.".format(*outcome.result.scores))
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
    restarted = False
    while (seat := host.history()[0].to_act()) is not None:
        both[seat].wait("choosing", (step := len(host.history()[1])) - 1)
        view = host.history()[0].view(None)
        if (view["round"], view["phase"]) == (2, "action") and not restarted:
            restarted = True
            web.kill()
            for player in both:
                expect(player.page.locator(".away")).to_contain_text("has not answered")
            both[seat].choose("Take card")
            expect(both[seat].note).to_contain_text("so that did nothing")
            web.start()
            for player in both:  # The board moves up as the notice goes.
                expect(player.page.locator(".away")).to_have_text("", timeout=60_000)
            assert len(host.history()[1]) == step
        both[seat].move()
    assert restarted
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

    expect(host.note).to_contain_text("Press Rematch, and")
    friend.join_next("Rematch")
    expect(host.note).to_contain_text("A friend has begun a rematch")
    host.join_next("Rematch")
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
    drafts = [action.split()[1:] for action in player.history()[1]]
    expect(page.get_by_role("log").locator("p")).to_have_text(
        [
            f"{seat} {name} drafts the {breed} dog to {cell}."
            for seat, (name, (breed, cell)) in enumerate(
                zip(["Easy bot 0", "Easy bot 1", "ada"], drafts, strict=True)
            )
        ]
    )
    player.press("Hint")
    expect(player.note).to_contain_text("Hint: the analyser drafts")
    hinted = "draft {} {}".format(*re.findall(r"the (\w+) dog to (\w+)", player.note.inner_text())[0])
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
    expect(page).to_have_url(re.compile(f"/matches/{finished}#.*seat=2"))
    expect(page.locator(".decided")).to_contain_text("ada lost because it resigned")
    for part in ".board", ".spoiler .finishers":
        expect(page.locator(part)).to_contain_text("greedy (Easy)")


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


def test_two_presses_reopen_a_seats_worst_decision_and_a_reload_keeps_the_analysis(visit, web):
    record = match(make_setup("forever-home", 2, {"max_rounds": 4}), ("random", "random-2"))
    admit([record], web.store.append)
    mistakes = [step for step in analyse_record(record).steps if step.mistake and step.seat == 1]
    worst = max(mistakes, key=lambda step: step.loss)
    player = visit(f"/matches/{record.outcome.id}#seat=1", PHONE, "touch")
    page = player.page
    player.press("Analyse")
    expect(page.locator(".decided")).to_contain_text(f"random-2\u2019s worst move was {worst.action}")
    player.press("Worst move")
    expect(page).to_have_url(re.compile(f"#step={worst.step + 1}&seat=1&analyse$"))
    page.reload()
    expect(page.locator(".judgement p")).to_contain_text(f"Mistake: {worst.best}")
    assert serious_faults(page) == []
    player.press("Play on from here")
    expect(page.get_by_label("Start after step")).to_have_value(str(worst.step))
    page.go_back()
    player.press("Play it again")
    expect(page).to_have_url(re.compile("/play/forever-home#seat="))
    assert (player.wait(), player.seat) == ("choosing", 1)
    assert (
        unpack(web.store.running.find(player.match).progress.actions) == unpack(record.actions)[: worst.step]
    )


def seated_last_of_three(visit, game, size=DESKTOP, how="mouse"):
    player = visit(f"/play/{game}", size, how)
    player.page.get_by_label("Players").select_option("3")
    player.page.get_by_label("Seat 2", exact=True).select_option("you")
    player.page.get_by_label("Seat 1", exact=True).select_option("greedy")
    player.start()
    player.wait()
    return player


def test_each_opponents_last_turn_in_fetch_is_marked_and_told_even_after_a_reload(visit, web):
    player = seated_last_of_three(visit, "fetch", PHONE, "touch")
    config, progress = web.store.running.find(player.match)
    state, lines = config.setup.rules.start(config.seed), {}
    for action in unpack(progress.actions):
        view = state.view(2)
        if view["phase"] == "line":
            place = (view["roll"] - 1) % 4
            is_row = "row" in state.rules.action_text(action)
            lines[view["to_act"]] = f"row {place + 1}" if is_row else f"column {'abcd'[place]}"
        state.apply(action)
    for again in (player.move, player.page.reload, player.move):
        for seat, level in enumerate(("Easy", "Medium")):
            told = re.compile(f"{level} bot (slides|spins the tiles of) {lines[seat]} \\w+, turns .* and st")
            expect(player.page.locator(".told p").nth(seat)).to_contain_text(told)
            expect(player.page.locator(f".rival.seat-{seat} .changed-line")).to_have_count(1)
        again()
        player.wait()
    expect(player.page.locator(".rival")).to_have_count(2)
    assert serious_faults(player.page) == []


def test_each_opponents_last_turn_in_forever_home_is_marked_and_the_board_explains_itself(visit):
    player = seated_last_of_three(visit, "forever-home")
    drafts = [action.split()[1:] for action in player.history()[1]]
    player.move()
    for seat, (breed, cell) in enumerate(drafts):
        expect(player.page.locator(".told p").nth(seat)).to_contain_text(f"drafts the {breed} dog to {cell}")
        expect(player.page.locator(f".keeper.seat-{seat} [data-pen={cell}] .arrived")).to_have_count(1)
    key = player.page.get_by_role("list", name="What the marks mean")
    for words in "A: dogs of one breed", "B: dogs of another", "can go to homes", "how many different breeds":
        expect(key).to_contain_text(words)


def test_a_double_tap_plays_one_action_and_no_tap_lands_on_a_newcomer(visit):
    player = visit("/play/fetch", PHONE, "touch")
    page = player.page
    player.start()
    player.wait()

    def boxes():
        return [page.get_by_role("button", name=name, exact=True).bounding_box() for name in ("Hint", "Undo")]

    before = boxes()
    player.make("shift row left")
    assert boxes() == before
    skip = page.evaluate("player.hurry(), player.pointOf('Turn no tile')")
    for _ in range(2):
        page.touchscreen.tap(*skip)
        player.wait(after=1)
    assert boxes() == before
    page.evaluate("player.hasty = false")
    player.join_next("Undo")
    # Had "Stop here" been played, Undo would have taken that back.
    assert player.history()[1] == ["shift row left"]

    player.wait("choosing", 0)
    page.evaluate("player.hurry()")
    player.choose("Choose tile b2")
    player.choose("Turn b2 clockwise")  # It has appeared over the tile c2.
    expect(player.note).to_contain_text("only just appeared")
    page.evaluate("player.hurry()")
    player.choose("Turn b2 anticlockwise")
    player.wait(after=1)
    assert player.history()[1] == ["shift row left", "turn b2 ccw"]


def test_an_action_that_the_server_did_not_get_is_reported_and_not_sent_again(visit):
    player = visit("/play/pile")
    player.start()
    player.wait()
    held = []
    player.page.route("**/*/SubmitAction", lambda route: held.append(route))
    player.press("take <1>")
    player.press("take <2>")
    expect(player.note).to_contain_text("Waiting for the server")
    eventually(lambda: player.page.wait_for_timeout(1) or held)  # Routes are handled only during a call.
    held.pop().abort()
    expect(player.note).to_contain_text("did not answer")
    player.page.wait_for_timeout(1500)
    assert (held, player.store.running.find(player.match).progress.actions) == ([], b"")


def test_a_bookmark_survives_undo_and_open_matches_are_listed(visit, web):
    player = visit("/play/fetch")
    page = player.page
    player.start()
    player.wait()
    bookmark = page.url
    for _ in range(2):
        player.move()
        player.join_next("Undo")
        player.wait()
    latest = page.url
    page.goto(web.url + "/live")
    expect(page.locator(".matches")).to_contain_text("greedy (Easy)")
    page.goto(web.url + "/play")
    listed = page.locator(".open-matches li")
    expect(listed).to_have_text([re.compile("FETCH against Easy bot your turn")])
    assert serious_faults(page) == []
    listed.get_by_role("link").click()
    expect(page).to_have_url(latest)
    page.goto("about:blank")
    page.goto(bookmark)
    assert (player.wait(), page.url) == ("choosing", latest)
    player.press("Resign")
    player.press("Yes, resign")
    player.wait("over")
    page.get_by_role("link", name="New match").click()
    player.start()
    player.wait()
    page.goto(web.url + "/play/forever-home")
    expect(listed).to_have_count(1)
    assert latest not in web.url + listed.get_by_role("link").get_attribute("href")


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
    expect(player.page.locator(".told")).to_contain_text("Beginner bot plays take <")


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


@pytest.mark.parametrize("deal", [None, {"rolls": [8]}])
def test_a_player_is_told_of_a_written_deal(visit, web, deal):
    with closing(open_folder(web.data)) as backend:
        terms = MatchRequest(make_setup("fetch", 2), written_deal=deal_json(deal))
        live = create_match(backend.live, terms, ["cy", "di"], (), [0, 1])
    player = visit(f"/play/fetch#seat={live.tokens[0]}")
    player.wait("choosing")
    expect(player.page.get_by_text("This match has a written deal")).to_be_visible(visible=bool(deal))
