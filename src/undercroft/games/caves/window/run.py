"""A whole game in the player's hands, with all that is kept of it."""

from typing import Final

import pygame
from msgspec import structs

from undercroft.app.drawing import WHITE, YELLOW, dim, write
from undercroft.app.inputs import PAUSE
from undercroft.app.menu import Dialog
from undercroft.app.play_options import PlayOptions
from undercroft.app.saved import Damsels, Donations, Score
from undercroft.app.session_recorder import SessionRecorder
from undercroft.app.window import Window
from undercroft.games.caves.play.game import CaveGame
from undercroft.games.caves.play.progress import seconds_in
from undercroft.games.caves.window.ending import Death, Victory
from undercroft.games.caves.window.pause import Pause
from undercroft.games.caves.window.scene import LINGER_STEPS, PlayScene
from undercroft.model.errors import UndercroftError
from undercroft.model.parts import TILE
from undercroft.render.blit import HEIGHT, WIDTH

#: For how long the chief controls are shown as a game starts.
HINT_STEPS: Final = 240
HINTED: Final = {"jump": "JUMP", "attack": "WHIP", "run": "RUN", "bomb": "BOMB", "rope": "ROPE"}


class RunScene(PlayScene):
    def __init__(self, window: Window, outing: PlayOptions, tape: SessionRecorder, game: CaveGame) -> None:
        super().__init__(window, game)
        self.outing = outing
        self._tape = tape
        self._step_game = tape.follow(game)
        self._steps_played = 0
        #: The game's score once it is over, and its place among the best, if it has one.
        self.score: Score | None = None
        self.rank: int | None = None

    @classmethod
    def begin(
        cls, window: Window, outing: PlayOptions, tape: SessionRecorder, replacing: "RunScene | None" = None
    ) -> None:
        try:
            game = outing.cave_game(window.saved.donations.value.total)
        except UndercroftError as problem:
            window.push(Dialog(window, "THE GAME CANNOT START", str(problem)))
            return
        if replacing:
            replacing.close()
        window.push(cls(window, outing, tape, game))

    def restart(self, *, same_seed: bool) -> None:
        seed = self.game.level.seed if same_seed else None
        self.begin(self.window, structs.replace(self.outing, seed=seed), self._tape, replacing=self)

    def press(self, name: str) -> None:
        if self.score:
            # A key that he was playing with may still be going.
            if name == "r" and not self.window.bindings.buttons({name}):
                self.restart(same_seed=True)
        elif name in PAUSE:
            self.window.push(Pause(self))
        else:
            super().press(name)

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED) and not self.score:
            self.window.push(Pause(self))

    def step(self) -> None:
        if self.score is None:
            self._play()
        elif self.game.phase == "won":
            self.window.push(Victory(self, self.score))
        elif self.stopped_for < LINGER_STEPS:
            self.rest()
        else:
            self.window.push(Death(self, self.score))

    def draw(self, canvas: pygame.Surface) -> None:
        super().draw(canvas)
        game, on_pad = self.game, self.window.inputs.on_pad
        if game.phase != "playing" or self.window.scenes[-1] is not self:
            return
        shown = self.window.bindings.shown
        column, row = game.player.x // TILE, game.player.y // TILE
        if (column, row) == game.level.exit and game.level.tile_at(column, row).name == "exit":
            x, y = self.spotlight
            write(canvas, shown("up", on_pad), (x, y - 22), YELLOW, small=True, anchor="center")
        if game.steps < HINT_STEPS and not game.message:
            hints = [
                f"{shown(action, on_pad).removeprefix('LEFT ')} {what}" for action, what in HINTED.items()
            ]
            hints.append(f"{'START' if on_pad else 'ESC'} MORE")
            dim(canvas, pygame.Rect(0, HEIGHT - 12, WIDTH, 12), opacity=200)
            write(canvas, "    ".join(hints), (WIDTH // 2, HEIGHT - 10), WHITE, small=True, anchor="midtop")

    def closed(self) -> None:
        self._tape.finish()

    def _play(self) -> None:
        game = self.game
        donated, damsels = game.donated or 0, game.damsels_saved
        self._steps_played += game.phase == "playing"
        try:
            self._step_game(self.held_buttons())
        except UndercroftError as problem:
            # The game is still at its tally, so the player can mend the file and go on.
            self.window.push(Dialog(self.window, "THE NEXT LEVEL CANNOT BE LOADED", str(problem)))
            return
        self.follow()
        if gift := (game.donated or 0) - donated:
            self.window.saved.donations.update(lambda before: Donations(before.total + gift))
        if self.outing.counts and (saved := game.damsels_saved - damsels):
            self.window.saved.damsels.update(lambda before: Damsels(before.total + saved))
        if game.phase in ("dead", "won"):
            self._finish()

    def _finish(self) -> None:
        game, scores = self.game, self.window.saved.scores
        self.score = score = Score(
            money=game.player.money,
            seed=game.level.seed or "",
            start=self.outing.start,
            depth=game.level.depth,
            seconds=seconds_in(self._steps_played),
            killed_by=game.player.killed_by,
            damsels=game.damsels_saved,
        )
        self._tape.finish()
        if self.outing.counts:
            scores.update(lambda before: before.including(score))
            self.rank = next((at for at, best in enumerate(scores.value.best, 1) if best is score), None)
