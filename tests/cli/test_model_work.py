"""The shapes and the work of the operators that exporters and quantisers write."""

import json

import numpy
import pytest
from doctor import alarms, report, write
from onnx import helper, mapping, numpy_helper
from shapes import inferred


def floats(*sizes):
    return numpy.ones(sizes, numpy.float32)


def octets(*sizes):
    return numpy.ones(sizes, numpy.uint8)


def integers(values):
    return numpy.array(values, numpy.int64)


def node(kind, inputs, output, **attributes):
    domain, _, name = kind.rpartition(".")
    return helper.make_node(name, inputs, [output], domain={"ms": "com.microsoft"}.get(domain, domain), **attributes)


def model_of(nodes, inputs, constants):
    """`inputs` has an example for each, or the sizes of a float tensor."""
    def declared(name, like):
        if isinstance(like, list):
            return helper.make_tensor_value_info(name, 1, like)
        return helper.make_tensor_value_info(name, mapping.NP_TYPE_TO_TENSOR_TYPE[like.dtype], like.shape)

    graph = helper.make_graph(nodes, "g", [declared(*one) for one in inputs.items()],
                              [helper.make_empty_tensor_value_info(nodes[-1].output[0])],
                              [numpy_helper.from_array(value, name) for name, value in constants.items()])
    sets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=sets, ir_version=8).SerializeToString()


def single(kind, operands, attributes, beside=()):
    """One operator that gives y. `beside` may use the input z, which has 1,000 products with itself."""
    constants = {f"c{at}": value for at, value in enumerate(operands) if at > 0 and value is not None}
    names = ["x"] + [f"c{at}" if f"c{at}" in constants else "" for at in range(1, len(operands))]
    return model_of([*beside, node(kind, names, "y", **attributes)], {"x": operands[0], "z": floats(10, 10)}, constants)


def judged(folder, model, *options, unlisted="cpu"):
    """By a table whose NPU takes only Gemm."""
    table = {"id": "gemm", "name": "a", "npu": "a", "stacks": ["gemm"], "format": "onnx", "exact": True, "source": "a",
             "releases": ["1"], "unlisted": unlisted, "operators": [{"types": ["Gemm"], "source": "a"}]}
    pack = write(folder / "pack/a.yaml", json.dumps({"operator_tables": [table]})).parent
    return report("model", write(folder / "m.onnx", model), "--stack", "gemm", "--rules", pack, *options)


