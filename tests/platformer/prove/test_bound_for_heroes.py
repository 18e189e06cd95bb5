"""For any hero and any rules, the upper bound must allow all that the real body does, and little more."""

from collections import defaultdict
from functools import cache

import pytest

from tests.drawing import drawn_level
from tests.platformer.prove.random_play import SLOPE, THEMES, play, random_level, start_of
from undercroft import Hero, Rules
from undercroft._mode import is_compiled
from undercroft.core.rng import Rng
from undercroft.platformer.buttons import DASH, JUMP, LEFT, RIGHT, UP
from undercroft.platformer.events import EXITED, SPRUNG
from undercroft.platformer.ground import cells_marked
from undercroft.platformer.hero_body import HeroBody
from undercroft.platformer.lesser_body import LesserBody
from undercroft.platformer.motion import AIRBORNE, CLIMBING, HANGING, STANDING
from undercroft.platformer.prove import carry, upper_bound, wall_jumps
from undercroft.platformer.prove.allowance import Allowance
from undercroft.platformer.prove.carry import Carry
from undercroft.platformer.prove.hero_moves import hero_moves
from undercroft.platformer.prove.phases import Start
from undercroft.platformer.prove.pixel_rows import Frame
from undercroft.platformer.prove.reach import Reach
from undercroft.platformer.prove.route_search import RouteSearch
from undercroft.platformer.prove.stages import IMPROVISE
from undercroft.platformer.prove.upper_bound import UpperBound, is_shut_in

SEEDS = range(3 * len(THEMES) if is_compiled() else 6)
BOUTS = 200 if is_compiled() else 30


def is_at_rest(body):
    return body.mode in (STANDING, HANGING, CLIMBING) or (body.swimming and body.mode == AIRBORNE)


def faults(terrain, start, rng, bouts):
    """What real play does that the model rules out."""
    bound = UpperBound(terrain, start)
    for moment in play(terrain, start, rng, bouts):
        body = moment.body
        if not moment.won:
            if not (bound.may_rest_at if is_at_rest(body) else bound.may_be_at)(body.x, body.y):
                yield "is at", body.x, body.y, body.pose
            continue
        if not bound.may_finish:
            yield "wins", body.x, body.y
        while moment := moment.earlier:
            settled = is_at_rest(moment.body) and moment.body.vy >= 0
            if settled and bound.is_shut_in_at(moment.body.x, moment.body.y):
                yield "wins from", moment.body.x, moment.body.y


def faults_from_the_start(seed, bouts=BOUTS):
    return list(faults(*start_of(random_level(seed)), Rng(seed), bouts))


