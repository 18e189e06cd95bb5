import numpy as np
import pytest
from msgspec.structs import replace

import undercroft as uc
from tests.platformer.drawn_caves import drawn
from undercroft import Button
from undercroft.core.rng import Rng
from undercroft.games.caves.draw.frame import FrameBuilder, frame_image
from undercroft.games.caves.play.catalogue import SPECIES
from undercroft.games.caves.play.events import EVENT_NAMES
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.parts import Message

KINDS = CAVES.kinds
HALL = drawn(" ".join(["." * 24] * 10 + ["....<.............>....."] + ["#" * 24] * 4))

#: The poses that must not fall back to a kind's plain sprite.
POSES = {
    "player": "walk run jump fall glide crouch crawl look_up hang climb swim push whip stunned dead carry",
    "caveman": "walk run jump stunned dead held",
    "hawkman": "walk run jump stunned dead held",
    "shopkeeper": "walk run attack stunned dead held",
    "yeti": "walk stunned dead held",
    "damsel": "run call kiss stunned dead held",
    "vampire": "run fly stunned",
    "mantrap": "sleep stunned",
    "monkey": "climb cling jump",
    "skeleton": "sleep walk",
    "bat": "hang",
    "spider": "hang jump",
    "giant_spider": "hang",
    "fire_frog": "jump dead",
    "alien": "parachute",
    "megamouth": "turn wounded dying",
    "yeti_king": "attack",
    "tomb_lord": "attack",
    "olmec": "sleep hang slam sink",
    "bomb": "lit flash",
    "rope": "fly hang",
    "spears": "attack",
    "machete": "back front",
    "mattock": "back front",
    "bow": "drawn",
    "chest": "open",
    "gold_door": "open",
    "final_door": "open",
}


def play(game, *script, builder=None):
    for buttons, steps in script:
        for _ in range(steps):
            game.step(buttons)
            if builder:
                builder.frame(game)
    return game


def shows(frame, name):
    return any(
        blit.image is CAVES.art.sprite(name) or blit.image is CAVES.art.sprite(name, True)
        for blit in frame.scene
    )


def test_everything_that_a_game_can_show_has_art():
    numbered = {"whip": ["back", "front"], "explosion": map(str, range(10)), "die": "123456"}
    for name, species in SPECIES.items():
        shown_by_tile = (
            name in CAVES.art.showing.unseen
            or CAVES.art.showing.loose_tiles.get(name, name) in CAVE_TILES.by_name
        )
        if species.visible and name != "ornament" and not shown_by_tile:
            assert all(CAVES.art.frame_names(name, pose) for pose in numbered.get(name, [""])), name


@pytest.mark.parametrize("kind", POSES)
def test_each_pose_has_its_own_frames(kind):
    assert [
        pose
        for pose in POSES[kind].split()
        if CAVES.art.frame_names(kind, pose) == CAVES.art.frame_names(kind)
    ] == []


def test_particles_answer_to_real_events():
    assert CAVES.art.showing.sprays.keys() <= EVENT_NAMES
    assert all(CAVES.art.frame_names(spray.sprite) for spray in CAVES.art.showing.sprays.values())


@pytest.mark.parametrize("depth", [2, 6, 10, 14, 16])
def test_a_kept_stage_draws_what_a_new_one_would_through_bombs_and_scrolling(depth):
    level = uc.generate("caves", depth, depth=depth)
    game = uc.CaveGame(replace(level, properties={"hearts": 99, "bombs": 99}))
    builder, rng = FrameBuilder(CAVES.art, effects=False), Rng(depth)
    for _ in range(12):
        moves = [(rng.pick((Button.LEFT, Button.RIGHT)) | rng.pick((0, Button.JUMP)), 14), (Button.BOMB, 1)]
        play(game, *moves, builder=builder)
        assert not shows(builder.frame(game), "unknown")
        assert frame_image(game, builder) == frame_image(game, FrameBuilder(CAVES.art, effects=False))
    assert game.view().cells != level.cells


