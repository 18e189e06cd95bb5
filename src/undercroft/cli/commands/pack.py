"""`undercroft pack`: start a content pack, and check one."""

import shlex
import sys
from pathlib import Path

import click

from undercroft.cli.exits import BAD_INPUT
from undercroft.cli.options import PATH
from undercroft.model.errors import counted, printable


@click.group()
def pack() -> None:
    """Start a content pack, or check one."""


@pack.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--blank", is_flag=True, help="Inherit nothing: no built-in monster, item, area or room.")
def new(folder: Path, blank: bool) -> None:
    """Write a starter pack into a new or empty folder."""
    from undercroft.batch.starter import write_starter
    from undercroft.games import BLANK_FOLDER, STARTER_FOLDER

    for path in write_starter(BLANK_FOLDER if blank else STARTER_FOLDER, folder):
        print(printable(str(path)))
    name = printable(shlex.quote(str(folder)))
    print(
        f"\nSee it with:    undercroft generate caves --pack {name} -o cave.png\n"
        f"                undercroft generate dungeon --pack {name} -o floor.png\n"
        f"After an edit:  undercroft pack check {name}",
        file=sys.stderr,
    )


@pack.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--hero", type=PATH, metavar="FILE", help="Try the caves with this hero. Else the pack's own.")
def check(folder: Path, hero: Path | None) -> None:
    """Report every problem in a pack.

    Each comes with its file, line, column and fix. Exits 2 if there is any.
    """
    from undercroft.batch.pack_check.checking import check_pack
    from undercroft.packs.hero_file import load_hero
    from undercroft.styles import STYLES

    checked, problems, notes, levels = check_pack(
        folder, tuple(STYLES.values()), load_hero(hero) if hero else None
    )
    for line in [*problems, *[note._replace(text=f"note: {note.text}") for note in notes]]:
        print(line)
    if problems:
        print(f"Found {counted(len(problems), 'problem')}.", file=sys.stderr)
        sys.exit(BAD_INPUT)
    print(
        f"{printable(checked.name)} (digest {checked.digest}) has no problems. "
        f"{counted(levels, 'level')} made and proved."
    )
