from msgspec.structs import replace
from PIL import Image

from tests.platformer.drawn_caves import drawn
from undercroft.games.caves.draw.light import as_seen, darken
from undercroft.games.caves.style import CAVES

KINDS = CAVES.kinds
HALL = drawn("<" + "." * 39 + " " + "#" * 40)
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
#: The middle of the entrance.
X, Y = 24, 24


def seen(*entities, features=("dark",)):
    level = replace(HALL, features=features, entities=entities)
    return as_seen(Image.new("RGB", (level.width * 16, level.height * 16), WHITE), level, CAVES.pack)


def test_circles_have_hard_edges_and_do_not_add_up():
    image = darken(Image.new("RGB", (60, 40), WHITE), [(20, 20, 15), (30, 20, 15)], (100, 100, 255))
    assert {colour for _, colour in image.getcolors()} == {BLACK, (100, 100, 255)}
    assert [image.getpixel((x, 20)) != BLACK for x in (4, 5, 44, 45)] == [False, True, True, False]


def test_far_from_any_light_the_player_has_a_small_deep_blue_circle():
    image = seen()
    assert image.getpixel((X + 36, Y)) == (25, 25, 255)
    assert image.getpixel((X + 40, Y)) == BLACK


def test_beside_the_flares_the_light_is_white_and_wide():
    image = seen(KINDS["flare_crate"].at(1, 1))
    assert image.getpixel((X + 94, Y)) == WHITE
    assert image.getpixel((X + 98, Y)) == BLACK


def test_a_far_light_cuts_its_own_circle_in_the_same_tint():
    image = seen(KINDS["scarab"].at(30, 1))
    assert image.getpixel((30 * 16 + 8, Y)) == (25, 25, 255)
    assert image.getpixel((30 * 16 + 30, Y)) == BLACK


def test_a_lit_level_is_left_as_it_is():
    assert [colour for _, colour in seen(features=()).getcolors()] == [WHITE]


def test_lava_is_a_light():
    level = replace(drawn("<" + "." * 28 + "#L#"), features=("dark",))
    image = as_seen(Image.new("RGB", (level.width * 16, 48), WHITE), level, CAVES.pack)
    assert [image.getpixel((31 * 16 + 8 - away, Y)) != BLACK for away in (30, 34)] == [True, False]
