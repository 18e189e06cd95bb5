"""Recording a game to a file while it is played: over an older replay, and over nothing else."""

import os
from pathlib import Path
from typing import Self

from undercroft.formats.files import as_path, is_stream
from undercroft.formats.registry import Registry
from undercroft.formats.replay.growing_file import GrowingFile
from undercroft.formats.replay.lines import HEAD_BYTES, starts_as_replay
from undercroft.formats.replay.transcript import Transcript
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.game import ReplayableGame
from undercroft.model.level import known_styles
from undercroft.model.style import Styles


class Recorder:
    """Records a new game, such as a `CaveGame`. Call its `step` in place of the game's, and close it.

    The file is a sound replay at every moment: a killed game loses under a second. Nothing is written, and an
    older replay of that name is kept, until there are steps to write. No other kind of file is replaced.
    """

    def __init__(self, game: ReplayableGame, path: str | os.PathLike[str]) -> None:
        self.game = game
        self.closed = False
        self._transcript = Transcript(game)
        file = as_path(path)
        check_destination(file, known_styles())
        self._file = GrowingFile(file)
        self._mid_step = False

    def step(self, given: int) -> None:
        """Play and record one step. If the file cannot be written, the recording closes with an error."""
        if self.closed:
            raise UndercroftError("The recording is closed. Step the game itself, or record a new one.")
        if not self._is_in_step:
            raise UndercroftError("The game has moved on without its recorder. Use only the recorder's step.")
        self._mid_step = True
        try:
            self.game.step(given)
        except UndercroftError:
            # A step that is refused leaves the game as it was.
            self._mid_step = False
            raise
        self._transcript.note(given)
        self._mid_step = False
        if self._transcript.due:
            self.flush()

    def flush(self) -> None:
        """Write the latest steps now, as a game might when it is paused."""
        if not self.closed and self._is_in_step and self._transcript.waiting:
            self._write(last=False)

    def close(self) -> None:
        """End the replay. If the game was interrupted in the middle of a step, it is left unfinished."""
        if not self.closed and self._is_in_step and self._transcript.steps:
            self._write(last=True)
        self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.close()

    @property
    def _is_in_step(self) -> bool:
        return not self._mid_step and self.game.steps == self._transcript.steps

    def _write(self, last: bool) -> None:
        try:
            body = self._transcript.take()
            self._file.add(body, self._transcript.ending("closed" if last else "open"), last=last)
        except BaseException:
            self._stop()
            raise

    def _stop(self) -> None:
        self.closed = True
        self._file.close()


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
