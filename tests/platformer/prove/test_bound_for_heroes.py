"""For any hero and any rules, the upper bound must allow all that the real body does, and little more."""

import pytest

from tests.platformer.prove.random_play import THEMES, play, random_level, start_of
from undercroft._mode import is_compiled
from undercroft.core.rng import Rng
from undercroft.platformer.motion import CLIMBING, HANGING, STANDING
from undercroft.platformer.prove import upper_bound
from undercroft.platformer.prove.hero_moves import hero_moves
from undercroft.platformer.prove.upper_bound import UpperBound

SEEDS = range(4 * len(THEMES) if is_compiled() else 6)
BOUTS = 200 if is_compiled() else 30


def is_at_rest(body):
    return body.mode in (STANDING, HANGING, CLIMBING) or body.swimming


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
            if is_at_rest(moment.body) and bound.is_shut_in_at(moment.body.x, moment.body.y):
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


@pytest.mark.parametrize("seed", SEEDS)
def test_real_play_does_nothing_that_the_model_rules_out(seed):
    assert not faults_from_the_start(seed)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_nor_from_the_middle_of_play(seed):
    assert not faults_from_later(seed)


def test_the_model_rules_much_out_on_these_levels():
    bounds = [UpperBound(*start_of(random_level(seed))) for seed in SEEDS]
    assert sum(not bound.may_finish for bound in bounds) > len(bounds) / 3
    assert sum(0 in bound.touchable for bound in bounds) > len(bounds) * 0.9


WEAKER = {
    "a pixel lower": lambda physics: {
        "arc": tuple(down + (at == physics.jump) for at, down in enumerate(physics.arc))
    },
    "no coyote time": lambda _: {"coyote_steps": 0},
    "an air jump fewer": lambda physics: {"air_jumps": max(0, physics.air_jumps - 1)},
    "no wall jump": lambda _: {"wall_jump": False},
    "slower to turn": lambda physics: {"air_push": physics.air_push // 3},
}


@pytest.mark.skipif(not is_compiled(), reason="it needs many levels")
@pytest.mark.parametrize("weakness", WEAKER)
def test_the_comparison_notices_a_model_that_is_a_little_too_weak(weakness, monkeypatch):
    def weaker_moves(physics, *others):
        return hero_moves(physics._replace(**WEAKER[weakness](physics)), *others)

    monkeypatch.setattr(upper_bound, "hero_moves", weaker_moves)
    assert any(faults_from_the_start(seed) for seed in SEEDS)
