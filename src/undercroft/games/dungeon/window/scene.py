"""A dungeon walk on the screen, and a proof or a replay as the one who walks."""

from abc import abstractmethod
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import Final

import pygame

from undercroft.app.drawing import GREEN, surface_of
from undercroft.app.playback import Playback
from undercroft.app.window import Scene, Window
from undercroft.games.dungeon.mechanics import in_words
from undercroft.games.dungeon.style import DUNGEON
from undercroft.games.dungeon.walk import DungeonWalk, WalkView
from undercroft.games.dungeon.window import panels
from undercroft.games.dungeon.window.floor_map import FloorMap, PlacedSurface, draw_route
from undercroft.games.dungeon.window.naming import TABLES, describe, floor_title
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.model.proof import Proof
from undercroft.topdown.moves import Move

#: How many steps of the window it takes to cross from one cell to the next.
STRIDE: Final = 3
CLOSE_UP, OVERVIEW = (480, 300), (960, 600)
JOURNAL_LINES: Final = 3
LINGER_STEPS: Final = 24
SOUNDS: Final = TABLES["event_sounds"]


class WalkScene(Scene):
    """Draws and sounds a walk, and lets the user look about. A subclass says what moves the walker."""

    size = CLOSE_UP
    stretches = True

    def __init__(self, window: Window, walk: DungeonWalk, *, like: "WalkScene | None" = None) -> None:
        super().__init__(window)
        self.walk = walk
        self.view = WalkView(walk)
        self.floor: FloorMap = FloorMap(self.view, revealed=bool(like and like.floor.revealed))
        self.shows_route: bool = bool(like and like.shows_route)
        self.zoomed_out: bool = bool(like and like.zoomed_out)
        #: The cell that the keyboard or a gamepad is inspecting.
        self.looking: Point | None = None
        self.journal: deque[str] = deque(maxlen=JOURNAL_LINES)
        #: Steps until he stands on his cell.
        self.striding = 0
        self._came_from = walk.position
        self._faces_left = False
        self._pan = self._grip = (0, 0)
        self._hovers = False
        self._small_map = panels.small_map(self.floor, walk.position)

    def advance(self, move: Move, step: Callable[[Move], None] | None = None) -> None:
        """Take a turn, by the walk's own `step` or by a recorder's."""
        walk, before = self.walk, self.walk.position
        (step or walk.step)(move)
        self.window.speaker.play(SOUNDS.get(self.view.event, "refuse" if walk.message else ""))
        if self.floor.state is self.view.state:
            self.floor.update(self.view)
        else:
            self.floor = FloorMap(self.view, self.floor.revealed)
            self.journal.clear()
            before = walk.position
        self.say(*walk.message)
        self._came_from, self.striding, self._pan, self._hovers = before, STRIDE, (0, 0), False
        if walk.position[0] != before[0]:
            self._faces_left = walk.position[0] < before[0]
        self._small_map = panels.small_map(self.floor, walk.position)

    def say(self, *messages: str) -> None:
        self.journal.extend(message for message in messages if message not in list(self.journal)[-1:])

    def key_of(self, action: str) -> str:
        return self.window.bindings.shown(action, self.window.inputs.on_pad)

    def toggle_map(self) -> None:
        self.floor = FloorMap(self.view, not self.floor.revealed)
        self._small_map = panels.small_map(self.floor, self.walk.position)

    def toggle_route(self) -> None:
        self.shows_route = not self.shows_route
        if self.shows_route:
            self.say(verdict(proof_of(self.walk.level)))
            if not self.floor.revealed:
                self.toggle_map()

    def toggle_zoom(self) -> None:
        self.zoomed_out, self._pan = not self.zoomed_out, (0, 0)
        if self.zoomed_out and not self.window.display.holds(OVERVIEW):
            self.zoomed_out = False
            self.say("Make the window larger to zoom out.")

    def least_size(self) -> Point:
        """Zooming out is a finer canvas, so that no pixel of the art is lost. A menu wants the coarse one."""
        is_fine = self.zoomed_out and self.window.scenes[-1] is self and self.window.display.holds(OVERVIEW)
        return OVERVIEW if is_fine else CLOSE_UP

    def cell_at(self, position: Point) -> Point:
        left, top = self._corner()
        return (left + position[0]) // TILE, (top + position[1]) // TILE

    def box_of(self, cell: Point) -> pygame.Rect:
        """Where a cell is on the canvas."""
        left, top = self._corner()
        return pygame.Rect(cell[0] * TILE - left, cell[1] * TILE - top, TILE, TILE)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._hovers, self.looking = True, None
            if any(getattr(event, "buttons", ())[1:]):
                across, down = (now - then for now, then in zip(event.pos, self._grip, strict=True))
                self._pan = self._pan[0] - across, self._pan[1] - down
        elif event.type == pygame.MOUSEWHEEL and event.y and (event.y > 0) == self.zoomed_out:
            self.toggle_zoom()
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._grip = event.pos

    def step(self) -> None:
        self.striding = max(0, self.striding - 1)

    @abstractmethod
    def footer(self) -> tuple[str, str]:
        """What the bottom bar says at its left and at its right."""

    def draw(self, canvas: pygame.Surface) -> None:
        corner = self._corner()
        self.floor.draw(canvas, corner, self._hero())
        if self.shows_route:
            draw_route(canvas, corner, proof_of(self.walk.level))
        if cell := self._pointed_cell():
            canvas.blit(surface_of(self.floor.scenery.sprite("cursor").image), self.box_of(cell))
        if self.least_size() == CLOSE_UP:
            canvas.blit(
                self._small_map, (canvas.get_width() - self._small_map.get_width() - 2, panels.BAR + 2)
            )
            self._draw_panels(canvas, 1)
        else:
            glass = pygame.Surface(
                ((canvas.get_width() + 1) // 2, (canvas.get_height() + 1) // 2), pygame.SRCALPHA
            )
            self._draw_panels(glass, 2)
            canvas.blit(pygame.transform.scale_by(glass, 2), (0, 0))

    def _draw_panels(self, glass: pygame.Surface, scale: int) -> None:
        """`scale` is how many of the canvas's pixels go to one of theirs."""
        walk, mouse = self.walk, [along // scale for along in self.window.mouse]
        panels.top_bar(glass, floor_title(walk.level), f"{walk.level.seed or ''}    turn {walk.steps}")
        panels.bottom_bar(glass, *self.footer(), GREEN)
        panels.journal(glass, self.journal)
        for kind, slot in panels.pack(glass, self.floor, walk.inventory).items():
            if self._hovers and slot.collidepoint(mouse):
                panels.label_at(glass, slot, [(in_words(kind).capitalize(), GREEN)])
                return
        if (cell := self._pointed_cell()) and (lines := describe(self.floor, cell)):
            panels.label_at(glass, pygame.Rect([side // scale for side in self.box_of(cell)]), lines)

    def _pointed_cell(self) -> Point | None:
        if self.window.scenes[-1] is not self:
            return None
        hovered = self.cell_at(self.window.mouse)
        return self.looking or (hovered if self._hovers and self.floor.knows(hovered) else None)

    def _hero_at(self) -> Point:
        x, y = (
            now * TILE + (then - now) * TILE * max(0, self.striding - 1) // STRIDE
            for now, then in zip(self.walk.position, self._came_from, strict=True)
        )
        return x, y

    def _hero(self) -> PlacedSurface:
        is_between = self.striding > 1 and self._came_from != self.walk.position
        image, dx, dy = self.floor.scenery.sprite("hero_step" if is_between else "hero")
        x, y = self._hero_at()
        return pygame.transform.flip(surface_of(image), self._faces_left, False), (x + dx, y + dy)

    def _corner(self) -> Point:
        """The floor's pixel at the canvas's top left. A revealed floor fills the canvas as far as it can."""
        level, canvas = self.walk.level, self.window.display.canvas
        focus = (self.looking[0] * TILE, self.looking[1] * TILE) if self.looking else self._hero_at()
        corner = []
        for axis, cells in enumerate((level.width, level.height)):
            start, spare = (
                focus[axis] + (TILE - canvas.get_size()[axis]) // 2,
                cells * TILE - canvas.get_size()[axis],
            )
            if self.floor.revealed:
                start = spare // 2 if spare < -2 * TILE else min(max(start, -TILE), spare + TILE)
            corner.append(start + self._pan[axis])
        return corner[0], corner[1]


class ProofWalk(WalkScene):
    """The proof walks a floor from its entrance. Any key returns."""

    def __init__(self, window: Window, level: Level, like: WalkScene | None = None) -> None:
        super().__init__(window, DungeonWalk(level), like=like)
        self._moves: deque[Move] = deque(proof_of(level).inputs)
        self._lingered = 0

    def press(self, name: str) -> None:
        self.close()

    def step(self) -> None:
        super().step()
        if not self._moves:
            self._lingered += 1
            if self._lingered >= LINGER_STEPS:
                self.close()
        elif not self.striding:
            self.advance(self._moves.popleft())

    def footer(self) -> tuple[str, str]:
        return verdict(proof_of(self.walk.level)), "Any key returns"


class WalkReplay(WalkScene):
    def __init__(self, window: Window, walk: DungeonWalk, playback: Playback) -> None:
        super().__init__(window, walk)
        self.playback = playback

    def press(self, name: str) -> None:
        if self.window.bindings.action_of(name) == "map":
            self.toggle_map()
        self.playback.press(self, name)

    def step(self) -> None:
        self.playback.run(self, self._one_step)

    def footer(self) -> tuple[str, str]:
        return self.playback.status, f"{self.key_of('map')}: MAP   {self.playback.HINT}"

    def _one_step(self) -> None:
        super().step()
        if not (self.striding or self.playback.has_ended):
            self.advance(Move(self.playback.take()))


@lru_cache(maxsize=4)
def proof_of(level: Level) -> Proof:
    return DUNGEON.prove(level)


def verdict(proof: Proof) -> str:
    return f"{proof.status.capitalize()}: {proof.reason}."
