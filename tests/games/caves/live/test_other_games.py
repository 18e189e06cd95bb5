"""Proofs in engines that are not ours. Each is judged by playing it in a new game."""

import copy
import runpy
import threading
from itertools import pairwise

import pyglet
import pytest

import run
import undercroft as uc
from tests.games.caves.live.engine import Engine, course, level_of

SHORT = ["..........", "<........>", "####..####"]
#: The exit opens only once he has been to the far left.
ERRAND = ["............", "........<..>", "############"]


def wins(game, proof):
    return [game.step(buttons) for buttons in proof.inputs] == ["playing"] * (len(proof.inputs) - 1) + ["won"]


@pytest.mark.parametrize(
    ("physics", "build"),
    [
        ({"rate": 30}, {}),
        ({"rate": 60, "run_up": 0.4}, {}),
        ({"rate": 120}, {}),
        ({"height": 2.2, "distance": 3.6, "air_jumps": 1}, {"height": 4, "distance": 6}),
    ],
)
def test_a_long_level_is_won_at_any_rate_with_no_hero_and_the_game_is_left_as_it_was(physics, build):
    rows = course(2, 120, **build)
    game = Engine(rows, **physics, enemies=[(40.5, 15.5), (95.5, 15.5)])
    before = copy.deepcopy(game.state)
    proof = uc.prove(level_of(rows), game=game)
    assert game.state == before
    assert wins(game, proof)
    assert all(type(buttons) is uc.Button for buttons in proof.inputs)
    assert sum(a != b for a, b in pairwise(proof.inputs)) < 5 * len(proof.inputs) * game.dt


@pytest.mark.parametrize("figures", [(1, 2), (8, 14)])
def test_a_wrong_hero_only_guides(figures):
    rows, hero = course(1, 80), uc.Hero(jump_height=figures[0], jump_distance=figures[1])
    assert wins(Engine(rows, 30), uc.prove(level_of(rows), hero=hero, game=Engine(rows, 30)))


class Ferry(Engine):
    """A platform that the level does not show shuttles over a gap, and comes back every twelve seconds."""

    def step(self, buttons):
        it = self.state
        before, after = (6 + abs((time * 3 + 9) % 36 - 18) for time in (it["time"], it["time"] + self.dt))
        riding = abs(it["x"] - before) < 1.3 and 1.5 < it["y"] < 1.9 and it["vy"] >= 0
        if riding:
            it.update(x=it["x"] + after - before, y=1.55, vy=0, grounded=True)
        status = super().step(buttons)
        if riding and it["vy"] >= 0:
            it["y"] = 1.55
        return status


def test_he_waits_for_a_moving_platform_and_rides_it():
    rows = ["." * 30, "<" + "." * 28 + ">", "####" + "." * 22 + "####"]
    assert wins(Ferry(rows, 30), uc.prove(level_of(rows), game=Ferry(rows, 30), budget=300_000))


def test_it_starts_from_where_the_game_is_and_always_gives_the_same_answer():
    game = Engine(SHORT)
    for buttons in [uc.Button.RIGHT] * 12 + [uc.Button.RIGHT | uc.Button.JUMP] * 5:
        game.step(buttons)
    proof = uc.prove(level_of(SHORT), game=game)
    assert proof == uc.prove(level_of(SHORT), game=game)
    assert wins(game, proof)


def test_what_the_hero_could_do_but_the_game_cannot_is_unknown_within_the_budget():
    class Counting(Engine):
        steps = 0

        def step(self, buttons):
            self.steps += 1
            return super().step(buttons)

    game = Counting(SHORT, height=0.2, distance=0.3)
    proof = uc.prove(level_of(SHORT), hero=uc.Hero(jump_height=3, jump_distance=5), game=game, budget=5000)
    assert (proof.status, proof.inputs) == ("unknown", ())
    assert 5000 <= game.steps <= 5100


class SharesItsState(Engine):
    def restore(self, saved):
        self.state = saved


class DoesNotRestore(Engine):
    def restore(self, saved):
        pass


