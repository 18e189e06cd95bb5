"""Holding a struct that a program built by hand to the types that its class declares."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct, ValidationError, convert, to_builtins

from undercroft.model.errors import UndercroftError, printable

S = TypeVar("S", bound=Struct)

_BINARY = (bytes, bytearray)
#: What a value of each type, or of a subclass, is converted to.
_STAND_INS: dict[type, type] = {Mapping: dict, range: list, str: str, int: int, float: float}


def conformed(given: S) -> S:
    """The same object if its fields have their declared types; a copy if they can be given them; or an error.

    So a list will do for a tuple, and a numpy integer for an int. Mappings in a copy are plain dicts.
    """
    stand_ins = []

    def plain(value: Any) -> object:
        stand_ins.append(value)
        if hasattr(value, "tolist") and not isinstance(value, type):
            return value.tolist()
        for kind, made in _STAND_INS.items():
            if isinstance(value, kind):
                return made(value)
        raise TypeError(f"no field can hold a value of the type `{type(value).__name__}`")

    cls = type(given)
    try:
        copy = convert(to_builtins(given, builtin_types=_BINARY, enc_hook=plain), cls, builtin_types=_BINARY)
    except (ValidationError, TypeError, ValueError, OverflowError, RecursionError) as problem:
        cause = printable(str(problem)).replace("`$.", "`")[:200].rstrip(".")
        raise UndercroftError(f"The {cls.__name__} has a wrong field: {cause}. Correct it.") from None
    same_types = all(type(getattr(given, name)) is not bytearray for name in cls.__struct_fields__)
    return given if not stand_ins and same_types and copy == given else copy
