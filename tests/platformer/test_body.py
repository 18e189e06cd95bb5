import pickle

import pytest

from tests.platformer.drawn_caves import Scene
from undercroft.core.rng import Rng
from undercroft.platformer.body import Body
from undercroft.platformer.body_state import FIELDS
from undercroft.platformer.buttons import ATTACK, DOWN, JUMP, LEFT, RIGHT, RUN, UP
from undercroft.platformer.events import (
    BOUNCED,
    BURNED,
    CRUSHED,
    EXITED,
    FELL_OUT,
    FLIPPED,
    GRABBED,
    IMPALED,
    JUMPED,
    LANDED,
    LETHAL,
    PUSHED,
    SPRUNG,
    STROKED,
)
from undercroft.platformer.flags import CLIMBABLE, SOLID, STICKY
from undercroft.platformer.gear import FALL_BRAKE, GLIDE, GRIP, HIGH_JUMP, TETHER, THRUST, TRACTION
from undercroft.platformer.motion import AIRBORNE, HANGING, STANDING
from undercroft.platformer.terrain import Box

FIELD = ("." * 30 + " ") * 6 + ".<" + "." * 28


def speeds(scene, buttons, steps):
    return [scene.hold(buttons).vx for _ in range(steps)]


def test_a_direction_starts_to_act_on_its_third_step():
    assert speeds(Scene(FIELD), RIGHT, 6) == [0, 0, 180, 288, 300, 300]
    assert speeds(Scene(FIELD), LEFT, 5) == [0, 0, -180, -288, -300]
    assert speeds(Scene(FIELD), RIGHT | RUN, 5) == [0, 0, 303, 600, 600]


def test_a_tap_turns_and_nudges():
    scene = Scene(FIELD)
    scene.hold(LEFT)
    body = scene.hold(0, 5)
    assert (body.x, body.facing) == (39, -1)


def test_attack_held_for_ten_steps_runs():
    assert speeds(Scene(FIELD), RIGHT | ATTACK, 11)[8:] == [300, 597, 600]


def test_crawling_speed():
    assert speeds(Scene(FIELD), RIGHT | DOWN, 9)[-1] in (74, 75)


@pytest.mark.parametrize(
    ("held", "gear", "height", "aloft"),
    [(1, 0, 14, 11), (3, 0, 19, 14), (99, 0, 24, 16), (99, HIGH_JUMP, 44, 21)],
)
@pytest.mark.parametrize(("gait", "speed"), [(0, 3), (RUN, 6)])
def test_the_jump_table(held, gear, height, aloft, gait, speed):
    scene = Scene(FIELD, gear)
    body = scene.hold(RIGHT | gait, 6)
    x, y, heights = body.x, body.y, []
    while not body.events & LANDED:
        heights.append(y - scene.hold(RIGHT | gait | (JUMP if len(heights) < held else 0)).y)
    assert (max(heights), len(heights), body.x - x) == (height, aloft, aloft * speed)


def wall(height):
    return "...... " * 3 + "...### " * (height - 1) + ".<.###"


@pytest.mark.parametrize(
    ("height", "gear", "outcome"),
    [(1, 0, "top"), (2, 0, "hang"), (3, 0, "floor"), (3, HIGH_JUMP, "hang")],
)
def test_walls(height, gear, outcome):
    scene = Scene(wall(height), gear)
    scene.hold(RIGHT, 20)
    body = scene.hold(RIGHT | JUMP, 25)
    assert outcome == ("hang" if body.pose == "hang" else "top" if scene.cell[1] == 3 else "floor")


def hanging():
    scene = Scene(wall(2))
    scene.hold(RIGHT, 20)
    scene.until(GRABBED, RIGHT | JUMP)
    scene.hold(0, 3)
    return scene


@pytest.mark.parametrize(("buttons", "row"), [(RIGHT, 3), (DOWN, 5), (LEFT, 5)])
def test_a_jump_from_a_ledge_leaps_up_or_lets_go(buttons, row):
    scene = hanging()
    scene.until(LANDED, JUMP | buttons)
    assert scene.cell[1] == row


