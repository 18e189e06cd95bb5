"""The level: what every generator returns and every file holds."""

import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct, structs

from undercroft.model.errors import OutsideError, UndercroftError, quote
from undercroft.model.frozen import EMPTY, FrozenDict
from undercroft.model.options import switch, whole_number
from undercroft.model.parts import Definition, Entity, Message, Point, Properties, RoomBox
from undercroft.model.rules import UNSTATED, Rules
from undercroft.model.tiles import Tile, TileSet
from undercroft.model.versions import DEFAULT_GENERATOR, LEVEL_FORMAT

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

    from undercroft import conveniences as _above
    from undercroft.model.proof import Proof
    from undercroft.model.style import Style, Styles
else:

    class _Door:
        """The model's one way up to the styles, formats and pictures, which all import it."""

        def __getattr__(self, name):
            from undercroft import conveniences

            return getattr(conveniences, name)

    _above = _Door()


def known_styles() -> "Styles":
    """For public classes and functions under the API, whose users cannot be asked to hand them a style."""
    return _above.STYLES


class Level(Struct, frozen=True, kw_only=True, dict=True):
    """One finished level. Immutable, hashable, picklable, and equal to any other with the same contents.

    Get one from `generate` or `load`. Points are `(x, y)`; arrays are indexed `[y, x]`.
    """

    format: ClassVar[str] = "undercroft-level"
    version: ClassVar[int] = LEVEL_FORMAT

    style: str
    #: The seed's code, or None for a level that someone drew.
    seed: str | None = None
    depth: int = 1
    branch: int = 0
    area: str
    generator: int = DEFAULT_GENERATOR
    #: The options of `generate` that differed from their defaults.
    options: Mapping[str, Any] = EMPTY
    features: tuple[str, ...] = ()
    width: int
    height: int
    #: The tile ids, row after row. `tiles` is the same as an array.
    cells: bytes
    entrance: Point
    exit: Point | None
    rooms: tuple[RoomBox, ...] = ()
    #: Pairs of indices into `rooms`. In caves they are the path, in order.
    links: tuple[tuple[int, int], ...] = ()
    entities: tuple[Entity, ...] = ()
    messages: tuple[Message, ...] = ()
    #: Facts about the whole level, such as a floor's view distance or a custom level's author.
    properties: Properties = EMPTY
    #: The tiles in `cells` that are not built in, in order of id.
    pack_tiles: tuple[Tile, ...] = ()
    #: By name, the pack's tiles and entity kinds that the level uses.
    definitions: Mapping[str, Definition] = EMPTY
    #: How it is played. Left out, they are those that its style reads from the other fields.
    rules: Rules = UNSTATED

    def __post_init__(self) -> None:
        if self.rules is UNSTATED:
            try:
                rules = self._style.implied_rules(self)
            except (UndercroftError, AttributeError, LookupError, TypeError, ValueError):
                # A level built by hand: the wrong field is named when the level is first used.
                rules = Rules()
            structs.force_setattr(self, "rules", rules)

    @cached_property
    def tileset(self) -> TileSet:
        """Every tile that the level could hold, by id and by name."""
        try:
            return self._style.tiles.extended(self.pack_tiles)
        except (AttributeError, LookupError, TypeError, ValueError):
            # A level built by hand: its fields are converted, or the wrong one is named.
            return _above.usable(self).tileset

    @property
    def legend(self) -> Mapping[str, Tile]:
        """The tiles that the level does hold, by glyph."""
        used = (self.tileset.by_id[number] for number in sorted(set(self._grid[0])))
        return FrozenDict({tile.glyph: tile for tile in used})

    @property
    def tiles(self) -> "NDArray[np.uint8]":
        """The tile ids, as a read-only array."""
        import numpy as np

        cells, width, height = self._grid
        return np.frombuffer(cells, np.uint8).reshape(height, width)

    def mask(self, flag: str) -> "NDArray[np.bool_]":
        """A new array that is true wherever the tile has the flag."""
        import numpy as np

        cells, width, height = self._grid
        flagged = bytearray(cells.translate(self.tileset.table(flag)))
        return np.frombuffer(flagged, np.bool_).reshape(height, width)

    def tile_at(self, x: int, y: int) -> Tile:
        x, y = whole_number("column", x), whole_number("row", y)
        cells, width, height = self._grid
        if not (0 <= x < width and 0 <= y < height):
            raise OutsideError(
                f"({quote(x)}, {quote(y)}) is outside the level, which is {width} x {height}. "
                f"Give a point from (0, 0) to ({width - 1}, {height - 1})."
            )
        return self.tileset.by_id[cells[y * width + x]]

    @cached_property
    def fingerprint(self) -> str:
        """Sixteen hexadecimal digits that change if anything in the level does."""
        return _above.fingerprint(self)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, as plain dicts and lists."""
        return _above.to_dict(self)

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        proof: "Proof | None" = None,
        dark: bool = False,
        scale: int | None = None,
        tileset: str | os.PathLike[str] | None = None,
    ) -> None:
        """Write the level, in the format that the file's extension names.

        Args:
            path: Ends in .json, .lvl, .tmx, .tmj or .ldtk, which `load` reads back; or .png, .txt or .html.
            proof: Its route is drawn on a .png or .txt, and played on a .html.
            dark: Draw a dark level's .png as the player would see it.
            scale: How many times life size a .png is. By default, 2; or 1 with a tileset.
            tileset: A TOML file that names a Tiled tileset, in which to draw a .tmx, .tmj, .png or .html.
        """
        _above.save(self, path, proof, switch("dark", dark), scale, tileset)

    def picture(self, *, proof: "Proof | None" = None, dark: bool = False, reveal: bool = False) -> "Image":
        """A Pillow image, at 16 pixels a tile. `reveal` shows hidden doors and traps, and what is buried."""
        return _above.picture(self, proof, switch("dark", dark), switch("reveal", reveal))

    def __str__(self) -> str:
        return _above.text(self)

    def __repr__(self) -> str:
        return f"<Level {self.style} {self.seed or 'custom'} depth {self.depth}, {self.width}x{self.height}>"

    def _repr_png_(self) -> bytes:
        return _above.png(self)

    @property
    def _style(self) -> "Style":
        return _above.style_named(self.style)

    @property
    def _grid(self) -> tuple[bytes, int, int]:
        """The cells, width and height. Readers look at tiles before the rest of a level is in order."""
        grid: tuple[bytes, int, int] | None = self.__dict__.get("_sound_grid")
        if grid is None:
            grid = cells, width, height = self.cells, self.width, self.height
            typed = type(cells) is bytes and type(width) is type(height) is int
            fits = typed and width > 0 and 0 < len(cells) == width * height
            if not fits or not self.tileset.by_id.keys() >= set(cells):
                return _above.usable(self)._grid
            self.__dict__["_sound_grid"] = grid
        return grid


def is_mapped(level: Level) -> bool:
    """Whether it was read from someone's own map. A pack's level may have a goal too, and be edited."""
    return bool(level.rules.goal) and level.seed is None and not level.definitions
