import json
import sqlite3
import threading
import traceback
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, text

from showring.backend.local import local_backend
from showring.errors import Conflict, DatabaseFault, NotFound, Unavailable
from showring.records.jsonl import export_line
from showring.records.model import Clock, Player
from showring.records.query import Query, every
from showring.store import schema
from showring.store.database import Database, read_url
from showring.store.store import Store
from showring.tournaments.model import Progress
from showring_engine.errors import InputError
from showring_engine.setups import make_setup
from tests.services import made
from tests.services.store.first_tables import make_first_tables
from tests.system.stack import free_ports, showring

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def store(database_url):
    with closing(Store.open(database_url)) as store:
        yield store


def unplaced(record):
    return record._replace(outcome=record.outcome._replace(position=0))


def statuses(receipts):
    return [receipt.status for receipt in receipts]


def test_an_append_too_long_for_one_statement_keeps_every_field_and_finds_every_repeat(store):
    records = made.records(deals=1_100)
    records[-2] = made.forfeited()
    records[-1] = records[-1]._replace(outcome=records[-1].outcome._replace(worker="far"))
    store.append(records[:2_000:999] + records[2_100:2_101])
    repeats = [at for at, status in enumerate(statuses(store.append(records))) if status != "stored"]
    assert repeats == [0, 999, 1_998, 2_100]
    kept = {each.outcome.id: unplaced(each) for each in store.records(Query(), logs=True)}
    assert [kept[each.outcome.id] for each in records] == records


def test_records_come_back_whole_and_in_order(store):
    own = make_setup("fetch", 2, {"max_rounds": 2}, {"name": "Zoë's", "tiles": ["nesw"] * 16})
    records = [*made.records(), made.forfeited(), *made.records(setup=own, tournament="2" * 32)]
    assert set(statuses(store.append(records))) == {"stored"}
    assert [unplaced(record) for record in store.records(Query(), logs=True)] == records
    assert store.record("fff").logs == ()
    assert store.pools() == [made.SHORT, own]


def test_appending_again_changes_nothing_and_a_different_match_is_reported(store):
    first = made.records()[0]
    slower = made.resealed(first, clocks=(Clock(9, 9, 9),) * 2, played_at=5)
    other = made.resealed(made.records()[2], id=first.outcome.id)
    assert statuses(store.append([first, first])) == ["stored", "duplicate"]
    assert statuses(store.append([slower, other])) == ["duplicate", "conflict"]
    assert [unplaced(record) for record in store.records(Query())] == [first]
    assert store.tournament("").played == 1


def test_a_match_of_another_game_cannot_join_a_tournament(store):
    store.append(made.records())
    stray = made.records(["c=random", "d=random"], make_setup("fetch", 2, {"max_rounds": 1}))
    assert set(statuses(store.append(stray))) == {"conflict"}


def test_every_filter_and_page_agrees_with_sifting_the_whole_log(store):
    three = make_setup("fetch", 3, {"max_rounds": 6})
    records = made.records(["a=greedy", "b=random"], deals=4) + made.records(
        ["a=random", "b=greedy", "c=random"], three, 3, "2" * 32
    )
    store.append([*records[::2], made.forfeited(names=("a", "c")), *records[1::2]])
    whole = store.outcomes(Query())

    def finishes(outcome, bot):
        names, ranks = [player.name for player in outcome.players], outcome.result.ranks
        if bot not in names:
            return set()
        if ranks[names.index(bot)] == 1:
            return {"", "won" if ranks.count(1) == 1 else "tied"}
        return {"", "lost", "forfeited" if outcome.forfeits else ""}

    for where in ({}, {"tournament": "2222"}, {"pool": made.SHORT.digest}):
        there = [
            outcome
            for outcome in whole
            if outcome.tournament.startswith(where.get("tournament", ""))
            and where.get("pool") in (None, outcome.setup.digest)
        ]
        assert list(every(store.outcomes, Query(**where, limit=3))) == there != []
        for bot in "abc":
            for finish in ("", "won", "tied", "lost", "forfeited"):
                wanted = [outcome for outcome in there if finish in finishes(outcome, bot)]
                query = Query(**where, bot=bot, finish=finish, limit=2)
                assert list(every(store.outcomes, query)) == wanted
                assert list(every(store.outcomes, query._replace(newest_first=True))) == wanted[::-1]


def test_a_bot_is_found_in_all_its_versions_and_any_letter_case(store):
    old = made.forfeited("a" * 32)
    store.append([old, made.resealed(old, id="b" * 32, players=(Player("ada", "v2"), Player("bob", "v1")))])
    assert len(store.outcomes(Query(bot="ADA"))) == 2
    with pytest.raises(NotFound, match="did you mean 'ada'"):
        store.outcomes(Query(bot="adda"))


def test_a_person_is_one_player_in_any_spelling_and_is_never_offered_to_others(store):
    def match(number, name):
        players = (Player(name, "live", True), Player("greedy", "1"))
        return made.resealed(made.forfeited(), id=f"{number:032x}", players=players)

    ladder = partial(local_backend(store).tournaments.ladder, made.SHORT)
    store.append([match(1, "bob")])
    ladder()
    store.append([match(2, "Bob"), match(3, "carol")])
    assert [len(store.outcomes(Query(bot=name))) for name in ("bob", "Bob", "BOB")] == [2, 2, 2]
    assert {rating.bot: rating.matches for rating in ladder()} == {"bob": 2, "carol": 1, "greedy": 3}
    assert ladder() == ladder(rebuild=True)
    for name in ("zed", "carola"):
        with pytest.raises(NotFound, match=f"^unknown bot '{name}': no finished match has that name$"):
            store.outcomes(Query(bot=name))


