from contextlib import closing

from showring.store.store import Store
from showring.tournaments.labelling import labelled
from tests.services import made


def test_a_batch_gains_its_worker_and_keeps_every_other_field(tmp_path):
    odd = made.forfeited()._replace(luck=(0.5, -0.5), tournament_name="cup")
    with closing(Store.open(tmp_path)) as store:
        tournament = made.start(store)
        for records in ([], [*made.records(), odd]):
            named = labelled(records, tournament, "w-1", store.rulings)
            assert [each.outcome.worker for each in named] == ["w-1"] * len(records)
            assert [each._replace(outcome=each.outcome._replace(worker="")) for each in named] == records
