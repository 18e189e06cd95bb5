import shutil
import time
from pathlib import Path

import pygame
import pytest

import undercroft as uc
from tests.app.driver import post
from tests.games.caves.play.scenes import drawn
from undercroft.app.menu import Dialog
from undercroft.app.saved import SavedFile, Settings
from undercroft.app.session_recorder import SessionRecorder
from undercroft.formats.replay.reader import load_replay
from undercroft.games.caves.play.traits import ALWAYS
from undercroft.games.caves.window.ending import Death, Victory
from undercroft.games.caves.window.pause import Pause
from undercroft.games.caves.window.records import Records
from undercroft.games.caves.window.run import RunScene
from undercroft.games.caves.window.run_options import RunOptions
from undercroft.games.caves.window.scene import LINGER_STEPS, Playtest, ProofScene
from undercroft.games.caves.window.title import Title
from undercroft.games.caves.window.wording import death_by
from undercroft.model.frozen import FrozenDict

CORRIDOR = "........ <..g...> ########"
WALLED = "...#.... <..#...> ########"


def corridor(picture=CORRIDOR, **properties):
    return drawn(picture, {"properties": FrozenDict(properties)}, g="gold_bar")


def walk_out(user):
    user.hold("right", steps=50)
    user.hold("up", steps=40)
    user.hold()


def leave_tally(user):
    user.wait(60)
    user.tap("x")
    user.wait()


def wait_until(user, done):
    """A proof is searched for in another process. The limit is only so that a fault does not hang."""
    for _ in range(6000):
        if done():
            return
        user.wait(10)
        time.sleep(0.02)
    pytest.fail("it never happened")


def blow_himself_up(user):
    user.hold("down", steps=3)
    user.hold("down", "a")
    user.hold(steps=200)
    assert isinstance(user.scene, Death)


@pytest.fixture
def title(user):
    user.window.open(Title(user.window, RunOptions(), SessionRecorder(None), Records()))
    return user.scene


def test_a_level_is_finished_with_the_keys_and_the_next_begins(command):
    def script(user):
        game = user.scene.game
        assert game.level == uc.generate("caves", 42, 6, force=["flooded"])
        user.play(uc.prove(game.level).inputs)
        assert game.phase == "tally"
        user.hold("x", steps=40)
        assert (game.phase, game.level.depth) == ("playing", 7)

    flags = "--seed", 42, "--depth", 6, "--force", "flooded", "--peaceful"
    assert command("play", "caves", *flags, script=script) == (0, "", "")


def test_a_death_is_scored_and_one_key_starts_again(user, title):
    user.tap("return")
    first = user.scene.game
    blow_himself_up(user)
    [score] = Records().scores.value.best
    assert (score.seed, score.depth) == (first.level.seed, 1)
    assert score.killed_by == first.player.killed_by != ""
    user.tap("r")
    again = user.scene.game
    assert (again.level, again.phase, again.player.hearts) == (first.level, "playing", 4)
    user.wait(5)
    user.tap("escape")
    user.choose("QUIT TO THE TITLE")
    assert user.window.scenes == [title]


def save_a_damsel(user):
    game = user.scene.game
    x, y = game.level.exit
    before = game.damsels_saved
    game._world.spawn("damsel", 16 * x + 8, 16 * y + 8).wake = ALWAYS
    user.wait(2)
    assert game.damsels_saved == before + 1


def test_damsels_are_counted_for_each_game_and_across_games(command, data_folder):
    def script(user):
        save_a_damsel(user), save_a_damsel(user)
        blow_himself_up(user)
        assert user.scene.result.score.damsels == 2
        user.tap("r")
        save_a_damsel(user)

    shutil.copytree(Path(__file__).parents[3] / "fixtures" / "saved" / "version-1", data_folder)
    before = Records().scores.value
    assert command("play", "caves", "--seed", 1, script=script).code == 0
    after = Records().scores.value
    assert (Records().damsels.value.total, after.games) == (3, before.games + 1)
    assert [score.damsels for score in after.best if score not in before.best] == [2]
    assert command("play", "caves", "--seed", 1, "--peaceful", script=save_a_damsel).code == 0
    assert Records().damsels.value.total == 3


def test_play_starts_on_the_level_that_a_history_gives(command):
    def script(user):
        assert user.scene.game.level == uc.generate("caves", 1, history=uc.History(start=5, wanted=True))

    flags = "--history", "start=5", "--history", "wanted"
    assert command("play", "caves", "--seed", 1, *flags, script=script).code == 0


