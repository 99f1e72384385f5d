"""The static binary's selftest, inside systems that have Debian's and Microsoft's real runtimes."""

import numpy
import pytest
from doctor import alarms, words
from models import chain

DELEGATE = ["--delegate", "/mnt/delegate.so"]


def counts(inference):
    return inference["nodes"], inference["nodes_on_npu"], inference["partitions"]


@pytest.mark.parametrize("mode, expected", [("right", (3, 3, 1)), ("rounding", (3, 3, 1)), ("split", (3, 2, 2))])
def test_a_delegate_that_computes_rightly_passes(selftest, mode, expected):
    result = selftest(*DELEGATE, "--option", f"mode={mode}")
    (inference,) = result["inferences"]
    assert (result["status"], inference["result"], counts(inference)) == (0, "ok", expected)
    assert inference["max_difference"] <= 4 and min(inference[key] for key in ("first_run_ms", "npu_ms", "cpu_ms")) > 0


@pytest.mark.parametrize("mode, outcome, rule, said", [
    ("channel", "wrong-output", "selftest.wrong-output", "channel 5 of 16"),
    ("nothing", "not-delegated", "selftest.not-delegated", "no node"),
    ("fail", "failed", None, "running the model failed"),
    ("no-device", "failed", "galcore.no-device", "creating the delegate failed"),
    ("crash", "crashed", None, "SIGSEGV in delegate.so"),
    ("hang", "timed-out", "selftest.timed-out", "before its first run was over")])
def test_each_way_of_going_wrong_is_an_error(selftest, mode, outcome, rule, said):
    result = selftest(*DELEGATE, "--option", f"mode={mode}", "--timeout", "8")
    assert (result["status"], result["inferences"][0]["result"], len(alarms(result))) == (1, outcome, 1)
    assert rule in (None, alarms(result)[0]) and said in words(result["findings"][0])


def test_an_npu_slower_than_the_cpu_is_a_warning(selftest):
    result = selftest(*DELEGATE, "--option", "mode=slow")
    assert (result["status"], alarms(result)) == (0, ["selftest.slower-than-cpu"])


def test_the_runner_has_the_judged_environment(selftest):
    assert "ACME=set" in selftest(*DELEGATE, "--option", "mode=who", "--env", "ACME=set", "-v")["stderr"]


def test_inputs_may_be_raw_or_numpy(selftest, files):
    array = numpy.full((1, 32, 32, 16), 200, "uint8")
    array.tofile(files / "in.raw")
    numpy.save(files / "in.npy", array)
    numpy.save(files / "floats.npy", array.astype("float32"))
    assert [selftest(*DELEGATE, "--input", f"/mnt/{name}")["status"] for name in ("in.raw", "in.npy")] == [0, 0]
    assert "takes uint8" in selftest(*DELEGATE, "--input", "/mnt/floats.npy")["error"]["message"]


def test_a_pack_gives_the_delegate_and_its_options(selftest):
    result = selftest(recipe="format: tflite, delegate: /mnt/delegate.so, options: mode=split")
    assert (result["inferences"][0]["stack"], counts(result["inferences"][0])) == ("acme:rt", (3, 2, 2))


def test_what_cannot_be_run_gives_no_verdict(selftest):
    result = selftest(recipe="why_not: it has an interface of its own, command: acme-run MODEL")
    assert (result["status"], result["inferences"][0]["result"]) == (3, "not-run")
    assert "acme-run MODEL" in words(result["not_checked"])
    assert "TensorFlow Lite" in selftest(*DELEGATE, system="old")["inferences"][0]["detail"]
    assert (selftest()["status"], selftest()["inferences"]) == (3, [])


def test_onnx_runtime_tells_of_a_graph_that_its_provider_splits(selftest, files):
    chain(files / "split.onnx", "Conv", "Sin", "Conv")
    result = selftest("--model", "/mnt/split.onnx",
                      recipe="format: onnx, provider_function: OrtSessionOptionsAppendExecutionProvider_Dnnl")
    (inference,) = result["inferences"]
    assert (inference["result"], counts(inference)) == ("ok", (3, 2, 2)) and inference["max_difference"] < 1e-3


@pytest.mark.parametrize("system", ["old", "newest"])
@pytest.mark.parametrize("version", ["1.10.0", "1.22.0"])
def test_the_runner_drives_old_and_new_onnx_runtimes_on_old_and_new_glibc(selftest, runtimes, system, version):
    library = max(path.name for path in (runtimes / "onnxruntime" / version).iterdir())
    provider = "OrtSessionOptionsAppendExecutionProvider_CPU"
    recipe = f"format: onnx, library: /opt/{version}/{library}, provider_function: {provider}"
    (inference,) = selftest(system=system, recipe=recipe)["inferences"]
    assert inference["result"] == "not-delegated" and inference["cpu_ms"] > 0 and inference["first_run_ms"] > 0
