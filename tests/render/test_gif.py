import io
import random
import weakref

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

import undercroft as uc
from tests.formats.builtin import parse
from tests.formats.replay.games import sample
from undercroft.formats.replay.replay import Replay
from undercroft.games.caves.draw.frame import FrameBuilder, frame_image
from undercroft.games.caves.style import CAVES
from undercroft.games.dungeon.draw import film
from undercroft.games.dungeon.draw.film import WalkFrames
from undercroft.games.dungeon.style import DUNGEON
from undercroft.render.gif import LAST_LOOK, LONGEST_DELAY, Shot, gif_parts, replay_gif
from undercroft.styles import style_named


def shots_in(parts):
    with Image.open(io.BytesIO(b"".join(parts))) as gif:
        return [Shot(it.convert("RGB"), it.info["duration"] // 10) for it in ImageSequence.Iterator(gif)]


def speckled(seed):
    chance = random.Random(seed)
    image = Image.new("RGB", (30, 20), "navy")
    for _ in range(seed * 50):
        image.putpixel((chance.randrange(3, 28), chance.randrange(2, 19)), tuple(chance.randbytes(3)))
    return image


@pytest.mark.parametrize("scale", [1, 3])
def test_every_pixel_and_delay_comes_back_and_repeats_are_joined(scale):
    shots = [Shot(speckled(seed), 7) for seed in (0, 0, 1, 5, 2, 2, 2, 0)]
    back = shots_in(gif_parts(shots, scale))
    assert [shot.delay for shot in back] == [14, 7, 7, 21, 7]
    for shot, seed in zip(back, (0, 1, 5, 2, 0), strict=True):
        expected = speckled(seed).resize((30 * scale, 20 * scale), Image.Resampling.NEAREST)
        assert shot.image.tobytes() == expected.tobytes()


def test_a_wait_too_long_for_one_frame_takes_two():
    shots = shots_in(gif_parts([Shot(speckled(1), LONGEST_DELAY)] * 2))
    assert [shot.delay for shot in shots] == [LONGEST_DELAY] * 2


def test_frames_are_let_go_as_they_are_written():
    made = []

    def shots():
        for seed in range(30):
            made.append(weakref.ref(image := speckled(seed % 3)))
            yield Shot(image, 5)

    assert max(sum(image() is not None for image in made) for _ in gif_parts(shots())) <= 3


def test_a_cave_is_shown_at_its_own_pace_with_its_light_and_message():
    replay = Replay(levels=(uc.generate("caves", 42, depth=2, force="dark"),), inputs=(0,) * 30)
    shots = shots_in(replay_gif(replay, style_named(replay.style), scale=1))
    *_, game = replay.play()
    assert game.message and game.view().dark
    assert sum(shot.delay for shot in shots) == 100 + LAST_LOOK
    assert (
        ImageChops.difference(shots[-1].image, frame_image(game, FrameBuilder(CAVES.art))).getbbox() is None
    )


def test_a_walk_is_drawn_from_floor_to_floor_in_frames_of_one_size():
    replay = parse(sample("dungeon"))
    shots = shots_in(replay_gif(replay, style_named(replay.style), first_step=len(replay.inputs) - 3))
    assert len(shots) == 5 and len({shot.image.size for shot in shots}) == 1


@pytest.mark.parametrize("most", [(72, 72), (12, 12)])
def test_the_walker_is_always_in_the_frame_and_tiles_keep_up_with_him(most, monkeypatch):
    monkeypatch.setattr(film, "MOST_VIEW", most)
    replay = parse(sample("dungeon"))
    level = replay.levels[0]
    frames = WalkFrames(level.width, level.height, DUNGEON.art)
    for walk in replay.until(len(replay.inputs) - 2).play():
        frame = frames.draw(walk)
        x, y = (16 * (at - first) for at, first in zip(walk.position, frames.first_cell(walk), strict=True))
        assert 0 <= x < frame.width and 0 <= y < frame.height - film.BAR
        assert max(ImageStat.Stat(frame.crop((x, y, x + 16, y + 16))).extrema[0]) > 200
    afresh = WalkFrames(level.width, level.height, DUNGEON.art)
    afresh.draw(walk)
    assert film.WalkView(walk).state.cells != level.cells
    whole = (0, 0), (level.width * 16, level.height * 16)
    assert frames._floor.blits(*whole) == afresh._floor.blits(*whole)


def test_a_game_that_ends_on_the_tally_is_shown_until_that_has_been_counted():
    replay = parse(sample("caves"))
    game = next(game for game in replay.play() if game.phase == "tally")
    last = shots_in(replay_gif(replay.until(game.steps), style_named(replay.style), game.steps, scale=1))[-1]
    uncounted = frame_image(game, FrameBuilder(CAVES.art))
    assert game.view().tally.money > game.view().tally.shown_money
    assert ImageChops.difference(last.image, uncounted).getbbox() is not None
