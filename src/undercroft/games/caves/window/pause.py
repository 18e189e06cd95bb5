"""The pause screen: where he is, the seed, the controls, and ways out."""

from collections.abc import Callable
from typing import Final

import pygame

from undercroft.app.drawing import BROWN, GREY, WHITE, clipped, write
from undercroft.app.menu import ROW, Menu, MenuItem, board
from undercroft.games.caves.window.scene import PlayScene
from undercroft.games.caves.window.settings import SettingsMenu
from undercroft.games.caves.window.theme import ACTION_NAMES
from undercroft.games.caves.window.tips import usable_actions
from undercroft.games.caves.window.wording import credit_of, title_of

LINE: Final = 9
#: What one key alone does not tell.
TIPS: Final = (
    "{down} + {attack} LIFTS; {attack} THROWS.",
    "{up} ENTERS A DOOR; {up} + {attack} OPENS A CHEST.",
    "{down} + {bomb} SETS A BOMB AT YOUR FEET.",
)
#: In someone else's game, which has none of the caves' things.
DOOR_TIP: Final = "{up} ENTERS A DOOR."


class Pause(Menu):
    def __init__(self, paused: PlayScene, restart: Callable[[], object], *, has_title: bool) -> None:
        super().__init__(paused.window)
        self._paused, self._restart, self._has_title = paused, restart, has_title

    def items(self) -> list[MenuItem]:
        return [
            MenuItem("RESUME", self.close),
            MenuItem("WATCH THE PROOF", self._paused.show_proof),
            MenuItem("START AGAIN", self._restart),
            MenuItem("SETTINGS", lambda: self.window.push(SettingsMenu(self.window))),
            MenuItem("QUIT TO THE TITLE" if self._has_title else "QUIT", self._paused.close),
        ]

    def draw(self, canvas: pygame.Surface) -> None:
        if self.window.scenes[-1] is not self:
            return
        level, bindings = self._paused.game.level, self.window.bindings
        names = usable_actions(self._paused.game)
        tips = TIPS if level.rules.supplies else () if level.rules.goal else (DOOR_TIP,)
        lines = (len(names) + 1) // 2
        inside = board(
            canvas, title_of(level), 272, 24 + LINE * (lines + len(tips)) + ROW * len(self.items())
        )
        write(canvas, clipped(credit_of(level), inside.width), inside.midtop, WHITE, anchor="midtop")
        top = inside.top + 15
        for number, (action, name) in enumerate(names.items()):
            x, y = inside.left + 13 + number // lines * 104, top + number % lines * LINE
            write(canvas, name, (x, y), BROWN, small=True)
            key = clipped(bindings.shown(action, self.window.inputs.on_pad), 60, small=True)
            write(canvas, key, (x + 40 + number // lines * 22, y), WHITE, small=True)
        top += lines * LINE + 3
        keys = {action: self._paused.key_of(action) for action in ACTION_NAMES}
        for number, tip in enumerate(tips):
            line = clipped(tip.format_map(keys), inside.width - 13, small=True)
            write(canvas, line, (inside.left + 13, top + number * LINE), GREY, small=True)
        self.draw_items(canvas, inside.left, top + LINE * len(tips) + 5, inside.width)
