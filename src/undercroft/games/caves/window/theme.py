"""What the caves bring to the window."""

from typing import Final

from undercroft.app.theme import Theme, theme_tables
from undercroft.games.caves.style import CAVES

TABLES: Final = theme_tables("undercroft.games.caves.window")
THEME: Final = Theme(CAVES.art.sprite("idol"), TABLES["sounds"], TABLES["controls"])
