"""A replay as an animated GIF."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from undercroft.model.style import Style
from undercroft.render.film.gif import gif_parts

if TYPE_CHECKING:
    from undercroft.formats.replay.replay import Replay


def replay_gif(
    replay: "Replay", style: Style, first_step: int = 1, scale: int | None = None
) -> Iterator[bytes]:
    """The pieces of a file that shows the game from this step on, at the pace at which it is played."""
    game = replay.start()
    for given in replay.inputs[: first_step - 1]:
        game.step(given)
    shots = style.film(game, replay.inputs[first_step - 1 :], replay.levels)
    return gif_parts(shots, scale or style.film_scale)
