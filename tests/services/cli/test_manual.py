"""The links of the manual resolve, its map is whole, and it lists the commands as --help does."""

import re
from collections import Counter
from functools import cache
from itertools import chain
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from typer.testing import CliRunner

from showring.cli.main import app

ROOT = Path(__file__).resolve().parents[3]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """Those of its headings, as GitHub spells them."""
    found = tokens(page)
    titles = [found[index + 1].content for index, token in enumerate(found) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    """The file and the anchor of each relative link or picture."""
    for token in tokens(page):
        for child in token.children or ():
            address = child.attrGet("href") or child.attrGet("src")
            if address and not (url := urlsplit(address)).scheme:
                yield (page.parent / unquote(url.path)).resolve() if url.path else page, url.fragment


def listed_commands(text):
    """The commands in a `--help`, by the heading that they are under."""
    sections = re.findall(r"^(\w[\w ]*):\n((?:  .*\n)+)", text, re.MULTILINE)
    return {
        heading: re.findall(r"^  (\S+)", lines, re.MULTILINE)
        for heading, lines in sections
        if heading != "Options"
    }


def test_every_link_and_anchor_resolves():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}


def test_the_commands_page_lists_each_command_once_under_its_heading_in_the_help():
    groups = listed_commands(CliRunner().invoke(app, ["--help"]).output)
    assert sorted(chain(*groups.values())) == sorted(command.name for command in app.registered_commands)
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    for heading, names in groups.items():
        section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
        cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
        listed = Counter(name for cell in cells for name in set(re.findall(r"`(\w[\w-]*)", cell)))
        assert {name: listed[name] for name in names} == dict.fromkeys(names, 1)
