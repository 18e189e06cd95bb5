"""How hard a level is, and why."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from msgspec import Struct

from undercroft.model.frozen import EMPTY
from undercroft.model.level import Level
from undercroft.model.parts import Point
from undercroft.model.proof import Proof

#: A chance is so many parts of this, since ratings steer generation and integers decide that.
CERTAIN: Final = 1_000_000
BOSS_FIGHT: Final = "the boss's fight"


class Danger(NamedTuple):
    """A cell where an imperfect player comes to grief."""

    x: int
    y: int
    #: The kind of entity to blame, or a word such as "fall".
    cause: str
    #: That he ends here if he gets this far, from 0 to 1.
    chance: float


class Rating(Struct, frozen=True, kw_only=True):
    """Get one from `rate`."""

    #: From 0 to 1: the chance that an imperfect player fails. It is 1 if no way to finish is known.
    score: float
    #: Such as "jumps", "hazards" and "detour". They describe the proof's route, and so need one.
    measures: Mapping[str, float] = EMPTY
    #: The worst first.
    dangers: tuple[Danger, ...] = ()
    #: What the level has that the score leaves out, such as "the boss's fight". It is harder than it rates.
    unrated: tuple[str, ...] = ()
    #: The way that he tries to go.
    proof: Proof

    def __repr__(self) -> str:
        return f"<Rating {self.score:.2f}{', without ' * bool(self.unrated)}{', '.join(self.unrated)}>"


#: A cell's column and row, and a cause.
Place = tuple[int, int, str]
#: The chance of failing at each, in parts of `CERTAIN`.
Risks = Mapping[Place, int]


def chance_of_any(chances: Iterable[int]) -> int:
    spared = CERTAIN
    for chance in sorted(chances):
        spared = spared * max(0, CERTAIN - chance) // CERTAIN
    return CERTAIN - spared


def rating_of(proof: Proof, risks: Risks, measures: Mapping[str, float], unrated: Iterable[str]) -> Rating:
    worst = sorted(risks, key=lambda place: (-risks[place], place))
    return Rating(
        score=chance_of_any(risks.values()) * 1000 // CERTAIN / 1000,
        measures=measures,
        dangers=tuple([Danger(*place, min(risks[place], CERTAIN) / CERTAIN) for place in worst]),
        unrated=tuple(unrated),
        proof=proof,
    )


def cells_near(level: Level, cells: Iterable[Point], reach: int) -> set[Point]:
    """Those of the level that are within so many cells of any of these, across and down."""
    return {
        (column, row)
        for x, y in set(cells)
        for column in range(max(0, x - reach), min(level.width, x + reach + 1))
        for row in range(max(0, y - reach), min(level.height, y + reach + 1))
    }


def detour(route: Sequence[Point]) -> float:
    """How many times longer a route is than it would be with nothing in the way, in steps across and down."""
    length = sum(map(_apart, route, route[1:]))
    return round(length / max(1, _apart(route[0], route[-1])), 2) if length else 1.0


def _apart(one: Point, other: Point) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
