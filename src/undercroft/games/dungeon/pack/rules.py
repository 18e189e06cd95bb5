"""What a pack may say about the dungeon, and the checks that it must pass to load."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Final

from undercroft.games.dungeon.pack.checks import DungeonChecks
from undercroft.games.dungeon.pack.room_files import picture_files
from undercroft.games.dungeon.pack.tables import AREAS, ARENAS, GRAPHS, DungeonTables
from undercroft.model.errors import UndercroftError
from undercroft.model.frozen import EMPTY, FrozenDict
from undercroft.model.level import Level
from undercroft.model.room_graph import room_graph
from undercroft.packs.diagnostics import Diagnostic
from undercroft.packs.pack import Pack
from undercroft.packs.room_files import crowding, meaningful_lines, problems_in
from undercroft.packs.rules import PackRules

_SOLVING_POTIONS: Final = ("invisibility", "haste", "purity", "frost", "liquid_flame", "levitation")


class DungeonPackRules(PackRules):
    tables = ("areas", "arenas", "features", "graphs", "kinds", "loot", "rooms", "tiles", "traps")
    named_entries = FrozenDict(loot=("tables",))
    extra_sprites = (
        *("hero", "hero_step", "heap_chest", "heap_locked_chest", "heap_crystal_chest"),
        *("heap_skeleton", "heap_tomb", "heap_remains"),
    )
    reserved_kinds = ("iron_key", "golden_key", "crystal_key", "amulet", "dark_gold", "boss_gate")
    grouped_categories = ("item",)
    tile_losses = FrozenDict(
        **dict.fromkeys(("locked_door", "crystal_door"), "no key opens it"),
        **dict.fromkeys(("gate", "locked_exit"), "it never opens"),
        **dict.fromkeys(("exit", "unlocked_exit", "entrance", "paved_entrance"), "it is no stairway"),
        branch_stairs="it is no stairway",
        hidden_door="no search finds it",
        trap="it never goes off, and nobody can step on it",
        hidden_trap="it never goes off",
        magical_fire="no potion puts it out",
    )
    lesser_tile_losses = FrozenDict(
        door="it does not swing open as he passes", high_grass="it is not trodden flat"
    )
    behaviour_losses = FrozenDict(
        {f"potion_{name}": "it gets nobody past a hazard" for name in _SOLVING_POTIONS},
        gold="it buys nothing",
    )
    group_losses = FrozenDict(
        key="it opens nothing, unless a link in graphs.toml names it", gold="it buys nothing"
    )

    def branches(self, pack: Pack) -> tuple[int, ...]:
        return (1,) if pack.prepared(DungeonTables).world.mine else ()

    def features(self, pack: Pack, builtin: tuple[str, ...]) -> tuple[str, ...]:
        tables = pack.prepared(DungeonTables)
        kept = [name for name in builtin if name in tables.world.feelings or not tables.is_blank]
        return (*kept, *tables.features)

    def problems(self, pack: Pack) -> Iterator[Diagnostic]:
        files = picture_files(pack)
        yield from problems_in(files)
        yield from crowding(files)
        yield from DungeonChecks(pack, [name for file in files for name in file.titles]).problems

    def kinds_in_use(self, pack: Pack) -> Collection[str]:
        graphs = pack.tables(GRAPHS).values()
        with suppress(UndercroftError):
            named = {key for table in graphs for key in room_graph(table).key_kinds()}
            world = pack.prepared(DungeonTables).world
            return {*named, *world.keys, world.money}
        return ()

    def broken_promises(self, pack: Pack) -> Iterable[Diagnostic]:
        from undercroft.games.dungeon.pack.promises import broken_promises

        return broken_promises(pack)

    def glyphs_drawn(self, pack: Pack) -> str:
        lines = [line for _, text in pack.own_texts("dungeon/rooms") for _, line in meaningful_lines(text)]
        return "".join(line for line in lines if " " not in line) + pack.layer.texts.get(ARENAS, "")

    def complete(self, pack: Pack, level: Level) -> Level:
        look = _look_of(pack, level.area)
        return level.__replace__(properties=FrozenDict(level.properties, look=look)) if look else level


def _look_of(pack: Pack, area: str) -> str:
    """The built-in area whose art an area has, if the pack says."""
    own = pack.layer.tables.get(AREAS, EMPTY).get("areas", EMPTY)
    row = own.get(area, EMPTY)
    while not row.get("decor") and (like := row.get("like")):
        row = own.get(like, EMPTY)
        if like in pack.builtin_tables(AREAS)["areas"] and not row.get("like"):
            return str(like)
    return str(row.get("decor", "")).removesuffix("plain")
