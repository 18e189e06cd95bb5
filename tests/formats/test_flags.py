"""What people write on a tile of their own means the same in every format, or gets a warning."""

import json

import pytest

import undercroft as uc
from tests.command import python
from tests.formats.builtin import from_dict
from tests.formats.scenes import no_warnings
from undercroft.formats.faults import FormatWarning
from undercroft.formats.flags import SIDE_VIEW, TOP_DOWN, flag_for

ROWS = ["=======", "=..#..=", "=<.#.>=", "======="]
NAMES = {"caves": ("bedrock", "air", "entrance", "exit"), "dungeon": ("wall", "floor", "entrance", "exit")}


def form(slab, style="caves"):
    legend = {glyph: {"name": name} for glyph, name in zip("=.<>", NAMES[style], strict=True)}
    legend["#"] = {"name": "slab"} | slab
    return {"style": style, "legend": legend, "tiles": ROWS, "entrance": [1, 2], "exit": [5, 2]}


def in_json(folder, flags, style="caves"):
    (folder / "a.json").write_text(json.dumps(form({"flags": flags}, style)))
    return uc.load(folder / "a.json")


def in_tmx(folder, body, style="caves", slab='type="slab"'):
    tiles = "".join(f'<tile id="{number}" type="{name}"/>' for number, name in enumerate(NAMES[style]))
    gids = ",".join(str("=.<>#".index(glyph) + 1) for glyph in "".join(ROWS))
    (folder / "a.tmx").write_text(
        f'<map width="7" height="4" tilewidth="16" tileheight="16">{properties(style=style)}'
        f'<tileset firstgid="1" tilewidth="16" tileheight="16">{tiles}<tile id="4" {slab}>{body}</tile>'
        f'</tileset><layer name="terrain" width="7" height="4"><data encoding="csv">{gids}</data>'
        "</layer></map>"
    )
    return uc.load(folder / "a.tmx")


def properties(**values):
    types = {bool: "bool", int: "int", str: "string"}
    rows = (
        f'<property name="{k}" type="{types[type(v)]}" value="{str(v).lower()}"/>' for k, v in values.items()
    )
    return f"<properties>{''.join(rows)}</properties>"


def in_tiled(folder, flags, style="caves"):
    return in_tmx(
        folder, properties(solid=False) if not flags else properties(**dict.fromkeys(flags, True)), style
    )


def in_ldtk(folder, flags, style="caves"):
    in_json(folder, ["solid"], style).save(folder / "a.ldtk")
    project = json.loads((folder / "a.ldtk").read_text())
    project["defs"]["tilesets"][0]["customData"][-1]["data"] = json.dumps({"name": "slab", "flags": flags})
    (folder / "a.ldtk").write_text(json.dumps(project))
    return uc.load(folder / "a.ldtk")


every_reader = pytest.mark.parametrize("read", [in_json, in_tiled, in_ldtk])


@every_reader
@pytest.mark.parametrize(
    ("word", "flag"),
    [("collides", "solid"), ("Solid", "solid"), ("IS_BLOCKING", "solid"), ("hazard", "deadly")],
)
def test_a_wall_by_any_word_stops_the_proof(tmp_path, read, word, flag):
    with no_warnings():
        level = read(tmp_path, [word])
        assert from_dict(level.to_dict()) == level
    assert level.tile_at(3, 2).flags == (word, flag)
    assert uc.prove(level).status == "impossible"


@pytest.mark.parametrize("words", [SIDE_VIEW, TOP_DOWN])
def test_every_word_is_found(words):
    assert {word: flag_for(words, word.upper()) for word in words} == dict(words)


@every_reader
@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["soild"], "taken for air.*'soild'.*Did you mean 'solid'"),
        (["colides"], "Did you mean 'solid'"),
        (["platform", "dedly"], "Did you mean 'deadly'"),
        (["climbable", "zaps"], "unknown flag 'zaps'.*Choose from: solid"),
        (["slippery"], "taken for air"),
        ([], "taken for air"),
    ],
)
def test_a_doubtful_tile_opens_with_a_warning(tmp_path, read, flags, message):
    with pytest.warns(FormatWarning, match=f"'slab' .*{message}"):
        assert read(tmp_path, flags).tile_at(3, 2).flags == tuple(flags)


