"""The one thing that a frame is made of: a shared image at a place on the screen."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from PIL import Image

from undercroft.render.font import text_image

WIDTH, HEIGHT = SIZE = (320, 240)

WHITE: Final = "#f2f0e8"
YELLOW: Final = "#fde77a"
GREY: Final = "#9396a6"
RED: Final = "#e0553f"
OUTLINE: Final = "#0b0a12"


class Blit(NamedTuple):
    """An image, RGB or RGBA, and where its top left goes. The image never changes, so cache by its `id`."""

    image: Image.Image
    x: int
    y: int


def paste(screen: Image.Image, blits: Iterable[Blit]) -> None:
    """With no alpha channel of its own, an RGB screen takes a masked paste as a true blend."""
    for image, x, y in blits:
        screen.paste(image, (x, y), image if image.mode == "RGBA" else None)


def centred(image: Image.Image, x: int, y: int) -> Blit:
    return Blit(image, x - image.width // 2, y - image.height // 2)


def standing(image: Image.Image, x: int, floor: int) -> Blit:
    """The outline under a sprite's feet lies on the floor's own."""
    return Blit(image, x - image.width // 2, floor + 1 - image.height)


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
