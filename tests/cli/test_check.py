"""The options and exit statuses of `check`, and the commands around the rules."""

import json
import os
import shutil
import subprocess

import pytest
from doctor import DOCTOR, EXAMPLE, PROJECT, SCHEMA, alarms, doctor, export, report, words, write

DELEGATE = "usr/lib/libvx_delegate.so"
PACK = """
accelerator: acme
accelerators: [{id: acme, title: Acme, when: {platform.running: [true, false]}}]
checks: [{id: acme.library, title: Runtime, probe: library, role: ROLE, with: {name: libacme.so}}]
"""


def test_the_example_board_names_its_cause(broken):
    done = doctor(broken)
    assert done.returncode == 1 and "FAIL  Boot files" in done.stdout and "(follows)" in done.stdout
    assert done.stdout.isascii() and "\x1b" not in done.stdout
    assert alarms(report("check", broken)) == ["boot.overlay-file-missing"]


def test_a_healthy_image_passes_and_says_what_it_did_not_see(image):
    result = report("check", "--root", image)
    assert (result["status"], result["verdict"], result["complete"]) == (0, "pass", False)
    assert "Device nodes" in [gap["what"] for gap in result["not_checked"]]


def test_a_tree_without_an_npu_has_no_verdict(tmp_path):
    done = doctor(tmp_path)
    assert done.returncode == 3 and all(name in done.stdout for name in ("galcore", "TIDL", "Hexagon"))


@pytest.mark.parametrize("arguments, cause", [
    (["--user", "nobody-here"], "nobody-here"), (["--soc", "z80"], "imx8mp"), (["--app", "/none"], "/none"),
    (["--model", "m.tflite"], "--mount m.tflite:"), (["--env", "X"], "NAME=VALUE"), (["--mount", "x"], "SOURCE:/PATH"),
    (["--require", "cuda"], "galcore:tflite"), (["--dtb", "/etc/passwd"], "corrupt"), (["--log", "/none"], "/none"),
    (["--fail-on", "never"], "never"), (["--frobnicate"], "--frobnicate"), (["--rules", "/none"], "/none"),
    (["--report", "json=/none/r.json"], "/none/r.json"), (["--user", ""], "empty")])
def test_bad_usage_is_one_line(broken, arguments, cause):
    result = report("check", broken, *arguments)
    assert result["status"] == 2 and cause in result["error"]["message"]
    assert result["stderr"].count("\n") == 1


def test_options_may_come_before_the_command(broken):
    assert json.loads(doctor("--format", "json", "check", broken).stdout)["verdict"] == "fail"


def test_one_run_gives_several_formats(broken, tmp_path):
    done = doctor(broken, "--report", f"json={tmp_path}/r.json", "--report", f"text={tmp_path}/r.txt")
    SCHEMA.validate(json.loads((tmp_path / "r.json").read_text()))
    assert (tmp_path / "r.txt").read_text() == done.stdout


def test_a_full_disk_is_not_a_pass(image):
    with open("/dev/full", "w") as full:
        assert subprocess.run([DOCTOR, image], stdout=full, stderr=subprocess.DEVNULL).returncode == 2


def test_unseen_boot_files_pass_only_without_require(image, tmp_path):
    shutil.move(image / "boot", tmp_path / "boot")
    assert report("check", image, "--soc", "imx8mp")["status"] == 0
    assert report("check", image, "--require", "galcore:tflite")["status"] == 3
    assert report("check", image, "--require", "galcore:tflite", "--mount", f"{tmp_path}/boot:/boot")["status"] == 0


def test_a_required_runtime_must_be_installed(image):
    (image / DELEGATE).unlink()
    assert report("check", image)["status"] == 0
    result = report("check", image, "--require", "galcore:tflite")
    assert result["status"] == 1 and "libvx_delegate.so" in result["findings"][0]["title"]


def test_env_changes_what_the_loader_finds(image):
    (image / "opt").mkdir(exist_ok=True)
    shutil.move(image / "usr/lib/libtim-vx.so", image / "opt")
    assert alarms(report("check", image)) == ["library.off-path"]
    assert alarms(report("check", image, "--env", "LD_LIBRARY_PATH=/opt")) == []


def test_the_callers_environment_does_not_reach_another_target(image):
    assert report("check", image, env={"USE_GPU_INFERENCE": "1"}) == report("check", image, env={})


def test_a_link_cannot_lead_out_of_the_root(image, tmp_path):
    outside = shutil.move(image / "usr/lib/libtim-vx.so", tmp_path)
    for destination in (outside, os.path.relpath(outside, image / "usr/lib")):
        (image / "usr/lib/libtim-vx.so").unlink(missing_ok=True)
        (image / "usr/lib/libtim-vx.so").symlink_to(destination)
        assert report("check", image)["findings"][0]["subject"] == "libtim-vx.so"


