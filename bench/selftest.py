"""Counts the builds and measures the memory of `selftest`, with a stand-in delegate. `bench/run` starts it."""

import importlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Union

PROJECT = Path(__file__).resolve().parents[1]
MEGABYTE = 1 << 20
sys.path.insert(0, str(PROJECT / "tests/support"))
# The tests' helpers have no type annotations.
systems = importlib.import_module("systems")
networks = importlib.import_module("networks")


def with_descendants(pid: int) -> list[int]:
    children = [int(word) for path in Path(f"/proc/{pid}/task").glob("*/children") for word in path.read_text().split()]
    return [pid, *(one for child in children for one in with_descendants(child))]


def bytes_in_use(pid: int) -> int:
    """The processes' own pages, and the files in memory that they hold, which no process's size shows."""
    total = 0
    files = {}
    for process in with_descendants(pid):
        sizes = dict(line.split(":") for line in Path(f"/proc/{process}/status").read_text().splitlines()
                     if line.startswith("Rss"))
        total += 1024 * sum(int(sizes.get(name, "0").split()[0]) for name in ("RssAnon", "RssFile"))
        for path in Path(f"/proc/{process}/fd").iterdir():
            if os.readlink(path).startswith("/memfd:"):
                files[path.stat().st_ino] = 512 * path.stat().st_blocks
    return total + sum(files.values())


def measure(name: str, folder: Path, *options: Union[str, Path]) -> None:
    command = systems.selftest_command(PROJECT / "build/npu-doctor", *systems.FAULTY, "-v", *options, files=folder)
    peak = 0
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=output)
        while process.poll() is None:
            try:
                peak = max(peak, bytes_in_use(process.pid))
            except OSError:
                pass  # A process ended while it was being read.
            time.sleep(0.002)
        output.seek(0)
        builds = output.read().count(b"stand-in: build")
    print(f"| {name} | {builds} | {peak / MEGABYTE:.0f} MB |", flush=True)


def main() -> None:
    print("| `selftest` of | Builds on the NPU | Memory |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        systems.build_faulty_delegate(folder)
        networks.write_tflite(networks.segmenter(30), folder / "net251.tflite")
        networks.write_tflite(networks.memory_hog(), folder / "hog.tflite")
        for model in sorted(systems.SHARED_MODELS.glob("*.tflite")):
            measure(model.stem, folder, "--model", f"/models/{model.name}")
        for fault in ("none", "garbage", "crash", "fused"):
            measure(f"251 operators with `--locate` and the fault `{fault}`", folder, "--model", "/mnt/net251.tflite",
                    "--locate", "--option", f"fault={fault}", "--option", "at=op100_Depthwise")
        measure("128 operators with 2 GB of tensors", folder, "--model", "/mnt/hog.tflite")


if __name__ == "__main__":
    main()
