"""Runs the examples' commands in a shell. No CI service takes part."""

import subprocess

import pytest
import yaml
from doctor import DOCTOR, PROJECT, export


def github():
    steps = yaml.safe_load((PROJECT / "integrations/github-actions.yml").read_text())["jobs"]["npu"]["steps"]
    return steps[-2]["run"], steps[-1]["with"]["path"].split()


def gitlab():
    job = yaml.safe_load((PROJECT / "integrations/gitlab-ci.yml").read_text())["npu"]
    return job["script"][0], [*job["artifacts"]["paths"], job["artifacts"]["reports"]["junit"]]


def run_job(command, folder, *left_out):
    if not (folder / "tools").exists():
        (folder / "tools").mkdir()
        (folder / "tools/npu-doctor").symlink_to(DOCTOR)
        export("nxp-verdin-image-healthy", folder / "rootfs")
    # Images are recognised by content, so a tarball can stand in.
    exclusions = [f"--exclude={name}" for name in left_out]
    subprocess.run(["tar", "-czf", "image.wic.gz", *exclusions, "-C", "rootfs", "."], cwd=folder, check=True)
    # Both services stop a script at the first command that fails.
    return subprocess.run(["bash", "-eo", "pipefail", "-c", command], cwd=folder).returncode


@pytest.mark.parametrize("example", [github, gitlab])
@pytest.mark.parametrize("left_out, status", [("nothing", 0), ("libtim-vx.so", 1), ("boot", 3)])
def test_the_command_gates_and_writes_what_the_job_keeps(tmp_path, example, left_out, status):
    command, kept = example()
    assert run_job(command, tmp_path, left_out) == status
    assert all((tmp_path / name).stat().st_size for name in kept)


@pytest.mark.parametrize("example", [github, gitlab])
def test_a_committed_report_becomes_the_baseline(tmp_path, example):
    command, _ = example()
    assert run_job(command, tmp_path, "libtim-vx.so") == 1
    (tmp_path / "npu-doctor.json").rename(tmp_path / "npu-baseline.json")
    assert run_job(command, tmp_path, "libtim-vx.so") == 0
    assert run_job(command, tmp_path, "libtim-vx.so", "galcore.ko*") == 1
