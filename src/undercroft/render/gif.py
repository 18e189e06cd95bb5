"""An animated GIF, a frame at a time. Pillow's own writer holds every frame until the last has come."""

import struct
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Final, NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

from undercroft.model.style import Style

if TYPE_CHECKING:
    from undercroft.formats.replay.replay import Replay

#: In hundredths of a second, the format's unit. Browsers slow down anything shorter than the least.
LEAST_DELAY, LONGEST_DELAY = 2, 0xFFFF
#: The wait before a film starts again.
LAST_LOOK: Final = 150
_LOOP_FOR_EVER: Final = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_TRAILER: Final = b";"
_LEAVE_IN_PLACE: Final = 1


class Shot(NamedTuple):
    """An RGB image, and for how many hundredths of a second it stays."""

    image: Image.Image
    delay: int


def replay_gif(
    replay: "Replay", style: Style, first_step: int = 1, scale: int | None = None
) -> Iterator[bytes]:
    """The pieces of a file that shows the game from this step on, at the pace at which it is played."""
    replay = replay.as_shown()
    game = replay.start()
    for given in replay.inputs[: first_step - 1]:
        game.step(given)
    shots = style.film(game, replay.inputs[first_step - 1 :], replay.levels)
    return gif_parts(shots, scale or style.film_scale)


def gif_parts(shots: Iterable[Shot], scale: int = 1) -> Iterator[bytes]:
    """The file, piece by piece. Each frame holds only the box that changed, in a palette of its own."""
    shown = None
    for image, delay in _without_repeats(shots):
        if shown is None:
            yield b"GIF89a" + struct.pack("<HH3x", image.width * scale, image.height * scale) + _LOOP_FOR_EVER
        box = (0, 0, *image.size) if shown is None else ImageChops.difference(shown, image).getbbox()
        yield _frame(image, box or (0, 0, 1, 1), scale, max(delay, LEAST_DELAY))
        shown = image
    yield _TRAILER


def _without_repeats(shots: Iterable[Shot]) -> Iterator[Shot]:
    held = None
    for shot in shots:
        if held is None:
            held = shot
        elif held.delay + shot.delay <= LONGEST_DELAY and held.image.tobytes() == shot.image.tobytes():
            held = Shot(held.image, held.delay + shot.delay)
        else:
            yield held
            held = shot
    if held is not None:
        yield held


def _frame(image: Image.Image, box: tuple[int, int, int, int], scale: int, delay: int) -> bytes:
    # Maximum coverage keeps every colour exactly when there are no more than fit.
    patch = image.crop(box).quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    patch = patch.resize((patch.width * scale, patch.height * scale), Image.Resampling.NEAREST)
    corner = box[0] * scale, box[1] * scale
    parts = GifImagePlugin.getdata(
        patch, corner, duration=delay * 10, disposal=_LEAVE_IN_PLACE, include_color_table=True
    )
    data = b"".join(parts)
    # The list belongs to a class that Pillow makes for the call, which lives until the next full collection.
    parts.clear()
    return data
