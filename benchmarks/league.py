"""How soon an upload is rated, and whether a league slows down as its history grows.

    python -m benchmarks.league

It needs Redis and the sandbox.
"""

import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.league_simulation import PretendLeague
from benchmarks.pages import cpu_seconds
from showring.backend.local import local_backend
from showring.leagues.admission import new_league
from showring.leagues.model import EntrantKey, LeagueDraft, Link, Status, Submission, Summary
from showring.leagues.pairing import new_round
from showring.leagues.views import ranked
from showring.store.files import copy_database
from showring.store.store import Store
from showring.tournaments.model import BotLimits, Progress, State
from showring.web.site import create_app
from showring_engine.setups import make_setup
from tests.system.leagues import ME, bot, entering, league_server

ENTRANTS = 200


def first_rating_seconds(data):
    """From a random bot's upload to its first rating, in a FETCH league with the default terms."""
    with league_server(data) as server:
        leagues = server.operator.leagues
        leagues.create(LeagueDraft(name="Timed", setup=make_setup("fetch", 2), limits=BotLimits()))
        with entering(server, leagues.invite("Timed", ["ada"])[0]) as own:
            began = time.monotonic()
            own.submit(ME, "bot.py", bot("thinking"))
            while not any(row.place for row in leagues.show("Timed").standings):
                assert time.monotonic() - began < 300, "the bot was never rated"
                time.sleep(0.2)
            return time.monotonic() - began


def disk_use(data, entrants=30, versions=2):
    """The matches and the database's bytes, each time that a new version from every entrant has settled."""
    code = "def act(turn):\n    print('version {}', turn.legal[0])\n    return turn.ask('greedy:noise={}')\n"
    with league_server(data) as server:
        leagues = server.operator.leagues
        leagues.create(LeagueDraft(name="Term", setup=make_setup("fetch", 2), limits=BotLimits()))
        names = [each.entrant for each in leagues.invite("Term", [f"bot-{n}" for n in range(entrants)])]
        for version in range(versions):
            for number, name in enumerate(names):
                content = code.format(version, (1 + number) / (2 * entrants)).encode()
                leagues.submit(EntrantKey("Term", name), "bot.py", content)
            while not (view := leagues.show("Term")).idle:
                time.sleep(2)
            copy_database(data / "showring.db", copy := data / "measured.db")
            yield view.matches, copy.stat().st_size


def history_ratios(scratch, repeats=11):
    """CPU time with ten settled versions of each entrant, over that with one."""
    with closing(Store.open(scratch / "short")) as short, closing(Store.open(scratch / "long")) as long:
        leagues = [_history(short, 1), _history(long, 10)]
        apps = [create_app(local_backend(store)) for store in (short, long)]
        pages = [[cpu_seconds(app, "/leagues/Term") for app in apps] for _ in range(repeats)]
    choices = [[_choice_seconds(league) for league in leagues] for _ in range(repeats)]
    medians = {"page": pages, "choice of a round": choices}
    return {
        name: median(b for _, b in times) / median(a for a, _ in times) for name, times in medians.items()
    }


def _choice_seconds(league):
    began = time.process_time()
    assert league.choose()[1]
    return time.process_time() - began


def _history(store, versions):
    """The store gets the league's uploads, rounds and table. Its matches are only tallied."""
    pretend = PretendLeague(ENTRANTS, 2, seed=1, target=100)
    draft = LeagueDraft(name="Term", setup=make_setup("fetch", 2), limits=BotLimits())
    store.leagues.add(league := new_league(draft, 0))
    store.leagues.invite(league.id, [Link(each.name, "", each.name) for each in pretend.bots[1:]])
    for _ in range(versions):
        for number in range(1, ENTRANTS + 1):
            pretend.resubmit(number)
            name, version = pretend.bots[number].name, pretend.bots[number].version
            kept = dict.fromkeys(("version", "package", "request_id", "file_name"), version)
            upload = Submission(bot=name, submitted_at=0, status=Status.ACCEPTED, **kept)
            store.leagues.add_submission(EntrantKey(league.id, name), upload)
        rows, tables = pretend.settle(most=64)
        for start in range(0, len(tables), 3):
            asked = new_round(store.leagues.get(league.id), pretend.bots, tables[start : start + 3], 0)
            played = store.leagues.add_round(asked)
            store.report(Progress(played.id, played.revision, State.COMPLETE, played.planned, ""))
    league = store.leagues.get(league.id)
    summary = Summary(rows=ranked(rows), revision=league.revision, counted=league.rounds)
    store.leagues.publish(league.id, summary, {})
    pretend.resubmit(1)
    return pretend


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(history_ratios(Path(folder)), flush=True)
        print(f"first rating after {first_rating_seconds(Path(folder, 'timed')):.1f} s")
