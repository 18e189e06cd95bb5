"""The kinds of line in a replay file, and the seal that ties each to all those before it."""

import json
import re
from hashlib import blake2b
from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct, to_builtins

from undercroft.model.limits import MAX_NUMBER

FORMAT: Final = "undercroft-replay"
VERSION: Final = 1
#: More than fit in a file of the largest size, unless they are blank.
MAX_LINES: Final = 1_000_000
#: Enough of a file to tell whether it is a replay.
HEAD_BYTES: Final = 1024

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
