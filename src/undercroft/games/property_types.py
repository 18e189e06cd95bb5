"""The types of the properties that the two games read. A stored level's fingerprint depends on them."""

from typing import Final

from undercroft.model.frozen import FrozenDict

PROPERTY_TYPES: Final[FrozenDict[str, type]] = FrozenDict(
    dict.fromkeys(("price", "quantity", "level", "tier", "hearts", "bombs", "ropes", "view_distance"), int),
    **dict.fromkeys(("health", "damage", "value", "kiss"), int),
    **dict.fromkeys(("hidden", "buried", "lit", "asleep", "angry", "cursed", "enchanted", "prize"), bool),
    spends=bool,
    speed=float,
)
