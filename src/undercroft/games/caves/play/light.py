"""Darkness and the circles of light in it. All of it is worked out on demand, and no rule depends on it."""

from math import isqrt
from typing import Final

from undercroft.games.caves.play.camera import VIEW_HEIGHT, VIEW_WIDTH
from undercroft.games.caves.play.species import Glow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import GLOWS, ON_GLOW
from undercroft.games.caves.play.world import World
from undercroft.model.parts import TILE
from undercroft.platformer.flags import DEADLY, LIQUID
from undercroft.platformer.terrain import Terrain

#: The distance from a light at which it would be wholly dark, and that beyond which it gets no darker.
PITCH_DARK, DARKEST = 160, 144
WIDEST_RADIUS, NARROWING = 96, 64
LAVA_GLOW: Final = Glow(32, 0)
NO_GLOW: Final = Glow(0)
#: A centre and a radius.
Circle = tuple[int, int, float]


class _Survey:
    """One look at all that glows: the circles that reach into the view, and how near the nearest light is."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.circles: list[Circle] = []
        self.nearest = DARKEST
        self.add_lava(world.terrain)
        self.add_things()

    def add_things(self) -> None:
        for thing in self.world.things:
            if thing.hooks & (GLOWS | ON_GLOW) and not thing.buried:
                _note_glow(thing)
                if thing.glow_radius:
                    self.add_circle(thing.x, thing.y, thing.glow_radius)
                if thing.glow_reach:
                    width, height = thing.half_width, thing.half_height
                    self.add_source(thing.x, thing.y, width, height, thing.glow_handicap, thing.glow_reach)

    def add_lava(self, terrain: Terrain) -> None:
        flags, width, half, lava = terrain.low, terrain.width, TILE // 2, LIQUID | DEADLY
        radius, handicap, reach = LAVA_GLOW.radius, LAVA_GLOW.handicap or 0, LAVA_GLOW.reach
        for row in range(terrain.height):
            in_row = 0
            for cell in range(row * width, (row + 1) * width):
                in_row |= flags[cell]
            for column in range(width if in_row & lava == lava else 0):
                if flags[row * width + column] & lava == lava:
                    x, y = column * TILE + half, row * TILE + half
                    self.add_circle(x, y, radius)
                    self.add_source(x, y, half, half, handicap, reach)

    def add_circle(self, x: int, y: int, radius: int) -> None:
        camera, across, down = self.world.camera, VIEW_WIDTH // 2, VIEW_HEIGHT // 2
        if abs(x - camera.x - across) < across + radius and abs(y - camera.y - down) < down + radius:
            self.circles.append((x, y, radius))

    def add_source(
        self, x: int, y: int, half_width: int, half_height: int, handicap: int, reach: int
    ) -> None:
        """Count a light against the darkness, if it is nearer than any so far."""
        reach = max(0, min(reach, self.nearest - handicap))
        gap = _gap(self.world, x, y, half_width, half_height, reach)
        if gap < reach:
            self.nearest = max(0, gap + handicap)


def _note_glow(thing: Thing) -> None:
    """Only a thing that acts can change its glow, and only in a step of its own."""
    if thing.glow_age == thing.age or (thing.glow_age >= 0 and not (thing.acts and thing.hooks & ON_GLOW)):
        return
    glow, thing.glow_age = thing.behaviour.glow(thing) or NO_GLOW, thing.age
    thing.glow_radius, thing.glow_handicap = glow.radius, glow.handicap or 0
    thing.glow_reach = 0 if glow.handicap is None else glow.reach


def _gap(world: World, x: int, y: int, half_width: int, half_height: int, most: int) -> int:
    """From the player's box to another, or `most` if that is less."""
    body = world.player.body
    across = max(0, abs(x - body.x) - half_width - body.to_left - 1)
    down = max(0, abs(y - body.y) - half_height - body.to_top)
    return most if max(across, down) >= most else min(most, isqrt(across * across + down * down))


def _is_dark(world: World) -> bool:
    return world.dark and not world.player.wears("hedjet")


def _radius_in(darkness: float) -> float:
    return WIDEST_RADIUS - NARROWING * darkness


def darkness(world: World) -> float:
    return _Survey(world).nearest / PITCH_DARK if _is_dark(world) else 0.0


def player_radius(world: World) -> float:
    return _radius_in(darkness(world))


def tint(world: World) -> tuple[int, int, int]:
    """The colour of every circle: bluer the darker it is, unless a red lamp is near."""
    gap = PITCH_DARK
    for lamp in world.all_of("red_lamp"):
        gap = _gap(world, lamp.x, lamp.y, lamp.half_width, lamp.half_height, gap)
    if gap <= WIDEST_RADIUS:
        return 255 - gap, 24 + gap, 24 + gap
    pale = int(255 * (1 - darkness(world)))
    return pale, pale, 255


def lights(world: World) -> list[Circle]:
    """The player's circle, and then every other that reaches into the view."""
    survey, body = _Survey(world), world.player.body
    radius = _radius_in(survey.nearest / PITCH_DARK if _is_dark(world) else 0.0)
    survey.circles.insert(0, (body.x, body.y, radius))
    return survey.circles
