import pytest
from msgspec.structs import replace

from tests.platformer.drawn_caves import CLASSIC, drawn
from undercroft import CaveGame, load
from undercroft._mode import is_compiled
from undercroft.core.rng import Rng
from undercroft.games.caves.lvl.custom import CustomLevel, to_level
from undercroft.games.caves.play.ground import places_of, terrain_of
from undercroft.games.caves.prove import prove_cave
from undercroft.games.caves.tiles import CAVE_FLAGS, CAVE_TILES
from undercroft.model.parts import Entity
from undercroft.model.tiles import Tile
from undercroft.platformer.events import EXITED
from undercroft.platformer.ground import body_at, lay_terrain
from undercroft.platformer.prove.prover import prove_way
from undercroft.platformer.prove.travel import check_travel


def assert_finishes(level):
    """The level is proved, and the inputs take a fresh body through an exit, unharmed, on their last step."""
    proof = prove_cave(level)
    assert proof.status == "finishable", proof.reason
    terrain, body = terrain_of(level), body_at(level.entrance)
    for buttons, point in zip(proof.inputs, proof.trail, strict=True):
        body.step(terrain, buttons)
        assert (body.harm, (body.x, body.y)) == (0, point)
    assert body.events & EXITED
    return proof


def surveyed(level):
    webs = places_of(level, "web")
    return check_travel(
        level.cells, level.width, level.height, level.tileset, level.entrance, level.exit, webs
    )


def wall(height):
    return "........ " * 3 + "....#... " * (height - 1) + ".<..#.>."


def gap(width, bed="L"):
    return f"{'.' * (width + 8)} " * 3 + f"<...{'.' * width}...> ####{bed * width}####"


def pit(width):
    return gap(width, ".") + f" ####{'.' * width}####" * 3


def drop(depth, bed="."):
    return "...... <..... " + "##.... " * (depth - 1) + f"##{bed * 3}>"


FAIR = {
    "wall of 2": wall(2),
    "lava of 6": gap(6),
    "pit of 7, by the far ledge": pit(7),
    "drop of 7": drop(7),
    "drop of 8, from a hang": drop(8),
    "long drop into water": drop(20, "~"),
    "long drop into webs": drop(20, "w"),
    "through spikes": "<^^^>",
    "through webs": "<ww.>",
    "up through a web": "..> .w# .<#",
    "up a ladder": "..> #P# #H# #H# <H#",
    "down a ladder": "<.. #P# " + "#H# " * 12 + "#H>",
    "off a vine": "..|.... ..|...> ..|..## ..|..## ..|..## <....##",
    "into a tunnel": "..### ..### ....> ..### <.###",
    "down through a branch": "<.. #-# ..>",
    "up through branches": ".>. .-. .-. .-. <-.",
    "up a trunk": ".... ..T> ..T# ..T# ..T# ..T# <.T#",
    "under water": "<.#.> #~#~# #~#~# #~~~#",
    "by a spring": "..... ....> ...## ...## ...## <.u##",
    "over ice": "............. ............. <...........> III..II...III LLLLLLLLLLLLL",
    "over falling platforms": f"{'.' * 18} {'.' * 18} <{'.' * 16}> ##....F....F....## {'L' * 18}",
    "over thin ice": f"<{'.' * 12}> #{'_' * 12}# {'L' * 14}",
    "from an entrance in mid-air": ".<. ... ... ..>",
}
PUZZLES = {
    "a block as a step": f"{'.' * 14} {'.' * 13}> {'.' * 12}## {'.' * 12}## <B{'.' * 10}##",
    "a block out of a tunnel": "#####.. #####.. <.B...> #####.#",
    "a block past a door in a tunnel": "<.B.>.",
    "waiting on thin ice": "<.. #_# ..>",
    "riding a platform down": "<.. #F# ... ..>",
}
CLOSED = [
    (wall(3), "column 4, row 6, and the wall at column 5 is 3 tiles high"),
    (wall(6), "the wall at column 5 is 6 tiles high"),
    (gap(7), "the lava from column 5 to column 11 is 7 tiles wide"),
    (gap(8), "the lava from column 5 to column 12 is 8 tiles wide"),
    (gap(10), "the lava from column 5 to column 14 is 10 tiles wide"),
    (pit(8), "the wall at column 13 is 4 tiles high"),
    (pit(9), "the wall at column 14 is 4 tiles high"),
    (drop(9), "the drop at column 3 is 9 tiles deep"),
    (drop(14), "the drop at column 3 is 14 tiles deep"),
    ("<.#> ..##", "the exit is walled off at column 3, row 2"),
    ("<.## #.## #.## #^.>", "the drop at column 2 ends on spikes"),
    ("<.B..>", "a push block jams in the tunnel at column 6"),
    (">..B.B.<", "the push block at column 6, row 1 is in the way"),
    ("<.BB.>", "the push block at column 3, row 1 is in the way"),
    (".....> ....## ....## ....## ....## <B..##", "the wall at column 5 is 5 tiles high"),
    ("..> ... ... <..", "the exit has no floor to stand on"),
    ("<# L>", "he comes to harm before he finds any footing"),
    ("<..", "the level has no exit"),
]


