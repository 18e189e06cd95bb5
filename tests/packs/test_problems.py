"""Each slip in a pack's tables gives one problem, at its line and column, with a fix."""

import tomllib

import pytest

from tests.packs.packs import MANIFEST, PNG, problems_in
from undercroft.packs.toml_places import TomlPlaces
from undercroft.styles import STYLES

USER_CODE_ERRORS = {
    "pack.toml": [
        (MANIFEST.replace("name", "nmae"), "3:1: nmae: unknown key 'nmae'. Did you mean 'name'?"),
        (MANIFEST.replace("1", "2"), "2:11: version: this release reads packs up to version 1. Upgrade"),
        (MANIFEST.replace("1", '"1"'), "2:12: version: '1' does not fit here. Write 1."),
        (MANIFEST.replace("version = 1\n", ""), "1:1: version: this key is missing"),
        (MANIFEST.replace('"test"', "test"), "3:8: this is not TOML: Invalid value"),
        (MANIFEST + 'name = "b"\n', "4:11: this is not TOML: Cannot overwrite a value. Write each key"),
        (MANIFEST + 'replaces = ["../builtin"]', "4:14: replaces: unknown built-in part '../builtin'"),
    ],
    "caves/tiles.toml": [
        ('a.flags = ["solid", "soild"]', "1:22: a.flags: unknown flag 'soild'. Did you mean 'solid'?"),
        ('a = { like = "ice", glyph = "#" }', "1:29: a.glyph: the tile rock has this glyph"),
        ('a = { like = "ice", id = 5 }', "1:26: a.id: 5 does not fit here. Write a whole number from 128"),
        ('[a]\nglyph = "z"', "1:2: a: say how it behaves"),
        ('[ice]\nlike = "rock"', "1:2: ice: a built-in tile or kind has this name"),
    ],
    "caves/kinds.toml": [
        ("[monsters]", "1:2: monsters: 'monsters' does not fit here. Did you mean 'monster'?"),
        ("monster.a = {}", "1:13: monster.a: a new monster acts as a built-in one"),
        ('monster.a.behaviour = "batt"', "1:24: monster.a.behaviour: unknown built-in monster 'batt'. Did"),
        ('monster.a.behavior = "bat"', "1:11: monster.a.behavior: unknown key 'behavior'. Did you mean"),
        ('prop.a.behaviour = "web"', "1:21: prop.a.behaviour: proofs know 'web' by name"),
        ("monster.olmec.size = [1, 1]", "1:22: monster.olmec.size: in caves a kind is as big as"),
        ("monster.bat.properties.speed = nan", "1:32: monster.bat.properties.speed: nan is out of range"),
        (
            "monster.bat.properties.a = 2020-01-01",
            "1:28: monster.bat.properties.a: nothing in a pack is a date",
        ),
        ('monster.bat.properties.speed = "2"', "1:32: monster.bat.properties.speed: the game reads this as"),
        ('container.jar.properties.holds = "rubby"', "1:35: container.jar.properties.holds: unknown thing"),
        ('container.jar.properties.holds = "ruby 5%"', "1:40: container.jar.properties.holds: '5%' is not"),
        ("item.bat = {}", "1:12: item.bat: the built-in bat is in [monster]"),
    ],
    "dungeon/areas.toml": [
        (
            "[areas.sewers]\nmobs = [{ rat = 1 },\n  { rta = 2 }]",
            "3:5: areas.sewers.mobs[1].rta: unknown mon",
        ),
        ("[areas.sewers]\nmobs = [{ rat = -1 }]", "2:17: areas.sewers.mobs[0].rat: -1 does not fit here"),
        ("areas.sewers.depths = [1, 4]", "1:23: areas.sewers.depths: no area has level 5"),
        ("areas.city.depths = [15, 20]", "1:21: areas.city.depths: level 15 is in caves too"),
        ("areas.city.trap_count = [3, 2]", "1:25: areas.city.trap_count: the first number is greater"),
        ("areas.prison.budget = { 5 = 0, 6 = 0 }", "1:23: areas.prison.budget: nothing can be drawn"),
        ("areas.prison.budget.0 = 1", "1:21: areas.prison.budget.0: '0' does not fit here. Write a whole"),
        ('areas.city.each_floor.rooms = ["mine_small"]', "1:33: areas.city.each_floor.rooms: unknown room"),
        ("areas.prison.budget.six = 1", "1:21: areas.prison.budget.six: 'six' does not fit here"),
        ('areas.a = { like = "halsl", depths = [27, 28] }', "1:21: areas.a.like: unknown area 'halsl'. Did"),
        ('fixed_floors.5 = "goo"', "1:19: fixed_floors.5: unknown floor 'goo'"),
        ("feelings.drak = 1", "1:10: feelings.drak: 'drak' does not fit here. Did you mean 'dark'?"),
    ],
    "dungeon/loot.toml": [
        ("tables.food = { ration = 0, pasty = 0 }", "1:15: tables.food: nothing can be drawn"),
        ("tables.food.rat = 1", "1:13: tables.food.rat: unknown item 'rat'"),
        ("tables.a.a = 1", "1:14: tables.a.a: these tables lead round in a circle: a > a"),
        ("quality.ring.levels = [0]", "1:23: quality.ring.levels: nothing can be drawn"),
    ],
    "dungeon/rooms.toml": [
        ("pip.weight = 1", "1:1: pip: unknown built-in room 'pip'. Did you mean 'pipe'?"),
        ("pipe.sides = [3, 3]", "1:14: pipe.sides: the room's painter relies on this"),
        ("pipe.weight.sewer = 3", "1:13: pipe.weight.sewer: unknown area 'sewer'. Did you mean 'sewers'?"),
        ("shop.weight = 3", "1:15: shop.weight: the run places this room by its own rules"),
    ],
    "dungeon/arenas.toml": [
        ('pylon_cave.picture = "##### #<p># #####"', "1:22: pylon_cave.picture: this floor's code needs"),
        ("[a]\npicture = '''\n####\n#<>#\n#..\n####'''", "5:1: a.picture: row 3, '#..', is 3 wide"),
        ("[a]\npicture = '''\n####\n#.>#\n####'''", "2:11: a.picture: the floor has 0 entrances"),
    ],
    "dungeon/traps.toml": [('always_visible = ["grim"]', "1:20: always_visible: unknown trap 'grim'")],
    "dungeon/sprites/ratt.png": [(PNG, "1:1: a sprite is named after what it shows: unknown tile or kind")],
    "dungeon/kind.toml": [("", "1:1: nothing reads this file. Did you mean dungeon/kinds.toml?")],
    "caves/desert.toml": [("", "1:1: nothing reads this file. Move it out")],
    "caves/room/a.txt": [("", "1:1: nothing reads this file. Did you mean caves/rooms/a.txt?")],
    "caves/sprites/bat.PNG": [(PNG, "1:1: nothing reads this file. Did you mean caves/sprites/bat.png?")],
}


