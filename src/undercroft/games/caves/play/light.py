"""Darkness and the circles of light in it. All of it is worked out on demand, and no rule depends on it."""

from math import isqrt
from typing import Final, NamedTuple

from undercroft.games.caves.play.camera import VIEW_HEIGHT, VIEW_WIDTH
from undercroft.games.caves.play.digging import centre_of
from undercroft.games.caves.play.species import Glow
from undercroft.games.caves.play.world import World
from undercroft.model.parts import TILE
from undercroft.platformer.flags import DEADLY, LIQUID
from undercroft.platformer.ground import cells_marked

#: The distance from a light at which it would be wholly dark, and that beyond which it gets no darker.
PITCH_DARK, DARKEST = 160, 144
WIDEST_RADIUS, NARROWING = 96, 64
LAVA_GLOW: Final = Glow(32, 0)

_LAVA: Final = bytes(flags & (LIQUID | DEADLY) == LIQUID | DEADLY for flags in range(256))


class Light(NamedTuple):
    x: int
    y: int
    radius: float


class _Source(NamedTuple):
    x: int
    y: int
    half_width: int
    half_height: int
    glow: Glow


def _sources(world: World) -> list[_Source]:
    lava = cells_marked(world.terrain.low.translate(_LAVA), world.terrain.width)
    return [_Source(*centre_of(*cell), TILE // 2, TILE // 2, LAVA_GLOW) for cell in lava] + [
        _Source(thing.x, thing.y, thing.half_width, thing.half_height, glow)
        for thing in world.things
        if thing.species.may_glow and (glow := thing.behaviour.glow(thing)) and not thing.buried
    ]


def _gap(world: World, x: int, y: int, half_width: int, half_height: int) -> int:
    """From the player's box to another."""
    body = world.player.body
    across = max(0, abs(x - body.x) - half_width - body.to_left - 1)
    down = max(0, abs(y - body.y) - half_height - body.to_top)
    return isqrt(across * across + down * down)


def darkness(world: World, sources: list[_Source] | None = None) -> float:
    if not world.dark or world.player.wears("hedjet"):
        return 0.0
    nearest = DARKEST
    for x, y, half_width, half_height, glow in _sources(world) if sources is None else sources:
        if glow.handicap is not None and (gap := _gap(world, x, y, half_width, half_height)) < glow.reach:
            nearest = min(nearest, max(0, gap + glow.handicap))
    return nearest / PITCH_DARK


def player_radius(world: World, sources: list[_Source] | None = None) -> float:
    return WIDEST_RADIUS - NARROWING * darkness(world, sources)


def tint(world: World) -> tuple[int, int, int]:
    """The colour of every circle: bluer the darker it is, unless a red lamp is near."""
    lamps = world.all_of("red_lamp")
    gap = min((_gap(world, it.x, it.y, it.half_width, it.half_height) for it in lamps), default=PITCH_DARK)
    if gap <= WIDEST_RADIUS:
        return 255 - gap, 24 + gap, 24 + gap
    pale = int(255 * (1 - darkness(world)))
    return pale, pale, 255


def lights(world: World) -> list[Light]:
    """The player's circle, and then every other that reaches into the view."""
    middle_x, middle_y = world.camera.x + VIEW_WIDTH // 2, world.camera.y + VIEW_HEIGHT // 2
    sources = _sources(world)
    return [Light(world.player.x, world.player.y, player_radius(world, sources))] + [
        Light(x, y, glow.radius)
        for x, y, _, _, glow in sources
        if abs(x - middle_x) < VIEW_WIDTH // 2 + glow.radius
        and abs(y - middle_y) < VIEW_HEIGHT // 2 + glow.radius
    ]
