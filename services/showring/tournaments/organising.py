"""Creating, extending, resuming and cancelling tournaments."""

import secrets
import time
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from showring import limits
from showring.errors import Conflict, NotFound
from showring.records.rulings import Order
from showring.tournaments.fixtures import newly_entered
from showring.tournaments.luck import require_luck
from showring.tournaments.model import (
    HELPERS,
    BotLimits,
    BotPath,
    Entrant,
    Function,
    Plan,
    Spec,
    State,
    Tournament,
)
from showring.tournaments.people import Person, check_owners, check_people
from showring.tournaments.schedules import check_extension, schedule_for
from showring.tournaments.store_protocol import MatchLog
from showring_engine.conformance.secret_actions import require_secrets_kept
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold
from showring_engine.setups import Setup

_SHORT_ID = 8
_RANGES = {
    "move_time": (0.001, 3600),
    "time_bank": (0, 86400),
    "startup_time": (0.001, 3600),
    "memory_mb": (16, 1 << 20),
    "cores": (0, 256),
}


@dataclass(frozen=True)
class Draft:
    """A tournament as it is asked for. Its backend turns `bots` into entrants."""

    setup: Setup
    bots: tuple[str | BotPath | Function, ...]
    plan: Plan
    limits: BotLimits
    name: str = ""
    seed: str = ""
    """Empty for 128 random bits, or for the stored seed of a tournament with this name."""
    folder: Path = Path()
    """Where the paths in `bots` start from."""
    request_id: str = ""
    send_files: bool = False
    """Whether local paths in `bots` are uploaded, if the backend is a server."""
    seeded_from: str = ""
    """A league or tournament, whose `top` bots enter too. With 0, all of them do."""
    top: int = 0
    for_class: bool = False
    """Whether it has a roster, or a learning platform's download."""
    public: bool = False
    """Whether anyone may see it, though it would be private."""
    from_private: bool = False
    """Whether it takes bots from a private league or tournament. The backend finds that out."""
    people: tuple[Person, ...] = ()
    """Whose each bot is, and who has none."""

    @property
    def private(self) -> bool:
        return (self.graded or self.from_private) and not self.public

    @property
    def graded(self) -> bool:
        """Whether its results are marks: a class's, or those of a league's bots against baselines."""
        return self.for_class or bool(self.people) or bool(self.seeded_from and self.plan.baselines)


def start(
    log: MatchLog, draft: Draft, entrants: tuple[Entrant, ...], on_server: bool
) -> tuple[Tournament, list[str]]:
    """Store a new tournament, or go on with the one of that name. Also gives any warnings."""
    check_draft(draft)
    require_secrets_kept(draft.setup)  # Not in `check_draft`: a client may lack the game.
    terms = replace(draft.limits, helpers=draft.limits.helpers or ("simple" if draft.graded else "all"))
    if on_server:  # There, only a worker's own setting turns the sandbox off.
        terms = replace(terms, sandbox=terms.sandbox or None)
    spec = Spec(draft.setup, newly_entered(entrants), draft.plan, terms, draft.seed or secrets.token_hex(16))
    planned = schedule_for(spec).planned
    if spec.plan.luck_adjusted:
        require_luck(spec.setup)
    new_id = sha256(draft.request_id.encode()).hexdigest()[:32] if draft.request_id else secrets.token_hex(16)
    stored = _stored(log, new_id, draft.name)
    if draft.people:
        _check_people(log, draft, entrants, stored)
    if stored is None:
        new = Tournament(
            new_id,
            draft.name,
            spec,
            State.RUNNING,
            planned,
            0,
            int(time.time()),
            on_server=on_server,
            private=draft.private,
        )
        warnings = _check_seed(log, draft)
        try:
            new = log.save_tournament(new)
            _keep_people(log, new, draft)
            return new, warnings
        except Conflict:
            stored = _stored(log, new_id, draft.name)
            if stored is None:
                raise
    if stored.id == new_id:
        if _continued(stored, spec, draft) != stored.spec:
            raise Conflict("this request id was already used for a different tournament")
        return stored, []
    spec = _continued(stored, spec, draft)
    # Nobody has agreed to publish the names of those who join a graded tournament later.
    has_newcomers = len(spec.entrants) > len(stored.spec.entrants)
    if (draft.public and stored.private) or (draft.private and has_newcomers and not stored.private):
        log.rulings.publish(stored.id, Order(), undo=draft.private)
        stored = replace(stored, private=draft.private)
    _keep_people(log, stored, draft)
    if spec != stored.spec:
        stored = replace(stored, spec=spec, planned=planned, state=State.INTERRUPTED)
    return resume(log, stored, on_server), []


def resume(log: MatchLog, tournament: Tournament, on_server: bool) -> Tournament:
    """Mark it as running, unless it is complete."""
    _refuse_imported(tournament)
    if tournament.state == State.COMPLETE:
        return tournament
    wanted = replace(tournament, state=State.RUNNING, note="", on_server=on_server)
    try:
        return log.save_tournament(wanted)
    except Conflict:
        now = log.tournament(tournament.id)
        same = (now.spec, now.on_server) == (wanted.spec, on_server)
        if same and now.state in (State.RUNNING, State.COMPLETE):
            return now
        raise


def named(log: MatchLog, name_or_id: str) -> Tournament:
    """For changes, where an empty text must not mean the newest."""
    if not name_or_id.strip():
        raise InputError("say which tournament, by its name or id")
    return log.tournament(name_or_id)


def cancel(log: MatchLog, name_or_id: str) -> Tournament:
    tournament = named(log, name_or_id)
    if not tournament.sealed:
        raise Conflict(
            f"the tournament {quoted(tournament.label)} is {tournament.state}: nothing is left to cancel"
        )
    return log.save_tournament(replace(tournament, state=State.CANCELLED))


