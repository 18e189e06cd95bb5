"""A named key, and a goal, lie only where they were meant to."""

import pytest

import undercroft as uc
from tests.packs.packs import problems_in, write_pack

#: The key is the commonest drop, a quota, and drawn in a room of every floor.
LITTERED = {
    "dungeon/areas.toml": 'keys = ["ankh"]\n'
    'areas.prison = { quotas.ankh = 8, each_floor.rooms = ["hoard"] }\n',
    "dungeon/loot.toml": "categories = [{ ankh = 3, weapon = 1 }]\ntables.keys.ankh = 1\n",
    "dungeon/rooms/hoard.txt": "== hoard\nweight: 0\nentity: k = ankh\nentity: r = keys\n"
    "##+##\n#k.r#\n+...+\n#...#\n##+##\n",
}
ALSO_OPENS = {"golden_key": ["locked_chest"], "crystal_key": ["crystal_chest", "crystal_door"]}


def locked_by(key, **crypt):
    links = [["hall", "crypt"], ["hall", "yard"], ["yard", "vault"], ["yard", "lair", {"key": key}]]
    rooms = {"crypt": crypt or {"holds": [key]}, "vault": {"kind": "crystal_path"}}
    return {"entrance": "hall", "exit": "lair", "links": links, "rooms": rooms}


def rooms_with(level, kind):
    found = [it for it in level.entities if it.kind == kind]
    return [room.name for it in found for room in level.rooms if room.contains(it.x, it.y)]


@pytest.mark.parametrize("key", ["golden_key", "crystal_key", "ration"])
def test_a_key_that_is_also_loot_lies_only_in_its_room(key):
    for seed in range(15):
        level = uc.generate("dungeon", seed, depth=2, graph=locked_by(key))
        assert rooms_with(level, key) == ["crypt"]
        locks = {level.tileset.by_id[cell].name for cell in level.cells}
        locks |= {it.properties.get("heap") for it in level.entities}
        assert locks.isdisjoint(ALSO_OPENS.get(key, ()))


def test_no_table_quota_or_room_of_a_pack_adds_a_key(tmp_path):
    pack = uc.load_pack(write_pack(tmp_path, LITTERED))
    for seed in range(8):
        mission = uc.generate("dungeon", seed, depth=6, pack=pack, locks=1)
        assert [name[:5] for name in rooms_with(mission, "ankh")] == ["room_"]
        drawn = uc.generate("dungeon", seed, depth=6, pack=pack, graph=locked_by("ankh", kind="hoard"))
        assert rooms_with(drawn, "ankh") == ["crypt"]
    assert len(rooms_with(uc.generate("dungeon", 1, depth=6, pack=pack), "ankh")) > 3


def test_a_goal_that_is_also_loot_lies_only_at_the_end(tmp_path):
    areas = 'fixed_floors.26 = "regular"\nfloors.26.goal = "ankh"\n'
    pack = write_pack(tmp_path, LITTERED | {"dungeon/areas.toml": areas})
    level = uc.generate("dungeon", 1, depth=26, pack=pack)
    assert [level.tiles[it.y, it.x] for it in level.entities if it.kind == "ankh"] == [
        level.tileset.id("pedestal")
    ]


@pytest.mark.parametrize("key", ["gold", "potion_frost"])
def test_what_he_brings_from_other_floors_is_no_key(tmp_path, key):
    with pytest.raises(uc.UndercroftError, match="from another floor"):
        uc.generate("dungeon", 1, graph=locked_by(key))
    [problem] = problems_in(tmp_path, {"dungeon/areas.toml": f'keys = ["{key}"]'})
    assert "from another floor" in problem
