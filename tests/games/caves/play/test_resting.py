"""Letting things rest only saves time: a twin in which nothing rests is the same at every step."""

import numpy as np
import pytest

import undercroft as uc
from benchmarks.soak_play import VENUES, random_buttons, visit_something
from tests.games.caves.play.scenes import RIGHT, scene
from undercroft.core.rng import Rng
from undercroft.envs.episode import Controls
from undercroft.games.caves.env.env import CavesEnv
from undercroft.games.caves.env.episode import REWARDS, CaveEpisode
from undercroft.games.caves.play.catalogue import SPECIES
from undercroft.games.caves.play.digging import AIR
from undercroft.games.caves.play.game import world_of
from undercroft.games.caves.play.species import Behaviour, Species

IDS = CavesEnv().entity_ids


def wake_all(world):
    for thing in world.resting.things[:]:
        world.notice(thing)


def rested(play):
    return [thing.kind for thing in play.wait(20).world.resting.things]


@pytest.mark.parametrize(("depth", "feature"), VENUES[:-1])
def test_the_game_and_what_an_agent_sees_of_it_are_the_same_if_nothing_rests(depth, feature):
    level, rng, resting = uc.generate("caves", depth, depth, force=feature), Rng(depth), 0
    episode, twin = (CaveEpisode(level, IDS, Controls(()), depth % 3 == 0) for _ in range(2))
    world, buttons = world_of(episode.game), random_buttons(rng)
    for step in range(400):
        for each in (episode, twin) if step % 100 == 0 else ():
            visit_something(each.game, rng.fork("visit", step))
            if step == 200:
                each.game.player.put_on("spectacles")
        held = next(buttons)
        assert episode.play(held, 1, REWARDS) == twin.play(held, 1, REWARDS)
        wake_all(world_of(twin.game))
        resting += world.resting.count
        seen, expected = episode.symbols(), twin.symbols()
        assert all(np.array_equal(seen[name], expected[name]) for name in seen), step
        if episode.over:
            break
    assert resting and episode.fingerprint() == twin.fingerprint()


def test_resting_gold_is_collected():
    play = scene("<....g. #######", g="gold_bar")
    assert rested(play) == ["gold_bar"]
    assert play.hold(RIGHT, 60).player.money


@pytest.mark.parametrize("means", ["ground", "player"])
def test_what_is_disturbed_in_a_step_answers_in_it_only_if_its_turn_is_yet_to_come(means):
    class Disturber(Behaviour):
        def act(self, me, world):
            if me.count and means == "ground":
                world.terrain.put(6, 2, AIR)
            elif me.count:
                world.player.body.place(early.x, world.player.y)

    play = scene("<....... ######## ........ ########")
    world, y = play.world, play.player.y + 4
    early, disturber, late = (
        world.add(species, 6 * 16 + 8, y)
        for species in (SPECIES["gold_bar"], Species("disturber", Disturber()), SPECIES["gold_bar"])
    )
    assert rested(play) == ["gold_bar"] * 2
    disturber.count = 1
    play.wait(1)
    assert (early.age, late.age) == (21, 21)
    assert [it.gone or not it.grounded for it in (early, late)] == [False, True]


def test_a_glow_that_changes_is_not_remembered():
    play, seen = scene("<" + "." * 12, {"features": ("dark",)}), set()
    play.world.spawn("explosion", 140, play.player.y)
    for _ in range(12):
        assert play.wait(1).game.darkness == play.game.copy().darkness
        seen.add(play.game.darkness)
    assert len(seen) > 3


def test_things_beyond_the_room_in_the_table_are_stepped_as_before():
    play = scene("<......... ##########")
    bars = [play.world.add(SPECIES["gold_bar"], 100, play.player.y) for _ in range(100)]
    assert 0 < len(rested(play)) < len(bars)
    assert {thing.age for thing in world_of(play.game.copy()).things} == {20}
    play.hold(RIGHT, 60)
    assert all(bar.gone for bar in bars)
