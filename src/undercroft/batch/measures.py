"""The numbers that a search can compare and a data set records."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Final

from undercroft.batch.analysis import Analysis
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import Entity
from undercroft.model.proof import Proof

#: The categories of what the player picks up.
TAKEABLE: Final = ("item", "treasure")


class MeasuredLevel:
    """A level under measurement. It is proved only if a measure needs that, and then once."""

    def __init__(self, level: Level, analysis: Analysis) -> None:
        self.level = level
        self.analysis = analysis

    @cached_property
    def proof(self) -> Proof:
        return self.analysis.recipe.style.prove(self.level)

    @cached_property
    def difficulty(self) -> float:
        """It is too dear to be among the `MEASURES`, which every data set records."""
        return self.analysis.recipe.style.rate(self.level).score

    def proof_steps(self) -> int | None:
        return len(self.proof.inputs) if self.proof.status == "finishable" else None

    def walk(self) -> int | None:
        return self.analysis.walk(self.level, lambda: self.proof)

    def monsters(self) -> int:
        return sum(entity.category == "monster" for entity in self.level.entities)

    def loot(self) -> int:
        """The base worth of all that can be had without paying."""
        return sum(
            self._worth(entity)
            for entity in self.level.entities
            if entity.category in TAKEABLE and "price" not in entity.properties
        )

    def _worth(self, entity: Entity) -> int:
        kind = self.analysis.kinds.get(entity.kind)
        value = entity.properties.get("value", kind.value if kind else 0)
        quantity = entity.properties.get("quantity", 1)
        return value * quantity if isinstance(value, int) and isinstance(quantity, int) else 0


#: None stands for a measure that a level lacks, such as the walk on a floor with no exit.
MEASURES: Final[Mapping[str, Callable[[MeasuredLevel], int | None]]] = FrozenDict(
    width=lambda measured: measured.level.width,
    height=lambda measured: measured.level.height,
    rooms=lambda measured: len(measured.level.rooms),
    monsters=MeasuredLevel.monsters,
    loot=MeasuredLevel.loot,
    walk=MeasuredLevel.walk,
    proof_steps=MeasuredLevel.proof_steps,
)
