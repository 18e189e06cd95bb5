"""Death and victory, each a key away from the next game."""

from collections.abc import Callable
from typing import Final, NamedTuple

import pygame

from undercroft.app.drawing import (
    BROWN,
    GREEN,
    GREY,
    RED,
    WHITE,
    YELLOW,
    clipped,
    dim,
    headline,
    panel,
    write,
)
from undercroft.app.inputs import BACK, CONFIRM
from undercroft.app.menu import MARGIN, ROW, Menu, MenuItem
from undercroft.games.caves.draw.dawn import dawn_blits
from undercroft.games.caves.play.game import WINNINGS
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.window.records import Score
from undercroft.games.caves.window.run_options import RunOptions
from undercroft.games.caves.window.scene import CaveScene, ProofScene
from undercroft.games.caves.window.screen import blit_all
from undercroft.games.caves.window.theme import TABLES
from undercroft.games.caves.window.wording import credit_of, death_by, dollars, place_of
from undercroft.render.blit import HEIGHT, WIDTH
from undercroft.render.font import clock

BOARD_WIDTH: Final = 288


class RunResult(NamedTuple):
    score: Score
    #: Its place among the best, if it has one.
    rank: int | None
    #: Those saved in all games, if this one counts.
    all_damsels: int | None
    #: On the levels that he finished.
    kills: int
    options: RunOptions
    #: It takes `same_seed`.
    restart: Callable[..., None]


class EndScreen(Menu):
    def __init__(self, ended: CaveScene, result: RunResult) -> None:
        super().__init__(ended.window)
        self.ended, self.result = ended, result

    def items(self) -> list[MenuItem]:
        """The first is what he most likely wants: the same seed again only if he chose it."""
        options, restart, on_pad = self.result.options, self.result.restart, self.window.inputs.on_pad
        again = MenuItem("START AGAIN", lambda: restart(same_seed=True), "" if on_pad else "R")
        if options.file:
            return [again, MenuItem("QUIT", self.back)]
        fresh = MenuItem("NEW CAVES", lambda: restart(same_seed=False), "" if on_pad else "N")
        games = [fresh, again] if options.seed is None else [again, fresh]
        return [*games, MenuItem("QUIT TO THE TITLE", self.back)]

    def back(self) -> None:
        self.ended.close()

    def press(self, name: str) -> None:
        if name in ("r", "n"):
            self.result.restart(same_seed=name == "r")
        else:
            super().press("return" if name in self.window.bindings.table["jump"] else name)


