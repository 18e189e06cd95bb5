"""Seeds and their codes.

A seed is a number below 26**9. Its code spells it in base 26, with A as zero.

>>> seed_code(42), parse_seed("aaa-aaa-abq")
('AAA-AAA-ABQ', 42)
"""

import operator
import os
import re
from typing import Final, SupportsIndex, TypeAlias

from undercroft.model.errors import UndercroftError, quote, unescaped

Seed: TypeAlias = SupportsIndex | str

LETTERS: Final = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
CODE_LENGTH: Final = 9
SEED_COUNT: Final[int] = len(LETTERS) ** CODE_LENGTH

DASHED_CODE: Final = re.compile(r"[A-Za-z]{3}-[A-Za-z]{3}-[A-Za-z]{3}")
_BARE_CODE: Final = re.compile(r"[A-Z]{9}")
_NUMBER: Final = re.compile(r"[+-]?[0-9]{1,4000}")


def seed_code(seed: int) -> str:
    letters = ""
    for _ in range(CODE_LENGTH):
        seed, digit = divmod(seed, 26)
        letters = LETTERS[digit] + letters
    return f"{letters[:3]}-{letters[3:6]}-{letters[6:]}"


def parse_seed(seed: Seed) -> int:
    """The seed that a code, a whole number or any other text stands for."""
    if isinstance(seed, str):
        return _parse_text((seed if seed.isascii() else _composed(seed)).strip())
    try:
        if not isinstance(seed, bool):
            return operator.index(seed) % SEED_COUNT
    except TypeError:
        pass
    raise UndercroftError(
        f"The seed {quote(seed)} is not a whole number or text. Give one such as 42 or 'AAA-BCD-EFG'."
    )


def _composed(text: str) -> str:
    """One spelling for the same letters, whatever the locale and however the keyboard makes accents."""
    from unicodedata import normalize

    return normalize("NFC", unescaped(text))


def _parse_text(text: str) -> int:
    if not text:
        raise UndercroftError("The seed is empty. Give a code such as AAA-BCD-EFG, a number or any text.")
    # Nine lower-case letters are more likely a word than a code, unless they come with the dashes.
    letters = (text.upper() if DASHED_CODE.fullmatch(text) else text).replace("-", "").replace(" ", "")
    value = 0
    if _BARE_CODE.fullmatch(letters):
        for letter in letters:
            value = value * 26 + LETTERS.index(letter)
        return value
    if _NUMBER.fullmatch(digits := text.replace(" ", "")):
        return int(digits) % SEED_COUNT
    for letter in text:
        value = (value * 31 + ord(letter)) % 2**64
    return value % 2**63 % SEED_COUNT


def pick_seed() -> str:
    """A fresh code. It has no vowels, so that it spells no word."""
    consonants = [letter for letter in LETTERS if letter not in "AEIOU"]
    value = int.from_bytes(os.urandom(16))
    letters = ""
    for _ in range(CODE_LENGTH):
        value, digit = divmod(value, len(consonants))
        letters += consonants[digit]
    return seed_code(parse_seed(letters))
