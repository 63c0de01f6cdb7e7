"""Each of an entrant's versions keeps the last rating that it had."""

from showring.leagues.model import Row, Status, Submission
from showring.leagues.views import new_points, version_ratings


def row(version, elo, matches):
    return Row(bot="ada", version=version, place=int(matches > 0), elo=elo, matches=matches)


def test_a_replaced_version_keeps_its_last_figures_and_the_history_ends_with_the_one_that_plays():
    tables = [row("a", 1500, 10), row("a", 1501, 40), row("b", 1600, 8), row("c", 0, 0), row("a", 1499, 40)]
    uploads = [
        Submission(bot="ada", file_name="", submitted_at=0, status=Status.ACCEPTED, version=v) for v in "cba"
    ]
    history, before, seen = [], [], []
    for now, table in enumerate(tables):
        history += new_points(before, [table], now).get("ada", [])
        before = [table]
        assert not table.matches or history[-1].version == table.version
        seen.append(
            {each.version: (each.elo, each.matches) for each in version_ratings(uploads, history, before)}
        )
    assert seen[1] == {"a": (1501, 40)}
    assert seen[2] == seen[3] == {"a": (1501, 40), "b": (1600, 8)}
    assert seen[4] == {"a": (1499, 40), "b": (1600, 8)}
