"""Placement covers every signature, body and function of a model, and says what a wrapped model is."""

import io
import struct
import zipfile

import numpy
import pytest
from doctor import doctor, export, report
from onnx import AttributeProto, TensorProto, helper, numpy_helper
from tflite_files import branch, case, composite, graph, loop, numbers, tensor, tflite

HTP = "qnn:htp"


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name
    return save


def placed(path, stack="galcore:tflite"):
    return report("model", path, "--stack", stack)["placements"][0]


def outline(placement):
    return [(step["type"], step["on"], step.get("graph")) for step in placement["operators"]]


def said(*arguments):
    result = doctor(*arguments)
    return result.returncode, " ".join((result.stdout + result.stderr).split())


def value(name, shape=None, kind=TensorProto.FLOAT):
    return helper.make_tensor_value_info(name, kind, shape)


def conv(source, result):
    return helper.make_node("Conv", [source, "w"], [result], kernel_shape=[1, 1])


def body(*nodes):
    return helper.make_graph(nodes, "body", [], [value(nodes[-1].output[0])])


def function(name, *nodes):
    return helper.make_function("local", name, ["a", "w"], ["b"], nodes, [helper.make_opsetid("", 13)])


def call(name, source, result, **attributes):
    return helper.make_node(name, [source, "w"], [result], domain="local", **attributes)


def onnx_file(*nodes, functions=(), shape=(1, 4, 8, 8)):
    weights = [numpy_helper.from_array(numpy.ones((4, 4, 1, 1), "float32"), "w")]
    inputs = [value("x", shape), value("c", [], TensorProto.BOOL)]
    main = helper.make_graph(nodes, "main", inputs, [value("y")], weights)
    return helper.make_model(main, functions=functions, opset_imports=[helper.make_opsetid("", 13)]).SerializeToString()


def branching_onnx():
    choice = helper.make_node("If", ["c"], ["u"], then_branch=body(conv("t", "r")), else_branch=body(conv("t", "r")))
    return onnx_file(conv("x", "t"), choice, conv("u", "y"))


