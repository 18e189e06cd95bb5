"""What a style tells the readers and writers of files, as data."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from msgspec import Struct

from undercroft.model.frozen import EMPTY, FrozenDict
from undercroft.model.parts import Properties

DOORS: Final = ("entrance", "exit")


class FileFormat(NamedTuple):
    name: str
    extension: str
    #: Functions, as "module:name", that are imported when used. `read(data, path, styles)` returns levels,
    #: and `write(levels, path, styles)` the contents of each file to make. Pictures and pages have neither.
    reader: str = ""
    writer: str = ""
    holds_several: bool = False
    #: Whether a tileset image is written beside it.
    has_tileset: bool = False
    #: `read(data, path)` returns the maps in someone else's file, for a mapping to make levels of.
    map_reader: str = ""


class Footing(Struct, frozen=True):
    """A tile that goes with an entity. Of a kind's rows, the first has the properties' defaults."""

    tile: str
    #: With a `*` it stands for several kinds, so painting the tile cannot make an entity.
    kind: str
    properties: Properties = EMPTY
    #: The tile that comes and goes with it, in the cell below.
    below: str = ""
    #: A trap that is placed on a spent tile leaves it spent.
    is_spent: bool = False


class Conventions(Struct, frozen=True, kw_only=True):
    #: The area of a level whose file names none.
    first_area: str = "custom"
    #: What is left where a door or a trap was. By default, the first tile that is not solid.
    bare: str = ""
    #: What a cell with nothing painted in it is. By default, the bare tile.
    unpainted: str = ""
    #: The tiles that can be each door. The first is the plain one.
    doors: Mapping[str, tuple[str, ...]] = FrozenDict({name: (name,) for name in DOORS})
    traps: tuple[Footing, ...] = ()
    #: By category, what an entity that is placed in an editor starts with, beside its kind's properties.
    new_properties: Mapping[str, Properties] = EMPTY
    #: The properties that the rules read. An editor's new property is text unless its type is changed, and
    #: the text "false" would count as true.
    property_types: Mapping[str, type] = EMPTY
    #: Formats of its own.
    formats: tuple[FileFormat, ...] = ()
