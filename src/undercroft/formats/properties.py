"""Properties as they were meant, whatever type a file gave them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Final

import msgspec

from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import Scalar

#: The properties that the rules read. An editor's new property is text unless its type is changed, and the
#: text "false" would count as true.
_TYPES: Final = {
    **dict.fromkeys(("price", "quantity", "level", "tier", "hearts", "bombs", "ropes", "view_distance"), int),
    **dict.fromkeys(("health", "damage", "value", "kiss"), int),
    "speed": float,
    **dict.fromkeys(("hidden", "buried", "lit", "asleep", "angry", "cursed", "enchanted", "prize"), bool),
}


def as_meant(properties: Mapping[str, Scalar]) -> FrozenDict[str, Scalar]:
    return FrozenDict({name: _typed(name, value) for name, value in properties.items()})


def whole_numbers(value: Any) -> Any:
    """JSON data with 65 for each 65.0: many writers cannot tell them apart."""
    if isinstance(value, Mapping):
        return {key: whole_numbers(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [whole_numbers(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _typed(name: str, value: Scalar) -> Any:
    if isinstance(value, str) and name in _TYPES:
        with suppress(ValueError, msgspec.ValidationError):
            return whole_numbers(msgspec.convert(value.strip(), _TYPES[name], strict=False))
    return whole_numbers(value)
