# cython: nonecheck=True
"""The player: his body, what he has, and the ways in which he is hurt."""

from typing import TYPE_CHECKING, Any, Final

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
#: All that a player is, in the order of his arguments.
FIELDS: Final = (
    *("body", "progress", "held", "tool", "invincible", "swing", "buttons", "teetering"),
    *("thrown_by", "killed_by"),
)


class Player:
    def __init__(
        self,
        body: Body,
        progress: Progress,
        held: int = 0,
        tool: str = "",
        invincible: int = 0,
        swing: int = 0,
        buttons: int = 0,
        teetering: int = 0,
        thrown_by: str = "",
        killed_by: str = "",
    ) -> None:
        self.body = body
        self.progress = progress
        #: The id of the thing in his hands, or 0.
        self.held = held
        #: "bomb" or "rope", if he has one ready in place of that.
        self.tool = tool
        #: Steps for which touches pass him by.
        self.invincible = invincible
        #: Steps until his arm is free again.
        self.swing = swing
        #: The action buttons of the last step.
        self.buttons = buttons
        self.teetering = teetering
        #: What threw him, until he hits something.
        self.thrown_by = thrown_by
        #: What killed him. The Ankh may yet undo it.
        self.killed_by = killed_by

    def state(self) -> tuple[Any, ...]:
        """The values of `FIELDS`."""
        counts = self.invincible, self.swing, self.buttons, self.teetering
        return self.body, self.progress, self.held, self.tool, *counts, self.thrown_by, self.killed_by

    def copy(self) -> "Player":
        return Player(self.body.copy(), self.progress.copy(), *self.state()[2:])

    def __reduce__(self) -> tuple[Any, ...]:
        return Player, self.state()

    def __repr__(self) -> str:
        return f"<Player at ({self.x}, {self.y}) with {self.hearts} hearts>"

    def dress(self) -> None:
        """Give his body the gear of all that he wears."""
        for name in self.progress.equipment:
            self.body.gear |= GEAR.get(name, 0)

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

    def hand_y(self) -> int:
        """Half a tile above his soles, whatever his height, so that he meets what is on his own floor."""
        return self.body.y + self.body.to_bottom - 7

    def ahead(self, pixels: int) -> int:
        """An x this far before his centre, or behind it, and further by as much as he is wide."""
        further = self.body.to_left - 5
        return self.body.x + self.body.facing * (pixels + further if pixels > 0 else pixels - further)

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
        return across and body.y + body.to_bottom >= top and body.y - body.to_top < bottom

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
