"""What a kind of thing is: a row of figures, and a behaviour.

Behaviours hold no state. All that changes is in the `Thing`, so a game is copied, pickled and fingerprinted
without knowing any of them. Speeds are in hundredths of a pixel a step.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Final, Literal, NamedTuple

from msgspec import Struct

from undercroft.games.caves.play.traits import (
    FIXED,
    GLOWS,
    ON_COLLIDE,
    ON_GLOW,
    ON_HURTLE,
    ON_LIE,
    ON_START,
    ON_TOUCH,
    ON_UNDERMINED,
    SCENERY,
    STILL,
)

if TYPE_CHECKING:
    from undercroft.games.caves.play.thing import Thing
    from undercroft.games.caves.play.world import World

Means = Literal[
    "whip", "blade", "stomp", "thrown", "arrow", "bullet", "blast", "spear", "wave", "fire", "bite"
]
_HOOKS: Final = {
    "start": ON_START,
    "collide": ON_COLLIDE,
    "lie": ON_LIE,
    "hurtle": ON_HURTLE,
    "touch": ON_TOUCH,
    "undermined": ON_UNDERMINED,
    "glow": ON_GLOW,
}


class Blow(Struct, frozen=True, gc=False):
    means: Means
    damage: int
    #: The way that it pushes: -1 for left, 1 for right.
    direction: int


class Glow(NamedTuple):
    radius: int
    #: How much farther than it is the light counts against the darkness, or None if it does not count.
    handicap: int | None = None
    #: The distance at which it stops counting.
    reach: int = 200


class Behaviour:
    """Everything that can happen to a thing. By default, nothing comes of any of it."""

    def start(self, me: "Thing", world: "World") -> None:
        """It has come into the level."""

    def act(self, me: "Thing", world: "World") -> None:
        """A step has passed, in which it was awake and has moved."""

    def collide(self, me: "Thing", world: "World") -> None:
        """In place of `act`, for what has none: it has run into something, at the speed of its `impact`."""

    def lie(self, me: "Thing", world: "World") -> None:
        """As `act`, for a creature that is stunned or dead."""

    def hurtle(self, me: "Thing", world: "World") -> None:
        """It is tumbling fast enough to hurt."""

    def meet(self, me: "Thing", world: "World", hazard: int) -> None:
        """Its centre is in one of the hazards that it minds."""

    def touch(self, me: "Thing", world: "World") -> None:
        """The player overlaps it."""

    def hit(self, me: "Thing", world: "World", blow: Blow) -> bool:
        """Take a blow. False if the blow passes it by."""
        return False

    def lift(self, me: "Thing", world: "World") -> None:
        """The player has picked it up."""

    def use(self, me: "Thing", world: "World") -> bool:
        """The player attacks with it in his hands. False to have him throw it."""
        return False

    def thrown(self, me: "Thing", world: "World") -> None:
        """It has left the player's hands."""

    def open(self, me: "Thing", world: "World") -> bool:
        """The player presses up and attack over it. False if it does not open."""
        return False

    def pay(self, me: "Thing", world: "World") -> None:
        """The player presses pay over it."""

    def deliver(self, me: "Thing", world: "World") -> None:
        """The player has carried it to a way out."""

    def carried_in(self, me: "Thing", world: "World") -> None:
        """The player has brought it from the level before."""

    def undermined(self, me: "Thing", world: "World", column: int, row: int) -> None:
        """A tile under it, or next to it, has been destroyed."""

    def unearth(self, me: "Thing", world: "World") -> None:
        """The tile that it was buried in has gone."""

    def pose(self, me: "Thing") -> str:
        return me.mode or "idle"

    def glow(self, me: "Thing") -> Glow | None:
        return me.species.glow


@dataclass(frozen=True, eq=False)
class Species:
    name: str
    behaviour: Behaviour
    _: KW_ONLY
    category: str = "prop"
    role: int = SCENERY
    #: Its box, in pixels. Both sides are even.
    size: tuple[int, int] = (16, 16)
    #: Where in its cells a level puts it.
    anchor: Literal["floor", "ceiling", "middle"] = "floor"
    motion: int = STILL
    gravity: int = 0
    #: The hazards that it is told of.
    minds: int = 0
    #: How far outside the view it still runs.
    wake: int = 16
    weight: int = FIXED
    health: int = 1
    speed: int = 0
    #: The hearts that it takes from the player.
    damage: int = 0
    #: The steps for which a blow stuns it, or for which a missile stuns the player.
    stun: int = 0
    #: The steps after a blow by hand or foot in which it feels no other.
    pause: int = 0
    immune: tuple[Means, ...] = ()
    bleeds: bool = False
    leaves_body: bool = False
    drops: tuple[str, ...] = ()
    #: What Kali gives for it, alive and dead.
    favour: tuple[int, int] = (0, 0)
    glow: Glow | None = None
    #: Whether a peaceful game leaves it out.
    hostile: bool = False
    #: Whether there is anything to draw.
    visible: bool = True

    @cached_property
    def acts(self) -> bool:
        return self._overrides("act")

    @cached_property
    def act(self) -> "Callable[[Thing, World], None]":
        """Its behaviour's, bound once and not at every step."""
        return self.behaviour.act

    @cached_property
    def figures(self) -> tuple[int, ...]:
        """What each of its things starts with, in the order in which `Thing` takes them."""
        hooks = sum(bit for name, bit in _HOOKS.items() if self._overrides(name)) | GLOWS * bool(self.glow)
        build = self.size[0] // 2, self.size[1] // 2, self.role, self.motion, self.gravity, self.minds
        return self.acts, hooks, *build, self.wake, self.health, self.speed, self.damage

    def _overrides(self, hook: str) -> bool:
        return getattr(type(self.behaviour), hook) is not getattr(Behaviour, hook)
