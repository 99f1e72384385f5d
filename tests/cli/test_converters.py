"""A converter's output, through each command that reads a log."""

import pytest
from doctor import alarms, doctor, export, report, words, write

VELA = """\
Warning: CONV_2D 'net/stem' is not supported on the NPU. Placing on CPU instead
 - Stride values for both width and height must be in the range [1, 3]
   Op has stride WxH as: 4x4
Info: GATHER 'net/pick' is a CPU only op
"""
TABLE = """\
| Node | Node Name | Reason |
-----------------------------
| Tile | tile_1 | No such layer exists |
| Mod | mod_1 | No such layer exists |
"""
PACK = r"""
tables:
  - id: converters
    extends: true
    rows: [{when: {converter: acmec}, name: Acme's compiler, operator_tables: edgetpu}]
signatures:
  - {converter: acmec, match: 'acmec: (?P<operator>\w+) stays on the host', details: 'because (?P<reason>.*)'}
  - {converter: acmec, match: 'acmec: no kernel for (?P<operator>\w+)', facts: {stopped: true}}
"""


def gist(result):
    return [(one["rule"], one["title"], one["explanation"]) for one in result["findings"]
            if one["rule"].startswith("converter.")]


@pytest.mark.parametrize("log", [VELA, TABLE], ids=["lines", "table"])
@pytest.mark.parametrize("prefix", ["build-1  | ", "03-04 10:11:12.345  812  830 E python  : ",
                                    "2025-03-04 10:11:12,345 - INFO - "])
def test_a_prefix_changes_nothing(log, prefix):
    expected = gist(report("log", "-", input=log))
    assert len(expected) == 1
    assert gist(report("log", "-", input="".join(prefix + line + "\r\n" for line in log.splitlines()))) == expected


def test_a_pack_adds_a_converter(tmp_path):
    write(tmp_path / "acme/converters.yaml", PACK)
    log = "acmec: GELU stays on the host\nbecause it is slow\nacmec: TILE stays on the host\nbecause it is slow\n"
    [found] = report("log", "-", "--rules", tmp_path, input=log)["findings"]
    assert (found["severity"], found["title"]) == ("warning", "Acme's compiler leaves GELU and TILE to the CPU")
    assert 'For GELU and TILE, it says "it is slow"' in found["explanation"]
    assert "For GELU, use RELU or RELU6" in found["fixes"][0]["text"]
    assert {fix["where"] for fix in found["fixes"]} == {"pc"}
    stopped = report("log", "-", "--rules", tmp_path, input=log + "acmec: no kernel for FFT\n")
    assert (stopped["status"], alarms(stopped)) == (1, ["converter.operator-stops"])


@pytest.mark.parametrize("signature, complaint", [
    ("{match: x, details: y, kind: context}", "'details' needs 'converter'"),
    ("{match: x, converter: acmec, candidates: [app.crashed]}", "cannot have 'candidates'")])
def test_a_misused_key_is_refused(tmp_path, signature, complaint):
    write(tmp_path / "acme/converters.yaml", f"signatures: [{signature}]")
    done = doctor("rules", "lint", "--rules", tmp_path)
    assert done.returncode != 0 and complaint in done.stdout + done.stderr


def test_run_blames_the_operator_for_the_failed_command():
    error = "KeyError: \"Converter does not support 'Erf' op type\"\n"
    result = report("run", "--", "sh", "-c", "cat >&2; exit 1", input=error)
    assert alarms(result) == ["converter.operator-stops"]


def test_secrets_leave_the_reasons():
    result = report("log", "-", input=VELA.replace("[1, 3]", "[1, 3] password=hunter2hunter2"))
    assert alarms(result) == ["converter.operator-on-cpu"]
    assert "hunter2" not in words(result)


def test_the_arena_is_not_told_about_cma():
    log = ("[E:onnxruntime:, a.cc:5 ExecuteKernel] Non-zero status code returned while running Mul node. "
           "Status Message: BFCArena::AllocateRawInternal Failed to allocate memory for requested buffer\n")
    result = report("log", "-", input=log)
    assert alarms(result) == ["app.out-of-memory"] and "CMA" not in words(result)


@pytest.mark.parametrize("lines", [VELA, TABLE], ids=["lines", "table"])
def test_a_bundle_keeps_the_lines_from_the_middle_of_a_long_log(tmp_path, lines):
    board = export("nxp-verdin-overlays-missing", tmp_path / "board")
    filler = "calibrating with one more frame\n" * 8000
    log = write(tmp_path / "convert.log", filler + lines + filler)
    direct = gist(report("check", board, "--log", log))
    assert len(direct) == 1
    doctor("capture", board, "--log", log, "-o", tmp_path / "bundle.tar.xz")
    assert gist(report("check", tmp_path / "bundle.tar.xz")) == direct
    pasted = write(tmp_path / "pasted.txt", doctor("capture", board, "--log", log, "--text").stdout)
    assert gist(report("check", pasted)) == direct
