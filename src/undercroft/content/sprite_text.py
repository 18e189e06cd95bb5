"""Pixel art kept as text: a line `== name`, then a row of palette characters for each row of pixels.

A line `== name = other a>b c>d` makes a sprite from an earlier one by swapping colours, and lines that start
with `#` are comments.
"""

from collections.abc import Iterable

from undercroft.model.errors import UndercroftError

Rows = tuple[str, ...]


def read_sprites(files: Iterable[tuple[str, str]], palette: Iterable[str]) -> dict[str, Rows]:
    """The sprites in some (path, text) files, by name."""
    colours = set(palette)
    sprites: dict[str, Rows] = {}
    for path, text in files:
        name = None
        for number, line in enumerate(text.splitlines(), 1):
            line = line.strip()
            try:
                if line.startswith("=="):
                    name, *recipe = line[2:].split()
                    sprites[name] = _recoloured(recipe, sprites) if recipe else ()
                elif line and not line.startswith("#"):
                    if name is None:
                        raise ValueError("pixels come before any '== name' line")
                    _check_row(line, sprites[name], colours)
                    sprites[name] += (line,)
            except ValueError as problem:
                raise UndercroftError(f"{path}, line {number}: {problem}.") from None
    return sprites


def _recoloured(recipe: list[str], sprites: dict[str, Rows]) -> Rows:
    _, source, *swaps = recipe
    if source not in sprites:
        raise ValueError(f"no sprite {source!r} comes before this one")
    table = str.maketrans(dict(swap.split(">") for swap in swaps))
    return tuple(row.translate(table) for row in sprites[source])


def _check_row(row: str, above: Rows, colours: set[str]) -> None:
    if above and len(row) != len(above[0]):
        raise ValueError(f"this row has {len(row)} pixels, but the first has {len(above[0])}")
    if strangers := sorted(set(row) - colours):
        raise ValueError(f"{strangers[0]!r} is not in the palette")
