"""Real tournaments and records, made quickly."""

from showring.bots.entrants import enter, entrant_of, server_programs
from showring.records.model import BotLog, Clock, Forfeit, Outcome, Player, make_record, result_of
from showring.referee.batch import play_table
from showring.tournaments import organising
from showring.tournaments.model import BotLimits, Plan, Spec, Table
from showring_engine.playout import pack
from showring_engine.setups import make_setup

SHORT = make_setup("fetch", 2, {"max_rounds": 3})


def draft(bots=("a=random", "b=random"), setup=SHORT, name="", seed="", request_id="", **plan):
    return organising.Draft(
        setup, tuple(bots), Plan(**{"deals": 2} | plan), BotLimits(), name, seed, request_id=request_id
    )


def catalogue(folder):
    """A server's folder as entrants with no stored copy, by name."""
    return {name: entrant_of(name, f"hosted:{name}", bot) for name, bot in server_programs(folder).items()}


def start(log, on_server=False, **details):
    asked = draft(**details)
    return organising.start(log, asked, enter(asked.bots), on_server)[0]


def records(bots=("a=random", "b=random"), setup=SHORT, deals=2, tournament="1" * 32):
    spec = Spec(setup, enter(bots), Plan(), BotLimits(), "seed")
    return play_table(tournament, spec, Table(0, tuple(range(setup.players)), range(deals)))


def resealed(record, **changes):
    """The record with its outcome changed, and a checksum that agrees."""
    return make_record(record.outcome._replace(**changes), record.seed, record.actions, record.logs)


def forfeited(match="f" * 32, names=("ada", "bob"), reason="illegal"):
    """Seat 0 forfeits after one action."""
    state = SHORT.rules.start("seed")
    action = state.legal_actions()[0]
    state.apply(action)
    forfeits = (Forfeit(0, 1, reason),)
    players, clocks = tuple(Player(name, "v1") for name in names), (Clock(2, 30, 20), Clock(0, 0, 0))
    outcome = Outcome(match, SHORT, players, result_of(state, forfeits), forfeits, clocks, 1, 1_700_000_000)
    return make_record(outcome, "seed", pack([action]), (BotLog(0, "fly", "Zoë's log\n"),))
