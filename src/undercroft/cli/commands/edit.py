"""`undercroft edit`: draw a cave, and see as you go whether it can be finished."""

from pathlib import Path
from typing import Any

import click

from undercroft.cli import options
from undercroft.model.run import levels_of
from undercroft.styles import style_named


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--seed", metavar="S", help="Start from this seed's generated level.")
@click.option("--depth", type=int, metavar="N", help="Start from a generated level of this depth.")
@options.level_flags
def edit(file: Path, seed: str | None, depth: int | None, **flags: Any) -> None:
    """Draw a cave, and see as you go whether it can be finished.

    FILE is a .lvl or .json cave. It need not exist yet. With any option, it starts from the level that
    `generate caves` gives. But --hero alone gives the file's own level that hero, which only a .json keeps.
    """
    level = hero = None
    if seed is None and depth is None and not options.shape_a_level(flags):
        hero = options.recipe_from("caves", **flags).options.hero
    else:
        run = options.recipe_from("caves", **flags).run(options.seed_or_new(seed))
        [level] = levels_of(run, run.depths[:1] if depth is None else [depth])
    style_named("caves").frontend().edit(file, level, hero)
