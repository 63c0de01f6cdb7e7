"""The site's kinds of answer: a page, a download and an apology."""

import logging
from collections.abc import Iterable, Iterator
from itertools import islice

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse

from showring.errors import Busy, Forbidden, NotFound, NotHosted, Sealed, Unauthenticated, Unavailable
from showring.web.pages import FOLLOWING, View, render
from showring_engine.errors import InputError

_log = logging.getLogger(__name__)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_TYPES = {"csv": "text/csv", "jsonl": "application/x-ndjson", "html": "text/html", "zip": "application/zip"}
_LINES_AT_ONCE = 200


def page(request: Request, view: View) -> Response:
    """A view as an answer. Its template may read what `request.state` holds, such as `may_call`."""
    html, policy = render(view, site=True, **request.scope.get("state", {}))
    headers = _HEADERS | {"Content-Security-Policy": f"{policy}; frame-ancestors 'none'"}
    return HTMLResponse(html, view.status, headers)


def download(name: str, content: Iterable[str] | bytes) -> Response:
    """A file to save, from its lines or its bytes. `name` is ours, never a user's text."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Content-Security-Policy": "sandbox"}
    kind = _TYPES[name.rpartition(".")[2]]
    if isinstance(content, bytes):
        return Response(content, 200, _HEADERS | headers, kind)
    return StreamingResponse(_chunks(iter(content)), 200, _HEADERS | headers, kind)


def _chunks(lines: Iterator[str]) -> Iterator[str]:
    """Starlette goes to a thread for each piece, which is too slow to do for each line."""
    while chunk := list(islice(lines, _LINES_AT_ONCE)):
        yield "".join(chunk)


def apology(request: Request, error: Exception) -> Response:
    """Only what the reader got wrong is spelled out. Other faults may name paths and addresses."""
    match error:
        case HTTPException(status_code=405):
            status, title, text = 405, "Read-only", "Nothing can be changed through these pages."
        case HTTPException():
            status, title = error.status_code, error.detail.capitalize()
            text = "There is no page at this address."
        case NotHosted():
            _log.warning("%r: %s", request.url.path, error)
            status, title, text = 503, "Not available", "The service behind this page is not running."
        case NotFound():
            status, title, text = 404, "Not found", str(error)
        case Sealed():
            status, title, text = 403, "Sealed for now", str(error)
        case Unavailable() | Busy() | Unauthenticated() | Forbidden():
            if request.headers.get("sec-fetch-dest") != "empty":  # An open page asks every second.
                _log.warning("%r: %s", request.url.path, error)
            status, title, text = 503, "Not available", "The matches cannot be read just now."
        case InputError():
            status, title, text = 400, "That cannot be shown", str(error)
        case _:
            status, title, text = 500, "Something went wrong", "The cause is in the server's log."
    waiting, text = status == 503, text[:1].upper() + text[1:]
    view = View("apology.html", [FOLLOWING] * waiting, status, title=title, text=text, waiting=waiting)
    response = page(request, view)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response
