"""What the mouse does: it works the tools, the buttons and the overview, and moves the view."""

from collections.abc import Callable
from functools import partial
from typing import Final

import pygame

from undercroft.games.caves.editor.filing import Filing
from undercroft.games.caves.editor.panels import Panels
from undercroft.games.caves.editor.state import EditorState
from undercroft.model.parts import Point

#: The view scrolls while the pointer is this near its edge: at once in a drag, and otherwise after some
#: steps, so that it stays still when the pointer only passes on its way to the palette.
EDGE: Final = 6
DWELL: Final = 8
EDGE_SPEED: Final = 6


class Mouse:
    def __init__(self, state: EditorState, panels: Panels) -> None:
        self._state, self._panels = state, panels
        #: The button that is down, and what follows the pointer until it comes up.
        self._held: tuple[int, Callable[[Point], object]] | None = None
        self._steps_at_edge = 0

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._move(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT and not self._held:
            self._state.mouse_at = event.pos
            self._press(event.pos, event.button)
        elif event.type == pygame.MOUSEBUTTONUP and self._held and event.button == self._held[0]:
            self._move(event.pos)
            self.let_go()
        elif event.type == pygame.MOUSEWHEEL and event.y:
            if self._holds("ctrl"):
                self._state.zoom(1 if event.y > 0 else -1)
            else:
                self._state.toolbox.step_palette(-event.y)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.let_go()
        elif event.type == pygame.WINDOWLEAVE and not self._held:
            self._state.mouse_at = None

    def step(self) -> None:
        state, position = self._state, self._state.mouse_at
        box, is_dragging = state.pane.viewport.box, state.toolbox.is_dragging
        if position is None or not (is_dragging or (box.collidepoint(position) and not self._held)):
            self._steps_at_edge = 0
            return
        dx = (position[0] >= box.right - EDGE) - (position[0] < box.left + EDGE)
        dy = (position[1] >= box.bottom - EDGE) - (position[1] < box.top + EDGE)
        self._steps_at_edge = self._steps_at_edge + 1 if dx or dy else 0
        if is_dragging or self._steps_at_edge > DWELL:
            state.pane.viewport.scroll(dx * EDGE_SPEED, dy * EDGE_SPEED)
        if is_dragging:
            self._drag_tool(position)

    def resume(self, position: Point | None) -> None:
        """After another scene had the events. A pointer at the view's edge may have left the window."""
        inner = self._state.pane.viewport.box.inflate(-2 * EDGE, -2 * EDGE)
        self._state.mouse_at = position if position and inner.collidepoint(position) else None
        self.let_go()

    def let_go(self) -> None:
        self._held = None
        self._state.toolbox.release()

    def _move(self, position: Point) -> None:
        if self._held:
            self._held[1](position)
        self._state.mouse_at = position

    def _press(self, position: Point, button: int) -> None:
        state, viewport = self._state, self._state.pane.viewport
        if not viewport.box.collidepoint(position):
            if self._panels.overview.place.collidepoint(position):
                self._held = button, partial(self._panels.overview.steer, viewport)
                self._move(position)
            elif button == pygame.BUTTON_LEFT and (pressed := self._panels.button_at(position)):
                pressed.press()
        elif button == pygame.BUTTON_MIDDLE or "space" in state.window.inputs.held:
            self._held = button, self._drag_view
        elif self._holds("alt"):
            state.toolbox.pick(viewport.cell_at(position))
        elif button == pygame.BUTTON_LEFT and state.brush_needs_json:
            Filing(state).in_json("shops, altars, lights or any other of the extras", lambda: None)
        else:
            erase = button == pygame.BUTTON_RIGHT
            state.toolbox.press(viewport.cell_at(position), erase=erase, shift=self._holds("shift"))
            self._held = button, self._drag_tool

    def _drag_view(self, position: Point) -> None:
        x, y = self._state.mouse_at or position
        self._state.pane.viewport.scroll(x - position[0], y - position[1])

    def _drag_tool(self, position: Point) -> None:
        """A drag that strays onto a panel keeps to the view's edge, and paints nothing out of sight."""
        viewport = self._state.pane.viewport
        self._state.toolbox.drag(viewport.cell_at(pygame.Rect(position, (1, 1)).clamp(viewport.box).topleft))

    def _holds(self, modifier: str) -> bool:
        return not self._state.window.inputs.held.isdisjoint((f"left {modifier}", f"right {modifier}"))
