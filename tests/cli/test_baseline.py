"""--baseline, the limits of waivers, and gating the models inside an image."""

import json
from xml.etree import ElementTree

import pytest
from doctor import doctor, export, report, write
from images import wic
from tflite_files import graph, tflite

GALCORE = ("--stack", "galcore:tflite")


@pytest.fixture
def image(tmp_path):
    return export("nxp-verdin-image-healthy", tmp_path / "image")


def saved(path, *arguments):
    return write(path, doctor(*arguments, "--format", "json").stdout)


def as_of_earlier_release(path):
    """Takes out the fields that 0.3.0 added for baselines."""
    content = json.loads(path.read_text())
    del content["faults"]
    for check in content["checks"]:
        check.pop("model", None)
    return write(path, json.dumps({**content, "tool_version": "0.2.0"}))


@pytest.fixture(params=["this release", "an earlier release"])
def baseline_of(request, tmp_path):
    def make(*arguments):
        path = saved(tmp_path / "baseline.json", *arguments)
        return path if request.param == "this release" else as_of_earlier_release(path)

    return make


def changes(result):
    found = [(one["rule"], one["change"]) for one in result["findings"] if one["severity"] != "info"]
    return result["status"], found + [(one["rule"], "fixed") for one in result["fixed"]]


def model(path, partitions):
    return write(path, tflite(graph(*["CONV_2D", "UNIQUE"] * (partitions - 1), "CONV_2D")))


def test_findings_are_same_new_worse_or_fixed(image, tmp_path, baseline_of):
    library = (image / "usr/lib/libtim-vx.so").rename(tmp_path / "away")
    baseline = baseline_of("check", image)
    image = image.rename(tmp_path / "next-build")
    same = report("check", image, "--baseline", baseline)
    assert changes(same) == (0, [("library.missing", "same")]) and same["verdict"] == "fail"
    assert "--baseline" not in same["findings"][0]["verify"]

    blacklist = write(image / "etc/modprobe.d/slim.conf", "blacklist galcore\n")
    new = report("check", image, "--baseline", baseline)
    assert changes(new) == (1, [("module.blacklisted", "new"), ("library.missing", "same")])
    assert "--baseline" in new["findings"][0]["verify"] and "--baseline" not in new["fix_command"]
    blacklist.unlink()

    library.rename(image / "usr/lib/libtim-vx.so")
    assert changes(report("check", image, "--baseline", baseline)) == (0, [("library.missing", "fixed")])


def test_a_further_missing_library_is_worse(image, baseline_of):
    (image / "usr/lib/libNNVXCBinary-evis2.so").unlink()
    baseline = baseline_of("check", image)
    (image / "usr/lib/libCLC.so").unlink()
    result = report("check", image, "--baseline", baseline, "--fail-on", "warning")
    assert changes(result) == (1, [("galcore.run-time-library-missing", "worse")])
    assert result["findings"][0]["worse_because"] == ["It now concerns libCLC.so too."]
    assert report("check", image, "--baseline", baseline_of("check", image), "--fail-on", "warning")["status"] == 0


def test_a_known_fault_does_not_stand_in_for_a_verdict(image, tmp_path):
    (image / "usr/lib/libtim-vx.so").unlink()
    baseline = saved(tmp_path / "baseline.json", "check", image)
    (image / "boot").rename(tmp_path / "boot")
    done = doctor("check", image, "--require", "galcore", "--baseline", baseline)
    assert done.returncode == 3 and "This is no pass" in done.stdout


def test_a_fault_that_could_not_be_checked_is_not_fixed(image, tmp_path, baseline_of):
    write(image / "boot/overlays.txt", "fdt_overlays=\n")
    baseline = baseline_of("check", image)
    (image / "boot").rename(tmp_path / "boot")
    result = report("check", image, "--baseline", baseline)
    assert result["fixed"] == [] and len(result["baseline"]["unconfirmed"]) == 1


def test_a_runtime_that_is_gone_is_named(image, tmp_path, baseline_of):
    baseline = baseline_of("check", image)
    delegate = (image / "usr/lib/libvx_delegate.so").rename(tmp_path / "away")
    said = " ".join(doctor("check", image, "--baseline", baseline).stdout.split())
    assert "--require galcore:tflite demands it" in said and "nothing got worse in what was compared" in said
    baseline = baseline_of("check", image)
    delegate.rename(image / "usr/lib/libvx_delegate.so")
    assert report("check", image, "--baseline", baseline)["baseline"]["not_compared"] == []


def test_a_check_that_can_no_longer_be_made_is_named(image, tmp_path, baseline_of):
    baseline = baseline_of("check", image)
    (image / "boot").rename(tmp_path / "boot")
    [gap] = report("check", image, "--baseline", baseline)["baseline"]["not_compared"]
    assert "could not be checked" in gap and "NPU node" in gap


def test_a_name_keeps_its_capitals_in_the_list_of_gaps(image):
    (image / "usr/lib/libvx_delegate.so").unlink()
    assert "device nodes, U-Boot's environment, your program" in doctor(image, "--require", "galcore:tflite").stdout


def test_every_format_shows_the_comparison(image, tmp_path):
    (image / "usr/lib/libtim-vx.so").unlink()
    baseline = saved(tmp_path / "baseline.json", "check", image)
    kinds = ("text", "markdown", "html", "junit")
    done = doctor("check", image, "--baseline", baseline, "--brief", *[f"--report={k}={tmp_path / k}" for k in kinds])
    assert done.returncode == 0
    for text in (done.stdout, *[(tmp_path / kind).read_text() for kind in kinds]):
        assert "nothing got worse" in text and "Known cause" in text
    suite = ElementTree.parse(tmp_path / "junit").find("testsuite")
    assert (suite.get("failures"), suite.get("errors")) == ("0", "0")


