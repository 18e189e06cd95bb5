"""Named locks, one-way doors, goals and four-way walks, held against every play of small floors."""

from collections import Counter
from random import Random

import pytest

import undercroft as uc
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.games.dungeon.tiles import DUNGEON_TILES
from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import Entity
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.moves import STEPS
from undercroft.topdown.walker import Walker
from undercroft.topdown.winning import wins

MARKS = {
    "r": ("red_key", "item", {}),
    "s": ("small_key", "item", {}),
    "i": ("iron_key", "item", {}),
    "$": ("gold", "item", {}),
    "R": ("lock", "prop", {"key": "red_key"}),
    "K": ("lock", "prop", {"key": "small_key", "spends": True}),
    "k": ("lock", "prop", {"key": "small_key"}),
    **{way[0]: ("one_way_door", "prop", {"direction": way}) for way in ("north", "east", "west")},
    "d": ("one_way_door", "prop", {"direction": "south"}),
}
TILES = {"#": "wall", "<": "entrance", ">": "exit", "L": "locked_door"}


def drawn(*rows, diagonals=False):
    """`G` is a goal, and `>` the stairs of a floor of our own."""
    cells = {(x, y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)}
    where = {glyph: cell for cell, glyph in cells.items()}
    return uc.Level(
        style="dungeon",
        area="sewers",
        width=len(rows[0]),
        height=len(rows),
        cells=bytes(DUNGEON_TILES.id(TILES.get(glyph, "floor")) for glyph in cells.values()),
        entrance=where["<"],
        exit=where.get(">"),
        entities=tuple(
            Entity(*MARKS[glyph][:2], *cell, FrozenDict(MARKS[glyph][2]))
            for cell, glyph in cells.items()
            if glyph in MARKS
        ),
        rules=uc.Rules(diagonals=diagonals, goal=tuple(cell for cell in cells if cells[cell] == "G")),
    )


def walled(*rows):
    return drawn("#" * (len(rows[0]) + 2), *(f"#{row}#" for row in rows), "#" * (len(rows[0]) + 2))


def played(level, moves):
    walk = uc.DungeonWalk(level)
    for move in moves:
        assert walk.phase == "playing"
        walk.step(move)
    return walk


@pytest.mark.parametrize(
    ("rows", "status"),
    [
        (["<#", "#G"], "impossible"),
        (["G#<"], "impossible"),
        (["<.RG"], "impossible"),
        (["r<RRG"], "finishable"),
        (["s<KKG"], "impossible"),
        (["Ks<KG"], "finishable"),
        (["<eG"], "finishable"),
        (["<wG"], "impossible"),
        (["rw<RG"], "impossible"),
        (["<G#r"], "finishable"),
    ],
)
def test_a_map_is_judged_by_its_goal_alone(rows, status):
    level = drawn(*rows)
    proof = uc.prove(level)
    assert proof.status == status
    assert (played(level, proof.inputs).phase == "won") == (status == "finishable")


def test_a_diagonal_squeeze_counts_only_with_diagonals():
    assert uc.prove(drawn("<#", "#G", diagonals=True)).status == "finishable"
    assert uc.prove(walled("<#", "#>")).status == "impossible"


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("r<e.R>", "once the player has passed the one-way door at (3, 1)"),
        (".Ks<K>", "once keys are spent on (2, 1)"),
        (".R<>", "the room behind the locked door at (1, 1) cannot be reached"),
    ],
)
def test_a_floor_of_our_own_must_not_strand_him(row, words):
    proof = uc.prove(walled(row))
    assert proof.status == "impossible" and words in proof.reason


def test_the_door_that_strands_him_is_named_though_the_room_has_another():
    proof = uc.prove(walled(">r<R...", "#.####.", "#...e.."))
    assert proof.status == "impossible" and "passed the one-way door at (5, 3)" in proof.reason


def test_a_locked_room_is_not_had_by_its_one_way_door_out():
    proof = uc.prove(walled("><R.", "#.#.", "#.w."))
    assert proof.status == "impossible" and "the room behind the locked door at (4, 1)" in proof.reason


