"""`undercroft generate`: levels from a seed, as text, pictures or files."""

from typing import Annotated

import typer

from undercroft import api
from undercroft.cli import options
from undercroft.cli.output import emit


def generate(
    style: options.StyleArgument,
    seed: options.SeedOption = None,
    depth: Annotated[
        str | None, typer.Option("--depth", metavar="N|A-B", help="A depth or a range. Else the first.")
    ] = None,
    branch: options.BranchOption = 0,
    force: options.ForceOption = None,
    forbid: options.ForbidOption = None,
    challenge: options.ChallengeOption = None,
    history: options.HistoryOption = None,
    pack: options.PackOption = None,
    size: options.SizeOption = None,
    route: Annotated[bool, typer.Option("--route", help="Draw the proof's route.")] = False,
    as_seen: Annotated[
        bool, typer.Option("--as-seen", help="Draw a dark cave as the player would see it.")
    ] = False,
    format: Annotated[
        str | None, typer.Option("--format", help="text, json, png, tmx, tmj, ldtk or lvl. Else by -o.")
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="FILE", help="A file, or a folder for one a level."),
    ] = None,
) -> None:
    """Generate a level. A range gives a contact sheet as .png, and one file a level in a folder."""
    recipe = options.recipe_from(style, branch, force, forbid, challenge, history, pack, size)
    asked = None if depth is None else options.number_range("--depth", depth)
    run = recipe.run(options.seed_or_new(seed))
    levels = api.levels_of(run, run.depths[:1] if asked is None else asked)
    proofs = [api.prove(level) for level in levels] if route else None
    emit(levels, output, format, proofs=proofs, dark=as_seen)


def register(app: typer.Typer) -> None:
    app.command()(generate)
