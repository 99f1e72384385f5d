"""`run` on real programs that fail in each way that it knows."""

import contextlib
import errno
import json
import os
import pty
import signal
import subprocess
import sys
import textwrap

import pytest
from doctor import DOCTOR, alarms, as_measured, compile_c, doctor, export, parsed, report, words, write
from images import tool
from seccomp_filter import EQUAL, refuse_system_calls

HEADERS = "".join(f"#include <{name}.h>\n" for name in ("dlfcn", "fcntl", "pthread", "stdio", "stdlib", "string"))


def program(folder, body, *flags, before=""):
    return compile_c(folder / "app", f"{HEADERS}{before}\nint main(int argc, char **argv) {{ {body} }}", *flags)


def library(path, source):
    return compile_c(path, HEADERS + source, "-shared", "-fPIC", "-fno-builtin", f"-Wl,-soname,{path.name}")


@pytest.fixture
def pack(tmp_path):
    """An accelerator that is always present, and needs libacme.so."""
    return write(tmp_path / "rules/acme.yaml", """
accelerator: acme
accelerators: [{id: acme, title: Acme, when: {platform.running: true}}]
checks: [{id: acme.library, title: Runtime, probe: library, with: {name: libacme.so}}]
""").parent


def test_input_and_output_pass_through():
    done = doctor("run", "--", "sh", "-c", 'cat; echo "$1" >&2', "sh", "[a,b]", input="typed\n")
    assert done.stdout.startswith("typed\n") and "exited with status 0" in done.stdout
    assert done.stderr == "[a,b]\n"


def test_with_json_the_output_goes_to_stderr():
    result = report("run", "--", "echo", "hello")
    assert result["stderr"] == "hello\n"
    assert result["command"]["exit_status"] == 0


def test_an_unexplained_failure_is_a_finding():
    result = report("run", "--", "sh", "-c", "exit 7")
    assert (result["status"], result["command"]["exit_status"], alarms(result)) == (1, 7, ["run.command-failed"])


def test_a_device_that_a_grandchild_cannot_open_is_recorded(tmp_path):
    app = program(tmp_path, 'return open("/dev/acme-npu", O_RDWR) < 0;')
    result = report("run", "--", "sh", "-c", f"({app}; exit $?); exit $?")
    assert result["command"]["failed_devices"] == [{"path": "/dev/acme-npu", "error": "ENOENT"}]
    assert "/dev/acme-npu" in words(result["findings"][0])


def test_an_optional_device_of_a_working_program_is_no_alarm(tmp_path):
    result = report("run", "--", program(tmp_path, 'open("/dev/galcore", O_RDWR); dlopen("libopt.so", 1); return 0;'))
    assert alarms(result) == []


def test_a_silent_dlopen_failure_names_the_library(tmp_path):
    result = report("run", "--", program(tmp_path, 'return !dlopen("libacme_delegate.so", RTLD_NOW);'))
    assert result["command"]["missing_libraries"] == ["libacme_delegate.so"]
    assert alarms(result) == ["library.missing"] and "libacme_delegate.so" in result["findings"][0]["title"]


def test_the_loaders_own_message_is_understood(tmp_path):
    needed = library(tmp_path / "sdk/libneeded.so", "int f(void) { return 0; }")
    result = report("run", "--", program(tmp_path, "return f();", needed, before="int f(void);"))
    assert (result["command"]["exit_status"], alarms(result)) == (127, ["library.missing"])
    assert result["findings"][0]["subject"] == "libneeded.so"


def test_skels_that_were_found_and_never_found_are_told_apart(tmp_path):
    write(tmp_path / "dsp/libfound_skel.so", "")
    app = program(tmp_path, 'fopen("cdsp/libfound_skel.so", "r"); fopen("dsp/libfound_skel.so", "r");'
                            'return !fopen("dsp/liblost_skel.so", "r");')
    command = report("run", "--", app, cwd=tmp_path)["command"]
    assert str(tmp_path / "dsp/libfound_skel.so") in command["loaded_libraries"]
    assert command["missing_libraries"] == ["liblost_skel.so"]


