"""A cave game on the screen, and what may move it on: a proof, a replay or a player."""

from typing import Final, Self

import pygame
from msgspec import structs

from undercroft.app.background_prover import BackgroundProver
from undercroft.app.drawing import GREEN, WHITE, dim, write
from undercroft.app.inputs import PAUSE
from undercroft.app.menu import Dialog
from undercroft.app.playback import Playback
from undercroft.app.window import Scene, Window
from undercroft.games.caves.buttons import Button
from undercroft.games.caves.draw.frame import Frame, FrameBuilder
from undercroft.games.caves.play.aftermath import Aftermath
from undercroft.games.caves.play.game import CaveGame
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.window.banners import Banners
from undercroft.games.caves.window.screen import (
    blit_all,
    iris,
    paint,
    player_on_screen,
    shade_beyond_camera,
    sound_step,
)
from undercroft.games.caves.window.theme import TABLES, track_of
from undercroft.games.caves.window.wording import reason_of
from undercroft.model.level import Level
from undercroft.model.parts import Point
from undercroft.model.proof import Proof
from undercroft.render.blit import SIZE, Blit

#: A level opens in a widening circle of light, and a death closes one round the player.
IRIS_STEPS: Final = 12
IRIS_PACE: Final = 26
SPOTLIGHT: Final = 28
#: How long the last moment stays up before a scene that ends by itself does so.
LINGER_STEPS: Final = 36
#: For how long the chief controls are shown as a game starts.
HINT_STEPS: Final = 240


class CaveScene(Scene):
    """Draws and sounds a game. A subclass's `step` says what moves it."""

    def __init__(self, window: Window, game: CaveGame) -> None:
        super().__init__(window)
        self.game = game
        #: Steps since the game stopped.
        self.stopped_for = 0
        #: Steps for which it was on the screen before it began.
        self._waited = 0
        self.banners, self._visit = Banners(window.speaker, game.level), game.visit
        self._screen_size = SIZE
        self._aftermath: Aftermath | None = None
        self._last_overlay: list[Blit] = []
        self._effects = window.settings.effects
        self._frames = FrameBuilder(CAVES.art, effects=self._effects)

    def advance(self, buttons: int) -> None:
        self.game.step(buttons)
        self.follow()

    def follow(self) -> None:
        """Take note of the step that the game has just made."""
        self._frames.watch(self.game)
        sound_step(self.window.speaker, self.game)
        if self._visit != self.game.visit:
            self.banners, self._visit = Banners(self.window.speaker, self.game.level), self.game.visit
        self.banners.step(self.game.view())

    def music(self) -> str:
        return "" if self.game.phase == "dead" else self.banners.music or track_of(self.game.level)

    def key_of(self, action: str) -> str:
        return self.window.bindings.shown(action, self.window.inputs.on_pad)

    def resumed(self) -> None:
        if self._effects != self.window.settings.effects:
            self._effects = not self._effects
            self._frames = FrameBuilder(CAVES.art, effects=self._effects)

    def draw(self, canvas: pygame.Surface) -> None:
        size = self._screen_size = canvas.get_size()
        if self._aftermath:
            # The counts and the clock stay as they were when he died.
            frame = self._frames.frame(self._aftermath.game, size=size)
            _show(canvas, self._aftermath.game, frame._replace(overlay=self._last_overlay))
            radius = SPOTLIGHT + IRIS_PACE * max(0, 2 * IRIS_STEPS - self.stopped_for)
            iris(canvas, self.spotlight, radius, opacity=150)
            # A keeper can shoot a thief before the outcry has been read.
            if self.stopped_for < LINGER_STEPS:
                self.banners.draw(canvas, self.spotlight[1])
            return
        game = self.game
        _show(canvas, game, self._frames.frame(game, self.key_of, size))
        if game.phase in ("playing", "dead"):
            self.banners.draw(canvas, self.spotlight[1])
        age = game.view().steps + self.stopped_for + self._waited
        if game.phase == "playing" and age < IRIS_STEPS:
            iris(canvas, self.spotlight, SPOTLIGHT + IRIS_PACE * age)

    def rest(self) -> None:
        """A step after the game has stopped. Round a dead player the world goes on, and soon falls silent."""
        self.stopped_for += 1
        if self.game.phase != "dead":
            return
        if self._aftermath is None:
            self._aftermath = Aftermath(self.game)
            self._last_overlay = self._frames.frame(self.game, size=self._screen_size).overlay
        self._aftermath.step()
        self.banners.run_down()
        self._frames.watch(self._aftermath.game)
        if self.stopped_for < LINGER_STEPS:
            sound_step(self.window.speaker, self._aftermath.game)

    def filling_window(self, fills: bool = True) -> Self:
        """Show as much of the level as the window has room for. The rules keep their own camera."""
        self.stretches = fills
        return self

    def linger(self) -> None:
        """Rest, and close once the last moment has been up for long enough."""
        if (tally := self.game.view().tally) and not tally.done:
            # There is no time to count up, so a tap of attack shows the totals.
            self.advance(Button.ATTACK if self.stopped_for % 2 else 0)
        self.rest()
        if self.stopped_for >= LINGER_STEPS:
            self.close()

    @property
    def spotlight(self) -> Point:
        """Where the player is drawn."""
        return player_on_screen(self._aftermath.game if self._aftermath else self.game, self._screen_size)


