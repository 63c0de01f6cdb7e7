"""Which plans can be played, and which can continue a stored tournament."""

from collections import Counter
from dataclasses import fields

from showring import limits
from showring.errors import Conflict, Setting
from showring.tournaments.model import FORMATS, Plan, Spec
from showring_engine.errors import InputError, quoted, unknown

WIDEST_ELO = 1000

# Each field of a plan that only some formats have: what messages call it, and those formats.
_SETTINGS = {
    "tables": (Setting.TABLES, ("round-robin", "gauntlet")),
    "rounds": (Setting.ROUNDS, ("swiss",)),
    "tiebreak_deals": (Setting.TIEBREAK_DEALS, ("knockout",)),
    "baselines": (Setting.AGAINST, ("gauntlet",)),
    "luck_adjusted": (Setting.LUCK_ADJUSTED, ("duel",)),
    "elo0": (Setting.ELO0, ("duel",)),
    "elo1": (Setting.ELO1, ("duel",)),
}


def check_spec(spec: Spec) -> None:
    _check_plan(spec.plan)
    bots, seats = len(spec.entrants), spec.setup.players
    if bots > limits.BOTS:
        raise InputError(f"{bots:,} bots are more than the limit of {limits.BOTS}")
    if spec.plan.format == "duel":
        if bots != 2:
            raise InputError(f"a duel is between two bots, NEW and OLD, not {bots}")
    elif spec.plan.baselines:
        if spec.plan.tables:
            raise InputError(f"every bot meets every baseline, so there can be no {Setting.TABLES}")
        if bots <= spec.plan.baselines:
            raise InputError("there is no bot to play against the baselines")
    elif bots < seats:
        raise InputError(f"a tournament with {seats} players a match needs at least {seats} bots, not {bots}")
    for name, count in Counter(entrant.name for entrant in spec.entrants).items():
        if count > 1:
            raise InputError(f"{count} bots are named {quoted(name)}; give each its own name with NAME=SPEC")


def _check_plan(plan: Plan) -> None:
    if plan.format not in FORMATS:
        raise InputError(unknown("format", plan.format, FORMATS))
    if plan.deals < 1:
        raise InputError(f"a tournament needs at least 1 deal, not {plan.deals}")
    for field, (setting, formats) in _SETTINGS.items():
        value = getattr(plan, field)
        if plan.format not in formats and value != getattr(Plan, field):
            raise InputError(f"the {setting} applies to a {' or '.join(formats)}, not to a {plan.format}")
        if field in ("elo0", "elo1"):
            if not -WIDEST_ELO <= value <= WIDEST_ELO:
                raise InputError(f"the {setting} is from {-WIDEST_ELO} to {WIDEST_ELO}, not {value}")
        elif value < 0:
            raise InputError(f"the {setting} cannot be negative ({value})")
    if plan.elo0 >= plan.elo1:
        raise InputError(
            f"the {Setting.ELO1}, {plan.elo1:g}, must be above the {Setting.ELO0}, {plan.elo0:g}"
        )


def check_extension(old: Spec, new: Spec) -> None:
    """Raise `Conflict`, with every reason, unless `new` plans all of `old`'s matches on the same terms."""
    reasons = [*_setup_changes(old, new), *_plan_changes(old, new), *_entrant_changes(old, new)]
    if reasons:
        more = f"; and {len(reasons) - 5} more" if len(reasons) > 5 else ""
        raise Conflict("; ".join(reasons[:5]) + more)


def _changed(what: str, before: object, after: object) -> list[str]:
    return [] if before == after else [f"{what} changed from {before} to {after}"]


def _setup_changes(old: Spec, new: Spec) -> list[str]:
    before, after = old.setup, new.setup
    if before.game != after.game:
        return _changed("the game", before.game, after.game)
    reasons = _changed("the rules version", before.rules_version, after.rules_version)
    reasons += _changed("the number of players", before.players, after.players)
    for option in before.options | after.options:
        reasons += _changed(f"the option {option}", before.options.get(option), after.options.get(option))
    if before.components_json != after.components_json:
        reasons.append("the components changed")
    if old.seed != new.seed:
        reasons.append("the seed changed")
    if old.limits.sandbox is False and new.limits.sandbox:
        reasons.append("it began with --no-sandbox")
    if old.limits.sandbox and new.limits.sandbox is False:
        reasons.append("it began in the sandbox")
    for name in (field.name for field in fields(old.limits) if field.name != "sandbox"):
        words = name.replace("_mb", "").replace("_", " ")
        reasons += _changed(f"the bots' {words}", getattr(old.limits, name), getattr(new.limits, name))
    return reasons


def _plan_changes(old: Spec, new: Spec) -> list[str]:
    before, after = old.plan, new.plan
    if before.format != after.format:
        return _changed("the format", before.format, after.format)
    reasons = []
    for field, (setting, _) in _SETTINGS.items():
        reasons += _changed(f"the {setting}", getattr(before, field), getattr(after, field))
    if before.unrated != after.unrated:
        reasons.append(f"its matches are {'unrated' if before.unrated else 'rated'}")
    if after.deals < before.deals:
        reasons.append(f"the deals fell from {before.deals} to {after.deals}, and can only be raised")
    elif after.deals > before.deals and before.format in ("swiss", "knockout"):
        reasons.append(
            f"the deals rose from {before.deals} to {after.deals}, "
            f"but a {before.format}'s later rounds depend on its earlier results"
        )
    return reasons


def _entrant_changes(old: Spec, new: Spec) -> list[str]:
    versions = {entrant.name: entrant.version for entrant in new.entrants}
    reasons = []
    for entrant in old.entrants:
        name, version = quoted(entrant.name), versions.get(entrant.name)
        if version is None:
            reasons.append(f"the bot {name} was removed, though the {Setting.WITHOUT}")
        else:
            reasons += _changed(f"the version of {name} (its code or settings)", entrant.version, version)
    if reasons:
        return reasons
    if [entrant.name for entrant in old.entrants] != list(versions)[: len(old.entrants)]:
        return ["the order of the bots changed"]
    added = list(versions)[len(old.entrants) :]
    if added and (old.plan.tables or old.plan.format not in ("round-robin", "gauntlet")):
        kind = Setting.TABLES if old.plan.tables else old.plan.format
        return [f"the bot {quoted(added[0])} was added, but a {kind} is drawn for a fixed field"]
    return []
