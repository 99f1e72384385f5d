"""An arm64 machine in QEMU, with Debian's kernel and FastRPC driver, the shipped binary and our stand-in drivers."""

import base64
import json
import os
import re
import select
import shlex
import shutil
import struct
import subprocess

from doctor import PROJECT, SCHEMA, compile_c, write

SOURCES = PROJECT / "tests/guest"
QEMU = ["qemu-system-aarch64", "-cpu", "cortex-a53", "-m", "768", "-display", "none", "-nic", "none", "-no-reboot"]
PERMIT_ALL = "".join(f"{kind} required pam_permit.so\n" for kind in ("auth", "account", "session"))
IMX8MP = """/ { model = "Test i.MX8MP"; compatible = "test,board", "fsl,imx8mp";
    reserved-memory { #address-cells = <2>; #size-cells = <2>; ranges;
        shared@58000000 { reg = <0 0x58000000 0 0x100000>; no-map; }; };
    ml_vipsi: vipsi@38500000 { compatible = "fsl,imx8-gpu", "fsl,imx8-vipsi"; reg = <0 0x38500000 0 0x20000>;
        status = "disabled"; };
    mix_gpu_ml: mix_gpu_ml { compatible = "fsl,imx8-gpu-ss"; cores = <&ml_vipsi>; status = "disabled"; }; };"""
QCS6490 = """/ { model = "Test QCS6490"; compatible = "test,board", "qcom,qcs6490";
    remoteproc@a300000 { compatible = "qcom,sc7280-cdsp-pas"; reg = <0 0xa300000 0 0x10000>;
        firmware-name = "qcom/qcs6490/cdsp.mbn";
        glink-edge { label = "cdsp";
            fastrpc { compatible = "qcom,fastrpc"; label = "cdsp"; qcom,non-secure-domain;
                #address-cells = <1>; #size-cells = <0>;
                compute-cb@1 { compatible = "qcom,fastrpc-compute-cb"; reg = <1>; };
                compute-cb@2 { compatible = "qcom,fastrpc-compute-cb"; reg = <2>; };
                compute-cb@3 { compatible = "qcom,fastrpc-compute-cb"; reg = <3>; };
                compute-cb@4 { compatible = "qcom,fastrpc-compute-cb"; reg = <4>; }; }; }; }; };"""
# The DSP starts only if this file exists. It is the header of an empty ELF executable for Hexagon, machine 164.
CDSP_FIRMWARE = {"usr/lib/firmware/qcom/qcs6490/cdsp.mbn":
                 struct.pack("<16s2H5I6H", b"\x7fELF\1\1\1", 2, 164, 1, 0, 0, 0, 0x68, 52, 32, 0, 40, 0, 0)}
ACCOUNTS = {
    "etc/passwd": "root:x:0:0::/root:/bin/sh\napp:x:1000:1000::/tmp:/bin/sh\n",
    "etc/group": "root:x:0:\nkmem:x:15:\nvideo:x:44:\napp:x:1000:\n",
    "etc/hosts": "127.0.0.1 guest\n",
    "etc/sudoers": "ALL ALL=(ALL) NOPASSWD: ALL\n",
    "etc/pam.d/sudo": PERMIT_ALL,
    "etc/pam.d/other": PERMIT_ALL,
}


def cpio(folder):
    names = subprocess.check_output(["find", "."], cwd=folder)
    return subprocess.check_output(["cpio", "-o", "-Hnewc", "-R0:0", "--quiet"], input=names, cwd=folder)


def dtc(source, *options):
    return subprocess.check_output(["dtc", "-q", *options], input=source.encode())


