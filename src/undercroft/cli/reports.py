"""A check's report as text, as JSON, as a picture, as a page and as a copy of the map."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from undercroft.formats.faults import warn, within
from undercroft.formats.files import read_bytes, write_atomically
from undercroft.formats.registry import Registry
from undercroft.model.errors import UndercroftError, counted, printable, unescaped
from undercroft.model.level import Level, is_mapped
from undercroft.model.parts import Point
from undercroft.model.report import Report
from undercroft.styles import STYLES, style_named

if TYPE_CHECKING:
    from PIL.Image import Image


class Checked(NamedTuple):
    file: Path
    level: Level
    #: Which of the file's levels it is, if there are several.
    name: str
    report: Report


def text_lines(checked: Checked) -> Iterator[str]:
    """A line for each finding, in the form that compilers use, and then the verdict."""
    report, file = checked.report, checked.file
    which = f"{checked.name}: " if checked.name else ""
    for each in report.findings:
        what = each.status if each.kind == "no_way" else each.kind.replace("_", " ")
        doubt = " (not certain)" * (each.status == "unknown" and each.kind != "no_way")
        yield printable(f"{file}:{each.x}:{each.y}: {which}{what}{doubt}: {each.message}")
    notes = [f"not modelled: {words}" for words in report.unmodelled]
    if not report.complete:
        notes.append("the check could not try everything, so there may be more dead ends")
    for note in notes:
        yield printable(f"{file}: {which}note: {note}")
    counts = Counter[str](each.kind for each in report.findings)
    verdict: list[str] = [report.proof.status if counts else "clean: finishable"]
    doubts = Counter[str](each.kind for each in report.findings if each.status == "unknown")
    for kind, words in (
        ("dead_end", counted(counts["dead_end"], "dead end")),
        ("unreachable", f"{counts['unreachable']:,} out of reach"),
    ):
        if doubts[kind] == counts[kind] > 0:
            verdict.append(f"{words} (not certain)")
        elif doubts[kind]:
            verdict.append(f"{words} ({doubts[kind]:,} not certain)")
        elif counts[kind]:
            verdict.append(words)
    verdict += [f"needs {' and '.join(report.needs)}"] * bool(report.needs)
    verdict += [] if report.slack is None else [f"slack {report.slack:.0%}"]
    yield printable(f"{file}: {which}{', '.join(verdict)}")


def json_form(checked: Checked) -> dict[str, Any]:
    from msgspec import to_builtins

    report, proof = checked.report, checked.report.proof
    return {
        "file": unescaped(str(checked.file)),
        "level": checked.name or None,
        "fingerprint": checked.level.fingerprint,
        "clean": not report.findings,
        "status": proof.status,
        "reason": proof.reason,
        "obstacle": to_builtins(proof.obstacle),
        "unreachable": to_builtins(report.unreachable),
        "unreachable_rooms": to_builtins(report.unreachable_rooms),
        "dead_ends": to_builtins(report.dead_ends),
        "needs": report.needs,
        "slack": report.slack,
        "unmodelled": report.unmodelled,
        "complete": report.complete,
        "rules": proof.rules,
        "route": proof.route,
        "inputs": [int(step) for step in proof.inputs],
    }


def picture_files(checked: Checked, target: Path) -> dict[Path, bytes]:
    from undercroft.render.findings import report_picture
    from undercroft.render.picture import picture

    level = checked.level
    if (art := _own_art(checked.file, level)) is None:
        art = picture(level, style_named(level.style), reveal=True, plain=is_mapped(level))
        art = art.resize((2 * art.width, 2 * art.height), 0) if max(art.size) <= 4096 else art
    file = io.BytesIO()
    report_picture(art, level, checked.report).save(file, "PNG")
    return {target: file.getvalue()}


def write_page(done: Sequence[Checked], target: Path, *, is_check: bool = True) -> None:
    """One page for all the levels. Unless `is_check`, nothing but their proofs was sought."""
    from undercroft.formats.page.writing import Shown, page_bytes

    shown = (
        Shown(
            level,
            report.proof,
            report if is_check else None,
            printable(f"{file.name} {name}".strip()),
            _own_art(file, level),
        )
        for file, level, name, report in done
    )
    with within(f"Cannot write {target}"):
        data = page_bytes(shown, STYLES)
    write_atomically(target, data)


def _own_art(file: Path, level: Level) -> "Image | None":
    """A level that was read by our own names is shown as our game shows it."""
    from undercroft.formats.ldtk import art as ldtk
    from undercroft.formats.tiled import art as tiled

    if not is_mapped(level):
        return None
    data, size = read_bytes(file), (level.width, level.height)
    format = Registry(STYLES).format_in(file, data).name
    try:
        if format == "ldtk":
            collage = ldtk.draw(data, file, size, str(level.properties.get("name")))
        elif format in ("tmx", "tmj"):
            collage = tiled.draw(data, file, size, _origin(level))
        else:
            return None
    except UndercroftError as error:
        warn(f"{file} is drawn in plain tiles, and not in its own art. {error}")
        return None
    return None if collage.is_blank else collage.image


def map_files(checked: Checked, target: Path) -> dict[Path, bytes]:
    """A level that did not come from Tiled is exported first."""
    from undercroft.formats.tiled.annotating import annotated, is_xml

    registry, data = Registry(STYLES), read_bytes(checked.file)
    if registry.format_in(checked.file, data).name not in ("tmx", "tmj"):
        files = registry.prepare([checked.level], target, None)
        return files | {target: annotated(files[target], target, target, checked.report)}
    with within(f"Cannot write {target}"):
        if target.suffix.lower() != (suffix := ".tmx" if is_xml(data) else ".tmj"):
            raise UndercroftError(
                f"A copy keeps the form of {printable(str(checked.file))}. Name a {suffix}."
            )
        return {target: annotated(data, checked.file, target, checked.report, _origin(checked.level))}


def _origin(level: Level) -> Point:
    x, y = (level.properties.get(name) for name in ("origin_x", "origin_y"))
    return (x, y) if isinstance(x, int) and isinstance(y, int) else (0, 0)


#: By extension: what to write for a level.
WRITERS = {".png": picture_files, ".tmx": map_files, ".tmj": map_files}
