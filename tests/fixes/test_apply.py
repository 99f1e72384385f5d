"""`fix --apply` and `--undo` really change a directory, which is /card in the sandbox."""

import os
import shutil
import tarfile

import pytest
from doctor import EXAMPLE, PROJECT, alarms, export, parsed, write
from rule_boards import RULES_WITH_ACTIONS, board_tests, options_of
from sandbox import open_folder, run_inside

IMAGE = "nxp-verdin-image-healthy"
FAULTS = ["boot.overlay-not-selected", "module.blacklisted", "device.not-in-group"]
FAULTY = {
    "boot/overlays.txt": "# Überlagerungen\nfdt_overlays=verdin-imx8mp_spidev_overlay.dtbo\nother=1",
    "etc/modprobe.d/slim.conf": "# slim\r\nblacklist galcore # no GPU\r\nblacklist btusb\r\n",
    "etc/group": "root:x:0:\nvideo:x:44:weston\nkiosk:x:1000:\n",
    "etc/gshadow": "root:*::\nvideo:*::weston\nkiosk:!::\n",
}
FIXED = {
    "boot/overlays.txt":
        "# Überlagerungen\nfdt_overlays=verdin-imx8mp_spidev_overlay.dtbo verdin-imx8mp_hdmi_overlay.dtbo\nother=1",
    "etc/modprobe.d/slim.conf": "# slim\r\n#blacklist galcore # no GPU\r\nblacklist btusb\r\n",
    "etc/group": "root:x:0:\nvideo:x:44:weston,kiosk\nkiosk:x:1000:\n",
    "etc/gshadow": "root:*::\nvideo:*::weston,kiosk\nkiosk:!::\n",
}
MODES = {"boot/overlays.txt": 0o755, "etc/modprobe.d/slim.conf": 0o444, "etc/group": 0o664, "etc/gshadow": 0o640}
PLAN = "fix /card --user kiosk"
APPLY = f"{PLAN} --apply --yes"
UNDO = "fix /card --undo"


def state_of(path):
    if path.is_symlink():
        return path.readlink()
    if path.is_dir():
        return path.stat().st_mode
    return path.stat().st_mode, path.stat().st_mtime_ns, path.read_bytes()


class Desk:
    """The sandbox's root, which plays the PC that the card is in."""

    def __init__(self, root, tools):
        self.root, self.card, self.tools = root, root / "card", tools
        for name in (".tools", "proc", "tmp"):
            (root / name).mkdir()

    def insert_faulty_card(self, board):
        export(board, self.card)
        if board != IMAGE:
            shutil.copytree(export(IMAGE, self.root / "image") / "boot/overlays", self.card / "boot/overlays")
            # A blacklisted driver is not loaded.
            shutil.rmtree(self.card / "sys/module/galcore")
            shutil.rmtree(self.card / "sys/bus/platform/drivers/galcore")
            write(self.card / "proc/modules", "")
            write(self.card / "proc/stat", "btime 1700000000\n")
        write(self.card / "etc/passwd", "root:x:0:0::/root:/bin/sh\nkiosk:x:1000:1000::/home/kiosk:/bin/sh\n")
        write(self.card / "etc/udev/rules.d/10-npu.rules", 'KERNEL=="galcore", GROUP="video", MODE="0660"\n')
        for path, text in FAULTY.items():
            write(self.card / path, text).chmod(MODES[path])

    def run(self, arguments, **options):
        return run_inside(self.root, self.tools, f"npu-doctor {arguments}", own_proc=True, **options)

    def report(self, arguments):
        return parsed(self.run(f"{arguments} --format json"))

    def state(self):
        return {str(path.relative_to(self.root)): state_of(path) for path in self.root.rglob("*")}

    def texts(self):
        return {path: (self.card / path).read_bytes().decode() for path in FAULTY}

    def refusal(self, arguments, **options):
        """The message of a run that must end with status 2 and change nothing."""
        before = self.state()
        done = self.run(arguments, **options)
        assert (done.returncode, self.state()) == (2, before), done.stdout + done.stderr
        return " ".join(done.stderr.split())


@pytest.fixture
def empty_desk(sandbox_tools):
    with open_folder() as folder:
        yield Desk(folder, sandbox_tools)


@pytest.fixture
def desk(empty_desk, request):
    empty_desk.insert_faulty_card(getattr(request, "param", IMAGE))
    return empty_desk


on_image_and_snapshot = pytest.mark.parametrize("desk", [IMAGE, EXAMPLE], indirect=True)


