"""Names and values as they were meant, however they were typed."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import Scalar
from undercroft.model.style import Style


def folded(name: str) -> str:
    """The same for `one_way`, `OneWay` and `ONE-WAY`."""
    return "".join(filter(str.isalnum, name.casefold()))


class Spellings:
    """Known names, to be found in any letter case and with any separators."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = dict.fromkeys(names)
        self._by_folded = {folded(name): name for name in reversed(self._names) if folded(name)}

    def __getitem__(self, name: str) -> str:
        """The known name that this one spells, or else itself."""
        return name if name in self._names else self._by_folded.get(folded(name), name)


def as_meant(properties: Mapping[str, Scalar], style: Style) -> FrozenDict[str, Scalar]:
    types = style.conventions.property_types
    return FrozenDict({name: _typed(value, types.get(name)) for name, value in properties.items()})


def whole_numbers(value: Any) -> Any:
    """JSON data with 65 for each 65.0: many writers cannot tell them apart."""
    if isinstance(value, Mapping):
        return {key: whole_numbers(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [whole_numbers(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _typed(value: Scalar, meant: type | None) -> Any:
    if isinstance(value, str) and meant:
        with suppress(ValueError, msgspec.ValidationError):
            return whole_numbers(msgspec.convert(value.strip(), meant, strict=False))
    return whole_numbers(value)
