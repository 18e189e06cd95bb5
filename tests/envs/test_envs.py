"""What both environments promise."""

import copy
import pickle
import runpy
import sys
from importlib import import_module

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import run
import undercroft as uc
from tests.command import python
from tests.envs.helpers import NAMES, follow, make, provable, random_actions

both = pytest.mark.parametrize("name", NAMES)
either_view = pytest.mark.parametrize("obs_type", ["symbolic", "pixels"])


def same(first, second):
    return data_equivalence(first, second, exact=True)


@both
@either_view
@pytest.mark.filterwarnings("error", "ignore:.*is out of date")
def test_gymnasiums_checker_has_no_complaint(name, obs_type):
    check_env(make(name, obs_type=obs_type))


@both
@pytest.mark.parametrize("mode", ["sync", "async"])
def test_a_vector_plays_as_its_environments_would_alone(name, mode):
    envs = gymnasium.make_vec(f"undercroft/{name}-v0", 2, vectorization_mode=mode, max_steps=5)
    alone = make(name, max_steps=5)
    try:
        envs.reset(seed=10)
        alone.reset(seed=11)
        assert envs.call("expert_actions")[1] == alone.expert_actions()
        for _ in range(5):
            batch, _, _, truncated, _ = envs.step(np.array([1, 2]))
            assert same({key: arrays[1] for key, arrays in batch.items()}, alone.step(2)[0])
        assert truncated.all()
        assert envs.step(np.array([0, 0]))[4]["seed"][1] == alone.reset()[1]["seed"]
    finally:
        envs.close()


@both
def test_the_expert_finishes_with_the_proof_and_time_to_spare(name):
    env = provable(name)
    for seed in range(52):
        env.reset(options={"seed": seed})
        actions = env.expert_actions()
        assert [env.actions[action] for action in actions] == list(uc.prove(env.level).inputs)
        assert len(actions) < env._runner.limit / 2
        *before, (_, reward, terminated, truncated, info) = follow(env, actions)
        assert not any(step[2] or step[3] or step[4]["is_success"] for step in before)
        assert (terminated, truncated, info["is_success"]) == (True, False, True)
        assert reward >= 1
        assert env.expert_actions() == []


@both
def test_the_expert_takes_over_from_wherever_the_agent_has_got_to(name):
    env, rescued = provable(name, depth=range(2, 5)), 0
    for seed in range(12):
        env.reset(seed=seed)
        follow(env, env.expert_actions()[:30])
        follow(env, random_actions(env, 25, seed) % 36)
        asked = 0
        while advice := env.expert_actions():
            asked += 1
            info = follow(env, advice[:7])[-1][4]
        assert not asked or info["is_success"]
        rescued += bool(asked)
    assert rescued >= 10


@both
def test_no_action_ends_an_episode_on_its_first_step(name):
    env = make(name)
    for seed in range(26 if name == "Dungeon" else 16):
        env.reset(options={"seed": seed})
        start = env.snapshot()
        for action in range(env.action_space.n):
            env.restore(start)
            assert env.step(action)[2:4] == (False, False)


@both
def test_random_play_stays_inside_the_observation_space(name):
    env = make(name, max_steps=150)
    env.reset(seed=0)
    for action in random_actions(env, 2400):
        observation, _, terminated, truncated, _ = env.step(action)
        assert observation in env.observation_space
        if terminated or truncated:
            env.reset()


@both
def test_the_time_limit_truncates_and_a_finished_episode_stands_still(name):
    env = provable(name, max_steps=3)
    env.reset(seed=0)
    assert [step[2:4] for step in follow(env, [0] * 3)] == [(False, False), (False, False), (False, True)]
    last = follow(env, env.expert_actions())[-1]
    assert same(env.step(1), (last[0], 0.0, True, False, last[4]))


