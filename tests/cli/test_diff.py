"""diff and --reference. The first two are the worked examples of docs/comparing.md."""

import json
import shutil

import pytest
from doctor import doctor, export, report, words, write
from images import ext, split_off_boot, tool, wic
from models import chain
from tflite_files import graph, tflite


def diff(good, bad, *options):
    done = doctor("diff", good, bad, "--format", "json", *options)
    return {**json.loads(done.stdout), "status": done.returncode}


def subjects(result):
    return [difference["subject"] for difference in result["differences"]]


def twin(board):
    return shutil.copytree(board, board.with_name("twin"), symlinks=True)


def test_the_image_whose_overlays_were_never_installed(image, tmp_path):
    own = twin(image)
    shutil.rmtree(own / "boot/overlays")
    result = diff(wic(image, tmp_path / "reference.wic"), wic(own, tmp_path / "own.wic"))
    assert (result["status"], subjects(result)[0]) == (1, "installed overlays")
    assert "hdmi_overlay.dtbo" in result["differences"][0]["good"] and "/mix_gpu_ml" in subjects(result)

    roots = [
        ext(split_off_boot(tree, tmp_path / f"{tree.name}-parts")[0], tmp_path / f"{tree.name}.ext4")
        for tree in (image, own)
    ]
    result = diff(*roots)
    assert (result["status"], subjects(result)) == (3, []) and "Boot files" in words(result["not_compared"])


def test_the_container_with_another_build_of_onnxruntime(tmp_path):
    host = export("ti-tda4vm-healthy", tmp_path / "host")
    container = twin(host)
    write(container / ".dockerenv", "")
    library = next(path for path in container.glob("usr/lib/libonnxruntime.so*") if not path.is_symlink())
    write(library, library.read_bytes() + b"another build")
    assert subjects(diff(host, container)) == ["libonnxruntime.so"]
    assert "container.libraries-differ" in words(report("check", container, "--host", host)["findings"])
    host.rename(container / "host")
    assert "container.libraries-differ" in words(report("check", container)["findings"])


def test_what_does_not_bear_on_the_npu_is_not_shown(broken):
    other = twin(broken)
    write(other / "usr/lib/libunrelated.so.1", (other / "usr/lib/libGAL.so").read_bytes())
    write(other / "proc/self/environ", "EDITOR=vi\0")
    tree = other / "sys/firmware/fdt"
    phandles = tool("fdtget", tree, "/mix_gpu_ml", "cores").split()
    tool("fdtput", tree, "/gpu3d@38000000", "phandle", 99)
    tool("fdtput", tree, "/mix_gpu_ml", "cores", 99, *map(int, phandles[1:]))
    tool("fdtput", "-ts", tree, "/spi@30820000", "status", "okay")
    assert doctor("diff", broken, other).stdout == "Nothing that bears on the NPU differs.\n"
    assert diff(broken, other)["status"] == 0


def test_it_points_at_a_change_that_no_rule_knows_also_between_bundles(broken, tmp_path):
    write(broken / "sys/module/galcore/parameters/powerManagement", "0\n")
    other = twin(broken)
    write(other / "sys/module/galcore/parameters/powerManagement", "1\n")
    write(other / "proc/self/environ", "VIV_VX_DISABLE_TP=1\0")
    tool("fdtput", other / "sys/firmware/fdt", "/vipsi@38500000", "assigned-clock-rates", 1000)
    expected = ["/vipsi@38500000", "galcore.powerManagement", "VIV_VX_DISABLE_TP"]
    assert subjects(diff(broken, other)) == expected
    for board in (broken, other):
        doctor("capture", board, "-o", board.with_suffix(".bundle"))
    assert subjects(diff(broken.with_suffix(".bundle"), other.with_suffix(".bundle"))) == expected
    note = report("check", other, "--reference", broken)["findings"][-1]
    assert note["rule"] == "reference.differs" and all(subject in words(note["evidence"]) for subject in expected)


def test_a_missing_target_is_trouble(image):
    assert doctor("diff", image, image / "none").returncode == 2


def test_settings_that_act_at_the_next_boot_count(image):
    other = twin(image)
    write(image / "etc/udev/rules.d/10-npu.rules", 'KERNEL=="galcore", MODE="0666"')
    write(image / "etc/modules-load.d/npu.conf", "galcore\n")
    write(other / "etc/ld.so.preload", "/usr/lib/libshim.so\n")
    assert subjects(diff(image, other)) == ["loading of galcore", "udev's rule for /dev/galcore", "/etc/ld.so.preload"]


def sides(result, subject):
    (difference,) = [one for one in result["differences"] if one["subject"] == subject]
    return difference["good"], difference["bad"]


def saved(path, command, *arguments):
    return write(path, doctor(command, *arguments, "--format", "json").stdout)


