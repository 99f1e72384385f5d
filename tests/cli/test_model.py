"""npu-doctor model, and the same answer in check and in a bundle."""

import re
import shutil
import struct
import subprocess

import pytest
from doctor import alarms, doctor, export, report, words, write
from models import chain

NEW_RELEASE = """
operator_tables:
  - {id: vx, extends: true, releases: ["7.1"], operators: [{types: [UNIQUE], since: "7.1", source: a test}]}
"""
NEW_NPU = """
operator_tables:
  - {id: acme, name: Acme RT, npu: Acme NPU, stacks: [acme], format: onnx, releases: ["1"], unlisted: cpu,
     source: a test, operators: [{types: [Conv, Relu], source: a test}],
     limits: [{for: [Conv], needs: "out0.dims[2] <= LIMIT", why: it is too high, source: a test}]}
"""


@pytest.fixture
def board(tmp_path):
    return export("common-model-cut", tmp_path / "board")


@pytest.fixture
def cut(board):
    return board / "m.tflite"


def places(result, number=0):
    return [operator["on"] for operator in result["placements"][number]["operators"]]


def test_a_cut_is_a_warning_and_a_gate_on_request(cut):
    result = report("model", cut, "--stack", "galcore:tflite")
    assert (result["status"], alarms(result), places(result)) == (0, ["model.cut"], ["npu", "cpu", "npu"])
    assert (result["placements"][0]["partitions"], result["placements"][0]["work_on_npu"]) == (2, 1)
    assert doctor("model", cut, "--stack", "GALCORE", "--fail-on", "warning").returncode == 1


def test_the_release_is_the_options_or_the_boards_or_the_newest(board, cut):
    def release(*options):
        return report("model", cut, *options)["placements"][0]["sdk"]

    assert release("--stack", "galcore") == "6.6.3"
    assert release("--soc", "imx8mp", "--sdk", "lf-6.1.22_2.0.0") == "6.1.22"
    write(board / "proc/sys/kernel/osrelease", "5.15.148-6.8.0\n")
    assert release("--root", board) == "5.15.71"
    assert "5.15.148 has no table of its own" in " ".join(doctor("model", cut, "--root", board).stdout.split())


def test_without_a_stack_all_are_compared(tmp_path, cut):
    result = report("model", cut)
    assert {"galcore:tflite", "ethosu:tflite", "coral", "tidl:tflite"} <= {one["stack"] for one in result["placements"]}
    assert (result["status"], alarms(result)) == (0, [])
    useless = export("common-model-nothing-on-npu", tmp_path / "other") / "m.tflite"
    result = report("model", useless, "--soc", "imx8mp")
    assert (result["status"], alarms(result), len(result["placements"])) == (1, ["model.nothing-on-npu"], 2)


def test_a_folder_is_judged_whole_though_one_file_is_damaged(tmp_path, cut):
    write(tmp_path / "models/deep/a.tflite", cut.read_bytes())
    damaged = write(tmp_path / "models/b.TFLITE", cut.read_bytes()[:200])
    write(tmp_path / "models/._a.tflite", "junk")
    result = report("model", tmp_path / "models", "--stack", "galcore")
    assert (result["status"], alarms(result), len(result["placements"])) == (1, ["model.corrupt", "model.cut"], 1)
    alone = doctor("model", damaged)
    assert alone.returncode == 2 and "truncated" in alone.stderr


@pytest.mark.parametrize("options, said", [
    (["--stack", "galcor"], "did you mean galcore"), (["--stack", "galcore", "--soc", "j721e"], "TDA4VM"),
    (["--stack", "galcore", "--sdk", "latest"], "no release"), (["--sdk", "9.0"], "needs --stack")])
def test_bad_usage_is_refused(cut, options, said):
    done = doctor("model", cut, *options)
    assert done.returncode == 2 and said in done.stderr


def test_a_stack_without_a_table_gives_no_verdict(cut):
    assert report("model", cut, "--stack", "hailo")["status"] == 3


