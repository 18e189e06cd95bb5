"""The new ids, their native vectors, and changing the levels as they run."""

import json
from collections import Counter
from inspect import getfullargspec

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import undercroft as uc
from tests.envs.helpers import NAMES, make
from undercroft.envs import CavesEnv
from undercroft.envs.base import LevelEnv
from undercroft.envs.levels import WITHHELD
from undercroft.envs.vector import LevelVectorEnv
from undercroft.games.caves.style import CAVES

both = pytest.mark.parametrize("name", NAMES)
NEW_IDS = [name for name in gymnasium.registry if name.startswith("undercroft/") and name.endswith("-v1")]


def vector(name, count=3, **options):
    return gymnasium.make_vec(f"undercroft/{name}-v1", count, **options)


def single(name, **options):
    return gymnasium.make(f"undercroft/{name}-v1", **options)


def same(first, second):
    return data_equivalence(first, second, exact=True)


@pytest.mark.parametrize("name", NEW_IDS)
@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_has_no_complaint(name):
    check_env(gymnasium.make(name).unwrapped)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Caves", {}),
        ("Caves", {"force": "dark", "frame_skip": 3}),
        ("CavesEasy", {"max_episode_steps": 40}),
        ("Caves", {"obs_type": "pixels", "pixels": (20, 24)}),
        ("Dungeon", {}),
        ("Dungeon", {"obs_type": "pixels", "pixels": (24, 20)}),
        ("Dungeon", {"obs_type": "features", "max_steps": 9}),
    ],
)
def test_the_native_vector_plays_as_a_sync_one_does(name, options, mode):
    options = {"max_episode_steps": 25} | options
    native = vector(name, autoreset_mode=mode, **options)
    sync = vector(name, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options)
    assert isinstance(native, LevelVectorEnv)
    assert (native.observation_space, native.action_space) == (sync.observation_space, sync.action_space)
    assert same(native.reset(seed=5), sync.reset(seed=5))
    plan, endings = native.call("expert_actions")[0], Counter()
    native.action_space.seed(0)
    for step in range(70):
        actions = native.action_space.sample()
        actions[0] = plan[step % len(plan)]
        result = native.step(actions)
        assert same(result, sync.step(actions))
        ended = result[2] | result[3]
        endings.update(terminated=result[2].sum(), truncated=result[3].sum())
        if mode is AutoresetMode.DISABLED and ended.any():
            assert same(*(envs.reset(options={"reset_mask": ended}) for envs in (native, sync)))
    assert endings["truncated"]
    assert endings["terminated"] or name != "CavesEasy"


@both
def test_a_batch_is_not_overwritten_and_vector_wrappers_work(name):
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(vector(name, max_episode_steps=4))
    envs = gymnasium.wrappers.vector.FlattenObservation(envs)
    envs.reset(seed=0)
    assert [envs.step([2] * 3)[4] for _ in range(4)][-1]["episode"]["l"].tolist() == [4] * 3
    first = envs.unwrapped.reset(seed=0)[0]
    kept = {key: rows.copy() for key, rows in first.items()}
    envs.unwrapped.step([2] * 3)
    assert same(first, kept)


@both
def test_the_new_id_has_the_spaces_of_the_old_and_gymnasiums_time_limit(name):
    old, new = make(name), single(name)
    assert (old.observation_space, old.action_space) == (new.observation_space, new.action_space)
    timed = gymnasium.wrappers.TimeAwareObservation(new, flatten=False)
    assert timed.reset(seed=0)[0]["time"] == 0
    with pytest.warns(UserWarning, match="Pass max_episode_steps=5000"):
        single(name, max_steps=5000)


def test_a_longer_time_limit_is_obeyed():
    env, envs = single("Dungeon", max_episode_steps=1600), vector("Dungeon", 1, max_episode_steps=1600)
    for each, action in (env, 9), (envs, [9]):
        each.reset(seed=0)
        assert [bool(each.step(action)[3]) for _ in range(1600)].index(True) == 1599


def test_no_default_level_is_the_same_for_every_seed_and_peace_keeps_the_depth():
    def depths(name, **options):
        return vector(name, 42, **options).reset(options={"seed": range(42)})[1]["depth"].tolist()

    assert set(depths("Dungeon")) == set(range(1, 27)) - {5, 10, 15, 20, 25, 26}
    assert set(depths("Dungeon", depth=15)) == {15}
    assert depths("Caves") == depths("Caves", peaceful=True)
    with pytest.raises(uc.UndercroftError, match="Olmec's Lair"):
        single("Caves", depth=[15, 16], peaceful=True)


@both
def test_a_spec_with_a_range_is_stored_and_made_again(name):
    options = {"depth": range(1, 5), "seeds": np.arange(3)}
    for env in make(name, **options), single(name, **options), vector(name, **options):
        assert json.loads(env.spec.to_json())["kwargs"]["depth"] == [1, 2, 3, 4]
    again = gymnasium.make(EnvSpec.from_json(single(name, **options).spec.to_json()))
    assert again.reset(options={"seed": 6})[1]["depth"] == 3


