"""The page: its markup, style and scripts from the files beside this one, and the levels as JSON."""

import base64
import html
import io
import json
import re
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import groupby
from pathlib import Path
from string import Template
from typing import Any, Final, NamedTuple

from PIL import Image

from undercroft.model.errors import counted, unescaped
from undercroft.model.level import Level, is_mapped
from undercroft.model.parts import TILE, Point
from undercroft.model.proof import Proof, drawable
from undercroft.model.report import Report
from undercroft.model.rules import Rules, goal_shapes
from undercroft.model.style import Style, Styles
from undercroft.platformer.physics import STEPS_PER_SECOND
from undercroft.render.picture import Painter, picture

#: They share one scope, and each uses only those before it.
SCRIPTS: Final = ("camera.js", "marks.js", "describe.js", "playback.js", "main.js")
#: How fast a walk from cell to cell is shown.
CELLS_PER_SECOND: Final = 8


class Shown(NamedTuple):
    """A level, with whatever is known of it."""

    level: Level
    proof: Proof | None = None
    report: Report | None = None
    #: What to call it, if not by its depth and place.
    name: str = ""
    #: The whole level at any scale, if not in its style's art.
    art: Image.Image | None = None


def page_bytes(shown: Iterable[Shown], styles: Styles, painter: Painter | None = None) -> bytes:
    levels = [_level(each, styles[each.level.style], painter) for each in shown]
    title = levels[0]["name"] if len(levels) == 1 else counted(len(levels), "level")
    # With no "<" in it, nothing in the data can end its element. It is ASCII, so no text can fail to encode.
    data = json.dumps(levels, separators=(",", ":")).replace("<", "\\u003c")
    page = Template(_part("page.html")).substitute(
        title=html.escape(unescaped(title)),
        style=_part("page.css"),
        script="\n".join(map(_part, SCRIPTS)),
        levels=data,
    )
    return page.encode()


def _part(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _level(shown: Shown, style: Style, painter: Painter | None) -> dict[str, Any]:
    level, report = shown.level, shown.report
    place = level.properties.get("name") or f"{level.depth}. {style.place_name(level).capitalize()}"
    seed = f"seed {level.seed}" if level.seed else ""
    features = (feature.replace("_", " ") for feature in level.features)
    art = shown.art or picture(level, style, reveal=True, plain=is_mapped(level), painter=painter)
    return {
        "name": shown.name or str(place),
        "facts": list(filter(None, (level.style, seed, f"{level.width} x {level.height}", *features))),
        "width": level.width,
        "height": level.height,
        "picture": _data_url(art),
        # A cell's height over its width.
        "aspect": round(art.height * level.width / (art.width * level.height), 3),
        "cells": base64.b64encode(level.cells).decode(),
        "tiles": {tile.id: [tile.name, tile.flags] for tile in level.legend.values()},
        "entrance": level.entrance,
        "goal": level.rules.goal or ([level.exit] if level.exit else []),
        "goalBoxes": list(_goal_boxes(level.rules)),
        "entities": [[it.x, it.y, it.kind, it.category, dict(it.properties)] for it in level.entities],
        "rooms": [
            [it.x, it.y, it.width, it.height, getattr(it, "name", "") or it.kind, it.role]
            for it in level.rooms
        ],
        "proof": None if shown.proof is None else _proof(shown.proof, level),
        "checked": report is not None,
        "findings": _findings(report or _bare_report(shown.proof, level)),
        "notes": _notes(report) if report else [f"Not modelled: {it}." for it in level.rules.unmodelled],
    }


def _goal_boxes(rules: Rules) -> Iterator[tuple[int, int, int, int]]:
    """If it is not just its cells, what wins: each left, top, width and height, in sixteenths of a cell."""
    for (x, y), shape in goal_shapes(rules):
        top = y * TILE
        for row, alike in groupby(shape):
            height = len(list(alike))
            for run in re.finditer("1+", f"{row:b}"[::-1]):
                yield x * TILE + run.start(), top, len(run[0]), height
            top += height


def _proof(given: Proof, level: Level) -> dict[str, Any]:
    """Its path is in sixteenths of a cell, and its inputs are runs of [first step, buttons]."""
    proof = drawable(given, level.style)
    assert proof is not None
    centres = [(x * TILE + TILE // 2, y * TILE + TILE // 2) for x, y in proof.route]
    inputs = given.inputs if isinstance(given.inputs, tuple) and len(given.inputs) == len(proof.trail) else ()
    words = [(step.name or "") if isinstance(step, Enum) else "" for step in inputs]
    return {
        "status": proof.status,
        "reason": proof.reason,
        "path": _flat(proof.trail or centres),
        "unit": "Step" if proof.trail else "Move",
        # A trail begins after the first step, and a route before the first move.
        "first": 1 if proof.trail else 0,
        "rate": STEPS_PER_SECOND if proof.trail else CELLS_PER_SECOND,
        "inputs": [
            [step, word.lower().replace("|", " + ")]
            for step, word in enumerate(words)
            if not step or word != words[step - 1]
        ],
        "reached": _flat(sorted(proof.reached)),
    }


def _bare_report(given: Proof | None, level: Level) -> Report | None:
    """A proof that failed is a finding, even where nothing else was looked for."""
    proof = drawable(given, level.style)
    return None if proof is None else Report(proof=proof, start=level.entrance)


def _findings(report: Report | None) -> list[dict[str, Any]]:
    if report is None:
        return []
    areas = {(end.x, end.y): end.cells for end in report.dead_ends}
    return [
        it._asdict() | {"cells": _flat(areas[it.x, it.y] if it.kind == "dead_end" else ())}
        for it in report.findings
    ]


def _notes(report: Report) -> list[str]:
    notes = [f"Not modelled: {words}." for words in report.unmodelled]
    if report.needs:
        notes.append(f"It cannot be finished without: {', '.join(report.needs).replace('_', ' ')}.")
    if report.slack is not None:
        notes.append(f"It was also finished with a jump {report.slack:.0%} smaller.")
    if not report.complete:
        notes.append("The check ran out of steps, so there may be more dead ends.")
    return notes


def _flat(points: Iterable[Point]) -> list[int]:
    return [number for point in points for number in point]


def _data_url(image: Image.Image) -> str:
    """Pixel art seldom has more colours than a palette holds, and is then much smaller with one."""
    image = image.convert("RGB")
    if colours := image.getcolors(256):
        image = image.quantize(len(colours), Image.Quantize.MAXCOVERAGE)
    file = io.BytesIO()
    image.save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