def task(members, compression=zipfile.ZIP_STORED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def test_every_signature_is_judged_and_has_its_own_partitions(saved):
    content = tflite(graph("CONV_2D"), graph("CONV_2D", "UNIQUE"), signatures={"small": 0, "large": 1})
    placement = placed(saved("m.tflite", content))
    assert outline(placement) == [("CONV_2D", "npu", None), ("CONV_2D", "npu", "signature large"),
                                  ("UNIQUE", "cpu", "signature large")]
    assert placement["partitions"] == 2


def test_a_delegate_enters_bodies_but_graphs_that_no_inference_runs_are_left_out(saved):
    content = tflite(graph(branch(1, 2)), graph("CONV_2D"), graph(loop(3, 2)), graph("RELU"), graph("UNIQUE"))
    assert outline(placed(saved("m.tflite", content))) == [
        ("IF", "cpu", None), ("CONV_2D", "npu", "the then branch of node 0"),
        ("WHILE", "cpu", "the else branch of node 0"), ("RELU", "npu", "the condition of node 2")]


def test_each_branch_of_a_case_is_judged(saved):
    placement = placed(saved("m.tflite", tflite(graph(case(1, 2)), graph("RELU"), graph("UNIQUE"))))
    assert [step[:2] for step in outline(placement)] == [("STABLEHLO_CASE", "cpu"), ("RELU", "npu"), ("UNIQUE", "cpu")]


@pytest.mark.parametrize("name, inner, on", [("odml.l2_norm", "UNIQUE", "npu"), ("acme.block", "RELU", "npu"),
                                             ("acme.block", "UNIQUE", "unknown")])
def test_a_composite_is_taken_whole_or_goes_with_its_decomposition(saved, name, inner, on):
    placement = placed(saved("m.tflite", tflite(graph("RELU", composite(name, 1), "RELU"), graph(inner))), HTP)
    assert [step["on"] for step in placement["operators"]] == ["npu", on, "npu", on]
    assert on != "npu" or placement["partitions"] == 1


def test_onnx_bodies_stay_on_the_cpu_and_their_work_counts(saved):
    placement = placed(saved("m.onnx", branching_onnx()), HTP)
    assert outline(placement) == [("Conv", "npu", None), ("If", "cpu", None), ("Conv", "npu", None),
                                  ("Conv", "cpu", "the else branch of node 1"),
                                  ("Conv", "cpu", "the then branch of node 1")]
    assert placement["work_on_npu"] == 0.5


def test_functions_are_inlined_with_the_attributes_of_each_call(saved):
    strided = conv("a", "b")
    strided.attribute.append(AttributeProto(name="strides", ref_attr_name="step", type=AttributeProto.INTS))
    choice = helper.make_node("If", ["c"], ["y"], then_branch=body(call("Inner", "u", "r")),
                              else_branch=body(helper.make_node("Relu", ["u"], ["r"])))
    functions = [function("Inner", strided), function("Outer", conv("a", "t"), call("Inner", "t", "b", step=[2, 2]))]
    placement = placed(saved("m.onnx", onnx_file(call("Outer", "x", "u"), choice, functions=functions)), HTP)
    assert [step["type"] for step in placement["operators"]] == ["Conv", "Conv", "If", "Relu", "Conv"]
    assert placement["partitions"] == 1
    assert placement["work_on_npu"] == pytest.approx((64 + 16) / (64 + 16 + 16), abs=1e-5)


def test_a_function_that_calls_itself_gets_no_verdict(saved):
    content = onnx_file(call("F", "x", "y"), functions=[function("F", call("F", "a", "b"))])
    status, text = said("model", saved("m.onnx", content), "--stack", HTP)
    assert status == 3 and "nested too deeply" in text


def test_a_precompiled_litert_file_is_read_for_its_vendor(saved):
    ours = saved("q.tflite", tflite(graph("CUSTOM"), compiled_for=("Qualcomm", "V75")))
    placement = placed(ours, HTP)
    assert not placement["predicted"] and outline(placement) == [("DISPATCH_OP", "npu", None)]
    theirs = saved("m.tflite", tflite(graph("CUSTOM"), compiled_for=("MediaTek", "mt6989")))
    for path, stack, target in ((ours, "galcore:tflite", "Qualcomm V75"), (theirs, HTP, "MediaTek mt6989")):
        status, text = said("model", path, "--stack", stack)
        assert status == 1 and target in text


@pytest.mark.parametrize("padding", [b"", b"\0\0"])
def test_the_models_in_a_task_bundle_are_judged(saved, padding):
    inner = task({"b.tflite": tflite(graph("UNIQUE"))})
    content = task({"labels.txt": b"cat", "a.tflite": tflite(graph("CONV_2D")), "inner.task": inner})
    assert outline(placed(saved("m.task", padding + content))) == [("CONV_2D", "npu", None),
                                                                   ("UNIQUE", "cpu", "inner.task/b.tflite")]


@pytest.mark.parametrize("name, content, advice", [
    ("m.ort", b"\x14\0\0\0ORTM" + bytes(32), "the .onnx file"), ("m.litertlm", b"LITERTLM" + bytes(32), "the .tflite"),
    ("m.task", task({"a.tflite": tflite(graph("RELU"))}, zipfile.ZIP_DEFLATED), "unzip")], ids=["ort", "lm", "task"])
def test_a_wrapper_that_is_not_read_is_named(saved, name, content, advice):
    status, text = said("model", saved(name, content))
    assert status == 3 and advice in text


def test_a_bundle_gives_the_same_placement(tmp_path):
    nxp, ti = export("common-model-cut", tmp_path / "nxp"), export("ti-image-healthy", tmp_path / "ti")
    branching = tflite(graph(branch(1, 2)), graph("CONV_2D"), graph("UNIQUE"))
    for board, name, content in ((nxp, "if.tflite", branching), (ti, "if.onnx", branching_onnx()),
                                 (nxp, "m.task", task({"a.tflite": branching, "b.tflite": branching}))):
        (board / name).write_bytes(content)
        assert doctor("capture", board, "--model", f"/{name}", "-o", tmp_path / "b.tar.xz").returncode == 0
        direct = report("check", board, "--model", f"/{name}")["placements"]
        assert report("check", tmp_path / "b.tar.xz")["placements"] == direct
        assert "graph" in direct[0]["operators"][-1]


def shared_lists():
    """Every operator is the same table, whose list of inputs is long."""
    count = 1000
    start = struct.pack("<I4s6HiIIII", 20, b"TFL3", 10, 12, 4, 0, 8, 0, 12, 3, 4, 1, 16)
    main = struct.pack("<6HiI", 12, 8, 0, 0, 0, 4, 12, 4)
    operators = numbers("I", [4 * (count - index) + 8 for index in range(count)])
    return start + main + operators + struct.pack("<4HiI", 8, 8, 0, 4, 8, 4) + numbers("i", [-1] * count)


@pytest.mark.parametrize("name, content, problem", [
    ("m.tflite", tflite({0: [tensor([1] * 65)]}), "65 dimensions"),
    ("m.tflite", tflite({0: [tensor([2 ** 30] * 3)]}), "larger than any memory"),
    ("m.tflite", shared_lists(), "longer than the file"),
    ("m.tflite", tflite(graph(branch(1, 7)), graph("RELU")), "a graph that is not there"),
    ("m.onnx", onnx_file(conv("x", "y"), shape=[1] * 65), "over 64 dimensions")],
    ids=["rank", "size", "shared", "graph", "onnx"])
def test_an_impossible_model_is_refused(saved, name, content, problem):
    status, text = said("model", saved(name, content))
    assert status == 2 and problem in text
