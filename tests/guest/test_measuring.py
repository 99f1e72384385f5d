"""Whether the NPU is used, with the real FastRPC driver and with stand-ins; and a self-test with Mesa's delegate."""

import shutil
import subprocess

import pytest
from doctor import PROJECT, alarms, export
from guest import CDSP_FIRMWARE, IMX8MP, QCS6490, Guest, cpio

BOARDS = {
    "galcore": (IMX8MP.replace("disabled", "okay"), "npu"),
    "hexagon": (QCS6490, "fastrpc"),
    "tidl": ('/ { compatible = "test,board", "ti,j721e"; };', "rpmsg"),
}


class Board:
    def __init__(self, workshop, folder, accelerator):
        nodes, self.driver = BOARDS[accelerator]
        self.accelerator = accelerator
        model = (export("common-model-all-on-npu", folder / "export") / "m.tflite").read_bytes()
        firmware = CDSP_FIRMWARE if accelerator == "hexagon" else {}
        self.guest = Guest(workshop, folder, {"boot/board.dtb": workshop.tree(nodes), "m.tflite": model, **firmware})
        self.guest.answer()
        if accelerator == "tidl":
            self.guest.must("modprobe ti_rpmsg")

    def use(self, options):
        self.result = self.guest.check(options)
        return next((use["used"], use["submissions"]) for use in self.result["npu_use"]
                    if use["accelerator"] == self.accelerator)

    def watch(self, *services):
        pids = [self.guest.must(f"submit {service} >/dev/null 2>&1 & echo $!; sleep 1") for service in services]
        used, _ = self.use(f"--pid {pids[0]} --watch 1.5")
        self.guest.must("kill " + " ".join(pids))
        return used


@pytest.fixture(scope="module", params=BOARDS)
def board(request, workshop, tmp_path_factory):
    booted = Board(workshop, tmp_path_factory.mktemp("board"), request.param)
    yield booted
    booted.guest.stop()


def test_run_counts_submissions(board):
    assert board.use(f"run -- submit {board.driver} 30") == ("yes", 30)
    assert board.use(f"run -- submit {board.driver} 0") == ("no", 0)
    assert board.use(f"run -- submit {board.driver} 1") == ("unknown", 1)
    assert board.use(f"run --no-trace -- submit {board.driver} 30") == ("unknown", None)


def test_watch_needs_interrupts_that_no_other_process_can_have_caused(board):
    busy, idle = f"{board.driver} -1", f"{board.driver} idle"
    assert (board.watch(busy), board.watch(idle), board.watch(idle, busy)) == ("yes", "unknown", "unknown")


@pytest.mark.parametrize("board", ["hexagon"], indirect=True)
def test_the_real_fastrpc_driver_is_seen(board):
    assert board.guest.must("modinfo -F intree fastrpc") == "Y"
    passed = {check["id"] for check in board.guest.check()["checks"] if check["status"] == "pass"}
    assert passed >= {"qualcomm.banks", "qualcomm.fastrpc-module", "qualcomm.cdsp", "qualcomm.device"}


@pytest.mark.parametrize("board", ["galcore"], indirect=True)
def test_the_gpu_is_not_the_npu_and_a_silent_fallback_is_an_error(board):
    assert (board.use("run -- submit gpu 30"), board.watch("gpu -1")) == (("no", 0), "unknown")
    for options, expected in [("-- submit gpu 30 libvx_delegate.so /m.tflite", ["run.fell-back"]),
                              ("-- submit npu 30 libvx_delegate.so /m.tflite", []),
                              ("--backend cpu -- submit npu 0 libvx_delegate.so /m.tflite", []),
                              ("-- submit npu 0 libvx_delegate.so", [])]:
        board.use(f"run {options}")
        assert (alarms(board.result), board.result["status"]) == (expected, len(expected)), options
    assert "npu-doctor selftest" in board.guest.must("npu-doctor")
    board.guest.must("mount -t tmpfs none /sys/kernel/debug && mkdir /sys/kernel/debug/gc && "
                     "echo '6.2.4.150331 built at x' >/sys/kernel/debug/gc/version")
    assert board.use("run -- submit npu 30") == ("unknown", None)
    board.guest.must("umount /sys/kernel/debug")


@pytest.mark.parametrize("board", ["hexagon"], indirect=True)
def test_allocating_and_starting_again_are_not_work(board):
    assert board.use("run -- submit fastrpc-alloc 30 libQnnHtp.so")[0] != "yes"
    assert board.use("run -- submit fastrpc-restart 3 libQnnHtp.so")[0] != "yes"


@pytest.mark.parametrize("board", ["galcore"], indirect=True)
def test_a_call_that_the_driver_refuses_is_the_evidence(board):
    board.use("run -- submit refused 0")
    assert board.result["status"] == 1 and "ENOTTY" in str(board.result["findings"][0]["evidence"])
    assert [(call["path"], call["error"]) for call in board.result["command"]["failed_calls"]] == [
        ("/dev/galcore", "ENOTTY")]


@pytest.mark.parametrize("board", ["galcore"], indirect=True)
def test_a_loop_that_is_stopped_without_having_used_the_npu_is_no_pass(board):
    board.use("run --timeout 2 -- submit gpu -1 libvx_delegate.so /m.tflite")
    assert alarms(board.result) == ["run.no-work-yet"]
    board.use("run --timeout 2 --require galcore -- submit gpu -1 libvx_delegate.so /m.tflite")
    assert board.result["status"] != 0
    board.use("run --timeout 2 --require galcore -- submit npu -1 libvx_delegate.so /m.tflite")
    assert (alarms(board.result), board.result["status"]) == ([], 0)


def test_a_core_that_hangs_and_a_process_that_is_stuck_are_errors(workshop, tmp_path):
    # The driver's complaint stays in the kernel's log, so this has a boot of its own.
    board = Board(workshop, tmp_path, "galcore")
    try:
        board.use("run -- submit hang 30")
        assert board.result["status"] == 1 and board.result["findings"][0]["rule"].startswith("galcore.")
        board.use("run -- submit npu 30")
        assert board.result["status"] == 0
        board.use("run --timeout 1 -- submit stuck 0")
        assert (board.result["status"], alarms(board.result)[0]) == (1, "run.stuck-in-driver")
        assert "gckOS_WaitSignal" in board.result["command"]["waits"] and board.result["command"]["forced"]
    finally:
        board.guest.stop()


def test_teflon_without_a_device_fails_with_its_cause(workshop, tmp_path):
    runtimes = subprocess.check_output([PROJECT / "scripts/fetch-runtimes"], text=True).strip()
    shutil.copytree(f"{runtimes}/teflon", tmp_path / "more/sid", symlinks=True)
    guest = Guest(workshop, tmp_path, {"boot/board.dtb": workshop.tree("")}, cpio(tmp_path / "more"))
    try:
        guest.answer()
        guest.must("cp /usr/bin/npu-doctor /sid/usr/bin")
        guest.must("for name in proc sys dev; do mount --bind /$name /sid/$name; done")
        delegate = guest.must("cd /sid && find usr -name libteflon.so")
        result = guest.check(f"selftest --delegate /{delegate}", prefix="chroot /sid")
    finally:
        guest.stop()
    (inference,) = result["inferences"]
    assert (result["status"], inference["result"]) == (1, "failed") and inference["cpu_ms"] > 0
    assert alarms(result)[0].split(".")[0] in ("etnaviv",
                                               "rocket") and "open kernel device" in str(result["findings"][0])
