"""An organiser's work in a browser. Only the entrants, and the checks, use anything else."""

import csv
import io
import os
import re
from contextlib import closing
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from showring.backend.remote.assembly import connect
from showring.errors import Conflict, Forbidden, Unauthenticated
from showring.leagues.model import EntrantKey
from showring.records.query import Query
from tests.services.web.access import serious_faults
from tests.system.leagues import BROKEN, ME, OPERATOR, bot, found, league_server, settled, verdict, zipped
from tests.system.stack import said_by, showring

pytestmark = pytest.mark.slow

ZONE = "Asia/Tokyo"
HOSTILE = "<img src=x onerror=alert(1)>"
PEOPLE = [
    ("4101", "Quill, Ada", "Owls"),
    ("4102", "Núñez, Zoë", "Owls"),
    ("4103", "Okafor, Ben", "Larks"),
    ("4104", "Ito, Cho", "Larks"),
    ("4105", "Lee, Ann", ""),
    ("4106", HOSTILE, ""),
    ("4107", "Varga, Dev", ""),
    ("4108", "Marsh, Eli", ""),
    ("4109", "Noor, Fay", ""),
    ("4110", "Pike, Gil", ""),
    ("4111", "Roth, Hal", ""),
    ("4112", "Lee, Ann", ""),
]


def class_list(people):
    lines = [f'"{name}",{key},S{key},u{key},A,{team}\n' for key, name, team in people]
    return "name,canvas_user_id,user_id,login_id,sections,group_name\n" + "".join(lines)


def gradebook(marks):
    lines = [f'"{name}",{key},S{key},u{key},A,4.50,{marks.get(key, "")}\r\n' for key, name, _ in PEOPLE]
    return "Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Bot (8)\r\n" + "".join(lines)


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with league_server(tmp_path_factory.mktemp("data")) as server:
        yield server


class Organiser:
    """Somebody at the page, who finds each control by its words."""

    def __init__(self, page):
        self.page, self.rows = page, page.locator("#entrants tr")

    def send(self, form, button, fields=None):
        form = self.page.locator(f"#{form}")
        for label, value in (fields or {}).items():
            field = form.get_by_label(label)
            if isinstance(value, tuple):
                field.set_input_files({"name": value[0], "mimeType": "text/plain", "buffer": value[1]})
            else:
                field.fill(value)
        form.get_by_role("button", name=button, exact=True).click()
        return form.get_by_role("status")

    def answer(self, following, button="Confirm"):
        expect(self.page.locator("#question")).to_be_visible()
        expect(self.page.locator("#following")).to_contain_text(following, timeout=1000)
        self.page.get_by_role("button", name=button).click()

    def do(self, form, button, fields, following, outcome):
        """Send a form, agree to what follows, and wait until it is done."""
        told = self.send(form, button, fields)
        self.answer(following)
        expect(self.page.locator(f"#{form}")).to_have_attribute("aria-busy", "false")
        expect(told).to_contain_text(outcome, timeout=1000)

    def saved(self, act):
        with self.page.expect_download() as download:
            act()
        return Path(download.value.path()).read_bytes()

    def invite(self, people, following):
        file = {"Class list": ("class.csv", class_list(people).encode())}
        links = self.saved(lambda: self.do("invite", "Invite", file, following, "Send each person"))
        return {row["roster_id"]: row for row in rows_of(links)}

    def show(self, kind, text=""):
        self.page.get_by_label("Show").select_option(kind)
        self.page.get_by_label("Find").fill(text)
        return self.rows

    def open(self, text):
        self.page.keyboard.press("Escape")
        expect(self.show("Everyone", text)).to_have_count(1)
        self.rows.get_by_role("button").click()

    def looks_well(self, name):
        """At both widths and in both themes. It takes most rows out of the table."""
        sizes = (1280, "light"), (360, "dark")
        if folder := os.environ.get("SCREENSHOTS"):
            for width, theme in *sizes, (1280, "dark"), (360, "light"):
                self._look(width, theme)
                whole = not self.page.locator("dialog[open]").count()
                self.page.screenshot(path=f"{folder}/{name}-{width}-{theme}.png", full_page=whole)
        for width, theme in sizes:
            self._look(width, theme)
            parts = self.page.locator("html, #listing, dialog[open]")
            assert parts.evaluate_all("all => all.every(part => part.scrollWidth <= part.clientWidth)")
            assert serious_faults(self.page, thin=True) == []

    def _look(self, width, theme):
        self.page.set_viewport_size({"width": width, "height": 800})
        self.page.emulate_media(color_scheme=theme)


