"""--pid, with real namespaces, and --service."""

import shutil
import subprocess
import time
from pathlib import Path

import pytest
from doctor import alarms, compile_c, diagnosis, doctor, report, words, write

PACK = """
accelerator: acme
accelerators: [{id: acme, title: Acme, when: {platform.running: [true, false]}}]
tables: [{id: survey, extends: true, rows: [{libraries: [libz.so*]}]}]
checks:
  - {id: acme.library, title: Runtime, probe: library, with: {name: libacme.so}}
  - {id: acme.node, title: Node, stage: Device node, probe: device-node, with: {any_of: [/dev/full]}}
"""
UNIT = "[Unit]\nDescription=x\n[Service]\nExecStart=-/usr/bin/none --flag\n"


@pytest.fixture
def container(tmp_path):
    """A process with its own /dev, its own library folder and another libz, and the options that judge it."""
    compile_c(tmp_path / "libs/libacme.so", "int acme;", "-shared")
    other_zlib = compile_c(tmp_path / "libz.so", "int other;", "-shared")
    zlib = Path(subprocess.check_output(["gcc", "-print-file-name=libz.so.1"], text=True).strip()).resolve()
    command = [
        "bwrap",
        "--unshare-pid",
        "--as-pid-1",
        "--die-with-parent",
        "--ro-bind",
        "/",
        "/",
        "--tmpfs",
        "/dev",
        "--ro-bind",
        tmp_path / "libs",
        "/mnt",
        "--ro-bind",
        other_zlib,
        zlib,
        "--setenv",
        "LD_LIBRARY_PATH",
        "/mnt",
    ]
    if subprocess.run([*command, "true"]).returncode != 0:
        pytest.skip("namespaces are not allowed here")
    with subprocess.Popen([*command, "sleep", "600"]) as outer:
        while not (
            pid := subprocess.run(
                ["pgrep", "-P", str(outer.pid), "sleep"], capture_output=True, text=True
            ).stdout.strip()
        ):
            assert outer.poll() is None
            time.sleep(0.01)
        yield pid, ["--rules", write(tmp_path / "rules/pack.yaml", PACK).parent]
        outer.kill()


def test_a_process_is_judged_by_its_own_view(container):
    pid, rules = container
    host, inside = report("check", *rules), report("check", "--pid", pid, *rules)
    assert alarms(host) == ["library.missing"] and f"sleep (process {pid})" in words(host["not_checked"])
    assert alarms(inside) in (["device.not-passed-in"], ["device.missing"]) and inside["target"]["container"]
    assert (inside["findings"][-1]["rule"], inside["findings"][-1]["subject"]) == (
        "container.libraries-differ",
        "libz.so",
    )
    assert inside["container_options"]["docker_run"] == "--device /dev/full"


def test_its_bundle_keeps_that_view(container, tmp_path):
    pid, rules = container
    assert doctor("capture", "--pid", pid, *rules, "-o", tmp_path / "bundle").returncode == 0
    assert diagnosis(report("check", tmp_path / "bundle", *rules)) == diagnosis(report("check", "--pid", pid, *rules))


def test_an_unknown_process_or_unit_is_refused(image):
    assert "no process" in report("check", "--pid", "99999999")["error"]["message"]
    assert "no systemd unit none.service" in report("check", image, "--service", "none")["error"]["message"]


def test_a_service_has_its_own_account_variables_and_device_policy(image):
    def judged(settings):
        write(image / "etc/systemd/system/infer@.service.d/local.conf", "[Service]\n" + settings)
        return alarms(report("check", image, "--service", "infer@camera"))

    write(image / "lib/systemd/system/infer@.service", UNIT)
    write(image / "etc/passwd", "root:x:0:0::/root:/bin/sh\napp:x:1234:1234::/home/app:/bin/sh\n")
    write(image / "etc/group", "root:x:0:\nvideo:x:44:\n")
    write(image / "etc/udev/rules.d/10-npu.rules", 'KERNEL=="galcore", GROUP="video"')
    assert judged("User=app\n") == ["device.not-in-group"]
    assert judged("DynamicUser=yes\r\nSupplementaryGroups=video\r\n") == []
    assert judged("User=app\nExecStart=\nExecStart=+/usr/bin/none\n") == []
    assert judged("InaccessiblePaths=-/dev/galcore\n") == ["device.refused-by-policy"]
    assert judged("PrivateDevices=yes\nDeviceAllow=/dev/galcore\n") == ["device.refused-by-policy"]
    assert judged("PrivateDevices=yes\nDeviceAllow=/dev/galcore\nBindPaths=/dev/galcore\n") == []
    assert judged("DevicePolicy=closed\n") == ["device.refused-by-policy"]
    assert judged("DevicePolicy=closed\nDeviceAllow=/dev/galcore rw\n") == []

    (image / "opt/camera").mkdir(parents=True)
    shutil.move(image / "usr/lib/libtim-vx.so", image / "opt/camera")
    write(image / "etc/profile.d/npu.sh", "export LD_LIBRARY_PATH=/opt/camera\n")
    assert alarms(report("check", image)) == [] and judged("") == ["library.off-path"]
    assert judged('Environment="A=b c" \\\n  LD_LIBRARY_PATH=/opt/%i\n') == []
    write(image / "etc/default/infer", '# comment\nLD_LIBRARY_PATH="/opt/camera"\n')
    assert judged("EnvironmentFile=-/etc/default/infer\n") == []


def test_drop_ins_count_by_prefix_and_through_an_alias(image):
    write(image / "lib/systemd/system/npu-app.service", UNIT)
    write(image / "etc/systemd/system/npu-.service.d/a.conf", "[Service]\nPrivateDevices=yes\n")
    (image / "etc/systemd/system/alias.service").symlink_to("/lib/systemd/system/npu-app.service")
    result = report("check", image, "--service", "alias")
    assert alarms(result) == ["device.refused-by-policy"] and "needs /usr/bin/none" in result["target"]["layout"][0]
