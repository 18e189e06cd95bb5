"""One state of the level being edited. A draft never changes: each edit gives another."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Final, TypeAlias

from msgspec.structs import replace

from undercroft.formats.legend import NamedTile, match_tiles, pack_tiles_among
from undercroft.games.caves.editor.model.cells import Cell, cell_of
from undercroft.games.caves.editor.model.shapes import CellBox, differences
from undercroft.games.caves.editor.model.shops import shops_by_keeper, with_shops
from undercroft.games.caves.lvl.custom import HEIGHT, WIDTH, CustomLevel, to_level
from undercroft.games.caves.lvl.fitting import from_level
from undercroft.games.caves.lvl.legend import COLUMNS, ROWS, SYMBOLS
from undercroft.games.caves.play.ground import terrain_of
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.errors import UndercroftError
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point, RoomBox, Scalar
from undercroft.model.tiles import Tile
from undercroft.platformer.ground import cells_marked

Changes: TypeAlias = Mapping[Point, Cell]

BEDROCK: Final = CAVE_TILES.by_name["bedrock"]
ENTRANCE: Final = CAVE_TILES.id("entrance")
EXIT: Final = CAVE_TILES.id("exit")


class Draft(ABC):
    def __init__(self, level: Level) -> None:
        self.level = level
        self.area = CellBox(0, 0, level.width, level.height)
        self._interior = self.area.grown(-1)

    @abstractmethod
    def at(self, point: Point) -> Cell: ...

    @abstractmethod
    def with_detail(self, name: str, value: Scalar) -> "Draft":
        """With another author, music, hearts, bombs, ropes or next level."""

    @abstractmethod
    def _changed(self, changes: Changes) -> "Draft": ...

    def can_change(self, point: Point) -> bool:
        """A border of bedrock is left alone, so that a stroke that overshoots makes no hole in it."""
        return self._interior.holds(point) or (
            self.area.holds(point) and self.level.tile_at(*point) != BEDROCK
        )

    def put(self, changes: Changes) -> "Draft":
        """With these cells replaced. The same draft, if that makes no difference."""
        tiles = self.level.tileset.by_name
        real = {
            point: cell
            for point, cell in changes.items()
            # A cell that was copied from another level may hold a pack's tile that this one lacks.
            if self.can_change(point) and self.at(point) != cell and cell.tile.name in tiles
        }
        return self._changed(real) if real else self

    def with_darkness(self, is_dark: bool) -> "Draft":
        others = tuple(name for name in self.level.features if name != "dark")
        return draft_of(replace(self.level, features=("dark",) * is_dark + others))

    @cached_property
    def inside(self) -> CellBox:
        """All but the border, on each side that has one."""
        cells, width = self.level.cells, self.level.width
        sides = cells[::width], cells[:width], cells[width - 1 :: width], cells[-width:]
        left, top, right, bottom = (int(set(side) == {BEDROCK.id}) for side in sides)
        return CellBox(left, top, width - right, self.level.height - bottom)

    @cached_property
    def flaws(self) -> Mapping[Point, str]:
        """By cell, why it will not be in play what it looks like."""
        level, altar = self.level, CAVE_TILES.id("altar")
        halves = set(cells_marked(level.cells, level.width, altar))
        lone = [(x, y) for x, y in halves if halves.isdisjoint([(x - 1, y), (x + 1, y)])]
        return dict.fromkeys(lone, "half of one takes no sacrifice") | dict.fromkeys(
            self.unsupported, "nothing holds it up, so it will break or fall at the start"
        )

    @cached_property
    def unsupported(self) -> frozenset[Point]:
        """The tiles that break or fall as soon as the level starts, because nothing holds them up."""
        drawn, played, width = self.level.cells, terrain_of(self.level).cells, self.level.width
        return frozenset(differences(drawn, bytes(played), width))

    @property
    def missing_doors(self) -> list[str]:
        level = self.level
        return ["entrance"] * (ENTRANCE not in level.cells) + ["exit"] * (level.exit is None)


class FreeDraft(Draft):
    """Any cave. An edit touches only its own cells, and all else that the level holds is carried along."""

    def at(self, point: Point) -> Cell:
        if shop := self._shops.get(point):
            shop = replace(shop, x=shop.x - point[0], y=shop.y - point[1])
        return Cell(self.level.tile_at(*point), self._entities.get(point, ()), shop)

    def with_detail(self, name: str, value: Scalar) -> Draft:
        return FreeDraft(replace(self.level, properties=FrozenDict({**self.level.properties, name: value})))

    @cached_property
    def _shops(self) -> dict[Point, RoomBox]:
        return shops_by_keeper(self.level)

    @cached_property
    def _entities(self) -> dict[Point, tuple[Entity, ...]]:
        found: dict[Point, list[Entity]] = {}
        for entity in self.level.entities:
            found.setdefault((entity.x, entity.y), []).append(replace(entity, x=0, y=0))
        return {point: tuple(entities) for point, entities in found.items()}

    def _changed(self, changes: Changes) -> Draft:
        level = self.level
        cells = bytearray(level.cells)
        entities = [entity for entity in level.entities if (entity.x, entity.y) not in changes]
        for (x, y), cell in changes.items():
            cells[y * level.width + x] = level.tileset.id(cell.tile.name)
            entities += [replace(entity, x=x, y=y) for entity in cell.entities]
        level = replace(
            level,
            cells=bytes(cells),
            pack_tiles=self._pack_tiles(cells),
            entities=tuple(entities),
            entrance=self._door(ENTRANCE, level.entrance, changes, cells) or level.entrance,
            exit=self._door(EXIT, level.exit, changes, cells),
        )
        gone = [room for keeper, room in self._shops.items() if keeper in changes]
        new = {point: cell.shop for point, cell in changes.items() if cell.shop}
        return FreeDraft(with_shops(level, gone, new, changes))

    def _pack_tiles(self, cells: bytearray) -> tuple[Tile, ...]:
        """A file's own tile gives up its glyph if that belongs to a built-in tile which is now in use."""
        level = self.level
        tiles = [*(level.tileset.by_id[number] for number in set(cells)), *level.pack_tiles]
        named = {tile.id: NamedTile(tile.name, tile.flags, tile.id, tile.glyph) for tile in tiles}
        return pack_tiles_among(match_tiles(CAVE_TILES, named).values())

    def _door(self, tile: int, old: Point | None, changes: Changes, cells: bytearray) -> Point | None:
        """The door of this kind that counts: the newest, or else the old, or else any that is left."""
        level = self.level
        for point, cell in changes.items():
            if cell.tile.id == tile != level.tile_at(*point).id:
                return point
        if old is not None and (old not in changes or changes[old].tile.id == tile):
            return old
        y, x = divmod(cells.find(tile), level.width)
        return (x, y) if y >= 0 else None


