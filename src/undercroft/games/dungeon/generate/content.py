"""A pack's dungeon tables, read once and arranged for quick use."""

from collections.abc import Mapping

from undercroft.games.dungeon.pack.rows import DungeonArea, Quota
from undercroft.games.dungeon.pack.tables import DungeonTables
from undercroft.games.dungeon.rules import rules_of_branch
from undercroft.model.odds import Odds
from undercroft.model.options import Options
from undercroft.model.rules import Rules
from undercroft.packs.pack import Pack
from undercroft.topdown.tile_tables import TileTables


class Region:
    """An area's table, with what follows from it."""

    def __init__(self, name: str, index: int, area: DungeonArea, fixed_floors: Mapping[int, str]) -> None:
        self.name = name
        self.index = index
        self.area = area
        self.depths = range(area.depths[0], area.depths[1] + 1)
        self.regular_depths = tuple(depth for depth in self.depths if depth not in fixed_floors)
        self.budget = Odds(area.budget)
        self.specials = Odds(area.specials)
        self.tiers = Odds(area.tiers)
        self.traps = Odds(area.traps)
        self.quotas = {kind: it if isinstance(it, Quota) else Quota(it) for kind, it in area.quotas.items()}
        self.mob_decks = [[kind for kind, cards in deck.items() for _ in range(cards)] for deck in area.mobs]


class DungeonContent:
    def __init__(self, pack: Pack) -> None:
        tables = pack.prepared(DungeonTables)
        self.world, self.traps = tables.world, tables.traps
        self.is_blank, self.features, self.exclusions = tables.is_blank, tables.features, tables.exclusions
        self.loot, self.arenas = tables.loot, tables.arenas
        self.glyphs = {tile.glyph: tile.name for tile in pack.tiles("dungeon").by_id.values()}
        self.tiles, self.graphs = pack.tiles("dungeon"), tables.graphs
        self.kinds = pack.kinds("dungeon")
        self.tile_tables = TileTables(pack.tiles("dungeon"))
        areas = sorted(self.world.areas.items(), key=lambda entry: entry[1].depths)
        self.regions = [
            Region(name, index, area, self.world.fixed_floors) for index, (name, area) in enumerate(areas)
        ]
        self.region_at = {depth: region for region in self.regions for depth in region.depths}
        self.depths = tuple(sorted(self.region_at))
        self.regular_depths = tuple(depth for depth in self.depths if depth not in self.world.fixed_floors)
        self.feelings = Odds(self.world.feelings)
        self.first_traps = Odds(self.world.first_floor.traps) if self.world.first_floor else None
        self.mob_forms = {card: Odds(forms) for card, forms in self.world.mobs.forms.items()}
        self.drop_count = Odds(self.loot.drop_count)
        self.heaps = Odds(self.loot.heaps)
        self.categories = [Odds(deck) for deck in self.loot.categories]
        #: By branch. The built-in rooms and the mine are made by code, and bring their rules with them.
        self.rules = [
            (Rules() if self.is_blank else rules_of_branch(branch)).__replace__(money=self.world.money)
            for branch in (0, 1)
        ]
        self.tables = {name: Odds(table) for name, table in self.loot.tables.items()}

    def options_at(self, depth: int, options: Options) -> Options:
        """The options, with what the pack says of a depth or its area where they say nothing."""
        sources = [self.world.floors.get(depth), self.region_at[depth].area, self.world]
        rows = [row for row in sources if row is not None]
        if next((row.diagonals for row in rows if row.diagonals is not None), True) is False:
            options = options.__replace__(diagonals=False)
        row = next((row for row in rows if row.graph or row.locks is not None), None)
        if row is None or options.graph or options.locks or options.builder:
            return options
        return options.__replace__(graph=self.graphs.get(row.graph), locks=row.locks or 0)

    def region_below(self, region: Region) -> Region:
        return self.regions[min(region.index + 1, len(self.regions) - 1)]