def test_truncated_files_are_findings_or_gaps(image):
    os.truncate(image / DELEGATE, 200)
    for dtb in (image / "boot").glob("*.dtb"):
        os.truncate(dtb, 100)
    result = report("check", image, "--soc", "imx8mp")
    assert alarms(result) == ["library.corrupt", "boot.dtb-damaged"]
    assert "device tree" in words(result["not_checked"])


def test_sudo_does_not_hide_what_fails_for_the_user(tmp_path):
    rules = write(tmp_path / "rules/acme.yaml", PACK.replace("ROLE", "requirement")).parent
    root = export("nxp-verdin-image-healthy", tmp_path / "root")
    shutil.rmtree(root / "boot")
    write(root / "usr/lib/libacme.so", (root / "usr/lib/libGAL.so").read_bytes()).chmod(0o600)
    write(root / "etc/passwd", "app:x:54321:54321::/home/app:/bin/sh\n")
    write(root / "proc/version", "Linux version 6.1.0\n")
    write(root / "proc/self/status", "Uid:\t0\nGid:\t0\n")
    write(root / "proc/self/environ", "SUDO_USER=app\0")
    result = report("check", root, "--rules", rules)
    assert (result["status"], result["verdict"], result["judged_as"]["also_user"]) == (0, "warn", "app")
    assert result["findings"][0]["title"].startswith("Works only for root")
    assert report("check", root, "--rules", rules, "--user", "app")["status"] == 1


def test_fail_on_changes_the_status_but_not_the_verdict(image, tmp_path):
    rules = write(tmp_path / "rules/acme.yaml", PACK.replace("ROLE", "advice")).parent
    results = [report("check", image, "--rules", rules, "--fail-on", level) for level in ("error", "warning")]
    assert [(result["status"], result["verdict"]) for result in results] == [(0, "warn"), (1, "warn")]
    assert {one["id"]: one["verdict"] for one in results[0]["accelerators"]} == {"galcore": "pass", "acme": "warn"}


def test_a_pack_saved_on_windows_overrides_a_rule(broken, tmp_path):
    write(tmp_path / "rules/Site.YML", "\ufeffrules:\r\n  - id: boot.overlay-file-missing\r\n    area: Boot\r\n\r\n"
          "    on: {probe: boot-files, reason: overlay-missing}\r\n    title: Ask the platform team\r\n"
          "    explanation: x\r\n")
    assert report("check", broken, "--rules", tmp_path / "rules")["findings"][0]["title"] == "Ask the platform team"


def test_a_bad_pack_is_refused_with_file_and_line(broken, tmp_path):
    pack = write(tmp_path / "rules/site.yaml", "rules:\n  - id: x\n    titel: y\n")
    result = report("check", broken, "--rules", pack.parent)
    assert result["status"] == 2 and result["error"]["message"].startswith(f"{pack}:3: unknown key 'titel'")


def test_lint_wants_a_source_a_fix_and_tests(tmp_path):
    write(tmp_path / "x.yaml", "rules: [{id: x.y, area: usage, title: t, explanation: e}]\n"
                               "signatures: [{match: zzz, candidates: x.y}]\n")
    done = doctor("rules", "lint", "--rules", tmp_path)
    assert done.returncode == 1
    assert all(f"'x.y' has no {what}" in done.stdout for what in ("source", "fix", "test that raises it", "near miss"))


def test_a_wrong_expectation_fails_its_test(tmp_path):
    write(tmp_path / "x.test.yaml", "tests: [{name: mine, log: all is well, fires: library.missing}]\n")
    done = doctor("rules", "test", "--rules", tmp_path, "--only", "mine")
    assert done.returncode == 1 and "expected library.missing first" in done.stdout


def test_an_edited_copy_of_a_built_in_pack_is_tested_in_its_place(tmp_path):
    shutil.copytree(PROJECT / "rules/hailo", tmp_path / "hailo")
    assert doctor("rules", "test", "--rules", tmp_path, "--only", "hailo*").returncode == 0
    write(tmp_path / "x.test.yaml", f"tests: [{{name: {EXAMPLE}, log: all is well, fires: library.missing}}]\n")
    done = doctor("rules", "test", "--rules", tmp_path, "--only", EXAMPLE)
    assert done.returncode == 1 and "expected library.missing first" in done.stdout


def test_explain_shows_a_rule_or_suggests_one():
    assert "IMAGE_BOOT_FILES" in doctor("explain", "boot.overlay-file-missing").stdout
    done = doctor("explain", "overlay-file")
    assert done.returncode == 2 and "boot.overlay-file-missing" in done.stderr


def test_the_generated_pages_are_current():
    assert (PROJECT / "docs/rules.md").read_text() == doctor("rules", "list", "--format", "markdown").stdout
    assert (PROJECT / "docs/probes.md").read_text() == doctor("rules", "probes").stdout
    assert (PROJECT / "docs/tables.md").read_text() == doctor("rules", "tables").stdout
