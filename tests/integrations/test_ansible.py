"""Runs the playbook on hosts that are all this machine, each judging its own tree."""

import json
import os
import subprocess
import tarfile
from types import SimpleNamespace

import pytest
from doctor import DOCTOR, EXAMPLE, PROJECT, SCHEMA, alarms, doctor, export, report, write

PLAYBOOK = PROJECT / "integrations/ansible/npu-doctor.yml"


def play(folder, hosts):
    scratch = folder / "on the host"
    scratch.mkdir()
    shared = {"ansible_connection": "local", "ansible_python_interpreter": "/usr/bin/python3",
              "npu_doctor_binary": str(DOCTOR), "npu_doctor_scratch": str(scratch)}
    inventory = write(folder / "inventory.json", json.dumps({"all": {"hosts": hosts, "vars": shared}}))
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LC_ALL": "C.UTF-8",
                   "ANSIBLE_REMOTE_TMP": str(folder / "ansible"), "ANSIBLE_COLLECTIONS_SCAN_SYS_PATH": "false",
                   "ANSIBLE_PIPELINING": "true"}
    done = subprocess.run(["ansible-playbook", "-i", inventory, PLAYBOOK], cwd=folder, env=environment, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=180)
    return SimpleNamespace(status=done.returncode, log=done.stdout, scratch=scratch, results=folder / "npu-reports")


def collected(run, host):
    result = json.loads((run.results / f"{host}.json").read_text())
    SCHEMA.validate(result)
    return result


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fleet")
    healthy = export("nxp-verdin-image-healthy", folder / "healthy tree")
    broken = export(EXAMPLE, folder / "broken")
    plain = write(folder / "plain/etc/os-release", "ID=debian\n").parents[1]
    write(folder / "npu-reports/away.json", '{"verdict": "pass"}')
    write(folder / "npu-reports/away.tar.xz", "from an earlier run")
    return play(folder, {
        # Ansible calls a host unreachable when it cannot make its temporary folder there.
        "away": {"ansible_remote_tmp": str(plain / "etc/os-release/below"), "ansible_pipelining": False},
        "healthy": {"npu_doctor_options": ["--root", str(healthy), "--require", "galcore:tflite"]},
        "broken": {"npu_doctor_options": f"--root '{broken}'"},
        "plain": {"npu_doctor_options": ["--root", str(plain)], "npu_doctor_label": "line 3"},
    })


def test_a_fault_no_verdict_and_an_unreachable_host_do_not_fail_the_play(fleet):
    assert fleet.status == 0, fleet.log
    assert [collected(fleet, host)["verdict"] for host in ("healthy", "broken", "plain")] == ["pass", "fail", "unknown"]


def test_each_bundle_gives_its_hosts_findings(fleet):
    assert alarms(collected(fleet, "broken"))
    for host in ("healthy", "broken", "plain"):
        bundle = fleet.results / f"{host}.tar.xz"
        assert tarfile.is_tarfile(bundle)
        assert alarms(report("check", bundle)) == alarms(collected(fleet, host))


def test_the_summary_names_each_host_once(fleet):
    boards = json.loads(doctor("summary", fleet.results, "--format", "json").stdout)["boards"]
    assert sorted(board["label"] for board in boards) == ["broken", "healthy", "line 3"]


def test_an_unreachable_host_keeps_no_earlier_result(fleet):
    assert "UNREACHABLE" in fleet.log
    assert collected(fleet, "away")["error"]["code"] == "not-collected"
    assert not (fleet.results / "away.tar.xz").exists()


def test_nothing_is_left_on_the_hosts(fleet):
    assert not list(fleet.scratch.iterdir())


def test_unreadable_input_fails_the_host_but_keeps_its_report_and_cleans_up(tmp_path):
    run = play(tmp_path, {"typo": {"npu_doctor_options": ["--root", str(tmp_path / "missing")]}})
    assert run.status == 2, run.log
    assert collected(run, "typo")["error"]["code"] == "unreadable-input"
    assert not list(run.scratch.iterdir())
