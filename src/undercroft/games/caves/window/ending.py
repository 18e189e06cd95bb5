"""Death and victory, each a key away from the next game."""

from collections.abc import Callable
from typing import Final, NamedTuple

import pygame

from undercroft.app.drawing import (
    GREEN,
    GREY,
    RED,
    WHITE,
    YELLOW,
    clipped,
    headline,
    panel,
    surface_of,
    write,
)
from undercroft.app.menu import MARGIN, ROW, Menu, MenuItem
from undercroft.core.rng import Rng
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.window.records import Score
from undercroft.games.caves.window.run_options import RunOptions
from undercroft.games.caves.window.scene import CaveScene, ProofScene
from undercroft.games.caves.window.wording import credit_of, death_by, dollars
from undercroft.model.parts import TILE
from undercroft.render.blit import HEIGHT, WIDTH
from undercroft.render.font import clock

BOARD_WIDTH: Final = 288

#: The dawn that he comes out into, from the top of the sky down to the hills.
SKY: Final = ("#131f3d", "#2a1740", "#4b2568", "#7b3c96", "#b565bd", "#f58f4a", "#fde77a")
HORIZON: Final = 140
TREASURES: Final = ("ruby", "emerald", "sapphire", "diamond", "gold_nugget", "gold_bar", "gold_chunk")
DROPS: Final = 36


class RunResult(NamedTuple):
    score: Score
    #: Its place among the best, if it has one.
    rank: int | None
    #: Those saved in all games, if this one counts.
    all_damsels: int | None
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
        again = MenuItem("TRY AGAIN", lambda: restart(same_seed=True), "" if on_pad else "R")
        if options.file:
            return [again, MenuItem("QUIT", self.back)]
        fresh = MenuItem("NEW CAVES", lambda: restart(same_seed=False), "" if on_pad else "N")
        return [*([fresh, again] if options.seed is None else [again, fresh]), MenuItem("TITLE", self.back)]

    def back(self) -> None:
        self.ended.close()

    def press(self, name: str) -> None:
        if name in ("r", "n"):
            self.result.restart(same_seed=name == "r")
        else:
            super().press("return" if name in self.window.bindings.table["jump"] else name)

    def draw_board(self, canvas: pygame.Surface, heading: str, colour: str, *, at_top: bool) -> None:
        score, level = self.result.score, self.ended.game.level
        box = pygame.Rect((WIDTH - BOARD_WIDTH) // 2, 2, BOARD_WIDTH, 55 + ROW * len(self.items()))
        if not at_top:
            box.bottom = HEIGHT - 2
        panel(canvas, box)
        left, right = box.left + MARGIN, box.right - MARGIN
        write(canvas, clipped(heading, right - left), (box.centerx, box.top + 8), colour, anchor="midtop")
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
            place = "YOUR BEST SCORE!" if rank == 1 else f"NO. {rank} OF YOUR BEST"
            write(canvas, place, (right - 3, box.top + 39), GREEN, small=True, anchor="topright")
        else:
            write(canvas, credit, (box.centerx, box.top + 39), GREY, small=True, anchor="midtop")
        self.draw_items(canvas, left, box.top + 49, right - left)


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
        self.draw_board(canvas, death_by(self.result.score.killed_by), RED, at_top=self._at_top)


class Victory(EndScreen):
    is_overlay = False
    #: The attack that left the last tally may be one of many: for this long, presses choose nothing.
    DEAF_STEPS: Final = 20

    def __init__(self, ended: CaveScene, result: RunResult) -> None:
        super().__init__(ended, result)
        self._age = 0
        rng = Rng(0)
        self._drops = [(rng.below(WIDTH), rng.below(HORIZON), 1 + rng.below(3)) for _ in range(DROPS)]

    def press(self, name: str) -> None:
        if name == "r" or self._age >= self.DEAF_STEPS:
            super().press(name)

    def step(self) -> None:
        self._age += 1

    def draw(self, canvas: pygame.Surface) -> None:
        for number, colour in enumerate(SKY):
            # The bands narrow towards the horizon.
            top = HORIZON - HORIZON * (len(SKY) - number) ** 2 // len(SKY) ** 2
            canvas.fill(colour, (0, top, WIDTH, HEIGHT))
        for x, height in ((10, 34), (70, 22), (250, 40), (305, 26)):
            peak = (x - 2 * height, HORIZON), (x, HORIZON - height), (x + 2 * height, HORIZON)
            pygame.draw.polygon(canvas, SKY[1], peak)
        for number, (x, y, speed) in enumerate(self._drops):
            treasure = surface_of(CAVES.art.sprite(TREASURES[number % len(TREASURES)]))
            canvas.blit(treasure, (x, (y + speed * self._age) % (HORIZON + TILE) - TILE))
        canvas.fill("#2b1b1c", (0, HORIZON, WIDTH, HEIGHT))
        canvas.fill("#53963f", (0, HORIZON, WIDTH, 3))
        hop = max(0, 36 - (self._age % 24 - 6) ** 2) // 3
        for name, x, lift in (("player_jump" if hop else "player", 142, hop), ("idol", 178, 0)):
            figure = pygame.transform.scale_by(surface_of(CAVES.art.sprite(name)), 2)
            canvas.blit(figure, figure.get_rect(midbottom=(x, HORIZON + 2 - lift)))
        headline(canvas, "YOU MADE IT!", (WIDTH // 2, 30), scale=3)
        self.draw_board(canvas, "OUT ALIVE, AND RICH", YELLOW, at_top=False)
