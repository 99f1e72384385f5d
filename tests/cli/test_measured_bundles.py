"""The bundles of `run`. Those of `selftest` need real runtimes, and are tested in tests/selftest."""

import json
import os
import re

import pytest
from doctor import PROJECT, alarms, as_measured, compile_c, doctor, export, report, write
from images import tool

STORED_SELFTEST = PROJECT / "tests/bundles/format-2.tar.xz"
TALKATIVE = r"""
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  printf("%s %s %s\nFailed: password: FAKEprinted3\n", argv[2], argv[3], getenv("SEEN"));
  getc(fopen("../../frame.raw", "r"));
  return dlopen("libplugin.so", RTLD_NOW) && !dlopen("libFAKEinVariable2.so", RTLD_NOW);
}"""


def unpacked(bundle, folder):
    folder.mkdir()
    tool("tar", "-xf", bundle, "-C", folder)
    return folder / "npu-doctor-bundle"


def test_a_crash_replays_also_after_it_has_been_made_into_lines(tmp_path):
    vendor = compile_c(tmp_path / "libvendor.so", "#include <stdlib.h>\nvoid infer(void) { abort(); }", "-shared")
    app = compile_c(tmp_path / "app", "void infer(void); int main(void) { infer(); }", vendor)
    on_board = report("run", "-o", tmp_path / "b", "--label", "line 3", "--", app)
    assert on_board["command"]["signal"] == "SIGABRT"
    assert as_measured(report("check", tmp_path / "b")) == as_measured(on_board)
    lines = write(tmp_path / "minicom.cap", doctor("capture", tmp_path / "b", "--text").stdout)
    assert as_measured(report("check", lines)) == as_measured(on_board)


def test_only_what_the_kernel_printed_during_the_run_is_blamed_on_it(tmp_path):
    board = export("nxp-imx93-litert-delegate-healthy", tmp_path / "board")
    line = "[  90.1] ethosu ethosu: Msg: Protocol error\n"
    write(board / "var/log/dmesg", line)
    assert doctor("capture", board, "-o", tmp_path / "b").returncode == 0
    bundle = unpacked(tmp_path / "b", tmp_path / "unpacked")
    manifest = json.loads((bundle / "manifest.json").read_text())
    write(bundle / "manifest.json", json.dumps({**manifest, "bundleFormat": 2}))
    observed = {"command": {"argv": ["app"], "exitStatus": 1}, "kernelLogOfRun": {"source": "/dev/kmsg"}}
    write(bundle / "measurements.json", json.dumps({"inquiry": "run", "observed": observed}))
    for printed, severity in (("", "warning"), (line, "error")):
        write(bundle / "kernel-during-run.log", printed)
        severities = {finding["rule"]: finding["severity"] for finding in report("check", bundle)["findings"]}
        assert severities["ethosu.firmware-mismatch"] == severity


def test_it_holds_no_secret_and_no_input(tmp_path):
    folder = tmp_path / "token=FAKEinPath1/FAKEinVariable2"
    compile_c(folder / "libplugin.so", "", "-shared")
    app = compile_c(folder / "app", TALKATIVE, f"-Wl,-rpath,{folder}")
    write(tmp_path / "frame.raw", "FAKEpixels")
    environment = {"PATH": "/usr/bin:/bin", "API_TOKEN": "FAKEinVariable2", "DB_PASSWORD": "FAKEdropped4"}
    script = "seen=$DB_PASSWORD; unset DB_PASSWORD; SEEN=$seen ./app --password FAKEargument5 rtsp://me:FAKEurl6@cam/"

    def held(*options):
        result = report("run", "-o", tmp_path / "b", "--env", "MY_SECRET=FAKEoption7", *options,
                        "--", "sh", "-c", script, cwd=app.parent, env=environment)
        assert alarms(report("check", tmp_path / "b")) == alarms(result) != []
        content = tool("tar", "-xOf", tmp_path / "b") + tool("tar", "-tf", tmp_path / "b")
        return set(re.findall(rb"FAKE[a-zA-Z]+\d?", content))

    assert held() == set() and (tmp_path / "b").stat().st_mode & 0o777 == 0o600
    assert len(held("--keep-private")) == 7
    assert "FAKEargument5" not in doctor("check", tmp_path / "b", "--format", "json").stdout


