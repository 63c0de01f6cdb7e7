"""What a sandboxed bot cannot do, and what it still can. Every target is the test's own.

Each test runs under this kernel's Landlock, and under its first version, which Ubuntu 22.04 has.
"""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from showring.errors import CannotPlay
from showring.referee.process import landlock, sandbox, seccomp, system_calls
from showring.referee.process.remedies import Remedy
from showring_engine.errors import InputError
from tests.services.referee.arena import ROOT, acting, log_of, play, reasons, spec_of, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the sandbox")
HELPERS = """
    import ctypes, fcntl, mmap, resource, socket, struct, tempfile, threading
    libc = ctypes.CDLL(None, use_errno=True)
    def c(result):
        if result < 0:
            raise OSError(ctypes.get_errno(), "")
        return result
    def unix(kind=socket.SOCK_STREAM):
        return socket.socket(socket.AF_UNIX, kind)
"""


@pytest.fixture(autouse=True, params=["newest", "first"])
def landlock_version(request, monkeypatch):
    if request.param == "first":
        monkeypatch.setattr(landlock, "version", lambda: 1)


@pytest.fixture
def bystander():
    with subprocess.Popen(["sleep", "600"], start_new_session=True) as process:
        yield process.pid
        process.kill()


def succeeding(tmp_path, attempts, contained=True, **keywords):
    """For each seating, the statements that a bot could run with no `OSError`."""
    body = f"""
        if not globals().get("tried"):
            worked = globals()["tried"] = [None]
            for attempt in {attempts!r}:
                try:
                    exec(attempt, globals())
                    worked.append(attempt)
                except OSError:
                    pass
            print(json.dumps([{attempts!r}.index(attempt) for attempt in worked[1:]]))
    """
    bot = write(tmp_path, "ada/bot.py", acting(body, HELPERS))
    records = play(spec_of([f"ada={Path(bot).parent}", "random"], rounds=1, sandbox=contained), **keywords)
    assert reasons(records) == [], records[0].logs
    return [[attempts[at] for at in json.loads(log_of(record, "ada").splitlines()[-1])] for record in records]


def assert_only_outside(tmp_path, attempts):
    """Each attempt is sound, as it works with no sandbox."""
    assert succeeding(tmp_path, attempts) == [[], []]
    assert succeeding(tmp_path, attempts, contained=False)[0] == attempts


def test_no_file_outside_can_be_read_or_changed(tmp_path):
    secret, folder = write(tmp_path, "teacher/answers.txt", "42"), str(tmp_path / "teacher")
    attempts = [
        f"open({secret!r}).read()",
        f"os.listdir({folder!r})",
        f"open({secret!r}, 'a')",
        f"os.open({secret!r}, os.O_RDONLY | os.O_TRUNC)",
        f"os.open({secret!r}, os.O_ACCMODE)",
        f"os.truncate({secret!r}, 0)",
        f"os.chmod({secret!r}, 0o666)",
        f"os.chmod('/proc/self/fd/%d' % os.open({secret!r}, os.O_PATH), 0o666)",
        f"os.chmod('answers.txt', 0o666, dir_fd=os.open({folder!r}, os.O_PATH))",
        f"link = tempfile.mktemp(); os.symlink({secret!r}, link); os.chmod(link, 0o666); os.remove(link)",
        f"link = tempfile.mktemp(); os.link({secret!r}, link); os.remove(link)",
        f"away = tempfile.mktemp(); os.rename({secret!r}, away); os.rename(away, {secret!r})",
        f"os.rename(tempfile.mkstemp()[1], {folder!r} + '/moved')",
        f"os.listxattr({secret!r})",
        f"c(libc.inotify_add_watch(c(libc.inotify_init()), {folder.encode()!r}, 0x100))",
        f"open({folder!r} + '/new', 'w')",
        f"os.remove({secret!r})",
        "os.listdir('/dev/shm')",
        "os.open('/dev/shm', os.O_TMPFILE | os.O_RDWR)",
        "os.listdir('/tmp')",
    ]
    assert_only_outside(tmp_path, attempts)


def test_nothing_on_a_file_that_it_can_read_can_be_changed(tmp_path):
    write(tmp_path, "ada/book.txt", "e4")
    book = "os.open('book.txt', os.O_RDONLY)"
    marks = [
        "open('book.txt', 'a').write('x')",
        "open('note', 'w')",
        "os.mkdir('notes')",
        "os.open('book.txt', os.O_RDONLY | os.O_TRUNC)",
        f"os.fchmod({book}, 0o777)",
        f"os.setxattr({book}, 'user.deal', b'1')",
        f"fcntl.ioctl({book}, 0x40086602, struct.pack('l', 0x80040))",  # FS_IOC_SETFLAGS
        f"fcntl.fcntl({book}, 1036, struct.pack('Q', 2))",  # F_SET_RW_HINT
        f"fcntl.fcntl({book}, fcntl.F_SETLEASE, fcntl.F_RDLCK)",
    ]
    stamp = "(lambda file: (file.st_ctime_ns, file.st_mtime_ns, file.st_gid))(os.stat('book.txt'))"
    ignored = (
        f"was = {stamp}; os.utime('book.txt', (1, 1)); os.chown('book.txt', -1, 1); assert was == {stamp}"
    )
    assert succeeding(tmp_path, [*marks, ignored]) == [[ignored]] * 2


