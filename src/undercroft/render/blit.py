"""The one thing that a frame is made of: a shared image at a place on the screen."""

from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image

WIDTH, HEIGHT = SIZE = (320, 240)


class Blit(NamedTuple):
    """An image, RGB or RGBA, and where its top left goes. The image never changes, so cache by its `id`."""

    image: Image.Image
    x: int
    y: int

    def moved(self, dx: int, dy: int) -> "Blit":
        return Blit(self.image, self.x + dx, self.y + dy)


def paste(screen: Image.Image, blits: Iterable[Blit]) -> None:
    """With no alpha channel of its own, an RGB screen takes a masked paste as a true blend."""
    for image, x, y in blits:
        screen.paste(image, (x, y), image if image.mode == "RGBA" else None)


def centred(image: Image.Image, x: int, y: int) -> Blit:
    return Blit(image, x - image.width // 2, y - image.height // 2)


def standing(image: Image.Image, x: int, floor: int) -> Blit:
    """The outline under a sprite's feet lies on the floor's own."""
    return Blit(image, x - image.width // 2, floor + 1 - image.height)
