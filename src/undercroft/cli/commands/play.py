"""`undercroft play`: the caves as a game, or a dungeon as a walk, in a window."""

import os
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from undercroft.cli import options
from undercroft.cli.level_files import LevelFiles
from undercroft.formats.files import as_path
from undercroft.model.errors import UndercroftError, quote, suggestion
from undercroft.model.level import Level
from undercroft.model.seeds import parse_seed, seed_code
from undercroft.styles import STYLES, style_named


@click.command()
@click.argument("what", metavar="STYLE|FILE")
@options.seed
@click.option("--depth", type=int, metavar="N", help="The level to start on, or of a file to play.")
@click.option("--peaceful", is_flag=True, help="Caves with no monsters, as a proof plays them.")
@click.option("--record", type=options.PATH, metavar="FILE", help="Save a replay of each game.")
@options.mapping
@options.level_flags
def play(
    what: str,
    seed: str | None,
    depth: int | None,
    peaceful: bool,
    record: Path | None,
    mapping: Path | None,
    **flags: Any,
) -> None:
    """Play the caves, walk a dungeon, or try a level's file.

    STYLE is caves or dungeon. In the window, Escape shows the controls.
    """
    from undercroft.app.frontend import PlayOptions
    from undercroft.app.session_recorder import SessionRecorder

    if _is_a_style(what):
        if mapping is not None:
            raise UndercroftError("--mapping is for a map's file. Name one, or leave it out.")
        given = options.recipe_from(what, **flags).given
        style, code = what, None if seed is None else seed_code(parse_seed(seed))
        asked = PlayOptions(seed=code, depth=depth, peaceful=peaceful, generation=given)
    else:
        reader = LevelFiles(flags.pop("hero"), mapping)
        style = _style_of(what, partial(_read, reader.read, depth))
        read = partial(_read, reader.read_chained, depth)
        if seed is not None or options.shape_a_level(flags):
            raise _finished(what)
        asked = PlayOptions(file=Path(what), read=read, peaceful=peaceful)
    style_named(style).frontend().play(asked, SessionRecorder(record))


def _is_a_style(name: str) -> bool:
    with suppress(UndercroftError):
        return bool(style_named(name))
    return False


def _finished(file: str) -> UndercroftError:
    return UndercroftError(
        f"{quote(file)} is a finished level, so --seed, --depth and the like do not apply. "
        "Leave them out, or play caves or dungeon."
    )


def _read(read: Callable[[Path], list[Level]], depth: int | None, file: Path) -> list[Level]:
    levels = read(file)
    if depth is None:
        return levels
    if len(levels) == 1:
        raise _finished(str(file))
    if chosen := [level for level in levels if level.depth == depth]:
        return chosen
    depths = ", ".join(map(str, sorted({level.depth for level in levels})))
    raise UndercroftError(f"{quote(str(file))} has no depth {depth}. Choose from: {depths}.")


def _style_of(file: str, read: Callable[[Path], list[Level]]) -> str:
    if not (os.path.lexists(file) or Path(file).suffix):
        raise UndercroftError(f"{quote(file)} is neither a style nor a file. {suggestion(file, STYLES)}")
    # The game reads the file again, and any warning is given then.
    with warnings.catch_warnings(action="ignore"):
        return read(as_path(file))[0].style
