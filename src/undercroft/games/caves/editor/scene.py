"""The editor's screen, which ties its parts together."""

from typing import Final

import pygame
from msgspec.structs import replace

from undercroft.app.inputs import DIRECTIONS
from undercroft.app.keys import Key
from undercroft.app.window import Scene, Window
from undercroft.games.caves.editor.camera import ZOOMS
from undercroft.games.caves.editor.commands import BY_KEY, COMMANDS, Command
from undercroft.games.caves.editor.filing import Filing
from undercroft.games.caves.editor.forms import Details, Seeds
from undercroft.games.caves.editor.help import Help
from undercroft.games.caves.editor.model.project import Project
from undercroft.games.caves.editor.model.tools import Toolbox
from undercroft.games.caves.editor.mouse import Mouse
from undercroft.games.caves.editor.panels import Panels, view_box
from undercroft.games.caves.editor.prompt import Prompt
from undercroft.games.caves.editor.verdict import Verdict
from undercroft.games.caves.editor.view import View
from undercroft.games.caves.lvl.legend import Symbol
from undercroft.games.caves.window.scene import ProofScene, Trial
from undercroft.model.parts import Point

SCROLL_SPEED: Final = 10
NOTICE_STEPS: Final = 120
#: In a long drag, the recovery copy is brought up to date this often.
BACK_UP_STEPS: Final = 30
OUTCOMES: Final = {"dead": "The test ended in death.", "tally": "The test reached the exit."}
QUESTIONS: Final = {
    "sign": ("SIGN", "Shown when the player touches it."),
    "exit": ("EXIT'S LABEL", "The level that it leads to. With no label, the next level in the details."),
    "entrance": ("ENTRANCE'S LABEL", "The level that the player comes from. With no label, he starts here."),
}


