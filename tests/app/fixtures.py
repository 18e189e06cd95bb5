"""What every folder of the window's tests takes into its conftest.py."""

import pygame
import pytest

from tests.app.driver import Driver, post
from tests.command import undercroft
from undercroft.app.window import Pace, Window
from undercroft.games.caves.window.theme import THEME


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test opens a real window, makes a sound or touches the user's own scores."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("UNDERCROFT_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def theme():
    return THEME


@pytest.fixture
def user(data_folder, theme):
    with Window(theme) as window:
        yield Driver(window)


@pytest.fixture
def command(monkeypatch):
    """Run the `undercroft` command, with a function as the user of its window. Then he closes it."""

    def run(*arguments, script=lambda user: None):
        opened, real_open = [], Window.open

        def open_window(window, *scenes):
            opened.append(window)
            real_open(window, *scenes)

        def wait(pace):
            if opened:
                script(Driver(opened.pop()))
            post(pygame.QUIT)
            return 1

        with monkeypatch.context() as patch:
            patch.setattr(Window, "open", open_window)
            patch.setattr(Pace, "wait", wait)
            return undercroft(*arguments)

    return run