@both
@either_view
def test_a_snapshot_gives_the_same_future_any_number_of_times_and_anywhere(name, obs_type):
    def future(env):
        steps = follow(env, random_actions(env, 20, seed=1))
        assert steps[-1][3]
        assert not steps[-2][3]
        return steps, env.reset()

    env, other = (make(name, obs_type=obs_type, max_steps=40) for _ in range(2))
    env.reset(seed=3)
    observation, *_, info = follow(env, env.expert_actions()[:20])[-1]
    snapshot = env.snapshot()
    expected = future(env)
    for target, saved in (env, snapshot), (env, snapshot), (other, pickle.loads(pickle.dumps(snapshot))):
        assert same(target.restore(saved), (observation, info))
        assert same(future(target), expected)


@both
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@either_view
def test_a_copied_environment_plays_on_by_itself(name, duplicate, obs_type):
    env = make(name, obs_type=obs_type)
    env.reset(seed=0)
    twin, actions = duplicate(env), env.expert_actions()[:15]
    assert same(follow(twin, actions), follow(env, actions))


@both
def test_options_pick_the_level_for_one_episode(name):
    env = make(name, depth=2)
    _, info = env.reset(seed=0, options={"seed": "AAA-AAA-ABQ", "depth": 7, "force": ["dark"]})
    assert env.level == uc.generate(name.lower(), 42, 7, force="dark")
    assert info == {"seed": 42, "depth": 7, "is_success": False}
    _, info = env.reset()
    assert env.level == uc.generate(name.lower(), info["seed"], 2)


@both
def test_a_fixed_number_of_levels_is_the_same_set_whatever_the_stream(name):
    env = make(name, num_levels=3, start_level=100, depth=[2, 3])
    places = {tuple(env.reset(seed=seed)[1].values())[:2] for seed in range(20)}
    assert places == {(100, 2), (101, 3), (102, 2)}


def test_depths_are_those_that_suit_the_features_and_the_game():
    def depths(env):
        return {env.reset(options={"seed": seed})[1]["depth"] for seed in range(16)}

    assert depths(make("Caves")) == set(range(1, 17))
    assert depths(make("Caves", peaceful=True)) == set(range(1, 16))
    assert depths(make("Caves", force=["dark", "flooded"])) <= {5, 6, 7, 8}
    assert depths(make("Dungeon", force="water", depth=range(1, 7))) == {2, 3, 4, 6}


@both
def test_renders_follow_the_game(name):
    drawn, written = make(name, render_mode="rgb_array"), make(name, render_mode="ansi")
    pixels, plain = make(name, obs_type="pixels"), make(name)
    for env in drawn, written, pixels, plain:
        env.reset(options={"seed": 1})
    first, text = drawn.render(), written.render()
    for env in drawn, written, pixels:
        observation = follow(env, env.expert_actions()[:12])[-1][0]
    assert same(drawn.render(), observation)
    assert not same(first, observation)
    title, *rows = text.splitlines()
    assert title.startswith(f"{name.lower()} AAA-AAA-AAB, depth 2")
    assert (len(rows), len(rows[0])) == plain.observation_space["tiles"].shape
    assert rows != written.render().splitlines()[1:]
    assert plain.render() is None