def test_after_a_random_seed_the_obvious_key_gives_new_caves(user, title):
    user.tap("return")
    first = user.scene.game.level.seed
    blow_himself_up(user)
    user.tap("z")
    assert user.scene.game.level.seed != first


def test_the_world_plays_on_after_a_death_but_the_game_does_not(user):
    user.window.open(
        RunScene(
            user.window, RunOptions(peaceful=True), SessionRecorder(None), Records(), uc.CaveGame(corridor())
        )
    )
    game = user.scene.game
    user.hold("down", steps=3)
    user.hold("down", "a")
    while game.phase == "playing":
        user.hold()
    at_death, place = game.fingerprint, user.scene.spotlight
    user.wait(5)
    assert user.scene.spotlight != place
    user.wait(LINGER_STEPS)
    assert (game.fingerprint, type(user.scene), Records().scores.value.games) == (at_death, Death, 0)


def test_a_seed_is_typed_at_the_title(user, title):
    user.choose("SEED")
    user.type("aaa-aaa-abqq")
    user.tap("backspace", "return", "return")
    assert user.scene.game.level == uc.generate("caves", 42)


def test_a_gamepad_alone_spells_a_seed_and_plays(user, title):
    def tap(*names):
        for name in names:
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                post(kind, button=getattr(pygame, f"CONTROLLER_BUTTON_{name}"))
            user.wait()

    tap("DPAD_DOWN", "A", *["DPAD_RIGHT"] * 9, "DPAD_UP", "A", "A")
    game = user.scene.game
    assert game.level.seed == "AAA-AAA-AAB"
    tap("B", "START")
    assert (game.player.bombs, type(user.scene)) == (3, Pause)


def test_a_shortcut_opens_once_it_is_paid_for(user, title):
    user.choose("START AT")
    assert "$100,000" in user.scene.text
    user.tap("escape")
    user.scene.records.donations.set(total=300_000)
    user.tap("left")
    user.choose("PLAY")
    assert user.scene.game.level.depth == 9


def test_a_donation_is_saved_at_once(user):
    level = drawn(CORRIDOR, {"seed": "AAA-AAA-AAA", "depth": 4}, g=("diamond", {"value": 5000}))
    Records().donations.set(total=700)
    user.window.open(
        RunScene(user.window, RunOptions(), SessionRecorder(None), Records(), uc.CaveGame(level, donated=700))
    )
    walk_out(user)
    offered = user.scene.game.view().tally.tunnel.offered
    leave_tally(user)
    assert Records().donations.value.total == 700 + offered > 700


def test_a_best_score_plays_its_seed_again(command, data_folder):
    def script(user):
        user.choose("BEST SCORES")
        user.choose("$31,000")
        assert (user.scene.game.level.seed, user.scene.game.level.depth) == ("KTR-BBW-ZPD", 5)

    shutil.copytree(Path(__file__).parents[3] / "fixtures" / "saved" / "version-1", data_folder)
    assert command("play", "caves", script=script).code == 0


def test_a_rebound_key_works_at_once_and_in_the_next_window(command):
    def throws_bomb(user, key):
        before = user.scene.game.player.bombs
        user.tap(key)
        user.wait()
        return user.scene.game.player.bombs < before

    def rebind(user):
        user.tap("escape")
        for label in ("SETTINGS", "CONTROLS", "BOMB"):
            user.choose(label)
        user.tap("b", "escape", "escape", "escape")
        check(user)

    def check(user):
        assert (throws_bomb(user, "a"), throws_bomb(user, "b")) == (False, True)

    for script in (rebind, check):
        assert command("play", "caves", "--seed", 1, script=script).code == 0


def test_settings_change_the_game(user, title):
    user.choose("SETTINGS")
    user.tap("left", "left")
    user.choose("ALWAYS RUN")
    user.choose("BACK")
    user.choose("PLAY")
    assert (SavedFile("settings", Settings).value.volume, user.scene.held_buttons()) == (4, uc.Button.RUN)
    user.hold("left shift")
    assert user.scene.held_buttons() == 0


def test_the_game_pauses_when_the_window_loses_the_keyboard(user, title):
    user.tap("return")
    game = user.scene.game
    post(pygame.WINDOWFOCUSLOST)
    steps = game.steps
    user.wait(30)
    assert (type(user.scene), game.steps) == (Pause, steps)


