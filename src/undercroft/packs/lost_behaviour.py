"""A pack's tiles and kinds whose `like`, `behaviour` or `group` suggests a rule that they do not get.

The rules know some built-in tiles and kinds by name, and a pack's own have other names.
"""

from collections.abc import Iterator, Mapping

from undercroft.packs.diagnostics import Diagnostic, at_key
from undercroft.packs.pack import Pack


def lost_behaviour(pack: Pack, style: str) -> Iterator[Diagnostic]:
    """The losses that change where the player can go or what he can do."""
    file, rules, builtin = f"{style}/kinds.toml", pack.rules(style), pack.inherited_kinds(style)
    yield from _tile_losses(pack, style, rules.tile_losses)
    for category, name, row in pack.own_kinds(style):
        if loss := rules.behaviour_losses.get(row.behaviour):
            text = (
                f"{name} takes only the look and worth of {row.behaviour}: {loss}. "
                f"Use {row.behaviour} itself, with a sprite; or give {name} a sprite and no behaviour."
            )
            yield at_key(file, (category, name, "behaviour"), text)
        elif (
            (loss := rules.group_losses.get(row.group or ""))
            and (name not in builtin or builtin[name].group != row.group)
            and name not in rules.kinds_in_use(pack)
        ):
            kinds = " or ".join(
                kind.name for kind in builtin.values() if kind.group == row.group and not kind.replaceable
            )
            text = (
                f"the group only sorts {name}: {loss}. "
                f"Use {kinds} itself, with a sprite; or name another group."
            )
            yield at_key(file, (category, name, "group"), text)


def lost_looks(pack: Pack, style: str) -> Iterator[Diagnostic]:
    """The losses that leave play as it is."""
    rules = pack.rules(style)
    yield from _tile_losses(pack, style, rules.lesser_tile_losses)
    for category, name, row in pack.own_kinds(style):
        model = pack.styles[style].kinds.get(row.behaviour or name)
        is_read = category in rules.grouped_categories or (model and model.group == row.group)
        if row.group and not is_read:
            text = "only a search reads the group of such a kind. It acts by its behaviour alone."
            yield at_key(f"{style}/kinds.toml", (category, name, "group"), text)


def _tile_losses(pack: Pack, style: str, losses: Mapping[str, str]) -> Iterator[Diagnostic]:
    """A tile with flags of its own asks only for the look."""
    for name, row in pack.own_tiles(style).items():
        if row.flags is None and (loss := losses.get(row.like)):
            text = (
                f"{name} takes only the flags and look of {row.like}: {loss}. Use {row.like} itself, "
                f"with {style}/sprites/{row.like}.png; or, if the look is all you want, add `flags`."
            )
            yield at_key(f"{style}/tiles.toml", (name, "like"), text)
