"""What a pack may say about caves, and the checks that it must pass to load."""

from collections.abc import Iterable, Iterator
from typing import Final

from undercroft.games.caves.pack.room_files import RoomFile
from undercroft.games.caves.pack.tables import CaveTables
from undercroft.games.caves.traps import TILES_OF_TRAP
from undercroft.model.frozen import FrozenDict
from undercroft.packs.addition_checks import properties_in
from undercroft.packs.chances import Links
from undercroft.packs.diagnostics import Diagnostic, at_key, complaints_in, unknown_names
from undercroft.packs.pack import Pack
from undercroft.packs.room_files import crowding
from undercroft.packs.rules import PackRules

#: The properties that the game reads as numbers.
FIGURES: Final = ("health", "speed", "damage", "value", "price")
#: A change to one of these can spoil a built-in room.
_UNDER_EVERY_ROOM: Final = frozenset(f"caves/{name}.toml" for name in ("areas", "loot", "slots", "terrain"))


class CavePackRules(PackRules):
    tables = (
        *("areas", "features", "kinds", "loot", "messages", "rocks"),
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

    def problems(self, pack: Pack) -> Iterator[Diagnostic]:
        yield from _size_problems(pack)
        yield from _property_problems(pack)
        tables = pack.prepared(CaveTables)
        touches_all = not _UNDER_EVERY_ROOM.isdisjoint((*pack.layer.tables, *pack.layer.replaces))
        own = pack.own_texts("caves/rooms")
        texts = pack.texts("caves/rooms") if touches_all else own
        files = [RoomFile(path, text, tables) for path, text in texts]
        yield from (problem for file in files for problem in file.problems)
        yield from crowding(files[len(files) - len(own) :])

    def broken_promises(self, pack: Pack) -> Iterable[Diagnostic]:
        from undercroft.games.caves.pack.promises import broken_promises

        return broken_promises(pack)


def _size_problems(pack: Pack) -> Iterator[Diagnostic]:
    file, builtin = "caves/kinds.toml", pack.styles["caves"].kinds
    for category, name, row in pack.own_kinds("caves"):
        model = builtin.get(name) or builtin.get(row.behaviour)
        if row.size not in (None, model.size if model else (1, 1)):
            text = "in caves a kind is as big as its behaviour. Remove the key."
            yield at_key(file, (category, name, "size"), text)


def _property_problems(pack: Pack) -> Iterator[Diagnostic]:
    """Properties that the cave game reads, with a value that it would pass over."""
    loose = [name for name, kind in pack.kinds("caves").items() if kind.category not in ("trap", "prop")]
    for file, keys, properties in properties_in(pack, "caves"):
        for key in FIGURES:
            if isinstance(properties.get(key), str | bool):
                yield at_key(
                    file, (*keys, key), "the game reads this as a number. Write one, with no quotes."
                )
        if "holds" in properties:
            try:
                names = Links(str(properties["holds"])).names
            except ValueError as error:
                yield complaints_in(error, ".")[0].under(file, (*keys, "holds"))
            else:
                yield from unknown_names("thing to hold", names, loose, file, (*keys, "holds"))
