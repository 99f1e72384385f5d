"""What must hold for every acceptance case. Each test gathers all that go wrong."""

import gzip
import html
import inspect
import json
import os
import re
import shutil
import subprocess

from doctor import DOCTOR, FIXED_TIME, PROJECT, alarms, diagnosis, doctor, report
from images import FORMATS, compressed

NOBODY = {"user": 65534, "group": 65534, "extra_groups": []}
RECORDED_STATE = {
    "account/status": "proc/self/status",
    "account/environ": "proc/self/environ",
    "dmesg": "var/log/dmesg",
}


def test_the_scorer_passes_them_from_the_board_alone(scorer, cases):
    runs = [
        (case, re.sub(r"\n--(log|model)\n.*", "", "\n".join(arguments)).split("\n"))
        for case, _, arguments in cases
        if scorer["told_by_board"](case)
    ]
    assert runs and [(case.name, why) for case, words in runs if (why := scorer["run"](DOCTOR, case, words))] == []


def test_the_board_binary_gives_the_same_json(cases, board_binary):
    emulated = ["qemu-aarch64-static", board_binary("aarch64")]
    assert [
        case.name
        for case, _, arguments in cases
        if subprocess.run([*emulated, *arguments, "--format", "json"], capture_output=True, text=True,
                          env={**FIXED_TIME, **os.environ}).stdout
        != doctor(*arguments, "--format", "json").stdout
    ] == []


def test_an_offline_board_gives_the_same_findings_in_every_format_to_any_user(boards):
    wrong, offline = [], [entry for entry in boards if not any((entry[1] / "root").glob("proc/*"))]
    assert offline
    for case, folder, (_, _, tree, *options) in offline:
        program = shutil.copy(DOCTOR, folder)
        expected = diagnosis(report("check", tree, *options))
        for (kind, make), suffix in zip(FORMATS.items(), ["gz", "bz2", "xz", "gz", "zst"]):
            made = make(folder / "root", folder / kind)
            for image in (made, compressed(made, suffix)):
                done = subprocess.run([program, image, *options, "--format", "json"], capture_output=True, **NOBODY)
                if diagnosis(json.loads(done.stdout)) != expected:
                    wrong.append((case.name, image.name))
    assert wrong == []


def test_a_bundle_gives_the_same_findings_as_its_tree(boards):
    wrong = []
    for case, folder, (_, *options) in boards:
        reference = options[options.index("--reference") :][:2] if "--reference" in options else []
        options = [word.replace(f"{folder}/app.log", "app.log") for word in options]
        expected = report("check", *options, cwd=folder)
        for form in ([], ["--text"]):
            assert doctor("capture", *options, *form, "-o", folder / "bundle", cwd=folder).returncode == 0
            replayed = report("check", folder / "bundle", *reference)
            if (
                diagnosis(replayed) != diagnosis(expected)
                or any(replayed[key] != expected[key] for key in ("verdict", "status"))
                or (folder / "bundle").stat().st_size > 2_000_000
            ):
                wrong.append((case.name, *form))
    assert wrong == []


def test_the_healthy_boards_stand_the_mutation_test(boards):
    trees = [str(folder / "root") for case, folder, arguments in boards if not case.areas and "--soc" not in arguments]
    subprocess.run(
        [PROJECT / "build/tests/unit_tests", "--gtest_filter=Mutation*"], env={"BOARDS": ":".join(trees)}, check=True
    )


def changes(good, bad):
    """The names of what a case changed, and the words that differ in its text files. What the kernel shows as a result
    counts only if nothing else changed."""

    def contents(tree):
        return {
            str(path.relative_to(tree)): (path.lstat()[0], path.lstat().st_gid, content_of(path))
            for path in tree.rglob("*")
        }

    before, after = contents(good), contents(bad)
    paths = [path for path in {*before, *after} if before.get(path) != after.get(path) and path != "var/log/dmesg"]
    causes = [path for path in paths if not re.match(r"dev/|proc/modules|sys/(?!firmware/devicetree)", path)]
    names = {"account"} if "proc/self/status" in paths else set()
    for path in causes or paths:
        names.add(path.split("/")[-2 if "devicetree" in path else -1].split(".so")[0])
        if re.match(r"proc/|etc/|.*\.(txt|conf|yaml)$", path):
            texts = [side.get(path, [b""])[-1].decode("latin1") for side in (before, after)]
            differing = set.symmetric_difference(*(set(re.split("[\n\0]", text)) for text in texts))
            names |= set(re.findall(r"[\w@.-]+", " ".join(differing)))
    return {name for name in names if len(name) > 3}


