"""A game as it is to be drawn and heard. Nothing here changes it."""

from math import isqrt
from typing import Final, NamedTuple

from undercroft.games.caves.play import light
from undercroft.games.caves.play.camera import VIEW_HEIGHT, VIEW_WIDTH
from undercroft.games.caves.play.digging import centre_of
from undercroft.games.caves.play.events import Event
from undercroft.games.caves.play.fixtures.shops import offer_to_player
from undercroft.games.caves.play.progress import seconds_in
from undercroft.games.caves.play.tally import Tally
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import CREATURE, HEAVY, PIXEL, SCENERY
from undercroft.games.caves.play.world import World
from undercroft.model.frozen import EMPTY
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point, Properties
from undercroft.platformer.flags import STICKY
from undercroft.platformer.ground import cells_marked
from undercroft.platformer.motion import GONE

_WEBBED: Final = bytes(flags & STICKY != 0 for flags in range(256))
#: What is drawn over the player, besides what he holds.
_IN_FRONT: Final = ("whip", "bomb", "explosion", "ghost", "psychic_wave", "sceptre_wave")
_PLAYER_POSES: Final = {"stand": "idle", "flip": "hang", "gone": "idle"}
_CHAIN_LINKS: Final = 4


class Light(NamedTuple):
    x: int
    y: int
    radius: float


class Seen(NamedTuple):
    """Something to draw, placed by the centre of its box. Speeds are in whole pixels a step."""

    #: The same from step to step for one thing; 0 for the player and for what is part of the terrain.
    id: int
    kind: str
    category: str
    pose: str
    x: int
    y: int
    width: int = TILE
    height: int = TILE
    facing: int = 1
    vx: int = 0
    vy: int = 0
    blinking: bool = False
    price: int = 0
    properties: Properties = EMPTY


class Hud(NamedTuple):
    hearts: int
    bombs: int
    ropes: int
    money: int
    equipment: tuple[str, ...]
    #: The kind of thing in his hands, or nothing.
    held: str
    arrows: int
    seconds: int
    #: The exit's centre, if he has the compass.
    compass: Point | None
    #: The Udjat Eye blinks faster the nearer the hidden door is.
    udjat_lit: bool
    #: Whether bombs and ropes are part of this game.
    supplies: bool


class View:
    """Good for one step: get another from the game after the next."""

    def __init__(self, world: World, phase: str, tally: Tally | None) -> None:
        self._world = world
        self.phase = phase
        self.tally = tally
        self.level: Level = world.level
        #: Steps into this level.
        self.steps: int = world.steps
        #: The view's top left.
        self.camera: Point = (world.camera.x, world.camera.y)
        #: Steps for which the screen is still to shake.
        self.shake: int = world.shaking
        #: Whether all but the circles of light is black.
        self.dark: bool = world.dark and phase == "playing"
        self.message: tuple[str, ...] = world.message
        self.events: tuple[Event, ...] = world.named_events()
        self.killed_by: str = world.player.killed_by

    @property
    def cells(self) -> bytes:
        """The tile ids as they are now, row after row."""
        return bytes(self._world.terrain.cells)

    @property
    def tint(self) -> tuple[int, int, int]:
        return light.tint(self._world)

    @property
    def offer(self) -> str:
        """What paying would do now: "buy", "bet", "kiss" or nothing."""
        return offer_to_player(self._world) if self.phase == "playing" else ""

    def lights(self) -> list[Light]:
        return list(map(Light._make, light.lights(self._world)))

    @property
    def hud(self) -> Hud:
        world, level = self._world, self.level
        player, has, load = world.player, world.progress, world.held()
        held = player.tool or (load.kind if load else "")
        compass = centre_of(*level.exit) if level.exit and player.wears("compass") else None
        counts = has.hearts, has.bombs, has.ropes, has.money
        seconds, supplies = seconds_in(world.steps), level.rules.supplies or has.count_tools() > 0
        return Hud(*counts, has.equipment, held, has.arrows, seconds, compass, _udjat_lit(world), supplies)

    def things(self, margin: int = 32) -> list[Seen]:
        """All that is within a margin of the view, from back to front."""
        world, (left, top) = self._world, self.camera
        area = left - margin, top - margin, left + VIEW_WIDTH + margin, top + VIEW_HEIGHT + margin
        shown = [it for it in world.things if it.overlaps(*area) or it.head]
        layers: list[list[Seen]] = [[], [], [], _terrain_parts(world), _player_parts(world), []]
        for thing in shown:
            if _shows(thing, world):
                layers[_layer(thing)].append(_seen(thing))
        return [
            seen
            for layer in layers
            for seen in layer
            if area[0] - seen.width < seen.x < area[2] + seen.width
            and area[1] - seen.height < seen.y < area[3] + seen.height
        ]


