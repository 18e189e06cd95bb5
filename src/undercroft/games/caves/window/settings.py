"""The screens of settings and of controls."""

from functools import partial
from typing import Final

import pygame

from undercroft.app.bindings import RESERVED
from undercroft.app.drawing import BROWN, GREY, WHITE, YELLOW, clipped, write
from undercroft.app.menu import ROW, Menu, MenuItem, board
from undercroft.app.saved import LOUDEST
from undercroft.app.window import Window
from undercroft.games.caves.window.theme import TABLES

ACTION_NAMES: Final = TABLES["action_names"]
#: Where the columns of keys and of gamepad controls start.
KEYS_AT, PAD_AT = 102, 190
PITCH: Final = 11


class SettingsMenu(Menu):
    def items(self) -> list[MenuItem]:
        window = self.window
        return [
            self._volume("SOUND", "volume"),
            self._volume("MUSIC", "music"),
            self._switch("FULL SCREEN", "full_screen"),
            self._switch("SHAKE AND PARTICLES", "effects"),
            self._switch("ALWAYS RUN", "always_run"),
            MenuItem("CONTROLS", lambda: window.push(Controls(window))),
            MenuItem("BACK", self.close),
        ]

    def draw(self, canvas: pygame.Surface) -> None:
        if self.window.scenes[-1] is self:
            inside = board(canvas, "SETTINGS", 248, ROW * len(self.items()))
            self.draw_items(canvas, *inside.topleft, inside.width)

    def _switch(self, label: str, field: str) -> MenuItem:
        is_on = getattr(self.window.settings, field)

        def flip(_: int = 0) -> None:
            if field == "full_screen":
                self.window.toggle_full_screen()
            else:
                self.window.settings_file.set(**{field: not is_on})

        return MenuItem(label, flip, "ON" if is_on else "OFF", flip)

    def _volume(self, label: str, field: str) -> MenuItem:
        # Both are stored, so that from then on neither follows the other.
        volumes = {"volume": self.window.settings.volume, "music": self.window.settings.music_volume}
        now = volumes[field]

        def change(to: int) -> None:
            self.window.settings_file.set(**volumes | {field: min(max(to, 0), LOUDEST)})

        return MenuItem(
            label, lambda: change((now + 1) % (LOUDEST + 1)), str(now or "OFF"), lambda by: change(now + by)
        )


class Controls(Menu):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        #: The action that the next press will be bound to, if any.
        self._asking = ""

    def items(self) -> list[MenuItem]:
        return [
            *[MenuItem(name, partial(self._ask, action)) for action, name in ACTION_NAMES.items()],
            MenuItem("RESET ALL", lambda: self.window.settings_file.set(bindings={})),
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
            self.window.settings_file.set(bindings=self.window.bindings.rebound(action, name))
            self.window.inputs.release()
            self.window.speaker.play("choose")

    def draw(self, canvas: pygame.Surface) -> None:
        hint = "ESC CANCELS" if self._asking else "CHOOSE ONE, THEN PRESS A KEY OR A GAMEPAD'S BUTTON"
        inside = board(canvas, "CONTROLS", 292, 10 + PITCH * len(self.items()), hint)
        self.draw_items(canvas, inside.left, inside.top + 8, inside.width, pitch=PITCH)
        bindings = self.window.bindings
        for on_pad, (x, heading) in enumerate({KEYS_AT: "KEYBOARD", PAD_AT: "GAMEPAD"}.items()):
            write(canvas, heading, (inside.left + x, inside.top - 2), GREY, small=True)
            for action, row in zip(ACTION_NAMES, self.rows, strict=False):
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