def test_he_falls_when_his_ledge_is_destroyed():
    scene = hanging()
    scene.terrain.put(4, 4, 0)
    scene.until(LANDED)


def crossings(gap, gait):
    """How the jumps from every take-off point end: on the far side, hanging from it, or below."""
    air = "." * (gap + 8) + " "
    picture = air * 3 + "<" + air[1:] + ("####" + "." * gap + "#### ") * 4
    ends = []
    for offset in range(6):
        for run_up in range(10, 26):
            scene = Scene(picture)
            scene.body.x += offset
            if scene.hold(RIGHT | gait, run_up).mode == STANDING:
                scene.until(LANDED | GRABBED, RIGHT | gait | JUMP)
                if scene.cell[0] >= 4 + gap and scene.cell[1] <= 5:
                    ends.append("hang" if scene.body.mode == HANGING else "land")
    return set(ends)


@pytest.mark.parametrize(("gait", "cleared"), [(0, 3), (RUN, 6)])
def test_gaps(gait, cleared):
    assert "land" in crossings(cleared, gait)
    assert crossings(cleared + 1, gait) == {"hang"}
    assert not crossings(cleared + 2, gait)


def test_there_is_no_grace_time_and_no_buffering():
    scene = Scene("<... #... .... ....")
    while scene.hold(RIGHT).mode == STANDING:
        pass
    scene.hold(JUMP, 30)
    assert not scene.events & JUMPED


def test_a_ceiling_turns_the_rise_into_a_fall():
    assert Scene("<").hold(JUMP).vy == 120


def test_a_run_crosses_a_narrow_hole():
    scene = Scene("<....... ###.####")
    scene.hold(RIGHT | RUN, 25)
    assert scene.cell == (8, 1)
    assert not scene.events & LANDED


@pytest.mark.parametrize(("tiles", "hearts"), [(7, 0), (8, 1), (17, 1), (18, 2), (27, 2), (28, 10)])
def test_fall_damage(tiles, hearts):
    scene = Scene("< " + ". " * tiles)
    scene.until(LANDED)
    assert (scene.harm, scene.body.stun) == (hearts, 60 if hearts else 0)


@pytest.mark.parametrize("bottom", ["~", "w", "u"])
def test_water_webs_and_springs_cancel_a_fall(bottom):
    scene = Scene("< " + ". " * 20 + bottom)
    scene.until(LANDED)
    assert scene.harm == 0


def test_crawling_off_an_edge_hangs_from_it_and_saves_a_tile():
    scene = Scene("<. " + "#. " * 8)
    scene.until(FLIPPED, RIGHT | DOWN)
    body = scene.hold(0, 10)
    assert (body.pose, body.facing, scene.cell) == ("hang", -1, (2, 2))
    scene.until(LANDED, DOWN | JUMP)
    assert scene.harm == 0


def test_ladders():
    scene = Scene("... #P# .H. .H. <H.")
    scene.body.x = 35
    assert scene.hold(UP).mode == STANDING
    scene.body.x = 36
    body = scene.hold(UP, 12)
    assert (body.x, body.pose, body.vy) == (40, "climb", -88)
    scene.hold(UP, 80)
    assert (body.mode, body.y) == (STANDING, 24)
    scene.hold(DOWN, 90)
    assert (body.mode, scene.cell) == (STANDING, (2, 5))


def test_a_rope_is_climbed_and_jumped_off():
    scene = Scene(FIELD)
    for row in range(3, 8):
        scene.terrain.add(2, row, CLIMBABLE)
    assert scene.hold(UP, 200).y // 16 == 3
    scene.hold(RIGHT, 3)
    body = scene.hold(RIGHT | JUMP | UP)
    assert (body.mode, body.vy) == (AIRBORNE, -400)
    assert body.vx >= 300


