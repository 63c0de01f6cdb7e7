"""A tally is a group of dogs as one number, with nine bits for each breed's count.

That is room enough, because nobody can rehome more than 450 dogs: six full shelters, then one last turn.
"""

from mypy_extensions import i64

from showring_engine.forever_home.shelter import BREEDS


def one_dog(breed: i64) -> i64:
    one: i64 = 1
    return one << (9 * breed)


def count(tally: i64, breed: i64) -> i64:
    return (tally >> (9 * breed)) & 511


def total(tally: i64) -> i64:
    dogs: i64 = 0
    while tally:
        dogs += tally & 511
        tally >>= 9
    return dogs


def breeds_in(tally: i64) -> list[int]:
    return [breed for breed in range(BREEDS) if count(tally, breed)]


def holds(tally: i64, wanted: i64) -> bool:
    while wanted:
        if tally & 511 < wanted & 511:
            return False
        tally >>= 9
        wanted >>= 9
    return True


def overlap(tally: i64, other: i64) -> i64:
    both: i64 = 0
    for breed in range(i64(BREEDS)):
        both += min(count(tally, breed), count(other, breed)) * one_dog(breed)
    return both
