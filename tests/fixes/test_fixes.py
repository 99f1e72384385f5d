"""A printed fix must end its finding, and "To confirm" must tell whether it has.
Each rule is tried on its own test board."""

import json
import re
import shutil

import pytest
from doctor import PROJECT, export
from rule_boards import RULES, RULES_WITH_ACTIONS, board_tests, listed, options_of
from sandbox import open_folder, run_inside

EDITS = re.compile(r"\b(ln|rm|mv|cp|mkdir|sed -\w*i|fdtput|depmod|usermod|xzcat|zstd|tee)\b|>+ *'?/(?!dev/null)")
CHANGES_A_FILE = re.compile(r"\b(ln|rm|mv|cp|sed -\w*i|fdtput|dtc|depmod|ldconfig|usermod|mknod|chmod|fw_setenv)( |$)|"
                            r">+ *'?/(?!dev/null|sys/|proc/)")
MANUAL = " ".join((PROJECT / "docs/testing-rules.md").read_text().split())
# These are for the guest, or need a package mirror or the board's own programs.
NOT_HERE = re.compile(r"\b(modprobe|rmmod|fw_setenv|udevadm|systemctl|ldconfig|apt-get|dkms|mknod|chgrp|chmod)( |$)|"
                      r"/sys/|/dev/[^n]|\b[A-Z]+/|/[A-Z]{3,}\b")
NEEDS_HARDWARE = re.compile(r"/dev/[^n]|/sys/|/proc/|--active|\b(dmesg|lsmod|su|id|printenv|selftest|run)\b")
# Only these fail by themselves. Any other command must be followed by a comment that says what to look for.
DECIDES = re.compile(r"(sudo )?(sh -c .)?(! )?(test|grep|npu-doctor|cmp|fdtoverlay|modinfo|su .* -c .test)\b|"
                     r"(sudo )?\S*python\S* -c|\{[^}]*python[^}]*\} -c")


def contents(tree):
    return {path: path.readlink() if path.is_symlink() else path.is_file() and path.read_bytes()
            for path in tree.rglob("*") if not path.name.endswith(("-", ".lock"))}


class Trial:
    """One rule test's board. `proven` and `confirmed` say how far it got, and `problems` what went wrong."""

    def __init__(self, test, folder, tools):
        self.rule, self.tools, self.problems, self.proven, self.confirmed = test["fires"], tools, [], False, False
        self.tree = export(test["name"], folder / test["name"])
        self.options = options_of(test)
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
def trials(sandbox_tools):
    with open_folder() as folder:
        yield {test["name"]: Trial(test, folder, sandbox_tools) for test in board_tests()}


def test_fixes_end_their_findings_and_confirmations_tell(trials):
    problems = [f"{name} ({trial.rule}) {problem}" for name, trial in trials.items() for problem in trial.problems]
    assert not problems, "\n".join(problems)


def test_the_manual_says_how_many_are_proven(trials):
    fixes, confirmations = ({trial.rule for trial in trials.values() if getattr(trial, name)}
                            for name in ("proven", "confirmed"))
    claim = f"the fixes of {len(fixes)} rules and the confirmations of {len(confirmations)}"
    assert claim in MANUAL, claim


def test_the_manual_says_how_many_rules_have_actions():
    assert f"{len(RULES_WITH_ACTIONS)} rules have actions" in MANUAL


def edits_a_file_without_an_action(fix):
    commands = listed(fix.get("commands", []))
    return fix["where"] == "board" and "actions" not in fix and any(map(CHANGES_A_FILE.search, commands))


def test_the_manual_names_the_fixes_that_edit_a_file_but_have_no_action():
    rules = {rule["id"] for rule in RULES if any(map(edits_a_file_without_an_action, rule.get("fixes", [])))}
    table = MANUAL.partition("| Why it has no action |")[2].partition("## ")[0]
    assert set(re.findall(r"`([a-z]+\.[a-z0-9-]+)`", table)) == rules


def test_a_confirmation_decides_or_says_what_to_look_for():
    confirmations = [(rule["id"], command) for rule in RULES for command in listed(rule.get("verify", []))]
    vague = [f"{rule}: {command}" for rule, command in confirmations
             if "  # " not in command and not DECIDES.match(re.split(r" \| | && ", command)[-1])]
    assert confirmations and not vague, "\n".join(vague)
