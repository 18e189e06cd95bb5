"""Darkness: a picture multiplied by black with circles of one colour cut in it."""

from collections.abc import Iterable

from PIL import Image, ImageChops, ImageDraw

from undercroft.core.rng import Rng
from undercroft.games.caves.play.digging import centre_of
from undercroft.games.caves.play.light import LAVA_GLOW, player_radius, tint
from undercroft.games.caves.play.populate import build_world, starting_progress
from undercroft.model.level import Level
from undercroft.packs.pack import Pack
from undercroft.platformer.ground import cells_marked

Circle = tuple[int, int, int]
Colour = tuple[int, int, int]


def darken(image: Image.Image, circles: Iterable[Circle], tint: Colour) -> Image.Image:
    """The image, black but for the circles (x, y, radius), which are multiplied by the tint."""
    mask = Image.new(image.mode, image.size, "black")
    draw = ImageDraw.Draw(mask)
    for x, y, radius in circles:
        draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), tint)
    return ImageChops.multiply(image, mask)


def as_seen(image: Image.Image, level: Level, pack: Pack) -> Image.Image:
    """A whole level's picture as the player at the entrance would see it. A lit level looks as it did."""
    if "dark" not in level.features:
        return image
    world = build_world(level, starting_progress(level), Rng(0), False, pack)
    lava = cells_marked(world.terrain.cells, level.width, level.tileset.id("lava"))
    glows = ((thing, thing.species.behaviour.glow(thing)) for thing in world.things if not thing.buried)
    circles = [
        (world.player.x, world.player.y, round(player_radius(world))),
        *((thing.x, thing.y, glow.radius) for thing, glow in glows if glow),
        *((*centre_of(*cell), LAVA_GLOW.radius) for cell in lava),
    ]
    return darken(image, circles, tint(world))
