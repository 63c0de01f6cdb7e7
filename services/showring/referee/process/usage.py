"""What a bot's processes use together: memory, with each page counted once, and threads."""

import os
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from showring.referee.process import tree
from showring.referee.process.launch import Launch

CHECK_SECONDS = 0.1
UNTOUCHED_MB = 4096
"""Programs claim much more memory than they touch, so the hard limit on claims is this much higher."""
_MOST_MB_A_SECOND = 50_000
"""Of CPU time. It is several times what a core can fill, as Linux must first clear each page."""
_STATUS_FIELD = re.compile(rb"^(VmRSS|VmHWM|VmSwap|Threads):\s+(\d+)", re.MULTILINE)
_MAPPING = re.compile(rb"^[0-9a-f]+-[0-9a-f]+ \S+ \S+ (\w+):(\w+) (\d+)", re.MULTILINE)
_SHARE = re.compile(rb"^(?:Pss|SwapPss):\s+(\d+)", re.MULTILINE)
_COPIED = re.compile(rb"^Anonymous:\s+(\d+)", re.MULTILINE)
_LEAST_FILE_BYTES = 64 << 10
"""What a scratch file counts for at least, which keeps them few enough to count."""

_Files = dict[tuple[int, int], int]
"""The bytes in files that count as memory, by device and inode."""


class Usage(NamedTuple):
    memory: int
    """In bytes. It may be too high, but only while it is within the limit that it was measured for."""
    threads: int


class _Process(NamedTuple):
    folder: str
    """Where /proc describes it."""
    resident: int
    peak: int
    threads: int


def excess(pids: Sequence[int], launch: Launch, scratch: str = "") -> str:
    """The limit that a bot's processes are over, "threads" or "memory", or else nothing."""
    limit = launch.memory_mb << 20
    used = measure(pids, limit, scratch)
    if used.threads > launch.threads:
        return "threads"
    return "memory" if used.memory > limit else ""


def could_have_filled(pid: int, memory_mb: int) -> bool:
    """On Linux: whether a process has run for long enough to have taken that much memory."""
    its_cpu_clock = ~pid << 3 | 2  # As `clock_getcpuclockid` gives it.
    return time.clock_gettime(its_cpu_clock) * _MOST_MB_A_SECOND >= memory_mb


def measure(pids: Sequence[int], limit: int, scratch: str = "") -> Usage:
    """Finding out which pages are shared is slow, so it is done only if the plain sum is over `limit`."""
    if not tree.HAS_PROC:
        return _measure_without_proc(pids, limit)
    processes = [_process(f"/proc/{pid}") for pid in pids]
    files: _Files = {}
    for process in processes:
        files |= _open_files(process.folder, ("/memfd:", f"{scratch or '/dev/shm'}/"))
    if scratch:
        files |= _scratch_files(scratch, limit)
    held = sum(files.values())
    memory = held + sum(process.resident for process in processes)
    if memory > limit:
        memory = held + sum(_own_share(process, files) for process in processes)
    peak = max((process.peak for process in processes), default=0)
    return Usage(max(memory, peak), sum(process.threads for process in processes))


def _read(path: str) -> bytes:
    """Empty if the process has gone, or is closed to us."""
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""


def _process(folder: str) -> _Process:
    fields = dict(_STATUS_FIELD.findall(_read(f"{folder}/status")))
    if b"VmRSS" not in fields and int(fields.get(b"Threads", 0)) > 1:
        # Its first thread has ended, and only the others still tell of its memory.
        with suppress(OSError, IndexError):
            folder += "/task/" + os.listdir(f"{folder}/task")[-1]
            fields |= dict(_STATUS_FIELD.findall(_read(f"{folder}/status")))
    resident, swapped, peak = (int(fields.get(name, 0)) << 10 for name in (b"VmRSS", b"VmSwap", b"VmHWM"))
    return _Process(folder, resident + swapped, peak, int(fields.get(b"Threads", 0)))


def _open_files(folder: str, prefixes: tuple[str, ...]) -> _Files:
    files = {}
    with suppress(OSError):
        for number in os.listdir(f"{folder}/fd"):
            with suppress(OSError):
                if os.readlink(link := f"{folder}/fd/{number}").startswith(prefixes):
                    file = os.stat(link)
                    files[file.st_dev, file.st_ino] = file.st_blocks * 512
    return {key: size for key, size in files.items() if size}


def _scratch_files(scratch: str, limit: int) -> _Files:
    """What is in a scratch folder. One that cannot be counted is over the limit."""
    files, folders, entries = {}, [scratch], 0
    for folder in folders:
        try:
            for entry in os.scandir(folder):
                with suppress(FileNotFoundError):
                    file = entry.stat(follow_symlinks=False)
                    files[file.st_dev, file.st_ino] = max(file.st_blocks * 512, _LEAST_FILE_BYTES)
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                if (entries := entries + 1) * _LEAST_FILE_BYTES > limit:
                    return {(0, 0): limit + 1}
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return {(0, 0): limit + 1}
    return files


def _own_share(process: _Process, counted: _Files) -> int:
    """Its pages, each divided among the processes that map it, but for those of files already counted."""
    _, *parts = _MAPPING.split(_read(f"{process.folder}/{'smaps' if counted else 'smaps_rollup'}"))
    if not parts:
        return _process(process.folder).resident
    kilobytes = 0
    for major, minor, inode, sizes in zip(*[iter(parts)] * 4, strict=True):
        device = os.makedev(int(major, 16), int(minor, 16))
        is_counted = (device, int(inode)) in counted
        kilobytes += sum(map(int, (_COPIED if is_counted else _SHARE).findall(sizes)))
    return kilobytes << 10


def _measure_without_proc(pids: Sequence[int], limit: int) -> Usage:
    """Here a page is either one process's own or shared, so the most that any one shares counts once."""
    import psutil

    resident, threads, peak = {}, 0, 0
    for pid in pids:
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            threads += process.num_threads()
            memory = process.memory_info()
            resident[process] = memory.rss
            peak = max(peak, getattr(memory, "peak_wset", 0))  # Only Windows tells.
    own = resident.copy()
    for process in resident if sum(resident.values()) > limit else ():
        with suppress(psutil.Error, OSError):
            own[process] = process.memory_full_info().uss
    shared = max((resident[process] - own[process] for process in own), default=0)
    return Usage(max(sum(own.values()) + shared, peak), threads)


def memory_kills() -> bytes:
    """A count that changes whenever the host, out of memory, kills a process. Empty if it does not tell."""
    return b"".join(re.findall(rb"^oom_kill (\d+)", _read("/proc/vmstat"), re.MULTILINE))
