"""Layers, templates and objects in the ways that Tiled allows: each is read, or named in a warning."""

import copy
import json
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

import undercroft as uc
from tests.formats.scenes import CAVE, entity, no_warnings
from tests.formats.tiled_tools import Edit, needs_tiled, run
from undercroft.formats.faults import FormatWarning
from undercroft.formats.tiled import templates


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    return Edit(CAVE, tmp_path_factory.mktemp("layers"))


@pytest.fixture
def cave(export):
    return copy.deepcopy(export)


def add_layer(edit, tile, *, under=False, **attributes):
    """A layer that is full of one tile."""
    layer = ElementTree.Element("layer", {"name": "extra", "width": "14", "height": "8"} | attributes)
    ElementTree.SubElement(layer, "data", encoding="csv").text = ",".join([str(edit.gid(tile))] * 112)
    edit.root.insert(list(edit.root).index(edit.root.find("layer[@name='terrain']")) + (not under), layer)


def append(element, text):
    element.append(ElementTree.fromstring(text))


def test_layers_stack_in_file_order(cave):
    add_layer(cave, "air", under=True)
    with no_warnings():
        assert cave.load() == CAVE
    add_layer(cave, "ice", under=True)
    with pytest.warns(FormatWarning, match="'terrain' covers 112 tiles"):
        assert cave.load() == CAVE
    cave.paint(1, 1, 0)
    with pytest.warns(FormatWarning, match="'terrain' covers 111 tiles"):
        assert cave.load().tile_at(1, 1).name == "ice"


@pytest.mark.parametrize("name", ["entities", "Copy of entities"])
@pytest.mark.parametrize("in_group", [False, True])
def test_a_hidden_copy_of_the_entities_is_left_out(cave, name, in_group):
    spare = copy.deepcopy(cave.root.find("objectgroup[@name='entities']"))
    spare.set("name", name)
    hidden = ElementTree.Element("group") if in_group else spare
    hidden.extend([spare] * in_group)
    hidden.set("visible", "0")
    cave.root.insert(0, hidden)
    with pytest.warns(FormatWarning, match=f"Left out the hidden layer '{name}'"):
        assert cave.load() == CAVE


def test_the_exports_own_layers_count_while_hidden_and_so_do_the_only_doors(cave):
    for layer in cave.root.iter("objectgroup"):
        layer.set("visible", "0")
    cave.root.find("objectgroup[@name='doors']").set("name", "markers")
    cave.drag("exit", 16, 0)
    with no_warnings():
        level = cave.load()
    assert (level.entities, level.rooms, level.exit) == (CAVE.entities, CAVE.rooms, (12, 5))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda edit: add_layer(edit, "rock", visible="0"), "Left out the hidden layer 'extra'"),
        (lambda edit: add_layer(edit, "water", offsetx="208"), "outside the map: 104 tiles"),
        (lambda edit: edit.root.find("layer[@name='terrain']").set("offsety", "3"), "part of a cell"),
        (lambda edit: edit.root.find("layer[@name='terrain']").set("parallaxx", "0.5"), "speed of its own"),
        (lambda edit: append(edit.root, '<imagelayer name="sky"/>'), "Left out the layer 'sky'"),
        (lambda edit: edit.object("snake").set("visible", "0"), r"hidden in the editor: 'snake' at \(9, 5\)"),
        (lambda edit: edit.object("spikes").set("width", "48"), r"top left cell counts of 'spikes'"),
        (lambda edit: edit.paint(1, 1, edit.gid("spikes") | 2**30), "flipped or turned 'spikes'"),
        (lambda edit: edit.paint(12, 1, edit.gid("arrow_trap_left") | 2**31), "turned 'arrow_trap_left'"),
        (lambda edit: edit.paint(9, 2, "entrance"), r"entrance at \(2, 2\), not \(9, 2\)"),
        (lambda edit: edit.add(type="Entrance", x=144, y=32), r"entrance at \(2, 2\), not \(9, 2\)"),
        (lambda edit: edit.root.find("tileset").set("tileheight", "32"), "drawn beyond its cell"),
        (
            lambda edit: append(
                edit.root, '<group><properties><property name="collides" value="true"/></properties></group>'
            ),
            "Ignored the property 'collides'",
        ),
        (
            lambda edit: append(
                edit.root.find("properties"), '<property name="a" type="list"> <item/></property>'
            ),
            "Left out the property 'a'",
        ),
    ],
)
def test_what_is_dropped_or_assumed_is_named(cave, change, message):
    change(cave)
    with pytest.warns(FormatWarning, match=message):
        cave.load()


