"""Turning a game, as it is played, into the lines of a replay."""

from collections.abc import Iterable
from typing import Final, Literal

from undercroft.formats.decoding import shaped
from undercroft.formats.level_json import to_dict
from undercroft.formats.replay.lines import EndLine, Header, LevelLine, Line, StepsLine, check_of, sealed
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.game import ReplayableGame
from undercroft.model.level import known_styles
from undercroft.model.limits import MAX_FILE_BYTES, MAX_LEVELS
from undercroft.model.validation import checked
from undercroft.model.versions import RULES

#: Kept free under the limit on a file's size, for the end line.
ROOM_TO_END: Final = 100


class Transcript:
    """Call `note` after each step, and `take` the lines whenever they are `due`."""

    def __init__(self, game: ReplayableGame) -> None:
        if not isinstance(game, ReplayableGame):
            raise UndercroftError(
                f"Cannot record {quote(game)}. Give a CaveGame, a PlatformGame or a DungeonWalk."
            )
        level, style = game.level, known_styles()[game.level.style]
        if game.fingerprint != style.start_game([level], **game.settings).fingerprint:
            raise UndercroftError("The game has already been played or changed. Record it from its start.")
        self.steps = 0
        self._game = game
        self._phase: str = game.phase
        self._inputs: list[int] = []
        self._checks: list[str] = []
        self._steps_per_write = style.steps_per_write
        self._lines: list[Line] = [shaped({"rules": RULES, "style": level.style, **game.settings}, Header)]
        self._entered: set[object] = set()
        self._seal = ""
        self._size = 0
        self._note_level()

    @property
    def waiting(self) -> int:
        """How many steps have been noted and not taken."""
        return len(self._inputs)

    @property
    def due(self) -> bool:
        return self.waiting >= self._steps_per_write or self._game.phase != self._phase

    def note(self, given: int) -> None:
        """Add the step just played, unless the game was over and ignored it."""
        if self._game.steps > self.steps:
            self._note_level()
            self._inputs.append(int(given))
            self._checks.append(check_of(self._game, int(given)))
            self.steps += 1

    def take(self) -> bytes:
        """The lines since the last call."""
        if self._inputs:
            self._lines.append(
                StepsLine(self.steps, self._inputs, "".join(self._checks), self._game.fingerprint)
            )
        texts = []
        for line in self._lines:
            text, self._seal = sealed(line, self._seal)
            texts.append(f"{text}\n")
        self._lines, self._inputs, self._checks, self._phase = [], [], [], self._game.phase
        data = "".join(texts).encode()
        self._size += len(data)
        if self._size > MAX_FILE_BYTES - ROOM_TO_END or len(self._entered) > MAX_LEVELS:
            raise UndercroftError(
                f"The replay has reached its limit of {MAX_FILE_BYTES:,} bytes or {MAX_LEVELS:,} levels. "
                "Record a shorter game."
            )
        return data

    def ending(self, end: Literal["closed", "open"]) -> bytes:
        """What follows the lines taken so far. It has no line end, so that any cut is noticed."""
        return sealed(EndLine(end, self.steps), self._seal)[0].encode()

    def _note_level(self) -> None:
        if self._game.visit not in self._entered:
            self._entered.add(self._game.visit)
            self._lines.append(LevelLine(to_dict(checked(self._game.level))))


def transcribe(game: ReplayableGame, inputs: Iterable[int]) -> bytes:
    """Play these inputs on a new game, and give the whole file."""
    transcript, parts = Transcript(game), []
    for given in inputs:
        game.step(given)
        transcript.note(given)
        if transcript.due:
            parts.append(transcript.take())
    return b"".join([*parts, transcript.take(), transcript.ending("closed")])
