"""The acceptance cases, where they lie beside the checkout. Their trees hold device nodes, which takes root."""

import os
import runpy
import shutil
import tempfile
from pathlib import Path

import pytest
from doctor import PROJECT

SCORER = PROJECT.parent / "shared/cases/score"


@pytest.fixture(scope="session")
def scorer():
    if not SCORER.exists() or os.geteuid() != 0:
        pytest.skip("the acceptance cases are not here, or this is not root")
    return runpy.run_path(str(SCORER))


def laid_out(scorer, files):
    """Each case with its folder, which every account may read, and its arguments."""
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o755)
    yield [(case, folder / case.name, scorer["lay_out"](case, folder / case.name)) for case in scorer["load"](files)]
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def cases(scorer):
    yield from laid_out(scorer,
                        [file for file in sorted(SCORER.parent.glob("*.py")) if file.stem not in ("board", "binaries")])


@pytest.fixture(scope="session")
def field_cases(scorer):
    yield from laid_out(scorer, sorted(SCORER.parent.glob("field/*.py")))


@pytest.fixture(scope="session")
def report_cases(scorer):
    yield from laid_out(scorer, sorted(SCORER.parent.glob("reports/*.py")))


@pytest.fixture(scope="session")
def boards(cases):
    return [entry for entry in cases if not entry[0].log_only]
