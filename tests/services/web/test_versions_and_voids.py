"""What ladders and pages show of older versions and of voided matches."""

from contextlib import closing

import pytest

from showring.backend.local import local_backend
from showring.ratings.ladder import Ladder
from showring.records.model import Player, placing_of
from showring.records.query import Query
from showring.records.rulings import Order, Selector
from showring.store.store import Store
from showring.web.replay import replay_page
from showring.web.report import report_page
from tests.services import made
from tests.services.web.exhibits import serving

BOB = Player("bob", "b0b")


def matches_of(*versions):
    record = made.forfeited()
    return [
        made.resealed(record, id=f"{number:032x}", players=(Player("ada", version), BOB), tournament="1" * 32)
        for number, version in enumerate(versions)
    ]


@pytest.mark.parametrize(
    ("played", "shown"),
    [
        ("aaa bbb", "bbb"),
        ("aaa bbb aaa", "bbb"),
        ("aaa live", "aaa live"),
        ("live aaa bbb", "bbb live"),
        ("search-1 search-1:nodes=5 search-1:nodes=6", "search-1 search-1:nodes=5 search-1:nodes=6"),
        ("aaa aaa+1 aaa+2", "aaa aaa+1 aaa+2"),
        ("aaa aaa+1 bbb bbb+1 ccc+1", "bbb bbb+1 ccc+1"),
    ],
)
def test_only_a_new_version_displaces_the_last(played, shown):
    ladder = Ladder()
    for record in matches_of(*played.split()):
        ladder = Ladder(ladder.ratings())  # As when it is read back from a cache.
        ladder.add_placing(placing_of(record.outcome))
    assert (
        sorted(each.version for each in ladder.ratings() if each.current and each.bot == "ada")
        == shown.split()
    )
    assert len(ladder.ratings()) == len(set(played.split())) + 1


def test_going_back_to_an_old_version_makes_it_current_and_deleting_drops_unused_bots(tmp_path):
    bot, versions = tmp_path / "ada.py", []
    with closing(local_backend(Store.open(tmp_path / "data"))) as backend:
        for number, choice in enumerate((0, -1, 0)):
            bot.write_text(f"def act(turn):\n    return turn.legal[{choice}]\n")
            tournament, _ = backend.tournaments.start(made.draft([str(bot), "random"], name=f"cup {number}"))
            backend.tournaments.cancel(tournament.id)
            versions.append(tournament.spec.entrants[0].version)
            backend.matches.submit(matches_of(*versions))
            ladder = backend.tournaments.ladder(made.SHORT)
            assert [each.version for each in ladder if each.current and each.bot == "ada"] == versions[-1:]
        for name in ("cup 0", "cup 1"):
            backend.rulings.delete(name, Order())
    with closing(Store.open(tmp_path / "data")) as store:
        assert [each.entrant.version for each in store.bots.versions()] == versions[:1]


def test_pages_hide_older_versions_until_asked_and_mark_voided_matches(tmp_path):
    with closing(local_backend(Store.open(tmp_path))) as backend, serving(backend) as site:

        def page(path):
            return site.get(path)[2]

        backend.matches.submit(matches_of("first-try", "second-try"))
        for path in (f"/ladders/{made.SHORT.digest}?", "/bot?name=ada&"):
            assert ('title="first-try"' in page(path), 'title="second-try"' in page(path)) == (False, True)
            assert "Show 1 older version" in page(path)
            assert 'title="first-try"' in page(path + "versions=all")
        assert "voided match" not in page("/tournaments/1")

        backend.rulings.void(Selector(bot="ada@sec"), Order(reason="<b>Copied"))
        voided = list(backend.matches.records(Query()))[1]
        lists = ("/matches", "/tournaments/1", "/bot?name=ada", f"/matches/{voided.outcome.id}")
        for html in (*map(page, lists), replay_page(voided)):
            assert "&lt;b&gt;Copied" in html
            assert "<b>Copied" not in html
        assert 'title="first-try"' in page(f"/ladders/{made.SHORT.digest}")
        for html in (page("/tournaments/1"), report_page(backend, "1")):
            assert "1 voided match is left out." in html
