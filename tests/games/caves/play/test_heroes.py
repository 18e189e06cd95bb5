"""The cave game played by a hero of the user's."""

import pickle

import gymnasium
import pytest

import undercroft as uc
import undercroft.envs
from tests.games.caves.play.scenes import ATTACK, RIGHT, Play, drawn
from undercroft.games.caves.editor.model.project import LevelProject
from undercroft.model.validation import with_hero

DASHER = uc.Hero(jump_height=2.2, jump_distance=4, dash=4, height=1.8)


def played(picture, legend=None, peaceful=False, **figures):
    hero = uc.Hero(**{"jump_height": 3, "jump_distance": 5, **figures})
    return Play(uc.CaveGame(with_hero(drawn(picture, **legend or {}), hero), peaceful))


@pytest.mark.parametrize(("width", "collected"), [(0.75, False), (2, True)])
def test_he_collects_with_his_own_box(width, collected):
    play = played("...... .<g..> ######", {"g": "gold_bar"}, width=width)
    assert (play.wait(30).player.money > 0) == collected


def test_a_tall_hero_whips_what_is_on_his_floor():
    play = played("........ ........ ........ <.s#...> ########", {"s": "snake"}, height=3)
    play.until(lambda: "kill" in [event.name for event in play.tap(ATTACK).wait(12).seen], limit=20)


@pytest.mark.parametrize(("safe_fall", "hearts"), [(3, 4), (2.5, 3), (None, 4)])
def test_a_fall_past_his_safe_fall_costs_a_heart(safe_fall, hearts):
    play = played("<..... #..... #..... #....> ######", safe_fall=safe_fall)
    assert play.hold(RIGHT, 40).player.hearts == hearts


def test_one_who_cannot_swim_drowns():
    play = played("<....> #~~~~# #~~~~# ######", swims=False, speed=4).hold(RIGHT, 40)
    assert play.player.killed_by == "drowned"


def test_he_is_seen_at_his_size():
    view = played("...... ...... .<...> ######", width=1.5, height=2).game.view()
    assert [(it.width, it.height) for it in view.things() if it.kind == "player"] == [(24, 32)]


def test_a_run_keeps_him_from_level_to_level_and_through_a_pickle():
    game = uc.CaveGame.run(3, hero=DASHER, direction="right", size=(3, 1), peaceful=True)
    for buttons in uc.prove(game.level).inputs:
        game.step(buttons)
    while game.phase == "tally":
        game.step(ATTACK)
    assert (game.level.depth, game.level.rules.hero, game.level.width) == (2, DASHER, 32)
    assert pickle.loads(pickle.dumps(game)).fingerprint == game.fingerprint


@pytest.mark.parametrize("direction", ["down", "up", "right"])
def test_an_environment_has_his_dash_and_pays_for_the_way_that_the_level_runs(direction):
    env = gymnasium.make(
        "undercroft/Caves-v0",
        hero=DASHER,
        direction=direction,
        size=(2, 2),
        peaceful=True,
        rewards={"exit": 0, "money": 0},
    )
    assert uc.Button.DASH | RIGHT in env.unwrapped.actions
    env.reset(seed=1)
    results = [env.step(action) for action in env.unwrapped.expert_actions()]
    assert all(result[0] in env.observation_space for result in results)
    assert results[-1][2] and env.unwrapped.level.rules.hero == DASHER
    assert sum(result[1] for result in results) > 0.03


def test_on_a_mapped_level_pickups_hang_where_they_are_drawn_and_touching_the_goal_wins():
    mapping = {"solid": ["#"], "empty": ["."], "pickups": ["o"], "start": "S", "goal": "right"}
    level = uc.from_grid(["....o...", "........", "....o...", "S.......", "########"], mapping=mapping)
    play = Play(uc.CaveGame(with_hero(level, DASHER)))
    play.until(lambda: play.game.phase == "tally", RIGHT)
    assert [event.name for event in play.seen].count("collect") == 1
    assert [(x, y) for _, _, x, y in play.game.nearby()] == [(72, 8)]


def test_the_editor_gives_a_files_level_the_hero_as_an_edit(tmp_path):
    uc.generate("caves", 1).save(tmp_path / "cave.json")
    project = LevelProject(tmp_path / "cave.json", hero=DASHER)
    assert project.has_unsaved_work and project.document.level.rules.hero == DASHER
    assert project.document.level.cells == uc.generate("caves", 1).cells
