import shutil
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pygame
import pytest

import undercroft as uc
from tests.catalogue import BLANK_PACK
from tests.games.caves.play.scenes import BOMB, DOWN, PAY, drawn, scene
from tests.games.caves.window.test_playing import (  # noqa: F401
    blow_himself_up,
    corridor,
    leave_tally,
    title,
    wait_until,
    walk_out,
)
from undercroft.app.music import hertz, loop_samples
from undercroft.app.saved import SavedFile, Settings
from undercroft.app.speaker import Speaker
from undercroft.app.synth import RATE, TAKE_PITCHES, samples
from undercroft.app.theme import theme_tables
from undercroft.games.caves.buttons import Button
from undercroft.games.caves.draw.frame import FrameBuilder
from undercroft.games.caves.lvl.legend import MUSIC as NAMED_MUSIC
from undercroft.games.caves.play.crime import commit_crime
from undercroft.games.caves.play.events import EVENT_NAMES
from undercroft.games.caves.play.game import CaveGame
from undercroft.games.caves.play.items.item import take_up
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.window import demo
from undercroft.games.caves.window.banners import BANNERS
from undercroft.games.caves.window.ending import Death
from undercroft.games.caves.window.scene import Playtest, ProofScene
from undercroft.games.caves.window.theme import MUSIC, TABLES, THEME, track_of
from undercroft.games.caves.window.tips import Tips, usable_actions
from undercroft.render.blit import SIZE
from undercroft.render.font import WHITE, YELLOW, label


def shopping(user):
    """He stands in a generated shop, with a ware in his hands."""
    user.window.open(trial := Playtest(user.window, uc.generate("caves", 3, 2, force="shop", forbid="dark")))
    world = trial.game._world
    ware = next(it for it in world.things if it.price and it.species.category == "item")
    world.player.body.place(ware.x, ware.y - 4)
    world.camera.centre_on(world.player.body)
    user.wait(15)
    take_up(world, ware)
    user.wait()
    return trial, world


def written(trial):
    frame = FrameBuilder(CAVES.art).frame(trial.game, trial.key_of)
    return [blit.image for blit in frame.overlay]


def loudness(wave):
    return np.sqrt(np.mean(wave.astype(float) ** 2))


def test_a_bomb_at_his_feet_is_drawn_over_him():
    kinds = [it.kind for it in scene("... .<. ###").tap(BOMB, DOWN).game.view().things()]
    assert kinds.index("bomb") > kinds.index("player")


def test_a_ware_prompts_for_the_bound_key_until_it_is_bought(user):
    user.window.settings_file.set(bindings={"pay": ("k",)})
    trial, world = shopping(user)
    assert label("PRESS K TO BUY", YELLOW) in written(trial)
    assert label("LEVEL 2", WHITE, True) in written(trial)
    world.progress.money = 99_000
    trial.advance(PAY)
    assert (trial.game.view().offer, trial.banners.showing) == ("", None)


def test_a_theft_gets_an_outcry_that_no_other_line_displaces(user):
    trial, world = shopping(user)
    column, row = world.level.entrance
    world.player.body.place(16 * column + 8, 16 * row + 8)
    world.camera.centre_on(world.player.body)
    user.wait(20)
    assert trial.banners.showing.heading == "STOP, THIEF!"


def test_the_outcry_stays_up_over_a_thief_who_is_shot_at_once(user):
    trial, world = shopping(user)
    [shop] = world.all_of("shop")
    outwards = 1 if world.find(shop.link).x < shop.x else -1
    world.player.body.place(shop.x + outwards * (shop.half_width - 8), world.player.y)
    commit_crime(world, "STOP, THIEF!")
    trial.follow()
    wait_until(user, lambda: trial.game.phase == "dead")
    canvas, edge = pygame.Surface(SIZE), pygame.Color(trial.banners.showing.colour)
    for _ in range(10):
        trial.draw(canvas)
        assert sum(canvas.get_at((0, y)) == edge for y in range(canvas.get_height())) == 2
        user.wait()


def test_the_boss_is_introduced_hinted_at_and_mourned(user):
    user.window.open(trial := Playtest(user.window, uc.generate("caves", 3, 16)))
    world = trial.game._world
    [boss] = world.all_of("olmec")
    for thing in (*world.all_of("caveman"), *world.all_of("hawkman")):
        world.remove(thing)
    world.player.body.place(boss.x - 100, world.player.y)
    user.wait(20)
    assert (trial.banners.showing.event, user.window.speaker.track) == ("roar", "lair")
    boss.species.behaviour.land_slam(boss, world)
    trial.follow()
    assert "LAVA" in trial.banners.showing.lines[0]
    boss.mode = "sink"
    boss.y = 16 * world.level.height - 60
    trial.follow()
    user.wait(0)
    assert (trial.banners.showing.heading, user.window.speaker.track) == ("OLMEC HAS FALLEN", "title")
    boss.species.behaviour.sink(boss, world)
    trial.follow()
    assert trial.banners.showing.heading == "THE WAY IS OPEN"
    assert {banner.event for banner in BANNERS if not banner.pose} <= EVENT_NAMES


