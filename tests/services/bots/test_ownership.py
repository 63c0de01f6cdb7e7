"""A bot has exactly the files that its version covers, and never another's."""

import json
import random
import shutil
import sys
import zipfile
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest

from showring.bots.copies import Copy
from showring.bots.entrants import enter
from showring.bots.hand_ins.downloads import read_download
from showring.bots.packages import entered
from showring.bots.storing import FolderStorer
from showring.bots.uploads import keep_upload
from showring.classroom.accounts import account_for
from showring.classroom.roster import read_roster
from showring.store.database import Database
from showring.store.store import Store
from showring_engine.errors import InputError
from tests.services.made import catalogue
from tests.services.referee.arena import FIRST_LEGAL, acting, log_of, play, reasons, spec_of, write

SECRET = "not-for-eve"


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def store():
    with closing(Store(Database(None))) as log:
        yield log.bots


def given(entrant, store=None):
    """What lies in the copy that the bot runs from, by path. It is all that a sandbox shows of its files."""
    copy = Copy(entrant.package, store or entered(entrant.package), sandbox=True)
    paths = [path for path in copy.root.rglob("*") if not path.is_dir() or path.is_symlink()]
    assert not any(path.is_symlink() for path in paths)
    return {str(path.relative_to(copy.root)): path.read_text(errors="replace") for path in paths}


def zipped(folder):
    return Path(shutil.make_archive(str(folder), "zip", folder))


def uploaded(folder, store):
    kept = keep_upload(store, "ada", "ada.zip", zipped(folder).read_bytes(), lambda size: None)
    assert not kept.reason
    return kept


def among_a_class(folder, store):
    write(folder, "bob.py", FIRST_LEGAL + "# bob")
    return next(bot for bot in enter([str(folder)]) if bot.name == "main")


def manifest(text):
    return lambda folder, store: enter([write(folder, "_ada.toml", text)])[0]


def own_folder(text):
    def enter_it(folder, store):
        write(folder, "bot.toml", text)
        return enter([str(folder)])[0]

    return enter_it


WAYS = {
    "a lone file": lambda folder, store: enter(["main.py"], folder)[0],
    "a command": lambda folder, store: enter([f"exec:{sys.executable} main.py --book=a.txt"], folder)[0],
    "a module": lambda folder, store: enter([f"exec:{sys.executable} -m main"], folder)[0],
    "a program and a script": lambda folder, store: enter(["exec:bin/engine main.py"], folder)[0],
    "a shell script": lambda folder, store: enter(["bin/engine"], folder)[0],
    "a folder with main.py": lambda folder, store: enter([str(folder)])[0],
    "a folder with a manifest": own_folder("script = 'main.py'"),
    "a folder with a build": own_folder("script = 'main.py'\nbuild = 'true'"),
    "a manifest": manifest("script = 'main.py'"),
    "a manifest with files": manifest("script = 'main.py'\nfiles = ['models', 'a.txt']"),
    "a zip": lambda folder, store: enter([str(zipped(folder))])[0],
    "a lone file among a class's": among_a_class,
    "a server's folder": lambda folder, store: FolderStorer(store, folder).catalogue()["main"],
    "an upload": uploaded,
}
STORED = ("a server's folder", "an upload")


def made_up_bot(rng, folder):
    """Modules, data and clutter, some of which the code imports or names. Each file's text has its name."""
    modules = ["brain", "eyes", "lib.deep", "lib.far"]
    data = ["a.txt", "b.bin", "models/w.npy", "models/old/v.npy", "models/.hidden", "lib/table.json", ".env"]
    texts = dict.fromkeys([*data, "lib/__init__.py", "env/pyvenv.cfg", "env/lib/x.py", "bin/engine"], "")
    for module in ["main", *modules]:
        lines = [f"import {name}" for name in rng.sample(modules, rng.randrange(3))]
        lines += [f"open({name!r})" for name in rng.sample(data, rng.randrange(3))]
        texts[f"{module.replace('.', '/')}.py"] = "\n".join(lines) + "\n"
    texts["main.py"] += FIRST_LEGAL
    texts["bin/engine"] = f"#!/bin/sh\ncat {rng.choice(data)}\n"
    for name, text in texts.items():
        write(folder, name, f"{text}# <{name}>\n", executable=name == "bin/engine")
    return list(texts)


