"""What a pack may say about caves, and the checks that it must pass to load."""

from collections.abc import Iterable, Iterator
from typing import Final

from undercroft.games.caves.pack.room_files import RoomFile, room_files
from undercroft.games.caves.pack.tables import CaveTables
from undercroft.games.caves.traps import TILES_OF_TRAP
from undercroft.model.frozen import FrozenDict
from undercroft.packs.addition_checks import properties_in
from undercroft.packs.chances import Links
from undercroft.packs.diagnostics import Diagnostic, at_key, complaints_in
from undercroft.packs.pack import Pack
from undercroft.packs.room_files import crowding, problems_in, sound_layouts
from undercroft.packs.rules import PackRules
from undercroft.packs.table_checks import KeyChecks

#: The properties that the game reads as numbers.
FIGURES: Final = ("health", "speed", "damage", "value", "price")
#: A change to one of these can spoil a built-in room.
_UNDER_EVERY_ROOM: Final = frozenset(f"caves/{name}.toml" for name in ("areas", "loot", "slots", "terrain"))


class CavePackRules(PackRules):
    tables = (
        *("areas", "features", "hero", "kinds", "loot", "messages", "rocks"),
        *("shops", "slots", "spawns", "terrain", "tiles"),
    )
    named_entries = FrozenDict(loot=())
    extra_sprites = ("player", "bomb", "boulder", "bullet")
    reserved_kinds = ("web", "final_door", *TILES_OF_TRAP)
    valued_categories = ("treasure",)
    played_properties = (*FIGURES, "holds", "text", "label")
    tile_losses = FrozenDict(
        entrance="nobody starts there", exit="it is no way out", altar="it takes no sacrifice"
    )

    def features(self, pack: Pack, builtin: tuple[str, ...]) -> tuple[str, ...]:
        return (*(() if pack.layer.blank else builtin), *pack.prepared(CaveTables).own_features)

    def problems(self, pack: Pack) -> Iterator[Diagnostic]:
        yield from _kind_problems(pack)
        tables = pack.prepared(CaveTables)
        touches_all = not _UNDER_EVERY_ROOM.isdisjoint((*pack.layer.tables, *pack.layer.replaces))
        own = pack.own_texts("caves/rooms")
        texts = pack.texts("caves/rooms") if touches_all else own
        files = [RoomFile(path, text, tables) for path, text in texts]
        yield from problems_in(files)
        yield from _forced_room_problems(pack, tables)
        yield from crowding(files[len(files) - len(own) :])

    def broken_promises(self, pack: Pack) -> Iterable[Diagnostic]:
        from undercroft.games.caves.pack.promises import broken_promises

        return broken_promises(pack)


def _forced_room_problems(pack: Pack, tables: CaveTables) -> list[Diagnostic]:
    problems: list[Diagnostic] = []
    forced = [("areas", name, area.rooms) for name, area in tables.areas.items() if area.rooms]
    forced += [("features", name, it.rooms) for name, it in tables.own_features.items() if it.rooms]
    layouts = sound_layouts(room_files(pack)) if forced else ()
    known = [layout.name for layout in layouts if layout.kind[0] not in tables.slots]
    for file, name, rooms in forced:
        KeyChecks(problems, f"caves/{file}.toml", name, "rooms").know("room", rooms, known)
    return problems


def _kind_problems(pack: Pack) -> list[Diagnostic]:
    """Sizes and properties that the cave game reads, with a value that it would pass over."""
    problems: list[Diagnostic] = []
    builtin = pack.styles["caves"].kinds
    for category, name, row in pack.own_kinds("caves"):
        model = builtin.get(name) or builtin.get(row.behaviour)
        if row.size not in (None, model.size if model else (1, 1)):
            text = "in caves a kind is as big as its behaviour. Remove the key."
            problems.append(at_key("caves/kinds.toml", (category, name, "size"), text))
    loose = [name for name, kind in pack.kinds("caves").items() if kind.category not in ("trap", "prop")]
    for file, keys, properties in properties_in(pack, "caves"):
        at = KeyChecks(problems, file, *keys)
        for key in FIGURES:
            if isinstance(properties.get(key), str | bool):
                at[key].note("the game reads this as a number. Write one, with no quotes.")
        if "holds" in properties:
            try:
                at["holds"].know("thing to hold", Links(str(properties["holds"])).names, loose)
            except ValueError as error:
                at["holds"].add(complaints_in(error, "."))
    return problems
