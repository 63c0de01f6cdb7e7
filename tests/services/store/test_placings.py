from contextlib import closing

from showring.limits import PAGE_MATCHES
from showring.records.model import Clock, no_contest, placing_of
from showring.records.query import Query, every
from showring.records.rulings import Order, Selector
from showring.referee.batch import play_table
from showring.store.store import Store
from showring.tournaments.model import Table
from showring.tournaments.store_protocol import every_page
from showring_engine.setups import make_setup
from tests.services import made

LUCK = (1e-06, -0.25)


def from_outcomes(store, query):
    return [placing_of(each, LUCK if each.position == 3 else ()) for each in every(store.outcomes, query)]


def every_placing(*arguments):
    return [placing for page in every_page(*arguments) for placing in page]


def test_placings_say_what_the_outcomes_say_of_every_kind_of_match_across_pages(database_url):
    three = make_setup("fetch", 3, {"max_rounds": 2})
    unstarted = made.resealed(made.forfeited("e" * 32), clocks=(Clock(2, 30, 20), Clock(0, 9, 0)))
    assert no_contest(unstarted.outcome)
    with closing(Store.open(database_url)) as store:
        assert store.placings(0) == []
        cup = made.start(store, deals=PAGE_MATCHES // 2 + 1)
        played = play_table(cup.id, cup.spec, Table(0, (0, 1), range(cup.spec.plan.deals)))
        store.append([made.forfeited(), unstarted, played[0]._replace(luck=LUCK)])
        store.append(played[1:])
        store.append([made.resealed(made.forfeited("d" * 32), rated=False)])
        store.append(made.records(("a=random", "b=random", "c=random"), three))
        for record, replay in [(played[1], False), (played[2], True)]:
            store.rulings.void(Selector(matches=(record.outcome.id,)), Order(reason="a test"), replay)

        whole = every_placing(store, 0)
        assert whole == from_outcomes(store, Query())
        assert [each.rated for each in whole[:6]] == [True, False, True, False, False, True]
        assert len(store.placings(0)) == PAGE_MATCHES
        assert every_placing(store, 3, cup.id) == from_outcomes(store, Query(cup.id, after=3))
        assert store.placings(0, pool=three.digest) == whole[-6:]
        assert store.placings(0, "0" * 32) == store.placings(whole[-1].position) == []
