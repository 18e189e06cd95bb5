"""A cave's art for small pictures: a plain wall behind, so that the ground stands out."""

from collections.abc import Hashable
from typing import Final

from PIL import Image

from undercroft.envs.pixels import Look
from undercroft.games.caves.draw.actors import fitted_to_player
from undercroft.games.caves.draw.scenery import CaveScenery
from undercroft.games.caves.style import CAVES
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.platformer.physics import physics_of

WALL: Final = (22, 20, 30, 255)
#: A door's art is larger than its cell and as dark as the wall. These are its frame and its opening.
DOORS: Final = {"entrance": ((90, 90, 110), (0, 0, 0)), "exit": ((255, 255, 255), (40, 220, 90))}
FRAME: Final = 3
#: An observation holds no poses. These are for the kinds that have no plain sprite.
USUAL_POSES: Final = {"whip": "front"}


class CaveLook(Look):
    def __init__(self, level: Level) -> None:
        self._level, self._scenery = level, CaveScenery(level, CAVES.art)

    @staticmethod
    def name_of(level: Level) -> Hashable:
        return CAVES.art.look_of(level).name, level.rules.hero

    def tile(self, number: int) -> Image.Image:
        image, name = Image.new("RGBA", (TILE, TILE), WALL), self._level.tileset.by_id[number].name
        if name in DOORS:
            image.paste(DOORS[name][0], (0, 0, TILE, TILE))
            image.paste(DOORS[name][1], (FRAME, FRAME, TILE - FRAME, TILE))
        else:
            for layer in self._scenery.tiles_amid_their_like(number):
                image.alpha_composite(layer)
        return image.convert("RGB")

    def figure(self, name: str, pose: str, mirrored: bool) -> Image.Image:
        sprites = self._scenery.sprites
        # Such as an arrow trap, which its tile shows.
        if sprites.is_unseen(name):
            return Image.new("RGBA", (1, 1))
        image = sprites.image(name, pose or USUAL_POSES.get(name, ""), 0, mirrored)
        if name == "player" and (hero := self._level.rules.hero):
            physics = physics_of(hero)
            return fitted_to_player(image, (physics.width, physics.height), sprites)
        if image is sprites.art["unknown"] and name in sprites.showing.loose_tiles:
            return self.tile(self._level.tileset.id(sprites.showing.loose_tiles[name])).convert("RGBA")
        return image
