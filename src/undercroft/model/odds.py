"""Tables of odds, as packs write them."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Generic, TypeVar

from undercroft.core.rng import Rng, Urn

T = TypeVar("T")


class Odds(Urn, Generic[T]):
    """A weighted choice. `Odds({"rat": 3, "snake": 1})` draws a rat three times in four."""

    __slots__ = ()

    def __init__(self, weights: Mapping[T, int]) -> None:
        possible = {choice: weight for choice, weight in weights.items() if weight > 0}
        super().__init__(tuple(possible), tuple(possible.values()))

    def __bool__(self) -> bool:
        return bool(self.choices)

    if TYPE_CHECKING:
        choices: tuple[T, ...]

        def draw(self, rng: Rng) -> T: ...


class Chain(Generic[T]):
    """Rolls that are tried in order until one succeeds. Each link is a result and its n of "1 in n"."""

    __slots__ = ("links",)

    def __init__(self, links: Iterable[tuple[T, int]]) -> None:
        self.links = tuple(links)

    def draw(self, rng: Rng) -> T | None:
        for result, one_in in self.links:
            if rng.one_in(one_in):
                return result
        return None
