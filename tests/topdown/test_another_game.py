"""The engine serves a game that shares no item, lock or hazard with the dungeon."""

from collections import Counter

import pytest

import undercroft as uc
from tests.games.dungeon.generate.floors import finishes, scene
from undercroft.core.rng import Rng
from undercroft.games.dungeon.tiles import DUNGEON_TILES
from undercroft.model.frozen import EMPTY
from undercroft.model.parts import Entity, RoomBox
from undercroft.model.rules import Rules
from undercroft.topdown.builders.loops import Loop
from undercroft.topdown.floor import Floor
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.mechanics import Mechanics, Remedy
from undercroft.topdown.plans import PaintPlan, RoomShape
from undercroft.topdown.prove.prover import prove_floor
from undercroft.topdown.rooms.ways import meeting_point, open_ways
from undercroft.topdown.survey import survey
from undercroft.topdown.tile_tables import TileTables
from undercroft.topdown.walker import Walker
from undercroft.topdown.winning import wins

STATION = Mechanics(
    locks={
        20: Remedy("red_card", "red", "It is red", "floor"),
        21: Remedy("blue_card", "blue", "It is blue", "floor"),
        200: Remedy("green_card", "green", "It is green", "floor"),
    },
    main_lock=20,
    hazards={30: Remedy("air_tank", "vacuum", "There is no air")},
    tile_barriers={"locked_door": 20, "crystal_door": 21, "barricade": 200},
)
ITEMS = {"r": "red_card", "b": "blue_card", "g": "green_card", "a": "air_tank", "*": "data_core"}


def corridor(row, **fields):
    wall = "#" * (len(row) + 2)
    bare = "".join("." if glyph in ITEMS else glyph for glyph in row)
    items = [Entity(ITEMS[glyph], "item", x, 1, EMPTY) for x, glyph in enumerate(row, 1) if glyph in ITEMS]
    return scene(f"{wall} #{bare}# {wall}").__replace__(entities=tuple(items), **fields)


def verdict(level):
    proof = prove_floor(level, STATION)
    state = FloorState(level, STATION)
    walker = Walker(state, state.index(level.entrance), Counter())
    assert any(wins(state, walker.turn(move).event) for move in proof.inputs) == (
        proof.status == "finishable"
    )
    return proof


@pytest.mark.parametrize(
    ("row", "status"),
    [
        ("<rLbgCX>", "finishable"),
        ("<gbrXCL>", "finishable"),
        ("<rLbXgC>", "impossible"),
        ("<bLr>", "impossible"),
    ],
)
def test_each_lock_takes_its_own_key(row, status):
    assert verdict(corridor(row)).status == status


def test_a_key_behind_an_optional_lock_is_never_called_out_of_reach():
    assert verdict(corridor("<bCgX>")).status != "impossible"


def test_the_goal_is_what_the_rules_say():
    proof = verdict(corridor("<.*", rules=Rules(goal_items=("data_core",))))
    assert proof.status == "finishable" and proof.reason.endswith("the data core")
    assert verdict(corridor("<.*", rules=Rules())).reason == "the floor has no exit"


def test_rock_is_dug_by_rule_whatever_the_branch():
    assert verdict(corridor("<#>", rules=Rules(diggable=("wall",)))).status == "finishable"
    assert verdict(corridor("<#>", branch=1, rules=Rules())).status == "impossible"


def test_a_room_is_guarded_by_rule_whatever_its_name():
    pool = (RoomBox("pool", "special", 2, 0, 4, 3),)
    airless = Rules(guarded_rooms={"pool": "vacuum"})
    assert verdict(corridor("<...>", rooms=pool, rules=Rules())).status == "finishable"
    assert verdict(corridor("<...>", rooms=pool, rules=airless)).obstacle.kind == "vacuum"
    assert verdict(corridor("<a..>", rooms=pool, rules=airless)).status == "finishable"
    with pytest.raises(uc.UndercroftError, match=r"guarded_rooms.*'vacum'"):
        verdict(corridor("<...>", rooms=pool, rules=Rules(guarded_rooms={"pool": "vacum"})))


def test_stairs_that_win_by_rule_do_so_though_they_lead_to_the_same_floor():
    floor = scene("##### #<.)# #####").__replace__(branch=1, rules=Rules(ways_back=("branch",)))
    proof = uc.prove(floor)
    assert proof.status == "finishable" and finishes(floor, proof)


class Duct(uc.Room):
    def paint(self, floor):
        open_ways(floor, self, "floor", meeting_point(floor, self, 1))


@pytest.mark.parametrize("seed", range(5))
def test_a_floor_is_built_and_painted_from_plans_alone(seed):
    cabin, duct = RoomShape(sides=(7, 9)), RoomShape(role="connection", sides=(3, 8))
    rooms = [uc.Room(cabin, 1, stairway) for stairway in ("entrance", "exit", "", "", "")]
    builder = Loop(rooms, Rng(seed), lambda rng, to_secret: Duct(duct))
    assert any(builder.build() for _ in range(50))
    floor = Floor(builder.settle(1), TileTables(DUNGEON_TILES), {}, PaintPlan(water=(300, 3)), Rng(seed))
    floor.rooms = builder.placed
    uc.Painter().paint(floor)
    assert survey(floor).distance(floor.index(floor.exit)) > 0
    used = {DUNGEON_TILES.by_id[tile].name for tile in floor.buffer}
    assert used - {"door"} == {"wall", "floor", "water", "entrance", "exit"}
