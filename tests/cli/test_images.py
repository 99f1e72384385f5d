"""Archives, file systems, disks and containers as targets."""

import gzip
import hashlib
import io
import json
import os
import resource
import shutil
import signal
import tarfile

import pytest
from doctor import alarms, diagnosis, doctor, report, words, write
from images import COMPRESSORS, FORMATS, compressed, disk, ext, fat, split_off_boot, squashfs, tarball, tool, wic

MISSING_OVERLAY = ["boot.overlay-file-missing"]


def same(image, tree, *options):
    ours, theirs = report("check", image, *options), report("check", tree)
    assert (diagnosis(ours), ours["checks"]) == (diagnosis(theirs), theirs["checks"])
    return ours


def refusal(*arguments, **options):
    result = report("check", *arguments, **options)
    assert result["status"] == 2
    return result["error"]["message"]


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_gives_what_its_tree_does(faulty_image, tmp_path, kind):
    made = FORMATS[kind](faulty_image, tmp_path / "nameless")
    for image in [made, *(compressed(made, suffix) for suffix in COMPRESSORS)]:
        assert alarms(same(image, faulty_image)) == MISSING_OVERLAY


@pytest.mark.parametrize(
    "kind, option", [("ext2", "-b1024"), ("ext3", "-b2048"), ("ext4", "-Oinline_data"), ("ext4", "-b4096")]
)
def test_kinds_of_ext(image, tmp_path, kind, option):
    same(ext(image, tmp_path / "ext", option, kind=kind), image)


@pytest.mark.parametrize("method", ["gzip", "xz", "zstd", "lz4"])
def test_kinds_of_squashfs(image, tmp_path, method):
    same(squashfs(image, tmp_path / "squashfs", "-comp", method), image)


def test_gpt_and_android_sparse(faulty_image, tmp_path):
    made = wic(faulty_image, tmp_path / "disk", "gpt")
    assert "partition 1 (vfat) is /boot" in same(made, faulty_image)["target"]["layout"][1]
    tool("img2simg", made, tmp_path / "sparse")
    same(compressed(tmp_path / "sparse", "zst"), faulty_image)


@pytest.mark.parametrize("bits, megabytes", [(12, 4), (16, 16), (32, 40)])
def test_fat_reads_what_mtools_wrote(image, tmp_path, bits, megabytes):
    """The files are fragmented, and their checksums are compared by diff."""
    volume = fat(image / "boot", tmp_path / "fat", "-F", bits, megabytes=megabytes)
    for number in range(40):
        tool("mcopy", "-i", volume, write(tmp_path / f"filler {number}", os.urandom(5000)), "::")
    tool("mdel", "-i", volume, "::filler *[02468]", "::filler 1*")
    for name in ("UPPER.BIN", "lower.bin", "A long name, with spaces.bin", "größere Datei €.bin"):
        tool(
            "mcopy",
            "-i",
            volume,
            write(tmp_path / "new" / name, os.urandom(30000)),
            "::",
            env={**os.environ, "LC_ALL": "C.UTF-8"},
        )
    (tmp_path / "copy").mkdir()
    tool("mcopy", "-s", "-i", volume, "::*", tmp_path / "copy", env={**os.environ, "LC_ALL": "C.UTF-8"})
    assert len(list((tmp_path / "copy").iterdir())) > 20
    assert doctor("diff", volume, tmp_path / "copy", "--model", "/").stdout.startswith("Nothing")
    write(tmp_path / "copy/lower.bin", "changed")
    assert "/lower.bin" in doctor("diff", volume, tmp_path / "copy", "--model", "/").stdout


def test_fstab_and_partition_choose(image, tmp_path):
    write(image / "etc/fstab", "# comment\nLABEL=DATA /opt auto defaults 0 0\n/dev/mmcblk2p1 /boot vfat defaults 0 0\n")
    rootfs, bootfs = split_off_boot(image, tmp_path)
    first = ext(rootfs, tmp_path / "a", "-L", "a")
    (rootfs / "usr/lib/libtim-vx.so").unlink()
    made = disk(tmp_path / "ab", [fat(bootfs, tmp_path / "fat"), first, ext(rootfs, tmp_path / "b", "-L", "b")])
    layout = " ".join(same(made, image)["target"]["layout"])
    assert "by /etc/fstab" in layout and "--partition 3" in layout
    for name in ("3", "b"):
        assert alarms(report("check", made, "--partition", name)) == ["library.missing"]
    assert "partition 2 (ext4, a)" in refusal(made, "--partition", "7")


