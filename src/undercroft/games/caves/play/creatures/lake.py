"""What lives in the water."""

from typing import Final

from undercroft.games.caves.play.creatures.creature import Creature
from undercroft.games.caves.play.creatures.parts import head_for_player, march, near_player, side_of
from undercroft.games.caves.play.species import Blow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import CREATURE, GRAVITY, SWIM, WALK
from undercroft.games.caves.play.world import World
from undercroft.model.frozen import FrozenDict

PIRANHA_PREY: Final = ("caveman", "shopkeeper", "hawkman", "yeti")
BITE_EVERY: Final = 10


class Fish(Creature):
    """Cruises, and homes on a player who swims near. `count` is 1 while it hunts."""

    def act(self, me: Thing, world: World) -> None:
        player = world.player
        if not world.water_at(me.x, me.y):
            world.remove(me)
            world.spawn("fish_bone", me.x, me.y)
        elif player.body.swimming and near_player(me, world, 90):
            me.count = 1
            head_for_player(me, world, me.speed)
        elif me.link:
            self.hunt(me, world)
        elif me.count:
            me.count, me.vx, me.vy = 0, 0, 0
            me.timer, me.facing = world.rng.between(20, 40), world.rng.pick((-1, 1))
        elif not me.timer:
            march(me, me.speed)
            if not me.reload:
                self.look_for_prey(me, world)

    def look_for_prey(self, me: Thing, world: World) -> None:
        """Set `link` to a victim."""
        me.reload = BITE_EVERY

    def hunt(self, me: Thing, world: World) -> None:
        prey = world.find(me.link)
        if prey is None or prey.health <= 0 or not world.water_at(prey.x, prey.y):
            me.link = 0
            return
        me.count = 1
        me.head_for(prey.x, prey.y, me.speed)
        if not me.reload and prey.overlaps(me.left, me.top, me.right, me.bottom):
            me.reload = BITE_EVERY
            prey.behaviour.hit(prey, world, Blow("bite", 1, me.facing))

    def stomped(self, me: Thing, world: World) -> None:
        self.attack(me, world)

    def pose(self, me: Thing) -> str:
        return "attack" if me.count else "swim"


class Piranha(Fish):
    def start(self, me: Thing, world: World) -> None:
        me.facing = world.rng.pick((-1, 1))

    def look_for_prey(self, me: Thing, world: World) -> None:
        super().look_for_prey(me, world)
        for other in world.in_water(CREATURE):
            if other.species.name in PIRANHA_PREY and other.health > 0:
                me.link = other.id
                return


class DeadFish(Fish):
    def start(self, me: Thing, world: World) -> None:
        me.facing = 1


class Megamouth(Creature):
    HEAD = 16
    TURNING, RESTING = 12, 40
    CHARGE_SPEED = 300

    def start(self, me: Thing, world: World) -> None:
        me.mode, me.head, me.facing = "swim", self.HEAD, -1

    def act(self, me: Thing, world: World) -> None:
        if not world.water_at(me.x + me.facing * (me.half_width - self.HEAD // 2), me.y):
            me.motion, me.gravity, me.vx = WALK, GRAVITY, 0
            self.wound(me, world, Blow("bite", 1, 0))
            return
        me.motion, me.gravity = SWIM, 0
        player = world.player
        if me.timer:
            if me.timer == self.RESTING:
                me.mode, me.head, me.facing = "swim", self.HEAD, -me.facing
        elif not player.swimming:
            self.patrol(me, world)
        elif side_of(me, player.x) != me.facing:
            self.turn(me)
        else:
            me.mode = "attack"
            mouth = me.facing * (me.half_width - self.HEAD // 2)
            facing = me.facing
            me.head_for(player.x - mouth, player.y, self.CHARGE_SPEED)
            me.facing = facing

    def patrol(self, me: Thing, world: World) -> None:
        me.mode = "swim"
        me.vy = 100 if world.water_at(me.x, me.bottom + 16) else 0
        me.vx = me.facing * me.speed
        if me.blocked and world.water_at(me.x - me.facing * (me.half_width + 1), me.y):
            self.turn(me)

    def turn(self, me: Thing) -> None:
        me.mode, me.head, me.vx, me.vy = "turn", 0, 0, 0
        me.timer = self.TURNING + self.RESTING

    def stomped(self, me: Thing, world: World) -> None:
        self.attack(me, world)

    def reel(self, me: Thing, world: World, blow: Blow) -> None:
        wounds = (me.health < 20) + (me.health < 10)
        if wounds != me.properties.get("wounds", 0):
            me.properties = FrozenDict(me.properties, wounds=wounds)

    def die(self, me: Thing, world: World) -> None:
        super().die(me, world)
        for _ in range(4):
            across, up = world.rng.between(-300, 300), world.rng.between(100, 200)
            crate = world.spawn("crate", me.x, me.y, across, -up)
            if "holds" in me.properties:
                crate.properties = FrozenDict(holds=me.properties["holds"])