class Death(EndScreen):
    def __init__(self, ended: CaveScene, result: RunResult) -> None:
        super().__init__(ended, result)
        self._at_top = ended.spotlight[1] > HEIGHT // 2

    def items(self) -> list[MenuItem]:
        *again, leave = super().items()
        return [*again, MenuItem("WATCH HOW IT IS DONE", self._watch), leave]

    def step(self) -> None:
        self.ended.rest()

    def _watch(self) -> None:
        game = self.ended.game
        self.window.push(
            ProofScene(self.window, game.level, monsters=not game.peaceful, may_settle=not game.peaceful)
        )

    def draw(self, canvas: pygame.Surface) -> None:
        score, level = self.result.score, self.ended.game.level
        box = pygame.Rect((WIDTH - BOARD_WIDTH) // 2, 2, BOARD_WIDTH, 55 + ROW * len(self.items()))
        if not self._at_top:
            box.bottom = HEIGHT - 2
        panel(canvas, box)
        left, right = box.left + MARGIN, box.right - MARGIN
        write(
            canvas,
            clipped(death_by(score.killed_by), right - left),
            (box.centerx, box.top + 8),
            RED,
            anchor="midtop",
        )
        where = f"LEVEL {score.depth}   " if level.seed else ""
        figures = f"{where}{dollars(score.money)}   {clock(score.seconds)}"
        write(canvas, figures, (box.centerx, box.top + 19), WHITE, anchor="midtop")
        saved = f"DAMSELS SAVED: {score.damsels}"
        if self.result.all_damsels is not None:
            saved += f"    IN ALL GAMES: {self.result.all_damsels}"
        write(canvas, saved, (box.centerx, box.top + 30), WHITE, small=True, anchor="midtop")
        credit = clipped(credit_of(level), 160, small=True)
        if rank := score.money and self.result.rank:
            write(canvas, credit, (left + 13, box.top + 39), GREY, small=True)
            write(canvas, place_of(rank), (right - 3, box.top + 39), GREEN, small=True, anchor="topright")
        else:
            write(canvas, credit, (box.centerx, box.top + 39), GREY, small=True, anchor="midtop")
        self.draw_items(canvas, left, box.top + 49, right - left)


class Victory(EndScreen):
    """The run's figures are counted out in the sky. The credits follow, and only with them the menu."""

    is_overlay = False
    #: The attack that left the last tally may be one of many: for this long, presses do nothing.
    DEAF_STEPS: Final = 20
    LINE_STEPS, PAGE_STEPS = 12, 270
    PAGE: Final = pygame.Rect(60, 36, 200, 80)

    def __init__(self, ended: CaveScene, result: RunResult) -> None:
        super().__init__(ended, result)
        self._age = 0

    def music(self) -> str:
        return "title"

    def press(self, name: str) -> None:
        if name == "r" or self._age >= self.PAGE_STEPS:
            super().press(name)
        elif self._age >= self.DEAF_STEPS and self._goes_on(name):
            self._age = self.PAGE_STEPS if self._is_counted() else self.LINE_STEPS * len(self.figures())

    def step(self) -> None:
        self._age += 1
        if self._age % self.LINE_STEPS == 0 and self._age // self.LINE_STEPS <= len(self.figures()):
            self.window.speaker.play("tally")

    def figures(self) -> dict[str, str]:
        result, score = self.result, self.result.score
        in_all = f" ({result.all_damsels} IN ALL)" if (result.all_damsels or 0) > score.damsels else ""
        return {
            "LEVELS": str(self.ended.game.levels_begun),
            "TIME": clock(score.seconds),
            "KILLS": str(result.kills),
            "DAMSELS SAVED": f"{score.damsels}{in_all}",
            "PRIZE": dollars(WINNINGS),
            "MONEY IN ALL": dollars(score.money),
        }

    def draw(self, canvas: pygame.Surface) -> None:
        score = self.result.score
        blit_all(canvas, dawn_blits(CAVES.art, self._age, score.damsels, score.money))
        headline(canvas, "DAYLIGHT AT LAST", (WIDTH // 2, 20), scale=2)
        dim(canvas, self.PAGE, opacity=130)
        pygame.draw.rect(canvas, BROWN, self.PAGE.inflate(2, 2), 1, border_radius=2)
        if self._age // self.PAGE_STEPS % 2:
            for number, line in enumerate(TABLES["credits"]):
                place = self.PAGE.centerx, self.PAGE.top + 9 + 9 * number
                write(canvas, line, place, WHITE if number else YELLOW, small=True, anchor="midtop")
        else:
            self._draw_figures(canvas)
        if self._age >= self.PAGE_STEPS:
            self._draw_menu(canvas)
        elif self._is_counted():
            write(canvas, f"PRESS {self.ended.key_of('attack')} TO GO ON", (WIDTH // 2, 228), anchor="center")

    def _goes_on(self, name: str) -> bool:
        return name in CONFIRM | BACK or self.window.bindings.action_of(name) in ("attack", "jump")

    def _is_counted(self) -> bool:
        return self._age >= self.LINE_STEPS * len(self.figures())

    def _draw_menu(self, canvas: pygame.Surface) -> None:
        box = pygame.Rect(0, 0, 176, ROW * len(self.items()) + 12)
        box.midbottom = WIDTH // 2, HEIGHT - 2
        panel(canvas, box)
        self.draw_items(canvas, box.left + 7, box.top + 6, box.width - 14)

    def _draw_figures(self, canvas: pygame.Surface) -> None:
        page, figures = self.PAGE.inflate(-12, -8), self.figures()
        for number, (name, value) in enumerate(list(figures.items())[: self._age // self.LINE_STEPS]):
            write(canvas, name, (page.left, page.top + 1 + 10 * number), BROWN, small=True)
            write(canvas, value, (page.right, page.top + 10 * number), WHITE, anchor="topright")
        if self._is_counted():
            rank, y = self.result.rank, page.bottom - 8
            credit = clipped(credit_of(self.ended.game.level), 84 if rank else page.width, small=True)
            write(canvas, credit, (page.left, y), WHITE, small=True)
            if rank:
                write(canvas, place_of(rank), (page.right, y), GREEN, small=True, anchor="topright")
