"""What a pack can change in a dungeon, and how one that cannot work is refused."""

import pytest

import undercroft as uc
from tests.packs.packs import MANIFEST, problems_in, write_pack

HALL = """\
== hall
weight: 500
##+++###
+.&....+
+..~...+
+....,.+
###+++##
"""
CELL = "#####\n+.i.+\n+...+\n#+++#\n"
ONLY_MINE = MANIFEST + 'replaces = ["dungeon/rooms"]'


def pack_of(folder, rooms="", **tables):
    files = {"pack.toml" if name == "pack" else f"dungeon/{name}.toml": text for name, text in tables.items()}
    return uc.load_pack(write_pack(folder, files | {"dungeon/rooms/a.txt": rooms}))


def sample(pack, depth=2, count=15):
    return [uc.generate("dungeon", seed, depth, pack=pack) for seed in range(count)]


def boxes(level, kind):
    return [room for room in level.rooms if room.kind == kind]


def drawn(level, room):
    """The room as text, with any doorway as '+' and no decoration."""
    rows = []
    for y in range(room.y, room.y + room.height):
        row = [level.tile_at(x, y).glyph for x in range(room.x, room.x + room.width)]
        rows.append("".join(row).translate(str.maketrans("W'S", "#.+")))
    return tuple(rows)


def inside(level, room):
    return tuple(row[1:-1] for row in drawn(level, room)[1:-1])


def held(level, room):
    return [entity for entity in level.entities if room.contains(entity.x, entity.y)]


def test_a_room_is_kept_as_drawn_with_doors_only_at_its_marks(tmp_path):
    rows = HALL.split("\n")[2:-1]
    for level in sample(pack_of(tmp_path, HALL)):
        assert boxes(level, "hall") and uc.prove(level).status == "finishable"
        for room in boxes(level, "hall"):
            for built, planned in zip("".join(drawn(level, room)), "".join(rows), strict=True):
                assert built == planned or planned == "+"


@pytest.mark.parametrize(
    ("keys", "poses"), [("mirror: yes", 2), ("turn: yes", 4), ("turn: yes\nmirror: yes", 8)]
)
def test_turning_and_mirroring_give_each_pose(tmp_path, keys, poses):
    levels = sample(pack_of(tmp_path, f"{keys}\n{HALL}"))
    assert len({inside(level, room) for level in levels for room in boxes(level, "hall")}) == poses


def test_a_room_keeps_to_its_area_its_depths_and_its_limit(tmp_path):
    pack = pack_of(tmp_path, f"area: sewers, caves\ndepths: 3-11\nat_most: 2\n{HALL}")
    most = {
        depth: max(len(boxes(level, "hall")) for level in sample(pack, depth, 4))
        for depth in (2, 3, 5, 6, 11, 12)
    }
    assert most == {2: 0, 3: 2, 5: 0, 6: 0, 11: 2, 12: 0}


def test_marks_bring_monsters_items_and_traps(tmp_path):
    legend = "entity: m = golem\nentity: i = ration\nheap: i = locked_chest\nentity: x = alarm_trap\n"
    picture = "== den\nweight: 500\nat_most: 1\n#+++++#\n+.....+\n+mixt^+\n+.....+\n#+++++#"
    for level in sample(pack_of(tmp_path, legend + picture), count=6):
        [room] = boxes(level, "den")
        golem, ration, alarm, hidden, shown = held(level, room)[:5]
        assert (golem.kind, golem.x, golem.y) == ("golem", room.x + 1, room.y + 2)
        assert (ration.kind, ration.properties["heap"]) == ("ration", "locked_chest")
        assert (alarm.kind, alarm.properties["hidden"]) == ("alarm_trap", False)
        assert hidden.category == shown.category == "trap" and not shown.properties["hidden"]
        assert "golden_key" in [entity.kind for entity in level.entities]


@pytest.mark.parametrize(
    ("keys", "door", "opener"),
    [
        ("role: special\ndoor: locked", "L", "iron_key"),
        ("role: special\ndoor: crystal", "C", "crystal_key"),
        ("role: special\ndoor: barricade", "X", "potion_liquid_flame"),
        ("role: secret", "+", "ration"),
    ],
)
def test_a_dead_end_has_one_door_and_the_floor_has_what_opens_it(tmp_path, keys, door, opener):
    pack = pack_of(tmp_path, f"== cell\n{keys}\nweight: 60\nentity: i = ration\n{CELL}")
    found = [(level, room) for level in sample(pack, 4) for room in boxes(level, "cell")]
    assert len(found) >= 5
    for level, room in found:
        assert "".join(drawn(level, room)).replace("#", "").replace(".", "") == door
        assert opener in [entity.kind for entity in level.entities]
        assert uc.prove(level).status == "finishable"


