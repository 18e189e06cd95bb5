"""`undercroft generate`: levels from a seed, as text, pictures or files."""

from pathlib import Path
from typing import Any

import click

from undercroft import api
from undercroft.cli import options
from undercroft.cli.output import emit, is_page
from undercroft.model.run import levels_of


@click.command()
@click.argument("style")
@options.seed
@click.option("--depth", metavar="N|A-B", help="A depth or a range. Else the first.")
@click.option("-o", "--output", metavar="FILE", help="A file, or a folder for one file a level.")
@click.option(
    "--format", metavar="NAME", help="text, json, png, html, tmx, tmj, ldtk or lvl. Else by -o's extension."
)
@click.option("--route", is_flag=True, help="Draw the proof's route.")
@click.option("--as-seen", is_flag=True, help="Draw a dark cave as the player would see it.")
@options.tileset
@options.level_flags
def generate(
    style: str,
    seed: str | None,
    depth: str | None,
    output: str | None,
    format: str | None,
    route: bool,
    as_seen: bool,
    tileset: Path | None,
    **flags: Any,
) -> None:
    """Generate a level, as a text map or a file.

    STYLE is dungeon or caves. A range of depths gives a contact sheet in a .png, one page with their
    proofs in a .html, and one file a level in a folder.
    """
    recipe = options.recipe_from(style, **flags)
    asked = options.depth_range(depth)
    run = recipe.run(options.seed_or_new(seed))
    levels = levels_of(run, run.depths[:1] if asked is None else asked)
    proofs = [api.prove(level) for level in levels] if route or is_page(output, format) else None
    emit(levels, output, format, proofs=proofs, dark=as_seen, tileset=tileset)
