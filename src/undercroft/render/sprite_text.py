"""Pixel art kept as text: a line `== name`, then a row of palette characters for each row of pixels.

A line `== one two three` starts several sprites that are drawn side by side, with spaces between them. A line
`== name = other a>b c>d` makes a sprite from an earlier one by swapping colours; `abc>def` swaps a
whole ramp. Lines that start with `#` are comments.
"""

from collections.abc import Iterable

from undercroft.model.errors import UndercroftError, quote

Rows = tuple[str, ...]


def read_sprites(files: Iterable[tuple[str, str]], palette: Iterable[str]) -> dict[str, Rows]:
    """The sprites in some (path, text) files, by name."""
    reader = _SpriteReader(frozenset(palette))
    for path, text in files:
        number = 0
        try:
            for line in text.splitlines():
                number += 1
                reader.read(line.strip())
            reader.finish()
        except ValueError as problem:
            raise UndercroftError(f"{path}, line {number}: {problem}.") from None
    return reader.sprites


def recoloured(rows: Rows, swaps: Iterable[str]) -> Rows:
    """The rows after swaps such as `a>b` or `abc>def`, all made at once."""
    table: dict[int, int] = {}
    for swap in swaps:
        old, _, new = swap.partition(">")
        if not old or len(old) != len(new):
            raise ValueError(f"{quote(swap)} is not a swap of colours, such as a>b or abc>def")
        table |= str.maketrans(old, new)
    return tuple(row.translate(table) for row in rows)


class _SpriteReader:
    def __init__(self, colours: frozenset[str]) -> None:
        self.colours = colours
        self.sprites: dict[str, Rows] = {}
        self.drawing: dict[str, list[str]] = {}

    def read(self, line: str) -> None:
        if line.startswith("=="):
            self.finish()
            self._start(line[2:].split())
        elif line and not line.startswith("#"):
            self._add_rows(line.split())

    def finish(self) -> None:
        for name, rows in self.drawing.items():
            if not rows:
                raise ValueError(f"the sprite {quote(name)} ends with no pixels")
            self.sprites[name] = tuple(rows)
        self.drawing = {}

    def _start(self, words: list[str]) -> None:
        match words:
            case [name, "=", source, *swaps]:
                if source not in self.sprites:
                    raise ValueError(f"no sprite {quote(source)} comes before this one")
                self.sprites[name] = recoloured(self.sprites[source], swaps)
                self._check_colours("".join(self.sprites[name]))
            case [_, *_] if "=" not in words:
                self.drawing = {name: [] for name in words}
            case _:
                raise ValueError("write '== name', or '== name = other' and any swaps of colour")

    def _add_rows(self, rows: list[str]) -> None:
        if not self.drawing:
            raise ValueError("these pixels have no '== name' line of their own above them")
        if len(rows) != len(self.drawing):
            raise ValueError(f"this line has rows for {len(rows)} sprites, not {len(self.drawing)}")
        for row, (name, above) in zip(rows, self.drawing.items(), strict=True):
            if above and len(row) != len(above[0]):
                raise ValueError(
                    f"this row of {quote(name)} has {len(row)} pixels, but the first has {len(above[0])}"
                )
            self._check_colours(row)
            above.append(row)

    def _check_colours(self, pixels: str) -> None:
        if not self.colours.issuperset(pixels):
            raise ValueError(f"{min(set(pixels) - self.colours)!r} is not in the palette")
