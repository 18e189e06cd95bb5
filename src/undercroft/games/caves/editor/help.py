"""Every key and use of the mouse, on one page."""

from collections.abc import Mapping, Sequence
from typing import Final

import pygame

from undercroft.app.drawing import BROWN, GREEN, WHITE, write
from undercroft.app.menu import board
from undercroft.app.window import Scene, Window

MOUSE: Final = (
    ("LEFT", "Paint"),
    ("RIGHT", "Erase, with any tool"),
    ("WHEEL", "Step through the palette"),
    ("CTRL+WHEEL", "Zoom"),
    ("MIDDLE", "Drag the view; or Space"),
    ("ALT+LEFT", "Pick"),
    ("AT THE EDGE", "Scroll; or the arrow keys"),
)
COLUMNS: Final = (("Mouse", "Tools"), ("Palette", "View", "File"), ("Edit", "Level"))
LINE, GAP = 9, 6
WIDTH: Final = 548
KEY_WIDTHS: Final = (56, 60, 42)


class EditorHelp(Scene):
    is_overlay = True

    def __init__(self, window: Window, keys: Mapping[str, Sequence[tuple[str, str]]]) -> None:
        super().__init__(window)
        #: Under each heading, the keys with what they do.
        self.rows = {"Mouse": MOUSE, **keys}

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.close()

    def press(self, name: str) -> None:
        self.close()

    def draw(self, canvas: pygame.Surface) -> None:
        room = max(sum(LINE * (1 + len(self.rows[it])) + GAP for it in column) for column in COLUMNS)
        inside = board(canvas, "THE EDITOR", WIDTH, room, "ANY KEY RETURNS")
        for number, (column, key_width) in enumerate(zip(COLUMNS, KEY_WIDTHS, strict=True)):
            x, y = inside.left + number * inside.width // len(COLUMNS), inside.top
            for heading in column:
                write(canvas, heading.upper(), (x, y), GREEN, small=True)
                for key, about in self.rows[heading]:
                    y += LINE
                    write(canvas, key, (x, y), BROWN, small=True)
                    write(canvas, about, (x + key_width, y), WHITE, small=True)
                y += LINE + GAP