def faults_from_later(seed, bouts=BOUTS):
    rng = Rng(seed)
    states = [
        (moment.terrain.copy(), moment.body.copy())
        for moment in play(*start_of(random_level(seed)), rng, bouts // 4)
        if rng.one_in(40) and not moment.won
    ]
    resting = [state for state in states if is_at_rest(state[1])]
    return [fault for state in states[-1:] + resting[-1:] for fault in faults(*state, rng, bouts // 2)]


@pytest.mark.parametrize("seed", SEEDS[: 2 * len(THEMES)])
def test_real_play_does_nothing_that_the_model_rules_out(seed):
    assert not faults_from_the_start(seed)


@pytest.mark.parametrize("seed", SEEDS[::5])
def test_nor_from_the_middle_of_play(seed):
    assert not faults_from_later(seed)


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_nor_does_the_cave_games_own_hero_if_he_may_not_hang(seed):
    level = random_level(seed)
    terrain, body = start_of(level.__replace__(rules=level.rules.__replace__(hero=None)))
    assert not list(faults(terrain, LesserBody(body.x, body.y, grabs=False), Rng(seed), BOUTS // 2))


def test_the_model_rules_much_out_on_these_levels():
    shut_in = [is_shut_in(*start_of(random_level(seed))) for seed in SEEDS[::5]]
    assert len(shut_in) / 3 <= sum(shut_in) < len(shut_in)


@pytest.mark.parametrize("seed", SEEDS[::5])
def test_the_search_never_wins_where_the_model_is_shut_in(seed):
    terrain, body = start_of(random_level(seed))
    if is_shut_in(terrain, body):
        assert not RouteSearch(terrain, body).run(IMPROVISE, 500 * BOUTS)


def stray_flights(level, seed, bouts):
    """The steps of real flights that the model cannot make in one flight from the very same pixel.

    This is far stricter than the tests above, in which the model can make up for a weakness by another route.
    """
    terrain, start = start_of(level)
    if not isinstance(start, HeroBody) or (run := UpperBound(terrain, start)._run) is None:
        return
    masks, top = run.masks, run.masks.frame.top

    @cache
    def flight_from(x, y):
        reach = Reach(masks, run.packed, run.moves, Allowance(terrain.width), thorough=True)
        # In the step that he leaves a slope or a block, he may first have been moved along it.
        carried = (masks.by_slopes[y] | masks.starts[Start.LOOSE][y] | masks.deep[y]) >> x & 1
        (reach.rest if carried else reach.leave)(y, 1 << x)
        return joined([*reach.fly(), *reach.rests.items()]), joined(reach.positions())

    bout = take_off = None
    for moment in play(terrain, start, Rng(seed), bouts):
        body, x, y = moment.body, moment.body.x, moment.body.y + top
        if body is not bout:
            bout, take_off, aloft = body, None, False
        rests = is_at_rest(body) or body.events & SPRUNG or masks.starts[Start.LOOSE][y] >> x & 1
        if take_off and (aloft or not rests) and not moment.won:
            ends, passes = flight_from(*take_off)
            if not (ends if rests else passes)[y] >> x & 1:
                yield take_off, (x, y), body.pose
        # A spring's flight goes on through water.
        if rests and not (body.swimming and body.phase < body.physics.jump):
            take_off = x, y
        aloft = not rests


def joined(rows):
    sets = defaultdict(int)
    for y, xs in rows:
        sets[y] |= xs
    return sets


@pytest.mark.parametrize("seed", SEEDS[: len(THEMES)])
def test_every_real_flight_is_one_of_the_models(seed):
    assert not list(stray_flights(random_level(seed), seed, BOUTS // 4))


#: A small floor beside a wall, a lower one, and nothing else to catch him.
PERCH = " ".join(["#" + "." * 15] * 2 + ["#<" + "." * 14, "##" + "." * 14, "#.#" + "." * 13, *["." * 16] * 3])


def lower_jump(physics):
    return {"arc": tuple(down + (at == physics.jump) for at, down in enumerate(physics.arc))}


#: By weakness: a hero whom it matters to, and what it does to his physics.
WEAKER = {
    "a tenth slower": ({}, lambda physics: {"air_speed": physics.air_speed * 9 // 10}),
    "a pixel lower": ({}, lower_jump),
    "less coyote time": ({"coyote_time": 0.2}, lambda physics: {"coyote_steps": physics.coyote_steps // 2}),
    "no cut jump": ({"safe_fall": 1.5}, lambda _: {"variable_jump": False}),
    "an air jump fewer": ({"air_jumps": 2}, lambda _: {"air_jumps": 1}),
    "a shorter dash": ({"dash": 2}, lambda physics: {"dash": physics.dash - 8}),
    "no wall jump": ({"wall_jump": True}, lambda _: {"wall_jump": False}),
    "slower to turn": (
        {"wall_jump": True, "run_up": 0.2},
        lambda physics: {"air_push": physics.air_push // 2},
    ),
    "a shorter safe fall": ({"safe_fall": 1}, lambda physics: {"safe_fall": physics.safe_fall - 1}),
}


@pytest.mark.skipif(not is_compiled(), reason="it takes much play to find his limits")
@pytest.mark.parametrize("weakness", WEAKER)
def test_the_comparison_notices_a_model_that_is_a_little_too_weak(weakness, monkeypatch):
    figures, weaken = WEAKER[weakness]
    hero = Hero(jump_height=2, jump_distance=4, **figures)
    level = drawn_level("caves", PERCH, rules=Rules(hero=hero, open_top=True))
    assert not any(stray_flights(level, 0, 1500))

    def weaker_moves(physics, *others):
        return hero_moves(physics._replace(**weaken(physics)), *others)

    monkeypatch.setattr(upper_bound, "hero_moves", weaker_moves)
    assert any(any(stray_flights(level, seed, 1500)) for seed in range(8))


@pytest.mark.parametrize("variable_jump", [True, False])
def test_flights_with_several_wall_jumps_and_air_jumps_are_among_the_models(variable_jump):
    figures = {"wall_jump": True, "air_jumps": 2, "run_up": 0.7, "air_control": 0.3}
    hero = Hero(jump_height=1.5, jump_distance=4, variable_jump=variable_jump, **figures)
    level = drawn_level("caves", PERCH, rules=Rules(hero=hero, open_top=True))
    assert not any(stray_flights(level, 0, 2 * BOUTS))


def slow_turner(seed):
    rng = Rng(seed).fork("slow turner")
    return Hero(
        jump_height=rng.between(8, 25) / 10,
        jump_distance=rng.between(10, 35) / 10,
        speed=rng.pick([3, 5.3, 8]),
        width=rng.pick([0.1, 0.75, 1.3]),
        run_up=rng.pick([0.7, 0.9]),
        air_control=rng.pick([1, 0.6, 0.3, 0]),
        variable_jump=rng.one_in(2),
        air_jumps=rng.below(3),
        dash=rng.pick([0, 0, 1.3]),
        wall_jump=True,
        ledge_grab=rng.one_in(3),
    )


def wall_jump_from(terrain, start, rng):
    """Each unhurt step of a random flight. Buttons are held for long, which finds the limits of his reach."""
    terrain, body = terrain.copy(), start.copy()
    body.rest_x, buttons = rng.pick([0, 99]), JUMP | rng.pick([LEFT, RIGHT])
    for step in range(70):
        body.step(terrain, buttons | (DASH if step and rng.one_in(60) else 0))
        if body.harm or body.events & (EXITED | SPRUNG):
            return
        yield body
        if is_at_rest(body):
            return
        if rng.one_in(10):
            buttons = buttons & JUMP | rng.pick([0, LEFT, RIGHT, LEFT, RIGHT])
        at_top = body.phase == body.physics.apex - 1
        if rng.one_in(25 if buttons & JUMP else 2) or (at_top and buttons & JUMP):
            buttons ^= JUMP


def stray_wall_jumps(level, seed, places):
    """The steps of real flights from a wall jump that the model cannot make from that very wall jump.

    In a whole flight the model steers freely up to its first wall jump, which hides a fault in what follows.
    """
    (terrain, body), rng = start_of(level), Rng(seed)
    run = UpperBound(terrain, body)._run
    masks, top = run.masks, run.masks.frame.top
    walls = [
        (x, y, away)
        for y in range(3, 16 * (terrain.height - 1), 7)
        for x in range(16 * terrain.width)
        for away in (1, -1)
        if (masks.safe[y + top] & ~masks.holds[y + top]) >> x & 1
        and body.fits(terrain, x + away, y)
        and not body.fits(terrain, x - away, y)
    ]
    for x, y, away in (rng.pick(walls) for _ in range(places)):
        reach = Reach(masks, run.packed, run.moves, Allowance(terrain.width), thorough=True)
        for outlet, (number, _) in run.moves.outlets.items():
            if (outlet.away, outlet.sent, outlet.air_jumps_made, outlet.dashed) == (away, 0, 0, False):
                reach.launch([number], y + top, 1 << x)
        ends, passes = joined(reach.fly()), joined(reach.positions())
        body.place(x, y)
        for _ in range(BOUTS // 2):
            last_y = y
            for now in wall_jump_from(terrain, body, rng):
                # A step takes him across, and then up or down.
                steps = passes[last_y + top] & (ends if is_at_rest(now) else passes)[now.y + top]
                if not steps >> now.x & 1:
                    yield (x, y), (now.x, now.y), now.pose
                last_y = now.y
                # There he is at rest to the model, which goes on in another flight.
                if masks.starts[Start.LOOSE][now.y + top] >> now.x & 1:
                    break


@pytest.mark.parametrize("seed", SEEDS[: len(THEMES)])
@pytest.mark.skipif(not is_compiled(), reason="the model of each takes half a minute uncompiled")
def test_every_real_flight_from_a_wall_jump_is_one_of_the_models(seed):
    level = random_level(seed)
    level = level.__replace__(rules=level.rules.__replace__(hero=slow_turner(seed)))
    assert not list(stray_wall_jumps(level, seed, 2))


def changed(method, change):
    return lambda *given: change(method(*given))


def narrower(near, far):
    def change(leaving):
        spans, outward = leaving
        return [*spans[:4], *((least + near, most - far) for least, most in spans[4:])], outward

    return Carry, "_leaving", changed(Carry._leaving, change)


def lower_air_jumps(heights):
    return [heights[0], *([height - 1 for height in more] for more in heights[1:])]


#: By weakness: the air jumps of a hero whom it matters to, and what is patched to make it.
WEAKER_ZONES = {
    "none": (0, None),
    "none, with an air jump": (1, None),
    "back a pixel later": (0, narrower(1, 0)),
    "a pixel less far out": (0, narrower(0, 1)),
    "air jumps a pixel lower": (
        1,
        (Carry, "_with_air_jumps", changed(Carry._with_air_jumps, lower_air_jumps)),
    ),
    "up before across": (0, (carry, "_swept", lambda spans: spans)),
    "no solid stops him": (1, (wall_jumps, "OUTWARD", None)),
}
#: A block that stops him on his way out from the wall, and ledges that he passes.
OUTCROPS = (
    "............ #........... #.#......... #........#.. <........... #...#....... ............ ............"
)


@pytest.mark.skipif(not is_compiled(), reason="it takes much play to find his limits")
@pytest.mark.parametrize("weakness", WEAKER_ZONES)
def test_the_comparison_notices_zones_that_are_a_little_too_small(weakness, monkeypatch):
    air_jumps, patch = WEAKER_ZONES[weakness]
    figures = {"run_up": 0.6, "air_jumps": air_jumps, "wall_jump": True, "ledge_grab": True}
    hero = Hero(jump_height=1.5, jump_distance=3, **figures)
    level = drawn_level("caves", OUTCROPS, rules=Rules(hero=hero, open_top=True), exit=(11, 7))
    if patch:
        monkeypatch.setattr(*patch)
        monkeypatch.setattr(upper_bound, "hero_moves", hero_moves.__wrapped__)
    assert any(stray_wall_jumps(level, 0, 30)) == bool(patch)


@pytest.mark.parametrize("speed", [1.2, 1.6, 3, 8])
@pytest.mark.parametrize("run_up", [0.17, 0.25])
def test_no_steering_brings_him_back_from_a_wall_sooner_than_his_zone_allows(speed, run_up):
    """To stop in the air puts him in the middle of his pixel, which may be nearer than he was."""
    hero = Hero(jump_height=2, jump_distance=speed * 0.4, speed=speed, run_up=run_up, wall_jump=True)
    terrain, start = start_of(drawn_level("caves", " ".join(["<.......>"] * 9), rules=Rules(hero=hero)))
    zone = Carry(start.physics, 200).off_wall[0].jumping
    for away, x in ((1, start.to_left), (-1, 16 * 9 - 1 - start.to_right)):
        start.place(x, 64)
        start.rest_x = 0 if away > 0 else 99
        bodies = [start]
        for step in range(13 if is_compiled() else 5):
            tries = [(body.copy(), way) for body in bodies for way in (LEFT, 0, RIGHT)]
            for body, way in tries:
                body.step(terrain, way | JUMP * (step < start.physics.apex - start.physics.jump))
            unlike = {(body.x, body.rest_x, body.vx): body for body, _ in tries}
            bodies = [unlike[key] for key in sorted(unlike, reverse=away < 0)[:150]]
            near, far = zone.spans[zone.peak - (64 - bodies[0].y)] if step else (0, 16)
            assert near <= (bodies[0].x - x) * away <= far


@pytest.mark.parametrize("wraps", [False, True])
def test_positions_are_moved_by_any_span(wraps):
    frame, rng = Frame(2, 1, 0, wraps), Rng(1)
    for _ in range(300):
        starts, least = [rng.below(32) for _ in range(2)], rng.between(-80, 80)
        most = least + rng.pick([0, 1, 7, 100])
        ends = {x + by for x in starts for by in range(least, most + 1)}
        ends = {x % 32 for x in ends} if wraps else ends & set(range(32))
        assert frame.moved(1 << starts[0] | 1 << starts[1], least, most) == sum(1 << x for x in ends)


def test_dead_ends_and_cells_out_of_reach_are_found_in_one_pass():
    picture = "....... ....... <.....> ##.#.## ##.#### ##.#### #######"
    level = drawn_level("caves", picture, rules=Rules(hero=Hero(jump_height=1.05, jump_distance=3)))
    bound = UpperBound(*start_of(level))
    assert bound.may_finish
    assert list(cells_marked(bound.dead_ends(), level.width)) == [(2, 5)]
    assert [bound.touches((3, y)) for y in range(4)] == [False, True, True, False]


def test_a_tall_hero_pulls_himself_up_a_ledge_from_deep_water():
    picture = "....... ....... <...... #~~~### #~~~### #~~~### #~~~### #######"
    hero = Hero(jump_height=0.5, jump_distance=3, height=3, ledge_grab=True)
    terrain, body = start_of(drawn_level("caves", picture, rules=Rules(hero=hero)))
    body.x, body.y = 4 * 16 - 1 - body.to_right, 3 * 16 + body.to_top - 1
    bound = UpperBound(terrain, body)
    for buttons in [RIGHT] * 3 + [UP] * 20:
        body.step(terrain, buttons)
    assert (body.mode, body.y + body.to_bottom + 1) == (STANDING, 3 * 16)
    assert bound.may_rest_at(body.x, body.y)


@pytest.mark.parametrize("wall_jump", [False, True])
def test_a_blow_may_throw_him_higher_than_he_jumps_where_there_is_no_spring(wall_jump):
    hero = Hero(jump_height=0.5, jump_distance=2, run_up=1, wall_jump=wall_jump)
    picture = "..... ..>.. ..... ..... ..<.. #####"
    terrain, body = start_of(drawn_level("caves", picture, rules=Rules(hero=hero, goal=((2, 1),))))
    assert is_shut_in(terrain, body)
    body.knock(0, -1000)
    assert not is_shut_in(terrain, body)
    assert any(body.step(terrain, 0) & EXITED for _ in range(30))


def played(picture, hero, inputs, entrance, **rules):
    """The bound, and his body after each input."""
    web = {"w": ("web", "prop", {}, ".")}
    level = drawn_level("caves", picture, web, rules=Rules(hero=Hero(**hero), **rules), entrance=entrance)
    terrain, body = start_of(level)
    bound, bodies = UpperBound(terrain, body), []
    for buttons in inputs:
        body.step(terrain, buttons)
        assert not body.harm
        bodies.append(body.copy())
    return bound, bodies


#: The two leave a slot that is two tiles high, and five pixels off the floor.
SILL, LINTEL = (0,) * 11 + (0xFFFF,) * 5, (0xFFFF,) * 11 + (0,) * 5
#: By what he does: a picture, a hero, his inputs, the entrance and the rules.
RARE_WINS = {
    "jumps in coyote time, after passing through water": (
        "......... .~....... #........ ......... .........",
        {"jump_height": 1.5, "jump_distance": 4.5, "coyote_time": 0.5},
        [RIGHT] * 14 + [RIGHT | JUMP] * 20,
        (0, 1),
        {"open_top": True, "goal": ((8, 1),)},
    ),
    "rises a pixel out of a web, and dashes into a slot": (
        "....#### ....==== ........ w...LLLL #.......",
        {"jump_height": 1, "jump_distance": 1, "speed": 7.5, "height": 2, "dash": 8},
        [JUMP, JUMP] + [RIGHT | DASH] * 14,
        (0, 3),
        {"shapes": {"lava": SILL, "stone": LINTEL}, "touch_kills": True, "goal": ((7, 2),)},
    ),
    "runs through lava and up a slope in one step": (
        "..... ..... ..... ...%# .L%## #####",
        {"jump_height": 0.05, "jump_distance": 0.1, "speed": 55, "height": 2.5},
        [RIGHT, RIGHT],
        (0, 4),
        {"shapes": {"earth": SLOPE}, "goal": ((4, 2),)},
    ),
}


@pytest.mark.parametrize("way", RARE_WINS)
def test_a_rare_way_to_win_is_not_ruled_out(way):
    *scene, rules = RARE_WINS[way]
    bound, bodies = played(*scene, **rules)
    assert any(body.events & EXITED for body in bodies)
    assert bound.may_finish


def test_the_step_in_which_he_sinks_out_of_water_is_the_first_of_his_fall():
    hero = {"jump_height": 2, "jump_distance": 1, "height": 1.5, "dash": 2, "variable_jump": False}
    inputs = [LEFT, RIGHT, RIGHT, JUMP, RIGHT, RIGHT, 0, LEFT | DASH]
    bound, bodies = played("~... .... #... .... .... .... ....", hero, inputs, (0, 1))
    assert all(bound.may_be_at(body.x, body.y) for body in bodies)


def test_a_tall_hero_is_not_burned_between_his_centre_and_his_feet():
    picture = "~~#~~ ~~~~~ ~~~~L ~L~~~ ~~L~~ ~~~~L"
    hero = {"jump_height": 2, "jump_distance": 3, "speed": 15, "height": 3}
    bound, bodies = played(picture, hero, [RIGHT, RIGHT | JUMP, RIGHT], (2, 2))
    assert all(body.swimming and bound.may_rest_at(body.x, body.y) for body in bodies)
