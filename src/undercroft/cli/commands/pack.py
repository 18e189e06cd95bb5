"""`undercroft pack`: start a content pack, and check one."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from undercroft.model.errors import printable

FolderArgument = Annotated[Path, typer.Argument(metavar="DIR", help="The pack's folder.")]


def new(folder: FolderArgument) -> None:
    """Write a small starter pack that changes both styles, into a new or empty folder."""
    from undercroft.batch.starter import write_starter

    for path in write_starter(folder):
        print(printable(str(path)))
    name = printable(shlex.quote(str(folder)))
    print(
        f"\nSee it with:    undercroft generate caves --pack {name} -o cave.png\n"
        f"                undercroft generate dungeon --pack {name} -o floor.png\n"
        f"After an edit:  undercroft pack check {name}",
        file=sys.stderr,
    )


def check(folder: FolderArgument) -> None:
    """Report every problem in a pack, with its file, line, column and fix. Exits 2 if there is any."""
    from undercroft.batch.pack_check.checking import check_pack

    pack, problems, notes, levels = check_pack(folder)
    for line in [*problems, *[note._replace(text=f"note: {note.text}") for note in notes]]:
        print(line)
    if problems:
        print(f"Found {len(problems)} problem{'s' * (len(problems) > 1)}.", file=sys.stderr)
        raise typer.Exit(2)
    print(f"{printable(pack.name)} (digest {pack.digest}) has no problems. {levels} levels made and proved.")


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Start a content pack, or check one.")
    group.command()(new)
    group.command()(check)
    app.add_typer(group, name="pack")
