"""`undercroft convert`: a level file in another format."""

import sys
from pathlib import Path

import click

from undercroft.cli import options
from undercroft.cli.options import PATH, refuse_to_replace
from undercroft.model.errors import UndercroftError, printable


@click.command()
@click.argument("source", metavar="IN", type=PATH)
@click.argument("target", metavar="OUT", type=PATH)
@click.option("--format", metavar="NAME", help="OUT's format, if its extension does not name it.")
@click.option("--depth", type=int, metavar="N", help="Of several levels, take only this depth.")
@options.tileset
@options.hero
@options.mapping
def convert(
    source: Path,
    target: Path,
    format: str | None,
    depth: int | None,
    tileset: Path | None,
    **given: Path | None,
) -> None:
    """Convert a level file to another format.

    IN is a .json, .lvl, .tmx, .tmj or .ldtk file, or with a mapping anyone's map. OUT is one of those
    five, a .png, a .txt or a .html; or - for standard output. Several levels become numbered files if the
    format holds only one.
    """
    from undercroft.cli.level_files import LevelFiles
    from undercroft.cli.output import registry, save_each
    from undercroft.formats.registry import numbered

    refuse_to_replace([source], "OUT", target)
    levels = LevelFiles(**given).read(source)
    if depth is not None:
        depths = ", ".join(map(str, sorted({level.depth for level in levels})))
        levels = [level for level in levels if level.depth == depth]
        if not levels:
            raise UndercroftError(f"{printable(str(source))} has no depth {depth}. Choose from: {depths}.")
    if str(target) == "-":
        data = registry.encode(levels, format or "json", tileset=tileset)
        sys.stdout.buffer.write(data)
    elif len(levels) == 1 or registry.format_of(target, format).holds_several:
        registry.save(levels, target, format, tileset=tileset)
    else:
        paths = numbered(target, levels)
        for path in paths:
            refuse_to_replace([source], "OUT", path)
        save_each(levels, paths, format, tileset=tileset)
