"""The dungeon walk's controls, and its ways out."""

from collections.abc import Sequence
from typing import Final

import pygame

from undercroft.app.drawing import BROWN, GREY, WHITE, write
from undercroft.app.menu import ROW, Dialog, MenuItem, board
from undercroft.app.window import Window
from undercroft.games.dungeon.window.naming import TABLES

COLUMNS: Final = ((0, BROWN), (118, WHITE), (330, GREY))
LINE: Final = 10


class WalkHelp(Dialog):
    def __init__(self, window: Window, ways_on: Sequence[MenuItem]) -> None:
        super().__init__(window, "THE DUNGEON WALK", answers=[MenuItem("RESUME", lambda: None), *ways_on])

    def draw(self, canvas: pygame.Surface) -> None:
        table = LINE * len(TABLES["help"]) + 6
        hint = "A playtest: mobs can be inspected, but nothing moves or fights."
        inside = board(canvas, self.heading, 408, table + ROW * len(self.items()), hint)
        for number, row in enumerate(TABLES["help"]):
            for text, (x, colour) in zip(row, COLUMNS, strict=True):
                write(canvas, text, (inside.left + x, inside.top + number * LINE), colour, small=True)
        self.draw_items(canvas, inside.left, inside.top + table, inside.width)
