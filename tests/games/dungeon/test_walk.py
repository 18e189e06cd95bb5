import pickle

import pytest

import undercroft as uc
from tests.games.dungeon.generate.floors import cells_named, runs, scene
from undercroft import Move
from undercroft.games.dungeon.walk import WalkView

LETTERS = {"e": Move.EAST, "w": Move.WEST, "s": Move.SEARCH, "t": Move.TAKE, "u": Move.USE, ">": Move.STAIRS}


def walked(row, letters):
    wall = "#" * (len(row) + 2)
    walk = uc.DungeonWalk(scene(f"{wall} #{row}# {wall}"))
    for letter in letters:
        walk.step(LETTERS[letter])
    return walk


def go_to(walk, goal):
    """Travel anywhere, searching and pushing as needed."""
    view = WalkView(walk)
    for index, barrier in enumerate(view.state.barriers):
        if view.state.tile(index).endswith("door") or (barrier and view.state.tile(index) == "trap"):
            view.state.change(index, "floor")
    for move in view.travel(goal, anywhere=True):
        walk.step(move)
    assert walk.position == goal


@pytest.mark.parametrize(
    ("row", "letters", "x"),
    [
        ("<#.", "ee", 1),
        ("<S.", "ee", 1),
        ("<S.", "see", 3),
        ("<L.", "eee", 1),
        ("<kL.", "eteee", 4),
        ("<kLL.", "eteeeee", 3),
        ("<fX.", "etee", 2),
        ("<fXX.", "etueee", 5),
        ("<fF.", "etuee", 2),
        ("<iF.", "etuee", 4),
        ("<u::.", "etueee", 5),
    ],
)
def test_what_lets_the_walker_past(row, letters, x):
    walk = walked(row, letters)
    assert (walk.position, walk.phase) == ((x, 1), "playing")


def test_a_locked_door_says_what_it_needs():
    assert walked("<L", "e").message == ("The door is locked: it needs the iron key.",)


def test_chests_take_their_key_and_wares_their_price():
    assert walked("<!", "et").inventory == {}
    assert walked("<g!", "etet").inventory == {"ring_haste": 1}
    assert walked("<?", "et").message == ("That needs 50 gold.",)
    assert walked("<$?", "etet").inventory == {"ration": 1}


def test_a_lone_floor_ends_at_its_exit_or_in_a_chasm_and_then_nothing_moves():
    assert walked("<>", ">").phase == "playing"
    assert (walked("<>", "e>w").phase, walked("<>", "e>w").position) == ("won", (2, 1))
    assert walked("<:", "e").phase == "dead"


def test_a_door_blocks_sight_and_what_was_seen_is_remembered():
    before = WalkView(walked("<+..+.", ""))
    assert list(before.visible[8:16]) == [1, 1, 1, 0, 0, 0, 0, 0]
    after = WalkView(walked("<+..+.", "ee"))
    assert list(after.visible[8:16]) == [0, 0, 1, 1, 1, 1, 0, 0]
    assert list(after.remembered[8:16]) == [1, 1, 1, 1, 1, 1, 0, 0]
    assert after.travel((1, 1)) == [Move.WEST] * 2 and after.travel((6, 1)) == []


def test_the_proofs_of_a_whole_run_lead_to_the_amulet():
    walk = uc.DungeonWalk.run(42)
    for depth in range(1, 27):
        assert (walk.level.depth, walk.position) == (depth, walk.level.entrance)
        for move in uc.prove(walk.level).inputs:
            walk.step(move)
    assert walk.phase == "won" and walk.inventory["amulet"] == 1


def test_stairs_lead_back_up_to_the_floor_as_it_was_left():
    walk = uc.DungeonWalk.run(1)
    first = walk.level
    for move in (*uc.prove(first).inputs, Move.STAIRS):
        walk.step(move)
    assert (walk.level, walk.position) == (first, first.exit)
    assert WalkView(walk).state.cells != first.cells


