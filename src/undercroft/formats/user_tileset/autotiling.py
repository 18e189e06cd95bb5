"""Choosing the tile of a terrain set that fits a place best."""

from collections.abc import Sequence, Set
from math import prod
from typing import Final, TypeAlias

from undercroft.formats.user_tileset.sheet import Sheet, TerrainSet

#: The colour, or 0 for none, at each of eight places clockwise from the top edge.
Pattern: TypeAlias = tuple[int, ...]
#: Tiles, each with its weight.
Choice: TypeAlias = tuple[tuple[int, int], ...]

_NEIGHBOURS: Final = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_PLACES: Final = {"corner": range(1, 8, 2), "edge": range(0, 8, 2), "mixed": range(8)}
#: What it costs to show a wrong colour. A picture that hides a wall, or invents one, misleads the player.
_WRONG_FOOTING, _HIDES_WALL, _WRONG_COLOUR, _NOT_THE_BASE = 16, 2, 4, 1


class Autotiler:
    """Draws one terrain set on one layer. `solid` has the colours that stand for something solid."""

    def __init__(self, sheet: Sheet, terrains: TerrainSet, used: Set[int], solid: Set[int]) -> None:
        self._places, self._used, self._solid = _PLACES[terrains.type], used, solid
        self._is_mixed = terrains.type == "mixed"
        self._tiles: dict[Pattern, list[tuple[int, int]]] = {}
        for tile in terrains.wangtiles:
            pattern = self._masked(tile.wangid)
            odds = prod(terrains.colors[colour - 1].probability for colour in pattern if colour)
            self._tiles.setdefault(pattern, []).append((tile.tileid, sheet.weight(tile.tileid, odds)))
        self._best: dict[tuple[Pattern, int], Choice] = {}

    def between(self, corners: Sequence[int]) -> Choice:
        """For a tile with a cell's centre at each corner: top right, bottom right, bottom left, top left."""
        pattern = tuple(colour for corner in corners for colour in (0, corner))
        return self._fitting(pattern, 0) if any(pattern) else ()

    def inside(self, block: dict[tuple[int, int], int], alone: int | None) -> Choice:
        """For a tile that fills its cell. `block` has the colours of the 3 x 3 cells, by offset.

        Where two colours meet, the border is drawn within the cell of the higher rank.
        """
        own = block[0, 0]
        pattern = self._masked(
            [min(own, block[dx, 0], block[0, dy], block[dx, dy], key=self._rank) for dx, dy in _NEIGHBOURS]
        )
        if own in pattern:
            return self._fitting(pattern, own)
        # No tile shows a terrain that is joined to nothing. Its plain tile looks better than a piece of edge.
        return self._fitting(self._masked([own] * 8), own) if alone is None else ((alone, 1),)

    def _rank(self, colour: int) -> tuple[bool, int]:
        return colour in self._solid, colour

    def _masked(self, colours: Sequence[int]) -> Pattern:
        return tuple(colour if place in self._places else 0 for place, colour in enumerate(colours))

    def _fitting(self, wanted: Pattern, own: int) -> Choice:
        """The tiles of the nearest pattern. They show some of `own`, so that no cell's terrain vanishes."""
        if (wanted, own) not in self._best:
            showing = [each for each in self._tiles if not own or own in each] or list(self._tiles)
            nearest = min(showing, key=lambda pattern: self._cost(wanted, pattern))
            self._best[wanted, own] = tuple(self._tiles[nearest])
        return self._best[wanted, own]

    def _cost(self, wanted: Pattern, shown: Pattern) -> int:
        total = 0
        for place in self._places:
            want, show = wanted[place], shown[place]
            if want != show:
                cost = _WRONG_COLOUR + _NOT_THE_BASE * (show > 1)
                if (want in self._solid) != (show in self._solid):
                    cost += _WRONG_FOOTING + _HIDES_WALL * (want in self._solid)
                elif not want and show in self._used:
                    cost += _WRONG_COLOUR
                # An edge is most of a tile's outline, and a corner only a notch in it.
                total += cost * (5 if self._is_mixed and place % 2 == 0 else 1)
        return total