class Workshop:
    """Builds what every boot shares."""

    def __init__(self, folder, binary):
        fetched = subprocess.check_output([PROJECT / "scripts/fetch-guest"], text=True).strip()
        self.folder, self.root = folder, folder / "root"
        shutil.copytree(f"{fetched}/root", self.root, symlinks=True)
        (self.release,) = os.listdir(f"{fetched}/kernel/lib/modules")
        self.kernel = f"{fetched}/kernel/boot/vmlinuz-{self.release}"
        self.modules = f"usr/lib/modules/{self.release}"
        self.add_modules(f"{fetched}/kernel")
        self.add_programs(binary)
        for path, text in ACCOUNTS.items():
            write(self.root / path, text)
        self.archive = cpio(self.root)
        subprocess.run([*QEMU, "-M", f"virt,dumpdtb={folder}/virt.dtb"], check=True, capture_output=True)
        self.machine = subprocess.check_output(["dtc", "-q", folder / "virt.dtb"], text=True)

    def add_modules(self, kernel):
        drivers = shutil.copytree(SOURCES / "drivers", self.folder / "drivers")
        shutil.copy(SOURCES / "programs/galcore_calls.h", drivers)
        # Type information for BPF would take pahole to make, and nothing here reads it.
        subprocess.run(["make", "-s", "-C", f"{kernel}/usr/src/linux-headers-{self.release}", f"M={drivers}",
                        "ARCH=arm64", "CROSS_COMPILE=aarch64-linux-gnu-", "CONFIG_DEBUG_INFO_BTF_MODULES=", "modules"],
                       check=True)
        shutil.copytree(f"{kernel}/lib/modules/{self.release}", self.root / self.modules, symlinks=True)
        shutil.copy(f"{kernel}/boot/config-{self.release}", self.root / "boot")
        for module in drivers.glob("*.ko"):
            write(self.root / self.modules / "extra" / module.name, module.read_bytes())
        subprocess.run(["/sbin/depmod", "-b", self.root, self.release], check=True, capture_output=True)

    def add_programs(self, binary):
        shutil.copy(binary, self.root / "usr/bin/npu-doctor")
        shutil.copy(SOURCES / "init", self.root)
        compile_c(self.root / "usr/bin/infer", (SOURCES / "programs/infer.c").read_text(),
                  compiler="aarch64-linux-gnu-gcc")
        compile_c(self.root / "usr/bin/submit", (SOURCES / "programs/submit.c").read_text(), f"-I{SOURCES}/programs",
                  compiler="aarch64-linux-gnu-gcc")
        write(self.root / "usr/lib/libvx_delegate.so", self.delegate("/dev/galcore"))
        write(self.root / "usr/lib/libethosu_delegate.so", self.delegate("/dev/ethosu0"))

    def delegate(self, node, on_load=""):
        return compile_c(self.folder / "delegate.so", (SOURCES / "programs/delegate.c").read_text(), "-shared", "-fPIC",
                         f'-DNODE="{node}"', f"-DON_LOAD={on_load}", compiler="aarch64-linux-gnu-gcc").read_bytes()

    def tree(self, nodes):
        return dtc(self.machine + nodes, "-@", "-Odtb")


class Guest:
    """`files` are laid over the root file system. They are picked up as U-Boot would: /boot/board.dtb, with those
    overlays of /boot/overlays.txt that exist."""

    def __init__(self, workshop, folder, files, further_archive=b""):
        for path, content in files.items():
            write(folder / "files" / path, content)
        write(folder / "initrd", workshop.archive + further_archive + cpio(folder / "files"))
        names = files.get("boot/overlays.txt", "").replace("fdt_overlays=", "").split()
        overlays = [folder / f"files/boot/overlays/{name}" for name in names if f"boot/overlays/{name}" in files]
        tree = write(folder / "booted.dtb", files["boot/board.dtb"])
        if overlays:
            subprocess.run(["fdtoverlay", "-i", tree, "-o", tree, *overlays], check=True)
        self.qemu = subprocess.Popen(
            [*QEMU, "-M", "virt", "-serial", "stdio", "-kernel", workshop.kernel, "-dtb", tree,
             "-initrd", folder / "initrd", "-append", "console=ttyAMA0 loglevel=0 panic=-1"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)

    def stop(self):
        self.qemu.kill()
        self.qemu.communicate()

    def answer(self):
        text = b""
        while not (end := re.search(rb"@@ (\d+)\n$", text[-16:])):
            assert select.select([self.qemu.stdout], [], [], 300)[0], f"the guest is silent after {text[-2000:]}"
            piece = self.qemu.stdout.read(65536)
            assert piece, f"the guest died after {text[-2000:]}"
            text += piece
        return int(end[1]), text[:-len(end[0])].decode().strip()

    def run(self, command, user=None):
        """Its exit status and output."""
        self.qemu.stdin.write((f"su {user} -c {shlex.quote(command)}\n" if user else command + "\n").encode())
        return self.answer()

    def must(self, command):
        status, output = self.run(command)
        assert status == 0, f"{command}: {output}"
        return output

    def archive(self, paths):
        """Those files as they are now, with their modes and owners, for the `further_archive` of the next boot."""
        return base64.b64decode(self.must(f"cd / && find {paths} | cpio -o -H newc 2>/dev/null | base64"))

    def check(self, options="", user=None, prefix=""):
        status, output = self.run(f"{prefix} npu-doctor --format json {options} 2>/dev/null", user)
        result = json.loads(output)
        SCHEMA.validate(result)
        return {**result, "status": status}
