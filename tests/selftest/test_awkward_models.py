"""Valid models on which a comparison could say too much or too little."""

import numpy
import onnx
import pytest
from doctor import alarms, words
from onnx import TensorProto, helper, numpy_helper
from systems import FAULTY, FAULTY_PROVIDER, XNNPACK


def node(kind, inputs, output, **attributes):
    return helper.make_node(kind, inputs, [output], f"n_{output}", **attributes)


def floats(name, shape=None):
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)


@pytest.fixture
def run(selftest, files, faulty_onnxruntime):
    """Writes a model from `x` to `y`, and runs it on the stand-in provider."""

    def write_and_run(nodes, *options, shape=(1, 4, 8, 8), fault="none", at="n_y", **constants):
        weights = [numpy_helper.from_array(numpy.asarray(value), name) for name, value in constants.items()]
        graph = helper.make_graph(nodes, "awkward", [floats("x", shape)], [floats("y")], weights)
        onnx.save(helper.make_model(graph, ir_version=7, opset_imports=[helper.make_opsetid("", 13)]),
                  str(files / "awkward.onnx"))
        return selftest("--model", "/mnt/awkward.onnx", "--env", f"STAND_IN_FAULT={fault}", "--env",
                        f"STAND_IN_AT={at}", *options, recipe=FAULTY_PROVIDER, system="backends")

    return write_and_run


def culprits(result):
    return [[one["name"] for one in culprit["operators"]] for culprit in result["inferences"][0]["culprits"]]


def test_open_sizes_come_from_the_input_file(run, files):
    model = {"nodes": [node("Conv", ["x", "w"], "y")], "shape": (1, 4, "h", "w"), "w": numpy.ones((2, 4, 3, 3), "f")}
    result = run(**model)
    assert (result["status"], alarms(result)) == (3, []) and "--input" in result["inferences"][0]["detail"]
    numpy.save(files / "sized.npy", numpy.random.default_rng(1).random((1, 4, 16, 16), "f"))
    assert run(model.pop("nodes"), "--input", "/mnt/sized.npy", **model)["inferences"][0]["result"] == "ok"


def test_small_scores_cannot_hide_beside_large_boxes(run):
    nodes = [node("Mul", ["x", "size"], "boxes"), node("Concat", ["boxes", "x"], "y", axis=1)]
    assert culprits(run(nodes, shape=(1, 4, 1, 1), size=numpy.float32(640))) == []
    even = [node("Add", ["x", "size"], "boxes"), nodes[1]]
    assert culprits(run(even, size=numpy.float32(640), fault="swap")) == [["n_y"]]


def test_the_stretch_after_a_choice_is_compared_too(run):
    nodes = [node("Mul", ["x", "size"], "a"), node("Round", ["a"], "b"), node("Neg", ["b"], "c"),
             node("Abs", ["c"], "y")]
    assert culprits(run(nodes, size=numpy.float32(100), fault="fused")) == [["n_c", "n_y"]]


def test_chance_inside_a_branch_is_no_fault(run):
    branches = {f"{side}_branch": helper.make_graph([node("RandomNormalLike", ["a"], side)], side, [], [floats(side)])
                for side in ("then", "else")}
    result = run([node("Neg", ["x"], "a"), node("Abs", ["a"], "b"), node("If", ["yes"], "c", **branches),
                  node("Add", ["b", "c"], "y")], yes=True)
    assert culprits(result) == [] and "selftest.wrong-output" not in alarms(result)
    assert "more than one right result" in words(result["not_checked"])


def test_a_model_of_zero_weights_cannot_pass_an_idle_npu(selftest, shared_models):
    model = ("--model", "/models/faults/dynamic_range.tflite")
    assert selftest(*FAULTY, *model)["status"] == 0
    assert alarms(selftest(*FAULTY, *model, "--option", "fault=zeros")) == ["selftest.wrong-output"]


def test_other_signatures_are_listed_as_not_checked(selftest, shared_models):
    result = selftest(*XNNPACK, "--model", "/models/faults/two_signatures.tflite", system="backends")
    assert "other signatures" in words(result["not_checked"])


def test_too_few_compared_operators_earn_no_pass(selftest, shared_models):
    result = selftest(*FAULTY, "--option", "most_inputs=1", "--model", "/models/face_detection_ptq.tflite")
    assert (result["status"], result["inferences"][0]["result"]) == (3, "not-compared")
