"""Levels as pictures: one alone, or several on a captioned contact sheet."""

import io
from collections.abc import Callable, Sequence
from math import isqrt
from typing import Final, NamedTuple

from PIL import Image

from undercroft.model.errors import UndercroftError, counted, quote
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Entity, touch_box
from undercroft.model.proof import Proof, drawable
from undercroft.model.style import Style
from undercroft.render.blit import Blit, centred, paste
from undercroft.render.font import LARGE, SMALL, overhang, text_image
from undercroft.render.plain import PlainScenery
from undercroft.render.route import draw_proof
from undercroft.render.scenery import Scenery

BACKGROUND: Final = "#0b0a12"
SHEET: Final = "#302e45"
DETAIL: Final = "#c0c4cc"
MARGIN: Final = 16
#: A sheet is seen from further off than a level, so its lettering is enlarged.
CAPTION_SCALE: Final = 2
CAPTION: Final = (LARGE + SMALL + 6) * CAPTION_SCALE

DEFAULT_SCALE: Final = 2
#: A picture takes four bytes a pixel while it is made, so this is a gigabyte.
MOST_PIXELS: Final = 2**28


class Painter(NamedTuple):
    """Draws levels in other art than their style's. `cell` is a cell's size in pixels."""

    cell: tuple[int, int]
    draw: Callable[[Level, Style], Image.Image]


def scenery_of(level: Level, style: Style, reveal: bool = False) -> Scenery:
    return style.scenery(level, reveal) or PlainScenery(level)


def picture(
    level: Level,
    style: Style,
    *,
    proof: Proof | None = None,
    dark: bool = False,
    reveal: bool = False,
    plain: bool = False,
    painter: Painter | None = None,
) -> Image.Image:
    """The whole level, at 16 pixels a tile.

    With a `proof`, its route is drawn; or, if it failed, the part that can be reached. `dark` shows the level
    as its player would see it, and `reveal` shows its secrets. A `plain` one leaves out the style's art.
    """
    proof = drawable(proof, level.style)
    _check_pixels(_size(level, painter), 1, 1)
    if painter:
        image = painter.draw(level, style)
        if proof is not None:
            marks = Image.new("RGBA", _size(level, None))
            draw_proof(marks, proof)
            image.alpha_composite(marks.resize(image.size, Image.Resampling.NEAREST))
        return image
    scenery = PlainScenery(level) if plain else scenery_of(level, style, reveal)
    image = draw_level(level, scenery)
    if dark:
        image = scenery.as_seen(image)
    if proof is not None:
        draw_proof(image, proof)
    return image


def contact_sheet(
    levels: Sequence[Level],
    style_named: Callable[[str], Style],
    *,
    proofs: Sequence[Proof | None] | None = None,
    dark: bool = False,
    painter: Painter | None = None,
) -> Image.Image:
    """The levels in rows, each under a caption that says which it is."""
    widths, heights = _sheet_cells(levels, painter)
    columns, size = len(widths), _sheet_size(levels, painter)
    _check_pixels(size, 1, len(levels))
    sheet = Image.new("RGBA", size, SHEET)
    for index, (level, proof) in enumerate(zip(levels, proofs or [None] * len(levels), strict=True)):
        row, column = divmod(index, columns)
        x = sum(widths[:column]) + MARGIN * (column + 1)
        y = sum(heights[:row]) + MARGIN * (row + 1)
        style = style_named(level.style)
        sheet.alpha_composite(_caption(level, style, proof, widths[column]), (x, y))
        sheet.paste(picture(level, style, proof=proof, dark=dark, painter=painter), (x, y + CAPTION))
    return sheet


