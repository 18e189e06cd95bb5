"""What an agent sees and earns on floors drawn as text."""

import pytest

from tests.envs.helpers import follow, make, player, shown, started
from tests.games.dungeon.generate.floors import scene
from undercroft import Move
from undercroft.model.parts import Entity
from undercroft.topdown.mechanics import Barrier

LETTERS = {"e": Move.EAST, "w": Move.WEST, "s": Move.SEARCH, "t": Move.TAKE, "u": Move.USE, ">": Move.STAIRS}


def corridor(row, *entities, **options):
    wall = "#" * (len(row) + 2)
    level = scene(f"{wall} #{row}# {wall}")
    return started(level.__replace__(entities=level.entities + entities), **options)


def walk(env, letters):
    return follow(env, [LETTERS[letter] for letter in letters])


def test_secrets_look_ordinary_until_they_are_found():
    trap = Entity("alarm_trap", "trap", 3, 1, {"hidden": True})
    env, seen = corridor("S<t.", trap)
    plain = corridor("#<..")[1]
    assert all((seen[layer] == plain[layer]).all() for layer in seen)
    seen = walk(env, "s")[-1][0]
    assert seen["tiles"][8, [7, 9]].tolist() == [env.tile_ids["door"], env.tile_ids["trap"]]
    assert seen["barriers"][8, [7, 9]].tolist() == [Barrier.NONE, Barrier.TRAP]
    assert shown(env, seen["objects"]) == {(1, 0): "alarm_trap"}
    assert shown(env, walk(env, "e")[-1][0]["objects"]) == {}


def test_things_are_remembered_out_of_sight_but_creatures_are_not():
    rat, chest = Entity("rat", "monster", 1, 1), Entity("ankh", "item", 2, 1, {"heap": "chest"})
    env, seen = corridor("..<+..", rat, chest)
    assert seen["sight"][8, 5:12].tolist() == [1, 1, 1, 1, 1, 0, 0]
    assert (shown(env, seen["actors"]), shown(env, seen["objects"])) == (
        {(-2, 0): "rat"},
        {(-1, 0): "heap_chest"},
    )
    seen = walk(env, "ee")[-1][0]
    assert seen["sight"][8, 3:11].tolist() == [2, 2, 2, 2, 1, 1, 1, 1]
    assert (shown(env, seen["actors"]), shown(env, seen["objects"])) == ({}, {(-3, 0): "heap_chest"})


def test_the_player_vector_counts_keys_and_potions():
    env, seen = corridor("<kfL>")
    start = dict.fromkeys(env.player_fields, 0) | {"x": 1, "y": 1, "depth": 1}
    assert player(env, seen) == start
    seen = walk(env, "etet")[-1][0]
    assert player(env, seen) == start | {"x": 3, "iron_key": 1, "potion_liquid_flame": 1}
    assert not seen["objects"].any()
    assert player(env, walk(env, "e")[-1][0])["iron_key"] == 0


def test_a_chasm_stops_the_walker_until_he_floats():
    env, _ = corridor(":<u:>")
    seen, reward, terminated, *_ = walk(env, "w")[-1]
    assert (player(env, seen)["x"], reward, terminated) == (2, 0, False)
    assert seen["barriers"][8, 7] == Barrier.CHASM
    assert walk(env, "etuee>")[-1][4]["is_success"]


@pytest.mark.parametrize(
    ("event", "count"), [("exit", 1), ("key", 1), ("unlock", 1), ("loot", 1), ("trap", 1), ("explore", 9)]
)
def test_each_reward_counts_its_own_event_once(event, count):
    env, _ = corridor("<kfL^>", rewards=dict.fromkeys(make("Dungeon").rewards, 0) | {event: 2})
    assert sum(step[1] for step in walk(env, "ettetteeewwweeee>")) == 2 * count


def test_the_expert_goes_on_without_a_wasted_potion_and_gives_up_with_no_way():
    env, _ = corridor("X<f.>..Xk")
    walk(env, "etwu")
    assert follow(env, env.expert_actions())[-1][4]["is_success"]
    env, _ = corridor("X<f.X>")
    walk(env, "etwu")
    assert env.expert_actions() == []
