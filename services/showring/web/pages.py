"""Templates made into pages. Each page carries its own styles and scripts, and may run no others."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import quote, urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from showring.records.model import CLIENT_VERSION
from showring.tournaments.model import Tournament
from showring.tournaments.notes import without_places
from showring.tournaments.standings.model import RoundTable
from showring.web import wording
from showring.web.scales import grid, scale
from showring_engine.errors import counted
from showring_engine.registry import game_file

_USUAL: dict[str, object] = {
    "may_call": False,
    "may_play": False,
    "place_flags": "--server HOST:PORT",
    "exported": False,
    "sealed_matches": (),
    "spoilers": True,
    "versions_of": "",
}
"""What every template may read, unless its page says otherwise."""


class Bundle(NamedTuple):
    """The styles and scripts that a page needs."""

    styles: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()


class View:
    """A page before it is rendered, for the site or as a file."""

    def __init__(
        self, template: str, bundles: Sequence[Bundle] = (), status: int = 200, /, **context: object
    ) -> None:
        self.template = template
        self.bundles = list(bundles)
        self.status = status
        self.context = context


class Page(NamedTuple):
    html: str
    policy: str
    """Its Content-Security-Policy, which the page also states itself, for when it is a file."""


@cache
def bundle(*names: str) -> Bundle:
    """Files from the assets folder."""
    texts = {name: (files(__package__) / "assets" / name).read_text("utf-8") for name in names}
    styles = tuple(text for name, text in texts.items() if name.endswith(".css"))
    return Bundle(styles, tuple(text for name, text in texts.items() if name.endswith(".js")))


FOLLOWING = bundle("api.js", "feed.js", "refresh.js")
"""Keeps a page with a `data-live` element up to date. It comes before any script that changes the page."""


@cache
def drawing(game: str, part: str = "viewer") -> Bundle:
    """The viewer.css and viewer.js beside a game's class, or another part's. It may have neither."""
    style, script = game_file(game, f"{part}.css"), game_file(game, f"{part}.js")
    naming = f"showring.gameId = {json.dumps(game)};"
    return Bundle((style,) if style else (), (naming, script) if script else ())


def render(view: View, *, site: bool = False, **reader: object) -> Page:
    """With `site`, the page links to the site and may call it. A file that is in two bundles comes once."""
    context = _USUAL | reader | view.context
    is_served = site and not context["exported"]
    bundles = [bundle("page.css"), *(each for each in view.bundles if is_served or each != FOLLOWING)]
    styles = list(dict.fromkeys(_inline(text) for each in bundles for text in each.styles))
    scripts = list(dict.fromkeys(_inline(text) for each in bundles for text in each.scripts))
    own = "'self'" if is_served else "'none'"
    policy = (
        f"default-src 'none'; style-src {_hashes(styles)}; script-src {_hashes(scripts)}; "
        f"img-src data:; connect-src {own}; form-action {own}; base-uri 'none'"
    )
    html = _templates.get_template(view.template).render(
        context, styles=styles, scripts=scripts, policy=policy, site=site
    )
    return Page(html, policy)


def link(path: str, **query: object) -> str:
    """An address on the site, without its empty parameters."""
    given = urlencode({key: value for key, value in query.items() if value})
    return quote(path) + (f"?{given}" if given else "")


def table_link(tournament: Tournament, table: RoundTable, spoilers: bool = True) -> str:
    """A table's matches. A bot sits at one table in a round, so any of its bots will do."""
    chosen = {"tournament": tournament.id, "round": table.round, "bot": table.bots[0]}
    return link("/matches", **chosen, spoilers="" if spoilers else "no")


def _inline(text: str) -> Markup:
    return Markup(re.sub(r"(?i)</(?=script|style)", r"<\\/", text))


def _hashes(texts: Sequence[str]) -> str:
    digests = (b64encode(sha256(text.encode()).digest()).decode() for text in texts)
    return " ".join(f"'sha256-{digest}'" for digest in digests) or "'none'"


_templates = Environment(
    loader=PackageLoader("showring.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(
    link=link,
    table_link=table_link,
    leaders=wording.leaders,
    table_sentence=wording.table_sentence,
    scale=scale,
    grid=grid,
    FORFEITS=wording.FORFEITS,
    won_tie_break=wording.won_tie_break,
    forfeit_sentence=wording.forfeit_sentence,
)
_templates.filters.update(
    about=wording.about,
    levels=wording.levels,
    shown_names=wording.shown_names,
    moment=wording.moment,
    ordinal=wording.ordinal,
    duration=wording.duration,
    counted=counted,
    uncoloured=wording.uncoloured,
    without_places=without_places,
    points=wording.points,
    commas="{:,}".format,
    percent="{:.0%}".format,
    whole="{:.0f}".format,
)
_templates.tests.update(person=lambda player: player.version == CLIENT_VERSION)
