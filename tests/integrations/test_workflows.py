"""The project's own hosted workflows."""

import yaml
from doctor import PROJECT

# These need acceptance cases that are not part of the repository.
NOT_HOSTED = {"tests/cases"}
# scripts/test runs these when it is given no folder.
QUICK = {"tests/cli", "tests/released"}


def commands_of(name):
    workflow = yaml.safe_load((PROJECT / ".github/workflows" / name).read_text())
    return [job["command"] for job in workflow["jobs"]["check"]["strategy"]["matrix"]["include"]]


def test_each_change_is_linted_and_tested():
    assert {"scripts/lint", "scripts/test"} <= set(commands_of("ci.yml"))


def test_every_folder_of_tests_runs_in_some_job():
    named = {word for command in commands_of("ci.yml") + commands_of("nightly.yml") for word in command.split()[1:]}
    folders = {str(test.parent.relative_to(PROJECT)) for test in PROJECT.glob("tests/*/test_*.py")}
    assert named == folders - QUICK - NOT_HOSTED
