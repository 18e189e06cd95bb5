"""What a parser offers the fuzzer, and damage that keeps a text's structure."""

import random
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

_ODD_WORDS = (
    b"",
    b"0",
    b"-1",
    b"1.5",
    b"1e999",
    b"nan",
    b"4294967296",
    b"9" * 30,
    b"null",
    b"true",
    b"[]",
    b"{}",
)
_WORDS = re.compile(rb"([\w.-]+)")


class Target(NamedTuple):
    parse: Callable[[bytes], object]
    #: Valid inputs to start from.
    samples: Callable[[], Iterable[bytes]]


def reworded(data: bytes, seed: int) -> bytes:
    """The text with a few words swapped for odd values or for its other words, or a line lost or repeated."""
    chance = random.Random(seed)
    if chance.random() < 0.2:
        lines = data.split(b"\n")
        place = chance.randrange(len(lines))
        lines[place : place + 1] = [lines[place]] * chance.choice((0, 2))
        return b"\n".join(lines)
    parts = _WORDS.split(data)
    words = parts[1::2]
    for _ in range(chance.randint(1, 3) if words else 0):
        others = (chance.choice(_ODD_WORDS), chance.choice(words), b"%d" % chance.randrange(20))
        parts[2 * chance.randrange(len(words)) + 1] = chance.choice(others)
    return b"".join(parts)
