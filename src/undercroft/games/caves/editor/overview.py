"""The whole level in small, with a frame round the part that is on the screen."""

from typing import Final

import pygame

from undercroft.app.drawing import GREEN, OUTLINE, WHITE, YELLOW, dots
from undercroft.games.caves.editor.live_proof import LiveProof
from undercroft.games.caves.editor.viewport import Viewport
from undercroft.model.level import Level
from undercroft.model.parts import Point
from undercroft.render.findings import COLOURS

OPEN: Final = "#15131f"
#: A tile takes the colour of the first of these flags that it has.
TILE_COLOURS: Final = {
    "indestructible": "#4a4961",
    "deadly": "#f58f4a",
    "liquid": "#28609a",
    "spiked": "#c0c4cc",
    "slippery": "#7cc8e3",
    "climbable": "#53963f",
    "platform": "#53963f",
    "solid": "#71442d",
}
ENTITY_COLOURS: Final = {"monster": "#e0553f", "trap": "#c0c4cc", "treasure": "#f0b92e", "npc": "#ea78d0"}
LARGEST_CELL: Final = 5


class Overview:
    def __init__(self) -> None:
        #: Where the level was last drawn.
        self.place = pygame.Rect()
        self._drawn: tuple[Level, pygame.Surface] | None = None

    def draw(
        self, canvas: pygame.Surface, room: pygame.Rect, level: Level, viewport: Viewport, live: LiveProof
    ) -> None:
        scale = min(room.width / level.width, room.height / level.height, LARGEST_CELL)
        scale = int(scale) or scale
        self.place = pygame.Rect(0, 0, max(1, level.width * scale), max(1, level.height * scale))
        self.place.center = room.center
        if self._drawn is None or self._drawn[0] is not level:
            self._drawn = level, _dots(level)
        canvas.fill(OUTLINE, self.place.inflate(2, 2))
        canvas.blit(pygame.transform.scale(self._drawn[1], self.place.size), self.place)

        def at(x: float, y: float) -> Point:
            return self.place.left + int(x * scale), self.place.top + int(y * scale)

        if live.is_overlaid and (proof := live.proof) and len(proof.route) > 1:
            canvas.set_clip(self.place)
            for end in live.dead_ends:
                for cell in end.cells:
                    canvas.fill(COLOURS[end.status], (at(*cell), (max(1, scale), max(1, scale))))
            pygame.draw.lines(canvas, GREEN, False, [at(x + 0.5, y + 0.5) for x, y in proof.route])
            canvas.set_clip(None)
        for door, colour in ((level.entrance, GREEN), (level.exit, YELLOW)):
            if door:
                pygame.draw.circle(canvas, colour, at(door[0] + 0.5, door[1] + 0.5), 2)
        seen = viewport.visible
        size = max(2, seen.size[0] * scale), max(2, seen.size[1] * scale)
        pygame.draw.rect(canvas, WHITE, (at(seen.left, seen.top), size), 1)

    def steer(self, viewport: Viewport, position: Point) -> None:
        """Show the part of the level that is at this position on the overview."""
        (across, down), place = viewport.area.size, self.place
        viewport.look_at(
            (position[0] - place.left) * across / place.width, (position[1] - place.top) * down / place.height
        )


def _dots(level: Level) -> pygame.Surface:
    tiles = level.tileset.by_id.values()
    colours = {
        it.id: colour for flag, colour in reversed(TILE_COLOURS.items()) for it in tiles if flag in it.flags
    }
    surface = dots(level.cells, (level.width, level.height), colours, OPEN).convert()
    for entity in level.entities:
        if entity.category in ENTITY_COLOURS and not entity.properties.get("buried"):
            surface.set_at((entity.x, entity.y), ENTITY_COLOURS[entity.category])
    return surface
