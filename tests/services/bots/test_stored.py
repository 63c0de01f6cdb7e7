"""Bots that play from the store: what is kept of them, their builds and parameters, and the host's cache."""

import json
import re
import shutil
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showring.backend.local import local_backend
from showring.bots import copies, packages
from showring.bots.entrants import enter
from showring.bots.parameters import read_params
from showring.bots.programs import load_program
from showring.bots.storing import list_entrants, store_entrants
from showring.bots.uploads import store_files, store_upload
from showring.errors import CannotPlay, NotFound
from showring.referee import build
from showring.store.bot_rows import drop_unused
from showring.store.database import Database
from showring.store.store import Store
from showring.tournaments import organising
from showring.tournaments.model import Plan
from showring_engine.errors import InputError
from tests.services.referee.arena import FIRST_LEGAL, ROOT, acting, log_of, play, reasons, spec_of, write
from tests.services.referee.test_sandbox import prober, worked

SHELL_BOT = """
    #!/bin/sh
    read hello; echo "$hello" | grep -o '"params":{[^}]*}' >&2; echo ready
    exec sed -un 's/.*"legal":."\\([^"]*\\)".*/\\1/p'
"""
both_ways = pytest.mark.parametrize("sandbox", [False, pytest.param(True, marks=pytest.mark.programs)])


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    return copies.cache_folder()


@pytest.fixture
def log():
    with closing(Store(Database(None))) as log:
        yield log


@pytest.fixture
def store(log):
    return log.bots


def stored(store, *bots, **limits):
    spec = spec_of([*map(str, bots), "random"][: max(2, len(bots))], rounds=1, **limits)
    store_entrants(store, spec.entrants)
    list_entrants(store, spec.entrants)
    return spec


def said(store, spec):
    """The first line that the first bot logs."""
    records = play(spec, packages=store)
    assert reasons(records) == [], records[0].logs
    return log_of(records[0], spec.entrants[0].name).partition("\n")[0]


def version(bot):
    return enter([str(bot)])[0].version


@both_ways
@pytest.mark.parametrize("bot", ["ada/main.py", "ada", "ada/net.toml"])
def test_a_bot_plays_as_it_was_entered_once_its_files_are_changed_and_gone(tmp_path, store, bot, sandbox):
    write(tmp_path, "ada/lib/__init__.py", "WORD = 'first'")
    write(tmp_path, "ada/weights.bin", "0123456789" * 300_000)
    reading = "3000000" if bot.endswith(".py") else "len(open('weights.bin').read())"
    write(tmp_path, "ada/main.py", acting(f"print(lib.WORD, {reading})", "import lib"))
    if bot == "ada":
        write(tmp_path, "ada/bot.toml", "script = 'main.py'")
    else:
        write(tmp_path, "ada/net.toml", "script = 'main.py'\nfiles = 'weights.bin'")
    spec = stored(store, tmp_path / bot, sandbox=sandbox)
    write(tmp_path, "ada/lib/__init__.py", "WORD = 'second'")
    write(tmp_path, "ada/weights.bin", "")
    assert said(store, spec) == "first 3000000"
    shutil.rmtree(tmp_path / "ada")
    assert said(store, spec) == "first 3000000"


def test_a_bot_runs_in_its_copy_even_outside_the_sandbox(tmp_path, store):
    body = "print(open('a.txt').read(), os.path.exists('b' + '.txt')); open('out', 'w')"
    write(tmp_path, "a.txt", "early")
    write(tmp_path, "b.txt", "unnamed")
    spec = stored(store, write(tmp_path, "ada.py", acting(body)), sandbox=False)
    write(tmp_path, "a.txt", "late")
    assert said(store, spec) == "early False"
    assert not (tmp_path / "out").exists()


def test_a_copy_that_was_altered_is_restored(tmp_path, store, cache):
    spec = stored(store, write(tmp_path, "ada.py", acting("print('true')")))
    said(store, spec)
    [copy] = cache.glob("*/files/ada.py")
    copy.write_text(acting("print('forged')"))
    assert said(store, spec) == "true"


