import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from tests.platformer.drawn_caves import drawn
from undercroft.games.caves.draw.scenery import CaveScenery
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.parts import Definition, Entity
from undercroft.model.tiles import Tile

KINDS = CAVES.kinds
ROOM = drawn("<.... ..... ..... ..... .....")


def with_tile(level, number, x=3, y=3):
    cells = bytearray(level.cells)
    cells[y * level.width + x] = number
    return replace(level, cells=bytes(cells))


def cell_pixels(level, x=3, y=3):
    return np.asarray(level.picture().convert("RGB"))[y * 16 : y * 16 + 16, x * 16 : x * 16 + 16]


def png(colour, size=(16, 16)):
    file = io.BytesIO()
    Image.new("RGBA", size, colour).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize("look", CAVES.art.looks)
def test_every_tile_has_a_picture_unlike_the_others(look):
    room = replace(ROOM, area=look, seed="A")
    pictures = {
        tile.name: cell_pixels(with_tile(room, tile.id)).tobytes() for tile in CAVE_TILES.by_id.values()
    }
    # Outside its figure, a statue's block is gold like any other.
    del pictures["statue"]
    assert len(set(pictures.values())) == len(pictures)


@pytest.mark.parametrize("look", CAVES.art.looks)
def test_even_the_heart_of_the_ground_is_much_lighter_than_the_wall(look):
    room = replace(ROOM, area=look, seed="A")
    ground = replace(room, cells=bytes([CAVE_TILES.id(CAVES.art.looks[look].ground)]) * len(room.cells))
    air = replace(room, cells=bytes(len(room.cells)))
    assert np.mean(ground.picture().convert("L")) > 1.7 * np.mean(air.picture().convert("L"))


def test_every_kind_has_its_own_sprite_or_is_shown_by_a_tile():
    scenery = CaveScenery(ROOM, CAVES.art)
    figures = {name: scenery.figure(kind.at(1, 1)) for name, kind in KINDS.items()}
    assert {name for name, figure in figures.items() if figure is None} == CAVES.art.showing.unseen
    pictures = [figure.image.tobytes() for figure in figures.values() if figure]
    assert len({*pictures, CAVES.art.sprite("unknown").tobytes()}) == len(pictures) + 1


def test_every_creature_has_two_different_frames():
    for name, kind in KINDS.items():
        if kind.category in ("monster", "npc") and name != "frozen_caveman":
            names = {*CAVES.art.frame_names(name), *CAVES.art.frame_names(name, "slam")}
            assert len({CAVES.art.sprite(each).tobytes() for each in names}) >= 2, name


def test_buried_things_show_only_when_revealed():
    ruby = KINDS["ruby"].at(0, 0, buried=True)
    assert CaveScenery(ROOM, CAVES.art).figure(ruby) is None
    assert CaveScenery(ROOM, CAVES.art, reveal=True).figure(ruby).image is CAVES.art.sprite("ruby")


def test_a_lit_trap_glows_on_the_side_that_it_faces():
    left, right = (
        CaveScenery(ROOM, CAVES.art)
        .figure(KINDS["arrow_trap"].at(1, 1, lit=True, facing=side))
        .image.getbbox()
        for side in ("left", "right")
    )
    assert left[2] <= 8 <= right[0]


def test_equal_surroundings_share_their_tiles():
    first, second = (CaveScenery(ROOM, CAVES.art).tiles_at(ROOM.cells, 0, 2) for _ in range(2))
    assert [id(tile) for tile in first] == [id(tile) for tile in second]


def test_water_has_a_wave_only_under_the_open_air():
    level = drawn("<.# ~~~ ~~~")
    scenery = CaveScenery(level, CAVES.art)
    assert [bool(scenery.wave_at(level.cells, x, y)) for x, y in ((1, 2), (3, 2), (1, 3))] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(("ground", "look"), [("#", "mines"), ("%", "jungle"), ("&", "ice"), ("=", "temple")])
def test_a_custom_level_looks_like_its_ground(ground, look):
    assert CAVES.art.look_of(drawn(f"<. {ground * 2}")).name == look


def test_a_feature_that_has_a_look_wins_over_the_area():
    assert (
        CAVES.art.look_of(replace(ROOM, seed="A", area="jungle", features=("dark", "graveyard"))).name
        == "graveyard"
    )


def test_a_pack_kind_has_its_sprite_or_its_models_or_a_question_mark():
    definitions = {
        "slime": Definition(sprite=png("lime")),
        "viper": Definition(behaviour="snake", sprite=b"junk"),
    }
    scenery = CaveScenery(replace(ROOM, definitions=definitions), CAVES.art)
    slime, viper, stranger = (
        scenery.figure(Entity(kind, "monster", 1, 1)) for kind in ("slime", "viper", "x")
    )
    assert (slime.image.getpixel((0, 0)), slime.x, slime.y) == ((0, 255, 0, 255), 0, 0)
    assert viper.image is CAVES.art.sprite("snake_1")
    assert stranger.image is CAVES.art.sprite("unknown")


def test_a_pack_tile_has_its_sprite_or_its_models_or_one_that_suits_its_flags():
    def look(flags, definition):
        level = replace(ROOM, pack_tiles=(Tile(128, "?", "odd", flags),), definitions={"odd": definition})
        return cell_pixels(with_tile(level, 128)).tobytes()

    def builtin(name):
        return cell_pixels(with_tile(ROOM, CAVE_TILES.id(name))).tobytes()

    assert look(("solid",), Definition(sprite=png("red", (8, 8)))) == bytes([255, 0, 0]) * 256
    assert look(("solid",), Definition(behaviour="grave")) == builtin("grave")
    assert look(("climbable",), Definition()) == builtin("ladder")


@given(
    cells=st.lists(st.sampled_from(sorted(CAVE_TILES.by_id)), min_size=6, max_size=6),
    width=st.sampled_from([1, 2, 3, 6]),
    kind=st.sampled_from([*KINDS, "", "stranger"]),
    properties=st.dictionaries(
        st.sampled_from(["lit", "facing", "shop", "asleep", "buried", "wounds"]),
        st.booleans() | st.integers() | st.text(max_size=3),
    ),
)
def test_any_level_can_be_drawn(cells, width, kind, properties):
    level = replace(
        ROOM,
        width=width,
        height=6 // width,
        cells=bytes(cells),
        entrance=(0, 0),
        features=("dark",),
        entities=(Entity(kind, "prop", 0, 0, properties),),
    )
    assert level.picture(dark=True).size == (16 * width, 16 * level.height)