@pytest.mark.parametrize(
    ("style", "body", "status"),
    [
        ("caves", properties(collides="True"), "impossible"),
        ("caves", properties(collision=1), "impossible"),
        ("caves", properties(collision="solid"), "impossible"),
        ("caves", properties(walkable=False), "impossible"),
        ("caves", properties(walkable=True), "finishable"),
        ("dungeon", properties(Walkable=True), "finishable"),
        ("dungeon", properties(collides=False), "finishable"),
        (
            "caves",
            f'<properties><property name="b" type="class">{properties(solid=True)}</property></properties>',
            "impossible",
        ),
        (
            "caves",
            '<properties><property name="flags" type="list"><item value="solid"/></property></properties>',
            "impossible",
        ),
    ],
    ids=range(9),
)
def test_properties_of_every_type(tmp_path, style, body, status):
    with no_warnings():
        assert uc.prove(in_tmx(tmp_path, body, style)).status == status


def shape(attributes, child=""):
    return f"<objectgroup><object {attributes}>{child}</object></objectgroup>"


@pytest.mark.parametrize("slab", ['type="slab"', ""])
@pytest.mark.parametrize(
    "body",
    [
        shape('x="0" y="0" width="16" height="16"'),
        shape('x="0.2" y="-0.3" width="15.7" height="16.5"'),
        shape('x="16" y="0"', '<polygon points="0,0 -16,0 -16,16 0,16"/>'),
        properties(collides=True),
    ],
    ids=range(4),
)
def test_a_whole_shape_is_solid_with_or_without_a_type(tmp_path, body, slab):
    with no_warnings():
        assert uc.prove(in_tmx(tmp_path, body, slab=slab)).status == "impossible"


@pytest.mark.parametrize(
    ("body", "slab", "flags", "message"),
    [
        (shape('y="8" width="16" height="8"'), "slab", ("solid",), "does not fill it"),
        (shape('width="16" height="16"', "<ellipse/>"), "slab", ("solid",), "does not fill it"),
        (shape("", '<polygon points="0,16 16,0 16,16"/>'), "slab", ("solid",), "does not fill it"),
        (shape('width="16" height="2"') + properties(platform=True), "slab", ("platform",), "not for solid"),
        (shape('width="16" height="16"'), "water", ("liquid",), "shape is ignored"),
        (properties(solid=False), "rock", ("solid",), "stays solid"),
        (properties(collides=True), "water", ("liquid",), "is not solid"),
        (properties(platform=True, collision="top"), "slab", ("platform",), "'collision', which is ignored"),
    ],
    ids=range(8),
)
def test_what_a_cell_cannot_express_is_named(tmp_path, body, slab, flags, message):
    with pytest.warns(FormatWarning, match=message):
        assert in_tmx(tmp_path, body, slab=f'type="{slab}"').tile_at(3, 2).flags == flags


def test_a_tile_with_nothing_said_of_it_is_offered_flags(tmp_path):
    with pytest.raises(uc.UndercroftError, match=r"needs a list of flags.*solid, liquid"):
        in_tmx(tmp_path, "")


def test_stray_keys_in_json():
    with no_warnings():
        assert from_dict(form({"solid": True})).tile_at(3, 2).flags == ("solid",)
    with pytest.warns(FormatWarning, match="unknown field 'falgs'. Did you mean 'flags'"):
        from_dict(form({"flags": ["solid"], "falgs": ["deadly"]}))


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        (
            {"kind": "saw", "category": "prop", "properties": {"hazard": True}},
            r"'hazard' of 'saw' at \(2, 2\)",
        ),
        ({"kind": "saw", "category": "trap"}, "not built in: 'saw'"),
        ({"kind": "Web", "category": "prop"}, "did you mean 'web'"),
        ({"kind": "spikes"}, r"trap at \(2, 2\) stands on plain air"),
    ],
)
def test_an_entity_that_only_seems_to_be_in_the_way_is_named(thing, message):
    with pytest.warns(FormatWarning, match=message):
        from_dict(form({"flags": ["solid"]}) | {"entities": [thing | {"x": 2, "y": 2}]})


def test_the_command_prints_the_warning(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(form({"flags": ["soild"]})))
    _, _, err = python("-m", "undercroft", "prove", tmp_path / "a.json")
    assert err.startswith(f"Warning: {tmp_path / 'a.json'}: The tile 'slab' is taken for air.")
