from io import BytesIO

from PIL import Image

from tests.games.dungeon.draw.scenes import scene
from undercroft.games.dungeon.draw.scenery import DungeonScenery
from undercroft.games.dungeon.style import DUNGEON
from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import Definition

RED = (200, 0, 0, 255)


def repainted(text, name, reveal=False):
    Image.new("RGBA", (16, 16), RED).save(png := BytesIO(), "PNG")
    level = scene(text, definitions=FrozenDict({name: Definition(sprite=png.getvalue())}))
    scenery = DungeonScenery(level, DUNGEON.art, reveal)
    return {
        (x, y): scenery.tiles_at(level.cells, x, y) for x in range(level.width) for y in range(level.height)
    }


def is_red(layers):
    return layers[2].getcolors() == [(256, RED)]


def test_a_packs_wall_has_no_built_in_overhang_and_hides_its_doors():
    tiles = repainted("#W#S# #...# #SW##", "wall")
    assert all(layers[3] is None for layers in tiles.values())
    assert all(is_red(tiles[x, y]) for x in range(5) for y in (0, 2))


def test_secrets_in_a_packs_art_show_only_when_revealed():
    for text, name in (("### #S# ###", "wall"), ("### #t# ###", "floor")):
        assert is_red(repainted(text, name)[1, 1]) and not is_red(repainted(text, name, reveal=True)[1, 1])
