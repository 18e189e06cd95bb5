"""An observation in the glyphs of the text map."""

from collections.abc import Mapping

from undercroft.envs.episode import Episode
from undercroft.envs.layout import UNSEEN
from undercroft.packs.kinds import Kind
from undercroft.render.text import ENTITY_LOOKS, title


def as_text(episode: Episode, kinds: Mapping[str, Kind], player: str) -> str:
    """The `player`'s glyph is in the middle."""
    seen = {name: rows[0] for name, rows in episode.symbols().items()}
    tiles, ids = episode.level.tileset.by_id, episode.ids
    rows = [
        [" " if sight == UNSEEN else tiles[tile].glyph for tile, sight in zip(*row, strict=True)]
        for row in zip(seen["tiles"].tolist(), seen["sight"].tolist(), strict=True)
    ]
    categories = {ids[name]: kind.category for name, kind in kinds.items() if name in ids}
    for layer in seen["objects"], seen["actors"]:
        for y, x in zip(*layer.nonzero(), strict=True):
            # Traps have no glyph of their own: their tiles show them.
            if look := ENTITY_LOOKS.get(categories.get(layer[y, x], "prop")):
                rows[y][x] = look[0]
    rows[len(rows) // 2][len(rows[0]) // 2] = player
    return "\n".join([f"{title(episode.level)}; step {episode.steps}", *map("".join, rows)])