def check_deletion(tournament: Tournament) -> None:
    if tournament.state == State.RUNNING:
        raise Conflict(f"the tournament {quoted(tournament.label)} is running; cancel it first")


def check_limits(bot_limits: BotLimits) -> None:
    for key, (least, most) in _RANGES.items():
        value = getattr(bot_limits, key)
        if not least <= value <= most:
            raise InputError(f"{key.replace('_', '-')} is from {least} to {most}, not {value}")
    if not isinstance(bot_limits.cores, int):
        raise InputError(f"cores is a whole number, not {bot_limits.cores}")
    if bot_limits.helpers not in ("", *HELPERS):
        raise InputError(f"helpers is all, simple or none, not {quoted(bot_limits.helpers)}")


def check_draft(draft: Draft) -> None:
    if draft.name:
        limits.check_text("tournament name", draft.name)
    if draft.seed:
        limits.check_text("seed", draft.seed, limits.SEED_LENGTH)
    check_limits(draft.limits)


def is_named(tournament: Tournament, name: str) -> bool:
    """Whether a run under this name goes on with this tournament."""
    return fold(tournament.name) == fold(name) or (len(name) >= _SHORT_ID and tournament.id.startswith(name))


def _check_people(
    log: MatchLog, draft: Draft, entrants: tuple[Entrant, ...], stored: Tournament | None
) -> None:
    check_people(draft.people)
    before = {bot.name for bot in stored.spec.entrants[stored.spec.plan.baselines :]} if stored else set()
    if not draft.seeded_from:
        check_owners(draft.people, {bot.name for bot in entrants[draft.plan.baselines :]} - before)
    names = {person.key: person.public_name for person in draft.people}
    for person in log.people.all(stored.id) if stored else ():
        if person.public_name in before and names.get(person.key) != person.public_name:
            raise Conflict(f"the bot {quoted(person.public_name)} is that of {person.label}, and stays so")


def _keep_people(log: MatchLog, tournament: Tournament, draft: Draft) -> None:
    if draft.people:
        log.people.keep(tournament.id, draft.people)


def _check_seed(log: MatchLog, draft: Draft) -> list[str]:
    """Refuse a graded run a seed whose deals have been played. Any other run gets a warning."""
    stored = log.tournaments() if draft.seed else []
    earlier = next((each for each in stored if each.spec.seed == draft.seed and each.played), None)
    if earlier is None:
        return []
    cause = f"tournament {quoted(earlier.label)} has the same seed, so bots' authors may know these deals"
    if draft.graded:
        raise Conflict(f"the {cause}. For a graded run, leave the seed out, and a secret one is drawn")
    return [f"The {cause}. The matches of both are sealed until both are complete."]


def _stored(log: MatchLog, tournament_id: str, name: str) -> Tournament | None:
    for wanted in filter(None, (tournament_id, name)):
        try:
            found = log.tournament(wanted)
        except InputError as error:
            if isinstance(error, NotFound) or type(error) is InputError:
                continue
            raise
        if found.id == tournament_id or is_named(found, name):
            return found
    return None


def _continued(stored: Tournament, asked: Spec, draft: Draft) -> Spec:
    """The asked spec as a continuation of the stored one: its seed, its entrants' order and spelling."""
    _refuse_imported(stored)
    old = stored.spec
    places = {entrant.name: place for place, entrant in enumerate(old.entrants)}
    asked_names = {entrant.name for entrant in asked.entrants}
    spellings = {fold(name): name for name in places if name not in asked_names}
    renamed = [
        entrant
        if entrant.name in places
        else replace(entrant, name=spellings.pop(fold(entrant.name), entrant.name))
        for entrant in asked.entrants
    ]
    entrants = tuple(sorted(renamed, key=lambda entrant: places.get(entrant.name, len(places))))
    terms = replace(
        asked.limits,
        cores=0 if (old.limits.cores, asked.limits.cores) == (0, BotLimits.cores) else asked.limits.cores,
        helpers=draft.limits.helpers or old.limits.helpers,
        sandbox=(old.limits.sandbox or None) if asked.limits.sandbox is None else asked.limits.sandbox,
    )
    spec = replace(asked, entrants=_dealt_as_before(stored, entrants), limits=terms, seed=old.seed)
    try:
        if draft.seed and draft.seed != old.seed:
            raise Conflict("it has another seed")
        if baselines := {entrant.name for entrant in old.entrants[: old.plan.baselines]}:
            if baselines != {entrant.name for entrant in renamed[: asked.plan.baselines]}:
                raise Conflict(f"its baselines are {', '.join(sorted(baselines))}")
        elif old.plan.format in ("gauntlet", "duel") and entrants[0] != renamed[0]:
            raise Conflict(f"its first bot is {old.entrants[0].name}")
        check_extension(old, spec)
    except Conflict as error:
        raise Conflict(
            f"the tournament {quoted(stored.label)} exists and cannot go on like this: {error}. "
            "Undo the change, or start afresh under another name"
        ) from None
    return spec


def _dealt_as_before(stored: Tournament, entrants: tuple[Entrant, ...]) -> tuple[Entrant, ...]:
    """Each bot keeps the deals that it began with. Those added now get deals that nobody can have read."""
    before = stored.spec.entrants
    kept = (
        replace(bot, own_deals=old.own_deals, joined_after=old.joined_after)
        for bot, old in zip(entrants, before, strict=False)
    )
    return (*kept, *newly_entered(entrants[len(before) :], len(before) if stored.played else 0))


def _refuse_imported(tournament: Tournament) -> None:
    if tournament.state == State.IMPORTED:
        raise Conflict(
            f"the tournament {quoted(tournament.label)} was imported, so it has no schedule to go on with"
        )
