"""`undercroft edit`: draw a cave, and see as you go whether it can be finished."""

from pathlib import Path
from typing import Annotated

import typer

from undercroft import api
from undercroft.cli.options import seed_or_new


def edit(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A .lvl or .json cave. It need not exist yet.")
    ],
    seed: Annotated[
        str | None, typer.Option("--seed", help="Start from this seed's generated level.")
    ] = None,
    depth: Annotated[
        int | None, typer.Option("--depth", help="Start from a generated level of this depth.")
    ] = None,
) -> None:
    """Draw a cave in a window, and see as you go whether it can be finished."""
    from undercroft.app.editor.model.project import Project

    is_generated = seed is not None or depth is not None
    project = Project(file, api.generate("caves", seed_or_new(seed), depth) if is_generated else None)

    from undercroft.app.editor.scene import Editor
    from undercroft.app.window import Window

    with Window("Undercroft editor") as window:
        window.run(Editor(window, project))


def register(app: typer.Typer) -> None:
    app.command()(edit)
