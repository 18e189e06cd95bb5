"""Properties as they were meant, whatever type a file gave them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import Scalar
from undercroft.model.style import Style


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
