"""A rating drawn over a picture of its level: the route, and where the imperfect player comes to grief."""

from collections import Counter
from math import sqrt
from typing import Final

from PIL import Image, ImageDraw

from undercroft.model.parts import TILE
from undercroft.model.rating import Rating
from undercroft.render.font import LARGE, WHITE, text_image, text_width
from undercroft.render.route import INK, draw_proof

RED: Final = (255, 72, 72)
#: In pixels: the radius of a certain death, and of the least that is drawn.
LARGEST, SMALLEST = 2 * TILE, 2
GAP: Final = 6
#: Of what is not rated, the caption has room for so many notes, of so many letters.
MOST_NOTES, LONGEST_LINE = 3, 80


def rating_picture(art: Image.Image, rating: Rating, scale: int = 2) -> Image.Image:
    """`art` shows the level at life size. A disc's area is the chance of failing in its cell."""
    picture = art.convert("RGBA")
    draw_proof(picture, rating.proof)
    chances = Counter[tuple[int, int]]()
    for danger in rating.dangers:
        chances[danger.x, danger.y] += round(danger.chance * 10_000)
    for (x, y), chance in chances.most_common():
        radius = max(SMALLEST, round(LARGEST * sqrt(min(1, chance / 10_000))))
        disc = Image.new("RGBA", (2 * radius + 1,) * 2)
        ImageDraw.Draw(disc).ellipse((0, 0, 2 * radius, 2 * radius), (*RED, 110), (*RED, 255))
        # One at the edge, as of a fall into the abyss, moves inward to be seen whole.
        left, top = (
            max(0, min(cell * TILE + TILE // 2 - radius, side - disc.width))
            for cell, side in zip((x, y), picture.size, strict=True)
        )
        picture.alpha_composite(disc, (left, top))
    words = f"Difficulty {rating.score:.2f}. " + "Red is where he fails." * bool(chances)
    words += "No way to finish is known." * (rating.proof.status != "finishable")
    lines = [words, *(f"Not rated: {it}"[:LONGEST_LINE] for it in rating.unrated[:MOST_NOTES])]
    width = max(picture.width, max(map(text_width, lines)) + 2 * GAP)
    size = width, picture.height + len(lines) * (LARGE + GAP) + GAP
    sheet = Image.new("RGBA", size, INK)
    sheet.alpha_composite(picture, ((sheet.width - picture.width) // 2, 0))
    for number, line in enumerate(lines):
        sheet.alpha_composite(text_image(line, WHITE), (GAP, picture.height + GAP + number * (LARGE + GAP)))
    return sheet.convert("RGB").resize((sheet.width * scale, sheet.height * scale), Image.Resampling.NEAREST)