def test_the_proof_plays_the_level_and_leaves_the_game_as_it_was(user, title):
    user.tap("return")
    run = user.scene
    before = run.game.fingerprint
    user.tap("tab")
    shown = user.scene
    wait_until(user, lambda: shown.game.phase != "playing")
    assert (type(shown), shown.game.phase, run.game.fingerprint) == (ProofScene, "tally", before)
    user.tap("q")
    assert user.scene is run


def test_where_there_is_no_proof_the_key_says_why(user):
    user.window.open(Playtest(user.window, corridor(WALLED)))
    user.tap("tab")
    wait_until(user, lambda: isinstance(user.scene, Dialog))
    assert "cannot reach the exit" in user.scene.text


def test_a_trial_closes_itself_at_the_exit(user):
    user.window.open(trial := Playtest(user.window, corridor()))
    walk_out(user)
    user.wait(LINGER_STEPS)
    assert (trial.game.phase, user.window.scenes) == ("tally", [])


def test_a_chain_is_played_to_victory_past_a_file_that_had_to_be_mended(command, tmp_path):
    corridor(next="second").save(tmp_path / "first.json")
    (tmp_path / "second.lvl").write_text("not a level")

    def script(user):
        run = user.scene
        walk_out(user)
        leave_tally(user)
        assert isinstance(user.scene, Dialog)
        assert "second.lvl" in user.scene.text
        corridor().save(tmp_path / "second.lvl")
        user.tap("return", "x")
        assert run.game.level.properties["name"] == "SECOND"
        user.wait(5)
        walk_out(user)
        leave_tally(user)
        assert isinstance(user.scene, Victory)
        figures = user.scene.figures()
        assert [figures[name] for name in ("LEVELS", "KILLS", "DAMSELS SAVED")] == ["2", "0", "0"]
        user.wait(Victory.PAGE_STEPS)
        user.tap("r")
        assert user.scene.game.level.properties["name"] == "FIRST"

    assert command("play", tmp_path / "first.json", script=script).code == 0
    assert Records().scores.value.games == 0


def test_each_game_is_recorded_verifies_and_can_be_watched(command, tmp_path):
    fingerprints = []

    def play(user):
        game = user.scene.game
        blow_himself_up(user)
        user.tap("r")
        user.hold("right", "z", steps=20)
        user.tap("escape")
        fingerprints.extend([game.fingerprint, user.window.scenes[-2].game.fingerprint])

    def watch(user):
        game = user.scene.game
        user.tap("space")
        user.wait(5)
        assert game.steps == 0
        user.tap("right", "right", "space")
        assert game.steps == 4
        user.wait(200)
        assert (game.fingerprint, user.window.scenes) == (fingerprints[0], [])

    (tmp_path / "run-2.replay").write_text("somebody's file")
    assert command("play", "caves", "--seed", 1, "--record", tmp_path / "run.replay", script=play).code == 0
    assert (tmp_path / "run-2.replay").read_text() == "somebody's file"
    for name, fingerprint in zip(("run.replay", "run-3.replay"), fingerprints, strict=True):
        verdict = load_replay(tmp_path / name).verify()
        assert verdict.status == "verified"
        assert fingerprint in verdict.reason
    assert command("replay", tmp_path / "run.replay", "--watch", script=watch).code == 0


def test_a_recording_that_fails_does_not_stop_the_game(command, tmp_path):
    (folder := tmp_path / "replays").mkdir()

    def script(user):
        shutil.rmtree(folder)
        user.wait(100)
        assert user.scene.game.steps == 100

    code, _, err = command("play", "caves", "--seed", 1, "--record", folder / "run.replay", script=script)
    assert (code, err.count("recording of this game has stopped")) == (0, 1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["cave"], "Did you mean 'caves'"),
        (["missing.lvl"], "Cannot read missing.lvl"),
        (["level.json", "--seed", "1"], "do not apply"),
        (["caves", "--depth", "0"], "depth"),
        (["caves", "--force", "damp"], "Unknown feature"),
        (["caves", "--seed", " "], "seed is empty"),
        (["caves", "--record", "no/such/folder.replay"], "Cannot write"),
        (["dungeon", "--depth", "99"], "no depth 99"),
    ],
)
def test_bad_input_opens_no_window(command, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    corridor().save("level.json")
    code, out, err = command("play", *arguments, script=lambda user: pytest.fail("a window opened"))
    assert (code, out) == (2, "")
    assert words in err


def test_deaths_are_put_in_words():
    causes = "fall", "giant_spider", "arrow", "ufo"
    words = "FELL TOO FAR", "KILLED BY A GIANT SPIDER", "KILLED BY AN ARROW", "KILLED BY A UFO"
    assert tuple(map(death_by, causes)) == words
