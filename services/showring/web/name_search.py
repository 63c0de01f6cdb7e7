"""Finding a bot or a tournament from part of its name, typed with or without its accents."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from showring.backend.interface import Reader
from showring.errors import NotHosted, Unavailable
from showring.tournaments.people import words_of
from showring.web.league_pages import listed_leagues

# Unicode does not take these letters apart into a plain one and an accent.
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"})


def names_like(typed: str, names: Iterable[str]) -> list[str]:
    """The names that have all the typed words, or if any are just those words, these alone."""
    wanted = _plain(typed)
    found = sorted(
        {name for name in names if wanted and all(word in _plain(name) for word in wanted.split())}
    )
    return [name for name in found if _plain(name) == wanted] or found


def bots_names(backend: Reader) -> Iterator[str]:
    """Those that the reader's pages show: in tournaments, in leagues and on ladders."""
    for tournament in backend.tournaments.all():
        yield from (entrant.name for entrant in tournament.spec.entrants)
    with suppress(NotHosted, Unavailable):
        for league in backend.leagues.all():
            yield from (row.bot for row in backend.leagues.show(league.id).standings)
    with suppress(NotHosted, Unavailable):
        for pool in backend.matches.pools():
            yield from (rating.bot for rating in backend.tournaments.ladder(pool))


def tournaments_names(backend: Reader) -> Iterator[str]:
    """And leagues', which serve in the same filter."""
    yield from (tournament.name for tournament in backend.tournaments.all())
    yield from (league.name for league in listed_leagues(backend))


def _plain(name: str) -> str:
    return " ".join(words_of(name)).translate(_STROKED)