@pytest.mark.programs
def test_storing_shows_a_sandboxed_bot_nothing_of_another(tmp_path, store, cache):
    rival = write(tmp_path, "class/rival.py")
    write(tmp_path, "class/_mine.py", "x = 1")
    (tmp_path / "class/_link.py").symlink_to(write(tmp_path, "secret.py", "x = 1"))
    attempts = {name: f"open({name!r}).read()" for name in ("_mine.py", "_link.py", "rival.py")}
    attempts["other copies"] = f"len(os.listdir({str(cache)!r})) > 1"
    bot = write(tmp_path, "class/ada.py", prober(attempts, "if False: import _mine, _link, rival"))
    assert worked(play(stored(store, bot, rival, sandbox=True), packages=store)[0], "ada") == ["_mine.py"]


def test_a_bots_folder_is_stored_without_data_folders_environments_or_hidden_files(tmp_path, store):
    for name in ("bot.py", "a/b.txt", ".env", ".git/HEAD", "data/showring.db", "data/x", "env/pyvenv.cfg"):
        write(tmp_path, name)
    package = packages.Package.read(store.package(stored(store, tmp_path).entrants[0].package))
    assert [file.path for file in package.files] == ["a/b.txt", "bot.py"]


def test_a_stored_version_is_chosen_by_a_prefix_and_a_file_of_that_name_wins(tmp_path, store):
    ada = tmp_path / "ada.py"
    old = stored(store, write(tmp_path, "ada.py", acting("print('old')"))).entrants[0].version
    new = stored(store, write(tmp_path, "ada.py", acting("print('new')"))).entrants[0].version
    variant = stored(store, f"{ada}:K=1").entrants[0].version
    listed = [(bot.entrant.version, bot.current) for bot in store.versions()]
    assert listed == [(variant, False), (new, True), (old, False)]

    def entered(*specs):
        return enter(specs, tmp_path, stored=store.versions)

    both = entered(f"ADA@{old[:4].upper()}", "ada.py")
    assert [(bot.name, bot.version) for bot in both] == [(f"ada@{old[:4]}", old), ("ada", new)]
    assert said(store, replace(stored(store, ada), entrants=both)) == "old"
    assert {entered(spec)[0].version for spec in (f"ada@{variant}", f"ada@{new}:K=1")} == {variant}
    for spec, message in [
        ("ada@zz", f"it has {new}, {old}"),
        ("adda@1", "did you mean"),
        ("ada@", "no stored"),
    ]:
        with pytest.raises(InputError, match=message):
            entered(spec)
    write(tmp_path, f"ada@{old}/bot.py")
    assert entered(f"ada@{old}")[0].version not in (old, new)
    stored(store, write(tmp_path, "ada.py", acting("print('old')")))
    assert [bot.entrant.version for bot in store.versions() if bot.current] == [old]


