"""What a release promised still holds. Each folder here holds files that were made for that commit, the command
lines of uses.txt, and what it answered. Never make them again.
For a new release: python3 tests/released/test_promises.py FOLDER PROGRAM"""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

COMMANDS = ["check", "log", "run", "deps", "capture", "diff", "summary", "explain", "model", "selftest", "stacks",
            "rules new", "rules list", "rules lint", "rules test", "rules export", "rules probes"]
PREPARATION = """
    $N rules export nxp-verdin-image-healthy good && cp -a good bad && rm bad/boot/overlays/*hdmi*
    mkdir -p acme/etc empty && echo v2.9 >acme/etc/acme-release && touch acme/etc/acme.conf
    printf 'acme: calibration error\\nacme: core 3 timed out\\nacme: giving up\\n' >acme.log
    echo '[ 1] Failed to open device: No such file or directory, Try again...' >galcore.log && echo fine >fine.log
    $N rules export common-model-cut cut && echo 'ACME-E start: it ended with error 7001' >code.log
    $N check bad --format json >bad.json; $N check good --format json >good.json"""
# The results that a later release has changed on purpose. CHANGELOG.md tells users of each.
CHANGED = {
    ("cacbadb", "run --rules $R/pack -- cat /dev/acme0"): "status 1 fail device.missing",
    ("c96d845", "model cut/m.tflite --soc imx8mp"): "status 0 warn model.cut",
    ("c96d845", "model cut/m.tflite --stack galcore --fail-on warning --waivers $R/waivers.yaml"):
        "status 0 pass model.cut",
}
# These still give the fields that only those results had.
FURTHER_USES = ["model cut/m.tflite --stack hailo", """run -- sh -c 'echo "E RKNN: [1:2:3.4] bad core"; exit 1'"""]


def fields(value, path=""):
    """Every place in a JSON document, with the type of what stands there."""
    if isinstance(value, dict):
        return {field for key, item in value.items() for field in {f"{path}.{key}"} | fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for item in value for field in fields(item, path + "[]")}
    return set() if value is None else {f"{path}: {type(value).__name__}"}


def answers(release, program, folder, further=()):
    def output(words):
        return subprocess.run([program, *words], cwd=folder, env={"PATH": "/usr/bin:/bin"}, capture_output=True,
                              text=True)

    subprocess.run(["sh", "-c", PREPARATION], cwd=folder, env={"N": program, "PATH": "/usr/bin:/bin"}, check=True)
    names = {f"rule {line.split()[0]}" for line in output(["rules", "list"]).stdout.splitlines()}
    for command in COMMANDS:
        usage = output([*command.split(), "--help"]).stdout
        names |= {f"{command} {flag}" for flag in re.findall(r"(?m)(?:^ +|,)(--?[a-z][a-z-]*)", usage)}
    for section in output(["rules", "probes"]).stdout.split("\n## ")[1:]:
        terms = re.findall(r"(?m)^\| (\w+) \| `(\S+)`", section)
        names |= {f"probe {section.split()[0]} {kind} {name}" for kind, name in terms}
    for kind in ("stack", "soc", "backend"):
        names |= {f"--{kind} {word}" for word in output(["stacks", "--values", kind]).stdout.split()}
    results = {}
    bundles = [f"check $R/bundles/{bundle.name}" for bundle in sorted((release / "bundles").iterdir())]
    for use in (release / "uses.txt").read_text().splitlines() + bundles + list(further):
        words = [word.replace("$R", str(release)) for word in shlex.split(use)]
        done = output([*words[:1], "--format", "json", *words[1:]])
        document = json.loads(done.stdout)
        names |= {f"JSON of {words[0]} {field}" for field in fields(document)}
        alarms = [one["rule"] for one in document.get("findings", []) if one["severity"] != "info"]
        results[use] = " ".join([f"status {done.returncode}", document.get("verdict", "-"), *alarms])
    return {"results": results, "names": sorted(names)}


@pytest.mark.parametrize("record", sorted(Path(__file__).parent.glob("*/answers.json")), ids=lambda at: at.parent.name)
def test_its_commands_flags_statuses_fields_rules_and_files_still_work(record, tmp_path):
    from doctor import DOCTOR

    then, now = json.loads(record.read_text()), answers(record.parent, str(DOCTOR), tmp_path, FURTHER_USES)
    assert sorted(set(then["names"]) - set(now["names"])) == []
    expected = {use: CHANGED.get((record.parent.name, use), result) for use, result in then["results"].items()}
    assert {use: now["results"][use] for use in expected} == expected


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        recorded = answers(Path(sys.argv[1]).resolve(), str(Path(sys.argv[2]).resolve()), scratch)
    Path(sys.argv[1], "answers.json").write_text(json.dumps(recorded, indent=0) + "\n")