@pytest.mark.parametrize("name", FAIR)
def test_the_travel_check_accepts_and_the_prover_proves(name):
    level = drawn(FAIR[name])
    assert_finishes(level)
    assert surveyed(level).finished


@pytest.mark.parametrize("name", PUZZLES)
def test_the_prover_rearranges_what_the_travel_check_leaves_alone(name):
    level = drawn(PUZZLES[name])
    assert_finishes(level)
    assert not surveyed(level).finished


def test_a_trick_jump_round_an_overhang():
    assert_finishes(drawn("..... ....> .#### ..... .#### <...."))


@pytest.mark.parametrize(("picture", "reason"), CLOSED)
def test_closed_puzzles_are_impossible_and_say_why(picture, reason):
    level = drawn(picture)
    proof = prove_cave(level)
    assert (proof.status, proof.inputs) == ("impossible", ())
    assert reason in proof.reason
    assert level.entrance in proof.reached
    assert level.exit not in proof.reached or "floor" in reason


def test_a_spent_budget_is_unknown():
    level = drawn(PUZZLES["a block as a step"])
    proof = prove_way(terrain_of(level), level.entrance, [], "the exit", budget=0)
    assert proof.status == "unknown"
    assert "the wall at column 13 is 3 tiles high" in proof.reason


def test_a_failed_travel_check_shows_how_far_he_got():
    level = drawn(wall(3))
    finished, reached = surveyed(level)
    assert not finished
    assert [divmod(index, level.width) for index, mark in enumerate(reached) if mark] == [
        (6, x) for x in range(1, 5)
    ]


def test_any_of_several_exits_will_do():
    assert assert_finishes(drawn(">#.<..>")).route[-1] == (7, 1)


def test_the_exit_need_not_be_a_door_tile():
    assert_finishes(replace(drawn("<..."), exit=(4, 1)))


def test_a_start_inside_rock_is_impossible():
    assert prove_cave(replace(drawn("<#.>"), entrance=(2, 1))).status == "impossible"


def test_the_lair_is_proved_through_its_final_door():
    level = replace(drawn("<....."), exit=(6, 1), entities=(Entity("final_door", "prop", 6, 1),))
    proof = prove_cave(level)
    assert (proof.status, proof.route[-1]) == ("finishable", (6, 1))
    game = CaveGame(level, peaceful=True)
    for buttons in proof.inputs:
        game.step(buttons)
    assert game.phase == "tally"


def test_a_packs_tile_acts_by_its_flags():
    level = drawn(FAIR["up a ladder"])
    cells = level.cells.replace(bytes([CAVE_TILES.id("ladder")]), b"\x80")
    assert_finishes(replace(level, cells=cells, pack_tiles=(Tile(128, "c", "chain", ("climbable",)),)))
    assert (
        prove_cave(replace(level, cells=cells, pack_tiles=(Tile(128, "c", "chain"),))).status == "impossible"
    )


