"""The kernel's lines about an accelerator, in the report, in bundles and in pasted logs."""

import pytest
from doctor import alarms, doctor, export, report, words, write

SILENT = "".join(f"[ {4000 + n}.0] a300000.remoteproc:glink-edge: intent request timed out\n" for n in range(3))
UP = "[ 4100.0] remoteproc remoteproc1: remote processor cdsp is now up\n"
NOISE = "".join(f"[ 3000.0] usb 1-1: new high-speed USB device number {n} using xhci-hcd\n" for n in range(3500))


@pytest.fixture
def board(tmp_path):
    return export("kernel-log-cdsp-silent-while-running", tmp_path / "board")


def kernel_findings(result):
    return [(one["rule"], one["evidence"]) for one in result["findings"] if one["rule"].startswith("kernel.")]


def test_the_driver_is_not_called_ok(board):
    rows = [line.split()[:2] for line in doctor("check", board).stdout.splitlines()]
    assert ["FAIL", "Driver"] in rows and ["ok", "Driver"] not in rows


@pytest.mark.parametrize(
    "log, rule",
    [(NOISE + SILENT + NOISE, "kernel.no-answer"), (SILENT + NOISE + UP + NOISE, "kernel.recovered")],
    ids=["trouble", "recovery"],
)
def test_a_bundle_keeps_the_lines_from_the_middle_of_a_long_log(board, tmp_path, log, rule):
    write(board / "var/log/dmesg", log)
    expected = kernel_findings(report("check", board))
    assert [found for found, _ in expected] == [rule]
    doctor("capture", board, "-o", tmp_path / "bundle.tar.xz")
    assert kernel_findings(report("check", tmp_path / "bundle.tar.xz")) == expected
    pasted = write(tmp_path / "pasted.txt", doctor("capture", board, "--text").stdout)
    assert kernel_findings(report("check", pasted)) == expected


def test_the_same_lines_on_the_board_and_in_the_log_are_one_finding(board, tmp_path):
    assert alarms(report("check", board, "--log", write(tmp_path / "dmesg.txt", SILENT))).count("kernel.no-answer") == 1


def test_a_secret_in_a_drivers_line_is_not_quoted():
    log = "galcore: failed with password=hunter2hunter2\ngalcore: probe of 40000000.mix_gpu_ml failed with error -22\n"
    result = report("log", "-", input=log)
    assert alarms(result) == ["kernel.probe-failed"] and "hunter2" not in words(result)


def test_a_pack_with_a_bad_expression_is_refused_with_its_line(tmp_path):
    row = "{accelerator: galcore, lines: '(acme'}"
    write(tmp_path / "pack/acme.yaml", f"tables:\n  - {{id: kernel-log, extends: true, rows: [{row}]}}\n")
    done = doctor("log", "-", "--rules", tmp_path / "pack", input="acme\n")
    assert done.returncode == 2 and "acme.yaml:2: 'lines' of kernel-log" in done.stderr
