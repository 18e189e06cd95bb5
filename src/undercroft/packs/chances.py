"""The notation in which tables and rooms give their odds.

A chance is "1/5", "2/L", "1/(40-2L)" (L is the level's number) or "always". A chain tries its links in
order until one succeeds: in "first 1/60 > second 1/80 > third", the third is what is left.

>>> [(name, chance.at(3)) for name, chance in Links("rare 1/(40-2L) > usual")]
[('rare', (1, 34)), ('usual', (1, 1))]
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Final, TypeVar

from msgspec import convert

from undercroft.core.rng import Rng
from undercroft.model.errors import quote
from undercroft.model.frozen import EMPTY
from undercroft.packs.diagnostics import complaint
from undercroft.packs.roll_chain import RollChain, chain_of

T = TypeVar("T")

_FRACTION: Final = re.compile(r"([0-9]{1,6})/(?:([0-9]{1,6})|(L)|\(([0-9]{1,6})([+-])([0-9]{0,3})L\))")
_NAME: Final = re.compile(r"[a-z][a-z0-9_]*")


class Chance:
    """So many wins out of a number that may depend on the level's."""

    __slots__ = ("base", "per_level", "wins")

    def __init__(self, text: str) -> None:
        fraction = _FRACTION.fullmatch("1/1" if text == "always" else text.replace(" ", ""))
        if not fraction or (fraction[2] and not int(fraction[2])):
            fix = "Write 1/5, 2/L, 1/(40-2L) or always"
            raise ValueError(complaint(f"{quote(text)} is not a chance. {fix}", text))
        wins, fixed, bare_level, base, sign, slope = fraction.groups()
        self.wins = int(wins)
        self.base = int(fixed or base or 0)
        self.per_level = 1 if bare_level else int(sign + (slope or "1")) if sign else 0

    def at(self, depth: int) -> tuple[int, int]:
        """The wins, and what they are out of."""
        return self.wins, max(self.base + self.per_level * depth, 1)


ALWAYS: Final = Chance("always")


class Links:
    """A chain as written: names, each with its chance."""

    __slots__ = ("_bound", "chances", "names")

    def __init__(self, text: str) -> None:
        links = [link.strip().partition(" ") for link in text.split(">")]
        self.names = tuple(name for name, _, _ in links)
        for name in self.names:
            if not _NAME.fullmatch(name):
                fix = "Write a chain such as: rare_one 1/60 > usual_one"
                raise ValueError(complaint(f"{quote(name)} is not a name. {fix}", name))
        for name, _, chance in links[:-1]:
            if not chance:
                cause = f"{name!r} always wins, so the rest is never tried"
                raise ValueError(complaint(f"{cause}. Give it a chance", name))
        self.chances = tuple(Chance(chance.strip()) if chance else ALWAYS for _, _, chance in links)
        self._bound: dict[int, RollChain] = {}

    def __iter__(self) -> Iterator[tuple[str, Chance]]:
        return zip(self.names, self.chances, strict=True)

    def bind(self, depth: int, meanings: Mapping[str, Any] = EMPTY) -> RollChain:
        """The chain as it is on one level. A name that has no meaning given stands for itself."""
        return chain_of([(meanings.get(name, name), *chance.at(depth)) for name, chance in self])

    def roll(self, rng: Rng, depth: int) -> str:
        """The name that comes up, or "". Each link that is tried draws a number, even a sure one."""
        if depth not in self._bound:
            self._bound[depth] = self.bind(depth)
        return self._bound[depth].roll(rng, True) or ""


def converted(data: Any, shape: type[T]) -> T:
    """A TOML file's data as typed rows, with the odds in them read."""
    return convert(data, shape, str_keys=True, dec_hook=_parse_odds)


def _parse_odds(shape: type[Any], text: object) -> Any:
    if not isinstance(text, str):
        raise ValueError(f'{quote(text)} is not text. Write odds in quotes, such as "1/5"')
    return shape(text)
