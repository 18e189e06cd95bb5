"""A pack's tiles and kinds whose `like`, `behaviour` or `group` suggests a rule that they do not get.

The rules know some built-in tiles and kinds by name, and a pack's own have other names.
"""

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from undercroft.packs.diagnostics import Diagnostic, Fault
from undercroft.packs.kinds import KindRows
from undercroft.packs.pack import Pack, builtin_pack
from undercroft.packs.tiles import TileRows
from undercroft.styles import STYLES

#: What a tile like each of these fails to do.
TILE_RULES: Final[Mapping[str, Mapping[str, str]]] = {
    "caves": {
        "entrance": "nobody starts there",
        "exit": "it is no way out",
        "altar": "it takes no sacrifice",
    },
    "dungeon": {
        **dict.fromkeys(("locked_door", "crystal_door"), "no key opens it"),
        **dict.fromkeys(("gate", "locked_exit"), "it never opens"),
        **dict.fromkeys(("exit", "unlocked_exit", "entrance", "paved_entrance"), "it is no stairway"),
        "branch_stairs": "it is no stairway",
        "hidden_door": "no search finds it",
        "trap": "it never goes off, and nobody can step on it",
        "hidden_trap": "it never goes off",
        "magical_fire": "no potion puts it out",
    },
}
#: The same, where only what the player sees is different.
LESSER_TILE_RULES: Final[Mapping[str, Mapping[str, str]]] = {
    "caves": {},
    "dungeon": {"door": "it does not swing open as he passes", "high_grass": "it is not trodden flat"},
}
_SOLVING_POTIONS: Final = ("invisibility", "haste", "purity", "frost", "liquid_flame", "levitation")
#: What a dungeon's kind with each of these behaviours, or in each of these groups, fails to do.
KIND_RULES: Final = {
    **{f"potion_{name}": "it gets nobody past a hazard" for name in _SOLVING_POTIONS},
    "gold": "it buys nothing",
}
GROUP_RULES: Final = {"key": "it opens nothing", "gold": "it buys nothing"}


class LostBehaviour(NamedTuple):
    #: Those that change where the player can go or what he can do.
    problems: list[Diagnostic]
    notes: list[Diagnostic]


def lost_behaviour(pack: Pack) -> LostBehaviour:
    problems = [*_tile_faults(pack, TILE_RULES), *_kind_faults(pack)]
    notes = [*_tile_faults(pack, LESSER_TILE_RULES), *_idle_groups(pack)]
    return LostBehaviour([*map(pack.locate, problems)], [*map(pack.locate, notes)])


def _tile_faults(pack: Pack, rules: Mapping[str, Mapping[str, str]]) -> Iterator[Fault]:
    """A tile with flags of its own asks only for the look."""
    for style in STYLES:
        file = f"{style}/tiles.toml"
        for name, row in pack.own_rows(file, TileRows).items():
            if row.flags is None and (loss := rules[style].get(row.like)):
                text = (
                    f"{name} takes only the flags and look of {row.like}: {loss}. Use {row.like} itself, "
                    f"with {style}/sprites/{row.like}.png; or, if the look is all you want, add `flags`."
                )
                yield Fault(file, (name, "like"), text)


def _kind_faults(pack: Pack) -> Iterator[Fault]:
    file, builtin = "dungeon/kinds.toml", builtin_pack().kinds("dungeon")
    for category, rows in pack.own_rows(file, KindRows).items():
        for name, row in rows.items():
            if loss := KIND_RULES.get(row.behaviour):
                text = (
                    f"{name} takes only the look and worth of {row.behaviour}: {loss}. "
                    f"Use {row.behaviour} itself, with a sprite; or give {name} a sprite and no behaviour."
                )
                yield Fault(file, (category, name, "behaviour"), text)
            elif row.group in GROUP_RULES and (name not in builtin or builtin[name].group != row.group):
                kinds = " or ".join(kind.name for kind in builtin.values() if kind.group == row.group)
                text = (
                    f"the group only sorts {name}: {GROUP_RULES[row.group]}. "
                    f"Use {kinds} itself, with a sprite; or name another group."
                )
                yield Fault(file, (category, name, "group"), text)


def _idle_groups(pack: Pack) -> Iterator[Fault]:
    for style in STYLES:
        file = f"{style}/kinds.toml"
        for category, rows in pack.own_rows(file, KindRows).items():
            for name, row in rows.items():
                model = builtin_pack().kinds(style).get(row.behaviour or name)
                is_read = (style, category) == ("dungeon", "item") or (model and model.group == row.group)
                if row.group and not is_read:
                    text = "only a search reads the group of such a kind. It acts by its behaviour alone."
                    yield Fault(file, (category, name, "group"), text)
