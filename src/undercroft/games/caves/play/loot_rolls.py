"""Rolls that are made in play, from chains in the notation of the cave tables."""

from undercroft.games.caves.play.digging import centre_of
from undercroft.games.caves.play.world import World
from undercroft.packs.chances import Links
from undercroft.platformer.flags import SOLID
from undercroft.platformer.ground import cells_marked


def roll(chain: Links | None, world: World) -> str:
    """The first link that succeeds, or nothing. If it names a list, one of that list."""
    name = chain.roll(world.rng, world.level.depth) if chain else ""
    choices = world.content.tables.lists.get(name)
    return world.rng.pick(choices) if choices else name


def enrich_rock(world: World) -> None:
    """Roll veins and buried things into plain rock, which is all that a .lvl file can hold."""
    terrain, tiles = world.terrain, world.level.tileset
    plain, width = bytes(terrain.cells), terrain.width
    for name, rock in world.content.tables.rocks.items():
        tile = tiles.id(name)
        for column, row in cells_marked(plain, width, tile) if rock.veins else ():
            at = row * width + column
            if vein := roll(rock.veins, world):
                enclosed = width <= at < len(plain) - width and plain[at - width] == plain[at + width] == tile
                if enclosed and terrain.at(column, row) == SOLID:
                    terrain.put(column, row, tiles.id(vein))
            elif buried := roll(rock.buried, world):
                world.add(world.content.species[buried], *centre_of(column, row)).buried = True