def content_of(path):
    if path.is_symlink():
        return bytes(path.readlink())
    content = path.read_bytes() if path.is_file() else b""
    return gzip.decompress(content) if path.name == "config.gz" else content


def test_diff_has_the_real_change_among_its_first_three_entries(boards):
    """A check that fares worse is no such entry."""
    wrong, compared = [], 0
    for case, folder, (_, _, bad, *options) in boards:
        if not case.areas:
            continue
        inspect.getclosurevars(case.make).nonlocals["base"]().write(folder / "base")
        changed = changes(folder / "base", folder / "root")
        if not changed:
            continue  # The fault is in the log or the command alone.
        compared += 1
        options = [
            word
            for pair in zip(options[::2], options[1::2])
            if pair[0] in ("--app", "--model", "--soc")
            for word in pair
        ]
        entries = json.loads(doctor("diff", folder / "base", bad, *options, "--format", "json").stdout)["differences"][
            :3
        ]
        texts = [f"{one['subject']} {one['good']} {one['bad']}" for one in entries if one["area"] != "check"]
        if not any(name in text for name in changed for text in texts):
            wrong.append((case.name, texts))
    assert compared > 30 and not wrong, "\n".join(map(str, wrong))


def test_what_collect_sh_gathers_gives_the_same_cause_or_says_what_it_lacks(boards):
    """Its account, variables and kernel log are put in by hand, since the boards do not run."""
    wrong, same = [], 0
    for case, folder, (_, _, tree, *options) in boards:
        given = {name: value for name, value in zip(options[::2], options[1::2]) if name in ("--app", "--model")}
        state = {name: folder / "root" / path for name, path in RECORDED_STATE.items()}
        variables = dict(
            re.findall(
                r"(\w+)=([^\0]*)", state["account/environ"].read_text() if state["account/environ"].exists() else ""
            )
        )
        paths = {name: value for name, value in variables.items() if name.endswith("LIBRARY_PATH")}
        subprocess.run(
            ["dash", PROJECT / "packaging/collect.sh", "-r", tree, folder / "collected", *given.values()],
            check=True,
            capture_output=True,
            env={"PATH": "/usr/bin:/bin", **paths},
        )
        for name, path in state.items():
            if path.exists():
                shutil.copy(path, folder / "collected" / name)
        gathered, whole = report("check", folder / "collected", *options), report("check", tree, *options)
        same += alarms(gathered) == alarms(whole)
        if alarms(gathered) != alarms(whole) and (alarms(gathered) or "collect.sh" not in str(gathered["not_checked"])):
            wrong.append((case.name, alarms(gathered), alarms(whole)))
    print(f"{same} of {len(boards)} give the same")
    assert wrong == [] and same > 0.9 * len(boards)


def test_a_log_keeps_its_first_finding_however_it_was_copied(cases, field_cases):
    def cut(width):
        return lambda text: "".join(line[at:at + width] + "\n" for line in text.splitlines()
                                    for at in range(0, len(line) or 1, width))

    forms = {"80": cut(80), "120": cut(120), "html": html.escape,
             "docker": lambda text: "".join(json.dumps({"log": line + "\n", "stream": "stderr"}, separators=",:") + "\n"
                                            for line in text.splitlines())}
    wrong, logs = [], [entry for entry in cases + field_cases if (entry[1] / "app.log").exists()]
    for case, folder, arguments in logs:
        expected = alarms(report(*arguments))[:1]
        for name, change in forms.items():
            (folder / "copied.log").write_text(change((folder / "app.log").read_text()))
            wrapped_twice = name == "html" and "wrapped" in case.name
            if alarms(report(*(word.replace("app.log", "copied.log")
                               for word in arguments)))[:1] != expected and not wrapped_twice:
                wrong.append((case.name, name))
    assert len(logs) > 30 and wrong == []


def test_redaction_changes_no_diagnosis_of_a_log(cases, field_cases):
    wrong = []
    for case, folder, _ in (entry for entry in cases + field_cases if entry[0].log_only):
        (folder / "empty").mkdir()
        assert doctor("capture", folder / "empty", "--log", folder / "app.log", "-o",
                      folder / "b.tar.xz").returncode == 0
        kept = subprocess.check_output(["tar", "-xOf", folder / "b.tar.xz", "npu-doctor-bundle/application.log"])
        if alarms(report("log", "-", input=kept.decode())) != alarms(report("log", folder / "app.log")):
            wrong.append(case.name)
    assert wrong == []
