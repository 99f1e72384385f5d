import subprocess
from functools import cache

import pytest
from doctor import PROJECT
from sandbox import make_tools, open_folder


@pytest.fixture(scope="session")
def board_binary():
    @cache
    def build(architecture):
        subprocess.run([PROJECT / "scripts/build-board", architecture], check=True)
        return PROJECT / f"dist/npu-doctor-{architecture}"

    return build


@pytest.fixture(scope="session")
def sandbox_tools():
    with open_folder() as folder:
        yield make_tools(folder / "tools")


def pytest_collection_modifyitems(items):
    """The longest file goes first and the many short ones last, so that the workers finish together."""
    items.sort(key=lambda item: {"sanitized": -1, "cli": 1}.get(item.path.parent.name, 0))
