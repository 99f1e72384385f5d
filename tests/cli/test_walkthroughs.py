"""The commands of the walk-throughs work, and print what their pages say.

A page's ```sh blocks run in order, in one bash. A command must exit with 0, unless it ends in `# exit status N`. Each
line of a ```text block, other than `...`, must be in the output of the ```sh block before it. A ```console block needs
a board or a CI service, and is not run."""

import os
import re
import subprocess
from dataclasses import dataclass

import pytest
from doctor import DOCTOR, PROJECT, write
from markdown_it import MarkdownIt

PAGES = ["after-flashing.md", "gating-a-build.md", "supporting-the-field.md"]
# These would change or touch the machine that runs the test.
NOT_HERE = re.compile(r"--(apply|undo|active)\b|\bsudo\b")
END_OF_COMMAND = "\x1e"
# It drops the options and the host, and runs the remote command here, as sshd would run it there.
STAND_IN_SSH = """#!/bin/sh
while [ "${1#-}" != "$1" ]; do
  case $1 in -[iopl]) shift ;; esac
  shift
done
shift
cd "$HOME" && exec sh -c "$*"
"""


@dataclass
class Block:
    commands: list
    shown: list


def is_complete(command):
    parsed = subprocess.run(["bash", "-n"], input=command, capture_output=True, text=True)
    return parsed.returncode == 0 and not parsed.stderr and not command.endswith("\\\n")


def commands_of(script):
    """A command may have several lines, as a loop or a here-document has."""
    commands, pending = [], ""
    for line in script.splitlines(keepends=True):
        if not pending and (not line.strip() or line.startswith("#")):
            continue
        pending += line
        if is_complete(pending):
            commands.append(pending)
            pending = ""
    assert not pending, f"this command does not end: {pending}"
    return commands


def blocks_of(page):
    blocks, follows_commands = [], False
    for fence in (token for token in MarkdownIt().parse(page) if token.type == "fence"):
        if fence.info == "sh":
            blocks.append(Block(commands_of(fence.content), []))
        if fence.info == "text":
            assert follows_commands, f"no command that is run comes before this output: {fence.content}"
            blocks[-1].shown += [line.strip() for line in fence.content.splitlines() if line.strip() not in ("", "...")]
        if fence.info in ("sh", "console"):
            follows_commands = fence.info == "sh"
    return blocks


def run_in_order(commands, folder):
    """Gives the output and the exit status of each command that was reached."""
    assert not [command for command in commands if NOT_HERE.search(command)]
    write(folder / "bin/ssh", STAND_IN_SSH).chmod(0o755)
    for name in ("home", "tmp", "work/dist"):
        (folder / name).mkdir(parents=True)
    for link in ("bin/npu-doctor", "work/dist/npu-doctor-aarch64"):
        (folder / link).symlink_to(DOCTOR.resolve())
    script = "".join(f'{command}echo "{END_OF_COMMAND}$?{END_OF_COMMAND}"\n' for command in commands)
    environment = {"PATH": f"{folder}/bin:{os.environ['PATH']}", "HOME": folder / "home", "TMPDIR": folder / "tmp"}
    done = subprocess.run(["bash", write(folder / "page.sh", script)], cwd=folder / "work", env=environment, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300)
    pieces = done.stdout.split(END_OF_COMMAND)
    return list(zip(pieces[::2], map(int, pieces[1::2])))


def problems_of(page, folder):
    blocks = blocks_of(page)
    commands = [command for block in blocks for command in block.commands]
    results = run_in_order(commands, folder)
    assert commands and len(results) == len(commands), "the shell ended early"
    problems = []
    for block in blocks:
        printed = ""
        for command in block.commands:
            output, status = results.pop(0)
            stated = re.search(r"(?m)# exit status (\d+)$", command)
            if status != (int(stated[1]) if stated else 0):
                problems.append(f"exit status {status} from {command}{output}")
            printed += output
        if missing := [line for line in block.shown if line not in printed]:
            problems.append(f"{missing} is not in the output:\n{printed}")
    return problems


@pytest.mark.parametrize("name", PAGES)
def test_a_walk_through_does_what_it_says(name, tmp_path):
    problems = problems_of((PROJECT / "docs" / name).read_text(), tmp_path)
    assert not problems, "\n".join(problems)


def test_a_wrong_status_and_a_wrong_output_are_noticed(tmp_path):
    page = "```sh\nword=one\ncat <<END\n$word\nEND\nfalse  # exit status 1\nfalse\n```\n\n```text\none\n...\ntwo\n```\n"
    status, output = problems_of(page, tmp_path)
    assert status.startswith("exit status 1 from false\n") and output.startswith("['two'] is not in the output")
