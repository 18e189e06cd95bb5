import json
import uuid

import jsonschema
import pytest
from msgspec.structs import replace
from PIL import Image

import undercroft as uc
from tests.formats.builtin import save
from tests.formats.scenes import AWKWARD, CAVE, FLOOR, NoFigures, entity, no_warnings
from undercroft.render.picture import BACKGROUND, draw_level


@pytest.fixture(scope="module", params=["dungeon", "caves"])
def exported(request, tmp_path_factory):
    levels = [FLOOR, uc.generate("dungeon", 7, depth=6)] if request.param == "dungeon" else [CAVE, AWKWARD]
    path = tmp_path_factory.mktemp("ldtk") / "world.ldtk"
    save(levels, path)
    return levels, path, json.loads(path.read_text("utf-8"))


def objects_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from objects_in(item)


def layer(level, name):
    return next(each for each in level["layerInstances"] if each["__identifier"] == name)


def test_export_then_load_gives_the_same_levels(exported):
    levels, path, _ = exported
    with no_warnings():
        assert [level.fingerprint for level in uc.load_all(path)] == [level.fingerprint for level in levels]


def test_the_project_fits_ldtks_schema(samples, tmp_path):
    schema = json.loads((samples / "ldtk/JSON_SCHEMA.json").read_text("utf-8"))
    for levels in ([FLOOR], [CAVE, AWKWARD]):
        save(levels, tmp_path / "a.ldtk")
        jsonschema.Draft7Validator(schema).validate(json.loads((tmp_path / "a.ldtk").read_text("utf-8")))


def test_ids_are_unique_and_every_reference_holds(exported):
    _, _, project = exported
    everything = list(objects_in(project))
    by_uid = {each["uid"]: each for each in everything if "uid" in each}
    assert len(by_uid) == sum("uid" in each for each in everything)
    assert max(by_uid) < project["nextUid"]
    iids = [project["dummyWorldIid"], *(each["iid"] for each in everything if "iid" in each)]
    assert len(set(map(uuid.UUID, iids))) == len(iids)
    for each in everything:
        for key in ("defUid", "layerDefUid"):
            assert key not in each or by_uid[each[key]]["identifier"] == each["__identifier"]
        for key in ("tilesetUid", "tilesetId", "tilesetDefUid", "__tilesetDefUid"):
            assert each.get(key) is None or "relPath" in by_uid[each[key]]
        assert "identifier" not in each or (
            each["identifier"].isidentifier() and each["identifier"].isascii()
        )
        for value in each.get("realEditorValues", ()):
            assert value == {"id": f"V_{each['__type']}", "params": [each["__value"]]}
    for group in (project["levels"], project["defs"]["entities"], project["defs"]["layers"]):
        assert len({each["identifier"] for each in group}) == len(group)


