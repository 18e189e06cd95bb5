"""What is written and drawn over the floor: two bars, the pack, a small map and a label by the pointer."""

from collections.abc import Mapping, Sequence
from typing import Final

import pygame

from undercroft.app.drawing import (
    GREY,
    OUTLINE,
    SLATE,
    WHITE,
    YELLOW,
    clipped,
    dim,
    dots,
    panel,
    surface_of,
    write,
)
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.games.dungeon.window.floor_map import FloorMap
from undercroft.games.dungeon.window.naming import DISGUISES, TABLES, Line
from undercroft.model.parts import TILE, Point
from undercroft.model.tiles import TILE_IDS, Tile
from undercroft.render.font import text_width

BAR: Final = 14
LINE: Final = 9
SLOT: Final = TILE + 4
WIDEST_LABEL: Final = 240
#: The longest side of the small map, in pixels.
SMALL_MAP: Final = 84

#: The id, on the small map, of a cell that he knows nothing of.
UNKNOWN: Final = TILE_IDS - 1


def top_bar(canvas: pygame.Surface, title: str, detail: str) -> None:
    dim(canvas, pygame.Rect(0, 0, canvas.get_width(), BAR), opacity=225)
    place = write(canvas, detail, (canvas.get_width() - 4, 3), GREY, small=True, anchor="topright")
    write(canvas, clipped(title, place.left - 12), (3, 2), YELLOW)


def bottom_bar(canvas: pygame.Surface, prompt: str, hint: str, colour: str) -> None:
    top = canvas.get_height() - BAR
    dim(canvas, pygame.Rect(0, top, canvas.get_width(), BAR), opacity=225)
    place = write(canvas, hint, (canvas.get_width() - 4, top + 3), GREY, small=True, anchor="topright")
    write(canvas, clipped(prompt, place.left - 12, small=True), (3, top + 3), colour, small=True)


def notice(canvas: pygame.Surface, heading: str, *lines: str) -> None:
    """A board above the bottom bar, clear of the walker."""
    texts = [clipped(line, canvas.get_width() - 32, small=True) for line in lines]
    box = pygame.Rect(0, 0, max(text_width(text, small=True) for text in texts) + 24, LINE * len(texts) + 29)
    box.midbottom = canvas.get_width() // 2, canvas.get_height() - BAR - 6
    panel(canvas, box)
    write(canvas, heading, (box.centerx, box.top + 8), YELLOW, anchor="midtop")
    for number, text in enumerate(texts):
        write(canvas, text, (box.centerx, box.top + 21 + number * LINE), WHITE, small=True, anchor="midtop")


def journal(canvas: pygame.Surface, messages: Sequence[str]) -> None:
    """The latest is lowest and brightest."""
    for age, message in enumerate(reversed(messages)):
        text = clipped(message, canvas.get_width() - 8, small=True)
        write(
            canvas, text, (3, canvas.get_height() - BAR - 11 - age * LINE), GREY if age else WHITE, small=True
        )


def pack(canvas: pygame.Surface, floor: FloorMap, inventory: Mapping[str, int]) -> dict[str, pygame.Rect]:
    """A column of what he carries, with whatever opens a way first. Returns where each kind went."""
    useful = {*MECHANICS.keys, *MECHANICS.potions, "gold", "dark_gold"}
    kinds = sorted(inventory, key=lambda kind: kind not in useful)
    slots = {}
    for number, kind in enumerate(kinds[: (canvas.get_height() - 2 * BAR - 4 * LINE) // SLOT]):
        slots[kind] = slot = pygame.Rect(2, BAR + 2 + number * SLOT, SLOT - 1, SLOT - 1)
        dim(canvas, slot, opacity=200)
        pygame.draw.rect(canvas, SLATE, slot, 1)
        icon = surface_of(floor.scenery.sprite(kind).image)
        canvas.blit(icon, icon.get_rect(center=slot.center))
        if inventory[kind] > 1:
            write(canvas, str(inventory[kind]), (slot.right - 6, slot.bottom - 8), small=True)
    return slots


def small_map(floor: FloorMap, walker: Point) -> pygame.Surface:
    level, tiles = floor.state.level, floor.state.level.tileset
    named, disguises = tiles.by_name, {} if floor.revealed else DISGUISES
    colours = {tile.id: _map_colour(named[disguises.get(name, name)]) for name, tile in named.items()}
    ids = bytes(it if known else UNKNOWN for it, known in zip(floor.state.cells, floor.known, strict=True))
    cells = dots(ids, (level.width, level.height), colours, OUTLINE)
    longest = max(level.width, level.height)
    scale = min(SMALL_MAP // longest, 2) or SMALL_MAP / longest
    chart = pygame.Surface((int(level.width * scale) + 4, int(level.height * scale) + 4))
    chart.fill(OUTLINE)
    chart.blit(pygame.transform.scale_by(cells, scale), (2, 2))
    chart.fill(WHITE, (int(walker[0] * scale) + 1, int(walker[1] * scale) + 1, 3, 3))
    pygame.draw.rect(chart, SLATE, chart.get_rect(), 1)
    return chart


def label_at(canvas: pygame.Surface, beside: pygame.Rect, lines: Sequence[Line]) -> None:
    texts = [clipped(text, WIDEST_LABEL, small=True) for text, _ in lines]
    width = max(text_width(text, small=True) for text in texts)
    box = pygame.Rect(beside.right + 4, beside.top, width + 9, LINE * len(lines) + 5)
    if box.right > canvas.get_width():
        box.right = beside.left - 4
    box.clamp_ip(canvas.get_rect().inflate(0, -2 * BAR))
    dim(canvas, box, opacity=235)
    pygame.draw.rect(canvas, "#4a4961", box, 1)
    for number, (text, (_, colour)) in enumerate(zip(texts, lines, strict=True)):
        write(canvas, text, (box.left + 4, box.top + 3 + number * LINE), colour, small=True)


def _map_colour(tile: Tile) -> str:
    colours: dict[str, str] = TABLES["map_colours"]
    return next(colour for word, colour in colours.items() if word in tile.name or word in tile.flags)