def test_an_upgrade_has_the_releases_first_and_versions_in_place_of_checksums(broken):
    newer = twin(broken)
    for path in [newer / "usr/lib/libGAL.so", *newer.glob("**/galcore.ko")]:
        write(path, path.read_bytes().replace(b"6.4.3:398061", b"6.4.9:745085"))
    write(newer / "etc/os-release", 'PRETTY_NAME="TDX Wayland 7.0.0"\n')
    write(newer / "proc/sys/kernel/osrelease", "6.6.23\n")
    (modules,) = (newer / "lib/modules").iterdir()
    modules.rename(modules.with_name("6.6.23"))
    for board, release, size in ((broken, b"2.35", 512), (newer, b"2.39", 960)):
        # No library of this example needs libc by itself.
        libc, user = board / "usr/lib/libc.so.6", board / "usr/lib/libOpenVX.so.1"
        write(user, user.read_bytes().replace(b"libGAL.so", b"libc.so.6"))
        write(libc, libc.read_bytes() + b"\0GNU C Library (GNU libc) stable release version %s.\0" % release)
        write(board / "proc/meminfo", f"CmaTotal: {size * 1024} kB\nCmaFree: 1024 kB\n")
        tool("fdtput", "-p", board / "sys/firmware/fdt", "/reserved-memory/linux,cma", "size", 0, size << 20)
    result = diff(broken, newer)
    assert subjects(result)[:2] == ["kernel release", "BSP or distribution"]
    starts = {"libGAL.so": ("version 6.4.3.398061", "version 6.4.9.745085"),
              "galcore.ko": ("version 6.4.3.398061", "version 6.4.9.745085"),
              "libc.so": ("version 2.35", "version 2.39"), "CMA pool": ("512 MiB", "960 MiB"),
              "/reserved-memory/linux,cma": ("size = 512 MiB", "size = 960 MiB")}
    for subject, expected in starts.items():
        assert all(map(str.startswith, sides(result, subject), expected)), sides(result, subject)


@pytest.fixture
def ti_board(tmp_path):
    board = export("ti-tda4vm-healthy", tmp_path / "ti")
    chain(board / "opt/net.onnx", "Conv", "Relu", "Conv")
    return board


def test_it_says_how_a_placement_changes_between_targets_and_between_reports(ti_board, tmp_path):
    other = twin(ti_board)
    chain(other / "opt/net.onnx", "Conv", "Hardmax", "Conv")
    reports = [saved(tmp_path / f"{board.name}.json", "model", board / "opt/net.onnx", "--stack", "tidl")
               for board in (ti_board, other)]
    for result in (diff(ti_board, other, "--model", "/opt/net.onnx"), diff(*reports)):
        good, bad = sides(result, "placement of net.onnx")
        assert good.startswith("1 partition, with 3 of 3") and bad.startswith("2 partitions, with 2 of 3")


def test_what_a_bundle_did_not_capture_is_not_absent(ti_board, tmp_path):
    plain, with_model = tmp_path / "plain.tar.xz", tmp_path / "model.tar.xz"
    doctor("capture", ti_board, "-o", plain)
    doctor("capture", ti_board, "-o", with_model, "--model", "/opt/net.onnx")
    for pair in ((plain, with_model), (with_model, plain)):
        result = diff(*pair)
        assert (result["status"], subjects(result)) == (3, []) and "net.onnx" in words(result["not_compared"])
    assert diff(ti_board, with_model)["status"] == 0
    (ti_board / "opt/net.onnx").unlink()
    assert sides(diff(with_model, ti_board), "/opt/net.onnx")[1] is None


def test_a_fault_of_a_file_that_one_bundle_lacks_is_no_difference(image, tmp_path):
    write(image / "opt/cut.tflite", tflite(graph("CONV_2D", "UNIQUE", "CONV_2D")))
    write(image / "opt/app", "#!/usr/bin/no-such-shell\n").chmod(0o755)
    doctor("capture", image, "-o", tmp_path / "plain")
    for option, path in (("--model", "/opt/cut.tflite"), ("--app", "/opt/app")):
        doctor("capture", image, "-o", tmp_path / "more", option, path)
        assert report("check", tmp_path / "more", "--fail-on", "warning")["status"] == 1
        result = diff(tmp_path / "plain", tmp_path / "more")
        assert (result["status"], result["findings"]) == (3, []) and path in words(result["not_compared"])


def test_two_reports_give_findings_that_are_new_gone_or_changed(image, tmp_path):
    good = saved(tmp_path / "good.json", "check", image)
    (image / "boot/overlays/verdin-imx8mp_hdmi_overlay.dtbo").unlink()
    bad = saved(tmp_path / "bad.json", "check", image)
    worse, better = diff(good, bad), diff(bad, good)
    assert (worse["status"], worse["gone"], better["findings"]) == (1, [], [])
    assert [one["rule"] for one in worse["findings"] + better["gone"]] == ["boot.overlay-file-missing"] * 2
    assert sides(worse, "NPU node") == ("/vipsi@38500000 is enabled (pass)", "/vipsi@38500000 is disabled (fail)")

    milder = json.loads(bad.read_text())
    milder["findings"][0]["severity"] = "warning"
    # Windows PowerShell saves a report as UTF-16.
    result = diff(bad, write(tmp_path / "milder.txt", json.dumps(milder).encode("utf-16")))
    assert [(pair["good"]["severity"], pair["bad"]["severity"]) for pair in result["changed"]] == [("error", "warning")]
    assert diff(bad, bad)["status"] == 0


def test_what_cannot_be_compared_with_a_report_is_refused_with_the_reason(image, tmp_path):
    good = saved(tmp_path / "good.json", "check", image)
    cut = write(tmp_path / "cut.json", good.read_text()[:200])
    for arguments, reason in (([image], "is a folder"), ([cut], "cut short"), ([good, "--user", "app"], "--user")):
        done = doctor("diff", good, *arguments)
        assert done.returncode == 2 and reason in done.stderr
