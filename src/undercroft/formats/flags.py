"""What a file's words about a tile mean for play. Whatever is in doubt gets a warning."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from undercroft.formats.decoding import shaped
from undercroft.formats.faults import listed, warn
from undercroft.formats.legend import NamedTile
from undercroft.formats.spelling import Spellings, folded
from undercroft.model.errors import LONGEST_QUOTE, quote
from undercroft.model.frozen import FrozenDict
from undercroft.model.limits import MAX_NAME
from undercroft.model.tiles import Tile, TileSet

_WORDS: Final = tomllib.loads(Path(__file__).with_name("flag_words.toml").read_text(encoding="utf-8"))


def _words_of(view: str) -> Mapping[str, str]:
    rows = [*_WORDS["any_view"].items(), *_WORDS[view].items()]
    return FrozenDict({word: flag for flag, words in rows for word in (flag, *words.split())})


#: The flag that each `folded` word stands for, in a level that is seen from the side and in one from above.
SIDE_VIEW: Final = _words_of("side_view")
TOP_DOWN: Final = _words_of("top_down")
#: What may stand before a word, as in `is_solid` and `hasCollision`.
PREFIXES: Final = ("", "is", "has")
#: Properties whose text, or list, names flags.
LISTING_WORDS: Final = frozenset({"flags", "flag", "tags", "tag", "type", "kind", "behaviour", "behavior"})
#: Text that stands for a boolean. An editor's new property is text unless its type is changed.
TRUTHS: Final = FrozenDict(true=True, yes=True, on=True, false=False, no=False, off=False, none=False)

#: Seen from the side this is no flag, but says that a tile is meant to be air.
PASSABLE: Final = "passable"
_ACTING_FROM_SIDE: Final = {"liquid", "climbable", "platform", "deadly", "spiked", "springy"}
#: A tile with none of these is air from the side, and bars the way from above.
_DECIDING_FROM_SIDE: Final = {"solid", *_ACTING_FROM_SIDE, PASSABLE}
_DECIDING_FROM_ABOVE: Final = {"solid", "pit", PASSABLE}
#: On a tile with one of these, a collision shape may only mark where the flag acts.
_SENSED: Final = {*_ACTING_FROM_SIDE, "avoid", "pit", PASSABLE}
#: How like a known word an unknown one must be to count as a slip.
_NEAR: Final = 0.72


class TileForm(Struct):
    """A tile in JSON: an entry of a legend, or LDtk's custom data."""

    name: str
    flags: tuple[str, ...] | None = None
    id: int | None = None
    glyph: str = ""


def is_top_down(tiles: TileSet) -> bool:
    """Whether a tile needs a flag to be entered."""
    return PASSABLE in tiles.flags


def words_for(tiles: TileSet) -> Mapping[str, str]:
    return TOP_DOWN if is_top_down(tiles) else SIDE_VIEW


def flag_for(words: Mapping[str, str], word: str) -> str:
    """The flag that a word stands for; nothing if it is unknown."""
    plain = folded(word)
    return next(filter(None, (words.get(plain.removeprefix(prefix)) for prefix in PREFIXES)), "")


def is_flag_word(word: str) -> bool:
    return bool(flag_for(SIDE_VIEW, word) or flag_for(TOP_DOWN, word))


def tile_of_json(entry: Any) -> NamedTile:
    """Keys such as `"solid": true` count as flags."""
    form = shaped(entry, TileForm)
    others = {key: value for key, value in entry.items() if key not in TileForm.__struct_fields__}
    tile = tile_of_properties(form.name, others)
    flags = tile.flags if form.flags is None else (*form.flags, *(tile.flags or ()))
    return replace(tile, flags=flags, id=form.id, glyph=form.glyph, lists_all_flags=form.flags is not None)


def tile_of_properties(name: str, properties: Mapping[str, Any]) -> NamedTile:
    """A tile whose flags are an editor's properties."""
    said = list(_statements(properties))
    flags, denied, unread = (
        tuple(dict.fromkeys(word for word, truth in said if truth is wanted))
        for wanted in (True, False, None)
    )
    return NamedTile(name, flags if flags or denied else None, denied=denied, unread=unread)


def understood(tiles: TileSet, tile: NamedTile, *, is_used: bool, is_defined: bool) -> NamedTile:
    """The tile with the flags that its words and its shape stand for, after those that it was given.

    Nothing is said of a tile that no cell holds. A pack that defines a tile has vouched for its flags.
    """
    if tile.flags is None and tile.name not in tiles.by_name:
        tile = replace(tile, name=Spellings(tiles.by_name)[tile.name])
    builtin = tiles.by_name.get(tile.name)
    if tile.flags is None and not (builtin or tile.shape):
        return tile
    given = tile.flags or ()
    meant, denied = _flags_for(tiles, given), _flags_for(tiles, tile.denied)
    if builtin:
        doubts = list(_doubts_of_builtin(tile, builtin, meant, denied))
    else:
        meant += _implied(tiles, tile, meant, denied)
        doubts = list(_doubts_of_own(tiles, tile, meant, denied, is_defined))
    if is_used:
        # A word that is like no flag is the game's own business, unless the player can enter the tile.
        doubts += _strange_words(tiles, tile, all_of_them=not (builtin or is_defined or "solid" in meant))
        if doubts:
            warn(f"The tile {quote(tile.name)} {' It '.join(doubts)}")
    added = (flag for flag in meant if flag in tiles.flags and flag not in given)
    return replace(tile, flags=(*given, *added))