GEMM = [node("Gemm", ["z", "z"], "g")]
Q = [floats(), octets()]  # A scale and a zero point.
# The operator, its inputs and attributes, and the type, the shape and the work of its output.
OPERATORS = [
    ("ms.FusedConv", [floats(1, 3, 8, 8), floats(4, 3, 3, 3)], {"activation": "Relu"}, "float32", [1, 4, 6, 6], 3888),
    ("ms.NhwcConv", [floats(1, 8, 8, 2), floats(4, 3, 3, 2)], {}, "float32", [1, 6, 6, 4], 2592),
    ("ms.QLinearConv", [octets(1, 8, 8, 2), *Q, octets(4, 2, 3, 3), *Q, *Q], {"channels_last": 1},
     "uint8", [1, 6, 6, 4], 2592),
    ("ms.FusedGemm", [floats(8, 5), floats(8, 30)], {"transA": 1, "activation": "Relu"}, "float32", [5, 30], 1200),
    ("ms.QGemm", [octets(5, 8), *Q, octets(30, 8), *Q, None, *Q], {"transB": 1}, "uint8", [5, 30], 1200),
    ("ms.QGemm", [octets(5, 8), *Q, octets(8, 30), *Q], {}, "float32", [5, 30], 1200),
    ("ms.FusedMatMul", [floats(2, 5, 8), floats(2, 7, 8)], {"transB": 1}, "float32", [2, 5, 7], 560),
    ("ms.FusedMatMul", [floats(8, 2, 5), floats(2, 8, 7)], {"transA": 1, "transBatchA": 1}, "float32", [2, 5, 7], 560),
    ("ms.MatMulNBits", [floats(1, 3, 32), octets(8, 1, 16), floats(8)], {"K": 32, "N": 8, "bits": 4, "block_size": 32},
     "float32", [1, 3, 8], 768),
    ("ms.DynamicQuantizeMatMul", [floats(5, 8), octets(8, 30), *Q], {}, "float32", [5, 30], 1200),
    ("ms.MatMulIntegerToFloat", [octets(5, 8), octets(8, 30), floats(), floats()], {}, "float32", [5, 30], 1200),
    ("ms.Attention", [floats(1, 5, 8), floats(8, 24), floats(24)], {"num_heads": 2}, "float32", [1, 5, 8], 960 + 400),
    ("ms.MultiHeadAttention", [floats(1, 5, 8), floats(1, 7, 8), floats(1, 7, 8)], {"num_heads": 2},
     "float32", [1, 5, 8], 560),
    ("Einsum", [floats(2, 5, 8), floats(2, 7, 8)], {"equation": "...id, ...jd -> ...ij"}, "float32", [2, 5, 7], 560),
    ("Einsum", [floats(5, 8), floats(8, 30)], {"equation": "kj,ji"}, "float32", [30, 5], 1200),
    ("LSTM", [floats(5, 1, 8), floats(1, 16, 8), floats(1, 16, 4)], {"hidden_size": 4}, "float32", [5, 1, 1, 4], 960),
    ("ms.QLinearAdd", [octets(4, 1), *Q, octets(3), *Q, *Q], {}, "uint8", [4, 3], 0),
    ("ms.QLinearSigmoid", [octets(4, 3), *Q, *Q], {}, "uint8", [4, 3], 0),
    ("ms.QLinearConcat", [*Q, octets(2, 3), *Q, octets(2, 4), *Q], {"axis": 1}, "uint8", [2, 7], 0),
    ("ms.QLinearGlobalAveragePool", [octets(1, 5, 5, 3), *Q, *Q], {"channels_last": 1}, "uint8", [1, 1, 1, 3], 0),
    ("ms.QLinearAveragePool", [octets(1, 3, 6, 6), *Q, *Q], {"kernel_shape": [2, 2], "strides": [2, 2]},
     "uint8", [1, 3, 3, 3], 0),
    ("MaxPool", [floats(1, 1, 4, 4)], {"kernel_shape": [1, 1], "strides": [2, 2], "ceil_mode": 1},
     "float32", [1, 1, 2, 2], 0),
    ("Resize", [floats(1, 1, 10, 10), None, numpy.array([1, 1, 0.7, 2], numpy.float32)], {},
     "float32", [1, 1, 7, 20], 0),
]


@pytest.mark.parametrize("kind, operands, attributes, element, shape, work", OPERATORS,
                         ids=[row[0] for row in OPERATORS])
def test_an_operator_has_its_shape_and_its_work(tmp_path, kind, operands, attributes, element, shape, work):
    placement = judged(tmp_path, single(kind, operands, attributes, GEMM))["placements"][0]
    assert inferred([tmp_path / "m.onnx"])[0]["y"] == (element, shape)
    assert placement["work_on_npu"] == pytest.approx(1000 / (1000 + work), abs=0.001)


def test_an_unknown_operator_on_the_cpu_makes_the_share_unknown_and_is_a_warning(tmp_path):
    nodes = [*GEMM, node("Gemm", ["g", "z"], "h"), node("acme.Head", ["h"], "y")]
    model = model_of(nodes, {"z": floats(10, 10)}, {})
    result = judged(tmp_path, model, "--fail-on", "warning")
    assert result["placements"][0].get("work_on_npu") is None
    assert (alarms(result), result["status"]) == (["model.work-on-cpu"], 1)
    assert judged(tmp_path, model, unlisted="unknown")["status"] == 3


