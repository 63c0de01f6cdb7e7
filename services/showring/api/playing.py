"""`play`, `run` and `duel`: matches in the caller's process, where a bot may be a function."""

import secrets
import warnings
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from showring.api.entering import Bot, Bots, read_bots
from showring.api.match import Match
from showring.bots.entrants import enter
from showring.bots.turn import BotTurn, Draws, plain
from showring.classroom.entering import left_out_lines, prepare, run_format
from showring.limits import SEED_LENGTH, check_text
from showring.records.model import make_record
from showring.referee.in_process import Functions
from showring.referee.seats.function import Act
from showring.referee.seats.lineup import line_up
from showring.text_files import load_setup
from showring.tournaments.fixtures import Fixture, bot_seeds, deal_seed
from showring.tournaments.model import BotLimits, Plan, State, Table
from showring.tournaments.organising import Draft, check_draft, check_limits
from showring.tournaments.standings.model import Standings
from showring_engine.conformance.secret_actions import require_secrets_kept
from showring_engine.dealing import deal_json
from showring_engine.errors import InputError, ShowringError, quoted, unknown

if TYPE_CHECKING:
    from showring.backend.local import LocalBackend


class Limits(TypedDict, total=False):
    """The limits on bots in their own processes. A function is told its time, but not held to it."""

    move_time: float
    time_bank: float
    startup_time: float
    memory_mb: int
    cores: int
    helpers: str
    sandbox: bool | None


def play(
    game: str,
    bots: Bots,
    *,
    seed: str | int = "",
    deal: int | None = None,
    round: int = 0,
    written_deal: Mapping[str, object] | None = None,
    options: Mapping[str, object] | None = None,
    unrated: bool = False,
    data: str | PathLike[str] | None = None,
    **limits: Unpack[Limits],
) -> Match:
    """Play one match, with the bots in the order of their seats. It is stored only if `data` is given.

    With `deal`, it is that deal, in that `round`, of a tournament with this seed. With `written_deal`,
    such as `{"rolls": [8, 1, 7]}`, the seed gives only the rest of the luck, and the match is unrated.

    >>> play("fetch", [lambda turn: turn.legal[0], "greedy"], seed="x").result.ranks
    (2, 1)
    """
    bot_limits, (entries, acts) = _limits(limits), read_bots(bots)
    seed = check_text("seed", str(seed) or secrets.token_hex(16), SEED_LENGTH)
    deal, round = plain((deal, round))
    for what, number in (("deal", deal or 0), ("round", round)):
        if not (isinstance(number, int) and 0 <= number < 1 << 31):
            raise InputError(f"`{what}` is a whole number, from 0, not {quoted(number)}")
    if round and deal is None:
        raise InputError("`round` needs a `deal`")
    asked: dict[int, tuple[float, Draws]] = {}

    def noting(act: Act) -> Act:
        def act_on(turn: BotTurn) -> object:
            asked[len(turn._fresh_history())] = turn.time_left, turn._match.draws()
            return act(turn)

        return act_on

    with ExitStack() as stack:
        backend = None if data is None else stack.enter_context(closing(_open(data)))
        entrants = enter(entries)
        setup, seats = load_setup(game, len(entrants), options or {}), tuple(range(len(entrants)))
        require_secrets_kept(setup)
        hidden = [] if data is None else [Path(data)]
        lineup = line_up(setup, entrants, bot_limits, seed, hidden=hidden)
        dealt, deal = seed if deal is None else deal_seed(seed, round, deal), deal or 0
        written, own_seeds = deal_json(written_deal), bot_seeds(seed, round, deal, len(seats))
        fixture = Fixture(secrets.token_hex(16), deal, dealt, seats, own_seeds, written)
        functions = Functions({spec: noting(act) for spec, act in acts.items()})
        (record,) = functions.play(lineup, Table(round, seats, range(deal, deal + 1)), [[fixture]])
        outcome = record.outcome._replace(rated=not unrated)
        record = make_record(outcome, dealt, record.actions, record.logs, written)
        if backend and (fault := backend.matches.submit([record])[0].message):
            raise ShowringError(f"the match was not stored: {fault}")
    return Match(record, seed, entrants, bot_limits, asked)