def tip_after(game, tips, *buttons):
    for held in buttons:
        game.step(held)
        tips.step(game)
    return tips.showing and (*tips.showing.keys, tips.showing.words)


@pytest.mark.parametrize(
    ("kind", "tip", "buttons", "event"),
    [
        ("chest", ("up", "attack", "TO OPEN"), Button.UP, "open"),
        ("flare_crate", ("up", "attack", "TO OPEN"), Button.UP, "open"),
        ("idol", ("down", "attack", "TO LIFT"), Button.DOWN, "lift"),
        ("damsel", ("down", "attack", "TO LIFT"), Button.DOWN, "lift"),
    ],
)
def test_a_tip_comes_up_only_where_its_keys_work(kind, tip, buttons, event):
    game, tips = CaveGame(drawn("........ <..k...> ########", k=kind)), Tips()
    assert tip_after(game, tips, 0) is None
    assert any(tip_after(game, tips, Button.RIGHT) == tip for _ in range(40))
    tip_after(game, tips, buttons, buttons | Button.ATTACK)
    assert event in [it.name for it in game.events]
    assert tip_after(game, tips, 0) != tip


def test_a_chests_tip_runs_out_and_a_doors_does_not():
    game, tips = CaveGame(drawn("........ <..k...> ########", k="chest")), Tips()
    while not tip_after(game, tips, Button.RIGHT):
        pass
    assert tip_after(game, tips, *[0] * 200) and not tip_after(game, tips, *[0] * 50)
    assert tip_after(game, tips, *[Button.RIGHT] * 400) == ("up", "TO ENTER")
    assert not tip_after(game, tips, Button.UP, 0)


def test_the_final_door_has_the_doors_tip():
    game = CaveGame(level := uc.generate("caves", 3, 16), peaceful=True)
    [door] = [it for it in level.entities if it.kind == "final_door"]
    game.player.body.place(16 * door.x + 8, 16 * door.y + 8)
    assert tip_after(game, Tips(), 0) == ("up", "TO ENTER")


def test_the_ending_shows_its_figures_and_credits_before_a_key_can_leave_it(command, tmp_path):
    corridor().save(tmp_path / "only.json")

    def script(user):
        walk_out(user)
        leave_tally(user)
        ending = user.scene
        user.wait(ending.DEAF_STEPS)
        user.tap("z")
        assert (user.scene, ending.rows) == (ending, [])
        assert [ending.figures()[name] for name in ("PRIZE", "MONEY IN ALL")] == ["$50,000", "$50,500"]
        user.tap("z")
        assert user.scene is ending and ending.rows
        user.tap("z")
        assert user.scene.game.phase == "playing"

    assert command("play", tmp_path / "only.json", script=script).code == 0


def test_after_a_death_the_computer_shows_the_level_with_its_monsters(command):
    def script(user):
        level = user.scene.game.level
        blow_himself_up(user)
        user.choose("WATCH")
        shown = user.scene
        wait_until(user, lambda: shown.game.phase != "playing")
        assert (shown.game.phase, shown.game.peaceful, shown.game.level.cells) == (
            "tally",
            False,
            level.cells,
        )
        user.tap("q")
        assert isinstance(user.scene, Death)

    assert command("play", "caves", "--seed", 1, script=script).code == 0


def test_with_no_way_past_the_monsters_he_is_shown_the_way_without_them(user):
    user.window.open(ProofScene(user.window, corridor(), uc.Proof(status="unknown", reason=""), True, True))
    user.wait()
    assert isinstance(user.scene, ProofScene) and user.scene.game.peaceful


def test_the_title_left_alone_plays_a_level_until_a_key_is_pressed(user, title, monkeypatch):  # noqa: F811
    monkeypatch.setattr(
        demo, "fresh_level", lambda depth: drawn("." * 40 + " <" + "." * 38 + "> " + "#" * 40)
    )
    user.wait(demo.SHOW_AFTER - 2)
    assert user.scene is title
    wait_until(user, lambda: user.scene is not title)
    assert isinstance(user.scene, demo.Demo) and not user.scene.game.peaceful
    user.tap("return")
    assert user.scene is title


def test_the_daily_caves_are_those_of_the_date(user, title):  # noqa: F811
    before = datetime.now(UTC).date()
    user.choose("DAILY")
    assert user.scene.game.level in [
        uc.generate("caves", f"daily {day}") for day in (before, datetime.now(UTC).date())
    ]


