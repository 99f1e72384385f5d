"""The plan of `fix`, and what `check` foresees. Nothing is applied here."""

import shutil

import pytest
from doctor import alarms, doctor, export, report, words, write

HDMI = "verdin-imx8mp_hdmi_overlay.dtbo"


@pytest.fixture
def board(tmp_path):
    """A running Verdin whose NPU is off, because its overlay is not selected."""
    tree = export("nxp-verdin-overlays-missing", tmp_path / "board")
    image = export("nxp-verdin-image-healthy", tmp_path / "image")
    shutil.copytree(image / "boot/overlays", tree / "boot/overlays", dirs_exist_ok=True)
    write(tree / "boot/overlays.txt", "fdt_overlays=verdin-imx8mp_spidev_overlay.dtbo\n")
    write(tree / "etc/passwd", "root:x:0:0::/root:/bin/sh\nkiosk:x:1000:1000::/home/kiosk:/bin/sh\n")
    write(tree / "etc/group", "root:x:0:\nvideo:x:44:\n")
    write(tree / "etc/udev/rules.d/10-imx.rules", 'KERNEL=="galcore", GROUP="video", MODE="0660"\n')
    return tree


def steps(result):
    return {step["rule"]: step for step in result["plan"]["steps"]}


def test_a_hidden_fault_is_in_the_first_plan_and_in_check(board):
    result = report("fix", board, "--user", "kiosk")
    assert {rule: step["paths"] for rule, step in steps(result).items()} == {
        "boot.overlay-not-selected": ["/boot/overlays.txt"], "device.not-in-group": ["/etc/group"]}
    assert (result["status"], result["plan"]["expected_verdict"], result["plan"]["then"]) == (1, "pass", "reboot")
    assert HDMI not in (board / "boot/overlays.txt").read_text()
    checked = report("check", board, "--user", "kiosk")
    assert [(one["rule"], one["foreseen"]) for one in checked["findings"] if one["severity"] == "error"] == [
        ("boot.overlay-not-selected", False), ("device.not-in-group", True)]
    assert checked["fix_command"].startswith("npu-doctor fix") and "--user kiosk" in checked["fix_command"]


def test_a_step_for_the_user_keeps_the_expected_verdict_at_fail(board):
    shutil.rmtree(board / "boot/overlays")
    write(board / "boot/overlays.txt", f"fdt_overlays={HDMI}\n")
    result = report("fix", board, "--user", "kiosk")
    assert [(rule, step["automatic"]) for rule, step in steps(result).items()] == [
        ("boot.overlay-file-missing", False), ("device.not-in-group", True)]
    assert result["plan"]["expected_verdict"] == "fail"


def test_a_fix_that_the_account_would_override_is_not_offered(board):
    write(board / "proc/self/status", "Uid:\t1000\nGid:\t1000\n")
    write(board / "proc/self/environ", "USE_GPU_INFERENCE=1\0")
    assert steps(report("fix", board, "--user", "kiosk"))["galcore.gpu-selected"]["automatic"]
    write(board / "home/kiosk/.profile", "export USE_GPU_INFERENCE=1\n")
    step = steps(report("fix", board, "--user", "kiosk"))["galcore.gpu-selected"]
    assert (step["automatic"], step["commands"]) == (False, []) and "would not end" in step["why_by_hand"]


def test_a_module_is_freed_from_every_file_that_blocks_it(tmp_path):
    image = export("nxp-verdin-image-healthy", tmp_path / "image")
    write(image / "etc/modprobe.d/a.conf", "blacklist galcore\n")
    write(image / "etc/modprobe.d/b.conf", "install galcore /bin/false # not wanted\n")
    assert steps(report("fix", image))["module.blacklisted"]["paths"] == ["/etc/modprobe.d/a.conf",
                                                                          "/etc/modprobe.d/b.conf"]


def test_what_cannot_be_predicted_is_said(board):
    shutil.rmtree(board / "etc/udev")
    assert "udev" in words(report("fix", board, "--user", "kiosk")["plan"]["not_foreseen"])


def test_an_archive_gets_the_lines_for_its_build_and_no_hint(tmp_path):
    image = export("nxp-verdin-image-healthy", tmp_path / "image")
    write(image / "boot/overlays.txt", "fdt_overlays=\n")
    archive = shutil.make_archive(tmp_path / "rootfs", "tar", image)
    assert f'TEZI_EXTERNAL_KERNEL_DEVICETREE_BOOT:append = " {HDMI}"' in doctor("fix", archive).stdout
    assert "fix_command" not in report("check", archive) and "fix_command" in report("check", image)


def test_a_pass_on_a_running_board_says_that_no_inference_was_run(tmp_path):
    write(tmp_path / "pack/acme.yaml", """
accelerators: [{id: acme, title: Acme, when: {platform.running: true}}]
checks: [{id: acme.ok, accelerator: acme, title: Acme, expect: {given.board: true}, detail: present}]
rules: [{id: acme.no, on: {check: acme.ok}, area: usage, title: No, explanation: No., sources: [none]}]
""")
    write(tmp_path / "board/proc/version", "Linux version 6.1.0\n")
    result = report("check", tmp_path / "board", "--rules", tmp_path / "pack")
    assert (result["status"], alarms(result)) == (0, [])
    assert {"what": "An inference", "why": "none was run", "how": "npu-doctor selftest"} in result["not_checked"]


def test_the_last_line_of_a_pass_names_the_inference_first_also_with_a_waiver(tmp_path):
    board = export("nxp-verdin-healthy", tmp_path / "board")
    waivers = write(tmp_path / "waivers.yaml", "- {rule: device.not-created, reason: an exported board has no nodes}")
    last = doctor(board, "--waivers", waivers).stdout.splitlines()[-1]
    assert last.startswith("Pass: only waived faults; not checked: an inference")
