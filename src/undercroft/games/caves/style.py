"""The caves, as the tools see them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from undercroft.games.caves.buttons import Button
from undercroft.games.caves.rules import implied_rules
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.games.caves.traps import LOWER_HALVES, TRAP_TILES
from undercroft.games.history import DEFAULT_HISTORY
from undercroft.games.packed_style import PackedStyle
from undercroft.games.property_types import PROPERTY_TYPES
from undercroft.model.conventions import Conventions, FileFormat, Footing
from undercroft.model.frozen import FrozenDict
from undercroft.model.game import Game, ReplayableGame
from undercroft.model.level import Level
from undercroft.model.options import Options
from undercroft.model.proof import Proof
from undercroft.model.rating import Rating
from undercroft.model.report import Report
from undercroft.model.rules import Rules
from undercroft.model.run import Run

if TYPE_CHECKING:
    from undercroft.app.frontend import Frontend
    from undercroft.batch.analysis import Analysis
    from undercroft.games.caves.draw.art import CaveArt
    from undercroft.packs.pack import Pack
    from undercroft.packs.recipe import Recipe
    from undercroft.packs.rules import PackRules
    from undercroft.render.gif import Shot
    from undercroft.render.scenery import Scenery


class CaveStyle(PackedStyle):
    name = "caves"
    tiles = CAVE_TILES
    features = (
        "dark",
        "flooded",
        "graveyard",
        "snake_pit",
        "black_market",
        "moai",
        "alien_ship",
        "yeti_lair",
        "sacrifice_pit",
        "city_of_gold",
        "shop",
        "altar",
        "idol",
    )

    # Generating

    options = ("force", "forbid", "history", "size", "direction", "hero", "difficulty")
    history = DEFAULT_HISTORY

    def run(self, seed: int, options: Options, pack: "Pack") -> Run:
        from undercroft.games.caves.generate.run import CaveRun

        return CaveRun(seed, options, pack)

    # Playing and proving

    takes_hero = True
    # A proof's inputs are for a player with no gear, so he may start only with what shows him things.
    rule_choices = FrozenDict(equipment=("hedjet", "udjat_eye", "spectacles", "compass"))

    @cached_property
    def pack(self) -> "Pack":
        """The built-in content, which every game is handed."""
        from undercroft.packs.pack import builtin_pack

        return builtin_pack(self)

    def implied_rules(self, level: Level) -> Rules:
        return implied_rules(level)

    def prove(self, level: Level) -> Proof:
        from undercroft.games.caves.prove import prove_cave

        return prove_cave(level)

    def prove_live(self, level: Level, game: Game | None, budget: int | None) -> Proof:
        from undercroft.games.caves.live.proofs import prove_live

        return prove_live(level, game, budget)

    def check(self, level: Level, proof: Proof) -> Report:
        from undercroft.games.caves.check import check_cave

        return check_cave(level, proof)

    def rate(self, level: Level) -> Rating:
        from undercroft.games.caves.difficulty.rating import rate_cave

        return rate_cave(level)

    # Packs

    data: Path = Path(__file__).parent / "pack" / "data"

    @cached_property
    def pack_rules(self) -> "PackRules":
        from undercroft.games.caves.pack.rules import CavePackRules

        return CavePackRules()

    def __reduce__(self) -> str:
        """A worker gets its own process's one, and so finds the packs that it has prepared."""
        return "CAVES"

    # Drawing

    tile_colours = FrozenDict({"vein": 178, "ice": 153, "grass": 70, "vine": 70, "leaves": 70})
    shows_darkness = True
    film_scale = 2

    @cached_property
    def art(self) -> "CaveArt":
        from undercroft.games.caves.draw.art import CaveArt

        return CaveArt(self, self.data.parent / "art")

    def scenery(self, level: Level, reveal: bool) -> "Scenery":
        from undercroft.games.caves.draw.scenery import CaveScenery

        return CaveScenery(level, self.art, reveal=reveal)

    def film(self, game: Any, inputs: Sequence[int], levels: Sequence[Level]) -> Iterator["Shot"]:
        from undercroft.games.caves.draw.film import shots

        return shots(game, inputs, self.art)

    # Files and replays

    conventions = Conventions(
        first_area="mines",
        traps=tuple(
            Footing(tile, it.kind, {"facing": it.facing} if it.facing else {}, LOWER_HALVES.get(it.kind, ""))
            for tile, it in TRAP_TILES.items()
            if not it.is_lower_half
        ),
        property_types=PROPERTY_TYPES,
        formats=(FileFormat("lvl", ".lvl", f"{__package__}.lvl.file:read", f"{__package__}.lvl.file:write"),),
    )
    highest_input = sum(map(int, Button))
    steps_per_write = 30
    bare_inputs = sum(map(int, Button)) - int(Button.BOMB | Button.ROPE | Button.ITEM | Button.PAY)

    def chain_faults(self, level: Level, file: Path, visited: set[Path]) -> list[str]:
        from undercroft.games.caves.lvl.chain import chain_faults

        # Someone's own map may have a `next` that means something to their game.
        return [] if level.rules.goal else chain_faults(level, file, visited)

    def start_game(self, levels: Sequence[Level], **settings: Any) -> ReplayableGame:
        from undercroft.games.caves.play.game import CaveGame
        from undercroft.games.caves.play.platform_game import PlatformGame
        from undercroft.games.caves.play.sources import Recorded

        if settings.pop("bare", False):
            return PlatformGame(levels[0])
        return CaveGame(levels[0], source=Recorded(tuple(levels[1:])), **settings)

    # Searches, data sets and environments

    input_type: type[int] = Button

    def analysis(self, recipe: "Recipe") -> "Analysis":
        from undercroft.games.caves.analysis import CaveAnalysis

        return CaveAnalysis(recipe)

    # The window

    def frontend(self) -> "Frontend":
        from undercroft.games.caves.frontend import CaveFrontend

        return CaveFrontend()


CAVES: Final = CaveStyle()