def test_an_id_may_be_shortened_while_it_is_unique(store):
    store.append([made.forfeited("ab" + "0" * 30), made.forfeited("ac" + "0" * 30)])
    assert store.outcome("AB").id.startswith("ab")
    with pytest.raises(InputError, match="more than one"):
        store.outcome("a")


@pytest.mark.parametrize("hostile", ["%", "_", "'; DROP TABLE matches; --", "\0", "x" * 5000], ids=range(5))
def test_users_text_stays_text_in_every_lookup(store, hostile):
    store.append(made.records())
    for lookup in (store.outcome, store.tournament, lambda text: store.outcomes(Query(bot=text))):
        with pytest.raises(NotFound):
            lookup(hostile)
    assert store.outcomes(Query(pool=hostile)) == []
    assert len(store.outcomes(Query())) == 4


def test_a_reader_following_the_log_misses_nothing_from_writers_at_once(database_url, store):
    batches = [made.records(deals=1, tournament=f"{number:032x}") for number in range(1, 41)]

    def write(share):
        with closing(Store.open(database_url)) as own:
            for batch in share:
                own.append(batch)

    writers = [threading.Thread(target=write, args=(batches[start::3] + batches[:5],)) for start in range(3)]
    for writer in writers:
        writer.start()
    seen = []
    while True:
        done = not any(writer.is_alive() for writer in writers)
        seen += store.outcomes(Query(after=seen[-1].position if seen else 0))
        if done:
            break
    assert [outcome.position for outcome in seen] == list(range(1, 81))
    assert {outcome.id for outcome in seen} == {record.outcome.id for batch in batches for record in batch}


def test_a_stale_writer_cannot_undo_a_change(store):
    first = made.start(store, name="Cup")
    cancelled = store.save_tournament(replace(first, state="cancelled"))
    with pytest.raises(Conflict):
        store.save_tournament(first)
    assert store.report(Progress(first.id, first.revision, "complete", 4, "")) == cancelled


def test_a_tournament_that_completes_as_it_is_cancelled_stays_complete(store):
    running = made.start(store, name="Cup")
    complete = store.report(Progress(running.id, running.revision, "complete", 4, ""))
    with pytest.raises(Conflict, match="changed meanwhile"):
        store.save_tournament(replace(running, state="cancelled"))
    assert store.tournament("Cup") == complete


def test_an_embedded_run_that_fell_silent_shows_as_interrupted(store, monkeypatch):
    embedded, hosted = made.start(store), made.start(store, on_server=True)
    monkeypatch.setattr("time.time", lambda: embedded.created_at + 60)
    assert (store.tournament(embedded.id).state, store.tournament(hosted.id).state) == (
        "interrupted",
        "running",
    )


def test_an_imported_tournament_does_not_take_a_name_in_use(store):
    own = made.start(store, name="Cup")
    store.append([record._replace(tournament_name="cup") for record in made.records()])
    assert store.tournament("CUP") == own
    assert (store.tournament("1111").name, store.tournament("1111").state) == ("cup (11111111)", "imported")


@pytest.mark.parametrize("migrated", [True, False], ids=["step by step", "made at once"])
def test_the_migrations_build_the_schema_that_the_code_uses(database_url, migrated):
    if migrated:
        with (engine := create_engine(read_url(database_url))).begin() as connection:
            make_first_tables(connection)
        engine.dispose()
    with closing(Database(read_url(database_url))) as database, database.reading() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == schema.REVISION


def test_a_database_from_a_newer_release_is_refused(database_url):
    with closing(Database(read_url(database_url))) as database, database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="newer Showring"):
        Store.open(database_url)


def test_a_database_that_cannot_be_opened_says_why_and_keeps_its_password(tmp_path):
    (tmp_path / "showring.db").write_text("not a database" * 100)
    with pytest.raises(DatabaseFault, match="not a database"):
        Store.open(tmp_path)
    with pytest.raises(Unavailable, match="refused") as caught:
        Store.open(f"postgresql://user:secret@127.0.0.1:{free_ports()}/none")
    assert "secret" not in str(caught.value)


def test_the_revision_1_sample_opens_whole_and_its_tournament_resumes(tmp_path):
    with closing(sqlite3.connect(tmp_path / "showring.db")) as connection:
        connection.executescript((SAMPLES / "database-0001.sql").read_text(encoding="utf-8"))
    with closing(Store.open(tmp_path)) as store:
        lines = [json.loads(export_line(record)) for record in store.records(Query(), logs=True)]
        sealed = {line["tournament_name"] for line in lines if line.pop("sealed", False)}
        assert sealed == {"unfinished"}
        assert lines == list(map(json.loads, (SAMPLES / "export-format-1.jsonl").read_text().splitlines()))
        assert (store.tournament("unfinished").played, store.tournament("unfinished").planned) == (2, 4)
        [live] = local_backend(store).live.all()
        assert local_backend(store).live.spectate(live.id).history == ((0, "shift row left"),)
        showring("resume", "unfinished", "--data", tmp_path)
        assert store.tournament("unfinished").played == 4


def test_a_database_error_never_quotes_a_seed(database_url, store):
    with closing(Database(read_url(database_url))) as database, database.writing() as connection:
        connection.execute(text("ALTER TABLE matches RENAME COLUMN steps TO gone"))
    with pytest.raises(DatabaseFault) as caught, store._database.writing() as connection:
        connection.execute(schema.matches.insert().values(position=1, seed="the" + "secret", steps=1))
    assert "thesecret" not in "".join(traceback.format_exception(caught.value))
