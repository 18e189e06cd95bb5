"""Whether a user's own tiles, entity kinds and sprites make sense."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from undercroft.model.limits import MAX_DEFINITIONS
from undercroft.model.tiles import FIRST_PACK_TILE, TILE_IDS
from undercroft.packs.diagnostics import Diagnostic, Keys, unknown_names
from undercroft.packs.kinds import KindRow
from undercroft.packs.pack import Pack
from undercroft.packs.table_checks import KeyChecks


def addition_problems(pack: Pack, style: str) -> list[Diagnostic]:
    problems: list[Diagnostic] = []
    _check_tiles(KeyChecks(problems, f"{style}/tiles.toml"), pack, style)
    _check_kinds(KeyChecks(problems, f"{style}/kinds.toml"), pack, style)
    return [*problems, *_sprite_problems(pack, style)]


def _check_kinds(file: KeyChecks, pack: Pack, style: str) -> None:
    builtin = pack.inherited_kinds(style)
    seen: set[str] = set()
    for category, name, row in pack.own_kinds(style):
        at = file[category, name]
        if name in builtin:
            if (home := builtin[name].category) != category:
                at.note(f"the built-in {name} is in [{home}]. Move it there, or rename it.")
            if row.behaviour:
                at["behaviour"].note("a built-in kind keeps its own. Give your kind a new name.")
        elif at.well_named(name):
            if name in seen or name in pack.tiles(style).by_name or name in pack.rules(style).extra_sprites:
                at.note("a tile or another kind has this name. Rename one.")
            else:
                _check_new_kind(at, pack, style, category, name, row)
        seen.add(name)
    if len({*seen, *pack.sprites(style), *pack.own_tiles(style)}) > MAX_DEFINITIONS:
        file.note(f"a style may have {MAX_DEFINITIONS:,} kinds, tiles and sprites. Drop some.")


def _check_new_kind(at: KeyChecks, pack: Pack, style: str, category: str, name: str, row: KindRow) -> None:
    models = [other for other, kind in pack.styles[style].kinds.items() if kind.category == category]
    if row.behaviour in pack.rules(style).reserved_kinds:
        text = f"proofs know {row.behaviour!r} by name. Use that kind itself, with a sprite."
        at["behaviour"].note(text, row.behaviour)
    elif row.behaviour:
        at["behaviour"].know(f"built-in {category}", [row.behaviour], models)
    elif pack.layer.blank or name in pack.sprites(style):
        return
    elif category in ("monster", "npc"):
        fix = f'Add a key such as behaviour = "{models[0]}", or {style}/sprites/{name}.png.'
        at.note(f"a new {category} acts as a built-in one, or stands still in a look of its own. {fix}")
    else:
        at.note(f"nothing says how it looks. Add a behaviour, or {style}/sprites/{name}.png.")


def _check_tiles(file: KeyChecks, pack: Pack, style: str) -> None:
    builtin, rows = pack.styles[style].tiles, pack.own_tiles(style)
    if len(rows) > TILE_IDS - FIRST_PACK_TILE:
        file.note(f"a style may have {TILE_IDS - FIRST_PACK_TILE} new tiles. Drop some.")
    taken = {*builtin.by_name, *pack.inherited_kinds(style), *pack.rules(style).extra_sprites}
    owners: dict[object, str] = {tile.glyph: name for name, tile in builtin.by_name.items()}
    for name, row in rows.items():
        at = file[name]
        if at.well_named(name) and name in taken:
            fix = f"Rename it; {style}/sprites/{name}.png alone changes the built-in one's look."
            at.note(f"a built-in tile or kind has this name. {fix}")
        if row.like:
            at["like"].know("built-in tile", [row.like], builtin.by_name)
        elif row.flags is None:
            at.note('say how it behaves, with flags = ["solid"] or like = "water".')
        at["flags"].know("flag", row.flags or (), builtin.flags)
        if row.glyph is not None and (row.glyph.isspace() or not row.glyph.isprintable()):
            at["glyph"].note("this would not show on a text map. Pick another character.")
        for key, value in (("glyph", row.glyph), ("id", row.id)):
            if value is not None and owners.setdefault(value, name) != name:
                at[key].note(f"the tile {owners[value]} has this {key}. Pick another.")


def properties_in(pack: Pack, style: str) -> Iterator[tuple[str, Keys, Mapping[str, Any]]]:
    """Each table of entities' properties in the user's files, after its file and keys."""

    def within(file: str, table: Mapping[str, Any], keys: Keys) -> Iterator[tuple[str, Keys, Any]]:
        for key, value in table.items():
            if isinstance(value, Mapping):
                inner = (*keys, key)
                yield from [(file, inner, value)] if key == "properties" else within(file, value, inner)

    for file, table in pack.layer.tables.items():
        if file.startswith(f"{style}/"):
            yield from within(file, table, ())


def _sprite_problems(pack: Pack, style: str) -> Iterator[Diagnostic]:
    known = [*pack.kinds(style), *pack.tiles(style).by_name, *pack.rules(style).extra_sprites]
    files: dict[str, str] = {}
    for file in pack.layer.sprites:
        if file.startswith(f"{style}/"):
            name, path = Path(file).stem, pack.layer.path(file)
            for unknown in unknown_names("tile or kind", [name], known):
                yield Diagnostic(path, 1, 1, f"a sprite is named after what it shows: {unknown.text}")
            if files.setdefault(name, file) != file:
                yield Diagnostic(path, 1, 1, f"{files[name]} is the sprite of {name} too. Keep one.")
