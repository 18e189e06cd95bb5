"""What the two generators have in common."""

from collections.abc import Sequence
from typing import Protocol

from undercroft.model.level import Level


class Run(Protocol):
    """All the levels of one seed. Making one is cheap: it plans and builds only what it is asked for."""

    @property
    def depths(self) -> Sequence[int]:
        """The depths that the run visits, in order."""

    @property
    def planned_features(self) -> frozenset[str]:
        """The features that `features` can answer for. Any other is known only once a level is built."""

    def area(self, depth: int) -> str: ...

    def features(self, depth: int) -> tuple[str, ...]:
        """Those of the planned features that a level will have."""

    def require_depth(self, depth: int) -> None:
        """Raise an error that says which depths the run has, if this is not one."""

    def require_forced(self, depths: Sequence[int]) -> None:
        """Raise an error that says why, if a forced feature can be on none of these levels."""

    def level(self, depth: int) -> Level:
        """Build one level, with each forced feature that it can have."""
