import pytest

from showring.errors import Busy
from showring.sharing.quota import Quota


def test_each_caller_has_an_allowance_that_refills_evenly_and_is_not_saved_up():
    now = 0.0
    quota = Quota("games", 6, lambda: now)
    for now, allowed in [(0.0, 6), (599.0, 0), (600.0, 1), (99_999.0, 6)]:  # noqa: B007
        for _ in range(allowed):
            quota.spend("ada")
        with pytest.raises(Busy, match="limit of 6 games an hour; try again in"):
            quota.spend("ada")
        quota.spend("bo")
