"""Small ONNX models for the tests."""

import numpy
import onnx
from onnx import TensorProto, helper, numpy_helper


def context_binary(architecture):
    """A QNN context binary for one Hexagon version, reduced to its header and the options of one graph."""
    options = f"Vrv2.25.0.240728104910_97711\0OpO=2;min_arch={architecture};vtcm_mb=2;\0"
    return b"\0\0\0\2\0\0\0\2" + bytes(64) + options.encode()


def chain(path, *types, size=(1, 4, 8, 8), weight=0.125):
    """These operators one after another, in floats. Only the input has a shape."""
    nodes, weights = [], [numpy_helper.from_array(numpy.full((4, 4, 3, 3), weight, "float32"), "w")]
    for number, kind in enumerate(types):
        convolution = {"pads": [1] * 4, "kernel_shape": [3, 3]} if kind == "Conv" else {}
        nodes.append(helper.make_node(kind, [f"t{number}", *["w"] * bool(convolution)], [f"t{number + 1}"],
                                      f"n{number}", **convolution))
    ends = [[helper.make_tensor_value_info(f"t{number}", TensorProto.FLOAT, shape)]
            for number, shape in ((0, size), (len(types), None))]
    model = helper.make_model(helper.make_graph(nodes, "chain", *ends, weights), ir_version=6,
                              opset_imports=[helper.make_opsetid("", 11)])
    path.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(model, path)
    return path