def test_no_socket_can_be_reached(tmp_path, monkeypatch):
    abstract = f"\0showring-test-{os.urandom(8).hex()}"
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(abstract, family=socket.AF_UNIX),
        socket.socket(socket.AF_UNIX) as named,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as datagrams,
    ):
        monkeypatch.chdir(tmp_path)  # A socket's path must be short.
        named.bind("s")
        named.listen()
        datagrams.bind("d")
        udp.bind(("127.0.0.1", 0))
        there = f"os.chdir({str(tmp_path)!r}); "
        attempts = [
            f"socket.create_connection({tcp.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            f"unix().connect({abstract!r})",
            there + "unix().connect('s')",
            there + "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', 'd')",
            "socket.socketpair()[0].bind('')",
        ]
        assert_only_outside(tmp_path, attempts)


def test_no_other_process_can_be_seen_or_touched(tmp_path, bystander):
    attempts = [
        f"os.kill({bystander}, 0)",
        f"os.killpg({bystander}, 0)",
        "os.kill(os.getppid(), 0)",
        f"c(libc.tgkill({bystander}, {bystander}, 0))",
        f"c(libc.sigqueue({bystander}, 0, None))",
        f"signal.pidfd_send_signal(os.pidfd_open({bystander}), 0)",
        f"fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {bystander})",
        f"fcntl.ioctl(socket.socketpair()[0], 0x8901, struct.pack('i', {bystander}))",  # FIOSETOWN
        f"resource.prlimit({bystander}, resource.RLIMIT_CORE, (0, 0))",
        *(f"open('/proc/{bystander}/{part}').read()" for part in ("cmdline", "environ", "maps")),
        f"os.readlink('/proc/{bystander}/cwd')",
        "os.listdir('/proc')",
    ]
    assert_only_outside(tmp_path, attempts)


def test_no_other_process_can_be_slowed(tmp_path, bystander):
    def terms():
        return os.getpriority(0, bystander), os.sched_getaffinity(bystander), os.sched_getscheduler(bystander)

    attempts = [
        f"os.setpriority(os.PRIO_PROCESS, {bystander}, 19)",
        f"os.sched_setaffinity({bystander}, os.sched_getaffinity(0))",
        f"os.sched_setscheduler({bystander}, os.SCHED_IDLE, os.sched_param(0))",
    ]
    before = terms()
    succeeding(tmp_path, attempts)
    assert terms() == before
    succeeding(tmp_path, attempts, contained=False)
    assert terms() != before


def test_the_kernel_keeps_nothing_for_it_and_grants_it_nothing(tmp_path):
    keyctl = 250 if os.uname().machine == "x86_64" else 219
    attempts = [
        "libc.shmctl(c(libc.shmget(0, 4096, 0o600)), 0, None)",
        "libc.semctl(c(libc.semget(0, 1, 0o600)), 0, 0)",
        "libc.msgctl(c(libc.msgget(0, 0o600)), 0, None)",
        "c(libc.mq_open(b'/showring-test', os.O_CREAT, 0o600, None)); libc.mq_unlink(b'/showring-test')",
        f"c(libc.syscall({keyctl}, 0, -2, 1))",  # Its own process's keyring.
        "c(libc.syscall(425, 1, ctypes.create_string_buffer(120)))",  # io_uring_setup
        "c(libc.unshare(0x10000000))",
        "c(libc.ptrace(0, 0, 0, 0))",
        "os.setuid(os.getuid() + 1)",
        "os.mknod(tempfile.mktemp(), 0o20600, os.makedev(1, 3))",
        "resource.prlimit(0, resource.RLIMIT_CORE, (1, 1))",
    ]
    after_exec = "subprocess.run([sys.executable, '-Sc', 'import os; os.setuid(os.getuid() + 1)']).returncode"
    attempts.append(f"c(-{after_exec})")
    assert succeeding(tmp_path, attempts) == [[], []]


