"""The dungeon walk's controls, and its ways out."""

from collections.abc import Sequence
from typing import Final

import pygame

from undercroft.app.drawing import BROWN, GREY, WHITE, write
from undercroft.app.menu import ROW, Dialog, Item, board
from undercroft.app.window import Window

#: What is done, by which keys, and by which of a gamepad's controls.
CONTROLS: Final = (
    ("Step", "Arrows (two for a diagonal), keypad, hjklyubn", "Pad, stick"),
    ("Travel", "Click a cell", ""),
    ("Pick up, use, take stairs", "Enter or Space; or G, Q and the full stop", "A"),
    ("Search for secrets", "S", "X"),
    ("Inspect", "Point with the mouse; or X, then step", "Y"),
    ("Reveal the map", "M", "LB"),
    ("Show the proof's route", "R", "RB"),
    ("Watch the proof walk", "Tab", "Back"),
    ("Zoom, look about", "Z or the wheel; drag with the right button", "LT"),
    ("Skip a floor up or down", "The two keys right of P: [ and ]", ""),
    ("Full screen", "F11", ""),
)
COLUMNS: Final = ((0, BROWN), (118, WHITE), (330, GREY))
LINE: Final = 10


class Help(Dialog):
    def __init__(self, window: Window, ways_on: Sequence[Item]) -> None:
        super().__init__(window, "THE DUNGEON WALK", answers=[Item("RESUME", lambda: None), *ways_on])

    def draw(self, canvas: pygame.Surface) -> None:
        table = LINE * len(CONTROLS) + 6
        hint = "A playtest: mobs can be inspected, but nothing moves or fights."
        inside = board(canvas, self.heading, 408, table + ROW * len(self.items()), hint)
        for number, row in enumerate(CONTROLS):
            for text, (x, colour) in zip(row, COLUMNS, strict=True):
                write(canvas, text, (inside.left + x, inside.top + number * LINE), colour, small=True)
        self.draw_items(canvas, inside.left, inside.top + table, inside.width)
