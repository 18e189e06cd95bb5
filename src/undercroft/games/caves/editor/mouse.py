"""What the mouse does: it works the tools, the buttons and the overview, and moves the view."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Final

import pygame

from undercroft.model.parts import Point

if TYPE_CHECKING:
    from undercroft.games.caves.editor.scene import Editor

#: The view scrolls while the pointer is this near its edge: at once in a drag, and otherwise after some
#: steps, so that it stays still when the pointer only passes on its way to the palette.
EDGE: Final = 6
DWELL: Final = 8
EDGE_SPEED: Final = 6


class Mouse:
    def __init__(self, editor: "Editor") -> None:
        #: On the canvas; or None while it is outside the window.
        self.position: Point | None = None
        self._editor = editor
        #: The button that is down, and what follows the pointer until it comes up.
        self._held: tuple[int, Callable[[Point], object]] | None = None
        self._steps_at_edge = 0

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._move(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT and not self._held:
            self.position = event.pos
            self._press(event.pos, event.button)
        elif event.type == pygame.MOUSEBUTTONUP and self._held and event.button == self._held[0]:
            self._move(event.pos)
            self.let_go()
        elif event.type == pygame.MOUSEWHEEL and event.y:
            if self._holds("ctrl"):
                self._editor.zoom(1 if event.y > 0 else -1)
            else:
                self._editor.step_palette(-event.y)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.let_go()
        elif event.type == pygame.WINDOWLEAVE and not self._held:
            self.position = None

    def step(self) -> None:
        editor, position = self._editor, self.position
        box, is_dragging = editor.view.camera.box, editor.toolbox.is_dragging
        if position is None or not (is_dragging or (box.collidepoint(position) and not self._held)):
            self._steps_at_edge = 0
            return
        dx = (position[0] >= box.right - EDGE) - (position[0] < box.left + EDGE)
        dy = (position[1] >= box.bottom - EDGE) - (position[1] < box.top + EDGE)
        self._steps_at_edge = self._steps_at_edge + 1 if dx or dy else 0
        if is_dragging or self._steps_at_edge > DWELL:
            editor.view.camera.scroll(dx * EDGE_SPEED, dy * EDGE_SPEED)
        if is_dragging:
            self._drag_tool(position)

    def resume(self, position: Point | None) -> None:
        """After another scene had the events. A pointer at the view's edge may have left the window."""
        inner = self._editor.view.camera.box.inflate(-2 * EDGE, -2 * EDGE)
        self.position = position if position and inner.collidepoint(position) else None
        self.let_go()

    def let_go(self) -> None:
        self._held = None
        self._editor.toolbox.release()

    def _move(self, position: Point) -> None:
        if self._held:
            self._held[1](position)
        self.position = position

    def _press(self, position: Point, button: int) -> None:
        editor, camera = self._editor, self._editor.view.camera
        if not camera.box.collidepoint(position):
            if editor.panels.overview.place.collidepoint(position):
                self._held = button, partial(editor.panels.overview.steer, camera)
                self._move(position)
            elif button == pygame.BUTTON_LEFT and (pressed := editor.panels.button_at(position)):
                pressed.press()
        elif button == pygame.BUTTON_MIDDLE or "space" in editor.window.inputs.held:
            self._held = button, self._drag_view
        elif self._holds("alt"):
            editor.toolbox.pick(camera.cell_at(position))
        else:
            erase = button == pygame.BUTTON_RIGHT
            editor.toolbox.press(camera.cell_at(position), erase=erase, hollow=self._holds("shift"))
            self._held = button, self._drag_tool

    def _drag_view(self, position: Point) -> None:
        x, y = self.position or position
        self._editor.view.camera.scroll(x - position[0], y - position[1])

    def _drag_tool(self, position: Point) -> None:
        """A drag that strays onto a panel keeps to the view's edge, and paints nothing out of sight."""
        camera = self._editor.view.camera
        self._editor.toolbox.drag(camera.cell_at(pygame.Rect(position, (1, 1)).clamp(camera.box).topleft))

    def _holds(self, modifier: str) -> bool:
        return not self._editor.window.inputs.held.isdisjoint((f"left {modifier}", f"right {modifier}"))
