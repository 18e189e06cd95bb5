"""Text, panels and Pillow images on pygame surfaces."""

import weakref
from collections.abc import Mapping
from functools import lru_cache
from typing import Final, Literal

import pygame
from PIL import Image

from undercroft.model.parts import Point
from undercroft.model.tiles import TILE_IDS
from undercroft.render.font import GREY, OUTLINE, RED, WHITE, YELLOW, label, overhang, text_width

__all__ = ["GREY", "OUTLINE", "RED", "WHITE", "YELLOW"]

BROWN: Final = "#c79455"
GREEN: Final = "#7fdcb8"
SLATE: Final = "#302e45"
NIGHT: Final = "#1c1a2b"
#: From the outside in.
PANEL_RINGS: Final = (OUTLINE, "#f0b92e", "#b8791f", OUTLINE, NIGHT)
#: A headline's rows, from the top down.
GOLD: Final = ("#fff8d0", "#fde77a", "#fde77a", "#f0b92e", "#f0b92e", "#f58f4a", "#b8791f", "#b8791f")

Anchor = Literal["topleft", "midtop", "topright", "midleft", "center", "midright"]

_surfaces: Final[dict[int, pygame.Surface]] = {}


def surface_of(image: Image.Image) -> pygame.Surface:
    """An RGB or RGBA image as a surface, which is shared for as long as the image lives. Change neither."""
    surface = _surfaces.get(id(image))
    if surface is None:
        # This order of bytes is the screen's own on nearly every system, so that blits need no conversion.
        surface = pygame.image.frombytes(image.convert("RGBA").tobytes("raw", "BGRA"), image.size, "BGRA")
        if image.mode == "RGB":
            surface.set_alpha(None)
        _surfaces[id(image)] = surface
        weakref.finalize(image, _surfaces.pop, id(image))
    return surface


def write(
    canvas: pygame.Surface,
    text: str,
    at: Point,
    colour: str = WHITE,
    *,
    small: bool = False,
    anchor: Anchor = "topleft",
) -> pygame.Rect:
    """Draw outlined text, and return where it went. A line is 10 pixels high, or 8 if `small`."""
    surface = surface_of(label(text, colour, small))
    place = surface.get_rect().inflate(0, -2 * overhang(text))
    setattr(place, anchor, at)
    canvas.blit(surface, place.move(0, -overhang(text)))
    return place


def headline(canvas: pygame.Surface, text: str, centre: Point, scale: int, plain: str = "") -> None:
    """Large letters, of gold or of a `plain` colour, that stand out from the canvas."""
    for drop, colour in ((scale, "#71442d"), (0, plain or GOLD[0])):
        letters = surface_of(label(text, colour)).copy()
        if not (drop or plain):
            for row, shade in enumerate(GOLD):
                letters.fill(
                    shade, (0, 1 + overhang(text) + row, letters.get_width(), 1), pygame.BLEND_RGB_MIN
                )
        letters = pygame.transform.scale_by(letters, scale)
        canvas.blit(letters, letters.get_rect(center=(centre[0], centre[1] + drop)))


@lru_cache(maxsize=256)
def wrapped(text: str, width: int, small: bool = False) -> tuple[str, ...]:
    """The lines of a text, broken between words so that none is wider than this."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(longer := f"{lines[-1]} {word}", small) <= width:
            lines[-1] = longer
        else:
            lines.append(clipped(word, width, small))
    return tuple(lines)


@lru_cache(maxsize=256)
def clipped(text: str, width: int, small: bool = False) -> str:
    """One line, cut short with dots if it is wider than this."""
    text = " ".join(text[:width].splitlines())
    if text_width(text, small) <= width:
        return text
    while text and text_width(f"{text}..", small) > width:
        text = text[:-1]
    return f"{text}.."


def panel(canvas: pygame.Surface, box: pygame.Rect) -> None:
    """A dark board in a gold frame."""
    for inset, colour in enumerate(PANEL_RINGS):
        pygame.draw.rect(canvas, colour, box.inflate(-2 * inset, -2 * inset), border_radius=6 - inset)


def dim(canvas: pygame.Surface, box: pygame.Rect | None = None, opacity: int = 150) -> None:
    """Darken a part of the canvas, or all of it."""
    box = canvas.get_rect() if box is None else box
    veil = pygame.Surface(box.size, pygame.SRCALPHA)
    veil.fill((*pygame.Color(OUTLINE)[:3], opacity))
    canvas.blit(veil, box)


def dots(ids: bytes, size: Point, colours: Mapping[int, str], otherwise: str) -> pygame.Surface:
    """A pixel for each cell, in the colour of its tile's id."""
    surface = pygame.image.frombytes(ids, size, "P")
    surface.set_palette([pygame.Color(colours.get(number, otherwise)) for number in range(TILE_IDS)])
    return surface
