"""The level files. A level that is accepted must also survive being saved and read again."""

from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from fuzz.target import Target
from undercroft import UndercroftError
from undercroft.formats.level_json import from_dict
from undercroft.formats.registry import Registry
from undercroft.formats.tiled import parsing
from undercroft.formats.tiled.shapes import MapObject
from undercroft.formats.tiled.templates import Templates
from undercroft.styles import STYLES

FORMATS = Registry(STYLES).formats
FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures" / "levels"


def parse(name: str, data: bytes) -> None:
    for level in resolve_name(FORMATS[name].reader)(data, FIXTURES / "fuzzed", STYLES):
        try:
            again = from_dict(level.to_dict(), STYLES)
        except UndercroftError as error:
            raise AssertionError("an accepted level cannot be read back") from error
        assert (again, again.fingerprint) == (level, level.fingerprint)
        str(level).encode()


def samples(name: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted(FIXTURES.glob(f"*.{name}"))]


TEMPLATE = b"""<template><tileset firstgid="1" source="a.tsx"/>
<object type="bat" gid="1" width="16" height="16">
<properties><property name="a" type="list"><item type="int" value="1"/></property></properties>
<polygon points="0,0 16,0 8,8"/></object></template>"""


def parse_template(data: bytes) -> None:
    """The data stands for the template's tileset too."""

    class InMemory(parsing.Tilesets):
        def external(self, reference: str) -> object:
            return parsing.parse(data)

    thing = Templates(InMemory([], FIXTURES)).filled_in(MapObject(template="a.tx"))
    thing.fields()
    assert thing.outline()


TARGETS = {"tx": Target(parse_template, lambda: [TEMPLATE])} | {
    name: Target(partial(parse, name), partial(samples, name)) for name in FORMATS if FORMATS[name].reader
}
