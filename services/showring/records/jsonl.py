"""The export format: a record as one JSON object. docs/records.md specifies it."""

import json
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, FailFast, ValidationError

from showring.errors import InvalidRecord
from showring.records.model import FORMAT, BotLog, Clock, Forfeit, Outcome, Player, Record, Result, format_for
from showring.records.validation import read_actions
from showring_engine.dealing import deal_json
from showring_engine.errors import ShowringError
from showring_engine.game import Json
from showring_engine.playout import pack, unpack
from showring_engine.setups import Setup, make_setup

_LONGEST_FIELD = 1 << 16
_LONGEST_LOGS = 1 << 19


def setup_json(setup: Setup) -> Json:
    own = {"components": setup.components} if setup.components_json else {}
    return {"game": setup.game, "rules_version": setup.rules_version, "options": setup.options, **own}


def outcome_json(outcome: Outcome) -> Json:
    return {
        "id": outcome.id,
        **setup_json(outcome.setup),
        "bots": [player.name for player in outcome.players],
        "versions": [player.version for player in outcome.players],
        "remote": [player.remote for player in outcome.players],
        "tournament": outcome.tournament or None,
        "round": outcome.round,
        "deal": outcome.deal,
        "rated": outcome.rated,
        "played_at": outcome.played_at,
        "time_used": [clock._asdict() for clock in outcome.clocks],
        "forfeits": [forfeit._asdict() for forfeit in outcome.forfeits],
        "result": outcome.result._asdict(),
        **({"worker": outcome.worker} if outcome.worker else {}),
        **({"voided": outcome.voided} if outcome.voided else {}),
        **({"replaced": True} if outcome.replaced else {}),
        **({"written": True} if outcome.written else {}),
    }


def action_texts(record: Record) -> list[str]:
    return list(map(record.outcome.setup.rules.action_text, unpack(record.actions)))


def unwritable(setup: Setup) -> str:
    """Why a setup's records cannot be written here, or nothing. Only its rules can spell their actions."""
    try:
        _ = setup.rules
    except ShowringError as error:
        return str(error)
    return ""


def export_line(record: Record) -> str:
    """The record as ASCII JSON, with no line end."""
    line = {
        "format": format_for(record.written_deal),
        **outcome_json(record.outcome),
        "tournament_name": record.tournament_name or None,
        "seed": record.seed,
        "checksum": record.checksum,
        "actions": action_texts(record),
    }
    if record.written_deal:
        line["written_deal"] = json.loads(record.written_deal)
    if record.sealed:
        line["sealed"] = True
    if record.private:
        line["private"] = True
    if record.from_match:
        line |= {"from_match": record.from_match, "from_step": record.from_step}
    if record.logs:
        line["logs"] = [log._asdict() for log in record.logs]
    return json.dumps(line)


class _Line(BaseModel):
    model_config = ConfigDict(strict=True)

    id: str
    game: str
    rules_version: int
    options: dict[str, bool | int | str]
    components: dict[str, Any] | None = None
    bots: list[str]
    versions: list[str]
    remote: list[bool]
    tournament: str | None
    tournament_name: str | None = None
    round: int
    deal: int
    rated: bool
    played_at: int
    time_used: list[Clock]
    forfeits: list[Forfeit]
    result: Result
    seed: str
    checksum: str
    actions: Annotated[list[str], FailFast()]
    logs: list[BotLog] = []
    worker: str | None = None
    voided: str | None = None
    replaced: bool = False
    sealed: bool = False
    private: bool = False
    from_match: str = ""
    from_step: int = 0
    written_deal: dict[str, Any] | None = None


def _refuse_long_fields(parsed: Json) -> None:
    """pydantic would make an error for every wrong item, and a batch would hold every long text."""
    for key in _Line.model_fields:
        if key not in ("actions", "components", "written_deal") and len(json.dumps(parsed.get(key))) > (
            _LONGEST_LOGS if key == "logs" else _LONGEST_FIELD
        ):
            raise InvalidRecord(f"{key}: it is far longer than that of any match")


def parse_record(text: str, parsed: Json) -> Record:
    """The record in one JSON object, given as text and as parsed. It is read, not yet validated."""
    version = parsed.get("format")
    if type(version) is not int or version < 1:
        raise InvalidRecord("its `format` is not a whole number from 1, so it is not a Showring record")
    if version > FORMAT:
        raise InvalidRecord(
            f"format {version} is newer than this installation's ({FORMAT}); upgrade Showring"
        )
    if len(text) > _LONGEST_FIELD:
        _refuse_long_fields(parsed)
    try:
        line = _Line.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise InvalidRecord(f"{'.'.join(map(str, first['loc'])) or 'the record'}: {first['msg']}") from None
    if not len(line.bots) == len(line.versions) == len(line.remote):
        raise InvalidRecord("bots, versions and remote differ in length")
    if line.private and not line.tournament:
        raise InvalidRecord("it is marked private, but only a tournament's match can be kept so")
    written_deal = deal_json(line.written_deal)
    if version != format_for(written_deal):
        raise InvalidRecord("a record with a `written_deal` is in format 2, and any other in format 1")
    setup = make_setup(line.game, len(line.bots), line.options, line.components, line.rules_version)
    outcome = Outcome(
        id=line.id,
        setup=setup,
        players=tuple(map(Player, line.bots, line.versions, line.remote)),
        result=line.result,
        forfeits=tuple(line.forfeits),
        clocks=tuple(line.time_used),
        steps=len(line.actions),
        played_at=line.played_at,
        rated=line.rated,
        tournament=line.tournament or "",
        round=line.round,
        deal=line.deal,
        worker=line.worker or "",
        voided=line.voided or "",
        replaced=line.replaced,
        written=bool(written_deal),
    )
    actions = pack(read_actions(setup.rules, line.actions))
    name, logs = line.tournament_name or "", tuple(line.logs)
    return Record(
        outcome,
        line.seed,
        actions,
        line.checksum,
        logs,
        name,
        line.sealed,
        private=line.private,
        from_match=line.from_match,
        from_step=line.from_step,
        written_deal=written_deal,
    )
