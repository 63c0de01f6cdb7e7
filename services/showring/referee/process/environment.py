"""The environment variables that a bot is given."""

import os
import sys
import sysconfig

_PASSED_ON = (
    *("PATH", "HOME", "USER", "LANG", "LC_ALL", "TZ", "TMPDIR"),
    *("LD_LIBRARY_PATH", "JAVA_HOME", "DOTNET_ROOT", "CUDA_VISIBLE_DEVICES"),
)
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_RUNTIME_MB = 48
"""What a runtime needs beside its heap, before it needs a share of the heap's size too."""


def bot_environment() -> dict[str, str]:
    """Only what programs need to run. A fixed hash seed makes Python's sets iterate alike in every run."""
    passed = {"USER": "bot"} | {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    fixed = dict.fromkeys(_ONE_THREAD, "1") | {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"}
    return passed | fixed | _finding_showring(passed.get("PATH", os.defpath))


def _finding_showring(path: str) -> dict[str, str]:
    """The variables with which a bot can start `showring simulate`, while other programs stay as they are."""
    if sys.platform == "win32":  # It cannot run bin/showring, and has no sandbox to hide the real command.
        return {"PATH": path + os.pathsep + sysconfig.get_path("scripts")}
    return {
        "PATH": os.path.join(os.path.dirname(__file__), "bin") + os.pathsep + path,
        "SIMULATE_PYTHON": sys.executable,
        "SIMULATE_PYTHONPATH": import_path()["PYTHONPATH"],
    }


def scratch_variables(scratch: str, java_options: str) -> dict[str, str]:
    """Variables that send a sandboxed bot to the one folder that it can write in. Java heeds neither."""
    java = f"-XX:-UsePerfData '-Djava.io.tmpdir={scratch}' '-Duser.home={scratch}' {java_options}"
    return {"HOME": scratch, "TMPDIR": scratch, "USER": "bot", "JAVA_TOOL_OPTIONS": java}


def import_path() -> dict[str, str]:
    """The variable that lets our own interpreter find what we found, in a clean environment."""
    return {"PYTHONPATH": os.pathsep.join(path for path in sys.path if os.path.isabs(path))}


def heap_limits(memory_mb: int) -> dict[str, str]:
    """Variables that tell runtimes the bot's limit, since they would let garbage grow to fit the host.

    A flag on the bot's command line, such as Java's -Xmx or -Xms, wins over them.
    """
    heap_mb = max(memory_mb - _RUNTIME_MB, 20) * 4 // 5
    return {
        "JAVA_TOOL_OPTIONS": f"-XX:ErgoHeapSizeLimit={heap_mb}m",
        "NODE_OPTIONS": f"--max-old-space-size={heap_mb}",
        "GOMEMLIMIT": f"{heap_mb}MiB",
    }
