"""Warnings of entities that look as if they bear on a verdict, and do not."""

from undercroft.formats.faults import listed, warn
from undercroft.formats.flags import TRUTHS, flag_for, words_for
from undercroft.formats.maps.fixtures import bare_tile, traps_of
from undercroft.formats.spelling import Spellings
from undercroft.model.errors import quote
from undercroft.model.level import Level
from undercroft.model.style import Style


def warn_of_idle_entities(level: Level, style: Style) -> None:
    _warn_of_flags(level, style)
    _warn_of_strangers(level, style)
    bare = bare_tile(style)
    if adrift := [f"({trap.x}, {trap.y})" for trap in traps_of(level, style) if trap.tile == bare]:
        warn(f"The trap at {listed(adrift)} stands on plain {bare}, so proofs ignore it. Put its tile there.")


def _warn_of_flags(level: Level, style: Style) -> None:
    words = words_for(style.tiles)
    flagged = [
        f"{quote(name)} of {quote(entity.kind)} at ({entity.x}, {entity.y})"
        for entity in level.entities
        for name, value in entity.properties.items()
        if (value is True or (isinstance(value, str) and TRUTHS.get(value.lower())))
        and flag_for(words, name) in ("solid", "platform", "climbable", "deadly", "spiked", "avoid")
    ]
    if flagged:
        warn(f"Only tiles have flags, so play and proofs ignore {listed(flagged)}. Put a tile there instead.")


def _warn_of_strangers(level: Level, style: Style) -> None:
    """A kind of the user's own is welcome, unless it is a trap or a built-in kind spelt another way."""
    kinds = style.kinds
    strangers = {
        entity.kind: entity.category
        for entity in level.entities
        if entity.kind not in kinds and entity.kind not in level.definitions
    }
    if not strangers:
        return
    known = Spellings(kinds)
    if idle := [
        quote(kind) + (f" (did you mean {known[kind]!r}?)" if known[kind] != kind else "")
        for kind, category in strangers.items()
        if category == "trap" or known[kind] != kind
    ]:
        warn(f"Proofs ignore a kind that is not built in: {listed(idle)}.")