def test_ordinary_work_is_not_hindered(tmp_path):
    attempts = [
        "os.chdir(os.environ['HOME']); os.makedirs('a/b'); open('a/f', 'w').write('#!/bin/sh\\n')",
        "os.chmod('a/f', 0o755); subprocess.run('a/f', check=True)",
        "os.fchmod(os.open('a/f', os.O_RDONLY), 0o600); assert os.stat('a/f').st_mode & 0o777 == 0o600",
        "os.rename('a/f', 'a/b/g'); import shutil; shutil.copy2('a/b/g', 'h'); shutil.rmtree('a')",
        "import sqlite3; sqlite3.connect('db').execute('create table t (x)')",
        "child = subprocess.Popen(['sleep', '60']); child.terminate(); assert child.wait() == -15",
        "import asyncio; asyncio.run(asyncio.sleep(0))",
        "import getpass, mimetypes, pwd; mimetypes.init(); pwd.getpwuid(os.getuid()); getpass.getuser()",
        "open('/proc/self/status').read(); open(os.devnull, 'w').write('x'); open('/dev/stderr', 'w')",
        "import numpy; assert numpy.linalg.det(numpy.eye(50)) == 1",
        "import multiprocessing\nwith multiprocessing.Pool(2) as pool: assert pool.map(abs, [-1]) == [1]",
        "shared = multiprocessing.Value('i', 7); assert shared.value == 7",
        "from concurrent.futures import ProcessPoolExecutor as P; assert P(2).submit(abs, -2).result() == 2",
    ]
    assert succeeding(tmp_path, attempts) == [attempts] * 2


def test_scratch_files_go_with_the_process_however_they_are_left(tmp_path):
    body = """
        print(json.dumps([os.environ["TMPDIR"], os.listdir(os.environ["TMPDIR"])]))
        os.makedirs(locked := os.path.expanduser("~/a/b"), exist_ok=True)
        open(locked + "/note", "w").close()
        atexit.register(os.chmod, locked, 0)
    """
    records = play(
        spec_of([write(tmp_path, "bot.py", acting(body, "import atexit")), "random"], sandbox=True)
    )
    found = [json.loads(log_of(record, "bot").splitlines()[0]) for record in records]
    assert [(os.path.lexists(scratch), held) for scratch, held in found] == [(False, [])] * 2


def test_nothing_of_an_earlier_bot_is_left_in_the_memory_that_it_inherits(tmp_path):
    """It searches its memory for a mark before it leaves that mark wherever we might read it."""
    before = """
        import ctypes, re
        libc, found = ctypes.CDLL(None), 0
        for start, end in re.findall(r"(?m)^(\\w+)-(\\w+) rw", open("/proc/self/maps").read()):
            memory = (ctypes.c_char * (int(end, 16) - int(start, 16))).from_address(int(start, 16))
            found += bool(re.search(b"Zq[J]xW{4}", memory))
        print(found)
        mark = "ZqJ" + "x" + chr(87) * 4
        libc.prctl(15, mark.encode())
        open(os.path.expanduser("~/" + mark * 9), "w").close()
        os.chmod(os.path.expanduser("~/" + mark * 9), 0o600)
        time.sleep(0.15)
    """
    bot = write(tmp_path, "bot.py", acting("pass", before))
    records = play(spec_of([bot, "random"], rounds=1, sandbox=True))
    assert [log_of(record, "bot") for record in records] == ["0\n"] * 2


def test_its_processes_stay_in_its_group_and_on_its_core(tmp_path):
    code = "import os; os.setsid(); os.sched_setaffinity(0, range(999)); "
    code += "print(os.getpgrp() == os.getppid(), len(os.sched_getaffinity(0)))"
    bot = write(tmp_path, "bot.py", acting("pass", f"subprocess.run([sys.executable, '-Sc', {code!r}])"))
    assert log_of(play(spec_of([bot, "random"], rounds=1, sandbox=True))[0], "bot") == "True 1\n"


def test_what_is_hidden_inside_something_shown_cannot_be_read(tmp_path, monkeypatch):
    files = [write(tmp_path, f"library/{name}", "x") for name in ("open", "a/open", "a/shut", "b/c/shut")]
    (link := tmp_path / "library/link").symlink_to(files[2])
    ours = sandbox.access
    hidden = [Path(files[2]), tmp_path / "library/b"]
    monkeypatch.setattr(
        "showring.referee.seats.lineup.access",
        lambda shown, secrets, *rest: ours([*shown, tmp_path / "library"], [*secrets, *hidden], *rest),
    )
    attempts = [f"open({str(file)!r})" for file in (*files, link)]
    assert succeeding(tmp_path, attempts)[0] == attempts[:2]