def png_bytes(
    levels: Sequence[Level],
    style_named: Callable[[str], Style],
    *,
    proofs: Sequence[Proof | None] | None = None,
    dark: bool = False,
    scale: int | None = None,
    painter: Painter | None = None,
) -> bytes:
    """A PNG file: one level's picture, twice life size unless told otherwise, or several levels' sheet."""
    if not levels:
        raise UndercroftError("There are no levels to draw. Give at least one.")
    if proofs is not None and len(proofs) != len(levels):
        raise UndercroftError(
            f"Got {counted(len(proofs), 'proof')} for {counted(len(levels), 'level')}. Give one for each."
        )
    if scale is not None and (not isinstance(scale, int) or scale < 1):
        raise UndercroftError(f"The scale is {quote(scale)}. Give a whole number, 1 or more.")
    first, is_sheet = levels[0], len(levels) > 1
    width, height = _sheet_size(levels, painter) if is_sheet else _size(first, painter)
    zoom = scale or (1 if is_sheet or painter else DEFAULT_SCALE)
    size = width * zoom, height * zoom
    _check_pixels(size, scale or 1, len(levels))
    if is_sheet:
        image = contact_sheet(levels, style_named, proofs=proofs, dark=dark, painter=painter)
    else:
        image = picture(
            first, style_named(first.style), proof=proofs[0] if proofs else None, dark=dark, painter=painter
        )
    file = io.BytesIO()
    image.convert("RGB").resize(size, Image.Resampling.NEAREST).save(file, "PNG")
    return file.getvalue()


def draw_level(level: Level, scenery: Scenery) -> Image.Image:
    image = Image.new("RGB", (level.width * TILE, level.height * TILE), BACKGROUND)
    cells = [
        (x * TILE, y * TILE, scenery.tiles_at(level.cells, x, y))
        for y in range(level.height)
        for x in range(level.width)
    ]

    def draw_layers(in_front: bool) -> None:
        for index, layer in enumerate(scenery.layers):
            if layer.in_front == in_front:
                paste(image, (Blit(tile, x, y) for x, y, tiles in cells if (tile := tiles[index])))

    draw_layers(in_front=False)
    figures = ((scenery.figure(entity), entity) for entity in scenery.stacked(level.entities))
    paste(image, (_placed(figure, entity) for figure, entity in figures if figure))
    draw_layers(in_front=True)
    return image.convert("RGBA")


def _placed(figure: Blit, entity: Entity) -> Blit:
    if box := touch_box(entity.properties):
        figure = centred(figure.image, (box[0] + box[2]) // 2, (box[1] + box[3]) // 2)
    return figure.moved(entity.x * TILE, entity.y * TILE)


def _caption(level: Level, style: Style, proof: Proof | None, width: int) -> Image.Image:
    details = [level.seed or "custom", *level.features, *([proof.status] if proof else [])]
    caption = Image.new("RGBA", (width // CAPTION_SCALE, CAPTION // CAPTION_SCALE))
    caption.paste(text_image(f"{level.depth} {style.place_name(level).capitalize()}"))
    words = ", ".join(details).replace("_", " ")
    caption.alpha_composite(text_image(words, DETAIL, small=True), (0, LARGE + 3 - overhang(words)))
    return caption.resize((width, CAPTION), Image.Resampling.NEAREST)


def _size(level: Level, painter: Painter | None) -> tuple[int, int]:
    across, down = painter.cell if painter else (TILE, TILE)
    return level.width * across, level.height * down


def _sheet_cells(levels: Sequence[Level], painter: Painter | None) -> tuple[list[int], list[int]]:
    """The width of each column of a sheet, and the height of each row."""
    columns = isqrt(len(levels) - 1) + 1
    widths = [max(_size(level, painter)[0] for level in levels[i::columns]) for i in range(columns)]
    rows = [levels[i : i + columns] for i in range(0, len(levels), columns)]
    return widths, [max(_size(level, painter)[1] for level in row) + CAPTION for row in rows]


def _sheet_size(levels: Sequence[Level], painter: Painter | None) -> tuple[int, int]:
    width, height = (sum(sides) + MARGIN * (len(sides) + 1) for sides in _sheet_cells(levels, painter))
    return width, height


def _check_pixels(size: tuple[int, int], asked_scale: int, count: int) -> None:
    """A smaller scale is advised only to someone who asked for one, since no command has that option."""
    pixels = size[0] * size[1]
    if pixels <= MOST_PIXELS:
        return
    if asked_scale > 1 and pixels <= MOST_PIXELS * asked_scale**2:
        fix = "Use a smaller scale."
    elif count > 1:
        fix = "Draw fewer levels at once, or save them as a text map (.txt)."
    else:
        fix = "Save the level as a text map (.txt), or for Tiled (.tmx)."
    raise UndercroftError(f"The picture would have more than {MOST_PIXELS:,} pixels. {fix}")
