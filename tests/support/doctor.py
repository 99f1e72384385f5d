"""Runs the program as a user does."""

import json
import os
import subprocess
from pathlib import Path

import jsonschema

PROJECT = Path(__file__).resolve().parents[2]
DOCTOR = Path(os.environ.get("NPU_DOCTOR", PROJECT / "build/npu-doctor"))
SCHEMA = jsonschema.Draft202012Validator(json.loads((PROJECT / "docs/report.schema.json").read_text()))
EXAMPLE = "nxp-verdin-overlays-missing"
# With this, two runs give the same report and the same bundle, byte for byte.
FIXED_TIME = {"SOURCE_DATE_EPOCH": "1772357400"}


def doctor(*arguments, **options):
    options.setdefault("env", {name: value for name, value in os.environ.items() if not name.startswith("SUDO_")})
    options["env"] = {**FIXED_TIME, **options["env"]}
    return subprocess.run([DOCTOR, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options)


def parsed(done):
    """The report that a run printed, which must fit the schema, with its exit status and stderr added."""
    result = json.loads(done.stdout)
    SCHEMA.validate(result)
    return {**result, "status": done.returncode, "stderr": done.stderr}


def report(command, *arguments, **options):
    return parsed(doctor(command, "--format", "json", *arguments, **options))


def report_as_user(command, *arguments):
    """Root can read everything, so as root this runs as nobody, from a descriptor: the checkout may be closed to it."""
    if os.geteuid() != 0:
        return report(command, *arguments)
    with DOCTOR.open("rb") as program:
        return report(command, *arguments, executable=f"/proc/self/fd/{program.fileno()}", pass_fds=[program.fileno()],
                      user=65534, group=65534, extra_groups=[])


def alarms(result):
    return [finding["rule"] for finding in result["findings"] if finding["severity"] != "info"]


def diagnosis(result):
    """The findings without their confirmations, which name the target that was asked about."""
    findings = [{**finding, "verify": None} for finding in result["findings"]]
    return [{**one, "alternatives": [other["rule"] for other in one["alternatives"]]} for one in findings]


def as_measured(result):
    """What the replay of a run or a self-test must give exactly as the board did."""
    same = ("status", "verdict", "time", "label", "findings", "accelerators", "checks", "command", "npu_use",
            "inferences", "placements")
    return {key: result.get(key) for key in same}


def words(finding):
    return json.dumps(finding)


def export(test, folder):
    done = doctor("rules", "export", test, folder)
    assert done.returncode == 0, done.stderr
    return folder


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def compile_c(output, source, *flags, compiler="gcc"):
    output.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run([compiler, "-xc", "-", "-xnone", "-o", output, *map(str, flags)], input=source.encode(), check=True)
    return output
