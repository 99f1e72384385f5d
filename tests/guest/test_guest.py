"""Each fault on a real kernel: the verdict must agree with what a program gets, and the printed fix must fix it."""

import shlex
import struct

import pytest
from doctor import alarms, export, words
from guest import IMX8MP, Guest, dtc

OVERLAY = '/dts-v1/; /plugin/; &ml_vipsi { status = "okay"; }; &mix_gpu_ml { status = "okay"; };'
IMX93 = """/ { model = "Test i.MX93"; compatible = "test,board", "fsl,imx93";
    reserved-memory { #address-cells = <2>; #size-cells = <2>; ranges;
        pool: pool@58000000 { reg = <0 0x58000000 0 0x100000>; no-map; }; };
    cm33: cm33 { compatible = "fsl,imx93-cm33"; };
    ethosu { compatible = "arm,ethosu"; fsl,cm33-proc = <&cm33>; memory-region = <&pool>; }; };"""
# This kernel has no DMA heaps, so TIDL's whole chain cannot stand here. These are the checks that it makes of /dev/mem.
MEMORY_PACK = """
accelerator: galcore
checks:
  - {id: test.dev-mem, title: /dev/mem, stage: Device node, probe: dev-mem}
  - {id: test.range, title: Range, stage: Device tree, probe: reserved-memory, with: {start: START, size: 0x100000}}
  - {id: test.maps, title: Mapping, stage: Memory, probe: open-device, needs: [test.dev-mem, test.range],
     with: {path: /dev/mem, start: START, size: 0x100000}}
"""
INFER = "infer libvx_delegate.so"
FOR_VIDEO = "chgrp video /dev/galcore && chmod 660 /dev/galcore"


@pytest.fixture
def boot(workshop, tmp_path):
    """Boots the healthy i.MX 8M Plus with these files changed; None leaves one out. `carried` is an archive."""
    guests = []

    def start(changes=(), carried=b""):
        files = {"boot/board.dtb": workshop.tree(IMX8MP), "boot/overlays.txt": "fdt_overlays=display.dtbo\n",
                 "boot/overlays/display.dtbo": dtc(OVERLAY, "-@", "-Odtb"), **dict(changes)}
        present = {path: content for path, content in files.items() if content is not None}
        guests.append(Guest(workshop, tmp_path / str(len(guests)), present, carried))
        guests[-1].answer()
        return guests[-1]

    yield start
    for guest in guests:
        guest.stop()


def diagnosed(guest, rule, error, program=INFER, user=None, options="", prefix=""):
    """The program fails with that error, and npu-doctor has that one finding."""
    status, output = guest.run(f"{prefix} {program}", user)
    assert status != 0 and error in output
    result = guest.check(options, user, prefix)
    assert (result["status"], alarms(result)) == (1, [rule])
    return result["findings"][0]


def board_commands(finding):
    return next(fix["commands"] for fix in finding["fixes"] if fix["where"] == "board" and fix["commands"])


def confirm(guest, finding, program=INFER, user=None):
    guest.must(finding["verify"])
    result = guest.check(user=user)
    assert (result["status"], result["verdict"], alarms(result)) == (0, "pass", [])
    assert guest.run(program, user) == (0, "")


def apply_fix(guest, finding, user=None):
    for command in board_commands(finding):
        guest.must(command)
    confirm(guest, finding, user=user)


def passed(result):
    return [check["id"] for check in result["checks"] if check["status"] == "pass"]


def test_healthy(boot):
    guest = boot()
    guest.must(INFER)
    passive, active = guest.check(), guest.check("--active")
    assert (passive["status"], passive["verdict"], passive["target"]["kind"]) == (0, "pass", "live")
    assert active["status"] == 0 and set(passed(active)) - set(passed(passive)) == {"galcore.opens", "galcore.loads"}
    traced = guest.check(f"run -- {INFER}")
    assert traced["status"] == 0 and "libvx_delegate.so" in words(traced["command"]["loaded_libraries"])


def test_overlay_missing(boot):
    finding = diagnosed(boot({"boot/overlays/display.dtbo": None}), "boot.overlay-file-missing", "No such file")
    assert "display.dtbo" in finding["fixes"][0]["text"]
    confirm(boot(), finding)


