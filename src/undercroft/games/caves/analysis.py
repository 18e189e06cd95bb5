"""What searches and statistics know of caves."""

from collections.abc import Collection
from typing import Final

from undercroft.batch.analysis import Analysis
from undercroft.games.caves import metrics
from undercroft.games.caves.generate.run import CaveRun
from undercroft.games.caves.generate.schedule import with_held
from undercroft.games.caves.pack.room_files import ROOM_KINDS, read_layouts
from undercroft.games.caves.pack.tables import CaveTables
from undercroft.model.frozen import FrozenDict

#: The features that lie behind a door, and the field of `History` that takes it.
DOORS: Final = {"black_market": "hidden_door", "city_of_gold": "gold_door"}
ROLES: Final = (
    *("start", "exit", "corridor", "drop", "landing", "side", "shop", "altar", "idol", "snake_pit"),
    *("lake", "lake_bed", "megamouth", "moai", "alien_ship", "sacrifice_pit", "statue", "gallery", "bastion"),
)


class CaveAnalysis(Analysis):
    properties = FrozenDict(
        **dict.fromkeys(("price", "value", "kiss"), 0),
        **dict.fromkeys(("buried", "lit", "asleep", "prize", "angry", "sceptre", "worships"), False),
        **dict.fromkeys(("facing", "shop", "trap"), ""),
    )
    choices = FrozenDict(facing=("left", "right"))
    hints = FrozenDict(
        {name: f"{name} lies behind a door: set {door} in the history." for name, door in DOORS.items()}
    )
    group = staticmethod(metrics.group)
    metrics = staticmethod(metrics.metrics)

    def areas(self) -> Collection[str]:
        return self.recipe.pack.tables("caves/areas.toml")

    def rooms(self) -> Collection[str]:
        shops = self.recipe.pack.prepared(CaveTables).shops
        # A shop goes by what it sells, and every other room by its picture's name.
        named = set(ROOM_KINDS) - {"market_shop", *(shop.room for shop in shops.values())}
        layouts = self.recipe.pack.prepared(read_layouts)
        return [*ROLES, *shops, *(layout.name for layout in layouts if named.intersection(layout.kind))]

    def possible_features(self, run: CaveRun, depth: int) -> Collection[str]:
        depth_odds = run.schedule.by_depth[depth - 1]
        shut = {feature for feature, door in DOORS.items() if not getattr(run.options.history, door)}
        possible = (depth_odds.chances.keys() - shut) | depth_odds.forced
        possible |= run.schedule.tables.own_features.keys()
        return with_held(possible)
