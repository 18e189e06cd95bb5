"""What a check of a level finds."""

from typing import Any, Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from undercroft.model.errors import counted
from undercroft.model.parts import Point
from undercroft.model.proof import Proof

#: `impossible` is certain. With `unknown`, no way was found and none was ruled out.
Certainty: TypeAlias = Literal["impossible", "unknown"]

#: The categories of entity that are there to be picked up.
PICKUPS: Final = ("treasure", "item")


class Unreachable(Struct, frozen=True, kw_only=True):
    """A pickup that he cannot get, or a room that he cannot enter."""

    x: int
    y: int
    status: Certainty
    #: The entity's kind, or "room".
    kind: str


class DeadEnd(Struct, frozen=True, kw_only=True):
    """Somewhere that he can get to alive, and then never finish."""

    #: The cell that `inputs` leave him in.
    x: int
    y: int
    #: Where he can still go from there, row after row.
    cells: tuple[Point, ...]
    #: Of finishing from the very state that `inputs` leave.
    status: Certainty
    #: They lead there from the start, and have been played.
    inputs: tuple[Any, ...]
    #: Where the place alone does not trap him, words such as "once keys are spent on (3, 4)".
    cause: str = ""

    def __repr__(self) -> str:
        return f"<DeadEnd {self.status} at ({self.x}, {self.y}), {counted(len(self.cells), 'cell')}>"


class Finding(NamedTuple):
    """One thing that is wrong, at a cell, in words."""

    kind: Literal["no_way", "dead_end", "unreachable"]
    x: int
    y: int
    status: Certainty
    message: str


class Report(Struct, frozen=True, kw_only=True):
    """Get one from `check`. A level that he cannot finish at all has no needs or slack."""

    proof: Proof
    #: The level's entrance, to which a failure is put down if nothing else is to blame.
    start: Point = (0, 0)
    unreachable: tuple[Unreachable, ...] = ()
    #: Seen from above.
    unreachable_rooms: tuple[Unreachable, ...] = ()
    dead_ends: tuple[DeadEnd, ...] = ()
    #: The hero's abilities without any one of which the level is `impossible`.
    needs: tuple[str, ...] = ()
    #: It was also finished with a jump that was smaller by this share.
    slack: float | None = None
    #: What the map has that we do not model.
    unmodelled: tuple[str, ...] = ()
    #: False if the check could not try everything, and may therefore have missed a dead end.
    complete: bool = True

    @property
    def findings(self) -> tuple[Finding, ...]:
        """All that is wrong, the worst first. A level with none is clean."""
        found = []
        if self.proof.status != "finishable":
            blamed = self.proof.obstacle
            x, y = (blamed.x, blamed.y) if blamed else self.start
            found.append(Finding("no_way", x, y, self.proof.status, self.proof.reason))
        for end in self.dead_ends:
            how = end.cause or f"once he is in {_span(end.cells)}"
            then = "he can never finish" if end.status == "impossible" else "no way to finish was found"
            found.append(Finding("dead_end", end.x, end.y, end.status, f"{how}, {then}"))
        places = [(each, "this room") for each in self.unreachable_rooms]
        places += [(each, f"this pickup ({each.kind})") for each in self.unreachable]
        for each, name in places:
            words = (
                f"he cannot get to {name}" if each.status == "impossible" else f"no way was found to {name}"
            )
            found.append(Finding("unreachable", each.x, each.y, each.status, words))
        return tuple(found)

    def __repr__(self) -> str:
        ends = counted(len(self.dead_ends), "dead end")
        return f"<Report {self.proof.status}: {ends}, {len(self.unreachable)} unreachable>"


def _span(cells: tuple[Point, ...]) -> str:
    parts = []
    for word, numbers in zip(("column", "row"), zip(*cells, strict=True), strict=False):
        first, last = min(numbers), max(numbers)
        parts.append(f"{word} {first}" if first == last else f"{word}s {first}-{last}")
    return ", ".join(parts)
