"""Starts, goals and pickups keep to their own side of thin walls, slopes and part-tiles."""

import pickle
from collections import Counter

import pytest
from PIL import Image, ImageChops

import undercroft as uc
from tests.formats.mapped.maps import box, load, objects, tiles, write
from tests.formats.mapped.random_maps import RandomMap
from undercroft.envs import CavesEnv
from undercroft.games.caves.editor.model.drafts import FreeDraft
from undercroft.games.caves.editor.model.resizing import resized
from undercroft.render.findings import report_picture
from undercroft.render.picture import picture
from undercroft.styles import STYLES

pytestmark = pytest.mark.filterwarnings("error::undercroft.FormatWarning")
HERO = uc.Hero(jump_height=1.5, jump_distance=3)
ROOM = tiles("Main", "######", "......", "......", "######")
START = box(0.7, 2, 0.5, 1)
WALL = box(3.4, 0, 0.125, 3)
LEFT, RIGHT = box(3.2, 2.5, 0, 0), box(3.8, 2.5, 0, 0)


@pytest.fixture
def room(tmp_path):
    def read(barrier, prize, hero=START, key="solid", **mapping):
        layers = objects("Barrier", barrier), objects("Prize", prize), objects("Hero", hero)
        names = {"solid": ["Main"], "start": "Hero", "goal": "Prize", "pickups": "Prize"}
        names[key] = [*names.get(key, ()), "Barrier"]
        level = load(write(tmp_path / "map.tmj", ROOM, *layers), **names | mapping)
        return level.__replace__(rules=level.rules.__replace__(hero=HERO))

    return read


def polygon(*corners):
    return {"polygon": [{"x": 32 * x, "y": 32 * y} for x, y in corners]}


def verdicts(level):
    report = uc.check(level)
    return report.proof.status, *(each.status for each in report.unreachable)


SLOPE = polygon((2, 3), (2.2, 3), (4.2, 1), (4, 1))
GOT, SEALED = ("finishable",), ("impossible", "impossible")


@pytest.mark.parametrize(
    ("barrier", "prize", "expected"),
    [
        (WALL, LEFT, GOT),
        (WALL, RIGHT, SEALED),
        (WALL, box(3.525, 2, 0.475, 1), SEALED),
        (WALL, box(3.4, 2.5, 0, 0), GOT),
        (box(3.875, 0, 0.125, 3), box(3.7, 2, 1, 1), GOT),
        (box(3, 0, 1, 3), box(2.8, 2, 2, 1), GOT),
        (box(2.875, 0, 0.125, 3), box(3, 2, 1, 1), SEALED),
        (box(0, 1.5, 6, 0.125), box(2, 1.5, 0, 0), SEALED),
        (box(0, 1.5, 6, 0.125), box(2, 1.8, 0, 0), GOT),
        (SLOPE, box(2.3, 2.3, 0, 0), GOT),
        (SLOPE, box(2.7, 2.8, 0.2, 0.2), SEALED),
        (SLOPE, polygon((2.4, 3), (3.4, 2), (3.4, 3)), ("unknown", "unknown")),
        (WALL, box(3.6, 1.6, 0.8, 1.6, ellipse=True), SEALED),
    ],
)
def test_a_prize_is_touched_from_the_side_on_which_it_is_drawn(room, barrier, prize, expected):
    assert verdicts(room(barrier, prize)) == expected


def test_a_goal_that_misses_the_middle_of_its_box_is_not_lost(room):
    level = room(WALL, polygon((1.5, 2.47), (2.5, 2.47), (2.5, 1.47)), hero=box(0.2, 2, 0.5, 1))
    assert uc.prove(level).status == "finishable"


def test_a_start_on_a_thin_roof_is_not_put_under_it(tmp_path):
    layers = objects("Roof", box(0, 0, 4, 1 / 16)), objects("Hero", box(1, 0, 0, 0))
    with pytest.raises(uc.UndercroftError, match="outside the map"):
        load(write(tmp_path / "map.tmj", *layers, size=(4, 2)), solid="Roof", start="Hero")


def test_what_is_deadly_has_sides_too(room):
    wire = box(3.4, 1, 0.125, 2)
    assert [verdicts(room(wire, prize, key="deadly")) for prize in (LEFT, RIGHT)] == [GOT, SEALED]


@pytest.mark.parametrize(("across", "goal"), [(3.4, [3, 2]), (5.4, "right")])
def test_a_whole_cell_counts_from_either_side_with_a_warning(room, across, goal):
    with pytest.warns(uc.FormatWarning, match=f"both sides of the wall or floor at column {int(across)}"):
        level = room(box(across, 0, 0.125, 3), box(across + 0.4, 2.5, 0, 0), goal=goal)
    assert verdicts(level) == ("finishable", "impossible")


