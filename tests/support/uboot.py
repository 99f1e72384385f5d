"""Asks a real U-Boot, in QEMU, how it reads extlinux.conf and uEnv.txt.

Needs Debian's u-boot-qemu, qemu-system-arm, dosfstools and mtools. Texts are written as Latin-1, byte for byte.
A text that crashes U-Boot or resets it raises EOFError. This build of U-Boot parses `fdtoverlays` but loads none.
"""

import dataclasses
import os
import pathlib
import re
import select
import shutil
import subprocess
import tempfile
import time

FIRMWARE = "/usr/lib/u-boot/qemu_arm64/u-boot.bin"
DISK = "virtio 0:0"
PROMPT = "\n=> "
MENU_PROMPT = "Enter choice: "
KERNEL = "/Image"  # On the disk of probe_extlinux, so that U-Boot goes on to ask for the DTB. It cannot boot.
FDTFILE = "board.dtb"
SCRATCH = "0x40200000"
COMPLAINT = re.compile(r"(?m)^(?:Ignoring |Expected |Couldn't retrieve |Maximum nesting ).*$")
# TI's get_overlay_mmc, but for the device. No overlay is on the disk, so that `load` names each one that it is given.
OVERLAY_LOOP = f"for overlay in $%s; do; load {DISK} {SCRATCH} /dtb/${{overlay}} && true; done;"
NOT_LOADED = re.compile(r"(?ms)^Failed to load '/dtb/(.*?)'$")


class UBoot:
    """One U-Boot guest without a network, whose only disk holds `files` (path to text). A context manager."""

    def __init__(self, files, timeout=60):
        self._files = files
        self._timeout = timeout
        self._directory = None
        self._guest = None

    def __enter__(self):
        self._directory = tempfile.TemporaryDirectory(prefix="uboot-probe-")
        try:
            image = self._make_disk(pathlib.Path(self._directory.name))
            self._guest = subprocess.Popen(
                ["qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53", "-m", "256", "-bios", FIRMWARE,
                 "-nic", "none", "-display", "none", "-monitor", "none", "-serial", "stdio", "-no-reboot",
                 "-drive", f"if=none,id=disk,format=raw,readonly=on,file={image}",
                 "-device", "virtio-blk-device,drive=disk"],
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
            self._read_until("stop autoboot")
            self.run("")
            self.run("virtio scan")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self._guest:
            self._guest.kill()
            self._guest.communicate()
        self._directory.cleanup()

    def run(self, command):
        """What one line of commands prints. Lines end in LF; a CR that came from a file is kept."""
        self._guest.stdin.write(command.encode("latin-1") + b"\n")
        output = self._read_until(PROMPT).replace("\r\n", "\n")
        return output[output.index("\n") + 1:output.rindex(PROMPT) + 1]

    def _make_disk(self, directory):
        root, image = directory / "root", directory / "disk.img"
        for name, text in self._files.items():
            path = root / name.lstrip("/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode("latin-1"))
        mkfs = shutil.which("mkfs.vfat") or "/usr/sbin/mkfs.vfat"
        subprocess.run([mkfs, "-C", "-F", "32", image, "65536"], check=True, stdout=subprocess.DEVNULL)
        subprocess.run(["mcopy", "-s", "-i", image, *root.iterdir(), "::"], check=True)
        return image

    def _read_until(self, marker):
        output = ""
        deadline = time.monotonic() + self._timeout
        while marker not in output:
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([self._guest.stdout], [], [], left)[0]:
                raise TimeoutError(f"U-Boot did not print {marker!r}: {output[-500:]!r}")
            chunk = os.read(self._guest.stdout.fileno(), 65536)
            if not chunk:
                raise EOFError(f"U-Boot stopped: {output[-500:]!r}")
            output += chunk.decode("latin-1")
        return output


@dataclasses.dataclass
class Extlinux:
    """What U-Boot made of one extlinux.conf. `kernel` and `dtb` belong to the first label that it tried."""

    label: str | None  # As U-Boot shows it: the text of `menu label`, or else the name.
    kernel: str | None  # KERNEL, or one that is not on the disk.
    dtb: str | None  # Asked for only once the kernel and any initrd have loaded.
    rejected: list[str]  # U-Boot's complaints, which quote a word and not its line.
    aborted: bool
    tried: list[str]  # Every label in order of trial, since none boots.
    output: str


@dataclasses.dataclass
class Environment:
    """What U-Boot made of one uEnv.txt."""

    overlays: list[str]  # The names that TI's loop would load, after uenvcmd.
    output: str


def probe_extlinux(texts, files=None, fdtfile=FDTFILE):
    """An Extlinux for each text, which is read as /extlinux/N.conf from a disk that has KERNEL and `files`.

    So that a menu chooses by itself after a second, each text gets `timeout 1` as its first line and as the value of
    its own timeouts. `files` are left as they are.
    """
    disk = {KERNEL: "not a kernel", **(files or {})}
    for number, text in enumerate(texts):
        hurried = re.sub(r"(?i)(\btimeout[ \t]+)([^#\s]+)", lambda match: match[1] + "1".zfill(len(match[2])), text)
        disk[f"/extlinux/{number}.conf"] = "timeout 001\n" + hurried  # Keeps the length modulo 4: `include` cares.
    with UBoot(disk) as guest:
        guest.run(f"setenv fdtfile {fdtfile}; setenv fdt_addr_r 0x43000000; setenv fdtoverlay_addr_r 0x43800000")
        return [_read_sysboot(guest.run(f"sysboot {DISK} fat {SCRATCH} /extlinux/{number}.conf"))
                for number in range(len(texts))]


def probe_uenv(texts, variable="name_overlays"):
    """An Environment for each text, imported into an empty environment. `variable` holds the list of overlays."""
    disk = {f"/uenv/{number}.txt": text for number, text in enumerate(texts)}
    load = f"load {DISK} {SCRATCH}"
    results = []
    with UBoot({**disk, "/empty.txt": "#"}) as guest:
        for number in range(len(texts)):
            guest.run(f"{load} /empty.txt; env import -d -t {SCRATCH} 1")
            guest.run(f"{variable}=' '")  # A variable of the shell outlives the environment.
            guest.run(f"{load} /uenv/{number}.txt")
            output = guest.run(f"env import -t {SCRATCH} ${{filesize}}")
            output += guest.run("if test -n $uenvcmd; then run uenvcmd; fi")
            loop = guest.run(OVERLAY_LOOP % variable)
            results.append(Environment(NOT_LOADED.findall(loop), output + loop))
    return results


def _read_sysboot(output):
    _, *labels = re.split(r"(?m)^\d+:\t(.*)\n", output.rpartition(MENU_PROMPT)[2])
    tried, first = labels[::2], labels[1] if labels else ""
    asked = re.findall(r"(?m)^Retrieving file: (.*)$", first)
    # Version 2023.01 asks for the initrd, the kernel, the DTB and the overlays, in this order, and names none as such.
    if KERNEL in asked:
        kernel, dtb = (asked[asked.index(KERNEL):] + [None])[:2]
    else:
        kernel, dtb = asked[-1] if "failure retrieving kernel" in first else None, None
    return Extlinux(tried[0] if tried else None, kernel, dtb, COMPLAINT.findall(output),
                    "Error parsing config file" in output, tried, output)
