"""What the tools ask of a style of level. Each game has one, and so may another package."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from undercroft.model.conventions import Conventions
from undercroft.model.errors import UndercroftError
from undercroft.model.frozen import EMPTY
from undercroft.model.game import Game, ReplayableGame
from undercroft.model.level import Level
from undercroft.model.options import Options
from undercroft.model.proof import Proof
from undercroft.model.rating import Rating
from undercroft.model.report import Report
from undercroft.model.rules import Rules
from undercroft.model.run import Run
from undercroft.model.tiles import TileSet

if TYPE_CHECKING:
    from undercroft.app.frontend import Frontend
    from undercroft.batch.analysis import Analysis
    from undercroft.packs.kinds import Kind
    from undercroft.packs.pack import Pack
    from undercroft.packs.recipe import Recipe
    from undercroft.packs.rules import PackRules
    from undercroft.render.gif import Shot
    from undercroft.render.scenery import Scenery


class Style(Protocol):
    """Its methods import what they need when called, so that no job pays for another's start-up."""

    name: str
    tiles: TileSet
    features: tuple[str, ...] = ()
    challenges: tuple[str, ...] = ()

    def __hash__(self) -> int:
        """What is worked out for a style is cached under it."""
        return hash(self.name)

    # Generating

    #: The fields of `Options` that `run` reads. Any other is refused.
    options: tuple[str, ...] = ()
    #: What the default player has done, if that bears on its levels. It has a `record` method.
    history: Any = None

    def run(self, seed: int, options: Options, pack: "Pack") -> Run: ...

    # Playing and proving

    #: By rule, the only words that it may hold, where another would make play and proof disagree.
    rule_choices: Mapping[str, tuple[str, ...]] = EMPTY

    #: Whether its levels can be played by a `Hero`.
    takes_hero: bool = False

    def implied_rules(self, level: Level) -> Rules:
        """The rules of a level that states none, from its other fields. Fingerprints depend on the answer."""
        return Rules()

    def prove(self, level: Level) -> Proof: ...

    def check(self, level: Level, proof: Proof) -> Report:
        """What else there is to say of a level that has this proof."""
        return Report(proof=proof, start=level.entrance, complete=False)

    def rate(self, level: Level) -> Rating:
        raise UndercroftError(f"The style {self.name} cannot rate its levels. Prove or check them instead.")

    def prove_live(self, level: Level, game: Game | None, budget: int | None) -> Proof:
        """Search for inputs that win in this game, or else in its own with the monsters alive."""
        raise UndercroftError(
            f"A {self.name} level has no live proof: that is for side-view ones. Leave out monsters and game."
        )

    # Packs

    #: The folder of its built-in tables and `rooms/`, laid out as its folder in a user's pack is.
    data: Path | None = None

    @property
    def kinds(self) -> "Mapping[str, Kind]":
        """Its built-in kinds of entity, by name."""
        return {}

    @property
    def pack_rules(self) -> "PackRules | None":
        """What a pack may give it besides kinds, tiles and sprites, and how that is checked."""
        return None

    # Drawing

    #: In a text map, the terminal's colour (of 256) for a tile with this word in its name or flags.
    tile_colours: Mapping[str, int] = EMPTY
    #: Tiles that a text map leaves blank where they touch nothing else, so that the rooms stand out.
    bedrock: tuple[str, ...] = ()
    #: Whether its scenery's `as_seen` can differ from the plain picture.
    shows_darkness: bool = False
    #: How many times life size a replay's film is, unless told otherwise.
    film_scale: int = 1

    def scenery(self, level: Level, reveal: bool) -> "Scenery | None":
        """The level's art, with its secrets shown if `reveal`. With none, it is drawn in plain tiles."""
        return None

    def place_name(self, level: Level) -> str:
        """What a caption calls the level's place."""
        return level.area

    def film(self, game: Any, inputs: Sequence[int], levels: Sequence[Level]) -> Iterator["Shot"]:
        """Play these inputs in one of its own games, which will meet these levels, and draw what happens."""
        raise UndercroftError(f"A {self.name} game cannot be filmed. Draw its level with a proof instead.")

    # Files and replays

    conventions: Conventions = Conventions()
    #: A step's input is a number from 0 to this.
    highest_input: int = 255
    #: How many steps a recorder gathers before it writes. A game of turns can wait for ever for its next.
    steps_per_write: int = 1

    #: The bits of an input that count in a game of terrain and movement alone, if it has one.
    bare_inputs: int = 0

    def chain_faults(self, level: Level, file: Path, visited: set[Path]) -> list[str]:
        """What is wrong with the files that a level leads on to, save those `visited`, to which it adds."""
        return []

    def start_game(self, levels: Sequence[Level], **settings: Any) -> ReplayableGame:
        """A new game on the first level, which meets the rest. It ignores settings that it lacks."""
        raise UndercroftError(f"The style {self.name} has no game. Prove or draw its levels instead.")

    # Searches, data sets and environments

    #: What an input is outside a file, such as an enum.
    input_type: type[int] = int

    def analysis(self, recipe: "Recipe") -> "Analysis | None":
        """What it adds to a search's words, foresees of a run and measures of a level, if anything."""
        return None

    # The window

    def frontend(self) -> "Frontend":
        raise UndercroftError(f"The {self.name} style has no window. Draw its levels as pictures instead.")


#: What a reader of files is handed. Asked for a name that it lacks, it raises an `UndercroftError`.
Styles = Mapping[str, Style]
