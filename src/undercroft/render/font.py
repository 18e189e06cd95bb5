"""Text in the two built-in pixel faces."""

from functools import lru_cache
from typing import Final

from PIL import Image

from undercroft.render.sprites import ART, builtin_sprites

#: The width and height of every letter of the large face, so that 40 of them span 320 pixels.
LARGE: Final = 8
#: The height of the small face, whose letters differ in width.
SMALL: Final = 6
LINE_GAP: Final = 2

WHITE: Final = "#f2f0e8"
YELLOW: Final = "#fde77a"
GREY: Final = "#9396a6"
RED: Final = "#e0553f"
OUTLINE: Final = "#0b0a12"

Colour = str | tuple[int, ...]


def text_image(text: str, colour: Colour = WHITE, small: bool = False) -> Image.Image:
    """The text, which may have several lines, on a clear ground. What is not printable ASCII shows as `?`."""
    lines = text.split("\n")
    pitch = (SMALL if small else LARGE) + LINE_GAP
    size = max(1, *(text_width(line, small) for line in lines)), len(lines) * pitch - LINE_GAP
    image = Image.new("RGBA", size)
    for number, line in enumerate(lines):
        x = 0
        for letter in line:
            glyph = _glyph(letter, small)
            image.paste(colour, (x, number * pitch), glyph)
            x += glyph.width
    return image


def text_width(line: str, small: bool = False) -> int:
    """The width of one line, in pixels."""
    return sum(_glyph(letter, small).width for letter in line)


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


def _glyph(letter: str, small: bool) -> Image.Image:
    name = "space" if letter == " " else letter if " " < letter <= "~" else "?"
    return builtin_sprites(ART / "interface")[f"{'small' if small else 'large'}_{name}"]
