"""What surrounds the level: the bar of buttons, the tools and palette, and the status lines."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Final, NamedTuple

import pygame

from undercroft.app.drawing import (
    BROWN,
    GREY,
    NIGHT,
    RED,
    SLATE,
    WHITE,
    YELLOW,
    clipped,
    surface_of,
    wrapped,
    write,
)
from undercroft.games.caves.editor.commands import COMMANDS
from undercroft.games.caves.editor.model.buildings import ALTAR, is_building
from undercroft.games.caves.editor.model.cells import EMPTY_CELL
from undercroft.games.caves.editor.model.palette import GROUPS, title_of_brush
from undercroft.games.caves.editor.model.tools import Tool
from undercroft.games.caves.editor.overview import Overview
from undercroft.games.caves.editor.pictures import icon_of
from undercroft.games.caves.editor.state import BAR, SIDE, STATUS, EditorState, view_box
from undercroft.games.caves.lvl.names import in_words
from undercroft.model.parts import Point
from undercroft.render.font import text_width
from undercroft.render.sprites import ART, builtin_sprites

#: The side of a tool's or a palette entry's square, with the gap that follows it.
SLOT: Final = 22
SLOTS_ACROSS: Final = 6
TABS_ACROSS: Final = 3
PALETTE_ROWS: Final = -(-max(map(len, GROUPS.values())) // SLOTS_ACROSS)
STEEL: Final = "#4a4961"
BAR_BUTTONS: Final = (
    ("open", "save", "save as"),
    ("undo", "redo"),
    ("details", "size", "seed"),
    ("test", "proof"),
    ("grid", "route"),
    ("help",),
)


class PanelButton(NamedTuple):
    box: pygame.Rect
    hint: str
    press: Callable[[], object]


class Panels:
    def __init__(self, state: EditorState) -> None:
        self.overview = Overview()
        #: By name, where each was last drawn.
        self.buttons: dict[str, PanelButton] = {}
        self._state = state

    def button_at(self, position: Point | None) -> PanelButton | None:
        return next(
            (each for each in self.buttons.values() if position and each.box.collidepoint(position)), None
        )

    def draw(self, canvas: pygame.Surface) -> None:
        state, view = self._state, view_box(canvas.get_size())
        self.buttons = {}
        canvas.fill(NIGHT)
        canvas.fill(SLATE, view.inflate(2, 2))
        self._draw_bar(canvas)
        self._draw_tools(canvas, BAR)
        top = self._draw_palette(canvas, BAR + SLOT + 3)
        room = pygame.Rect(4, top, SIDE - 9, canvas.get_height() - top - 3)
        self.overview.draw(canvas, room, state.document.level, state.pane.viewport, state.live_proof)
        self._draw_status(canvas, pygame.Rect(view.left, view.bottom + 3, view.width - 4, STATUS - 3))

    def _draw_bar(self, canvas: pygame.Surface) -> None:
        state = self._state
        is_on = {"grid": state.pane.has_grid, "route": state.live_proof.is_overlaid}
        is_idle = {"undo": not state.document.can_undo, "redo": not state.document.can_redo}
        left = SIDE
        for group in BAR_BUTTONS:
            for name in group:
                box = pygame.Rect(left, 2, text_width(name.upper(), small=True) + 7, BAR - 4)
                self._label(canvas, name, box, is_on.get(name, False), is_idle.get(name, False))
                left = box.right + 1
            left += 4
        is_unsaved = state.project.has_unsaved_work
        title = clipped(state.project.file.name, SIDE - 20, small=True) + " *" * is_unsaved
        write(canvas, title, (4, 3), YELLOW if is_unsaved else WHITE, small=True)

    def _draw_tools(self, canvas: pygame.Surface, top: int) -> None:
        for number, tool in enumerate(Tool):
            box = _slot(number, top)
            self._command(canvas, tool, box, tool is self._state.toolbox.tool)
            icon = surface_of(builtin_sprites(ART / "interface")[f"tool_{tool}"])
            canvas.blit(icon, icon.get_rect(center=box.center))

    def _draw_palette(self, canvas: pygame.Surface, top: int) -> int:
        """Returns where it ends."""
        state, toolbox = self._state, self._state.toolbox
        width = SLOT * SLOTS_ACROSS // TABS_ACROSS
        for number, group in enumerate(GROUPS):
            box = pygame.Rect(
                4 + number % TABS_ACROSS * width, top + number // TABS_ACROSS * 11, width - 1, 10
            )
            self._label(canvas, group, box, group == toolbox.group)
        top += 24
        for number, (name, title, cell) in enumerate(GROUPS[toolbox.group]):
            box = _slot(number, top)
            button = PanelButton(box, title, partial(toolbox.take, cell))
            self._button(canvas, name, button, cell == toolbox.brush)
            icon = _fitted(icon_of(cell, state.document.level).surface)
            canvas.blit(icon, icon.get_rect(center=box.center))
        for number in range(len(GROUPS[toolbox.group]), SLOTS_ACROSS * (PALETTE_ROWS - 1)):
            pygame.draw.rect(canvas, SLATE, _slot(number, top), 1, border_radius=2)
        top += SLOT * PALETTE_ROWS
        # The last row of the longest group is nearly empty, and the brush's name goes beside it.
        name = clipped(title_of_brush(toolbox.brush), SIDE - SLOT - 12, small=True)
        write(canvas, name, (SIDE - 5, top - 15), YELLOW, small=True, anchor="topright")
        return top + 2

    def _draw_status(self, canvas: pygame.Surface, box: pygame.Rect) -> None:
        state = self._state
        headline, colour = state.live_proof.headline
        write(canvas, headline, (box.left, box.top + 3), colour)
        lines = wrapped(state.live_proof.reason, box.width - 88, small=True)[:2]
        for number, line in enumerate(lines):
            write(canvas, line, (box.left + 88, box.top + 8 * number + 4 * (len(lines) == 1)), small=True)
        place = write(
            canvas, self._whereabouts(), (box.right, box.top + 19), GREY, small=True, anchor="topright"
        )
        remark, colour = self._remark()
        remark = clipped(remark, place.left - box.left - 8, small=True)
        write(canvas, remark, (box.left, box.top + 19), colour, small=True)

    def _whereabouts(self) -> str:
        toolbox, pointed = self._state.toolbox, self._state.pointed
        area = toolbox.span or toolbox.selection
        parts = ["{} x {}".format(*area.size)] if area else []
        parts += ["column {}, row {}".format(*pointed)] if pointed else []
        level = self._state.document.level
        return "   ".join(parts) or ", ".join(
            [f"{level.width} x {level.height}", *map(in_words, level.features[:3])]
        )

    def _remark(self) -> tuple[str, str]:
        state = self._state
        if state.notice:
            return state.notice, YELLOW
        if button := self.button_at(state.pointer):
            return button.hint, BROWN
        if state.project.recovery_problem:
            return f"No recovery copy! {state.project.recovery_problem}", RED
        if state.toolbox.is_pasting:
            return "Click to paste, as often as you like. Escape stops.", BROWN
        cell = state.document.draft.at(state.pointed) if state.pointed else EMPTY_CELL
        if state.pointed and (flaw := state.document.committed.flaws.get(state.pointed)):
            return f"{cell.title}: {flaw}.", RED
        if state.pointed and state.pointed in state.links.broken:
            return state.links.broken[state.pointed], RED
        if cell.price is not None:
            return f"{cell.title}: ${cell.price:,} (E sets the price)", BROWN
        if cell.shop:
            return "The shop's keeper. Erase him, and it is a shop no more.", BROWN
        if cell.entities or cell.is_door:
            writing = f': "{cell.text}"' if cell.text else ""
            return cell.title + writing + " (E writes on it)" * (cell.is_door or cell.is_sign), BROWN
        if state.toolbox.paints and state.toolbox.brush != ALTAR and is_building(state.toolbox.brush):
            return "Click, or drag from the back wall to the way in. Items in it are for sale.", BROWN
        if state.links.warning and cell == EMPTY_CELL:
            return state.links.warning, RED
        if state.pointed:
            return cell.title, BROWN
        return "The left button paints and the right erases. F1 lists every key.", GREY

    def _label(
        self, canvas: pygame.Surface, name: str, box: pygame.Rect, is_on: bool, is_idle: bool = False
    ) -> None:
        self._command(canvas, name, box, is_on, framed=False)
        colour = STEEL if is_idle else YELLOW if is_on else WHITE
        write(canvas, name.upper(), (box.centerx + 1, box.centery), colour, small=True, anchor="center")

    def _command(
        self, canvas: pygame.Surface, name: str, box: pygame.Rect, is_on: bool, framed: bool = True
    ) -> None:
        command = COMMANDS[name]
        self._button(
            canvas, name, PanelButton(box, command.hint, partial(command.run, self._state)), is_on, framed
        )

    def _button(
        self, canvas: pygame.Surface, name: str, button: PanelButton, is_on: bool, framed: bool = True
    ) -> None:
        self.buttons[name] = button
        pointer = self._state.pointer
        is_pointed_at = pointer is not None and button.box.collidepoint(pointer)
        pygame.draw.rect(canvas, STEEL if is_on or is_pointed_at else SLATE, button.box, border_radius=2)
        if is_on and framed:
            pygame.draw.rect(canvas, YELLOW, button.box.inflate(2, 2), 1, border_radius=3)


def _slot(number: int, top: int) -> pygame.Rect:
    row, column = divmod(number, SLOTS_ACROSS)
    return pygame.Rect(4 + column * SLOT, top + row * SLOT, SLOT - 1, SLOT - 1)


@lru_cache(maxsize=128)
def _fitted(icon: pygame.Surface) -> pygame.Surface:
    longest = max(icon.get_size())
    return icon if longest < SLOT else pygame.transform.smoothscale_by(icon, (SLOT - 2) / longest)
