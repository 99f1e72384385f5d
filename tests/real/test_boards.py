"""Debian's own DTBs, modules, Teflon, CDSP firmware and FastRPC shells, put together as images."""

import subprocess

import pytest
from doctor import alarms, diagnosis, doctor, report, words, write

QUALCOMM = {"qcom/qrb5165-rb5": "qcom/sm8250/cdsp.mbn", "qcom/qcs6490-rb3gen2": "qcom/qcs6490/cdsp.mbn"}


@pytest.fixture
def image(real):
    (trees,) = (real / "kernel/usr/lib").glob("linux-image-*")

    def check(dtb, *arguments):
        mounts = [f"--mount={real}/kernel{path}:{path}" for path in ("/usr/lib/modules", "/boot")]
        choice = ["--dtb", trees / f"{dtb}.dtb"] if dtb else ["--mount", f"{trees}:/usr/lib/{trees.name}"]
        return report("check", real / "root", *mounts, *choice, *arguments)

    return check


@pytest.fixture
def dsp_files(real):
    return [f"--mount={real}/hexagon{path}:{path}" for path in ("/usr/lib/firmware", "/usr/share/hexagon-dsp")]


def passed(result):
    return " ".join(check["detail"] for check in result["checks"] if check["status"] == "pass")


@pytest.mark.parametrize("dtb", ["imx8mp-evk", "imx8mp-verdin-wifi-dev", "imx8mp-verdin-nonwifi-dahlia"])
def test_teflon_works_on_mainline_and_galcore_does_not(image, dtb):
    result = image(f"freescale/{dtb}", "--require", "etnaviv:tflite")
    assert (result["status"], result["verdict"], result["target"]["soc"]) == (0, "pass", "imx8mp")
    assert all(name in passed(result) for name in ("npu@38500000", "etnaviv will be loaded", "libteflon.so"))
    assert alarms(image(f"freescale/{dtb}", "--require", "galcore")) == ["require.stack-absent"]


def test_a_dtb_in_the_boot_folder_wins_over_the_kernel_packages(real, tmp_path):
    (packaged,) = real.glob("kernel/usr/lib/linux-image-*")
    write(tmp_path / "boot/imx8mp-evk.dtb", (packaged / "freescale/imx8mp-evk.dtb").read_bytes())
    mounts = ["--mount", f"{packaged}:/usr/lib/{packaged.name}", "--mount", f"{tmp_path}/boot:/boot"]
    result = report("check", real / "root", *mounts)
    assert result["target"]["soc"] == "imx8mp" and "npu@38500000" in passed(result)


def test_a_blacklisted_module_is_found(image, tmp_path):
    setting = write(tmp_path / "gpu.conf", "blacklist etnaviv\n")
    result = image("freescale/imx8mp-evk", "--mount", f"{setting}:/etc/modprobe.d/gpu.conf")
    assert alarms(result) == ["module.blacklisted"]


def test_a_truncated_dependency_of_teflon_is_found(image, real, tmp_path):
    library = "/usr/lib/aarch64-linux-gnu/libdrm.so.2"
    cut = write(tmp_path / "cut", (real / f"root{library}").read_bytes()[:5000])
    result = image("freescale/imx8mp-evk", "--mount", f"{cut}:{library}")
    assert alarms(result) == ["library.corrupt"] and "libdrm.so.2" in words(result["findings"][0])


@pytest.mark.parametrize("dtb, soc", [("ti/k3-j721e-sk", "j721e"), ("ti/k3-am68-sk-base-board", "j721s2")])
def test_mainline_lacks_tidls_memory_map(image, dtb, soc):
    plain = image(dtb)
    assert (plain["status"], plain["target"]["soc"], alarms(plain)) == (0, soc, ["ti.not-installed"])
    required = image(dtb, "--require", "tidl:onnxruntime")
    assert required["status"] == 1 and required["findings"][0]["area"] in ("memory", "device-tree")


@pytest.mark.parametrize("dtb", QUALCOMM)
def test_the_cdsp_has_its_firmware_and_a_shell_of_the_same_build(image, dsp_files, dtb):
    result = image(dtb, *dsp_files)
    assert (result["status"],
            alarms(result)) == (0, ["runtime.none-installed"]) and "cdsp.mbn is CDSP.HT." in passed(result)


@pytest.mark.parametrize("dtb, firmware", QUALCOMM.items())
def test_missing_firmware_is_named_as_the_dtb_names_it(image, dtb, firmware):
    result = image(dtb)
    assert alarms(result) == ["qualcomm.firmware-missing"] and firmware in result["findings"][0]["title"]


def test_firmware_of_another_build_does_not_go_with_the_shell(image, real, dsp_files):
    other = real / "hexagon/usr/lib/firmware/qcom/qcs6490/radxa/dragon-q6a/cdsp.mbn"
    result = image("qcom/qcs6490-rb3gen2", *dsp_files, "--mount", f"{other}:/usr/lib/firmware/qcom/qcs6490/cdsp.mbn")
    assert alarms(result) == ["qualcomm.shell-other-build"]


def test_a_thousand_dtbs_need_a_choice(image):
    undecided = image(None)
    assert undecided["status"] == 3 and "--dtb" in undecided["no_verdict_because"]
    assert image(None, "--soc", "imx8mp")["status"] == 0


def test_no_boards_firmware_is_blamed_while_the_board_is_not_known(image):
    result = image(None, "--soc", "qcs6490")
    assert alarms(result) == ["runtime.none-installed"] and "firmware-name" in words(result["not_checked"])


@pytest.mark.parametrize("dtb", ["freescale/imx8mp-evk", "qcom/qcs6490-rb3gen2"])
def test_a_full_system_makes_a_small_bundle_with_the_same_findings(real, dsp_files, tmp_path, dtb):
    (trees,) = (real / "kernel/usr/lib").glob("linux-image-*")
    mounts = [f"--mount={real}/kernel{path}:{path}" for path in ("/usr/lib/modules", "/boot")]
    whole = report("capture", real / "root", *mounts, *dsp_files, "--dtb", trees / f"{dtb}.dtb", "-o", tmp_path / "b")
    replayed = report("check", tmp_path / "b")
    assert (diagnosis(replayed), replayed["checks"]) == (diagnosis(whole), whole["checks"])
    assert (tmp_path / "b").stat().st_size < 2_000_000


def test_a_real_root_file_system_can_be_pasted_through_a_serial_console(real, tmp_path):
    tree = tmp_path / "tree"
    subprocess.run(f"mkdir {tree} && cp -a {real}/root/. {real}/kernel/. {tree} && "
                   f"cp {tree}/usr/lib/linux-image-*/freescale/imx8mp-evk.dtb {tree}/boot", shell=True, check=True)
    next(tree.glob("usr/lib/modules/*/kernel/drivers/gpu/drm/etnaviv/*")).unlink()
    done = doctor("capture", tree, "--text", "--require", "etnaviv")
    assert done.stdout.count("\n") <= 400 and done.stderr == ""
    direct, replayed = report("check", tree, "--require", "etnaviv"), report("check",
                                                                             write(tmp_path / "paste", done.stdout))
    assert alarms(replayed) == alarms(direct) != [] and replayed["checks"] == direct["checks"]
    assert replayed["target"]["board"] == direct["target"]["board"]
