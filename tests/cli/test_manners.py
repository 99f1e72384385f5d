"""Answers that fit a screen, and help with mistakes."""

import json
import re

import pytest
import yaml
from doctor import EXAMPLE, PROJECT, alarms, doctor, export, report, write
from models import chain


def rows(text):
    return sum(max(1, -(-len(line) // 80)) for line in text.splitlines())


@pytest.fixture(scope="module")
def reports_of_rule_tests():
    tests = [test for path in PROJECT.glob("rules/*/*.test.yaml")
             for test in yaml.load(path.read_text(), yaml.CBaseLoader).get("tests", [])]
    shown = re.split(r"(?m)^== (\S+)\n", doctor("rules", "test", "--show").stdout)
    assert len(shown) == 2 * len(tests) + 1
    # The count of the tests follows the last report.
    shown[-1] = shown[-1].rstrip().rpartition("\n")[0]
    return {name: text.rstrip() for name, text in zip(shown[1::2], shown[2::2])}


def faults_in(text):
    return len(re.findall(r"(?m)^(Cause|Cause unknown|Likely cause|Warning|Waived): ", text))


def test_one_cause_fits_30_lines_and_several_fit_45(reports_of_rule_tests):
    assert sum(faults_in(text) == 1 for text in reports_of_rule_tests.values()) > 300
    assert [(name, rows(text)) for name, text in reports_of_rule_tests.items()
            if rows(text) > (30 if faults_in(text) <= 1 else 45)] == []


def test_nothing_is_cut_off_in_a_report_that_has_room(reports_of_rule_tests):
    titles_and_rows = r"(?m)^(\w[\w ]*: |  (ok|FAIL|WARN) ).*\w\.\.\.$"
    assert [name for name, text in reports_of_rule_tests.items()
            if rows(text) < 28 and re.search(titles_and_rows, text)] == []


@pytest.mark.parametrize("test", [EXAMPLE, "nxp-verdin-display-overlay-dropped", "nxp-verdin-no-enabling-overlay"])
def test_a_short_answer_keeps_its_four_parts_whole_and_says_that_there_is_more(tmp_path, test):
    board = export(test, tmp_path / "board")
    short, full = doctor(board).stdout, doctor(board, "--full").stdout
    cause = report("check", board)["findings"][0]
    parts = [cause["title"], cause["explanation"], cause["evidence"][0]["text"], cause["fixes"][0]["text"],
             *cause["fixes"][0]["commands"], cause["verify"]]
    assert [part for part in parts if " ".join(part.split()) not in " ".join(short.split())] == []
    assert rows(short) <= 30 < rows(full) and short.splitlines()[-1].startswith("--full shows the rest")


def test_a_report_that_fits_leaves_nothing_out(image):
    assert doctor(image).stdout == doctor(image, "--full").stdout


def test_a_long_line_of_a_log_is_marked_where_it_is_cut():
    line = "demo: error while loading shared libraries: libtim-vx.so: cannot open shared object file"
    (cause,) = report("log", "-", input=f"{'before ' * 80}{line}{' after' * 80}\n")["findings"]
    shown = cause["evidence"][0]["text"]
    assert shown.startswith("... ") and shown.endswith("...") and "libtim-vx.so" in shown


def test_a_table_of_models_cuts_no_name(tmp_path):
    names = ["a_detector_with_a_very_long_name_for_the_second_camera.onnx", "b.onnx"]
    for name in names:
        chain(tmp_path / name, "Conv", "MeanVarianceNormalization", "Conv")
    table = doctor("model", tmp_path, "--stack", "tidl").stdout.partition("\n\n")[0]
    assert all(name in table for name in names) and table.count("MeanVarianceNormalization") == 2
    assert rows(table) == len(table.splitlines())


def test_one_cause_is_in_full_and_the_others_are_a_line_each():
    options = ["--soc", "j721e", "--require", "tidl:tflite", "--", "true"]
    short, full = doctor("run", *options).stdout, doctor("run", "--full", *options).stdout
    count = len(alarms(report("run", *options)))
    assert rows(short) <= 45 < rows(full) and count > 2
    assert (short.count("npu-doctor explain"), full.count("npu-doctor explain")) == (1, count)
    assert len(re.findall(r"(?m)^(Cause|Cause unknown|Likely cause|Warning): ", short)) == count


def test_a_fact_stands_once(tmp_path):
    text = " ".join(doctor("check", export("nxp-verdin-image-overlays-missing", tmp_path / "a")).stdout.split())
    assert text.count("/mix_gpu_ml is disabled") == 1


@pytest.mark.parametrize("kind", ["text", "json", "junit", "markdown", "html"])
def test_every_format_names_the_image(image, kind):
    assert "TDX Wayland with XWayland 6.6.0" in doctor("check", image, "--format", kind).stdout


def test_a_summary_of_20_different_boards_fits_a_screen(tmp_path, faulty_image):
    one = report("check", faulty_image)
    for number in range(20):
        one["findings"][0]["subject"] = str(number)
        write(tmp_path / f"reports/{number}.json", json.dumps(one))
    short, full = (doctor("summary", tmp_path / "reports", *option).stdout for option in ([], ["--full"]))
    assert rows(short) <= 24 < rows(full) and "All have" not in full


@pytest.mark.parametrize("arguments, said", [
    (["chek"], "did you mean check?"), (["help", "selftset"], "did you mean selftest?"),
    (["--backend", "htpp"], "did you mean htp?"), (["log", "/dev/null", "--backend", "libQnnGpu.so"], "gpu, cpu"),
    (["--require", "galcore:tflte"], "did you mean galcore:tflite?"), (["--soc", "imx8pm"], "did you mean imx8mp?"),
    (["run", "sleep", "1"], "after two dashes"), (["--watch", "1"], "needs --pid")])
def test_a_mistake_gets_the_nearest_match(arguments, said):
    done = doctor(*arguments)
    assert done.returncode == 2 and said in done.stderr


def test_help_is_a_command():
    assert doctor("help").stdout == doctor("--help").stdout
    assert doctor("help", "rules", "new").stdout == doctor("rules", "new", "--help").stdout != ""


def test_stacks_lists_what_the_options_take_and_its_page_is_current():
    text = doctor("stacks").stdout
    assert all(word in text for word in ("galcore:tflite", "qnn:htp", "6.6.3", "j721e", "hailo"))
    assert (PROJECT / "docs/operators.md").read_text() == doctor("stacks", "--format", "markdown").stdout
