"""The names that an expression may use. A pack and a user's rooms add theirs."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Final

from undercroft.games.dungeon.pack.rows import HEAPS
from undercroft.model.parts import Scalar
from undercroft.packs.recipe import Recipe
from undercroft.styles import STYLES

#: The properties that the generators give entities, each with what stands for it where it is absent.
PROPERTIES: Final[Mapping[str, Mapping[str, Scalar]]] = {
    "dungeon": {
        **dict.fromkeys(("level", "tier", "price"), 0),
        "quantity": 1,
        **dict.fromkeys(("cursed", "enchanted", "hidden", "spent", "buried"), False),
        **dict.fromkeys(("heap", "solves", "weapon", "boss"), ""),
    },
    "caves": {
        **dict.fromkeys(("price", "value", "kiss"), 0),
        **dict.fromkeys(("buried", "lit", "asleep", "prize", "angry", "sceptre", "worships"), False),
        **dict.fromkeys(("facing", "shop", "trap"), ""),
    },
}
#: The values of those text properties whose values are fixed.
CHOICES: Final = {
    "heap": HEAPS,
    "facing": ("left", "right"),
}
ROLES: Final = {
    "dungeon": ("standard", "connection", "special", "secret"),
    "caves": (
        *("start", "exit", "corridor", "drop", "landing", "side", "shop", "altar", "idol", "snake_pit"),
        *("lake", "lake_bed", "megamouth", "moai", "alien_ship", "sacrifice_pit", "statue", "gallery"),
        "bastion",
    ),
}


class Vocabulary:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        style, pack = recipe.style.name, recipe.pack
        self.features = STYLES[style].features
        self.tiles = pack.tiles(style).by_name
        areas = pack.tables(f"{style}/areas.toml")
        self.areas = tuple(areas["areas"] if style == "dungeon" else areas)
        #: For each kind, group and category of entity, the kinds that it stands for.
        self.things: dict[str, set[str]] = {}
        self.properties = dict(PROPERTIES[style])
        for kind in pack.kinds(style).values():
            for name in filter(None, (kind.name, kind.group, kind.category)):
                self.things.setdefault(name, set()).add(kind.name)
            for name, value in kind.properties.items():
                self.properties.setdefault(name, type(value)())

    @cached_property
    def rooms(self) -> Collection[str]:
        """Kinds and roles. They are slow to read, and most expressions do without."""
        kinds = self._dungeon_rooms() if self._recipe.style.name == "dungeon" else self._cave_rooms()
        return dict.fromkeys([*ROLES[self._recipe.style.name], *kinds])

    def _dungeon_rooms(self) -> Collection[str]:
        from undercroft.games.dungeon.generate.run import DungeonRun

        run = self._recipe.run(0)
        assert isinstance(run, DungeonRun)
        return run.workshop.catalogue.specs

    def _cave_rooms(self) -> Collection[str]:
        from undercroft.games.caves.pack.room_files import ROOM_KINDS, read_layouts
        from undercroft.games.caves.pack.tables import CaveTables

        shops = self._recipe.pack.prepared(CaveTables).shops
        # A shop goes by what it sells, and every other room by its picture's name.
        named = set(ROOM_KINDS) - {"market_shop", *(shop.room for shop in shops.values())}
        layouts = self._recipe.pack.prepared(read_layouts)
        return [*shops, *(layout.name for layout in layouts if named.intersection(layout.kind))]
