"""From a level's tiles and entities to a world that is ready for its first step."""

from undercroft.core.rng import Rng
from undercroft.games.caves.play.catalogue import SPECIES
from undercroft.games.caves.play.content import Content
from undercroft.games.caves.play.digging import AIR, centre_of
from undercroft.games.caves.play.fixtures.shops import open_shop
from undercroft.games.caves.play.ground import acts_as, open_doors
from undercroft.games.caves.play.items.item import number_property, take_up
from undercroft.games.caves.play.loot_rolls import enrich_rock
from undercroft.games.caves.play.opening import hold_back_threats
from undercroft.games.caves.play.progress import MOST_OF_ANYTHING, Progress
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import CREATURE, ITEM, PIXEL, STILL, TREASURE
from undercroft.games.caves.play.world import World
from undercroft.games.caves.traps import TILES_OF_TRAP, TRAP_TILES
from undercroft.model.frozen import EMPTY
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Entity, Point, Properties
from undercroft.packs.pack import Pack
from undercroft.platformer.flags import SOLID
from undercroft.platformer.ground import cells_marked, lay_exits

MOST_HEALTH, TOP_SPEED = 10_000, 16 * PIXEL


def starting_progress(level: Level) -> Progress:
    given = level.properties
    return Progress(
        hearts=max(1, number_property(given, "hearts", 4, MOST_OF_ANYTHING)),
        bombs=number_property(given, "bombs", 4, MOST_OF_ANYTHING),
        ropes=number_property(given, "ropes", 4, MOST_OF_ANYTHING),
        equipment=level.rules.equipment,
        wanted=int(level.rules.wanted),
    )


def build_world(level: Level, progress: Progress, rng: Rng, peaceful: bool, pack: Pack) -> World:
    world = World(level, progress, rng, peaceful, Content(SPECIES, pack))
    doors = open_doors(level, world.terrain, peaceful)
    trap_properties: dict[Point, Properties] = {}
    for entity in level.entities:
        name = acts_as(level, entity.kind)
        # The terrain brings webs and traps into play. A trap's entity only adds properties.
        if name in TILES_OF_TRAP:
            trap_properties[entity.x, entity.y] = entity.properties
        elif name != "web":
            _place(world, entity, name)
    _install_works(world, trap_properties)
    _consecrate_altars(world)
    if level.rules.classic:
        enrich_rock(world)
    lay_exits(world.terrain, doors)
    for thing in world.things[:]:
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


def _place(world: World, entity: Entity, name: str) -> None:
    # Only what a pack declares can be placed: a level cannot ask for a whip's stroke or a shop's insides.
    kind = world.content.kinds.get(name)
    rules = world.level.rules
    if kind is None and (rules.goal or rules.hero) and entity.category == "treasure":
        # A pickup of someone's own map or game stays where it was drawn.
        pickup = world.add(SPECIES["gold_nugget"], *centre_of(entity.x, entity.y))
        pickup.motion, pickup.gravity = STILL, 0
        if entity.kind in world.level.definitions:
            pickup.kind = entity.kind
            _customise(pickup, entity.properties)
        return
    species = SPECIES[name if kind else "ornament"]
    across, down = kind.size if kind else (1, 1)
    slack = (down * TILE - species.size[1]) // 2
    drop = slack if species.anchor == "floor" else -slack if species.anchor == "ceiling" else 0
    x, y = entity.x * TILE + across * TILE // 2, entity.y * TILE + down * TILE // 2
    thing = world.add(species, x, y + drop)
    thing.kind = entity.kind
    if world.terrain.at(entity.x, entity.y) & SOLID:
        thing.buried = bool(entity.properties.get("buried")) or species.role in (ITEM, TREASURE)
        thing.y = y if thing.buried else thing.y
    if species.role == CREATURE:
        thing.facing = world.rng.pick((-1, 1))
    if entity.properties:
        _customise(thing, entity.properties)


def _customise(thing: Thing, properties: Properties) -> None:
    thing.properties = properties
    thing.health = max(1, number_property(properties, "health", thing.health, MOST_HEALTH))
    thing.speed = number_property(properties, "speed", thing.speed, TOP_SPEED, PIXEL)
    thing.damage = number_property(properties, "damage", thing.damage, MOST_OF_ANYTHING)


def _install_works(world: World, properties: dict[Point, Properties]) -> None:
    terrain, level = world.terrain, world.level
    for number in sorted(set(terrain.cells)):
        trap = TRAP_TILES.get(acts_as(level, level.tileset.by_id[number].name))
        if trap is None or not trap.has_works:
            continue
        name = trap.kind
        for column, row in list(cells_marked(terrain.cells, terrain.width, number)):
            still = name == "smash_trap" and world.peaceful
            works = world.add(SPECIES["still_smash_trap" if still else name], *centre_of(column, row))
            works.facing = -1 if trap.facing == "left" else 1
            _customise(works, properties.get((column, row), EMPTY))
            if name == "smash_trap" and not still:
                terrain.put(column, row, AIR)


def _consecrate_altars(world: World) -> None:
    """Two altar tiles side by side are an altar, whether or not the level has an entity there."""
    taken = {(it.left // TILE + half, it.y // TILE) for it in world.all_of("altar") for half in (0, 1)}
    for x, y in cells_marked(world.terrain.cells, world.terrain.width, world.level.tileset.id("altar")):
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
