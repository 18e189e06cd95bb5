"""From a level's tiles and entities to a world that is ready for its first step."""

from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.play.catalogue import SPECIES
from undercroft.games.caves.play.content import Content
from undercroft.games.caves.play.digging import AIR, centre_of
from undercroft.games.caves.play.fixtures.shops import open_shop
from undercroft.games.caves.play.ground import acts_as, names_for, open_doors
from undercroft.games.caves.play.items.item import number_property, take_up
from undercroft.games.caves.play.items.treasure import confine
from undercroft.games.caves.play.loot_rolls import enrich_rock
from undercroft.games.caves.play.opening import hold_back_threats
from undercroft.games.caves.play.progress import MOST_OF_ANYTHING, Progress
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import CREATURE, ITEM, ON_START, PIXEL, STILL, TREASURE
from undercroft.games.caves.play.world import World
from undercroft.games.caves.traps import TILES_OF_TRAP, TRAP_TILES
from undercroft.model.frozen import EMPTY
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Entity, Point, Properties
from undercroft.packs.kinds import Kind
from undercroft.packs.pack import Pack
from undercroft.platformer.flags import SOLID
from undercroft.platformer.ground import cells_marked, lay_exits

MOST_HEALTH, TOP_SPEED = 10_000, 16 * PIXEL
_WITH_WORKS: Final = tuple(tile for tile, trap in TRAP_TILES.items() if trap.has_works)


def starting_progress(level: Level) -> Progress:
    given, usual = level.properties, 4 if level.rules.supplies else 0
    return Progress(
        hearts=max(1, number_property(given, "hearts", 4, MOST_OF_ANYTHING)),
        bombs=number_property(given, "bombs", usual, MOST_OF_ANYTHING),
        ropes=number_property(given, "ropes", usual, MOST_OF_ANYTHING),
        equipment=level.rules.equipment,
        wanted=int(level.rules.wanted),
    )


def build_world(level: Level, progress: Progress, rng: Rng, peaceful: bool, pack: Pack) -> World:
    world = World(level, progress, rng, peaceful, Content(SPECIES, pack))
    doors = open_doors(level, world.terrain, peaceful)
    trap_properties: dict[Point, Properties] = {}
    kinds, definitions = world.content.kinds, level.definitions
    for entity in level.entities:
        name = acts_as(level, entity.kind) if definitions else entity.kind
        # The terrain brings webs and traps into play. A trap's entity only adds properties.
        if name in TILES_OF_TRAP:
            trap_properties[entity.x, entity.y] = entity.properties
        elif name != "web":
            # Only what a pack declares can be placed: a level cannot ask for a whip's stroke.
            _place(world, entity, name, kinds.get(name))
    _install_works(world, trap_properties)
    _consecrate_altars(world)
    if level.rules.classic:
        enrich_rock(world)
    lay_exits(world.terrain, doors)
    for thing in world.things[:]:
        if thing.hooks & ON_START:
            thing.behaviour.start(thing, world)
    for room in level.rooms:
        if room.role == "shop":
            open_shop(world, room)
    _hand_back_belongings(world)
    hold_back_threats(world)
    world.camera.centre_on(world.player.body)
    for message in level.messages:
        if message.step == 0:
            world.say(*message.lines)
    world.events = []
    return world


def _place(world: World, entity: Entity, name: str, kind: Kind | None) -> None:
    column, row, properties = entity.x, entity.y, entity.properties
    if kind is None and (world.level.rules.goal or world.level.rules.hero) and entity.category == "treasure":
        # A pickup of someone's own map or game stays where it was drawn.
        pickup = world.add(SPECIES["gold_nugget"], column * TILE + TILE // 2, row * TILE + TILE // 2)
        pickup.motion, pickup.gravity = STILL, 0
        confine(pickup, properties)
        if entity.kind in world.level.definitions:
            pickup.kind = entity.kind
            _customise(pickup, properties)
        return
    species = SPECIES["ornament" if kind is None else name]
    across, down = (1, 1) if kind is None else kind.size
    height, anchor = species.size[1], species.anchor
    slack = (down * TILE - height) // 2
    drop = slack if anchor == "floor" else -slack if anchor == "ceiling" else 0
    x, y = column * TILE + across * TILE // 2, row * TILE + down * TILE // 2
    thing = world.add(species, x, y + drop)
    thing.kind = entity.kind
    if world.terrain.at(column, row) & SOLID:
        thing.buried = thing.role & (ITEM | TREASURE) != 0 or bool(properties.get("buried"))
        thing.y = y if thing.buried else thing.y
    if thing.role == CREATURE:
        thing.facing = world.rng.pick((-1, 1))
    if properties:
        _customise(thing, properties)


def _customise(thing: Thing, properties: Properties) -> None:
    thing.properties = properties
    thing.health = max(1, number_property(properties, "health", thing.health, MOST_HEALTH))
    thing.speed = number_property(properties, "speed", thing.speed, TOP_SPEED, PIXEL)
    thing.damage = number_property(properties, "damage", thing.damage, MOST_OF_ANYTHING)


def _install_works(world: World, properties: dict[Point, Properties]) -> None:
    terrain, level = world.terrain, world.level
    tiles = level.tileset.by_name
    for number, tile in sorted([(tiles[it].id, it) for it in names_for(level, _WITH_WORKS) if it in tiles]):
        if number not in terrain.cells:
            continue
        trap = TRAP_TILES[acts_as(level, tile)]
        name = trap.kind
        for column, row in list(cells_marked(terrain.cells, terrain.width, number)):
            still = name == "smash_trap" and world.peaceful
            x, y = centre_of(column, row)
            works = world.add(SPECIES["still_smash_trap" if still else name], x, y)
            works.facing = -1 if trap.facing == "left" else 1
            _customise(works, properties.get((column, row), EMPTY))
            if name == "smash_trap" and not still:
                terrain.put(column, row, AIR)


def _consecrate_altars(world: World) -> None:
    """Two altar tiles side by side are an altar, whether or not the level has an entity there."""
    tile = world.level.tileset.id("altar")
    if tile not in world.terrain.cells:
        return
    taken = {(it.left // TILE + half, it.y // TILE) for it in world.all_of("altar") for half in (0, 1)}
    for x, y in cells_marked(world.terrain.cells, world.terrain.width, tile):
        if world.tile_name(x + 1, y) == "altar" and not taken & {(x, y), (x + 1, y)}:
            taken |= {(x, y), (x + 1, y)}
            world.add(SPECIES["altar"], (x + 1) * TILE, y * TILE + TILE // 2)


def _hand_back_belongings(world: World) -> None:
    progress, player = world.progress, world.player
    if progress.carried:
        item = world.spawn(progress.carried, player.x, player.y)
        item.behaviour.carried_in(item, world)
        take_up(world, item)
    if progress.chained:
        world.spawn("ball", player.x, player.y)
