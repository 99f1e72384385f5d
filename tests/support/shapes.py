"""The types and shapes that npu-doctor infers for ONNX files."""

import os
import subprocess

from doctor import PROJECT

DRIVER = os.environ.get("PRINT_SHAPES", PROJECT / "build/tests/print_shapes")


def inferred(paths):
    """For each file, the type and the sizes of each tensor whose rank is known. An unknown size is -1."""
    found = {str(path): {} for path in paths}
    for line in subprocess.check_output([DRIVER, *found], text=True).splitlines():
        path, name, kind, sizes = line.split("\t")
        found[path][name] = kind, [int(size) for size in sizes.split()]
    return list(found.values())
