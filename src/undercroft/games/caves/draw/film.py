"""A game as the shots of a film."""

from collections.abc import Iterator, Sequence
from typing import Final

from undercroft.games.caves.draw.art import CaveArt
from undercroft.games.caves.draw.frame import FrameBuilder, frame_image
from undercroft.games.caves.play.game import CaveGame
from undercroft.render.gif import LAST_LOOK, Shot

STEPS_PER_SECOND: Final = 30
STEPS_PER_FRAME: Final = 2
#: A game that ends on the tally, as a proof does, gets up to this long to finish counting.
COUNTING_STEPS: Final = 150


def shots(game: CaveGame, inputs: Sequence[int], art: CaveArt) -> Iterator[Shot]:
    frames = FrameBuilder(art)
    for start in range(0, len(inputs) + COUNTING_STEPS, STEPS_PER_FRAME):
        held = inputs[start : start + STEPS_PER_FRAME]
        if not held and ((tally := game.view().tally) is None or tally.done):
            break
        # A frame is no whole number of hundredths, so delays are measured from the start and do not drift.
        delay = (start + STEPS_PER_FRAME) * 100 // STEPS_PER_SECOND - start * 100 // STEPS_PER_SECOND
        yield Shot(frame_image(game, frames), delay)
        for given in held or (0,) * STEPS_PER_FRAME:
            game.step(given)
            frames.watch(game)
    yield Shot(frame_image(game, frames), LAST_LOOK)