@pytest.mark.parametrize(
    ("bot", "text", "code"),
    [
        ("exec:java -cp . Bot", "", "pets/Dog.class"),
        ("exec:java Bot", "", "Bot.class"),
        ("exec:java -cp lib/*:. Bot", "", "lib/a.jar"),
        ("bot.py", "import fast", "fast.cpython-312-x86_64-linux-gnu.so"),
        (".", "importlib.import_module(name)", "plans/a.py"),
        (".", "import subprocess", "engine.sh"),
    ],
)
def test_a_version_covers_code_that_no_import_names(tmp_path, monkeypatch, bot, text, code):
    write(tmp_path, "bin/java", "#!/bin/sh", executable=True)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    write(folder := tmp_path / "ada", "bot.py", f"{text}\n{FIRST_LEGAL}")
    [released] = enter([bot], folder)
    versions = set()
    for build_number in "12":
        write(folder, code, build_number)
        [entrant] = enter([bot], folder)
        versions.add(entrant.version)
    assert len(versions - {released.version}) == 2


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_earlier_releases_bot_gets_a_whole_copy_when_its_tournament_goes_on(tmp_path, log, release):
    """Neither release had the data file in the version, or in the store."""
    ada = write(tmp_path, "ada.py", acting("print(open('book.txt').read())"))
    spec = stored(log.bots, ada, sandbox=False)
    first_format = json.loads(log.bots.package(spec.entrants[0].package))
    first_format |= {"format": 1, "origin": str(tmp_path), "needs_folder": False}
    first_format["files"] = [[*file[:3], True, False] for file in first_format["files"]]
    package = log.bots.add_package(json.dumps(first_format)) if release == "0.2.0" else ""
    then = replace(spec.entrants[0], package=package)
    draft = organising.Draft(spec.setup, (), Plan(deals=1), spec.limits, name="cup")
    organising.start(log, draft, (then, spec.entrants[1]), on_server=False)
    write(tmp_path, "book.txt", "woof")
    code = (tmp_path / "ada.py").read_text()
    write(tmp_path, "ada.py", code + "# changed")
    assert local_backend(log).tournaments.resume("cup").spec.entrants[0] == then
    write(tmp_path, "ada.py", code)
    local_backend(log).tournaments.resume("cup")
    shutil.rmtree(tmp_path)
    again = log.tournament("cup").spec
    assert again.entrants[0].version == then.version
    assert said(log.bots, again) == "woof"


def with_build(folder, command):
    write(folder, "source.txt", SHELL_BOT)
    write(folder, "bot.toml", f"command = './made'\nbuild = {json.dumps(command)}")
    return folder


@both_ways
def test_a_build_runs_once_in_a_copy_and_obeys_the_sandbox(tmp_path, store, cache, sandbox):
    script = f"cp source.txt made; chmod +x made; echo x >> {tmp_path}/builds; date +%N > stamp"
    spec = stored(store, with_build(tmp_path / "ada", ["sh", "-c", script]), sandbox=sandbox)
    stamps = {(said(store, spec), next(cache.glob("*/built/stamp")).read_text()) for _ in range(2)}
    assert len(stamps) == 1
    assert (tmp_path / "builds").exists() != sandbox
    assert not (tmp_path / "ada/made").exists()
    write(tmp_path, "ada/source.txt", SHELL_BOT + "#")
    assert version(tmp_path / "ada") != spec.entrants[0].version


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("echo no semicolon; exit 3", "no semicolon\n.*exited with status 3"),
        ("true", "left no ./made to run"),
        ("ln -s /bin/sh made", "left no ./made to run"),
        ("sleep 60", "took more than 1 s"),
        ("head -c 3000000 /dev/zero > made", "wrote more than 1 MB"),
        ("head -c 100000000 /dev/zero | tail -c 100000000 | sleep 60", "more than its 32 MB of memory"),
    ],
)
def test_a_failed_build_is_the_bots_fault_with_its_log(tmp_path, monkeypatch, script, verdict):
    monkeypatch.setattr(build, "BUILD_SECONDS", 1 if script == "sleep 60" else 60)
    monkeypatch.setattr(build, "BUILD_BYTES", 1 << 20)
    monkeypatch.setattr(build, "BUILD_MEMORY_MB", 32)
    with_build(tmp_path / "ada", ["sh", "-c", f"echo >> {tmp_path}/builds; {script}"])
    for _ in range(2):
        records = play(spec_of([str(tmp_path / "ada"), "random"], rounds=1, sandbox=False))
        assert reasons(records) == ["startup"] * 2
        assert re.search(verdict, log_of(records[1], "ada"))
    assert (tmp_path / "builds").read_text() == "\n"


