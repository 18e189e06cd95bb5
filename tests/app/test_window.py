import subprocess
import sys

import numpy as np
import pygame
import pytest

import undercroft as uc
from tests.app.driver import post, post_key
from tests.command import undercroft
from undercroft.app import window as window_module
from undercroft.app.bindings import Bindings
from undercroft.app.drawing import clipped, wrapped
from undercroft.app.menu import Dialog, MenuItem
from undercroft.app.saved import SavedFile, Settings
from undercroft.app.synth import samples
from undercroft.app.theme import theme_tables
from undercroft.app.window import STEP_SECONDS, Pace, Scene, Window
from undercroft.games.caves.draw import frame
from undercroft.games.caves.play.events import EVENT_NAMES
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.window.screen import paint
from undercroft.games.caves.window.theme import THEME
from undercroft.games.dungeon.window.naming import TABLES
from undercroft.render.font import text_width


class Probe(Scene):
    repeats = ("down",)

    def __init__(self, window):
        super().__init__(window)
        self.presses, self.clicks, self.held = [], [], []
        self.willing = True

    def press(self, name):
        self.presses.append(name)

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.clicks.append(event.pos)

    def step(self):
        self.held.append(self.window.inputs.held)

    def draw(self, canvas):
        canvas.fill("white")

    def may_quit(self):
        return self.willing


@pytest.fixture
def probe(user):
    user.window.open(Probe(user.window))
    return user.scene


@pytest.mark.parametrize(
    ("size", "lit"),
    [((1000, 750), (20, 15, 960, 720)), ((700, 1000), (30, 260, 640, 480)), ((200, 100), (0, 0, 200, 100))],
)
def test_the_view_is_scaled_by_a_whole_number_and_centred(user, probe, size, lit):
    screen = pygame.display.set_mode(size, pygame.RESIZABLE)
    user.wait()
    assert pygame.mask.from_threshold(screen, (255, 255, 255), (1, 1, 1)).get_bounding_rects() == [lit]
    post(pygame.MOUSEBUTTONDOWN, pos=(size[0] // 2, size[1] // 2), button=1)
    user.wait()
    assert probe.clicks == [(160, 120)]


def test_full_screen_is_toggled_and_remembered(user, probe):
    windowed = pygame.display.get_window_size()
    user.tap("f11")
    assert pygame.display.get_window_size() == pygame.display.get_desktop_sizes()[0] != windowed
    assert SavedFile("settings", Settings).value.full_screen
    user.tap("return", mod=pygame.KMOD_LALT)
    assert (pygame.display.get_window_size(), probe.presses) == (windowed, [])


def test_a_tap_within_one_frame_is_held_for_one_step(user, probe):
    user.tap("z")
    user.wait()
    assert probe.held == [{"z"}, set()]


def test_only_the_keys_that_a_scene_names_repeat(user, probe):
    user.hold("down", "z", steps=16)
    assert (probe.presses.count("down"), probe.presses.count("z")) == (4, 1)


def test_a_trembling_stick_is_one_press(user, probe):
    for value in (5000, 17000, 14000, 17000, 3000, -30000):
        post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=value)
        user.wait()
    assert probe.presses == ["pad stick right", "pad stick left"]
    assert [len(held) for held in probe.held] == [0, 1, 1, 1, 0, 1]


@pytest.mark.parametrize("loss", [pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED])
def test_nothing_stays_held_when_its_release_cannot_come(user, probe, loss):
    post(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_DPAD_LEFT)
    user.wait()
    post(loss)
    user.wait()
    assert probe.held == [{"pad left"}, set()]


def test_a_scene_can_refuse_to_quit(user, probe):
    for probe.willing in (False, True):
        post(pygame.QUIT)
        user.wait()
        assert bool(user.window.scenes) != probe.willing


def test_a_dialog_takes_keys_and_clicks_and_lets_none_through(user, probe):
    answers = []
    for answer in (
        lambda: user.tap("down", "return"),
        lambda: user.choose("YES"),
        lambda: user.tap("escape"),
    ):
        items = [MenuItem(word, lambda word=word: answers.append(word)) for word in ("YES", "NO")]
        user.window.push(Dialog(user.window, "SURE?", "Quite sure?", items))
        user.wait()
        answer()
    assert (answers, user.scene, probe.presses, probe.clicks) == (["NO", "YES"], probe, [], [])


def test_the_loop_runs_until_its_last_scene_closes(user):
    post_key("escape")
    user.window.run(Dialog(user.window, "HELLO"))
    assert not user.window.scenes


@pytest.mark.parametrize(("work", "steps"), [(0.001, 300), (0.05, 300), (2.0, 5)])
def test_ten_seconds_are_300_steps_unless_the_machine_stalls(monkeypatch, work, steps):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    monkeypatch.setattr(window_module, "time", clock := Clock())
    pace, played = Pace(), 0
    while clock.now < 10 - STEP_SECONDS:
        played += pace.wait()
        clock.sleep(work)
    assert played == pytest.approx(steps, abs=2)


def test_with_no_display_the_command_says_so(monkeypatch):
    # SDL falls back on an unseen driver. Here the dummy one stands for it, though the user named none.
    real_init = pygame.display.init

    def fall_back():
        with monkeypatch.context() as patch:
            patch.setenv("SDL_VIDEODRIVER", "dummy")
            real_init()

    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(pygame.display, "init", fall_back)
    code, out, err = undercroft("play", "caves")
    assert (code, out) == (2, "")
    assert "there is no display" in err


@pytest.mark.parametrize("style", ["caves", "dungeon"])
def test_pygame_does_not_greet_the_user(monkeypatch, style):
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT")
    code = f"from undercroft.styles import STYLES; STYLES['{style}'].frontend(); import pygame"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout == b""


def test_a_video_driver_that_does_not_exist_is_named(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "nonesuch")
    with pytest.raises(uc.UndercroftError, match=r"SDL_VIDEODRIVER.*nonesuch"):
        Window(THEME)


@pytest.mark.parametrize("driver", ["dummy", "nonesuch"])
def test_sound_plays_if_there_is_a_device_and_is_no_error_if_not(monkeypatch, capfd, driver):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    with Window(THEME) as window:
        window.speaker.play("ghost", pan=-0.5)
        assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) == (driver == "dummy")
    assert capfd.readouterr() == ("", "")