@pytest.mark.parametrize("statement, name", [("*(volatile int *)0 = 1;", "SIGSEGV"), ("abort();", "SIGABRT"),
                                             ("memset(p, 1, 64);", "SIGSEGV")])
def test_a_crash_in_a_thread_names_the_library(tmp_path, statement, name):
    vendor = library(tmp_path / "libvendor.so", f"void *infer(void *p) {{ {statement} return 0; }}")
    app = program(tmp_path, "pthread_t t; pthread_create(&t, 0, infer, 0); pthread_join(t, 0);", vendor,
                  f"-Wl,-rpath,{tmp_path}", before="void *infer(void *);")
    result = report("run", "--", "sh", "-c", f"{app}; exit $?")
    assert (result["command"]["signal"], result["command"]["signal_library"]) == (name, str(vendor))
    assert result["status"] == 1 and "libvendor.so" in words(result["findings"][0])


def test_the_board_is_judged_in_the_environment_that_a_script_sets(tmp_path, pack):
    library(tmp_path / "sdk/libacme.so", "")
    app = program(tmp_path, 'return !dlopen("libacme.so", RTLD_NOW);')
    with_path = report("run", "--rules", pack, "--", "sh", "-c", f"export LD_LIBRARY_PATH={tmp_path}/sdk; {app}; true")
    assert (with_path["status"], with_path["verdict"]) == (0, "pass")
    assert alarms(report("run", "--rules", pack, "--", app)) == ["library.missing"]


@pytest.mark.parametrize("body, arguments", [("return 1;", ["--graph=net.tflite"]),
                                             ('fopen("net.tflite", "r"); return 1;', [])])
def test_the_model_is_taken_from_arguments_or_opened_files(tmp_path, pack, body, arguments):
    library(tmp_path / "libacme.so", "")
    write(tmp_path / "net.tflite", b"\xff\xff\0\0TFL3")
    result = report("run", "--rules", pack, "--env", f"LD_LIBRARY_PATH={tmp_path}", "--", program(tmp_path, body),
                    *arguments, cwd=tmp_path)
    assert alarms(result) == ["model.corrupt"]


def test_the_time_limit_ends_the_whole_family():
    result = report("run", "--timeout", "1", "--", "sh", "-c", "setsid sleep 600 & echo $!; wait")
    assert (result["status"], result["command"]["stopped_by"], result["command"]["forced"]) == (3, "timeout", False)
    assert not os.path.exists(f"/proc/{result['stderr'].strip()}/cwd")


@contextlib.contextmanager
def started(*arguments, **options):
    """`run` in a process group of its own, of which nothing is left afterwards."""
    with subprocess.Popen([DOCTOR, "run", *arguments], text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                          **options) as running:
        try:
            yield running
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(running.pid, signal.SIGKILL)


def report_when_stopped(*arguments, send=os.killpg, number=signal.SIGINT, **options):
    """The signal is sent when the command has printed "up"."""
    with started("--format", "json", *arguments, **options) as running:
        assert "up\n" in running.stderr
        send(running.pid, number)
        output, errors = running.communicate(timeout=60)
        return parsed(subprocess.CompletedProcess([], running.returncode, output, errors))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_an_interrupt_still_gives_the_report(send, number):
    result = report_when_stopped("--", "sh", "-c", "echo up; exec sleep 600", send=send, number=number)
    command = result["command"]
    assert (result["status"], command["stopped_by"]) == (3, "interrupt")
    assert (command["signal"], command["forced"]) == (number.name, False)


def test_a_daemon_that_is_left_behind_neither_blocks_nor_dies(tmp_path):
    os.mkfifo(tmp_path / "go")
    os.mkfifo(tmp_path / "done")
    result = report("run", "--", "sh", "-c", "(read word <go; echo tick; cat /etc/passwd >done) &", cwd=tmp_path)
    assert (result["status"], [finding["rule"] for finding in result["findings"]]) == (3, ["run.left-running"])
    (tmp_path / "go").write_text("now\n")
    assert subprocess.check_output(["cat", tmp_path / "done"], timeout=60).startswith(b"root:")


