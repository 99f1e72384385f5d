"""Runs models on the CPU with the runtimes of scripts/fetch-runtimes, and with nothing of npu-doctor."""

import ctypes
import subprocess
import tempfile
from ctypes import byref, c_char_p, c_int, c_int64, c_size_t, c_void_p
from pathlib import Path

import numpy
from onnx import mapping


class TensorFlowLite:
    """Debian's build needs a newer C library than this system's, so `program` starts through that system's loader."""

    def __init__(self, system, program):
        library = next(system.glob("usr/lib/*/libtensorflow-lite.so.*"))
        self.command = [next(library.parent.glob("ld-linux*")), "--library-path", library.parent, program, library]

    def run(self, model, inputs, outputs):
        """The bytes of the inputs and of the first outputs. An input that is None is made up."""
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            for number, data in enumerate(inputs):
                if data is not None:
                    (folder / f"in{number}").write_bytes(data)
            subprocess.run([*self.command, model, folder], check=True, timeout=60)
            assert len(list(folder.iterdir())) == len(inputs) + outputs
            return [[(folder / f"{kind}{number}").read_bytes() for number in range(count)]
                    for kind, count in (("in", len(inputs)), ("out", outputs))]


class OnnxRuntime:
    SLOTS = {
        "GetErrorMessage": 2, "CreateEnv": 3, "CreateSession": 7, "Run": 9, "CreateSessionOptions": 10,
        "SetSessionGraphOptimizationLevel": 23, "SetIntraOpNumThreads": 24, "CreateTensorWithDataAsOrtValue": 49,
        "GetTensorMutableData": 51, "GetTensorElementType": 60, "GetDimensionsCount": 61, "GetDimensions": 62,
        "GetTensorTypeAndShape": 65, "CreateCpuMemoryInfo": 69, "ReleaseSession": 95}

    def __init__(self, library):
        get_base = ctypes.CDLL(str(library)).OrtGetApiBase
        get_base.restype = ctypes.POINTER(ctypes.CFUNCTYPE(ctypes.POINTER(c_void_p), c_int))
        self.table = get_base()[0](1)
        only_errors = 3
        self.environment = self.get("CreateEnv", only_errors, b"test")
        self.memory = self.get("CreateCpuMemoryInfo", 0, 0)
        self.options = self.get("CreateSessionOptions")
        # Fused operators would round differently in the whole and in a piece.
        self.call("SetSessionGraphOptimizationLevel", self.options, 0)
        self.call("SetIntraOpNumThreads", self.options, 1)

    def function(self, name, result=c_void_p):
        return ctypes.CFUNCTYPE(result)(self.table[self.SLOTS[name]])

    def call(self, name, *arguments):
        status = self.function(name)(*arguments)
        assert not status, self.function("GetErrorMessage", c_char_p)(c_void_p(status))

    def get(self, name, *arguments, kind=c_void_p):
        result = kind()
        self.call(name, *arguments, byref(result))
        return result

    def tensor_of(self, array):
        return self.get("CreateTensorWithDataAsOrtValue", self.memory, c_void_p(array.ctypes.data),
                        c_size_t(array.nbytes), (c_int64 * array.ndim)(*array.shape), c_size_t(array.ndim),
                        mapping.NP_TYPE_TO_TENSOR_TYPE[array.dtype])

    def array_of(self, tensor):
        about = self.get("GetTensorTypeAndShape", tensor)
        shape = (c_int64 * self.get("GetDimensionsCount", about, kind=c_size_t).value)()
        self.call("GetDimensions", about, shape, c_size_t(len(shape)))
        element = mapping.TENSOR_TYPE_TO_NP_TYPE[self.get("GetTensorElementType", about, kind=c_int).value]
        array = numpy.empty(list(shape), element)
        ctypes.memmove(array.ctypes.data, self.get("GetTensorMutableData", tensor), array.nbytes)
        return array

    def run(self, model, inputs, outputs):
        """`inputs` maps names to arrays, and `outputs` lists names."""
        def texts(names):
            return (c_char_p * len(names))(*(name.encode() for name in names))

        session = self.get("CreateSession", self.environment, bytes(model), self.options)
        given, results = (c_void_p * len(inputs))(*map(self.tensor_of, inputs.values())), (c_void_p * len(outputs))()
        self.call("Run", session, None, texts(inputs), given, c_size_t(len(inputs)), texts(outputs),
                  c_size_t(len(outputs)), results)
        arrays = [self.array_of(c_void_p(result)) for result in results]
        self.function("ReleaseSession", None)(session)
        return arrays
