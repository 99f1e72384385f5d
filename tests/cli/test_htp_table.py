"""The conditions of ONNX Runtime's QNN provider on the HTP. Each refusal stands beside a graph that is taken."""

from dataclasses import dataclass

import numpy
import onnx
import pytest
from doctor import report
from onnx import helper, numpy_helper

IMAGE = (1, 2, 4, 4)


@dataclass
class Operand:
    """An input of an operator. One that has a `stored` type reaches it through a DequantizeLinear."""

    values: numpy.ndarray
    constant: bool
    stored: str = None
    axis: int = None


def given(*shape, kind="float32", stored=None, axis=None):
    return Operand(numpy.ones(shape, stored or kind), False, stored, axis)


def weights(*shape, stored=None, axis=None):
    return Operand(numpy.ones(shape, stored or "float32"), True, stored, axis)


def fixed(values, kind="int64"):
    return Operand(numpy.array(values, kind), True)


class Graph:
    def __init__(self):
        self.nodes, self.inputs, self.constants = [], [], []

    def node(self, kind, inputs, **attributes):
        domain, _, name = kind.rpartition(".")
        output = f"t{len(self.nodes)}"
        self.nodes.append(helper.make_node(name, inputs, [output], domain=domain, **attributes))
        return output

    def tensor(self, operand):
        """The name of an operand, which may be the name of an earlier result already."""
        if isinstance(operand, str):
            return operand
        made = numpy_helper.from_array(operand.values, f"v{len(self.inputs) + len(self.constants)}")
        if operand.constant:
            self.constants.append(made)
        else:
            self.inputs.append(helper.make_tensor_value_info(made.name, made.data_type, operand.values.shape))
        if operand.stored is None:
            return made.name
        if operand.axis is None:
            return self.node("DequantizeLinear", [made.name, *self.scale(operand.stored)])
        scale = self.scale(operand.stored, operand.values.shape[operand.axis])
        return self.node("DequantizeLinear", [made.name, *scale], axis=operand.axis)

    def scale(self, stored, shape=()):
        return [self.tensor(fixed(numpy.ones(shape), "float32")), self.tensor(fixed(numpy.zeros(shape), stored))]

    def add(self, kind, *operands, **attributes):
        return self.node(kind, [self.tensor(operand) for operand in operands], **attributes)

    def quantise(self, name, stored):
        return self.node("QuantizeLinear", [name, *self.scale(stored)])

    def save(self, path):
        outputs = [helper.make_empty_tensor_value_info(self.nodes[-1].output[0])]
        graph = helper.make_graph(self.nodes, "graph", self.inputs, outputs, self.constants)
        onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)]), path)


def single(kind, *operands, **attributes):
    graph = Graph()
    result = graph.add(kind, *operands, **attributes)
    if operands[0].stored and not kind.startswith("Arg"):
        graph.quantise(result, operands[0].stored)
    return graph


def u8(*shape):
    return given(*shape, stored="uint8")


def convolution(kind="Conv", stored="int8", axis=0, source=weights):
    return single(kind, u8(*IMAGE), source(2, 2, 3, 3, stored=stored, axis=axis))


def batch_norm(data, scale):
    return single("BatchNormalization", given(*IMAGE, stored=data), weights(2, stored=scale),
                  weights(2, stored="int32"), weights(2), weights(2))


def reflect(*pads):
    return single("Pad", given(3, 2), fixed(pads), mode="reflect")


def half_pad(value):
    return single("Pad", given(3, 2, kind="float16"), fixed([0, 1, 0, 0]), fixed(value, "float16"))


def nearest(rounding, coordinates):
    return single("Resize", given(1, 2, 4), "", fixed([1, 1, 2], "float32"), nearest_mode=rounding,
                  coordinate_transformation_mode=coordinates)


def cubic(width):
    return single("Resize", given(1, 2, 4, width), "", fixed([1, 1, 0.5, 0.5], "float32"), mode="cubic")


def lstm(*lengths):
    return single("LSTM", given(3, 2, 4), weights(1, 8, 4), weights(1, 8, 2), "", fixed(lengths, "int32"),
                  hidden_size=2)


def roi_align(**attributes):
    return single("RoiAlign", given(*IMAGE), weights(1, 4), fixed([0]), sampling_ratio=1, **attributes)


def reshaped_softmax(shape):
    graph = Graph()
    graph.add("Softmax", graph.add("Reshape", given(*IMAGE), shape))
    return graph


def quantised_chain(*steps):
    """Each step is a type and its further operands, and is followed by a QuantizeLinear."""
    graph = Graph()
    result = graph.quantise(graph.add("Relu", u8(*IMAGE)), "uint8")
    for kind, *operands in steps:
        floats = graph.node("DequantizeLinear", [result, *graph.scale("uint8")])
        result = graph.quantise(graph.add(kind, floats, *operands), "uint8")
    return graph


def six_dimensions(first, *operands, perm, **attributes):
    graph = Graph()
    graph.add("Reshape", graph.add("Transpose", graph.add(first, *operands, **attributes), perm=perm), fixed([-1]))
    return graph


def places(graph, folder):
    graph.save(folder / "m.onnx")
    return report("model", folder / "m.onnx", "--stack", "qnn:htp")["placements"][0]["operators"]


