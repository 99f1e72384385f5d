"""A program behaves under `run` as it does alone. Most tests run it in both ways, and expect the same."""

import contextlib
import fcntl
import json
import os
import pty
import re
import select
import shlex
import shutil
import signal
import struct
import subprocess
import sys
import termios
import time
import uuid
from pathlib import Path

import pytest
from doctor import DOCTOR, SCHEMA, alarms, compile_c, write

PATIENCE = 20
CTRL_C, CTRL_D, CTRL_Z, CTRL_BACKSLASH = "\x03", "\x04", "\x1a", "\x1c"
PRELUDE = """import os, signal, sys, time
def say(*words): os.write(1, " ".join(map(str, words)).encode() + b"\\n")
"""


def python(source):
    return [sys.executable, "-ISc", PRELUDE + source]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def status_of(pid, field):
    return re.search(rf"^{field}:\s*(\S+)", Path(f"/proc/{pid}/status").read_text(), re.M)[1]


def has_ended(pid):
    try:
        return status_of(pid, "State") == "Z"
    except OSError:
        return True


def command_line(way, argv, *options):
    before = {"alone": [], "traced": [DOCTOR, "run", *options, "--"],
              "untraced": [DOCTOR, "run", *options, "--no-trace", "--"]}
    return [str(word) for word in [*before[way], *argv]]


class Job:
    """A command in a session of its own, with all three streams at a terminal, or else at pipes."""

    def __init__(self, way, folder, argv, options=(), terminal=False, prepare=None, **popen):
        self.way, self.output, self.seen = way, "", 0
        self.mark = uuid.uuid4().hex
        self.report_file = folder / f"{self.mark}.json"
        argv = command_line(way, argv, "--report", f"json={self.report_file}", *options)
        if terminal:
            self.reader, inside = pty.openpty()
            self.writer = os.dup(self.reader)
            theirs = [os.dup(inside), inside]
            self.resize(24, 80)
        else:
            (self.reader, output), (keys, self.writer) = os.pipe(), os.pipe()
            theirs = [keys, output]

        def before_start():
            # Whoever started the tests may have ignored some of these.
            for name in ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTSTP", "SIGTTIN", "SIGTTOU"):
                signal.signal(signal.Signals[name], signal.SIG_DFL)
            if terminal:
                fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            if prepare:
                prepare()

        environment = {"PATH": os.environ["PATH"], "TERM": "xterm", "PS1": "prompt> ", "HISTFILE": "", "JOB": self.mark}
        streams = {"stdin": theirs[0], "stdout": theirs[1], "stderr": theirs[1]}
        self.process = subprocess.Popen(argv, cwd=folder, env=environment, start_new_session=True,
                                        preexec_fn=before_start, **{**streams, **popen})
        self.pid = self.process.pid
        for descriptor in theirs:
            os.close(descriptor)

    def read(self, deadline):
        """False at the end of the output."""
        assert select.select([self.reader], [], [], max(0, deadline - time.monotonic()))[0], self.output[-2000:]
        with contextlib.suppress(OSError):
            block = os.read(self.reader, 65536)
            self.output += block.decode(errors="replace").replace("\r", "")
            return bool(block)
        return False

    def expect(self, pattern):
        """Waits for output that follows the last match."""
        deadline = time.monotonic() + PATIENCE
        while not (found := re.compile(pattern).search(self.output, self.seen)):
            assert self.read(deadline), self.output[-2000:]
        self.seen = found.end()
        return found

    def type(self, keys):
        os.write(self.writer, keys.encode())

    def resize(self, rows, columns):
        fcntl.ioctl(self.writer, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def hang_up(self):
        for descriptor in (self.reader, self.writer):
            with open(os.devnull) as nothing:
                os.dup2(nothing.fileno(), descriptor, inheritable=False)

    @property
    def report(self):
        result = json.loads(self.report_file.read_text())
        SCHEMA.validate(result)
        return result

    def ending(self):
        """The program's exit status, or the name of the signal that ended it."""
        status = self.process.wait(PATIENCE)
        if self.way == "alone":
            return status if status >= 0 else signal.Signals(-status).name
        command = self.report["command"]
        return command["signal"] or command["exit_status"]

    def finish(self):
        """Reads all the output, and gives the ending."""
        deadline = time.monotonic() + PATIENCE
        while self.read(deadline):
            pass
        return self.ending()

    def processes(self):
        """All that this job has started and that still runs, wherever it has moved."""
        found = []
        for environment in Path("/proc").glob("[0-9]*/environ"):
            with contextlib.suppress(OSError):
                if f"JOB={self.mark}".encode() in environment.read_bytes():
                    found.append(int(environment.parent.name))
        return found

    def close(self):
        self.process.kill()
        while left := self.processes():
            for pid in left:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.reader)
        os.close(self.writer)