@pytest.mark.parametrize(
    ("file", "text", "message"), [(f, *slip) for f, slips in USER_CODE_ERRORS.items() for slip in slips]
)
def test_one_slip_gives_one_problem(tmp_path, file, text, message):
    expected = f"{file}:{message}"
    assert [problem[: len(expected)] for problem in problems_in(tmp_path, {file: text})] == [expected]


def test_no_problem_hides_another(tmp_path):
    files = {
        "pack.toml": MANIFEST + "auther = 1",
        "caves/kinds.toml": '[monster.moth]\nbehaviour = "bat"\nvalue = "a lot"',
        "caves/spawns.toml": '[a]\nareas = ["mine"]\nspot = "flor"\nchain = "moth 1/2 > snek"\nat_mots = 1',
        "caves/rooms/a.txt": "== a\narea: mines\nkind: side\nwieght: 2\n..Q.......\n.........\n" + "." * 11,
        "dungeon/areas.toml": "[areas.city]\nshop = 1\nextra_mob = 'x'",
        "dungeon/loot.toml": "wares = 5\n[tables.food]\npie = 1",
    }
    assert [problem.partition(" ")[0] for problem in problems_in(tmp_path, files)] == [
        "caves/kinds.toml:3:10:",
        *[f"caves/rooms/a.txt:{place}:" for place in ("1:1", "4:1", "5:3", "6:10", "7:11")],
        *[f"caves/spawns.toml:{place}:" for place in ("2:11", "3:9", "4:21", "5:1")],
        *[f"dungeon/areas.toml:{place}:" for place in ("2:8", "3:14")],
        *[f"dungeon/loot.toml:{place}:" for place in ("1:9", "3:1")],
        "pack.toml:4:1:",
    ]


def test_two_files_cannot_share_a_rooms_name(tmp_path):
    room = "== a\nrole: special\n###\n+.#\n###"
    [problem] = problems_in(tmp_path, {"dungeon/rooms/a.txt": room, "dungeon/rooms/b.txt": room})
    assert problem.startswith("dungeon/rooms/b.txt:1:4: dungeon/rooms/a.txt has a room called 'a' too")


def leaves(value, keys=()):
    if not isinstance(value, dict | list):
        yield keys, value
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(item, (*keys, key))


AWKWARD = """
"a.b = [c]" . 'd#' = 11 # e = 1
f = \"\"\"[g]
h = 2 \\\"\"\" \"\"\"\"
when = 1979-05-27 07:32:00
[[i]]
j = [ # ]
  12, { k.l = 13 },
]
[[i]]
[ i . m ]
n = 14
"""


def test_every_number_is_found_where_it_is_written():
    for text in [
        AWKWARD,
        *[path.read_text() for style in STYLES.values() for path in style.data.glob("*.toml")],
    ]:
        places, lines = TomlPlaces(text), text.split("\n")
        for keys, value in leaves(tomllib.loads(text)):
            line, column = places.find(keys, "")
            if type(value) is int:
                assert lines[line - 1][column - 1 :].startswith(str(value)), keys
