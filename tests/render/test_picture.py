import io

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

import undercroft as uc
from tests.games.dungeon.draw.scenes import ROOM, scene
from undercroft.model.errors import UndercroftError
from undercroft.model.proof import Proof
from undercroft.render.picture import CAPTION, MARGIN, contact_sheet, png_bytes
from undercroft.render.route import COLOURS
from undercroft.styles import style_named

LEVEL = scene(ROOM)
HALL = scene("............ " * 3)


def changed_by(proof, level=LEVEL):
    return ImageChops.difference(level.picture(), level.picture(proof=proof)).convert("RGB").getbbox()


def opened(data):
    return Image.open(io.BytesIO(data))


def test_a_file_is_twice_life_size_unless_told_otherwise():
    assert opened(png_bytes([LEVEL], style_named)).size == (160, 160)
    assert (
        opened(png_bytes([LEVEL], style_named, scale=1)).tobytes() == LEVEL.picture().convert("RGB").tobytes()
    )


def test_a_picture_is_opaque():
    assert LEVEL.picture().getchannel("A").getextrema() == (255, 255)


def test_a_route_shows_which_way_it_goes():
    image = HALL.picture(proof=Proof(status="finishable", route=tuple((x, 1) for x in range(12))))
    assert image.getpixel((8, 26))[:3] == COLOURS[0]
    assert image.getpixel((184, 26))[:3] == COLOURS[-1]


def test_a_trail_is_drawn_in_place_of_the_route():
    proof = Proof(status="finishable", route=((0, 0), (4, 4)), trail=((20, 40), (30, 40)))
    assert changed_by(proof) == (17, 37, 34, 44)


def test_a_leap_is_not_joined_up():
    image = HALL.picture(proof=Proof(status="finishable", route=((0, 1), (11, 1))))
    middle = 32, 0, 160, 48
    assert image.crop(middle) == HALL.picture().crop(middle)


def test_a_failed_proof_shades_what_was_reached():
    assert changed_by(Proof(status="impossible", reached=frozenset({(1, 1), (2, 1)}))) == (16, 16, 48, 32)
    assert changed_by(Proof(status="unknown")) is None


def test_a_contact_sheet_holds_each_picture_under_a_caption():
    sheet = contact_sheet([LEVEL, HALL, LEVEL], style_named)
    left, top = 80 + 2 * MARGIN, MARGIN + CAPTION
    assert sheet.crop((left, top, left + 192, top + 48)) == HALL.picture()
    assert len(sheet.crop((left, MARGIN, left + 192, top)).getcolors()) == 3
    assert opened(png_bytes([LEVEL, HALL, LEVEL], style_named)).size == sheet.size


@pytest.mark.parametrize(
    ("levels", "options", "message"),
    [
        ([], {}, "no levels"),
        ([LEVEL], {"scale": 0}, "scale is 0"),
        ([LEVEL], {"scale": 1.5}, "scale is 1.5"),
        ([LEVEL], {"scale": 10_000}, "smaller scale"),
        ([LEVEL] * 30_000, {}, "fewer levels"),
        ([LEVEL], {"proofs": [None, None]}, "2 proofs for 1"),
    ],
)
def test_what_cannot_be_drawn_is_refused(levels, options, message):
    with pytest.raises(UndercroftError, match=message):
        png_bytes(levels, style_named, **options)


@pytest.mark.parametrize(("depth", "branch"), [*((depth, 0) for depth in range(1, 27)), (12, 1)])
def test_every_floor_of_a_run_can_be_drawn(depth, branch):
    floor = uc.generate("dungeon", 7, depth=depth, branch=branch)
    assert len(floor.picture().getcolors(4096)) > 20


def test_darkness_dims_a_dark_cave_and_leaves_a_dungeon_alone():
    cave = uc.generate("caves", 7, depth=3, force=["dark"])
    lit, unlit = (ImageStat.Stat(cave.picture(dark=dark).convert("L")).mean[0] for dark in (False, True))
    assert unlit < lit / 2
    assert LEVEL.picture(dark=True) == LEVEL.picture()


@pytest.mark.parametrize(
    ("side", "count", "scale", "advice"),
    [
        (1024, 1, None, "Save the level as a text"),
        (300, 1, 4, "Use a smaller scale"),
        (600, 4, None, "Draw fewer"),
    ],
)
def test_too_large_a_picture_is_refused_before_it_is_drawn(monkeypatch, side, count, scale, advice):
    monkeypatch.delattr("undercroft.render.picture.scenery_of")
    level = replace(LEVEL, width=side, height=side, cells=bytes(side * side))
    with pytest.raises(UndercroftError, match=f"pixels. {advice}"):
        png_bytes([level] * count, style_named, scale=scale)
