"""What an organiser does to a league: its terms, its anchors and who is in it."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from showring import limits
from showring.leagues import admission, anchors, editing, inviting
from showring.leagues.downloads import label
from showring.leagues.model import AnchorFile, EntrantKey, Invitation, League, LeagueDraft, LeagueEdit, Link
from showring.leagues.reports import EntrantReport
from showring.leagues.service.reading import Reading
from showring.leagues.views import Edited, LeagueView
from showring.tournaments.model import Entrant
from showring.tournaments.people import Person
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold


class Organising(Reading):
    def create(self, draft: LeagueDraft, request_id: str = "") -> LeagueView:
        league = admission.new_league(draft, int(time.time()))
        self._require_sandbox()
        if request_id:
            league = replace(league, id=sha256(request_id.encode()).hexdigest()[:32])
        own = self._stored_anchors(draft.anchor_files)
        league = replace(league, anchors=anchors.with_anchors(league.anchors, (), own))
        self._try_anchors(league, own)
        self._store.add(league)
        return replace(self.show(league.id), public_url=self._public_url)

    def edit(self, league: str, edit: LeagueEdit, preview: bool = False) -> Edited:
        """The table is up to date when this returns."""
        before, now, whose = self._store.get(league), time.time(), ""
        if edit.entrant:
            entrant = self._find(EntrantKey(before.id, edit.entrant))[2]
            admission.check_entered(entrant)
            edit = replace(edit, entrant=entrant.name)
            whose = label(EntrantReport(name=entrant.name, members=self._members(before.id, entrant.name)))
        own = self._stored_anchors(edit.anchor_files)
        after = editing.edited(before, edit, now, own)
        if after.anchors != before.anchors:
            anchors.check_anchor_names(after.anchors, self._store.entrants(before.id))
        if after != before and not preview:
            self._try_anchors(after, own)
            self._store.edit(before.id, edit, now, own)
            if (after.discarded, after.target) != (before.discarded, before.target):
                self._recount(before.id)
        return Edited(editing.consequences(before, after, edit.entrant, whose, now), self.show(before.id))

    def close(self, league: str) -> LeagueView:
        """It closes at the next whole second, so that whatever has arrived by now is in time."""
        found, at = self._store.get(league), math.ceil(time.time())
        self._store.close(found.id, at)
        if found.extended(time.time()) or not found.is_closed(time.time()):
            time.sleep(max(0, at - time.time()))
        return self.show(found.id)

    def invite(
        self,
        league: str,
        names: Sequence[str],
        roster: Sequence[Person] = (),
        real_names: bool = False,
        preview: bool = False,
    ) -> list[Invitation]:
        """A preview changes nothing, and its invitations have no tokens."""
        found = self._store.get(league)
        entrants = self._store.entrants(found.id)
        known = self._log.people.all(found.id)
        invitees, people = inviting.invited(found, entrants, known, names, roster, real_names)
        if preview:
            return [Invitation(entrant, "", "", person.id if person else "") for entrant, person in invitees]
        page = f"{self._public_url}/leagues/{found.id}/entrant"
        links, invitations = [], []
        for entrant, person in invitees:
            token = admission.new_token()
            links.append(Link(entrant, person.key if person else "", admission.token_digest(token)))
            invitations.append(Invitation(entrant, token, f"{page}#{token}", person.id if person else ""))
        self._store.invite(found.id, links, people, inviting.moving(names))
        return invitations

    def remove(self, who: EntrantKey, reason: str) -> None:
        """The table is up to date when this returns."""
        typed = who.name
        who, _, entrant = self._find(who)
        team = self._members(who.league, entrant.name)
        team_names = [who.name, inviting.exactly(who).name, *(each.team for each in team)]
        if len(team) > 1 and fold(typed) not in map(fold, team_names):
            raise InputError(
                f"{quoted(typed)} is in a team, and all of it would be removed. If you mean that, name "
                f"{quoted(who.name)}; to take out one member, first move them to a team of their own"
            )
        self._store.remove(who, limits.check_text("reason", reason, limits.REASON_LENGTH))
        self._recount(who.league)

    def _members(self, league: str, entrant: str) -> tuple[Person, ...]:
        return tuple(each for each in self._log.people.all(league) if each.public_name == entrant)

    def _recount(self, league: str) -> None:
        from showring.leagues.recount import recount  # Only now, as NumPy would slow every command's start.

        self._store.catch_up(league, recount(self._log, self._store.get(league)))

    def _stored_anchors(self, files: Sequence[AnchorFile]) -> list[Entrant]:
        """They are listed under no name, so nothing but their league can enter them."""
        from showring.bots.uploads import store_sent_file  # Only now, as most commands do not need it.

        anchors.check_anchor_count(len(files))
        return [store_sent_file(self._log.bots, file.file_name, file.pieces) for file in files]

    def _try_anchors(self, league: League, bots: Sequence[Entrant]) -> None:
        for bot in bots:
            self._require_sandbox()
            if reason := self._try_anchor(league, bot):
                raise InputError(f"the anchor {quoted(bot.name)} failed its check. {reason}")
