"""What a `Level` does for its user but the model cannot: all that needs its style, a format or a picture.

`model.level` reaches this through its one lazy import. Each function imports only what it needs.
"""

import os
from typing import TYPE_CHECKING, Any

from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.model.validation import usable as usable
from undercroft.styles import STYLES as STYLES
from undercroft.styles import style_named as style_named

if TYPE_CHECKING:
    from PIL.Image import Image


def fingerprint(level: Level) -> str:
    from undercroft.formats.level_json import fingerprint

    return fingerprint(usable(level))


def to_dict(level: Level) -> dict[str, Any]:
    from undercroft.formats.level_json import to_dict

    return to_dict(usable(level))


def save(
    level: Level,
    path: str | os.PathLike[str],
    proof: Proof | None,
    dark: bool,
    scale: int | None,
    tileset: str | os.PathLike[str] | None,
) -> None:
    from undercroft.formats.registry import Registry

    Registry(STYLES).save([level], path, proofs=[proof], dark=dark, scale=scale, tileset=tileset)


def picture(level: Level, proof: Proof | None, dark: bool, reveal: bool) -> "Image":
    from undercroft.render.picture import picture

    return picture(usable(level), style_named(level.style), proof=proof, dark=dark, reveal=reveal)


def png(level: Level) -> bytes:
    from undercroft.render.picture import png_bytes

    return png_bytes([usable(level)], style_named)


def text(level: Level) -> str:
    from undercroft.render.text import text_map

    return text_map(usable(level), style_named(level.style))
