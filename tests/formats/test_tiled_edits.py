"""What a designer does to an exported map, and the level that it gives."""

import copy
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

import undercroft as uc
from tests.formats.scenes import CAVE, FLOOR, entity, no_warnings
from tests.formats.tiled_tools import Edit, needs_tiled, run
from undercroft.formats.faults import FormatWarning


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    return {level.style: Edit(level, tmp_path_factory.mktemp("edits")) for level in (FLOOR, CAVE)}


@pytest.fixture
def floor(exports):
    return copy.deepcopy(exports["dungeon"])


@pytest.fixture
def cave(exports):
    return copy.deepcopy(exports["caves"])


def changes(old, new):
    cells = ((x, y) for y in range(old.height) for x in range(old.width))
    return {cell: new.tile_at(*cell).name for cell in cells if old.tile_at(*cell) != new.tile_at(*cell)}


def set_property(element, name, value, kind="string"):
    properties = element.find("properties")
    if properties is None:
        properties = ElementTree.SubElement(element, "properties")
    for old in properties.findall(f"property[@name='{name}']"):
        properties.remove(old)
    ElementTree.SubElement(properties, "property", name=name, type=kind, value=value)


@needs_tiled
def test_a_map_edited_and_saved_by_tiled_is_proved_afresh(floor):
    floor.paint(6, 2, "wall")
    run("tiled", "--export-map", "json", floor.save(), floor.path.with_suffix(".tmj"))
    assert uc.prove(FLOOR).status == "finishable"
    assert uc.prove(uc.load(floor.path.with_suffix(".tmj"))).status == "impossible"


def test_painting_and_erasing_terrain(floor, cave):
    floor.paint(1, 2, "water")
    floor.paint(1, 3, 0)
    floor.paint(2, 3, "chasm", layer=floor.root.find("layer").get("name"))
    cave.paint(5, 1, 0)
    cave.paint(6, 5, cave.gids("art_terrain")[4 * cave.width + 4])
    with pytest.warns(FormatWarning, match="Read 1 terrain or entity tile from the display layers"):
        assert changes(FLOOR, floor.load()) == {(1, 2): "water", (1, 3): "wall", (2, 3): "chasm"}
    with no_warnings():
        assert changes(CAVE, cave.load()) == {(5, 1): "air", (6, 5): "ladder"}


def test_a_changed_picture_is_not_read(cave):
    cave.paint(0, 0, 0, layer="art_terrain")
    with pytest.warns(FormatWarning, match="pictures on the display layers are not read"):
        assert not changes(CAVE, cave.load())


def test_the_stairs_can_be_repainted_or_dragged(floor, cave):
    floor.paint(10, 2, "floor")
    floor.paint(11, 4, "exit")
    floor.drag("entrance", -13, 30)
    level = floor.load()
    assert (level.entrance, level.exit) == ((1, 4), (11, 4))
    assert changes(FLOOR, level) == {(2, 2): "floor", (10, 2): "floor", (1, 4): "entrance", (11, 4): "exit"}
    cave.drag("exit", 16, 0)
    cave.paint(2, 2, "air")
    cave.paint(3, 2, "entrance")
    cave.drag("entrance", 16, 0)
    level = cave.load()
    assert (level.entrance, level.exit) == ((3, 2), (12, 5))
    assert changes(CAVE, level) == {(2, 2): "air", (3, 2): "entrance", (11, 5): "air", (12, 5): "exit"}


def test_doors_can_be_added_and_removed(cave):
    cave.paint(1, 1, "exit")
    cave.delete("exit")
    assert cave.load().exit == CAVE.exit
    cave.paint(1, 1, "air")
    cave.paint(11, 5, "air")
    assert cave.load().exit is None
    cave.paint(2, 2, "rock")
    with pytest.raises(uc.UndercroftError, match="no entrance"):
        cave.load()


def test_moving_adding_and_deleting_entities(floor):
    floor.drag("rat", 21, -9)
    floor.delete("potion_strength")
    floor.add(gid=floor.gid("crab"), x=18, y=46, width=16, height=16)
    floor.add(gid=floor.gid("crab"), x=64, y=16, width=16, height=16, rotation=90)
    floor.add(x=47, y=31, **{"class": "iron_key"}).append(ElementTree.Element("point"))
    set_property(floor.add(name="dragon", x=112, y=16, width=32, height=32), "category", "monster")
    floor.paint(5, 4, "snake")
    set_property(floor.object("rat"), "hearts", "3", "int")
    with no_warnings():
        level = floor.load()
    assert level.cells == FLOOR.cells
    assert set(level.entities) - set(FLOOR.entities[2:]) == {
        entity("rat", "monster", 9, 3, hearts=3),
        entity("crab", "monster", 1, 2),
        entity("crab", "monster", 4, 1),
        entity("iron_key", "item", 2, 1, heap="loose"),
        entity("dragon", "monster", 7, 1),
        entity("snake", "monster", 5, 4),
    }


def test_changing_an_objects_type_changes_its_category(cave):
    cave.object("snake").set("type", "damsel")
    assert entity("damsel", "npc", 9, 5) in cave.load().entities


