import numpy as np
import pytest

import undercroft as uc
from tests.games.caves.play.scenes import drawn
from undercroft.games.caves.draw.dawn import ARRIVAL, dawn_blits
from undercroft.games.caves.draw.frame import FrameBuilder, paint
from undercroft.games.caves.draw.scenery import LAYERS, CaveScenery
from undercroft.games.caves.style import CAVES

GRASS = CAVES.art.palette["k"]


def layer(level, name, x, y):
    tiles = CaveScenery(level, CAVES.art).tiles_at(level.cells, x, y)
    return tiles[[each.name for each in LAYERS].index(name)]


def has_grass(image):
    return image is not None and GRASS in [colour for _, colour in image.getcolors()]


def test_grass_grows_in_the_jungle_but_not_under_water_or_in_the_temple():
    earth = uc.generate("caves", 1).tileset.by_name["earth"].glyph
    picture = "<.~~ ..~~ ####".replace("#", earth)
    jungle, temple = (drawn(picture, {"area": area}) for area in ("jungle", "temple"))
    grassy = [has_grass(layer(level, "trim", x, 3)) for level, x in ((jungle, 1), (jungle, 4), (temple, 1))]
    assert grassy == [True, False, False]


def test_water_darkens_with_depth():
    level = drawn("<.. " + "#~# " * 12 + "###")
    top, middle, bottom = (np.median(np.asarray(layer(level, "backdrop", 2, y))[..., 2]) for y in (3, 7, 12))
    assert top > middle > bottom


def test_in_the_dark_the_player_keeps_his_colours():
    game = uc.CaveGame(drawn("..... ..<.. #####", {"features": ("dark",)}))
    for _ in range(10):
        game.step()
    frame = FrameBuilder(CAVES.art).frame(game)
    [(sprite, x, y)] = frame.untinted
    shown, own = (
        np.asarray(paint(frame).crop((x, y, x + sprite.width, y + sprite.height))),
        np.asarray(sprite),
    )
    opaque = own[..., 3] == 255
    assert frame.tint[0] < 50 and (shown[opaque] == own[opaque][:, :3]).all()


@pytest.mark.parametrize(("damsels", "money"), [(0, 0), (1, 50_000), (16, 9_000_000)])
def test_the_ending_shows_each_damsel_on_the_screen(damsels, money):
    hers = [id(CAVES.art.sprite(name, True)) for name in CAVES.art.frame_names("damsel")]
    for age in range(0, 4 * ARRIVAL, 7):
        places = {x for image, x, _ in dawn_blits(CAVES.art, age, damsels, money) if id(image) in hers}
        assert len(places) == damsels and all(0 < x < 300 for x in places)
