import os
import shutil
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showring.bots import sources
from showring.bots.entrants import enter
from showring.bots.uploads import store_files
from showring_engine.errors import InputError
from tests.services.made import catalogue
from tests.services.referee.arena import FIRST_LEGAL, write


def names(*arguments, **keywords):
    return [entrant.name for entrant in enter(*arguments, **keywords)]


def test_an_equals_sign_names_a_bot_only_before_its_spec(tmp_path):
    write(tmp_path, "depth=2/ada.py")
    write(tmp_path, "prog", "#!/bin/sh", executable=True)
    specs = [
        "search:nodes=2000",
        "deep=search:nodes=9",
        "exec:./prog --x=1",
        "p=exec:./prog --x=2",
        "depth=2/ada.py",
    ]
    entrants = enter(specs, tmp_path)
    assert [entrant.name for entrant in entrants] == ["search", "deep", "prog", "p", "ada"]
    assert len({entrant.version for entrant in entrants}) == 5


def test_default_names_are_numbered_around_the_given_ones():
    assert names(["random", "Random", "random"]) == ["random", "random-2", "random-3"]
    assert names(["random", "random=greedy", "random-2=greedy"]) == ["random-3", "random", "random-2"]


@pytest.mark.parametrize("file", ["expert", "expert/bot.py", "expert/ada.py"])
def test_a_bot_that_would_shadow_a_built_in_one_is_refused(tmp_path, file):
    assert enter(["expert"], tmp_path)[0].spec == "expert"
    write(tmp_path, file, "#!/bin/sh" if file == "expert" else FIRST_LEGAL, executable=file == "expert")
    with pytest.raises(InputError, match="is a built-in bot; rename it"):
        enter(["expert"], tmp_path)


def test_on_a_server_a_built_in_name_means_one_bot_whoever_else_plays(tmp_path, caplog):
    (tmp_path / "expert").mkdir()
    assert enter(["expert"], tmp_path)[0].spec == enter(["expert"], server_bots={})[0].spec == "expert"
    write(tmp_path, "bots/Expert.py")
    write(tmp_path, "bots/ada.py")
    [ada] = catalogue(tmp_path / "bots").values()
    assert "another bot is called Expert; rename it" in caplog.text
    assert enter(["expert", "ada"], server_bots={"ada": ada, "expert": ada})[0].spec == "expert"
    with pytest.raises(InputError, match="is a built-in bot; rename it"):
        store_files(None, "Expert", [], "")


def test_paths_are_relative_to_the_folder_and_may_have_backslashes(tmp_path):
    path = write(tmp_path, "my bots/ada.py")
    assert {
        entrant.spec for entrant in enter(["my bots\\ada.py", "my bots/ada.py", "my bots\\"], tmp_path)
    } == {path}


@pytest.mark.parametrize(
    ("specs", "message"),
    [
        (["a=random", "a=greedy"], "two bots are named 'a'"),
        (["gredy"], "did you mean 'greedy'"),
        (["serch:nodes=5"], "did you mean 'search'"),
        (["ada"], "did you mean 'ada.py'"),
        (["adda.py"], "no such file or folder; did you mean 'ada.py'"),
        (["a/b=random"], "has a ':' or '/'"),
        (["=random"], "name is empty"),
        (["a="], "names no bot"),
        (["x" * 65 + "=random"], "longer than the limit"),
        (["both=."], "holds 2 bots"),
        (["empty"], "holds no bot"),
        (["bot.js"], "exec:node bot.js"),
        (["exec:"], "command is empty"),
        (["exec:node 'bot.js"], "no closing quotation"),
        (["exec:no-such-program"], "not on PATH"),
        (["exec:./bot.js"], "chmod"),
        (["grpc:localhost"], "HOST:PORT"),
        (["grpc:localhost:99999"], "HOST:PORT"),
        (["random"] * 501, "limit of 500"),
    ],
)
def test_a_mistake_is_named(tmp_path, specs, message):
    for name in ("ada.py", "bob.py", "bot.js", "empty/notes.txt"):
        write(tmp_path, name)
    with pytest.raises(InputError, match=message):
        enter(specs, tmp_path)


@given(
    st.lists(
        st.sampled_from(
            ["exec:", "grpc:", "search:", "=", "q\\", "'", "\0", "x" * 300, "\udc80", "~x", " ", "a.py"]
        ),
        max_size=4,
    )
)
@pytest.mark.slow
def test_any_text_is_a_bot_or_an_input_error(tmp_path_factory, parts):
    """A backslash never comes first, where it would name the root folder and have all of it searched."""
    typed = "".join(parts)
    with pytest.raises(InputError):
        enter([typed, "nobody"], tmp_path_factory.getbasetemp() / "nowhere")


def test_a_folder_enters_its_bots_and_nothing_else(tmp_path, caplog):
    write(tmp_path, "ada.py", "import shared\n" + FIRST_LEGAL)
    write(tmp_path, "shared.py", "x = 1")
    write(tmp_path, "typo.py", "def act(turn:")
    write(tmp_path, "forgot.py", "def play(turn): pass")
    write(tmp_path, "shell", "#!/bin/sh", executable=True)
    write(tmp_path, "notes.txt", "on a shared drive", executable=True)
    write(tmp_path, "cup.toml", "game = 'fetch'")
    write(tmp_path, "described.toml", "script = '_inner.py'")
    for name in ("_inner.py", "_draft.py", ".hidden.py", "own/bot.py", "old/ada.py"):
        write(tmp_path, name)
    assert names([str(tmp_path)]) == ["ada", "described", "old", "own", "shell", "typo"]
    assert [message.split("/")[-1] for message in caplog.messages] == [
        "forgot.py: has no function act(turn); define one at the top level of the file. It is not entered"
    ]


