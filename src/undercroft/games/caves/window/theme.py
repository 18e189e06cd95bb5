"""What the caves bring to the window."""

from typing import Final

from undercroft.app.theme import Theme, theme_tables
from undercroft.games.caves.style import CAVES
from undercroft.model.level import Level

TABLES: Final = theme_tables("undercroft.games.caves.window")
MUSIC: Final = theme_tables("undercroft.games.caves.window", "music")
ACTION_NAMES: Final = TABLES["action_names"]
THEME: Final = Theme(CAVES.art.sprite("idol"), TABLES["sounds"], TABLES["controls"], MUSIC, ACTION_NAMES)


def track_of(level: Level) -> str:
    named = TABLES["level_music"].get(str(level.properties.get("music")))
    return str(named or (level.area if level.area in MUSIC else "mines"))