def test_overlay_not_selected(boot):
    guest = boot({"boot/overlays.txt": "fdt_overlays=\n"})
    finding = diagnosed(guest, "boot.overlay-not-selected", "No such file")
    for command in board_commands(finding):
        if command != "reboot":
            guest.must(command)
    assert alarms(guest.check()) == ["boot.reboot-needed"]
    confirm(boot({"boot/overlays.txt": guest.must("cat /boot/overlays.txt") + "\n"}), finding)


def test_module_absent(boot, workshop):
    guest, module = boot(), f"/{workshop.modules}/extra/galcore.ko"
    guest.must(f"rmmod galcore && mv {module} /tmp && depmod -a")
    finding = diagnosed(guest, "module.not-installed", "No such file")
    guest.must(f"cp /tmp/galcore.ko {module}")
    apply_fix(guest, finding)


def test_module_not_loaded(boot):
    guest = boot()
    guest.must("rmmod galcore")
    traced = guest.check(f"run -- {INFER}")
    assert traced["command"]["failed_devices"] == [{"path": "/dev/galcore", "error": "ENOENT"}]
    assert alarms(traced) == ["module.not-loaded"]
    apply_fix(guest, diagnosed(guest, "module.not-loaded", "No such file"))


def test_module_blacklisted(boot):
    guest = boot({"etc/modprobe.d/gpu.conf": "blacklist galcore\n"})
    apply_fix(guest, diagnosed(guest, "module.blacklisted", "No such file"))


def test_module_built_for_another_kernel(boot, workshop):
    """Another kernel gives a module another release, and another checksum for module_layout."""
    path = f"{workshop.modules}/extra/galcore.ko"
    healthy = (workshop.root / path).read_bytes()
    foreign = bytearray(healthy.replace(b"vermagic=6.", b"vermagic=5."))
    struct.pack_into("<I", foreign, foreign.index(b"module_layout\0") - 8, 0x12345678)
    guest = boot({path: bytes(foreign), "root/galcore.ko": healthy})
    assert "module format" in guest.run("modprobe galcore")[1]
    finding = diagnosed(guest, "module.other-kernel", "No such file")
    assert "module_layout" in words(finding["evidence"])
    guest.must(f"cp /root/galcore.ko /{path}")
    apply_fix(guest, finding)


def test_driver_unbound(boot):
    guest = boot()
    guest.must("echo mix_gpu_ml > /sys/bus/platform/drivers/galcore/unbind")
    apply_fix(guest, diagnosed(guest, "driver.unbound", "No such file"))


def test_bound_but_no_node(boot):
    guest = boot()
    guest.must("rm /dev/galcore")
    apply_fix(guest, diagnosed(guest, "device.not-created", "No such file"))


def test_account_without_the_group_also_through_sudo(boot):
    guest = boot()
    guest.must(FOR_VIDEO)
    finding = diagnosed(guest, "device.not-in-group", "Permission denied", user="app")
    assert guest.run("sudo true", "app") == (0, "")
    result = guest.check(user="app", prefix="sudo")
    assert (result["verdict"], result["judged_as"]["also_user"]) == ("warn", "app")
    assert alarms(result) == ["device.not-in-group"] and result["findings"][0]["fixes"] == finding["fixes"]
    apply_fix(guest, finding, user="app")
    assert "galcore.opens" in passed(guest.check("--active --user app"))


def test_node_for_root_alone(boot):
    guest = boot()
    finding = diagnosed(guest, "device.denied", "Permission denied", user="app")
    for command in board_commands(finding):
        if not command.endswith("reboot"):
            guest.must(command)
    guest = reboot(boot, guest)
    guest.must(RUN_UDEV)
    confirm(guest, finding, user="app")


def test_udev_has_not_run_its_rules(boot):
    guest = boot({"etc/udev/rules.d/10-npu.rules": 'KERNEL=="galcore", GROUP="video", MODE="0660"\n'})
    guest.must("usermod -aG video app && /lib/systemd/systemd-udevd --daemon")
    apply_fix(guest, diagnosed(guest, "device.udev-pending", "Permission denied", user="app"), user="app")


