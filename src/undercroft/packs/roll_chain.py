"""Rolls that are tried in order until one wins."""

from collections.abc import Iterable, Sequence
from typing import Any

from undercroft.core.rng import Rng


class RollChain:
    """One link of a chain, and through `otherwise` the rest. A result may be a chain itself."""

    def __init__(self, result: Any, wins: int, out_of: int, otherwise: "RollChain | None") -> None:
        self.result = result
        self.wins = wins
        self.out_of = out_of
        self.otherwise = otherwise

    def roll(self, rng: Rng, always_draws: bool = False) -> Any:
        """The result of the first link that wins, or None. A sure link draws no number, unless told to."""
        link: RollChain | None = self
        while link is not None:
            if (link.wins >= link.out_of and not always_draws) or rng.below(link.out_of) < link.wins:
                if not isinstance(link.result, RollChain):
                    return link.result
                link, always_draws = link.result, False
            else:
                link = link.otherwise
        return None


def chain_of(links: Iterable[tuple[Any, int, int]]) -> RollChain:
    """A chain of results, each with its wins and what they are out of."""
    chain = None
    for result, wins, out_of in reversed(list(links)):
        chain = RollChain(result, wins, out_of, chain)
    return chain or RollChain(None, 1, 1, None)


def evenly(results: Sequence[Any]) -> RollChain:
    return chain_of([(result, 1, len(results) - index) for index, result in enumerate(results)])
