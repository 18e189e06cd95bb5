"""Tables of odds, as packs write them."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from undercroft.core.rng import Rng

T = TypeVar("T")


class Odds(Generic[T]):
    """A weighted choice. `Odds({"rat": 3, "snake": 1})` draws a rat three times in four."""

    __slots__ = ("choices", "weights")

    def __init__(self, weights: Mapping[T, int]) -> None:
        self.choices = tuple(choice for choice, weight in weights.items() if weight > 0)
        self.weights = tuple(weight for weight in weights.values() if weight > 0)

    def __bool__(self) -> bool:
        return bool(self.choices)

    def draw(self, rng: Rng) -> T:
        return self.choices[rng.weighted(self.weights)]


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