@both
@pytest.mark.parametrize(("version", "mode"), [(0, None), (1, "sync"), (1, "async")])
def test_the_spec_of_one_of_gymnasiums_own_vectors_is_stored_too(name, version, mode):
    first = gymnasium.make_vec(f"undercroft/{name}-v{version}", 2, mode, depth=range(1, 5))
    again = gymnasium.make_vec(EnvSpec.from_json(first.spec.to_json()))
    assert again.spec.kwargs["depth"] == [1, 2, 3, 4]
    assert same(first.reset(seed=1), again.reset(seed=1))
    first.close(), again.close()


@both
def test_with_no_options_an_environments_spec_is_the_registered_one(name):
    registered = gymnasium.spec(f"undercroft/{name}-v0")
    assert gymnasium.make(registered.id).spec == registered != gymnasium.make(registered.id, depth=2).spec


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {"autoreset_mode": AutoresetMode.SAME_STEP},
        {"seeds": range(7, 10**9)},
        {"rewards": {"descent": np.float32(2)}},
        {"actions": np.array([0, 1, 2])},
    ],
    ids=lambda options: min(options),
)
def test_a_vector_made_from_its_stored_spec_plays_the_same(options):
    first = vector("CavesEasy", max_episode_steps=2, **options)
    again = gymnasium.make_vec(EnvSpec.from_json(first.spec.to_json()))
    assert same(first.reset(seed=1), again.reset(seed=1))
    for _ in range(3):
        assert same(first.step([0, 1, 2]), again.step([0, 1, 2]))


def test_a_vector_tells_the_streams_that_it_draws_from():
    native, sync = vector("DungeonKeys"), vector("DungeonKeys", vectorization_mode="sync")
    for envs in native, sync:
        envs.reset(seed=4)
    assert native.np_random_seed == sync.np_random_seed == (4, 5, 6)
    assert [each.random() for each in native.np_random] == [each.random() for each in sync.np_random]


def test_a_spec_with_a_hero_is_stored_and_made_again():
    hero = uc.Hero(jump_height=3.4, jump_distance=5, dash=3)
    first = single("Caves", hero=hero)
    again = gymnasium.make(EnvSpec.from_json(first.spec.to_json()))
    assert (again.unwrapped.hero, again.action_space) == (hero, first.action_space)
    assert gymnasium.make_vec(vector("Caves", hero=hero).spec).get_attr("hero")[0] == hero


@both
@pytest.mark.parametrize(("version", "mode"), [(0, "sync"), (1, "sync"), (1, "vector_entry_point")])
def test_an_attribute_that_is_set_is_obeyed_at_the_next_autoreset(name, version, mode):
    envs = gymnasium.make_vec(f"undercroft/{name}-v{version}", 2, mode, depth=1, max_steps=2)
    envs.reset(seed=0)
    envs.set_attr("depth", 3)
    envs.set_attr("seeds", [[7], [8]])
    infos = [envs.step([0, 0])[4] for _ in range(3)]
    assert [info["depth"].tolist() for info in infos] == [[1, 1], [1, 1], [3, 3]]
    assert infos[-1]["seed"].tolist() == [7, 8]
    with pytest.raises(uc.UndercroftError, match="fixed when"):
        envs.set_attr("obs_type", "pixels")


#: For each option, a value that is not the default. None stands for those that cannot be changed.
CHANGES = {
    **dict.fromkeys(("obs_type", "pixels", "frame_skip", "max_steps", "pack", "hero", "actions")),
    **dict.fromkeys(("max_episode_steps", "autoreset_mode", "tile_ids", "entity_ids", "player_fields")),
    "render_mode": "ansi",
    "peaceful": True,
    "rewards": {"descent": 1},
    "difficulty": 0.9,
    "depth": 3,
    "force": "dark",
    "forbid": "shop",
    "size": (2, 2),
    "direction": "right",
    "num_levels": 2,
    "start_level": 50,
    "seeds": [4, 5, 6],
    "weights": [1, 0, 0],
}


def test_every_option_of_a_cave_has_a_change_to_try():
    named = {*getfullargspec(CavesEnv).kwonlyargs, *getfullargspec(LevelEnv).kwonlyargs, *CAVES.options}
    assert named - {*WITHHELD} <= CHANGES.keys()


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
@pytest.mark.parametrize(("option", "value"), CHANGES.items())
def test_an_option_that_is_set_is_obeyed_or_refused(option, value, mode):
    base = {"seeds": [7, 8, 9]} if option == "weights" else {}
    envs = gymnasium.make_vec("undercroft/Caves-v1", 2, mode, **base)
    if value is None:
        with pytest.raises(uc.UndercroftError, match=f"{option!r} is fixed when"):
            envs.set_attr(option, [None, None])
        return
    if (option, mode) == ("render_mode", "sync"):
        with pytest.raises(AttributeError, match="no setter"):
            envs.set_attr(option, value)
        return
    envs.set_attr(option, [value, value])
    made = vector("Caves", 2, **base, **{option: value})
    assert same(envs.reset(seed=1), made.reset(seed=1))
    assert all(same(envs.step([2, 1]), made.step([2, 1])) for _ in range(30))
    assert (envs.call("level"), envs.render()) == (made.call("level"), made.render())