def test_the_forge_leads_to_the_mine_and_back():
    forge = next(floor for floor in runs()[0] if cells_named(floor, "branch_stairs"))
    [stairs] = cells_named(forge, "branch_stairs")
    walk = uc.DungeonWalk.run(forge.seed, depth=forge.depth)
    go_to(walk, stairs)
    walk.step(Move.STAIRS)
    assert walk.level.branch == 1
    for move in uc.prove(walk.level).inputs:
        walk.step(move)
    assert (walk.level, walk.position) == (forge, stairs) and 45 <= walk.inventory["dark_gold"] <= 47


def test_a_fall_through_a_weak_floor_lands_on_the_pit_rooms_key():
    floor, room = next((f, r) for run in runs() for f in run for r in f.rooms if r.kind == "weak_floor")
    walk = uc.DungeonWalk.run(floor.seed, depth=floor.depth)
    chasm = {cell for cell in cells_named(floor, "chasm") if room.contains(*cell)}
    offsets = {Move.NORTH: (0, -1), Move.EAST: (1, 0), Move.SOUTH: (0, 1), Move.WEST: (-1, 0)}
    planks = [cell for cell in cells_named(floor, "paving") if room.contains(*cell)]
    edge, move = next(
        ((x, y), m) for x, y in planks for m, (dx, dy) in offsets.items() if (x + dx, y + dy) in chasm
    )
    go_to(walk, edge)
    walk.step(move)
    walk.step(Move.TAKE)
    assert walk.level.depth == floor.depth + 1 and walk.inventory["crystal_key"] == 1


@pytest.mark.parametrize("duplicate", [uc.DungeonWalk.copy, lambda walk: pickle.loads(pickle.dumps(walk))])
def test_a_copy_has_the_same_future_and_shares_nothing(duplicate):
    walk = uc.DungeonWalk.run(5)
    twin = duplicate(walk)
    for each in (twin, walk):
        assert (each.level.depth, each.steps, each.inventory) == (1, 0, {})
        for move in uc.prove(each.level).inputs:
            each.step(move)
        assert each.level.depth == 2


def test_bad_arguments_are_named():
    with pytest.raises(uc.UndercroftError, match="CaveGame"):
        uc.DungeonWalk(uc.generate("caves", 1))
    with pytest.raises(uc.UndercroftError, match="not a Move"):
        walked("<>", "").step("north")


@pytest.mark.parametrize(
    ("row", "anywhere", "letters"),
    [
        ("<...", False, "eee"),
        ("<.L.", False, ""),
        ("<.L.", True, "ee"),
        ("<.S.", True, "es"),
        ("<.:.", True, ""),
        ("<.#.", True, ""),
    ],
)
def test_a_journey_ends_at_the_first_thing_that_bars_it(row, anywhere, letters):
    moves = WalkView(walked(row, "")).travel((4, 1), anywhere=anywhere)
    assert moves == [LETTERS[letter] for letter in letters]


@pytest.mark.parametrize(("anywhere", "first"), [(False, Move.EAST), (True, Move.SOUTH_EAST)])
def test_a_journey_goes_round_only_the_traps_that_are_known(anywhere, first):
    view = WalkView(uc.DungeonWalk(scene("##### #<t.# #...# #####")))
    assert view.travel((3, 1), anywhere=anywhere)[0] == first


def test_stairs_are_the_obvious_move_only_where_they_lead_somewhere():
    assert [WalkView(walked("<.>", letters)).obvious_move() for letters in ("", "ee")] == [None, Move.STAIRS]
    assert [WalkView(uc.DungeonWalk.run(1, depth=n)).obvious_move() for n in (1, 2)] == [None, Move.STAIRS]


def test_a_run_takes_a_forced_feeling_unless_no_floor_to_come_can_have_it():
    assert uc.DungeonWalk.run(1, force=["dark"]).level.depth == 1
    with pytest.raises(uc.UndercroftError, match="Cannot force 'dark' at depth 25"):
        uc.DungeonWalk.run(1, depth=25, force=["dark"])


def test_the_fingerprint_tells_apart_walks_that_differ_only_in_what_they_left_behind():
    trampled, again, waited = (walked("<;.", letters) for letters in ("ew", "ew", "uu"))
    assert trampled.position == waited.position
    assert trampled.fingerprint == again.fingerprint != waited.fingerprint
