"""The advice of npu-doctor model can be followed, and its numbers and its picture do not mislead."""

import re
import shlex
import subprocess
from xml.etree import ElementTree

import onnx
import pytest
from doctor import DOCTOR, alarms, doctor, report, write
from models import chain
from onnx import TensorProto, helper

PACK = """
operator_tables:
  - {id: acme, name: Acme RT, npu: Acme NPU, stacks: [acme], format: onnx, releases: ["1"], unlisted: cpu, exact: true,
     source: a test,
     operators: [{types: [Conv, Relu, Add], source: a test}, {types: [Tanh], on: unknown, why: open, source: a test}],
     limits: [{needs: in0.static, why: its shape is open, fix: fix the shapes, source: a test},
              {for: [Conv], needs: "in0.dims[2] <= 16", why: it is over 16 high, source: a test}]}
"""


@pytest.fixture
def acme(tmp_path):
    write(tmp_path / "pack/acme.yaml", PACK)
    return ["--stack", "acme", "--rules", tmp_path / "pack"]


@pytest.fixture
def net(tmp_path):
    return chain(tmp_path / "net.onnx", "Conv", "Relu", "Neg", "Relu")


def test_the_advised_split_leaves_one_partition(net, acme, tmp_path):
    advice, *others = report("model", net, *acme)["findings"][0]["fixes"]
    assert advice["where"] == "pc" and "t2 (float32 1x4x8x8)" in advice["text"]
    assert all(other["text"].startswith("Or ") for other in others)
    done = doctor(*shlex.split(advice["commands"][0])[1:], *acme[2:], cwd=tmp_path)
    assert done.returncode == 0 and "Wrote net-parts/npu.onnx" in done.stdout
    assert sorted(path.name for path in (tmp_path / "net-parts").iterdir()) == ["cpu.onnx", "npu.onnx"]
    assert alarms(report("model", tmp_path / "net-parts/npu.onnx", *acme)) == []


def test_a_split_replaces_no_file(net, acme, tmp_path):
    write(tmp_path / "parts/cpu.onnx", "mine")
    done = doctor("model", net, *acme, "--split", tmp_path / "parts")
    assert done.returncode == 2 and "already there" in done.stderr
    assert [path.read_text() for path in (tmp_path / "parts").iterdir()] == ["mine"]


@pytest.mark.parametrize("types, why", [(["Conv", "Relu"], "no need"), (["Neg"], "known to run on the NPU"),
                                        (["Neg", "Conv"], "already gives all its outputs")])
def test_a_model_that_is_not_split_is_told_why(types, why, acme, tmp_path):
    done = doctor("model", chain(tmp_path / "net.onnx", *types), *acme, "--split", tmp_path / "parts")
    assert done.returncode == 2 and why in " ".join(done.stderr.split()) and not (tmp_path / "parts").exists()


def test_a_split_needs_a_stack(net, tmp_path):
    assert "needs --stack" in doctor("model", net, "--split", tmp_path / "parts").stderr


def test_a_split_does_not_hold_the_weights_in_memory(net, acme, tmp_path):
    megabytes = 128
    model = onnx.load(str(net))
    weights = model.graph.initializer[0]
    weights.ClearField("raw_data")
    weights.dims[0] = (megabytes << 20) // (4 * 4 * 3 * 3)
    weights.data_location = TensorProto.EXTERNAL
    weights.external_data.add(key="location", value="weights")
    net.write_bytes(model.SerializeToString())
    with (tmp_path / "weights").open("wb") as file:
        file.truncate(megabytes << 20)
    done = subprocess.run(["/usr/bin/time", "-f", "%M", DOCTOR, "model", net, *acme, "--split", tmp_path],
                          capture_output=True, text=True, timeout=120)
    assert (tmp_path / "npu.onnx").stat().st_size > megabytes << 20
    assert int(done.stderr.split()[-1]) < megabytes * 1024 / 2


def test_a_reason_gives_the_values_at_hand(acme, tmp_path):
    result = report("model", chain(tmp_path / "net.onnx", "Conv", size=(1, 4, 20, 8)), *acme)
    assert result["findings"][0]["evidence"][0]["text"] == "it is over 16 high; here input 0 is 1x4x20x8"


def test_an_open_size_stays_open_where_shapes_cannot_be_inferred(acme, tmp_path):
    net = chain(tmp_path / "net.onnx", "Relu", "NeverHeardOf", "Conv", "Relu", size=("batch", 4, 8, 8))
    result = report("model", net, *acme)
    assert alarms(result) == ["model.nothing-on-npu"] and "fix the shapes" in result["findings"][0]["fixes"][0]["text"]


def test_unknown_operators_make_a_range_of_partitions(acme, tmp_path):
    net = chain(tmp_path / "net.onnx", "Conv", "Tanh", "Conv")
    assert report("model", net, *acme)["placements"][0]["partition_range"] == [1, 2]
    assert "in 1 to 2 partitions" in doctor("model", net, *acme).stdout
    net = chain(tmp_path / "net.onnx", "Tanh", "Neg", "Tanh")
    assert report("model", net, *acme)["placements"][0]["partitions"] == 0
    assert not re.search(r"0 of 3 operators.* in \d", doctor("model", net, *acme).stdout)


def test_the_json_describes_each_operator(net, acme):
    operators = report("model", net, *acme)["placements"][0]["operators"]
    assert [one["partition"] for one in operators] == [0, 0, None, 1]
    assert operators[0]["work"] == 4 * 8 * 8 * 4 * 3 * 3
    assert [one["shape"] for one in operators[0]["inputs"]] == [[1, 4, 8, 8], [4, 4, 3, 3]]
    assert operators[0]["outputs"] == [{"type": "float32", "shape": [1, 4, 8, 8]}]


def test_no_edge_runs_through_a_box_or_its_reason(acme, tmp_path):
    steps = [("Relu", [0]), ("Neg", [1]), ("Abs", [1]), ("Add", [2, 3]), ("Neg", [4]), ("Max", [2, 5]), ("Add", [1, 6])]
    nodes = [helper.make_node(kind, [f"t{one}" for one in inputs], [f"t{number + 1}"])
             for number, (kind, inputs) in enumerate(steps)]
    ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, 4])] for name in ("t0", "t7")]
    onnx.save(helper.make_model(helper.make_graph(nodes, "net", *ends)), tmp_path / "net.onnx")
    page = doctor("model", tmp_path / "net.onnx", *acme, "--format", "html").stdout
    picture = ElementTree.fromstring(re.search(r'<svg [^>]*"The graph".*?</svg>', page)[0])
    boxes = []
    for group in picture.iter("g"):
        left, top = map(int, re.findall(r"\d+", group.get("transform")))
        width, height = (int(group.find("rect").get(side)) for side in ("width", "height"))
        boxes.append((left, top, top + height))
        notes = group.findall("text[@text-anchor='start']")
        assert bool(notes) == (group.get("class") == "cpu")
        assert all(int(note.get("x")) > width and 0 < int(note.get("y")) < height for note in notes)
    edges = [list(map(int, re.findall(r"\d+", path.get("d")))) for path in picture.iter("path")]
    assert len(boxes) == 7 and len(edges) == 9
    for edge in edges:
        for at in range(0, len(edge) - 2, 2):
            across, down = edge[at:at + 4:2], edge[at + 1:at + 4:2]
            assert not any(max(across) > left and max(down) > top and min(down) < bottom for left, top, bottom in boxes)
