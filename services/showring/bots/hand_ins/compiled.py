"""Java and C++ source: which file has `main`, and the manifest that builds and runs it."""

import re
from collections.abc import Iterable
from pathlib import Path

from showring.bots.endings import CPP
from showring.bots.own_files import hand_in_files
from showring.text_files import decode

_LARGEST_READ = 4 << 20
# Every alternative matches to its end or to the end of the text, so the scan is linear.
_NOT_CODE = re.compile(r"""//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])\'""")
_JAVA_MAIN = r"\bvoid\s++main\s*+\("
_CPP_MAIN = r"\b(?:int|auto|signed|int32_t)\s++main\s*+\("
_JAVA_PARTS = re.compile(rf"[{{}}]|\bpublic\b|\b(?:class|enum|record|interface)\s++([\w$]++)|{_JAVA_MAIN}")


def is_java(path: Path) -> bool:
    return path.suffix.lower() == ".java"


def has_main(path: Path) -> bool:
    if is_java(path):
        return bool(_java_classes(path)[1])
    return path.suffix.lower() in CPP and bool(re.search(_CPP_MAIN, _code(path)))


def java_manifest(main: Path, top: Path) -> tuple[Path, dict[str, object]]:
    """The bot's folder, within `top`, and its manifest. Files are renamed after their public classes."""
    found = re.search(r"\bpackage\s++([\w.]++)\s*+;", _code(main))
    package, folder = found[1].split(".") if found else [], main.parent
    if package and list(folder.relative_to(top).parts[-len(package) :]) == package:
        folder = folder.parents[len(package) - 1]
    main_class, files = ".".join([*package, _java_classes(main)[1]]), hand_in_files(folder)
    others = [file for file in files if is_java(file) and file != main and "org.junit" not in _code(file)]
    taken = _java_classes(main)[0]
    sources = [main, *(file for file in others if not taken or _java_classes(file)[0] != taken)]
    libraries = _words((file for file in files if file.suffix.lower() == ".jar"), folder)
    path = ["-cp", ":".join(["_classes", *libraries])]
    build = ["javac", "-encoding", "UTF-8", "-proc:none", "-d", "_classes", *path]
    return folder, {
        "build": [*build, *_words(map(_named_as_javac_wants, sources), folder)],
        "command": ["java", *path, main_class],
    }


def cpp_manifest(main: Path, top: Path) -> tuple[Path, dict[str, object]]:
    """The bot's folder, within `top`, and its manifest."""
    folder = main.parent.parent if main.parent.name == "src" and main.parent != top else main.parent
    for file in hand_in_files(folder):
        if file.suffix.lower() in (*CPP, ".h", ".hpp"):
            raw = file.read_bytes()
            if b"\0" in raw:  # UTF-16, as Visual Studio may save it. The compiler takes any other as it is.
                file.write_bytes(decode(raw).encode())
    others = (
        file for file in hand_in_files(main.parent) if file.suffix.lower() in CPP and not has_main(file)
    )
    build = ["c++", "-std=c++20", "-O2", "-pthread", "-I.", "-Iinclude", "-o", "_bot", "-x", "c++"]
    return folder, {"build": [*build, *_words([main, *others], folder)], "command": ["./_bot"]}


def _words(files: Iterable[Path], folder: Path) -> list[str]:
    """Paths that no compiler can take for a flag."""
    return [f"./{file.relative_to(folder)}" for file in files]


def _code(path: Path) -> str:
    """The text without its comments and literals."""
    with path.open("rb") as file:
        return _NOT_CODE.sub(" ", decode(file.read(_LARGEST_READ)))


def _java_classes(path: Path) -> tuple[str, str]:
    """The names of the file's public class and of its class with `main`, either of which may be empty."""
    depth, is_public, current, public, with_main = 0, False, "", "", ""
    for part in _JAVA_PARTS.finditer(_code(path)):
        if part[0] in "{}":
            depth += 1 if part[0] == "{" else -1
        elif part[0] == "public":
            is_public = depth == 0
        elif part[1] and depth == 0:
            current, public, is_public = part[1], part[1] if is_public else public, False
        elif not part[1] and depth == 1 and (not with_main or current == public):
            with_main = current
    return public[:200], with_main[:200]


def _named_as_javac_wants(file: Path) -> Path:
    """It is saved as UTF-8 too, since javac refuses a byte order mark, or other bytes even in a comment."""
    file.write_bytes(decode(file.read_bytes()).encode())
    wanted = file.with_name(f"{_java_classes(file)[0] or file.stem}.java")
    return file if wanted.exists() else file.rename(wanted)
