from contextlib import closing

from showring.limits import PAGE_MATCHES
from showring.records.model import Clock, Placing, no_contest
from showring.records.query import Query, every
from showring.records.rulings import Order, Selector
from showring.referee.batch import play_table
from showring.store.store import Store
from showring.tournaments.model import Table
from showring.tournaments.store_protocol import every_placing
from showring_engine.setups import make_setup
from tests.services import made


def from_outcomes(store, query):
    outcomes = list(every(store.outcomes, query))
    return [
        Placing(
            *(o.position, o.setup.digest, o.round, o.deal, o.players, o.result.ranks),
            *(o.rated and o.counts, o.replaced, luck),
        )
        for o, luck in zip(outcomes, store.stored_luck([o.id for o in outcomes]), strict=True)
    ]


def test_placings_say_what_the_outcomes_say_of_every_kind_of_match_across_pages(database_url):
    three = make_setup("fetch", 3, {"max_rounds": 2})
    unstarted = made.resealed(made.forfeited("e" * 32), clocks=(Clock(2, 30, 20), Clock(0, 9, 0)))
    assert no_contest(unstarted.outcome)
    with closing(Store.open(database_url)) as store:
        assert store.placings(0) == []
        cup = made.start(store, deals=PAGE_MATCHES // 2 + 1)
        played = play_table(cup.id, cup.spec, Table(0, (0, 1), range(cup.spec.plan.deals)))
        store.append([made.forfeited(), unstarted, played[0]._replace(luck=(1e-06, -0.25))])
        store.append(played[1:])
        store.append([made.resealed(made.forfeited("d" * 32), rated=False)])
        store.append(made.records(("a=random", "b=random", "c=random"), three))
        for record, replay in [(played[1], False), (played[2], True)]:
            store.rulings.void(Selector(matches=(record.outcome.id,)), Order(reason="a test"), replay)

        whole = list(every_placing(store, 0))
        assert whole == from_outcomes(store, Query())
        assert [each.rated for each in whole[:6]] == [True, False, True, False, False, True]
        assert len(store.placings(0)) == PAGE_MATCHES
        assert list(every_placing(store, 3, cup.id)) == from_outcomes(store, Query(cup.id, after=3))
        assert store.placings(0, pool=three.digest) == whole[-6:]
        assert store.placings(0, "0" * 32) == store.placings(whole[-1].position) == []
