"""A floor as the walker knows it: what he sees, what he remembers, and nothing else unless it is revealed."""

from typing import Final

import pygame
from msgspec import structs
from PIL import Image

from undercroft.app.drawing import NIGHT, OUTLINE, surface_of
from undercroft.games.dungeon.draw.walk_picture import WalkPicture
from undercroft.games.dungeon.style import DUNGEON
from undercroft.games.dungeon.walk import WalkView
from undercroft.model.parts import TILE, Point
from undercroft.model.proof import Proof
from undercroft.render.route import draw_proof

#: What he only remembers has faded towards the unknown, which is not drawn at all.
FOG: Final = (0, 150)

PlacedSurface = tuple[pygame.Surface, Point]


class FloorMap(WalkPicture):
    """Make another when the walker changes floor, or the floor is revealed or hidden."""

    def __init__(self, view: WalkView, revealed: bool) -> None:
        # What lies round the floor is the dark of a chasm, or solid rock.
        backdrop = OUTLINE if "pit" in view.state.level.tile_at(0, 0).flags else NIGHT
        super().__init__(view, DUNGEON.art, revealed=revealed, backdrop=backdrop)

    def knows(self, cell: Point) -> bool:
        level = self.state.level
        inside = 0 <= cell[0] < level.width and 0 <= cell[1] < level.height
        return inside and bool(self.known[self.state.index(cell)])

    def draw(self, canvas: pygame.Surface, corner: Point, hero: PlacedSurface) -> None:
        """`corner`, which goes at the canvas's top left, and the hero's place are in the floor's pixels."""
        canvas.fill(self._backdrop)
        behind, in_front = self.blits(corner, canvas.get_size())
        canvas.fblits([(surface_of(image), (x, y)) for image, x, y in behind])
        canvas.blit(hero[0], (hero[1][0] - corner[0], hero[1][1] - corner[1]))
        canvas.fblits([(surface_of(image), (x, y)) for image, x, y in in_front])
        cells = canvas.get_width() // TILE + 2, canvas.get_height() // TILE + 2
        mask = self.fog((corner[0] // TILE, corner[1] // TILE), cells, FOG)
        if not self.revealed and (box := mask.getbbox()):
            fog = Image.new("RGBA", cells, self._backdrop)
            fog.putalpha(mask)
            place = box[0] * TILE - corner[0] % TILE, box[1] * TILE - corner[1] % TILE
            canvas.blit(pygame.transform.scale_by(surface_of(fog.crop(box)), TILE), place)


def draw_route(canvas: pygame.Surface, corner: Point, proof: Proof) -> None:
    """A proof's walk, or how far it got, over a floor that was drawn from this corner."""
    left, top = corner[0] // TILE, corner[1] // TILE
    moved = structs.replace(
        proof,
        route=tuple((x - left, y - top) for x, y in proof.route),
        reached=frozenset((x - left, y - top) for x, y in proof.reached),
    )
    image = Image.new("RGBA", (canvas.get_width() + TILE, canvas.get_height() + TILE))
    draw_proof(image, moved)
    canvas.blit(surface_of(image), (left * TILE - corner[0], top * TILE - corner[1]))
