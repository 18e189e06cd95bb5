"""The live verdict: whether the level on the screen can be finished, and where it traps the player."""

from typing import Final

import pygame
from msgspec.structs import replace
from PIL import Image

from undercroft.app.background_prover import BackgroundProver
from undercroft.app.drawing import GREEN, GREY, RED, YELLOW, surface_of
from undercroft.games.caves.editor.model.shapes import CellBox
from undercroft.games.caves.editor.pictures import zoomed
from undercroft.games.caves.editor.viewport import Viewport
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.window.wording import reason_of
from undercroft.model.errors import counted
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.model.proof import Proof
from undercroft.model.report import DeadEnd
from undercroft.render.findings import draw_dead_end
from undercroft.render.route import draw_proof

HEADLINES: Final = {
    "finishable": ("FINISHABLE", GREEN),
    "impossible": ("IMPOSSIBLE", RED),
    "unknown": ("NOT PROVED", YELLOW),
}
#: Most answers come sooner than this many steps, and until then the last one stays up, so as not to flicker.
PATIENCE: Final = 6
#: The overlay is drawn in blocks of this many cells, which is the whole of any usual level.
BLOCK: Final = 64
FADED: Final = 70


class LiveProof:
    def __init__(self) -> None:
        self.is_overlaid = True
        #: The latest answer. It is about an earlier level unless `is_current`.
        self.proof: Proof | None = None
        #: They come a little after the proof. Until then, the last ones stay up for a moment.
        self.dead_ends: tuple[DeadEnd, ...] = ()
        self._prover = BackgroundProver(CAVES, checks=True)
        self._waited = self._unchecked = 0
        self._overlay: tuple[tuple[Proof, tuple[DeadEnd, ...], CellBox, int], pygame.Surface] | None = None

    @property
    def is_current(self) -> bool:
        return self.proof is not None and not self._waited

    @property
    def headline(self) -> tuple[str, str]:
        """Its words and their colour."""
        return ("CHECKING", GREY) if self._shown is None else HEADLINES[self._shown.status]

    @property
    def reason(self) -> str:
        if self._shown is None:
            return "Searching for a way through" + "." * (1 + self._waited // 8 % 3)
        if not self.dead_ends:
            return reason_of(self._shown)
        first, count = self.dead_ends[0], counted(len(self.dead_ends), "dead end")
        return f"{reason_of(self._shown)} But it has {count}: see column {first.x}, row {first.y}."

    def step(self, level: Level) -> None:
        self._prover.ask(level)
        answer = self._prover.proof
        self.proof = answer or self.proof
        self._waited = 0 if answer else self._waited + 1
        report = self._prover.report
        self._unchecked = 0 if report else self._unchecked + 1
        if report:
            self.dead_ends = report.dead_ends
        elif self._unchecked > PATIENCE or (answer and answer.status != "finishable"):
            self.dead_ends = ()

    def close(self) -> None:
        self._prover.close()

    def draw(self, canvas: pygame.Surface, viewport: Viewport) -> None:
        """The route and the dead ends; or, if there is none, the part that the player can reach."""
        if not (self.proof and self.is_overlaid):
            return
        left, top, right, bottom = (side // BLOCK * BLOCK for side in viewport.visible)
        area = CellBox(left, top, right + BLOCK, bottom + BLOCK).within(viewport.area)
        key = self.proof, self.dead_ends, area, viewport.zoom
        if self._overlay is None or self._overlay[0] != key:
            self._overlay = key, _overlay(*key)
        self._overlay[1].set_alpha(255 if self._shown else FADED)
        canvas.blit(self._overlay[1], viewport.place_of(area))

    @property
    def _shown(self) -> Proof | None:
        return self.proof if self._waited <= PATIENCE else None


def _overlay(proof: Proof, dead_ends: tuple[DeadEnd, ...], area: CellBox, zoom: int) -> pygame.Surface:
    # A route is drawn at the size that it is shown, since a thin line does not survive shrinking.
    side = min(zoom, TILE) if proof.trail else TILE
    image = Image.new("RGBA", (area.size[0] * side, area.size[1] * side))
    trail = tuple(
        (x * side // TILE - area.left * side, y * side // TILE - area.top * side) for x, y in proof.trail
    )
    near = area.grown(1)
    if dead_ends:
        hatching = Image.new("RGBA", (area.size[0] * TILE, area.size[1] * TILE))
        for end in dead_ends:
            cells = [(x - area.left, y - area.top) for x, y in end.cells if near.holds((x, y))]
            draw_dead_end(hatching, cells, end.status)
        image = hatching.resize(image.size, Image.Resampling.BOX)
    reached = frozenset((x - area.left, y - area.top) for x, y in proof.reached if near.holds((x, y)))
    draw_proof(image, replace(proof, trail=trail, reached=reached, route=()))
    return surface_of(image).copy() if side == zoom else zoomed(surface_of(image), zoom)
