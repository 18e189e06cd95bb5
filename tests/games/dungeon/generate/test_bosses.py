import pytest

import undercroft as uc


@pytest.mark.parametrize(
    ("depth", "boss"), [(10, "tengu"), (15, "dm300"), (20, "dwarf_king"), (25, "yog_dzewa")]
)
def test_a_boss_floor_marks_where_its_boss_appears(depth, boss):
    level = uc.generate("dungeon", 1, depth)
    [mark] = [entity for entity in level.entities if entity.kind == "boss_mark"]
    assert mark.properties == {"boss": boss}
    assert "passable" in level.tile_at(mark.x, mark.y).flags
