"""The walk and its prover agree, on floors thrown together at random."""

from collections import Counter
from random import Random

import pytest

import undercroft as uc
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.games.dungeon.tiles import DUNGEON_TILES
from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import Entity, RoomBox
from undercroft.model.rules import Rules
from undercroft.model.validation import checked
from undercroft.topdown.doors import DIRECTIONS

TILES = {tile.glyph: tile.id for tile in DUNGEON_TILES.by_id.values()}
PALETTES = ("....##LL", "....##LCXF:^S", "...###L:X>]{)|t+", "." * 30 + "#" * 10 + "".join(TILES))
POTIONS = [remedy.item for remedy in MECHANICS.hazards.values()]
ITEMS = (*sorted(MECHANICS.keys), "iron_key", "iron_key", *POTIONS, "amulet", "dark_gold", "gold")
EXTRAS = (
    *[{}] * 8,
    *({"heap": "locked_chest"}, {"heap": "crystal_chest"}, {"heap": "for_sale", "price": 2}),
    *({"quantity": 0}, {"quantity": 3}, {"solves": "storage"}),
)


def random_floor(rng):
    width, height = rng.randint(3, 11), rng.choice((3, 3, 4, 5, 7))
    palette = rng.choice(PALETTES)
    cells = bytearray(TILES[rng.choice(palette)] for _ in range(width * height))

    def spot():
        margin = rng.random() < 0.97
        return rng.randrange(margin, width - margin), rng.randrange(margin, height - margin)

    entrance = spot()
    if rng.random() < 0.8:
        cells[entrance[1] * width + entrance[0]] = TILES["<"]
    items = [
        Entity(rng.choice(ITEMS), "item", *spot(), FrozenDict(rng.choice(EXTRAS)))
        for _ in range(rng.randint(0, 7))
    ]
    if rng.random() < 0.7:
        items = [item for item in items if cells[item.y * width + item.x] != TILES["#"]]
    gates = [Entity("boss_gate", "prop", *spot(), FrozenDict())] * (rng.random() < 0.1)
    room = RoomBox(
        rng.choice(("pool", "sentry", "toxic_gas", "pit")), "special", rng.randint(0, width - 3), 0, 3, height
    )
    floor = uc.Level(
        style="dungeon",
        area="sewers",
        branch=rng.choice((0, 0, 0, 0, 1, 1, 2)),
        width=width,
        height=height,
        cells=bytes(cells),
        entrance=entrance,
        exit=spot() if rng.random() < 0.6 else None,
        entities=(*items, *gates),
        rooms=(room,) * (rng.random() < 0.3),
    )
    checked(floor)
    return floor


def random_rules(rng):
    """Any that a level's file could state."""

    def some(names, most):
        return tuple(rng.sample(sorted(set(names)), rng.randint(0, most)))

    hazards = ("piranhas", "sentry", "gas")
    return Rules(
        diggable=some(("wall", "locked_door", "chasm", "exit", "floor", "barricade", "entrance"), 1),
        guarded_rooms={kind: rng.choice(hazards) for kind in some(("pool", "sentry", "pit"), 3)},
        falls={f"over_{kind}": kind for kind in some(("pool", "pit"), 1)},
        goal_items=some(ITEMS, 2),
        ways_back=some(("up", "branch"), 2),
        collect=some(ITEMS, 2),
    )


def with_doors(floor, rng):
    """Named locks and one-way doors on any cells, and perhaps a goal."""
    cells = [(x, y) for x in range(floor.width) for y in range(floor.height)]
    locks = [
        Entity("lock", "prop", *cell, FrozenDict(key=rng.choice(ITEMS), spends=rng.random() < 0.5))
        for cell in rng.sample(cells, rng.randint(0, 3))
    ]
    arrows = [
        Entity("one_way_door", "prop", *cell, FrozenDict(direction=rng.choice(list(DIRECTIONS))))
        for cell in rng.sample(cells, rng.randint(0, 3))
    ]
    rules = floor.rules.__replace__(
        diagonals=rng.random() < 0.5, goal=tuple(rng.sample(cells, rng.choice((0, 0, 1, 3))))
    )
    return floor.__replace__(entities=(*floor.entities, *locks, *arrows), rules=rules)


def wander(floor, rng, turns):
    """The cells of a random walk that never falls, and whether it won."""
    walk, cells = uc.DungeonWalk(floor), set()
    for move in rng.choices([*uc.Move, uc.Move.EAST, uc.Move.WEST, uc.Move.TAKE], k=turns):
        walk.step(move)
        cells.add(walk.position)
        if walk.phase == "dead":
            walk.phase = "playing"
    return cells, walk.phase == "won"


@pytest.mark.parametrize("doors", [False, True])
@pytest.mark.parametrize("own_rules", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_every_proof_wins_and_random_play_keeps_within_what_is_called_reachable(seed, own_rules, doors):
    rng, seen = Random(seed), Counter()
    for _ in range(250):
        floor = random_floor(rng)
        if own_rules:
            floor = floor.__replace__(rules=random_rules(rng))
        if doors:
            floor = with_doors(floor, rng)
        proof = uc.prove(floor)
        seen[proof.status] += 1
        if proof.status == "finishable":
            walk = uc.DungeonWalk(floor)
            for move in proof.inputs:
                assert walk.phase == "playing", floor
                walk.step(move)
            assert walk.phase == "won", floor
        elif proof.status == "impossible":
            cells, won = wander(floor, rng, 200)
            assert cells <= proof.reached, floor
            seen["won"] += won
            if won:
                assert "can be reached" in proof.reason or "may be" in proof.reason, (str(floor), proof)
    assert seen["finishable"] > 50 and seen["impossible"] > 50 and seen["won"]