def test_drawing_leaves_the_game_as_it_was():
    watched = play(uc.CaveGame(HALL), (Button.BOMB, 1), (Button.LEFT, 140), builder=FrameBuilder(CAVES.art))
    assert watched.fingerprint == play(uc.CaveGame(HALL), (Button.BOMB, 1), (Button.LEFT, 140)).fingerprint


def test_frames_share_their_images():
    game, builder = uc.CaveGame(uc.generate("caves", 1)), FrameBuilder(CAVES.art)
    first, second = builder.frame(game), builder.frame(game)
    assert [id(blit.image) for blit in first.scene + first.overlay] == [
        id(blit.image) for blit in second.scene + second.overlay
    ]


def test_the_player_stands_on_the_floor():
    game = play(uc.CaveGame(HALL), (0, 3))
    left, top = game.view().camera
    image, x, y = next(
        blit for blit in FrameBuilder(CAVES.art).frame(game).scene if blit.image is CAVES.art.sprite("player")
    )
    assert (x + image.width // 2 + left, y + image.height - 1 + top) == (game.player.x, 12 * 16)


def test_a_blast_throws_up_rubble_that_settles():
    builder = FrameBuilder(CAVES.art)
    game = play(
        uc.CaveGame(HALL), (Button.DOWN | Button.BOMB, 1), (Button.RIGHT, 30), (0, 92), builder=builder
    )
    assert shows(builder.frame(game), "chip_1")
    play(game, (0, 40), builder=builder)
    assert not any(shows(builder.frame(game), name) for name in CAVES.art.frame_names("chip"))


def test_a_dark_level_is_black_outside_the_light_but_its_message_can_be_read():
    level = replace(HALL, features=("dark",), messages=(Message(1, ("HELLO THERE",)),))
    game = play(uc.CaveGame(level), (0, 5))
    left, top = game.view().camera
    ys, xs = np.nonzero(np.asarray(frame_image(game, FrameBuilder(CAVES.art, status=False))).any(axis=2))
    assert np.hypot(xs + left - game.player.x, ys + top - game.player.y).max() == pytest.approx(38.4, abs=1.5)
    assert frame_image(game, FrameBuilder(CAVES.art)).crop((100, 215, 220, 225)).getextrema()[0][1] > 200


def test_the_moai_hides_what_is_in_it_from_a_player_outside():
    entities = KINDS["moai"].at(8, 8), KINDS["hedjet"].at(9, 11, buried=True)
    game = uc.CaveGame(replace(HALL, entities=entities))
    assert not shows(FrameBuilder(CAVES.art).frame(game), "hedjet")
    game.player.body.place(9 * 16 + 8, 9 * 16 + 8)
    assert shows(FrameBuilder(CAVES.art).frame(game), "hedjet")


def test_the_tally_shows_the_loot_and_the_kiss():
    entities = KINDS["ruby"].at(9, 11), KINDS["damsel"].at(19, 11)
    game, builder = uc.CaveGame(replace(HALL, entities=entities)), FrameBuilder(CAVES.art)
    play(game, (0, 25))
    while game.player.x < 19 * 16 + 2:
        game.step(Button.RIGHT)
    play(game, (0, 10), (Button.UP, 2))
    assert game.phase == "tally"
    frames = [builder.frame(play(game, (0, 10))) for _ in range(12)]
    assert shows(frames[-1], "ruby")
    assert any(shows(frame, "kiss") for frame in frames)


def test_a_level_smaller_than_the_screen_is_drawn_on_black():
    image = frame_image(uc.CaveGame(drawn("<>")), FrameBuilder(CAVES.art, status=False))
    left, top, right, bottom = image.getbbox()
    assert (image.size, right - left, bottom - top) == ((320, 240), 64, 48)


def test_a_cave_smaller_than_the_view_is_centred():
    game = uc.CaveGame(drawn(" ".join(["#" * 8, "#......#", "#.<..>.#", "#" * 8])))
    width, height = game.level.width * 16, game.level.height * 16
    drawn_part = frame_image(game, FrameBuilder(CAVES.art, status=False)).getbbox()
    assert drawn_part == (160 - width // 2, 120 - height // 2, 160 + width // 2, 120 + height // 2)
    assert game.view().camera == (0, 0)
