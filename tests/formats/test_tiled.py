"""Exports, as real consumers see them, and as Tiled saves them again."""

import base64
import gzip
import json
import struct
import sys
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
import pytmx
from PIL import Image

import undercroft as uc
from tests.formats.scenes import AWKWARD, CAVE, FLOOR, NoFigures, no_warnings
from tests.formats.tiled_tools import Edit, needs_tiled, run
from undercroft.render.picture import BACKGROUND, draw_level

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


@pytest.fixture(scope="module", params=["dungeon", "caves", "awkward"])
def exported(request, tmp_path_factory):
    """A level and its TMX file, with a TMJ beside it, in a folder that has since been moved."""
    level = AWKWARD if request.param == "awkward" else uc.generate(request.param, 7, depth=6)
    folder = tmp_path_factory.mktemp("old")
    for name in ("my level & co.tmx", "my level & co.tmj"):
        level.save(folder / name)
    return level, folder.rename(folder.with_name(f"moved-{request.param}")) / "my level & co.tmx"


def test_export_then_load_gives_the_same_level(exported):
    level, path = exported
    with no_warnings():
        assert uc.load(path) == uc.load(path.with_suffix(".tmj")) == level
        assert uc.load(path).fingerprint == level.fingerprint


def test_pytmx_agrees_cell_by_cell_and_object_by_object(exported):
    level, path = exported
    tiled = pytmx.TiledMap(str(path))
    for x, y, gid in tiled.get_layer_by_name("terrain"):
        found, tile = tiled.get_tile_properties_by_gid(gid), level.tile_at(x, y)
        assert (found["type"], found["solid"]) == (tile.name, "solid" in tile.flags)
    things = tiled.get_layer_by_name("entities")
    assert [(each.type, each.category, each.x / 16, each.y / 16) for each in things] == [
        (each.kind, each.category, each.x, each.y) for each in level.entities
    ]
    if level is not AWKWARD:
        assert all(
            e.properties.items() <= o.properties.items() for e, o in zip(level.entities, things, strict=True)
        )
    assert [(each.type, each.x / 16, each.height / 16) for each in tiled.get_layer_by_name("rooms")] == [
        (each.kind, each.x, each.height) for each in level.rooms
    ]
    assert [(each.x / 16, each.y / 16) for each in tiled.get_layer_by_name("doors")] == [
        level.entrance,
        level.exit,
    ]


@pytest.mark.parametrize("extension", [".tmx", ".tmj"])
def test_arcade_agrees_cell_by_cell_and_object_by_object(exported, extension):
    import pyglet

    pyglet.options.shadow_window = False
    import arcade

    level, path = exported
    tiled = arcade.load_tilemap(
        path.with_suffix(extension), lazy=True, hit_box_algorithm=arcade.hitbox.algo_bounding_box
    )

    def cell(sprite):
        return round(sprite.center_x - sprite.width / 2) / 16, level.height - round(
            sprite.center_y + sprite.height / 2
        ) / 16

    assert {cell(each): each.properties["name"] for each in tiled.sprite_lists["terrain"]} == {
        (x, y): level.tile_at(x, y).name for x in range(level.width) for y in range(level.height)
    }
    assert [(each.properties["class"], *cell(each)) for each in tiled.sprite_lists["entities"]] == [
        (each.kind, each.x, each.y) for each in level.entities
    ]


@needs_tiled
def test_tiled_converts_each_format_to_the_other_with_nothing_changed(exported):
    level, path = exported
    run("tiled", "--export-map", "json", path, path.with_name("resaved.json"))
    run("tiled", "--export-map", "tmx", path.with_suffix(".tmj"), path.with_name("resaved.tmx"))
    with no_warnings():
        assert uc.load(path.with_name("resaved.json")) == uc.load(path.with_name("resaved.tmx")) == level


