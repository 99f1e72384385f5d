"""seeds.py FOLDER: a first corpus for each fuzz target, made from the rule tests' boards with the real tools."""

import shutil
import sys
import tempfile
from pathlib import Path

import images
from doctor import EXAMPLE, PROJECT, doctor, export, write
from onnx import TensorProto, helper

CONFIGURATION = {
    "boot/uEnv.txt": "name_overlays=npu.dtbo\nfdtfile=acme-one.dtb\n",
    "boot/extlinux/extlinux.conf": "default a\nlabel a\n fdt /acme-one.dtb\n fdtoverlays /overlays/npu.dtbo\n",
    "etc/u-boot-initial-env": "overlays_file=overlays.txt\nsetup=setenv overlays_prefix overlays/\n",
    "etc/ld.so.conf": "include /etc/ld.so.conf.d/*.conf\n/opt/lib\n",
    "etc/ld.so.cache": "glibc-ld.so.cache1.1\1\0\0\0" + "\0" * 24 + "\3\0\0\0\0\0\0\0\0\0\0\0" + "\0" * 12,
    "etc/profile": 'export LD_LIBRARY_PATH="/opt/lib:${LD_LIBRARY_PATH:+:$HOME}"\n',
    "etc/modprobe.d/a.conf": "blacklist acme\ninstall acme /bin/false\n",
    "usr/bin/demo": "#!/usr/bin/env -S python3 -u\n",
    "usr/share/qcom/conf.d/a.yaml": "machines:\n  Acme One:\n    DSP_LIBRARY_PATH: a/dsp\n",
    "var/lib/opkg/info/a.list": "/usr/lib/libacme.so\t0755\n",
    "proc/self/status": "Uid:\t1\nGid:\t1\nGroups:\t2 3\nCapEff:\t00ff\n",
}
SERVICE = {
    "etc/passwd": "app:x:1:1::/:/bin/sh\n",
    "etc/group": "video:x:44:app\n",
    "etc/udev/rules.d/a.rules": 'KERNEL=="acme", GROUP="video", MODE:="0660"\n',
    "lib/systemd/system/infer.service": '[Service]\nUser=app\nEnvironment="A=b c"\n'
    "EnvironmentFile=-/etc/profile\nDeviceAllow=/dev/acme rw\n"
    "ExecStart=-demo\nCapabilityBoundingSet=~CAP_SYS_RAWIO\nWorkingDirectory=~\n",
}


def as_tree(files):
    return b"".join(
        f"\n@@ {path}\n".encode() + (text.encode() if isinstance(text, str) else text) for path, text in files.items()
    )


def files_below(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def small_images(scratch):
    tree = scratch / "small"
    for name in ("usr/lib/a library with a long name.so", "etc/fstab", "boot/A.DTB"):
        write(tree / name, "/dev/sda1 /boot vfat\n")
    (tree / "lib").symlink_to("usr/lib")
    ext = scratch / "ext"
    images.tool("mke2fs", "-q", "-t", "ext4", "-O^has_journal,^metadata_csum", "-N32", "-d", tree, ext, "64k")
    images.tool("mkfs.vfat", "-C", "-r16", "-s1", scratch / "fat", 48)
    images.tool("mcopy", "-s", "-i", scratch / "fat", tree / "usr", "::")
    images.tool("img2simg", ext, scratch / "sparse")
    return [
        ext,
        scratch / "fat",
        scratch / "sparse",
        images.tarball(tree, scratch / "tar", "--format=pax"),
        images.cpio(tree, scratch / "cpio"),
        images.squashfs(tree, scratch / "squashfs", "-noI", "-noD", "-noF"),
    ]


def seeds(scratch):
    board, acme = export(EXAMPLE, scratch / "board"), export("common-healthy-image", scratch / "acme")
    tensor = helper.make_tensor_value_info("x", TensorProto.FLOAT, ["n", 3])
    onnx = helper.make_model(helper.make_graph([helper.make_node("Conv", ["x"], ["x"])], "g", [tensor], [tensor]))
    images.tool("tar", "-xf", PROJECT / "tests/bundles/format-1.tar.xz", "-C", scratch)
    (scratch / "measured").mkdir()
    images.tool("tar", "-xf", PROJECT / "tests/bundles/format-2.tar.xz", "-C", scratch / "measured")
    images.tool("sh", PROJECT / "packaging/collect.sh", "-r", board, scratch / "collected")
    fit = write(
        scratch / "fit.dts", '/dts-v1/; / { images { k { type = "kernel"; data-size = <4>; data-offset = <0>; }; }; };'
    )
    messages = b"".join(path.read_bytes() for path in (PROJECT / "rules").glob("*/messages.test.yaml"))
    return {
        "elf": [*board.rglob("*.so*"), *board.rglob("*.ko"), Path(shutil.which("true"))],
        "tree": [*acme.rglob("*.dtb*"), images.tool("dtc", "-Odtb", fit) + b"code"],
        "model": [
            onnx.SerializeToString(),
            (export("common-model-cut", scratch / "with-model") / "m.tflite").read_bytes(),
            b"\x08\0\0\0TFL3" + bytes(64),
            b"\0\0\0\2\0\0\0\3" + bytes(32) + b"v2.25.0.240728104910;min_arch=68;",
        ],
        "image": small_images(scratch),
        "pack": [*(PROJECT / "rules/coral").iterdir(), b"waivers: [{rule: a, reason: b, expires: 2030-01-01}]"],
        "log": [
            *(messages[at : at + 600] for at in range(0, len(messages), 600)),
            doctor("capture", acme, "--text").stdout.encode(),
        ],
        "configuration": [as_tree(SERVICE), *(as_tree({path: text}) for path, text in CONFIGURATION.items())],
        "bundle": [
            as_tree(files_below(scratch / "npu-doctor-bundle")),
            as_tree(files_below(scratch / "measured/npu-doctor-bundle")),
            as_tree(files_below(scratch / "collected")),
            doctor(board, "--format", "json").stdout.encode(),
        ],
    }


with tempfile.TemporaryDirectory() as folder:
    for target, samples in seeds(Path(folder)).items():
        for number, sample in enumerate(samples):
            write(
                Path(sys.argv[1], target, f"seed-{number}"),
                sample if isinstance(sample, bytes) else sample.read_bytes(),
            )
