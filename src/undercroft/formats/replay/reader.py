"""Reading a replay, and as much as can be had of one that is cut or edited."""

import os
import re
from collections.abc import Iterator
from typing import Any, Final

from undercroft.formats.decoding import json_of, shaped, text_of
from undercroft.formats.faults import LineError, warnings_from, within
from undercroft.formats.files import as_path, read_bytes
from undercroft.formats.level_json import check_level_count, from_dict
from undercroft.formats.replay.lines import (
    CHECK_DIGITS,
    FORMAT,
    MAX_LINES,
    VERSION,
    EndLine,
    Header,
    LevelLine,
    StepsLine,
    unbroken_seal,
)
from undercroft.formats.replay.replay import Condition, Replay
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level, known_styles
from undercroft.model.limits import MAX_NODES
from undercroft.model.style import Styles

_LONGEST_HEADER: Final = 10_000
_LINE: Final = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
#: A seal is the last thing on a line, so a line that goes on past it was not cut short.
_PAST_THE_SEAL: Final = re.compile(r'"seal":\s*"\w*".')
_HOW_TO_MAKE_ONE: Final = "Make one with `undercroft play --record` or `undercroft prove --replay`."


def load_replay(path: str | os.PathLike[str]) -> Replay:
    """The replay in a file. One that is cut or edited opens if its first level does; `verify` tells of it."""
    file = as_path(path)
    data = read_bytes(file)
    with within(file), warnings_from(file):
        return parse(data, known_styles())


def parse(data: bytes, styles: Styles) -> Replay:
    lines = list(_lines(text_of(data)))
    if not lines:
        raise UndercroftError(f"The file is empty. {_HOW_TO_MAKE_ONE}")
    reading = _Reading(_header(*lines[0]), styles)
    seal: str | None = ""
    for index, (number, text) in enumerate(lines):
        seal = None if seal is None else unbroken_seal(text, seal)
        try:
            if index:
                reading.add(_fields(text))
        except UndercroftError as error:
            if seal is not None:
                cause = error.args[1] if isinstance(error, LineError) else str(error)
                raise LineError(number, cause) from None
            if index == len(lines) - 1 and reading.end is None and not _PAST_THE_SEAL.search(text):
                reading.find("cut", f"the file stops in the middle of line {number}")
            else:
                reading.find("edited", _broken_seal(number))
            break
        if seal is None:
            # Reading on lets `verify` name the step at which the edit tells.
            reading.find("edited", _broken_seal(number))
    if reading.end is None:
        reading.find("cut", f"the file stops after line {lines[-1][0]}, with no end line")
    return reading.replay()


class _Reading:
    """What the lines so far have given."""

    def __init__(self, header: Header, styles: Styles) -> None:
        self.end: EndLine | None = None
        self._header, self._styles = header, styles
        self._levels: list[Level] = []
        self._inputs: list[int] = []
        self._checks: list[str] = []
        self._fingerprints: dict[int, str] = {}
        self._damage: tuple[Condition, str] | None = None

    def add(self, fields: Any) -> None:
        if self.end is not None:
            raise UndercroftError("There is more after the end line. Remove it.")
        if isinstance(fields, dict) and "level" in fields:
            with warnings_from(f"level {len(self._levels) + 1}"):
                self._add_level(from_dict(shaped(fields, LevelLine).level, self._styles))
        elif not self._levels:
            raise UndercroftError("A level must follow the header. Record the game again.")
        elif isinstance(fields, dict) and "end" in fields:
            end = shaped(fields, EndLine)
            self._expect_steps(end.steps)
            self.end = end
        else:
            self._add_steps(shaped(fields, StepsLine))

    def find(self, condition: Condition, damage: str) -> None:
        """Take note of damage, unless some came before it."""
        self._damage = self._damage or (condition, damage)

    def replay(self) -> Replay:
        sound: Condition = "whole" if self.end and self.end.end == "closed" else "unfinished"
        condition, damage = self._damage or (sound, "")
        if not self._levels:
            raise UndercroftError(
                f"The replay has been {condition}, and nothing is left to play: {damage}. Get a whole copy."
            )
        return Replay(
            levels=tuple(self._levels),
            inputs=tuple(self._inputs),
            rules=self._header.rules,
            peaceful=self._header.peaceful,
            donated=self._header.donated,
            bare=self._header.bare is True,
            checks="".join(self._checks),
            fingerprints=FrozenDict(self._fingerprints),
            condition=condition,
            damage=damage,
        )

    def _add_level(self, level: Level) -> None:
        if level.style != self._header.style:
            raise UndercroftError(
                f"The level's style is not {quote(self._header.style)}. Record the game again."
            )
        check_level_count(len(self._levels) + 1)
        self._levels.append(level)

    def _add_steps(self, line: StepsLine) -> None:
        highest = self._styles[self._header.style].highest_input
        if not line.inputs or max(line.inputs) > highest:
            raise UndercroftError(f"It needs inputs from 0 to {highest:d}. Record the game again.")
        if len(line.checks) != CHECK_DIGITS * len(line.inputs):
            raise UndercroftError("It needs a check for each input. Record the game again.")
        self._expect_steps(line.step - len(line.inputs))
        self._inputs += line.inputs
        self._checks.append(line.checks)
        self._fingerprints[line.step] = line.fingerprint

    def _expect_steps(self, count: int) -> None:
        if count != len(self._inputs):
            raise UndercroftError(
                f"It follows step {count}, but comes after step {len(self._inputs)}. Record the game again."
            )


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. Line ends and margins are no part of a replay."""
    for number, line in enumerate(_LINE.finditer(text), 1):
        if number > MAX_LINES:
            raise UndercroftError(f"The file has over {MAX_LINES:,} lines. Is it the right file?")
        if content := line[1].strip(" \t\x1a"):
            yield number, content


def _header(number: int, text: str) -> Header:
    try:
        fields = json_of(text) if len(text) <= _LONGEST_HEADER else None
    except UndercroftError:
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise LineError(
            number,
            f"This is not a replay, or its first line has been cut or edited: it starts {quote(text)}. "
            f"{_HOW_TO_MAKE_ONE}",
        )
    version = fields.get("version")
    if isinstance(version, int) and version > VERSION:
        raise LineError(
            number,
            f"The replay is in version {quote(version)} of the format, and this Undercroft "
            f"reads version {VERSION}. Upgrade Undercroft.",
        )
    try:
        return shaped(fields, Header)
    except UndercroftError as error:
        raise LineError(number, f"The header has been edited: {error}") from None


def _fields(text: str) -> Any:
    if text.count(",") > MAX_NODES:
        raise UndercroftError(f"It has over {MAX_NODES:,} values. Is it the right file?")
    return json_of(text)


def _broken_seal(number: int) -> str:
    return f"line {number} has been changed, or is not the line that was written there"
