import pytest

import undercroft as uc


@pytest.mark.parametrize(
    ("depth", "boss"), [(10, "tengu"), (15, "dm300"), (20, "dwarf_king"), (25, "yog_dzewa")]
)
def test_a_boss_floor_holds_its_boss(depth, boss):
    level = uc.generate("dungeon", 1, depth)
    [found] = [entity for entity in level.entities if entity.kind == boss]
    assert found.category == "monster"
    assert "passable" in level.tile_at(found.x, found.y).flags
