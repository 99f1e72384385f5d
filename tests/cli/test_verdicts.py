"""A pass is earned, a waiver covers only what it names, and every command gives one question the same answer."""

import os
import re
import shutil
import subprocess

import pytest
from doctor import DOCTOR, alarms, doctor, export, report, words, write
from models import chain, context_binary


def waivers(folder, *entries):
    return write(folder / "waivers.yaml", "".join(f"- {{reason: It is known., {entry}}}\n" for entry in entries))


def counting(result):
    return [one["rule"] for one in result["findings"] if one["severity"] != "info" and not one["waived"]]


def confirms(finding):
    """Whether the printed confirmation succeeds."""
    path = {"PATH": f"{DOCTOR.parent}:{os.environ['PATH']}"}
    status = subprocess.run(finding["verify"], shell=True, env=path, capture_output=True).returncode
    assert status in (0, 1), finding["verify"]
    return status == 0


@pytest.fixture
def cut_model(tmp_path):
    return export("common-model-cut", tmp_path / "cut") / "m.tflite"


@pytest.fixture
def two_faults(faulty_image):
    """The overlay is missing, and the account app is not in the group of the NPU's node."""
    with (faulty_image / "etc/passwd").open("a") as accounts:
        accounts.write("app:x:1000:1000::/home/app:/bin/sh\n")
    write(faulty_image / "etc/group", "root:x:0:\nvideo:x:44:\napp:x:1000:\n")
    write(faulty_image / "etc/udev/rules.d/10-npu.rules", 'KERNEL=="galcore", MODE="0660", GROUP="video"\n')
    return faulty_image


def test_a_wrong_group_does_not_follow_from_a_missing_overlay(two_faults, tmp_path):
    waived = waivers(tmp_path, "rule: boot.overlay-file-missing")
    result = report("check", two_faults, "--user", "app", "--waivers", waived)
    assert (result["status"], counting(result)) == (1, ["device.not-in-group"])


def test_a_waiver_for_one_subject_does_not_cover_another_under_the_same_rule(tmp_path):
    write(tmp_path / "board/etc/acme", "")
    pack = write(tmp_path / "pack/acme.yaml", """
accelerator: acme
accelerators: [{id: acme, title: Acme, when: {given.board: true}}]
checks:
  - {id: acme.settings, title: Settings, probe: file, with: {any_of: /etc/acme}}
  - {id: acme.one, title: One, probe: file, with: {any_of: /opt/one}}
  - {id: acme.two, title: Two, probe: file, with: {any_of: /opt/two}}
""").parent

    def left(*entries):
        result = report("check", tmp_path / "board", "--rules", pack, "--waivers", waivers(tmp_path, *entries))
        assert "waiver.stale" not in words(result["findings"])
        return result["status"], [one["subject"] for one in result["findings"] if not one["waived"]]

    one, two = (f"rule: file.missing, subject: /opt/{name}" for name in ("one", "two"))
    assert left(one) == (1, ["/opt/two"])
    assert left(two)[0] == 1
    assert left(one, two) == left("rule: file.missing") == (0, [])


def test_a_waiver_for_a_cause_does_not_make_a_failed_command_pass(tmp_path):
    command = ["--", "sh", "-c", "echo Error opening terminal; exit 1"]
    result = report("run", "--waivers", waivers(tmp_path, "rule: app.no-terminal"), *command)
    assert (result["status"], counting(result)) == (1, ["run.command-failed"])


def test_a_waiver_for_one_missing_library_does_not_cover_a_second(tmp_path):
    board = export("common-selftest-ok", tmp_path / "board")
    waived = waivers(tmp_path, "rule: library.missing, subject: libtim-vx.so")
    (board / "usr/lib/libtim-vx.so").unlink()
    assert "library.missing" not in counting(report("check", board, "--waivers", waived))
    (board / "usr/lib/libtensorflow-lite.so.2.14.0").unlink()
    result = report("check", board, "--waivers", waived)
    assert "library.missing" in counting(result) and "also needs libtensorflow-lite" in words(result["findings"])


def test_a_waiver_names_a_model_as_it_was_typed(cut_model, tmp_path):
    write(cut_model.parent / "models/empty.tflite", "")
    shutil.copy(cut_model, cut_model.parent / "models")
    waived = waivers(tmp_path, "rule: model.corrupt, subject: models/empty.tflite")
    assert report("model", "models", "--stack", "galcore", "--waivers", waived, cwd=cut_model.parent)["status"] == 0


