"""The check of side-view levels: small scenes, and random ones held against real play."""

import random
from collections import Counter

import pytest

import undercroft as uc
from benchmarks.bench_heroes import random_level as side_scroller
from tests.drawing import drawn_level, in_bedrock
from tests.platformer.heroes import mapped, random_hero, wins
from undercroft.model.parts import Entity
from undercroft.platformer.check import dead_ends

HERO = uc.Hero(jump_height=2.4, jump_distance=5)
B = uc.Button
PIT = "S.......G ###..#### ###..#### ###..#### ###..#### #########"


def scene(rows, hero=HERO, **rules):
    """Each `o` is a pickup."""
    rows = rows.split() if isinstance(rows, str) else rows
    cells = [(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph == "o"]
    return mapped(rows, hero, **rules).__replace__(
        entities=tuple(Entity("emerald", "treasure", *at) for at in cells)
    )


def game_after(level, inputs):
    game = uc.PlatformGame(level)
    assert all(game.step(held) == "playing" for held in inputs)
    return game


def lost(report):
    return [(each.x, each.y, each.status) for each in report.unreachable]


def test_a_pit_too_deep_to_leave_is_a_dead_end_and_its_inputs_lead_there():
    report = uc.check(level := scene(PIT))
    [end] = report.dead_ends
    assert (end.status, end.cells) == ("impossible", ((3, 4), (4, 4)))
    assert tuple(map(int, game_after(level, end.inputs).position)) == (end.x, end.y)
    assert wins(level, report.proof.inputs) and report.complete


@pytest.mark.parametrize("change", [{"jump_height": 4.4}, {"air_jumps": 1}, {"wall_jump": True}])
def test_the_same_pit_is_none_for_a_hero_who_gets_out(change):
    assert uc.check(scene(PIT), HERO.__replace__(**change)).findings == ()


@pytest.mark.parametrize("floor", ["###!!####", "###..####"])
def test_a_pit_that_kills_is_no_dead_end(floor):
    assert uc.check(scene(PIT.replace("#########", floor))).findings == ()


def test_a_pit_that_he_cannot_get_into_is_no_dead_end():
    assert uc.check(scene(PIT.replace("###..####", "#########", 1))).findings == ()


def test_a_way_down_that_cannot_be_undone_is_no_dead_end_if_it_leads_on():
    assert uc.check(scene("S....... ##...... ##...... ##...... ##.....G ########")).findings == ()


def test_each_pit_is_reported_once_with_all_its_floors():
    level = scene("S.........G ##..###..## ##..###..## ##..###..## ##..###..## ##.######## ###########")
    assert [end.cells for end in uc.check(level).dead_ends] == [((3, 4), (2, 5)), ((7, 4), (8, 4))]


def test_pickups_are_got_by_any_touch_even_in_mid_air_or_in_a_dead_end():
    level = scene(
        ".o....... ......... ......... .......o. ......... S.......G ###..#### ###..#### ###o.##o# #########"
    )
    assert lost(uc.check(level)) == [(1, 0, "impossible"), (7, 8, "impossible")]


@pytest.mark.parametrize("wrap", [False, True])
def test_a_fall_or_a_run_of_more_than_his_size_a_step_gets_all_on_its_way_and_nothing_beside_it(wrap):
    quick = uc.Hero(jump_height=4, jump_distance=4, speed=50, width=0.5, height=0.5)
    shaft = ["#S###", *["#o#o#"] * 29, "#o###", "#...G", "#####"]
    assert lost(uc.check(scene(shaft, quick, wrap=wrap))) == [(3, y, "impossible") for y in range(1, 30)]
    row = "ooooG...S" + "o" * 17 if wrap else "S" + "o" * 24 + "G"
    assert lost(uc.check(scene(["#" * 26, row, "#" * 26], quick, wrap=wrap))) == []


def test_what_we_do_not_model_leaves_nothing_certain():
    report = uc.check(
        scene(PIT.replace("###..####", "#o#..####", 1) + " #o####### #########", unmodelled=("a lift",))
    )
    assert [each.status for each in report.findings] == ["unknown"] * 2
    assert report.unmodelled == ("a lift",)


def test_a_level_that_cannot_be_finished_has_that_finding_and_its_lost_pickups():
    report = uc.check(scene("...#... ...#... ...#... So.#.oG #######"))
    assert [(each.kind, each.status) for each in report.findings] == [
        ("no_way", "impossible"),
        ("unreachable", "impossible"),
    ]
    assert (report.needs, report.slack) == ((), None)


@pytest.mark.parametrize(
    ("rows", "gifts", "needs"),
    [
        ("...G ..H# ..H# ..H# ..H# S.H# ####", {}, ("climbs",)),
        ("...G ..H# ..H# ..H# S.H# ####", {"air_jumps": 1}, ()),
        ("...G ...# ...# ...# S..# ####", {"air_jumps": 1, "dash": 3}, ("air_jumps",)),
        ("...G ...# ...# S..# ####", {"ledge_grab": True}, ("ledge_grab",)),
        ("S.........G ##........#", {"dash": 5}, ("dash",)),
        ("S..#..G #~~#~~# #~~~~~# #######".replace("S", "...#... ...#... S"), {}, ("swims",)),
    ],
)
def test_needs_names_what_it_is_impossible_without(rows, gifts, needs):
    report = uc.check(scene(rows, HERO.__replace__(**gifts)))
    assert (report.proof.status, report.needs) == ("finishable", needs)


@pytest.mark.parametrize("wall", [1, 2, 3, 4])
def test_slack_is_what_a_wall_leaves_of_his_jump(wall):
    hero = uc.Hero(jump_height=4.2, jump_distance=6)
    level = scene(["......G", *["....###"] * (wall - 1), "S...###", "#######"], hero)
    kept = 1 - uc.check(level).slack
    assert kept == pytest.approx(wall / 4.2, abs=0.03)
    smaller = hero.__replace__(jump_height=4.2 * kept, jump_distance=6 * kept)
    assert uc.prove(level, hero=smaller).status == "finishable"


def test_a_cave_is_surveyed_beyond_its_door_and_what_is_buried_is_left_to_bombs():
    things = {"g": ("emerald", "treasure", {"buried": True}, "#")}
    level = drawn_level("caves", in_bedrock("<.>.. ###.# #g#.# ###.# ###.#"), things)
    report = uc.check(level)
    [end] = report.dead_ends
    game = uc.CaveGame(level, peaceful=True)
    for held in end.inputs:
        game.step(held)
    assert (game.player.x // 16, game.player.y // 16) == (end.x, end.y) == (4, 5)
    assert report.unreachable == ()


def test_the_cave_games_own_hero_needs_a_ladder_up_a_high_wall():
    assert uc.check(drawn_level("caves", in_bedrock("..> .P# .H# .H# .H# <H#"))).needs == ("climbs",)


def test_the_cave_games_own_hero_needs_a_ledge_and_more_of_his_jump_for_a_higher_wall():
    pictures = ("... ... <.>", "... ..> <.#", "... ..> ..# <.#")
    flat, step, wall = (uc.check(drawn_level("caves", in_bedrock(picture))) for picture in pictures)
    assert (flat.needs, step.needs, wall.needs) == ((), (), ("ledge_grab",))
    assert 0.98 == flat.slack > step.slack >= wall.slack > 0


def test_a_level_that_cannot_be_finished_has_the_dead_ends_on_the_way_to_its_obstacle():
    rows = "......## ......#. ......#. <.....#> ##.##### ##.##### ##.##### ##.#####"
    report = uc.check(drawn_level("caves", in_bedrock(rows)))
    [end] = report.dead_ends
    assert (report.proof.status, end.status, end.cells) == ("impossible", "impossible", ((3, 8),))
    assert (report.needs, report.slack) == ((), None)


@pytest.mark.parametrize(("seed", "slack"), [(2014, 0.08), (2032, 0.76)])
def test_slack_counts_a_jump_that_only_just_does(seed, slack):
    assert uc.check(side_scroller(seed)).slack == slack


def test_a_block_pushed_the_wrong_way_is_a_dead_end_of_his_own_making():
    level = drawn_level("caves", in_bedrock("........... >.......... #.......... #.......... #.....B.<.."))
    report = uc.check(level)
    [end] = report.dead_ends
    assert report.proof.status == "finishable" and "moved a block" in end.cause
    game = game_after(level, end.inputs)
    assert [box.x > 7 * 16 for box in game._terrain.boxes] == [True]


def test_a_check_that_runs_out_of_steps_says_so(monkeypatch):
    monkeypatch.setattr(dead_ends, "ALL_STEPS", 0)
    report = uc.check(scene(PIT))
    assert not report.complete and not report.dead_ends


def random_rows(chance):
    width, height = 22, 12
    rows, ground = [["."] * width for _ in range(height)], 5
    x = 0
    while x < width:
        run = 3 if x == 0 else chance.randint(1, 3)
        is_pit = 0 < x < width - 4 and chance.random() < 0.35
        ground = max(3, min(7, ground + chance.randint(-1, 2) * (x > 0)))
        top = ground + is_pit * chance.randint(2, 6)
        for column in range(x, min(width, x + run + (is_pit and run == 1))):
            for y in range(top, height):
                rows[y][column] = "#"
            x = column + 1
    for glyph in chance.choices("#-H~!ooo", k=12):
        x, y = chance.randrange(3, width - 1), chance.randrange(height)
        rows[y][x] = glyph
    rows[4][1] = "S"
    for row in rows:
        row[-1] = "G" if row[-1] == "." else row[-1]
    return ["".join(row) for row in rows]


def random_play(game, chance, tries):
    """Each state that he is alive in, and each win, going on from places picked at random."""
    places = {None: game.save()}
    presses = [
        way | other for way in (0, B.LEFT, B.RIGHT) for other in (0, B.JUMP, B.JUMP, B.UP, B.DOWN, B.DASH)
    ]
    for _ in range(tries):
        game.restore(chance.choice(list(places.values())))
        for held in (held for held in chance.choices(presses, k=5) for _ in range(chance.randint(1, 9))):
            if game.step(held) != "dead":
                yield game
            if game.phase != "playing":
                break
            if (cell := tuple(map(int, game.position))) not in places:
                places[cell] = game.save()


def hold_against_play(seed, tries=250):
    chance, seen = random.Random(seed), Counter()
    hero = random_hero(seed, width=0.75, height=chance.choice((0.9, 0.9, 1.8)))
    level = scene(rows := random_rows(chance), hero)
    report, where = uc.check(level), (seed, rows)
    floors, touched = set(), set()
    for game in random_play(uc.PlatformGame(level), chance, tries):
        body = game._body
        xs, ys = (
            (body.x - body.to_left, body.x + body.to_right),
            (body.y - body.to_top, body.y + body.to_bottom),
        )
        touched |= {(x // 16, y // 16) for x in xs for y in ys}
        x, y = body.x // 16, ys[1] // 16
        if (
            body.pose in ("stand", "walk", "run")
            and 0 <= y < 11
            and rows[y + 1][x] in "#-"
            and rows[y][x] != "G"
        ):
            floors.add((x, y))
    for each in report.unreachable:
        seen[f"{each.status} pickup"] += 1
        assert (each.x, each.y) not in touched, where
    for end in report.dead_ends:
        seen[f"{end.status} dead end"] += 1
        game = game_after(level, end.inputs)
        assert all(each.phase != "won" for each in random_play(game, chance, tries // 4)), where
    trapped = {cell for end in report.dead_ends for cell in end.cells}
    for cell in floors if report.proof.status == "finishable" else ():
        status = uc.prove(level.__replace__(entrance=cell)).status
        assert status == "unknown" or (status == "impossible") == (cell in trapped), (cell, *where)
    return seen


def test_random_play_finds_no_dead_end_that_was_missed_and_refutes_no_finding():
    seen = sum(map(hold_against_play, range(25)), Counter())
    assert min(seen["impossible dead end"], seen["impossible pickup"]) >= 5, seen
