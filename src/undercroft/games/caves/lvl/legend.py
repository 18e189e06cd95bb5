"""What each character of the grid stands for."""

from typing import Final

from msgspec import Struct

from undercroft.model.frozen import EMPTY, FrozenDict
from undercroft.model.parts import Properties

COLUMNS: Final = 40
ROWS: Final = 32
BLANK: Final = "0"
ENTRANCE: Final = "@"
EXIT: Final = "X"
SIGN: Final = "I"
MUSIC: Final = ("CAVE", "LUSH", "ICE", "TEMPLE", "BOSS")


class Symbol(Struct, frozen=True):
    character: str
    #: What an editor calls it.
    title: str
    tile: str = "air"
    #: The entities that it puts in its cell. The first is the one that it is named for.
    kinds: tuple[str, ...] = ()
    properties: Properties = EMPTY


def _tile(character: str, tile: str, title: str = "") -> Symbol:
    return Symbol(character, title or _title(tile), tile)


def _thing(character: str, kind: str, title: str = "", tile: str = "air", **properties: bool | str) -> Symbol:
    return Symbol(character, title or _title(kind), tile, (kind,), FrozenDict(properties))


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()


#: The 84 symbols, in the groups and the order of an editor's palette.
PALETTE: Final = FrozenDict(
    terrain=(
        _tile(ENTRANCE, "entrance"),
        _tile(EXIT, "exit"),
        _thing(SIGN, "sign"),
        _tile("1", "rock", "Mines rock"),
        _tile("2", "earth", "Jungle earth"),
        _tile("3", "frozen_rock", "Ice Caves rock"),
        _tile("4", "stone", "Temple stone"),
        _tile("i", "ice"),
        _tile("d", "falling_platform"),
        _tile("B", "push_block"),
        _tile("w", "water"),
        _tile("l", "lava"),
        _tile("L", "ladder"),
        _tile("P", "ladder_top"),
        _tile("v", "vine"),
        _tile("t", "vine_top"),
        _tile("|", "tree_trunk"),
        _tile("x", "tree_top"),
        _tile(")", "leaves"),
        _tile("q", "branch"),
        _thing("&", "web"),
        _thing("r", "rock"),
        _thing("j", "jar"),
        Symbol("k", "Bones", kinds=("bones", "skull")),
    ),
    monsters=(
        _thing("b", "bat"),
        _thing("n", "snake"),
        _thing("s", "spider"),
        _thing("S", "giant_spider"),
        _thing("K", "skeleton"),
        _thing("h", "caveman"),
        _thing("!", "shopkeeper", angry=True),
        _thing("f", "frog"),
        _thing("F", "fire_frog"),
        _thing("z", "zombie"),
        _thing("A", "vampire"),
        _thing("M", "mantrap"),
        _thing("m", "monkey"),
        _thing("p", "piranha", tile="water"),
        _thing("{", "megamouth", tile="water"),
        _thing("a", "alien"),
        _thing("U", "ufo", "UFO"),
        _thing("E", "alien_boss"),
        _thing("y", "yeti"),
        _thing("Y", "yeti_king"),
        _thing("H", "hawkman"),
        _thing("T", "tomb_lord"),
    ),
    traps=(
        _thing("^", "spikes", tile="spikes"),
        _thing("<", "arrow_trap", "Arrow trap, left", "arrow_trap_left", facing="left"),
        _thing(">", "arrow_trap", "Arrow trap, right", "arrow_trap_right", facing="right"),
        _thing("]", "spear_trap", "Spear trap, top", "spear_trap_top"),
        _tile("[", "spear_trap_bottom", "Spear trap, bottom"),
        _thing("_", "spring_trap", tile="spring_trap"),
        _thing("+", "smash_trap", tile="smash_trap"),
    ),
    items=(
        _thing("$", "gold_bar"),
        _thing("*", "gold_bar_stack", "Gold bars"),
        _thing("#", "idol"),
        _thing("O", "crystal_skull"),
        _thing("5", "emerald"),
        _thing("6", "sapphire"),
        _thing("7", "ruby"),
        _thing("8", "diamond"),
        _thing("c", "chest"),
        _thing("C", "crate"),
        _thing("D", "damsel"),
        _thing(".", "bomb_bag"),
        _thing(":", "bomb_box"),
        _thing("u", "paste"),
        _thing("R", "rope_pile"),
        _thing("`", "parachute"),
        _thing("o", "compass"),
        _thing("/", "machete"),
        _thing("~", "spring_shoes"),
        _thing("V", "spike_shoes"),
        _thing("}", "bow"),
        _thing("-", "pistol"),
        _thing("=", "shotgun"),
        _thing("W", "web_cannon"),
        _thing("%", "spectacles"),
        _thing("G", "gloves", "Climbing gloves"),
        _thing("g", "mitt", "Pitcher's mitt"),
        _thing("?", "teleporter"),
        _thing("(", "mattock"),
        _thing("\\", "cape"),
        _thing("J", "jetpack"),
    ),
)

#: By character, the blank included.
SYMBOLS: Final = FrozenDict(
    {BLANK: Symbol(BLANK, "Empty")}
    | {symbol.character: symbol for group in PALETTE.values() for symbol in group}
)
