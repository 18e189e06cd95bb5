"""The verdict on a level."""

from typing import Any, Final, Literal

from msgspec import Struct

from undercroft.model.conforming import conformed
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.parts import Point
from undercroft.model.versions import RULES

#: In cells or in pixels.
FARTHEST: Final = 2**20


class Obstacle(Struct, frozen=True, kw_only=True):
    """What seems to stop the player. It is a reading of the map, and proves nothing."""

    #: Such as "wall", "gap" or "drop". Each style's manual lists its own.
    kind: str
    #: Its cell. One that covers several gives its top left; in a dungeon, the first that he meets.
    x: int
    y: int
    #: In tiles: a wall's height, a gap's width, a drop's depth. In a dungeon, its thickness.
    size: int = 1
    #: The cell from which he faces it, if he gets to any.
    stop: Point | None = None


class Proof(Struct, frozen=True, kw_only=True):
    """`finishable` comes with inputs that do it; `impossible` is certain; `unknown` is neither."""

    status: Literal["finishable", "impossible", "unknown"]
    #: A `Button` for each step of a cave, or a `Move` for each turn of a dungeon. Empty unless finishable.
    inputs: tuple[Any, ...] = ()
    #: For people: what was shown, or how far the player got and what stops him.
    reason: str = ""
    #: The cells that the player passes through, in order.
    route: tuple[Point, ...] = ()
    #: In a cave, the player's centre in pixels at each step.
    trail: tuple[Point, ...] = ()
    #: Every cell that the player could get to, when the level is not finishable.
    reached: frozenset[Point] = frozenset()
    #: The version of the rules of play under which the inputs work.
    rules: int = RULES
    #: The style of the level that it is about.
    style: str = ""
    #: What `reason` blames, when the level is not finishable and there is something to point at.
    obstacle: Obstacle | None = None

    def __repr__(self) -> str:
        return f"<Proof {self.status}: {self.reason}>"


def drawable(proof: object, style: str) -> Proof | None:
    """A `proof` argument, which may have been built by hand, made fit to draw on a level of this style."""
    if proof is None:
        return None
    if not isinstance(proof, Proof):
        raise UndercroftError(f"The proof {quote(proof)} is not a Proof. Pass proof=uc.prove(level).")
    proof = conformed(proof.__replace__(inputs=()))
    for point in (*proof.route, *proof.trail, *proof.reached):
        if max(map(abs, point)) > FARTHEST:
            raise UndercroftError(f"The proof's point {quote(point)} is far outside any level. Correct it.")
    if proof.style not in ("", style):
        raise UndercroftError(
            f"The proof is of a {proof.style} level, and this is a {style} level. Pass proof=uc.prove(level)."
        )
    return proof