def test_a_stretched_terrain_object_fills_its_cells(cave):
    cave.add(gid=cave.gid("ice"), x=48, y=48, width=32, height=32)
    with no_warnings():
        level = cave.load()
    assert {(x, y) for y in range(8) for x in range(14) if level.tile_at(x, y).name == "ice"} == {
        (3, 1),
        (4, 1),
        (3, 2),
        (4, 2),
    }


def test_an_object_is_what_its_tile_or_its_type_was_changed_to(cave):
    snake = cave.object("snake")
    snake.set("gid", str(cave.gid("bat")))
    with no_warnings():
        assert entity("bat", "monster", 9, 5) in cave.load().entities
        snake.attrib |= {"gid": str(cave.gid("snake")), "type": "frog"}
        assert entity("frog", "monster", 9, 5) in cave.load().entities
    snake.set("id", "99")
    with pytest.warns(FormatWarning, match="has the tile of 'snake', but its type is taken"):
        assert entity("frog", "monster", 9, 5) in cave.load().entities


@needs_tiled
def test_resolving_types_and_properties_changes_nothing(cave):
    cave.add(id=50, gid=cave.gid("ice"), x=48, y=32, width=16, height=16)
    resolved = cave.path.with_name("resolved.tmj")
    run("tiled", "--resolve-types-and-properties", "--export-map", "json", cave.save(), resolved)
    with no_warnings():
        assert uc.load(resolved) == cave.load()


@pytest.fixture
def templated(cave):
    """A bar from a plain template, and a bat from one in a folder whose tileset the map does not list."""
    folder = cave.path.with_name("parts")
    folder.mkdir(exist_ok=True)
    tileset = copy.deepcopy(cave.root.find("tileset"))
    del tileset.attrib["firstgid"]
    ElementTree.ElementTree(tileset).write(cave.path.with_name("things.tsx"))
    (folder / "bar.tx").write_text(
        '<template><object type="gold_bar" width="16" height="16"><properties><property name="a" value="x"/>'
        '<property name="b" value="x"/></properties></object></template>'
    )
    bat = {"gid": cave.gid("bat") + 6, "width": 16, "height": 16, "visible": True}
    template = {"type": "template", "tileset": {"firstgid": 7, "source": "../things.tsx"}, "object": bat}
    (folder / "bat.tj").write_text(json.dumps(template))
    append(
        cave.add(id=50, template="parts/bar.tx", x=48, y=32),
        '<properties><property name="b" value="y"/></properties>',
    )
    cave.add(id=51, template="parts/bat.tj", x=64, y=48)
    return cave


def test_templates_give_what_an_object_leaves_out(templated):
    with no_warnings():
        bar, bat = templated.load().entities[-2:]
    assert (bar.kind, bar.x, bar.y, bar.properties["a"], bar.properties["b"]) == ("gold_bar", 3, 2, "x", "y")
    assert bat == entity("bat", "monster", 4, 2)


@needs_tiled
def test_templates_are_read_as_tiled_detaches_them(templated):
    detached = templated.path.with_name("detached.tmx")
    run("tiled", "--detach-templates", "--export-map", "tmx", templated.save(), detached)
    assert "template" not in detached.read_text()
    assert uc.load(detached) == templated.load()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<template><object template="bad.tx"/></template>', "another template"),
        ('<template><object gid="1"/></template>', "no tileset"),
        ("<map/>", "not a Tiled template"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><template/>', "declares entities"),
        (" " * 2**22 + "<template/>", "larger than the limit"),
    ],
    ids=range(5),
)
def test_a_bad_template_is_refused(cave, text, message):
    cave.path.with_name("bad.tx").write_text(text)
    cave.add(template="bad.tx")
    with pytest.raises(uc.UndercroftError, match=f"the template 'bad.tx'.*{message}"):
        cave.load()


@pytest.mark.parametrize("limit", ["MAX_TEMPLATES", "MAX_INHERITED"])
def test_templates_have_limits(templated, monkeypatch, limit):
    monkeypatch.setattr(templates, limit, 1)
    with pytest.raises(uc.UndercroftError, match=r"over 1 .*templates"):
        templated.load()


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj", "a.ldtk"])
def test_any_feature_comes_back(tmp_path, name):
    level = replace(CAVE, features=("a,b", " pad ", "dark"))
    level.save(tmp_path / name)
    assert uc.load(tmp_path / name) == level
