"""What is written over a game: the counts, the level's number, the equipment, the compass and the message."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Final, TypeAlias

from PIL import Image, ImageDraw

from undercroft.games.caves.draw.art import CaveArt, SpriteLookup
from undercroft.games.caves.play.view import Hud, View
from undercroft.model.parts import Point
from undercroft.render.blit import HEIGHT, WIDTH, Blit, centred
from undercroft.render.font import RED, WHITE, YELLOW, clock, label, overhang, text_width

MESSAGE_TOP: Final = 215
MESSAGE_PITCH: Final = 9
COUNT_WIDTH: Final = 38
#: How far in from the screen's edge the compass points.
POINTER_MARGIN: Final = 10

#: Gives what a prompt calls an action's key.
KeyNames: TypeAlias = Callable[[str], str]


def status_blits(
    view: View, hud: Hud, corner: Point, size: Point, sprites: SpriteLookup, key: KeyNames
) -> Iterator[Blit]:
    width, height = size
    yield from count_blits(hud, sprites.art)
    time = label(clock(hud.seconds))
    yield Blit(plate(time.width + 6), width - 8 - time.width, 2)
    yield Blit(time, width - 5 - time.width, 5)
    if view.level.rules.numbered:
        number = label(f"LEVEL {view.level.depth}", small=True)
        left = width - 16 - time.width - number.width
        yield Blit(plate(number.width + 6), left, 2)
        yield Blit(number, left + 3, 6)
    x = 5
    for kind in hud.equipment:
        image = sprites.image(kind, "lit" if hud.udjat_lit else "")
        yield centred(image, x + image.width // 2, 26)
        x += image.width + 1
    if hud.held == "bow":
        yield centred(sprites.art["arrow"], x + 7, 26)
        yield Blit(label(str(hud.arrows)), x + 15, 21)
    if hud.compass:
        yield from _pointer(sprites.art, hud.compass[0] - corner[0], hud.compass[1] - corner[1], size)
    lines = [(line, YELLOW if at else WHITE) for at, line in enumerate(view.message)]
    top = MESSAGE_TOP + height - HEIGHT
    if offer := view.offer:
        top += (1 - len(lines)) * MESSAGE_PITCH
        lines.append((f"PRESS {key('pay')} TO {offer.upper()}", YELLOW))
    yield from _message_blits(lines, width, top)


def _message_blits(lines: list[tuple[str, str]], width: int, top: int) -> Iterator[Blit]:
    if any(line for line, _ in lines):
        shade = plate(max(fitted(*line).width for line in lines) + 8, MESSAGE_PITCH * len(lines) + 5)
        yield Blit(shade, (width - shade.width) // 2, top - 2)
    for at, (line, colour) in enumerate(lines):
        image = fitted(line, colour)
        yield Blit(image, (width - image.width) // 2, top + at * MESSAGE_PITCH - overhang(line))


def count_blits(hud: Hud, art: CaveArt) -> Iterator[Blit]:
    counts = {"heart": hud.hearts, "bomb": hud.bombs, "rope": hud.ropes, "money": hud.money}
    if not hud.supplies:
        del counts["bomb"], counts["rope"]
    yield Blit(plate((len(counts) - 1) * COUNT_WIDTH + 20 + label(str(hud.money)).width), 2, 2)
    for place, (icon, count) in enumerate(counts.items()):
        x = 11 + place * COUNT_WIDTH
        yield centred(art[icon], x, 8 if icon == "bomb" else 10)
        yield Blit(label(str(count), RED if icon == "heart" and count <= 1 else WHITE), x + 8, 5)


def fitted(line: str, colour: str, width: int = WIDTH) -> Image.Image:
    """A line in the large face if it fits, and in the small one if not."""
    line = " ".join(line[:width].splitlines())
    return label(line, colour, small=text_width(line) > width)


def _pointer(art: CaveArt, x: int, y: int, size: Point) -> Iterator[Blit]:
    """An arrow at the screen's edge, towards a point that is off it."""
    across, down = (x >= size[0]) - (x < 0), (y >= size[1]) - (y < 0)
    if across or down:
        x = min(max(x, POINTER_MARGIN), size[0] - POINTER_MARGIN)
        y = min(max(y, 4 * POINTER_MARGIN), size[1] - POINTER_MARGIN)
        yield centred(_arrow(art, across, down), x, y)


@lru_cache(maxsize=64)
def plate(width: int, height: int = 16) -> Image.Image:
    """A shade behind writing, so that it stands out from bright ground."""
    image = Image.new("RGBA", (width, height))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, width - 1, height - 1), 3, "#0b0a12b4")
    return image


@cache
def _arrow(art: CaveArt, across: int, down: int) -> Image.Image:
    image = art.sprite("pointer_corner" if across and down else "pointer", across < 0)
    if not across:
        image = image.transpose(Image.Transpose.TRANSPOSE)
    return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM) if down < 0 else image
