"""Sending levels to the terminal, a file or a folder."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from undercroft.formats import registry
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.level import Level
from undercroft.prove.proof import Proof
from undercroft.render.text import text_map


def emit(
    levels: Sequence[Level],
    destination: str | None,
    format: str | None,
    *,
    proofs: Sequence[Proof] | None = None,
    dark: bool = False,
) -> None:
    """With no destination, or "-", write to standard output. The names of several files are printed."""
    if destination is None or destination == "-":
        _show(levels, format or "text", proofs, dark)
        return
    target = Path(destination)
    if destination.endswith(("/", os.sep)):
        target.mkdir(parents=True, exist_ok=True)
    if target.is_dir():
        extension = registry.format_of(target, format or "png").extension
        target /= f"{levels[0].style}-{levels[0].seed or 'level'}{extension}"
    elif len(levels) == 1 or registry.format_of(target, format).holds_several:
        registry.save(levels, target, format, proofs=proofs, dark=dark)
        return
    for number, path in enumerate(registry.numbered(target, levels)):
        registry.save([levels[number]], path, format, proofs=proofs and [proofs[number]], dark=dark)
        print(printable(str(path)))


def _show(levels: Sequence[Level], format: str, proofs: Sequence[Proof] | None, dark: bool) -> None:
    if format == "text":
        colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        routes = [proof.route for proof in proofs] if proofs else [()] * len(levels)
        maps = [
            text_map(level, route=route, colour=colour) for level, route in zip(levels, routes, strict=True)
        ]
        print("\n\n".join(maps))
    elif format == "png":
        if sys.stdout.isatty():
            raise UndercroftError("A picture cannot be shown here. Name a file, such as: -o level.png")
        sys.stdout.buffer.write(registry.encode(levels, format, proofs=proofs, dark=dark))
    else:
        data = registry.encode(levels, format)
        sys.stdout.buffer.write(data)
