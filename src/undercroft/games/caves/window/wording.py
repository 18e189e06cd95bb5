"""How the cave game's screens speak of a level, a sum and a death."""

from undercroft.games.caves.window.theme import TABLES
from undercroft.model.level import Level
from undercroft.model.proof import Proof


def title_of(level: Level) -> str:
    if level.seed is None:
        return str(level.properties.get("name", "CUSTOM LEVEL"))
    return f"LEVEL {level.depth}: {TABLES['areas'].get(level.area, level.area.upper())}"


def credit_of(level: Level) -> str:
    if level.seed is not None:
        return f"SEED {level.seed}"
    author = level.properties.get("author")
    return f"BY {author}" if author else ""


def reason_of(proof: Proof) -> str:
    return f"{proof.reason[:1].upper()}{proof.reason[1:]}."


def dollars(money: int) -> str:
    return f"${money:,}"


def place_of(rank: int) -> str:
    return "YOUR BEST SCORE!" if rank == 1 else f"NO. {rank} OF YOUR BEST"


def death_by(cause: str) -> str:
    name = cause.replace("_", " ").upper()
    return str(TABLES["deaths"].get(cause, f"KILLED BY {'AN' if name[:1] in 'AEIO' else 'A'} {name}"))