def test_a_platform_holds_from_above_until_down_is_pressed():
    scene = Scene(". . . < - .")
    assert scene.hold(0, 10).mode == STANDING
    scene.until(LANDED, DOWN)
    assert scene.cell == (1, 6)
    scene.hold(0)
    assert min(scene.hold(JUMP).y for _ in range(10)) == 6 * 16 + 8 - 24


def test_he_sinks_at_one_and_swims_out():
    scene = Scene("... ... <.. ~## ~## ~## ~## ~##")
    assert scene.hold(0, 30).vy in range(98, 101)
    scene.until(LANDED)
    for _ in range(20):
        scene.hold(RIGHT | JUMP, 2)
        scene.hold(RIGHT)
    assert scene.events & STROKED
    assert scene.cell[0] == 3


@pytest.mark.parametrize(
    ("floor", "gear", "slides"), [("#", 0, False), ("I", 0, True), ("I", TRACTION, False)]
)
def test_ice(floor, gear, slides):
    scene = Scene("<" + "." * 19 + " " + floor * 20, gear)
    scene.hold(RIGHT, 8)
    assert (scene.hold(0, 20).vx > 0) == slides


def test_a_web_slows_him_and_tears_after_eleven_strokes():
    scene = Scene(".... <w..")
    assert speeds(scene, RIGHT, 14)[-1] in (74, 75)
    for _ in range(11):
        assert scene.terrain.at(2, 2) & STICKY
        scene.hold(JUMP)
        scene.hold(0, 4)
    assert not scene.terrain.at(2, 2) & STICKY


def test_a_push_block_slides_and_drops_into_a_hole():
    scene = Scene("<B..... ###.###")
    scene.until(PUSHED, RIGHT)
    assert scene.hold(RIGHT, 10).vx in range(145, 151)
    scene.hold(RIGHT, 80)
    (block,) = scene.terrain.boxes
    assert (block.x, block.y, scene.cell) == (64, 32, (7, 1))


def test_a_push_block_needs_room():
    scene = Scene("<BB..")
    scene.hold(RIGHT, 30)
    assert not scene.events & PUSHED


def test_a_falling_block_crushes():
    scene = Scene("B . . <")
    scene.until(CRUSHED)
    assert scene.body.harm == LETHAL


def test_a_spring_lifts_him_four_and_a_half_tiles():
    scene = Scene(".. " * 7 + "<u")
    scene.until(SPRUNG, RIGHT)
    assert 8 * 16 + 8 - min(scene.hold(0).y for _ in range(15)) == 71


def test_a_falling_platform_goes_after_twenty_steps_and_recovers():
    scene = Scene(". . < F . . .")
    scene.hold(0, 19)
    scene.until(LANDED, JUMP)
    scene.hold(0, 18)
    assert scene.terrain.at(1, 4) & SOLID
    scene.hold(0)
    assert scene.terrain.boxes
    scene.hold(0, 40)
    assert (scene.terrain.boxes, scene.cell, scene.harm) == ([], (1, 7), 0)


def test_thin_ice_lasts_thirty_steps_in_all():
    scene = Scene(". . < _ .")
    scene.hold(0, 15)
    scene.until(LANDED, JUMP)
    scene.hold(0, 13)
    assert scene.terrain.at(1, 4) & SOLID
    scene.hold(0)
    assert (scene.terrain.at(1, 4), scene.terrain.changed) == (0, [4 * 3 + 1])


def test_spikes_are_safe_to_walk_through_but_not_to_fall_on():
    walker = Scene("<^^^.")
    walker.hold(RIGHT, 40)
    assert (walker.cell, walker.harm) == ((5, 1), 0)
    Scene("< ^").until(IMPALED)


def test_lava_and_the_open_bottom_kill():
    Scene("< L").until(BURNED)
    Scene("< .", open_bottom=True).until(FELL_OUT)