def _statements(properties: Mapping[str, Any], is_member: bool = False) -> Iterator[tuple[str, bool | None]]:
    """Each word, and whether it is said to hold: None if it is a flag's word with a value that is unclear."""
    for name, value in properties.items():
        if isinstance(value, str):
            value = TRUTHS.get(value.strip().lower(), value.strip())
        if isinstance(value, bool):
            yield name, value
        elif isinstance(value, Mapping) and not is_member:
            yield from _statements(value, is_member=True)
        elif folded(name) in LISTING_WORDS:
            yield from ((word, True) for word in _words_in(value) if is_flag_word(word))
            if folded(name).startswith("flag"):
                yield from ((word, True) for word in _words_in(value))
        elif is_flag_word(name):
            if isinstance(value, int | float) or value in ("0", "1"):
                yield name, value not in (0, "0")
            elif isinstance(value, str) and is_flag_word(value):
                yield value, True
            else:
                yield name, None


def _words_in(value: object) -> list[str]:
    words = re.split(r"[\s,;|]+", value) if isinstance(value, str) else value
    return [word for word in words if word and isinstance(word, str)] if isinstance(words, list) else []


def _flags_for(tiles: TileSet, words: Iterable[str]) -> list[str]:
    flags = (word if word in tiles.flags else flag_for(words_for(tiles), word) for word in words)
    return list(filter(None, dict.fromkeys(flags)))


def _implied(tiles: TileSet, tile: NamedTile, meant: list[str], denied: list[str]) -> list[str]:
    """What follows from a shape, or from `walkable` or `collides` being false."""
    if "solid" in meant or _SENSED.intersection(meant):
        return []
    if tile.shape or (PASSABLE in denied and "solid" not in denied):
        return ["solid"]
    return [PASSABLE] if is_top_down(tiles) and "solid" in denied and PASSABLE not in denied else []


def _doubts_of_builtin(tile: NamedTile, builtin: Tile, meant: list[str], denied: list[str]) -> Iterator[str]:
    kept = [flag for flag in builtin.flags if flag not in meant and (tile.lists_all_flags or flag in denied)]
    if kept:
        yield f"is built in, so it stays {listed(kept)}. Give the tile a new name to change its flags."
    if tile.shape == "part" or (tile.shape and "solid" not in builtin.flags):
        yield "is built in, so its collision shape is ignored. Give the tile a new name to make it solid."


def _doubts_of_own(
    tiles: TileSet, tile: NamedTile, meant: list[str], denied: list[str], is_defined: bool
) -> Iterator[str]:
    if tile.shape and "solid" not in meant:
        yield f"has a collision shape, but is taken for {listed(meant)} and not for solid."
    elif tile.shape == "part":
        yield "has a collision shape that does not fill it, but its whole cell is taken for solid."
    if both := [flag for flag in meant if flag in denied]:
        yield f"is said both to be {listed(both)} and not to be. The first is taken."
    is_door = is_top_down(tiles) and {"solid", PASSABLE} <= set(tile.flags or ())
    if {"solid", PASSABLE} <= set(meant) and not is_door:
        yield f"is both solid and passable, so it {'can' if is_top_down(tiles) else 'cannot'} be entered."
    deciding = _DECIDING_FROM_ABOVE if is_top_down(tiles) else _DECIDING_FROM_SIDE
    if not (is_defined or deciding.intersection(meant)):
        outcome = "cannot be walked on" if is_top_down(tiles) else "is taken for air"
        yield f"{outcome}. Give it the flag 'solid' or 'passable' to say which it is."


def _strange_words(tiles: TileSet, tile: NamedTile, all_of_them: bool) -> Iterator[str]:
    from difflib import get_close_matches

    if tile.unread:
        yield f"has {listed(map(quote, tile.unread))}, which is ignored. Make it true or false."
    words, strangers = words_for(tiles), []
    for word in (tile.flags or ())[:MAX_NAME]:
        if word in tiles.flags or flag_for(words, word):
            continue
        if near := get_close_matches(folded(word)[:LONGEST_QUOTE], words, 1, _NEAR):
            yield f"has the unknown flag {quote(word)}, which does nothing. Did you mean {words[near[0]]!r}?"
        elif all_of_them:
            strangers.append(quote(word))
    if strangers:
        flags = ", ".join(tiles.flags)
        yield f"has the unknown flag {listed(strangers)}, which does nothing. Choose from: {flags}."
