"""Small Tiled maps for tests, drawn as text."""

import json
import warnings
from contextlib import contextmanager

import undercroft as uc

FULL, NONE = 0xFFFF, 0
#: Tile 1 is the lower half of its cell, and tile 2 a slope that rises to the right.
TILES = [
    {"id": 1, "objectgroup": {"objects": [{"y": 16, "width": 32, "height": 16}]}},
    {"id": 2, "objectgroup": {"objects": [{"polygon": [{"y": 32}, {"x": 32, "y": 32}, {"x": 32}]}]}},
    {"id": 3, "type": "spikes"},
    {"id": 4, "properties": [{"name": "collides", "type": "bool", "value": True}]},
    {
        "id": 5,
        "properties": [{"name": name, "type": "bool", "value": True} for name in ("collides", "oneway")],
    },
    {"id": 6, "properties": [{"name": "collides", "type": "bool", "value": False}]},
    {"id": 7, "image": "art/big.png", "imagewidth": 64, "imageheight": 64},
]
GIDS = {".": 0, "#": 1, "_": 2, "/": 3, "^": 4, "c": 5, "o": 6, "n": 7, "B": 8, "2": 101}
GIDS |= {"\\": 3 | 2**31, "7": 3 | 2**30, "|": 2 | 2**29}


@contextmanager
def starting_on_the_goal():
    """For a map that is too small to have the two apart."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*is on the goal")
        yield


def tiles(name, *rows, **fields):
    data = [GIDS[letter] for row in rows for letter in row]
    return {
        "type": "tilelayer",
        "name": name,
        "width": len(rows[0]),
        "height": len(rows),
        "data": data,
    } | fields


def objects(name, *things, **fields):
    return {"type": "objectgroup", "name": name, "objects": list(things)} | fields


def box(x, y, width, height, **fields):
    """In cells of 32 pixels."""
    return {"x": 32 * x, "y": 32 * y, "width": 32 * width, "height": 32 * height} | fields


def properties(**values):
    return [{"name": name, "type": type(value).__name__, "value": value} for name, value in values.items()]


def write(path, *layers, size=None, **fields):
    width, height = size or next((each["width"], each["height"]) for each in layers if "width" in each)
    tilesets = [
        {"firstgid": 1, "name": "cave", "tilewidth": 32, "tileheight": 32, "tiles": TILES},
        {"firstgid": 101, "name": "town", "tilewidth": 32, "tileheight": 32},
    ]
    tree = {"width": width, "height": height, "tilewidth": 32, "tileheight": 32, "tilesets": tilesets}
    path.write_text(json.dumps(tree | {"layers": layers} | fields))
    return path


def load(path, **mapping):
    return uc.load(path, mapping={"start": [0, 0], "goal": "right", "others": "empty"} | mapping)


def drawn(level):
    """A letter for each cell's flags, and `/` for any part-tile."""
    letters = {"": ".", "passable": ".", "solid": "#", "opaque solid": "#", "deadly": "^", "platform": "-"}
    letters |= {"climbable": "H", "climbable platform": "P", "liquid": "~", "deadly liquid": "L"}

    def letter(tile):
        return "/" if tile.name in level.rules.shapes else letters[" ".join(sorted(tile.flags))]

    return ["".join(letter(level.tile_at(x, y)) for x in range(level.width)) for y in range(level.height)]


def shape_at(level, x, y):
    return level.rules.shapes[level.tile_at(x, y).name]
