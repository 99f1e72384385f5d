"""Runs `selftest` inside a system that has real inference runtimes."""

import os
import re
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from doctor import PROJECT

SHARED_MODELS = PROJECT.parent / "shared/models"
STAND_INS = PROJECT / "tests/selftest"
# A pack with one stack, whose row in the table `selftest` is filled in.
PACK = """
accelerators:
  - {id: acme, title: Acme, when: {platform.running: true}, runtimes: [{id: rt, installed: {platform.running: true}}]}
tables: [{id: selftest, extends: true, rows: [{stack: "acme:rt", %s}]}]
"""
# The system "backends" has these.
XNNPACK = ("--delegate", "/usr/lib/delegates/xnnpack.so")
ARMNN = ("--delegate", "/usr/lib/delegates/armnn.so", "--option", "backends=CpuRef")
# These need the stand-ins to be built into the folder that appears as /mnt. The last two are rows for PACK.
FAULTY = ("--delegate", "/mnt/faulty.so")
FAULTY_PROVIDER = ("format: onnx, library: /mnt/faulty_onnxruntime.so, "
                   "provider_function: OrtSessionOptionsAppendExecutionProvider_StandIn")
FAULTY_XNNPACK_PROVIDER = FAULTY_PROVIDER + "Xnnpack"


@cache
def prepared_by(script):
    """The folder that one of the project's scripts fills and prints."""
    return Path(subprocess.check_output([PROJECT / "scripts" / script], text=True).strip())


def system_root(system):
    return prepared_by("build-backends") if system == "backends" else prepared_by("fetch-runtimes") / system


@cache
def host_libraries(binary):
    """The loader and the libraries with which this machine would start a program. A static one has none."""
    listing = subprocess.run(["ldd", binary], capture_output=True, text=True).stdout
    return [Path(path) for path in re.findall(r"(/\S+) \(0x", listing)]


def start_words(libraries):
    """A dynamic build gets its libraries from its loader's option, which the runner does not inherit."""
    if not libraries:
        return ["/npu-doctor"]
    loader = next(path.name for path in libraries if path.name.startswith("ld-"))
    return [f"/.host/{loader}", "--library-path", "/.host", "/npu-doctor"]


def selftest_command(binary, *options, system="newest", files=None, out=None):
    """The command line that runs `BINARY selftest OPTIONS` in the system "newest", "old" or "backends".

    /mnt is `files`, /opt has Microsoft's builds of ONNX Runtime, /models the shared models if they are there, and
    /real the published ones. Only /dev and /out, which is `out`, can be written, so a self-test that wrote another
    file would fail. bwrap passes no signal on: to interrupt the program, signal bwrap's child."""
    libraries = host_libraries(binary)
    read_only = {
        **{f"/{path.name}": path for path in system_root(system).iterdir()
           if path.name in ("usr", "lib", "lib64", "etc")},
        **{f"/.host/{path.name}": path for path in libraries},
        "/opt": prepared_by("fetch-runtimes") / "onnxruntime",
        "/real": prepared_by("fetch-real-inputs") / "models",
        "/sys": "/sys",
        "/npu-doctor": binary}
    if SHARED_MODELS.is_dir():
        read_only["/models"] = SHARED_MODELS
    if files:
        read_only["/mnt"] = files
    mounts = [word for inside, outside in read_only.items() for word in ("--ro-bind", outside, inside)]
    if out:
        mounts += ["--bind", out, "/out"]
    words = ["bwrap", *mounts, "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/dev/shm", "--remount-ro", "/",
             "--clearenv", *start_words(libraries), "selftest", *options]
    return [os.fspath(word) for word in words]


def build_faulty_delegate(folder):
    """Its options are described in its source."""
    root = system_root("newest")
    with TemporaryDirectory() as include:
        # The system's own include folder may hold the headers of another C library.
        Path(include, "tensorflow").symlink_to(root / "usr/include/tensorflow")
        subprocess.run(["gcc", "-O2", "-shared", "-fPIC", f"-I{include}", "-xc", STAND_INS / "faulty_delegate.c.in",
                        "-xnone", *root.glob("usr/lib/*/libtensorflow-lite.so"), "-o", folder / "faulty.so"],
                       check=True)


def build_faulty_onnxruntime(folder):
    """It is for the system "backends". Its variables are described in its source."""
    root = system_root("backends")
    subprocess.run(["g++", "-std=c++20", "-Og", "-shared", "-fPIC", f"-I{root}/include", "-xc++",
                    STAND_INS / "faulty_onnxruntime.cpp.in", "-xnone", "-Wl,--no-as-needed",
                    *root.glob("usr/lib/*/libonnxruntime.so"), "-o", folder / "faulty_onnxruntime.so"], check=True)
