import json
import pickle
from importlib.resources import files

import jsonschema
import pytest
from msgspec.structs import replace

import undercroft as uc
from tests.formats.builtin import encode, from_dict, save
from tests.formats.scenes import AWKWARD, CAVE, FLOOR, SCENES, no_warnings, sprite
from undercroft.formats.faults import FormatWarning
from undercroft.model import limits
from undercroft.model.frozen import freeze
from undercroft.model.parts import Definition

SCHEMA = json.loads(files("undercroft.formats").joinpath("level.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
BY_HAND = {
    "style": "caves",
    "legend": {"#": {"name": "dirt", "flags": ["solid"]}, " ": {"name": "air"}, "R": {"name": "rock"}},
    "tiles": ["R###", "R  #"],
    "entrance": [1, 1],
    "exit": None,
    "entities": [{"kind": "bat", "x": 2, "y": 1}],
}


@pytest.mark.parametrize("level", SCENES.values(), ids=SCENES)
def test_the_form_is_plain_json_that_fits_the_schema_and_gives_the_level_back(level):
    form = level.to_dict()
    assert json.loads(encode([level], "json")) == form
    VALIDATOR.validate(form)
    loaded = from_dict(form)
    assert (loaded, hash(loaded), loaded.fingerprint) == (level, hash(level), level.fingerprint)
    assert pickle.loads(pickle.dumps(loaded)) == level


def test_the_schema_is_sound_and_describes_every_field():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert {"$schema", *CAVE.to_dict()} == set(SCHEMA["$defs"]["level"]["properties"])
    assert SCHEMA["$defs"]["length"]["maximum"] == limits.MAX_SIDE
    VALIDATOR.validate(BY_HAND)
    assert not VALIDATOR.is_valid(BY_HAND | {"entrance": [1]})


def test_a_row_of_tiles_and_an_entity_each_take_a_line():
    lines = encode([CAVE], "json").decode().splitlines()
    assert '    "@.<..........@",' in lines
    assert '    {"kind": "snake", "category": "monster", "x": 9, "y": 5, "properties": {}},' in lines


def test_a_level_shares_nothing_with_its_form():
    form = FLOOR.to_dict()
    level = from_dict(form)
    form["options"]["history"]["times"].clear()
    form["entities"][1]["properties"].clear()
    assert level == FLOOR == from_dict(level.to_dict())
    for mapping in (
        level.options["history"],
        level.entities[1].properties,
        level.properties,
        level.definitions,
    ):
        with pytest.raises(TypeError):
            mapping["a"] = 1


def test_the_fingerprint_follows_equality():
    one = replace(CAVE, options=freeze({"a": 1, "b": {"c": 65, "d": 2}}))
    other = replace(CAVE, options=freeze({"b": {"d": 2, "c": 65.0}, "a": 1}))
    assert one == other
    assert one.fingerprint == other.fingerprint
    changes = [
        {},
        {"depth": 2},
        {"exit": None},
        {"entities": ()},
        {"cells": CAVE.cells[::-1]},
        {"messages": ()},
    ]
    assert len({replace(CAVE, **change).fingerprint for change in changes}) == len(changes)


def test_a_file_written_by_hand_may_have_its_own_glyphs_and_tiles():
    with no_warnings():
        level = from_dict(BY_HAND)
    assert level.tiles.tolist() == [[2, 128, 128, 128], [2, 0, 0, 128]]
    assert level.mask("solid").sum() == 6
    assert (level.area, level.entities[0].category) == ("mines", "monster")
    assert from_dict(level.to_dict()) == level


def test_a_misspelt_field_and_a_flag_that_cannot_apply_are_named():
    with pytest.warns(FormatWarning, match="'entites'. Did you mean 'entities'"):
        from_dict(BY_HAND | {"entites": []})
    with pytest.warns(FormatWarning, match="'rock' keeps its own flags, so it is not liquid"):
        from_dict(BY_HAND | {"legend": BY_HAND["legend"] | {"R": {"name": "rock", "flags": ["liquid"]}}})


def test_a_misspelt_tile_with_a_built_in_id_is_named():
    form = CAVE.to_dict()
    form["legend"][">"]["name"] = "exti"
    with pytest.warns(FormatWarning, match="'exti' has the id of 'exit'"):
        from_dict(form)


def test_numbers_and_booleans_are_read_as_they_were_meant():
    given = {"price": " 500", "lit": "False", "quantity": 2.0, "text": "7", "tier": "high"}
    found = from_dict(
        BY_HAND | {"depth": "2", "seed": 42, "entrance": [1.0, 1]} | one_entity(properties=given)
    )
    assert (found.depth, found.seed, found.entrance) == (2, "AAA-AAA-ABQ", (1, 1))
    assert repr(found.entities[0].properties) == repr(given | {"price": 500, "lit": False, "quantity": 2})


def test_several_levels_in_a_list_or_on_lines(tmp_path):
    save([FLOOR, CAVE], tmp_path / "list.json")
    (tmp_path / "lines.json").write_text(f"{json.dumps(FLOOR.to_dict())}\n{json.dumps(CAVE.to_dict())}\n")
    assert uc.load_all(tmp_path / "list.json") == uc.load_all(tmp_path / "lines.json") == [FLOOR, CAVE]
    VALIDATOR.validate(json.loads((tmp_path / "list.json").read_text()))
    with pytest.raises(uc.UndercroftError, match="load_all"):
        uc.load(tmp_path / "list.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_any_unicode_encoding(tmp_path, encoding):
    (tmp_path / "a.json").write_text(encode([AWKWARD], "json").decode(), encoding, newline="\r\n")
    assert uc.load(tmp_path / "a.json") == AWKWARD


def one_entity(**fields):
    return {"entities": [{"kind": "bat", "x": 1, "y": 1} | fields]}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3, "tiles": 5}, "version 3 .* Upgrade"),
        ({"format": "undercroft-replay"}, "not a level"),
        ({"style": "cave"}, "Did you mean 'caves'"),
        ({"width": 15}, 'Row 0 of "tiles" has 14 characters, but the width is 15'),
        ({"height": 7}, "has 8 rows"),
        ({"width": 10**30}, "width is 1000"),
        ({"depth": 0}, "depth is 0"),
        ({"depth": "deep"}, r"\$.depth"),
        ({"tiles": ["?" * 14] * 8}, r"'\?' at \(0, 0\) is not in the legend"),
        ({"legend": {"#": {"name": "rokc"}}}, "Did you mean 'rock'"),
        ({"entrance": [14, 0]}, r"entrance is \(14, 0\), outside"),
        ({"exit": [0, -1]}, r"exit is \(0, -1\), outside"),
        ({"links": [[0, 2]]}, r"link \[0, 2\]"),
        ({"links": [[-1, 0]]}, r"link \[-1, 0\]"),
        ({"rooms": [{"kind": "a", "role": "b", "x": 9, "y": 0, "width": 6, "height": 1}]}, "width of room 0"),
        (one_entity(x=2**64), "place of entity 0"),
        (one_entity(category="beast"), "category of entity 0"),
        (one_entity(kind="bta"), "needs a category. Did you mean 'bat'"),
        (one_entity(properties={"a": [1]}), r"entities\[0\].properties"),
        (one_entity(properties={"a": float("nan")}), "property 'a' of entity 0"),
        (one_entity(properties={"a": "\ud800"}), "property 'a' of entity 0"),
        ({"messages": [{"step": -1, "lines": []}]}, "step of message 0"),
        ({"definitions": {"a": {"sprite": "AAAA"}}}, "sprite of 'a'"),
    ],
)
def test_a_wrong_field_is_named_with_its_file(tmp_path, change, message):
    (tmp_path / "bad.json").write_text(json.dumps(CAVE.to_dict() | change))
    with pytest.raises(uc.UndercroftError, match=f"bad.json: .*{message}"):
        uc.load(tmp_path / "bad.json")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("[]", "holds 0 levels"),
        ('{\n"a": 1,\n}', "line 3: This is not JSON"),
        ('{"depth": 1, "depth": 2}', "'depth' appears twice"),
        ("[" * 100_000, "nest too deeply"),
        ("9" * 5000, "thousands of digits"),
    ],
    ids=range(6),
)
def test_text_that_is_not_a_level(tmp_path, text, message):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(uc.UndercroftError, match=message):
        uc.load(tmp_path / "bad.json")


@pytest.mark.parametrize(
    "change",
    [
        {"cells": b"\0"},
        {"cells": b"\xff" * len(CAVE.cells)},
        {"definitions": freeze({"a": Definition(sprite=sprite("red", (257, 1)))})},
        {"definitions": freeze({"a": Definition(sprite=sprite("red")[:50])})},
    ],
)
def test_a_level_that_could_not_be_read_back_is_not_written(tmp_path, change):
    with pytest.raises(uc.UndercroftError, match="Cannot write"):
        replace(CAVE, **change).save(tmp_path / "a.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [("speed", "1.5", 1.5), ("speed", " 2", 2), ("health", "3", 3), ("damage", "x", "x")],
)
def test_a_monsters_figures_given_as_text_are_understood(name, text, meant, tmp_path):
    form = uc.generate("caves", 1).to_dict()
    form["entities"][0]["properties"][name] = text
    (tmp_path / "cave.json").write_text(json.dumps(form))
    assert repr(uc.load(tmp_path / "cave.json").entities[0].properties[name]) == repr(meant)
