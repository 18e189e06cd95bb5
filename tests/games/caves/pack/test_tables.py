import pytest

from tests.packs.packs import problems_in
from undercroft.packs.chances import Chance


@pytest.mark.parametrize(
    ("text", "odds"),
    [("1/5", (1, 5)), ("always", (1, 1)), ("2/L", (2, 7)), ("11/(40-2L)", (11, 26)), ("1/(3-L)", (1, 1))],
)
def test_chances_on_level_seven(text, odds):
    assert Chance(text).at(7) == odds


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("spawns", "[litter]\nspott = 1", "litter.spott: unknown key 'spott'. Did you mean 'spot'?"),
        ("spawns", '[litter]\nspot = "flor"', "litter.spot: unknown spot 'flor'. Did you mean 'floor'?"),
        ("spawns", '[litter]\nchain = "jarr 1/2"', "litter.chain: unknown entity kind or tile 'jarr'"),
        ("spawns", '[litter]\nchain = "jar 1/0"', "litter.chain: '1/0' is not a chance"),
        ("spawns", '[litter]\nchain = "jar > rock"', "litter.chain: 'jar' always wins"),
        ("spawns", "[litter]\nchain = 5", "litter.chain: 5 is not text"),
        ("spawns", '[mine]\nspot = "floor"', "mine.areas: this key is missing"),
        ("areas", "[mines]\ndepths = [1, 5]", "jungle.depths: level 5 is in mines too"),
        ("areas", "[mines]\ndepths = [1, 3]", "mines.depths: no area has level 4"),
        ("areas", '[mines]\nlike = "moon"', "mines.like: unknown area 'moon'"),
        ("features", '[darkk]\nice = "1/2"', "darkk: unknown feature 'darkk'. Did you mean 'dark'?"),
        ("features", '[dark]\nice = "often"', "dark.ice: 'often' is not a chance"),
        ("terrain", '[ice.legend]\nZ = { tile = "icy" }', "ice.legend.Z: unknown tile 'icy'"),
        ("terrain", '[ice.legend]\nZ = { tiles = "ice" }', "ice.legend.Z.tiles: unknown key 'tiles'"),
        ("terrain", "[flooded.legend]\nE = {}", "flooded.legend.E: a character is a door everywhere"),
        ("slots", 'mine = { letter = "g", size = [1, 1] }', "ground.letter: mine has this letter"),
        ("shops", '[rare]\nstock = "wand"', "rare.stock: unknown entity kind 'wand'"),
        ("loot", 'arms = ["wand"]', "arms: unknown entity kind 'wand'"),
        ("rocks", "[granite]", "granite: unknown tile 'granite'"),
    ],
)
def test_a_fault_is_named_with_its_file_and_key(tmp_path, file, text, message):
    place, _, problem = problems_in(tmp_path, {f"caves/{file}.toml": text})[0].partition(" ")
    assert place.startswith(f"caves/{file}.toml:")
    assert problem.startswith(message)
