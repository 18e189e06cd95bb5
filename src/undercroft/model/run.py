"""What every generator has in common."""

from collections.abc import Sequence
from typing import Protocol

from undercroft.model.errors import UndercroftError, quote
from undercroft.model.level import Level


class Run(Protocol):
    """All the levels of one seed. Making one is cheap: it plans and builds only what it is asked for."""

    #: The features that `features` can answer for. Any other is known only once a level is built.
    planned_features: frozenset[str] = frozenset()

    @property
    def depths(self) -> Sequence[int]:
        """The depths that the run visits, in order."""

    def area(self, depth: int) -> str: ...

    def level(self, depth: int) -> Level:
        """Build one level, with each forced feature that it can have."""

    def features(self, depth: int) -> tuple[str, ...]:
        """Those of the planned features that a level will have."""
        return ()

    def has_boss(self, depth: int) -> bool:
        """Whether a level's rules will say so."""
        return False

    def is_fixed(self, depth: int) -> bool:
        """Whether a level has much the same layout in every run."""
        return False

    def require_depth(self, depth: int) -> None:
        """Raise an error that says which depths the run has, if this is not one."""
        if depth not in self.depths:
            raise UndercroftError(
                f"There is no depth {quote(depth)}. Give one from {self.depths[0]} to {self.depths[-1]}."
            )

    def require_forced(self, depths: Sequence[int]) -> None:
        """Raise an error that says why, if a forced feature can be on none of these levels."""
        return


def levels_of(run: Run, depths: Sequence[int]) -> list[Level]:
    """Some levels of a run, each with the forced features that it can have."""
    for end in (depths[0], depths[-1]):
        run.require_depth(end)
    run.require_forced(depths)
    return [run.level(depth) for depth in depths]