ONE = weights(stored="uint8")
INDICES = given(1, kind="int64")
# Each has words of the reason, a graph that is refused, and a like one that is taken.
PAIRS = [
    ("along axis 0", convolution(axis=2), convolution(axis=-4)),
    ("along axis 1", convolution("ConvTranspose"), convolution("ConvTranspose", axis=1)),
    ("come at run time", convolution(source=given), convolution(source=given, axis=None)),
    ("uint16 weights", convolution(stored="uint16"), convolution(stored="int16")),
    ("uint16 weights", *(single("MatMul", u8(2, 4), weights(4, 3, stored=kind, axis=1))
                         for kind in ("uint16", "int8"))),
    ("one row", *(single("Gemm", u8(2, 4), u8(4, 3), weights(rows, 3, stored="int32")) for rows in (2, 1))),
    ("these types", batch_norm("uint8", "int8"), batch_norm("uint16", "int8")),
    ("these types", batch_norm("uint8", "uint16"), batch_norm("uint8", "uint8")),
    ("at most 4", single("ArgMax", u8(1, *IMAGE)), single("ArgMax", u8(*IMAGE))),
    ("at most 5", *(single("ReduceSum", u8(*more, *IMAGE), fixed([-1])) for more in ([2, 2], [2]))),
    ("at most 5", *(single("Expand", u8(1, 3), fixed([2] * count + [1])) for count in (5, 4))),
    ("only if they are quantised", *(single("Expand", given(1, kind=kind), fixed([2])) for kind in ("int8", "int32"))),
    ("float64", single("Relu", given(4, kind="float64")), single("Relu", given(4, kind="float16"))),
    ("a shape depends", reshaped_softmax(given(2, kind="int64")), reshaped_softmax(fixed([2, 16]))),
    ("a shape depends", *(single("Squeeze", u8(*IMAGE), axes) for axes in (INDICES, fixed([0])))),
    ("a shape depends", *(single("Unsqueeze", u8(*IMAGE), axes) for axes in (INDICES, fixed([0])))),
    ("at run time", *(single("Tile", given(4), repeats) for repeats in (INDICES, fixed([2])))),
    ("must be constants", single("Clip", given(4), "", given()), single("Clip", given(4), "", weights())),
    ("must be constants", *(single("ReduceMax", given(4), axes) for axes in (INDICES, fixed([0])))),
    ("over no axis", *(single("ReduceSum", given(4), fixed([]), noop_with_empty_axes=noop) for noop in (1, 0))),
    ("cannot be negative", reflect(0, -1, -1, 0), reflect(0, 1, 1, 0)),
    ("must be smaller", reflect(0, 0, 0, 2), reflect(2, 1, 2, 1)),
    ("only with 0", half_pad(1), half_pad(0)),
    ("needs align_corners", nearest("round_prefer_ceil", "half_pixel"), nearest("round_prefer_ceil", "align_corners")),
    ("pytorch_half_pixel", nearest("floor", "pytorch_half_pixel"), nearest("floor", "half_pixel")),
    ("whole size", cubic(5), cubic(6)),
    ("one length", lstm(3, 2), lstm(3, 3)),
    ("output_half_pixel", roi_align(), roi_align(coordinate_transformation_mode="output_half_pixel")),
    ("alpha and beta", single("LRN", given(*IMAGE), size=3, beta=0.0), single("LRN", given(*IMAGE), size=3)),
    ("at least two", single("Mean", given(4)), single("Mean", given(4), given(4))),
    ("are empty", single("Concat", given(0), given(0), axis=0), single("Concat", given(0), given(4), axis=0)),
    ("out of range", single("Gather", given(4), fixed([4])), single("Gather", given(4), fixed([-4, 3]))),
    ("matrix products", *(single("Einsum", given(2, 2, 2), given(2, 2, 2), equation=equation)
                          for equation in ("bQd,bKd->bKQ", "bQd, bKd -> bQK"))),
]
TAKEN = {
    "inverse": single("com.microsoft.Inverse", u8(2, 2)),
    "tan": single("Tan", u8(4)),
    "norm": single("ReduceL2", u8(4)),
    "einsum": single("Einsum", u8(2, 2, 2, 2), u8(2, 2, 2, 2), equation="bchq,bkhc->bkhq"),
    "gelu": quantised_chain(("Div", ONE), ("Erf",), ("Add", ONE)),
    "shuffle": six_dimensions("Reshape", given(16, 4), fixed([1, 2, 2, 2, 2, 4]), perm=[0, 2, 1, 3, 4, 5]),
    "gather": six_dimensions("Gather", given(2, 2, 2, 3, 4), fixed([[0, 1], [2, 3]]), axis=4, perm=[0, 1, 2, 4, 3, 5]),
}


@pytest.mark.parametrize("words, refused, taken", PAIRS, ids=[pair[0] for pair in PAIRS])
def test_a_condition_of_a_builder(tmp_path, words, refused, taken):
    operators = places(refused, tmp_path)
    assert {operator["on"] for operator in operators} == {"cpu"}
    assert any(words in operator["reason"] for operator in operators)
    assert {operator["on"] for operator in places(taken, tmp_path)} == {"npu"}


@pytest.mark.parametrize("name", TAKEN)
def test_what_is_fused_or_computed_in_floats_is_taken(tmp_path, name):
    assert {operator["on"] for operator in places(TAKEN[name], tmp_path)} == {"npu"}


def test_erf_outside_a_gelu_is_refused(tmp_path):
    assert [operator["on"] for operator in places(quantised_chain(("Erf",)), tmp_path)] == ["npu"] * 3 + ["cpu"] * 3


def test_six_dimensions_are_not_promised_unless_one_can_be_dropped(tmp_path):
    graph = six_dimensions("Reshape", given(16, 4), fixed([2] * 6), perm=[0, 2, 1, 3, 4, 5])
    assert {operator["on"] for operator in places(graph, tmp_path)} == {"unknown"}