class Editor(Scene):
    size = (560, 320)
    stretches = True
    #: Undo and redo.
    repeats = frozenset("zy")

    def __init__(self, window: Window, project: Project) -> None:
        super().__init__(window)
        self.verdict = Verdict()
        self.filing: Filing = Filing(self)
        self.panels = Panels(self)
        self.mouse = Mouse(self)
        self.notice = ""
        self._notice_ends = self._steps = 0
        self._modifiers = ""
        self._trial: Trial | None = None
        self.toolbox: Toolbox = Toolbox(project.document)
        self.take_up(project)

    @property
    def pointer(self) -> Point | None:
        """Where the mouse is on the canvas, unless it is away or busy with a dialog."""
        return self.mouse.position if self.window.scenes[-1:] == [self] else None

    @property
    def pointed(self) -> Point | None:
        """The level's cell that is under the mouse."""
        camera, pointer = self.view.camera, self.pointer
        if (
            pointer
            and camera.box.collidepoint(pointer)
            and self.document.draft.area.holds(camera.cell_at(pointer))
        ):
            return camera.cell_at(pointer)
        return None

    def take_up(self, project: Project) -> None:
        """The brush and the clipboard carry over from the last project."""
        self.toolbox.cancel()
        self.project = project
        self.document = self.toolbox.document = project.document
        self.view = View(self.toolbox, self.verdict)
        self._has_greeted = False
        self.look_at_start()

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
            command.run(self)

    def step(self) -> None:
        self._steps += 1
        if not self._has_greeted:
            self._has_greeted = True
            self.filing.greet()
        for name in self.window.inputs.held & DIRECTIONS.keys():
            dx, dy = DIRECTIONS[name]
            self.view.camera.scroll(dx * SCROLL_SPEED, dy * SCROLL_SPEED)
        self.mouse.step()
        self.verdict.step(self.document.level)
        if self._steps >= self._notice_ends:
            self.notice = ""

    def draw(self, canvas: pygame.Surface) -> None:
        # Dialogs make edits too, and while one is up the editor is drawn but not stepped.
        if not self.toolbox.is_dragging or self._steps % BACK_UP_STEPS == 0:
            self.project.back_up()
        self.view.camera.fit(view_box(canvas.get_size()), self.document.draft.area)
        self.panels.draw(canvas)
        self.view.draw(canvas, self.pointed)

    def resumed(self) -> None:
        # The mouse's last place means nothing if it was on a game's canvas.
        is_ours = view_box(self.window.display.canvas.get_size()) == self.view.camera.box
        self.mouse.resume(self.window.mouse if is_ours else None)
        if self._trial:
            self.tell(OUTCOMES.get(self._trial.game.phase, ""))
            self._trial = None

    def may_quit(self) -> bool:
        if not self.project.has_unsaved_work:
            return True
        self.mouse.let_go()
        if self.window.scenes[-1] is not self:
            self.window.scenes[self.window.scenes.index(self) + 1].close()
        self.filing.leave()
        return False

    def closed(self) -> None:
        """After Ctrl-C or a fault, whatever is unsaved stays in the recovery copy."""
        try:
            self.project.back_up()
        finally:
            self.verdict.close()

    def tell(self, notice: str) -> None:
        self.notice, self._notice_ends = notice, self._steps + NOTICE_STEPS

    def back(self) -> None:
        if not self.toolbox.cancel():
            self.filing.leave()

    def choose(self, symbol: Symbol) -> None:
        self.toolbox.brush.choose(symbol)
        self.toolbox.ready_to_paint()

    def step_palette(self, by: int) -> None:
        if not self.toolbox.is_dragging:
            self.toolbox.brush.step(by)
            self.toolbox.ready_to_paint()

    def copy(self, cut: bool = False) -> None:
        self.tell("Copied. Ctrl+V pastes." if self.toolbox.selection else "Select something first, with M.")
        self.toolbox.copy()
        if cut:
            self.toolbox.delete()

    def paste(self) -> None:
        self.toolbox.paste()
        self.tell("" if self.toolbox.is_pasting else "Copy something first: select it with M, then Ctrl+C.")

    def write_at_pointer(self) -> None:
        point = self.pointed
        cell = self.document.draft.at(point) if point else None
        if not (point and cell and (cell.is_sign or cell.is_door)):
            self.tell("Point at a door or a sign to write on it.")
            return
        heading, about = QUESTIONS["sign" if cell.is_sign else cell.tile.name]
        self.window.push(
            Prompt(
                self.window,
                heading,
                cell.text,
                lambda text: self.toolbox.write(point, text.strip()),
                about=about,
            )
        )

    def look_at_start(self) -> None:
        camera, (x, y) = self.view.camera, self.document.level.entrance
        camera.fit(camera.box or view_box(self.size), self.document.draft.area)
        camera.look_at(x + 0.5, y + 0.5)

    def zoom(self, steps: int) -> None:
        self.view.camera.zoom_by(steps, self.pointer if self.pointed else None)

    def toggle_zoom(self) -> None:
        self.zoom(1 if self.view.camera.zoom == ZOOMS[0] else -len(ZOOMS))

    def toggle_grid(self) -> None:
        self.view.has_grid = not self.view.has_grid

    def toggle_route(self) -> None:
        self.verdict.is_overlaid = not self.verdict.is_overlaid

    def test(self, start: Point | None = None) -> None:
        level = self.document.level
        self.project.back_up()
        self._trial = Trial(self.window, replace(level, entrance=start or level.entrance))
        self.window.push(self._trial)

    def watch_proof(self) -> None:
        self.verdict.step(self.document.level)
        proof = self.verdict.proof
        if proof and self.verdict.is_current and proof.status == "finishable":
            self.window.push(ProofScene(self.window, self.document.level, proof))
        else:
            self.tell(
                "There is no proof to watch." if self.verdict.is_current else "The search is still going."
            )

    def show_details(self) -> None:
        self.window.push(Details(self))

    def show_seeds(self) -> None:
        self.window.push(Seeds(self))

    def show_help(self) -> None:
        self.window.push(Help(self.window))

    def _command_for(self, keys: str) -> Command | None:
        return BY_KEY.get(keys, COMMANDS["test"] if keys in self.window.bindings.table["attack"] else None)