@pytest.mark.parametrize(("way", "seed"), list(product(WAYS, range(2))))
def test_a_version_changes_with_exactly_the_files_that_the_bot_is_given(
    tmp_path, store, way, seed, uploads_read_here
):
    names = made_up_bot(random.Random(f"{way} {seed}"), folder := tmp_path / "ada")
    bot = WAYS[way](folder, store)
    files = given(bot, store if way in STORED else None)
    readable = {name for name in names if any(f"<{name}>" in text for text in files.values())}
    assert readable and not any(name.startswith("env/") for name in readable)
    assert len([name for name in files if name != "bot.toml"]) == len(readable)
    changing = set()
    for name in names:
        before = (folder / name).read_text()
        (folder / name).write_text(before + "#\n")
        if WAYS[way](folder, store).version != bot.version:
            changing.add(name)
        (folder / name).write_text(before)
    assert changing == readable


def a_class(folder):
    """Everything in it that is not Eve's has the secret in its text. Gives those files."""
    texts = {
        "bob.py": FIRST_LEGAL,
        "cy/bot.py": FIRST_LEGAL,
        "cy/helper.py": "",
        "cy/weights.txt": "",
        "dee/src/main.py": FIRST_LEGAL,
        "dee/tools.py": "",
        "typo.py": "def act(turn:\n",
        "fay.toml": "command = 'sh fay.sh'\nfiles = 'fay.bin'\n",
        "fay.sh": "",
        "fay.bin": "",
        "notes.txt": "",
        "cup.toml": "game = 'fetch'\n",
        "data/showring.db": "",
        "data/more.py": "",
        "../outside.py": "",
    }
    for name, text in texts.items():
        write(folder, name, f"{text}# {SECRET}\n")
    people = ["eve", "bob", "cy", "dee", "typo", "fay", SECRET]
    write(folder, "class.csv", "id,name\n" + "".join(f"{at},{name}\n" for at, name in enumerate(people, 1)))
    return [*texts, "class.csv"]


def asking(paths):
    """Python that imports and names each of them."""
    modules = [path.removesuffix(".py").replace("../", ".." + "/").replace("/", ".") for path in paths]
    imports = [
        f"from {name.rpartition('.')[0]} import {name.rpartition('.')[2]}"
        for name in modules
        if name[0] == "."
    ]
    imports += [
        f"import {name}"
        for name in modules
        if all(map(str.isidentifier, name.split("."))) and "class" not in name
    ]
    return "\n".join([*imports, *(f"open({path!r})" for path in paths), FIRST_LEGAL])


def linked(folder, targets):
    """A module and a data file for each target, which are links to it."""
    folder.mkdir(exist_ok=True)
    names = []
    for (at, target), ending in product(enumerate(targets), ("py", "dat")):
        (folder / f"_link{at}.{ending}").symlink_to(target)
        names.append(f"_link{at}.{ending}")
    return names


