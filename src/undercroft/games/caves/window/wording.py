"""How the cave game's screens speak of a level, a sum and a death."""

from typing import Final

from undercroft.model.level import Level

AREAS: Final = {
    "mines": "THE MINES",
    "jungle": "THE JUNGLE",
    "ice": "THE ICE CAVES",
    "temple": "THE TEMPLE",
    "lair": "OLMEC'S LAIR",
}
#: Any other cause is a creature or a thing that he was "killed by".
DEATHS: Final = {
    "abyss": "LOST IN THE ABYSS",
    "boulder": "FLATTENED BY A BOULDER",
    "crushed": "CRUSHED",
    "explosion": "BLOWN UP",
    "fall": "FELL TOO FAR",
    "ghost": "CAUGHT BY THE GHOST",
    "lava": "BURNED IN LAVA",
    "mantrap": "EATEN BY A MANTRAP",
    "olmec": "CRUSHED BY OLMEC",
    "spears": "RUN THROUGH BY SPEARS",
    "spikes": "IMPALED ON SPIKES",
}


def title_of(level: Level) -> str:
    if level.seed is None:
        return str(level.properties.get("name", "CUSTOM LEVEL"))
    return f"LEVEL {level.depth}: {AREAS.get(level.area, level.area.upper())}"


def credit_of(level: Level) -> str:
    if level.seed is not None:
        return f"SEED {level.seed}"
    author = level.properties.get("author")
    return f"BY {author}" if author else ""


def dollars(money: int) -> str:
    return f"${money:,}"


def death_by(cause: str) -> str:
    name = cause.replace("_", " ").upper()
    return DEATHS.get(cause, f"KILLED BY {'AN' if name[:1] in 'AEIO' else 'A'} {name}")
