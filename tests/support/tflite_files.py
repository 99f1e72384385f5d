"""Small TFLite files with several graphs, which no converter on a test machine could write."""

import struct

CODES = {"ADD": 0, "CONV_2D": 3, "RELU": 19, "CUSTOM": 32, "UNIQUE": 103, "IF": 118, "WHILE": 119, "CALL_ONCE": 129,
         "STABLEHLO_COMPOSITE": 206, "STABLEHLO_CASE": 209}
INT8 = 9


def numbers(form, values):
    """A FlatBuffers vector of scalars."""
    return struct.pack(f"<I{len(values)}{form}", len(values), *values)


def _append(out, item):
    """Writes a table (a dict by field number), a vector of tables, a text or a packed vector. Gives its place."""
    out += bytes(-len(out) % 4)
    if isinstance(item, str):
        item = numbers("B", item.encode()) + b"\0"
    start = len(out)
    if isinstance(item, bytes):
        out += item
        return start
    if isinstance(item, list):
        out += struct.pack("<I", len(item))
        values = item
    else:
        count = max(item, default=0) // 2 * 2 + 2
        offsets = [4 + 4 * list(item).index(field) if field in item else 0 for field in range(count)]
        out += struct.pack(f"<{count + 2}H", 2 * count + 4, 4 + 4 * len(item), *offsets)
        start = len(out)
        out += struct.pack("<i", 2 * count + 4)
        values = list(item.values())
    out += bytes(4 * len(values))
    for index, value in enumerate(values):
        slot = start + 4 + 4 * index
        struct.pack_into("<i", out, slot, value if isinstance(value, int) else _append(out, value) - slot)
    return start


def tensor(shape, buffer=0):
    return {0: numbers("i", shape), 1: INT8, 2: buffer, 4: {2: numbers("f", [0.5]), 3: numbers("q", [0])}}


def graph(*steps, size=8):
    """A chain of operators. Each is a type, or a pair of a type and further fields of its table."""
    tensors = [tensor([4, 1, 1, 4], buffer=1)] + [tensor([1, size, size, 4]) for _ in range(len(steps) + 1)]
    operators = []
    for index, step in enumerate(steps, 1):
        kind, fields = (step, {}) if isinstance(step, str) else step
        inputs = [index]
        if kind == "CONV_2D":
            inputs, fields = [index, 0], {3: 1, 4: {1: 1, 2: 1}}
        operators.append({0: list(CODES).index(kind), 1: numbers("i", inputs), 2: numbers("i", [index + 1]), **fields})
    return {0: tensors, 1: numbers("i", [1]), 2: numbers("i", [len(steps) + 1]), 3: operators}


def branch(then, otherwise):
    return "IF", {3: 92, 4: {0: then, 1: otherwise}}


def loop(condition, body):
    return "WHILE", {3: 93, 4: {0: condition, 1: body}}


def composite(name, decomposition):
    return "STABLEHLO_COMPOSITE", {11: 21, 12: {0: name, 1: decomposition}}


def case(*branches):
    return "STABLEHLO_CASE", {11: 23, 12: {0: numbers("i", branches)}}


def tflite(*graphs, signatures=None, compiled_for=None):
    """`signatures` maps keys to graphs. With `compiled_for`, a vendor and a SoC, CUSTOM is LiteRT's DISPATCH_OP."""
    stamp = b"".join(name.encode().ljust(125, b"\0") for name in compiled_for or ())
    model = {0: 3, 1: [{1: "DISPATCH_OP", 3: code} for code in CODES.values()], 2: list(graphs),
             4: [{}, {0: numbers("B", [1] * 16)}, {0: numbers("B", stamp)}],
             6: [{0: "LiteRtStamp", 1: 2}] if compiled_for else [],
             7: [{2: key, 4: number} for key, number in (signatures or {}).items()]}
    out = bytearray(b"\0\0\0\0TFL3")
    struct.pack_into("<I", out, 0, _append(out, model))
    return bytes(out)
