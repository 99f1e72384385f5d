"""The runner is built without the runtimes' headers, so its own declarations are held against them here."""

import re
from pathlib import Path

from doctor import PROJECT, compile_c

RUNNER = PROJECT / "src/inference/runner"
ONNX_HEADERS = "onnxruntime-headers/usr/include/onnxruntime"


def test_the_runners_declarations_agree_with_the_real_headers(runtimes, files, tmp_path):
    compile_c(tmp_path / "declarations.o", Path(__file__).with_name("declarations.c.in").read_text(),
              "-c", f"-I{RUNNER}", f"-I{files}/include", f"-I{runtimes / ONNX_HEADERS}")


def test_the_runner_calls_only_what_the_stub_libraries_have(tmp_path):
    """The static build would tell too, but only after minutes."""
    listed = re.search(r"set\(functions ([^)]+)\)", (PROJECT / "cmake/runner.cmake").read_text())[1].split()
    stubs = compile_c(tmp_path / "libstubs.so", "".join(f"void {name}(void) {{}}\n" for name in listed),
                      "-w", "-fno-builtin", "-shared", "-nostdlib")
    compile_c(tmp_path / "runner", "", *RUNNER.glob("*.c"), stubs,
              "-Os", "-fno-stack-protector", "-U_FORTIFY_SOURCE", "-nodefaultlibs")