def test_layers_agree_with_the_level_and_its_picture(exported):
    levels, path, project = exported
    [tileset] = project["defs"]["tilesets"]
    atlas = Image.open(path.with_name(tileset["relPath"]))
    assert atlas.size == (tileset["pxWid"], tileset["pxHei"])
    for level, part in zip(levels, project["levels"], strict=True):
        assert [each["layerDefUid"] for each in part["layerInstances"]] == [
            d["uid"] for d in project["defs"]["layers"]
        ]
        assert {each["levelId"] for each in part["layerInstances"]} == {part["uid"]}
        assert layer(part, "terrain")["intGridCsv"] == [number + 1 for number in level.cells]
        assert [each["__grid"] for each in layer(part, "entities")["entityInstances"]] == [
            [e.x, e.y] for e in level.entities
        ]
        drawn = Image.new("RGB", (part["pxWid"], part["pxHei"]), BACKGROUND)
        for tile in (tile for each in reversed(part["layerInstances"]) for tile in each["gridTiles"]):
            (x, y), (left, top) = tile["px"], tile["src"]
            assert tile["d"] == [x // 16 + y // 16 * level.width]
            assert tile["t"] == left // 16 + top // 16 * tileset["__cWid"]
            piece = atlas.crop((left, top, left + 16, top + 16))
            drawn.paste(piece, (x, y), piece)
        assert drawn.tobytes() == draw_level(level, NoFigures(level)).convert("RGB").tobytes()


@pytest.fixture
def project(tmp_path):
    CAVE.save(tmp_path / "a.ldtk")
    return json.loads((tmp_path / "a.ldtk").read_text("utf-8"))


def load(project, folder):
    (folder / "a.ldtk").write_text(json.dumps(project))
    return uc.load(folder / "a.ldtk")


def test_an_edited_level_in_a_file_of_its_own(project, tmp_path):
    [part] = project["levels"]
    layer(part, "terrain")["intGridCsv"][15] = CAVE.tileset.id("ice") + 1
    layer(part, "doors")["entityInstances"][1]["px"][0] += 16
    new = {"__identifier": "Bat", "px": [56, 32], "__pivot": [0.5, 1], "width": 16, "height": 16}
    layer(part, "entities")["entityInstances"].append(new)
    (tmp_path / "one.ldtkl").write_text(json.dumps(part))
    part |= {"layerInstances": None, "externalRelPath": "one.ldtkl"}
    level = load(project, tmp_path)
    assert (level.tile_at(1, 1).name, level.tile_at(12, 5).name, level.exit) == ("ice", "exit", (12, 5))
    assert level.entities == (*CAVE.entities, entity("bat", "monster", 3, 1))


def test_what_cannot_be_understood_is_named(project, tmp_path):
    grid = layer(project["levels"][0], "terrain")["intGridCsv"]
    grid[15] = 99
    with pytest.raises(uc.UndercroftError, match=r"'Depth_1': The value 99 at \(1, 1\)"):
        load(project, tmp_path)
    grid.pop()
    with pytest.raises(uc.UndercroftError, match="holds 111 values"):
        load(project, tmp_path)


def test_packs_that_give_one_id_to_different_tiles(tmp_path):
    other = replace(
        AWKWARD, pack_tiles=tuple(replace(tile, name=tile.name * 2) for tile in AWKWARD.pack_tiles)
    )
    save([AWKWARD, other], tmp_path / "a.ldtk")
    assert uc.load_all(tmp_path / "a.ldtk") == [AWKWARD, other]


def test_a_project_has_one_style(tmp_path):
    with pytest.raises(uc.UndercroftError, match="one style"):
        save([FLOOR, CAVE], tmp_path / "a.ldtk")


def restyled(value, style):
    """Every identifier, as the editor rewrites them."""
    if isinstance(value, list):
        return [restyled(each, style) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: style(each) if key in ("identifier", "__identifier") else restyled(each, style)
        for key, each in value.items()
    }


@pytest.mark.parametrize("style", [str.upper, str.lower, lambda name: name[0].upper() + name[1:]])
@pytest.mark.parametrize(
    "level", [FLOOR, CAVE, AWKWARD, replace(CAVE, entities=(entity("BigBat", "monster", 1, 1, wingSpan=2),))]
)
def test_every_identifier_style_gives_the_same_level(tmp_path, level, style):
    level.save(tmp_path / "a.ldtk")
    project = json.loads((tmp_path / "a.ldtk").read_text("utf-8"))
    with no_warnings():
        assert load(restyled(project, style), tmp_path) == level


@pytest.mark.parametrize("keys", [["pxOffsetX"], ["__pxTotalOffsetX"], ["pxOffsetX", "__pxTotalOffsetX"]])
def test_layers_are_moved_by_their_offsets(project, tmp_path, keys):
    [part] = project["levels"]
    layer(part, "doors").update(dict.fromkeys(keys, 16))
    level = load(project, tmp_path)
    assert (level.entrance, level.exit) == ((3, 2), (12, 5))
    layer(part, "terrain").update(dict.fromkeys(keys, 16))
    with pytest.warns(uc.FormatWarning, match="outside the map: 8 tiles"):
        assert (load(project, tmp_path).tiles[6, 1:] == CAVE.tiles[6, :-1]).all()


def test_an_empty_level_and_a_hidden_copy_of_the_entities_are_left_out(project, tmp_path):
    [part] = project["levels"]
    blank = {"intGridCsv": [0] * 112, "gridTiles": [], "entityInstances": []}
    new = part | {"identifier": "New", "layerInstances": [each | blank for each in part["layerInstances"]]}
    project["levels"].insert(0, new)
    part["layerInstances"].append(layer(part, "entities") | {"__identifier": "spare", "visible": False})
    with pytest.warns(uc.FormatWarning) as caught:
        assert load(project, tmp_path) == CAVE
    assert [str(each.message).removeprefix(f"{tmp_path / 'a.ldtk'}: ").split(".")[0] for each in caught] == [
        "the level 'Depth_1': Left out the hidden layer 'spare'",
        "Left out the empty level 'New'",
    ]
    project["levels"].pop()
    with pytest.raises(uc.UndercroftError, match="Every level of the project is empty"):
        load(project, tmp_path)


@pytest.mark.parametrize(("written", "read"), [(0.123, 0.123456), (0.5, 0.5)])
def test_a_float_keeps_the_places_that_the_editor_rounds_away(tmp_path, written, read):
    replace(CAVE, entities=(entity("bat", "monster", 1, 1, speed=0.123456),)).save(tmp_path / "a.ldtk")
    text = (tmp_path / "a.ldtk").read_text("utf-8").replace('"__value":0.123456', f'"__value":{written}')
    assert load(json.loads(text), tmp_path).entities[0].properties["speed"] == read
