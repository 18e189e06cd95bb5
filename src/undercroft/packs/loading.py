"""From a folder to a pack that is known to make sense, or to everything that is wrong with it."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeAlias

from undercroft.games.caves.pack.room_files import RoomFile
from undercroft.games.caves.pack.tables import CaveTables
from undercroft.games.dungeon.pack.checks import DungeonChecks
from undercroft.games.dungeon.pack.room_files import PictureFile
from undercroft.games.dungeon.pack.tables import DungeonTables
from undercroft.model.errors import counted
from undercroft.packs.addition_checks import addition_faults, property_faults, sprite_problems
from undercroft.packs.diagnostics import Diagnostic, Fault, TableError, refusal
from undercroft.packs.folder import MANIFEST, Snapshot, folder_named, snapshot
from undercroft.packs.lost_behaviour import lost_behaviour
from undercroft.packs.pack import Pack, pack_of
from undercroft.packs.parsing import MAX_ITEMS, parse
from undercroft.packs.room_files import RoomReader
from undercroft.styles import STYLES

Finding: TypeAlias = Fault | Diagnostic

#: How often faulty keys are set aside to see what lies behind them.
ROUNDS: Final = 30
#: A change to one of these can spoil a built-in room.
_UNDER_EVERY_ROOM: Final = frozenset(f"caves/{name}.toml" for name in ("areas", "loot", "slots", "terrain"))


class Reading(NamedTuple):
    """If there are problems, `pack` is what is left without the faulty keys, and is for inspection only."""

    pack: Pack
    problems: list[Diagnostic]


def load_folder(path: object) -> Pack:
    pack = _load(snapshot(folder_named(path)))
    # Such a pack makes sound levels, and so still opens.
    for problem in pack.prepared(lost_behaviour).problems:
        warnings.warn(str(problem), stacklevel=3)
    return pack


@lru_cache(maxsize=8)
def _load(files: Snapshot) -> Pack:
    pack, problems = read(files)
    if problems:
        raise refusal(problems)
    return pack


def read(files: Snapshot) -> Reading:
    layer, problems = parse(files)
    pack = pack_of(tuple(STYLES.values()), layer)
    for style, check in (("caves", _cave_problems), ("dungeon", _dungeon_problems)):
        if layer.touches(style):
            pack, found = _see_past_faults(pack, check)
            problems += _blame_replaces(Pack(STYLES.values(), layer), style, found)
    return Reading(pack, problems)


def _blame_replaces(pack: Pack, style: str, problems: list[Diagnostic]) -> list[Diagnostic]:
    """One problem in the manifest, in place of all that a replaced table causes in the built-in files."""
    tables = [part for part in pack.layer.replaces if part.startswith(style) and part.endswith(".toml")]
    data = pack.styles[style].data or Path()
    builtin = {each for each in problems if Path(each.path).is_relative_to(data)}
    if not (tables and builtin):
        return problems
    first = min(builtin)
    text = (
        f"the built-in content needs what is left out with {' and '.join(tables)}, in "
        f"{counted(len(builtin), 'place')}. Supply that, or take the table out of `replaces`. The first is "
        f"{style}/{Path(first.path).relative_to(data).as_posix()}:{first.line}: {first.text}"
    )
    return [pack.locate(Fault(MANIFEST, ("replaces",), text)), *(p for p in problems if p not in builtin)]


def _see_past_faults(pack: Pack, check: Callable[[Pack], Iterator[Finding]]) -> Reading:
    """Tables that cannot be read would hide every later problem, so read them again without what is wrong."""
    problems: list[Diagnostic] = []
    dropped: list[Fault] = []
    for _ in range(ROUNDS):
        found: list[Finding] = []
        blocking: tuple[Fault, ...] = ()
        try:
            for finding in check(pack):
                found.append(finding)
        except TableError as error:
            blocking = error.faults
        for finding in (*found, *blocking):
            if isinstance(finding, Diagnostic):
                problems.append(finding)
            elif not any(_follows_from(finding, earlier) for earlier in dropped):
                problems.append(pack.locate(finding))
        layer = pack.layer
        for fault in blocking:
            layer = layer.without(fault.file, fault.keys)
        if layer == pack.layer:
            break
        pack = Pack(STYLES.values(), layer)
        dropped += blocking
    return Reading(pack, problems)


def _follows_from(fault: Fault, earlier: Fault) -> bool:
    """Whether a fault may be only the gap left by setting aside an earlier one."""
    shared = len(fault.keys) - fault.text.startswith(("this key is missing", "no area has"))
    return fault.file == earlier.file and fault.keys[:shared] == earlier.keys[:shared]


def _cave_problems(pack: Pack) -> Iterator[Finding]:
    yield from _addition_problems(pack, "caves")
    yield from property_faults(pack)
    tables = pack.prepared(CaveTables)
    touches_all = not _UNDER_EVERY_ROOM.isdisjoint((*pack.layer.tables, *pack.layer.replaces))
    own = pack.own_texts("caves/rooms")
    texts = pack.texts("caves/rooms") if touches_all else own
    files = [RoomFile(path, text, tables) for path, text in texts]
    yield from (problem for file in files for problem in file.problems)
    yield from _crowding(files[len(files) - len(own) :])


def _dungeon_problems(pack: Pack) -> Iterator[Finding]:
    yield from _addition_problems(pack, "dungeon")
    tables = pack.prepared(DungeonTables)
    files = [PictureFile(path, text, tables) for path, text in pack.own_texts("dungeon/rooms")]
    yield from (problem for file in files for problem in file.problems)
    yield from _crowding(files)
    yield from DungeonChecks(pack, [name for file in files for name in file.titles]).faults


def _addition_problems(pack: Pack, style: str) -> list[Finding]:
    return [*addition_faults(pack, style), *sprite_problems(pack, style)]


def _crowding(files: Sequence[RoomReader[Any]]) -> Iterator[Diagnostic]:
    """Rooms that would silently take another's place, and more rooms than dice can weigh."""
    homes: dict[str, str] = {}
    for file in files:
        for name, line in file.titles.items():
            if homes.setdefault(name, file.path) != file.path:
                yield Diagnostic(
                    file.path, line, 4, f"{homes[name]} has a room called {name!r} too. Rename one."
                )
            if len(homes) > MAX_ITEMS:
                yield Diagnostic(file.path, line, 1, f"a style may have {MAX_ITEMS:,} rooms. Drop some.")
                return
