import os
import subprocess
from pathlib import Path

import awkward_onnx
import pytest
from cpu_runtimes import OnnxRuntime, TensorFlowLite
from doctor import compile_c, parsed, write
from networks import memory_hog, segmenter, write_ethos_u_tflite, write_onnx, write_tflite
from pieces import ask
from systems import (PACK, SHARED_MODELS, build_faulty_delegate, build_faulty_onnxruntime, host_libraries, prepared_by,
                     selftest_command)


@pytest.fixture(scope="session")
def runtimes():
    return prepared_by("fetch-runtimes")


@pytest.fixture(scope="session")
def files(runtimes, tmp_path_factory):
    """Appears as /mnt."""
    folder = tmp_path_factory.mktemp("mnt")
    folder.chmod(0o755)
    (folder / "include").mkdir()
    for name in ("tensorflow", "flatbuffers"):
        (folder / "include" / name).symlink_to(runtimes / "newest/usr/include" / name)
    compile_c(folder / "delegate.so", Path(__file__).with_name("stand_in_delegate.c.in").read_text(),
              "-O3", "-shared", "-fPIC", f"-I{folder}/include", "-lm")
    build_faulty_delegate(folder)
    return folder


@pytest.fixture(scope="session")
def faulty_onnxruntime(files):
    """Adds the library that the rows FAULTY_PROVIDER and FAULTY_XNNPACK_PROVIDER name."""
    build_faulty_onnxruntime(files)


@pytest.fixture(scope="session")
def generated_models(files):
    """Adds net131, net251 and hog to /mnt, each as .tflite and .onnx, and ethos_u.tflite."""
    for name, network in {"net131": segmenter(15), "net251": segmenter(30), "hog": memory_hog()}.items():
        write_tflite(network, files / f"{name}.tflite")
        write_onnx(network, files / f"{name}.onnx")
    write_ethos_u_tflite(files / "ethos_u.tflite")


@pytest.fixture(scope="session")
def shared_models():
    """Appears as /models."""
    if not SHARED_MODELS.is_dir():
        pytest.skip(f"{SHARED_MODELS} is absent")
    return SHARED_MODELS


@pytest.fixture(scope="session")
def selftest_binary(board_binary):
    """The static binary is slow to build, so NPU_DOCTOR_QUICK may name a dynamic build to run in its place."""
    quick = os.environ.get("NPU_DOCTOR_QUICK")
    return Path(quick).resolve() if quick else board_binary(os.uname().machine)


@pytest.fixture(scope="session")
def selftest(files, selftest_binary):
    """Runs the command and returns its report. The folder `out` appears as /out, and can be written."""

    def run(*options, system="newest", recipe=None, out=None):
        if system == "old" and host_libraries(selftest_binary):
            pytest.skip("the runner of a dynamic build needs a newer C library")
        if recipe:
            write(files / "pack/acme.yaml", PACK % recipe)
            options += ("--rules", "/mnt/pack")
        command = selftest_command(selftest_binary, "--format", "json", *options, system=system, files=files, out=out)
        return parsed(subprocess.run(command, capture_output=True, text=True, timeout=300))

    return run


@pytest.fixture(scope="session")
def tflite(runtimes, tmp_path_factory):
    program = tmp_path_factory.mktemp("tflite") / "run"
    compile_c(program, Path(__file__).with_name("run_tflite.c.in").read_text(), "-std=gnu11", "-ldl")
    return TensorFlowLite(runtimes / "newest", program)


@pytest.fixture(scope="session")
def onnxruntime(runtimes):
    return OnnxRuntime(next((runtimes / "onnxruntime/1.22.0").iterdir()))


@pytest.fixture(scope="session")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    awkward_onnx.save_all(folder)
    for kind in ("onnx", "tflite"):
        ask(sample=kind, to=folder / f"sample.{kind}")
    return folder
