"""A student who has only a link and a browser, with play off and behind nginx as it comes."""

import os
import random
import re
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from showring import limits
from showring.bots.kits import kit_files
from showring.leagues.model import LeagueDraft
from showring.records.rulings import Order
from showring.tournaments.model import BotLimits
from tests.services.web.access import serious_faults
from tests.system.leagues import (
    BROKEN,
    ME,
    SHORT,
    bot,
    entering,
    found,
    league_server,
    settled,
    verdict,
    zipped,
)
from tests.system.stack import Part, free_ports

pytestmark = pytest.mark.slow

STARTER = kit_files("fetch", "python")["bot.py"]
MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """nginx is told only where to listen, where to pass requests on, and where to write."""
    folder, port = tmp_path_factory.mktemp("nginx"), free_ports()
    public = f"http://127.0.0.1:{port}"
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    paths = " ".join(f"{kind}_temp_path {folder};" for kind in kinds)
    with league_server(tmp_path_factory.mktemp("data"), "--public-url", public) as server:
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
            http {{
                access_log off; {paths}
                server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {server.pages}; }} }}
            }}""")
        with Part(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"], port=port) as nginx:
            nginx.listening()
            yield server


@pytest.fixture
def visit(server, browser):
    """Opens an invitation. A script's error, a dialog or a breach of the page's policy fails the test."""
    faults = []

    def logged(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def visit(invitation, ending=""):
        page = context.new_page()
        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(invitation.link + ending)
        expect(page.locator("#editor")).to_be_visible()
        return page

    with browser.new_context(viewport={"width": 1280, "height": 900}, timezone_id="Asia/Tokyo") as context:
        context.set_default_timeout(60_000)
        yield visit
    assert faults == []


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def draft(page):
    return page.evaluate("editor.file.text")


def paste(page, text):
    page.locator("#editor").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(text)


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Your bot's file").set_input_files(file)
    press(page, "Upload")


def check_looks(page, name):
    """On a phone in the dark theme, and then as it was."""
    for width, theme in (360, "dark"), (1280, "light"):
        page.set_viewport_size({"width": width, "height": 900})
        page.emulate_media(color_scheme=theme)
        assert serious_faults(page, thin=True) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{width}.png", full_page=True)


@contextmanager
def answering(page, method, answer):
    """Meanwhile, `answer` is given each of the page's calls to this RPC."""
    page.route(f"**/{method}", answer)
    yield
    page.unroute_all(behavior="ignoreErrors")


def test_a_link_leads_to_a_ranked_bot_by_typing_alone(server, visit):
    invitation = found(server, "Typists", "ada")["ada"]
    page = visit(invitation)
    assert draft(page) == STARTER
    assert page.request.get(page.url).headers["server"].startswith("nginx")
    assert "unsafe" not in page.request.get(page.url).headers["content-security-policy"]
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Rules and starters").click()
    with opened.value as rules:
        expect(rules.locator("#starter")).to_have_text(STARTER)
        expect(rules.get_by_role("link", name="Play it yourself")).to_have_count(0)
        check_looks(rules, "game")

    page.locator("#editor").click()
    for key in "Control+Home", *["ArrowDown"] * 6, "End", "Enter":
        page.keyboard.press(key)
    page.keyboard.type(f"print('{MARKUP}', len(turn.history), turn.leagl)")
    press(page, "Try it")
    expect(page.locator("#trial")).to_contain_text("Line 8: ")
    expect(page.locator("#trial pre")).to_contain_text("no attribute 'leagl'")
    expect(page.locator("#editor .wrong-number")).to_have_text("8")
    expect(page.locator(".moves .forfeited + .print")).to_contain_text("leagl")
    check_looks(page, "mistake")
    board, controls = (page.locator(f"#replay .{part}").bounding_box() for part in ("board", "transport"))
    assert controls["y"] >= board["y"] + board["height"]

    page.reload()
    expect(page.locator("#editor")).to_contain_text(f"    print('{MARKUP}'")
    press(page, "Try it")
    expect(page.locator("#editor .wrong-number")).to_have_text("8")
    page.locator("#editor .ace_line").nth(7).click(force=True)
    for key in "End", *["Backspace"] * len("turn.leagl)"):
        page.keyboard.press(key)
    page.keyboard.type("'steps')")
    expect(page.locator("#editor .wrong-number")).to_have_count(0)
    press(page, "Try it")
    expect(page.locator("#trial")).to_have_text(re.compile(r"Your draft against greedy: won \d of 4\."))
    for number in 0, 1:
        page.locator("#played button").nth(number).click()
        expect(page.locator("#played button").nth(number)).to_have_attribute("aria-pressed", "true")
        beside = "all => all.map(each => [each.previousSibling.dataset.step - 1, each.textContent])"
        prints = page.locator(".moves .print").evaluate_all(beside)
        assert prints and all(text == f"{MARKUP} {step} steps" for step, text in prints)
        assert (prints[0][0] == 0) == (number == 0)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".counter")).to_contain_text("Step 1 of")
    assert page.url == invitation.link
    expect(page.locator("#rank")).to_have_text("no bot yet")

    press(page, "Submit")
    expect(page.locator("#verdict")).to_contain_text("Accepted.")
    expect(page.locator("#rank")).to_have_text("1st of 1")
    expect(page.locator("#beside")).to_have_text(re.compile(r"Your bot is rated .* greedy \(1500\)\."))
    expect(page.locator("#rival option")).to_have_text(["greedy", "your bot"])
    expect(page.locator("#logs")).to_contain_text(MARKUP)
    check_looks(page, "ranked")

    upload(page, "big.zip", zipped({"bot.py": bot("big"), "book.bin": random.Random(0).randbytes(5 << 20)}))
    zip_row = page.locator("#versions li").filter(has_text="big.zip")
    expect(zip_row.locator(".tag")).to_have_text("playing")
    expect(zip_row.get_by_role("button", name="Edit")).to_have_count(0)


