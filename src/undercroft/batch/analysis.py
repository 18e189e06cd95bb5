"""What searches, statistics and data sets ask of a style, beyond what any level or run can tell."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from undercroft.model.frozen import EMPTY
from undercroft.model.level import Level
from undercroft.model.parts import Scalar
from undercroft.model.proof import Proof
from undercroft.packs.recipe import Recipe


class LockedItems(NamedTuple):
    """What a level makes the player choose between."""

    keys: int
    #: By an entity's index, the locks that must be opened to have it, if there are any.
    before: Mapping[int, frozenset[int]]


class Analysis:
    """Of one recipe's levels. The defaults foresee nothing, so a search builds every level to test it.

    A `run` is one that the recipe made, and so of the style's own class.
    """

    #: The properties that the generator gives entities, each with what stands for it where it is absent.
    properties: Mapping[str, Scalar] = EMPTY
    #: The values of those text properties whose values are fixed.
    choices: Mapping[str, Sequence[str]] = EMPTY
    #: By a name in a condition that no seed can meet, what the user may have overlooked.
    hints: Mapping[str, str] = EMPTY

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.kinds = recipe.pack.kinds(recipe.style.name)

    def areas(self) -> Collection[str]:
        run = self.recipe.run(0)
        return dict.fromkeys(map(run.area, run.depths))

    def rooms(self) -> Collection[str]:
        """Roles and kinds."""
        return ()

    def possible_features(self, run: Any, depth: int) -> Collection[str]:
        """Whatever the seed."""
        return self.recipe.features

    def foreseen(self, run: Any, depth: int) -> tuple[Collection[str], frozenset[str]]:
        """The kinds of room, and of entity, that are at this depth only if its plan lists them."""
        return (), frozenset()

    def planned_rooms(self, run: Any, depth: int) -> Sequence[str]:
        return ()

    def planned_items(self, run: Any, depth: int) -> Sequence[Collection[str]]:
        return ()

    def locked_items(self, level: Level) -> LockedItems:
        return LockedItems(0, {})

    def walk(self, level: Level, prove: Callable[[], Proof]) -> int | None:
        """Tiles from the entrance to the exit."""
        return len(proof.route) - 1 if (proof := prove()).status == "finishable" else None

    def group(self, level: Level) -> str:
        """The column that it counts in, in a table of statistics."""
        return level.area

    def metrics(self, level: Level) -> dict[str, float]:
        """The rows of that table."""
        return {"width": level.width, "height": level.height, "entities": len(level.entities)}


def analysis_of(recipe: Recipe) -> Analysis:
    return recipe.style.analysis(recipe) or Analysis(recipe)
