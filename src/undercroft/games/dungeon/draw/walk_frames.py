"""A dungeon walk as an onlooker sees it: the whole floor, lit where the walker can see."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Final

from PIL import Image

from undercroft.games.dungeon.draw.scenery import DungeonScenery
from undercroft.games.dungeon.walk import DungeonWalk, WalkView
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.render.film.gif import LAST_LOOK, Shot
from undercroft.render.font import text_image
from undercroft.render.picture import BACKGROUND, DETAIL, SHEET, TITLE
from undercroft.render.scenery import Figure
from undercroft.topdown.moves import Move
from undercroft.topdown.site import Site

#: The fewest and the most tiles in a frame, across and down. A larger floor is shown a page at a time.
LEAST_VIEW: Final = (24, 12)
MOST_VIEW: Final = (72, 72)
BAR: Final = 16
#: How much darkness lies on a cell that he has never seen, that he remembers, and that he sees.
FOG: Final = bytes((185, 95, 0)).ljust(256, b"\0")
MESSAGE_TURNS: Final = 12
#: How long a turn lasts in a film, in hundredths of a second.
TURN: Final = 9


def shots(walk: DungeonWalk, inputs: Sequence[int], levels: Sequence[Level]) -> Iterator[Shot]:
    frames = WalkFrames(max(level.width for level in levels), max(level.height for level in levels))
    for given in inputs:
        yield Shot(frames.draw(walk), TURN)
        walk.step(Move(given))
    yield Shot(frames.draw(walk), LAST_LOOK)


class _Page:
    """The tiles of the part of a floor that is in the frame, kept up to date."""

    def __init__(self, site: Site, corner: Point, view: Point) -> None:
        self.site, self.corner = site, corner
        self.scenery = DungeonScenery(site.level)
        size = view[0] * TILE, view[1] * TILE
        self.behind, self.in_front = Image.new("RGB", size, BACKGROUND), Image.new("RGBA", size)
        self._cells = bytes(site.cells)
        self._columns = range(max(corner[0], 0), min(corner[0] + view[0], site.width))
        self._rows = range(max(corner[1], 0), min(corner[1] + view[1], site.level.height))
        for x, y in product(self._columns, self._rows):
            self._draw_cell(x, y)

    def place(self, x: int, y: int) -> Point:
        return (x - self.corner[0]) * TILE, (y - self.corner[1]) * TILE

    def update(self) -> None:
        site, before = self.site, self._cells
        if site.cells != before:
            self._cells = bytes(site.cells)
            shown = map(site.index, product(self._columns, self._rows))
            for index in {near for at in shown if before[at] != site.cells[at] for near in site.around(at)}:
                self._draw_cell(*site.point(index))

    def _draw_cell(self, x: int, y: int) -> None:
        left, top = self.place(x, y)
        self.behind.paste(BACKGROUND, (left, top, left + TILE, top + TILE))
        self.in_front.paste(0, (left, top, left + TILE, top + TILE))
        for layer, tile in zip(self.scenery.layers, self.scenery.tiles_at(self._cells, x, y), strict=True):
            if tile is not None:
                (self.in_front if layer.in_front else self.behind).paste(tile, (left, top), tile)


class WalkFrames:
    """Draws a walk's turns in order, in frames that suit floors of up to this many tiles."""

    def __init__(self, width: int, height: int) -> None:
        self._view = (
            min(max(width, LEAST_VIEW[0]), MOST_VIEW[0]),
            min(max(height, LEAST_VIEW[1]), MOST_VIEW[1]),
        )
        self._page: _Page | None = None
        self._message, self._said_at = "", 0
        self._last_x, self._faces_left = 0, False

    def draw(self, walk: DungeonWalk) -> Image.Image:
        view = WalkView(walk)
        page = self._turn_to(view.site, walk.position)
        scene = page.behind.copy()
        for entity in DungeonScenery.stacked(view.site.entities()):
            if not entity.properties.get("spent") and (figure := page.scenery.figure(entity)):
                _paste(scene, figure, page.place(entity.x, entity.y))
        _paste(scene, self._hero(walk, page), page.place(*walk.position))
        scene.paste(page.in_front, mask=page.in_front)
        scene.paste(BACKGROUND, mask=self._fog(view, page.corner))
        frame = Image.new("RGB", (scene.width, scene.height + BAR), SHEET)
        frame.paste(scene)
        self._write_bar(frame, walk)
        return frame

    def _turn_to(self, site: Site, position: Point) -> _Page:
        sides = site.width, site.level.height
        left, top = (
            (side - seen) // 2 if side <= seen else min(at // seen * seen, side - seen)
            for at, side, seen in zip(position, sides, self._view, strict=True)
        )
        if self._page is None or self._page.site is not site or self._page.corner != (left, top):
            self._page = _Page(site, (left, top), self._view)
        self._page.update()
        return self._page

    def _hero(self, walk: DungeonWalk, page: _Page) -> Figure:
        x = walk.position[0]
        self._last_x, self._faces_left = x, x < self._last_x or (x == self._last_x and self._faces_left)
        hero = page.scenery.sprite("hero_step" if walk.steps % 2 else "hero")
        if self._faces_left:
            return hero._replace(image=hero.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
        return hero

    def _fog(self, view: WalkView, corner: Point) -> Image.Image:
        level, (columns, rows) = view.site.level, self._view
        # Each map is a byte of 0 or 1 for each cell, so adding them as numbers adds them cell by cell.
        light = (int.from_bytes(view.remembered) + int.from_bytes(view.visible)).to_bytes(len(level.cells))
        fog = Image.frombytes("L", (level.width, level.height), light.translate(FOG))
        fog = fog.crop((*corner, corner[0] + columns, corner[1] + rows))
        return fog.resize((columns * TILE, rows * TILE), Image.Resampling.NEAREST)

    def _write_bar(self, frame: Image.Image, walk: DungeonWalk) -> None:
        if walk.message:
            self._message, self._said_at = " ".join(walk.message), walk.steps
        level = walk.level
        title = text_image(f"{level.depth} {('mine' if level.branch else level.area).capitalize()}", TITLE)
        top = frame.height - BAR + 4
        frame.paste(title, (4, top), title)
        if self._message and walk.steps - self._said_at < MESSAGE_TURNS:
            words = text_image(self._message, DETAIL, small=True)
            frame.paste(words, (title.width + TILE, top + 1), words)


def _paste(scene: Image.Image, figure: Figure, place: Point) -> None:
    scene.paste(figure.image, (place[0] + figure.dx, place[1] + figure.dy), figure.image)