@pytest.fixture
def start(tmp_path):
    with contextlib.ExitStack() as jobs:
        yield lambda way, argv, folder=tmp_path, **how: jobs.enter_context(
            contextlib.closing(Job(way, folder, argv, **how)))


@pytest.fixture(params=["alone", "traced", "untraced"])
def way(request):
    return request.param


@pytest.fixture
def at_prompt(start, way, tmp_path):
    """Types a command into an interactive shell, and gives that shell."""
    def enter(argv, rest=""):
        shell = start("alone", ["bash", "--norc", "--noediting", "-i"], terminal=True)
        script = write(tmp_path / "command.sh", f"command=({shlex.join(command_line(way, argv))})")
        shell.expect("prompt> ")
        shell.type(f'. {script}; "${{command[@]}}" {rest}\n')
        return shell

    return enter


def same_as_alone(start, argv, **how):
    """The report follows the program's own output after an empty line."""
    alone, under_run = start("alone", argv, **how), start("traced", argv, **how)
    assert under_run.finish() == alone.finish()
    assert under_run.output[:len(alone.output) + 1] == alone.output + "\n"
    return alone.output


@pytest.mark.parametrize("script", ["echo out; echo err >&2; exit 42", "echo last; kill -TERM $$",
                                    "echo last; kill -KILL $$", "trap 'echo got' USR1; kill -USR1 0; echo end",
                                    "yes | head -n 1; seq 100000", "pwd; umask; ulimit -a; ls /proc/self/fd"])
def test_the_output_and_the_ending_are_the_same(start, script):
    same_as_alone(start, ["sh", "-c", script])


def test_the_environment_is_the_same(start):
    same_as_alone(start, ["env", "-u", "JOB", "sh", "-c", "env | sort"])


def ignore_and_block_some_signals():
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGPIPE, signal.SIGCHLD):
        signal.signal(number, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])


@pytest.mark.parametrize("prepare", [None, ignore_and_block_some_signals])
def test_the_same_signals_are_ignored_and_blocked(start, prepare):
    assert "SigIgn" in same_as_alone(start, ["grep", "-E", "^Sig(Ign|Blk)", "/proc/self/status"], prepare=prepare)


def test_a_closed_stdin_stays_closed(start):
    same_as_alone(start, ["sh", "-c", "test -e /proc/$$/fd/0; echo $?"], prepare=lambda: os.close(0))


# This prints each SIGUSR1 that it gets. SIGUSR2 ends it, and is passed on only after all earlier signals.
COUNTERS = {
    "with a handler": """
reader, writer = os.pipe()
os.set_blocking(writer, False)
signal.set_wakeup_fd(writer)
for number in (signal.SIGUSR1, signal.SIGUSR2): signal.signal(number, lambda *_: None)
def next_signal(): return os.read(reader, 1)[0]
""",
    "with sigwait": """
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1, signal.SIGUSR2])
def next_signal(): return signal.sigwait([signal.SIGUSR1, signal.SIGUSR2])
""",
}
COUNT = """
say("up")
while next_signal() == signal.SIGUSR1: say("got", open("/etc/passwd").read(4))
say("end")
"""


@pytest.mark.parametrize("taken", COUNTERS)
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_a_signal_arrives_once_and_files_still_open(start, way, send, taken):
    job = start(way, python(COUNTERS[taken] + COUNT))
    job.expect("up\n")
    send(job.pid, signal.SIGUSR1)
    job.expect("got")
    os.kill(job.pid, signal.SIGUSR2)
    assert job.finish() == 0 and job.output.startswith("up\ngot root\nend\n")
    assert way == "alone" or job.report["command"]["stopped_by"] is None


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT])
def test_an_ignored_signal_stays_ignored(start, way, number):
    """That is so for SIGHUP under nohup, and for SIGINT in a script's background job."""
    job = start(way, python(COUNTERS["with a handler"] + COUNT), prepare=lambda: signal.signal(number, signal.SIG_IGN))
    job.expect("up\n")
    os.kill(job.pid, number)
    os.killpg(job.pid, number)
    os.kill(job.pid, signal.SIGUSR2)
    assert job.finish() == 0 and job.output.startswith("up\nend\n")
    assert way == "alone" or job.report["command"]["stopped_by"] is None


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGUSR1", "SIGALRM"])
def test_a_signal_that_is_not_handled_ends_the_program(start, name):
    for job in [start(way, ["sh", "-c", "echo up; exec sleep 600"]) for way in ("alone", "traced")]:
        job.expect("up\n")
        os.kill(job.pid, signal.Signals[name])
        assert job.finish() == name