@pytest.mark.parametrize("suffix", ["json", "tmx", "tmj", "ldtk"])
def test_the_doors_survive_every_format(tmp_path, suffix):
    level = walled("<rsR.K.e.>")
    level.save(tmp_path / f"a.{suffix}")
    back = uc.load(tmp_path / f"a.{suffix}")
    assert (back.entities, back.rules) == (level.entities, level.rules)


def test_a_door_that_cannot_be_understood_is_refused():
    level = walled("<.>")
    for entities in (
        [Entity("one_way_door", "prop", 2, 1, {"direction": "up"})],
        [Entity("lock", "prop", 2, 1, {"key": 3})],
        [Entity("lock", "prop", 2, 1, {"key": key}) for key in "ab"],
    ):
        with pytest.raises(uc.UndercroftError, match=r"at \(2, 1\)"):
            uc.prove(level.__replace__(entities=tuple(entities)))


def position(walker):
    return walker.index, bytes(walker.state.barriers), frozenset(walker.state.heaps)


def every_play(level):
    """The positions that the real walker gets to, those from which he wins, and the cells he treads."""
    state = FloorState(level, MECHANICS)
    first = Walker(state, state.index(level.entrance), Counter())
    sources, waiting, winners, cells = {position(first): []}, [first], [], set()
    for walker in waiting:
        for move in (*STEPS, uc.Move.TAKE, uc.Move.STAIRS):
            after = Walker(walker.state.copy(), walker.index, walker.inventory.copy())
            won = wins(after.state, after.turn(move).event)
            cells.add(state.point(after.index))
            if won:
                winners.append(position(walker))
                continue
            if position(after) not in sources:
                waiting.append(after)
            sources.setdefault(position(after), []).append(position(walker))
    good = set(winners)
    for winner in winners:
        winners += set(sources[winner]) - good
        good.update(sources[winner])
    return sources.keys(), good, cells


def random_level(rng):
    width, height = rng.choice([(9, 1), (5, 2), (4, 3), (4, 4)])
    palette = rng.choice(["...##KKk", "....#ewnd", "....##RKLewnd"])
    glyphs = rng.choices(palette, k=width * height)
    end = rng.choice("G>")
    things = ["<", end, *rng.sample("rsssi$", rng.randint(1, 3))]
    for place, glyph in zip(rng.sample(range(len(glyphs)), len(things)), things, strict=True):
        glyphs[place] = glyph
    rows = ["".join(glyphs[start : start + width]) for start in range(0, len(glyphs), width)]
    level = drawn(*rows) if end == "G" else walled(*rows)
    return level.__replace__(rules=level.rules.__replace__(diagonals=rng.random() < 0.3)), rows


@pytest.mark.parametrize("seed", range(2))
def test_verdicts_and_findings_are_those_of_trying_every_play(seed):
    rng, seen = Random(seed), Counter()
    for _ in range(500):
        level, rows = random_level(rng)
        positions, good, cells = every_play(level)
        findings = uc.check(level)
        proof = findings.proof
        strands = bool(good) and len(good) < len(positions)
        seen[proof.status, strands] += 1
        assert findings.complete and bool(findings.dead_ends) == strands, rows
        for end in findings.dead_ends:
            walker = played(level, end.inputs)._walker
            assert end.status == "impossible" and position(walker) in positions - good, rows
            assert walker.state.point(walker.index) in end.cells, rows
        lost = [
            (it.x, it.y, "impossible")
            for it in level.entities
            if it.category == "item" and (it.x, it.y) not in cells
        ]
        assert [(it.x, it.y, it.status) for it in findings.unreachable] == lost, rows
        assert proof.status != "unknown", rows
        if proof.status == "finishable":
            assert played(level, proof.inputs).phase == "won" and (level.rules.goal or not strands), rows
        else:
            assert cells <= proof.reached and not (good and level.rules.goal), rows
    assert min(seen["finishable", False], seen["finishable", True], seen["impossible", True]) >= 3, seen
