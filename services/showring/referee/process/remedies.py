"""What an author can do about a bot that the sandbox has made fail."""

import re
from enum import Enum

_LAST_LINES = 12
_REFUSED = re.compile(r"permission denied|not permitted|EACCES|EPERM|AccessDenied|PermissionError", re.I)
_NO_SOCKET = re.compile(r"not permitted|EPERM", re.I)
"""The filter's error, where Landlock's is "permission denied". Some libraries try a socket as they load."""
_MISSING = re.compile(r"no ?such ?file|ENOENT|FileNotFound|No module named|Cannot find module", re.I)
_GPU = re.compile(r"\b(cuda|nvidia|gpus?|rocm|opencl)", re.I)
_SHARED_MEMORY = re.compile(r"/dev/shm|multiprocessing/|/psm_")
_LOOKUP = re.compile(r"gaierror|getaddrinfo|UnknownHost|name resolution|resolve host", re.I)
_YOURS = "can play with --no-sandbox, which is only for code that you wrote or trust"


class Remedy(Enum):
    NETWORK = f"The sandbox refused it the network. A bot that needs that {_YOURS}"
    GPU = f"The sandbox has no GPU. A bot that needs one {_YOURS}"
    POOL = "The sandbox has no /dev/shm or sockets, so a pool must start by 'fork', and have no manager"
    OUTSIDE = (
        "In the sandbox it reads only its own files, and writes only in $TMPDIR. List what it reads under "
        f"`files` in its manifest. A bot whose data must stay at an absolute path, or be written, {_YOURS}"
    )
    FILES = "If it lacks a file that lies beside its original, list that under `files` in its manifest"


def remedy_for(log: str, sandboxed: bool, wanted_network: bool) -> Remedy | None:
    """For a dead bot, from its own last words, as Landlock does not tell what it refuses."""
    last = "\n".join(log.splitlines()[-_LAST_LINES:])
    if not sandboxed:  # It still runs from its stored copy.
        return Remedy.FILES if _MISSING.search(last) else None
    if _LOOKUP.search(last) or (wanted_network and _NO_SOCKET.search(last)):
        return Remedy.NETWORK
    if _REFUSED.search(last):
        return Remedy.POOL if _SHARED_MEMORY.search(last) else Remedy.OUTSIDE
    if _GPU.search(last):
        return Remedy.GPU
    if _MISSING.search(last):
        return Remedy.FILES
    return Remedy.NETWORK if wanted_network else None
