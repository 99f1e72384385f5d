"""The image class's Python module, on a deploy folder made here. BitBake takes no part."""

import json
import runpy
import shutil
import subprocess
from collections import defaultdict
from xml.etree import ElementTree

import pytest
from doctor import DOCTOR, PROJECT, export, write

GATE = runpy.run_path(PROJECT / "integrations/meta-npu-doctor/lib/npu_doctor_gate.py")
Refusal = GATE["Refusal"]
BOOT_FILES = "boot.scr *.dtb overlays.txt overlays/*;overlays/"


class Build:
    """A root file system with an empty /boot, whose boot files lie in the deploy folder."""

    def __init__(self, folder):
        self.root = export("nxp-verdin-image-healthy", folder / "rootfs")
        self.deploy = (self.root / "boot").rename(folder / "deploy")
        (self.root / "boot").mkdir()
        self.work = folder / "work"
        self.work.mkdir()

    def check(self, **changes):
        subprocess.run(["tar", "-czf", self.deploy / "image.rootfs.tar.gz", "-C", self.root, "."], check=True)
        variables = {"DEPLOY_DIR_IMAGE": self.deploy, "WORKDIR": self.work, "IMAGE_LINK_NAME": "image.rootfs",
                     "IMAGE_FSTYPES": "ubi tar.gz", "NPU_DOCTOR_BINARY": DOCTOR, "NPU_DOCTOR_BOOT_FILES": BOOT_FILES,
                     "NPU_DOCTOR_REQUIRE": "galcore:tflite", "NPU_DOCTOR_REPORT": self.deploy / "report", **changes}
        values = defaultdict(str, variables)
        return GATE["check"](lambda name: str(values[name]))

    def report(self):
        ElementTree.parse(self.deploy / "report.xml")
        return json.loads((self.deploy / "report.json").read_text())


@pytest.fixture
def build(tmp_path):
    return Build(tmp_path)


def test_a_sound_image_passes_with_its_deployed_boot_files(build):
    assert build.check() == (build.deploy / "report.txt").read_text()
    assert build.report()["verdict"] == "pass"
    assert not list(build.work.iterdir())


def test_a_root_file_system_without_its_boot_files_does_not_pass(build):
    with pytest.raises(Refusal, match="exit status 3"):
        build.check(NPU_DOCTOR_BOOT_FILES="")
    assert build.report()["verdict"] == "unknown"


def test_boot_files_that_are_deployed_but_not_listed_do_not_count(build):
    with pytest.raises(Refusal, match="exit status 1"):
        build.check(NPU_DOCTOR_BOOT_FILES="boot.scr *.dtb overlays.txt")
    assert build.report()["findings"][0]["area"] == "boot"


def test_a_fault_fails_until_it_is_waived(build, tmp_path):
    (build.root / "usr/lib/libtim-vx.so").unlink()
    with pytest.raises(Refusal, match="libtim-vx.so"):
        build.check()
    waivers = [{"rule": finding["rule"], "reason": "installed later"} for finding in build.report()["findings"]]
    build.check(NPU_DOCTOR_WAIVERS=write(tmp_path / "waivers.yaml", json.dumps(waivers)))


def test_with_a_baseline_only_a_further_fault_fails(build, tmp_path):
    (build.root / "usr/lib/libtim-vx.so").unlink()
    with pytest.raises(Refusal):
        build.check()
    baseline = shutil.copy(build.deploy / "report.json", tmp_path / "baseline.json")
    assert "nothing got worse" in build.check(NPU_DOCTOR_BASELINE=baseline)
    with pytest.raises(Refusal, match="exit status 1"):
        build.check(NPU_DOCTOR_BASELINE=baseline, NPU_DOCTOR_BOOT_FILES="boot.scr *.dtb overlays.txt")
    assert [finding["change"] for finding in build.report()["findings"]] == ["new", "same"]


def test_a_baseline_that_the_build_would_replace_is_refused_and_kept(build):
    build.check()
    with pytest.raises(Refusal, match="each build replaces"):
        build.check(NPU_DOCTOR_BASELINE=build.deploy / "report.json")
    assert build.report()["verdict"] == "pass"


def test_the_models_in_the_image_are_judged_on_request(build):
    write(build.root / "opt/app/detector.tflite", "version https://git-lfs.github.com/spec/v1")
    build.check()
    with pytest.raises(Refusal, match="detector.tflite"):
        build.check(NPU_DOCTOR_MODELS="/")


def test_a_wic_is_preferred_and_gets_no_boot_files_from_outside(build):
    wic = build.deploy / "image.rootfs.wic"
    subprocess.run([shutil.which("mke2fs") or "/usr/sbin/mke2fs", "-qt", "ext4", "-E", "offset=1048576", "-d",
                    build.root, wic, "8M"], check=True)
    subprocess.run([shutil.which("sfdisk") or "/usr/sbin/sfdisk", "-q", wic], input=b"start=2048\n", check=True)
    subprocess.run(["gzip", wic], check=True)
    build.check()  # A .wic that IMAGE_FSTYPES does not name is from an earlier build.
    with pytest.raises(Refusal, match=r"image.rootfs.wic.gz(?s:.*)exit status 3"):
        build.check(IMAGE_FSTYPES="tar.gz wic.bmap wic.gz")


@pytest.mark.parametrize("changes, message", [
    ({"NPU_DOCTOR_REQUIRE": ""}, "NPU_DOCTOR_REQUIRE is not set"),
    ({"NPU_DOCTOR_BINARY": "/nonexistent/npu-doctor"}, "set NPU_DOCTOR_BINARY"),
    ({"NPU_DOCTOR_BOOT_FILES": "Image"}, "Image was not deployed"),
    ({"NPU_DOCTOR_BOOT_FILES": "boot.scr;../boot.scr"}, "leads out of"),
    ({"NPU_DOCTOR_IMAGE": "other.wic"}, "other.wic does not exist"),
    ({"NPU_DOCTOR_OPTIONS": "--user nobody-here"}, "exit status 2"),
    ({"NPU_DOCTOR_OPTIONS": "--app 'x"}, "NPU_DOCTOR_OPTIONS"),
    ({"IMAGE_FSTYPES": "ubi"}, "reads none of IMAGE_FSTYPES"),
])
def test_a_wrong_setting_fails_and_leaves_no_earlier_pass(build, changes, message):
    earlier = write(build.deploy / "report.json", '{"verdict": "pass"}')
    with pytest.raises(Refusal, match=message):
        build.check(**changes)
    assert not earlier.exists() or "error" in json.loads(earlier.read_text())
