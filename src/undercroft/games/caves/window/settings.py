"""The screen of settings."""

import pygame

from undercroft.app.controls_menu import ControlsMenu
from undercroft.app.menu import ROW, Menu, MenuItem, board
from undercroft.app.saved import LOUDEST


class SettingsMenu(Menu):
    def items(self) -> list[MenuItem]:
        window = self.window
        return [
            self._volume("SOUND", "volume"),
            self._volume("MUSIC", "music"),
            self._switch("FULL SCREEN", "full_screen"),
            self._switch("SHAKE AND PARTICLES", "effects"),
            self._switch("ALWAYS RUN", "always_run"),
            MenuItem("CONTROLS", lambda: window.push(ControlsMenu(window))),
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
