"""Whether a submitted match is one that its tournament plans. It needs no results, so it is cheap."""

from showring.records.model import Player, Record
from showring.tournaments.fixtures import deal_seed, earlier_attempts, first_id, seating_seed
from showring.tournaments.model import Spec
from showring_engine.errors import quoted


def possible_rounds(spec: Spec) -> range:
    if spec.plan.format not in ("swiss", "knockout"):
        return range(1)
    return range(1, 1 + (spec.plan.rounds or (len(spec.entrants) - 1).bit_length()))


def possible_deals(spec: Spec) -> range:
    if spec.tables:
        return range(spec.plan.deals * len(spec.tables))
    return range(spec.plan.deals + (spec.plan.tiebreak_deals if spec.plan.format == "knockout" else 0))


class Scheduled:
    """The check of one tournament's matches."""

    def __init__(self, spec: Spec) -> None:
        self._spec, self._rounds, self._deals = spec, possible_rounds(spec), possible_deals(spec)
        self._bots = {entrant.name: entrant for entrant in spec.entrants}
        self._seeds: dict[tuple[tuple[Player, ...], int], str] = {}
        """The seed of each seating that has passed, by its players and the number of its listed table."""

    def fault_in(self, record: Record) -> str:
        """Why the match is not the tournament's, or nothing."""
        spec, outcome = self._spec, record.outcome
        if outcome.round not in self._rounds or outcome.deal not in self._deals:
            return f"its tournament has no deal {outcome.deal} in round {outcome.round}"
        listed = outcome.deal // spec.plan.deals if spec.tables else 0
        if (seating := (outcome.players, listed)) not in self._seeds:
            if fault := self._fault_in_seating(*seating):
                return fault
            seated = [self._bots[each.name] for each in outcome.players]
            self._seeds[seating] = seating_seed(spec.seed, seated)
        if record.seed != deal_seed(self._seeds[seating], outcome.round, outcome.deal):
            return f"its seed is not that of deal {outcome.deal} of its tournament"
        if outcome.id != first_id(outcome) and earlier_attempts(outcome) is None:
            return "its id is not the one that its tournament gives this match"
        if outcome.rated == spec.plan.unrated:
            return f"its tournament's matches are {'unrated' if spec.plan.unrated else 'rated'}"
        return ""

    def _fault_in_seating(self, players: tuple[Player, ...], listed: int) -> str:
        for player in players:
            if player.name not in self._bots or self._bots[player.name].player != player:
                return f"its tournament has no bot {quoted(player.name)} of version {quoted(player.version)}"
        names = [player.name for player in players]
        return "" if self._has_table(names, listed) else "its tournament has no table of these bots"

    def _has_table(self, names: list[str], listed: int) -> bool:
        spec = self._spec
        if spec.tables:
            return sorted(names) == sorted(spec.entrants[bot].name for bot in spec.tables[listed])
        if baselines := {entrant.name for entrant in spec.entrants[: spec.plan.baselines]}:
            return len(set(names)) == 2 and sum(name not in baselines for name in names) == 1
        different = 2 if spec.plan.format == "duel" else len(names)
        hosted = spec.plan.format not in ("duel", "gauntlet") or names.count(spec.entrants[0].name) == 1
        return len(set(names)) == different and hosted
