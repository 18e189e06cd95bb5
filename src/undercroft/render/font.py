"""Text in the two built-in pixel faces."""

import unicodedata
from functools import lru_cache
from typing import Final

from PIL import Image

from undercroft.render.sprites import ART, builtin_sprites

#: The width and height of every letter of the large face, so that 40 of them span 320 pixels.
LARGE: Final = 8
#: The height of the small face, whose letters differ in width.
SMALL: Final = 6
LINE_GAP: Final = 2
#: How far an accent may reach above its line, or below.
ACCENT_ROOM: Final = 3

WHITE: Final = "#f2f0e8"
YELLOW: Final = "#fde77a"
GREY: Final = "#9396a6"
RED: Final = "#e0553f"
OUTLINE: Final = "#0b0a12"

Colour = str | tuple[int, ...]

#: By combining character, the name of its sprite.
_ACCENTS: Final = {
    "\u0300": "grave",
    "\u0301": "acute",
    "\u0302": "circumflex",
    "\u0303": "tilde",
    "\u0304": "macron",
    "\u0306": "breve",
    "\u0307": "dot",
    "\u0308": "diaeresis",
    "\u030a": "ring",
    "\u030b": "double_acute",
    "\u030c": "caron",
    "\u0323": "dot",
    "\u0326": "cedilla",
    "\u0327": "cedilla",
    "\u0328": "ogonek",
}
_UNDER: Final = "\u0323\u0326\u0327\u0328"
_DOTLESS: Final = {"i": "\u0131", "j": "\u0237"}
#: What looks the same at this size: a word processor's spaces, dashes and quotes, and accents on their own.
_STAND_INS: Final = str.maketrans(
    "\xa0\xad\u2013\u2014\u2018\u2019\u201a\u201c\u201d\u201e\xa8\xaf\xb4\xb8Đ\u039c",
    ' ---\'\',""""-\',ÐM',
)


def text_image(text: str, colour: Colour = WHITE, small: bool = False) -> Image.Image:
    """The text, which may have several lines, on a clear ground. Letters that are not Latin show as `?`."""
    lines, margin = text.split("\n"), overhang(text)
    pitch = (SMALL if small else LARGE) + LINE_GAP
    size = max(1, *(text_width(line, small) for line in lines)), len(lines) * pitch - LINE_GAP + 2 * margin
    image = Image.new("RGBA", size)
    for number, line in enumerate(lines):
        x = 0
        for letter in _letters(line):
            glyph = _glyph(letter, small)
            image.paste(colour, (x, number * pitch + margin - ACCENT_ROOM), glyph)
            x += glyph.width
    return image


def overhang(text: str) -> int:
    """The rows that a text's image has for accents, above it and again below. Place it that much higher."""
    return 0 if text.isascii() else ACCENT_ROOM


def text_width(line: str, small: bool = False) -> int:
    """The width of one line, in pixels."""
    return sum(_glyph(letter, small).width for letter in _letters(line))


@lru_cache(maxsize=256)
def label(text: str, colour: str = WHITE, small: bool = False) -> Image.Image:
    """Text with an outline, which can be read over anything."""
    letters = text_image(text, colour, small)
    image = Image.new("RGBA", (letters.width + 2, letters.height + 2))
    for y in range(3):
        for x in range(3):
            image.paste(OUTLINE, (x, y), letters)
    image.alpha_composite(letters, (1, 1))
    return image


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def _letters(line: str) -> str:
    """An accent that follows its letter, as in a Mac's file names, becomes one with it."""
    return unicodedata.normalize("NFC", line).translate(_STAND_INS)


@lru_cache(maxsize=1024)
def _glyph(letter: str, small: bool) -> Image.Image:
    """With `ACCENT_ROOM` above it and below."""
    sprites, face = builtin_sprites(ART / "interface"), "small" if small else "large"
    base, marks = "space" if letter == " " else letter, list[str]()
    if f"{face}_{base}" not in sprites:
        base, *marks = list(unicodedata.normalize("NFD", letter))
        if f"{face}_{base}" not in sprites or not _ACCENTS.keys() >= set(marks):
            base, marks = "?", []
    if set(marks) - set(_UNDER):
        base = _DOTLESS.get(base, base)
    body = sprites[f"{face}_{base}"]
    accents = [sprites[f"{face}_{_ACCENTS[mark]}"] for mark in marks]
    accents = [accent.crop(accent.getbbox()) for accent in accents]
    # A narrow letter of the small face widens, so that its accent keeps clear of the next.
    width = max([body.width, *(accent.width + 1 for accent in accents)])
    glyph = Image.new("RGBA", (width, body.height + 2 * ACCENT_ROOM))
    glyph.paste(body, ((width - body.width) // 2, ACCENT_ROOM))
    for mark, accent in zip(marks, accents, strict=True):
        left, top, right, bottom = glyph.getbbox() or (0, 0, 0, 0)
        y = bottom if mark in _UNDER else max(top - 1 - accent.height, 0)
        x = right - accent.width if _ACCENTS[mark] == "ogonek" else (left + right - accent.width) // 2
        glyph.paste(accent, (max(x, 0), y), accent)
    return glyph