def _shows(thing: Thing, world: World) -> bool:
    put_away = thing.held and world.player.tool
    return thing.species.visible and not (put_away or world.is_concealed(thing))


def _layer(thing: Thing) -> int:
    if thing.held or thing.species.name in _IN_FRONT:
        return 5
    return (
        0 if thing.role == SCENERY and not thing.motion else 2 if thing.role == CREATURE or thing.box else 1
    )


def _seen(thing: Thing) -> Seen:
    species = thing.species
    pose = "buried" if thing.buried else species.behaviour.pose(thing)
    if thing.held and thing.role == CREATURE and species.weight == HEAVY and thing.health > 0:
        pose = "held"
    size = 2 * thing.half_width, 2 * thing.half_height
    motion = thing.facing, int(thing.vx / PIXEL), int(thing.vy / PIXEL)
    price = 0 if thing.properties.get("prize") else thing.price
    place = thing.x, thing.y
    return Seen(
        thing.id, thing.kind, species.category, pose, *place, *size, *motion, False, price, thing.properties
    )


def _terrain_parts(world: World) -> list[Seen]:
    terrain, tiles = world.terrain, world.level.tileset.by_id
    webs = cells_marked(terrain.low.translate(_WEBBED), terrain.width)
    return [Seen(0, "web", "prop", "idle", *centre_of(*cell)) for cell in webs] + [
        Seen(0, tiles[box.tile].name, "prop", "idle", box.x + box.width // 2, box.y + box.height // 2)
        for box in terrain.boxes
        if box.tile
    ]


def _player_parts(world: World) -> list[Seen]:
    player, body = world.player, world.player.body
    x, y = body.x, body.y
    pose = "dead" if player.killed_by else "whip" if player.swing and not body.stun else body.pose
    parts = []
    for ball in world.all_of("ball"):
        for link in range(1, _CHAIN_LINKS + 1):
            place = x + (ball.x - x) * link // 5, y + 4 + (ball.y - y - 4) * link // 5
            parts.append(Seen(0, "chain", "prop", "idle", *place, 4, 4))
    if body.gliding and pose == "fall":
        pose = "glide"
    if body.braking:
        parts.append(Seen(0, "parachute_open", "item", "idle", x, y - body.to_top - TILE // 2))
    motion = body.facing, int(body.vx / PIXEL), int(body.vy / PIXEL)
    doing = {"gliding": body.gliding, "thrusting": body.thrusting, "leaving": body.mode == GONE}
    pose = _PLAYER_POSES.get(pose, pose)
    size = body.to_left + body.to_right + 1, body.to_top + body.to_bottom + 1
    parts.append(Seen(0, "player", "player", pose, x, y, *size, *motion, player.invincible > 0, 0, doing))
    if player.tool:
        parts.append(Seen(0, player.tool, "item", "idle", x + 4 * body.facing, y + 2, 8, 8, body.facing))
    return parts


def _udjat_lit(world: World) -> bool:
    player = world.player
    if not player.wears("udjat_eye"):
        return False
    distances = [isqrt((it.x - player.x) ** 2 + (it.y - player.y) ** 2) for it in world.all_of("hidden_door")]
    return any(world.steps // (2 + distance // TILE) % 2 for distance in distances)
