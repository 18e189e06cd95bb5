"""Fitting any cave into the format, and telling what would not go in."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Final

from undercroft.formats.faults import listed
from undercroft.games.caves.lvl.custom import (
    DETAILS,
    FLOODED,
    HEIGHT,
    SPUN,
    SUPPLIES,
    WIDTH,
    CustomLevel,
    covered_by_megamouth,
    to_level,
)
from undercroft.games.caves.lvl.legend import BLANK, COLUMNS, ENTRANCE, EXIT, ROWS, SIGN, SYMBOLS
from undercroft.games.caves.lvl.names import in_words, kind_title, tile_title
from undercroft.games.caves.play.ground import acts_as
from undercroft.games.caves.rules import implied_rules
from undercroft.model.encodings import WINDOWS_LETTERS
from undercroft.model.errors import UndercroftError
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point, Properties
from undercroft.model.tiles import Tile

_BY_TILE: Final = {symbol.tile: symbol.character for symbol in reversed(SYMBOLS.values())}
#: Traps are left out: their tiles speak for them.
_BY_KIND: Final = {
    symbol.kinds[0]: symbol for symbol in SYMBOLS.values() if symbol.kinds and symbol.tile in ("air", "water")
}
#: A tile with no character takes that of the first of these flags that it has; any other solid is rock.
_BY_FLAG: Final = {
    "deadly": "l",
    "liquid": "w",
    "spiked": "^",
    "springy": "_",
    "pushable": "B",
    "falling": "d",
    "fragile": "d",
    "slippery": "i",
    "climbable": "L",
    "platform": ")",
}
#: The rock and the music of each area.
_AREAS: Final = {
    "mines": ("1", "CAVE"),
    "jungle": ("2", "LUSH"),
    "ice": ("3", "ICE"),
    "temple": ("4", "TEMPLE"),
    "lair": ("4", "BOSS"),
}
#: Which of several entities in a cell is kept.
_PRECEDENCE: Final = ("npc", "monster", "container", "treasure", "prop", "item", "trap", "light")


def from_level(level: Level) -> CustomLevel:
    """As much of a cave as the format holds. `losses` tells the rest."""
    shift = _shift(level)
    rock, music = _AREAS.get(level.area, _AREAS["mines"])
    characters = {tile.id: _character(level, tile, rock) for tile in level.legend.values()}
    grid = {(x, y): rock for y in range(ROWS) for x in range(COLUMNS)}
    for index, number in enumerate(level.cells):
        place = (index % level.width - 1 + shift, index // level.width - 1 + shift)
        if place in grid:
            grid[place] = characters[number]
    _place_doors(level, grid, shift)
    texts = _place_entities(level, grid, shift)
    rows = tuple("".join(grid[x, y] for x in range(COLUMNS)) for y in range(ROWS))
    return CustomLevel(rows=rows, texts=FrozenDict(texts), **_details(level, music))


def losses(level: Level, custom: CustomLevel) -> list[str]:
    """Phrases for all in the level that the custom level does not give back."""
    kept, shift = to_level(custom), _shift(level)
    # The name is kept, as the file's.
    changed = [key for key in _changed(level.properties, kept.properties) if key != "name"]
    unspelt = sorted(filter(_is_unspelt, _letters_in(level)))
    whole = {
        f"the letters {listed(unspelt)}": unspelt,
        "the size (rock fills the rest)": (level.width, level.height) != (WIDTH, HEIGHT),
        "the seed": level.seed is not None,
        "the depth and area": (level.depth, level.branch, level.area) != (kept.depth, kept.branch, kept.area),
        f"the features ({listed(map(in_words, level.features)).lower()})": level.features,
        f"the level's properties ({listed(map(in_words, changed)).lower()})": changed,
        "the options": level.options,
        # Those that follow from the seed, area or options are told with them.
        "the rules": level.rules not in (kept.rules, implied_rules(level)),
        "the shops": any(room.role == "shop" for room in level.rooms),
        "the rooms": any(room.role != "shop" for room in level.rooms),
        "the messages": level.messages,
        "the pack's definitions": level.definitions,
        "the choice of entrance": (level.entrance[0] + shift, level.entrance[1] + shift) != kept.entrance,
    }
    return [
        *(what for what, is_lost in whole.items() if is_lost),
        *_lost_tiles(level, kept, shift),
        *_lost_entities(level, kept, shift),
    ]


def _is_unspelt(letter: str) -> bool:
    return not (letter.isascii() or (letter in WINDOWS_LETTERS and letter.isprintable()))


def _changed(given: Properties, kept: Properties) -> Iterator[str]:
    """The properties that lost more than letters which the format lacks: those are told once, apart."""
    for name, value in given.items():
        other = kept.get(name)
        if isinstance(value, str) and isinstance(other, str) and len(value) == len(other):
            if any(old != new and not _is_unspelt(old) for old, new in zip(value, other, strict=True)):
                yield name
        elif other != value:
            yield name


def _letters_in(level: Level) -> set[str]:
    """Those of all the text that the format has a place for."""
    texts = [level.properties.get(name, "") for name in DETAILS]
    texts += [entity.properties.get(name, "") for entity in level.entities for name in ("text", "label")]
    return set("".join(map(str, texts)))


def _shift(level: Level) -> int:
    """1 if a small level with no wall round it moves inside the border; else 0."""
    if level.style != "caves":
        raise UndercroftError("A .lvl file holds only caves. Save a dungeon as .json, .tmx, .tmj or .ldtk.")
    if level.width > WIDTH or level.height > HEIGHT:
        raise UndercroftError(
            f"The level does not fit: it is {level.width} x {level.height}, and a .lvl file holds {WIDTH} x "
            f"{HEIGHT} with the border. Save it as .json, .tmx, .tmj or .ldtk."
        )
    solid = level.cells.translate(level.tileset.table("solid"))
    is_walled = 0 not in solid[: level.width] + solid[:: level.width]
    return int(not is_walled and level.width <= COLUMNS and level.height <= ROWS)


def _character(level: Level, tile: Tile, rock: str) -> str:
    name = acts_as(level, tile.name).removesuffix("_vein").removesuffix("_rich")
    if name in _BY_TILE:
        return _BY_TILE[name]
    plain = rock if "solid" in tile.flags else BLANK
    return next((character for flag, character in _BY_FLAG.items() if flag in tile.flags), plain)


def _place_doors(level: Level, grid: dict[Point, str], shift: int) -> None:
    for door, point in ((ENTRANCE, level.entrance), (EXIT, level.exit)):
        if point is None:
            continue
        place = (point[0] - 1 + shift, point[1] - 1 + shift)
        if place not in grid:
            raise UndercroftError(
                f"The level does not fit: its {SYMBOLS[door].tile} at {point} is in the border, which a .lvl "
                "file does not hold. Move it inward."
            )
        # With no entrance at all, a custom level starts in its first cell.
        if (door, place) != (ENTRANCE, (0, 0)):
            grid[place] = door


def _place_entities(level: Level, grid: dict[Point, str], shift: int) -> dict[Point, str]:
    texts = {}
    for entity in level.entities:
        dry = entity.properties.get(FLOODED)
        if entity.kind == "megamouth" and isinstance(dry, int):
            for bit, place in enumerate(covered_by_megamouth(entity.x - 1 + shift, entity.y - 1 + shift)):
                if dry >> bit & 1 and grid.get(place) == _BY_TILE["water"]:
                    grid[place] = BLANK
    for entity in sorted(level.entities, key=lambda entity: _PRECEDENCE.index(entity.category)):
        place = (entity.x - 1 + shift, entity.y - 1 + shift)
        symbol = _BY_KIND.get(acts_as(level, entity.kind))
        if entity.kind == "door_label" and grid.get(place) in (ENTRANCE, EXIT):
            texts[place] = str(entity.properties.get("label", ""))
        elif symbol and grid.get(place) in (BLANK, _BY_TILE[symbol.tile]) and SPUN not in entity.properties:
            grid[place] = symbol.character
            if symbol.character == SIGN:
                texts[place] = str(entity.properties.get("text", ""))
    return {place: text for place, text in texts.items() if text}


def _details(level: Level, music: str) -> dict[str, Any]:
    details: dict[str, Any] = {"music": music}
    for name in DETAILS:
        value = level.properties.get(name)
        if name not in SUPPLIES and value is not None:
            details[name] = str(value)
        elif isinstance(value, int | float):
            least, most = SUPPLIES[name]
            details[name] = min(max(int(value), least), most)
    return details


def _lost_tiles(level: Level, kept: Level, shift: int) -> Iterator[str]:
    changes: Counter[tuple[str, str]] = Counter()
    for index, number in enumerate(level.cells):
        new = kept.tile_at(index % level.width + shift, index // level.width + shift)
        if new != level.tileset.by_id[number]:
            changes[level.tileset.by_id[number].name, new.name] += 1
    if changes:
        swaps = (f"{count} {tile_title(old)} as {tile_title(new)}" for (old, new), count in changes.items())
        yield f"tiles (saving {', '.join(swaps)})"


def _lost_entities(level: Level, kept: Level, shift: int) -> Iterator[str]:
    unmatched: dict[tuple[str, int, int], Entity] = {
        (e.kind, e.x - shift, e.y - shift): e for e in kept.entities
    }
    gone: Counter[str] = Counter()
    stripped: dict[str, None] = {}
    for entity in level.entities:
        twin = unmatched.pop((entity.kind, entity.x, entity.y), None)
        if twin is None:
            gone[entity.kind] += 1
        else:
            stripped |= dict.fromkeys(_changed(entity.properties, twin.properties))
    if gone:
        yield f"entities ({', '.join(f'{count} {kind_title(kind)}' for kind, count in gone.most_common())})"
    if stripped:
        yield f"entities' properties ({listed(map(in_words, stripped)).lower()})"
