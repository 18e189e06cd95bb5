"""One 320 x 240 frame of a game, described so that any library can draw it, and a painter of it in Pillow.

To draw a `Frame`: fill with black; blit `scene`; unless `lights` is None, multiply by a mask that is black
but for those circles, filled with `tint`; blit `untinted`, and then `overlay`.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Final, NamedTuple

from PIL import Image

from undercroft.games.caves.draw.actors import actor_blits
from undercroft.games.caves.draw.art import CaveArt
from undercroft.games.caves.draw.interlude import interlude_blits
from undercroft.games.caves.draw.light import Circle, Colour, darken
from undercroft.games.caves.draw.particles import Particles
from undercroft.games.caves.draw.scenery import CaveScenery
from undercroft.games.caves.draw.status import KeyNames, status_blits
from undercroft.games.caves.play.view import View
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.render.blit import HEIGHT, SIZE, WIDTH, Blit, paste
from undercroft.render.sprites import cut_out
from undercroft.render.terrain_chunks import TerrainChunks

if TYPE_CHECKING:
    from undercroft.games.caves.play.game import CaveGame

UNTINTED: Final = (255, 255, 255)
STEPS_PER_RIPPLE: Final = 4
#: How far a shaking view is moved up or down, step by step.
SHAKE: Final = (2, -2, 1, -1)


class Frame(NamedTuple):
    """Places are in pixels of the screen."""

    scene: list[Blit]
    #: Each (x, y, radius), or None if the level is lit.
    lights: list[Circle] | None
    tint: Colour
    overlay: list[Blit]
    #: The player again, in the dark, where the tint would make him one with the ground.
    untinted: tuple[Blit, ...] = ()


class LevelCache:
    """All that a builder keeps about one level."""

    def __init__(self, level: Level, art: CaveArt) -> None:
        self.level = level
        self.scenery = CaveScenery(level, art)
        self.terrain = TerrainChunks(level, self.scenery)
        self.particles = Particles(art)


class FrameBuilder:
    """Describes the frames of a game, from level to level. Keep one for as long as you draw: it is the cache.

    Without `effects` (particles and shaking) a frame depends on the game's state alone. Without `status`
    there are no counts and no message.
    """

    def __init__(self, art: CaveArt, *, effects: bool = True, status: bool = True) -> None:
        self._art = art
        self._effects = effects
        self._status = status
        self._cache: LevelCache | None = None

    def watch(self, game: "CaveGame") -> None:
        """Call this after a step that you do not draw, so that its events still throw up particles."""
        self._follow(game.view())

    def frame(self, game: "CaveGame", key: KeyNames = str.upper, size: Point = SIZE) -> Frame:
        """With no `key`, prompts name the actions themselves. A larger `size` shows more than the camera."""
        view = game.view()
        here = self._follow(view)
        sprites, hud = here.scenery.sprites, view.hud
        if tally := view.tally:
            scene = list(interlude_blits(tally, hud, here.scenery.look.name, sprites, key))
            scene = [it.moved((size[0] - WIDTH) // 2, (size[1] - HEIGHT) // 2) for it in scene]
            return Frame(scene, None, UNTINTED, [])
        here.terrain.update(view.cells)
        left, top = corner = screen_corner(view, size)
        if view.shake and self._effects:
            # The view stays inside the level, so that no black shows at its edge.
            lowest = max(top, view.level.height * TILE - size[1])
            top = min(max(top + SHAKE[view.shake % len(SHAKE)], min(top, 0)), lowest)
        behind, in_front = here.terrain.blits((left, top), size, view.steps // STEPS_PER_RIPPLE)
        actors = actor_blits(view, hud, here.scenery, beyond=max(size[0] - WIDTH, size[1] - HEIGHT))
        placed = chain(_goal_blits(view, corner, size), actors, here.particles.blits())
        figures = [Blit(image, x - left, y - top) for image, x, y in placed]
        overlay = list(status_blits(view, hud, corner, size, sprites, key)) if self._status else []
        if not view.dark:
            return Frame(behind + figures + in_front, None, UNTINTED, overlay)
        lights = [(x - left, y - top, round(radius)) for x, y, radius in view.lights()]
        player = tuple(it.moved(-left, -top) for it in actor_blits(view, hud, here.scenery, only_player=True))
        return Frame(behind + figures + in_front, lights, view.tint, overlay, player)

    def _follow(self, view: View) -> LevelCache:
        if self._cache is None or self._cache.level is not view.level:
            self._cache = LevelCache(view.level, self._art)
        if self._effects:
            self._cache.particles.note(view.steps, view.events)
        return self._cache


def _goal_blits(view: View, corner: Point, size: Point) -> Iterator[Blit]:
    """A goal may have nothing to show for it, so its cells are chequered, unless a prize lies there."""
    level = view.level
    own = level.entities if level.rules.goal and level.definitions else ()
    prizes = {(it.x, it.y) for it in own if it.kind in level.definitions}
    parts = dict(level.rules.goal_parts)
    for column, row in (cell for cell in level.rules.goal if cell not in prizes):
        x, y = column * TILE, row * TILE
        if -TILE < x - corner[0] < size[0] and -TILE < y - corner[1] < size[1]:
            yield Blit(_chequers(parts.get((column, row), ())), x, y)


@lru_cache(maxsize=256)
def _chequers(rows: tuple[int, ...]) -> Image.Image:
    """Cut to a shape, if one is given."""
    squares = Image.new("RGBA", (2, 2))
    squares.putdata([(255, 255, 255, 130), (0, 0, 0, 130), (0, 0, 0, 130), (255, 255, 255, 130)])
    whole = squares.resize((TILE, TILE), Image.Resampling.NEAREST)
    return cut_out(whole, rows) if rows else whole


def screen_corner(view: View, size: Point = SIZE) -> Point:
    """The level's pixel at the screen's top left: the camera's, but a level smaller than the view is centred.

    The camera itself cannot do this, since it is part of the rules.
    """
    left, top = view.camera
    return (
        _kept_inside(left - (size[0] - WIDTH) // 2, view.level.width * TILE - size[0]),
        _kept_inside(top - (size[1] - HEIGHT) // 2, view.level.height * TILE - size[1]),
    )


def _kept_inside(start: int, last: int) -> int:
    return -(-last // 2) if last < 0 else min(max(start, 0), last)


def paint(frame: Frame) -> Image.Image:
    """The frame as a new RGB image."""
    screen = Image.new("RGB", SIZE)
    paste(screen, frame.scene)
    if frame.lights is not None:
        screen = darken(screen, frame.lights, frame.tint)
    paste(screen, (*frame.untinted, *frame.overlay))
    return screen


def frame_image(game: "CaveGame", builder: FrameBuilder) -> Image.Image:
    """What the player sees now."""
    return paint(builder.frame(game))