def tricks(folder, target):
    """Ways for Eve to ask for a file of the class. Each writes her hand-in."""
    top, up, absolute = target.partition("/")[0], f"../{target}", str(folder / target)

    def lone(text):
        write(folder, "eve.py", text)

    def loose(text):
        write(folder, "eve.py")
        write(folder, "eve.toml", text)

    def inside(text, code=FIRST_LEGAL):
        write(folder, "eve/bot.py", code)
        write(folder, "eve/bot.toml", text)

    def linked_folder():
        write(folder, "eve/bot.toml", f"script = 'bot.py'\nfiles = {json.dumps([f'up/{target}'])}")
        write(folder, "eve/bot.py", asking([f"up/{target}"]))
        (folder / "eve/up").symlink_to(folder)

    return [
        lambda: lone(asking([target, absolute])),
        lambda: lone(asking(linked(folder, [absolute]))),
        lambda: (folder / "eve.py").symlink_to(absolute) if ".." not in target else None,
        lambda: (folder / "eve").symlink_to(folder / top) if "/" in target and top != ".." else None,
        lambda: write(folder, "eve", f"#!/bin/sh\ncat {target}", executable=True),
        lambda: loose(f"script = 'eve.py'\nfiles = {json.dumps([target, top])}"),
        lambda: loose("script = 'eve.py'\nfiles = '.'"),
        lambda: loose("script = 'eve.py'\nbuild = 'true'"),
        lambda: loose(f"script = {target!r}"),
        lambda: loose(f"command = ['sh', 'eve.py', {target!r}]"),
        lambda: inside("script = 'bot.py'", asking([up, absolute])),
        lambda: inside("script = 'bot.py'", asking(linked(folder / "eve", [absolute]))),
        lambda: inside(f"script = 'bot.py'\nfiles = {json.dumps(linked(folder / 'eve', [absolute]))}"),
        lambda: inside(f"script = 'bot.py'\nfiles = {up!r}"),
        lambda: inside(f"script = {up!r}"),
        lambda: inside(f"script = {absolute!r}"),
        lambda: inside(f"command = ['sh', 'bot.py', {up!r}]\nbuild = ['cat', {absolute!r}]"),
        linked_folder,
    ]


def eves_files(way, folder, store):
    """All that is given to a bot of Eve's, by each way in which a class is read. None if she is left out."""
    if way == "server":
        bot = FolderStorer(store, folder).catalogue().get("eve")
        return given(bot, store) if bot else None
    roster = read_roster(folder / "class.csv") if way == "roster" else None
    download = zipped(folder) if way == "zip" else folder
    hand_ins = account_for(read_download(download, is_class=bool(roster)), roster)
    bots = enter([each.found for each in hand_ins if each.found])
    return next((given(bot) for bot in bots if bot.name == "eve"), None)


@pytest.mark.parametrize("way", ["folder", "roster", "zip", "server"])
def test_no_hand_in_gets_anothers_file_the_roster_or_the_data_by_asking(tmp_path, store, way):
    targets = a_class(tmp_path / "sample/class")
    cases = list(product(targets, range(len(tricks(tmp_path, "x")))))
    cases = random.Random(way).sample(cases, 40) + [("cup.toml", 8), ("bob.py", 2)] * (way != "zip")
    played = 0
    for number, (target, trick) in enumerate(cases):
        a_class(folder := tmp_path / str(number) / "class")
        tricks(folder, target)[trick]()
        if way == "zip" and any(path.is_symlink() for path in folder.rglob("*")):
            continue  # Zipping would copy what the link leads to.
        files = eves_files(way, folder, store)
        assert not [name for name, text in (files or {}).items() if SECRET in text], (target, trick)
        played += bool(files)
    assert played > 10


def test_a_file_named_by_itself_gets_its_data_but_no_bot_roster_or_data_folder(tmp_path, caplog):
    targets = a_class(folder := tmp_path / "class")
    write(folder, "models/w.txt", "")
    names = [*targets, *linked(folder, [folder / target for target in targets])]
    write(folder, "eve.py", "\n".join([*(f"open({name!r})" for name in names), "HERE / 'models' / 'w.txt'"]))
    files = given(enter(["eve.py"], folder)[0])
    assert {name for name in files if "_link" not in name} == {"eve.py", "models/w.txt", "notes.txt"}
    assert "eve does not get bob.py, which is another bot's" in caplog.text


