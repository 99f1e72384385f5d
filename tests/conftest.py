import subprocess
from functools import cache

import pytest
from doctor import PROJECT


@pytest.fixture(scope="session")
def board_binary():
    @cache
    def build(architecture):
        subprocess.run([PROJECT / "scripts/build-board", architecture], check=True)
        return PROJECT / f"dist/npu-doctor-{architecture}"

    return build


def pytest_collection_modifyitems(items):
    """The longest file goes first and the many short ones last, so that the workers finish together."""
    items.sort(key=lambda item: {"sanitized": -1, "cli": 1}.get(item.path.parent.name, 0))
