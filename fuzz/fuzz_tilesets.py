"""A user's tileset: its TOML file, and the Tiled tileset that it names. Whatever is accepted must draw."""

import tempfile
from functools import cache
from pathlib import Path

from PIL import Image

import undercroft as uc
from fuzz.target import Target

TOML = b"""tileset = "art.tsx"
corners = "inside"
[tiles]
solid = [0, { terrain = "Ground/Rock", alone = 3 }]
door = ["Sand", "sign"]
default = { one_of = [0, 1] }
[entities]
"gold[amount=1]" = 2
item = false
default = "sign"
"""
TSX = b"""<tileset name="art" tilewidth="4" tileheight="4" margin="1" spacing="1" objectalignment="center">
<image source="art.png" trans="ff00ff"/><tile id="1" probability="0.5"/><tile id="2" type="sign"/>
<wangsets><wangset name="Ground" type="corner"><wangcolor name="Sand" probability="1"/>
<wangcolor name="Rock"/>
<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,1,0,1"/>
</wangset></wangsets></tileset>"""
TSJ = b"""{"name": "art", "tilewidth": 4, "tileheight": 5, "image": "art.png",
"tiles": [{"id": 2, "class": "sign", "image": "art.png", "x": 1, "width": 6}],
"wangsets": [{"name": "Ground", "type": "mixed", "colors": [{"name": "Sand"}, {"name": "Rock"}],
"wangtiles": [{"tileid": 3, "wangid": [1, 1, 1, 2, 2, 2, 0, 0]}]}]}"""


@cache
def _floor() -> uc.Level:
    cells = bytes([0] * 6 + [8, 18, 10] + [0] * 6)
    return uc.Level(
        style="dungeon", area="sewers", width=5, height=3, cells=cells, entrance=(1, 1), exit=(3, 1)
    )


def _draw(toml: bytes, tileset: bytes) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        Image.new("RGB", (11, 11), "tan").save(folder / "art.png")
        (folder / "art.toml").write_bytes(toml)
        (folder / "art.tsx").write_bytes(tileset)
        for file in ("level.png", "level.tmx"):
            _floor().save(folder / file, tileset=folder / "art.toml")
        try:
            assert uc.load(folder / "level.tmx") == _floor()
        except uc.UndercroftError as error:
            raise AssertionError("What was written cannot be read") from error


TARGETS = {
    "tileset_toml": Target(lambda data: _draw(data, TSX), lambda: [TOML]),
    "tileset": Target(lambda data: _draw(TOML, data), lambda: [TSX, TSJ]),
}