def test_a_traps_tile_and_its_entity_follow_each_other(cave, floor):
    cave.drag("spear_trap", 32, -16)
    cave.paint(2, 5, "air")
    cave.paint(10, 5, "spring_trap")
    set_property(cave.object("arrow_trap"), "facing", "right")
    level = cave.load()
    assert changes(CAVE, level) == {
        (7, 4): "air",
        (7, 5): "air",
        (9, 3): "spear_trap_top",
        (9, 4): "spear_trap_bottom",
        (2, 5): "air",
        (10, 5): "spring_trap",
        (12, 1): "arrow_trap_right",
    }
    assert [e.kind for e in level.entities if e.category == "trap"] == [
        "arrow_trap",
        "spear_trap",
        "spring_trap",
    ]
    floor.delete("worn_dart_trap")
    floor.paint(9, 3, "hidden_trap")
    level = floor.load()
    assert changes(FLOOR, level) == {(3, 3): "floor", (9, 3): "hidden_trap"}
    assert level.entities[2:] == (entity("worn_dart_trap", "trap", 9, 3, hidden=True),)


def test_resizing_the_map(cave):
    """A column is added on the left and the bottom row is cut, as Tiled's Resize Map does."""
    for layer in cave.root.iter("layer"):
        gids = cave.gids(layer.get("name"))
        layer.find("data").text = ",".join(str(gid) for y in range(7) for gid in [0, *gids[y * 14 :][:14]])
    for element in (cave.root, *cave.root.iter("layer")):
        element.attrib |= {"width": "15", "height": "7"}
    for thing in cave.root.iter("object"):
        thing.set("x", str(int(thing.get("x")) + 16))
    with no_warnings():
        level = cave.load()
    assert (level.tiles[:, 1:] == CAVE.tiles[:7]).all()
    assert (level.entrance, level.exit) == ((3, 2), (12, 5))
    assert level.entities == tuple(replace(each, x=each.x + 1) for each in CAVE.entities)


def test_deleting_a_room_drops_its_links(floor):
    floor.delete("plain")
    floor.drag("pond", 32, 0)
    level = floor.load()
    assert (level.rooms, level.links) == ((replace(FLOOR.rooms[1], x=8, width=5),), ())


def test_groups_a_hidden_spare_copy_and_the_maps_properties(cave):
    terrain = cave.root.find("layer[@name='terrain']")
    spare = copy.deepcopy(terrain)
    spare.set("name", "Copy of terrain")
    cave.root.remove(terrain)
    ElementTree.SubElement(cave.root, "group", name="logic").extend([terrain, spare])
    cave.paint(1, 1, "ice")
    set_property(cave.root, "features", "dark, flooded")
    set_property(cave.root, "author", "ME")
    with pytest.warns(FormatWarning, match="Left out the hidden layer 'Copy of terrain'"):
        level = cave.load()
    assert changes(CAVE, level) == {(1, 1): "ice"}
    assert (level.features, level.properties) == (("dark", "flooded"), {"author": "ME"})


def test_a_map_begun_in_tiled_with_a_tile_of_its_own(cave):
    cave.root.remove(cave.root.find("properties"))
    for layer in cave.root.findall("objectgroup"):
        cave.root.remove(layer)
    tileset = ElementTree.SubElement(cave.root, "tileset", firstgid="5000", name="mine")
    set_property(ElementTree.SubElement(tileset, "tile", id="2", type="glass"), "solid", "true", "bool")
    cave.paint(1, 1, 5002)
    with pytest.warns(FormatWarning, match="does not say its style"):
        level = cave.load()
    assert (level.style, level.entrance, level.exit) == ("caves", CAVE.entrance, CAVE.exit)
    assert (level.tile_at(1, 1).name, level.tile_at(1, 1).flags) == ("glass", ("solid",))


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ({"id": 90, "x": 20, "y": 20}, "object 90 of the layer 'entities', for want of a type"),
        ({"type": "snkae", "x": 20, "y": 20}, r"'snkae' at \(1, 1\) .* Did you mean 'snake'"),
        ({"type": "bat", "x": -20, "y": 20}, r"outside the map: 'bat' at \(-2, 1\)"),
    ],
)
def test_an_object_that_is_not_understood_is_named(cave, attributes, message):
    cave.add(**attributes)
    with pytest.warns(FormatWarning, match=message):
        cave.load()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda edit: edit.paint(3, 2, 99_999), r"the layer 'terrain': The tile at \(3, 2\)"),
        (lambda edit: edit.root.set("orientation", "isometric"), "'isometric'"),
        (lambda edit: edit.root.set("width", "15"), "is 14 x 8, but the map is 15 x 8"),
        (lambda edit: setattr(edit.data(), "text", "1,1"), "holds 2 tiles where that needs 112"),
        (lambda edit: edit.data().attrib.update(encoding="base64", compression="lzma"), "'lzma'|base64"),
        (lambda edit: edit.add(template="bat.tx"), r"template 'bat\.tx'"),
        (lambda edit: edit.add(type="bat", x="nan"), r"objects\[7\]\.x"),
        (lambda edit: set_property(edit.root, "json_undercroft", '{"version": 3}'), "Upgrade"),
    ],
)
def test_what_cannot_be_understood_is_named(cave, spoil, message):
    spoil(cave)
    with pytest.raises(uc.UndercroftError, match=f"level.tmx: .*({message})"):
        cave.load()
