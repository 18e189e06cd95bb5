"""What a pack writes and nothing reads. A user's Python might, so these are only notes."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Final

from undercroft.batch.analysis import analysis_of
from undercroft.packs.addition_checks import properties_in
from undercroft.packs.diagnostics import Diagnostic, at_key
from undercroft.packs.pack import Pack
from undercroft.packs.recipe import Recipe
from undercroft.packs.room_files import meaningful_lines

#: As alike as two names of five letters that differ in one.
_LIKENESS: Final = 0.8


def unused(pack: Pack, style: str) -> Iterator[Diagnostic]:
    tables = [table for file, table in pack.layer.tables.items() if file.startswith(f"{style}/")]
    rooms = [line for _, text in pack.own_texts(f"{style}/rooms") for _, line in meaningful_lines(text)]
    words = Counter(re.findall(r"\w+", "\n".join([repr(tables), *rooms])))
    drawn = pack.rules(style).glyphs_drawn(pack)
    for file, keys in _own_names(pack, style):
        tile = pack.tiles(style).by_name.get(keys[-1])
        if words[keys[-1]] == 1 and not (tile and tile.glyph in drawn):
            yield at_key(file, keys, "no room or table names this, so it never turns up.")


def _own_names(pack: Pack, style: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The file and keys of each tile, kind and named entry that is not built in."""
    categories = [("kinds", (category,)) for category in pack.layer.tables.get(f"{style}/kinds.toml", ())]
    for name, keys in (("tiles", ()), *categories, *pack.rules(style).named_entries.items()):
        file = f"{style}/{name}.toml"
        own, builtin = pack.layer.tables.get(file, {}), pack.builtin_tables(file)
        for key in keys:
            own, builtin = own.get(key, {}), builtin.get(key, {})
        yield from ((file, (*keys, key)) for key in own if key not in builtin)


def misspelt_properties(pack: Pack, style: str) -> Iterator[Diagnostic]:
    """Those whose names are nearly one that the rules read. A pack may have any others that it likes."""
    read = [*analysis_of(Recipe(pack.styles[style])).properties, *pack.rules(style).played_properties]
    known = {*read, *(name for kind in pack.styles[style].kinds.values() for name in kind.properties)}
    for file, keys, properties in properties_in(pack, style):
        for name in properties.keys() - known:
            for meant in get_close_matches(name.lower(), read, 1, _LIKENESS):
                text = f"the rules do not read this property. Did you mean {meant!r}?"
                yield at_key(file, (*keys, name), text)
