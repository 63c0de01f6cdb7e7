"""A practice match as its caller gets it. The worker draws it, so that the server has only to pass it on."""

from base64 import b64encode

from showring.leagues.practice import Practised
from showring.records.model import BotLog
from showring.rpc.wire.leagues import practised_message
from showring.web.pages import View, render
from showring.web.replay import prepare


def practice_answer(practised: Practised, with_viewer: bool) -> str:
    """A `PractiseResponse`, in base64."""
    response = practised_message(practised)
    if with_viewer and (record := practised.record):
        # With no log at all, the viewer would say that the organiser can read it.
        blank = tuple(BotLog(each.seat, "", "") for each in record.outcome.forfeits)
        view = View("bare_viewer.html", replay=prepare(record._replace(logs=blank)))
        response.viewer_html = render(view).html
    return b64encode(response.SerializeToString()).decode()
