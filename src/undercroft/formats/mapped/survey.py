"""For a map that comes with no mapping: all that it contains, and a mapping to start from."""

import json
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import Any, Final

from undercroft.formats.faults import held_warnings
from undercroft.formats.mapped.building import LevelBuilder, style_for
from undercroft.formats.mapped.from_tiled import SHAPED
from undercroft.formats.mapped.mapping import EDGES, NAME_KEYS, mapping_from
from undercroft.formats.mapped.meanings import Meanings
from undercroft.formats.mapped.places import PlaceError
from undercroft.formats.mapped.raster import Raster
from undercroft.formats.mapped.source import Name, Piece, SourceMap
from undercroft.formats.mapped.words import DESCRIPTIVE, guess, signs_of
from undercroft.model.errors import counted, printable
from undercroft.model.limits import MAX_NAME
from undercroft.model.parts import Point
from undercroft.model.style import Styles

_HEADINGS: Final = {
    "layer": "Layers",
    "class": "Classes",
    "entity": "Entities",
    "name": "Objects' names",
    "template": "Templates",
    "property": "Properties",
    "tag": "Tags",
    "value": "Values",
    "character": "Characters",
    "tileset": "Tilesets",
    "image": "Images",
}
_LONGEST_LIST: Final = 200


def survey(sources: Sequence[SourceMap], styles: Styles, aside: str = "") -> str:
    pieces = [piece for source in sources for piece in source.pieces]
    lines = ["This map needs a mapping, to say what is solid and where to start. It contains:"]
    if len(sources) > 1:
        lines.append(_line("Levels", [_toml(source.name) for source in sources]))
    lines += _contents(sources, pieces)
    lines += [aside] * bool(aside)
    lines += [
        "Save the lines below as undercroft.toml beside the map, or in any file for --mapping or mapping=.",
        "They are guesses, so correct them: all that is under `empty` is passed over.",
        "",
        "[mapping]",
    ]
    table = _guessed(pieces)
    with held_warnings():
        # What fills the whole map is a floor or a backdrop, whatever it is called. Walls cover less.
        for names in ([_widest(table, pieces)], table["solid"] + table["deadly"]):
            if all(_open_cells(_builder(source, table, styles), source) for source in sources):
                break
            for key in ("solid", "deadly"):
                table["empty"] += [name for name in table[key] if name in names]
                table[key] = [name for name in table[key] if name not in names]
        changes = {source.name: _places(source, table, styles) for source in sources}
    invented = changes.popitem()[1] if len(sources) == 1 else {}
    lines += _settings({key: it for key, it in (table | invented).items() if it or key == "solid"}, invented)
    lines.append('# For a map that is seen from above, add: style = "dungeon"')
    for name, fields in changes.items():
        if fields and name:
            lines += ["", f"[mapping.maps.{_toml(name)}]", *_settings(fields, fields)]
    return "\n".join(lines)


def _settings(table: dict[str, Any], invented: Container[str]) -> Iterator[str]:
    for key, value in table.items():
        remark = f"made up: put the real {key} here" if key in invented else "" if value else "name the walls"
        yield f"{key} = {_toml(value)}" + f"  # {remark}" * bool(remark)


def _widest(table: dict[str, Any], pieces: list[Piece]) -> str:
    """Of the names under `solid` and `deadly`, the one that covers the most ground."""
    meanings, areas = Meanings(mapping_from(table)), defaultdict[str, float](float)
    for piece in pieces:
        meaning, (left, top, right, bottom) = meanings.of(piece), piece.box
        if name := meaning.get("solid") or meaning.get("deadly"):
            areas[name] += len(piece.at) * (right - left) * (bottom - top)
    return max(areas, key=areas.__getitem__, default="")


def _contents(sources: Sequence[SourceMap], pieces: list[Piece]) -> Iterator[str]:
    counts = Counter(dict.fromkeys((name for source in sources for name in source.layers), 0))
    numbers = defaultdict[str, set[int]](set)
    for piece in pieces:
        names = list(piece.names())
        for name in dict.fromkeys(names):
            is_repeat = name.kind == "property" and name.text.endswith(("=true", "=false"))
            if not (is_repeat or (piece.handle.kind == "entity" and name in piece.ranks[0])):
                counts[name] += len(piece.at)
        tileset = next((name.text for name in names if name.kind == "tileset"), None)
        if tileset is not None and not piece.is_optional:
            numbers[tileset].update(int(it.text) for it in names if it.kind == "tile" and it.text.isdigit())
    for kind, heading in _HEADINGS.items():
        if found := [
            f"{_toml(name.text)} ({count:,})" for name, count in counts.items() if name.kind == kind
        ]:
            yield _line(heading, found)
    for tileset, ids in numbers.items():
        yield _line(f"Tile ids in {_toml(tileset)}", list(_ranges(sorted(ids))))
    if counts[SHAPED]:
        yield f'  With collision shapes, as "tile:shaped": {counted(counts[SHAPED], "tile")}'


