"""The kinds of line in a replay file, the seal that ties each to all before it, and each step's check."""

import json
import re
from hashlib import blake2b
from typing import Annotated, Any, Final, Literal
from zlib import crc32

from msgspec import UNSET, Meta, Struct, UnsetType, to_builtins

from undercroft.model.game import ReplayableGame
from undercroft.model.limits import MAX_NUMBER

FORMAT: Final = "undercroft-replay"
VERSION: Final = 1
#: More than fit in a file of the largest size, unless they are blank.
MAX_LINES: Final = 1_000_000
#: Enough of a file to tell whether it is a replay.
HEAD_BYTES: Final = 1024
CHECK_DIGITS: Final = 4

Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]

_HEADER: Final = re.compile(rb'\W*\{[^{\n]*"format"\s*:\s*"%b"' % FORMAT.encode())
_SEALED: Final = re.compile(r',"seal":"([0-9a-f]{16})"\}\Z')


class Header(Struct, kw_only=True):
    format: str = FORMAT
    version: Annotated[int, Meta(ge=1)] = VERSION
    rules: Count
    style: str
    peaceful: bool = False
    donated: Count | None = None
    bare: bool | UnsetType = UNSET


class LevelLine(Struct):
    """A level in its JSON form. It comes before the step that enters it."""

    level: dict[str, Any]


class StepsLine(Struct):
    """Some steps, of which the last is number `step` and left the game with this `fingerprint`."""

    step: Count
    inputs: list[Count]
    checks: str
    fingerprint: str


class EndLine(Struct):
    """An "open" end is written over as the game goes on. It tells a killed game from a file that was cut."""

    end: Literal["closed", "open"]
    steps: Count


Line = Header | LevelLine | StepsLine | EndLine


def sealed(line: Line, last_seal: str) -> tuple[str, str]:
    """The line's text, and its seal. It is all ASCII, which no change of encoding can spoil."""
    body = json.dumps(to_builtins(line), separators=(",", ":"))[:-1]
    seal = _seal(last_seal, body)
    return f'{body},"seal":"{seal}"}}', seal


def unbroken_seal(text: str, last_seal: str) -> str | None:
    """A line's seal, if it is the right one for that text in that place."""
    found = _SEALED.search(text)
    return found[1] if found and found[1] == _seal(last_seal, text[: found.start()]) else None


def _seal(last_seal: str, body: str) -> str:
    return blake2b((last_seal + body).encode(), digest_size=8).hexdigest()


def starts_as_replay(data: bytes) -> bool:
    """Whether a file's first line is a replay's header, in whichever encoding it was saved."""
    return bool(_HEADER.match(data[:HEAD_BYTES].replace(b"\0", b"")))


def check_of(game: ReplayableGame, given: int) -> str:
    """Hexadecimal digits for the step just played with this input.

    A fingerprint covers a game's whole state, so it means nothing to other rules, which keep other state. A
    check covers only what a player could see, and is worked out the same way for good: it is what tells the
    step at which an old replay stops playing out.
    """
    cells, facts = game.visible_state()
    digest = crc32(ascii((given, game.steps, game.phase, facts)).encode(), crc32(cells))
    return f"{digest % 16**CHECK_DIGITS:0{CHECK_DIGITS}x}"