@pytest.mark.parametrize("on_sigpipe", ["-", "''"])
def test_it_ends_when_its_reader_goes_away(on_sigpipe):
    """A loop that ignores SIGPIPE runs on, as it does alone, so the test has to end it."""
    with started("--", "sh", "-c", f"trap {on_sigpipe} PIPE; while :; do echo frame; sleep 0.1; done") as running:
        assert running.stdout.readline() == "frame\n"
        running.stdout.close()
        assert running.wait(60) == 128 + signal.SIGPIPE


def test_it_stops_only_at_the_calls_that_matter(tmp_path):
    """Each stop is a voluntary context switch of the program."""
    app = program(tmp_path,
                  'for (int n = 0; n < 20000; ++n) getppid(); struct rusage used; getrusage(RUSAGE_SELF, &used);'
                  'printf("%ld", used.ru_nvcsw);', before="#include <sys/resource.h>\n#include <unistd.h>")
    assert int(report("run", "--", app)["stderr"]) < 1000


def test_a_program_that_tracing_breaks_is_told_so(tmp_path):
    app = program(tmp_path, "return 0;", "-fsanitize=address")
    result = report("run", "--", app)
    assert alarms(result) == ["run.disturbed-by-tracing"] and "--no-trace" in words(result["findings"])
    assert report("run", "--no-trace", "--", app)["command"]["exit_status"] == 0


def test_on_a_terminal_output_before_a_crash_is_not_lost(tmp_path):
    master, slave = pty.openpty()
    app = program(tmp_path, 'puts("last words"); *(volatile int *)0 = 1;')
    subprocess.run([DOCTOR, "run", "--", app], stdout=slave, timeout=60)
    assert os.read(master, 4096).startswith(b"last words")


def forbid_ptrace():
    """As container runtimes do."""
    refuse_system_calls(EQUAL, {"x86_64": 101, "aarch64": 117}[os.uname().machine], errno.EPERM)


def test_where_tracing_is_refused_the_output_still_counts():
    line = "app: error while loading shared libraries: libx.so.1: cannot open shared object file: No such file"
    result = report("run", "--", "sh", "-c", f"echo '{line} or directory'; exit 127", preexec_fn=forbid_ptrace)
    assert result["command"]["traced"] is False and alarms(result) == ["library.missing"]
    assert any("tracing" in gap["why"] for gap in result["not_checked"])


def test_bad_usage_is_refused_before_the_command_runs(tmp_path):
    assert report("run", "--soc", "z80", "--", "touch", tmp_path / "ran")["status"] == 2
    assert not (tmp_path / "ran").exists()
    assert "no-such-program" in report("run", "--", "no-such-program")["error"]["message"]


@pytest.fixture
def npu(tmp_path):
    """A folder with a model, a delegate and the rules of an NPU, whose work is a write of seven bytes to acme0."""
    write(tmp_path / "rules/acme.yaml", """
accelerator: acme
accelerators:
  - id: acme
    title: Acme
    when: {given.board: true}
    runtimes: [{id: tflite, models: tflite, installed: {given.board: true}}]
checks: [{id: acme.present, title: Stand-in, expect: {given.board: true}, detail: present}]
rules:
  - {id: acme.absent, on: {check: acme.present}, area: usage, title: t, explanation: e, sources: [s],
     fixes: [{where: board, text: t}]}
tables:
  - id: submissions
    extends: true
    rows: [{accelerator: acme, device: "*/acme0", write_length: 7, set_up: 2, libraries: libvx_delegate.so}]
""")
    library(tmp_path / "libvx_delegate.so", "")
    (export("common-model-all-on-npu", tmp_path / "board") / "m.tflite").rename(tmp_path / "net.tflite")
    return tmp_path


STEPS = """import ctypes, multiprocessing, os, sys, time
def load(*_): ctypes.CDLL("./libvx_delegate.so"); open("net.tflite", "rb").read()
def submit(count, mode=os.O_WRONLY):
    device = os.open("acme0", mode | os.O_CREAT)
    for _ in range(count): ctypes.CDLL(None).write(device, b"1234567", 7)
    os.close(device)
def loop(): print("up", flush=True); time.sleep(600)
"""
NPU_ERROR = "E RKNN: [10:11:12.345] bad tensor layout for core 2"


