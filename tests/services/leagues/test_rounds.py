"""A league's rounds on a real store, with built-in bots in the entrants' places."""

import random
import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace
from unittest import mock

import pytest

from showring import limits
from showring.cli.competition.league import _progress
from showring.cli.terminal import with_flags
from showring.errors import Conflict, Sealed
from showring.leagues.admission import holder_of, new_league, token_digest
from showring.leagues.finalists import with_finalists
from showring.leagues.model import EntrantKey, LeagueDraft, UploadPart
from showring.leagues.rounds import Rounds
from showring.leagues.service import LocalLeagues
from showring.records.model import BotLog, placing_of
from showring.records.rulings import Order, Selector
from showring.referee.batch import play_table
from showring.store.store import Store
from showring.tournaments.model import BotLimits, Plan, Progress, State
from showring.tournaments.organising import Draft
from showring.tournaments.schedules import schedule_for
from showring_engine.errors import InputError
from showring_engine.setups import make_setup
from tests.services import made

ADA = EntrantKey("Club", "ada")
SETUP = make_setup("fetch", 3, {"max_rounds": 30})


class Club:
    measures_luck = False
    """Where a round's plan asks for it. It takes far longer than the play."""

    def __init__(self, store, target=500, **terms):
        self.store, self.leagues, self.started = store, LocalLeagues(store), []
        draft = LeagueDraft(name="Club", setup=SETUP, limits=BotLimits(), anchors=("random",), target=target)
        store.leagues.add(league := new_league(replace(draft, **terms), 0))
        self.id, self.invited = league.id, self.leagues.invite("club", ["ada", "bob"])
        self.restart()
        self.upload("ada")

    def restart(self, is_away=lambda bot: False):
        self._rounds = Rounds(self.store, self.started.append, is_away)

    def close(self):
        self.store.leagues.close(self.id, at := int(time.time()))
        return at

    def led_by(self, name):
        return [each for each in self.started if each.spec.entrants[each.spec.tables[0][0]].name == name]

    def settle(self):
        while not (view := self.advance()).idle:
            assert view.playing and len(self.started) < 50
            for each in view.playing:
                self.play(tournament := self.store.tournament(each.tournament))
                self.end(tournament)
        return view

    def upload(self, name, note="", size=0):
        """With a `size`, it is padded and sent in halves, the first of them twice."""
        code = f"def act(turn):\n    return turn.legal[0]  # {name} {note}\n".encode()
        code, cut = code.ljust(size), size // 2 or len(code)
        # test_uploads.py covers the process that reads an upload.
        with mock.patch("showring.bots.uploads.read_apart", lambda reading: reading()):
            for offset in (0, 0, cut) if size else (0,):
                part = UploadPart(f"r{note}", "bot.py", len(code), offset, code[offset : offset + cut])
                sent = self.leagues.receive(EntrantKey("Club", name), part)
        self.store.leagues.judge(EntrantKey(self.id, name), sent.number, sent.reason, "")
        return self.leagues.submission(EntrantKey("Club", name), sent.number)

    def advance(self, slots=1, note=""):
        self._rounds.advance(self.store.leagues.get(self.id), self.store.rulings.latest(), slots, note)
        return self.leagues.show("Club")

    def play(self, tournament):
        for batch in self.batches(tournament):
            assert self.submit(batch) == {"stored"}
        return batch[0].outcome.id

    def submit(self, batch):
        return {receipt.status for receipt in self.store.append_scheduled(batch)}

    def batches(self, tournament):
        spec = tournament.spec
        pretend = replace(
            spec, entrants=tuple(replace(bot, spec="random", version="random-1") for bot in spec.entrants)
        )
        if not self.measures_luck:
            pretend = replace(pretend, plan=replace(spec.plan, luck_adjusted=False))
        schedule, real = schedule_for(spec), {bot.name: bot.player for bot in spec.entrants}
        for table in list(schedule.open_tables()):
            records = []
            for each in play_table(tournament.id, pretend, table):
                players = tuple(real[player.name] for player in each.outcome.players)
                records.append(made.resealed(each, rated=False, players=players)._replace(luck=each.luck))
            for record in records:
                schedule.add_page([placing_of(record.outcome)])
            names = (enumerate(player.name for player in each.outcome.players) for each in records)
            logs = (tuple(BotLog(seat, "", name) for seat, name in each) for each in names)
            yield [record._replace(logs=each) for record, each in zip(records, logs, strict=True)]
        assert schedule.complete

    def end(self, tournament, state=State.COMPLETE, note=""):
        self.store.report(Progress(tournament.id, tournament.revision, state, tournament.planned, note))


def draw_rounds_from(rng, monkeypatch):
    monkeypatch.setattr(
        "showring.leagues.pairing.secrets", SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
    )
    monkeypatch.setattr("showring.leagues.rounds.random", SimpleNamespace(Random=lambda: rng))


@pytest.fixture
def club(database_url, monkeypatch, request):
    """Its deals and tables are seeded, since on some deals nobody loses."""
    draw_rounds_from(random.Random(1), monkeypatch)
    with closing(Store.open(database_url)) as store:
        yield Club(store, **getattr(request, "param", {}))


