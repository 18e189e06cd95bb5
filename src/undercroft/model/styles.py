"""The two styles of level, and the names that belong to each."""

from typing import Final

from msgspec import Struct

from undercroft.model.cave_tiles import CAVE_TILES
from undercroft.model.dungeon_tiles import DUNGEON_TILES
from undercroft.model.errors import unknown
from undercroft.model.frozen import FrozenDict
from undercroft.model.tiles import TileSet


class Style(Struct, frozen=True, kw_only=True):
    name: str
    tiles: TileSet
    features: tuple[str, ...]
    challenges: tuple[str, ...] = ()


DUNGEON: Final = Style(
    name="dungeon",
    tiles=DUNGEON_TILES,
    features=("chasm", "water", "grass", "dark", "large", "traps", "secrets"),
    challenges=("darkness", "forbidden_runes", "barren_land", "champions", "stronger_bosses"),
)

#: In cells, on a dungeon floor that does not say otherwise.
USUAL_VIEW_DISTANCE: Final = 8

CAVES: Final = Style(
    name="caves",
    tiles=CAVE_TILES,
    features=(
        "dark",
        "flooded",
        "graveyard",
        "snake_pit",
        "black_market",
        "moai",
        "alien_ship",
        "yeti_lair",
        "sacrifice_pit",
        "city_of_gold",
        "shop",
        "altar",
        "idol",
    ),
)

STYLES: Final = FrozenDict({style.name: style for style in (DUNGEON, CAVES)})


def style_named(name: str) -> Style:
    if not isinstance(name, str) or name not in STYLES:
        raise unknown("style", name, STYLES)
    return STYLES[name]
