"""A dungeon walk as an onlooker sees it: the whole floor, lit where the walker can see."""

from collections.abc import Iterator, Sequence
from typing import Final

from PIL import Image

from undercroft.games.dungeon.draw.art import DungeonArt
from undercroft.games.dungeon.draw.walk_picture import WalkPicture
from undercroft.games.dungeon.walk import DungeonWalk, WalkView
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.render.blit import Blit
from undercroft.render.font import overhang, text_image
from undercroft.render.gif import LAST_LOOK, Shot
from undercroft.render.picture import DETAIL, SHEET
from undercroft.topdown.moves import Move

#: The fewest and the most tiles in a frame, across and down. A larger floor is shown a page at a time.
LEAST_VIEW: Final = (24, 12)
MOST_VIEW: Final = (72, 72)
BAR: Final = 16
FOG: Final = (185, 95)
MESSAGE_TURNS: Final = 12
#: How long a turn lasts in a film, in hundredths of a second.
TURN: Final = 9


def shots(
    walk: DungeonWalk, inputs: Sequence[int], levels: Sequence[Level], art: DungeonArt
) -> Iterator[Shot]:
    frames = WalkFrames(max(level.width for level in levels), max(level.height for level in levels), art)
    for given in inputs:
        yield Shot(frames.draw(walk), TURN)
        walk.step(Move(given))
    yield Shot(frames.draw(walk), LAST_LOOK)


class WalkFrames:
    """Draws a walk's turns in order, in frames that suit floors of up to this many tiles."""

    def __init__(self, width: int, height: int, art: DungeonArt) -> None:
        self._view = (
            min(max(width, LEAST_VIEW[0]), MOST_VIEW[0]),
            min(max(height, LEAST_VIEW[1]), MOST_VIEW[1]),
        )
        self._art = art
        self._floor: WalkPicture | None = None
        self._message, self._said_at = "", 0
        self._last_x, self._faces_left = 0, False

    def draw(self, walk: DungeonWalk) -> Image.Image:
        view = WalkView(walk)
        if self._floor is None or self._floor.state is not view.state:
            self._floor = WalkPicture(view, self._art, whole=True)
        self._floor.update(view)
        scene = self._floor.image(
            self.first_cell(walk), self._view, self._hero(walk, self._floor), walk.position, FOG
        )
        frame = Image.new("RGB", (scene.width, scene.height + BAR), SHEET)
        frame.paste(scene)
        self._write_bar(frame, walk)
        return frame

    def first_cell(self, walk: DungeonWalk) -> Point:
        """The one at the top left of the page that he is on."""
        sides = walk.level.width, walk.level.height
        left, top = (
            (side - seen) // 2 if side <= seen else min(at // seen * seen, side - seen)
            for at, side, seen in zip(walk.position, sides, self._view, strict=True)
        )
        return left, top

    def _hero(self, walk: DungeonWalk, floor: WalkPicture) -> Blit:
        x = walk.position[0]
        self._last_x, self._faces_left = x, x < self._last_x or (x == self._last_x and self._faces_left)
        hero = floor.scenery.sprite("hero_step" if walk.steps % 2 else "hero")
        if self._faces_left:
            return hero._replace(image=hero.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
        return hero

    def _write_bar(self, frame: Image.Image, walk: DungeonWalk) -> None:
        if walk.message:
            self._message, self._said_at = " ".join(walk.message), walk.steps
        level = walk.level
        title = text_image(f"{level.depth} {self._art.style.place_name(level).capitalize()}")
        top = frame.height - BAR + 4
        frame.paste(title, (4, top), title)
        if self._message and walk.steps - self._said_at < MESSAGE_TURNS:
            words = text_image(self._message, DETAIL, small=True)
            frame.paste(words, (title.width + TILE, top + 1 - overhang(self._message)), words)
