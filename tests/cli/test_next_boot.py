"""FIT images, U-Boot's environment and the kernel image, made with U-Boot's own tools."""

import gzip
import shutil

import pytest
from doctor import alarms, diagnosis, doctor, report, words, write
from images import tool


def kernel(release, configuration="", drivers=""):
    embedded = b"IKCFG_ST" + gzip.compress(configuration.encode()) + b"IKCFG_ED" if configuration else b""
    return (
        b"KERNEL CODE\0" + f"Linux version {release} (builder)\0{drivers}\0$VERSION$6.4.3:398061$".encode() + embedded
    )


def release_of(image):
    return next((image / "lib/modules").iterdir()).name


def also_from_its_bundle(image, *options):
    result = report("check", image, *options)
    assert doctor("capture", image, *options, "-o", image.parent / "bundle").returncode == 0
    assert diagnosis(report("check", image.parent / "bundle")) == diagnosis(result)
    assert b"KERNEL CODE" not in tool("tar", "-xOf", image.parent / "bundle")
    return result


def test_a_kernel_and_modules_that_do_not_match(image):
    write(image / "boot/Image.gz", gzip.compress(kernel(release_of(image))))
    assert alarms(also_from_its_bundle(image)) == []
    write(image / "boot/Image.gz", gzip.compress(kernel("6.1.22")))
    result = also_from_its_bundle(image)
    assert result["status"] == 1 and "6.1.22" in words(result["findings"][0])


@pytest.mark.parametrize("built_in", [{"configuration": "CONFIG_MXC_GPU_VIV=y\n"}, {"drivers": "fsl,imx8-gpu-ss"}, {}])
def test_a_driver_in_the_kernel_image(image, built_in):
    write(image / "boot/Image", kernel(release_of(image), **built_in))
    for path in [
        *image.glob("boot/config-*"),
        *image.glob("lib/modules/*/modules.builtin"),
        *image.rglob("galcore.ko"),
    ]:
        path.unlink()
    assert also_from_its_bundle(image, "--require", "galcore")["status"] == (0 if built_in else 1)


@pytest.mark.parametrize("options", [[], ["-E"]])
def test_a_fit_image_supplies_kernel_tree_and_overlays(image, tmp_path, options):
    parts = shutil.move(image / "boot", tmp_path / "parts")
    write(parts / "kernel", gzip.compress(kernel(release_of(image))))
    nodes = [("kernel-1", parts / "kernel", "kernel", "gzip")]
    nodes += [(f"fdt-{path.name}", path, "flat_dt", "none") for path in parts.rglob("*.dtb*")]
    source = "".join(
        f'{name} {{ data = /incbin/("{path}"); type = "{kind}"; compression = "{packing}"; }};'
        for name, path, kind, packing in nodes
    )
    write(image / "boot/overlays.txt", (parts / "overlays.txt").read_text())
    its = write(tmp_path / "fit.its", f'/dts-v1/; / {{ description = "test"; images {{ {source} }}; }};')
    tool("mkimage", *options, "-f", its, image / "boot/fitImage")
    assert also_from_its_bundle(image, "--require", "galcore")["status"] == 0
    next(image.rglob("galcore.ko")).unlink()
    write(next(image.glob("lib/modules/*")) / "modules.builtin", "kernel/galcore.ko\n")
    assert also_from_its_bundle(image, "--require", "galcore")["status"] == 0
    write(image / "boot/overlays.txt", "fdt_overlays=\n")
    assert alarms(also_from_its_bundle(image)) == ["boot.overlay-not-selected"]


@pytest.mark.parametrize("redundant", [[], ["-r"]])
def test_mender_needs_its_settings_in_the_saved_environment(image, tmp_path, redundant):
    write(image / "etc/mender/mender.conf", "")
    script = write(tmp_path / "boot.cmd", 'test -n ${overlays_file} || env set overlays_file "overlays.txt"\n')
    tool("mkimage", "-A", "arm64", "-T", "script", "-C", "none", "-d", script, image / "boot/boot.scr")
    assert "U-Boot's environment" in words(report("check", image)["not_checked"])

    def judged(settings):
        tool("mkenvimage", *redundant, "-s", 8192, "-o", image / "boot/uboot.env", write(tmp_path / "env", settings))
        return also_from_its_bundle(image)

    assert alarms(judged("overlays_file=/boot/overlays.txt\noverlays_prefix=boot/overlays/\n")) == []
    finding = judged("bootdelay=1\n")["findings"][0]
    assert finding["rule"] == "boot.environment-misleads" and "root file system" in words(finding["fixes"])


def test_of_several_dtbs_one_failing_is_a_warning(image):
    (healthy,) = image.glob("boot/*.dtb")
    other = shutil.copy(healthy, image / "boot/other.dtb")
    tool("fdtput", "-r", other, "/mix_gpu_ml")
    result = report("check", image)
    assert result["verdict"] == "warn" and "--dtb" in words(result["findings"][0])
    assert [report("check", image, "--dtb", dtb)["verdict"] for dtb in (healthy, other)] == ["pass", "fail"]
