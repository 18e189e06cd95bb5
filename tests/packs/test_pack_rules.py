"""Packs are read by the rules of the styles that are handed in, and a problem's place is data."""

import pickle

import pytest

from tests.packs.packs import PNG, write_pack
from undercroft.model.style import Style
from undercroft.model.tiles import tile_table
from undercroft.packs.diagnostics import PackError, RoomError, unknown_names
from undercroft.packs.kinds import read_kinds
from undercroft.packs.loading import load_folder
from undercroft.packs.rules import PackRules


class Garden(Style):
    name = "garden"
    tiles = tile_table("0 . lawn passable", ())
    kinds = read_kinds({"monster": {"gnome": {"value": 3}}})


class BedRules(PackRules):
    tables = (*PackRules.tables, "beds")

    def problems(self, pack):
        for name, flowers in pack.shaped("garden/beds.toml", dict[str, tuple[str, ...]]).items():
            yield from unknown_names("flower", flowers, ["rose"], "garden/beds.toml", (name,))


class BeddedGarden(Garden):
    pack_rules = BedRules()


def test_a_style_with_no_rules_of_its_own_takes_kinds_tiles_and_sprites(tmp_path):
    files = {
        "garden/kinds.toml": 'monster.elf = { behaviour = "gnome" }',
        "garden/tiles.toml": 'moss = { like = "lawn" }',
        "garden/sprites/elf.png": PNG,
    }
    pack = load_folder(write_pack(tmp_path, files), (Garden(),))
    assert pack.kinds("garden")["elf"].value == 3
    assert "moss" in pack.tiles("garden").by_name and pack.sprites("garden") == {"elf": PNG}


def test_a_table_is_read_only_by_a_style_that_names_it_and_a_problem_points_at_its_word(tmp_path):
    folder = write_pack(tmp_path, {"garden/beds.toml": '\nfront = ["rose", "it\'s a weed"]'})
    with pytest.raises(PackError, match="nothing reads this file"):
        load_folder(folder, (Garden(),))
    with pytest.raises(PackError) as caught:
        load_folder(folder, (BeddedGarden(),))
    (problem,) = pickle.loads(pickle.dumps(caught.value)).problems
    assert problem[:3] == (str(folder / "garden" / "beds.toml"), 2, 19)


def test_the_rooms_at_fault_come_back_from_a_worker():
    error = pickle.loads(pickle.dumps(RoomError("No way.", ["hall"], "Check it.")))
    assert (str(error), error.rooms) == ("No way. Check it.", ["hall"])