def test_a_root_without_its_boot_files_does_not_pass_a_gate(image, tmp_path):
    rootfs, bootfs = split_off_boot(image, tmp_path)
    gate = [ext(rootfs, tmp_path / "root.ext4"), "--require", "galcore:tflite"]
    assert report("check", *gate)["status"] == 3
    assert report("check", *gate, "--mount", f"{fat(bootfs, tmp_path / 'boot.vfat')}:/boot")["status"] == 0


def test_easy_installer_folder_and_tarball(faulty_image, tmp_path):
    folder = tmp_path / "outer/tezi"
    folder.mkdir(parents=True)
    archives = [
        compressed(tarball(part, folder / f"{part.name}.tar"), "xz")
        for part in reversed(split_off_boot(faulty_image, tmp_path))
    ]
    partitions = [
        {"content": {"label": label, "filename": archive.name}} for label, archive in zip(("BOOT", "RFS"), archives)
    ]
    write(
        folder / "image.json",
        json.dumps({"config_format": 2, "blockdevs": [{"name": "emmc", "partitions": partitions}]}),
    )
    same(folder, faulty_image)
    same(tarball(folder.parent, tmp_path / "tezi.tar"), faulty_image)


def test_ostree_boots_the_deployment_that_its_loader_names(image, tmp_path):
    sysroot = tmp_path / "sysroot"
    for name in ("aaaa.0", "bbbb.0"):
        shutil.copytree(
            image, sysroot / "ostree/deploy/os/deploy" / name, symlinks=True, ignore=shutil.ignore_patterns("boot")
        )
    (sysroot / "ostree/deploy/os/deploy/bbbb.0/usr/lib/libtim-vx.so").unlink()
    shutil.copytree(image / "boot", sysroot / "boot/ostree/os-1/dtb")
    for name, expected in (("aaaa.0", []), ("bbbb.0", ["library.missing"])):
        write(
            sysroot / "boot/loader/uEnv.txt",
            f"fdtdir=/ostree/os-1/dtb\nbootargs=ostree=/ostree/deploy/os/deploy/{name}\n",
        )
        result = report("check", ext(sysroot, tmp_path / name), "--require", "galcore:tflite")
        assert (alarms(result), result["status"]) == (expected, len(expected))


def container(folder, layers, oci):
    def blob(content):
        digest = hashlib.sha256(content).hexdigest()
        write(folder / "blobs/sha256" / digest, content)
        return {"digest": f"sha256:{digest}"}

    settings = blob(json.dumps({"config": {"Env": ["LD_LIBRARY_PATH=/opt/lib"]}}).encode())
    parts = [blob(gzip.compress(tool("tar", "-C", layer, "-c", "."))) for layer in layers]
    if oci:
        write(folder / "oci-layout", "{}")
        manifest = blob(json.dumps({"config": settings, "layers": parts}).encode())
        write(folder / "index.json", json.dumps({"manifests": [manifest]}))
    else:
        paths = ["blobs/" + part["digest"].replace(":", "/") for part in [settings, *parts]]
        write(folder / "manifest.json", json.dumps([{"Config": paths[0], "RepoTags": ["app:1"], "Layers": paths[1:]}]))
    return tarball(folder, folder.with_suffix(".tar"))


@pytest.mark.parametrize("oci", [False, True])
def test_a_container_has_layers_whiteouts_and_a_host(image, tmp_path, oci):
    base = shutil.copytree(image, tmp_path / "base", symlinks=True, ignore=shutil.ignore_patterns("boot", "modules"))
    removal = write(tmp_path / "removal/usr/lib/.wh.libtim-vx.so", "").parents[2]
    moved = write(tmp_path / "moved/opt/lib/libtim-vx.so", (base / "usr/lib/libtim-vx.so").read_bytes()).parents[2]
    assert alarms(report("check", container(tmp_path / "one", [base, removal], oci))) == ["library.missing"]
    healthy = container(tmp_path / "two", [base, removal, moved], oci)
    assert report("check", healthy)["status"] == 0 and report("check", healthy, "--require", "galcore")["status"] == 3
    assert report("check", healthy, "--require", "galcore", "--host", image)["status"] == 0
    shutil.rmtree(image / "boot/overlays")
    assert alarms(report("check", healthy, "--host", wic(image, tmp_path / "host.wic"))) == MISSING_OVERLAY