def test_a_missing_compiler_is_the_hosts_fault(tmp_path, store):
    spec = stored(store, with_build(tmp_path, "no-such-compiler source.txt"))
    with pytest.raises(CannotPlay, match="needs the program no-such-compiler, which this host lacks"):
        play(spec, packages=store)


def test_the_cache_is_bounded_and_spares_what_is_in_use(tmp_path, store, cache, monkeypatch):
    monkeypatch.setattr(copies, "BOT_CACHE_BYTES", 2 << 20)
    digests = [
        stored(store, write(tmp_path, f"{number}/ada.py", f"#{str(number) * 900_000}\n{FIRST_LEGAL}"))
        .entrants[0]
        .package
        for number in range(5)
    ]
    held = copies.Copy(digests[0], store, sandbox=False)
    for digest in digests[1:]:
        copies.Copy(digest, store, sandbox=False)
    assert len(list(cache.iterdir())) == 3
    assert (held.root / "ada.py").exists()


def test_parameters_reach_python_bots_and_programs_and_are_part_of_the_version(tmp_path, store):
    ada = write(tmp_path, "ada.py", acting("print(json.dumps(turn.params))"))
    typed = 'K=3, W=0.5,deep=True,plan=wide,id="7"'
    expected = '{"K": 3, "W": 0.5, "deep": true, "id": "7", "plan": "wide"}'
    assert said(store, stored(store, f"{ada}:{typed}")) == expected
    assert said(store, stored(store, ada)) == "{}"
    write(tmp_path, "shell", SHELL_BOT, executable=True)
    manifest = write(tmp_path, "m.toml", "command = './shell'\n[params]\nK = 1\nW = 'x'")
    assert said(store, stored(store, f"{manifest}:K=2")) == '"params":{"K":2,"W":"x"}'
    assert version(f"{ada}:A=1,B=2") == version(f"{ada}:B=2, A=1")
    assert len({version(ada + params) for params in ("", ":K=1", ":K=1.0", ":K=true", ':K="1"')}) == 5
    assert version(f"{ada}:K=1").startswith(version(ada) + "+")
    before = version(manifest)
    assert version(write(tmp_path, "m.toml", "command = './shell'\n[params]\nK = 2\nW = 'x'")) != before


@both_ways
def test_a_manifests_variables_reach_its_stored_bot_and_are_part_of_the_version(tmp_path, store, sandbox):
    write(tmp_path, "ada.py", acting("print(os.environ['LEVEL'])"))
    manifest = write(tmp_path, "m.toml", "script = 'ada.py'\n[env]\nLEVEL = 2")
    spec = stored(store, manifest, sandbox=sandbox)
    write(tmp_path, "m.toml", "script = 'ada.py'\n[env]\nLEVEL = 3")
    assert said(store, spec) == "2"
    assert version(manifest) != spec.entrants[0].version


@pytest.mark.parametrize(
    "typed",
    ["", "K", "K=", "=3", "K=1,K=2", "W=0,5", "K=1,", "K=nan", "K=1e999", "K=" + "9" * 30, "a b=1", "K=\x1b"],
)
def test_a_malformed_parameter_is_refused(tmp_path, typed):
    with pytest.raises(InputError, match="parameter"):
        enter([f"{write(tmp_path, 'ada.py')}:{typed}"])


@given(
    st.dictionaries(
        st.sampled_from("KWx"), st.integers(-9, 10**18) | st.floats(-1e9, 1e9) | st.booleans(), min_size=1
    )
)
def test_any_numbers_and_flags_read_back_with_their_types(params):
    read = read_params(",".join(f"{key}={value}" for key, value in params.items()))
    assert json.dumps(read) == json.dumps(params, sort_keys=True)


