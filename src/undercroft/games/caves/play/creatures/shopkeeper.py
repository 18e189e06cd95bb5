"""The shopkeeper, who is calm, on guard or attacking. His trade is in `fixtures.shops`."""

from typing import Final

from undercroft.games.caves.play.creatures.creature import Creature
from undercroft.games.caves.play.creatures.parts import at_edge, chase, face_player, faces_player
from undercroft.games.caves.play.crime import ACCIDENTS, close_shop, commit_crime, enrage_keepers
from undercroft.games.caves.play.items.item import scatter
from undercroft.games.caves.play.items.missiles import fire_bullets
from undercroft.games.caves.play.species import Blow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import ITEM
from undercroft.games.caves.play.world import World

STUN_BY_MEANS: Final = {"stomp": 5, "thrown": 0, "arrow": 0, "blade": 0, "bite": 0}
TURN_EVERY: Final = 20
FIRE_EVERY: Final = 30


class Shopkeeper(Creature):
    """`count` is 1 while he has his shotgun."""

    thick_skulled = flings = True

    def start(self, me: Thing, world: World) -> None:
        me.mode, me.count = "guard", 1

    def act(self, me: Thing, world: World) -> None:
        if me.mode == "calm":
            self.mind_the_shop(me, world)
        elif me.mode == "guard":
            self.keep_watch(me, world)
        else:
            self.hunt(me, world)

    def mind_the_shop(self, me: Thing, world: World) -> None:
        face_player(me, world)
        held = world.held()
        distance = abs(world.player.x - me.x)
        follows = held is not None and held.price > 0 and held.owner == me.link and distance > 24
        me.vx = me.facing * min(me.speed, distance * 5) if follows and not at_edge(me, world) else 0

    def keep_watch(self, me: Thing, world: World) -> None:
        player = world.player
        if (me.near(player.x, player.y, 64) and player.y < me.y + 16) or abs(player.x - me.x) < 4:
            me.mode = "attack"
            world.emit("alert", me.x, me.y, me.kind)
        elif not me.timer:
            me.facing, me.timer, me.reload = -me.facing, world.rng.between(20, 50), 4
        me.vx = me.facing * 100 if me.reload and not at_edge(me, world) else 0

    def hunt(self, me: Thing, world: World) -> None:
        player = world.player
        if me.blocked and me.grounded and (me.timer or player.y >= me.y + 16):
            me.facing = -me.blocked
            me.blocked = 0
        elif not me.timer and abs(player.y - me.y) < 32:
            face_player(me, world)
            me.timer = 0 if me.blocked else TURN_EVERY
        chase(me, world, me.speed, world.rng.between(700, 800))
        if not me.count:
            self.take_up_gun(me, world)
        elif not me.reload and faces_player(me, world, 96, 32):
            me.reload = FIRE_EVERY
            fire_bullets(world, me, me.id, 6)

    def take_up_gun(self, me: Thing, world: World) -> None:
        for item in world.touching(me, ITEM):
            if item.species.name == "shotgun" and not (item.held or item.grace):
                world.remove(item)
                me.count = 1
                return

    def drop_gun(self, me: Thing, world: World) -> None:
        if me.count:
            me.count = 0
            scatter(world, "shotgun", me).grace = FIRE_EVERY

    def touch(self, me: Thing, world: World) -> None:
        if me.mode != "calm":
            super().touch(me, world)

    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        if blow.means not in ACCIDENTS:
            if me.mode == "calm":
                commit_crime(world, "YOU'LL REGRET THAT!")
            me.mode = "attack"
        return super().hit(me, world, blow)

    def reel(self, me: Thing, world: World, blow: Blow) -> None:
        me.stun = STUN_BY_MEANS.get(blow.means, me.species.stun)
        if me.stun:
            self.drop_gun(me, world)

    def die(self, me: Thing, world: World) -> None:
        super().die(me, world)
        # One who had no quarrel with the player has met with an accident, such as a Man Trap.
        if me.mode == "attack":
            world.progress.murderer = True
            enrage_keepers(world)
        elif shop := world.find(me.link):
            close_shop(shop, world)
        self.drop_gun(me, world)
        for _ in range(world.rng.between(1, 4)):
            scatter(world, "gold_nugget", me)

    def pose(self, me: Thing) -> str:
        if me.is_limp():
            return super().pose(me)
        if me.mode == "attack":
            return "attack" if me.count else "run"
        return "walk" if me.vx else "idle"
