"""The table of best scores. Choosing one plays its seed again."""

from collections.abc import Callable
from functools import partial
from typing import Final

import pygame

from undercroft.app.drawing import BROWN, GREEN, GREY, WHITE, clipped, write
from undercroft.app.menu import ROW, Menu, MenuItem, board
from undercroft.app.window import Window
from undercroft.games.caves.window.records import BEST_KEPT, Records, Score
from undercroft.games.caves.window.wording import death_by, dollars
from undercroft.render.font import clock

#: Where each column starts, and its width.
COLUMNS: Final = {"LEVEL": (98, 30), "TIME": (130, 32), "HOW IT ENDED": (162, 120)}


class BestScores(Menu):
    def __init__(self, window: Window, records: Records, replay: Callable[[Score], object]) -> None:
        super().__init__(window)
        self._scores, self._damsels = records.scores.value, records.damsels.value.total
        self._best = self._scores.best[:BEST_KEPT]
        self._replay = replay

    def items(self) -> list[MenuItem]:
        games = [MenuItem(clipped(dollars(it.money), 82), partial(self._play, it)) for it in self._best]
        return [*games, MenuItem("BACK", self.close)]

    def draw(self, canvas: pygame.Surface) -> None:
        scores, hint = self._scores, "BACK TO THE TITLE"
        if self.chosen < len(self._best):
            chosen = self._best[self.chosen]
            hint = f"DAMSELS IN THIS GAME: {chosen.damsels}    CHOOSE TO PLAY {chosen.seed[:11]}"
        inside = board(canvas, "BEST SCORES", 308, 20 + ROW * len(self.items()), hint)
        totals = f"GAMES: {scores.games}    WON: {scores.wins}    DAMSELS SAVED: {self._damsels}"
        write(canvas, totals, (inside.centerx, inside.bottom - 7), WHITE, small=True, anchor="midtop")
        self.draw_items(canvas, inside.left, inside.top + 9, inside.width)
        headings = {"MONEY": (13, 0), **COLUMNS} if self._best else {"NO GAME HAS ENDED YET.": (13, 0)}
        for heading, (x, _) in headings.items():
            write(canvas, heading, (inside.left + x, inside.top - 1), GREY, small=True)
        for score, row in zip(self._best, self.rows, strict=False):
            levels = f"{score.start}-{score.depth}" if score.start > 1 else str(score.depth)
            end = (death_by(score.killed_by), BROWN) if score.killed_by else ("WON", GREEN)
            cells = (levels, WHITE), (clock(score.seconds), WHITE), end
            for (text, colour), (x, width) in zip(cells, COLUMNS.values(), strict=True):
                text = clipped(text, width, small=True)
                write(canvas, text, (row.left + x, row.centery), colour, small=True, anchor="midleft")

    def _play(self, score: Score) -> None:
        self.close()
        self._replay(score)
