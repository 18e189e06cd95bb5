"""Typing a seed, pasting one, or spelling it with a gamepad."""

from collections.abc import Callable
from typing import Final

import pygame

from undercroft.app.drawing import GREEN, GREY, OUTLINE, WHITE, write
from undercroft.app.inputs import BACK, CONFIRM, DIRECTIONS
from undercroft.app.keys import pasted
from undercroft.app.menu import board
from undercroft.app.window import Scene, Window
from undercroft.model.seeds import LETTERS, parse_seed, seed_code

LONGEST: Final = 200
#: How many of the last letters fit in the box.
SHOWN: Final = 26
BLINK_STEPS: Final = 10


class SeedEntry(Scene):
    is_overlay = True
    takes_text = True
    repeats = frozenset({"backspace", *DIRECTIONS})

    def __init__(self, window: Window, accept: Callable[[str | None], object]) -> None:
        super().__init__(window)
        self._accept = accept
        self._text = ""
        self._age = 0

    @property
    def code(self) -> str | None:
        return seed_code(parse_seed(self._text)) if self._text else None

    def handle(self, event: pygame.Event) -> None:
        self._add(event.text if event.type == pygame.TEXTINPUT else pasted(event).strip())

    def press(self, name: str) -> None:
        across, down = DIRECTIONS.get(name, (0, 0))
        if name == "backspace" or across < 0:
            self._text = self._text[:-1]
        elif across > 0 or (down and not self._text):
            self._add(LETTERS[0])
        elif down:
            self._text = self._text[:-1] + LETTERS[(LETTERS.find(self._text[-1]) - down) % len(LETTERS)]
        elif name in CONFIRM - {"space"}:
            self.close()
            self._accept(self.code)
        elif name in BACK:
            self.close()

    def step(self) -> None:
        self._age += 1

    def draw(self, canvas: pygame.Surface) -> None:
        on_pad = self.window.inputs.on_pad
        hint = "UP/DOWN: LETTER   RIGHT: NEXT   A: DONE" if on_pad else "ENTER: DONE    ESC: CANCEL"
        inside = board(canvas, "SEED", 256, 44, hint)
        write(canvas, "A CODE, A NUMBER OR ANY WORDS", inside.midtop, GREY, small=True, anchor="midtop")
        box = pygame.Rect(inside.left, inside.top + 11, inside.width, 16)
        pygame.draw.rect(canvas, OUTLINE, box, border_radius=3)
        cursor = " " if self._age // BLINK_STEPS % 2 else "_"
        write(canvas, self._text[-SHOWN:] + cursor, (box.left + 4, box.centery), WHITE, anchor="midleft")
        write(
            canvas, self.code or "NEW CAVES EACH GAME", (box.centerx, box.bottom + 4), GREEN, anchor="midtop"
        )

    def _add(self, text: str) -> None:
        self._text = (self._text + "".join(filter(str.isprintable, text))).lstrip()[:LONGEST]
