"""A check's report drawn over a picture of its level, with a legend."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Final

from PIL import Image, ImageDraw, ImageFilter

from undercroft.model.errors import counted
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.model.proof import Proof
from undercroft.model.report import Report
from undercroft.model.rules import Rules, goal_shapes
from undercroft.render.font import LARGE, WHITE, text_image, text_width
from undercroft.render.route import INK, VEIL, draw_proof, shade
from undercroft.render.sprites import shape_mask

#: By how certain a finding is.
COLOURS: Final = {"impossible": (255, 72, 72), "unknown": (255, 204, 51)}
GOAL: Final = (242, 240, 232)
#: The legend is drawn at half its size. These are before it is enlarged.
LEGEND_SCALE, LINE, GAP, NARROWEST = 2, 20, 6, 240


def report_picture(art: Image.Image, level: Level, report: Report) -> Image.Image:
    """`art` shows the level at any scale."""
    marks, goal = Image.new("RGBA", (level.width * TILE, level.height * TILE)), level.rules.goal
    _draw_goal(marks, level.rules)
    for end in report.dead_ends:
        draw_dead_end(marks, end.cells, end.status)
    draw_proof(marks, report.proof)
    for finding in report.findings:
        _MARKS[finding.kind](marks, (finding.x, finding.y), finding.status)
    whole = art.width % marks.width == 0 and art.height % marks.height == 0
    marks = marks.resize(art.size, Image.Resampling.NEAREST if whole else Image.Resampling.HAMMING)
    legend = _legend(report, bool(goal), max(NARROWEST, art.width // LEGEND_SCALE))
    legend = legend.resize(
        (legend.width * LEGEND_SCALE, legend.height * LEGEND_SCALE), Image.Resampling.NEAREST
    )
    sheet = Image.new("RGB", (max(art.width, legend.width), art.height + legend.height), INK[:3])
    left = (sheet.width - art.width) // 2
    sheet.paste(art, (left, 0))
    sheet.paste(marks, (left, 0), marks)
    sheet.paste(legend, (0, art.height), legend)
    return sheet


def _draw_goal(image: Image.Image, rules: Rules) -> None:
    """What wins, to the pixel. Where nothing does, its cells show where it was meant to be."""
    if not (shapes := goal_shapes(rules)):
        shade(image, set(rules.goal), GOAL)
        return
    columns, rows = zip(*rules.goal, strict=True)
    left, top = min(columns), min(rows)
    # The margin of a pixel gives it an outline on every side.
    area = Image.new("L", ((max(columns) + 1 - left) * TILE + 2, (max(rows) + 1 - top) * TILE + 2))
    for (x, y), shape in shapes:
        area.paste(shape_mask(shape), ((x - left) * TILE + 1, (y - top) * TILE + 1))
    area.paste(VEIL, mask=area.filter(ImageFilter.MinFilter(3)))
    veil = Image.new("RGB", area.size, GOAL)
    veil.putalpha(area)
    image.alpha_composite(veil, (left * TILE, top * TILE), (1, 1))


def draw_dead_end(image: Image.Image, cells: Collection[Point], status: str) -> None:
    """Hatched, so that it shows on art of its own colour."""
    shade(image, set(cells), COLOURS[status])
    draw = ImageDraw.Draw(image)
    for x, y in cells:
        left, top, last = x * TILE, y * TILE, TILE - 1
        for step in (TILE // 4, 3 * TILE // 4):
            draw.line((left, top + step - 1, left + step - 1, top), COLOURS[status])
            draw.line((left + step, top + last, left + last, top + step), COLOURS[status])


def _ring(image: Image.Image, cell: Point, status: str) -> None:
    draw, left, top = ImageDraw.Draw(image), cell[0] * TILE, cell[1] * TILE
    draw.ellipse((left - 2, top - 2, left + TILE + 1, top + TILE + 1), outline=INK, width=4)
    draw.ellipse((left - 1, top - 1, left + TILE, top + TILE), outline=COLOURS[status], width=2)


def _cross(image: Image.Image, cell: Point, status: str) -> None:
    draw, left, top = ImageDraw.Draw(image), cell[0] * TILE + 3, cell[1] * TILE + 3
    for colour, width in ((INK, 5), (COLOURS[status], 3)):
        draw.line((left, top, left + 9, top + 9), colour, width)
        draw.line((left, top + 9, left + 9, top), colour, width)


def _dot(image: Image.Image, cell: Point, status: str) -> None:
    x, y = cell[0] * TILE + TILE // 2, cell[1] * TILE + TILE // 2
    ImageDraw.Draw(image).ellipse((x - 3, y - 3, x + 3, y + 3), COLOURS[status], INK)


_MARKS: Final = {"no_way": _cross, "dead_end": _dot, "unreachable": _ring}


def _entries(report: Report, has_goal: bool) -> Iterator[tuple[Callable[[Image.Image], None], str]]:
    """How to draw each sample, in the middle one of three cells by three, and its words."""
    middle = 1, 1
    if report.proof.status == "finishable":
        line = Proof(status="finishable", trail=tuple((x, 3 * TILE // 2) for x in range(TILE, 2 * TILE, 3)))
        yield partial(draw_proof, proof=line), "route"
    else:
        yield partial(shade, cells={middle}), "where he gets to"
    if has_goal:
        yield partial(shade, cells={middle}, colour=GOAL), "goal"
    found = [(each.kind, each.status) for each in report.findings]
    for kind, status in dict.fromkeys(found):
        count, doubt = found.count((kind, status)), "?" * (status == "unknown")
        if kind == "dead_end":
            yield partial(draw_dead_end, cells={middle}, status=status), counted(count, "dead end") + doubt
        else:
            words = "cannot be finished" if kind == "no_way" else f"{count:,} out of reach"
            yield partial(_MARKS[kind], cell=middle, status=status), words + doubt


def _legend(report: Report, has_goal: bool, width: int) -> Image.Image:
    placed, x, y = [], GAP, GAP // 2
    for draw, words in _entries(report, has_goal):
        length = TILE + GAP + text_width(words)
        if x > GAP and x + length > width:
            x, y = GAP, y + LINE
        placed.append((draw, words, x, y + (LINE - TILE) // 2))
        x += length + 3 * GAP
    legend = Image.new("RGBA", (width, y + LINE + GAP // 2))
    for draw, words, x, y in placed:
        sample = Image.new("RGBA", (3 * TILE, 3 * TILE))
        draw(sample)
        legend.alpha_composite(sample.crop((TILE - 2, TILE - 2, 2 * TILE + 3, 2 * TILE + 2)), (x - 2, y - 2))
        legend.alpha_composite(text_image(words, WHITE), (x + TILE + GAP, y + (TILE - LARGE) // 2))
    return legend