@pytest.mark.parametrize("before, now, expected", [
    (3, 8, (1, [("model.cut", "worse")])),
    (3, 3, (0, [("model.cut", "same")])),
    (5, 3, (0, [("model.cut", "same")])),
    (1, 2, (1, [("model.cut", "new")])),
    (3, 1, (0, [("model.cut", "fixed")]))])
def test_a_model_may_change_its_name_but_gain_no_partition(tmp_path, baseline_of, before, now, expected):
    baseline = baseline_of("model", model(tmp_path / "old/first.tflite", before), *GALCORE)
    result = report("model", model(tmp_path / "second.tflite", now), *GALCORE, "--baseline", baseline)
    assert changes(result) == expected


def test_less_work_on_the_npu_fails_although_no_rule_fires(tmp_path):
    path = write(tmp_path / "m.tflite", tflite(graph("CONV_2D", "CONV_2D")))
    baseline = saved(tmp_path / "baseline.json", "model", path, *GALCORE)
    write(path, tflite(graph("CONV_2D", "UNIQUE")))
    assert report("model", path, *GALCORE, "--fail-on", "warning")["status"] == 0
    later = saved(tmp_path / "later.json", "model", path, *GALCORE, "--baseline", baseline)
    result = report("model", path, *GALCORE, "--baseline", baseline)
    assert changes(result) == (1, [("baseline.placement-worse", "worse")])
    assert "1 of 2 operators on the NPU, and had 2 of 2" in result["findings"][0]["worse_because"][0]
    assert changes(report("model", path, *GALCORE, "--baseline", later)) == (0, [])


def test_a_waiver_does_not_cover_further_partitions(tmp_path):
    path = model(tmp_path / "m.tflite", 3)
    waivers = write(tmp_path / "waivers.yaml", "- {rule: model.cut, reason: It is fast enough.}")
    gate = ("model", path, *GALCORE, "--waivers", waivers)
    baseline = saved(tmp_path / "baseline.json", *gate)
    assert changes(report(*gate, "--baseline", baseline)) == (0, [("model.cut", "same")])
    model(path, 8)
    result = report(*gate, "--baseline", baseline)
    assert changes(result) == (1, [("model.cut", "worse")]) and result["verdict"] == "warn"


@pytest.mark.parametrize("limit, status, said", [
    ("max_partitions: 3", 0, "waived"), ("max_partitions: 2", 1, "accepts at most 2 partitions"),
    ("min_work_on_npu: 90%", 0, "waived"), ("min_work_on_npu: 0.9", 2, "not a percentage")])
def test_a_waiver_can_state_what_it_accepts(tmp_path, limit, status, said):
    waivers = write(tmp_path / "waivers.yaml", f"- {{rule: model.cut, reason: It is fast enough., {limit}}}")
    done = doctor("model", model(tmp_path / "m.tflite", 3), *GALCORE, "--waivers", waivers, "--fail-on", "warning")
    assert done.returncode == status and said in done.stdout + done.stderr


def test_a_baseline_does_not_outlast_the_waiver_that_it_was_made_with(image, tmp_path):
    (image / "usr/lib/libtim-vx.so").unlink()
    waiver = "- {rule: library.missing, reason: It comes later., expires: %s}"
    waivers = write(tmp_path / "waivers.yaml", waiver % "2999-01-01")
    baseline = saved(tmp_path / "baseline.json", "check", image, "--waivers", waivers)
    assert report("check", image, "--baseline", baseline)["status"] == 0
    write(waivers, waiver % "2001-01-01")
    result = report("check", image, "--baseline", baseline, "--waivers", waivers)
    assert changes(result) == (1, [("library.missing", "worse")])


@pytest.mark.parametrize("gate", [("check", "--model", "/"), ("model",)])
def test_the_models_inside_an_image_are_told_apart(image, tmp_path, gate):
    model(image / "opt/faces/model.tflite", 2)
    model(image / "opt/hands/model.tflite", 5)
    baseline = saved(tmp_path / "baseline.json", *gate, "--root", image)
    model(image / "opt/faces/model.tflite", 4)
    result = report(*gate, "--root", wic(image, tmp_path / "image.wic"), "--baseline", baseline)
    assert changes(result) == (1, [("model.cut", "worse"), ("model.cut", "same")])
    assert [one["title"].split()[0] for one in result["findings"]] == ["faces/model.tflite", "hands/model.tflite"]
    assert len({check["id"] for check in result["checks"]}) == len(result["checks"])


def test_what_cannot_serve_as_a_baseline_is_refused(image, tmp_path):
    path = model(tmp_path / "m.tflite", 1)
    of_model = saved(tmp_path / "model.json", "model", path, *GALCORE)
    of_check = saved(tmp_path / "check.json", "check", image)
    for arguments, why in [
            (("check", image, "--baseline", of_model), "a report of the command model"),
            (("selftest", "--baseline", of_check), "a report of the command check"),
            (("model", path, "--stack", "ethosu", "--baseline", of_model), "about the stack galcore:tflite"),
            (("check", export("ti-am68a-healthy", tmp_path / "ti"), "--baseline", of_check), "about the stack galcore"),
            (("check", image, "--baseline", saved(tmp_path / "error.json", "check", "/no/such")), "holds an error"),
            (("check", image, "--baseline", path), "not a JSON report"),
            (("check", image, "--baseline", of_check, "--report", f"json={of_check}"), "named twice")]:
        done = doctor(*arguments)
        assert done.returncode == 2 and why in done.stderr
    assert json.loads(of_check.read_text())["verdict"] == "pass"
