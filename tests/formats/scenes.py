"""Small levels that between them use every part of the model."""

import io
import warnings
from contextlib import contextmanager

from msgspec.structs import replace
from PIL import Image

from tests.drawing import drawn_level
from undercroft.formats.faults import FormatWarning
from undercroft.model.frozen import FrozenDict, freeze
from undercroft.model.parts import Definition, Entity, Message, RoomBox
from undercroft.model.tiles import Tile
from undercroft.render.picture import scenery_of
from undercroft.styles import style_named


@contextmanager
def no_warnings():
    with warnings.catch_warnings():
        warnings.simplefilter("error", FormatWarning)
        yield


class NoFigures:
    """A level's scenery with its entities left out."""

    def __init__(self, level):
        scenery = scenery_of(level, style_named(level.style))
        self.layers, self.tiles_at, self.figure = scenery.layers, scenery.tiles_at, lambda entity: None
        self.stacked = scenery.stacked


def entity(kind, category, x, y, /, **properties):
    return Entity(kind, category, x, y, FrozenDict(properties))


def drawn(style, picture, pack_tiles=(), **fields):
    return drawn_level(style, picture, pack_tiles=pack_tiles, **fields)


def sprite(colour, size=(16, 16)):
    file = io.BytesIO()
    Image.new("RGBA", size, colour).save(file, "PNG")
    return file.getvalue()


FLOOR = drawn(
    "dungeon",
    """
    #############
    #...,,#~~...#
    #.<.;,+~..>.#
    #..t..#..^..#
    #::...#.....#
    #############
    """,
    seed="AAA-BCD-EFG",
    depth=3,
    features=("water", "dark"),
    options=freeze({"force": ["dark"], "history": {"times": {"1": 65.5}}}),
    rooms=(RoomBox("plain", "standard", 0, 0, 7, 6), RoomBox("pond", "special", 6, 0, 7, 6)),
    links=((0, 1),),
    entities=(
        entity("rat", "monster", 8, 4),
        entity("potion_strength", "item", 1, 1, heap="loose", quantity=2, cursed=False),
        entity("worn_dart_trap", "trap", 3, 3, hidden=True),
        entity("worn_dart_trap", "trap", 9, 3, hidden=False),
    ),
    properties=FrozenDict(view_distance=5),
)

CAVE = drawn(
    "caves",
    """
    @@@@@@@@@@@@@@
    @....##.....{@
    @.<..........@
    @###P#.......@
    @...H..].....@
    @.^.H..[...>.@
    @####~~###1##@
    @@@@@@@@@@@@@@
    """,
    seed="AAA-AAA-ABQ",
    rooms=(RoomBox("ledge", "start", 1, 1, 6, 6), RoomBox("hall", "exit", 7, 1, 6, 6)),
    links=((0, 1),),
    entities=(
        entity("arrow_trap", "trap", 12, 1, facing="left"),
        entity("giant_spider", "monster", 8, 1),
        entity("spear_trap", "trap", 7, 4),
        entity("spikes", "trap", 2, 5),
        entity("snake", "monster", 9, 5),
        entity("rock", "item", 1, 2),
        entity("ruby", "treasure", 2, 6, buried=True),
    ),
    messages=(Message(10, ("THE AIR IS DAMP.", "MIND THE STEP.")),),
)

HOSTILE_TEXT = "<a b=\"&amp;\">]]> 'é☃😀' ../..\\%41\r\n\t\x00\x1b[31m "

#: A pack's tiles and kinds, and names and values that some editor or loader would choke on.
AWKWARD = replace(
    drawn(
        "caves",
        """
        @@@@@@
        @<é.>@
        @ZZ#!@
        """,
        pack_tiles=(
            Tile(130, "Z", "jelly", ("solid", "springy", "type", "entity")),
            Tile(131, "!", 'odd <"name">'),
            Tile(200, "é", "mist", ("damp",)),
        ),
    ),
    area="back\\yard",
    generator=7,
    entities=(
        entity(
            "gloop",
            "monster",
            2,
            1,
            name="Bob",
            type=3,
            x=1.5,
            category="c",
            uc_x=True,
            json_y="[",
            big=2**40,
        ),
        entity("gloop", "monster", 3, 1, name=7, x=2, spaced="  a  ", **{"two words": ""}),
        entity("sign", "prop", 3, 1, text=HOSTILE_TEXT),
        entity("Odd <kind>", "light", 1, 1),
        entity("room", "prop", 1, 1),
        entity("exit", "prop", 2, 1),
        entity("bat", "prop", 1, 1),
        entity("spikes", "trap", 2, 1),
    ),
    properties=FrozenDict(name=HOSTILE_TEXT, width=3, style="x", level_1=0.1, undercroft=False),
    definitions=FrozenDict(
        {'odd <"name">': Definition(behaviour="air")},
        gloop=Definition(behaviour="snake", sprite=sprite("lime")),
        jelly=Definition(sprite=sprite("teal")),
        mist=Definition(behaviour="air"),
    ),
)

SCENES = {"floor": FLOOR, "cave": CAVE, "awkward": AWKWARD}
