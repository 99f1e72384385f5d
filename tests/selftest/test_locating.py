"""A fault that is planted in one operator is found there, and the saved model shows it again."""

import json
import os
import signal
import subprocess
from pathlib import Path

import numpy
import onnx
import pytest
from doctor import alarms, report, words
from systems import FAULTY, FAULTY_PROVIDER, FAULTY_XNNPACK_PROVIDER, selftest_command

MOVENET = "movenet_single_pose_lightning_ptq.tflite"
FAULTS = [("garbage", "wrong-output", 1), ("swap", "wrong-output", 1), ("crash", "crashed", 1), ("refuse", "failed", 1),
          ("hang", "timed-out", 1), ("fused", "wrong-output", 2)]


def planted(fault, name):
    return *FAULTY, "--option", f"fault={fault}", "--option", f"at={name}"


def only_culprit(result, outcome):
    (inference,) = result["inferences"]
    assert (result["status"], inference["result"], len(alarms(result))) == (1, outcome, 1), result["findings"]
    (culprit,) = inference["culprits"]
    assert culprit["result"] == outcome
    return culprit


def saved_files(out, culprit, extension):
    """The options that run the saved model on its inputs."""
    folder = Path(culprit["saved_in"])
    inputs = sorted(path.name for path in (out / folder.relative_to("/out")).glob("input-*.npy"))
    return ["--model", f"{folder}/model.{extension}", *(word for name in inputs for word in ("--input", folder / name))]


def time_limit(fault):
    return ("--timeout", "4") if fault == "hang" else ()


@pytest.fixture(scope="module")
def convolution(shared_models):
    """One in the middle of MoveNet, whose name is short enough to be reported whole."""
    operators = report("model", shared_models / MOVENET, "--stack", "galcore")["placements"][0]["operators"]
    return next(one for one in operators[50:] if one["type"] == "CONV_2D" and len(one["name"]) < 200)


@pytest.mark.parametrize("fault, outcome, length", FAULTS)
def test_a_fault_in_a_real_tflite_model(selftest, convolution, tmp_path, fault, outcome, length):
    options = (*planted(fault, convolution["name"]), *time_limit(fault))
    result = selftest(*options, "--model", f"/models/{MOVENET}", "--save", "/out/bug", out=tmp_path)
    culprit = only_culprit(result, outcome)
    assert (len(culprit["operators"]), culprit["operators"][-1]["index"]) == (length, convolution["index"])
    assert f"{convolution['index']} (CONV_2D" in result["findings"][0]["title"]

    (folder,) = (tmp_path / "bug").iterdir()
    weights = sum(numpy.prod(one["inputs"][1]["shape"]) for one in culprit["operators"])
    assert weights < (folder / "model.tflite").stat().st_size < weights + 40_000
    shapes = [one["outputs"][0]["shape"] for one in culprit["operators"]]
    assert list(numpy.load(folder / "expected-0.npy").shape) in shapes
    page = (folder / "README.md").read_text()
    assert "only the weights of the operators above" in page and "libtensorflow-lite.so.2" in page
    saved = saved_files(tmp_path, culprit, "tflite")
    again = only_culprit(selftest(*options, "--locate", *saved, out=tmp_path), outcome)
    assert [one["name"] for one in again["operators"]] == [one["name"] for one in culprit["operators"]]


@pytest.mark.parametrize("recipe, fault, outcome, length", [
    *[(FAULTY_PROVIDER, *row) for row in FAULTS], (FAULTY_XNNPACK_PROVIDER, *FAULTS[0])])
