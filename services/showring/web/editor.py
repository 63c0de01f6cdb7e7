"""The editor on an entrant's page: Ace, whose files come in the package django-ace."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from showring.web.pages import Bundle

_SCRIPTS = "ace.js", "mode-python.js", "mode-java.js", "mode-c_cpp.js", "ext-searchbox.js"


@cache
def ace() -> Bundle:
    """Its files are read without importing the package, which would import Django."""
    folder = Path(str(distribution("django-ace").locate_file("django_ace/static/django_ace/ace")))
    scripts = tuple((folder / name).read_text("utf-8") for name in _SCRIPTS)
    return Bundle(((folder / "css/ace.css").read_text("utf-8"),), scripts)