def test_the_known_sizes_pass_through_a_shape_with_an_open_batch(tmp_path):
    nodes = [node("Shape", ["x"], "all"), node("Slice", ["all", "zero", "two"], "first"),
             node("Concat", ["first", "twenty"], "new", axis=0), node("Reshape", ["x", "new"], "y")]
    constants = {"zero": integers([0]), "two": integers([2]), "twenty": integers([20])}
    path = write(tmp_path / "m.onnx", model_of(nodes, {"x": ["batch", 3, 4, 5]}, constants))
    assert inferred([path])[0]["y"] == ("float32", [-1, 3, 20])


def test_sizes_pass_through_the_expand_that_pytorch_writes(tmp_path):
    nodes = [node("Shape", ["to"], "rank"),
             node("ConstantOfShape", ["rank"], "ones", value=numpy_helper.from_array(integers([1]))),
             node("Mul", ["ones", "minus"], "open"), node("Equal", ["to", "open"], "kept"),
             node("Where", ["kept", "ones", "to"], "sizes"), node("Expand", ["x", "sizes"], "y")]
    constants = {"to": integers([6, -1]), "minus": integers(-1)}
    path = write(tmp_path / "m.onnx", model_of(nodes, {"x": [1, 4]}, constants))
    assert inferred([path])[0]["y"] == ("float32", [6, 4])


def test_an_absurd_rank_stays_unknown(tmp_path):
    nodes = [node("Reshape", ["x", "sizes"], "y"), node("Gather", ["wide", "wide"], "wider")]
    path = write(tmp_path / "m.onnx", model_of(nodes, {"x": [4], "sizes": [10**9], "wide": [1] * 30}, {}))
    assert not {"y", "wider"} & set(inferred([path])[0])


def test_cuts_give_no_verdict_where_most_of_the_work_is_not_placed(tmp_path):
    table = {"id": "gemm", "name": "a", "npu": "a", "stacks": ["gemm"], "format": "onnx", "exact": True, "source": "a",
             "releases": ["1"], "unlisted": "cpu",
             "operators": [{"types": ["Gemm"], "on": "unknown", "why": "nobody knows", "source": "a"}]}
    pack = write(tmp_path / "pack/a.yaml", json.dumps({"operator_tables": [table]})).parent
    nodes = [node("Gemm", ["z", "z"], "a"), node("Sin", ["a"], "b"), node("Gemm", ["b", "z"], "y")]
    model = write(tmp_path / "m.onnx", model_of(nodes, {"z": floats(10, 10)}, {}))
    result = report("model", model, "--stack", "gemm", "--rules", pack)
    assert (result["status"], alarms(result)) == (3, [])


def test_a_dynamic_batch_keeps_a_whole_network_from_the_htp(tmp_path):
    nodes = [node("Conv", [f"t{at}", "w"], f"t{at + 1}") for at in range(20)]
    model = write(tmp_path / "m.onnx", model_of(nodes, {"t0": ["batch", 4, 8, 8]}, {"w": floats(4, 4, 1, 1)}))
    result = report("model", model, "--stack", "qnn:htp")
    assert (result["status"], alarms(result)) == (1, ["model.nothing-on-npu"])
    assert "make_dynamic_shape_fixed" in json.dumps(result["findings"][0]["fixes"])


def test_constants_in_a_branch_on_the_cpu_do_not_count_for_the_npu(tmp_path):
    def branch(name):
        constant = node("Constant", [], f"{name}_c", value=numpy_helper.from_array(floats(1)))
        return helper.make_graph([constant, node("Add", ["x", f"{name}_c"], name)], name, [],
                                 [helper.make_empty_tensor_value_info(name)])

    nodes = [node("If", ["yes"], "y", then_branch=branch("a"), else_branch=branch("b"))]
    model = write(tmp_path / "m.onnx", model_of(nodes, {"x": floats(4), "yes": numpy.array(True)}, {}))
    operators = report("model", model, "--stack", "qnn:htp")["placements"][0]["operators"]
    assert [one["on"] for one in operators] == ["cpu"] * 5
