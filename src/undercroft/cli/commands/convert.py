"""`undercroft convert`: a level file in another format."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from undercroft.model.errors import UndercroftError, printable


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A .json, .lvl, .tmx, .tmj or .ldtk file.")],
    target: Annotated[
        Path, typer.Argument(metavar="OUT", help="One of those, a .png or a .txt; or - for standard output.")
    ],
    format: Annotated[
        str | None, typer.Option("--format", help="OUT's format, if its extension does not name it.")
    ] = None,
    depth: Annotated[
        int | None, typer.Option("--depth", help="Of several levels, take only this depth.")
    ] = None,
) -> None:
    """Convert a level file. Several levels become numbered files if the format holds only one."""
    from undercroft.formats import registry

    levels = registry.read(source)
    if depth is not None:
        depths = ", ".join(map(str, sorted({level.depth for level in levels})))
        levels = [level for level in levels if level.depth == depth]
        if not levels:
            raise UndercroftError(f"{printable(str(source))} has no depth {depth}. Choose from: {depths}.")
    if str(target) == "-":
        data = registry.encode(levels, format or "json")
        sys.stdout.buffer.write(data)
    elif len(levels) == 1 or registry.format_of(target, format).holds_several:
        registry.save(levels, target, format)
    else:
        for level, path in zip(levels, registry.numbered(target, levels), strict=True):
            registry.save([level], path, format)
            print(printable(str(path)))


def register(app: typer.Typer) -> None:
    app.command()(convert)