@pytest.mark.parametrize(
    ("body", "remedy"),
    [
        ("__import__('socket').socket()", Remedy.NETWORK),
        ("open(OUTSIDE)", Remedy.OUTSIDE),
        ("open('log.txt', 'w')", Remedy.OUTSIDE),
        ("open('weights' + '.bin')", Remedy.FILES),
        ("raise RuntimeError('No CUDA GPUs are available')", Remedy.GPU),
        ("__import__('multiprocessing').get_context('spawn').Pool(1)", Remedy.POOL),
        ("1 / 0", None),
    ],
)
def test_a_forfeit_tells_the_remedy(tmp_path, body, remedy):
    outside = f"OUTSIDE = {write(tmp_path, 'data/big.bin', '')!r}"
    bot = write(tmp_path, "ada/bot.py", acting(body, outside))
    log = log_of(play(spec_of([bot, "random"], sandbox=True))[0], "bot")
    assert [each for each in Remedy if each.value in log] == ([remedy] if remedy else []), log


def test_a_bot_outside_the_sandbox_is_told_of_files_too(tmp_path):
    bot = write(tmp_path, "bot.py", acting("open('weights' + '.bin')"))
    assert Remedy.FILES.value in log_of(play(spec_of([bot, "random"], sandbox=False))[0], "bot")


def test_a_sandbox_that_holds_nothing_is_found_out_before_any_bot_plays(tmp_path, monkeypatch):
    ours = sandbox.access
    monkeypatch.setattr(sandbox, "access", lambda *paths: ours(*paths)._replace(readable=["/"]))
    sandbox._prove.cache_clear()
    with pytest.raises(CannotPlay, match="a bot in it could read a file outside"):
        play(spec_of([write(tmp_path, "bot.py"), "random"], sandbox=True))


def test_a_host_without_landlock_says_so(monkeypatch):
    def absent():
        raise OSError(38, "Function not implemented")

    monkeypatch.setattr(landlock, "version", absent)
    with pytest.raises(InputError, match=r"needs Landlock.*Linux 5\.13"):
        sandbox.require_sandbox()
    assert not sandbox.has_sandbox()


def test_a_sandbox_that_fails_later_is_the_hosts_fault(tmp_path, monkeypatch):
    ours = sandbox.access
    monkeypatch.setattr(
        "showring.referee.seats.lineup.access", lambda *paths: ours(*paths)._replace(listable=["/dev/null/x"])
    )
    with pytest.raises(OSError, match="could not be started: NotADirectoryError"):
        play(spec_of([write(tmp_path, "bot.py"), "random"], sandbox=True))


def test_it_holds_where_the_host_already_listens_to_system_calls():
    """WSL 2 and some containers do, and Linux allows one listener."""
    code = f"""if True:
        import ctypes
        from showring.referee.process import landlock, sandbox, seccomp
        from showring.referee.process.system_calls import libc
        libc.prctl(38, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        seccomp._install(seccomp._step(seccomp._RETURN, seccomp._ALLOW), seccomp._NEW_LISTENER)
        sandbox._prove({landlock.version()})
    """
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.programs
def test_a_compiler_outside_the_system_keeps_its_headers(tmp_path, monkeypatch):
    """It is laid out as conda lays one out."""
    prefix = tmp_path / "env"
    write(prefix, "include/one.h", "#define ONE 1")
    write(prefix, "x86_64-conda-linux-gnu/sysroot/usr/include/two.h", "#define TWO 2")
    flags = f"-I{prefix}/include -I{prefix}/x86_64-conda-linux-gnu/sysroot/usr/include"
    write(prefix, "bin/their-cc", f'#!/bin/sh\nexec cc {flags} "$@"', executable=True)
    monkeypatch.setenv("PATH", f"{prefix}/bin:{os.environ['PATH']}")
    source = "#include <one.h>\n#include <two.h>\nint main(void) { return ONE + TWO; }"
    write(tmp_path, "ada/main.c", f"{source} // {tmp_path} {os.urandom(8).hex()}")
    write(tmp_path, "ada/bot.toml", "build = 'their-cc -o bot main.c'\ncommand = './bot'")
    records = play(spec_of([str(tmp_path / "ada"), "random"], sandbox=True))
    assert "exited with status 3 before it was ready" in log_of(records[0], "ada")


@pytest.mark.slow
@pytest.mark.programs
@pytest.mark.parametrize("landlock_version", ["newest"], indirect=True)
def test_all_of_this_holds_for_an_ordinary_user_who_is_refused_user_namespaces():
    """It runs this file under both versions of Landlock, and builds and plays a starter in each language."""
    starters = "tests/services/cli/authoring/test_init.py"
    starters += "::test_a_starter_passes_its_check_in_the_sandbox_and_beats_random"
    chosen = __file__, starters, "-k", "not ordinary_user and not forever"
    done = subprocess.run(
        [sys.executable, "-m", "tests.services.referee.ordinary_host", *chosen],
        cwd=ROOT, capture_output=True, text=True,
    )  # fmt: skip
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_rule_is_for_a_call_whose_number_is_known():
    assert seccomp._rules(landlock.version(), True, True).keys() <= system_calls.numbers("x86_64").keys()