def test_sigterm_goes_to_the_main_process_only(start, way):
    """The main process ends its workers in its own order."""
    job = start(way, python("""
import subprocess
worker = subprocess.Popen("cat", stdin=subprocess.PIPE)
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
say("up")
signal.sigwait([signal.SIGTERM])
time.sleep(0.1)
worker.communicate(b"worker lives\\n")
sys.exit(worker.returncode)
"""))
    job.expect("up\n")
    os.kill(job.pid, signal.SIGTERM)
    assert job.finish() == 0 and job.output.startswith("up\nworker lives\n")


def test_a_signal_is_passed_on_while_nobody_reads_the_output(start, way, tmp_path):
    """That is so under a pager."""
    job = start(way, python("""
os.set_blocking(1, False)
import select
while select.select([], [1], [], 0.3)[1]: os.write(1, b"x" * 4096)
open("pid.new", "w").write(str(os.getpid()))
os.rename("pid.new", "pid")
time.sleep(600)
"""))
    pid = tmp_path / "pid"
    eventually(pid.exists)
    os.kill(job.pid, signal.SIGTERM)
    eventually(lambda: has_ended(int(pid.read_text())))
    assert job.finish() == "SIGTERM"


FAMILY = """
reader, writer = os.pipe()
if os.fork() == 0:
    os.setsid()
    os.write(writer, b"!")
    log = os.open("log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    while True:
        try: os.write(log, open("/etc/passwd", "rb").read(4) + b"\\n")
        except OSError as error: os.write(log, b"%s\\n" % str(error).encode())
        time.sleep(0.01)
os.read(reader, 1)
say("up", os.getpid(), os.getppid())
time.sleep(600)
"""


@pytest.mark.parametrize("victim", ["the process that was started", "the tracer"])
def test_sigkill_leaves_no_process_whose_calls_fail(start, tmp_path, victim):
    log = write(tmp_path / "log", "")
    job = start("traced", python(FAMILY))
    main, tracer = map(int, job.expect(r"up (\d+) (\d+)\n").groups())
    assert tracer != job.pid and tracer in job.processes()
    os.kill(tracer if victim == "the tracer" else job.pid, signal.SIGKILL)
    assert job.process.wait(PATIENCE) in (-signal.SIGKILL, 128 + signal.SIGKILL)
    eventually(lambda: has_ended(main))
    size = log.stat().st_size
    eventually(lambda: not job.processes() or log.stat().st_size > size + 100)
    assert set(log.read_text().splitlines()) <= {"root"}


# This prints each request to stop, and shuts down only when it gets a line.
SLOW = """
for number in (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT):
    signal.signal(number, lambda number, _: say("got", signal.Signals(number).name))
import select
say("up")
while not select.select([0], [], [], 0.05)[0]: pass
open(f"saved-{os.environ['JOB']}", "w").close()
"""


def assert_shuts_down_by_itself(job):
    job.type("now\n")
    assert job.finish() == 0 and job.report_file.with_name(f"saved-{job.mark}").exists()
    assert job.way == "alone" or job.report["command"]["forced"] is False


def test_only_the_time_limit_ends_a_slow_shutdown_and_that_after_ten_seconds(start):
    """The three programs share one wait, which lasts until the third has been forced."""
    terminated, interrupted = start("traced", python(SLOW)), start("traced", python(SLOW), terminal=True)
    terminated.expect("up\n")
    os.kill(terminated.pid, signal.SIGTERM)
    terminated.expect("got SIGTERM\n")
    interrupted.expect("up\n")
    interrupted.type(CTRL_C)
    interrupted.expect("got SIGINT\n")

    began = time.monotonic()
    stubborn = start("traced", ["sh", "-c", "setsid sleep 600 & wait"], options=["--timeout", "0.5"],
                     prepare=lambda: signal.signal(signal.SIGTERM, signal.SIG_IGN))
    assert stubborn.finish() == "SIGKILL" and time.monotonic() - began >= 10.5
    assert (stubborn.report["command"]["stopped_by"], stubborn.report["command"]["forced"]) == ("timeout", True)
    assert "force" in stubborn.output and not stubborn.processes()

    for job in (terminated, interrupted):
        assert_shuts_down_by_itself(job)
        assert job.output.count("got SIG") == 1 and job.report["command"]["stopped_by"] == "interrupt"


