"""The way in which a log was collected does not change the answer."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from doctor import alarms, doctor

PREFIXES = {
    "timestamp": "2025-03-04T10:11:{second}.345Z {line}",
    "uptime": "[  8{second}.345678] {line}",
    "journalctl": "Mar 04 10:11:{second} board detect[812]: {line}",
    "logcat": "03-04 10:11:{second}.345   812   830 {level} tflite  : {line}",
    "logcat of stderr": "03-04 10:11:{second}.345   812   830 E detect  : {line}",
    "logcat -v time": "03-04 10:11:{second}.345 {level}/tflite  (  812): {line}",
    "logcat -v brief": "{level}/detection(  812): {line}",
    "docker compose": "detect-1  | {line}",
    "quoted": "> {line}",
}


def level_of(line):
    return "E" if re.search("ERROR|<E>", line) else "I"


def forms_of(log):
    lines = log.splitlines()
    for name, form in PREFIXES.items():
        yield name, [form.format(second=f"{number % 60:02}", level=level_of(line), line=line)
                     for number, line in enumerate(lines)]
    yield "Docker's JSON", [json.dumps({"log": line + "\n", "stream": "stderr"}, separators=",:") for line in lines]


def first_alarm(arguments):
    """Notes are left out, because a prefix that marks a line as an error gets it quoted in one."""
    return alarms(json.loads(doctor(*arguments, "--format", "json").stdout))[:1]


def forms_that_change_it(entry):
    case, folder, arguments = entry
    expected, wrong = first_alarm(arguments), []
    for name, lines in forms_of((folder / "app.log").read_text()):
        (folder / "prefixed.log").write_text("\n".join(lines) + "\n")
        found = first_alarm([word.replace("app.log", "prefixed.log") for word in arguments])
        if found != expected:
            wrong.append((case.name, name, expected, found))
    return wrong


def test_every_log_keeps_its_first_finding_under_each_prefix(cases, field_cases, report_cases):
    logs = [entry for entry in cases + field_cases + report_cases if (entry[1] / "app.log").exists()]
    with ThreadPoolExecutor(2) as pool:
        wrong = [one for some in pool.map(forms_that_change_it, logs) for one in some]
    assert len(logs) > 70 and wrong == []
