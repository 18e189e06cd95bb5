"""The player: his body, what he has, and the ways in which he is hurt."""

from typing import TYPE_CHECKING, Final

from msgspec import Struct

from undercroft.games.caves.play.progress import Progress
from undercroft.games.caves.play.thing import Thing
from undercroft.platformer.body import Body
from undercroft.platformer.events import LETHAL
from undercroft.platformer.gear import FALL_BRAKE, GLIDE, GRIP, HIGH_JUMP, THRUST, TRACTION

if TYPE_CHECKING:
    from undercroft.games.caves.play.world import World

#: The equipment that changes how he moves.
GEAR: Final = {
    "spring_shoes": HIGH_JUMP,
    "spike_shoes": TRACTION,
    "gloves": GRIP,
    "cape": GLIDE,
    "parachute": FALL_BRAKE,
    "jetpack": THRUST,
}
INVINCIBLE_STEPS: Final = 30
KNOCK_SPEED: Final = 600
FLUNG_STUN: Final = 60


class Player(Struct):
    body: Body
    progress: Progress
    #: The id of the thing in his hands, or 0.
    held: int = 0
    #: "bomb" or "rope", if he has one ready in place of that.
    tool: str = ""
    #: Steps for which touches pass him by.
    invincible: int = 0
    #: Steps until his arm is free again.
    swing: int = 0
    #: The action buttons of the last step.
    buttons: int = 0
    teetering: int = 0
    #: What threw him, until he hits something.
    thrown_by: str = ""
    #: What killed him. The Ankh may yet undo it.
    killed_by: str = ""

    def __post_init__(self) -> None:
        self.body.gear |= sum(GEAR.get(name, 0) for name in self.progress.equipment)

    @property
    def x(self) -> int:
        return self.body.x

    @property
    def y(self) -> int:
        return self.body.y

    @property
    def bottom(self) -> int:
        """The row of pixels under his soles."""
        return self.body.y + self.body.to_bottom + 1

    @property
    def hand_y(self) -> int:
        """Half a tile above his soles, whatever his height, so that he meets what is on his own floor."""
        return self.bottom - 8

    def ahead(self, pixels: int) -> int:
        """An x this far before his centre, or behind it, and further by as much as he is wide."""
        further = self.body.to_left - 5
        return self.x + self.facing * (pixels + further if pixels > 0 else pixels - further)

    @property
    def facing(self) -> int:
        return self.body.facing

    @property
    def swimming(self) -> bool:
        return self.body.swimming

    @property
    def hearts(self) -> int:
        return self.progress.hearts

    @property
    def bombs(self) -> int:
        return self.progress.bombs

    @property
    def ropes(self) -> int:
        return self.progress.ropes

    @property
    def money(self) -> int:
        return self.progress.money

    @property
    def equipment(self) -> tuple[str, ...]:
        return self.progress.equipment

    def overlaps(self, left: int, top: int, right: int, bottom: int) -> bool:
        body = self.body
        across = body.x + body.to_right >= left and body.x - body.to_left < right
        return across and self.bottom > top and body.y - body.to_top < bottom

    def wears(self, name: str) -> bool:
        return name in self.progress.equipment

    def put_on(self, name: str) -> None:
        if not self.wears(name):
            self.progress.equipment += (name,)
            self.body.gear |= GEAR.get(name, 0)

    def take_off(self, name: str) -> None:
        self.progress.equipment = tuple(worn for worn in self.progress.equipment if worn != name)
        self.body.gear &= ~GEAR.get(name, 0)

    def hurt(self, world: "World", hearts: int, cause: str) -> None:
        """Take hearts, whether or not he is invincible."""
        if hearts <= 0 or self.killed_by or world.ledger.door:
            return
        self.progress.hearts = max(0, self.progress.hearts - hearts)
        world.emit("hurt", self.x, self.y, cause)
        world.spawn("blood", self.x, self.y, -self.facing * 100, -300)
        if not self.progress.hearts:
            self.killed_by = cause

    def kill(self, world: "World", cause: str) -> None:
        self.hurt(world, LETHAL, cause)

    def struck(self, world: "World", by: Thing, direction: int) -> None:
        """A missile, a blast or a trap has hit him."""
        self.hurt(world, by.damage, by.kind)
        self.body.knock(direction * KNOCK_SPEED, -400, by.species.stun)

    def touched(self, world: "World", by: Thing, hearts: int | None = None, stun: int = 0) -> None:
        if not self.invincible:
            self.invincible = INVINCIBLE_STEPS
            self.hurt(world, by.damage if hearts is None else hearts, by.kind)
            away = -1 if self.x < by.x else 1
            self.body.knock(away * KNOCK_SPEED, -400 if stun else self.body.vy, stun)

    def flung(self, world: "World", by: Thing) -> None:
        """He is thrown, and loses a heart when he hits something."""
        if not (self.invincible or self.body.stun):
            self.thrown_by = by.kind
            self.body.knock((-1 if self.x < by.x else 1) * KNOCK_SPEED, -KNOCK_SPEED, FLUNG_STUN)
            world.emit("throw", self.x, self.y, "player")
