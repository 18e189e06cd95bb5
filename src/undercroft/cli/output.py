"""Sending levels to the terminal, a file or a folder."""

import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from undercroft.cli.console import switch_on_colour
from undercroft.formats.faults import listed, warn
from undercroft.formats.files import as_path, write_together
from undercroft.formats.registry import Registry, numbered
from undercroft.model.conventions import FileFormat
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.render.text import text_map
from undercroft.styles import STYLES, style_named

registry = Registry(STYLES)


def emit(
    levels: Sequence[Level],
    destination: str | None,
    format: str | None,
    *,
    proofs: Sequence[Proof] | None = None,
    dark: bool = False,
    tileset: Path | None = None,
) -> None:
    """With no destination, or "-", write to standard output. The names of several files are printed."""
    if destination is None or destination == "-":
        _warn_of_unshown(levels[0].style, registry.format_of(Path(), format or "text"), proofs, dark)
        _show(levels, format or "text", proofs, dark, tileset)
        return
    target = as_path(destination)
    folder = target if destination.endswith(("/", os.sep)) or target.is_dir() else None
    if folder:
        extension = registry.format_of(Path(), format or "png").extension
        target /= f"{levels[0].style}-{levels[0].seed or 'level'}{extension}"
    elif format is None and "." not in target.name:
        name = printable(destination)
        raise UndercroftError(
            f"{name} has no extension. Add one, such as {name}.png; or for a folder, write {name}/"
        )
    chosen = registry.format_of(target, format)
    _warn_of_unshown(levels[0].style, chosen, proofs, dark)
    if not folder and (len(levels) == 1 or chosen.holds_several):
        registry.save(levels, target, format, proofs=proofs, dark=dark, tileset=tileset)
    else:
        save_each(
            levels, numbered(target, levels), format, proofs=proofs, dark=dark, tileset=tileset, folder=folder
        )


def is_page(destination: str | None, format: str | None) -> bool:
    return format == "html" if format else (destination or "").lower().endswith(".html")


def save_each(
    levels: Sequence[Level],
    paths: Sequence[Path],
    format: str | None,
    *,
    proofs: Sequence[Proof] | None = None,
    dark: bool = False,
    tileset: Path | None = None,
    folder: Path | None = None,
) -> None:
    """Write a file for each level and print its name; or, unless all fit the format, write nothing.

    `folder` is made if it is not there.
    """
    prepared, refusals = [], []
    # What a file would lose is worth saying only if it is written.
    with warnings.catch_warnings(record=True) as losses:
        for number, (level, path) in enumerate(zip(levels, paths, strict=True)):
            try:
                prepared.append(
                    registry.prepare(
                        [level], path, format, proofs=proofs and [proofs[number]], dark=dark, tileset=tileset
                    )
                )
            except UndercroftError as error:
                refusals.append((level.depth, error))
    if refusals:
        depths = listed(str(depth) for depth, _ in refusals)
        which = "depth" if len(refusals) == 1 else "depths"
        raise UndercroftError(f"Nothing was written, because of {which} {depths}. {refusals[0][1]}")
    for loss in losses:
        warnings.warn(loss.message, stacklevel=1)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    for path, files in zip(paths, prepared, strict=True):
        write_together(files)
        print(printable(str(path)))


def _warn_of_unshown(style: str, format: FileFormat, proofs: Sequence[Proof] | None, dark: bool) -> None:
    if proofs and format.name not in ("png", "text", "html"):
        warn(f"--route does nothing: the {format.name} format cannot show a route. Use png, text or html.")
    if dark and not style_named(style).shows_darkness:
        warn(f"--as-seen does nothing: it is for dark caves, and this is a {style} level.")
    elif dark and format.name != "png":
        warn(f"--as-seen does nothing: the {format.name} format cannot show darkness. Use png.")


def _show(
    levels: Sequence[Level], format: str, proofs: Sequence[Proof] | None, dark: bool, tileset: Path | None
) -> None:
    if format == "text" and tileset is None:
        colour = switch_on_colour()
        routes = [proof.route for proof in proofs] if proofs else [()] * len(levels)
        maps = [
            text_map(level, style_named(level.style), route=route, colour=colour)
            for level, route in zip(levels, routes, strict=True)
        ]
        print("\n\n".join(maps))
    elif format == "png" and sys.stdout.isatty():
        raise UndercroftError("A picture cannot be shown here. Name a file, such as: -o level.png")
    else:
        sys.stdout.buffer.write(registry.encode(levels, format, proofs=proofs, dark=dark, tileset=tileset))
