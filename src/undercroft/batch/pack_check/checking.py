"""Run every check on a pack's folder."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from undercroft.batch.pack_check.misspelt import misspelt_properties
from undercroft.batch.pack_check.trials import try_generating
from undercroft.batch.pack_check.unused import unused
from undercroft.games.caves.generate.content import CaveContent
from undercroft.games.caves.pack.promises import Bench, broken_promises
from undercroft.games.caves.pack.room_files import RoomFile, read_layouts, room_files, sound_layouts
from undercroft.games.caves.pack.tables import CaveTables
from undercroft.games.dungeon.pack.promises import unjoined_doors
from undercroft.games.dungeon.pack.room_files import PictureFile
from undercroft.games.dungeon.pack.tables import DungeonTables
from undercroft.model.errors import UndercroftError
from undercroft.packs.diagnostics import Diagnostic, Fault, TableError
from undercroft.packs.folder import folder_named, is_content, snapshot, unused_file_message, walk
from undercroft.packs.loading import read
from undercroft.packs.lost_behaviour import lost_behaviour
from undercroft.packs.pack import Pack, builtin_pack
from undercroft.platformer.generate.rows import Layout
from undercroft.render.sprites import ART
from undercroft.styles import STYLES
from undercroft.topdown.tile_tables import TileTables


class Report(NamedTuple):
    pack: Pack
    problems: list[Diagnostic]
    #: What neither the pack nor the rules use, though a user's Python might.
    notes: list[Diagnostic]
    #: How many levels were made and proved. None are while the pack cannot be loaded.
    levels: int


def check_pack(path: object) -> Report:
    folder = folder_named(path)
    pack, problems = read(snapshot(folder))
    can_be_loaded = not problems
    problems += _strays(pack, folder)
    for file, text in pack.own_texts("caves/rooms") + pack.own_texts("dungeon/rooms"):
        if not re.search(r"^[ \t]*==\s", text, re.MULTILINE):
            problems.append(
                Diagnostic(file, 1, 1, "this file holds no room. Start one with a line such as: == hall")
            )
    for style, check in (("caves", _cave_problems), ("dungeon", _dungeon_problems)):
        # Tables that cannot be read at all have been reported already.
        with suppress(TableError):
            problems += check(pack) if pack.layer.touches(style) else ()
    levels = 0
    for style in filter(pack.layer.touches, STYLES) if can_be_loaded else ():
        made, failures = try_generating(pack, style)
        levels += made
        problems += failures
    notes = [*unused(pack), *misspelt_properties(pack)] if can_be_loaded else []
    with suppress(TableError):
        lost = lost_behaviour(pack)
        problems += lost.problems
        notes = sorted(notes + lost.notes)
    return Report(pack, sorted(set(problems)), notes, levels)


def _strays(pack: Pack, folder: str) -> Iterator[Diagnostic]:
    for entry in walk(folder):
        path, twin = Path(folder, entry.file), _builtin_art(pack, entry.file)
        if entry.obstacle:
            yield Diagnostic(str(path), 1, 1, entry.obstacle)
        elif not is_content(entry.file):
            # An untouched copy of the built-in art asks for no change, so none is lost.
            with suppress(OSError):
                if twin.stat().st_size == entry.size and twin.read_bytes() == path.read_bytes():
                    continue
            yield Diagnostic(str(path), 1, 1, unused_file_message(entry.file))


def _builtin_art(pack: Pack, file: str) -> Path:
    """A copy of the whole built-in content has the art in `<style>/art`, or else all together in `art`."""
    within = file.removeprefix("art/")
    return pack.builtin_path(file) or pack.builtin_path(within.replace("/", "/art/", 1)) or ART / within


def _cave_problems(pack: Pack) -> Iterator[Diagnostic]:
    tables = pack.prepared(CaveTables)
    yield from map(pack.locate, _idle_rolls(pack, tables))
    files = [RoomFile(path, text, tables) for path, text in pack.own_texts("caves/rooms")]
    content = CaveContent(pack, sound_layouts(room_files(pack)))
    builtin = {layout.name: layout for layout in builtin_pack().prepared(read_layouts)}
    for file in files:
        for name, layout in file.layouts.items():
            title = Diagnostic(file.path, file.titles[name], 4, "")
            old = builtin.get(name)
            if old and not pack.layer.replaces and layout.weight and not _stands_in(layout, old):
                text = (
                    f"{name!r} would take the place of a built-in {old.kind[0]} of {old.area[0]}. Rename it."
                )
                yield title._replace(text=text)
            try:
                yield from _layout_problems(content, layout, title)
            except TableError as error:
                yield from map(pack.locate, error.faults)
            except UndercroftError as error:
                yield title._replace(text=f"{name} cannot be painted. {error}")


def _stands_in(new: Layout, old: Layout) -> bool:
    return bool(set(new.kind) & set(old.kind) and set(new.area) & set(old.area))


def _layout_problems(content: CaveContent, layout: Layout, title: Diagnostic) -> Iterator[Diagnostic]:
    if not layout.weight or layout.at_most == 0:
        return
    tables = content.tables
    shut_out = False
    for depth, area in tables.area_at.items():
        for theme in layout.area:
            tags = frozenset(layout.when) | ({theme} - tables.areas.keys())
            is_there = theme in tags or theme in tables.lineage(area)
            if (
                is_there
                and layout.depths[0] <= depth <= layout.depths[1]
                and tags <= tables.odds[depth].keys()
            ):
                bench = Bench(content, depth, tags, layout)
                if bench.is_drawn():
                    yield from broken_promises(bench)
                    return
                shut_out = True
    why = (
        "exclusive rooms, or those of a feature, shut it out. Add `exclusive: yes`"
        if shut_out
        else "no level has its `area`, `depths` and `when` together. Widen them"
    )
    yield title._replace(text=f"{layout.name} can never be drawn: {why}, or give it `weight: 0`.")


def _idle_rolls(pack: Pack, tables: CaveTables) -> Iterator[Fault]:
    for name in pack.layer.tables.get("caves/spawns.toml", ()):
        roll = tables.rolls[name]
        if roll.areas and not any(
            roll.depths[0] <= depth <= roll.depths[1]
            and set(roll.areas) & set(tables.lineage(area))
            and set(roll.when) <= tables.odds[depth].keys() - roll.unless
            for depth, area in tables.area_at.items()
        ):
            text = "no level has its areas, depths and features together. Widen them, or write areas = []."
            yield Fault("caves/spawns.toml", (name,), text)


def _dungeon_problems(pack: Pack) -> Iterator[Diagnostic]:
    tables = pack.prepared(DungeonTables)
    terrain, world = TileTables(tables.tiles), tables.world
    floors = [
        (name, depth)
        for name, area in world.areas.items()
        for depth in range(area.depths[0], area.depths[1] + 1)
        if depth not in world.fixed_floors
    ]
    for path, text in pack.own_texts("dungeon/rooms"):
        file = PictureFile(path, text, tables)
        for name, picture in file.layouts.items():
            yield from unjoined_doors(picture, terrain)
            # The first floor has no secret rooms.
            shallowest = 2 if picture.spec.role == "secret" else 1
            if not any(depth >= shallowest and picture.spec.belongs(area, depth) for area, depth in floors):
                why = "no floor that could hold it has its `area` and `depths` together. Widen them."
                yield Diagnostic(path, file.titles[name], 4, f"{name} can never be drawn: {why}")
