"""What a check reads of a map besides its level: its art, and its text, of which it makes a copy."""

from pathlib import Path

from fuzz.target import Target
from undercroft import Proof, Report
from undercroft.formats.ldtk import art as ldtk
from undercroft.formats.tiled import art as tiled
from undercroft.formats.tiled.annotating import annotated
from undercroft.formats.tiled.parsing import map_of

ROOT = Path(__file__).parent.parent
MEADOW = ROOT / "examples" / "check" / "meadow.tmx"
PROJECT = b"""{"defs": {"tilesets": [{"uid": 1, "tileGridSize": 16, "relPath": "tiles.png"}]}, "levels": [
{"identifier": "A", "pxWid": 64, "__bgColor": "#102030", "layerInstances": [{"__tilesetDefUid": 1,
"__opacity": 0.5, "gridTiles": [{"px": [16, 0], "src": [32, 0], "f": 1}], "entityInstances": [{"px": [8, 8],
"width": 16, "height": 16, "__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 16, "h": 16}}]}]}]}"""


def draw_tiled(data: bytes) -> None:
    tiled.draw(data, MEADOW, (8, 8), (0, 8))


def draw_ldtk(data: bytes) -> None:
    ldtk.draw(data, MEADOW, (4, 4), "A")


def copy_tiled(data: bytes) -> None:
    copy = annotated(data, MEADOW, MEADOW, Report(proof=Proof(status="unknown")))
    assert map_of(copy) == map_of(data)


TARGETS = {
    "tiled_art": Target(draw_tiled, lambda: [MEADOW.read_bytes()]),
    "ldtk_art": Target(draw_ldtk, lambda: [PROJECT]),
    "tiled_copy": Target(copy_tiled, lambda: [MEADOW.read_bytes()]),
}
