"""A question whose answer is one line of text."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import Final

import pygame

from undercroft.app.drawing import GREY, OUTLINE, RED, SLATE, WHITE, YELLOW, clipped, wrapped, write
from undercroft.app.keys import pasted
from undercroft.app.menu import MARGIN, board
from undercroft.app.window import Scene, Window
from undercroft.model.errors import UndercroftError, quote
from undercroft.render.font import LARGE

LETTERS_SHOWN: Final = 40
WIDTH: Final = LETTERS_SHOWN * LARGE + 2 * MARGIN + 8
CHOICES_SHOWN: Final = 10
LINE: Final = 9


class Prompt(Scene):
    """`accept` gets the text once the prompt has closed. If it raises, the prompt comes back with the error.

    The first text is selected, so that typing replaces it. `choices` are listed, to be clicked or stepped
    through, and typing narrows them.
    """

    is_overlay = True
    takes_text = True
    repeats = frozenset({"backspace", "delete", "left", "right", "up", "down"})

    def __init__(
        self,
        window: Window,
        heading: str,
        text: str,
        accept: Callable[[str], object],
        *,
        about: str = "",
        longest: int = 38,
        choices: Sequence[str] = (),
    ) -> None:
        super().__init__(window)
        self.heading, self.text, self.about = heading, text, about
        self.error = ""
        #: Where each choice was last drawn.
        self.rows: dict[str, pygame.Rect] = {}
        self._accept, self._longest = accept, max(longest, len(text))
        self._choices = self._matches = choices
        self._caret = len(text)
        self._is_selected = True
        self._age = 0
        # The key that opened the prompt is followed by its own letter, which is not meant for it.
        self._is_listening = False

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT and self._is_listening:
            self._insert(event.text)
        elif event.type == pygame.KEYDOWN:
            self._is_listening = True
            if text := pasted(event):
                self._insert(text)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for choice, row in self.rows.items():
                if row.collidepoint(event.pos):
                    self._offer(choice)
                    self._finish()

    def press(self, name: str) -> None:
        carets = {"left": self._caret - 1, "right": self._caret + 1, "home": 0, "end": len(self.text)}
        if name in ("return", "keypad enter"):
            self._finish()
        elif name == "escape":
            self.close()
        elif name in carets:
            self._caret, self._is_selected, self._age = min(max(carets[name], 0), len(self.text)), False, 0
        elif name in ("backspace", "delete"):
            start = self._caret - (name == "backspace")
            self._replace(max(start, 0), start + 1, "")
        elif name in ("up", "down", "tab") and self._matches:
            step = -1 if name == "up" else 1
            at = self._matches.index(self.text) + step if self.text in self._matches else min(step, 0)
            self._offer(self._matches[at % len(self._matches)])

    def step(self) -> None:
        self._age += 1
        self._is_listening = True

    def draw(self, canvas: pygame.Surface) -> None:
        lines = wrapped(self.error or self.about, WIDTH - 2 * MARGIN, small=True)[:6]
        room = 18 + LINE * (len(lines) + min(len(self._choices), CHOICES_SHOWN)) + 3 * bool(self._choices)
        inside = board(canvas, self.heading, WIDTH, room, "ENTER ACCEPTS, ESCAPE CANCELS")
        self._draw_field(canvas, pygame.Rect(inside.topleft, (inside.width, 14)))
        for number, line in enumerate(lines):
            write(
                canvas,
                line,
                (inside.left, inside.top + 17 + LINE * number),
                RED if self.error else GREY,
                small=True,
            )
        at = self._matches.index(self.text) if self.text in self._matches else 0
        page = self._matches[at - at % CHOICES_SHOWN :][:CHOICES_SHOWN]
        top = inside.top + 20 + LINE * len(lines)
        self.rows = {
            each: pygame.Rect(inside.left, top + LINE * n, inside.width, LINE) for n, each in enumerate(page)
        }
        for choice, row in self.rows.items():
            if choice == self.text or row.collidepoint(self.window.mouse):
                canvas.fill(SLATE, row)
            colour = YELLOW if choice == self.text else WHITE
            write(
                canvas,
                clipped(choice, row.width - 4, small=True),
                (row.left + 2, row.top),
                colour,
                small=True,
            )

    def _draw_field(self, canvas: pygame.Surface, box: pygame.Rect) -> None:
        first = max(0, self._caret - LETTERS_SHOWN)
        shown = self.text[first : first + LETTERS_SHOWN].replace("\n", " ")
        pygame.draw.rect(canvas, OUTLINE, box, border_radius=2)
        if self._is_selected:
            canvas.fill("#28609a", (box.left + 3, box.top + 2, LARGE * len(shown), 10))
        write(canvas, shown, (box.left + 3, box.top + 2))
        if self._age % 30 < 20:
            canvas.fill(YELLOW, (box.left + 3 + LARGE * (self._caret - first), box.top + 2, 1, 10))

    def _insert(self, text: str) -> None:
        letters = "".join(filter(str.isprintable, text.replace("\xa0", " ")))
        self._replace(self._caret, self._caret, unicodedata.normalize("NFC", letters))

    def _replace(self, start: int, end: int, text: str) -> None:
        before, after = ("", "") if self._is_selected else (self.text[:start], self.text[end:])
        before += text[: max(0, self._longest - len(before) - len(after))]
        self.text, self._caret, self._is_selected = before + after, len(before), False
        self.error, self._age = "", 0
        self._matches = [choice for choice in self._choices if self.text.lower() in choice.lower()]

    def _offer(self, choice: str) -> None:
        self.text, self._caret, self._is_selected, self.error = choice, len(choice), True, ""

    def _finish(self) -> None:
        self.close()
        try:
            self._accept(self.text)
        except UndercroftError as problem:
            self.error = str(problem)
            self.window.push(self)


def number_prompt(
    window: Window, heading: str, value: int, bounds: tuple[int, int], change: Callable[[int], object]
) -> Prompt:
    least, most = bounds
    about = f"Give a whole number from {least} to {most:,}."

    def typed(text: str) -> None:
        digits = text.strip().removeprefix("$").replace(",", "")
        if not (digits.isdecimal() and least <= int(digits) <= most):
            raise UndercroftError(f"{quote(text)} will not do. {about}")
        change(int(digits))

    return Prompt(window, heading, str(value), typed, about=about)