def test_a_comparison_is_judged_by_its_best_stack(cut_model, tmp_path):
    result = report("model", cut_model, "--soc", "imx8mp", "--fail-on", "warning")
    assert len(result["placements"]) > 1 and (result["status"], alarms(result)) == (1, ["model.cut"])
    suits_one = report("model", chain(tmp_path / "m.onnx", "Conv", "Erf", "Conv"), "--fail-on", "warning")
    assert suits_one["status"] == 0 and any(one["status"] == "fail" for one in suits_one["checks"])


def test_model_holds_a_model_against_its_root_as_check_does(tmp_path):
    board = export("ti-model-of-later-sdk", tmp_path / "board")
    shutil.copytree(board / "opt/net", tmp_path / "net")
    (tmp_path / "linked").mkdir()
    for entry in (tmp_path / "net").iterdir():
        (tmp_path / "linked" / entry.name).symlink_to(entry)
    assert doctor("capture", board, "-o", tmp_path / "bundle").returncode == 0
    assert "ti.model-other-sdk" in alarms(report("check", board, "--model", "/opt/net"))
    for model, root in (("net", board), ("linked", board), ("net", tmp_path / "bundle")):
        result = report("model", model, "--root", root, cwd=tmp_path)
        assert (result["status"], alarms(result)) == (1, ["ti.model-other-sdk"]), (model, root)
    assert alarms(report("model", tmp_path / "net", "--root", board, "--sdk", "10.1")) == []


def test_a_root_that_is_no_system_gives_no_pass(tmp_path):
    (tmp_path / "empty").mkdir()
    assert report("model", chain(tmp_path / "m.onnx", "Conv", "Relu"), "--root", tmp_path / "empty")["status"] == 3


def test_each_model_of_a_folder_is_judged(tmp_path):
    board = export("qualcomm-healthy-older-context", tmp_path / "board")
    for name, architecture in (("a", 68), ("b", 73), ("deeper/c", 75)):
        write(board / f"models/{name}.bin", context_binary(architecture))
    write(board / "models/input.bin", bytes(100))
    for form in ([], ["--text"]):
        assert doctor("capture", board, "--model", "/models", *form, "-o", tmp_path / "bundle").returncode == 0
        for result in (report("check", board, "--model", "/models"), report("check", tmp_path / "bundle"),
                       report("model", board / "models", "--root", board)):
            named = [one["subject"][-5:] for one in result["findings"] if one["rule"] == "qualcomm.context-other-soc"]
            assert (result["status"], named) == (1, ["b.bin", "c.bin"])


def test_a_folder_without_a_model_gives_no_verdict(image):
    write(image / "models/readme.txt", "none yet")
    result = report("check", image, "--model", "/models")
    assert (result["status"], result["verdict"], result["complete"]) == (3, "unknown", False)


def test_a_confirmation_fails_until_its_fault_is_gone(two_faults, tmp_path):
    overlay, group = report("check", two_faults, "--user", "app")["findings"]
    assert not confirms(overlay) and not confirms(group)
    shutil.copytree(export("nxp-verdin-image-healthy", tmp_path / "good") / "boot", two_faults / "boot",
                    dirs_exist_ok=True)
    assert not confirms(group)
    groups = two_faults / "etc/group"
    groups.write_text(re.sub(r"(?m)^(video:.*:)", r"\1app", groups.read_text()))
    assert confirms(overlay) and confirms(group)


def test_a_waived_findings_confirmation_still_fails(faulty_image, tmp_path):
    result = report("check", faulty_image, "--waivers", waivers(tmp_path, "rule: boot.overlay-file-missing"))
    assert result["status"] == 0 and not confirms(result["findings"][0])


@pytest.mark.parametrize("options", [["--soc", "imx8mp"], ["--stack", "galcore", "--sdk", "5.10.72"], ["--root", "."]])
def test_a_models_confirmation_keeps_the_options(cut_model, options, monkeypatch):
    monkeypatch.chdir(cut_model.parent)
    finding = report("model", cut_model, *options)["findings"][0]
    assert " ".join(options) in finding["verify"] and not confirms(finding)


