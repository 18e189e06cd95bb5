"""What some tests need from outside the repository. They skip without it, unless CI says that it is there."""

import os

import pytest

import run


def require(what, found, reason):
    if not found:
        variable = f"UNDERCROFT_REQUIRE_{what}"
        if os.environ.get(variable) == "1":
            pytest.fail(f"{reason}, and {variable} is set", pytrace=False)
        pytest.skip(reason)


def shared_folder(name):
    """A folder of files that are kept beside the repository, and never in it."""
    folder = run.ROOT.parent / "shared" / name
    require("SHARED", folder.is_dir(), f"{folder} is not there")
    return folder
