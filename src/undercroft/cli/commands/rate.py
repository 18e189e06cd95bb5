"""`undercroft rate`: how hard the levels in some files are."""

import io
import json
from collections import Counter
from pathlib import Path

import click

from undercroft import api
from undercroft.cli import options
from undercroft.cli.level_files import LevelFiles, place_of
from undercroft.cli.options import PATH, refuse_to_replace
from undercroft.formats.files import write_together
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.level import Level, is_mapped
from undercroft.model.rating import Rating
from undercroft.styles import style_named

#: How many of the worst causes are named.
CAUSES = 4


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each level.")
@click.option("-o", "--output", type=PATH, metavar="OUT", help="Draw where he fails, in a .png.")
@options.hero
@options.mapping
def rate(files: tuple[Path, ...], as_json: bool, output: Path | None, **flags: Path | None) -> None:
    """Score levels from 0 to 1, by how often an imperfect player fails them.

    Several levels get a picture each, such as out-02.png.
    """
    if output is not None and output.suffix.lower() != ".png":
        raise UndercroftError(f"Cannot write {printable(str(output))}. Name a .png.")
    reader = LevelFiles(**flags)
    read = [(file, reader.read(file)) for file in files]
    named = [(place_of(file, level, len(levels)), level) for file, levels in read for level in levels]
    for number, (name, level) in enumerate(named, 1):
        rating = api.rate(level)
        print(_json(name, rating) if as_json else _text(name, rating), flush=True)
        if output is not None:
            path = output.with_stem(f"{output.stem}-{number:02}") if len(named) > 1 else output
            refuse_to_replace(files, "-o", path)
            write_together({path: _png(level, rating)})


def _json(name: str, rating: Rating) -> str:
    fields = {
        "level": name,
        "score": rating.score,
        "status": rating.proof.status,
        "measures": rating.measures,
        "unrated": rating.unrated,
    }
    return json.dumps(fields | {"dangers": [danger._asdict() for danger in rating.dangers]})


def _text(name: str, rating: Rating) -> str:
    lines = [f"{name}: difficulty {rating.score:.2f}"]
    if rating.proof.status != "finishable":
        lines.append(f"  {rating.proof.status}: {rating.proof.reason}")
    else:
        lines.append("  " + ", ".join(f"{key.replace('_', ' ')} {n:g}" for key, n in rating.measures.items()))
    causes = Counter[str]()
    for danger in rating.dangers:
        causes[danger.cause] += round(danger.chance * 1_000_000)
    if causes:
        shares = ((cause, round(100 * part / causes.total())) for cause, part in causes.most_common(CAUSES))
        lines.append("  to blame: " + ", ".join(f"{cause} {share}%" for cause, share in shares if share))
    if rating.unrated:
        lines.append("  not rated: " + "; ".join(rating.unrated))
    return "\n".join(map(printable, lines))


def _png(level: Level, rating: Rating) -> bytes:
    from undercroft.render.dangers import rating_picture
    from undercroft.render.picture import picture

    art = picture(level, style_named(level.style), reveal=True, plain=is_mapped(level))
    file = io.BytesIO()
    rating_picture(art, rating, 2 if max(art.size) <= 4096 else 1).save(file, "PNG")
    return file.getvalue()
