"""A report's time and label, and `summary` of reports and bundles."""

import json
import shutil
from datetime import datetime, timezone

import pytest
from doctor import PROJECT, alarms, doctor, export, report, write
from images import tool


def summary(*arguments):
    done = doctor("summary", *arguments, "--format", "json")
    return {**json.loads(done.stdout), "status": done.returncode}


def counts(groups):
    return [(group["rule"], group["count"]) for group in groups]


def test_a_report_has_its_time_and_label(faulty_image):
    result = report("check", faulty_image, "--label", "serial 0042", env={"SOURCE_DATE_EPOCH": "", "TZ": "Asia/Tokyo"})
    age = datetime.now(timezone.utc) - datetime.strptime(result["time"], "%Y-%m-%dT%H:%M:%S%z")
    assert 0 <= age.total_seconds() < 120 and result["label"] == "serial 0042" and "--label" not in str(result)
    assert doctor(faulty_image, "--label", "line 3").stdout.startswith("line 3: ")
    plain = report("log", "-", input="fine\n", env={"SOURCE_DATE_EPOCH": "86400"})
    assert (plain["time"], plain["label"]) == ("1970-01-02T00:00:00Z", None)


@pytest.mark.parametrize("options, epoch, said", [
    ([], "today", "SOURCE_DATE_EPOCH"), ([], "9" * 18, "SOURCE_DATE_EPOCH"), (["--label", "a\nb"], "1", "--label"),
    (["--label", "a" * 101], "1", "--label")])
def test_a_bad_time_or_label_is_refused(options, epoch, said):
    assert said in report("log", "-", *options, input="", env={"SOURCE_DATE_EPOCH": epoch})["error"]["message"]


def test_a_bundle_keeps_its_time_and_label(broken, tmp_path):
    doctor("capture", broken, "-o", tmp_path / "b", "--label", "serial 0042", env={"SOURCE_DATE_EPOCH": "60"})
    replayed = report("check", tmp_path / "b")
    assert (replayed["time"], replayed["label"]) == ("1970-01-01T00:01:00Z", "serial 0042")
    assert report("check", tmp_path / "b", "--label", "other")["label"] == "other"
    assert report("check", PROJECT / "tests/bundles/format-1.tar.xz")["time"] is None


def test_a_bundle_that_is_cut_short_is_called_so(image, tmp_path):
    doctor("capture", image, "-o", tmp_path / "whole.tar.xz")
    cut = write(tmp_path / "cut.tar.xz", (tmp_path / "whole.tar.xz").read_bytes()[:2000])
    assert summary(cut)["unreadable"] == [{"report": str(cut), "why": "it is truncated: its xz data ends too early"}]


def test_every_fault_is_counted_and_each_board_once(faulty_image, tmp_path):
    one = report("check", faulty_image)
    (faulty_image / "usr/lib/libGAL.so").unlink()
    two = report("check", faulty_image)
    first, second = alarms(two)
    waived = {**two, "findings": [two["findings"][0], {**two["findings"][1], "waived": True}]}
    for number, result in enumerate([one, two, two, waived]):
        write(tmp_path / f"fleet/{number}.json", json.dumps({**result, "label": f"press-{number}"}))
    result = summary(tmp_path / "fleet")
    assert (counts(result["groups"]), counts(result["faults"])) == ([(first, 4)], [(first, 4), (second, 2)])
    assert result["faults"][1]["labels"] == ["press-1", "press-2"]
    text = doctor("summary", tmp_path / "fleet").stdout
    assert "libGAL.so" in text and "Reports   press-1 and press-2" in text


def test_an_error_counts_although_another_board_has_the_fault_as_a_warning(faulty_image, tmp_path):
    error = report("check", faulty_image)
    warning = {**error, "verdict": "warn", "findings": [{**error["findings"][0], "severity": "warning"}]}
    paths = [write(tmp_path / f"{number}.json", json.dumps(one)) for number, one in enumerate([warning, error])]
    assert (summary(paths[0])["status"], summary(*paths)["status"]) == (0, 1)


def test_it_takes_bundles_in_every_form(broken, tmp_path):
    fleet, healthy = tmp_path / "fleet", export("nxp-verdin-image-healthy", tmp_path / "healthy")
    write(fleet / "notes.txt", "These came in today.\n")
    tool("tar", "-czf", fleet / "other.tar.gz", "-C", fleet, "notes.txt")
    doctor("capture", broken, "-o", fleet / "a.tar.xz", "--label", "a", "--report", f"json={fleet}/a.json")
    doctor("capture", healthy, "-o", fleet / "b", "--label", "b")
    write(fleet / "site/minicom.cap", doctor("capture", broken, "--text", "--label", "c").stdout)
    tool("tar", "-xf", PROJECT / "tests/bundles/format-1.tar.xz", "-C", fleet / "site")
    # This bundle shows what the report beside it does not, so both count.
    doctor("check", healthy, "--report", f"json={fleet}/d.json")
    shutil.copy(PROJECT / "tests/bundles/format-2.tar.xz", fleet / "d.tar.xz")
    write(fleet / "cut.tar.xz", (fleet / "a.tar.xz").read_bytes()[:2000])
    write(fleet / "empty.tar.xz", "")

    result = summary(fleet)
    assert counts(result["faults"]) == [("boot.overlay-file-missing", 3), ("selftest.wrong-output", 1)]
    assert (result["status"], result["total"], result["passing"]) == (1, 8, 2)
    assert [one["report"] for one in result["unreadable"]] == [f"{fleet}/cut.tar.xz", f"{fleet}/empty.tar.xz"]
    assert set(result["faults"][0]["labels"]) == {"a", "c", None}
    (board,) = summary(fleet / "b")["boards"]
    assert board == {"report": f"{fleet}/b", "label": "b", "time": "2026-03-01T09:30:00Z", "verdict": "pass"}
