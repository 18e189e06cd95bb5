"""A level and its proof as a row, and back."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from undercroft.batch.measures import MEASURES, MeasuredLevel
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.frozen import EMPTY, FrozenDict, freeze
from undercroft.model.level import Level
from undercroft.model.parts import Definition, Entity, Message, Point, Properties, RoomBox, Scalar
from undercroft.model.proof import Proof
from undercroft.model.rules import UNSTATED, Rules
from undercroft.model.style import Style
from undercroft.model.tiles import Tile
from undercroft.model.validation import check_data, checked


class Example(Struct, frozen=True, kw_only=True):
    """One row of a data set."""

    level: Level
    #: The proof's verdict. Unless it is "finishable", there are no inputs.
    status: str
    #: The proof's inputs: a `Button` for each step of a cave, or a `Move` for each turn of a dungeon.
    inputs: tuple[Any, ...]
    #: "train" or "test".
    split: str
    #: Such as "monsters" and "walk". One that the level lacks is None. A rated one has "difficulty" too.
    measures: Mapping[str, float | None]

    def __repr__(self) -> str:
        return f"<Example {self.split}: {self.level!r}, {len(self.inputs)} inputs>"


def schema() -> Any:
    """Whatever has no fixed shape, such as an entity's properties, is JSON text."""
    import pyarrow as pa

    text, small, number = pa.string(), pa.int16(), pa.int32()
    place = [("x", small), ("y", small)]
    room = pa.struct(
        [("kind", text), ("role", text), *place, ("width", small), ("height", small), ("name", text)]
    )
    entity = pa.struct([("kind", text), ("category", text), *place, ("properties", text)])
    columns = {
        "seed": text,
        "seed_number": pa.int64(),
        "depth": small,
        "split": text,
        "style": text,
        "branch": small,
        "area": text,
        "features": pa.list_(text),
        "width": small,
        "height": small,
        "tiles": pa.binary(),
        "entrance": pa.list_(small),
        "exit": pa.list_(small),
        "rooms": pa.list_(room),
        "links": pa.list_(pa.list_(small)),
        "entities": pa.list_(entity),
        "messages": pa.list_(pa.struct([("step", number), ("lines", pa.list_(text))])),
        "measures": pa.struct([(name, pa.int64()) for name in MEASURES]),
        "difficulty": pa.float64(),
        "status": text,
        "inputs": pa.list_(small),
        "fingerprint": text,
        "generator": small,
        **dict.fromkeys(("options", "properties", "pack_tiles", "definitions", "rules"), text),
    }
    return pa.schema(columns)


def to_row(
    measured: MeasuredLevel, proof: Proof, seed: int, split: str, rated: bool = False
) -> dict[str, Any]:
    level = measured.level
    return {name: getattr(level, name) for name in _PLAIN_FIELDS} | {
        "seed_number": seed,
        "split": split,
        "tiles": level.cells,
        "rooms": list(map(msgspec.structs.astuple, level.rooms)),
        "entities": [
            (e.kind, e.category, e.x, e.y, _json(e.properties) if e.properties else b"{}")
            for e in level.entities
        ],
        "messages": list(map(msgspec.structs.astuple, level.messages)),
        "measures": {name: measure(measured) for name, measure in MEASURES.items()},
        "difficulty": measured.difficulty if rated else None,
        "status": proof.status,
        "inputs": list(map(int, proof.inputs)),
        "fingerprint": level.fingerprint,
        "options": _json(level.options),
        "properties": _json(level.properties),
        "pack_tiles": _json(level.pack_tiles),
        "definitions": _json(level.definitions),
        "rules": _json(level.rules),
    }


_json = msgspec.json.Encoder(order="sorted").encode


class _PlainFields(Struct):
    """The columns that are a level's fields just as they are."""

    seed: str
    depth: int
    style: str
    branch: int
    area: str
    features: tuple[str, ...]
    width: int
    height: int
    entrance: Point
    exit: Point | None
    links: tuple[tuple[int, int], ...]
    generator: int


_PLAIN_FIELDS = _PlainFields.__struct_fields__


class _EntityRow(Struct):
    kind: str
    category: str
    x: int
    y: int
    properties: str


class _Row(_PlainFields):
    split: str
    status: str
    tiles: bytes
    rooms: tuple[RoomBox, ...]
    entities: list[_EntityRow]
    messages: tuple[Message, ...]
    measures: dict[str, int | None]
    inputs: list[Annotated[int, Meta(ge=0, lt=2**15)]]
    options: str
    properties: str
    pack_tiles: str
    definitions: str
    #: Version 1 has no such columns.
    rules: str | None = None
    difficulty: Annotated[float, Meta(ge=0, le=1)] | None = None


def from_row(fields: Mapping[str, Any], style: Style) -> Example:
    """Checked in full, since a data set may come from anywhere."""
    try:
        row = msgspec.convert(fields, _Row)
        if row.style != style.name or max(row.inputs, default=0) > style.highest_input:
            raise ValueError(f"A row's style or inputs are not those of the data set's style, {style.name}")
        options = msgspec.json.decode(row.options, type=dict[str, Any])
        check_data("options", options)
        level = Level(
            **{name: getattr(row, name) for name in _PLAIN_FIELDS},
            cells=row.tiles,
            rooms=row.rooms,
            entities=tuple(
                [Entity(e.kind, e.category, e.x, e.y, _properties(e.properties)) for e in row.entities]
            ),
            messages=row.messages,
            options=freeze(options),
            properties=_properties(row.properties),
            pack_tiles=msgspec.json.decode(row.pack_tiles, type=tuple[Tile, ...]),
            definitions=FrozenDict(msgspec.json.decode(row.definitions, type=dict[str, Definition])),
            rules=UNSTATED if row.rules is None else msgspec.json.decode(row.rules, type=Rules),
        )
        inputs = tuple(map(_input_reader(style), row.inputs))
    except (msgspec.DecodeError, ValueError, RecursionError) as problem:
        raise UndercroftError(f"{printable(str(problem))[:200]}.") from None
    measures = FrozenDict[str, float | None](row.measures)
    if row.difficulty is not None:
        measures = FrozenDict(measures, difficulty=row.difficulty)
    return Example(level=checked(level), status=row.status, inputs=inputs, split=row.split, measures=measures)


@cache
def _input_reader(style: Style) -> Callable[[int], Any]:
    """Calling an enum is slow, and a proof has hundreds of inputs."""
    return cache(style.input_type)


_read_properties = msgspec.json.Decoder(dict[str, Scalar]).decode


def _properties(text: str) -> Properties:
    return EMPTY if text == "{}" else FrozenDict(_read_properties(text))
