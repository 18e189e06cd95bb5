# cython: nonecheck=True
"""Random streams that are derived by name and give the same numbers everywhere.

A stream is SplitMix64 (Steele, Lea and Flood, 2014). A child depends on its parent's key and its own name
alone, never on what was drawn before, so adding a draw to one stage moves nothing in another.

>>> walls = Rng(42).fork("floor", 6).fork("walls")
>>> walls.between(1, 6) == Rng(42).fork("floor", 6).fork("walls").between(1, 6)
True
"""

from collections.abc import Sequence
from typing import Any, TypeVar

T = TypeVar("T")

# Named, because a bare literal this large would become a Python object in compiled code.
MASK = 0xFFFFFFFFFFFFFFFF
GOLDEN = 0x9E3779B97F4A7C15
MIX_A = 0xBF58476D1CE4E5B9
MIX_B = 0x94D049BB133111EB
FNV_PRIME = 0x100000001B3


def _mix(value: int) -> int:
    value = ((value ^ (value >> 30)) * MIX_A) & MASK
    value = ((value ^ (value >> 27)) * MIX_B) & MASK
    return value ^ (value >> 31)


class Rng:
    """One stream of random integers. Bounds must fit in 31 bits."""

    def __init__(self, key: int) -> None:
        self.key = key
        self.state = key

    def fork(self, name: str, number: int = 0) -> "Rng":
        """The child stream with this name and number."""
        key = self.key
        for letter in name:
            code = ord(letter)
            key = ((key ^ code) * FNV_PRIME) & MASK
        child = Rng.__new__(Rng)
        child.key = child.state = _mix((_mix(key) + GOLDEN * number + GOLDEN) & MASK)
        return child

    def bits(self) -> int:
        """The next 64 bits."""
        self.state = (self.state + GOLDEN) & MASK
        return _mix(self.state)

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, `limit`."""
        if limit <= 0:
            raise ValueError("cannot draw from an empty range")
        return ((self.bits() >> 32) * limit) >> 32

    def between(self, low: int, high: int) -> int:
        """A whole number in a range that includes both ends."""
        return low + self.below(high - low + 1)

    def triangular(self, low: int, high: int) -> int:
        """Like `between`, but the mean of two draws, so the middle is likelier than the ends."""
        span = high - low + 1
        first = self.below(span)
        second = self.below(span)
        return low + (first + second + self.below(2)) // 2

    def chance(self, wins: int, out_of: int) -> bool:
        return self.below(out_of) < wins

    def one_in(self, out_of: int) -> bool:
        return self.below(out_of) == 0

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def weighted(self, weights: Sequence[int]) -> int:
        """An index into `weights`, each as likely as its weight."""
        listed = tuple(weights)
        total = 0
        for weight in listed:
            total += weight
        roll = self.below(total)
        index = 0
        for weight in listed:
            if roll < weight:
                break
            roll -= weight
            index += 1
        return index

    def shuffle(self, items: list[Any]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]

    def __reduce__(self) -> tuple[object, ...]:
        return Rng, (self.key,), self.state

    def __setstate__(self, state: int) -> None:
        self.state = state


class Urn:
    """Choices with whole-number weights, drawn with replacement."""

    def __init__(self, choices: tuple[Any, ...], weights: tuple[int, ...]) -> None:
        self.choices = choices
        self.weights = weights

    def draw(self, rng: Rng) -> Any:
        return self.choices[rng.weighted(self.weights)]
