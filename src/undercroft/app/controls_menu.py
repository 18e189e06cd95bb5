"""The screen on which a game's keys and gamepad controls are rebound."""

from functools import partial
from typing import Final

import pygame
from msgspec import structs

from undercroft.app.bindings import RESERVED, Table
from undercroft.app.drawing import BROWN, GREY, WHITE, YELLOW, clipped, write
from undercroft.app.menu import Menu, MenuItem, board
from undercroft.app.saved import Settings
from undercroft.app.window import Window

#: Where the columns of keys and of gamepad controls start.
KEYS_AT, PAD_AT = 102, 190
#: The height of a row, if the canvas has room; and of all on the board that is not a row.
PITCH: Final = 11
FRAME: Final = 60


class ControlsMenu(Menu):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._names = window.theme.action_names
        #: The action that the next press will be bound to, if any.
        self._asking = ""

    def items(self) -> list[MenuItem]:
        return [
            *[MenuItem(name, partial(self._ask, action)) for action, name in self._names.items()],
            MenuItem("RESET ALL", partial(self._store, {})),
            MenuItem("BACK", self.close),
        ]

    def handle(self, event: pygame.Event) -> None:
        if not self._asking:
            super().handle(event)

    def press(self, name: str) -> None:
        action, self._asking = self._asking, ""
        if not action:
            super().press(name)
        elif name not in RESERVED:
            self._store(self.window.bindings.rebound(action, name))
            self.window.inputs.release()
            self.window.speaker.play("choose")

    def draw(self, canvas: pygame.Surface) -> None:
        hint = "ESC CANCELS" if self._asking else "CHOOSE ONE, THEN PRESS A KEY OR A GAMEPAD'S BUTTON"
        count = len(self.items())
        pitch = min(PITCH, (canvas.get_height() - FRAME) // count)
        inside = board(canvas, "CONTROLS", 292, 10 + pitch * count, hint)
        self.draw_items(canvas, inside.left, inside.top + 8, inside.width, pitch=pitch)
        bindings = self.window.bindings
        for on_pad, (x, heading) in enumerate({KEYS_AT: "KEYBOARD", PAD_AT: "GAMEPAD"}.items()):
            write(canvas, heading, (inside.left + x, inside.top - 2), GREY, small=True)
            for action, row in zip(self._names, self.rows, strict=False):
                if action != self._asking:
                    key = clipped(bindings.shown(action, bool(on_pad)), 74, small=True)
                    colour = BROWN if on_pad else WHITE
                    write(canvas, key, (row.left + x, row.centery), colour, small=True, anchor="midleft")
        if self._asking:
            row = self.rows[self.chosen]
            write(canvas, "PRESS IT NOW...", (row.left + KEYS_AT, row.centery), YELLOW, anchor="midleft")

    def _ask(self, action: str) -> None:
        self._asking = action
        self.window.inputs.release()

    def _store(self, table: Table) -> None:
        """Every game's choices are in the one table of the settings, and the other games' stay."""

        def change(settings: Settings) -> Settings:
            others = {action: keys for action, keys in settings.bindings.items() if action not in self._names}
            return structs.replace(settings, bindings={**others, **table})

        self.window.settings_file.update(change)