def test_wait_sees_a_late_driver(boot):
    guest = boot()
    guest.must("rmmod galcore")
    assert guest.check("--wait 0.5")["status"] == 1
    assert guest.check("--wait 200", prefix="(sleep 6; modprobe galcore) &")["status"] == 0


def memory_guest(boot, start):
    guest = boot({"etc/npu-doctor/rules.d/memory.yaml": MEMORY_PACK.replace("START", start)})
    guest.must("chmod 666 /dev/galcore")
    return guest, f"infer {start}"


def test_dev_mem_as_a_user_after_chmod_as_root_and_under_lockdown(boot):
    guest, program = memory_guest(boot, "0x58000000")
    diagnosed(guest, "devmem.no-capability", "Permission denied", program, user="app")
    guest.must("chmod 666 /dev/mem")
    finding = diagnosed(guest, "devmem.no-capability", "Operation not permitted", program, user="app")
    assert guest.run(finding["verify"], "app")[0] != 0 and guest.run(f"sudo {program}", "app")[0] == 0
    guest.must(finding["verify"])
    assert "test.maps" in passed(guest.check("--active"))
    guest.must("echo integrity > /sys/kernel/security/lockdown")
    diagnosed(guest, "devmem.locked-down", "Operation not permitted", program)


def test_range_not_reserved(boot):
    guest, program = memory_guest(boot, "0x59000000")
    diagnosed(guest, "memory.not-reserved", "mmap: Operation not permitted", program)
    assert "refuses to map" in words(guest.check("--active")["findings"][0]["consequences"])


def test_firmware_missing(boot, workshop, tmp_path):
    firmware = export("nxp-imx93-image-healthy", tmp_path / "imx93") / "lib/firmware/ethosu_firmware"
    guest = boot({"boot/board.dtb": workshop.tree(IMX93), "boot/overlays.txt": None,
                  "root/ethosu_firmware": firmware.read_bytes()})
    finding = diagnosed(guest, "firmware.missing", "No such file", "infer libethosu_delegate.so")
    guest.must("mkdir -p /lib/firmware && cp /root/ethosu_firmware /lib/firmware")
    confirm(guest, finding, "infer libethosu_delegate.so")


def test_mount_namespace_without_the_device(boot):
    guest = boot()

    def container(devices):
        setup = f"mount -t tmpfs none /dev && mknod /dev/null c 1 3 && {devices} && container=test exec \"$@\""
        return f"unshare -m sh -c {shlex.quote(setup)} sh"

    finding = diagnosed(guest, "device.not-passed-in", "No such file", prefix=container("true"))
    assert "--device /dev/galcore" in finding["fixes"][0]["commands"][0]
    with_device = container("mknod /dev/galcore c 199 0")
    guest.must(f"{with_device} {INFER} && {with_device} {finding['verify']}")
    assert guest.check(prefix=with_device)["verdict"] == "pass"


@pytest.mark.parametrize("on_load, ending", [("*(volatile int*)0 = 1", "crashed with SIGSEGV"), ("pause()", "not end")])
def test_delegate_that_fails_as_it_loads(boot, workshop, on_load, ending):
    """Only --active can see this."""
    guest = boot({"usr/lib/libvx_delegate.so": workshop.delegate("/dev/galcore", on_load)})
    assert guest.check()["verdict"] == "pass"
    assert ending in diagnosed(guest, "library.fails-to-load", "", f"timeout 3 {INFER}", options="--active")["title"]
    if "crashed" in ending:
        assert guest.check(f"run -- {INFER}")["command"]["signal_library"] == "/usr/lib/libvx_delegate.so"


THREE_FAULTS = {"boot/overlays.txt": "fdt_overlays=\n", "etc/modprobe.d/gpu.conf": "blacklist galcore\n",
                "etc/udev/rules.d/10-npu.rules": 'KERNEL=="galcore", GROUP="video", MODE="0660"\n'}
APPLY = "fix --user app --apply --yes"
RUN_UDEV = "/lib/systemd/systemd-udevd --daemon && udevadm trigger --sysname-match=galcore && udevadm settle"


