"""The rules of a cave that states none, such as one in version 1 of the format."""

from collections.abc import Iterable, Mapping
from typing import Final

from undercroft.model.level import Level
from undercroft.model.rules import Rules

_TREASURE_GRADES: Final = {"mines": 0, "jungle": 1, "ice": 2, "temple": 3, "lair": 4}
#: The properties that the .lvl reader writes, by which its levels are recognised in other formats.
_LVL_HEADER: Final = ("author", "music", "hearts", "bombs", "ropes", "next")
#: Past this level, a player who ever has the Hedjet must have found it already.
LAST_MOAI_DEPTH: Final = 12


def treasure_grade(lineage: Iterable[str]) -> int:
    """That of the first built-in area among an area and those that it is like."""
    return next((_TREASURE_GRADES[area] for area in lineage if area in _TREASURE_GRADES), 0)


def implied_rules(level: Level) -> Rules:
    """The fingerprints and replays of stored levels depend on every line of this, so it never changes."""
    generated, boss = level.seed is not None, level.area == "lair"
    history = level.options.get("history")
    history = history if isinstance(history, Mapping) else {}
    crowned = history.get("hedjet") and (level.depth > LAST_MOAI_DEPTH or "HEDJET" in str(level.messages))
    return Rules(
        classic=not generated and all(name in level.properties for name in _LVL_HEADER),
        boss=boss,
        timed=generated and level.depth != 1 and not boss,
        threats_wait=generated and level.generator >= 2,
        lay_trap_tiles="pack" not in level.options,
        treasure_grade=treasure_grade([level.area]),
        equipment=("hedjet",) if crowned else (),
        wanted=bool(history.get("wanted")),
        numbered=generated,
    )
