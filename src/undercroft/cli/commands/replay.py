"""`undercroft replay`: check that a recorded game plays out the same, and show it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from undercroft.cli.options import number_range
from undercroft.cli.overwriting import refuse_to_replace
from undercroft.model.errors import UndercroftError, printable, quote

if TYPE_CHECKING:
    from undercroft.sim.replays.replay import Replay

PLAYS_OUT, DOES_NOT = 0, 1


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From play --record or prove --replay.")],
    watch: Annotated[bool, typer.Option("--watch", help="Play it in a window.")] = False,
    gif: Annotated[Path | None, typer.Option("--gif", metavar="OUT", help="Draw it as a GIF.")] = None,
    steps: Annotated[
        str | None, typer.Option("--steps", metavar="A-B", help="Put only these steps in the GIF.")
    ] = None,
    scale: Annotated[
        int | None, typer.Option("--scale", min=1, max=4, help="The GIF's zoom: 2 for caves, else 1.")
    ] = None,
) -> None:
    """Verify a replay. Exits 0 if it plays out, 1 if it differs or is cut or edited, 2 on bad input."""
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
        from undercroft.app.watch import watch as show

        show(sound)
    raise typer.Exit(PLAYS_OUT if verdict else DOES_NOT)


def _write_gif(recorded: "Replay", path: Path, steps: str | None, scale: int | None) -> None:
    from undercroft.formats.files import replacing
    from undercroft.render.film.replay_gif import replay_gif

    first = 1
    if steps is not None:
        chosen = number_range("--steps", steps)
        if chosen[0] > len(recorded.inputs):
            raise UndercroftError(
                f"--steps {quote(steps)} starts after the last step. Choose from 1-{len(recorded.inputs)}."
            )
        recorded, first = recorded.until(chosen[-1]), max(chosen[0], 1)
    with replacing(path) as out:
        out.writelines(replay_gif(recorded, first, scale))


def register(app: typer.Typer) -> None:
    app.command()(replay)
