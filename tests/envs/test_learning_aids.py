"""Frame skip, features, small pictures, the expert's labels and trajectories."""

import pickle
import runpy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import run
import undercroft as uc
from tests.envs.helpers import NAMES, follow, make, random_actions
from tests.games.caves.play.scenes import drawn
from undercroft import batch
from undercroft.envs import CavesEnv, export_minari, trajectory

both = pytest.mark.parametrize("name", NAMES)
SMALL = {"depth": 1, "size": (2, 2)}


def test_a_skipped_step_is_so_many_plain_ones():
    plain, skipping = make("Caves", depth=2), make("Caves", depth=2, frame_skip=3)
    for env in plain, skipping:
        env.reset(seed=1)
    for action in skipping.expert_actions():
        seen, reward, ended, _, info = skipping.step(action)
        steps = follow(plain, [action] * 3)
        assert data_equivalence(seen, steps[-1][0], exact=True)
        assert (reward, ended) == (pytest.approx(sum(step[1] for step in steps)), steps[-1][2])
    assert info["is_success"]


@pytest.mark.parametrize("options", [{}, {"frame_skip": 4, "actions": "few"}])
def test_the_first_label_of_each_state_finishes_a_live_cave(options):
    env = make("Caves", **SMALL, **options)
    for seed in range(4):
        env.reset(options={"seed": seed})
        follow(env, random_actions(env, 5, seed) % 9)
        info = {}
        while (advice := env.expert_actions()) and env.snapshot().episode.steps < 1000:
            info = env.step(advice[0])[4]
        assert info["is_success"]


@pytest.mark.parametrize(("seed", "steps"), [(2010, 150), (2020, 20), (2042, 150)])
def test_the_expert_of_a_peaceful_cave_reckons_with_what_the_agent_has_set_going(seed, steps):
    env = make("Caves", peaceful=True)
    env.reset(options={"seed": seed})
    follow(env, np.random.default_rng(seed).integers(61, size=steps))
    assert follow(env, env.expert_actions())[-1][4]["is_success"]


@pytest.mark.parametrize(("name", "options"), [("Caves", {}), ("Caves", {"peaceful": True}), ("Dungeon", {})])
def test_a_label_does_not_depend_on_what_was_asked_before(name, options):
    asked, fresh = (make(name, depth=2, **options) for _ in range(2))
    asked.reset(seed=3)
    actions = []
    for step, stray in enumerate(random_actions(asked, 28) % 8):
        label = asked.expert_actions()
        if step % 3 == 0:
            fresh.reset(seed=3)
            follow(fresh, actions)
            assert fresh.expert_actions() == label
        actions.append(stray if step % 5 == 4 else label[0])
        asked.step(actions[-1])


@pytest.mark.parametrize(("name", "options"), [("Caves", SMALL), ("Dungeon", {"locks": 1, "depth": 2})])
def test_a_snapshot_gives_the_label_of_its_moment_whatever_was_asked_since(name, options):
    env, other = (make(name, **options) for _ in range(2))
    env.reset(seed=3)
    moments = []
    for step, stray in enumerate(random_actions(env, 12) % 8):
        before, label = env.snapshot(), env.expert_actions()
        moments += [(before, label), (env.snapshot(), label)]
        env.step(stray if step % 5 == 2 else label[0])
    for saved, label in moments[::-1]:
        env.restore(saved)
        assert env.expert_actions() == label
    other.restore(pickle.loads(pickle.dumps(moments[-1][0])))
    assert other.expert_actions() == moments[-1][1]


def test_other_buttons_that_lead_to_the_same_game_get_the_same_label():
    """With nothing to buy, paying changes nothing once the button is let go."""
    moves = make("Caves").actions[:36]
    actions = [*moves, *(move | uc.Button.PAY for move in moves)]
    for seed in range(3):
        plain, paying = (make("Caves", **SMALL, actions=actions) for _ in range(2))
        for env in plain, paying:
            env.reset(options={"seed": seed})
        plan = plain.expert_actions()[:21]
        follow(plain, plan)
        follow(paying, [plan[0] + 36, *plan[1:]])
        assert plain.snapshot().episode.fingerprint() == paying.snapshot().episode.fingerprint()
        assert plain.expert_actions() == paying.expert_actions()


@both
@pytest.mark.parametrize("options", [{"obs_type": "features"}, {"obs_type": "pixels", "pixels": (33, 50)}])
def test_observations_follow_the_game_inside_their_space_and_survive_a_pickle(name, options):
    env = make(name, **options)
    env.reset(seed=0)
    twin, actions = pickle.loads(pickle.dumps(env)), env.expert_actions()[:40]
    seen = [step[0] for step in follow(env, actions)]
    assert all(each in env.observation_space for each in seen)
    assert len({each.tobytes() for each in seen}) > 20
    assert data_equivalence(seen, [step[0] for step in follow(twin, actions)], exact=True)


@both
@pytest.mark.parametrize("size", [(16, 16), (64, 64), (84, 84), (17, 201), (150, 16)])
def test_a_picture_is_the_same_in_any_row_and_whatever_was_drawn_before(name, size):
    options = {"obs_type": "pixels", "pixels": size, "depth": [1, 2]}
    envs = gymnasium.make_vec(f"undercroft/{name}-v1", 3, **options)
    pictures = envs.reset(options={"seed": [2, 5, 2]})[0]
    assert pictures.shape == (3, *size, 3)
    assert (pictures[0] == pictures[2]).all()
    assert (pictures[1] == make(name, **options).reset(options={"seed": 5})[0]).all()


