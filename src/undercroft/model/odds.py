"""Tables of odds, as packs write them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Generic, TypeVar

from undercroft.core.rng import Rng, Urn

T = TypeVar("T")


class Odds(Urn, Generic[T]):
    """A weighted choice. `Odds({"heads": 3, "tails": 1})` draws heads three times in four."""

    __slots__ = ()

    def __init__(self, weights: Mapping[T, int]) -> None:
        possible = {choice: weight for choice, weight in weights.items() if weight > 0}
        super().__init__(tuple(possible), tuple(possible.values()))

    def __bool__(self) -> bool:
        return bool(self.choices)

    if TYPE_CHECKING:
        choices: tuple[T, ...]

        def draw(self, rng: Rng) -> T: ...
