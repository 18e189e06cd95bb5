"""Whether a user's own tiles, entity kinds and sprites make sense."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Final

from undercroft.games.caves.traps import TILES_OF_TRAP
from undercroft.model.limits import MAX_DEFINITIONS
from undercroft.model.tiles import FIRST_PACK_TILE, TILE_IDS
from undercroft.packs.chances import Links
from undercroft.packs.diagnostics import NAME, Diagnostic, Fault, Keys, misnamed, strangers, unknowns
from undercroft.packs.kinds import Kind, KindRow, KindRows
from undercroft.packs.pack import Pack, builtin_pack
from undercroft.packs.tiles import TileRows
from undercroft.styles import STYLES

#: What has a sprite though it is neither a tile nor a kind.
EXTRAS: Final = {
    "caves": ("player", "bomb", "boulder", "bullet"),
    "dungeon": (
        *("hero", "hero_step", "heap_chest", "heap_locked_chest", "heap_crystal_chest"),
        *("heap_skeleton", "heap_tomb", "heap_remains"),
    ),
}
FIGURES: Final = ("health", "speed", "damage", "value", "price")
#: Kinds that a proof knows by name, so that another cannot act as them.
RESERVED_KINDS: Final = {
    "caves": ("web", "final_door", *TILES_OF_TRAP),
    "dungeon": ("iron_key", "golden_key", "crystal_key", "amulet", "dark_gold", "boss_gate"),
}


def addition_faults(pack: Pack, style: str) -> Iterator[Fault]:
    yield from _tile_faults(pack, style)
    file = f"{style}/kinds.toml"
    builtin = builtin_pack().kinds(style)
    seen: set[str] = set()
    for category, rows in pack.own_rows(file, KindRows).items():
        for name, row in rows.items():
            at = (category, name)
            if name in builtin:
                yield from (
                    Fault(file, (*at, *key), text) for key, text in _changes(builtin[name], category, row)
                )
            elif not NAME.fullmatch(name):
                yield Fault(file, at, misnamed(name))
            elif name in seen or name in pack.tiles(style).by_name or name in EXTRAS[style]:
                yield Fault(file, at, "a tile or another kind has this name. Rename one.")
            else:
                yield from _new_kind_faults(pack, style, category, name, row)
            model = builtin.get(name) or builtin.get(row.behaviour)
            if style == "caves" and row.size not in (None, model.size if model else (1, 1)):
                yield Fault(
                    file, (*at, "size"), "in caves a kind is as big as its behaviour. Remove the key."
                )
            seen.add(name)
    if len({*seen, *pack.sprites(style), *pack.own_rows(f"{style}/tiles.toml", TileRows)}) > MAX_DEFINITIONS:
        yield Fault(file, (), f"a style may have {MAX_DEFINITIONS:,} kinds, tiles and sprites. Drop some.")


def _changes(kind: Kind, category: str, row: KindRow) -> Iterator[tuple[tuple[str, ...], str]]:
    if kind.category != category:
        yield (), f"the built-in {kind.name} is in [{kind.category}]. Move it there, or rename it."
    if row.behaviour:
        yield ("behaviour",), "a built-in kind keeps its own. Give your kind a new name."


def _new_kind_faults(pack: Pack, style: str, category: str, name: str, row: KindRow) -> Iterator[Fault]:
    file, at = f"{style}/kinds.toml", (category, name, "behaviour")
    builtin = builtin_pack().kinds(style)
    models = [other for other, kind in builtin.items() if kind.category == category]
    if row.behaviour in RESERVED_KINDS[style]:
        yield Fault(file, at, f"proofs know {row.behaviour!r} by name. Use that kind itself, with a sprite.")
    elif row.behaviour:
        yield from unknowns(file, at, f"built-in {category}", [row.behaviour], models)
    elif category in ("monster", "npc"):
        text = f'a new {category} acts as a built-in one. Add a key such as behaviour = "{models[0]}".'
        yield Fault(file, at[:2], text)
    elif name not in pack.sprites(style):
        yield Fault(
            file, at[:2], f"nothing says how it looks. Add a behaviour, or {style}/sprites/{name}.png."
        )


def _tile_faults(pack: Pack, style: str) -> Iterator[Fault]:
    file, builtin = f"{style}/tiles.toml", STYLES[style].tiles
    rows = pack.own_rows(file, TileRows)
    if len(rows) > TILE_IDS - FIRST_PACK_TILE:
        yield Fault(file, (), f"a style may have {TILE_IDS - FIRST_PACK_TILE} new tiles. Drop some.")
    owners: dict[object, str] = {tile.glyph: name for name, tile in builtin.by_name.items()}
    for name, row in rows.items():
        if not NAME.fullmatch(name):
            yield Fault(file, (name,), misnamed(name))
        elif name in builtin.by_name or name in builtin_pack().kinds(style) or name in EXTRAS[style]:
            fix = f"Rename it; {style}/sprites/{name}.png alone changes the built-in one's look."
            yield Fault(file, (name,), f"a built-in tile or kind has this name. {fix}")
        if row.flags is None and not row.like:
            yield Fault(file, (name,), 'say how it behaves, with flags = ["solid"] or like = "water".')
        yield from unknowns(file, (name, "like"), "built-in tile", filter(None, [row.like]), builtin.by_name)
        yield from unknowns(file, (name, "flags"), "flag", row.flags or (), builtin.flags)
        if row.glyph is not None and (row.glyph.isspace() or not row.glyph.isprintable()):
            yield Fault(file, (name, "glyph"), "this would not show on a text map. Pick another character.")
        for key, value in (("glyph", row.glyph), ("id", row.id)):
            if value is not None and owners.setdefault(value, name) != name:
                yield Fault(file, (name, key), f"the tile {owners[value]} has this {key}. Pick another.")


def property_faults(pack: Pack) -> Iterator[Fault]:
    """Properties that the cave game reads, with a value that it would pass over."""
    loose = [name for name, kind in pack.kinds("caves").items() if kind.category not in ("trap", "prop")]
    for file, table in pack.layer.tables.items():
        for keys, properties in properties_in(table, ()) if file.startswith("caves/") else ():
            for key in FIGURES:
                if isinstance(properties.get(key), str | bool):
                    yield Fault(
                        file, (*keys, key), "the game reads this as a number. Write one, with no quotes."
                    )
            if "holds" in properties:
                try:
                    names = Links(str(properties["holds"])).names
                except ValueError as error:
                    yield Fault(file, (*keys, "holds"), f"{error}.")
                else:
                    yield from unknowns(file, (*keys, "holds"), "thing to hold", names, loose)


def properties_in(table: Mapping[str, Any], keys: Keys) -> Iterator[tuple[Keys, Mapping[str, Any]]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            inner = (*keys, key)
            yield from [(inner, value)] if key == "properties" else properties_in(value, inner)


def sprite_problems(pack: Pack, style: str) -> Iterator[Diagnostic]:
    known = [*pack.kinds(style), *pack.tiles(style).by_name, *EXTRAS[style]]
    files: dict[str, str] = {}
    for file in pack.layer.sprites:
        if file.startswith(f"{style}/"):
            name, path = Path(file).stem, pack.layer.path(file)
            for text in strangers("tile or kind", [name], known):
                yield Diagnostic(path, 1, 1, f"a sprite is named after what it shows: {text}")
            if files.setdefault(name, file) != file:
                yield Diagnostic(path, 1, 1, f"{files[name]} is the sprite of {name} too. Keep one.")
