"""ONNX models with the features that make one hard to take apart. Every description in them says SECRET."""

import numpy
import onnx
from onnx import TensorProto, helper, numpy_helper

SIZE = ["batch", 8]


def weight(name, shape=(8, 8)):
    values = numpy.random.default_rng(list(name.encode())).uniform(-1, 1, shape)
    tensor = numpy_helper.from_array(values.astype("float32"), name)
    tensor.doc_string = "SECRET"
    return tensor


def node(kind, inputs, outputs, **attributes):
    return helper.make_node(kind, inputs.split(), outputs.split(), doc_string="SECRET", **attributes)


def value(name, shape=SIZE, element=TensorProto.FLOAT):
    return helper.make_tensor_value_info(name, element, shape, doc_string="SECRET")


def graph(nodes, inputs, outputs, weights=(), **more):
    return helper.make_graph(nodes, "graph", inputs, outputs, list(weights), doc_string="SECRET", **more)


def model(main, ir_version=8, opset=13, **more):
    made = helper.make_model(main, ir_version=ir_version, doc_string="SECRET", **more,
                             opset_imports=[helper.make_opsetid("", opset), helper.make_opsetid("local", 1)])
    helper.set_model_props(made, {"owner": "SECRET"})
    return made


def branches():
    """Bodies use outer tensors two levels down, and one has a name that the main graph takes later."""
    inner = node("If", "yes", "picked",
                 then_branch=graph([node("MatMul", "a w", "deep", name="a")], [], [value("deep")]),
                 else_branch=graph([node("Neg", "x", "deep")], [], [value("deep")]))
    outer = node("If", "yes", "b",
                 then_branch=graph([inner, node("MatMul", "picked own", "d")], [], [value("d")], [weight("own")]),
                 else_branch=graph([node("Abs", "a", "d")], [], [value("d")]))
    flags = [value(name, [], TensorProto.BOOL) for name in ("go", "again")]
    body = graph([node("Identity", "go", "again"), node("Add", "sum b", "next")],
                 [value("turn", [], TensorProto.INT64), flags[0], value("sum")], [flags[1], value("next")])
    nodes = [node("Relu", "x", "a"), node("Constant", "", "yes", value=numpy_helper.from_array(numpy.array(True))),
             outer, node("Constant", "", "turns", value_int=3), node("Loop", "turns yes a", "c", body=body),
             node("Add", "c b", "d")]
    return model(graph(nodes, [value("x")], [value("d")], [weight("w")]))


def constants():
    """Some constants are computed, and the source already has names of the kind that copies get."""
    sparse = helper.make_sparse_tensor(weight("sparse", [5]), numpy_helper.from_array(numpy.arange(0, 40, 8)), [8, 8])
    nodes = [node("Constant", "", "k", value=weight("held")), node("Transpose", "k", "turned", name="same"),
             node("MatMul", "x turned", "a"), node("MatMul", "a k", "a__1"), node("Shape", "a", "size"),
             node("MatMul", "a__1 sparse", "a__2"), node("Reshape", "a__2 size", "b", name="same__1"),
             node("Split", "b", "left right", axis=1), node("Sub", "left right", "c"),
             node("Shape", "c", "width", start=-1), node("Expand", "c width", "d")]
    return model(graph(nodes, [value("x", [2, 8])], [value("d", [2, 4])], sparse_initializer=[sparse]), opset=15)


def layers(**versions):
    nodes = [node("MatMul", f"t{number} w{number}", f"t{number + 1}") for number in range(4)]
    return model(graph(nodes, [value("t0")], [value("t4")], [weight(f"w{number}") for number in range(4)]), **versions)


def old():
    made = layers(ir_version=3, opset=8)
    made.graph.input.extend(value(tensor.name, [8, 8]) for tensor in made.graph.initializer)
    return made


def functions():
    def function(name, *nodes):
        opsets = [helper.make_opsetid("", 13), helper.make_opsetid("local", 1)]
        return helper.make_function("local", name, ["x"], ["y"], nodes, opsets, doc_string="SECRET")

    inner, other = (function(name, node("Constant", "", "k", value=weight(name)), node("MatMul", "x k", "y"))
                    for name in ("Inner", "Other"))
    outer = function("Outer", node("Inner", "x", "a", domain="local"), node("Relu", "a", "y"))
    nodes = [node("Outer", "x", "a", domain="local"), node("Neg", "a", "b"), node("Other", "b", "y", domain="local")]
    return model(graph(nodes, [value("x")], [value("y")]), functions=[inner, outer, other])


def save_all(folder):
    for make in (branches, constants, old, functions):
        onnx.save(make(), folder / f"{make.__name__}.onnx")
    onnx.save(layers(), str(folder / "external.onnx"), save_as_external_data=True, location="weights", size_threshold=0)
