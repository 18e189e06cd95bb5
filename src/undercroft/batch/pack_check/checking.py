"""Run every check on a pack's folder."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import to_builtins

from undercroft.batch.pack_check.trials import try_generating
from undercroft.batch.pack_check.unused import misspelt_properties, unused
from undercroft.model.frozen import FrozenDict
from undercroft.model.hero import Hero
from undercroft.model.style import Style
from undercroft.packs.diagnostics import Diagnostic, PackError
from undercroft.packs.folder import folder_named, is_content, snapshot, unused_file_message, walk
from undercroft.packs.loading import read
from undercroft.packs.lost_behaviour import lost_behaviour, lost_looks
from undercroft.packs.pack import Pack
from undercroft.render.sprites import ART


class Report(NamedTuple):
    pack: Pack
    problems: list[Diagnostic]
    #: What neither the pack nor the rules use, though a user's Python might.
    notes: list[Diagnostic]
    #: How many levels were made and proved. None are while the pack cannot be loaded.
    levels: int


def check_pack(path: object, styles: tuple[Style, ...], hero: Hero | None = None) -> Report:
    """With a `hero`, it is checked as if he were its own."""
    folder = folder_named(path)
    pack, problems = read(snapshot(folder, styles), styles)
    pack = pack if hero is None else _with_hero(pack, hero)
    can_be_loaded = not problems
    problems += _strays(pack, folder)
    notes: list[Diagnostic] = []
    levels = 0
    for style in filter(pack.layer.touches, pack.styles):
        for file, text in pack.own_texts(f"{style}/rooms"):
            if not re.search(r"^[ \t]*==\s", text, re.MULTILINE):
                fix = "Start one with a line such as: == hall"
                problems.append(Diagnostic(file, 1, 1, f"this file holds no room. {fix}"))
        # Tables that cannot be read at all have been reported already.
        with suppress(PackError):
            problems += pack.rules(style).broken_promises(pack)
        with suppress(PackError):
            problems += lost_behaviour(pack, style)
            notes += lost_looks(pack, style)
        if can_be_loaded:
            made, failures = try_generating(pack, style)
            levels += made
            problems += failures
            notes += [*unused(pack, style), *misspelt_properties(pack, style)]
    return Report(pack, sorted({*map(pack.locate, problems)}), sorted(map(pack.locate, notes)), levels)


def _with_hero(pack: Pack, hero: Hero) -> Pack:
    files = {
        f"{name}/hero.toml": to_builtins(hero) for name, style in pack.styles.items() if style.takes_hero
    }
    return Pack(
        pack.styles.values(), pack.layer.__replace__(tables=FrozenDict({**pack.layer.tables, **files}))
    )


def _strays(pack: Pack, folder: str) -> Iterator[Diagnostic]:
    styles = tuple(pack.styles.values())
    for entry in walk(folder):
        path, twin = Path(folder, entry.file), _builtin_art(pack, entry.file)
        if entry.obstacle:
            yield Diagnostic(str(path), 1, 1, entry.obstacle)
        elif not is_content(entry.file, styles):
            # An untouched copy of the built-in art asks for no change, so none is lost.
            with suppress(OSError):
                if twin.stat().st_size == entry.size and twin.read_bytes() == path.read_bytes():
                    continue
            yield Diagnostic(str(path), 1, 1, unused_file_message(entry.file, styles))


def _builtin_art(pack: Pack, file: str) -> Path:
    """What a file in a pack's `art/` would be a copy of."""
    style, _, rest = file.removeprefix("art/").partition("/")
    data = pack.styles[style].data if style in pack.styles else None
    return data.with_name("art") / rest if data else ART / style / rest
