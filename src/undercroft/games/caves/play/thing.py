"""One monster, item, trap or the like in play: all of its state, and none of its rules."""

from math import isqrt
from typing import Any

from undercroft.games.caves.play.species import Species
from undercroft.games.caves.play.traits import CREATURE, PIXEL
from undercroft.model.frozen import EMPTY
from undercroft.model.parts import Properties
from undercroft.platformer.terrain import Box


class Thing:
    """Placed by its centre. `left` and `top` are pixels inside its box; `right` and `bottom` just outside.

    Things refer to one another by `id`, never directly, so that each can be copied by itself.
    """

    def __init__(self, species: Species, number: int, x: int, y: int) -> None:
        self.begin(species, number, x, y)

    def begin(self, species: Species, number: int, x: int, y: int) -> None:
        """All of the constructor, which compiled code can call with no objects made of its arguments."""
        self.species = species
        self.behaviour, self.act = species.behaviour, species.act
        figures = species.figures
        #: Whether to call its `act`. One that has nothing to do may clear this until it is next lifted,
        #: which only saves time.
        self.acts, self.hooks = bool(figures[0]), figures[1]
        self.id = number
        #: Its species' name, or that of the pack's kind that it stands for.
        self.kind = species.name
        self.properties: Properties = EMPTY
        #: The solid that it carries about, if it is one.
        self.box: Box | None = None
        self.x = self.home_x = x
        self.y = self.home_y = y
        self.vx = self.vy = 0
        self.rest_x = self.rest_y = PIXEL // 2
        self.facing = 1

        # Its species' figures, which a behaviour or the level may change for this one alone.
        self.half_width, self.half_height, self.role = figures[2], figures[3], figures[4]
        self.motion, self.gravity, self.minds, self.wake = figures[5], figures[6], figures[7], figures[8]
        self.health, self.speed, self.damage = figures[9], figures[10], figures[11]
        #: If not 0, only a strip this wide at its front can touch or be touched.
        self.head = 0

        # What it met in its last move: the side on which a wall stopped it, and the speed of any collision.
        self.blocked = self.impact = 0
        self.grounded = False
        #: Where it was last found to lie still, and the terrain's revision then. This only saves time.
        self.settled_x = self.settled_y = self.settled_at = -1
        #: Its number and rank in an agent's observations, once it has been in one. This only saves time.
        self.shown_as = self.shown_rank = -1
        #: Its glow, and its age when that was asked for. This only saves time.
        self.glow_radius = self.glow_handicap = self.glow_reach = self.glow_age = -1

        # For its behaviour's own use. `timer` and `reload` run down by themselves while it is awake.
        self.mode = ""
        self.timer = self.reload = self.count = self.link = self.age = 0

        #: Runs down only while it lies still.
        self.stun = 0
        #: Steps until it feels another blow.
        self.guard = 0
        #: Steps until it can hurt the player, or be collected by him.
        self.grace = 0
        #: What it costs, and the id of the shop that it belongs to.
        self.price = self.owner = 0
        self.held = self.buried = self.gone = False

    @property
    def left(self) -> int:
        return self.x - self.half_width

    @property
    def right(self) -> int:
        return self.x + self.half_width

    @property
    def top(self) -> int:
        return self.y - self.half_height

    @property
    def bottom(self) -> int:
        return self.y + self.half_height

    def is_limp(self) -> bool:
        """Whether it is a creature that is stunned or dead."""
        return self.role == CREATURE and (self.stun > 0 or self.health <= 0)

    def overlaps(self, left: int, top: int, right: int, bottom: int) -> bool:
        if bottom <= self.y - self.half_height or top >= self.y + self.half_height:
            return False
        near_side, far_side = self.x - self.half_width, self.x + self.half_width
        if self.head and self.facing > 0:
            near_side = far_side - self.head
        elif self.head:
            far_side = near_side + self.head
        return right > near_side and left < far_side

    def near(self, x: int, y: int, reach: int) -> bool:
        across, down = abs(x - self.x), abs(y - self.y)
        return across < reach and down < reach and across * across + down * down < reach * reach

    def head_for(self, x: int, y: int, speed: int) -> None:
        """Set its speed straight towards a point."""
        across, down = x - self.x, y - self.y
        length = isqrt(across * across + down * down) or 1
        self.vx = abs(across) * speed // length * (1 if across > 0 else -1)
        self.vy = abs(down) * speed // length * (1 if down > 0 else -1)
        if across:
            self.facing = 1 if across > 0 else -1

    def __getstate__(self) -> tuple[Any, ...]:
        return (
            (self.species, self.id, self.kind, self.properties, self.box),
            (
                self.x,
                self.y,
                self.home_x,
                self.home_y,
                self.vx,
                self.vy,
                self.rest_x,
                self.rest_y,
                self.facing,
            ),
            (self.half_width, self.half_height, self.role, self.motion, self.gravity, self.minds, self.wake),
            (self.health, self.speed, self.damage, self.head, self.blocked, self.impact, self.grounded),
            (self.mode, self.timer, self.reload, self.count, self.link, self.age, self.stun, self.guard),
            (self.grace, self.price, self.owner, self.held, self.buried, self.gone),
        )

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        identity, place, build, vigour, mind, standing = state
        self.species, self.id, self.kind, self.properties, self.box = identity
        self.x, self.y, self.home_x, self.home_y, self.vx, self.vy, self.rest_x, self.rest_y, self.facing = (
            place
        )
        self.half_width, self.half_height, self.role, self.motion, self.gravity, self.minds, self.wake = build
        self.health, self.speed, self.damage, self.head, self.blocked, self.impact, self.grounded = vigour
        self.mode, self.timer, self.reload, self.count, self.link, self.age, self.stun, self.guard = mind
        self.grace, self.price, self.owner, self.held, self.buried, self.gone = standing

    def __reduce__(self) -> tuple[Any, ...]:
        return Thing, (self.species, self.id, self.x, self.y), self.__getstate__()

    def copy(self) -> "Thing":
        """It shares its `box`, which belongs to the terrain and is copied with that."""
        twin = Thing.__new__(Thing)
        # Field by field: a search copies every thing at each state that it saves.
        twin.species, twin.id, twin.kind = self.species, self.id, self.kind
        twin.behaviour, twin.act, twin.acts, twin.hooks = self.behaviour, self.act, self.acts, self.hooks
        twin.properties, twin.box = self.properties, self.box
        twin.x, twin.y, twin.home_x, twin.home_y = self.x, self.y, self.home_x, self.home_y
        twin.vx, twin.vy, twin.facing = self.vx, self.vy, self.facing
        twin.rest_x, twin.rest_y = self.rest_x, self.rest_y
        twin.half_width, twin.half_height, twin.role = self.half_width, self.half_height, self.role
        twin.motion, twin.gravity, twin.minds, twin.wake = self.motion, self.gravity, self.minds, self.wake
        twin.health, twin.speed, twin.damage, twin.head = self.health, self.speed, self.damage, self.head
        twin.blocked, twin.impact, twin.grounded = self.blocked, self.impact, self.grounded
        twin.settled_x, twin.settled_y, twin.settled_at = self.settled_x, self.settled_y, self.settled_at
        twin.shown_as = twin.shown_rank = twin.glow_age = -1
        twin.mode, twin.timer, twin.reload, twin.count = self.mode, self.timer, self.reload, self.count
        twin.link, twin.age, twin.stun, twin.guard = self.link, self.age, self.stun, self.guard
        twin.grace, twin.price, twin.owner = self.grace, self.price, self.owner
        twin.held, twin.buried, twin.gone = self.held, self.buried, self.gone
        return twin