def test_a_rejected_draft_has_its_line_marked_level_with_its_number(server, visit):
    page = visit(found(server, "Hasty", "bo")["bo"])
    paste(page, BROKEN.decode())
    press(page, "Submit")
    expect(page.locator("#trial")).to_contain_text(re.compile("Line 2: Rejected.*ZeroDivisionError"))
    expect(page.locator("#editor .wrong-number")).to_have_text("2")
    check_looks(page, "rejected")
    tops = "all => new Set(all.map(each => Math.round(each.getBoundingClientRect().top))).size"
    assert page.locator("#editor :is(.wrong-number, .wrong-line)").evaluate_all(tops) == 1
    paste(page, bot("mended").decode())
    press(page, "Submit")
    expect(page.locator("#verdict")).to_contain_text("Accepted.")
    expect(page.locator("#trial")).to_be_empty()


def test_a_bad_draft_gets_its_reason_in_a_private_league_too(server, visit):
    brief = BotLimits(move_time=2, startup_time=60)
    server.operator.leagues.create(LeagueDraft(name="Unseen", setup=SHORT, limits=brief))
    server.operator.rulings.publish("Unseen", Order(), undo=True)
    [invitation] = server.operator.leagues.invite("Unseen", ["cy"])
    page = visit(invitation)
    expect(page.locator("#league")).to_contain_text("private")
    assert draft(page) == STARTER
    for text, reason in {
        "import math\ndef act(turn)\n    return 1\n": "Line 2: .*SyntaxError",
        "def act(turn):\n    while True: pass\n": "Line 2: The bot did not answer within 2 s",
        "def act(turn):\n    print('x' * 5_000_000)\n    return '<b>no</b>'\n": "<b>no</b>",
    }.items():
        paste(page, text)
        page.keyboard.press("Control+Enter")
        expect(page.locator("#trial")).to_contain_text(re.compile(reason, re.DOTALL))
    assert len(page.inner_text("main")) < 3 * limits.PRACTICE_PRINT_CHARACTERS
    expect(page.locator("#replay .board svg").first).to_be_visible()
    with answering(page, "Practise", lambda route: None):
        press(page, "Try it")
        press(page, "Stop")
        expect(page.locator("#trial")).to_contain_text("stopped")


def test_versions_are_told_apart_and_open_without_costing_the_draft(server, visit):
    invitation, rows = found(server, "Versions", "di")["di"], []
    with entering(server, invitation) as own:
        for word in "first", "second":
            verdict(own, own.submit(ME, f"{word}.py", bot(word)))
            rows += [row for row in settled(server, "Versions").standings if row.bot == "di"]
        page = visit(invitation)
        newer, older = page.locator("#versions li").nth(0), page.locator("#versions li").nth(1)
        for shown, row in zip((older, newer), rows, strict=True):
            rating = f"{row.elo:.0f} ({row.elo_low:.0f} to {row.elo_high:.0f}), from {row.matches} matches"
            expect(shown).to_contain_text(rating)
        halves = [1436.5, 1437.5, -12.5, 10000.4]
        assert page.evaluate("(all) => all.map(leaguePage.shownElo)", halves) == [f"{n:.0f}" for n in halves]
        expect(page.locator("#logs summary").first).to_contain_text(own.logs(ME)[0].version)
        expect(page.locator("#losses li").first).to_contain_text(own.entrant(ME).losses[0].version)

        expect(page.locator("#verdict")).to_have_text(f"Accepted. Version {rows[1].version} plays for you.")
        press(older, "Play this version")
        expect(page.locator("#verdict")).to_have_text(re.compile(f"^Version {rows[0].version} plays for you"))
        verdict(own, own.submit(ME, "third.py", BROKEN))

    paste(page, "# my own work")
    returned = visit(invitation)
    expect(returned.locator("#verdict")).to_contain_text(re.compile("Rejected.*ZeroDivision", re.DOTALL))
    assert draft(returned) == "# my own work"
    for name, content in ("first.py", bot("first")), ("third.py", BROKEN):
        press(returned.locator("#versions li").filter(has_text=name), "Edit")
        expect(page.locator("#draft-name")).to_have_text(name)
        assert draft(returned) == draft(page) == content.decode()
    press(returned, "Bring back my other draft")
    assert draft(returned) == "# my own work"
    press(returned.locator("#versions li").filter(has_text="second.py"), "Practise")
    expect(returned.locator(".moves .print").first).to_have_text("second")
    assert draft(visit(found(server, "Elsewhere", "di")["di"])) == STARTER


