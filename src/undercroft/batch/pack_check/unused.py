"""What a pack defines and never uses."""

import re
from collections import Counter
from collections.abc import Iterator

from undercroft.packs.diagnostics import Diagnostic, Fault
from undercroft.packs.pack import Pack, builtin_pack
from undercroft.packs.room_files import meaningful_lines
from undercroft.styles import STYLES


def unused(pack: Pack) -> Iterator[Diagnostic]:
    for style in STYLES:
        texts = {file: text for file, text in pack.layer.texts.items() if file.startswith(f"{style}/")}
        words = Counter(re.findall(r"\w+", repr([pack.layer.tables.get(file) for file in texts])))
        rooms = [line for _, text in pack.own_texts(f"{style}/rooms") for _, line in meaningful_lines(text)]
        words.update(re.findall(r"\w+", "\n".join(rooms)))
        drawn = "".join(line for line in rooms if " " not in line) + texts.get("dungeon/arenas.toml", "")
        for file, keys in _own_names(pack, style):
            tile = pack.tiles(style).by_name.get(keys[-1])
            if words[keys[-1]] == 1 and not (style == "dungeon" and tile and tile.glyph in drawn):
                yield pack.locate(Fault(file, keys, "no room or table names this, so it never turns up."))


def _own_names(pack: Pack, style: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The file and keys of each tile, kind and loot table that is not built in."""
    for name in ("tiles", "kinds", "loot"):
        file = f"{style}/{name}.toml"
        own, builtin = pack.layer.tables.get(file, {}), builtin_pack().tables(file)
        groups = list(own) if name == "kinds" else ["tables"] if file == "dungeon/loot.toml" else []
        for group in groups:
            yield from (
                (file, (group, key)) for key in own.get(group, ()) if key not in builtin.get(group, ())
            )
        if not groups:
            yield from ((file, (key,)) for key in own if key not in builtin)
