"""The title screen, behind which proofs play one level after another."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from itertools import cycle
from typing import Final

import pygame
from msgspec import structs

from undercroft.app.drawing import WHITE, dim, headline, panel, write
from undercroft.app.menu import ROW, Dialog, Menu, MenuItem
from undercroft.app.session_recorder import SessionRecorder
from undercroft.app.window import MOUSE_EVENTS, Window
from undercroft.games.caves.draw.frame import FrameBuilder
from undercroft.games.caves.play.game import CaveGame
from undercroft.games.caves.play.tally import SHORTCUT_COSTS, shortcuts
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.window.demo import SHOWN_DEPTHS, DemoTimer, fresh_level
from undercroft.games.caves.window.records import Records, Score
from undercroft.games.caves.window.run import begin_run
from undercroft.games.caves.window.run_options import RunOptions
from undercroft.games.caves.window.scores import BestScores
from undercroft.games.caves.window.screen import paint
from undercroft.games.caves.window.seed_entry import SeedEntry
from undercroft.games.caves.window.settings import SettingsMenu
from undercroft.games.caves.window.wording import dollars
from undercroft.render.blit import HEIGHT, WIDTH

MENU_WIDTH: Final = 184


class Title(Menu):
    is_overlay = False

    def __init__(
        self, window: Window, options: RunOptions, recorder: SessionRecorder, records: Records
    ) -> None:
        super().__init__(window)
        self.options, self._recorder, self.records = options, recorder, records
        self._frames = FrameBuilder(CAVES.art, effects=False, status=False)
        self._show = _proofs_playing()
        self._shown = next(self._show)
        self._demo = DemoTimer(window)

    def items(self) -> list[MenuItem]:
        window, options = self.window, self.options
        level = f"LEVEL {options.depth or options.start}"
        return [
            MenuItem("PLAY", lambda: begin_run(window, options, self._recorder, self.records)),
            MenuItem(
                "SEED", lambda: window.push(SeedEntry(window, self._set_seed)), options.seed or "RANDOM"
            ),
            MenuItem("DAILY CAVES", self._play_daily, f"{_today():%b %d}".upper()),
            MenuItem("START AT", lambda: self._next_shortcut(1), level, self._next_shortcut),
            MenuItem("BEST SCORES", lambda: window.push(BestScores(window, self.records, self._play_again))),
            MenuItem("SETTINGS", lambda: window.push(SettingsMenu(window))),
            MenuItem("QUIT", self.close),
        ]

    def back(self) -> None:
        self.chosen = len(self.items()) - 1

    def music(self) -> str:
        return "title"

    def closed(self) -> None:
        self._demo.reset()

    def handle(self, event: pygame.Event) -> None:
        if event.type in MOUSE_EVENTS:
            self._demo.reset()
        super().handle(event)

    def press(self, name: str) -> None:
        self._demo.reset()
        super().press("return" if name == "pad start" else name)

    def step(self) -> None:
        self._shown = next(self._show)
        self._demo.step()

    def draw(self, canvas: pygame.Surface) -> None:
        paint(canvas, self._frames.frame(self._shown))
        dim(canvas, opacity=90)
        if self.window.scenes[-1] is not self:
            return
        dim(canvas, pygame.Rect(0, 18, WIDTH, 54), opacity=170)
        headline(canvas, "UNDERCROFT", (WIDTH // 2, 39), scale=3)
        write(canvas, "THERE IS ALWAYS A WAY DOWN", (WIDTH // 2, 59), WHITE, small=True, anchor="midtop")
        box = pygame.Rect(0, 0, MENU_WIDTH, ROW * len(self.items()) + 16)
        box.midbottom = WIDTH // 2, HEIGHT - 6
        panel(canvas, box)
        self.draw_items(canvas, box.left + 8, box.top + 8, box.width - 16)

    def _play_daily(self) -> None:
        options = structs.replace(self.options, seed=f"daily {_today()}", start=1, depth=None)
        begin_run(self.window, options, self._recorder, self.records)

    def _set_seed(self, seed: str | None) -> None:
        self.options = structs.replace(self.options, seed=seed)
        self.chosen = 0

    def _next_shortcut(self, by: int) -> None:
        donated = self.records.donations.value.total
        starts = (1, *shortcuts(donated))
        if len(starts) > 1 or self.options.depth:
            place = starts.index(self.options.start) if self.options.start in starts else 0
            self.options = structs.replace(self.options, start=starts[(place + by) % len(starts)], depth=None)
            return
        depth, cost = SHORTCUT_COSTS[0]
        story = (
            f"The Tunnel Man waits after level {depth - 1}. For {dollars(cost - donated)} more, given over "
            f"any number of games, he will dig a shortcut to level {depth}."
        )
        self.window.push(Dialog(self.window, "NO SHORTCUTS YET", story))

    def _play_again(self, score: Score) -> None:
        start = score.start if score.start in shortcuts(self.records.donations.value.total) else 1
        begin_run(self.window, RunOptions(seed=score.seed, start=start), self._recorder, self.records)


def _today() -> date:
    """The same day for players everywhere."""
    return datetime.now(UTC).date()


def _proofs_playing() -> Iterator[CaveGame]:
    """A game at each of its steps, for ever."""
    for depth in cycle(SHOWN_DEPTHS):
        level = fresh_level(depth)
        game = CaveGame(level, peaceful=True)
        for buttons in CAVES.prove(level).inputs:
            if game.phase == "playing":
                yield game
                game.step(buttons)