def test_up_at_an_exit_leaves():
    scene = Scene("<>")
    scene.hold(UP)
    assert scene.hold(RIGHT, 12).mode == STANDING
    assert (scene.hold(UP).events, scene.body.pose) == (EXITED, "gone")


def test_a_stun_takes_no_input_and_counts_down_only_at_rest():
    scene = Scene(FIELD)
    scene.body.knock(600, -600, 20)
    assert scene.hold(LEFT, 20).stun == 20
    assert scene.hold(0, 80).stun == 0
    assert scene.body.x > 150
    assert scene.events & BOUNCED


@pytest.mark.parametrize("gear", [GLIDE, FALL_BRAKE])
def test_a_cape_or_parachute_breaks_a_fall(gear):
    scene = Scene("< " + ". " * 14, gear)
    scene.hold(0, 5)
    assert scene.until(LANDED, JUMP) > 80
    assert (scene.harm, scene.body.gear) == (0, gear & GLIDE)


def test_a_jetpack_burns_for_fifty_steps():
    scene = Scene(". " * 20 + "<", THRUST)
    scene.hold(0)
    scene.hold(JUMP)
    scene.hold(0)
    assert sum(scene.hold(JUMP).vy == -300 for _ in range(60)) == 50


@pytest.mark.parametrize(("side", "gear", "holds"), [("#", 0, False), ("T", 0, True), ("#", GRIP, True)])
def test_trunks_and_gloves_give_a_grip_anywhere(side, gear, holds):
    scene = Scene(f".{side} " * 6 + f"<{side}", gear)
    assert (scene.hold(RIGHT | JUMP, 20).mode == HANGING) == holds


def test_a_tether_limits_his_rise():
    scene = Scene(FIELD, TETHER | HIGH_JUMP)
    scene.body.tether_y = floor = scene.body.y
    assert floor - min(scene.hold(JUMP).y for _ in range(20)) < 30


def move_box(scene, box, dx, dy, steps):
    for _ in range(steps):
        box.x += dx
        box.y += dy
        scene.body.give_way(scene.terrain, box, dx, dy)
        scene.hold(0)


def test_a_moving_box_carries_shoves_and_crushes():
    rider, box = Scene("...... ...... <..... ...... ......"), Box(16, 64, 32, 16, SOLID)
    rider.terrain.boxes.append(box)
    move_box(rider, box, 2, -1, 10)
    assert (rider.body.x, rider.body.y, rider.body.mode) == (44, 46, STANDING)
    victim, box = Scene("..<.."), Box(16, 16, 16, 16, SOLID)
    victim.terrain.boxes.append(box)
    move_box(victim, box, 3, 0, 15)
    assert (victim.body.x, victim.harm) == (83, 0)
    move_box(victim, box, 3, 0, 6)
    assert victim.events & CRUSHED


PLAYGROUND = """
    ............
    ..;;.P#..T..
    .w...H...T..
    .B.<.H.B.T.u
    ##F_#II#~~##
    ...w...#~~##
"""


@pytest.mark.parametrize("seed", range(12))
def test_copies_and_pickles_have_the_same_future_and_he_never_enters_rock(seed):
    rng, scene = Rng(seed), Scene(PLAYGROUND, gear=seed * 11 & 63)
    for _ in range(60):
        twins = [
            (scene.terrain.copy(), scene.body.copy()),
            pickle.loads(pickle.dumps((scene.terrain, scene.body))),
        ]
        buttons, steps = rng.below(128), rng.between(1, 15)
        body = scene.hold(buttons, steps)
        assert scene.terrain.boxes or body.fits(scene.terrain, body.x, body.y)
        for terrain, twin in twins:
            for _ in range(steps):
                twin.step(terrain, buttons)
            assert (twin.state(), terrain.low, terrain.wear) == (
                body.state(),
                scene.terrain.low,
                scene.terrain.wear,
            )


def test_a_copy_keeps_every_field():
    body = Body(0, 0)
    body.__setstate__((1,) * len(FIELDS))
    assert body.copy().state() == (1,) * len(FIELDS)
