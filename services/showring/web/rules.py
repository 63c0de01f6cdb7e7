"""A game's rules, and other Markdown, as sections of a page."""

from functools import cache
from itertools import takewhile
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from showring_engine.registry import rules_page


def _markdown(*unwanted: str) -> MarkdownIt:
    """HTML stays text. Links and pictures are left out, since they lead to other files."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    for rule in ("image", "link_open", "link_close", *unwanted):
        markdown.add_render_rule(rule, lambda *_: "")
    return markdown


_without_code = _markdown("fence")
_whole = _markdown()
# What may be wider than a phone scrolls, so the keyboard must reach it.
_whole.add_render_rule("table_open", lambda *_: '<div class="scroll" tabindex="0"><table>')
_whole.add_render_rule("table_close", lambda *_: "</table></div>")
_whole.add_render_rule(
    "fence", lambda _, tokens, at, *__: f'<pre tabindex="0">{escape(tokens[at].content)}</pre>'
)


class Section(NamedTuple):
    heading: str
    """Empty for the opening, which states the goal."""
    html: Markup


def sections(page: str, markdown: MarkdownIt = _whole) -> list[Section]:
    """A page's opening, without its title, and each of its `##` sections."""
    parts = [section.partition("\n") for section in page.split("\n## ")]
    return [
        Section(heading if index else "", Markup(markdown.render(text)))
        for index, (heading, _, text) in enumerate(parts)
        if text
    ]


@cache
def players_rules(game: str) -> list[Section]:
    """The sections that a player needs, which are those before `## Options`, without their code blocks."""
    return list(takewhile(lambda each: each.heading != "Options", sections(rules_page(game), _without_code)))
