"""Backends that compute rightly pass on real models, and one that computes nothing passes on none."""

import pytest
from doctor import alarms, compile_c, words
from systems import ARMNN, FAULTY, FAULTY_PROVIDER, FAULTY_XNNPACK_PROVIDER, XNNPACK

DEEPLAB = "deeplabv3_mnv2_dm05_pascal_quant"
SSD = "lite-model_ssd_mobilenet_v1_1_metadata_2"
MOVENET = "movenet_single_pose_lightning_ptq"
SMALL = ["face_detection_ptq", "kws_ref_model_float32", "quicksrnetsmall_quantized"]
LSTM = "keras_lstm_mnist_ptq"
PLAIN = [*SMALL, LSTM, DEEPLAB, SSD, MOVENET]
COMPILED = ["/models/ds_cnn_s_npu.tflite", f"/models/{MOVENET}_edgetpu.tflite", "/mnt/ethos_u.tflite"]
ROUNDING = (*FAULTY, "--option", "fault=rounding")
REFERENCE_KERNELS = (*FAULTY, "--option", "fault=reference")
ABOUT_RESULTS = {"selftest.wrong-output", "selftest.outputs-differ"}
# Loaded into the runner, this holds up every process that is given no delegate.
SLOW_CPU = """
#include <string.h>
#include <unistd.h>
__attribute__((constructor)) static void hold(int count, char** words) {
  while (count-- > 0) if (strstr(words[count], "delegate=") != NULL) return;
  pause();
}
"""


def shared(name):
    return "--model", f"/models/{name}.tflite"


def assert_right(result):
    (inference,) = result["inferences"]
    assert (result["status"], inference["result"], inference["compared"]) == (0, "ok", "operators"), inference
    assert (inference["culprits"], inference["not_compared"], ABOUT_RESULTS & set(alarms(result))) == ([], [], set())
    return inference


# A search makes the default comparison first. Arm NN's reference backend takes minutes to search the large models.
@pytest.mark.parametrize("backend, name, options", [
    *[(backend, name, ["--locate"]) for backend in (XNNPACK, ROUNDING) for name in PLAIN],
    *[(ARMNN, name, ["--locate"]) for name in SMALL[:2]],
    (ARMNN, SMALL[2], []),
    (REFERENCE_KERNELS, SMALL[0], ["--locate"])])
def test_a_correct_backend_is_never_called_wrong(selftest, shared_models, backend, name, options):
    inference = assert_right(selftest(*backend, *shared(name), *options, system="backends"))
    assert inference["operators_compared"] == inference["nodes_on_npu"] > 1
    assert inference["sensitivity_ratio"] < 3


@pytest.mark.parametrize("recipe, fault", [(FAULTY_XNNPACK_PROVIDER, "none"), (FAULTY_PROVIDER, "rounding")])
def test_a_correct_provider_is_never_called_wrong(selftest, generated_models, faulty_onnxruntime, recipe, fault):
    result = selftest("--model", "/mnt/net131.onnx", "--locate", "--env", f"STAND_IN_FAULT={fault}", recipe=recipe,
                      system="backends")
    assert assert_right(result)["operators_compared"] > 40


@pytest.mark.parametrize("name", PLAIN)
def test_a_delegate_that_writes_zeros_fails_on_every_model(selftest, shared_models, name):
    result = selftest(*FAULTY, "--option", "fault=zeros", *shared(name))
    (inference,) = result["inferences"]
    assert (result["status"], alarms(result)) == (1, ["selftest.wrong-output"])
    assert len(inference["culprits"]) > inference["operators_compared"] / 2
    assert "from one release" in words(result["findings"][0]) and "work around" not in words(result["findings"][0])


def test_a_provider_that_writes_zeros_fails(selftest, generated_models, faulty_onnxruntime):
    result = selftest("--model", "/mnt/net131.onnx", "--env", "STAND_IN_FAULT=zeros", recipe=FAULTY_PROVIDER,
                      system="backends")
    assert result["status"] == 1 and len(result["inferences"][0]["culprits"]) > 100


@pytest.mark.parametrize("model", COMPILED)
@pytest.mark.parametrize("behaviour, outcome, said", [
    ("hash", "ok", "repeatable and change with the input"),
    ("zeros", "wrong-output", "the same for three"),
    ("random", "wrong-output", "another result the second time"),
    ("complain", "failed", "printed an error")])
def test_a_compiled_model_earns_its_pass(selftest, shared_models, generated_models, model, behaviour, outcome, said):
    result = selftest(*FAULTY, "--option", f"compiled={behaviour}", "--model", model)
    (inference,) = result["inferences"]
    assert (result["status"], inference["result"], inference["compared"]) == (outcome != "ok", outcome, "nothing")
    assert said in inference["detail"] and "cannot be taken apart" in words(result["not_checked"])


def test_a_cpu_that_runs_out_of_time_gives_no_verdict(selftest, generated_models, files):
    compile_c(files / "slow_cpu.so", SLOW_CPU, "-shared", "-fPIC")
    result = selftest(*FAULTY, "--model", "/mnt/net131.tflite", "--timeout", "3",
                      "--env", "LD_PRELOAD=/mnt/slow_cpu.so")
    (inference,) = result["inferences"]
    assert (result["status"], inference["result"]) == (3, "not-compared")
    assert "time ran out in the CPU's run" in inference["detail"]


def test_the_default_takes_few_builds_and_a_limit_of_the_driver_only_adds_some(selftest, generated_models):
    def compared_and_builds(*options):
        result = selftest(*FAULTY, "--model", "/mnt/net251.tflite", "-v", *options)
        return assert_right(result)["operators_compared"], result["stderr"].count("stand-in: build")

    assert compared_and_builds() == (251, 2)
    compared, builds = compared_and_builds("--option", "most_inputs=40")
    assert compared == 251 and 8 < builds < 20


def test_a_model_with_2_gb_of_tensors_is_compared_in_groups(selftest, generated_models):
    result = selftest(*FAULTY, "--model", "/mnt/hog.tflite", "-v")
    assert assert_right(result)["operators_compared"] == 128 and result["stderr"].count("stand-in: build") > 10


def test_the_time_is_split_and_a_model_mostly_on_the_cpu_is_a_warning(selftest, generated_models):
    result = selftest(*FAULTY, "--option", "take=10", "--model", "/mnt/net131.tflite")
    (inference,) = result["inferences"]
    assert (result["status"], alarms(result), inference["operators_compared"]) == (0, ["selftest.mostly-on-cpu"], 10)
    assert inference["fastest_ms"] <= inference["npu_ms"] <= inference["slowest_ms"]
    costliest = inference["time_split"]["costliest_on_cpu"]
    assert len(costliest) == 3 and f"node {costliest[0]['index']} " in result["findings"][0]["explanation"]
    assert min(one["index"] for one in costliest) >= 10


def test_a_budget_makes_a_slow_inference_an_error(selftest):
    slow = ("--delegate", "/mnt/delegate.so", "--option", "mode=slow")
    result = selftest(*slow, "--max-ms", "100")
    assert (result["status"], alarms(result)) == (1, ["selftest.over-budget"])
    assert ("cool" in words(result["findings"][0])) == ("no throttling" not in words(result["findings"][0]))
    assert selftest(*FAULTY, "--max-ms", "60000")["status"] == 0
