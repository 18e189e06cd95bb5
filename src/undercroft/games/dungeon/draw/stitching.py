"""Which pieces of art a cell shows, from its 3 x 3 block, its variance and its place alone.

Nothing here touches an image: a tile is described by a `Pieces`, and `TilePainter` paints each recipe once.
"""

from typing import Final, NamedTuple

from undercroft.games.dungeon.draw.tile_looks import TileLook
from undercroft.model.parts import Point

#: Each cell draws a variance from 0 to 99. From these values on, it shows a sprite's other forms.
ALTERNATIVE: Final = 50
RARE: Final = 95

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8

PAVED: Final = ("paving", "either")
SHELF: Final = "bookshelf"
ROCK: Final = "rock"
#: The side of the rock's sprite, in cells. One cell of it, repeated, would look like paving.
ROCK_SIDE: Final = 3


class Block(NamedTuple):
    north_west: TileLook
    north: TileLook
    north_east: TileLook
    west: TileLook
    here: TileLook
    east: TileLook
    south_west: TileLook
    south: TileLook
    south_east: TileLook


class Piece(NamedTuple):
    sprite: str
    #: 0 for the usual form, 1 for the alternative and 2 for the rare one.
    form: int = 0
    mirrored: bool = False
    #: The sum of the sides on which it ends, and has a border.
    borders: int = 0
    #: Whether this is the part of a tall sprite that stands above its own cell.
    upper: bool = False
    #: Which cell it is of a sprite that spreads over several.
    part: Point | None = None


#: Pieces from back to front.
Pieces = tuple[Piece, ...]


def form_of(variance: int) -> int:
    return (variance >= ALTERNATIVE) + (variance >= RARE)


def ground(block: Block, form: int, x: int, y: int) -> Pieces:
    """The floor, water or chasm of an open cell; the face or top of a wall-like one."""
    if block.here.wall:
        shows_face = block.here.faces_out or not _joins(block.here, block.south)
        return _wall_face(block, form) if shows_face else _wall_top(block, form, x, y)
    sides = block.north, block.east, block.south, block.west
    name = block.here.ground
    if name == "either":
        name = "paving" if any(side.ground == "paving" for side in sides) else "floor"
    match name:
        case "water":
            ends = [side.shore for side in sides]
        case "grass":
            ends = [side.ground != "grass" and not side.wall for side in sides]
        case "paving":
            ends = [side.ground not in PAVED for side in sides]
        case "chasm":
            return _chasm(block, form)
        case _:
            return (Piece(name, form),)
    return (Piece(name, form, borders=_sum_of_sides(*ends)),)


def shade(block: Block) -> Pieces:
    """The shadows of walls, which are lit from the north-west, and whatever an ornament spills below it."""
    if block.here.wall or block.here.ground == "chasm":
        return ()
    north, west = block.north.wall, block.west.wall
    return _those(
        (north, Piece("shade_north")),
        (west, Piece("shade_west")),
        (block.north_west.wall and not north and not west, Piece("shade_corner")),
        (north == "decorated_wall", Piece("spill")),
    )


def fixture(block: Block, form: int) -> Pieces:
    """What stands in the cell."""
    return (Piece(_fixture_name(block.here, block.north), form),) if block.here.fixture else ()


def overhang(block: Block, south_form: int) -> Pieces:
    """The top of whatever is to the south, which hides the feet of anyone standing here."""
    south = block.south
    if south.fixture:
        return (Piece(_fixture_name(south, block.here), south_form, upper=True),)
    if not south.wall or _joins(block.here, south):
        return ()
    if south.wall == SHELF:
        return (Piece("bookshelf_rim"),)
    return Piece("rim_north"), *_either_side("edge_north", block.south_west, block.south_east)


def _wall_face(block: Block, form: int) -> Pieces:
    face = Piece(block.here.wall, form)
    if block.here.faces_out or face.sprite == SHELF:
        return (face,)
    edges = _either_side("edge_face", block.west, block.east)
    return Piece(ROCK, part=(0, 0)), face, Piece("face_shade"), Piece("rim_south"), *edges


def _wall_top(block: Block, form: int, x: int, y: int) -> Pieces:
    if block.here.wall == SHELF:
        return (Piece("bookshelf_top", form),)
    west = not (_joins(block.here, block.west) and _joins(block.here, block.south_west))
    east = not (_joins(block.here, block.east) and _joins(block.here, block.south_east))
    return (
        *_those(
            (True, Piece("wall_top") if west and east else Piece(ROCK, part=(x % ROCK_SIDE, y % ROCK_SIDE))),
            (west and not east, Piece("rim_side")),
            (east and not west, Piece("rim_side", mirrored=True)),
            (block.here.wall == "decorated_wall", Piece("decorated_wall_top")),
        ),
        *_either_side("edge_high", block.west, block.east),
        *_either_side("edge_low", block.south_west, block.south_east),
    )


def _chasm(block: Block, form: int) -> Pieces:
    brinks = _sum_of_sides(False, block.east.shore, block.south.shore, block.west.shore)
    void = Piece("chasm", form, borders=brinks)
    return (void, Piece(f"lip_{block.north.lip}")) if block.north.lip else (void,)


def _joins(one: TileLook, other: TileLook) -> bool:
    """Whether two cells share a top: stone joins stone, and shelves join shelves."""
    return bool(one.wall and other.wall) and (one.wall == SHELF) == (other.wall == SHELF)


def _fixture_name(terrain: TileLook, north: TileLook) -> str:
    return f"side_{terrain.fixture}" if terrain.door and north.wall else terrain.fixture


def _either_side(sprite: str, west: TileLook, east: TileLook) -> Pieces:
    """A wall's edge, on each side that is open."""
    return _those((not west.wall, Piece(sprite)), (not east.wall, Piece(sprite, mirrored=True)))


def _those(*choices: tuple[object, Piece]) -> Pieces:
    return tuple(piece for wanted, piece in choices if wanted)


def _sum_of_sides(north: bool, east: bool, south: bool, west: bool) -> int:
    return north * NORTH + east * EAST + south * SOUTH + west * WEST
