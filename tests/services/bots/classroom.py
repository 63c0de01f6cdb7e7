"""Hand-ins in every form, and a made-up class of 24."""

import io
import json
import stat
import tarfile
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

JAVA = """package edu.cup;
import java.io.*;
/* Not this: class Other { static void main( */
public class Player {
    public static void main(String[] arguments) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line; (line = lines.readLine()) != null;) {
            if (line.contains("\\"hello\\"")) System.out.println("ready");
            if (line.contains("\\"act\\"")) System.out.println(Moves.first(line));
        }
    }
}
"""
JAVA_HELPER = """package edu.cup;
class Moves {
    static String first(String line) { return line.substring(line.indexOf("\\"legal\\"")).split("\\"")[3]; }
}
"""
CPP = """#include <stdio.h>
#include <string.h>
void answer(char *line);
int main() {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        if (strstr(line, "\\"hello\\"")) puts("ready");
        if (strstr(line, "\\"act\\"")) answer(line);
        fflush(stdout);
    }
}
"""
CPP_HELPER = """#include <stdio.h>
#include <string.h>
void answer(char *line) { puts(strtok(strchr(strstr(line, "\\"legal\\""), '['), "[\\"")); }
"""
MAIN = "from helpers import choose\n\ndef act(turn):\n    return choose(turn)\n"


def bot(number=0):
    """Each number plays differently. 0 plays the first legal action, as the Java and C++ bots do."""
    return (
        f"def act(turn):\n    return turn.legal[{number} * (1 + len(turn.history)) % 101 % len(turn.legal)]\n"
    )


def helpers(number=0):
    return bot(number).replace("act", "choose")


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# My bot"}, *code], "nbformat": 4})


def link(name):
    member = ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def zipped(files, compression=ZIP_DEFLATED):
    """`files` gives the content by name or `ZipInfo`."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in files.items():
            member = name if isinstance(name, ZipInfo) else ZipInfo(name, (2030, 1, 1, 12, 0, 0))
            archive.writestr(member, content, compression)
    return packed.getvalue()


def tarred(files, mode="w:gz"):
    """`files` gives the content by name, or by the `link` of a name."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(getattr(name, "filename", name))
            raw = content.encode() if isinstance(content, str) else content
            if isinstance(name, ZipInfo):
                member.type, member.linkname = tarfile.SYMTYPE, content
            else:
                member.size = len(raw)
            archive.addfile(member, io.BytesIO(raw))
    return packed.getvalue()


def with_index_changed(packed, offset, content):
    """A zip whose index has other bytes at an offset of its last entry: 8 is the flags, and 24 the size."""
    at = packed.rindex(b"PK\1\2") + offset
    return packed[:at] + content + packed[at + len(content) :]


def encrypted(files):
    return with_index_changed(zipped(files), 8, b"\1\0")


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


SURNAMES = (
    "Alder Birch Cedar Damson Elm Fir Gorse Hazel Ivy Juniper Kapok Larch "
    "Maple Nutmeg Oak Pine Quince Rowan Spruce Teak Upas Vine Willow Yew"
)
ROSTER = "Games, autumn;;;\r\n\r\nID;Name;Alias;GitHub username\r\n" + "".join(
    f"{77001 + number};Zoë {surname};dog{number:02};gh{surname.lower()}\r\n"
    for number, surname in enumerate(SURNAMES.split())
)
CLASS = {
    "alderzoe_77001_500_alder_bot.py": bot(1),
    "birchzoe_77002_501_bot.py": "def act(turn): return 'sit'",
    "birchzoe_LATE_77002_600_bot-1.py": bot(2),
    "cedarzoe_77003_502_main.py": MAIN,
    "cedarzoe_77003_503_helpers.py": helpers(3),
    "damsonzoe_77004_504_bot.zip": zipped({"hw/bot.py": bot(4), "__MACOSX/hw/._bot.py": "\0"}),
    "elmzoe_77005_505_hw.zip": zipped({"inner.zip": zipped({"a/b/agent.py": bot(5)})}),
    "firzoe_77006_506_bot.ipynb": notebook("!pip install numpy", "%%time\n" + bot(6)),
    "gorsezoe_77007_507_Player-1.java": JAVA,
    "gorsezoe_77007_508_Moves.java": JAVA_HELPER,
    "Zoë Hazel_31_assignsubmission_file_/bot.py": bot(8),
    "Zoë Ivy_32_assignsubmission_file_/bot.zip": zipped({"main.py": MAIN, "helpers.py": helpers(9)}),
    "Zoë Juniper_33_assignsubmission_file_/hw/src/bot.py": bot(10),
    "Zoë Juniper_33_assignsubmission_onlinetext_/onlinetext.html": "Sorry that it is late.",
    "Zoë Kapok_34_assignsubmission_file_/bot.cpp": CPP,
    "Zoë Kapok_34_assignsubmission_file_/moves.cpp": CPP_HELPER,
    "hw1-ghlarch/.git/HEAD": "ref: refs/heads/main",
    "hw1-ghlarch/src/main.py": MAIN,
    "hw1-ghlarch/src/helpers.py": helpers(12),
    "hw1-ghlarch/tests/test_bot.py": "from main import act",
    "hw1-ghmaple/bot.py": bot(13),
    "hw1-ghnutmeg/bot.py": bot(13).replace("\n", "\r\n"),
    "oakzoe_77015_515_oak.py": "def act(turn): return {}['bone']",
    "pinezoe_77016_516_bot.zip": zipped({"bot.py": bot()})[:-30],
    "quincezoe_77017_517_bot.zip": encrypted({"bot.py": bot()}),
    "rowanzoe_77018_518_bot.zip": zipped({"../bot.py": bot()}),
    "sprucezoe_77019_519_bot.zip": zipped({"bot.py": bot(), link("secret"): "../other"}),
    "teakzoe_77020_520_report.pdf": "%PDF",
    "upaszoe_77021_521_bot.cpp": "int main() { return nothing; }",
    "vinezoe_77022_522_bot.py": "def play(turn): pass",
    "willowzoe_77023_523_bot.py": bot(23),
    "__MACOSX/._alderzoe_77001_500_alder_bot.py": "\0",
}
LEFT_OUT = {
    "dog15": "is damaged",
    "dog16": "is encrypted",
    "dog17": "leaves its folder",
    "dog18": "has a link",
    "dog19": "holds no bot",
    "dog20": "nothing",
    "dog21": "has no function act",
    "dog23": "has no hand-in",
}
