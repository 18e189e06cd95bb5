import pytest

from tests.app.editor.designer import Designer
from undercroft.app.background_prover import BackgroundProver
from undercroft.app.window import Window


@pytest.fixture
def live(data_folder, tmp_path):
    """A designer with a new my.lvl open, and the real verdict."""
    with Window() as window:
        designer = Designer(window)
        designer.edit(tmp_path / "my.lvl")
        yield designer


@pytest.fixture
def designer(monkeypatch, request):
    """The same, but no search ever ends, which spares each test the start of a process."""
    monkeypatch.setattr(BackgroundProver, "ask", lambda self, level: None)
    return request.getfixturevalue("live")
