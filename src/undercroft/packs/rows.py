"""From a TOML file's data to typed rows."""

from typing import Any, TypeVar

from msgspec import convert

from undercroft.model.errors import quote

T = TypeVar("T")


def converted(data: Any, shape: type[T]) -> T:
    return convert(data, shape, str_keys=True, dec_hook=_parse_odds)


def _parse_odds(shape: type[Any], text: object) -> Any:
    if not isinstance(text, str):
        raise ValueError(f'{quote(text)} is not text. Write odds in quotes, such as "1/5"')
    return shape(text)
