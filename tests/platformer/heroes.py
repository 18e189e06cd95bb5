"""Other people's maps drawn as text, and heroes drawn at random."""

import random

import undercroft as uc
from undercroft.model.tiles import Tile

#: `/` and `\` are slopes, `_` is the lower half of a cell, and `,` kills in its lowest quarter.
TILES = {
    ".": (),
    "#": ("solid",),
    "-": ("platform",),
    "H": ("climbable",),
    "T": ("climbable", "platform"),
    "~": ("liquid",),
    "!": ("deadly",),
    "*": ("springy",),
    "/": ("solid",),
    "\\": ("solid",),
    "_": ("solid",),
    ",": ("deadly",),
}
SHAPES = {
    "/": tuple(0xFFFF << 15 - row & 0xFFFF for row in range(16)),
    "\\": tuple((2 << row) - 1 for row in range(16)),
    "_": (0,) * 8 + (0xFFFF,) * 8,
    ",": (0,) * 12 + (0xFFFF,) * 4,
}
IDS = {glyph: 200 + number for number, glyph in enumerate(TILES)}


def mapped(rows, hero=None, **rules):
    """`S` is the start, and each `G` a cell of the goal."""
    rows = rows.split() if isinstance(rows, str) else rows
    cells = {(x, y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)}
    goal = tuple(cell for cell, glyph in cells.items() if glyph == "G")
    shapes = {f"tile {glyph}": SHAPES[glyph] for glyph in SHAPES if glyph in cells.values()}
    usual = {"hero": hero, "goal": goal, "open_top": True, "touch_kills": True, "shapes": shapes}
    return uc.Level(
        style="caves",
        area="mines",
        width=len(rows[0]),
        height=len(rows),
        cells=bytes(IDS.get(glyph, IDS["."]) for glyph in cells.values()),
        entrance=next(cell for cell, glyph in cells.items() if glyph == "S"),
        exit=None,
        pack_tiles=tuple(Tile(IDS[glyph], glyph, f"tile {glyph}", flags) for glyph, flags in TILES.items()),
        rules=uc.Rules(**usual | rules),
    )


def random_hero(seed, **fixed):
    chance = random.Random(seed)
    figures = {
        "jump_height": chance.uniform(1.1, 5),
        "jump_distance": chance.uniform(2, 9),
        "speed": chance.uniform(4, 14),
        "width": chance.choice((0.75, 0.5, 1, 1.4)),
        "height": chance.choice((0.9, 0.5, 1, 1.8, 2.5)),
        "run_up": chance.choice((0, 0, 0.15, 0.6)),
        "air_control": chance.choice((1, 1, 0.5, 0.1, 0)),
        "variable_jump": chance.random() < 0.7,
        "coyote_time": chance.choice((0, 0.1, 0.2)),
        "air_jumps": chance.choice((0, 0, 1, 2)),
        "dash": chance.choice((0, 0, 3)),
        "wall_jump": chance.random() < 0.25,
        "ledge_grab": chance.random() < 0.3,
    }
    return uc.Hero(**figures | fixed)


def wins(level, inputs):
    game = uc.PlatformGame(level)
    return [game.step(held) for held in inputs] == ["playing"] * (len(inputs) - 1) + ["won"]
