import re

import pytest

import undercroft as uc
from tests.games.dungeon.generate.floors import finishes, scene
from undercroft.model.parts import RoomBox


def corridor(row, **fields):
    return scene(f"{'#' * (len(row) + 2)} #{row}# {'#' * (len(row) + 2)}", **fields)


@pytest.mark.parametrize(
    "row",
    ["<.>", "<.S.>", "<^t>", "<kL.>", "k.<.LkL>", "<fX.k>", "<iFF.>", "<u:::k>", "<|.]", ".Lk<kL.>", "<cC.>"],
)
def test_a_floor_with_a_way_is_proved_and_the_proof_replays(row):
    floor = corridor(row)
    proof = uc.prove(floor)
    assert proof.status == "finishable" and finishes(floor, proof)
    assert (proof.route[0], proof.route[-1]) == (floor.entrance, floor.exit)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("<.#.>", r"the exit at \(5, 1\) cannot be reached; the player gets as near as \(2, 1\)"),
        ("<.:.>", "the exit"),
        ("<..", "no exit"),
        ("><.Lk", "cannot be reached"),
        ("><.X.k", "the iron key"),
        ("><.Xf", "the potion of liquid flame"),
        ("><.L.", "the room behind the locked door"),
        ("><LX.", "the room behind the locked door"),
        ("><L:.", "the room behind the locked door"),
        (".LK<k>Lg", r"once the iron keys are spent on \(2, 1\)"),
        ("><:u", "the potion of levitation"),
        (".L<kLk>", r"once the iron keys are spent on \(2, 1\)"),
    ],
)
def test_a_floor_without_one_is_impossible_and_says_why(row, words):
    proof = uc.prove(corridor(row))
    assert (proof.status, proof.inputs) == ("impossible", ())
    assert re.search(words, proof.reason), proof.reason


def test_one_potion_for_two_barricades_is_unknown_since_the_model_is_generous():
    proof = uc.prove(corridor("<fX.X>"))
    assert proof.status == "unknown" and (4, 1) in proof.reached


def test_a_room_that_is_entered_at_a_slant_needs_its_key_too():
    assert uc.prove(scene("####### #<.>L## #####.# #######")).status == "impossible"
    assert finishes(scene("####### #<k>L## #####.# #######"))


def test_a_second_iron_key_behind_a_hazard_is_unknown_since_the_potion_could_be_spent_elsewhere():
    assert uc.prove(corridor(".LkXf<k>L.")).status == "unknown"
    assert uc.prove(corridor("kXf<>L.")).status == "finishable"


def test_what_lies_behind_a_crystal_door_or_in_a_pit_is_exempt():
    assert uc.prove(corridor("><.Ck")).status == "finishable"
    pit = RoomBox("pit", "special", 3, 0, 3, 3)
    assert uc.prove(corridor("><#c", rooms=(pit,))).status == "finishable"
    assert uc.prove(corridor("><#c")).status == "impossible"


def test_a_guarded_room_needs_its_potion():
    sentry = RoomBox("sentry", "special", 4, 0, 4, 3)
    assert uc.prove(corridor("><.+.g", rooms=(sentry,))).status == "impossible"
    floor = corridor("><h+.g", rooms=(sentry,))
    assert uc.Move.USE in uc.prove(floor).inputs and finishes(floor)


def test_a_potion_is_not_spent_on_a_short_cut():
    floor = scene("######### #<u::.:g# #>.##.### #.....### #########")
    assert finishes(floor)


def test_the_route_goes_round_a_trap_when_it_can():
    proof = uc.prove(scene("####### #<.t.># #.....# #######"))
    assert (3, 1) not in proof.route


@pytest.mark.parametrize("row", [">#<.>", ">#<.]", ">#<.}", ">#<.*", "*#<.*", "<.}", "><.*.#*"])
def test_whatever_wins_the_walk_ends_a_proof(row):
    assert finishes(corridor(row))


def test_a_key_under_the_amulet_is_no_errand_and_opens_nothing():
    def with_key(floor):
        (amulet,) = floor.entities
        return floor.__replace__(entities=(amulet, amulet.__replace__(kind="iron_key")))

    assert finishes(with_key(corridor("<.*")))
    proof = uc.prove(with_key(corridor("*<L.")))
    assert proof.status == "impossible" and "the amulet can be reached" in proof.reason


def test_the_mine_needs_even_the_gold_behind_a_crystal_door_unless_it_has_a_way_down():
    proof = uc.prove(corridor("<.Cd", branch=1))
    assert (proof.status, proof.obstacle.kind) == ("impossible", "crystal_door")
    assert proof.reason.startswith("the dark gold at (4, 1)")
    assert finishes(corridor("<cCd", branch=1))
    assert finishes(corridor("><Cd", branch=1))
    assert finishes(corridor("<.d", branch=2))


@pytest.mark.parametrize(
    ("row", "can_win"),
    [
        ("><L.", True),
        ("><#k", True),
        (".Lk<..L>", True),
        (">L..<kL.", True),
        ("k#<#>", False),
        ("<kLL>", False),
    ],
)
def test_the_reason_says_when_the_exit_can_be_reached_all_the_same(row, can_win):
    proof = uc.prove(corridor(row))
    assert (proof.status, "the exit can be reached" in proof.reason) == ("impossible", can_win)


@pytest.mark.parametrize(
    ("row", "kind", "x", "size"),
    [
        ("<.##.>", "wall", 3, 2),
        ("<:::.>", "chasm", 2, 3),
        ("<.L.X>", "locked_door", 3, 1),
        ("><K", "locked_chest", 3, 1),
    ],
)
def test_the_obstacle_is_the_first_thing_in_the_way(row, kind, x, size):
    proof = uc.prove(corridor(row))
    obstacle = proof.obstacle
    assert (obstacle.kind, obstacle.x, obstacle.y, obstacle.size) == (kind, x, 1, size)
    assert obstacle.stop in proof.reached and f"{kind.replace('_', ' ')} at ({x}, 1)" in proof.reason


def test_an_order_of_doors_that_only_the_generous_model_can_take_is_not_certain():
    # The left door cannot be opened first: its second barricade takes the potion behind the right one.
    assert uc.prove(corridor(".L.X.Xf<k>Lfk")).status == "unknown"


def test_too_many_orders_are_unknown():
    doors = 40
    rows = ["#" * (2 * doors + 3), f"#{'.#' * doors}.#", f"#{'L#' * doors}L#", f"#<{'k.' * (doors - 1)}.>#"]
    rows[1] = rows[1].replace(".", "k")
    proof = uc.prove(scene(" ".join([*rows, rows[0]])))
    assert proof.status == "unknown" and "ran out of steps" in proof.reason


def test_a_long_chain_of_doors_and_keys_is_proved():
    assert finishes(corridor(f"<{'kL' * 300}.>"))