@pytest.mark.parametrize(("height", "status"), [(2, "finishable"), (3, "impossible")])
def test_a_lone_room_needs_no_border(height, status):
    rows = ["........"] * 3 + ["....#..."] * height + ["########"]
    cells = bytes(CAVE_TILES.id("rock" if glyph == "#" else "air") for glyph in "".join(rows))
    terrain = lay_terrain(8, len(rows), cells, CAVE_TILES, ())
    proof = prove_way(terrain, (0, 2 + height), [(7, y) for y in range(3 + height)], "the right side")
    assert proof.status == status
    assert "the right side" in proof.reason


@pytest.mark.skipif(not is_compiled(), reason="a maze takes minutes to search uncompiled")
def test_every_sample_level_gets_a_firm_verdict(samples):
    closed = set()
    for path in sorted((samples / "lvl").glob("*.lvl")):
        if path.stem in ("megamouth-lake", "ss", "testbed1"):
            closed.add(prove_cave(load(path)).status)
        else:
            assert_finishes(load(path))
    assert closed == {"impossible"}


def test_a_custom_level_loses_what_nothing_holds_up():
    picture = "..;;t;.. .-..T-.. ]...T..u [.T.T..] <..u#.>["
    whole = drawn(picture)
    custom = replace(whole, rules=replace(whole.rules, classic=True))
    assert terrain_of(whole).cells == whole.cells
    assert terrain_of(custom).cells == drawn("..;;t;.. ....T-.. ....T..u ....T..] <..u#.>[").cells


@pytest.mark.parametrize("seed", range(60 if is_compiled() else 10))
def test_any_jumble_of_tiles_gets_a_verdict_and_what_the_travel_check_accepts_is_proved(seed):
    rng = Rng(seed)
    width, height = rng.between(1, 14), rng.between(1, 14)
    odd = Tile(128, "?", "odd", tuple(flag for flag in CAVE_FLAGS if rng.one_in(3)))
    ids = [*CAVE_TILES.by_id, *[odd.id] * 8]
    cells = bytes(rng.pick(ids) if rng.one_in(3) else 0 for _ in range(width * height))
    start, goal, web = ((rng.below(width), rng.below(height)) for _ in range(3))
    level = replace(
        drawn("<"), width=width, height=height, cells=cells, entrance=start, exit=goal, pack_tiles=(odd,)
    )
    level = replace(level, entities=(Entity("web", "prop", *web),))
    proof = prove_way(terrain_of(level), start, [], "the exit", budget=5000)
    assert proof.reason
    if surveyed(level).finished or proof.status == "finishable":
        assert_finishes(level)


@pytest.mark.parametrize("missing", CLASSIC)
def test_a_level_with_only_part_of_a_lvl_header_keeps_its_branches(missing):
    properties = {name: value for name, value in CLASSIC.items() if name != missing}
    assert_finishes(replace(drawn(FAIR["up through branches"]), properties=properties))


@pytest.mark.parametrize("ending", ["json", "tmx", "tmj", "ldtk"])
def test_a_lvl_file_is_still_one_in_another_format(ending, tmp_path):
    to_level(CustomLevel(author="", next="")).save(tmp_path / f"level.{ending}")
    assert load(tmp_path / f"level.{ending}").rules.classic


@pytest.mark.skipif(not is_compiled(), reason="it takes minutes to search uncompiled")
def test_a_way_that_a_nudged_block_would_stop_up():
    level = drawn("#L###.## #..##..L #...P.## #uB....# #uB#P..# #.P<..#.")
    assert_finishes(replace(level, exit=(3, 5)))


@pytest.mark.parametrize(
    "picture",
    [
        "..>.. ##_## ..... ..... ..<..",
        "..>.. ##F## ..... ..... ..<..",
        ".B.>. ##.## ##.## ##.## ##<##",
        "...> .<.# ...# LLL#",
    ],
)
def test_what_he_cannot_set_moving_is_no_help_to_him(picture):
    assert prove_cave(drawn(picture)).status == "impossible"


@pytest.mark.parametrize(("beyond", "status"), [("#", "impossible"), (".", "finishable")])
def test_a_block_that_falls_on_the_exit_must_be_pushed_off(beyond, status):
    level = drawn(f"{'.' * 16}B{beyond} <{'.' * 15}>{beyond}")
    assert prove_cave(level).status == status