def automatic_rules(result):
    return [step["rule"] for step in result["plan"]["steps"] if step["automatic"] and step["paths"]]


@on_image_and_snapshot
def test_the_plan_has_all_three_faults_and_changes_nothing(desk):
    before = desk.state()
    result = desk.report(PLAN)
    assert (result["status"], automatic_rules(result)) == (1, FAULTS)
    plan = result["plan"]
    assert (plan["then"], plan["expected_verdict"], plan["applied"]) == ("reboot", "pass", False)
    assert desk.state() == before


@on_image_and_snapshot
def test_apply_changes_only_its_lines_and_only_once_and_undo_restores_all(desk):
    before = desk.state()
    result = desk.report(APPLY)
    assert (result["status"], result["plan"]["applied"], desk.texts()) == (0, True, FIXED)
    assert {path: (desk.card / path).stat().st_mode & 0o7777 for path in MODES} == MODES
    assert (desk.card / "boot/overlays.txt.npu-doctor.bak").read_text() == FAULTY["boot/overlays.txt"]
    applied = desk.state()
    changed = {path for path in applied if applied[path] != before.get(path) and not path.startswith("card/var")}
    assert changed == {f"card/{path}" for path in [*FAULTY, "boot/overlays.txt.npu-doctor.bak"]}

    again = desk.report(APPLY)
    assert (again["status"], again["plan"]["applied"], desk.state()) == (0, False, applied)

    undone = desk.report(UNDO)
    assert (undone["status"], undone["undo"]["left_alone"], desk.state()) == (0, [], before)
    nothing = desk.report(UNDO)
    assert (nothing["status"], nothing["undo"]["found_journal"], desk.state()) == (0, False, before)


def test_check_passes_after_apply(desk):
    assert desk.report("check /card --user kiosk")["verdict"] == "fail"
    assert "--undo" in desk.run(APPLY).stdout
    result = desk.report("check /card --user kiosk")
    assert (result["status"], result["verdict"], alarms(result)) == (0, "pass", [])


def test_apply_needs_a_terminal_or_yes(desk):
    assert "--yes" in desk.refusal(f"{PLAN} --apply")


@pytest.mark.parametrize("answer, status, texts", [("y", 0, FIXED), ("n", 1, FAULTY), ("", 1, FAULTY)])
def test_the_question_at_a_terminal(desk, answer, status, texts):
    keyboard, terminal = os.openpty()
    with open(keyboard, "wb", buffering=0) as typed, open(terminal) as stdin:
        typed.write(f"{answer}\n".encode())
        done = desk.run(f"{PLAN} --apply --format json", stdin=stdin)
    assert "+#blacklist galcore" in done.stderr and "[y/N]" in done.stderr
    assert (done.returncode, desk.texts(), parsed(done)["plan"]["applied"]) == (status, texts, texts == FIXED)


def test_undo_leaves_alone_a_file_that_was_changed_since(desk):
    assert desk.run(APPLY).returncode == 0
    edited = FIXED["etc/group"] + "audio:x:29:\n"
    write(desk.card / "etc/group", edited)
    result = desk.report(UNDO)
    assert (result["status"], [left["what"] for left in result["undo"]["left_alone"]]) == (1, ["/etc/group"])
    assert desk.texts() == {**FAULTY, "etc/group": edited}


def test_a_boot_partition_that_is_given_with_mount(desk):
    partition = (desk.card / "boot").rename(desk.root / "partition")
    (desk.card / "boot").mkdir()
    before = desk.state()
    assert desk.run(f"{APPLY} --mount /partition:/boot").returncode == 0
    assert (partition / "overlays.txt").read_text() == FIXED["boot/overlays.txt"]
    assert (partition / "overlays.txt.npu-doctor.bak").is_file() and not any((desk.card / "boot").iterdir())
    # An undo without the partition must keep that file's entry for one that has it.
    assert desk.run(UNDO).returncode == 1
    assert (desk.run(f"{UNDO} --mount /partition:/boot").returncode, desk.state()) == (0, before)


@pytest.mark.parametrize("lead", ["/", "../../../../"])
@pytest.mark.parametrize("path", ["boot/overlays.txt", "etc/modprobe.d", "etc/group", "var"])
def test_no_link_is_followed_out_of_the_card(desk, path, lead):
    """The link's text names a file both on the card and on the PC, and only the card's may change."""
    moved = desk.card / "elsewhere" / path
    moved.parent.mkdir(parents=True)
    (desk.card / path).rename(moved)
    (desk.card / path).symlink_to(f"{lead}elsewhere/{path}")
    shutil.copytree(desk.card / "elsewhere", desk.root / "elsewhere")
    before = desk.state()
    done = desk.run(APPLY)
    assert done.returncode == 0, done.stderr
    assert all(name.startswith("card/") for name, state in desk.state().items() if state != before.get(name))
    assert desk.report("check /card --user kiosk")["verdict"] == "pass"
    assert (desk.run(UNDO).returncode, desk.state()) == (0, before)


