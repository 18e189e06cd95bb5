"""`undercroft play`: the caves as a game, or a dungeon as a walk, in a window."""

import os
import warnings
from pathlib import Path
from typing import Any

import click
from msgspec import structs

from undercroft import api
from undercroft.cli import options
from undercroft.model.errors import UndercroftError, quote, suggestion
from undercroft.model.seeds import parse_seed, seed_code
from undercroft.styles import STYLES


@click.command()
@click.argument("what", metavar="STYLE|FILE")
@options.seed
@click.option("--depth", type=int, metavar="N", help="The level to start on.")
@click.option("--peaceful", is_flag=True, help="Caves with no monsters, as a proof plays them.")
@click.option("--record", type=options.PATH, metavar="FILE", help="Save a replay of each game.")
@options.level_flags
@options.history
def play(
    what: str, seed: str | None, depth: int | None, peaceful: bool, record: Path | None, **flags: Any
) -> None:
    """Play the caves, walk a dungeon, or try a level's file.

    STYLE is caves or dungeon. In the window, Escape shows the controls.
    """
    from undercroft.app.launch import play_caves, play_dungeon
    from undercroft.app.play_options import PlayOptions

    if what in STYLES:
        recipe = options.recipe_from(what, **flags)
        given = {
            name: getattr(recipe.options, name)
            for name in ("force", "forbid", "size", "branch", "challenges")
        }
        given["pack"] = flags["pack"] and recipe.pack
        history, start = recipe.options.history, 1
        if what == "caves":
            # The title screen can change the start, so it is kept apart.
            history, start = structs.replace(history, start=1), history.start
        given["history"] = flags["history"] and history
        style, code = what, None if seed is None else seed_code(parse_seed(seed))
        chosen = {name: value for name, value in given.items() if value}
        outing = PlayOptions(seed=code, start=start, depth=depth, peaceful=peaceful, options=chosen)
    else:
        style = _style_of(what)
        if seed is not None or depth is not None or any(flags.values()):
            raise UndercroftError(
                f"{quote(what)} is a finished level, so --seed, --depth and the like do not apply. "
                "Leave them out, or play caves or dungeon."
            )
        outing = PlayOptions(file=Path(what), peaceful=peaceful)
    (play_caves if style == "caves" else play_dungeon)(outing, record)


def _style_of(file: str) -> str:
    if not (os.path.lexists(file) or Path(file).suffix):
        raise UndercroftError(f"{quote(file)} is neither a style nor a file. {suggestion(file, STYLES)}")
    # The game reads the file again, and any warning is given then.
    with warnings.catch_warnings(action="ignore"):
        return api.load_all(file)[0].style
