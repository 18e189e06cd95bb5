"""Levels in a user's tileset. Each tile of the sets made here shows its own pattern, as 3 x 3 blocks."""

import json
import shutil
from collections import Counter
from contextlib import suppress
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import pytmx
from click.testing import CliRunner
from PIL import Image

import undercroft as uc
from fuzz.fuzz_tilesets import TARGETS
from fuzz.target import reworded
from tests.formats.tiled_tools import needs_tiled, run
from undercroft.cli.commands.convert import convert
from undercroft.cli.commands.generate import generate
from undercroft.model.parts import Entity

pytestmark = pytest.mark.filterwarnings("error::undercroft.FormatWarning")

SIDE, BLOCK = 24, 8
SAND, ROCK, GREEN, BLUE = (230, 200, 120), (90, 60, 40), (0, 255, 0), (0, 0, 255)
AROUND = [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]
PLACES = {"corner": (1, 3, 5, 7), "edge": (0, 2, 4, 6), "mixed": range(8)}
#: Tiles 0 and 1 are plain green and blue, and the terrain's follow.
TERRAINS = '[tiles]\nsolid = "Rock"\ndefault = "Sand"\n'
DESERT = Path("/usr/share/doc/tiled/examples/desert.tsx")


def art(folder, text=TERRAINS, kind="corner", keep=lambda pattern: True, **fields):
    patterns = []
    for colours in product((1, 2), repeat=len(PLACES[kind])):
        pattern = dict(zip(PLACES[kind], colours, strict=True))
        patterns += [[pattern.get(place, 0) for place in range(8)]] * keep(colours)
    image = Image.new("RGB", (2 + 16 * (SIDE + 3), 2 + 17 * (SIDE + 3)), "red")
    for number, look in enumerate([GREEN, BLUE, *patterns]):
        tile = Image.new("RGB", (3, 3), look if number < 2 else ROCK if 2 in look else SAND)
        for place, colour in zip(AROUND, look if number >= 2 else (), strict=False):
            if colour:
                tile.putpixel(place, ROCK if colour == 2 else SAND)
        corner = 2 + number % 16 * (SIDE + 3), 2 + number // 16 * (SIDE + 3)
        image.paste(tile.resize((SIDE, SIDE), Image.Resampling.NEAREST), corner)
    folder.mkdir(exist_ok=True)
    image.save(folder / "sheet.png")
    tiles = [{"tileid": number, "wangid": pattern} for number, pattern in enumerate(patterns, 2)]
    terrains = {
        "name": "Land",
        "type": kind,
        "colors": [{"name": "Sand"}, {"name": "Rock"}],
        "wangtiles": tiles,
    }
    sheet = {"name": "tiles", "tilewidth": SIDE, "tileheight": SIDE, "margin": 2, "spacing": 3}
    sheet |= {"type": "tileset", "image": "sheet.png", "wangsets": [terrains], **fields}
    (folder / "sheet.tsj").write_text(json.dumps(sheet))
    (folder / "art.toml").write_text(f'tileset = "sheet.tsj"\n{text}')
    return folder / "art.toml"


def drawn(rows, *entities):
    rows = rows.split()
    cells = bytes({"#": 0, ".": 2, "<": 8, "+": 18}[glyph] for row in rows for glyph in row)
    y, x = divmod(cells.index(8), len(rows[0]))
    size = {"width": len(rows[0]), "height": len(rows)}
    return uc.Level(
        style="dungeon", area="sewers", cells=cells, entrance=(x, y), exit=None, entities=entities, **size
    )


def pixels(level, tileset):
    level.save(tileset.parent / "level.png", tileset=tileset)
    return np.asarray(Image.open(tileset.parent / "level.png"))


