"""The packs' own rows of the table `selftest`, against mocks of the vendors' interfaces around the real runtimes."""

import re
import shutil
from functools import cache
from pathlib import Path

import pytest
import yaml
from doctor import PROJECT, alarms, compile_c, write
from models import chain

NXP = ("nxp", "galcore:onnxruntime")
NEUTRON = ("nxp", "neutron:tflite")
TI = ("ti", "tidl:onnxruntime")
QUALCOMM = ("qualcomm", "hexagon:qnn-htp")
PLUG_IN = "libonnxruntime_providers_qnn.so"
FOLDER = "option artifacts_folder=/mnt/providers/net/artifacts"


def source(name):
    return Path(__file__).with_name(name).read_text()


@pytest.fixture(scope="module")
def folder(files):
    """Appears as /mnt/providers."""
    return files / "providers"


@pytest.fixture(scope="module")
def mock(runtimes, files, folder):
    """Builds the mock of this name, and gives the options with which the loader finds it first."""
    flags = ["-shared", "-fPIC", "-w", f"-I{runtimes}/onnxruntime-headers/usr/include/onnxruntime"]
    real = min((runtimes / "newest").glob("usr/lib/*/libonnxruntime.so.*")).relative_to(runtimes / "newest")

    @cache
    def build(name):
        if name == "PLUG_IN":
            compile_c(folder / name / PLUG_IN, source("plug_in_provider.c.in"), *flags)
        else:
            compile_c(folder / name / real.name, source("vendor_runtime.c.in"), *flags, f"-D{name}",
                      f'-DREAL="/{real}"')
        return "--env", f"LD_LIBRARY_PATH=/mnt/providers/{name}"

    return build


@pytest.fixture
def stack(selftest, folder):
    """Runs a stack's rows as those of an accelerator that every machine has. `changes` go into each row."""

    def run(which, *options, **changes):
        vendor, name = which
        tables = yaml.safe_load((PROJECT / "rules" / vendor / "measuring.yaml").read_text())["tables"]
        rows = [{**row, "stack": "acme:rt", **changes}
                for table in tables if table["id"] == "selftest" for row in table["rows"] if row["stack"] == name]
        always = {"platform.running": True}
        write(folder / "pack/acme.yaml", yaml.safe_dump({
            "accelerators": [{"id": "acme", "title": "Acme", "when": always,
                              "runtimes": [{"id": "rt", "installed": always}]}],
            "tables": [{"id": "selftest", "extends": True, "rows": rows}]}))
        return selftest("--rules", "/mnt/providers/pack", "-v", *options)

    return run


@pytest.fixture
def model(folder):
    chain(folder / "net.onnx", "Conv", "Neg")
    return "--model", "/mnt/providers/net.onnx"


@pytest.fixture
def artifacts(folder):
    """Writes a compiled model of two nodes, whose compiler saw this many."""

    def make(nodes=1, name="net"):
        chain(folder / name / "model/net.onnx", "Conv", "Neg")
        write(folder / name / "artifacts/allowedNode.txt", "1\n1\n0\n")
        write(folder / name / "artifacts/onnxrtMetaData.txt", f"numGraphNodes={nodes}\n0:subGraphName=subgraph_0\n")
        write(folder / name / "artifacts/subgraph_0_tidl_net.bin", bytes.fromhex("190724200000000001000000"))
        write(folder / name / "artifacts/subgraph_0_tidl_io_1.bin", bytes([1]) + bytes(94615))
        return "--model", f"/mnt/providers/{name}"

    return make


def given(result):
    """What the mock was given in a self-test that passed."""
    assert [inference["result"] for inference in result["inferences"]] == ["ok"], result["inferences"]
    return set(re.findall(r"\bgiven ((?:option|entry|level|device|no) .*)", result["stderr"]))


def why_not_run(result):
    assert (result["status"], alarms(result)) == (3, [])
    assert {inference["result"] for inference in result["inferences"]} == {"not-run"}
    return result["inferences"][-1]["detail"]


@pytest.mark.parametrize("interface, expected", [("VSINPU", "no device"), ("VSI_NPU", "device 0")])
def test_both_of_nxps_providers_are_added(stack, mock, model, interface, expected):
    assert expected in given(stack(NXP, *mock(interface), *model))


def test_a_runtime_with_none_of_the_ways_is_not_run_once(stack, model):
    result = stack(NXP, *model)
    assert "Provider_VSINPU" in why_not_run(result) and len(result["inferences"]) == 1


@pytest.mark.parametrize("interface", ["TIDL_8_0", "TIDL_8_2"])
def test_tis_structures_get_the_folder(stack, mock, artifacts, interface):
    assert {line for line in given(stack(TI, *mock(interface), *artifacts())) if "level" not in line} == {FOLDER}