def test_every_event_has_a_sound_that_can_be_heard_and_ends_in_silence():
    common = theme_tables("undercroft.app")["sounds"]
    sounds = {**common, **THEME.sounds}
    assert sounds.keys() >= EVENT_NAMES and common.keys() >= set(TABLES["event_sounds"].values())
    for name, tones in sounds.items():
        wave = samples(tones).astype(int)
        assert 1000 < np.abs(wave).max() < 32767, name
        assert abs(wave[0]) < 50 > abs(wave[-1]), name


@pytest.mark.parametrize("force", [["flooded"], ["dark"]])
def test_the_window_paints_what_pillow_does(user, probe, force):
    described = frame.FrameBuilder(CAVES.art).frame(uc.CaveGame(uc.generate("caves", 5, 6, force=force)))
    paint(user.window.display.canvas, described)
    difference = np.abs(np.asarray(user.picture(), int) - np.asarray(frame.paint(described), int))
    # The two libraries round blends, and the rims of circles, differently.
    assert (difference.max(axis=2) > 3).mean() < 0.01


def test_rebinding_swaps_so_that_no_action_is_left_without_a_key():
    table = Bindings(THEME.controls, {}).rebound("bomb", "x")
    assert (table["bomb"], table["attack"]) == (("x", "pad b"), ("a", "pad x"))
    table = Bindings(THEME.controls, table).rebound("rope", "pad rt")
    assert (set(table["rope"]), set(table["run"])) == ({"s", "pad rt"}, {*THEME.controls["run"]} - {"pad rt"})


def test_text_is_kept_within_its_width():
    assert wrapped("one two three four", 8 * 9) == ("one two", "three", "four")
    assert text_width(clipped("W" * 500, 100, small=True), small=True) <= 100
