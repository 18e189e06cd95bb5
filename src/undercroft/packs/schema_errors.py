"""Every key and value in a TOML file's data that does not fit the table's shape.

msgspec does the converting. It stops at the first misfit and does not say under which key of a dict, so on
a failure the data is taken apart and offered to it piece by piece.
"""

from collections.abc import Iterator, Mapping
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from msgspec import Struct, ValidationError, inspect, structs

from undercroft.model.errors import quote, suggestion
from undercroft.model.frozen import thaw
from undercroft.packs.chances import converted
from undercroft.packs.diagnostics import Diagnostic, Keys, at_key, complaints_in, nearest, unknown_names

_LISTS = (tuple, list, frozenset)


def schema_errors(file: str, value: Any, shape: Any, keys: Keys = ()) -> list[Diagnostic]:
    try:
        converted(value, shape)
    except ValidationError as error:
        inner = list(_misfits_inside(file, value, shape, keys))
        return inner or [_misfit(file, value, shape, keys, error)]
    return []


def _misfits_inside(file: str, value: Any, shape: Any, keys: Keys) -> Iterator[Diagnostic]:
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Annotated, Union, UnionType):
        for member in parts[:1] if origin is Annotated else parts:
            yield from _misfits_inside(file, value, member, keys)
    elif origin is dict and isinstance(value, Mapping):
        for key, item in value.items():
            try:
                converted({key: None}, dict[parts[0], None])  # type: ignore[valid-type]
            except ValidationError as error:
                yield _misfit(file, key, parts[0], (*keys, key), error)
            yield from schema_errors(file, item, parts[1], (*keys, key))
    elif origin in _LISTS and isinstance(value, _LISTS):
        shapes = parts if origin is tuple and parts[-1] is not ... else parts[:1] * len(value)
        for index, (item, part) in enumerate(zip(value, shapes, strict=False)):
            yield from schema_errors(file, item, part, (*keys, index))
    elif isinstance(shape, type) and issubclass(shape, Struct) and isinstance(value, Mapping):
        yield from _misfit_fields(file, value, shape, keys)


def _misfit_fields(
    file: str, table: Mapping[str, Any], shape: type[Struct], keys: Keys
) -> Iterator[Diagnostic]:
    fields = {field.name: field for field in structs.fields(shape)}
    for key, item in table.items():
        if key in fields:
            yield from schema_errors(file, item, fields[key].type, (*keys, key))
        else:
            yield from unknown_names("key", [key], fields, file, (*keys, key))
    misspelt = [near for key in table.keys() - fields for near in nearest(key, fields)]
    for name, field in fields.items():
        if field.required and name not in table and name not in misspelt:
            wanted = _describe(inspect.type_info(field.type))
            yield at_key(file, (*keys, name), f"this key is missing. Add it, as {wanted}.", is_gap=True)


def _misfit(file: str, value: Any, shape: Any, keys: Keys, error: ValidationError) -> Diagnostic:
    info = inspect.type_info(shape)
    members = info.types if isinstance(info, inspect.UnionType) else (info,)
    if isinstance(members[0], inspect.CustomType):
        return complaints_in(error.__cause__ or error, ".")[0].under(file, keys)
    written = str(value).lower() if isinstance(value, bool) else quote(thaw(value))
    if isinstance(info, inspect.LiteralType) and isinstance(value, str) and len(info.values) > 1:
        fix = suggestion(value, [str(one) for one in info.values if one])
    else:
        fix = f"Write {_describe(info)}."
    return at_key(file, keys, f"{written} does not fit here. {fix}", value if isinstance(value, str) else "")


def _describe(info: inspect.Type) -> str:
    match info:
        case inspect.IntType(ge=int(least), le=int(most)):
            return f"a whole number from {least} to {most}"
        case inspect.IntType() | inspect.FloatType():
            return "a number"
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType(max_length=1):
            return "one character in quotes"
        case inspect.LiteralType(values=values):
            return " or ".join(f'"{value}"' if isinstance(value, str) else str(value) for value in values)
        case inspect.UnionType(types=members):
            kinds = [_describe(member) for member in members if not isinstance(member, inspect.NoneType)]
            return ", or ".join(dict.fromkeys(kinds))
        case inspect.TupleType(item_types=items):
            return f"a [list] of {len(items)}, each {_describe(items[0])}"
        case inspect.CollectionType(item_type=item, min_length=least, max_length=most):
            count = f" of up to {most}" if most else f" of at least {least}" if least else ""
            return f"a [list]{count}, each item {_describe(item)}"
        case inspect.DictType() | inspect.StructType():
            return "a table, as { key = value } or under a [heading]"
    return "text in quotes"