class ProofScene(CaveScene):
    """The proof plays a level from its start, with its `monsters` or without. Any key returns.

    If no way past the monsters is found, and it `may_settle`, it shows the way over the bare terrain.
    """

    def __init__(
        self,
        window: Window,
        level: Level,
        proof: Proof | None = None,
        monsters: bool = False,
        may_settle: bool = False,
    ) -> None:
        # The level's opening words would be written where the caption goes.
        super().__init__(window, CaveGame(structs.replace(level, messages=()), peaceful=not monsters))
        self._proof = proof
        self._level, self._may_settle = level, may_settle
        self._prover = BackgroundProver(CAVES, monsters=monsters)
        if proof is None:
            self._prover.ask(level)

    def closed(self) -> None:
        self._prover.close(wait=False)

    def press(self, name: str) -> None:
        self.close()

    def step(self) -> None:
        proof, played = self._proof, self.game.steps
        if proof is None:
            # The level opens meanwhile, so that he has something to look at.
            self._waited += 1
            self._proof = self._prover.proof
        elif proof.status != "finishable" and self._may_settle:
            self.close()
            self.window.push(ProofScene(self.window, self._level))
        elif proof.status != "finishable":
            heading = "IT CANNOT BE FINISHED" if proof.status == "impossible" else "NO WAY WAS FOUND"
            self.close()
            self.window.push(Dialog(self.window, heading, reason_of(proof)))
        elif played < len(proof.inputs):
            self.advance(proof.inputs[played])
        else:
            self.linger()

    def draw(self, canvas: pygame.Surface) -> None:
        super().draw(canvas)
        if self._proof is None:
            dots = "." * (self._waited // 10 % 4)
            caption(canvas, f"SEARCHING FOR A WAY THROUGH{dots}", "ANY KEY RETURNS", 0)
        elif self.game.phase == "playing":
            claim = "NO MONSTERS, NO ITEMS" if self.game.peaceful else "PAST THE MONSTERS, UNHURT"
            caption(canvas, f"THE PROOF: {claim}", "ANY KEY RETURNS", self.done)

    @property
    def done(self) -> float:
        """The share of the proof that has been played."""
        return 0 if self._proof is None else self.game.steps / max(1, len(self._proof.inputs))


class CaveReplay(CaveScene):
    def __init__(self, window: Window, game: CaveGame, playback: Playback) -> None:
        super().__init__(window, game)
        self.playback = playback

    def press(self, name: str) -> None:
        self.playback.press(self, name)

    def step(self) -> None:
        self.playback.run(self, self._one_step)

    def draw(self, canvas: pygame.Surface) -> None:
        super().draw(canvas)
        playback = self.playback
        if not (self.game.message or self.game.phase == "tally"):
            caption(canvas, playback.status, playback.HINT, playback.played / max(1, len(playback.inputs)))

    def _one_step(self) -> None:
        if self.playback.has_ended:
            self.rest()
        else:
            self.advance(self.playback.take())


class PlayScene(CaveScene):
    """The player has the controls."""

    def held_buttons(self) -> int:
        buttons = self.window.bindings.buttons(self.window.inputs.held, Button)
        return buttons ^ int(Button.RUN) if self.window.settings.always_run else buttons

    def press(self, name: str) -> None:
        if name in self.window.bindings.table["proof"] and self.game.phase == "playing":
            self.show_proof()

    def show_proof(self) -> None:
        self.window.push(ProofScene(self.window, self.game.level).filling_window(self.stretches))


class Playtest(PlayScene):
    """One try at a level. It closes at death, at the exit or on Escape; `game.phase` then says which."""

    def __init__(self, window: Window, level: Level, peaceful: bool = False) -> None:
        super().__init__(window, CaveGame(level, peaceful))

    def press(self, name: str) -> None:
        if name in PAUSE or (self.game.phase == "tally" and name in self.window.bindings.table["attack"]):
            self.close()
        else:
            super().press(name)

    def step(self) -> None:
        if self.game.phase == "playing":
            self.advance(self.held_buttons())
        else:
            self.linger()

    def draw(self, canvas: pygame.Surface) -> None:
        super().draw(canvas)
        if self.game.phase == "playing" and self.game.steps < HINT_STEPS and not self.game.message:
            keys = (f"{self.key_of(action)} {TABLES['action_names'][action]}" for action in TABLES["hints"])
            caption(canvas, "    ".join(keys), "ESC RETURNS", 0)


def caption(canvas: pygame.Surface, left: str, right: str, done: float) -> None:
    """A strip along the bottom, over a bar that shows how much has been played."""
    width, height = canvas.get_size()
    dim(canvas, pygame.Rect(0, height - 12, width, 12), opacity=210)
    write(canvas, left, (3, height - 11), GREEN, small=True)
    write(canvas, right, (width - 3, height - 11), WHITE, small=True, anchor="topright")
    canvas.fill(GREEN, (0, height - 2, round(width * done), 2))


def _show(canvas: pygame.Surface, game: CaveGame, frame: Frame) -> None:
    paint(canvas, frame._replace(overlay=[]))
    if canvas.get_size() != SIZE and game.phase != "tally":
        shade_beyond_camera(canvas, game)
    blit_all(canvas, frame.overlay)