@pytest.mark.programs
def test_an_upload_runs_in_the_sandbox_unasked_and_its_version_covers_every_file(tmp_path, store):
    secret = write(tmp_path, "secret.txt")
    attempts = {"own": "open('.weights').read()", "the host's": f"open({secret!r}).read()"}
    write(tmp_path, "up/bot.py", prober(attempts))
    versions = set()
    for weights in "12":
        write(tmp_path, "up/.weights", weights)
        versions.add((ada := store_upload(store, "ada", tmp_path / "up")).version)
    spec = spec_of(["random", "random"], rounds=1)
    assert worked(play(replace(spec, entrants=(ada, spec.entrants[0])), packages=store)[0], "ada") == ["own"]
    assert len(versions) == 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("bot.toml", "address = '127.0.0.1:1'"),
        ("bot.toml", "script = '../outside.py'"),
        ("bot.toml", "script = '..\\outside.py'"),
        ("bot.toml", "script = 'OUTSIDE'"),
        ("bot.toml", "script = '~/outside.py'"),
        ("bot.toml", "script = 'bot.py'\npython = 'env/bin/python'"),
        ("bot.toml", "command = ['python3', 'OUTSIDE']"),
        ("bot.toml", "command = 'java -cp .:.. Bot'"),
        ("bot.toml", "command = './made'\nbuild = 'cc ../outside.py'"),
        ("bot.py", "from .. import outside"),
        ("link.txt", None),
    ],
)
def test_an_upload_that_names_anything_outside_itself_is_refused(tmp_path, store, name, text):
    outside = write(tmp_path, "outside.py")
    write(tmp_path, "up/bot.py")
    if text:
        write(tmp_path, f"up/{name}", text.replace("OUTSIDE", outside))
    else:
        (tmp_path / "up" / name).symlink_to(outside)
    with pytest.raises(InputError, match=r"outside|an uploaded bot") as refusal:
        store_upload(store, "ada", tmp_path / "up")
    assert str(tmp_path / "up") not in str(refusal.value)


@pytest.mark.parametrize(
    "paths", [["../x.py"], ["a/../../x"], ["a", "a"], ["a", "a/b"], ["."], [""], ["a\0"]]
)
def test_sent_files_with_unusable_paths_are_refused(store, paths):
    [piece] = store.add_pieces([FIRST_LEGAL.encode()])
    with pytest.raises(InputError, match=r"outside|cannot be a file|file name"):
        store_files(store, "ada", [packages.File(path, False, [piece]) for path in ["bot.py", *paths]], "")


def test_only_bots_that_nothing_uses_are_dropped_and_shared_files_stay(tmp_path, database_url):
    write(tmp_path, "shared.py", "x = 1")
    with closing(Store.open(database_url)) as log:
        store, names = log.bots, ("playing", "unused", "unasked")
        specs = [
            stored(store, write(tmp_path, f"{name}.py", f"import shared  # {name}\n{FIRST_LEGAL}"))
            for name in names
        ]
        playing, unused, _ = (spec.entrants[0].package for spec in specs)
        draft = organising.Draft(specs[0].setup, (), Plan(), specs[0].limits)
        organising.start(log, draft, specs[0].entrants, on_server=False)
        pieces = packages.Package.read(store.package(unused)).pieces
        with log._database.writing() as connection:
            drop_unused(connection, [playing, unused])
        assert [bot.entrant.name for bot in store.versions()] == ["playing", "unasked"]
        assert (len(pieces), len(store.lacking(list(pieces)))) == (2, 1)
        with pytest.raises(NotFound):
            store.package(unused)
        assert reasons(play(specs[0], packages=store)) == []


@pytest.mark.parametrize("format", [1, 2])
def test_the_sample_package_and_manifest_still_open(tmp_path, format):
    sample = ROOT / f"tests/samples/bot-package-{format}.json"
    package = packages.Package.read(sample.read_text())
    shutil.copy(ROOT / "tests/samples/bot-manifest-v1-build.toml", tmp_path / "bot.toml")
    program = load_program(str(tmp_path))
    assert (package.build, package.params) == (["cp", "bot.toml", "copy"], {"K": 3, "wide": True})
    assert packages.Packed(program).contents == package
    assert program.version == "555f667c8961"