@pytest.mark.parametrize("barrier", [box(0, 1.5, 6, 0.125), box(5.875, 0, 0.125, 3)])
def test_a_floor_that_runs_to_an_edge_or_a_wall_along_it_gets_no_warning(room, barrier):
    assert verdicts(room(barrier, LEFT, goal="right")) == GOT


@pytest.mark.parametrize("size", [0.25, 1, 1.5, 5])
@pytest.mark.parametrize("floor", [9, 9.3, 9.6])
@pytest.mark.parametrize(("spare", "expected"), [(0.15, GOT), (-0.15, SEALED)])
def test_a_prize_in_the_open_is_touched_where_it_is_drawn(tmp_path, size, floor, spare, expected):
    prize = box(2.3, floor - HERO.jump_height - HERO.height + spare - size, size, size)
    layers = (
        objects("Main", box(0, floor, 8, 0.4)),
        objects("Prize", prize),
        objects("Hero", box(1, floor, 0, 0)),
    )
    path = write(tmp_path / "map.tmj", *layers, size=(8, 10))
    level = load(path, solid="Main", start="Hero", goal="Prize", pickups="Prize")
    assert verdicts(level.__replace__(rules=level.rules.__replace__(hero=HERO))) == expected


def test_the_exit_is_the_cell_that_the_goal_fills_most(room):
    assert room(WALL, box(1.9, 1.9, 1, 1)).exit == (2, 2)


@pytest.mark.parametrize("width", [0.25, 1, 15])
def test_a_pickup_in_play_is_got_at_its_edge(tmp_path, width):
    layers = tiles("Main", "." * 22, "#" * 22), objects("Prize", box(4.5, 0.5, width, 0.25))
    level = load(write(tmp_path / "map.tmj", *layers), solid="Main", pickups="Prize")
    game = uc.CaveGame(level.__replace__(rules=level.rules.__replace__(hero=HERO.__replace__(speed=1))))
    while not game.player.money and game.phase == "playing":
        game.step(uc.Button.RIGHT)
    assert game.player.x + game.player.body.to_right == 4.5 * 16


def test_a_pickup_too_large_for_its_box_is_in_doubt(tmp_path):
    path = write(tmp_path / "map.tmj", objects("Prize", box(1, 0, 20, 1)), size=(22, 2))
    assert "the pickup 'Prize'" in load(path, pickups="Prize").rules.unmodelled[0]


@pytest.mark.parametrize("trigger", [box(5.8, 1, 2, 2), box(6, 1, 0, 2)])
def test_a_goal_that_barely_comes_onto_the_map_wins(room, trigger):
    level = room(box(0, 0, 1, 1), trigger, pickups=[])
    assert (verdicts(level), level.rules.unmodelled) == (GOT, ())


def test_pictures_show_shapes_and_prizes_where_they_are(room):
    level = room(WALL, box(3.6, 2.5, 0.25, 0.25))
    bare = level.__replace__(entities=(), exit=None)
    art = picture(bare, STYLES["caves"], plain=True)
    air = picture(bare.__replace__(cells=bytes(len(level.cells))), STYLES["caves"], plain=True)
    assert difference(art, air, (48, 16, 64, 32)) == (6, 0, 8, 16)
    coin = difference(picture(level.__replace__(exit=None), STYLES["caves"], plain=True), art, (0, 0, 96, 64))
    assert abs((coin[0] + coin[2]) / 2 - 60) <= 1
    report = uc.Report(proof=uc.Proof(status="finishable"), start=level.entrance)
    shown = report_picture(Image.new("RGB", art.size), level, report)
    left = (shown.width - art.width) // 2
    assert shown.crop((left, 0, left + art.width, art.height)).getbbox() == (58, 40, 62, 44)


def difference(one, other, within):
    return ImageChops.difference(one.convert("RGB"), other.convert("RGB")).crop(within).getbbox()


def test_an_ankh_revives_him_on_his_own_side(room):
    level = room(WALL, box(5, 2, 1, 1), hero=box(3.2, 3, 0, 0))
    game = uc.CaveGame(level)
    start, player = game.player.x, game._world.player
    player.put_on("ankh")
    player.hurt(game._world, 99, "lava")
    for _ in range(10):
        game.step(0)
    assert (game.phase, game.player.x, player.wears("ankh")) == ("playing", start, False)


def test_a_point_in_the_middle_of_a_wall_gets_neither_verdict(room):
    with pytest.warns(uc.FormatWarning, match="wholly inside"):
        level = room(box(3.5, 0, 1 / 16, 3), box(3.53, 2.5, 0, 0))
    assert verdicts(level) == ("unknown", "unknown")