def test_a_pack_adds_a_release(tmp_path, cut):
    pack = write(tmp_path / "pack/a.yaml", NEW_RELEASE).parent
    assert places(report("model", cut, "--stack", "galcore", "--rules", pack)) == ["npu"] * 3
    older = report("model", cut, "--stack", "galcore", "--sdk", "6.6.3", "--rules", pack)
    assert "use BSP 7.1 or later (1 partition)" in words(older["findings"])


def test_a_pack_adds_an_npu_and_shapes_are_inferred(tmp_path):
    model = chain(tmp_path / "m.onnx", "Relu", "Conv")
    for limit, expected in (("8", ["npu", "npu"]), ("7", ["npu", "cpu"])):
        pack = write(tmp_path / "pack/a.yaml", NEW_NPU.replace("LIMIT", limit)).parent
        assert places(report("model", model, "--stack", "acme", "--rules", pack)) == expected
    write(pack / "a.yaml", NEW_NPU.replace("LIMIT", "in0.size"))
    assert re.search(r"a\.yaml:5: .*unknown property 'size'", doctor("model", model, "--rules", pack).stderr)


def test_tidl_artifacts_are_read(tmp_path):
    folder = export("ti-image-healthy", tmp_path / "ti") / "opt/net"
    shutil.rmtree(folder / "model", ignore_errors=True)
    chain(folder / "model/m.onnx", "Conv", "Relu", "Conv")
    write(folder / "artifacts/onnxrtMetaData.txt", "numGraphNodes=3\n")
    write(folder / "artifacts/allowedNode.txt", "2\n1\n0\n1\n2\n")
    result = report("model", folder)
    assert (places(result), result["placements"][0]["predicted"]) == (["npu", "cpu", "npu"], False)
    write(folder / "artifacts/tempDir/graphvizInfo.txt", """3
0 a Conv outputAdjNodes 1 1 inputAdjNodes 0 input additionalOutput 0 diagInfo
1 b MaxPool outputAdjNodes 1 2 inputAdjNodes 1 0 additionalOutput 0 diagInfo kernel size 2x1 not supported
2 c Conv outputAdjNodes 0 output inputAdjNodes 1 1 additionalOutput 0 diagInfo
""")
    result = report("model", folder)
    assert alarms(result) == ["model.cut"] and "kernel size 2x1" in words(result["findings"])


def test_a_bundle_replays_it_and_holds_no_weights(tmp_path):
    board = export("ti-image-healthy", tmp_path / "ti")
    chain(board / "m.onnx", "Conv", "NonZero", weight=0.3183)
    cut = export("common-model-cut", tmp_path / "nxp")
    for target, model in ((cut, "/m.tflite"), (board, "/m.onnx")):
        assert doctor("capture", target, "--model", model, "-o", tmp_path / "b.tar.xz").returncode == 0
        direct = report("check", target, "--model", model)
        assert report("check", tmp_path / "b.tar.xz")["placements"] == direct["placements"] != []
    content = subprocess.check_output(["tar", "-xOf", tmp_path / "b.tar.xz"])
    assert struct.pack("<f", 0.3183) not in content and b"0.318" not in content


def test_a_bundle_advises_a_split_by_the_numbers_of_the_tensors(board, tmp_path):
    assert doctor("capture", board, "--model", "/m.tflite", "-o", tmp_path / "b.tar.xz").returncode == 0
    assert "Split the model at tensor " in words(report("check", tmp_path / "b.tar.xz")["findings"])


def test_the_picture_stays_small_and_names_stay_text(tmp_path):
    model = chain(tmp_path / "m.onnx", "<b>", *(["Conv", "Relu"] * 10 + ["Sin"]) * 48)
    pack = write(tmp_path / "pack/a.yaml", NEW_NPU.replace("LIMIT", "8")).parent
    page = doctor("model", model, "--stack", "acme", "--rules", pack, "--format", "html").stdout
    assert 20 < page.count("<rect") <= 80 and "20 operators" in page and "1 <b>" not in page
