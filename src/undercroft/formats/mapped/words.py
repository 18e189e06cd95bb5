"""What the words in a map hint at. A hint fills in a suggestion, or withholds a verdict."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Final

from undercroft.formats.mapped.source import Name, Piece

_WORDS: Final = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
_SIGNS: Final = {sign: frozenset(words.split()) for sign, words in _WORDS["signs"].items()}
_GUESSES: Final = {key: frozenset(words.split()) for key, words in _WORDS["guesses"].items()}
_WORD: Final = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
#: The kinds of name that a designer chooses to say what a thing is.
DESCRIPTIVE: Final = ("name", "class", "entity", "template", "value", "tag", "layer")


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    """All its words run together, and then each of them."""
    words = [word.lower() for word in _WORD.findall(text)]
    return "".join(words), *words


def signs_of(piece: Piece) -> set[str]:
    """The keys of the table `signs` that have one of its words."""
    traits = {_words(trait)[0] for trait in piece.traits}
    words = {word for name in piece.names() if name.kind in DESCRIPTIVE for word in _words(name.text)}
    found = {sign for sign, known in _SIGNS.items() if known & traits}
    return found | {sign for sign, known in _SIGNS.items() if known & words and sign != "terrain_moves"}


def is_set_to_move(piece: Piece) -> bool:
    """By its properties or its layer's parallax, and not by a name: an exit is often called a lift."""
    return "parallax" in piece.traits or "moves" in signs_of(piece.__replace__(ranks=()))


def guess(name: Name) -> str:
    """The key of a mapping that it most likely belongs under, or nothing."""
    if len(name.text) == 1 and name.kind in ("character", "value"):
        return next((key for key, letters in _WORDS["characters"].items() if name.text in letters), "")
    if name.kind not in (*DESCRIPTIVE, "property"):
        return ""
    whole, *words = _words(name.text)
    if "=" in name.text:
        return next((key for key, known in _WORDS["properties"].items() if whole in known.split()), "")
    # In "Enemy spawn" and "Player bullets" the word is about something else.
    loose = {key: known for key, known in _GUESSES.items() if key not in ("start", "goal")}
    exact = (key for key, known in _GUESSES.items() if whole in known)
    return next(exact, "") or next((key for key, known in loose.items() if known.intersection(words)), "")
