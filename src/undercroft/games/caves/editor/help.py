"""Every key and use of the mouse, on one page."""

from typing import Final

import pygame

from undercroft.app.drawing import BROWN, GREEN, WHITE, write
from undercroft.app.menu import board
from undercroft.app.window import Scene
from undercroft.games.caves.editor.commands import SECTIONS

MOUSE: Final = (
    ("LEFT", "Paint"),
    ("RIGHT", "Erase, with any tool"),
    ("WHEEL", "Step through the palette"),
    ("CTRL+WHEEL", "Zoom"),
    ("MIDDLE", "Drag the view; or Space"),
    ("ALT+LEFT", "Pick"),
    ("AT THE EDGE", "Scroll; or the arrow keys"),
)
ROWS: Final = {"Mouse": MOUSE} | {
    heading: tuple((command.shortcut, command.about) for command in commands)
    for heading, commands in SECTIONS.items()
}
COLUMNS: Final = (("Mouse", "Tools"), ("Palette", "View", "File"), ("Edit", "Level"))
LINE, GAP = 9, 6
WIDTH: Final = 548
KEY_WIDTHS: Final = (56, 60, 42)


class Help(Scene):
    is_overlay = True

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.close()

    def press(self, name: str) -> None:
        self.close()

    def draw(self, canvas: pygame.Surface) -> None:
        room = max(sum(LINE * (1 + len(ROWS[heading])) + GAP for heading in column) for column in COLUMNS)
        inside = board(canvas, "THE EDITOR", WIDTH, room, "ANY KEY RETURNS")
        for number, (column, key_width) in enumerate(zip(COLUMNS, KEY_WIDTHS, strict=True)):
            x, y = inside.left + number * inside.width // len(COLUMNS), inside.top
            for heading in column:
                write(canvas, heading.upper(), (x, y), GREEN, small=True)
                for key, about in ROWS[heading]:
                    y += LINE
                    write(canvas, key, (x, y), BROWN, small=True)
                    write(canvas, about, (x + key_width, y), WHITE, small=True)
                y += LINE + GAP
