import pytest

from showring import limits
from showring.errors import Busy
from showring.live.guests import Guests, require_room_for_player


def start(guests, guest, match, open_matches=0):
    with guests.starting(guest, open_matches) as own:
        own(match)


def test_a_guest_has_only_so_many_matches_open_and_all_guests_half_of_the_servers():
    guests = Guests()
    with pytest.raises(KeyError), guests.starting("here", 0):
        raise KeyError  # Neither a request that fails nor one that is repeated keeps a place.
    for number in [0, *range(limits.GUEST_MATCHES)]:
        start(guests, "here", f"match {number}")
    with pytest.raises(Busy, match="let one end first"):
        start(guests, "here", "one more")
    start(guests, "there", "another's")
    guests.forget(["match 0"])
    start(guests, "here", "one more")
    for number in range(limits.LIVE_MATCHES // 2 - limits.GUEST_MATCHES - 1):
        start(guests, f"address {number}", f"match of {number}")
    with pytest.raises(Busy, match="no room"):
        start(guests, "there", "the last")


def test_players_leave_room_for_guests_and_both_for_the_operator():
    require_room_for_player(749)
    with pytest.raises(Busy, match="no room"):
        require_room_for_player(750)
    start(Guests(), "here", "a match", 899)
    with pytest.raises(Busy, match="no room"):
        start(Guests(), "here", "a match", 900)