class CustomDraft(Draft):
    """A cave that a .lvl file holds exactly. It is edited as the file's grid, and so goes on fitting.

    What the format implies comes and goes by itself: a Giant Spider's webs, a Megamouth's water, and the
    choice among several entrances.
    """

    def __init__(self, custom: CustomLevel) -> None:
        super().__init__(to_level(custom))
        self._custom = custom

    def at(self, point: Point) -> Cell:
        column, row = point[0] - 1, point[1] - 1
        if not (0 <= column < COLUMNS and 0 <= row < ROWS):
            return Cell(BEDROCK)
        cell = cell_of(SYMBOLS[self._custom.rows[row][column]])
        text = self._custom.texts.get((column, row))
        return cell.with_text(text) if text else cell

    def with_detail(self, name: str, value: Scalar) -> Draft:
        return CustomDraft(replace(self._custom, **{name: value}))

    def _changed(self, changes: Changes) -> Draft:
        rows, texts = [list(row) for row in self._custom.rows], dict(self._custom.texts)
        for (x, y), cell in changes.items():
            symbol = cell.symbol
            if symbol is None:
                return FreeDraft(self.level).put(changes)
            rows[y - 1][x - 1] = symbol.character
            texts[x - 1, y - 1] = cell.text
        written = FrozenDict({place: text for place, text in texts.items() if text})
        return CustomDraft(replace(self._custom, rows=tuple(map("".join, rows)), texts=written))


def blank_draft() -> Draft:
    return CustomDraft(CustomLevel())


def draft_of(level: Level) -> Draft:
    """A draft whose level equals this one."""
    if (level.width, level.height) == (WIDTH, HEIGHT):
        with suppress(UndercroftError):
            if (draft := CustomDraft(from_level(level))).level == level:
                return draft
    return FreeDraft(level)
