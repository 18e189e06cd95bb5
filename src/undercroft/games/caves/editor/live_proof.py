"""The live verdict: whether the level on the screen can be finished."""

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
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.model.proof import Proof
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
        self._prover = BackgroundProver(CAVES)
        self._waited = 0
        self._overlay: tuple[tuple[Proof, CellBox, int], pygame.Surface] | None = None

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
        return reason_of(self._shown)

    def step(self, level: Level) -> None:
        self._prover.ask(level)
        answer = self._prover.proof
        self.proof = answer or self.proof
        self._waited = 0 if answer else self._waited + 1

    def close(self) -> None:
        self._prover.close()

    def draw(self, canvas: pygame.Surface, viewport: Viewport) -> None:
        """The route; or, if there is none, the part that the player can reach."""
        if not (self.proof and self.is_overlaid):
            return
        left, top, right, bottom = (side // BLOCK * BLOCK for side in viewport.visible)
        area = CellBox(left, top, right + BLOCK, bottom + BLOCK).within(viewport.area)
        key = self.proof, area, viewport.zoom
        if self._overlay is None or self._overlay[0] != key:
            self._overlay = key, _overlay(*key)
        self._overlay[1].set_alpha(255 if self._shown else FADED)
        canvas.blit(self._overlay[1], viewport.place_of(area))

    @property
    def _shown(self) -> Proof | None:
        return self.proof if self._waited <= PATIENCE else None


def _overlay(proof: Proof, area: CellBox, zoom: int) -> pygame.Surface:
    # A route is drawn at the size that it is shown, since a thin line does not survive shrinking.
    side = min(zoom, TILE) if proof.trail else TILE
    image = Image.new("RGBA", (area.size[0] * side, area.size[1] * side))
    trail = tuple(
        (x * side // TILE - area.left * side, y * side // TILE - area.top * side) for x, y in proof.trail
    )
    near = area.grown(1)
    reached = frozenset((x - area.left, y - area.top) for x, y in proof.reached if near.holds((x, y)))
    draw_proof(image, replace(proof, trail=trail, reached=reached, route=()))
    return surface_of(image).copy() if side == zoom else zoomed(surface_of(image), zoom)
