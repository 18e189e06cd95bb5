"""The dungeon walk's controls, and its ways out."""

from collections.abc import Sequence
from typing import Final

import pygame

from undercroft.app.controls_menu import ControlsMenu
from undercroft.app.drawing import BROWN, GREY, WHITE, clipped, write
from undercroft.app.menu import MARGIN, ROW, Dialog, MenuItem, board
from undercroft.app.window import Window
from undercroft.games.dungeon.window.naming import TABLES

LINE: Final = 10
#: The width of a column, and where in it the keys start.
COLUMN, KEYS_AT = 208, 62
ROWS: Final = (len(TABLES["action_names"]) + 1) // 2


class WalkHelp(Dialog):
    def __init__(self, window: Window, ways_on: Sequence[MenuItem]) -> None:
        super().__init__(window, TABLES["notice"][0], answers=[MenuItem("RESUME", lambda: None), *ways_on])

    def items(self) -> Sequence[MenuItem]:
        resume, *ways_on = super().items()
        return [
            resume,
            MenuItem("CHANGE THE KEYS", lambda: self.window.push(ControlsMenu(self.window))),
            *ways_on,
        ]

    def draw(self, canvas: pygame.Surface) -> None:
        if self.window.scenes[-1] is not self:
            return
        table = LINE * (ROWS + len(TABLES["tips"])) + 10
        inside = board(
            canvas, self.heading, 2 * (COLUMN + MARGIN), table + ROW * len(self.items()), TABLES["notice"][1]
        )
        bindings, on_pad = self.window.bindings, self.window.inputs.on_pad
        for number, (action, name) in enumerate(self.window.theme.action_names.items()):
            x, y = inside.left + number // ROWS * COLUMN, inside.top + number % ROWS * LINE
            keys = clipped(", ".join(bindings.all_shown(action, on_pad)), COLUMN - KEYS_AT - 4, small=True)
            write(canvas, name, (x, y), BROWN, small=True)
            write(canvas, keys, (x + KEYS_AT, y), WHITE, small=True)
        for number, tip in enumerate(TABLES["tips"], ROWS):
            write(canvas, tip, (inside.left, inside.top + 4 + number * LINE), GREY, small=True)
        self.draw_items(canvas, inside.left, inside.top + table, inside.width)
