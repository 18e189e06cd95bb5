"""The screen between levels: a tally on a board, over a corridor that the player walks along."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Final

from PIL import Image, ImageDraw

from undercroft.games.caves.draw.art import CaveArt, SpriteLookup
from undercroft.games.caves.draw.scenery import CaveScenery
from undercroft.games.caves.draw.status import KeyNames, count_blits, fitted, plate
from undercroft.games.caves.play.tally import Tally, TunnelOffer
from undercroft.games.caves.play.view import Hud
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.render.blit import SIZE, WIDTH, Blit, centred, paste, standing
from undercroft.render.font import GREY, OUTLINE, WHITE, YELLOW, clock, label
from undercroft.render.terrain_chunks import TerrainChunks

#: The rows of tiles, where `#` is the look's ground.
CORRIDOR: Final = (
    *["####################"] * 10,
    "###...####....##..##",
    "#..................#",
    "#.<..............>.#",
    *["####################"] * 2,
)
FLOOR: Final = 13 * TILE
ENTRANCE, DAMSEL, TUNNEL_MAN, EXIT = 40, 168, 232, 280
PACE: Final = 2
KISS_STEPS: Final = 30

BOARD: Final = (24, 24, 295, 147)
TALLEST_ICON: Final = 22
HEADINGS, VALUES, VALUES_END = 38, 94, 284
TIME, LOOT, KILLS, MONEY = 60, 82, 106, 130


def interlude_blits(
    tally: Tally, hud: Hud, look: str, sprites: SpriteLookup, key: KeyNames
) -> Iterator[Blit]:
    yield Blit(_backdrop(sprites.art, look), 0, 0)
    yield from count_blits(hud, sprites.art)
    yield centred(fitted(f"{tally.title} COMPLETED", YELLOW, VALUES_END - HEADINGS), WIDTH // 2, 38)
    yield from _figures(TIME, clock(tally.seconds), clock(tally.total_seconds))
    yield from _icons(LOOT, tally.loot, len(tally.shown_loot), sprites)
    yield from _icons(KILLS, tally.kills, len(tally.shown_kills), sprites)
    total = tally.total_money - tally.money + tally.shown_money
    yield from _figures(MONEY, f"${tally.shown_money}", f"${total}")
    yield from _walk(tally, sprites)
    if tally.tunnel:
        yield from _collection(tally.tunnel, key)
    elif tally.done:
        prompt = fitted(f"PRESS {key('attack')} TO GO ON", WHITE)
        yield centred(plate(prompt.width + 10), WIDTH // 2, 227)
        yield centred(prompt, WIDTH // 2, 228)


def _figures(y: int, level: str, total: str) -> Iterator[Blit]:
    yield Blit(label(level), VALUES, y - 5)
    image = label(f"{total} IN ALL", GREY, small=True)
    yield Blit(image, VALUES_END - image.width, y - 4)


def _icons(y: int, kinds: Sequence[str], shown: int, sprites: SpriteLookup) -> Iterator[Blit]:
    """A row, which is packed closer the longer it will be."""
    if not kinds:
        yield Blit(label("NONE", GREY), VALUES, y - 5)
        return
    images = [_icon(sprites, kind) for kind in kinds]
    room, needed = VALUES_END - VALUES - images[-1].width, sum(image.width for image in images[:-1])
    x = 0
    for image in images[:shown]:
        yield Blit(image, VALUES + (x * room // needed if needed > room else x), y - image.height // 2)
        x += image.width


@lru_cache(maxsize=64)
def _icon(sprites: SpriteLookup, kind: str) -> Image.Image:
    image = sprites.image(kind)
    factor = -(-image.height // TALLEST_ICON)
    return image.reduce(factor) if factor > 1 else image


def _walk(tally: Tally, sprites: SpriteLookup) -> Iterator[Blit]:
    """She stops for the kiss, and waits at the Tunnel Man or at the way out."""
    kissed = tally.age - (DAMSEL - 10 - ENTRANCE) // PACE if tally.kiss else -1
    kissing = 0 <= kissed < KISS_STEPS
    end = TUNNEL_MAN - 18 if tally.tunnel else EXIT
    x = min(ENTRANCE + PACE * (tally.age - min(max(kissed, 0), KISS_STEPS)), end)
    if tally.tunnel:
        yield standing(sprites.art.sprite("tunnel_man", True), TUNNEL_MAN, FLOOR)
    if tally.kiss:
        damsel = sprites.image("damsel", "kiss" if kissing else "", tally.age // 12, x < DAMSEL)
        yield standing(damsel, DAMSEL, FLOOR)
    yield standing(sprites.image("player", "" if kissing or x == end else "walk", tally.age // 4), x, FLOOR)
    if kissing:
        yield centred(sprites.art.sprite("kiss"), DAMSEL - 5, FLOOR - 20 - kissed // 2)


def _collection(offer: TunnelOffer, key: KeyNames) -> Iterator[Blit]:
    plea = f"FOR ${offer.owed} I WILL DIG A SHORTCUT TO LEVEL {offer.depth}."
    keys = f"{key('up')}: MORE    {key('down')}: LESS    {key('attack')}: GO ON"
    yield centred(plate(WIDTH - 16, 27), WIDTH // 2, 225)
    yield centred(label(plea, WHITE, small=True), WIDTH // 2, 219)
    yield Blit(label(f"GIVE ${offer.offered}", YELLOW), 14, 225)
    image = label(keys, WHITE, small=True)
    yield Blit(image, WIDTH - 14 - image.width, 226)


@cache
def _backdrop(art: CaveArt, look: str) -> Image.Image:
    ground = CAVE_TILES.by_name[art.looks[look].ground].glyph
    ids = {tile.glyph: tile.id for tile in CAVE_TILES.by_id.values()}
    cells = bytes(ids[glyph] for glyph in "".join(CORRIDOR).replace("#", ground))
    level = Level(style="caves", area=look, width=20, height=15, cells=cells, entrance=(2, 12), exit=(17, 12))
    image = Image.new("RGB", SIZE)
    paste(image, TerrainChunks(level, CaveScenery(level, art)).blits((0, 0), SIZE)[0])
    draw = ImageDraw.Draw(image)
    for inset, colour in enumerate((OUTLINE, "#f0b92e", "#b8791f", OUTLINE, "#1c1a2b")):
        left, top, right, bottom = BOARD
        draw.rounded_rectangle((left + inset, top + inset, right - inset, bottom - inset), 6 - inset, colour)
    draw.line((HEADINGS, 48, VALUES_END, 48), "#302e45")
    for heading, y in {"TIME": TIME, "LOOT": LOOT, "KILLS": KILLS, "MONEY": MONEY}.items():
        text = label(heading, "#c79455")
        image.paste(text, (HEADINGS, y - 5), text)
    return image
