"""Other projects' maps as they are shipped, with the mappings among our examples."""

from importlib.util import find_spec
from pathlib import Path

import pytest

import undercroft as uc
from tests.requirements import require

pytestmark = pytest.mark.filterwarnings("error::undercroft.FormatWarning")
MAPPINGS = Path(__file__).parents[3] / "examples" / "mappings"
ISLAND = Path("/usr/share/doc/tiled/examples/rpg/island.tmx")


def verdict(level, hero):
    proof = uc.prove(level, hero=hero)
    if proof.status == "finishable":
        game = uc.PlatformGame(level, hero=hero)
        assert [game.step(buttons) for buttons in proof.inputs][-1] == "won"
    return proof.status


def arcade_level(name):
    package = find_spec("arcade") or pytest.skip("arcade is not installed")
    folder = Path(package.origin).parent / "resources" / "assets" / "tiled_maps"
    return uc.load(folder / f"{name}.json", mapping=MAPPINGS / "arcade.toml")


@pytest.mark.parametrize(
    "name", ["level_1", "level_2", "map2_level_1", "map2_level_2", "map_with_ladders", "pymunk_test_map"]
)
def test_arcades_levels(name):
    assert verdict(arcade_level(name), uc.load_hero(MAPPINGS / "arcade.toml")) == "finishable"


def test_arcades_first_map_ends_in_a_wall_of_four_tiles():
    level = arcade_level("map")
    assert verdict(level, uc.load_hero(MAPPINGS / "arcade.toml")) == "impossible"
    assert verdict(level, uc.Hero(jump_height=4.3, jump_distance=4)) == "finishable"


def test_a_moving_platform_rules_out_impossible():
    level = arcade_level("map_with_ladders")
    assert level.rules.unmodelled == ("the moving platform 'Moving Platforms' at column 17, row 13",)
    assert verdict(level, uc.Hero(jump_height=0.5, jump_distance=1)) != "impossible"
    walled = level.__replace__(rules=level.rules.__replace__(goal=((0, 0),)))
    assert verdict(walled, uc.load_hero(MAPPINGS / "arcade.toml")) == "unknown"


def test_ldtks_platformer(samples):
    """In its second level, the chest is on a floor four tiles above the one before it."""
    file = MAPPINGS / "ldtk_platformer.toml"
    levels = uc.load_all(samples / "ldtk" / "Typical_2D_platformer_example.ldtk", mapping=file)
    verdicts = [verdict(level, uc.load_hero(file)) for level in levels]
    assert verdicts == ["finishable", "impossible", "finishable", "finishable"]
    assert verdict(levels[1], uc.Hero(jump_height=4.3, jump_distance=5)) == "finishable"


def test_ldtks_top_down_world(samples):
    file = samples / "ldtk" / "Typical_TopDown_example.ldtk"
    proofs = [uc.prove(level) for level in uc.load_all(file, mapping=MAPPINGS / "ldtk_top_down.toml")]
    assert [proof.status for proof in proofs] == ["finishable", "finishable", "impossible"]
    assert (18, 3) in proofs[0].route, "the walk fetches the key"


def test_tileds_island():
    require("TILED", ISLAND.is_file(), "Tiled's examples are not installed")
    level = uc.load(ISLAND, mapping=MAPPINGS / "tiled_island.toml")
    assert (level.entrance, len(level.rules.goal), uc.prove(level).status) == ((49, 29), 9, "finishable")