@pytest.fixture
def organiser(server, browser):
    """The test fails on any script error or alert, and on any request that is foreign or shows the token."""
    faults = []

    def requested(request):
        url = request.url.partition("#")[0]
        if OPERATOR in url or not url.removeprefix("blob:").startswith((server.pages, "data:")):
            faults.append(url)

    with browser.new_context(timezone_id=ZONE) as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", requested)
        yield Organiser(page)
    assert faults == [] and OPERATOR not in said_by(server)


def test_a_term_from_the_class_list_to_the_gradebook(server, organiser):
    page, leagues = organiser.page, server.operator.leagues

    def upload(key, content):
        with closing(connect(server.address, links[key]["token"], patience=120)) as own:
            return verdict(own.leagues, own.leagues.submit(ME, "bot.py", content)).status

    def seconds(day):
        return datetime(2099, 5, day, 17, tzinfo=ZoneInfo(ZONE)).timestamp()

    create = "league create Spring fetch -o max_rounds=3 --target 500 --move-time 10 --startup-time 60"
    said = showring(*create.split(), env={"SHOWRING_SERVER": server.address, "SHOWRING_TOKEN": OPERATOR})
    assert OPERATOR not in said.stdout + said.stderr
    page.goto(re.search(r"http\S+/organiser", said.stdout)[0])
    page.get_by_label("The operator token").fill(OPERATOR)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Spring")

    links = organiser.invite(PEOPLE[:-1], "11 people get a link")
    late_joiner = organiser.invite(PEOPLE, "1 person gets a link")
    assert late_joiner.keys() == {"4112"}
    links |= late_joiner
    in_teams = [(key, name, "Owls" if key == "4111" else team) for key, name, team in PEOPLE]
    moved = {"Class list": ("class.csv", class_list(in_teams).encode())}
    expect(organiser.send("invite", "Invite", moved)).to_contain_text("move:4111")
    organiser.send("invite", "Invite", {"change team": "4111"})
    organiser.answer("joins the team 'Owls'", "Cancel")
    assert all(row["link"].startswith(server.pages) for row in links.values())
    expect(organiser.rows).to_have_count(10)

    first = {"New deadline": "2099-05-14T17:00"}
    cancelled = organiser.send("deadline", "Move deadline", first)
    organiser.answer("GMT+9", "Cancel")
    expect(cancelled).to_have_text("Nothing was changed.")
    assert leagues.show("Spring").league.closes_at == 0
    expect(organiser.send("deadline", "Move deadline", {"New deadline": "2001-05-14T17:00"})).to_contain_text(
        re.compile("past|passed|future")
    )
    organiser.do("deadline", "Move deadline", first, "GMT+9", "Done.")
    organiser.do("terms", "Change", {"Seconds a move": "12", "Target": "450"}, "afresh", "Done.")
    own_anchor = {"Built-in bot": "random", "your own bot": ("reference.py", bot("the teacher's"))}
    organiser.do("anchor", "Add anchor", own_anchor, "reference", "Done.")
    league = leagues.show("Spring").league
    assert (league.closes_at, league.limits.move_time, league.target) == (seconds(14), 12, 450)
    assert league.limits.startup_time == 60
    assert [anchor.name for anchor in league.anchors] == ["greedy", "random", "reference"]

    uploads = {"4102": bot("owls"), "4106": BROKEN, "4107": bot("dev")}
    assert [upload(*each) for each in uploads.items()] == ["accepted", "rejected", "accepted"]
    organiser.open("varga")
    page.get_by_role("link", name="Open their page").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(links["4107"]["entrant"])
    expect(page.locator("#versions")).to_contain_text("bot.py")
    assert OPERATOR not in page.url
    page.go_back()
    expect(page.locator("#lacking")).to_have_text("8")
    page.keyboard.press("Escape")
    expect(organiser.show("No bot yet")).to_have_count(8)
    expect(organiser.show("Last upload rejected")).to_contain_text([HOSTILE])
    expect(organiser.rows).to_contain_text(["ZeroDivisionError"])

    organiser.open("varga")
    expect(page.locator("#one-name")).to_contain_text("Varga")
    expect(page.locator("#one-about")).to_contain_text(f"Others see them as {links['4107']['entrant']}.")
    sentences = page.evaluate("['bot.py: is empty', 'it failed. See why'].map(leaguePage.sentence)")
    assert sentences == ["bot.py: is empty.", "It failed. See why."]
    organiser.do("remove", "Remove", {"Why": "dropped out"}, "stops counting", "removed")
    with pytest.raises((Forbidden, Unauthenticated), match="dropped out"):
        upload("4107", bot("dev"))
    organiser.open("4112")
    organiser.do("extend", "Extend", {"own deadline": "2099-05-21T17:00"}, "GMT+9", "Done.")
    deadlines = {each.name: each.closes_at for each in leagues.reports("Spring")}
    assert [deadlines[links[key]["entrant"]] for key in ("4105", "4112")] == [seconds(14), seconds(21)]
    page.keyboard.press("Escape")

    organiser.do("deadline", "Close now", {}, "every extension ends", "closed")
    with pytest.raises((Conflict, Forbidden), match="closed"):
        upload("4112", bot("ann"))
    organiser.do("deadline", "Reopen with no deadline", {}, "open", "Done.")
    assert upload("4112", bot("ann")) == "accepted"
    organiser.do("deadline", "Close now", {}, "fresh matches", "closed")
    organiser.open("okafor")
    late_work = {"A bot to upload": ("larks.py", bot("larks"))}
    organiser.do("upload", "Upload", late_work, "marked late", "accepted, and is marked late")
    page.keyboard.press("Escape")

    settled(server, "Spring")
    owls = Query(bot=links["4101"]["entrant"], newest_first=True)
    disputed = server.operator.matches.outcomes(owls)[0]
    organiser.send("dispute", "Void match", {"id or address": disputed.id[:8], "Why": "a mistake"})
    organiser.answer("stops counting", "Cancel")
    dispute = {"id or address": f"{server.pages}/matches/{disputed.id}#analyse", "Why": "a power cut"}
    organiser.do("dispute", "Void match", dispute, links["4101"]["entrant"], "played again")
    table = settled(server, "Spring").standings
    twins = [
        each.voided
        for each in server.operator.matches.outcomes(owls)
        if (each.tournament, each.deal, each.players)
        == (disputed.tournament, disputed.deal, disputed.players)
    ]
    assert twins == ["", "a power cut"]

    best, *_, worst = [row.bot for row in table if row.anchor]
    points = {f"Points for {best}": "10", f"Points for {worst}": "4"}
    grades = rows_of(organiser.saved(lambda: organiser.send("grades", "Download grades", points)))
    marks = {row["roster_id"]: f"{float(row['points']):.2f}" for row in grades if row["points"]}
    assert len(grades) == 12 and marks.keys() == {"4101", "4102", "4103", "4104", "4112"}
    book = {"Gradebook to fill": ("canvas.csv", gradebook({}).encode()), "heading": "Bot"}
    filled = organiser.saved(lambda: organiser.send("grades", "Download grades", book))
    assert filled == gradebook(marks).encode()
    code = ZipFile(io.BytesIO(organiser.saved(lambda: organiser.send("grades", "Download all code"))))
    handed_in = {re.search(r"\((\d+)\)", path)[1]: code.read(path) for path in code.namelist()}
    assert sorted(handed_in.values()) == sorted([*uploads.values(), bot("ann"), bot("larks")])
    assert handed_in["4112"] == bot("ann")

    expect(organiser.show("Everyone")).to_have_count(10)
    expect(page.locator("#state")).to_contain_text("final")
    organiser.looks_well("term")

    ruling = str(server.operator.rulings.all()[-1].number)
    expect(organiser.send("undo", "Undo ruling", {"by number": "999"})).to_contain_text("No ruling")
    organiser.do("undo", "Undo ruling", {"by number": ruling}, "a power cut", "undone")
    assert not server.operator.matches.outcome(disputed.id).voided
    expect(organiser.send("privacy", "Make private")).to_have_text("Done.")
    assert leagues.show("Spring").league.private
    organiser.do("privacy", "Make public", {}, links["4101"]["entrant"], "Done.")
    assert not leagues.show("Spring").league.private
    organiser.send("privacy", "Delete league")
    organiser.answer("cannot be undone")
    page.wait_for_url(f"{server.pages}/")
    assert "Spring" not in [each.name for each in leagues.all()]