def test_losses_keep_coming_after_a_log_is_opened_and_a_call_is_refused(server, visit):
    page = visit(found(server, "Losses", "ed")["ed"])
    losses, refusals = ["a" * 32], []

    def with_losses(route):
        if refusals:
            return route.fulfill(status=429, body=refusals.pop())
        listed = [
            {"match": each, "seat": 1, "rank": 2, "opponents": ["greedy"], "playedAt": "1"} for each in losses
        ]
        return route.fulfill(json=answer | {"losses": listed})

    with page.expect_response("**/GetEntrant") as asked:
        page.evaluate("leaguePage.refreshNow()")
    answer = asked.value.json()
    with answering(page, "GetEntrant", with_losses):
        page.route("**/ListEntrantLogs", lambda route: route.fulfill(json={"logs": [{"log": "its words"}]}))
        page.evaluate("leaguePage.refreshNow()")
        analyse = page.locator("#losses").get_by_role("link", name="Analyse")
        expect(analyse).to_have_attribute("href", f"/matches/{losses[0]}#analyse&seat=1")
        expect(analyse).to_have_attribute("target", "_blank")
        press(page.locator("#losses"), "Log")
        expect(page.locator("#losses pre")).to_have_text("its words")
        refusals += ['{"code": "resource_exhausted", "message": "too many"}', "<h1>Too Many Requests</h1>"]
        losses[:] = ["b" * 32]
        page.evaluate("leaguePage.refreshNow()")
        expect(page.locator("#losses li")).to_have_text([re.compile("bbbbbbbb"), re.compile("its words")])
    assert refusals == []
    expect(page.locator("#refusal")).to_be_hidden()


def test_a_link_may_be_copied_with_what_follows_it(server, visit):
    invitation = found(server, "Copied", "flo")["flo"]
    for ending in "%20", ").":
        with visit(invitation, ending) as page:
            expect(page.get_by_role("heading", level=1)).to_have_text("flo")


def test_the_table_links_back_only_in_the_tab_that_had_the_entrants_page(server, visit):
    page = visit(found(server, "Back", "gus")["gus"])
    page.get_by_role("link", name="League table").click()
    expect(page.get_by_role("link", name="Your page")).to_be_visible()
    check_looks(page, "table")
    (other := page.context.new_page()).goto(page.url)
    expect(other.get_by_role("link", name="Table CSV")).to_be_visible()
    expect(other.locator("#own-page")).to_be_hidden()
    page.get_by_role("link", name="Your page").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("gus")


def test_a_draft_that_was_kept_in_format_1_opens(server, visit):
    page = visit(found(server, "Kept", "hal")["hal"])
    kept = """{"version": 1, "file": {"name": "Bot.java", "text": "// now"}, "isTyped": true,
               "aside": [{"name": "bot.py", "text": "# before"}]}"""
    key = f"showring-draft {server.operator.leagues.show('Kept').league.id} hal"
    page.evaluate("([key, kept]) => localStorage.setItem(key, kept)", [key, kept])
    page.reload()
    for text in "// now", "# before", "// now":
        expect(page.locator("#editor")).to_contain_text(text)
        press(page, "Bring back my other draft")


def test_a_file_too_large_or_too_late_is_told_so_plainly(server, visit, tmp_path):
    page = visit(found(server, "Late", "gil", closes_at=int(time.time()) + 86_400)["gil"])
    with (large := tmp_path / "large.zip").open("wb") as file:
        file.truncate(limits.UPLOAD_BYTES + 1)
    page.get_by_label("Your bot's file").set_input_files(large)
    press(page, "Upload")
    expect(page.locator("#told")).to_contain_text("1 KB too large: the limit is 32 MB")

    def close_first(route):
        server.operator.leagues.close("Late")
        route.continue_()

    with answering(page, "SubmitBot", close_first):
        press(page, "Submit")
        expect(page.locator("#told")).to_contain_text("too late")
    for name in "Try it", "Submit", "Upload":
        expect(page.get_by_role("button", name=name, exact=True)).to_be_hidden()
    assert "GMT+9" in page.inner_text("#closing") and "UTC" not in page.inner_text("main")