def centres(picture):
    return picture[SIDE // 2 :: SIDE, SIDE // 2 :: SIDE]


SCENE = drawn("####### #<..#.# #.#...# #..#.## #.....#")


@pytest.fixture(scope="module")
def levels():
    return [uc.generate("dungeon", 42, size=4), uc.generate("caves", 42)]


@pytest.mark.parametrize("extension", ["tmx", "tmj"])
def test_levels_share_one_tileset_and_read_back_equal_after_a_move(levels, tmp_path, extension):
    # What the tileset says of its own tiles must not be taken for the level's terrain or entities.
    says = [{"name": "solid", "type": "bool", "value": True}]
    tiles = [{"id": number, "type": "wall", "properties": says} for number in range(18)]
    (tmp_path / "a/maps").mkdir(parents=True)
    tileset = art(
        tmp_path / "a/art",
        TERRAINS + "[entities]\nmonster = 0\nitem = false",
        tiles=tiles,
        objectalignment="center",
    )
    for level in levels:
        level.save(tmp_path / f"a/maps/{level.style}.{extension}", tileset=tileset)
    shutil.move(tmp_path / "a", tmp_path / "b")
    for level in levels:
        file = tmp_path / f"b/maps/{level.style}.{extension}"
        assert '"../art/sheet.tsj"' in file.read_text()
        assert uc.load(file) == level


def test_a_corner_set_draws_every_cell_whole_even_one_alone(tmp_path):
    picture = pixels(SCENE, art(tmp_path))
    wanted = np.where(SCENE.mask("solid")[..., None], ROCK, SAND)
    assert picture.shape == (5 * SIDE, 7 * SIDE, 3)
    for dx, dy in product((SIDE // 2 - BLOCK, SIDE // 2 + BLOCK - 1), repeat=2):
        assert (picture[dy::SIDE, dx::SIDE] == wanted).all()


@pytest.mark.parametrize("kind", PLACES)
def test_within_cells_a_wall_shows_rock_only_towards_other_walls(tmp_path, kind):
    picture = pixels(
        SCENE,
        art(
            tmp_path,
            'corners = "inside"\n' + TERRAINS.replace('"Rock"', '{ terrain = "Rock", alone = 1 }'),
            kind,
        ),
    )
    solid = np.pad(SCENE.mask("solid"), 1, "edge")
    for y, x in product(range(SCENE.height), range(SCENE.width)):
        blocks = picture[y * SIDE : (y + 1) * SIDE : BLOCK, x * SIDE : (x + 1) * SIDE : BLOCK]
        near = solid[y : y + 3, x : x + 3]
        joined = {
            (a, b): near[1, 1] & near[b, a] & near[1, a] & near[b, 1]
            for a, b in map(AROUND.__getitem__, PLACES[kind])
        }
        for (a, b), is_joined in joined.items():
            is_alone = near[1, 1] and not any(joined.values())
            assert tuple(blocks[b, a]) == (BLUE if is_alone else ROCK if is_joined else SAND)


@pytest.mark.parametrize("kind", ["edge", "mixed"])
def test_an_incomplete_set_never_hides_a_wall_or_invents_one(tmp_path, kind):
    picture = pixels(
        SCENE, art(tmp_path, kind=kind, keep=lambda colours: colours.count(1) in (0, 1, len(colours)))
    )
    assert (centres(picture) == np.where(SCENE.mask("solid")[..., None], ROCK, SAND)).all()


def test_within_cells_a_wall_that_joins_nothing_is_plain_rock(tmp_path):
    picture = pixels(drawn("<.... .###. ....."), art(tmp_path, 'corners = "inside"\n' + TERRAINS))
    assert (picture[SIDE : 2 * SIDE, SIDE : 4 * SIDE] == ROCK).all()


def test_a_corner_set_with_no_diagonals_keeps_the_walls(tmp_path):
    picture = pixels(SCENE, art(tmp_path, keep=lambda colours: colours not in ((1, 2, 1, 2), (2, 1, 2, 1))))
    for dx, dy in product((SIDE // 2 - BLOCK, SIDE // 2 + BLOCK - 1), repeat=2):
        assert (picture[dy::SIDE, dx::SIDE][SCENE.mask("solid")] == ROCK).all()


def test_tiles_are_chosen_by_their_probability_and_their_place_alone(tmp_path):
    odds = [{"id": 0, "probability": 0.25}, {"id": 2, "probability": 0}]
    tileset = art(tmp_path, "[tiles]\ndefault = { one_of = [2, 0, 1] }", tiles=odds)
    first = centres(pixels(drawn("<" + "." * 39 + (" " + "." * 40) * 39), tileset))
    counts = Counter(map(tuple, first.reshape(-1, 3)))
    assert counts.keys() == {GREEN, BLUE}
    assert 270 < counts[GREEN] < 370
    assert (centres(pixels(drawn("<" + "#" * 39 + (" " + "." * 40) * 39), tileset)) == first).all()


def test_a_name_comes_before_a_flag_and_a_property_before_a_kind(tmp_path):
    text = """[tiles]
        solid = 17
        door = [17, "sign"]
        default = 2
        [entities]
        item = 0
        "bell[pitch=high]" = 1
        horn = false"""
    things = [
        Entity("bell", "item", 3, 0, {"pitch": "high"}),
        Entity("bell", "item", 4, 0),
        Entity("horn", "item", 5, 0),
    ]
    picture = pixels(
        drawn("#+<... ###### ######", *things), art(tmp_path, text, tiles=[{"id": 1, "class": "sign"}])
    )
    assert list(map(tuple, centres(picture)[0])) == [ROCK, BLUE, SAND, BLUE, GREEN, SAND]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[tiles]\nsolid = "Rock"', "does not say what draws 'floor', 'entrance'"),
        ('[tiles]\ndefault = "Rok"', "Unknown terrain or class 'Rok'"),
        ("[tiles]\ndefault = 272", "no tile 272. Its ids run from 0 to 271"),
        ("[tiles]\ndefault = -1", "no tile -1"),
        ("[tiles]\ndefault = true", "cannot draw"),
        ("[tiles]\ndefault = [0, 0, 0, 0, 0, 0, 0, 0, 0]", "over 8 layers"),
        ('[entities]\nitem = "Rock"', "An entity is one tile"),
        ("[tile]", "unknown field `tile`"),
        ("solid: Rock", "not TOML"),
        ("#" * 2**16, "larger than the limit"),
    ],
    ids=lambda text: text[:24],
)
def test_a_faulty_file_is_refused_and_nothing_is_written(tmp_path, text, message):
    with pytest.raises(uc.UndercroftError, match=message):
        SCENE.save(tmp_path / "level.tmx", tileset=art(tmp_path / "art", text))
    assert [each.name for each in tmp_path.iterdir()] == ["art"]


def test_what_cannot_use_a_tileset_says_so(tmp_path):
    tileset = art(tmp_path)
    for name, given, message in [
        ("level.ldtk", tileset, "cannot use a tileset"),
        ("sheet.png", tileset, "a part of the tileset"),
        ("level.tmx", tmp_path / "sheet.tsj", "Give a TOML file"),
    ]:
        with pytest.raises(uc.UndercroftError, match=message):
            SCENE.save(tmp_path / name, tileset=given)
    with pytest.warns(uc.FormatWarning, match="'soild' draws nothing. Did you mean 'solid'"):
        SCENE.save(tmp_path / "level.tmx", tileset=art(tmp_path, TERRAINS + "soild = 0"))


def test_the_commands_take_a_tileset(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flag = ["--tileset", str(art(tmp_path))]
    made = CliRunner().invoke(generate, ["caves", "--seed", "1", "--depth", "1-2", "-o", "a.tmj", *flag])
    assert made.output.split() == ["a-01.tmj", "a-02.tmj"]
    assert json.loads(Path("a-02.tmj").read_text())["tilewidth"] == SIDE
    CliRunner().invoke(convert, ["a-02.tmj", "a.png", *flag])
    assert Image.open("a.png").width == uc.load("a-02.tmj").width * SIDE


@needs_tiled
@pytest.mark.parametrize("kind", ["corner", "mixed"])
def test_tiled_draws_what_we_draw_and_saves_what_we_read(levels, tmp_path, kind):
    tileset = art(
        tmp_path, TERRAINS + "[entities]\ndefault = false\nmonster = 0", kind, objectalignment="top"
    )
    level = levels[0]
    level.save(tmp_path / "level.tmx", tileset=tileset)
    run("tmxrasterizer", tmp_path / "level.tmx", tmp_path / "theirs.png")
    theirs, rim = (
        np.asarray(Image.open(tmp_path / "theirs.png").convert("RGB")),
        SIDE // 2 * (kind == "corner"),
    )
    assert (theirs[rim : -rim or None, rim : -rim or None] == pixels(level, tileset)).all()
    run("tiled", "--export-map", "json", "--embed-tilesets", tmp_path / "level.tmx", tmp_path / "again.tmj")
    assert uc.load(tmp_path / "again.tmj") == level


@pytest.mark.skipif(not DESERT.exists(), reason="Tiled's examples are not installed")
def test_tileds_own_desert_set_serves(levels, tmp_path):
    (tmp_path / "art.toml").write_text(f'tileset = "{DESERT}"\n[tiles]\nsolid = "Brick"\ndefault = "Desert"')
    levels[1].save(tmp_path / "level.tmx", tileset=tmp_path / "art.toml")
    theirs = pytmx.TiledMap(str(tmp_path / "level.tmx"))
    used = {
        theirs.tiledgidmap[gid] - theirs.tilesets[-1].firstgid for _, _, gid in theirs.layers[0].iter_data()
    }
    assert {0, 1, 2, 8, 9, 10, 16, 17, 18, 19, 20, 27, 28, 29} <= used
    assert 45 not in used, "its probability is 0"
    assert uc.load(tmp_path / "level.tmx") == levels[1]


@pytest.mark.filterwarnings("ignore::undercroft.FormatWarning")
@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_a_damaged_file_draws_or_is_refused(target):
    for sample in target.samples():
        target.parse(sample)
        for seed in range(60):
            with suppress(uc.UndercroftError):
                target.parse(reworded(sample, seed))
