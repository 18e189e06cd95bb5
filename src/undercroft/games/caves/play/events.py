"""What the rules report to whoever draws or sounds the game. Nothing in the rules reads an event."""

from typing import Final, Literal, NamedTuple, get_args


class Event(NamedTuple):
    """Something that happened in the last step, at a point in pixels."""

    name: str
    x: int
    y: int
    #: As a rule, the kind of thing or the name of the tile that it happened to. Of an outcry, its words.
    detail: str = ""


#: An `Event`'s fields as a plain tuple, which is much quicker to make. Most are never read.
EventFields = tuple[str, int, int, str]

#: The type checker holds every `emit` to these, and a test holds each to having a sound.
EventName = Literal[
    # The player
    "jump", "land", "splash", "hurt", "death", "revive", "exit",
    "whip", "lift", "throw", "collect", "equip", "shoot", "teleport",
    # Creatures
    "hit", "kill", "alert", "hop", "spit", "roar", "call", "swallow", "saved", "kiss", "ghost",
    # Things and tiles
    "open", "break", "dig", "fuse", "explosion", "rope", "douse", "drain",
    "trap", "spring", "rumble", "slam", "door", "buy", "outcry", "sacrifice",
    # The screen between levels
    "tally", "level", "win",
]  # fmt: skip
EVENT_NAMES: Final = frozenset(get_args(EventName))
