"""The models that the tests take apart, and ways to look into the pieces."""

import json
import os
import struct
import subprocess

import numpy
import pytest
from doctor import PROJECT
from onnx import mapping

DRIVER = os.environ.get("WRITE_PIECE", PROJECT / "build/tests/write_piece")
SHARED = PROJECT.parent / "shared/models"
REAL_TFLITE = [
    "deeplabv3_mnv2_dm05_pascal_quant", "face_detection_ptq", "keras_lstm_mnist_ptq", "kws_ref_model_float32",
    "lite-model_ssd_mobilenet_v1_1_metadata_2", "movenet_single_pose_lightning_ptq", "quicksrnetsmall_quantized",
    "faults/dynamic_range", "faults/two_signatures", "faults/work_inside_if"]
REAL_ONNX = ["ceil_pool", "dynamic_batch", "dynamic_quantised", "float_conv", "fused_conv", "int4_matmul",
             "local_function", "qoperator", "softmax_on_channels", "work_inside_if"]


def ask(**request):
    done = subprocess.run([DRIVER], input=json.dumps(request, default=str), capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def find(name, generated):
    if (generated / name).exists():
        return generated / name
    if not SHARED.is_dir():
        pytest.skip(f"there is no {SHARED}")
    return SHARED / name


class Table:
    """Just enough of FlatBuffers to see what a file holds."""

    def __init__(self, data, offset=0):
        self.data = data
        self.start = offset + self.read("I", offset)

    def read(self, kind, position):
        return struct.unpack_from("<" + kind, self.data, position)[0]

    def position(self, slot):
        vtable = self.start - self.read("i", self.start)
        offset = self.read("H", vtable + 4 + 2 * slot) if 4 + 2 * slot < self.read("H", vtable) else 0
        return offset and self.start + offset

    def number(self, slot):
        return self.position(slot) and self.read("I", self.position(slot))

    def elements(self, slot, width):
        if not self.position(slot):
            return range(0)
        first = self.position(slot) + self.number(slot) + 4
        return range(first, first + width * self.read("I", first - 4), width)

    def content(self, slot):
        return self.data[self.elements(slot, 1).start:self.elements(slot, 1).stop]

    def tables(self, slot):
        return [Table(self.data, position) for position in self.elements(slot, 4)]


def tflite_tensors(path):
    """For each graph, the name and the data of each tensor."""
    model = Table(path.read_bytes())
    buffers = model.tables(4)
    return [[(tensor.content(3), buffers[tensor.number(2)].content(0)) for tensor in graph.tables(0)]
            for graph in model.tables(2)]


def made_up(value):
    declared = value.type.tensor_type
    shape = [dimension.dim_value or 2 for dimension in declared.shape.dim]
    numbers = numpy.random.default_rng(0).uniform(0, 100, shape)
    return numpy.array(numbers, mapping.TENSOR_TYPE_TO_NP_TYPE[declared.elem_type])
