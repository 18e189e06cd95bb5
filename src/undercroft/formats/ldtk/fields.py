"""LDtk's identifiers and typed fields.

An identifier is made of letters, digits and underscores. Where a name has anything else, or has capitals that
a change of the project's identifier style would lose, the definition's `doc` holds the true name.
"""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

from undercroft.formats.ldtk.shapes import TRUE_NAME
from undercroft.formats.maps.fields import Json, as_json, type_word
from undercroft.model.frozen import freeze
from undercroft.model.parts import Properties

#: The settings that every project must spell out, at the values that the editor starts them with. A level's
#: place is -1, since a linear world places its levels itself.
DEFAULTS: Final = freeze(json.loads(Path(__file__).with_name("defaults.json").read_bytes()))
_NUMBERS: Final = {"Int", "Float"}


def identifiers(names: Iterable[str]) -> dict[str, str]:
    """A distinct identifier for each name; the name itself where that will do."""
    wanted = list(dict.fromkeys(names))
    found = {name: name for name in wanted if name.isascii() and name.isidentifier()}
    taken = set(found)
    for name in wanted:
        if name not in found:
            identifier = "_" + re.sub("[^A-Za-z0-9]", "_", name)
            while identifier in taken:
                identifier += "_"
            found[name] = identifier
            taken.add(identifier)
    return found


def naming(name: str, identifier: str) -> Json:
    return {"identifier": identifier, "doc": None if name == identifier.lower() else TRUE_NAME + name}


class FieldSet:
    """The fields of one kind of entity, or of levels: every field that any of them has."""

    def __init__(self, holders: Iterable[Properties], uids: Iterator[int]) -> None:
        holders = list(holders)
        types: dict[str, set[str]] = {}
        for fields in holders:
            for name, value in fields.items():
                types.setdefault(name, set()).add(type_word(value).title())
        #: A field has one type, so those whose values differ in type are written as JSON.
        self._mixed = {name for name, kinds in types.items() if len(kinds) > 1 and kinds != _NUMBERS}
        typed = {
            name: type_word(value).title()
            for fields in holders
            for name, value in self._uniform(fields).items()
        }
        typed |= {name: "Float" for name, kinds in types.items() if kinds == _NUMBERS}
        known = identifiers(typed)
        self.definitions: dict[str, Json] = {
            name: DEFAULTS["field_def"]
            | naming(name, known[name])
            | {"uid": next(uids), "__type": kind, "type": f"F_{kind}", "canBeNull": kind != "Bool"}
            for name, kind in typed.items()
        }

    def instances(self, fields: Properties) -> list[Json]:
        """Games read `__value`, and the editor reads `realEditorValues`."""
        values = self._uniform(fields)
        return [
            {
                "__identifier": field["identifier"],
                "__type": field["__type"],
                "__value": values.get(name, None if field["canBeNull"] else False),
                "__tile": None,
                "defUid": field["uid"],
                "realEditorValues": [{"id": f"V_{field['__type']}", "params": [values[name]]}]
                if name in values
                else [],
            }
            for name, field in self.definitions.items()
        ]

    def _uniform(self, fields: Properties) -> Properties:
        return dict(as_json(*field) if field[0] in self._mixed else field for field in fields.items())