def test_tis_artifacts_are_compared_roughly_and_a_printed_error_is_a_failure(stack, mock, artifacts):
    (inference,) = stack(TI, *mock("TIDL_8_2"), *artifacts())["inferences"]
    assert inference["compared"] == "outputs" and "resemble the source model's" in inference["detail"]
    result = stack(TI, *mock("TIDL_8_2"), *artifacts(), "--env", "CORE_FAILS=1")
    assert (result["status"], result["inferences"][0]["result"]) == (1, "failed")


def test_tis_pairs_get_the_folder_the_entries_and_the_options(stack, mock, artifacts):
    result = stack(TI, *mock("TIDL_PAIRS"), *artifacts(), "--option", "core_number=2",
                   "--option", "session.disable_output_validation=0")
    assert {line for line in given(result) if "level" not in line} == {
        FOLDER, "option core_number=2", "entry session.disable_input_validation=1",
        "entry session.disable_output_validation=0"}


def test_artifacts_are_run_as_they_were_optimised(stack, mock, artifacts):
    assert "level 0" in given(stack(TI, *mock("TIDL_8_2"), *artifacts(nodes=2)))
    assert "level 0" not in given(stack(TI, *mock("TIDL_8_2"), *artifacts(nodes=1)))
    option = ("--option", "session.graph_optimization_level=extended")
    assert "level 2" in given(stack(TI, *mock("TIDL_8_2"), *artifacts(nodes=2), *option))


@pytest.mark.parametrize("interface, options, said", [
    ("TIDL_8_2", ["core_number=2"], "cannot be given the option core_number"),
    ("TIDL_8_2", ["session.graph_optimization_level=3"], "takes disable, basic"),
    ("TIDL_PAIRS", [f"key{number}=1" for number in range(100)], "refuses the option key23"),
    ("TIDL_PAIRS", ["key=" + "v" * 512], "over 511 bytes")])
def test_an_option_that_cannot_be_used_is_refused(stack, mock, artifacts, interface, options, said):
    words = [word for option in options for word in ("--option", option)]
    assert said in why_not_run(stack(TI, *mock(interface), *artifacts(), *words))


def test_nothing_is_written_outside_a_providers_structure(stack, mock, artifacts):
    assert "over 511 bytes" in why_not_run(stack(TI, *mock("TIDL_8_2"), *artifacts(name="/".join(["n" * 200] * 3))))
    assert "is outside" in why_not_run(stack(TI, *mock("TIDL_8_2"), *artifacts(), artifacts_offset="0x100000"))


@pytest.mark.parametrize("interface", ["QNN_BUILT_IN", "PLUG_IN"])
def test_qualcomms_provider_is_added_by_name_or_as_a_plug_in(stack, mock, model, interface):
    assert "option backend_path=libQnnHtp.so" in given(stack(QUALCOMM, *mock(interface), *model))


def test_a_plain_runtime_beside_qnn_is_no_fault(stack, model):
    assert "has no QNN provider" in why_not_run(stack(QUALCOMM, *model))


def test_a_provider_that_the_runtime_was_built_without_is_no_fault(selftest, model):
    assert "has no provider QNN" in why_not_run(selftest(*model, recipe="format: onnx, provider: QNN"))


def test_a_plug_in_that_cannot_be_used_is_no_fault(stack, mock, model, folder):
    assert "offers no device" in why_not_run(stack(QUALCOMM, *mock("PLUG_IN"), *model, "--env", "NO_DEVICE=1"))
    old = "/opt/1.10.0/libonnxruntime.so.1.10.0"
    assert "too old" in why_not_run(stack(QUALCOMM, *mock("PLUG_IN"), *model, library=old))
    compile_c(folder / "no-plug-in" / PLUG_IN, "", "-shared")
    assert PLUG_IN in why_not_run(stack(QUALCOMM, "--env", "LD_LIBRARY_PATH=/mnt/providers/no-plug-in", *model))


def test_only_a_library_that_does_not_load_is_a_failure(selftest, folder):
    compile_c(folder / "empty.so", "", "-shared")
    assert "tflite_plugin_create_delegate" in why_not_run(selftest("--delegate", "/mnt/providers/empty.so"))
    compile_c(folder / "broken.so", "extern int absent; int* used = &absent;", "-shared", "-fPIC")
    assert selftest("--delegate", "/mnt/providers/broken.so")["inferences"][0]["result"] == "failed"


def test_a_neutron_delegate_that_converts_is_given_the_built_in_model(stack, files, folder):
    delegate = folder / "neutron/libneutron_delegate.so"
    delegate.parent.mkdir(parents=True)
    shutil.copy(files / "delegate.so", delegate)
    found = ("--env", "LD_LIBRARY_PATH=/mnt/providers/neutron")
    assert "only compiled models" in why_not_run(stack(NEUTRON, *found))
    write(delegate, delegate.read_bytes() + b"Failed to build Neutron graph.\n")
    assert [inference["result"] for inference in stack(NEUTRON, *found)["inferences"]] == ["ok"]
