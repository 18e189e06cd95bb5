import pytest

from tests.app.fixtures import command, data_folder, theme, user  # noqa: F401
from tests.games.caves.editor.designer import Designer
from undercroft.app.background_prover import BackgroundProver


@pytest.fixture
def live(user, tmp_path):  # noqa: F811
    """A designer with a new my.lvl open, and the real verdict."""
    designer = Designer(user.window)
    designer.edit(tmp_path / "my.lvl")
    return designer


@pytest.fixture
def designer(monkeypatch, request):
    """The same, but no search ever ends, which spares each test the start of a process."""
    monkeypatch.setattr(BackgroundProver, "ask", lambda self, level: None)
    return request.getfixturevalue("live")
