"""A real server with an operator token, and the bots that its leagues' entrants upload."""

import io
import time
from contextlib import closing, contextmanager
from zipfile import ZipFile

from showring.backend.remote.assembly import connect
from showring.leagues.model import EntrantKey, LeagueDraft, Status
from showring.tournaments.model import BotLimits
from showring_engine.setups import make_setup
from tests.system import stack
from tests.system.stack import eventually

OPERATOR = "the-operators-own-token"
ME = EntrantKey()
SHORT = make_setup("fetch", 2, {"max_rounds": 3})
BROKEN = b"def act(turn):\n    return turn.legal[0] + 1 / 0\n"


@contextmanager
def league_server(data, *flags, start=stack.server):
    with (
        start(data, *flags, env={"SHOWRING_OPERATOR_TOKEN": OPERATOR}) as server,
        closing(connect(server.address, OPERATOR, patience=120)) as server.operator,
    ):
        server.data, server.pages = data, f"http://127.0.0.1:{server.port + 1}"
        yield server


def found(server, name, *entrants, **terms):
    """A league that settles in a round or two. Gives its invitations by name."""
    limits = BotLimits(move_time=10, startup_time=60)
    server.operator.leagues.create(LeagueDraft(name=name, setup=SHORT, limits=limits, target=500, **terms))
    return {each.entrant: each for each in server.operator.leagues.invite(name, entrants)}


@contextmanager
def entering(server, invitation):
    with closing(connect(server.address, invitation.token, patience=120)) as backend:
        yield backend.leagues


def bot(word):
    """A bot that prints its word, which is nowhere else."""
    return f"def act(turn):\n    print({word!r})\n    return turn.rng.choice(turn.legal)\n".encode()


def zipped(files):
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def until(condition):
    """`eventually`, but asking seldom, so as to leave the server its time."""
    return eventually(lambda: condition() or time.sleep(0.4), 250)


def verdict(leagues, submission):
    def judged():
        now = leagues.submission(ME, submission.number)
        return now.status != Status.CHECKING and now

    return until(judged)


def settled(server, name):
    return until(lambda: (view := server.operator.leagues.show(name)).idle and view)