@pytest.mark.parametrize("name", ["title", *TABLES["areas"]])
def test_a_loop_is_quieter_than_a_blow_and_has_no_click_at_its_join(name):
    wave = loop_samples(MUSIC[name]).astype(int)
    assert 15 < len(wave) / RATE < 40
    assert 1000 < loudness(wave) < loudness(samples(THEME.sounds["hit"]))
    assert np.abs(wave).max() < 20_000 and abs(wave[0] - wave[-1]) < 500


def test_a_note_sounds_at_its_pitch_and_a_short_bar_is_refused():
    def track(notes):
        return {"step": 500, "bar": 2, "voices": [{"wave": "triangle", "loudness": 0.5, "notes": notes}]}

    assert np.abs(np.fft.rfft(loop_samples(track("A4 - |")))).argmax() == 440
    assert hertz("C#4") == hertz("Db4") == pytest.approx(277.18, abs=0.01)
    with pytest.raises(ValueError, match="Bar 2"):
        loop_samples(track("A4 - | C4 |"))


@pytest.mark.parametrize("wave", ["square", "saw"])
def test_a_high_note_has_little_in_it_but_its_harmonics(wave):
    voice = {"wave": wave, "loudness": 0.5, "notes": "A5 - |", "decay": 0}
    second = loop_samples({"step": 500, "bar": 2, "voices": [voice]})
    power = np.abs(np.fft.rfft(second * np.hanning(RATE))) ** 2
    astray = np.abs((np.arange(len(power)) + 440) % 880 - 440) > 30
    assert power[astray].sum() < power.sum() / 1000


@pytest.mark.parametrize(
    "slip",
    [
        {"bar": 5},
        {"step": 0},
        {"voices": []},
        {"voices": [{"wave": "saw", "loudness": 1, "notes": "H4 - - - - -"}]},
    ],
)
def test_a_slip_in_the_music_is_one_warning(user, slip):
    speaker = Speaker(user.window.settings_file, THEME._replace(music={"title": MUSIC["title"] | slip}))
    with pytest.warns(uc.FormatWarning, match="The music 'title' is left silent") as caught:
        speaker.loop("title")
        speaker.loop("title")
    assert len(caught) == 1


@pytest.mark.parametrize("slip", [b"[title]\nstep = = 3\n", b"[title]\nnotes = \x93C4\x94\n"])
def test_music_that_is_not_toml_is_an_error_that_gives_the_place(tmp_path, monkeypatch, slip):
    (tmp_path / "music.toml").write_bytes(slip)
    monkeypatch.setattr("undercroft.app.theme.files", lambda package: tmp_path)
    with pytest.raises(uc.UndercroftError, match=r"music\.toml: It is not TOML: .*line 2, column"):
        theme_tables("undercroft.games.caves.window", "music")


def test_a_level_has_the_music_that_it_names():
    assert [track_of(corridor(music=name)) for name in NAMED_MUSIC] == list(TABLES["areas"])


def test_music_follows_the_screen_and_has_its_own_volume(user, title):  # noqa: F811
    user.choose("SETTINGS")
    user.tap(*["left"] * 6)
    assert (user.window.settings.volume, user.window.speaker.track) == (0, "title")
    user.tap("down", *["left"] * 6)
    assert (user.window.speaker.track, pygame.mixer.Channel(0).get_busy()) == ("", False)
    user.tap("right", "escape")
    user.choose("PLAY")
    assert (user.window.speaker.track, pygame.mixer.Channel(0).get_busy()) == ("mines", True)


def test_settings_from_before_there_was_music_give_it_their_volume(data_folder):
    shutil.copytree(Path(__file__).parents[3] / "fixtures" / "saved" / "version-1", data_folder)
    settings = SavedFile("settings", Settings).value
    assert settings.music_volume == settings.volume != Settings().volume


def test_takes_differ_and_a_lit_fuse_sounds_until_it_ends(user, monkeypatch):
    takes = range(len(TAKE_PITCHES))
    assert len({samples(THEME.sounds["whip"], take).tobytes() for take in takes}) == len(takes)
    heard = []
    monkeypatch.setattr(user.window.speaker, "play", lambda name, pan=0: heard.append(name))
    user.window.open(Playtest(user.window, corridor()))
    user.hold("down", steps=3)
    user.hold("down", "a")
    user.hold(steps=125)
    assert heard.count("fizz") >= 7 and heard.count("tick") >= 7 and "explosion" in heard


def test_someone_elses_game_lists_no_keys_for_the_things_of_the_caves():
    caves, blank = (usable_actions(uc.CaveGame.run(1, pack=pack)) for pack in (None, BLANK_PACK))
    assert caves.keys() - blank.keys() >= {"bomb", "rope", "item", "pay"}
    assert "jump" in blank
