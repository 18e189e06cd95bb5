from itertools import pairwise
from pathlib import Path
from statistics import mean
from xml.etree import ElementTree

import pytest

import undercroft as uc
from tests.packs.packs import BOTH
from undercroft.batch.pack_check.checking import check_pack
from undercroft.styles import STYLES

GAMES = Path(__file__).parents[2] / "examples" / "games"
RUNS = {"skyway": ("caves", 10), "clockvault": ("dungeon", 6)}


def run_of(game, seed):
    style, count = RUNS[game]
    return [uc.generate(style, seed, depth=depth, pack=GAMES / game) for depth in range(1, count + 1)]


def without(level, kind):
    return level.__replace__(entities=tuple(it for it in level.entities if it.kind != kind))


def of_kind(level, kind):
    return [entity for entity in level.entities if entity.kind == kind]


@pytest.mark.parametrize("game", RUNS)
def test_a_game_is_checked_and_proved_and_owes_nothing(game):
    report, style = check_pack(GAMES / game, BOTH), STYLES[RUNS[game][0]]
    assert (report.problems, report.notes) == ([], []) and report.levels >= 3 * RUNS[game][1]
    for level in run_of(game, 7):
        assert {it.kind for it in level.entities} & style.kinds.keys() <= {"lock", "one_way_door"}
        assert not any(it.behaviour for it in level.definitions.values())


@pytest.mark.parametrize("game", RUNS)
def test_a_game_exports_in_its_own_art_and_is_read_back(game, tmp_path):
    for level in run_of(game, 2):
        level.save(file := tmp_path / f"{level.depth}.tmx", tileset=GAMES / game / "_art" / "art.toml")
        root = ElementTree.parse(file).getroot()
        [own] = [it for it in root.iter("tileset") if it.get("source", "").endswith("art.tsx")]
        gids = [int(it.get("gid")) for it in root.iterfind("*[@name='entities']/object")]
        later = [int(it.get("firstgid")) for it in root.iter("tileset")]
        first = int(own.get("firstgid"))
        end = min((it for it in later if it > first), default=2**28)
        assert root.get("tilewidth") == "32" and gids and all(first <= gid < end for gid in gids)
        assert uc.load(file) == level


def test_the_side_scroller_grows_harder_and_needs_the_second_jump():
    runs = [run_of("skyway", seed) for seed in range(3)]
    scores = [mean(uc.rate(level).score for level in levels) for levels in zip(*runs, strict=True)]
    assert all(easier < harder for easier, harder in pairwise(scores)), scores
    assert all(one.width < other.width for one, other in pairwise(runs[0]))
    for level in runs[0][2::3]:
        game = uc.PlatformGame(level)
        assert [game.step(buttons) for buttons in uc.prove(level).inputs][-1] == "won"
        assert uc.prove(level, hero=uc.Hero(jump_height=2.4, jump_distance=4)).status == "impossible"


def test_the_side_scrollers_treasure_is_collected_at_its_own_worth():
    level = uc.generate("caves", 1, pack=GAMES / "skyway")
    [shard], (x, y) = of_kind(level, "sun_shard"), level.entrance
    game = uc.CaveGame(level.__replace__(entities=(shard.__replace__(x=x + 1, y=y),)))
    for _ in range(30):
        game.step(uc.Button.RIGHT)
    assert game.player.money == 500


@pytest.mark.parametrize("seed", range(3))
def test_the_dungeon_has_its_keys_door_shop_and_boss(seed):
    floors = run_of("clockvault", seed)
    assert not any(floor.rules.diagonals for floor in floors)
    assert [len(of_kind(floor, "one_way_door")) for floor in floors] == [0, 0, 0, 1, 0, 0]
    assert [sum("price" in it.properties for it in floor.entities) for floor in floors] == [0, 0, 3, 0, 0, 0]
    for floor in floors:
        assert uc.prove(floor).status == "finishable"
        keys = {lock.properties["key"] for lock in of_kind(floor, "lock")}
        assert keys and all(uc.prove(without(floor, key)).status == "impossible" for key in keys)
    [boss], [lair] = of_kind(floors[-1], "clock_warden"), [it for it in floors[-1].rooms if it.name == "lair"]
    assert "warden_key" in keys and 0 < boss.x - lair.x < lair.width and 0 < boss.y - lair.y < lair.height


def test_the_shop_takes_the_packs_own_money():
    floor = run_of("clockvault", 1)[2]
    ware = next(it for it in floor.entities if "price" in it.properties)
    x, y = floor.entrance
    for cogs, is_sold in ((ware.properties["price"], True), (1, False)):
        purse = of_kind(floor, "cog")[0].__replace__(x=x, y=y, properties={"quantity": cogs})
        walk = uc.DungeonWalk(floor.__replace__(entities=(purse, ware.__replace__(x=x + 1, y=y))))
        for move in (uc.Move.TAKE, uc.Move.EAST, uc.Move.TAKE):
            walk.step(move)
        assert bool(walk.inventory.get(ware.kind)) == is_sold
