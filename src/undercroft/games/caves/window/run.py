"""A whole game in the player's hands, with all that is kept of it."""

import pygame
from msgspec import structs

from undercroft.app.inputs import PAUSE
from undercroft.app.menu import Dialog
from undercroft.app.session_recorder import SessionRecorder
from undercroft.app.window import Scene, Window
from undercroft.games.caves.buttons import Button
from undercroft.games.caves.play.game import CaveGame
from undercroft.games.caves.play.progress import seconds_in
from undercroft.games.caves.window.ending import Death, RunResult, Victory
from undercroft.games.caves.window.pause import Pause
from undercroft.games.caves.window.records import Records, Score, Total
from undercroft.games.caves.window.run_options import RunOptions
from undercroft.games.caves.window.scene import HINT_STEPS, LINGER_STEPS, PlayScene
from undercroft.games.caves.window.theme import TABLES
from undercroft.games.caves.window.tips import Tips, draw_keys, usable_actions
from undercroft.model.errors import UndercroftError


class RunScene(PlayScene):
    def __init__(
        self, window: Window, options: RunOptions, recorder: SessionRecorder, records: Records, game: CaveGame
    ) -> None:
        super().__init__(window, game)
        self.options, self._recorder, self.records = options, recorder, records
        self._step_game = recorder.follow(game)
        self._steps_played = self._kills = 0
        self.tips = Tips()
        self.result: RunResult | None = None

    def restart(self, *, same_seed: bool) -> None:
        options = structs.replace(self.options, seed=self.game.level.seed if same_seed else None)
        begin_run(self.window, options, self._recorder, self.records, replacing=self)

    def press(self, name: str) -> None:
        if self.result:
            # A key that he was playing with may still be going.
            if name == "r" and not self.window.bindings.buttons({name}, Button):
                self.restart(same_seed=True)
        elif name in PAUSE:
            self._pause()
        else:
            super().press(name)

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED) and not self.result:
            self._pause()

    def step(self) -> None:
        if self.result is None:
            self._play()
        elif self.game.phase == "won":
            self.window.push(Victory(self, self.result))
        elif self.stopped_for < LINGER_STEPS:
            self.rest()
        else:
            self.window.push(Death(self, self.result))

    def draw(self, canvas: pygame.Surface) -> None:
        super().draw(canvas)
        game = self.game
        if game.phase != "playing" or self.window.scenes[-1] is not self:
            return
        self.tips.draw(canvas, self.spotlight, self.key_of)
        if game.steps < HINT_STEPS and not (game.message or game.view().offer):
            draw_keys(canvas, self._chief_keys())

    def closed(self) -> None:
        self._recorder.finish()

    def _chief_keys(self) -> list[tuple[str, str]]:
        names = usable_actions(self.game)
        actions = [action for action in (*TABLES["hints"], "dash") if action in names]
        keys = [(self.key_of(action).removeprefix("LEFT "), names[action]) for action in actions]
        return [*keys, ("START" if self.window.inputs.on_pad else "ESC", "PAUSE")]

    def _play(self) -> None:
        game = self.game
        donated, damsels = game.donated or 0, game.damsels_saved
        was_playing = game.phase == "playing"
        self._steps_played += was_playing
        try:
            self._step_game(self.held_buttons())
        except UndercroftError as problem:
            # The game is still at its tally, so the player can mend the file and go on.
            self.window.push(Dialog(self.window, "THE NEXT LEVEL CANNOT BE LOADED", str(problem)))
            return
        self.follow()
        self.tips.step(game)
        if was_playing and (tally := game.view().tally):
            self._kills += len(tally.kills)
        if gift := (game.donated or 0) - donated:
            self.records.donations.update(lambda before: Total(before.total + gift))
        if self.options.counts and (saved := game.damsels_saved - damsels):
            self.records.damsels.update(lambda before: Total(before.total + saved))
        if game.phase in ("dead", "won"):
            self._finish()

    def _finish(self) -> None:
        game, scores = self.game, self.records.scores
        score = Score(
            money=game.player.money,
            seed=game.level.seed or "",
            start=self.options.start,
            depth=game.level.depth,
            seconds=seconds_in(self._steps_played),
            killed_by=game.player.killed_by,
            damsels=game.damsels_saved,
        )
        self._recorder.finish()
        rank = all_damsels = None
        if self.options.counts:
            scores.update(lambda before: before.including(score))
            rank = next((at for at, best in enumerate(scores.value.best, 1) if best is score), None)
            all_damsels = self.records.damsels.value.total
        self.result = RunResult(score, rank, all_damsels, self._kills, self.options, self.restart)

    def _pause(self) -> None:
        self.window.push(Pause(self, lambda: self.restart(same_seed=True), has_title=not self.options.file))


def begin_run(
    window: Window,
    options: RunOptions,
    recorder: SessionRecorder,
    records: Records,
    replacing: Scene | None = None,
) -> None:
    try:
        game = options.new_game(records.donations.value.total)
    except UndercroftError as problem:
        window.push(Dialog(window, "THE GAME CANNOT START", str(problem)))
        return
    if replacing:
        replacing.close()
    window.push(RunScene(window, options, recorder, records, game))
