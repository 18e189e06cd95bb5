"""`--record`: a replay file for each game that is played in one window."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from os.path import lexists
from pathlib import Path

from undercroft.formats.faults import FormatWarning
from undercroft.formats.replay.recorder import Recorder
from undercroft.model.errors import UndercroftError
from undercroft.model.game import ReplayableGame


class SessionRecorder:
    """The first game goes to the file that was named, and later ones beside it: run-2, run-3 and so on.

    With no file, nothing is recorded. Once play has begun, trouble with a file is only a warning.
    """

    def __init__(self, path: Path | None) -> None:
        self._named = self._path = path
        self._recorder: Recorder | None = None

    def check(self, game: ReplayableGame) -> None:
        """Raise an error now if the file could not be written."""
        if self._path:
            Recorder(game, self._path).close()

    def follow(self, game: ReplayableGame) -> Callable[..., None]:
        """Start on a new game, and return what to call in place of its `step`."""
        self.finish()
        if self._path:
            with _forgiving():
                self._recorder = Recorder(game, self._path)
        return partial(self._step, game)

    def finish(self) -> None:
        recorder, self._recorder, named = self._recorder, None, self._named
        if recorder and named:
            with _forgiving():
                recorder.close()
            if recorder.game.steps:
                names = (named.with_name(f"{named.stem}-{number}{named.suffix}") for number in count(2))
                self._path = next(name for name in names if not lexists(name))

    def _step(self, game: ReplayableGame, given: int) -> None:
        recorder = self._recorder
        if recorder is None or recorder.closed:
            game.step(given)
            return
        try:
            recorder.step(given)
        except UndercroftError as problem:
            if not recorder.closed:
                raise
            _warn(problem)


@contextmanager
def _forgiving() -> Iterator[None]:
    try:
        yield
    except UndercroftError as problem:
        _warn(problem)


def _warn(problem: UndercroftError) -> None:
    warnings.warn(f"{problem} The recording of this game has stopped.", FormatWarning, stacklevel=2)
