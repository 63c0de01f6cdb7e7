"""Templates made into pages. Each page carries its own styles and scripts, and may run no others."""

import re
from base64 import b64encode
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import quote, urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from showring.web.scales import grid, scale
from showring_engine.errors import ShowringError
from showring_engine.registry import load_game
from showring_engine.setups import Setup

FORFEITS = {
    "startup": "it did not start",
    "crash": "it crashed",
    "timeout": "it ran out of time",
    "illegal": "its answer was not a legal action",
    "resigned": "it resigned",
    "abandoned": "it left the match",
}


class Kit(NamedTuple):
    """The styles and scripts that a page needs."""

    styles: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()


class Page(NamedTuple):
    html: str
    policy: str
    """Its Content-Security-Policy, which the page also states itself, for when it is a file."""


@cache
def kit(*names: str) -> Kit:
    """Files from the assets folder."""
    texts = {name: (files(__package__) / "assets" / name).read_text("utf-8") for name in names}
    styles = tuple(text for name, text in texts.items() if name.endswith(".css"))
    return Kit(styles, tuple(text for name, text in texts.items() if name.endswith(".js")))


@cache
def drawing(game: str) -> Kit:
    """The viewer.css and viewer.js that a game keeps beside its class. It may have neither."""
    package = import_module(type(load_game(game)).__module__).__package__
    if not package:
        return Kit()

    def found(name: str) -> tuple[str, ...]:
        file = files(package) / name
        return (file.read_text("utf-8-sig"),) if file.is_file() else ()

    return Kit(found("viewer.css"), found("viewer.js"))


def render(template: str, kits: Sequence[Kit] = (), *, site: bool = False, **context: object) -> Page:
    """With `site`, the page links to the site's other pages and may ask for itself again."""
    kits = [kit("page.css"), *kits]
    styles = [_inline(text) for each in kits for text in each.styles]
    scripts = [_inline(text) for each in kits for text in each.scripts]
    own = "'self'" if site else "'none'"
    policy = (
        f"default-src 'none'; style-src {_hashes(styles)}; script-src {_hashes(scripts)}; "
        f"img-src data:; connect-src {own}; form-action {own}; base-uri 'none'"
    )
    html = _templates.get_template(template).render(
        context, styles=styles, scripts=scripts, policy=policy, site=site
    )
    return Page(html, policy)


def link(path: str, **query: object) -> str:
    """An address on the site, without its empty parameters."""
    given = urlencode({key: value for key, value in query.items() if value})
    return quote(path) + (f"?{given}" if given else "")


def _inline(text: str) -> Markup:
    return Markup(re.sub(r"(?i)</(?=script|style)", r"<\\/", text))


def _hashes(texts: Sequence[str]) -> str:
    digests = (b64encode(sha256(text.encode()).digest()).decode() for text in texts)
    return " ".join(f"'sha256-{digest}'" for digest in digests) or "'none'"


@cache
def _about(setup: Setup) -> dict[str, object]:
    """A setup in words. Results outlive a plug-in, so its game may no longer be installed."""
    try:
        game = load_game(setup.game)
    except ShowringError:
        title, credit, usual = setup.game, "", {}
    else:
        title, credit = game.title, game.credit
        usual = {option.name: option.default for option in game.options}
        usual["rules_version"] = game.rules_version
    chosen = setup.options | {"rules_version": setup.rules_version}
    changed = [f"{name}={str(value).lower()}" for name, value in chosen.items() if usual.get(name) != value]
    own = ["own components"] if setup.components_json else []
    return {"title": title, "credit": credit, "details": [f"{setup.players} players", *changed, *own]}


def _moment(seconds: int) -> str:
    try:
        return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M UTC")
    except (OverflowError, OSError, ValueError):
        return "an unknown date"


def _ordinal(rank: int) -> str:
    ending = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{ending}"


def _duration(milliseconds: float) -> str:
    if milliseconds >= 999.5:
        return f"{milliseconds / 1000:.1f} s"
    if milliseconds >= 1:
        return f"{milliseconds:.3g} ms"
    return f"{milliseconds * 1000:.0f} µs" if milliseconds >= 0.001 else "under 1 µs"


def _counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


_templates = Environment(
    loader=PackageLoader("showring.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(link=link, scale=scale, grid=grid, FORFEITS=FORFEITS)
_templates.filters.update(
    about=_about,
    moment=_moment,
    ordinal=_ordinal,
    duration=_duration,
    counted=_counted,
    commas="{:,}".format,
    percent="{:.0%}".format,
    whole="{:.0f}".format,
)
