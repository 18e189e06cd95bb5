import pytest

from tests.app.fixtures import command, data_folder, user  # noqa: F401
from undercroft.games.dungeon.frontend import DungeonFrontend


@pytest.fixture
def theme():
    return DungeonFrontend.theme
