"""A notebook that runs in Jupyter plays, and one that fails says in which cell."""

import io
import json
from zipfile import ZipFile

import pytest

from showring.bots.entrants import enter
from showring.bots.hand_ins.packing import pack_hand_in
from tests.services.bots.classroom import bot, lay_out, notebook, zipped
from tests.services.referee.arena import log_of, play, reasons, seat_of, spec_of

ORDINARY = [
    "import math, pickle, sys",
    "from __future__ import annotations",
    "import os\nfrom __future__ import division\nlater: NotDefinedAnywhere = 1",
    "display([1, 2], 'shown')",
    "%%writefile tools.py\ndef first(items): return items[0]",
    "%%writefile -a tools.py\nAPPENDED = True",
    '\n%%file "my notes/read me.txt"\nIt takes the first move, Zoë',
    "%%writefile /content/book.txt\ne4",
    "import tools\nassert tools.APPENDED and open('book.txt').read() == 'e4\\n'",
    "assert open('my notes/read me.txt', encoding='utf-8').read().endswith('Zoë\\n')",
    "pip install numpy",
    "ls",
    "cd /content",
    "history = []",
    "history += [1]",
    "!pip install numpy \\\r\n    scipy\r\nif True:\r\n    !ls\r\nfiles = !ls\r\nlen?",
    "%load_ext autoreload\n%matplotlib inline\nrest = (7\n        % 3)",
    'text = """\n!kept\n%kept\n"""',
    "%time timed = 2\nvalue = %time timed + 1\n%timeit raise ValueError",
    "%%time\n%%capture heard\n!ls\nprint('unheard')\ninside = 4",
    "%%bash\nnot Python at all",
    "    indented = 5\n    indented += 1",
    "import asyncio\nawaited = await asyncio.sleep(0, 7)",
    "class Net: pass\nassert isinstance(pickle.loads(b'c__main__\\nNet\\n)R.'), Net)",
    "assert 'google.colab' not in str(get_ipython())",
    "assert (history, rest, value, inside, indented, awaited) == ([1], 1, 3, 4, 6, 7)",
    "assert text.split() == ['!kept', '%kept']",
    "assert heard.stdout == 'unheard\\n'",
    "def act(turn):\n    return tools.first(turn.legal)",
]


def played(tmp_path, content, name="hw.ipynb", **limits):
    records = play(
        spec_of([f"ada={lay_out(tmp_path, {name: content}) / name}", "random"], rounds=1, **limits)
    )
    return reasons(records), log_of(records[0], "ada")


@pytest.mark.parametrize("sandbox", [False, pytest.param(True, marks=pytest.mark.programs)])
def test_what_is_ordinary_in_jupyter_plays(tmp_path, sandbox):
    forfeits, log = played(tmp_path, notebook(*ORDINARY), sandbox=sandbox)
    assert forfeits == [], log
    assert log.strip() == "[1, 2]\nshown"


def test_a_notebook_may_write_its_bot_to_a_file(tmp_path):
    cells = notebook(
        "%%writefile old.py\n" + bot() + "1 / 0", "%%writefile agent.py\n" + bot(), "%run agent.py"
    )
    assert played(tmp_path, zipped({"hw/my work.ipynb": cells}), "hw.zip")[0] == []


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("\n\n!pip install \\\n  numpy\nx = (", "cell 3, line 5: SyntaxError: '(' was never closed"),
        ("\n%%time\n\n!ls \\\n  -l\n1 / 0", "cell 3, line 6: ZeroDivisionError: division by zero"),
        (
            "%%capture\nimport google_drive",
            "cell 3, line 2: ModuleNotFoundError: No module named 'google_drive'",
        ),
        ("def train():\n    raise SystemExit\ntrain()", "cell 3, line 3: SystemExit"),
        ("%%writefile\nx", "cell 3: ValueError: %%writefile takes the name of one file"),
    ],
    ids=range(5),
)
def test_a_failure_names_the_cell_and_line_and_the_tag_that_skips_it(tmp_path, cell, said):
    forfeits, log = played(tmp_path, notebook(bot(), cell))
    assert set(forfeits) == {"startup"}
    assert log.splitlines()[-2].startswith(f"{said}. Mend the cell, or give it the tag `skip`")


def test_a_skipped_cell_is_not_read_and_a_crash_in_play_shows_its_cell(tmp_path):
    cells = json.loads(notebook("x = (", "def act(turn):\n    return turn.legal[999]"))
    cells["cells"][1]["metadata"] = {"tags": ["skip"]}
    forfeits, log = played(tmp_path, json.dumps(cells))
    assert set(forfeits) == {"crash"}
    assert 'File "cell 3", line 2, in act\n    return turn.legal[999]' in log


def test_the_engine_is_loaded_at_start_up_for_a_notebook_that_looks_ahead(tmp_path):
    cells = notebook(
        "import sys\nprint('showring_engine.registry' in sys.modules)", bot() + "    turn.sample()"
    )
    assert played(tmp_path, cells, sandbox=False) == ([], "True\n")


USING_FILES = {
    "hw.ipynb": notebook(
        "%time 1\nfrom tools import first", "book = open('data/book.txt').read()", "act = first"
    ),
    "tools.py": bot().replace("act", "first"),
    "data/book.txt": "e4",
}


def test_a_notebook_by_itself_has_the_files_that_it_names_and_submit_sends_them(tmp_path):
    home = lay_out(tmp_path / "home", USING_FILES | {"diary.txt": ""})
    assert reasons(play(spec_of([str(home / "hw.ipynb"), "random"], rounds=1))) == []
    name, content = pack_hand_in(home / "hw.ipynb")
    assert sorted(ZipFile(io.BytesIO(content)).namelist()) == sorted(USING_FILES)
    assert played(tmp_path, content, name)[0] == []


def test_a_notebook_in_a_subfolder_finds_the_rest_of_its_hand_in(tmp_path):
    files = {"notebooks/hw.ipynb": notebook("open('../data/book.txt').close()", bot()), "data/book.txt": ""}
    assert played(tmp_path, zipped(files), "hw.zip")[0] == []


def test_a_notebook_among_a_class_imports_a_shared_module_but_no_classmate(tmp_path, caplog):
    files = {
        "ann.ipynb": notebook("from tools import first", "act = first"),
        "tools.py": USING_FILES["tools.py"],
    }
    lay_out(tmp_path, files | {"bo.py": bot(), "cy.ipynb": notebook("from bo import act")})
    assert [each.name for each in enter([str(tmp_path)])] == ["ann", "bo", "cy"]
    assert not caplog.messages
    for spec in ([str(tmp_path)], [str(tmp_path / name) for name in ("ann.ipynb", "bo.py", "cy.ipynb")]):
        record = play(spec_of(spec, players=3, rounds=1))[0]
        assert [forfeit.seat for forfeit in record.outcome.forfeits] == [seat_of(record, "cy")]
        assert "No module named 'bo'" in log_of(record, "cy")


def test_a_notebook_as_0_2_0_stored_it_plays(tmp_path):
    files = {"bot.toml": 'script = "_notebook.py"\nfiles = ["_notebook.py"]\n', "_notebook.py": bot()}
    assert played(tmp_path, zipped(files), "ada.zip")[0] == []


def test_a_notebook_may_come_with_the_bot_that_it_wrote(tmp_path):
    files = {"hw.ipynb": notebook("%%writefile agent.py\n" + bot()), "agent.py": bot()}
    assert played(tmp_path, zipped(files), "hw.zip")[0] == []
