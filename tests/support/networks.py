"""Large models for TensorFlow Lite and ONNX Runtime. Both formats are written from one description.

Operator number 12, if it is a convolution, is called op012_Conv, and so is its result. No name starts with another."""

import struct
from dataclasses import dataclass, field

import numpy
import onnx
from numpy.lib.stride_tricks import sliding_window_view
from onnx import TensorProto, helper, numpy_helper

# Without VNNI, ONNX Runtime's x86 kernels saturate on weights of eight bits. Its quantiser can leave one out, too.
LARGEST_WEIGHT = 63
PROBABILITY = (1 / 256, -128)


@dataclass(eq=False)
class Layer:
    """An operator with its result, which is int8, or float32 without a quantisation. The channels come last."""
    name: str
    kind: str
    inputs: list
    shape: tuple
    quantisation: tuple
    sample: numpy.ndarray = None
    constants: dict = field(default_factory=dict)


def calibrated(*samples):
    """The scale and zero point that spread these values over int8."""
    lowest, highest = min(0, *map(numpy.min, samples)), max(0, *map(numpy.max, samples))
    scale = float(numpy.float32((highest - lowest) / 255))
    return scale, round(-128 - lowest / scale)


class Network:
    """Computes a sample in floats as layers are added, to calibrate them. The sample is noise, as selftest's is."""

    def __init__(self, seed, shape):
        self.random = numpy.random.default_rng(seed)
        sample = self.random.uniform(-1, 1, shape)
        self.input = Layer("input", "Input", [], shape, (1 / 128, 0), sample)
        self.layers = []

    def append(self, kind, inputs, sample, quantisation=None, **constants):
        self.layers.append(Layer(f"op{len(self.layers):03}_{kind}", kind, inputs, sample.shape,
                                 quantisation or calibrated(sample), sample, constants))
        return self.layers[-1]

    def convolve(self, source, channels=None, side=1):
        """It is depthwise if no channels are given. Each channel is normalised, as a folded batch norm leaves it."""
        padded = numpy.pad(source.sample, [(0, 0), (side // 2,) * 2, (side // 2,) * 2, (0, 0)])
        windows = sliding_window_view(padded, (side, side), (1, 2))
        depth = source.shape[3]
        shape = (channels, depth, side, side) if channels else (depth, 1, side, side)
        weights = self.random.integers(-LARGEST_WEIGHT, LARGEST_WEIGHT + 1, shape)
        if channels:
            sums = numpy.tensordot(windows, weights, [(3, 4, 5), (1, 2, 3)])
        else:
            sums = (windows * weights[:, 0]).sum((4, 5))
        scales = self.random.uniform(0.7, 1.3, len(weights)) / sums.std((0, 1, 2))
        bias = self.random.normal(0, 0.3, len(weights)) - sums.mean((0, 1, 2)) * scales
        return self.append("Conv" if channels else "Depthwise", [source], sums * scales + bias,
                           weights=weights.astype("int8"), scales=scales.astype("float32"), bias=bias)

    def swish(self, source):
        gate = self.append("Sigmoid", [source], 1 / (1 + numpy.exp(-source.sample)), PROBABILITY)
        return self.append("Mul", [source, gate], source.sample * gate.sample)

    def residual_block(self, source):
        depth = source.shape[3]
        wide = self.swish(self.convolve(source, 2 * depth))
        narrow = self.convolve(self.swish(self.convolve(wide, side=3)), depth)
        return self.append("Add", [source, narrow], source.sample + narrow.sample)

    def halve(self, source):
        sample = sliding_window_view(source.sample, (2, 2), (1, 2))[:, ::2, ::2].max((4, 5))
        return self.append("MaxPool", [source], sample, source.quantisation)

    def join(self, fine, coarse):
        """TensorFlow Lite wants one quantisation on both sides of a resize and of a concatenation."""
        fine, coarse = self.convolve(fine, 16), self.convolve(coarse, 16)
        fine.quantisation = coarse.quantisation = shared = calibrated(fine.sample, coarse.sample)
        doubled = self.append("Resize", [coarse], coarse.sample.repeat(2, 1).repeat(2, 2), shared)
        return self.append("Concat", [fine, doubled], numpy.concatenate([fine.sample, doubled.sample], 3), shared)

    def classify(self, source):
        rows = self.append("Reshape", [source], source.sample.reshape(-1, source.shape[3]), source.quantisation)
        powers = numpy.exp(rows.sample)
        return self.append("Softmax", [rows], powers / powers.sum(1, keepdims=True), PROBABILITY)


def segmenter(blocks=15, seed=1):
    """A network in the manner of EfficientNet, of 8 operators for each block and 11 more: 30 blocks make 251."""
    network = Network(seed, (1, 32, 32, 3))
    fine = network.convolve(network.input, 16, side=3)
    for _ in range(blocks // 2):
        fine = network.residual_block(fine)
    coarse = network.convolve(network.halve(fine), 24, side=3)
    for _ in range(blocks - blocks // 2):
        coarse = network.residual_block(coarse)
    mixed = network.convolve(network.join(fine, coarse), 16, side=3)
    network.classify(network.convolve(mixed, 8))
    return network


def memory_hog(operators=128, shape=(1, 256, 256, 64)):
    """Operators whose results take 16 MiB each and 2 GiB in all. They are in floats, which are far faster on x86."""
    network = Network(0, (1,))
    last = network.input = Layer("input", "Input", [], shape, None)
    for number in range(operators):
        # The results are -x, -2x, 2x and x in turn, so the values neither grow nor vanish.
        kind, inputs = ("Neg", [last]) if number % 2 == 0 else ("Sub", [last, network.input])
        last = Layer(f"op{number:03}_{kind}", kind, inputs, shape, None)
        network.layers.append(last)
    return network


def quantised_bias(layer):
    scales = layer.constants["scales"] * numpy.float32(layer.inputs[0].quantisation[0])
    return numpy.round(layer.constants["bias"] / scales).astype("int32"), scales


def channels_first(shape):
    return (shape[0], shape[3], *shape[1:3]) if len(shape) == 4 else shape


def name_in_floats(layer):
    return f"dq_{layer.name}" if layer.quantisation else layer.name


class OnnxWriter:
    """Writes the QDQ form, with floats at both ends."""

    def __init__(self):
        self.nodes, self.initialisers = [], []

    def constant(self, name, values):
        self.initialisers.append(numpy_helper.from_array(numpy.asarray(values), name))
        return name

    def node(self, kind, inputs, name, **attributes):
        self.nodes.append(helper.make_node(kind, inputs, [name], name, **attributes))
        return name

    def requantise(self, layer):
        if layer.quantisation is None:
            return
        parameters = [self.constant(f"scale_{layer.name}", numpy.float32(layer.quantisation[0])),
                      self.constant(f"zero_{layer.name}", numpy.int8(layer.quantisation[1]))]
        quantised = self.node("QuantizeLinear", [layer.name, *parameters], f"q_{layer.name}")
        self.node("DequantizeLinear", [quantised, *parameters], f"dq_{layer.name}")

    def per_channel(self, name, values, scales):
        inputs = [self.constant(name, values), self.constant(f"scale_{name}", scales),
                  self.constant(f"zero_{name}", numpy.zeros(len(scales), values.dtype))]
        return self.node("DequantizeLinear", inputs, f"dq_{name}", axis=0)

    def operator(self, layer):
        kind, inputs, attributes = layer.kind, [name_in_floats(source) for source in layer.inputs], {}
        if kind in ("Conv", "Depthwise"):
            weights = layer.constants["weights"]
            inputs += [self.per_channel(f"weights_{layer.name}", weights, layer.constants["scales"]),
                       self.per_channel(f"bias_{layer.name}", *quantised_bias(layer))]
            attributes = {"kernel_shape": weights.shape[2:], "pads": [weights.shape[2] // 2] * 4,
                          "group": len(weights) if kind == "Depthwise" else 1}
            kind = "Conv"
        elif kind == "MaxPool":
            attributes = {"kernel_shape": [2, 2], "strides": [2, 2]}
        elif kind == "Resize":
            inputs += ["", self.constant(f"factors_{layer.name}", numpy.float32([1, 1, 2, 2]))]
        elif kind == "Reshape":
            inputs.append(self.constant(f"shape_{layer.name}", numpy.int64(layer.shape)))
        elif kind in ("Concat", "Softmax"):
            attributes = {"axis": 1}
        self.node(kind, inputs, layer.name, **attributes)
        self.requantise(layer)


def write_onnx(network, path):
    writer = OnnxWriter()
    writer.requantise(network.input)
    for layer in network.layers:
        writer.operator(layer)
    last = network.layers[-1]
    ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, channels_first(layer.shape))]
            for name, layer in (("input", network.input), (name_in_floats(last), last))]
    graph = helper.make_graph(writer.nodes, path.stem, *ends, writer.initialisers)
    model = helper.make_model(graph, ir_version=7, opset_imports=[helper.make_opsetid("", 13)])
    onnx.checker.check_model(model)
    onnx.save(model, path)
    return path


class FlatBuffer:
    """Debian 12's flatc would need the schema, which is only in TensorFlow's source. So a table is a dict from field
    numbers to values, which are numpy scalars, numpy arrays, strings, tables or lists of tables."""

    def __init__(self, identifier, root):
        self.bytes = bytearray(4) + identifier
        self.link(0, root)

    def append(self, data, alignment=4, skew=0):
        self.bytes += bytes(-(len(self.bytes) + skew) % alignment)
        self.bytes += data
        return len(self.bytes) - len(data)

    def link(self, slot, value):
        struct.pack_into("<I", self.bytes, slot, self.place(value) - slot)

    def place(self, value):
        if isinstance(value, dict):
            return self.place_table(value)
        if isinstance(value, str):
            return self.append(struct.pack("<I", len(value)) + value.encode() + b"\0")
        if isinstance(value, numpy.ndarray):
            return self.append(struct.pack("<I", value.size) + value.tobytes(), alignment=16, skew=4)
        start = self.append(struct.pack("<I", len(value)) + bytes(4 * len(value)))
        for number, table in enumerate(value):
            self.link(start + 4 + 4 * number, table)
        return start

    def place_table(self, fields):
        """Every field gets four bytes, which is enough for all that are written here."""
        offsets = {number: 4 + 4 * rank for rank, number in enumerate(fields)}
        slots = [offsets.get(number, 0) for number in range(max(fields, default=-1) + 1)]
        layout = self.append(numpy.uint16([4 + 2 * len(slots), 4 + 4 * len(fields), *slots]).tobytes())
        start = self.append(bytes(4 + 4 * len(fields)))
        struct.pack_into("<i", self.bytes, start, start - layout)
        for number, value in fields.items():
            slot = start + offsets[number]
            if isinstance(value, numpy.generic):
                self.bytes[slot : slot + value.nbytes] = value.tobytes()
            else:
                self.link(slot, value)
        return start


ONE, TWO = numpy.int32(1), numpy.int32(2)
# For each kind, schema.fbs gives the operator's code, its version for int8, the type of its options, and their fields.
TFLITE_OPERATORS = {
    "Add": (0, 2, 11, {}),
    "Concat": (2, 2, 10, {0: numpy.int32(3)}),
    "Conv": (3, 3, 1, {1: ONE, 2: ONE}),
    "Depthwise": (4, 3, 2, {1: ONE, 2: ONE, 3: ONE}),
    "Sigmoid": (14, 2, 0, None),
    "MaxPool": (17, 2, 5, {1: TWO, 2: TWO, 3: TWO, 4: TWO}),
    "Mul": (18, 2, 21, {}),
    "Reshape": (22, 1, 0, None),
    "Softmax": (25, 2, 9, {0: numpy.float32(1)}),
    "Sub": (41, 2, 28, {}),
    "Neg": (59, 1, 0, None),
    "Resize": (97, 2, 74, {})}
TFLITE_TYPES = {"float32": 0, "int32": 2, "uint8": 3, "int8": 9}


class TfliteWriter:
    def __init__(self):
        self.tensors, self.buffers, self.operators, self.results = [], [{}], [], {}

    def tensor(self, name, shape, kind, buffer=0, scales=(), zero=0, axis=0):
        self.tensors.append({0: numpy.int32(shape), 1: numpy.int8(TFLITE_TYPES[kind]), 2: numpy.uint32(buffer),
                             3: name})
        if len(scales):
            self.tensors[-1][4] = {2: numpy.float32(scales), 3: numpy.int64([zero] * len(scales)), 6: numpy.int32(axis)}
        return len(self.tensors) - 1

    def constant(self, name, values, scales=(), axis=0):
        self.buffers.append({0: numpy.frombuffer(values.tobytes(), "uint8")})
        return self.tensor(name, values.shape, values.dtype.name, len(self.buffers) - 1, scales, axis=axis)

    def result(self, layer):
        if layer.quantisation:
            scale, zero = layer.quantisation
            self.results[layer] = self.tensor(layer.name, layer.shape, "int8", scales=[scale], zero=zero)
        else:
            self.results[layer] = self.tensor(layer.name, layer.shape, "float32")
        return self.results[layer]

    def operator(self, layer):
        inputs = [self.results[source] for source in layer.inputs]
        if layer.kind in ("Conv", "Depthwise"):
            order = (0, 2, 3, 1) if layer.kind == "Conv" else (1, 2, 3, 0)
            weights = layer.constants["weights"].transpose(order)
            inputs += [self.constant(f"weights_{layer.name}", weights, layer.constants["scales"], order.index(0)),
                       self.constant(f"bias_{layer.name}", *quantised_bias(layer))]
        elif layer.kind in ("Resize", "Reshape"):
            shape = layer.shape[1:3] if layer.kind == "Resize" else layer.shape
            inputs.append(self.constant(f"shape_{layer.name}", numpy.int32(shape)))
        _, _, options_type, options = TFLITE_OPERATORS[layer.kind]
        self.operators.append({0: numpy.uint32(list(TFLITE_OPERATORS).index(layer.kind)), 1: numpy.int32(inputs),
                               2: numpy.int32([self.result(layer)])})
        if options is not None:
            self.operators[-1].update({3: numpy.uint8(options_type), 4: options})

    def save(self, path, codes, first, last):
        graph = {0: self.tensors, 1: numpy.int32([first]), 2: numpy.int32([last]), 3: self.operators}
        path.write_bytes(FlatBuffer(b"TFL3", {0: numpy.uint32(3), 1: codes, 2: [graph], 4: self.buffers}).bytes)
        return path


def write_tflite(network, path):
    writer = TfliteWriter()
    first = writer.result(network.input)
    for layer in network.layers:
        writer.operator(layer)
    codes = [{0: numpy.int8(code), 2: numpy.int32(version), 3: numpy.int32(code)}
             for code, version, _, _ in TFLITE_OPERATORS.values()]
    return writer.save(path, codes, first, writer.results[network.layers[-1]])


def write_ethos_u_tflite(path):
    """One compiled operator with the inputs that Vela gives it. Debian's TensorFlow Lite refuses Vela's own files."""
    writer = TfliteWriter()
    inputs = [writer.constant(name, numpy.zeros(64, "uint8")) for name in ("command_stream", "flash")]
    inputs += [writer.tensor(name, [1024], "uint8") for name in ("scratch", "scratch_fast")]
    first, last = (writer.tensor(name, [1, 8, 8, 4], "int8", scales=[1 / 128]) for name in ("input", "output"))
    writer.operators.append({1: numpy.int32([*inputs, first]), 2: numpy.int32([last])})
    custom = 32
    return writer.save(path, [{0: numpy.int8(custom), 1: "ethos-u", 3: numpy.int32(custom)}], first, last)