def test_a_pack_can_replace_every_room_and_hold_the_stairs(tmp_path):
    stairs = "".join(
        f"== {name}\n#+++#\n+{mark}..+\n+...+\n#+++#\n" for name, mark in (("top", "<"), ("foot", ">"))
    )
    pack = pack_of(tmp_path, f"turn: no\n{HALL}{stairs}", pack=ONLY_MINE)
    for level in sample(pack, count=6):
        assert {room.kind for room in level.rooms if room.role != "connection"} == {"hall", "top", "foot"}
        [top], [foot] = boxes(level, "top"), boxes(level, "foot")
        assert (level.entrance, level.exit) == ((top.x + 1, top.y + 1), (foot.x + 1, foot.y + 1))
    assert len(list(uc.generate_run("dungeon", 1, pack=pack))) == 26


def test_rooms_with_one_door_mark_a_wall_still_fit_together(tmp_path):
    side = "#.......#\n" * 3
    pack = pack_of(tmp_path, f"== box\n#+#######\n{side}+.......+\n{side}####+####", pack=ONLY_MINE)
    for level in sample(pack, 8):
        insides = [
            (x, y)
            for room in level.rooms
            for x in range(room.x + 1, room.x + room.width - 1)
            for y in range(room.y + 1, room.y + room.height - 1)
        ]
        assert len(boxes(level, "box")) >= 5 and len(insides) == len(set(insides))


def test_built_in_rooms_can_be_weighed_anew(tmp_path):
    usual = {room.kind for level in sample(None, count=40) for room in level.rooms}
    write_pack(tmp_path, {"dungeon/rooms.toml": "pipe.weight = 0\ngarden.weight = 0\nskulls.weight = 50"})
    kinds = {room.kind for level in sample(tmp_path, count=40) for room in level.rooms}
    assert {"pipe", "garden"} <= usual - kinds and "skulls" in kinds - usual


def test_areas_can_be_dropped_and_added_and_odds_changed(tmp_path):
    areas = """
        feelings = { none = 0, chasm = 0, water = 0, grass = 0, large = 0, traps = 0, secrets = 0 }
        fixed_floors = { 5 = "regular", 8 = "amulet_walk" }
        [areas]
        prison.depths = []
        caves.depths = []
        city.depths = []
        halls.depths = []
        vaults = { like = "city", depths = [6, 8], mobs = [{ ghoul = 1 }] }
    """
    run = list(uc.generate_run("dungeon", 2, pack=pack_of(tmp_path, areas=areas)))
    assert [level.area for level in run] == ["sewers"] * 5 + ["vaults"] * 3
    assert [level.features for level in run] == [(), *[("dark",)] * 6, ()]
    assert sum(entity.kind == "ghoul" for entity in run[6].entities) >= 5
    assert "amulet" in [entity.kind for entity in run[7].entities]


@pytest.mark.parametrize(
    ("rooms", "message"),
    [
        ("", "No standard room can be at depth 2"),
        (f"at_most: 1\n{HALL}", "limits and sizes could not fill the budget"),
        ("== split\n#######\n+..#..+\n+..#..+\n+..#..+\n#######", "the room 'split'"),
    ],
)
def test_a_pack_that_cannot_yield_a_floor_names_the_room_or_rule(tmp_path, rooms, message):
    with pytest.raises(uc.UndercroftError, match=message):
        sample(pack_of(tmp_path, rooms, pack=ONLY_MINE))


def test_a_drawn_floor_is_proved_too(tmp_path):
    def floor(picture):
        pack = pack_of(tmp_path, areas='fixed_floors.3 = "nook"', arenas=f'nook.picture = "{picture}"')
        return uc.generate("dungeon", 1, 3, pack=pack)

    assert floor("##### #<.># #####").exit == (3, 1)
    with pytest.raises(uc.UndercroftError, match="Change the fixed floor 'nook'"):
        floor("##### #<#># #####")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("+..~...+", "+..~..+", "5:8: this row is 7 wide, and the others are 8. Add 1"),
        ("~", "?", "5:4: unknown character '?'"),
        ("+..~", "...~", "5:1: '.' is on the room's edge"),
        ("##+++###", "+#+++###", "3:1: a door cannot be in a corner"),
        ("+", "#", "3:1: hall has no door"),
        ("weight: 500", "role: specail", "2:7: unknown role 'specail'. Did you mean 'special'?"),
        ("weight: 500", "door: locked", "1:1: a locked door could bar the way"),
        (
            "weight: 500",
            "entity: r = ratt",
            "2:13: unknown entity kind or loot table 'ratt'. Did you mean 'rat'?",
        ),
        ("weight: 500", "tile: r = exit", "2:11: unknown tile 'exit'"),
        ("weight: 500", "weight: 1\nweight: 2", "3:9: `weight` is given twice"),
        ("weight: 500", "weight 500", "2:1: this is neither a setting nor a row"),
        ("&.", "<>", "4:4: a room holds one flight of stairs"),
        ("hall", "pool", "1:4: a built-in room is called 'pool'"),
    ],
)
def test_a_slip_in_a_picture_gives_one_problem(tmp_path, old, new, message):
    expected = f"dungeon/rooms/a.txt:{message}"
    problems = problems_in(tmp_path, {"dungeon/rooms/a.txt": HALL.replace(old, new)})
    assert [problem[: len(expected)] for problem in problems] == [expected]