def test_peace_is_each_environments_own_and_refuses_the_lair():
    envs = vector("Caves", 2)
    envs.set_attr("peaceful", [True, False])
    envs.set_attr("depth", [1, 16])
    with pytest.raises(uc.UndercroftError, match="Olmec's Lair"):
        envs.set_attr("peaceful", True)
    assert envs.get_attr("peaceful") == (True, False)
    with pytest.raises(uc.UndercroftError, match="fixed when"):
        vector("Dungeon").set_attr("actions", 3)
    with pytest.raises(uc.UndercroftError, match="Unknown render_mode"):
        envs.set_attr("render_mode", "human")


@both
def test_a_vector_follows_an_environment_that_is_restored_behind_its_back(name):
    envs, alone = vector(name, 2), single(name).unwrapped
    envs.reset(seed=0)
    alone.reset(options={"seed": 77})
    envs.envs[1].restore(alone.snapshot())
    seen, *_, info = envs.step([2, 2])
    assert same({key: rows[1] for key, rows in seen.items()}, alone.step(2)[0])
    assert info["seed"][1] == 77


def test_levels_are_drawn_by_their_weights_and_with_new_options():
    envs = vector("Caves", 200, depth=1)
    envs.set_levels(seeds=[10, 11, 12], weights=[3, 0, 1], size=(1, 2))
    drawn = Counter(envs.reset(seed=0)[1]["seed"].tolist())
    assert drawn.keys() == {10, 12}
    assert 130 < drawn[10] < 170
    assert envs.call("level")[0].width == 12
    envs.set_levels(seeds=range(20, 26, 5))
    assert set(envs.reset()[1]["seed"].tolist()) == {20, 25}


@both
def test_each_environment_takes_a_seed_of_its_own(name):
    envs = vector(name)
    assert envs.reset(options={"seed": [4, "AAA-AAA-ABQ", 4]})[1]["seed"].tolist() == [4, 42, 4]
    alone = [single(name).reset(seed=seed)[1]["seed"] for seed in (9, 2, 9)]
    assert envs.reset(seed=[9, 2, 9])[1]["seed"].tolist() == alone


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda envs: envs.step([0, 0]), "Give 3 whole numbers"),
        (lambda envs: envs.step([0, 0, -1]), "not actions"),
        (lambda envs: envs.step([0.5, 0, 0]), "not actions"),
        (lambda envs: envs.reset(seed=[1]), "one for each"),
        (lambda envs: envs.reset(options={"reset_mask": [1]}), "3 booleans"),
        (lambda envs: envs.set_attr("dept", 3), "Did you mean 'depth'"),
        (lambda envs: envs.set_levels(dept=3), "Did you mean 'depth'"),
        (lambda envs: envs.set_levels(depth=99), "no depth 99"),
        (lambda envs: envs.set_levels(seeds=[]), "no seeds"),
        (lambda envs: envs.set_levels(seeds=[1], num_levels=2), "not both"),
        (lambda envs: envs.set_levels(weights=[1]), "for each seed"),
        (lambda envs: envs.set_levels(seeds=[1], weights=[float("nan")]), "finite"),
        (lambda envs: envs.set_levels(seeds=[1, 2], weights=[0, 0]), "all 0"),
        (lambda envs: vector("Dungeon", autoreset_mode="never"), "Unknown autoreset_mode"),
        (lambda envs: vector("Dungeon").step([0] * 3), "Call reset"),
    ],
)
def test_bad_calls_are_named_and_spoil_nothing(call, message):
    envs = vector("Dungeon", depth=2)
    envs.reset(seed=0)
    with pytest.raises(uc.UndercroftError, match=message):
        call(envs)
    assert envs.reset()[1]["depth"].tolist() == [2] * 3


@both
def test_the_difficulty_of_a_running_vector_can_be_changed(name):
    envs = vector(name, 2, depth=1, seeds=[4], max_episode_steps=1)
    envs.reset(seed=0)
    envs.set_levels(difficulty=0.9)
    for _ in range(2):
        envs.step([0, 0])
    assert envs.call("level") == (uc.generate(name.lower(), 4, 1, difficulty=0.9),) * 2


@both
def test_whole_screens_are_those_that_each_environment_renders(name):
    envs = vector(name, 2, obs_type="pixels", render_mode="rgb_array")
    envs.reset(seed=0)
    assert same(tuple(envs.step([2, 1])[0]), envs.render())
