"""In real runtimes, the two files of `model --split` give in turn exactly what the whole model gives."""

import json

import onnx
import pytest
from doctor import report, write
from networks import segmenter, write_onnx, write_tflite
from onnx import TensorProto, helper
from pieces import REAL_ONNX, REAL_TFLITE, Table, find, made_up, tflite_tensors

MOST_CUTS = 5


def table_refusing(folder, kind, refused, types):
    """A stack that takes every type of the model but one."""
    table = {"id": "acme", "name": "Acme RT", "npu": "Acme NPU", "stacks": ["acme"], "format": kind, "releases": ["1"],
             "unlisted": "cpu", "source": "a test", "qdq_groups": kind == "onnx",
             "custom_operators": sorted(types),
             "operators": [{"types": sorted(types - {refused}) or ["none"], "source": "a test"}]}
    write(folder / "pack/acme.yaml", json.dumps({"operator_tables": [table]}))
    return ["--stack", "acme", "--rules", folder / "pack"]


def splits_of(source, folder):
    """The paths of the two parts, for real stacks and for cuts at several types of operators."""
    kind = source.suffix[1:]
    placements = report("model", source)["placements"]
    types = {one["type"] for one in placements[0]["operators"]}
    stacks = [["--stack", one["stack"]] for one in placements if one["partitions"] > 1]
    for number, refused in enumerate(sorted(types)[::len(types) // MOST_CUTS + 1]):
        stacks.append(table_refusing(folder / f"table{number}", kind, refused, types))
    for number, stack in enumerate(stacks):
        parts = folder / f"parts{number}"
        result = report("model", source, *stack, "--split", parts)
        if result["status"] == 2:
            assert "was not split: " in result["error"]["message"] and not parts.exists()
            continue
        assert report("model", parts / f"npu.{kind}", *stack)["placements"][0]["partitions"] == 1, stack
        yield parts / f"npu.{kind}", parts / f"cpu.{kind}"


def ends_of_tflite(path):
    """The names of the inputs, and those of the outputs."""
    graph, tensors = Table(path.read_bytes()).tables(2)[0], tflite_tensors(path)[0]
    return [[tensors[graph.read("i", at)][0] for at in graph.elements(slot, 4)] for slot in (1, 2)]


def check_tflite(source, runtime, folder):
    """Gives the number of splits that were checked."""
    splits = list(splits_of(source, folder))
    inputs, outputs = ends_of_tflite(source)
    given, expected = runtime.run(source, [None] * len(inputs), len(outputs))
    for parts in splits:
        values = dict(zip(inputs, given))
        for part in parts:
            takes, gives = ends_of_tflite(part)
            values.update(zip(gives, runtime.run(part, [values[name] for name in takes], len(gives))[1]))
        assert [name for name, data in zip(outputs, expected) if values[name] != data] == [], parts
    return len(splits)


def ends_of_onnx(path):
    graph = onnx.load(str(path), load_external_data=False).graph
    stored = {tensor.name for tensor in graph.initializer}
    return [value for value in graph.input if value.name not in stored], [value.name for value in graph.output]


def check_onnx(source, runtime, folder):
    splits = list(splits_of(source, folder))
    inputs, outputs = ends_of_onnx(source)
    given = {value.name: made_up(value) for value in inputs}
    expected = runtime.run(source, given, outputs)
    for parts in splits:
        values = dict(given)
        for part in parts:
            takes, gives = ends_of_onnx(part)
            values.update(zip(gives, runtime.run(part, {value.name: values[value.name] for value in takes}, gives)))
        for name, array in zip(outputs, expected):
            assert (values[name].shape, values[name].tobytes()) == (array.shape, array.tobytes()), parts
    return len(splits)


@pytest.mark.parametrize("name", REAL_TFLITE)
def test_published_tflite(name, generated, tflite, tmp_path):
    splits = check_tflite(find(f"{name}.tflite", generated), tflite, tmp_path)
    assert splits > 0 or name.startswith("faults/")


@pytest.mark.parametrize("name", ["sample", "branches", "constants", "old", "functions", "external",
                                  *(f"faults/{name}" for name in REAL_ONNX)])
def test_awkward_onnx(name, generated, onnxruntime, tmp_path):
    check_onnx(find(f"{name}.onnx", generated), onnxruntime, tmp_path)


def test_a_quantised_network_is_cut_between_its_units(tflite, onnxruntime, tmp_path):
    network = segmenter(blocks=2)
    write_tflite(network, tmp_path / "net.tflite")
    write_onnx(network, tmp_path / "net.onnx")
    assert check_tflite(tmp_path / "net.tflite", tflite, tmp_path / "tflite") > 1
    assert check_onnx(tmp_path / "net.onnx", onnxruntime, tmp_path / "onnx") > 1
    for path in tmp_path.glob("onnx/parts*/npu.onnx"):
        graph = onnx.load(str(path)).graph
        quantised = {node.output[0] for node in graph.node if node.op_type == "QuantizeLinear"}
        assert {value.name for value in graph.output} <= quantised


def test_no_head_and_no_input_is_lost(onnxruntime, tmp_path):
    """The model has an early output, an input that only its end reads, and an output that is a shape."""
    steps = [("Relu", ["x"], "early"), ("Neg", ["early"], "a"), ("Relu", ["early"], "b"), ("Neg", ["b"], "c"),
             ("Add", ["a", "late"], "one"), ("Add", ["c", "x"], "two"), ("Shape", ["b"], "size")]
    floats = {name: helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, 4])
              for name in ("x", "late", "early", "one", "two")}
    graph = helper.make_graph(
        [helper.make_node(kind, inputs, [output]) for kind, inputs, output in steps], "heads",
        [floats["x"], floats["late"]],
        [floats["early"], floats["one"], floats["two"], helper.make_tensor_value_info("size", TensorProto.INT64, [2])])
    source = tmp_path / "heads.onnx"
    onnx.save(helper.make_model(graph, ir_version=6, opset_imports=[helper.make_opsetid("", 11)]), source)
    assert check_onnx(source, onnxruntime, tmp_path) > 1
    stack = table_refusing(tmp_path, "onnx", "Neg", {kind for kind, _, _ in steps})
    first, second = report("model", source, *stack, "--split", tmp_path / "out")["placements"][0]["split"]
    assert [one["name"] for one in first["inputs"]] == ["x"]
    assert [one["name"] for one in first["outputs"]] == ["early", "b"]
    assert {one["name"] for one in second["inputs"]} == {"x", "late", "early", "b"}
    assert [one["name"] for one in second["outputs"]] == ["one", "two", "size"]