def test_an_import_of_another_entrant_is_met_only_in_a_duel(tmp_path):
    write(tmp_path, "old.py")
    write(tmp_path, "new.py", "import old\n" + FIRST_LEGAL)
    assert set(given(enter(["new.py", "greedy"], tmp_path)[0])) == {"new.py", "old.py"}
    assert set(given(enter(["new.py", "old.py"], tmp_path, duel=True)[0])) == {"new.py", "old.py"}
    assert set(given(enter(["new.py", "old.py"], tmp_path)[0])) == {"new.py"}


def test_a_class_shares_the_modules_that_are_nobodys(tmp_path):
    for name, text in {
        "tools.py": "from math import *",
        "kit/__init__.py": "",
        "_mine.py": FIRST_LEGAL,
    }.items():
        write(tmp_path, name, text)
    write(tmp_path, "ada.py", "import tools, kit, _mine\n" + FIRST_LEGAL)
    write(tmp_path, "bob.toml", "script = 'bob/main.py'\nfiles = 'bob'")
    write(tmp_path, "bob/main.py")
    write(tmp_path, "bob/w.bin")
    ada, bob = enter([str(tmp_path)])
    assert set(given(ada)) == {"ada.py", "tools.py", "kit/__init__.py", "_mine.py"}
    assert set(given(bob)) == {"bob/main.py", "bob/w.bin"}
    assert [bot.version for bot in catalogue(tmp_path).values()] == [ada.version, bob.version]


def test_a_script_gets_the_packages_that_node_would_find_above_it(tmp_path):
    write(tmp_path, "package.json", "{}")
    write(tmp_path, "bots/ada.js", "require('dice/roll'); require('fs')")
    write(tmp_path, "node_modules/dice/package.json", '{"dependencies": {"@odds/seed": "1"}}')
    for name in ("dice/roll.js", "@odds/seed/index.js", "unused/index.js"):
        write(tmp_path, f"node_modules/{name}", "")
    assert set(given(enter(["exec:sh ada.js"], tmp_path / "bots")[0])) == {
        "package.json",
        "bots/ada.js",
        *(f"node_modules/{name}" for name in ("dice/package.json", "dice/roll.js", "@odds/seed/index.js")),
    }


@pytest.mark.parametrize("way", ["by itself", "zipped", "in a class", "in a class's zip"])
@pytest.mark.parametrize(
    ("start", "data", "path"),
    [
        ("main.py", "book.txt", "'book' + '.txt'"),
        ("src/bot.py", "models/w.txt", "'../models/w.txt'"),
        ("src/bot.py", "models/w.txt", "os.path.dirname(__file__) + '/../models/w.txt'"),
    ],
)
def test_a_hand_in_finds_every_file_that_was_handed_in(tmp_path, way, start, data, path):
    write(folder := tmp_path / "class/ada", start, acting(f"print(open({path}).read())"))
    write(folder, data, "woof")
    write(folder.parent, "bob.py")
    place = folder.parent if "class" in way else folder
    spec = spec_of([str(zipped(place) if "zip" in way else place), "random"], rounds=1, sandbox=False)
    records = play(spec)
    assert reasons(records) == []
    assert log_of(records[0], spec.entrants[0].name).startswith("woof")


def test_an_upload_keeps_what_lies_above_its_start(tmp_path, store):
    with zipfile.ZipFile(tmp_path / "ada.zip", "w") as archive:
        archive.writestr("src/bot.py", FIRST_LEGAL)
        archive.writestr("models/w.txt", "woof")
    kept = keep_upload(store, "ada", "ada.zip", (tmp_path / "ada.zip").read_bytes(), lambda size: None)
    assert given(kept, store)["models/w.txt"] == "woof"


def test_a_bot_too_large_to_store_is_refused_with_the_remedy(tmp_path):
    write(tmp_path, "ada/bot.py")
    with (tmp_path / "ada/games.bin").open("wb") as file:
        file.truncate(1 << 40)
    with pytest.raises(InputError, match=r"too large to store.*games.bin.*absolute path.*--no-sandbox"):
        enter(["ada"], tmp_path)
