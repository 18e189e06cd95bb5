"""The level on the screen, with the marks that only an editor shows."""

from typing import Final

import pygame

from undercroft.app.drawing import BROWN, GREEN, OUTLINE, RED, WHITE, YELLOW, clipped, surface_of, write
from undercroft.games.caves.editor.links import Links
from undercroft.games.caves.editor.live_proof import LiveProof
from undercroft.games.caves.editor.model.buildings import is_building, site_of
from undercroft.games.caves.editor.model.cells import price_of, writing_on
from undercroft.games.caves.editor.model.shops import box_of, shops_by_keeper
from undercroft.games.caves.editor.model.tools import Clip, Tool, Toolbox
from undercroft.games.caves.editor.pictures import LevelPicture, footprint, icon_of, zoomed
from undercroft.games.caves.editor.viewport import Viewport
from undercroft.games.caves.style import CAVES
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point

GHOST: Final = 170
GRID: Final = (12, 12, 14)
WIDEST_TAG: Final = 72
#: A dark level is tinted, and no more, so that it can still be drawn.
DUSK: Final = (140, 140, 205)


class LevelPane:
    def __init__(self, toolbox: Toolbox, live_proof: LiveProof, links: Links) -> None:
        self.viewport = Viewport()
        self.has_grid = False
        self._toolbox = toolbox
        self._live_proof = live_proof
        self._links = links
        self._picture = LevelPicture(toolbox.document.level)
        self._pictured = toolbox.document.level
        self._clip_picture: LevelPicture | None = None

    def draw(self, canvas: pygame.Surface, pointed: Point | None) -> None:
        viewport, level = self.viewport, self._toolbox.document.level
        canvas.set_clip(viewport.box)
        canvas.fill(OUTLINE)
        canvas.blit(
            self._picture_of(level).of(viewport.visible, viewport.zoom), viewport.place_of(viewport.visible)
        )
        if "dark" in level.features:
            canvas.fill(DUSK, viewport.box, pygame.BLEND_RGB_MULT)
        if self.has_grid:
            self._draw_grid(canvas)
        self._draw_player(canvas, level)
        self._live_proof.draw(canvas, viewport)
        self._draw_shops(canvas, level)
        self._draw_writing(canvas, level)
        if not self._toolbox.is_dragging:
            flawed = [*self._toolbox.document.draft.flaws, *filter(None, self._links.broken)]
            for point in filter(viewport.visible.holds, flawed):
                write(canvas, "!", viewport.place_of_cell(point).center, RED, anchor="center")
        if self._toolbox.selection:
            _frame(canvas, viewport.place_of(self._toolbox.selection), YELLOW)
        if pointed and not self._toolbox.is_dragging:
            self._draw_pointer(canvas, pointed)
        canvas.set_clip(None)

    def _picture_of(self, level: Level) -> LevelPicture:
        """In a drag only the changed cells are redrawn. The whole look catches up when it ends."""
        if self._toolbox.is_dragging:
            if self._picture.level is not level:
                self._picture.follow(level)
        elif self._pictured is not level or self._picture.level is not level:
            self._picture, self._pictured = LevelPicture(level), level
        return self._picture

    def _draw_grid(self, canvas: pygame.Surface) -> None:
        box = self.viewport.place_of(self.viewport.visible)
        lines = [(x, box.top, 1, box.height) for x in range(box.left, box.right, self.viewport.zoom)]
        lines += [(box.left, y, box.width, 1) for y in range(box.top, box.bottom, self.viewport.zoom)]
        for line in lines:
            canvas.fill(GRID, self.viewport.box.clip(line), pygame.BLEND_RGB_ADD)

    def _draw_player(self, canvas: pygame.Surface, level: Level) -> None:
        """He stands where the level starts, which is not plain when it has several entrances or none."""
        standing = CAVES.art.sprite(CAVES.art.frame_names("player", "idle")[0])
        figure = zoomed(surface_of(standing), self.viewport.zoom)
        canvas.blit(figure, figure.get_rect(midbottom=self.viewport.place_of_cell(level.entrance).midbottom))

    def _draw_shops(self, canvas: pygame.Surface, level: Level) -> None:
        """Each one's bounds, and its prices, which take turns to stand higher so as to keep apart."""
        viewport = self.viewport
        for room in shops_by_keeper(level).values() if level.rooms else ():
            pygame.draw.rect(canvas, BROWN, viewport.place_of(box_of(room)), 1)
            for it in level.entities if viewport.zoom >= TILE else ():
                if room.contains(it.x, it.y) and (price := price_of(it)) is not None:
                    x, y = viewport.place_of_cell((it.x, it.y)).midtop
                    write(canvas, f"${price}", (x, y - 9 - it.x % 2 * 7), YELLOW, small=True, anchor="midtop")

    def _draw_writing(self, canvas: pygame.Surface, level: Level) -> None:
        visible = self.viewport.visible
        for entity in level.entities if self.viewport.zoom >= TILE else ():
            if (text := writing_on(entity)) and visible.holds((entity.x, entity.y)):
                x, y = self.viewport.place_of_cell((entity.x, entity.y)).midtop
                colour = (
                    WHITE
                    if entity.kind == "sign"
                    else RED
                    if (entity.x, entity.y) in self._links.broken
                    else GREEN
                )
                write(
                    canvas, clipped(text, WIDEST_TAG, True), (x, y - 11), colour, small=True, anchor="midtop"
                )

    def _draw_pointer(self, canvas: pygame.Surface, pointed: Point) -> None:
        viewport, toolbox = self.viewport, self._toolbox
        draft = toolbox.document.draft
        if toolbox.is_pasting and toolbox.clip:
            self._draw_clip(canvas, toolbox.clip, pointed)
        elif toolbox.tool in (Tool.SELECT, Tool.PICK):
            _frame(canvas, viewport.place_of_cell(pointed), WHITE)
        elif is_building(toolbox.brush):
            _frame(canvas, viewport.place_of(site_of(toolbox.brush, draft, pointed, pointed)), WHITE)
        elif draft.can_change(pointed):
            surface, (dx, dy) = icon_of(toolbox.brush, draft.level)
            place = viewport.place_of_cell(pointed).move(
                dx * viewport.zoom // TILE, dy * viewport.zoom // TILE
            )
            _ghost(canvas, zoomed(surface, viewport.zoom), place)
            _frame(canvas, viewport.place_of(footprint(toolbox.brush, pointed)), WHITE)

    def _draw_clip(self, canvas: pygame.Surface, clip: Clip, pointed: Point) -> None:
        viewport, (dx, dy) = self.viewport, clip.offset_to(pointed)
        if self._clip_picture is None or self._clip_picture.level is not clip.source.level:
            self._clip_picture = LevelPicture(clip.source.level)
        seen = clip.area.moved(dx, dy).within(viewport.visible)
        if all(seen.size):
            _ghost(
                canvas, self._clip_picture.of(seen.moved(-dx, -dy), viewport.zoom), viewport.place_of(seen)
            )
        _frame(canvas, viewport.place_of(clip.area.moved(dx, dy)), YELLOW)


def _ghost(canvas: pygame.Surface, surface: pygame.Surface, place: pygame.Rect) -> None:
    faint = surface.copy()
    faint.set_alpha(GHOST)
    canvas.blit(faint, place)


def _frame(canvas: pygame.Surface, box: pygame.Rect, colour: str) -> None:
    pygame.draw.rect(canvas, OUTLINE, box.inflate(4, 4), 1)
    pygame.draw.rect(canvas, colour, box.inflate(2, 2), 1)