def test_keys_never_force(start, way):
    job = start(way, python(SLOW), terminal=True)
    job.expect("up\n")
    for key, name in [(CTRL_C, "SIGINT")] * 3 + [(CTRL_BACKSLASH, "SIGQUIT")] * 2:
        job.type(key)
        job.expect(f"got {name}\n")
        time.sleep(0.15)
    assert_shuts_down_by_itself(job)
    assert job.output.count("got SIG") == 5


@pytest.mark.parametrize("way", ["traced", "untraced"])
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_a_second_sigterm_forces_and_the_report_says_so(start, way, send):
    job = start(way, python(SLOW))
    job.expect("up\n")
    send(job.pid, signal.SIGTERM)
    job.expect("got SIGTERM\n")
    # Two in quick succession are one request.
    time.sleep(0.5)
    send(job.pid, signal.SIGTERM)
    assert job.finish() == "SIGKILL" and job.report["command"]["forced"] is True and "force" in job.output


def test_sigterm_to_the_process_and_then_to_its_group_is_one_request(start):
    """timeout(1) and systemd stop a program in this way."""
    job = start("traced", python(SLOW))
    job.expect("up\n")
    os.kill(job.pid, signal.SIGTERM)
    os.killpg(job.pid, signal.SIGTERM)
    job.expect("got SIGTERM\n")
    time.sleep(0.3)
    assert_shuts_down_by_itself(job)


BOTH_STREAMS = python("for n in range(2000): os.write(1, b'out %d\\n' % n); os.write(2, b'err %d\\n' % n)")
IN_ORDER = "".join(f"out {n}\nerr {n}\n" for n in range(2000))


@pytest.mark.parametrize("terminal", [False, True])
def test_stdout_and_stderr_keep_their_order_on_one_pipe_or_terminal(start, way, terminal):
    job = start(way, BOTH_STREAMS, terminal=terminal)
    assert job.finish() == 0 and job.output.startswith(IN_ORDER)


@pytest.mark.parametrize("opened", ["once", "twice"])
def test_stdout_and_stderr_keep_their_order_in_one_file(start, way, tmp_path, opened):
    with open(tmp_path / "log", "a") as first, open(tmp_path / "log", "a") as second:
        assert start(way, BOTH_STREAMS, stdout=first, stderr=first if opened == "once" else second).finish() == 0
    assert (tmp_path / "log").read_text().startswith(IN_ORDER)


def test_a_key_arrives_without_enter_and_without_an_echo(start, way):
    """Like curses, this sets the modes through stdout, and reads from stdin."""
    job = start(way, python("""
import termios, tty
modes = termios.tcgetattr(1)
tty.setcbreak(1)
say("up")
key = os.read(0, 1)
termios.tcsetattr(1, termios.TCSANOW, modes)
say("key", key[0])
say("line", input())
"""), terminal=True)
    job.expect("up\n")
    job.type("q")
    job.expect("key 113\n")
    job.type("word\n")
    assert job.finish() == 0 and job.output.startswith("up\nkey 113\nword\nline word\n")


def test_a_new_window_size_arrives(start, way):
    job = start(way, python("""
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGWINCH])
say("size", *os.get_terminal_size(1))
while os.get_terminal_size(1) == (80, 24) and signal.sigwait([signal.SIGWINCH]): pass
say("size", *os.get_terminal_size(1))
"""), terminal=True)
    job.expect("size 80 24\n")
    job.resize(50, 132)
    job.expect("size 132 50\n")
    assert job.finish() == 0


def test_the_program_is_told_when_its_terminal_hangs_up(start, way):
    job = start(way, ["sh", "-c", "echo up; exec sleep 600"], terminal=True)
    job.expect("up\n")
    job.hang_up()
    assert job.ending() == "SIGHUP"
    assert way == "alone" or job.process.returncode != 128 + signal.SIGABRT


ECHO = python("""
say("up", os.getpid())
for line in sys.stdin: say("read", line.strip().upper())
""")


def test_ctrl_z_stops_the_program_and_fg_continues_it(at_prompt):
    shell = at_prompt(ECHO)
    pid = int(shell.expect(r"up (\d+)\n")[1])
    for word in [f"word{number}" for number in range(20)]:
        shell.type(CTRL_Z)
        shell.expect(r"(?s)Stopped.*prompt> ")
        assert status_of(pid, "State") in "Tt"
        shell.type(f"fg\n{word}\n")
        shell.expect(f"read {word.upper()}\n")
    shell.type(CTRL_D)
    shell.expect("prompt> ")
    assert has_ended(pid)


