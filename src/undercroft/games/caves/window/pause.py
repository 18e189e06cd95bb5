"""The pause screen: where he is, the seed, the controls, and ways out."""

from typing import TYPE_CHECKING, Final

import pygame

from undercroft.app.drawing import BROWN, GREY, WHITE, clipped, write
from undercroft.app.menu import ROW, Item, Menu, board
from undercroft.games.caves.window.options import ACTION_NAMES, Options
from undercroft.games.caves.window.wording import credit_of, title_of

if TYPE_CHECKING:
    from undercroft.games.caves.window.run import RunScene

LINE: Final = 9
LINES: Final = len(ACTION_NAMES) // 2
#: What one key alone does not tell.
TIPS: Final = ("DOWN + ATTACK LIFTS; ATTACK THROWS.", "UP ENTERS A DOOR; UP + ATTACK OPENS A CHEST.")


class Pause(Menu):
    def __init__(self, run: "RunScene") -> None:
        super().__init__(run.window)
        self._run = run

    def items(self) -> list[Item]:
        run = self._run
        return [
            Item("RESUME", self.close),
            Item("WATCH THE PROOF", run.show_proof),
            Item("START AGAIN", lambda: run.restart(same_seed=True)),
            Item("SETTINGS", lambda: self.window.push(Options(self.window))),
            Item("QUIT" if run.outing.file else "QUIT TO THE TITLE", run.close),
        ]

    def draw(self, canvas: pygame.Surface) -> None:
        if self.window.scenes[-1] is not self:
            return
        level, bindings = self._run.game.level, self.window.bindings
        inside = board(
            canvas, title_of(level), 272, 24 + LINE * (LINES + len(TIPS)) + ROW * len(self.items())
        )
        write(canvas, clipped(credit_of(level), inside.width), inside.midtop, WHITE, anchor="midtop")
        top = inside.top + 15
        for number, (action, name) in enumerate(ACTION_NAMES.items()):
            x, y = inside.left + 13 + number // LINES * 104, top + number % LINES * LINE
            write(canvas, name, (x, y), BROWN, small=True)
            key = clipped(bindings.shown(action, self.window.inputs.on_pad), 60, small=True)
            write(canvas, key, (x + 40 + number // LINES * 22, y), WHITE, small=True)
        top += LINES * LINE + 3
        for number, tip in enumerate(TIPS):
            write(canvas, tip, (inside.left + 13, top + number * LINE), GREY, small=True)
        self.draw_items(canvas, inside.left, top + LINE * len(TIPS) + 5, inside.width)
