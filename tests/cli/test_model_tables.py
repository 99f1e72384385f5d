"""What the operator tables of TI, NXP, Rockchip and Coral say of one operator, release by release."""

import numpy
import onnx
import pytest
from doctor import report
from networks import TfliteWriter
from onnx import TensorProto, helper, numpy_helper

IMAGE = (1, 4, 8, 8)
TFLITE_CODES = {"ADD": 0, "AVERAGE_POOL_2D": 1, "FULLY_CONNECTED": 9, "RESHAPE": 22, "SOFTMAX": 25, "PAD": 34,
                "TRANSPOSE": 39}


def onnx_operator(path, kind, shape=IMAGE, inputs=("x",), quantised=False, **attributes):
    nodes = [helper.make_node(kind, inputs, ["y"], **attributes)]
    constants = []
    if quantised:
        constants = [numpy_helper.from_array(numpy.float32(0.1), "scale")]
        nodes = [helper.make_node("QuantizeLinear", ["input", "scale"], ["stored"]),
                 helper.make_node("DequantizeLinear", ["stored", "scale"], ["x"]), *nodes]
    first = helper.make_tensor_value_info("input" if quantised else "x", TensorProto.FLOAT, shape)
    last = helper.make_tensor_value_info("y", TensorProto.FLOAT, None)
    graph = helper.make_graph(nodes, kind, [first], [last], constants)
    onnx.save(helper.make_model(graph, ir_version=6, opset_imports=[helper.make_opsetid("", 11)]), path / "m.onnx")
    return path / "m.onnx"


def tflite_operator(path, kind, shape, result, constant=None, element="int8"):
    """Without a constant, the operator takes its input twice."""
    writer = TfliteWriter()
    first = writer.tensor("x", shape, element, scales=[0.1])
    second = first if constant is None else writer.constant("c", numpy.int32(constant))
    last = writer.tensor("y", result, element, scales=[0.1])
    writer.operators.append({0: numpy.uint32(0), 1: numpy.int32([first, second]), 2: numpy.int32([last])})
    code = TFLITE_CODES[kind]
    return writer.save(path / "m.tflite", [{0: numpy.int8(code), 2: numpy.int32(1), 3: numpy.int32(code)}], first, last)


def placement(model, stack, release=None):
    return report("model", model, "--stack", stack, *(["--sdk", release] if release else []))["placements"][0]


def place(model, stack, release=None):
    return placement(model, stack, release)["operators"][-1]["on"]


@pytest.mark.parametrize(
    "kind, options, expected",
    [
        ("ReduceSum", {"axes": [3]}, ["cpu", "unknown", "npu"]),
        ("Min", {"inputs": ["x", "x"]}, ["cpu", "unknown", "npu"]),
        ("Sub", {"inputs": ["x", "x"]}, ["cpu", "npu", "npu"]),
        ("GlobalAveragePool", {"shape": (1, 4, 32, 32)}, ["npu", "npu", "npu"]),
        ("GlobalAveragePool", {"shape": (1, 4, 32, 33)}, ["unknown", "unknown", "cpu"]),
        ("Transpose", {"shape": (2,) * 6, "perm": [5, 0, 1, 2, 3, 4]}, ["npu", "npu", "cpu"]),
        ("Transpose", {"shape": (2,) * 6, "perm": [0, 1, 5, 2, 3, 4]}, ["npu", "npu", "npu"]),
    ],
)
def test_tidl_follows_its_releases(tmp_path, kind, options, expected):
    model = onnx_operator(tmp_path, kind, **options)
    assert [place(model, "tidl", release) for release in ("11.0", "11.1", "11.2")] == expected


@pytest.mark.parametrize(
    "kind, options, release, named",
    [
        ("Softmax", {"axis": 1}, "10.1", False),
        ("Softmax", {"axis": 1}, "11.2", False),
        ("MaxPool", {"kernel_shape": [5, 5], "strides": [2, 2]}, "11.0", False),
        ("Neg", {}, "10.0", False),
        ("Neg", {}, "10.1", True),
        ("Neg", {"quantised": True}, "10.1", False),
        ("GlobalAveragePool", {"shape": (1, 4, 64, 64)}, "11.2", True),
        ("GlobalAveragePool", {"shape": (1, 4, 64, 64), "quantised": True}, "11.2", False),
    ],
)
def test_tis_optimizer_is_named_only_where_it_helps(tmp_path, kind, options, release, named):
    result = placement(onnx_operator(tmp_path, kind, **options), "tidl", release)
    assert result["operators"][-1]["on"] != "npu"
    assert ("tidl_onnx_model_optimizer" in str(result)) == named


@pytest.mark.parametrize(
    "kind, result, constant, stack, release, expected",
    [
        ("RESHAPE", (1, 256), [1, 256], "etnaviv", "25.0.7", "cpu"),
        ("RESHAPE", (1, 256), [1, 256], "etnaviv", None, "npu"),
        ("RESHAPE", (1, 256), [1, 256], "ethosu-accel", None, "cpu"),
        ("SOFTMAX", IMAGE, None, "ethosu-accel", None, "cpu"),
        ("ADD", IMAGE, None, "ethosu-accel", None, "npu"),
        ("ADD", IMAGE, None, "rocket", None, "npu"),
        ("AVERAGE_POOL_2D", IMAGE, None, "rocket", None, "cpu"),
        ("PAD", (1, 6, 10, 8), [[0, 0], [1, 1], [1, 1], [0, 0]], "etnaviv", "25.0.7", "npu"),
        ("PAD", (1, 5, 9, 8), [[0, 0], [0, 1], [0, 1], [0, 0]], "etnaviv", "25.0.7", "cpu"),
        ("PAD", (1, 5, 9, 8), [[0, 0], [0, 1], [0, 1], [0, 0]], "etnaviv", "26.1.6", "npu"),
        ("PAD", (1, 5, 9, 8), [[0, 0], [0, 1], [0, 1], [0, 0]], "neutron", "6.6.23", "cpu"),
        ("PAD", (1, 5, 9, 8), [[0, 0], [0, 1], [0, 1], [0, 0]], "neutron", None, "npu"),
        ("PAD", (1, 4, 8, 16), [[0, 0], [0, 0], [0, 0], [0, 8]], "neutron", "6.6.23", "npu"),
        ("PAD", (1, 4, 8, 16), [[0, 0], [0, 0], [0, 0], [0, 8]], "neutron", None, "npu"),
    ],
)
def test_teflon_and_neutron_follow_their_releases(tmp_path, kind, result, constant, stack, release, expected):
    assert place(tflite_operator(tmp_path, kind, IMAGE, result, constant), stack, release) == expected


def test_neutron_takes_uint8(tmp_path):
    assert place(tflite_operator(tmp_path, "ADD", IMAGE, IMAGE, element="uint8"), "neutron") == "npu"


def test_a_product_of_two_activations_has_no_weights_to_freeze(tmp_path):
    result = str(placement(tflite_operator(tmp_path, "FULLY_CONNECTED", (8, 8), (8, 8)), "ethosu"))
    assert "multiplies two tensors" in result and "freeze" not in result


@pytest.mark.parametrize("side, channels, expected", [(24, 144, "npu"), (40, 64, "cpu"), (224, 3, "unknown")])
def test_the_edge_tpu_refuses_the_large_transposes_of_a_detectors_head(tmp_path, side, channels, expected):
    model = tflite_operator(tmp_path, "TRANSPOSE", (1, side, side, channels), (1, channels, side, side), [0, 3, 1, 2])
    assert place(model, "coral") == expected