def test_a_link_that_leads_only_to_the_pc_is_not_followed_there(desk):
    (desk.root / "elsewhere").mkdir()
    shutil.rmtree(desk.card / "var")
    (desk.card / "var").symlink_to("/elsewhere")
    before = desk.state()
    assert (desk.run(APPLY).returncode, list((desk.root / "elsewhere").iterdir())) == (0, [])
    assert (desk.run(UNDO).returncode, desk.state()) == (0, before)


def test_an_archive_is_refused_with_the_lines_for_its_build(desk):
    with tarfile.open(desk.root / "card.tar", "w") as archive:
        archive.add(desk.card, ".")
    assert "image's build" in desk.refusal("fix /card.tar --user kiosk --apply --yes")
    assert "nothing to undo" in desk.refusal("fix /card.tar --undo")
    assert "TEZI_EXTERNAL_KERNEL_DEVICETREE_BOOT" in desk.run("fix /card.tar --user kiosk").stdout


def test_a_bundle_is_refused(empty_desk):
    shutil.copy(PROJECT / "tests/bundles/format-1.tar.xz", empty_desk.root / "bundle.tar.xz")
    assert "only a record" in empty_desk.refusal("fix /bundle.tar.xz --apply --yes")


@on_image_and_snapshot
def test_a_container_is_refused(desk):
    write(desk.card / ".dockerenv", "")
    assert "container's image" in desk.refusal(APPLY)


def test_a_read_only_card_is_refused(desk):
    message = desk.refusal(APPLY, read_only=True)
    assert "read-only file system" in message and "image's build" in message


def test_a_waived_finding_is_not_fixed(desk):
    write(desk.root / "waivers.yaml", "waivers: [{rule: device.not-in-group, reason: The kiosk needs no NPU.}]")
    result = desk.report(f"{APPLY} --waivers /waivers.yaml")
    assert (result["status"], automatic_rules(result)) == (0, FAULTS[:2])
    assert desk.texts() == {**FIXED, "etc/group": FAULTY["etc/group"], "etc/gshadow": FAULTY["etc/gshadow"]}


PACK_WITH_COMMANDS = """
accelerator: galcore
checks:
  - {id: site.marker, title: Marker, stage: Libraries, probe: file, with: {any_of: /etc/marker}}
rules:
  - id: site.no-marker
    on: {check: site.marker}
    area: library
    title: The marker is missing
    explanation: The site's programs look for it.
    fixes: [{where: board, text: Make it., commands: [touch /card/etc/marker /marker]}]
    verify: test -e /etc/marker
"""


def test_the_commands_of_a_pack_are_only_printed(desk):
    write(desk.root / "pack/site.yaml", PACK_WITH_COMMANDS)
    done = desk.run(f"{APPLY} --rules /pack")
    assert done.returncode == 1 and "touch /card/etc/marker" in done.stdout, done.stderr
    assert desk.texts() == FIXED and not list(desk.root.rglob("marker"))


def problems_in_applying(desk, options):
    """It is None if the plan has nothing to apply, since an exported board does not keep every fault."""
    before = desk.state()
    result = desk.report(f"fix /card {options} --apply --yes")
    if not result.get("plan", {}).get("applied"):
        return None if desk.state() == before else ["it changes files, but says that it has not"]
    problems, applied = [], desk.state()
    if applied == before:
        problems.append("it changes nothing")
    if desk.report(f"fix /card {options} --apply --yes")["plan"]["applied"] or desk.state() != applied:
        problems.append("a second run changes more")
    if desk.run(f"{UNDO} {options}").returncode != 0 or desk.state() != before:
        problems.append("undo does not restore the tree")
    return problems


def test_the_boards_of_the_rules_with_actions(empty_desk):
    tried = {}
    for test in board_tests():
        if test["fires"] in RULES_WITH_ACTIONS:
            export(test["name"], empty_desk.card)
            tried[test["name"]] = problems_in_applying(empty_desk, options_of(test))
            shutil.rmtree(empty_desk.card)
    assert {name: problems for name, problems in tried.items() if problems} == {}
    assert list(tried.values()).count([]) > len(tried) / 2