@pytest.mark.parametrize("destination", [".", "absent/b", "absent/", "file/b", "/proc/b", "r.json", "file"])
def test_a_bad_destination_is_refused_before_the_program_runs(tmp_path, destination):
    write(tmp_path / "file", "kept")
    result = report("run", "--bundle", destination, "--report", "json=r.json", "--", "touch", "ran", "file",
                    cwd=tmp_path)
    assert result["status"] == 2 and destination in result["error"]["message"]
    assert set(os.listdir(tmp_path)) <= {"file", "r.json"} and (tmp_path / "file").read_text() == "kept"


def test_neither_the_report_nor_the_bundle_is_lost_with_the_other(tmp_path):
    def run(bundle, saved):
        (tmp_path / "gone").mkdir()
        return report("run", "-o", bundle, "--report", f"json={saved}", "--", "sh", "-c", "rmdir gone; exit 7",
                      cwd=tmp_path)

    result = run("gone/b", "r.json")
    assert (result["status"], alarms(result)) == (2, ["run.command-failed"]) and "no bundle" in result["stderr"]
    assert alarms(json.loads((tmp_path / "r.json").read_text())) == ["run.command-failed"]
    assert run("b", "gone/r.json")["error"]["code"] == "unwritable-output"
    assert report("check", tmp_path / "b")["command"]["exit_status"] == 7


def test_only_a_bundle_with_measurements_has_the_format_that_earlier_releases_refuse(broken, tmp_path):
    doctor("capture", broken, "-o", tmp_path / "plain")
    doctor("run", "-o", tmp_path / "measured", "--", "true")
    manifests = [tool("tar", "-xOf", tmp_path / name, "npu-doctor-bundle/manifest.json")
                 for name in ("plain", "measured")]
    assert [json.loads(manifest)["bundleFormat"] for manifest in manifests] == [1, 2]


def test_a_stored_self_test_still_replays():
    result = report("check", STORED_SELFTEST)
    (inference,) = result["inferences"]
    assert (result["status"], alarms(result), inference["result"]) == (1, ["selftest.wrong-output"], "wrong-output")
    assert inference["culprits"][0]["operators"][0]["type"] and inference["npu_ms"] > 0


def selftest_with(*inferences):
    return json.dumps({"inquiry": "selftest", "observed": {"inferences": inferences}})


DAMAGED = {
    "missing": None,
    "cut short": '{"inquiry": "ru',
    "neither run nor selftest": "{}",
    "has no command": '{"inquiry": "run"}',
    "has no words": '{"inquiry": "run", "observed": {"command": {"argv": []}}}',
    "wrong type": selftest_with(7),
    "unknown word 'splendid'": selftest_with({"result": "splendid"}),
    "culprit without operators": selftest_with({"result": "failed", "culprits": [{}]}),
    "no valid name": '{"inquiry": "selftest", "typed": {"options": [{"name": "--a; reboot"}]}}',
    "nested too deeply": '{"a": ' + "[" * 100_000 + "]" * 100_000 + "}",
    "2000 inferences": selftest_with(*[{}] * 2001),
    "4 MiB": " " * 5_000_000 + "{}",
}


@pytest.mark.parametrize("said", DAMAGED)
def test_damaged_measurements_are_refused_with_the_cause(tmp_path, said):
    member = unpacked(STORED_SELFTEST, tmp_path / "b") / "measurements.json"
    member.unlink()
    if DAMAGED[said]:
        write(member, DAMAGED[said])
    result = report("check", member.parent)
    assert result["status"] == 2
    assert re.search(f"measurements.json cannot be used: .*{said}", result["error"]["message"])


def test_every_field_of_a_measurement_is_stored():
    """The replay would otherwise give a field's default in silence."""
    headers = "".join((PROJECT / "include/npu_doctor" / name).read_text() for name in
                      ("diagnosis/inference.h", "diagnosis/report.h", "checks/observations.h", "trace/work_counter.h"))
    headers = re.sub("//.*", "", headers)
    storage = (PROJECT / "src/bundle/storage.cpp").read_text()
    stored = dict(re.findall(r"(?m)^NPU_DOCTOR_STORED\((\w+),([^)]*)", storage))
    declared = {name: set(re.findall(r"(?m)^  (?!return)[\w:][^(=\n]* (\w+)(?: =[^;(]*)?;", body))
                for name, body in re.findall(r"(?ms)^struct (\w+) \{(.*?)^\};", headers) if name in stored}
    lacking = {(name, field) for name in declared for field in declared[name] - set(re.findall(r"\w+", stored[name]))}
    assert "culprits" in declared["Inference"] and "deniedPrivileges" in declared["CommandRecord"]
    # The logs are members of their own, and the others are observed only by `check`.
    assert lacking == {("Observations", name) for name in ("log", "output", "watched", "reference", "librariesOfHost")}
