"""A pack of an earlier release may use a name that has since been built in."""

import pytest

import undercroft as uc
from tests.packs.packs import write_pack
from undercroft.games.dungeon.style import DUNGEON

LATER_KINDS = [name for name, kind in DUNGEON.kinds.items() if kind.replaceable]


def kinds_of_run(pack):
    return {entity.kind for level in uc.generate_run("dungeon", 1, pack=pack) for entity in level.entities}


def test_a_loot_table_may_have_the_name_of_a_later_kind(tmp_path):
    tables = "".join(f"tables.{name} = {{ trinket = 1 }}\n" for name in LATER_KINDS)
    files = {
        "dungeon/kinds.toml": 'item.trinket = { behaviour = "ration" }',
        "dungeon/loot.toml": tables,
        "dungeon/areas.toml": 'areas.sewers.each_floor.items = ["red_key", "tengu", "lock"]',
    }
    kinds = kinds_of_run(write_pack(tmp_path, files))
    assert {"trinket", "tengu"} <= kinds
    assert not {"red_key", "lock"} & kinds


def test_a_loot_table_may_not_have_the_name_of_any_other_kind(tmp_path):
    with pytest.raises(uc.UndercroftError, match="an entity kind has this name"):
        uc.load_pack(write_pack(tmp_path, {"dungeon/loot.toml": "tables.rat = { ration = 1 }"}))
