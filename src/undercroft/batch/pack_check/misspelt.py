"""Properties whose names are nearly those that the rules read. A pack may have any others that it likes."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Final

from undercroft.batch.analysis import analysis_of
from undercroft.packs.addition_checks import FIGURES, properties_in
from undercroft.packs.diagnostics import Diagnostic, Fault
from undercroft.packs.pack import Pack, builtin_pack
from undercroft.packs.recipe import Recipe

_ALSO_READ: Final = {"caves": (*FIGURES, "holds", "text", "label")}
#: As alike as two names of five letters that differ in one.
_LIKENESS: Final = 0.8


def misspelt_properties(pack: Pack) -> Iterator[Diagnostic]:
    for style in pack.styles:
        read = (*analysis_of(Recipe(pack.styles[style])).properties, *_ALSO_READ.get(style, ()))
        known = {*read, *(name for kind in builtin_pack().kinds(style).values() for name in kind.properties)}
        for file, table in pack.layer.tables.items():
            for keys, properties in properties_in(table, ()) if file.startswith(f"{style}/") else ():
                for name in properties.keys() - known:
                    for meant in get_close_matches(name.lower(), read, 1, _LIKENESS):
                        text = f"the rules do not read this property. Did you mean {meant!r}?"
                        yield pack.locate(Fault(file, (*keys, name), text))
