"""Other people's LDtk projects."""

from pathlib import Path

import pytest

import undercroft as uc
from tests.formats.mapped.maps import FULL, NONE, drawn, shape_at

pytestmark = pytest.mark.filterwarnings("error::undercroft.FormatWarning")
PROJECT = Path(__file__).parents[2] / "fixtures" / "mapped" / "yard.ldtk"
MAPPING = {"start": "Player", "goal": "right", "others": "empty"}


def yard(**mapping):
    return uc.load(PROJECT, mapping=MAPPING | {"levels": ["Yard"]} | mapping)


@pytest.mark.parametrize("solid", [1, "dirt", "Collisions:1", "Collisions"])
def test_a_value_by_number_identifier_or_layer(solid):
    assert drawn(yard(solid=solid, climbable="ladder")) == ["....", "##H#"]


@pytest.mark.parametrize("name", ["Sheet:1", "Thorns", "Art"])
def test_a_tile_by_id_tag_or_layer(name):
    assert drawn(yard(deadly=name)) == [".^..", "...."]


def test_entities_by_their_fields():
    level = yard(pickups="Item", goal="Item.type=Gem", empty="type=Key")
    assert (level.entrance, level.rules.goal, level.entities) == ((0, 0), ((3, 0),), ())
    assert [it.x for it in yard(pickups="Item").entities] == [2, 3]


def test_auto_layers_and_unpainted_cells_need_no_name():
    assert drawn(yard(solid="Collisions", empty="Things", others=None)) == ["....", "####"]


def test_each_level_may_have_keys_of_its_own():
    mapping = MAPPING | {"solid": [1, 3], "maps": {"yard.ldtk:Cell*": {"start": [1, 0]}}}
    levels = uc.load_all(PROJECT, mapping=mapping)
    assert [(it.properties["name"], it.depth, it.entrance) for it in levels] == [
        ("Yard", 1, (0, 0)),
        ("Cellar", 2, (1, 0)),
    ]
    assert shape_at(levels[1], 2, 0) == (NONE,) * 8 + (FULL,) * 8


def test_a_level_with_no_start_is_left_out_unless_it_is_asked_for():
    with pytest.warns(uc.FormatWarning, match="Left out the level 'Cellar'"):
        assert len(uc.load_all(PROJECT, mapping=MAPPING)) == 1
    with pytest.raises(uc.UndercroftError, match="'Cellar': The start is 'Player'"):
        yard(levels="Cellar")
    with pytest.raises(uc.UndercroftError, match="Unknown level 'Attic'"):
        yard(levels="Attic")