class ForgetsItsKey(Engine):
    """After the search has once fetched the key, inputs that never do would win in this game."""

    def __init__(self, rows):
        super().__init__(rows)
        self.has_key, self.uncopyable, self.local = False, threading.Lock(), lambda: None

    def step(self, buttons):
        status = super().step(buttons)
        self.has_key |= self.state["x"] < 1
        return "playing" if status == "won" and not self.has_key else status


@pytest.mark.parametrize("broken", [SharesItsState, DoesNotRestore, ForgetsItsKey])
def test_a_game_that_does_not_restore_gets_an_error_and_no_proof(broken):
    with pytest.raises(uc.UndercroftError, match="Make save return a copy"):
        uc.prove(level_of(ERRAND), game=broken(ERRAND))


@pytest.mark.parametrize("crashes", [False, True])
def test_a_forgotten_clock_is_caught_though_a_new_game_would_end_early_or_crash(crashes):
    class Clocked(Engine):
        clock = 0

        def step(self, buttons):
            self.clock += 1
            if self.clock < 200 and self.state["x"] > 12:
                if not crashes:
                    return "won"
                assert self.state["y"] > 0
                self.state["y"] = -9
            return super().step(buttons)

    rows = ["." * 24, "<" + "." * 22 + ">", "#" * 24]
    with pytest.raises(uc.UndercroftError, match="in a copy of the game"):
        uc.prove(level_of(rows), game=Clocked(rows))


def test_a_game_that_cannot_be_copied_apart_from_itself_is_still_proved():
    inner = Engine(SHORT)

    class Wrapper:
        position = property(lambda self: self.at)

        def __init__(self):
            self.at, self.save = inner.position, lambda: inner.save()
            self.step = lambda buttons: (inner.step(buttons), setattr(self, "at", inner.position))[0]
            self.restore = lambda saved: (inner.restore(saved), setattr(self, "at", inner.position))

    assert wins(Engine(SHORT), uc.prove(level_of(SHORT), game=Wrapper()))


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"step": lambda self, buttons: None}, "step returned None"),
        ({"position": (300.0, 24.0)}, "not in pixels"),
        ({"position": (float("nan"), 1)}, "position is"),
        ({"position": lambda self: (1, 1)}, "position is"),
        ({"save": None}, "has no save"),
        ({"save": lambda self: None}, "save returned None"),
        ({"__new__": lambda cls, rows: Engine}, "is a class"),
    ],
)
def test_a_game_that_breaks_the_protocol_is_told_how(members, words):
    with pytest.raises(uc.UndercroftError, match=words):
        uc.prove(level_of(SHORT), game=type("Odd", (Engine,), members)(SHORT))


def test_the_games_own_exception_passes_through_and_it_is_still_put_back():
    class Crashing(Engine):
        def step(self, buttons):
            return super().step(buttons) if self.state["x"] < 7 else 1 / 0

    game = Crashing(SHORT)
    with pytest.raises(ZeroDivisionError):
        uc.prove(level_of(SHORT), game=game)
    assert game.state == Engine(SHORT).state


def test_a_mistake_inside_the_position_is_not_taken_for_the_lack_of_one():
    game = type("Odd", (Engine,), {"position": property(lambda self: self.hero.centre)})(SHORT)
    with pytest.raises(AttributeError, match="hero"):
        uc.prove(level_of(SHORT), game=game)


def example(name):
    return runpy.run_path(str(run.ROOT / "examples" / f"{name}.py"))


def test_the_pygame_example_wins_in_its_own_loop(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert example("prove_in_pygame")["main"](rate=0) == "won"


@pytest.mark.parametrize("name", ["map2_level_1", "map_with_ladders"])
def test_the_arcade_example_wins_under_arcades_physics(name):
    pyglet.options.shadow_window = False
    program = example("prove_in_arcade")
    proof = program["prove"](name)
    path = program["MAPS"] / f"{name}.json"
    assert wins(program["ArcadeGame"](path, uc.load(path, mapping=program["MAPPING"]).entrance), proof)