def test_a_hero_is_drawn_as_tall_as_he_is():
    env, room = make("Caves", obs_type="pixels", pixels=(208, 208)), drawn("....... " * 4 + ".....<> #######")
    for height in 1, 2:
        hero = uc.Hero(jump_height=2, jump_distance=4, height=height)
        env.reset(options={"level": room.__replace__(rules=room.rules.__replace__(hero=hero))})
        for _ in range(12):
            picture = env.step(1)[0]
        # A cell is 16 pixels here. Down to his feet, all that is not he is the plain wall.
        column = picture[104 - 24 : 104 + 8 * height, 100:108]
        assert abs((column != column[0, 0]).any((1, 2)).sum() - 16 * height) <= 2


def test_a_caves_picture_fills_its_frame_and_shows_nothing_in_the_dark():
    env = make("Caves", obs_type="pixels", pixels=(40, 200), depth=3)
    lit, dark = (env.reset(options={"seed": 1, how: "dark"})[0].any(2) for how in ("forbid", "force"))
    assert lit.mean() > 0.98
    assert 0.05 < dark.mean() < 0.8


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pixels": (64, 64)}, "obs_type='pixels'"),
        ({"obs_type": "pixels", "pixels": 64}, "a height and a width"),
        ({"obs_type": "pixels", "pixels": (64, 0)}, "from 16 to"),
        ({"frame_skip": 0}, "from 1 to"),
        ({"actions": "some"}, "or 'few'"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(uc.UndercroftError, match=message):
        make("Caves", **options)


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    pytest.importorskip("pyarrow")
    folder = tmp_path_factory.mktemp("rows") / "caves"
    batch.write_dataset("caves", range(3), folder, **SMALL)
    return list(batch.load_dataset(folder))


@pytest.mark.parametrize(
    ("name", "options"), [("Caves", {"peaceful": True}), ("Caves", {}), ("CavesEasy", {})]
)
def test_a_rows_trajectory_plays_again_to_a_win(rows, name, options):
    env = gymnasium.make(f"undercroft/{name}-v1", **options)
    for row in rows:
        steps = trajectory(row, env)
        seen, _ = env.reset(options={"level": row.level})
        for observation, action, reward in steps:
            assert data_equivalence(observation, seen, exact=True)
            seen, earned, *_, info = env.step(action)
            assert earned == reward
        assert info["is_success"]
        if options:
            assert tuple(env.unwrapped.actions[step.action] for step in steps) == row.inputs
    assert trajectory(rows[0], gymnasium.make(f"undercroft/{name}-v1", max_episode_steps=2)) == []


@pytest.mark.parametrize("options", [{}, {"obs_type": "pixels", "pixels": (64, 64)}])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_minari_reads_back_what_was_exported(rows, options, tmp_path, monkeypatch):
    minari = pytest.importorskip("minari")
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    env = gymnasium.make("undercroft/Caves-v1", peaceful=True, depth=range(1, 3), **options)
    export_minari(rows, env, "caves/proofs-v0")
    dataset = minari.load_dataset("caves/proofs-v0")
    assert dataset.total_episodes == len(rows)
    for episode, row in zip(dataset, rows, strict=True):
        seen, actions, rewards = zip(*trajectory(row, env), strict=True)
        assert (tuple(episode.actions), tuple(episode.rewards)) == (actions, rewards)
        stored = episode.observations if options else episode.observations["tiles"]
        assert np.array_equal(stored[:-1], seen if options else [each["tiles"] for each in seen])
    assert dataset.recover_environment().observation_space == env.observation_space
    with pytest.raises(uc.UndercroftError, match="already exists"):
        export_minari(rows, env, "caves/proofs-v0")
    with pytest.raises(uc.UndercroftError, match=r"gymnasium\.make"):
        export_minari(rows, CavesEnv(), "caves/bare-v0")


@pytest.mark.filterwarnings("ignore:.* is set to None")
def test_an_export_that_is_refused_leaves_its_name_free(rows, tmp_path, monkeypatch):
    pytest.importorskip("minari")
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    pack = uc.load_pack(run.ROOT / "examples" / "games" / "skyway")
    for env, refusal in [
        (gymnasium.make("undercroft/Dungeon-v1"), "not a dungeon Level"),
        (gymnasium.make("undercroft/Caves-v1", pack=pack), "as its folder"),
    ]:
        with pytest.raises(uc.UndercroftError, match=refusal):
            export_minari(rows, env, "caves/proofs-v0")
    env = gymnasium.make("undercroft/Caves-v1", peaceful=True)
    assert export_minari(rows[:1], env, "caves/proofs-v0").total_episodes == 1


@pytest.mark.filterwarnings("ignore:.* is set to None")
def test_an_export_warns_of_the_rows_that_it_leaves_out(rows, tmp_path, monkeypatch):
    pytest.importorskip("minari")
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    shortest, longest = (pick(rows, key=lambda row: len(row.inputs)) for pick in (min, max))
    env = gymnasium.make("undercroft/Caves-v1", peaceful=True, max_episode_steps=len(shortest.inputs))
    with pytest.warns(UserWarning, match="Left out 1 row, the first at index 1"):
        assert export_minari([shortest, longest], env, "caves/short-v0").total_episodes == 1


def test_the_level_replay_example_favours_levels_by_their_scores():
    example = runpy.run_path(str(run.ROOT / "examples" / "level_replay.py"))
    priorities = example["main"](levels=5, rounds=5)
    assert np.isfinite(priorities.scores).all()
    assert priorities.weights(10**6).argmax() == priorities.scores.argmax()
