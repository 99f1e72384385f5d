"""The folders are the layers of docs/architecture.md."""

import re

from doctor import PROJECT

# From the bottom. A layer may use those in earlier rows, but not its neighbours in the same row.
LAYERS = [
    ["base"],
    ["formats", "diagnosis"],
    ["rewrite"],
    ["target", "apply"],
    ["image"],
    ["system"],
    ["probes", "logs", "trace", "placement", "inference", "actions"],
    ["rules", "privacy"],
    ["checks"],
    ["engine"],
    ["observe"],
    ["wording", "selftest", "authoring", "survey"],
    ["diagnose", "render"],
    ["bundle", "compare", "fleet", "planning"],
    ["fixtures"],
    ["cli"],
]
ROW = {name: row for row, names in enumerate(LAYERS) for name in names}
ONLY = {"render": {"base", "diagnosis"}, "fleet": {"base", "diagnosis"}, "apply": {"base", "diagnosis"}}


def may_use(user, used):
    return user == used or (ROW[used] < ROW[user] and used in ONLY.get(user, ROW))


def test_the_engine_cannot_reach_a_system():
    files = [*(PROJECT / "src/engine").iterdir(), *(PROJECT / "include/npu_doctor/engine").iterdir()]
    used = {header for path in files for header in re.findall(r'#include "npu_doctor/(\S+)"', path.read_text())}
    others = {header for header in used if not re.match("(engine|diagnosis|rules)/", header)}
    assert others == {"checks/hit.h", "checks/result.h"}


def test_no_include_goes_against_the_layers():
    folders = [PROJECT / "probes", *(PROJECT / "src").iterdir(), *(PROJECT / "include/npu_doctor").iterdir()]
    assert {folder.name for folder in folders} == set(ROW)
    includes = [
        (str(path.relative_to(PROJECT)), folder.name, used)
        for folder in folders
        for path in folder.rglob("*.*")
        for used in re.findall(r'#include [<"](?:npu_doctor|[./]*\.\.)/(\w+)/', path.read_text())
    ]
    assert len(includes) > 300
    assert [(path, used) for path, user, used in includes if not may_use(user, used)] == []
