"""A proof drawn over its level's picture: the way through, or as far as the player could get."""

from collections.abc import Sequence, Set
from itertools import pairwise
from math import dist
from typing import Final

from PIL import Image, ImageDraw

from undercroft.model.parts import TILE, Point
from undercroft.model.proof import Proof

INK: Final = (11, 10, 18, 255)
#: The line passes through these, so that where it crosses itself the later part can be told from the earlier.
COLOURS: Final = ((127, 220, 184), (253, 231, 122), (245, 143, 74), (234, 120, 208))
REACHED: Final = (127, 220, 184)
#: How opaque shading is within its outline.
VEIL: Final = 72
ARROW_SPACING: Final = 3 * TILE
#: A longer step than this is a leap to somewhere else, and is not joined up.
LONGEST_STEP: Final = 3 * TILE
#: How far a walk keeps to the right of each cell's centre, so that there and back are two lines.
LANE: Final = 2


def draw_proof(image: Image.Image, proof: Proof) -> None:
    if proof.status != "finishable":
        shade(image, proof.reached)
    if points := proof.trail or _walk(proof.route):
        _draw_line(ImageDraw.Draw(image), points)


def shade(image: Image.Image, cells: Set[Point], colour: tuple[int, int, int] = REACHED) -> None:
    veil = Image.new("RGBA", image.size)
    draw = ImageDraw.Draw(veil)
    for x, y in cells:
        left, top = x * TILE, y * TILE
        right, bottom = left + TILE - 1, top + TILE - 1
        draw.rectangle((left, top, right, bottom), (*colour, VEIL))
        sides = {
            (x, y - 1): (left, top, right, top),
            (x, y + 1): (left, bottom, right, bottom),
            (x - 1, y): (left, top, left, bottom),
            (x + 1, y): (right, top, right, bottom),
        }
        for beyond, side in sides.items():
            if beyond not in cells:
                draw.line(side, (*colour, 255))
    image.alpha_composite(veil)


def _walk(route: Sequence[Point]) -> list[Point]:
    points = []
    for index, (x, y) in enumerate(route):
        before, after = route[max(index - 1, 0)], route[min(index + 1, len(route) - 1)]
        dx, dy = _sign(after[0] - before[0]), _sign(after[1] - before[1])
        points.append((x * TILE + TILE // 2 - dy * LANE, y * TILE + TILE // 2 + dx * LANE))
    return points


def _draw_line(draw: ImageDraw.ImageDraw, points: Sequence[Point]) -> None:
    steps = [(a, b) for a, b in pairwise(points) if 0 < dist(a, b) <= LONGEST_STEP]
    for step in steps:
        draw.line(step, INK, 3)
    arrows = []
    travelled = ARROW_SPACING / 2
    for index, step in enumerate(steps):
        colour = _colour(index, len(steps))
        draw.line(step, colour)
        travelled += dist(*step)
        if travelled >= ARROW_SPACING:
            travelled = 0
            arrows.append((step, colour))
    for step, colour in arrows:
        _draw_arrow(draw, *step, colour)
    for (x, y), colour in ((points[0], COLOURS[0]), (points[-1], COLOURS[-1])):
        draw.ellipse((x - 3, y - 3, x + 3, y + 3), colour, INK)


def _draw_arrow(draw: ImageDraw.ImageDraw, start: Point, end: Point, colour: tuple[int, ...]) -> None:
    length = dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = (start[0] + end[0]) // 2, (start[1] + end[1]) // 2
    corners = ((5, 0), (-3, 4), (-3, -4))
    shape = [(x + round(on * dx - by * dy), y + round(on * dy + by * dx)) for on, by in corners]
    draw.polygon(shape, colour, INK)


def _colour(index: int, count: int) -> tuple[int, ...]:
    stop, part = divmod(index * (len(COLOURS) - 1), count)
    return tuple(a + (b - a) * part // count for a, b in zip(COLOURS[stop], COLOURS[stop + 1], strict=True))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