def on_npu(folder, steps, *options):
    """The arguments that run these steps as a Python program."""
    script = write(folder / "app.py", f"{STEPS}if __name__ == '__main__':\n" + textwrap.indent(steps, "    "))
    return "--rules", folder / "rules", *options, "--", sys.executable, "-ISu", script


def use(result):
    return [one["used"] for one in result["npu_use"]]


def test_a_program_that_ends_without_giving_the_npu_work_fell_back(npu):
    result = report("run", *on_npu(npu, "load()"), cwd=npu)
    assert (result["status"], use(result), alarms(result)) == (1, ["no"], ["run.fell-back"])


@pytest.mark.parametrize("steps, used, expected", [
    ("load(); submit(30)", "yes", []),
    ("load()", "no", ["run.fell-back"]),
    (f"load(); print('frame\\n' * 99999, {NPU_ERROR!r}, '\\nframe' * 99999, sep=''); sys.exit(3)", "no", None)])
def test_a_run_replays_with_what_it_measured(npu, steps, used, expected):
    on_board = report("run", *on_npu(npu, steps, "--bundle", "b.tar.xz", "--label", "line 3"), cwd=npu)
    weights = (npu / "net.tflite").read_bytes()
    for name in ("net.tflite", "app.py", "libvx_delegate.so"):
        (npu / name).unlink()
    replayed = report("check", npu / "b.tar.xz", "--rules", npu / "rules", env={"SOURCE_DATE_EPOCH": "1"})
    assert as_measured(replayed) == as_measured(on_board) and "other findings" not in on_board["stderr"]
    assert (use(replayed), replayed["label"]) == ([used], "line 3")
    assert alarms(replayed) == expected if expected is not None else "output:100000" in str(replayed["findings"])
    assert weights[-64:] not in tool("tar", "-xOf", npu / "b.tar.xz")


def test_calls_that_the_run_did_not_count_are_unknown_to_later_rules(npu):
    assert use(report("run", *on_npu(npu, "load()", "-o", "b"), cwd=npu)) == ["no"]
    rules = npu / "rules/acme.yaml"
    write(rules, rules.read_text().replace("rows: [", "rows: [{accelerator: acme, device: /dev/acme, ioctl: 9}, "))
    replayed = report("check", npu / "b", "--rules", rules.parent)
    assert (use(replayed), alarms(replayed)) == (["unknown"], [])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_loop_that_gave_the_npu_nothing_is_a_warning(npu, number):
    """It may still have been compiling its graph."""
    result = report_when_stopped(*on_npu(npu, "load(); loop()"), number=number, cwd=npu)
    assert (result["verdict"], use(result), alarms(result)) == ("warn", ["no"], ["run.no-work-yet"])


def test_a_loop_that_gave_the_npu_nothing_by_the_time_limit_is_a_warning(npu):
    result = report("run", *on_npu(npu, "load(); loop()", "--timeout", "3", "--fail-on", "warning"), cwd=npu)
    assert (result["status"], result["command"]["stopped_by"], alarms(result)) == (1, "timeout", ["run.no-work-yet"])


def test_a_stopped_loop_that_printed_results_without_the_npu_fell_back(npu):
    result = report_when_stopped(*on_npu(npu, "load(); print('inference time: 80 ms'); loop()"), cwd=npu)
    assert (result["status"], alarms(result)) == (1, ["run.fell-back"])


@pytest.mark.parametrize("steps", ["load()", "load(); submit(2)", "pass"])
def test_a_stopped_loop_that_gave_the_npu_nothing_never_meets_a_requirement(npu, steps):
    result = report_when_stopped(*on_npu(npu, f"{steps}; loop()", "--require", "acme"), cwd=npu)
    assert result["status"] in (1, 3) and result["verdict"] != "pass"


