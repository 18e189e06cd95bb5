import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import undercroft as uc
from tests.dungeon.floors import finishes, scene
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


@given(
    st.text("....#SLkkXfFi:uCc^g!", min_size=22, max_size=22),
    st.lists(st.sampled_from(uc.Move), max_size=200),
)
def test_on_any_floor_a_proof_replays_and_impossible_bounds_real_play(cells, moves):
    floor = scene(f"########## #<{cells[:7]}# #{cells[7:15]}# #{cells[15:]}># ##########")
    proof = uc.prove(floor)
    if proof.status == "finishable":
        assert finishes(floor, proof)
    elif proof.status == "impossible" and "spent" not in proof.reason:
        walk = uc.DungeonWalk(floor)
        for move in moves:
            walk.step(move)
            assert walk.position in proof.reached
