from random import Random

import pytest
from PIL import Image

import undercroft as uc
from undercroft.render.blit import paste
from undercroft.render.picture import scenery_of
from undercroft.render.terrain_chunks import TerrainChunks
from undercroft.styles import STYLES

SIZE = 160, 144
LEVELS = [uc.generate("caves", 5, 6, force=("flooded",)), uc.generate("dungeon", 3, 2)]


def chunks_of(level):
    return TerrainChunks(level, scenery_of(level, STYLES[level.style]), "red")


def painted(chunks, **how):
    image = Image.new("RGB", SIZE, "red")
    for blits in chunks.blits((0, 0), SIZE, **how):
        paste(image, blits)
    return image


@pytest.mark.parametrize("level", LEVELS)
def test_changed_cells_look_as_if_drawn_afresh_and_old_blits_stay_as_they_were(level):
    chunks, cells, rng = chunks_of(level), bytearray(level.cells), Random(1)
    tiles = [level.tileset.id("water"), *set(cells)]
    given = [(blit.image, blit.image.copy()) for blits in chunks.blits((0, 0), SIZE) for blit in blits]
    for ripple in range(25):
        cells[rng.randrange(10) * level.width + rng.randrange(11)] = rng.choice(tiles)
        afresh = chunks_of(level)
        for each in chunks, afresh:
            each.update(bytes(cells))
        assert painted(chunks, ripple=ripple) == painted(afresh, ripple=ripple)
    assert all(image == before for image, before in given)


@pytest.mark.parametrize("level", LEVELS)
def test_a_cell_is_drawn_only_once_it_is_known(level):
    chunks, known = chunks_of(level), bytearray(len(level.cells))
    nothing = painted(chunks, known=known)
    known[2 * level.width + 5] = 1
    one = painted(chunks, known=known)
    assert nothing.getcolors() == [(160 * 144, (255, 0, 0))] and one != nothing
    one.paste("red", (80, 32, 96, 48))
    assert one == nothing
    assert painted(chunks) == painted(chunks_of(level))