def _line(heading: str, things: list[str]) -> str:
    more = f" and {len(things) - _LONGEST_LIST:,} more" if len(things) > _LONGEST_LIST else ""
    return f"  {heading}: {', '.join(things[:_LONGEST_LIST])}{more}"


def _ranges(numbers: list[int]) -> Iterator[str]:
    known = set(numbers)
    firsts = (number for number in numbers if number - 1 not in known)
    lasts = (number for number in numbers if number + 1 not in known)
    return (str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))


def _guessed(pieces: list[Piece]) -> dict[str, Any]:
    owners = defaultdict[str, set[Name]](set)
    for name in {name for piece in pieces for name in piece.names() if name.is_bare}:
        owners[name.text].add(name)

    def spelled(name: Name) -> str:
        is_plain = len(owners[name.text]) == 1 and name.text not in EDGES
        return name.spellings()[0 if is_plain else -1]

    keys: dict[Name, str] = {}
    for piece in (piece for piece in pieces if not piece.is_optional):
        names = [name for name in piece.names() if len(name.text) <= MAX_NAME]
        has_size = piece.box[:2] != piece.box[2:]
        if has_size and signs_of(piece) & {"moves", "carries"}:
            label = next((name for name in names if name.kind in DESCRIPTIVE), piece.handle)
            keys[label] = "unmodelled"
        # An IntGrid layer is often called "Collisions", whatever each of its values is.
        else:
            first = next((rank for rank in piece.ranks if any(_guess(name, piece) for name in rank)), ())
            found = {name: key for name in first if name in names and (key := _guess(name, piece))}
            # A layer called "ground" speaks for each "dirt_corner" on it.
            if {*found.values()} == {guess(piece.handle)} and all(name.kind == "class" for name in found):
                found = {piece.handle: guess(piece.handle)}
            keys |= found
    # Where tiles say which of them collide, a layer's name is no evidence that the rest do.
    marked = {piece.handle for piece in pieces if _is_marked(piece, keys)}
    keys = {name: key for name, key in keys.items() if not (key == "solid" and name in marked)}
    if "solid" not in keys.values() and any(SHAPED in piece.names() for piece in pieces):
        keys[SHAPED] = "solid"
    table: dict[str, Any] = {
        key: [spelled(name) for name in keys if keys[name] == key] for key in (*NAME_KEYS, "start", "goal")
    }
    table["start"] = table["start"][:1]
    # A start may be replaced by a cell, so what it names is also listed by itself.
    meanings = Meanings(mapping_from(table | {"start": [], "goal": []}))
    left = dict.fromkeys(piece.handle for piece in pieces if not (piece.is_optional or meanings.of(piece)))
    table["empty"] += [spelled(name) for name in left if len(name.text) <= MAX_NAME]
    if any(len(name.text) > MAX_NAME for name in left):
        table["others"] = "empty"
    return table | {key: table[key][0] for key in ("start", "goal") if len(table[key]) == 1}


def _guess(name: Name, piece: Piece) -> str:
    is_numbered_in_layer = name.kind == "value" and name.text.isdigit() and len(piece.ranks) > 1
    return "" if is_numbered_in_layer else guess(name)


def _is_marked(piece: Piece, keys: dict[Name, str]) -> bool:
    return any(name.kind == "property" and keys.get(name) == "solid" for name in piece.names())


def _builder(source: SourceMap, table: dict[str, Any], styles: Styles) -> LevelBuilder:
    mapping = mapping_from(table)
    return LevelBuilder(source, mapping, style_for(mapping, styles), Raster())


def _open_cells(builder: LevelBuilder, source: SourceMap) -> list[Point]:
    """Of its level, less any headroom: from the left, and then from the bottom."""
    rows = range(builder.source.height)[-source.height :]
    cells = ((x, y) for x in range(source.corner[0], source.width) for y in reversed(rows))
    return list(filter(builder.terrain.is_clear, cells))


def _places(source: SourceMap, table: dict[str, Any], styles: Styles) -> dict[str, Any]:
    """A start and a goal for a map on which the guessed ones are of no use."""
    builder = _builder(source, table, styles)
    clear = _open_cells(builder, source)
    footing = [(x, y) for x, y in clear if builder.terrain.bears((x, y + 1))] or clear
    left, top = builder.source.origin
    start, last = ([x + left, y + top] for x, y in (footing[0], footing[-1]))
    places = {"start": start, "goal": "right" if clear[-1][0] == source.width - 1 else last}
    for key, find in (("start", builder.start), ("goal", builder.goal)):
        with suppress(PlaceError):
            find()
            del places[key]
    return places


def _toml(value: object) -> str:
    """Whatever a terminal would obey is escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(it if printable(it) == it else f"\\U{ord(it):08x}" for it in text)