CODE = {
    "ada.py": "import random\nfrom brain import think\n" + FIRST_LEGAL,
    "brain.py": "def think():\n    import lib.deep",
    "lib/__init__.py": "from . import shallow",
    "lib/shallow.py": "importlib.import_module('late')",
    "lib/deep.py": "",
    "late.py": "",
    "bot.js": "require('./moves')",
    "moves.js": "",
    "weights/a.bin": "",
    "bob.py": FIRST_LEGAL,
    "random.py": FIRST_LEGAL,
    "lib/unused.py": "",
    "out.txt": "",
}
ADAS = ["ada.py", "brain.py", "lib/__init__.py", "lib/shallow.py", "lib/deep.py", "late.py"]


@pytest.mark.parametrize(
    ("spec", "own"),
    [
        ("ada.py", ADAS),
        (f"exec:{sys.executable} ada.py", ADAS),
        (f"exec:{sys.executable} -m ada", ADAS),
        ("exec:node bot.js --book out.txt", ["bot.js", "moves.js", "out.txt"]),
        ("net.toml", [*ADAS, "weights/a.bin"]),
    ],
)
def test_a_version_follows_the_bots_own_files_and_no_others(tmp_path, spec, own):
    folder = tmp_path / "here"
    for name, text in CODE.items():
        write(folder, name, text)
    write(folder, "net.toml", "script = 'ada.py'\nfiles = ['weights']")
    changed_by = []
    for name, text in CODE.items():
        before = enter([spec], folder)[0].version
        write(folder, name, text + "\n\n1")
        changed_by += [name] * (enter([spec], folder)[0].version != before)
    assert changed_by == own
    shutil.copytree(folder, tmp_path / "there")
    assert enter([spec], folder)[0].version == enter([spec], tmp_path / "there")[0].version


def test_a_server_takes_only_names_and_touches_no_file(tmp_path, monkeypatch):
    path = write(tmp_path, "ada.py")
    server_bots = catalogue(tmp_path)
    with monkeypatch.context() as patch:
        for function in ("stat", "lstat", "listdir", "access"):
            patch.setattr(os, function, None)
        entrants = enter(["ADA", "v2=ada", "greedy"], tmp_path, server_bots)
    assert [(bot.name, bot.spec) for bot in entrants] == [
        ("ada", "hosted:ada"),
        ("v2", "hosted:ada"),
        ("greedy", "greedy"),
    ]
    for spec in (path, "ada.py", ".", "exec:true", "grpc:127.0.0.1:1", "hosted:ada", f"x={path}", "..\\ada"):
        with pytest.raises(InputError, match=r"a server runs only|unknown bot"):
            enter([spec], tmp_path, server_bots)


def test_a_broken_entry_spoils_no_other_and_is_warned_of_once(tmp_path, caplog):
    write(tmp_path, "ada.py")
    write(tmp_path, "far.toml", "address = '127.0.0.1:1'")
    for name, text in {
        "a.toml": "=",
        "b.toml": "comand = 'x'",
        "c:d.py": "",
        "greedy.py": FIRST_LEGAL,
    }.items():
        write(tmp_path, name, text)
    os.mkfifo(tmp_path / "pipe.py")
    (tmp_path / "loop.py").symlink_to("loop.py")
    for _ in range(2):
        assert {name: bot.remote for name, bot in catalogue(tmp_path).items()} == {"ada": False, "far": True}
    assert len(caplog.messages) == len(set(caplog.messages)) == 6
    assert catalogue(tmp_path / "missing") == {}


def test_the_catalogue_reads_no_file_again_until_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "_SETTLED_NS", 0)
    write(tmp_path, "ada.py")
    write(tmp_path, "far.toml", "address = '127.0.0.1:1'")
    before = catalogue(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(type(tmp_path), "open", None)
        assert catalogue(tmp_path) == before
    write(tmp_path, "ada.py", FIRST_LEGAL + "#")
    assert catalogue(tmp_path)["ada"].version != before["ada"].version


def test_no_submission_in_a_folder_is_left_out_without_a_word_and_none_stops_the_rest(tmp_path, caplog):
    entered = ["ann.py", "kim/kim/bot.py", "lee/main.py", "sam/Bot.py"]
    left_out = [
        "pat/bot.py.txt",
        "joe.py.txt",
        "js.js",
        "a:b.py",
        "eve/bot.toml",
    ]
    for name in [*entered, *left_out, "notes.txt", "photos/class.png"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("def act(turn):\n    return turn.legal[0]\n")
    assert [entrant.name for entrant in enter([str(tmp_path)])] == ["ann", "kim", "lee", "sam"]
    assert len(caplog.messages) == len(left_out)
    assert all(f"{tmp_path}/{name.partition('/')[0]}" in caplog.text for name in left_out)


def test_a_file_that_is_nearly_a_manifest_gets_a_suggestion(tmp_path, caplog):
    write(tmp_path, "ada.py")
    write(tmp_path, "bob.toml", "comand = 'true'")
    assert names([str(tmp_path)]) == ["ada"]
    assert "bob.toml: is not a manifest (unknown key 'comand'; did you mean 'command'?)" in caplog.text