@pytest.mark.parametrize(("across", "status"), [(3.35, "impossible"), (3.55, "finishable")])
@pytest.mark.parametrize("size", [0, 0.5])
def test_he_starts_on_the_side_of_his_object(room, across, status, size):
    level = room(WALL, box(5, 2, 1, 1), hero=box(across - size / 2, 3 - size, size, size))
    assert (uc.prove(level).status, level.rules.unmodelled) == (status, ())


def test_he_is_not_moved_through_a_wall_to_make_room(room):
    level = room(box(0.25, 0, 1 / 16, 3), box(5, 2, 1, 1), hero=box(0.2, 3, 0, 0))
    assert uc.PlatformGame(level).phase == "dead"
    assert [each.kind for each in uc.check(level).unreachable] == ["Prize"]


@pytest.mark.parametrize("start", [[3, 2], "Hero"])
def test_a_start_on_no_side_is_refused(room, start):
    with pytest.raises(uc.UndercroftError, match="column 3, row 2, so it is not known which side"):
        room(box(3.5, 0, 1 / 16, 3), LEFT, hero=box(3.03, 2, 1, 1), start=start)


def test_a_tiny_hero_does_not_step_up_through_a_thin_floor(room):
    level = room(box(0, 2.8125, 6, 1 / 16), box(3, 2.3, 0.5, 0.5), hero=box(0.5, 3, 0, 0))
    assert uc.prove(level, hero=HERO.__replace__(height=0.1)).status != "finishable"


@pytest.mark.parametrize(("prize", "money"), [(LEFT, True), (box(3.55, 2.5, 0, 0), False)])
def test_a_pickup_in_play_keeps_its_side(room, prize, money):
    game = uc.CaveGame(room(WALL, prize, goal=[5, 2]))
    for _ in range(30):
        game.step(uc.Button.RIGHT)
    assert bool(game.player.money) == money


def test_a_goal_in_play_keeps_its_side_once_copied(room):
    game = pickle.loads(pickle.dumps(uc.CaveGame(room(WALL, RIGHT))))
    game.restore(game.save())
    for _ in range(30):
        game.step(uc.Button.RIGHT)
    assert game.phase == "playing"


@pytest.mark.parametrize("suffix", ["json", "tmx", "tmj", "ldtk"])
def test_sides_are_saved(room, tmp_path, suffix):
    level = room(WALL, RIGHT)
    assert level.rules.feet and level.rules.goal_parts and level.entities[0].properties
    level.save(tmp_path / f"saved.{suffix}")
    assert uc.load(tmp_path / f"saved.{suffix}") == level == pickle.loads(pickle.dumps(level))


def test_an_environment_and_a_replay_keep_sides(room, tmp_path):
    level = room(WALL, RIGHT)
    env = CavesEnv()
    env.reset(options={"level": level})
    assert not any(env.step(env.actions.index(uc.Button.RIGHT))[2] for _ in range(30))
    with uc.Recorder(uc.PlatformGame(level), tmp_path / "game.replay") as recorder:
        recorder.step(0)
    assert uc.load_replay(tmp_path / "game.replay").levels[0] == level


def test_sides_move_with_a_level_that_is_resized(room):
    level = room(WALL, RIGHT)
    rules = resized(FreeDraft(level), (8, 4), (2, 0)).level.rules
    assert (rules.feet, rules.goal_parts) == ((47, 47), (((5, 2), level.rules.goal_parts[0][1]),))


def test_feet_are_left_behind_when_the_entrance_is_moved(room):
    assert uc.PlatformGame(room(WALL, RIGHT).__replace__(entrance=(2, 2))).position[0] == 2.5


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"feet": (96, 0)}, "from 0 to 95"),
        ({"goal_parts": (((6, 0), (0,) * 16),)}, "outside the level"),
        ({"goal_parts": (((0, 0), (0,) * 15),)}, "16 numbers"),
        ({"goal_parts": (((0, 0), (0,) * 16),) * 2}, "in one cell"),
    ],
)
def test_wrong_pixels_are_refused(room, rules, message):
    level = room(WALL, RIGHT)
    with pytest.raises(uc.UndercroftError, match=message):
        uc.prove(level.__replace__(rules=level.rules.__replace__(**rules)))


@pytest.mark.parametrize("edge", [145, 0.5, "1", 0])
def test_a_wrong_box_is_refused(room, edge):
    level = room(WALL, RIGHT)
    coin = level.entities[0].__replace__(properties={**level.entities[0].properties, "touch_right": edge})
    with pytest.raises(uc.UndercroftError, match="edges of a box"):
        uc.check(level.__replace__(entities=(coin,)))


def test_random_maps_against_their_pixels(tmp_path):
    found = Counter(
        (truth, verdict)
        for seed in range(30)
        for _, truth, verdict in RandomMap(seed).findings(tmp_path / "a.tmj")
    )
    assert found["sealed", "finishable"] == found["open", "impossible"] == 0
    assert found["sealed", "impossible"] > 20 and found["open", "finishable"] > 2
