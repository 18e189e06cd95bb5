"""`undercroft replay`: check that a recorded game plays out the same, and show it."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from undercroft.cli.exits import DONE, NOT_SHOWN
from undercroft.cli.options import PATH, number_range, refuse_to_replace
from undercroft.model.errors import UndercroftError, printable, quote
from undercroft.styles import style_named

if TYPE_CHECKING:
    from undercroft.formats.replay.replay import Replay


@click.command()
@click.argument("file", type=PATH)
@click.option("--watch", is_flag=True, help="Play it in a window.")
@click.option("--gif", type=PATH, metavar="OUT", help="Draw it as a GIF.")
@click.option("--steps", metavar="A-B", help="Put only these steps in the GIF.")
@click.option("--scale", type=click.IntRange(1, 4), metavar="N", help="The GIF's zoom: 2 for caves, else 1.")
def replay(file: Path, watch: bool, gif: Path | None, steps: str | None, scale: int | None) -> None:
    """Verify, watch or film a replay.

    FILE comes from play --record or prove --replay. Exits 0 if it plays out, 1 if it differs or is cut or
    edited, and 2 on bad input.
    """
    from undercroft.formats.replay.reader import load_replay

    if gif is None and (steps is not None or scale is not None):
        raise UndercroftError("--steps and --scale shape a GIF. Add --gif OUT.")
    if gif is not None:
        refuse_to_replace([file], "--gif", gif)
        if gif.suffix.lower() != ".gif":
            raise UndercroftError(f"Cannot put a GIF in {printable(str(gif))}. Name a .gif.")
    recorded = load_replay(file)
    verdict = recorded.verify()
    print(printable(f"{file}: {verdict.status}: {verdict.reason}"), flush=True)
    # Past a difference, the inputs would play a game that never took place.
    sound = recorded.until(verdict.steps)
    if gif is not None:
        _write_gif(sound, gif, steps, scale)
    if watch:
        style_named(sound.style).frontend().watch(sound)
    sys.exit(DONE if verdict else NOT_SHOWN)


def _write_gif(recorded: "Replay", path: Path, steps: str | None, scale: int | None) -> None:
    from undercroft.formats.files import replacing
    from undercroft.render.gif import replay_gif

    first = 1
    if steps is not None:
        chosen = number_range("--steps", steps)
        if chosen[0] > len(recorded.inputs):
            raise UndercroftError(
                f"--steps {quote(steps)} starts after the last step. Choose from 1-{len(recorded.inputs)}."
            )
        recorded, first = recorded.until(chosen[-1]), max(chosen[0], 1)
    with replacing(path) as out:
        out.writelines(replay_gif(recorded, style_named(recorded.style), first, scale))
