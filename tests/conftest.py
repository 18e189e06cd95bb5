import json
import os
import shutil

import pytest
from hypothesis import settings

import run
from tests.requirements import require, shared_folder
from undercroft._mode import is_compiled

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_sessionstart():
    """An editable install keeps running the old compiled module after an edit; refuse to test that."""
    if is_compiled():
        stamp = run.ROOT / "src/undercroft/compiled.json"
        if not stamp.exists() or json.loads(stamp.read_text()) != run.compiled_sources():
            pytest.exit("The compiled modules are stale. Rebuild them with: python3 run.py test", 1)
    elif os.environ.get("UNDERCROFT_REQUIRE_COMPILED") == "1":
        pytest.exit("The package is not compiled, and UNDERCROFT_REQUIRE_COMPILED is set.", 1)


@pytest.fixture(scope="session")
def samples():
    """Other people's files, which are kept beside the repository and never in it."""
    return shared_folder("samples")


@pytest.fixture(scope="session")
def tiled():
    require("TILED", shutil.which("tiled") and shutil.which("tmxrasterizer"), "Tiled is not installed")
