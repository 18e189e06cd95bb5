"""What a message calls a tile or an entity: the palette's name for it, or else its own in plain words."""

from typing import Final

from undercroft.games.caves.lvl.legend import SYMBOLS

_GROUNDS: Final = {symbol.tile: symbol.title for symbol in SYMBOLS.values() if not symbol.kinds}
_TILES: Final = {
    **{symbol.tile: symbol.title for symbol in SYMBOLS.values()},
    **_GROUNDS,
    **{
        f"{rock}_{vein}": f"{_GROUNDS[rock]} with {gold}"
        for rock in ("rock", "earth", "frozen_rock", "stone")
        for vein, gold in (("vein", "gold"), ("rich_vein", "rich gold"))
    },
    "gold_stone": "Solid gold",
    "hull": "Alien ship's hull",
}
_KINDS: Final = {
    **{symbol.kinds[0]: symbol.title for symbol in SYMBOLS.values() if symbol.kinds and symbol.tile == "air"},
    "kali_head": "Kali's head",
    "udjat_eye": "Udjat Eye",
}


def tile_title(name: str) -> str:
    return _TILES.get(name) or in_words(name)


def kind_title(name: str) -> str:
    return _KINDS.get(name) or in_words(name)


def in_words(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")
