"""Where a replay may be written: over an older replay, and over nothing else."""

import os
from pathlib import Path

from undercroft.formats.files import is_stream
from undercroft.formats.registry import Registry
from undercroft.formats.replay.lines import HEAD_BYTES, starts_as_replay
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.style import Styles


def check_destination(path: Path, styles: Styles) -> None:
    """A slip of the hand, or a shell's `*.lvl`, easily puts a level's name where the replay's belongs."""
    if path.name.lower().endswith(Registry(styles).level_extensions):
        cause = "that is a name for a level"
    elif _holds_something_else(path):
        cause = "it would replace a file that is not a replay"
    else:
        return
    raise UndercroftError(
        f"Cannot write a replay to {printable(str(path))}: {cause}. Name another file, such as game.replay."
    )


def _holds_something_else(path: Path) -> bool:
    if is_stream(path):
        return False
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError:
        # A file that cannot be read may be anything. If there is none, the writer says what is wrong.
        return os.path.isfile(path)  # noqa: PTH113 - unlike Path.is_file, it never raises
    return bool(head) and not starts_as_replay(head)