def test_owners_modes_and_udev_rules_come_from_the_image(image, tmp_path):
    write(image / "etc/passwd", "root:x:0:0::/root:/bin/sh\napp:x:1234:1234::/home/app:/bin/sh\n")
    write(image / "etc/group", "root:x:0:\nvideo:x:44:app\nrender:x:45:\n")

    def judged(rule):
        write(image / "etc/udev/rules.d/10-npu.rules", rule)
        return alarms(report("check", tarball(image, tmp_path / "a.tar", "--owner=0", "--group=0"), "--user", "app"))

    assert judged('KERNEL=="other", MODE="0666"') == ["device.denied"]
    assert judged('KERNEL=="galcore", GROUP="video", MODE="0600"') == ["device.denied"]
    assert judged('KERNEL=="galcore", GROUP="render"') == ["device.not-in-group"]
    assert judged('KERNEL=="galcore", GROUP="video"') == []
    (image / "usr/lib/libGAL.so").chmod(0o600)
    assert judged('KERNEL=="galcore", GROUP="video"') == ["library.denied"]
    tool("setfacl", "-m", "u:1234:r", image / "usr/lib/libGAL.so")
    assert alarms(report("check", tarball(image, tmp_path / "b.tar", "--owner=0", "--acls"), "--user", "app")) == []
    builders = report("check", tarball(image, tmp_path / "c.tar", "--owner=4321"), "--user", "app")
    assert alarms(builders) == [] and "builder's account" in words(builders["not_checked"])


def test_the_package_of_a_missing_file_is_named(image, tmp_path):
    (image / "usr/lib/libtim-vx.so").unlink()
    write(image / "var/lib/opkg/info/tim-vx.list", "/usr/lib/libtim-vx.so\t0100755\n")
    write(tmp_path / "core.rootfs.manifest", "busybox armv8a 1.35\n")
    told = words(report("check", tarball(image, tmp_path / "core.rootfs.tar"))["findings"][0])
    assert "belongs to the package tim-vx" in told and "does not list tim-vx" in told


@pytest.mark.parametrize("kind", FORMATS)
def test_a_truncated_image_is_refused(image, tmp_path, kind):
    made = FORMATS[kind](image, tmp_path / "whole")
    for whole in (made, compressed(made, "xz")):
        cut = write(tmp_path / "cut", whole.read_bytes()[: min(whole.stat().st_size // 2, 3 << 20)])
        assert any(word in refusal(cut).lower() for word in ("truncated", "corrupt"))


def test_what_cannot_be_read_is_named(tmp_path):
    luks = write(tmp_path / "luks", b"LUKS\xba\xbe\0\1".ljust(1 << 20, b"\0"))
    ubifs = write(tmp_path / "ubifs", b"\x31\x18\x10\x06".ljust(1 << 20, b"\0"))
    erofs = write(tmp_path / "erofs", (b"\0" * 1024 + b"\xe2\xe1\xf5\xe0" + b"\0" * 8 + b"\x0c").ljust(1 << 20, b"\0"))
    assert "before encryption" in refusal(luks)
    assert "ubifs cannot be read; give" in refusal(ubifs) and "erofs cannot be read; give" in refusal(erofs)


def test_hostile_archives(image, tmp_path):
    with tarfile.open(tmp_path / "dots.tar", "w") as archive:
        archive.addfile(tarfile.TarInfo("usr/../../escape"), io.BytesIO())
    assert ".. in its path" in refusal(tmp_path / "dots.tar")
    bomb = write(tmp_path / "bomb.gz", gzip.compress(bytes(64 << 20)) * 2000)
    assert "no image or archive" in refusal(bomb)
    (image / "usr/lib/libtim-vx.so").unlink()
    (image / "usr/lib/libtim-vx.so").symlink_to("libtim-vx.so")
    assert alarms(report("check", tarball(image, tmp_path / "loop.tar"))) == ["library.missing"]
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(65 << 30)
    assert "64 GiB" in refusal(tmp_path / "huge")


def test_a_full_disk_is_named_and_nothing_is_left(image, tmp_path):
    def with_little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

    (tmp_path / "spool").mkdir()
    made = compressed(wic(image, tmp_path / "disk"), "gz")
    assert "TMPDIR" in refusal(made, env={"TMPDIR": tmp_path / "spool"}, preexec_fn=with_little_room)
    assert report("check", made, env={"TMPDIR": tmp_path / "spool"})["status"] == 0
    assert not list((tmp_path / "spool").iterdir())