def reboot(boot, guest):
    """The next boot has the guest's /etc, journal and list of overlays as they are now, and follows that list."""
    overlays = guest.must("cat /boot/overlays.txt") + "\n"
    carried = guest.archive("etc var/lib boot/overlays.txt*")
    return boot({"boot/overlays.txt": overlays}, carried)


def checksums(guest):
    """The group tools keep a lock file and a copy of each file that they change, which are theirs to keep."""
    return guest.must("find /etc /boot /var/lib -type f ! -name '*-' ! -name .pwd.lock | sort | xargs md5sum")


def planned(result):
    return [step["rule"] for step in result["plan"]["steps"] if step["automatic"]]


def test_one_fix_and_one_reboot_end_three_faults_and_undo_brings_them_back(boot):
    faults = ["boot.overlay-not-selected", "module.blacklisted", "device.not-in-group"]
    guest = boot(THREE_FAULTS)
    before = checksums(guest)
    assert guest.run(INFER, "app")[0] != 0
    result = guest.check(APPLY)
    assert (result["status"], planned(result), result["plan"]["then"]) == (0, faults, "reboot")
    applied = checksums(guest)
    again = guest.check(APPLY)
    assert (again["status"], again["plan"]["applied"], checksums(guest)) == (0, False, applied)

    guest = reboot(boot, guest)
    guest.must(RUN_UDEV)
    assert guest.run(INFER, "app") == (0, "")
    result = guest.check(user="app")
    assert (result["status"], result["verdict"], alarms(result)) == (0, "pass", [])
    assert (guest.check("fix --undo")["status"], checksums(guest)) == (0, before)

    guest = reboot(boot, guest)
    assert guest.run(INFER, "app")[0] != 0
    assert planned(guest.check("fix --user app")) == faults


def test_fix_makes_and_removes_a_group_with_the_systems_tools(boot):
    guest = boot({"etc/gshadow": "root:*::\nkmem:*::\nvideo:*::\napp:!::\n"})
    before = checksums(guest)
    status, output = guest.run("npu-doctor fix --apply --yes", "app")
    assert status == 2 and "sudo" in output
    result = guest.check("fix --apply --yes", user="app", prefix="sudo")
    assert (result["status"], planned(result)) == (0, ["device.denied"])
    # Only the tools leave this copy, which has the group that groupadd made before gpasswd added its member.
    guest.must("grep '^npu:x:[0-9]*:$' /etc/group- && grep '^npu:.*:app$' /etc/gshadow")
    guest.must(RUN_UDEV)
    assert guest.run(INFER, "app") == (0, "")
    assert (guest.check("fix --undo")["status"], checksums(guest)) == (0, before)


def test_fix_on_a_read_only_root_and_on_a_full_disk(boot):
    guest = boot(THREE_FAULTS)
    before = checksums(guest)

    def refusal():
        status, output = guest.run(f"npu-doctor {APPLY}")
        assert (status, checksums(guest)) == (2, before), output
        return " ".join(output.split())

    guest.must("mount -o remount,ro /")
    assert "read-only file system" in refusal()
    guest.must("mount -o remount,rw /")

    # Only this folder is full, so the boot file has already been changed when the second step fails.
    guest.must("mount -t tmpfs -o size=4k none /etc/modprobe.d && echo blacklist galcore > /etc/modprobe.d/gpu.conf")
    assert "No space left" in refusal()
    guest.must("umount /etc/modprobe.d")

    fill = "! cat /dev/zero > /tmp/ballast"
    guest.must(f"mount -o remount,size=$(($(du -skx / | cut -f1) + 4096))k / && {fill}")
    assert "No space left" in refusal()
    guest.must(f"rm /tmp/ballast && npu-doctor {APPLY} && {fill}")
    # The files come back without any space, but the group's tool needs some, so its step may be kept for later.
    guest.run("npu-doctor fix --undo")
    assert guest.must("cat /boot/overlays.txt /etc/modprobe.d/gpu.conf") == "fdt_overlays=\nblacklist galcore"
    guest.must("rm /tmp/ballast && npu-doctor fix --undo")
    assert checksums(guest) == before
