"""A replay as an animated GIF."""

from collections.abc import Iterator
from typing import Final

from undercroft.formats.replay.replay import Replay
from undercroft.games.caves.draw.frame import Stage, frame_image
from undercroft.games.caves.play.game import CaveGame
from undercroft.games.dungeon.draw.walk_frames import WalkFrames
from undercroft.games.dungeon.walk import DungeonWalk
from undercroft.render.film.gif import Shot, gif_parts

USUAL_SCALES: Final = {"caves": 2, "dungeon": 1}
STEPS_PER_SECOND: Final = 30
STEPS_PER_FRAME: Final = 2
#: A game that ends on the tally, as a proof does, gets up to this long to finish counting.
COUNTING_STEPS: Final = 150
#: In hundredths of a second: a turn of a walk, and the wait before the film starts again.
TURN: Final = 9
LAST_LOOK: Final = 150


def replay_gif(replay: Replay, first_step: int = 1, scale: int | None = None) -> Iterator[bytes]:
    """The pieces of a file that shows the game from this step on, at the pace at which it is played."""
    game = replay.start()
    for given in replay.inputs[: first_step - 1]:
        game.step(given)
    inputs = replay.inputs[first_step - 1 :]
    if isinstance(game, CaveGame):
        shots = _cave_shots(game, inputs)
    else:
        assert isinstance(game, DungeonWalk)
        frames = WalkFrames(max(it.width for it in replay.levels), max(it.height for it in replay.levels))
        shots = _walk_shots(game, inputs, frames)
    return gif_parts(shots, scale or USUAL_SCALES[replay.style])


def _cave_shots(game: CaveGame, inputs: tuple[int, ...]) -> Iterator[Shot]:
    stage = Stage()
    for start in range(0, len(inputs) + COUNTING_STEPS, STEPS_PER_FRAME):
        held = inputs[start : start + STEPS_PER_FRAME]
        if not held and _is_counting(game):
            held = (0,) * STEPS_PER_FRAME
        elif not held:
            break
        # A frame is no whole number of hundredths, so delays are measured from the start and do not drift.
        delay = (start + STEPS_PER_FRAME) * 100 // STEPS_PER_SECOND - start * 100 // STEPS_PER_SECOND
        yield Shot(frame_image(game, stage), delay)
        for given in held:
            game.step(given)
            stage.watch(game)
    yield Shot(frame_image(game, stage), LAST_LOOK)


def _is_counting(game: CaveGame) -> bool:
    tally = game.view().tally
    return tally is not None and not tally.done


def _walk_shots(walk: DungeonWalk, inputs: tuple[int, ...], frames: WalkFrames) -> Iterator[Shot]:
    for given in inputs:
        yield Shot(frames.draw(walk), TURN)
        walk.step(given)  # type: ignore[arg-type]
    yield Shot(frames.draw(walk), LAST_LOOK)
