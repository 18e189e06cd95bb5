"""Trained agents depend on the numbers in observations and actions. New ones may only be added at the end."""

from hashlib import sha256

import pytest

import undercroft as uc
from tests.envs.helpers import NAMES, make, shown, started
from tests.games.caves.play.scenes import drawn
from tests.packs.packs import write_pack
from undercroft.games.caves.env.layout import EQUIPMENT
from undercroft.games.caves.play.catalogue import SPECIES
from undercroft.games.caves.play.items.equipment import Gear
from undercroft.games.caves.style import CAVES
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.games.dungeon.style import DUNGEON
from undercroft.topdown.mechanics import Barrier


def digest(names):
    return sha256(" ".join(map(str, names)).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("name", "table", "count", "expected"),
    [
        ("Caves", "entity_ids", 128, "a7f637a01256"),
        ("Caves", "tile_ids", 48, "a9b954c08220"),
        ("Dungeon", "entity_ids", 284, "c3ceb05e8d9d"),
        ("Dungeon", "tile_ids", 44, "6bb0c67303c3"),
    ],
)
def test_ids_are_only_ever_added_to(name, table, count, expected):
    ids = getattr(make(name), table)
    assert list(ids.values()) == list(range(len(ids)))
    assert digest(list(ids)[:count]) == expected


def test_actions_fields_and_barriers_keep_their_order():
    caves, dungeon = map(make, NAMES)
    assert digest(map(int, caves.actions)) == "31f11c11c910"
    assert digest(caves.player_fields) == "ce6207f719fd"
    assert digest(move.name for move in dungeon.actions) == "0c6fed42c0c5"
    assert digest(dungeon.player_fields) == "be8257f26f3d"
    barriers = {each: each.name for each in Barrier} | {
        n: it.name.upper() for n, it in MECHANICS.remedies.items()
    }
    assert digest(barriers[number] for number in range(14)) == "22f329cfe7c4"


def test_all_that_can_be_seen_or_worn_has_a_place():
    caves, dungeon = map(make, NAMES)
    visible = {name for name, species in SPECIES.items() if species.visible} - {"ornament"}
    assert {*visible, *CAVES.kinds} <= caves.entity_ids.keys()
    assert DUNGEON.kinds.keys() <= dungeon.entity_ids.keys()
    assert {name for name, species in SPECIES.items() if type(species.behaviour) is Gear} == set(EQUIPMENT)


@pytest.mark.parametrize("name", NAMES)
def test_every_entity_has_a_figure_of_its_own_in_small_pictures(name):
    env = make(name)
    env.reset(seed=0)
    look = env._look_type(env.level)
    figures = {kind: look.figure(kind, "", False).tobytes() for kind in env.entity_ids}
    assert {kind for kind in figures if figures[kind] == figures["unknown"]} == {"nothing", "unknown"}


def test_a_packs_kinds_and_tiles_have_their_own_range(tmp_path):
    files = {
        "caves/kinds.toml": '[monster.wasp]\nbehaviour = "bat"\n[monster.adder]\nbehaviour = "snake"\n',
        "caves/tiles.toml": '[amethyst]\nflags = ["solid"]\nglyph = "Z"\n',
    }
    pack = uc.load_pack(write_pack(tmp_path, files))
    level = pack.complete(drawn("<...a> ######", a="adder"))
    env, seen = started(level, pack=pack)
    assert (env.entity_ids["adder"], env.entity_ids["wasp"], env.tile_ids["amethyst"]) == (512, 513, 128)
    assert shown(env, seen["actors"]) == {(4, 0): "adder"}
    assert env.observation_space == make("Caves").observation_space
    env.reset(options={"seed": 1, "depth": 2})
    assert env.level == uc.generate("caves", 1, 2, pack=pack)

    env, seen = started(level)
    assert shown(env, seen["actors"]) == {(4, 0): "snake"}