def test_a_stopped_loop_that_gave_the_npu_work_meets_a_requirement(npu):
    result = report_when_stopped(*on_npu(npu, "load(); submit(30); loop()", "--require", "acme"), cwd=npu)
    assert (result["status"], use(result), alarms(result)) == (0, ["yes"], [])


@pytest.mark.parametrize("steps", ["for _ in range(30): submit(2)", "submit(30, os.O_RDONLY)"])
def test_calls_that_only_start_a_runtime_or_fail_are_not_work(npu, steps):
    result = report("run", *on_npu(npu, f"load()\n{steps}", "--require", "acme"), cwd=npu)
    assert use(result) in (["no"], ["unknown"]) and result["status"] in (1, 3)


def test_a_call_that_fails_before_a_silent_program_gives_up_is_the_evidence(npu):
    result = report("run", *on_npu(npu, "load(); submit(1, os.O_RDONLY); sys.exit(1)"), cwd=npu)
    assert [(call["path"], call["error"]) for call in result["command"]["failed_calls"]] == [(f"{npu}/acme0", "EBADF")]
    assert alarms(result) == ["run.call-refused"] and "EBADF" in result["findings"][0]["title"]


@pytest.mark.parametrize("steps", ["pass", "load()"])
def test_an_npu_error_that_is_followed_by_a_hang_is_an_error(npu, steps):
    result = report_when_stopped(*on_npu(npu, f"{steps}; print({NPU_ERROR!r}); loop()"), cwd=npu)
    first = result["findings"][0]
    assert (result["status"], first["severity"]) == (1, "error") and "bad tensor layout" in words(first)


def test_an_npu_error_that_is_followed_by_the_time_limit_is_an_error(npu):
    result = report("run", "--rules", npu / "rules", "--timeout", "1", "--", "sh", "-c",
                    f"echo '{NPU_ERROR}'; sleep 600")
    assert (result["status"], result["command"]["stopped_by"]) == (1, "timeout")
    assert "bad tensor layout" in words(result["findings"][0])


def test_the_helpers_of_multiprocessing_do_not_change_the_answer(npu):
    arguments = on_npu(npu, "with multiprocessing.get_context('spawn').Pool(2) as pool: pool.map(load, range(4))")
    results = [report("run", *arguments, cwd=npu) for _ in range(5)]
    assert [(use(result), alarms(result)) for result in results] == [(["no"], ["run.fell-back"])] * 5


def test_a_helper_that_ends_just_after_the_command_is_waited_for(npu):
    steps = """load(); reader, writer = os.pipe()
if os.fork() == 0: os.close(writer); os.read(reader, 1); time.sleep(0.2)"""
    result = report("run", *on_npu(npu, steps), cwd=npu)
    assert [finding["rule"] for finding in result["findings"]] == ["run.fell-back"]


@pytest.mark.parametrize("steps", ["pass", "open('net.tflite', 'rb').read()"])
def test_the_use_of_the_npu_by_a_command_that_loaded_no_runtime_is_unknown(npu, steps):
    """It may be the client of a service that does the work."""
    result = report("run", *on_npu(npu, steps), cwd=npu)
    assert (use(result), alarms(result)) == (["unknown"], [])
    assert "loaded no runtime" in result["npu_use"][0]["evidence"]


@pytest.mark.parametrize("steps", [f"print({NPU_ERROR!r})", f"print({NPU_ERROR!r}, file=sys.stderr)",
                                   f"os.writev(2, [{NPU_ERROR[:9].encode()}, {NPU_ERROR[9:].encode()}])"],
                         ids=["stdout", "stderr", "writev"])
def test_an_npu_error_that_is_written_to_a_terminal_is_read(npu, steps):
    master, slave = pty.openpty()
    with open(master), open(slave) as terminal:
        subprocess.run([DOCTOR, "run", *on_npu(npu, f"{steps}; sys.exit(1)", "--report", "json=report.json")], cwd=npu,
                       stdout=terminal, stderr=terminal, timeout=60)
    first = json.loads((npu / "report.json").read_text())["findings"][0]
    assert first["rule"] != "run.command-failed" and "bad tensor layout" in words(first)