def test_a_round_is_counted_and_its_logs_open_only_when_it_ends(club):
    assert holder_of(club.store.tokens.token(token_digest(club.invited[0].token))).name == "ada"
    assert "sandbox" in club.advance(slots=0).note and not club.started
    assert club.advance().playing[0].tables == (("ada", "random", "random"),)
    match = club.play(first := club.started[0])
    assert club.advance().matches == 0 and club.leagues.logs(ADA) == [] and club.store.record(match).sealed
    with pytest.raises(Sealed):
        club.leagues.logs(ADA, match)

    club.upload("bob")
    assert [len(each.tables) for each in club.advance().playing] == [1, 1], "a new version waits for no round"
    club.end(first)
    view = club.advance()
    assert view.matches == first.planned and not view.idle
    assert {log.log for log in club.leagues.logs(ADA) + club.leagues.logs(ADA, match)} == {"ada"}
    assert club.leagues.entrant(ADA).losses and club.leagues.entrant(ADA).history[-1].place == 1

    club.restart()
    assert club.advance().standings == view.standings
    club.store.rulings.void(Selector(matches=(match,)), Order(reason="a fault"))
    assert club.advance().matches == first.planned - 1
    assert club.store.tournaments() == []


def test_the_organiser_is_told_how_far_the_first_round_is_and_what_final_it_allows(club):
    def refusal():
        final = Draft(setup=SETUP, bots=(), plan=Plan(), limits=BotLimits(), seeded_from="Club", top=8)
        with pytest.raises(InputError) as refused:
            with_finalists(club.store, None, final, ())
        return with_flags(str(refused.value))

    view, (first,) = club.advance(), club.started
    assert _progress(replace(view, standings=view.standings[:1])) == "No entrant has a bot yet."
    club.play(first)
    playing = f"it is playing round 1 ({first.planned} of {first.planned} matches)."
    assert _progress(club.advance()) == f"Ratings come when a round ends, and {playing}"
    assert refusal().endswith("no top 8; wait until its first results are in")
    club.end(first)
    assert _progress(club.advance()).startswith(f"After {first.planned} matches, ")
    assert (
        "1 ranked bot, so no top 8; lower the number of finalists (--top) to 1, and name 2 more" in refusal()
    )


def test_a_failed_round_is_ended_and_the_others_play_on(club):
    club.advance()
    club.end(club.started[0], State.FAILED, "no compiler")
    club.upload("bob")
    view = club.advance()
    assert "no compiler" in view.note and not club.store.tournament(club.started[0].id).sealed
    assert {name for table in view.playing[0].tables for name in table} == {"bob", "random"}


@pytest.mark.parametrize("club", [{"target": 20}], indirect=True)
def test_a_slow_entrants_round_holds_up_nobody_before_or_after_a_restart(club):
    club.advance()
    club.upload("bob")
    for _ in range(2):
        club.advance()
        club.play(own := club.led_by("bob")[-1])
        club.end(own)
        club.restart()
    view = club.advance()
    assert [row.matches for row in view.standings if row.bot == "bob"] == [4 * club.started[0].planned]
    assert view.playing[0].number == 1 and len(club.led_by("ada")) == 1
    assert "ada" not in {bot.name for each in club.led_by("bob") for bot in each.spec.entrants}


def test_the_round_of_a_version_that_was_replaced_makes_way_for_the_new_one(club, monkeypatch):
    club.advance()
    new = club.upload("ada", "again")
    assert [each.number for each in club.advance().playing] == [1]
    monkeypatch.setattr("showring.leagues.rounds._REPLACED_SECONDS", -1)
    assert [each.number for each in club.advance().playing] == [2]
    assert new.version in {bot.version for bot in club.started[-1].spec.entrants}


def test_uploads_are_kept_within_their_room_and_stop_at_the_closing_time(club, monkeypatch):
    club.store.rulings.delete(
        club.store.save_tournament(replace(made.start(club.store), state="complete")).id, Order()
    )
    assert b"# ada" in club.leagues.download(ADA, 1)
    monkeypatch.setattr(limits, "ENTRANT_BYTES", 200_000)
    assert not club.upload("ada", "large", 1 << 17).reason
    assert "more than the limit" in club.upload("ada", "again", 1 << 17).reason
    club.store.leagues.close(club.id, int(time.time()))
    with pytest.raises(Conflict, match="closed at"):
        club.upload("bob")
    with pytest.raises(Conflict, match="plays on"):
        club.leagues.choose(ADA, 1)


@pytest.mark.parametrize(
    "terms",
    [{"name": "a/b"}, {"name": " "}, {"anchors": ("bot.py",)}, {"target": float("nan")}, {"closes_at": 5}],
)
def test_terms_that_cannot_work_are_refused(terms):
    with pytest.raises(InputError):
        new_league(LeagueDraft(**{"name": "Club", "setup": SETUP, "limits": BotLimits()} | terms), now=10)
