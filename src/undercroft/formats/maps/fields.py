"""Users' properties as fields that editors and their loaders keep unharmed.

A name that a loader has a use for gets the prefix `uc_`. A value that an editor would alter, such as a
number past 32 bits or text with a control character, is written as JSON under a name with the prefix `json_`.
"""

import json
import string
from collections.abc import Mapping
from typing import Any, Final
from urllib.parse import quote, unquote

from undercroft.formats.decoding import json_of
from undercroft.formats.faults import within
from undercroft.model.parts import Properties, Scalar

Json = dict[str, Any]

_TYPE_WORDS: Final = {bool: "bool", int: "int", float: "float", str: "string"}
_NAME_PREFIX: Final = "uc_"
_VALUE_PREFIX: Final = "json_"
_RESERVED: Final = frozenset(
    {"category", "shows", "entity"}
    # Tiled's attributes, and those that pytmx adds.
    | {"id", "name", "type", "class", "x", "y", "width", "height", "rotation", "gid", "visible", "template"}
    | {"parent", "properties", "image", "closed", "points", "as_points", "custom_types", "source", "trans"}
    | {"frames", "colliders", "allow_duplicate_names", "apply_transformations"}
    | {"from_xml_string", "parse_xml"}
)
#: LDtk treats a backslash in text as an escape.
_UNQUOTED: Final = " " + string.punctuation.replace("\\", "").replace("%", "")


def to_fields(properties: Properties) -> dict[str, Scalar]:
    fields: dict[str, Scalar] = {}
    for name, value in sorted(properties.items()):
        if name in _RESERVED or name.startswith((_NAME_PREFIX, _VALUE_PREFIX)):
            name = _NAME_PREFIX + name
        fields.update([(name, value) if _is_plain(value) else as_json(name, value)])
    return fields


def from_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    properties = {}
    for name, value in fields.items():
        if name.startswith(_VALUE_PREFIX) and isinstance(value, str):
            with within(f"the property {name[:60]!r}"):
                name, value = name.removeprefix(_VALUE_PREFIX), json_of(unquote(value))
        properties[name.removeprefix(_NAME_PREFIX)] = value
    return properties


def as_json(name: str, value: object) -> tuple[str, str]:
    """A field's name and value, in plain ASCII."""
    return _VALUE_PREFIX + name, quote(json.dumps(value, separators=(",", ":"), sort_keys=True), _UNQUOTED)


def type_word(value: Scalar) -> str:
    """What both editors call its type."""
    return next(word for kind, word in _TYPE_WORDS.items() if isinstance(value, kind))


def _is_plain(value: Scalar) -> bool:
    if isinstance(value, str):
        return value.isprintable() and "\\" not in value
    return abs(value) < 2**31
