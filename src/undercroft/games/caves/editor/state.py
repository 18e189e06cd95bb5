"""All that the editor's keys, buttons, panels and dialogs work on."""

from functools import partial
from typing import Final

import pygame
from msgspec.structs import replace

from undercroft.app.window import Scene
from undercroft.games.caves.editor.level_pane import LevelPane
from undercroft.games.caves.editor.links import Links
from undercroft.games.caves.editor.live_proof import LiveProof
from undercroft.games.caves.editor.model.palette import EXTRA_BY_CELL
from undercroft.games.caves.editor.model.project import LevelProject
from undercroft.games.caves.editor.model.tools import Toolbox
from undercroft.games.caves.editor.prompt import Prompt, number_prompt
from undercroft.games.caves.editor.viewport import ZOOMS
from undercroft.games.caves.window.scene import Playtest, ProofScene
from undercroft.model.parts import Point

#: The room that the panels take: above the level, at its left and under it.
BAR, SIDE, STATUS = 15, 140, 32
NOTICE_STEPS: Final = 120
HIGHEST_PRICE: Final = 999_999
OUTCOMES: Final = {"dead": "The test ended in death.", "tally": "The test reached the exit."}
DOOR_QUESTIONS: Final = {
    "exit": ("EXIT'S LABEL", "The level that it leads to. With no label, the next level in the details."),
    "entrance": ("ENTRANCE'S LABEL", "The level that the player comes from. With no label, he starts here."),
}


def view_box(size: Point) -> pygame.Rect:
    """What the panels leave of a canvas."""
    return pygame.Rect(SIDE, BAR, size[0] - SIDE, size[1] - BAR - STATUS)


class EditorState:
    def __init__(self, scene: Scene, project: LevelProject) -> None:
        self.scene, self.window = scene, scene.window
        self.live_proof = LiveProof()
        self.toolbox = Toolbox(project.document)
        #: On the canvas; or None while the mouse is outside the window.
        self.mouse_at: Point | None = None
        self.steps = self._notice_ends = 0
        self._notice = ""
        self._playtest: Playtest | None = None
        self.take_up(project)

    @property
    def notice(self) -> str:
        return self._notice if self.steps < self._notice_ends else ""

    @property
    def pointer(self) -> Point | None:
        """Where the mouse is on the canvas, unless it is away or busy with a dialog."""
        return self.mouse_at if self.window.scenes[-1:] == [self.scene] else None

    @property
    def pointed(self) -> Point | None:
        """The level's cell that is under the mouse."""
        viewport, pointer = self.pane.viewport, self.pointer
        cell = viewport.cell_at(pointer) if pointer and viewport.box.collidepoint(pointer) else None
        return cell if cell and self.document.draft.area.holds(cell) else None

    @property
    def brush_needs_json(self) -> bool:
        return self.toolbox.paints and self.toolbox.brush in EXTRA_BY_CELL and self.project.file.is_lvl

    def take_up(self, project: LevelProject) -> None:
        """The brush and the clipboard carry over from the last project."""
        self.toolbox.cancel()
        self.project = project
        self.document = self.toolbox.document = project.document
        self.links = Links(project)
        self.pane = LevelPane(self.toolbox, self.live_proof, self.links)
        self.has_greeted = False
        self.look_at_start()

    def tell(self, notice: str) -> None:
        self._notice, self._notice_ends = notice, self.steps + NOTICE_STEPS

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
        if not (point and cell and (cell.is_sign or cell.is_door or cell.price is not None)):
            self.tell("Point at a door, a sign or a shop's ware to write on it.")
            return
        write = partial(self.toolbox.write, point)
        if cell.is_sign:
            about = "Shown when the player touches it."
            self.window.push(
                Prompt(self.window, "SIGN", cell.text, lambda it: write(it.strip()), about=about)
            )
        elif cell.is_door:
            heading, about = DOOR_QUESTIONS[cell.tile.name]
            self.links.ask(self.window, heading, about, cell.text, write, may_end=cell.tile.name == "exit")
        else:
            price = partial(self.toolbox.set_price, point)
            self.window.push(number_prompt(self.window, "PRICE", cell.price or 0, (0, HIGHEST_PRICE), price))

    def look_at_start(self) -> None:
        viewport, (x, y) = self.pane.viewport, self.document.level.entrance
        viewport.fit(viewport.box or view_box(self.scene.size), self.document.draft.area)
        viewport.look_at(x + 0.5, y + 0.5)

    def zoom(self, steps: int) -> None:
        self.pane.viewport.zoom_by(steps, self.pointer if self.pointed else None)

    def toggle_zoom(self) -> None:
        self.zoom(1 if self.pane.viewport.zoom == ZOOMS[0] else -len(ZOOMS))

    def toggle_grid(self) -> None:
        self.pane.has_grid = not self.pane.has_grid

    def toggle_route(self) -> None:
        self.live_proof.is_overlaid = not self.live_proof.is_overlaid

    def test(self, start: Point | None = None) -> None:
        level = self.document.level
        self.project.back_up()
        self._playtest = Playtest(self.window, replace(level, entrance=start or level.entrance))
        self.window.push(self._playtest.filling_window())

    def report_test(self) -> None:
        if self._playtest:
            self.tell(OUTCOMES.get(self._playtest.game.phase, ""))
            self._playtest = None

    def watch_live_proof(self) -> None:
        self.window.push(ProofScene(self.window, self.document.level, monsters=True).filling_window())

    def watch_proof(self) -> None:
        self.live_proof.step(self.document.level)
        proof = self.live_proof.proof
        if proof and self.live_proof.is_current and proof.status == "finishable":
            self.window.push(ProofScene(self.window, self.document.level, proof).filling_window())
        else:
            self.tell(
                "There is no proof to watch." if self.live_proof.is_current else "The search is still going."
            )
