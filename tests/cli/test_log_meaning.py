"""A line means what it says, and belongs to the program that printed it."""

import os
import subprocess

import pytest
from doctor import alarms, report, words, write

ERROR = "E RKNN: [10:11:12.345] bad tensor layout for core 2\n"
FRAME = "inference time: 0.1 ms\n"


def judged(text):
    return report("log", "-", input=text)


@pytest.mark.parametrize("line", [
    "Press <E> to exit",
    "error[E0277]: the trait bound `Result<E> for Foo` is not satisfied",
    "Update Error 0x80004005: Unspecified error",
    "mosquitto: error_code=5; error_message=not authorised",
    "error_code=201; error_message=Created",
    "ERROR: /src/tensorflow/lite/delegates/BUILD:31:11: Compiling delegate.cc failed: (Exit 1)",
    "ERROR: Skipping '//tensorflow/lite/delegates/external:delegate': no such target",
    "ERROR: tensorflow-lite-vx-delegate-2.16-r0 do_compile: oe_runmake failed",
    "ERROR: [input_reader.c:12] no such file",
    "ERROR: 'delegate_to' is not a valid attribute for a Play",
    "cp: cannot stat '/opt/QNN/lib': No such file or directory",
    "QNN against the CPU, mean error: 0.02",
    "TIDL run done, errors: 0",
    "QNN failed to read its optional settings",
    "WARNING: QnnBackend failed to set a log level",
    "W Query failed. Ret code: RKNN_ERR_MODEL_INVALID",
    "E RKNN: [10:11:12.345] no cache yet, please ignore this message",
    "QNN could not find a cache\n" + "saved a picture\n" * 40,
])
def test_a_line_that_shows_no_error_of_an_npu_raises_no_alarm(line):
    result = judged(line + "\n")
    assert (result["status"], alarms(result)) == (3, [])


@pytest.mark.parametrize("line, part", [
    ("OrtEp has null GetName function pointer: invalid plug-in", "ONNX Runtime"),
    ("RuntimeError: QnnGraph_retrieve failed", "QNN"),
    ("could not start TIDL", "TIDL"),
    (" <E> Unable to find the graph", "QNN's backend"),
    ("INFO: [Qnn] <E> Graph lookup went wrong", "QNN's backend"),
])
def test_a_line_that_names_a_part_of_a_stack_belongs_to_it(line, part):
    finding = judged(line + "\n")["findings"][0]
    assert finding["rule"] == "log.first-error" and finding["title"].startswith(part)


@pytest.mark.parametrize("log", [
    (ERROR + FRAME) * 5,
    "".join(ERROR.replace("12.345", f"13.00{frame}").replace("core 2", f"core {frame}") + FRAME for frame in range(30)),
    ERROR + "Error during inference: code 5\n",
])
def test_an_error_was_not_recovered_from(log):
    assert alarms(judged(log)) == ["log.first-error"]


@pytest.mark.parametrize("log", [
    ERROR + FRAME,
    (ERROR + FRAME) * 4 + FRAME * 100,
    (ERROR + FRAME * 100) * 4 + ERROR + FRAME,
])
def test_an_error_that_stopped_or_is_rare_was_recovered_from(log):
    assert alarms(judged(log)) == []


def test_a_program_that_ends_well_does_not_pass_with_an_error_on_every_frame(tmp_path):
    result = report("run", "--", "cat", write(tmp_path / "frames.log", (ERROR + FRAME) * 5))
    assert (result["status"], alarms(result)) == (1, ["log.first-error"])


def test_a_fault_after_many_copies_of_an_error_is_found_on_its_own_line():
    finding = judged(ERROR * 500 + "E RKNN: [10:11:12.345] Invalid RKNN model version 6\n")["findings"][0]
    assert finding["rule"] == "rknpu.model-too-new" and finding["evidence"][0]["source"].endswith(":501")


def test_the_name_that_a_line_prints_for_a_code_beats_the_table():
    named = judged("E RKNN: [10:11:12.345] set core failed, ret = -12(ERROR_NOT_SUPPORTED)\n")
    bare = judged("E RKNN: [10:11:12.345] set core failed, ret = -12\n")
    assert "OPTIMIZATION_LEVEL" in words(bare["findings"][0])
    assert "OPTIMIZATION_LEVEL" not in words(named["findings"][0])


def test_the_id_of_a_node_is_not_read_as_the_type_of_an_operator():
    finding = judged("graph_prepare.cc:4:ERROR:Op 0x1 preparation failed: Requires 0x900000 bytes of TCM, "
                     "which is greater than the TCM size of 0x200000!\n")["findings"][0]
    assert "VTCM" in words(finding) and "AVERAGE_POOL_2D" not in words(finding)


def test_a_general_message_puts_no_guess_in_the_title():
    finding = judged("E [Init:194]Create tensor fail!\n")["findings"][0]
    assert (finding["title"], finding["cause_known"]) == ("I see where it failed, but not why", False)
    assert [other["rule"] for other in finding["alternatives"]][:2] == ["galcore.builds-refused", "galcore.no-device"]


SOURCE = """template <class E> struct List {};
int main() {
  List<E> nodes;
  TfLiteDelegate* delegate = QnnBackend_create("ERROR: delegate failed: QNN_GRAPH_ERROR_CREATE_FAILED");
  return RKNN_ERR_FAIL;
}
"""
FILES = {
    "tensorflow/lite/delegate.cc": SOURCE,
    "link.c": "int TfLiteInterpreterCreate(void); int main(void) { return TfLiteInterpreterCreate(); }\n",
    "Makefile": "all: libQnnHtp.so\nlibQnnHtp.so:\n\t@echo 'ERROR: no SDK'; false\n",
    "CMakeLists.txt": 'cmake_minimum_required(VERSION 3.20)\nproject(p NONE)\nmessage(FATAL_ERROR "no settings")\n',
    "build.ninja": "rule cc\n  command = false\nbuild vx_delegate.o: cc\n",
    "detect.service": "[Service]\nExecStart=/opt/QNN/detect\nDelegate=maybe\n",
    "play.yml": "- hosts: localhost\n  delegate: TIDL\n",
    "npu.dts": "/dts-v1/;\n/ { npu { clocks = <&missing>; }; };\n",
    "script.py": "import json\njson.loads('error_code=5; error_message=<E> no')\n",
}
PROGRAMS = [
    "g++ -c tensorflow/lite/delegate.cc",
    "clang++-14 -c tensorflow/lite/delegate.cc",
    "gcc link.c",
    "gcc link.c -lQnnHtp",
    "make",
    "cmake -S . -B out",
    "ninja",
    "/usr/bin/python3 -m pip download --no-index onnxruntime-qnn tflite-delegate",
    "/usr/bin/python3 script.py",
    "apt-get --simulate install libtflite-delegate HailoRT",
    "dpkg-deb --info link.c",
    "systemd-analyze verify ./detect.service",
    "ansible-playbook --syntax-check play.yml",
    "dtc npu.dts",
    "git -C tensorflow show QNN:delegate",
    "tar -xf link.c",
    "jq .delegate link.c",
]


@pytest.mark.parametrize("command", PROGRAMS)
def test_an_ordinary_program_is_not_blamed_on_an_npu(tmp_path, command):
    for name, text in FILES.items():
        write(tmp_path / name, text)
    done = subprocess.run(command.split(), cwd=tmp_path, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, env={**os.environ, "LC_ALL": "C.UTF-8"})
    assert done.returncode != 0 and done.stdout
    result = judged(done.stdout)
    assert (result["status"], alarms(result)) == (3, []), done.stdout
