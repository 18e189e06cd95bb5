"""The plain moves that a hero can be counted on for, measured by searching small scenes with his own body."""

from functools import lru_cache
from typing import Final, NamedTuple

from undercroft.model.errors import UndercroftError
from undercroft.model.hero import Hero
from undercroft.model.parts import TILE
from undercroft.model.tiles import tile_table
from undercroft.platformer.motion import UNIT
from undercroft.platformer.physics import physics_of
from undercroft.platformer.prove.travel import check_travel

#: The most that a stride rises and falls by, and the widest gap that it crosses, in tiles.
HIGHEST, DEEPEST, WIDEST = 4, 6, 3
#: The pixels by which a hole must be wider than he is, for him to be sure of getting into it.
LEAST_SLACK: Final = 3

_TILES: Final = tile_table(
    """
    0 . air
    1 # rock solid
    2 H ladder climbable
    3 P ladder_top climbable platform
    4 > exit
    """,
    ("solid", "climbable", "platform"),
)
_AIR, _ROCK, _LADDER, _LADDER_TOP = range(4)
#: The search's budget goes by area, so a scene is bigger than what it holds.
_SIDE: Final = 20


class Strides(NamedTuple):
    #: The cells that his box covers.
    width: int
    height: int
    #: From floor to floor: the columns across, and the rows down.
    moves: tuple[tuple[int, int], ...]
    #: Whether he can go up and down a ladder in a shaft of its own width.
    climbs: bool
    #: If he goes up and down by scaffolds, the columns by which they are wider than he is on each side.
    scaffold_margin: int | None = None

    def shortened(self) -> "Strides":
        """Without the longest moves, though with one up and one down if there were any."""
        lengths = {(across, down): across - self.width + abs(down) for across, down in self.moves}
        ups, downs = ([length for (_, down), length in lengths.items() if way * down > 0] for way in (-1, 1))
        most = max(max(lengths.values()) // 2, min(ups, default=0), min(downs, default=0))
        return self._replace(moves=tuple([move for move, length in lengths.items() if length <= most]))


def cells_covered(hero: Hero | None) -> tuple[int, int]:
    if hero is None:
        return 1, 1
    physics = physics_of(hero)
    return -(-physics.width // TILE), -(-physics.height // TILE)


def headroom(width: int, across: int, down: int) -> int:
    """The rows of air that a stride is given above his head, as he stands on the higher of its floors."""
    gap = across - width
    return 2 if gap > 1 else 1 if gap > 0 or down < 0 else 0


@lru_cache(maxsize=64)
def strides_of(hero: Hero | None) -> Strides:
    width, height = cells_covered(hero)
    moves = [(1, 0)]
    for down in range(-HIGHEST, DEEPEST + 1):
        for across in range(width + (down == 0), width + WIDEST + 1):
            if _can_stride(hero, across, down):
                moves.append((across, down))
            elif across > width:  # the narrowest shaft may be too tight where a wider one is not
                break
    if hero is not None and width * TILE - physics_of(hero).width < LEAST_SLACK:
        # In a scene a wall guides him into a hole of his own width. In a level there may be none.
        moves = [
            (across, down)
            for across, down in moves
            if not (down and across == width and (across + 1, down) in moves)
        ]
    return Strides(width, height, tuple(moves), width == 1 and _can_climb(hero))


def scaffold_strides(hero: Hero) -> Strides:
    """Walking, and scaffolds: shafts with a platform in every row, under a roof.

    They ask for no aim and no leap. However he jumps in one, he comes down a tile at most.
    """
    physics = physics_of(hero)
    width, height = cells_covered(hero)
    is_tight = width * TILE - physics.width < max(LEAST_SLACK, physics.speed // UNIT)
    return Strides(width, height, ((1, 0),), False, int(is_tight or width > 1))


def require_strides(hero: Hero | None, rises: bool, falls: bool) -> None:
    """Refuse a hero for whom no trail can be laid along a path that goes up, or down."""
    strides = strides_of(hero)
    ladders = "or let him climb ladders, which takes a width of 1 at most"
    if rises and not strides.climbs and not any(down < 0 for _, down in strides.moves):
        raise UndercroftError(
            "The rooms cannot serve this hero: the way leads up, and he cannot get on to a step of 1 tile. "
            f"Give him a jump_height of 1.2 or more that his safe_fall allows, {ladders}."
        )
    if falls and not strides.climbs and not any(down > 0 for _, down in strides.moves):
        raise UndercroftError(
            "The rooms cannot serve this hero: the way leads down, and he takes no drop of 1 tile unhurt. "
            f"Give him a safe_fall of 1.2 or more, {ladders}."
        )


def _can_stride(hero: Hero | None, across: int, down: int) -> bool:
    """With only the cells open that a trail would open, and no bottom to the gap."""
    width, height = cells_covered(hero)
    cells = bytearray([_ROCK]) * _SIDE**2
    left, floor, middle = 2, _SIDE // 2, (width - 1) // 2
    top = min(floor, floor + down) - height + 1 - headroom(width, across, down)
    # He starts in the middle of a cell, so one who is two cells wide needs a third.
    for x in range(left - (width == 2), left + across + width):
        bottom = floor if x < left + width else floor + down if x >= left + across else _SIDE - 1
        for y in range(top, bottom + 1):
            cells[y * _SIDE + x] = _AIR
    start, goal = (left + middle, floor), (left + across + width // 2, floor + down)
    return check_travel(cells, _SIDE, _SIDE, _TILES, start, goal, hero=hero).finished


def _can_climb(hero: Hero | None) -> bool:
    cells = bytearray([_ROCK]) * _SIDE**2
    top, bottom = 4, _SIDE - 3
    for y in range(1, bottom + 1):
        cells[y * _SIDE + 2] = _AIR if y <= top else _LADDER_TOP if y == top + 1 else _LADDER
    return (hero is None or hero.climbs) and all(
        check_travel(cells, _SIDE, _SIDE, _TILES, (2, start), (2, goal), hero=hero).finished
        for start, goal in ((top, bottom), (bottom, top))
    )