def test_a_fault_in_a_qdq_model(selftest, files, generated_models, faulty_onnxruntime, tmp_path, recipe, fault, outcome,
                                length):
    def run(*options):
        return selftest("--env", f"STAND_IN_FAULT={fault}", "--env", "STAND_IN_AT=op102", *time_limit(fault), *options,
                        recipe=recipe, system="backends", out=tmp_path)

    culprit = only_culprit(run("--model", "/mnt/net131.onnx", "--save", "/out/bug"), outcome)
    last = culprit["operators"][-1]
    node = onnx.load(str(files / "net131.onnx")).graph.node[last["index"]]
    assert (len(culprit["operators"]), node.op_type, node.name[:5]) == (length, "Conv", "op102")
    assert last["name"] == node.name
    assert [tensor["type"] for tensor in last["inputs"]] == ["int8", "int8", "int32"]
    onnx.checker.check_model(str(next(tmp_path.glob("bug/*/model.onnx"))))
    again = only_culprit(run("--locate", *saved_files(tmp_path, culprit, "onnx")), outcome)
    assert again["operators"][-1]["name"] == node.name


def test_a_wrong_operator_is_named_without_a_search(selftest, generated_models):
    result = selftest(*planted("garbage", "op100_Depthwise"), "--model", "/mnt/net251.tflite")
    culprit = only_culprit(result, "wrong-output")
    (operator,) = culprit["operators"]
    assert (operator["index"], operator["type"], culprit["steps"] > 100) == (100, "DEPTHWISE_CONV_2D", True)
    assert "zero point" in words(result["findings"][0]["evidence"]) and "--save bug" in words(result["findings"][0])


@pytest.mark.parametrize("fault", ["crash", "refuse"])
def test_a_failure_prints_the_command_that_searches_in_few_builds(selftest, generated_models, fault):
    options = (*planted(fault, "op100_Depthwise"), "--model", "/mnt/net251.tflite")
    commands = [command for fix in selftest(*options)["findings"][0]["fixes"] for command in fix["commands"]]
    assert any("--locate" in command and "--delegate /mnt/faulty.so" in command for command in commands), commands
    result = selftest(*options, "--locate", "-v")
    assert result["inferences"][0]["culprits"][0]["operators"][0]["index"] == 100
    assert result["stderr"].count("stand-in: build") <= 20 and "npu-doctor: trying node 100" in result["stderr"]


def test_a_large_difference_of_operators_that_agree_is_only_a_warning(selftest, generated_models):
    result = selftest(*FAULTY, "--option", "fault=fused", "--model", "/mnt/net131.tflite")
    assert (result["status"], alarms(result)) == (0, ["selftest.outputs-differ"])
    assert "--locate" in words(result["findings"][0]["fixes"]) and result["inferences"][0]["culprits"] == []


def test_no_operator_is_blamed_where_everything_crashes(selftest, generated_models):
    result = selftest(*FAULTY, "--option", "fault=crash", "--model", "/mnt/net131.tflite", "--locate")
    (inference,) = result["inferences"]
    assert (result["status"], inference["culprits"]) == (1, [])
    assert "no operator is to blame" in inference["search_note"]


def test_saving_twice_replaces_nothing(selftest, generated_models, tmp_path):
    for _ in range(2):
        selftest(*planted("garbage", "op102_Depthwise"), "--model", "/mnt/net131.tflite", "--save", "/out",
                 out=tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["node-102-DEPTHWISE_CONV_2D",
                                                                "node-102-DEPTHWISE_CONV_2D-2"]
    assert selftest(*FAULTY, "--save", "/mnt/bug")["error"]["code"] == "unwritable-output"


def test_only_a_few_operators_are_saved_where_all_are_wrong(selftest, generated_models, tmp_path):
    selftest(*FAULTY, "--option", "fault=zeros", "--model", "/mnt/net131.tflite", "--save", "/out", out=tmp_path)
    assert len(list(tmp_path.iterdir())) == 3


def test_ctrl_c_reports_what_has_been_narrowed_down(selftest_binary, files, generated_models):
    command = selftest_command(selftest_binary, *planted("hang", "op102_Depthwise"), "--model", "/mnt/net131.tflite",
                               "--timeout", "3", "--locate", "--format", "json", files=files)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "node 0 to node 106" in line)
        os.kill(int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()), signal.SIGINT)
        (inference,) = json.load(process.stdout)["inferences"]
    indices = [one["index"] for one in inference["culprits"][0]["operators"]]
    assert (process.returncode, indices) == (1, list(range(115))) and "interrupted" in inference["search_note"]