@both
@pytest.mark.filterwarnings("ignore:.*HumanRendering")
def test_a_person_can_watch(name, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with gymnasium.make(f"undercroft/{name}-v0", render_mode="human") as env:
        env.reset(seed=0)
        assert env.window.get_size()[::-1] == env.unwrapped.render().shape[:2]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("Caves", {"peacful": True}, "Did you mean 'peaceful'"),
        ("Dungeon", {"num_level": 3}, "Did you mean 'num_levels'"),
        ("Dungeon", {"peaceful": True}, "Unknown option 'peaceful'"),
        ("Caves", {"peaceful": "no"}, "True or False"),
        ("Caves", {"obs_type": "pixel"}, "Did you mean 'pixels'"),
        ("Caves", {"render_mode": "text"}, "Unknown render_mode"),
        ("Caves", {"depth": 17}, "from 1 to 16"),
        ("Dungeon", {"depth": range(10**15)}, "no depth 0"),
        ("Caves", {"depth": []}, "no depths"),
        ("Caves", {"depth": "1-4"}, "not a whole number"),
        ("Caves", {"depth": 16, "peaceful": True}, "Olmec's Lair"),
        ("Caves", {"force": "flooded", "depth": 1}, "Cannot force 'flooded'"),
        ("Caves", {"force": ["flooded", "moai"]}, "all the forced features at once"),
        ("Dungeon", {"forbid": "drak"}, "Did you mean 'dark'"),
        ("Dungeon", {"challenges": "hard"}, "Unknown challenge"),
        ("Caves", {"num_levels": -1}, "no -1 levels"),
        ("Caves", {"start_level": 2**63}, "numbered from 0"),
        ("Caves", {"num_levels": 2.5}, "not a whole number"),
        ("Caves", {"max_steps": 1}, "2 or more"),
        ("Caves", {"rewards": {"exits": 1}}, "Did you mean 'exit'"),
        ("Caves", {"rewards": {"exit": float("nan")}}, "finite number"),
        ("Caves", {"rewards": [1]}, "not a dict"),
        ("Caves", {"actions": []}, "not sets of buttons"),
        ("Caves", {"actions": ["left"]}, "not sets of buttons"),
        ("Caves", {"size": 3}, "columns and rows"),
        ("Caves", {"pack": "no such folder"}, "no such folder"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_a_bad_option_is_named(name, options, message):
    with pytest.raises(uc.UndercroftError, match=message):
        make(name, **options)


@both
def test_bad_calls_are_named_and_spoil_nothing(name):
    env, stranger = make(name), make(NAMES[name == "Caves"])
    stranger.reset(seed=0)
    for early in (lambda: env.step(0), env.expert_actions, env.snapshot):
        with pytest.raises(uc.UndercroftError, match=r"Call reset\(\) first"):
            early()
    env.reset(seed=np.int64(5))
    level = env.level
    calls = [(env.step, action, "not an action") for action in (-1, 99, 1.0, None, "left", np.zeros(2, int))]
    calls += [(env.restore, saved, "not a snapshot") for saved in (None, stranger.snapshot())]
    calls += [(lambda seed: env.reset(seed=seed), seed, "0 or more") for seed in (-1, "AAA-BCD-EFG", 1.5)]
    for options, message in (
        ({"dept": 3}, "Did you mean 'depth'"),
        ({"depth": 99}, "no depth 99"),
        ({"seed": 1.5}, "not a whole number"),
        ({"level": 3}, "option 'seed'"),
        ({"level": stranger.level}, f"not a {name.lower()} Level"),
        ({"level": level, "depth": 3}, "Drop one"),
        ("dark", "not a dict"),
    ):
        calls.append((lambda given: env.reset(options=given), options, message))
    for call, argument, message in calls:
        with pytest.raises(uc.UndercroftError, match=message):
            call(argument)
    assert env.step(np.array(1))[4]["depth"] == level.depth
    assert env.level is level


def test_without_gymnasium_the_import_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "undercroft.envs")
    with pytest.raises(uc.UndercroftError, match=r"pip install .*\[rl\]"):
        import_module("undercroft.envs")


def test_the_example_learns_to_predict_the_expert_on_unseen_levels(capsys):
    """A few episodes' returns swing with the machine's rounding. Thousands of predictions do not."""
    example = runpy.run_path(str(run.ROOT / "examples" / "imitate_expert.py"))
    env = example["make"]()
    features = example["Features"](env)
    inputs, actions = example["watch_expert"](env, features, 50)
    seen = len(example["watch_expert"](env, features, 40)[1])
    network = example["Network"](inputs.shape[1], np.random.default_rng(0))
    network.fit(inputs[:seen], actions[:seen], 200)
    learned = np.mean(network.forward(inputs[seen:])[-1].argmax(1) == actions[seen:])
    best_blind_guess = np.bincount(actions[seen:]).max() / len(actions[seen:])
    assert learned > 1.5 * best_blind_guess

    example["main"](levels=2, updates=2, tests=1, seed=0)
    assert "learned: finishes" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["Caves", "Dungeon"])
def test_an_id_that_names_the_package_needs_no_import(name):
    make_it = f"gymnasium.make('undercroft.envs:undercroft/{name}-v0', depth=2)"
    assert python("-c", f"import gymnasium; print({make_it}.reset(seed=0)[1]['depth'])").out == "2\n"