def run(
    game: str,
    bots: Bots,
    *,
    players: int = 2,
    deals: int = 50,
    format: str | None = None,
    tables: int = 0,
    rounds: int = 0,
    tiebreak_deals: int = 10,
    against: Bots = (),
    seed: str | int = "",
    name: str = "",
    options: Mapping[str, object] | None = None,
    unrated: bool = False,
    public: bool = False,
    jobs: int = 1,
    data: str | PathLike[str] | None = None,
    **limits: Unpack[Limits],
) -> Standings:
    """Play a tournament, as `showring run` does. It is stored only if `data` is given.

    >>> run("fetch", {"first": lambda turn: turn.legal[0], "greedy": "greedy"}).standings[0].bot
    'greedy'
    """
    (baselines, their_acts), (entries, acts) = read_bots(against), read_bots(bots)
    plan = Plan(
        format=run_format(format or None, len(baselines)),
        deals=deals,
        tables=tables,
        rounds=rounds,
        tiebreak_deals=tiebreak_deals,
        baselines=len(baselines),
        unrated=unrated,
    )
    setup = load_setup(game, players, options or {})
    draft = Draft(
        setup, (*baselines, *entries), plan, _limits(limits), name.strip(), str(seed), public=public
    )
    return _standings(draft, their_acts | acts, jobs, data)


def duel(
    game: str,
    new: Bot,
    old: Bot,
    *,
    elo0: float = 0.0,
    elo1: float = 20.0,
    max_deals: int = 10_000,
    deals: int | None = None,
    luck_adjusted: bool = False,
    players: int = 2,
    seed: str | int = "",
    name: str = "",
    options: Mapping[str, object] | None = None,
    unrated: bool = False,
    jobs: int = 1,
    data: str | PathLike[str] | None = None,
    **limits: Unpack[Limits],
) -> Standings:
    """Play until a sequential test says whether `new` is better than `old`. See the result's `duel`.

    `deals` is another name for `max_deals`, as in `showring duel`.

    >>> duel("fetch", "greedy", "random").duel.verdict
    'better'
    """
    entries, acts = read_bots([new, old])
    most = max_deals if deals is None else deals
    plan = Plan(format="duel", deals=most, elo0=elo0, elo1=elo1, unrated=unrated, luck_adjusted=luck_adjusted)
    setup = load_setup(game, players, options or {})
    draft = Draft(setup, tuple(entries), plan, _limits(limits), name.strip(), str(seed))
    return _standings(draft, acts, jobs, data)


def _limits(given: Limits) -> BotLimits:
    for key in given.keys() - Limits.__annotations__.keys():
        raise TypeError(unknown("keyword", key, [*Limits.__annotations__, "options", "seed", "data"]))
    check_limits(limits := BotLimits(**{key: plain(value) for key, value in given.items()}))
    return limits


def _open(data: str | PathLike[str] | None, jobs: int = 1) -> "LocalBackend":
    from showring.backend.local import open_folder  # One unstored match needs no database.

    return open_folder(None if data is None else Path(data), jobs)


def _standings(
    draft: Draft, acts: Mapping[str, Act], jobs: int, data: str | PathLike[str] | None
) -> Standings:
    draft = replace(draft, plan=Plan(**{key: plain(value) for key, value in vars(draft.plan).items()}))
    check_draft(draft)
    for key, number in vars(draft.plan).items():
        if type(getattr(Plan, key)) is int and not isinstance(number, int):
            raise InputError(f"`{key}` is a whole number, not {quoted(number)}")
    if not 1 <= jobs <= 256:
        raise InputError(f"`jobs` is from 1 to 256, not {jobs}")
    if acts and jobs > 1:
        raise InputError(
            "a function plays in this process, so `jobs` must be 1; for more, enter it as a file"
        )
    with closing(_open(data, jobs)) as backend:
        tournaments = backend.tournaments
        if draft.plan.format != "duel":
            draft, hand_ins = prepare(backend, draft, local=True, hidden=[] if data is None else [Path(data)])
            for line in left_out_lines(hand_ins):
                warnings.warn(line, stacklevel=3)
        tournament, remarks = tournaments.start(draft)
        for remark in remarks:
            warnings.warn(remark, stacklevel=3)
        with closing(tournaments.follow(tournament, Functions(acts) if jobs == 1 else None)) as updates:
            for update in updates:
                tournament = update
        if tournament.state != State.COMPLETE:
            raise ShowringError(f"the tournament is {tournament.state}: {tournament.note}".removesuffix(": "))
        return tournaments.standings(tournament.id)
