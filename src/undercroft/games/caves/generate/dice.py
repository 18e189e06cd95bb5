"""Chains of rolls, ready to be run."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from undercroft.core.rng import Rng
from undercroft.packs.chances import Links


class Dice:
    """One link of a chain, and through `otherwise` the rest. A result may be a chain itself."""

    def __init__(self, result: Any, wins: int, out_of: int, otherwise: "Dice | None") -> None:
        self.result = result
        self.wins = wins
        self.out_of = out_of
        self.otherwise = otherwise

    def roll(self, rng: Rng) -> Any:
        """The result of the first link that wins, or None."""
        link: Dice | None = self
        while link is not None:
            if link.wins >= link.out_of or rng.below(link.out_of) < link.wins:
                return link.result.roll(rng) if isinstance(link.result, Dice) else link.result
            link = link.otherwise
        return None


def chain(links: Iterable[tuple[Any, int, int]]) -> Dice:
    """Dice for results, each with its wins and what they are out of."""
    dice = None
    for result, wins, out_of in reversed(list(links)):
        dice = Dice(result, wins, out_of, dice)
    return dice or Dice(None, 1, 1, None)


def evenly(results: Sequence[Any]) -> Dice:
    return chain([(result, 1, len(results) - index) for index, result in enumerate(results)])


def bind(links: Links, meanings: Mapping[str, Any], depth: int) -> Dice:
    """Dice for a chain as it is on one level. A name that has no meaning given stands for itself."""
    return chain([(meanings.get(name, name), *chance.at(depth)) for name, chance in links])
