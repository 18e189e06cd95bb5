"""`undercroft edit`: draw a cave, and see as you go whether it can be finished."""

from pathlib import Path

import click

from undercroft import api
from undercroft.cli.options import PATH, seed_or_new


@click.command()
@click.argument("file", type=PATH)
@click.option("--seed", metavar="S", help="Start from this seed's generated level.")
@click.option("--depth", type=int, metavar="N", help="Start from a generated level of this depth.")
def edit(file: Path, seed: str | None, depth: int | None) -> None:
    """Draw a cave, and see as you go whether it can be finished.

    FILE is a .lvl or .json cave. It need not exist yet.
    """
    from undercroft.app.editor.model.project import Project

    is_generated = seed is not None or depth is not None
    project = Project(file, api.generate("caves", seed_or_new(seed), depth) if is_generated else None)

    from undercroft.app.editor.scene import Editor
    from undercroft.app.window import Window

    with Window("Undercroft editor") as window:
        window.run(Editor(window, project))
