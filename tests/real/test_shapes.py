"""Inferred shapes, against the onnx package's own inference on its test models."""

import onnx
import pytest
from shapes import inferred

TYPES = {"FLOAT": "float32", "DOUBLE": "float64"}


def without_shapes(path, inputs_are_constant):
    """The model with no shapes but its inputs'. An export would hold all inputs but the first as constants."""
    model = onnx.load(path)
    graph = model.graph
    del graph.value_info[:]
    for output in graph.output:
        if output.type.HasField("tensor_type"):
            output.type.tensor_type.ClearField("shape")
    if inputs_are_constant and not graph.initializer:
        for number, given in list(enumerate(graph.input))[1:]:
            data = path.parent / f"test_data_set_0/input_{number}.pb"
            if given.type.HasField("tensor_type") and data.exists():
                tensor = onnx.load_tensor(data)
                tensor.name = given.name
                # A few examples' data do not have the shape that their model states.
                if tensor.dims == [size.dim_value for size in given.type.tensor_type.shape.dim]:
                    graph.initializer.append(tensor)
    return model


def described(values):
    found = {}
    for value in values:
        tensor = value.type.tensor_type
        if tensor.HasField("shape"):
            kind = onnx.TensorProto.DataType.Name(tensor.elem_type)
            sizes = [size.dim_value if size.HasField("dim_value") else -1 for size in tensor.shape.dim]
            found[value.name] = TYPES.get(kind, kind.lower()), sizes
    return found


def computed_by_onnx(model):
    """Constants are left out, since their shapes are only read."""
    graph = onnx.shape_inference.infer_shapes(model, data_prop=True).graph
    computed = {name for node in graph.node if node.op_type != "Constant" for name in node.output}
    return described(value for value in [*graph.value_info, *graph.output] if value.name in computed)


def differ(ours, theirs):
    (our_type, our_sizes), (their_type, their_sizes) = ours, theirs
    return our_type not in ("other", their_type) or len(our_sizes) != len(their_sizes) or any(
        min(pair) >= 0 and pair[0] != pair[1] for pair in zip(our_sizes, their_sizes))


@pytest.mark.parametrize("inputs_are_constant", [False, True])
def test_no_shape_differs_and_nine_in_ten_are_known(real, tmp_path, inputs_are_constant):
    sources = sorted(real.glob("models/usr/share/libonnx-testdata/data/*/*/model.onnx"))
    assert len(sources) >= 1072
    models = [without_shapes(path, inputs_are_constant) for path in sources]
    copies = [tmp_path / f"{number}.onnx" for number in range(len(models))]
    for model, copy in zip(models, copies):
        onnx.save(model, copy)

    different, known = [], []
    for source, model, ours in zip(sources, models, inferred(copies)):
        theirs = computed_by_onnx(model)
        # The outputs that the file states also check the shapes that the package cannot tell.
        for name, tensor in [*theirs.items(), *described(onnx.load(source).graph.output).items()]:
            if name in ours and differ(ours[name], tensor):
                different.append((source.parent.name, name, ours[name], tensor))
        known += [name in ours and ours[name][1] == sizes for name, (_, sizes) in theirs.items() if -1 not in sizes]
    print(f"{sum(known)} of {len(known)} shapes are known")
    assert different == []
    assert sum(known) >= 0.9 * len(known) > 1500
