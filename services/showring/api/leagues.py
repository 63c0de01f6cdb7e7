"""The client's calls about leagues."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from showring.api.arguments import Settings, asked_setup, listed
from showring.backend.anchors import send_anchors
from showring.backend.interface import Backend
from showring.classroom.grades import Grades, Marking, league_grades
from showring.classroom.invitations import Mailing
from showring.classroom.roster import read_roster
from showring.leagues.model import (
    TARGET,
    EntrantKey,
    Invitation,
    League,
    LeagueDraft,
    LeagueEdit,
    OwnLog,
    Submission,
)
from showring.leagues.practice import USUAL_MATCHES, PracticeRequest, Practised, SourceFile
from showring.leagues.reports import EntrantReport
from showring.leagues.views import Edited, EntrantView, LeagueNews, LeagueView
from showring.tournaments.model import BotLimits
from showring_engine.errors import InputError, unknown
from showring_engine.toml_files import small_file

File = str | PathLike[str]
Deadline = datetime | Literal["never"]


class LeagueCalls:
    """A part of `Client`. A league is given by its name or id.

    A call that takes `league` and `entrant` as keywords is about one entrant. With an entrant's token, leave
    both out.
    """

    _backend: Backend

    def create_league(
        self,
        name: str,
        game: str,
        *,
        anchors: Sequence[File] = (),
        closes: Deadline = "never",
        players: int = 2,
        options: Settings | None = None,
        components: Settings | None = None,
        target: float = TARGET,
        allow_connect: bool = False,
        **limits: Any,
    ) -> LeagueView:
        """Start a league. `anchors` are built-in bots or your own files, and `limits` such as `move_time`."""
        specs, files = send_anchors(self._backend.bots, listed("anchors", anchors))
        draft = LeagueDraft(
            name=name,
            setup=asked_setup(game, players, options, components),
            limits=BotLimits(**_known(limits)),
            anchors=specs,
            anchor_files=files,
            closes_at=_seconds(closes),
            allow_connect=allow_connect,
            target=target,
        )
        return self._backend.leagues.create(draft)

    def leagues(self) -> list[League]:
        """Newest first."""
        return self._backend.leagues.all()

    def league(self, league: str) -> LeagueView:
        """Its table, and what is being played."""
        return self._backend.leagues.show(league)

    def watch_league(self, league: str) -> Iterator[LeagueNews]:
        """How a league stands, and then whatever changes, for as long as you keep reading."""
        return self._backend.leagues.watch(league)

    def edit_league(
        self,
        league: str,
        *,
        closes: Deadline | None = None,
        entrant: str = "",
        target: float | None = None,
        anchors: Sequence[File] = (),
        preview: bool = False,
        **limits: Any,
    ) -> Edited:
        """What `showring league edit` does, without asking first. A `preview` only says what would follow."""
        specs, files = send_anchors(self._backend.bots, listed("anchors", anchors))
        edit = LeagueEdit(
            closes_at=None if closes is None else _seconds(closes),
            entrant=entrant,
            limits=_known(limits),
            target=target,
            anchors=specs,
            anchor_files=files,
        )
        return self._backend.leagues.edit(league, edit, preview)

    def close_league(self, league: str) -> LeagueView:
        """Refuse further uploads and end every extension. It does not wait for the final."""
        return self._backend.leagues.close(league)

    def invite(
        self,
        league: str,
        entrants: Sequence[str] = (),
        *,
        roster: File | None = None,
        real_names: bool = False,
    ) -> list[Invitation]:
        """New links for `entrants`, which withdraw their old ones. With none, for the roster's newcomers."""
        leagues = self._backend.leagues
        names = list(listed("entrants", entrants))
        people = read_roster(Path(roster), warnings.warn).people if roster else ()
        if not names:
            names, _ = Mailing(leagues.reports(league), people, warnings.warn).choose((), only_new=True)
        return leagues.invite(league, names, people, real_names)

    def entrants(self, league: str) -> list[EntrantReport]:
        """Everyone invited, and how each stands."""
        return self._backend.leagues.reports(league)

    def remove_entrant(self, league: str, entrant: str, *, reason: str) -> None:
        """Take out a cheat or a drop-out, who is shown the reason."""
        self._backend.leagues.remove(EntrantKey(league, entrant), reason)

    def grades(
        self, league: str, points: Mapping[str, float], *, into: File | None = None, column: str = ""
    ) -> Grades:
        """Each person's points, from the final table. With `into`, its `csv` is that gradebook, filled."""
        marking = Marking(points=points, gradebook=small_file(Path(into)) if into else b"", column=column)
        return league_grades(self._backend.leagues, league, marking)

    def entrant(self, *, league: str = "", entrant: str = "") -> EntrantView:
        """What an entrant's own page shows."""
        return self._backend.leagues.entrant(EntrantKey(league, entrant))

    def submit(self, bot: File, *, league: str = "", entrant: str = "") -> Submission:
        """Upload a bot's file or folder. It does not wait for the verdict."""
        from showring.bots.hand_ins.packing import pack_hand_in  # Most clients pack nothing.

        return self._backend.leagues.submit(EntrantKey(league, entrant), *pack_hand_in(Path(bot)))

    def submission(self, number: int, *, league: str = "", entrant: str = "") -> Submission:
        return self._backend.leagues.submission(EntrantKey(league, entrant), number)

    def choose_submission(self, number: int, *, league: str = "", entrant: str = "") -> Submission:
        """Make an accepted upload the one that plays."""
        return self._backend.leagues.choose(EntrantKey(league, entrant), number)

    def download_submission(self, number: int, *, league: str = "", entrant: str = "") -> bytes:
        """What was uploaded, as a zip."""
        return self._backend.leagues.download(EntrantKey(league, entrant), number)

    def download_league(self, league: str) -> bytes:
        """Every entrant's upload, as one zip with a folder for each."""
        return self._backend.leagues.download_all(league)

    def entrant_logs(self, match: str = "", *, league: str = "", entrant: str = "") -> list[OwnLog]:
        """What an entrant's bot printed in one match, or in its latest."""
        return self._backend.leagues.logs(EntrantKey(league, entrant), match)

    def practise(
        self,
        rival: str,
        draft: File | None = None,
        *,
        number: int = 0,
        matches: int = USUAL_MATCHES,
        league: str = "",
        entrant: str = "",
    ) -> Iterator[Practised]:
        """Unrated matches of a draft, of an upload or of the bot that plays, each as soon as it ends."""
        file = SourceFile.read(Path(draft)) if draft else None
        request = PracticeRequest(rival=rival, draft=file, number=number, matches=matches)
        return self._backend.leagues.practise(EntrantKey(league, entrant), request)


def _known(limits: dict[str, Any]) -> dict[str, Any]:
    names = [field.name for field in fields(BotLimits) if field.name != "sandbox"]
    for name in limits:
        if name not in names:
            raise InputError(unknown("limit", name, names))
    return limits


def _seconds(closes: Deadline) -> int:
    """0 stands for no deadline, so the first second of 1970 becomes another time in the past."""
    if closes == "never":
        return 0
    if not isinstance(closes, datetime):
        raise InputError(f"`closes` is a datetime or 'never', not {closes!r}")
    return int(closes.timestamp()) or -1