@needs_tiled
def test_tmxrasterizers_picture_matches_ours(exported):
    level, path = exported

    def differs(ours, *options):
        run("tmxrasterizer", *options, path, path.with_name("raster.png"))
        theirs = Image.new("RGBA", ours.size, BACKGROUND)
        theirs.alpha_composite(Image.open(path.with_name("raster.png")).convert("RGBA"))
        # Qt and Pillow round a blend differently.
        return (np.abs(np.asarray(ours, int) - np.asarray(theirs, int)) > 3).any(axis=2)

    assert not differs(draw_level(level, NoFigures(level)), "--hide-layer", "entities").any()
    # A sprite that overhangs its cell is nudged into it, so the whole picture is only near.
    if level is not AWKWARD:
        with_sprites, without = differs(level.picture()), differs(level.picture(), "--hide-layer", "entities")
        assert with_sprites.mean() < min(without.mean(), 0.03)


def reencode(edit, encoding, compression):
    for layer in edit.root.iter("layer"):
        gids, data = edit.gids(layer.get("name")), layer.find("data")
        data.clear()
        if encoding == "xml":
            data.extend(ElementTree.Element("tile", gid=str(gid)) for gid in gids)
        else:
            data.attrib = {"encoding": encoding} | ({"compression": compression} if compression else {})
            data.text = base64.b64encode(PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))).decode()


@needs_tiled
@pytest.mark.parametrize(("encoding", "compression"), [("xml", ""), *(("base64", name) for name in PACKERS)])
def test_each_layer_encoding_with_flipped_tiles(tmp_path, encoding, compression):
    edit = Edit(FLOOR, tmp_path)
    for bit in (29, 30, 31):
        edit.paint(bit - 29, 0, edit.gid("wall") | 1 << bit)
    edit.object("rat").set("gid", str(int(edit.object("rat").get("gid")) | 1 << 31))
    reencode(edit, encoding, compression)
    for format, name in (("tmx", "resaved.tmx"), ("json", "resaved.tmj")):
        run("tiled", "--export-map", format, edit.save(), tmp_path / name)
        assert compression in (tmp_path / name).read_text()
        with no_warnings():
            assert uc.load(tmp_path / name) == FLOOR


@needs_tiled
def test_an_external_tileset_in_either_format(tmp_path):
    edit = Edit(CAVE, tmp_path)
    tileset = edit.root.find("tileset")
    del tileset.attrib["firstgid"]
    ElementTree.ElementTree(tileset).write(tmp_path / "draft.tsx")
    (tmp_path / "sets").mkdir()
    for format, name in (("tsx", "sets/tiles.tsx"), ("json", "sets/tiles.tsj")):
        run("tiled", "--export-tileset", format, tmp_path / "draft.tsx", tmp_path / name)
        tileset.clear()
        tileset.attrib = {"firstgid": "1", "source": name}
        run("tiled", "--export-map", "json", edit.save(), tmp_path / "resaved.tmj")
        assert json.loads((tmp_path / "resaved.tmj").read_text())["tilesets"][0]["source"] == name
        assert edit.load() == uc.load(tmp_path / "resaved.tmj") == CAVE
    (tmp_path / name).unlink()
    with pytest.raises(uc.UndercroftError, match=r"the tileset 'sets/tiles\.tsj': There is no file"):
        edit.load()


@needs_tiled
def test_an_infinite_map(tmp_path):
    edit = Edit(CAVE, tmp_path)
    edit.root.set("infinite", "1")
    for data in edit.root.iter("data"):
        ElementTree.SubElement(data, "chunk", x="-5", y="14", width="14", height="8").text = data.text
        data.text = None
    for layer in edit.root.iter("objectgroup"):
        layer.attrib |= {"offsetx": "-80", "offsety": "224"}
    run("tiled", "--export-map", "json", edit.save(), tmp_path / "resaved.tmj")
    assert "chunks" in (tmp_path / "resaved.tmj").read_text()
    with no_warnings():
        assert edit.load() == uc.load(tmp_path / "resaved.tmj") == CAVE


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj", "a.ldtk"])
def test_an_export_is_the_same_each_time_and_stays_in_its_folder(tmp_path, name):
    def written(level):
        level.save(tmp_path / name)
        return {path.name: path.read_bytes() for path in tmp_path.rglob("*")}

    first = written(AWKWARD)
    assert first == written(uc.load(tmp_path / name))
    assert set(first) - {f"{name}.sprites.png"} == {name, f"{name}.tiles.png"}
