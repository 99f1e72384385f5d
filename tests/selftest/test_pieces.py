"""Real runtimes accept random pieces of models, which compute exactly what their operators did inside the whole."""

import random

import awkward_onnx
import onnx
import pytest
from onnx import mapping, numpy_helper
from pieces import REAL_ONNX, REAL_TFLITE, Table, ask, find, made_up, tflite_tensors


def section_of(graph, operators):
    return [operators, [tensor for number in operators for tensor in graph["operators"][number]["outputs"]]]


def pieces_of(graph, seed, count):
    """Every operator in a section of its own, a single operator, and then sections that overlap and have gaps."""
    chance, numbers = random.Random(seed), range(len(graph["operators"]))
    yield [section_of(graph, [number]) for number in numbers]
    yield [section_of(graph, [chance.choice(numbers)])]
    for _ in range(count):
        starts = chance.choices(numbers, k=chance.randint(1, 4))
        yield [section_of(graph, [start, *(later for later in numbers[start + 1:start + 8] if chance.random() < 0.7)])
               for start in starts]


def check_tflite_holds_nothing_else(source, graph, piece, path):
    steps = [graph["operators"][number] for operators, _ in piece for number in operators]
    (before, *bodies_before), (after, *bodies) = tflite_tensors(source), tflite_tensors(path)
    used = {before[tensor] for step in steps for tensor in step["inputs"] + step["outputs"] if tensor >= 0}
    assert used <= set(after) and not any(data for _, data in set(after) - used)
    assert all(body in bodies_before for body in bodies)
    assert bool(bodies) == any(step["type"] in ("IF", "WHILE") for step in steps)
    written = path.read_bytes()
    assert all(buffer.elements(0, 1).start % 16 == 0 for buffer in Table(written).tables(4))
    if len(steps) == 1:
        kept = [data for tensors in (after, *bodies) for _, data in tensors]
        foreign = [data for _, data in before if len(set(data[:64])) > 16 and data not in kept]
        assert not any(data[:64] in written for data in foreign)
        # Each channel may have a scale and a zero point, and takes at least one weight.
        assert len(written) < 4000 + 3 * sum(map(len, kept))


@pytest.mark.parametrize("name", ["sample", *REAL_TFLITE])
def test_pieces_of_tflite(name, generated, tflite, tmp_path):
    source, path = find(f"{name}.tflite", generated), tmp_path / "piece.tflite"
    graph = ask(model=source)
    _, computed = section_of(graph, range(len(graph["operators"])))
    inner = [tensor for tensor in computed if tensor not in graph["outputs"]]
    inputs, outputs = tflite.run(source, [None] * len(graph["inputs"]), len(graph["outputs"]))
    ask(model=source, more=inner, to=path)
    _, exposed = tflite.run(path, inputs, len(outputs) + len(inner))
    assert exposed[:len(outputs)] == outputs
    values = dict(zip(graph["inputs"] + graph["outputs"] + inner, inputs + exposed))
    for piece in pieces_of(graph, name, 3):
        given = ask(model=source, piece=piece, to=path)["inputs"]
        wanted = [tensor for _, tensors in piece for tensor in tensors]
        _, results = tflite.run(path, [values[tensor] for tensor in given], len(wanted))
        assert [tensor for tensor, result in zip(wanted, results) if result != values[tensor]] == [], piece
        check_tflite_holds_nothing_else(source, graph, piece, path)


def values_in_whole(source, graph, onnxruntime, path):
    """By the tensor's number. The outputs are added without npu-doctor."""
    model = onnx.load(str(source))
    names = {number: name for step, node in zip(graph["operators"], model.graph.node)
             for number, name in zip(step["outputs"], node.output)}
    declared = {value.name for value in model.graph.output}
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names.values() if name not in declared)
    onnx.save(model, path)
    inputs = {value.name: made_up(value) for value in model.graph.input[:len(graph["inputs"])]}
    results = onnxruntime.run(path, inputs, list(names.values()))
    return dict(zip([*graph["inputs"], *names], [*inputs.values(), *results]))


def check_onnx_holds_nothing_else(model, node_names):
    """Every initializer and every further node serves an operator of the piece."""
    def read_in(nodes):
        for node in nodes:
            yield from node.input
            for attribute in node.attribute:
                yield from read_in(attribute.g.node)

    read = set(read_in(model.graph.node))
    assert {tensor.name for tensor in model.graph.initializer} <= read
    assert {tensor.values.name for tensor in model.graph.sparse_initializer} <= read
    assert all(node.name in node_names or read & set(node.output) for node in model.graph.node)
    assert b"SECRET" not in model.SerializeToString() and not model.graph.value_info


def check_onnx_is_valid(model):
    """The checker wants a shape for each input and output of the main graph, which a runtime does not."""
    for value in (*model.graph.input, *model.graph.output):
        value.type.tensor_type.elem_type = value.type.tensor_type.elem_type or onnx.TensorProto.FLOAT
        value.type.tensor_type.shape.SetInParent()
    model.ir_version = min(model.ir_version, onnx.IR_VERSION)
    onnx.checker.check_model(model)


@pytest.mark.parametrize("name", ["sample", "branches", "constants", "old", "functions", "external",
                                  *(f"faults/{name}" for name in REAL_ONNX)])
def test_pieces_of_onnx(name, generated, onnxruntime, tmp_path):
    source, path = find(f"{name}.onnx", generated), tmp_path / "piece.onnx"
    graph = ask(model=source)
    values = values_in_whole(source, graph, onnxruntime, path)
    types = [(number, mapping.NP_TYPE_TO_TENSOR_TYPE[array.dtype]) for number, array in values.items()]
    for piece in pieces_of(graph, name, 4 if "/" in name else 20):
        answer = ask(model=source, piece=piece, types=types, to=path)
        model = onnx.load(str(path), load_external_data=False)
        inputs = {value.name: values[number] for value, number in zip(model.graph.input, answer["inputs"])}
        results = onnxruntime.run(path, inputs, [value.name for value in model.graph.output])
        wanted = [values[tensor] for _, tensors in piece for tensor in tensors]
        assert [(one.shape, one.tobytes()) for one in results] == [(one.shape, one.tobytes()) for one in wanted], piece
        names = [node.name for node in model.graph.node]
        assert all(names) and len(set(names)) == len(names)
        assert [name for name in names if name in answer["nodes"]] == answer["nodes"]
        assert len(answer["nodes"]) == sum(len(operators) for operators, _ in piece)
        check_onnx_holds_nothing_else(model, answer["nodes"])
        check_onnx_is_valid(model)


@pytest.mark.parametrize("name, sections, copies", [
    ("functions", [[0], [0]], {"Inner": 1, "Other": 0}),
    ("constants", [[3], [0, 3], [0, 1]], {"held": 1}),
    ("external", [[1], [1, 2]], {"w0": 0, "w1": 1, "w2": 1, "w3": 0})])
def test_onnx_weights_are_stored_once_or_not_at_all(name, sections, copies, generated, tmp_path):
    source, path = generated / f"{name}.onnx", tmp_path / "piece.onnx"
    graph = ask(model=source)
    ask(model=source, piece=[section_of(graph, operators) for operators in sections], to=path)
    stored = {one: path.read_bytes().count(numpy_helper.to_array(awkward_onnx.weight(one)).tobytes()) for one in copies}
    assert stored == copies