def test_five_hundred_entrants_on_a_phone_and_a_lost_link(server, organiser):
    page = organiser.page
    old = found(server, "<b>Large", "early")["early"]
    address = f"{server.pages}/leagues/%3Cb%3ELarge/organiser"
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{address}#{old.token}")
    expect(page.locator("#refusal")).to_contain_text("not this server's operator token")
    page.goto(f"{address}#{OPERATOR}")
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Large")
    assert OPERATOR not in page.url

    nonsense = {"Class list": ("class.csv", b"colour,size\nred,9\n")}
    expect(organiser.send("invite", "Invite", nonsense).locator(".bad")).to_contain_text("headings")
    workbook = {"Class list": ("class.xlsx", zipped({"sheet.xml": "<a/>"}))}
    expect(organiser.send("invite", "Invite", workbook)).to_contain_text("is a workbook")
    link = organiser.saved(lambda: organiser.send("guest", "Make a link", {"public name": "tester"}))
    assert [row["entrant"] for row in rows_of(link)] == ["tester"]
    people = [(str(7001 + n), f"Featherstonehaugh-Cholmondeley{n}, Zoë", "") for n in range(1, 499)]
    assert len(organiser.invite(people, "498 people")) == 498
    expect(organiser.rows).to_have_count(500)
    expect(organiser.show("No bot yet", "zoe cholmondeley498")).to_have_count(1)

    expect(organiser.send("guest", "Make a link", {"public name": "early"})).to_contain_text(
        "invited already"
    )
    organiser.open("early")
    links = organiser.saved(
        lambda: organiser.do("visit", "Replace their link", {}, "stops working", "1 link")
    )
    with closing(connect(server.address, rows_of(links)[0]["token"])) as own:
        assert own.leagues.entrant(EntrantKey()).name == "early"
    with closing(connect(server.address, old.token)) as own, pytest.raises(Unauthenticated):
        own.leagues.entrant(EntrantKey())
    organiser.looks_well("entrant")
    organiser.send("remove", "Remove", {"Why": "a test"})
    expect(page.locator("#question")).to_be_visible()
    organiser.looks_well("question")
    organiser.answer("stops counting", "Cancel")
    page.get_by_role("button", name="Done").click()
    expect(organiser.show("Everyone")).to_have_count(500)
    organiser.looks_well("large")

    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("The operator token")).to_be_visible()
    assert page.evaluate("sessionStorage.length") == 0
