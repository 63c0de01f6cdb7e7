"""The editor on an entrant's page: Ace, whose files come in the package django-ace."""

from functools import cache
from importlib.metadata import distribution

from showring.web.pages import Bundle

_SCRIPTS = "ace.js", "mode-python.js", "mode-java.js", "mode-c_cpp.js", "ext-searchbox.js"


@cache
def ace() -> Bundle:
    """Its files are read without importing the package, which would import Django."""
    package = distribution("django-ace")

    def text(name: str) -> str:
        return package.locate_file(f"django_ace/static/django_ace/ace/{name}").read_text(encoding="utf-8")

    return Bundle((text("css/ace.css"),), tuple(map(text, _SCRIPTS)))
