"""The dungeon, as the tools see it."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from undercroft.games.dungeon.rules import rules_of_branch
from undercroft.games.dungeon.tiles import DUNGEON_TILES
from undercroft.games.history import DEFAULT_HISTORY
from undercroft.games.packed_style import PackedStyle
from undercroft.games.property_types import PROPERTY_TYPES
from undercroft.model.conventions import Conventions, Footing
from undercroft.model.frozen import FrozenDict
from undercroft.model.game import ReplayableGame
from undercroft.model.level import Level
from undercroft.model.options import Options
from undercroft.model.proof import Proof
from undercroft.model.rating import Rating
from undercroft.model.report import Report
from undercroft.model.rules import Rules
from undercroft.model.run import Run
from undercroft.topdown.moves import Move

if TYPE_CHECKING:
    from undercroft.app.frontend import Frontend
    from undercroft.batch.analysis import Analysis
    from undercroft.games.dungeon.draw.art import DungeonArt
    from undercroft.packs.pack import Pack
    from undercroft.packs.recipe import Recipe
    from undercroft.packs.rules import PackRules
    from undercroft.render.gif import Shot
    from undercroft.render.scenery import Scenery

#: In cells, on a floor that does not say otherwise.
USUAL_VIEW_DISTANCE: Final = 8


class DungeonStyle(PackedStyle):
    name = "dungeon"
    tiles = DUNGEON_TILES
    features = ("chasm", "water", "grass", "dark", "large", "traps", "secrets")
    challenges = ("darkness", "forbidden_runes", "barren_land", "champions", "stronger_bosses")

    # Generating

    options = (
        *("branch", "force", "forbid", "challenges", "history", "size", "rooms", "builder", "painter"),
        *("diagonals", "locks", "graph", "difficulty"),
    )
    history = DEFAULT_HISTORY

    def run(self, seed: int, options: Options, pack: "Pack") -> Run:
        from undercroft.games.dungeon.generate.run import DungeonRun

        return DungeonRun(seed, options, pack)

    # Playing and proving

    rule_choices = FrozenDict(guarded_rooms=tuple(rules_of_branch(0).guarded_rooms.values()))

    def implied_rules(self, level: Level) -> Rules:
        return rules_of_branch(level.branch)

    def prove(self, level: Level) -> Proof:
        from undercroft.games.dungeon.mechanics import MECHANICS
        from undercroft.topdown.prove.prover import prove_floor

        return prove_floor(level, MECHANICS)

    def check(self, level: Level, proof: Proof) -> Report:
        from undercroft.games.dungeon.mechanics import MECHANICS
        from undercroft.topdown.prove.findings import check_floor

        return check_floor(level, MECHANICS, proof)

    def rate(self, level: Level) -> Rating:
        from undercroft.games.dungeon.mechanics import MECHANICS
        from undercroft.topdown.rating import rate_floor

        return rate_floor(level, MECHANICS, self.prove(level))

    # Packs

    data: Path = Path(__file__).parent / "pack" / "data"

    @cached_property
    def pack_rules(self) -> "PackRules":
        from undercroft.games.dungeon.pack.rules import DungeonPackRules

        return DungeonPackRules()

    def __reduce__(self) -> str:
        """A worker gets its own process's one, and so finds the packs that it has prepared."""
        return "DUNGEON"

    # Drawing

    tile_colours = FrozenDict({"vein": 178, "ice": 153, "grass": 70, "vine": 70, "leaves": 70})
    bedrock = ("wall", "decorated_wall")

    @cached_property
    def art(self) -> "DungeonArt":
        from undercroft.games.dungeon.draw.art import DungeonArt

        return DungeonArt(self, self.data.parent / "art")

    def scenery(self, level: Level, reveal: bool) -> "Scenery":
        from undercroft.games.dungeon.draw.scenery import DungeonScenery

        return DungeonScenery(level, self.art, reveal=reveal)

    def place_name(self, level: Level) -> str:
        return "mine" if level.branch else level.area

    def film(self, game: Any, inputs: Sequence[int], levels: Sequence[Level]) -> Iterator["Shot"]:
        from undercroft.games.dungeon.draw.film import shots

        return shots(game, inputs, levels, self.art)

    # Files and replays

    conventions = Conventions(
        first_area="sewers",
        bare="floor",
        unpainted="wall",
        doors={"entrance": ("entrance", "paved_entrance"), "exit": ("exit", "locked_exit", "unlocked_exit")},
        traps=(
            Footing("trap", "*_trap", {"hidden": False}),
            Footing("hidden_trap", "*_trap", {"hidden": True}),
            Footing("spent_trap", "*_trap", {"hidden": False}, is_spent=True),
        ),
        new_properties={"item": {"heap": "loose"}},
        property_types=PROPERTY_TYPES,
    )
    highest_input = int(max(Move))

    def start_game(self, levels: Sequence[Level], **settings: Any) -> ReplayableGame:
        from undercroft.games.dungeon.walk import DungeonWalk, floor_among

        return DungeonWalk(levels[0], floors=partial(floor_among, tuple(levels)))

    # Searches, data sets and environments

    input_type: type[int] = Move

    def analysis(self, recipe: "Recipe") -> "Analysis":
        from undercroft.games.dungeon.analysis import DungeonAnalysis

        return DungeonAnalysis(recipe)

    # The window

    def frontend(self) -> "Frontend":
        from undercroft.games.dungeon.frontend import DungeonFrontend

        return DungeonFrontend()


DUNGEON: Final = DungeonStyle()