def test_a_fault_that_a_pack_makes_a_note_passes(cut_model, tmp_path):
    for binding in ("raised_with: [path]", "on: {probe: placement, reason: cut}"):
        pack = write(tmp_path / "pack/cut.yaml", f"""
rules: [{{id: model.cut, {binding}, area: model, severity: info, title: "{{path}} is cut", explanation: That is fine.}}]
""").parent
        result = report("model", cut_model, "--stack", "galcore", "--rules", pack, "--fail-on", "warning")
        assert (result["status"], [one["rule"] for one in result["findings"]]) == (0, ["model.cut"])
        assert "WARN" not in doctor("check", cut_model.parent, "--model", "/m.tflite", "--rules", pack).stdout


def test_how_the_command_ended_stands_under_the_first_finding(tmp_path):
    pack = write(tmp_path / "pack/acme.yaml", """
accelerator: acme
accelerators: [{id: acme, title: Acme, when: {given.board: true}}]
checks: [{id: acme.library, title: Runtime, probe: library, with: {name: libacme.so}}]
""").parent
    result = report("run", "--rules", pack, "--", "sh", "-c", "echo Error opening terminal; exit 1")
    assert alarms(result) == ["app.no-terminal", "library.missing"]
    assert ["exited with status 1" in words(one["consequences"]) for one in result["findings"]] == [True, False]


def test_a_requirement_is_met_under_run_only_if_the_npu_was_used(tmp_path):
    pack = write(tmp_path / "pack/acme.yaml", """
accelerators: [{id: acme, title: Acme, when: {given.board: true}}]
checks: [{id: acme.ok, accelerator: acme, title: Present, expect: {given.board: true}}]
rules: [{id: acme.no, on: {check: acme.ok}, area: usage, title: It is absent, explanation: It is.}]
""").parent
    plain = report("run", "--rules", pack, "--", "true")
    assert (plain["status"], plain["complete"]) == (0, False) and "NPU is used" in words(plain["not_checked"])
    assert report("run", "--rules", pack, "--require", "acme", "--", "true")["status"] == 3


LIMIT = "operator_tables:\n  - id: {}\n    extends: true\n    limits:\n      - {{why: w, source: s, {}}}\n"
SLIPS = {
    "column 'devcie'": "tables:\n  - id: submissions\n    extends: true\n    rows:\n      - {devcie: /dev/a}\n",
    "table 'submisions'": "\n\n\ntables:\n  - {id: submisions, extends: true, rows: [{device: /dev/a}]}\n",
    "'ioctl' is 'R3'": "tables:\n  - id: submissions\n    extends: true\n    rows:\n      - {ioctl: R3}\n",
    "operator 'CONV2D'": LIMIT.format("vx", "for: [CONV2D], needs: in0.rank == 4"),
    "operator 'Cnov'": LIMIT.format("tidl-onnx", "for: [Cnov], needs: in0.rank == 4"),
    "type 'unit8'": LIMIT.format("vx", "needs: 'in0.type in [int8, unit8]'"),
    "attribute 'stride'": LIMIT.format("vx", "needs: attr.stride == 1"),
    "'since' is 'soon'": LIMIT.format("vx", "since: soon, needs: in0.rank == 4"),
    "'banana', which is no version":
        "\n\n\nsignatures:\n  - {kind: context, match: abc, when: {line: {at_least: banana}}}",
}


@pytest.mark.parametrize("named", SLIPS)
def test_a_slip_fails_the_lint_but_the_pack_still_loads(named, image, tmp_path):
    pack = write(tmp_path / "pack/slip.yaml", SLIPS[named])
    linted = doctor("rules", "lint", "--rules", pack.parent)
    assert linted.returncode == 1 and re.search(f"{pack}:5: .*{re.escape(named)}", linted.stdout)
    result = report("check", image, "--rules", pack.parent)
    assert result["status"] == 0 and named in result["stderr"]


def test_an_unedited_draft_fails_the_lint(tmp_path):
    log = write(tmp_path / "a.log", "E RKNN: [10:11:12.345] bad tensor layout for core 2\n")
    write(tmp_path / "pack/draft.yaml", doctor("rules", "new", "--log", log).stdout)
    linted = doctor("rules", "lint", "--rules", tmp_path / "pack")
    assert linted.returncode == 1 and re.search(r"draft.yaml:\d+: 'title' still has the TODO", linted.stdout)
