import pytest

from tests.app.driver import Driver
from undercroft.app.window import Window


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test opens a real window, makes a sound or touches the user's own scores."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("UNDERCROFT_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def user(data_folder):
    with Window() as window:
        yield Driver(window)