def test_a_background_job_stops_when_it_reads_the_terminal(at_prompt):
    shell = at_prompt(ECHO, "& wait $!; echo waited $?")
    shell.expect(f"waited {128 + signal.SIGTTIN}\n")
    shell.type("fg\nword\n")
    shell.expect("read WORD\n")


def test_a_program_that_stops_itself_gives_the_prompt_back(at_prompt):
    shell = at_prompt(python("os.kill(os.getpid(), signal.SIGSTOP); say('went', 'on')"))
    shell.expect(r"(?s)Stopped.*prompt> ")
    shell.type("fg\n")
    shell.expect("went on\n")


def test_a_stopped_job_can_be_ended_from_the_shell(at_prompt):
    shell = at_prompt(ECHO)
    pid = int(shell.expect(r"up (\d+)\n")[1])
    shell.type(CTRL_Z)
    shell.expect(r"(?s)Stopped.*prompt> ")
    shell.type("kill %1\n")
    eventually(lambda: has_ended(pid) and shell.processes() == [shell.pid])


def test_keys_reach_a_program_that_makes_its_own_process_group(at_prompt):
    """timeout(1) does so. That changes nothing for it alone, where it leads its group already."""
    shell = at_prompt(["timeout", "600", *ECHO])
    pid = int(shell.expect(r"up (\d+)\n")[1])
    shell.type("word\n")
    shell.expect("read WORD\n")
    shell.type(CTRL_C)
    shell.expect("prompt> ")
    assert has_ended(pid)


@pytest.mark.parametrize("way", ["alone", "traced"])
def test_a_shell_has_job_control(at_prompt):
    """An untraced shell has none, because its output goes to another terminal than the one that controls it."""
    shell = at_prompt(["env", "PS1=inner> ", "bash", "--norc", "--noediting", "-i"])
    shell.expect("inner> ")
    assert "no job control" not in shell.output
    shell.type("sh -c 'echo up $$; exec sleep 600'\n")
    pid = shell.expect(r"up (\d+)\n")[1]
    shell.type(CTRL_Z)
    shell.expect(r"(?s)Stopped.*inner> ")
    shell.type(f"disown %1; kill -9 {pid}; exit\n")
    shell.expect("prompt> ")


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away.")
@pytest.mark.parametrize("mode", [0o2755, 0o4755], ids=["setgid", "setuid"])
def test_a_program_that_gains_rights_keeps_them_and_the_report_says_why_it_is_untraced(start, public, mode):
    if os.statvfs(public).f_flag & os.ST_NOSUID:
        pytest.skip("The file system ignores these modes.")
    owner, user = 54321, 65534
    app = compile_c(public / "app", '#include <stdio.h>\n#include <unistd.h>\n'
                                    'int main(void) { printf("%d %d\\n", geteuid(), getegid()); }')
    os.chown(app, owner, owner)
    app.chmod(mode)
    os.chown(public, user, user)
    as_user = {"folder": public, "user": user, "group": user, "extra_groups": []}
    alone = start("alone", [app], **as_user)
    under_run = start("traced", [app], executable=shutil.copy(DOCTOR, public), **as_user)
    assert (alone.finish(), under_run.finish()) == (0, 0)
    assert str(owner) in alone.output and under_run.output.startswith(alone.output)
    command = under_run.report["command"]
    assert command["traced"] is False and "setgid" in command["untraced_because"] and alarms(under_run.report) == []
    assert command["untraced_because"] in " ".join(under_run.output.split())


def test_a_process_that_is_left_behind_keeps_working(start, way, tmp_path):
    with open(tmp_path / "log", "w") as log:
        job = start(way, ["sh", "-c", "exec 3<&0; (read word <&3; echo $word; head -c 5 /etc/passwd) &"], stdout=log)
    assert job.ending() == 0
    job.type("later\n")
    eventually(lambda: not job.processes())
    assert (tmp_path / "log").read_text().endswith("later\nroot:")


def test_the_process_that_stays_with_a_daemon_passes_sigterm_on_and_ends(start):
    job = start("traced", ["sh", "-c", "setsid sleep 600 >/dev/null 2>&1 & echo daemon $!"])
    daemon = int(job.expect(r"daemon (\d+)\n")[1])
    assert job.finish() == 0
    keeper = int(status_of(daemon, "PPid"))
    assert sorted(job.processes()) == sorted([daemon, keeper])
    os.kill(keeper, signal.SIGTERM)
    eventually(lambda: not job.processes())
