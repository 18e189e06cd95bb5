"""The verdict on a level."""

from typing import Any, Literal

from msgspec import Struct

from undercroft.model.parts import Point
from undercroft.model.versions import RULES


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

    def __repr__(self) -> str:
        return f"<Proof {self.status}: {self.reason}>"
