"""A picture of someone's map, put together from the image files that the map names."""

import io
from pathlib import Path
from typing import Final, NamedTuple

from PIL import Image, ImageChops, ImageColor

from undercroft.formats.files import read_beside
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.limits import MAX_FILE_BYTES

#: The pixels in all of a map's image files together, in the picture, and in all that is pasted on it.
MOST_SOURCE_PIXELS, MOST_PICTURE_PIXELS, MOST_PASTED_PIXELS = 2**27, 2**26, 2**30
IMAGE_FORMATS: Final = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
#: About how wide a cell is drawn. A map that would then be wider than `WIDEST` is drawn at half that.
CELL, WIDEST = 32, 8192
GROUND: Final = "#302e45"


class Piece(NamedTuple):
    """A part of an image file, as it is to be shown."""

    #: The file, from the map's folder.
    file: str
    #: Left, top, width and height; or None for the whole.
    box: tuple[int, int, int, int] | None = None
    #: These three are done in this order.
    transposed: bool = False
    mirrored: bool = False
    upended: bool = False
    opacity: float = 1
    tint: str = ""
    #: The colour in the file that stands for none.
    clear: str = ""


class ImageFiles:
    """The images that one file names, each read once, within a limit that they share."""

    def __init__(self, path: Path) -> None:
        self._path, self._pixels_read = path, 0
        self._files: dict[tuple[str, str], Image.Image] = {}

    def image(self, file: str, clear: str = "") -> Image.Image:
        if (file, clear) not in self._files:
            self._files[file, clear] = self._read(file, clear)
        return self._files[file, clear]

    def _read(self, file: str, clear: str) -> Image.Image:
        data = read_beside(self._path, file, MAX_FILE_BYTES)
        try:
            with Image.open(io.BytesIO(data), formats=IMAGE_FORMATS) as opened:
                self._pixels_read += opened.width * opened.height
                if self._pixels_read > MOST_SOURCE_PIXELS:
                    raise UndercroftError(f"Its images have over {MOST_SOURCE_PIXELS:,} pixels.")
                image: Image.Image = opened.convert("RGBA")
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            raise UndercroftError(f"{quote(file)} is not an image that we can read.") from None
        if clear:
            apart = ImageChops.difference(image.convert("RGB"), Image.new("RGB", image.size, _colour(clear)))
            red, green, blue = apart.split()
            kept = ImageChops.lighter(red, ImageChops.lighter(green, blue)).point([0] + [255] * 255)
            image.putalpha(ImageChops.darker(image.getchannel("A"), kept))
        return image


class Collage:
    """It is `size` cells across and down. Places and sizes are given in the map's own pixels."""

    def __init__(self, path: Path, size: tuple[int, int], cell: tuple[int, int], background: str) -> None:
        wanted = CELL if max(size) * CELL <= WIDEST else CELL // 2
        # Small art is pixel art, which only a whole factor keeps crisp.
        self._scale = wanted / cell[0] if cell[0] > wanted else round(wanted / cell[0])
        width, height = (max(1, round(a * b * self._scale)) for a, b in zip(size, cell, strict=True))
        if width * height > MOST_PICTURE_PIXELS:
            raise UndercroftError(f"It would have over {MOST_PICTURE_PIXELS:,} pixels.")
        self.image = Image.new("RGB", (width, height), _colour(background or GROUND))
        self.is_blank = True
        self._files = ImageFiles(path)
        self._pieces: dict[tuple[Piece, tuple[int, int]], Image.Image] = {}
        self._pixels_pasted = 0

    def source(self, file: str, clear: str = "") -> Image.Image:
        return self._files.image(file, clear)

    def put(self, piece: Piece, x: float, y: float, width: float, height: float, turn: float = 0) -> None:
        """Draw it in a box, which is turned clockwise about its centre by so many degrees."""
        left, top = round(x * self._scale), round(y * self._scale)
        size = round((x + width) * self._scale) - left, round((y + height) * self._scale) - top
        if min(size) < 1:
            return
        is_new = (piece, size) not in self._pieces
        # A piece that is kept costs memory as well as time.
        self._pixels_pasted += size[0] * size[1] * (16 if is_new or turn else 1) + 1024
        if self._pixels_pasted > MOST_PASTED_PIXELS:
            raise UndercroftError("It has too many tiles to draw, or too large ones.")
        if is_new:
            self._pieces[piece, size] = self._prepared(piece, size)
        image = self._pieces[piece, size]
        if turn:
            image = image.rotate(-turn, Image.Resampling.BICUBIC, expand=True)
            left, top = left + (size[0] - image.width) // 2, top + (size[1] - image.height) // 2
        if -image.width < left < self.image.width and -image.height < top < self.image.height:
            self.image.paste(image, (left, top), image)
            self.is_blank = False

    def _prepared(self, piece: Piece, size: tuple[int, int]) -> Image.Image:
        image = self.source(piece.file, piece.clear)
        if piece.box:
            x, y, width, height = piece.box
            if not (0 <= x < x + width <= image.width and 0 <= y < y + height <= image.height):
                raise UndercroftError(f"A tile lies outside the image {quote(piece.file)}.")
            image = image.crop((x, y, x + width, y + height))
        for wanted, flip in (
            (piece.transposed, Image.Transpose.TRANSPOSE),
            (piece.mirrored, Image.Transpose.FLIP_LEFT_RIGHT),
            (piece.upended, Image.Transpose.FLIP_TOP_BOTTOM),
        ):
            image = image.transpose(flip) if wanted else image
        shrinks = size[0] < image.width
        image = image.resize(size, Image.Resampling.LANCZOS if shrinks else Image.Resampling.NEAREST)
        if piece.tint or piece.opacity < 1:
            shade = *_colour(piece.tint or "#ffffff"), round(255 * min(1, max(0, piece.opacity)))
            image = ImageChops.multiply(image, Image.new("RGBA", size, shade))
        return image


def _colour(text: str) -> tuple[int, int, int]:
    """Tiled may put the alpha first, or leave out the `#`."""
    try:
        red, green, blue = ImageColor.getrgb(f"#{text.lstrip('#')[-6:]}")[:3]
    except ValueError:
        raise UndercroftError(f"{quote(text)} is not a colour.") from None
    return red, green, blue
