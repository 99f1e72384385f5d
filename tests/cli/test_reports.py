"""The formats of a report, waivers, and the summary of many."""

import json
import re
import subprocess
from html.parser import HTMLParser

import pytest
from doctor import alarms, doctor, export, report, words, write
from junitparser import Failure, JUnitXml, Skipped
from markdown_it import MarkdownIt

HOSTILE = "<script>alert(1)</script>[a](b)www.`$(id)`'\x1b[2J|*x*"
WAIVER = (
    "waivers:\n  - rule: boot.overlay-file-missing\n    subject: /boot/*\n    reason: The overlays come by update.\n"
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def count(self, tag):
        return [name for name, _ in self.tags].count(tag)


@pytest.fixture
def hostile(broken):
    write(broken / "boot/overlays.txt", f"fdt_overlays={HOSTILE}.dtbo\n")
    return broken


def cases(xml):
    return [case for suite in JUnitXml.fromstring(xml.encode()) for case in suite]


def test_several_formats_from_one_run_and_the_same_bytes_each_time(broken, tmp_path):
    formats = ["text", "json", "junit", "markdown", "html"]
    assert doctor(broken, *(f"--report={kind}={tmp_path / kind}" for kind in formats)).returncode == 1
    for kind in formats:
        assert (tmp_path / kind).read_text() == doctor(broken, "--format", kind).stdout


def test_a_refusal_replaces_earlier_reports(broken, tmp_path):
    files = [f"--report=json={tmp_path}/r.json", "--report", f"junit={tmp_path}/r.xml"]
    assert [doctor(target, *files).returncode for target in (broken, broken / "none")] == [1, 2]
    assert "none" in json.loads((tmp_path / "r.json").read_text())["error"]["message"]
    assert "none" in cases((tmp_path / "r.xml").read_text())[0].result[0].message


def test_junit_fails_exactly_when_the_exit_status_does(hostile, image, tmp_path):
    # The name has a quote in it, and behind that fault it is foreseen that no such overlay exists.
    quoted, missing = [
        case for case in cases(doctor(hostile, "--format", "junit").stdout) if case.result and not case.is_skipped
    ]
    assert all(isinstance(case.result[0], Failure) and "alert(1)" in case.result[0].text for case in (quoted, missing))
    assert all(case.is_passed or case.is_skipped for case in cases(doctor(image, "--format", "junit").stdout))
    assert not all(
        case.is_passed or case.is_skipped for case in cases(doctor(image / "etc", "--format", "junit").stdout)
    )


def test_text_from_the_target_stays_text(hostile):
    html, markdown = (doctor(hostile, "--format", kind).stdout for kind in ("html", "markdown"))
    assert "\x1b" not in html + markdown + doctor(hostile).stdout
    page, ticket = Page(html), Page(MarkdownIt("commonmark").enable("table").render(markdown))
    assert (page.count("script"), ticket.count("script"), ticket.count("a"), ticket.count("em")) == (1, 0, 0, 0)
    assert ticket.count("table") == 1 and all(HOSTILE[:40] in text for text in (page.text, ticket.text))


def test_the_page_needs_nothing_else_and_marks_the_broken_link(broken):
    page = Page(doctor(broken, "--format", "html").stdout)
    assert not any("src" in attributes or "href" in attributes for _, attributes in page.tags)
    assert [attributes["class"] for tag, attributes in page.tags if tag == "g"][:2] == ["broken", "follows"]
    assert page.count("button") == page.count("pre") > 1


def test_values_in_commands_are_quoted(image):
    folder = image / "opt/a b;$(touch pwned)'"
    folder.mkdir(parents=True)
    (image / "usr/lib/libtim-vx.so").rename(folder / "libtim-vx.so")
    commands = [command for fix in report("check", image)["findings"][0]["fixes"] for command in fix["commands"]]
    (export_path,) = [command for command in commands if command.startswith("export LD_LIBRARY_PATH")]
    shown = subprocess.check_output(
        ["sh", "-c", export_path + '; echo "$LD_LIBRARY_PATH"'], text=True, cwd=image, env={}
    )
    assert shown.startswith("/opt/" + folder.name) and not (image / "pwned").exists()


def test_brief_fits_one_screen(hostile):
    text = doctor(hostile, "--brief").stdout
    assert sum(max(1, -(-len(line) // 80)) for line in text.splitlines()) <= 23
    assert "FAIL  Boot files" in text and "On the board" in text


def test_container_options(tmp_path):
    text = doctor(export("nxp-evk-healthy", tmp_path / "nxp"), "--container-options").stdout
    assert "docker run --device /dev/galcore IMAGE" in text and "devices: ['/dev/galcore']" in text
    options = report("check", export("ti-tda4vm-healthy", tmp_path / "ti"))["container_options"]["docker_run"]
    assert "--cap-add SYS_RAWIO" in options and "--device-cgroup-rule" in options and "--privileged" not in options


@pytest.mark.parametrize(
    "saved",
    [
        WAIVER,
        "\ufeff" + WAIVER.replace("\n", "\r\n\r\n"),
        "# Known\n" + WAIVER.replace("boot.over", "Boot.Over"),
        WAIVER + "    expires: 2999-01-01\n",
    ],
)
def test_a_waived_finding_stays_visible(broken, tmp_path, saved):
    waivers = ["--waivers", write(tmp_path / "waivers.yaml", saved)]
    result = report("check", broken, *waivers)
    assert (result["status"], result["findings"][0]["waived"]) == (0, True) and "waiver.stale" not in words(result)
    assert "come by update" in doctor(broken, *waivers).stdout
    assert isinstance(cases(doctor(broken, *waivers, "--format", "junit").stdout)[0].result[0], Skipped)


@pytest.mark.parametrize(
    "saved, why", [(WAIVER + "    expires: 2020-01-01\n", "expired"), (WAIVER.replace("/boot/", "/usr/"), "matches no")]
)
def test_a_stale_waiver_waives_nothing_and_is_reported(broken, tmp_path, saved, why):
    result = report("check", broken, "--waivers", write(tmp_path / "waivers.yaml", saved))
    assert result["status"] == 1 and why in result["findings"][-1]["title"]


@pytest.mark.parametrize(
    "saved, cause",
    [
        ("- rule: a\n", "reason"),
        (WAIVER + "    expires: 31.12.2030\n", ":5: .*YYYY-MM-DD"),
        (WAIVER + "    until: never\n", "until"),
        ("format: 2\n", "newer release"),
    ],
)
def test_a_bad_waiver_file_is_refused(broken, tmp_path, saved, cause):
    assert re.search(cause, report("check", broken, "--waivers", write(tmp_path / "w", saved))["error"]["message"])


def test_summary_groups_by_cause_and_by_what_is_shared(faulty_image, tmp_path):
    healthy = report("check", export("nxp-verdin-image-healthy", tmp_path / "healthy"))
    failing = report("check", faulty_image)
    failing["target"]["kernel"] = "6.6.0"
    for number in range(5):
        write(tmp_path / f"fleet/{number}.json", json.dumps(failing if number < 3 else healthy))
    write(tmp_path / "fleet/cut.json", json.dumps(healthy)[:100])
    write(tmp_path / "fleet/other.json", '{"name": 1}')
    done = doctor("summary", tmp_path / "fleet", tmp_path / "absent.json", "--format", "json")
    summary = json.loads(done.stdout)
    (group,) = summary["groups"]
    assert (done.returncode, summary["passing"], group["count"], [group["rule"]]) == (1, 2, 3, alarms(failing))
    assert group["shared"][0] == {"what": "kernel", "value": "6.6.0", "passing_too": 0}
    assert len(summary["unreadable"]) == 3 and "kernel: 6.6.0" in doctor("summary", tmp_path / "fleet").stdout
    assert [doctor("summary", tmp_path / "fleet" / name).returncode for name in ("4.json", "cut.json")] == [0, 3]
