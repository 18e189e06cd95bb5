"""What tests need that not every operating system has."""

import os

import pytest

WINDOWS = os.name == "nt"


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=f"Windows {reason}")


def make_link(link, target):
    """A symbolic link, or the test is skipped: Windows keeps them for developers, and Wine makes none."""
    try:
        link.symlink_to(target)
    except OSError:
        if not WINDOWS:
            raise
    if WINDOWS and not link.is_symlink():
        pytest.skip("symbolic links cannot be made here")
