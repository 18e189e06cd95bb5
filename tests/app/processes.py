"""Watching the processes that a test has started."""

import time
from contextlib import suppress

import psutil

from undercroft.games.caves.lvl.custom import CustomLevel, to_level

#: Only a trick jump clears the lava, and the search has a great deal else to try first.
HARD = to_level(
    CustomLevel(
        rows=(
            *["0L0P0L0P".ljust(40, "0"), "0L0L0L0L".ljust(40, "0")] * 14,
            "0" * 40,
            "0" * 40,
            "@00B00B00B00B".ljust(39, "0") + "X",
            "1" * 30 + "l" * 7 + "1" * 3,
        )
    )
)


def eventually(look):
    """What `look` gives, once that is true. The limit only stops a broken test from hanging."""
    limit = time.monotonic() + 120
    while not (found := look()):
        assert time.monotonic() < limit
        time.sleep(0.01)
    return found


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def children_of(process):
    return set(filter(is_running, process.children()))


def frozen_search(keeper):
    """The search that this keeper has started, stopped so that it can end only by being killed."""

    def settled():
        # Under Wine, the start time by which psutil knows a process changes while the process is being made.
        seen = children_of(keeper)
        time.sleep(0.1)
        return seen & children_of(keeper)

    [search] = eventually(settled)
    search.suspend()
    return search
