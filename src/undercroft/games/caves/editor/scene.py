"""The editor's screen, which ties its parts together."""

from typing import Final

import pygame

from undercroft.app.inputs import DIRECTIONS
from undercroft.app.keys import Key
from undercroft.app.window import Scene, Window
from undercroft.games.caves.editor.commands import BY_KEY, COMMANDS, Command
from undercroft.games.caves.editor.filing import Filing
from undercroft.games.caves.editor.model.project import LevelProject
from undercroft.games.caves.editor.mouse import Mouse
from undercroft.games.caves.editor.panels import Panels
from undercroft.games.caves.editor.state import EditorState, view_box

SCROLL_SPEED: Final = 10
#: In a long drag, the recovery copy is brought up to date this often.
BACK_UP_STEPS: Final = 30


class Editor(Scene):
    size = (560, 320)
    stretches = True
    #: Undo and redo.
    repeats = frozenset("zy")

    def __init__(self, window: Window, project: LevelProject) -> None:
        super().__init__(window)
        self.state = EditorState(self, project)
        self.panels = Panels(self.state)
        self.mouse = Mouse(self.state, self.panels)
        self._modifiers = ""

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._modifiers = Key.of(event).modifiers
        else:
            self.mouse.handle(event)

    def name_of(self, key: Key) -> str:
        return key.name_for(lambda name: self._command_for(key.modifiers + name) is not None)

    def press(self, name: str) -> None:
        if command := self._command_for(self._modifiers + name):
            # Escape gives up a drag; anything else finishes it first.
            if command.name != "leave":
                self.mouse.let_go()
            command.run(self.state)

    def step(self) -> None:
        self.state.steps += 1
        if not self.state.has_greeted:
            self.state.has_greeted = True
            Filing(self.state).greet()
        for name in self.window.inputs.held & DIRECTIONS.keys():
            dx, dy = DIRECTIONS[name]
            self.state.pane.viewport.scroll(dx * SCROLL_SPEED, dy * SCROLL_SPEED)
        self.mouse.step()
        self.state.live_proof.step(self.state.document.level)

    def draw(self, canvas: pygame.Surface) -> None:
        # Dialogs make edits too, and while one is up the editor is drawn but not stepped.
        if not self.state.toolbox.is_dragging or self.state.steps % BACK_UP_STEPS == 0:
            self.state.project.back_up()
        self.state.links.follow(self.state.steps)
        self.state.pane.viewport.fit(view_box(canvas.get_size()), self.state.document.draft.area)
        self.panels.draw(canvas)
        self.state.pane.draw(canvas, self.state.pointed)

    def resumed(self) -> None:
        # The mouse's last place means nothing if it was on a game's canvas.
        is_ours = view_box(self.window.display.canvas.get_size()) == self.state.pane.viewport.box
        self.mouse.resume(self.window.mouse if is_ours else None)
        self.state.report_test()

    def may_quit(self) -> bool:
        if not self.state.project.has_unsaved_work:
            return True
        self.mouse.let_go()
        if self.window.scenes[-1] is not self:
            self.window.scenes[self.window.scenes.index(self) + 1].close()
        Filing(self.state).leave()
        return False

    def closed(self) -> None:
        """After Ctrl-C, SIGTERM or a fault, whatever is unsaved stays in the recovery copy."""
        try:
            self.state.project.back_up()
        finally:
            self.state.live_proof.close()

    def _command_for(self, keys: str) -> Command | None:
        return BY_KEY.get(keys, COMMANDS["test"] if keys in self.window.bindings.table["attack"] else None)
