"""A printed fix must end its finding, and "To confirm" must tell whether it has.
Each rule is tried on its own test board."""

import json
import os
import re
import shlex
import shutil
import tempfile
from pathlib import Path

import pytest
import yaml
from doctor import PROJECT, export
from sandbox import make_tools, run_inside

# PACK=ti tries that pack alone.
PACKS = [yaml.load(path.read_text(), yaml.CBaseLoader)
         for path in sorted(PROJECT.glob(f"rules/{os.environ.get('PACK', '*')}/*.yaml"))]
OPTIONS = {"app", "model", "backend", "soc", "require", "user", "service"}
EDITS = re.compile(r"\b(ln|rm|mv|cp|mkdir|sed -\w*i|fdtput|depmod|usermod|xzcat|zstd)\b|>+ *'?/(?!dev/null)")
# These are for the guest, or need a package mirror or the board's own programs.
NOT_HERE = re.compile(r"\b(modprobe|rmmod|fw_setenv|udevadm|systemctl|ldconfig|apt-get|dkms|mknod|chgrp|chmod)( |$)|"
                      r"/sys/|/dev/[^n]|\b[A-Z]+/|/[A-Z]{3,}\b")
NEEDS_HARDWARE = re.compile(r"/dev/[^n]|/sys/|/proc/|--active|\b(dmesg|lsmod|su|id|printenv|selftest|run)\b")
# Only these fail by themselves. Any other command must be followed by a comment that says what to look for.
DECIDES = re.compile(r"(sudo )?(sh -c .)?(! )?(test|grep|npu-doctor|cmp|fdtoverlay|modinfo|su .* -c .test)\b|"
                     r"(sudo )?\S*python\S* -c|\{[^}]*python[^}]*\} -c")


def listed(value):
    return [value] if isinstance(value, str) else value


def board_tests():
    tests = [test for pack in PACKS for test in pack.get("tests", [])]
    return [test for test in tests if "fires" in test and "board" in test and not {"assume", "log"} & set(test)
            and set(test.get("given", {})) <= OPTIONS]


def contents(tree):
    return {path: path.readlink() if path.is_symlink() else path.is_file() and path.read_bytes()
            for path in tree.rglob("*") if not path.name.endswith(("-", ".lock"))}


class Trial:
    """One rule test's board. `proven` and `confirmed` say how far it got, and `problems` what went wrong."""

    def __init__(self, test, folder, tools):
        self.rule, self.tools, self.problems, self.proven, self.confirmed = test["fires"], tools, [], False, False
        self.tree = export(test["name"], folder / test["name"])
        self.options = " ".join(f"--{name} {shlex.quote(value)}" for name, values in test.get("given", {}).items()
                                for value in listed(values))
        if "acme" in test["board"] or test["board"].startswith("common-"):
            self.options += " --rules /.tools/acme"
        # An exported board has no device nodes or unreadable files, so not every fault is still there.
        if (finding := self.finding()) and finding["severity"] != "info":
            self.try_out(finding)
        shutil.rmtree(self.tree)

    def run(self, command):
        return run_inside(self.tree, self.tools, command)

    def finding(self):
        result = json.loads(self.run(f"npu-doctor check --format json {self.options}").stdout)
        self.alarms = [one for one in result.get("findings", []) if one["severity"] != "info"]
        return next((one for one in self.alarms if one["rule"] == self.rule), None)

    def try_out(self, finding):
        verify = finding["verify"]
        if verify and "  # " not in verify and not NEEDS_HARDWARE.search(verify):
            status = self.run(verify).returncode
            self.confirmed = status != 127
            if status == 0:
                self.problems.append(f"succeeds while the fault is there: {verify}")
        fix = next((fix["commands"] for fix in finding["fixes"] if fix["where"] == "board" and fix["commands"]), [])
        # The next boot is judged from the files, in place of a reboot.
        commands = [command for command in fix if not command.endswith("reboot")]
        if not any(map(EDITS.search, commands)) or any(map(NOT_HERE.search, commands)):
            return
        states = []
        for _ in range(2):
            for command in commands:
                if (done := self.run(command)).returncode != 0:
                    return self.problems.append(f"fails on run {len(states) + 1}: {command}: {done.stderr}")
            states.append(contents(self.tree))
        if states[0] != states[1]:
            self.problems.append(f"changes more when it is run again: {commands}")
        if self.finding():
            self.problems.append(f"leaves the finding: {commands}")
        elif self.confirmed and not self.alarms and (done := self.run(verify)).returncode != 0:
            self.problems.append(f"fails after the fix: {verify}: {done.stdout}{done.stderr}")
        self.proven = True


@pytest.fixture(scope="module")
def trials():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        tools = make_tools(folder / "tools")
        acme = yaml.load((PROJECT / "rules/common/acme.test.yaml").read_text(), yaml.CBaseLoader)
        (tools / "acme").mkdir()
        (tools / "acme/acme.yaml").write_text(json.dumps({key: acme[key] for key in set(acme) - {"boards", "tests"}}))
        yield {test["name"]: Trial(test, folder, tools) for test in board_tests()}


def test_fixes_end_their_findings_and_confirmations_tell(trials):
    problems = [f"{name} ({trial.rule}) {problem}" for name, trial in trials.items() for problem in trial.problems]
    assert not problems, "\n".join(problems)


def test_the_manual_says_how_many_are_proven(trials):
    fixes, confirmations = ({trial.rule for trial in trials.values() if getattr(trial, name)}
                            for name in ("proven", "confirmed"))
    claim = f"the fixes of {len(fixes)} rules and the confirmations of {len(confirmations)}"
    assert claim in " ".join((PROJECT / "docs/testing-rules.md").read_text().split()), claim


def test_a_confirmation_decides_or_says_what_to_look_for():
    confirmations = [(rule["id"], command) for pack in PACKS for rule in pack.get("rules", [])
                     for command in listed(rule.get("verify", []))]
    vague = [f"{rule}: {command}" for rule, command in confirmations
             if "  # " not in command and not DECIDES.match(re.split(r" \| | && ", command)[-1])]
    assert confirmations and not vague, "\n".join(vague)
