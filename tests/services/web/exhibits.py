"""Real matches in a real store, and a real server on them."""

import json
import socket
import threading
import time
import zlib
from base64 import b64decode
from contextlib import contextmanager
from hashlib import sha256
from html import unescape
from http.client import HTTPConnection
from itertools import chain, combinations
from re import findall
from typing import NamedTuple

import uvicorn

from showring.records.model import BotLog, Clock, Forfeit, Outcome, Player, make_record, placing_of, result_of
from showring.records.validation import admit
from showring.tournaments.fixtures import fixtures
from showring.tournaments.model import BotLimits, Entrant, Plan, Spec, Tournament
from showring.tournaments.schedules import schedule_for
from showring.web.site import create_app
from showring_engine.bots import built_in
from showring_engine.playout import pack

HOSTILE = "<img src=x onerror=alert(1)>"
LONG_NAMES = [HOSTILE, *(f"assignment-two-final-submission-of-team-{number}" for number in range(29))]
SECRET_SEED = "the-tournaments-own-seed"
SECRET_PATH = "/home/teacher/private/bot.py"
NOTE = f"trying again: {SECRET_PATH} is not at grpc:10.0.0.7:5000"
SECRET_LOG = "Traceback: </script><b>the bot's own log</b>"
PLAYED_AT = 1_780_000_000


def match(setup, names, seed="a deal", kinds=None, forfeit=None, **place):
    """Bots whose names start with `random` play at random, and the others greedily."""
    kinds = kinds or ["random" if name.startswith("random") else "greedy" for name in names]
    bots = [built_in(kind).make(f"{seed}/{name}") for kind, name in zip(kinds, names, strict=True)]
    state, actions, forfeits = setup.rules.start(seed), [], ()
    while (seat := state.to_act()) is not None:
        if forfeit and not forfeits and seat == forfeit.seat and len(actions) >= forfeit.step:
            forfeits = (forfeit._replace(step=len(actions)),)
            if len(names) == 2:
                break
        actions.append(bots[seat].choose(state))
        state.apply(actions[-1])
    outcome = Outcome(
        sha256(repr((setup, names, seed, place)).encode()).hexdigest()[:32],
        setup,
        tuple(Player(name, "1") for name in names),
        result_of(state, forfeits),
        forfeits,
        tuple(Clock(10, 4_000, 900) for _ in names),
        len(actions),
        PLAYED_AT,
        **place,
    )
    logs = tuple(BotLog(each.seat, "jump <high>", SECRET_LOG) for each in forfeits)
    return make_record(outcome, seed, pack(actions), logs)


def hold(store, name, setup, names, deals, state="complete"):
    """Store a round robin, in which the hostile name forfeits on the first deal. Gives its records."""
    tournament = sha256(name.encode()).hexdigest()[:32]
    records = []
    for deal in range(deals):
        for table in combinations(names, setup.players):
            for turn in range(setup.players):
                seating = table[turn:] + table[:turn]
                fault = (
                    Forfeit(seating.index(HOSTILE), 5, "illegal") if HOSTILE in table and not deal else None
                )
                seed = f"seed-{tournament[:6]}-{deal}"
                records.append(match(setup, seating, seed, None, fault, tournament=tournament, deal=deal))
    entrants = tuple(Entrant(each, SECRET_PATH, "1") for each in names)
    spec = Spec(setup, entrants, Plan(deals=deals), BotLimits(), SECRET_SEED)
    planned = len(records) * (1 if state == "complete" else 2)
    store.save_tournament(Tournament(tournament, name, spec, state, planned, 0, PLAYED_AT, NOTE, True))
    assert [each.status for each in admit(records, store.append)] == ["stored"] * len(records)
    return records


def hold_rounds(store, name, setup, names, stages=None, **plan):
    """Store a knockout or a Swiss, to its end or for some stages. Gives its records."""
    tournament = sha256(name.encode()).hexdigest()[:32]
    spec = Spec(
        setup, tuple(Entrant(each, SECRET_PATH, "1") for each in names), Plan(**plan), BotLimits(), name
    )
    schedule, records = schedule_for(spec), []
    while not schedule.complete and schedule.stage != (stages and stages + 1):
        for table in list(schedule.open_tables()):
            for fixture in chain(*fixtures(tournament, name, spec.entrants, table)):
                seating = [names[table.bots[slot]] for slot in fixture.seating]
                place = {"tournament": tournament, "round": table.round, "deal": fixture.deal}
                records.append(match(setup, seating, fixture.seed, ["random"] * len(seating), **place))
                schedule.add_page([placing_of(records[-1].outcome)])
    state = "complete" if schedule.complete else "running"
    store.save_tournament(Tournament(tournament, name, spec, state, schedule.planned, 0, PLAYED_AT, "", True))
    assert {each.status for each in admit(records, store.append)} == {"stored"}
    return records


def reels(html):
    return [json.loads(zlib.decompress(b64decode(packed))) for packed in findall('data-reel="([^"]*)"', html)]


def all_text(html):
    """What a page holds, with its escapes and packing undone."""
    return unescape(html) + json.dumps(reels(html))


class Answer(NamedTuple):
    status: int
    headers: object
    text: str


class Site(NamedTuple):
    port: int

    def url(self, path):
        return f"http://127.0.0.1:{self.port}{path}"

    def get(self, path, method="GET"):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode(errors="replace"))
        finally:
            connection.close()


@contextmanager
def serving(backend):
    server = uvicorn.Server(uvicorn.Config(create_app(backend), log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            while thread.is_alive() and not server.started:
                time.sleep(0.01)
            yield Site(listener.getsockname()[1])
        finally:
            server.should_exit = True
            thread.join()
