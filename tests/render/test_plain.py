from types import SimpleNamespace

import undercroft as uc
from undercroft.model.parts import CATEGORIES, Entity
from undercroft.render.picture import draw_level, picture
from undercroft.render.plain import SIDES, SPRITE_FLAGS, PlainScenery
from undercroft.render.sprites import ART, builtin_sprites
from undercroft.styles import STYLES


def level_of(style, *rows):
    ids = {tile.glyph: tile.id for tile in STYLES[style].tiles.by_id.values()}
    cells = bytes(ids[glyph] for glyph in "".join(rows))
    size = {"width": len(rows[0]), "height": len(rows)}
    return uc.Level(style=style, area="any", cells=cells, entrance=(0, 0), exit=(1, 0), **size)


def cell(level, x, y):
    return draw_level(level, PlainScenery(level)).crop((x * 16, y * 16, x * 16 + 16, y * 16 + 16)).tobytes()


def test_every_flag_and_category_has_a_sprite_and_none_is_spare():
    wanted = {*SPRITE_FLAGS, *CATEGORIES, "ground", "entrance", "exit"}
    edges = {f"{name}_{side}" for name in SPRITE_FLAGS for side in SIDES}
    assert set(builtin_sprites(ART / "plain").rows) - edges == wanted


def test_tiles_that_play_differently_look_different():
    for style, row in (("caves", "<>.#IH-~LB^u"), ("dungeon", "<>.#~:+;^")):
        level = level_of(style, row)
        assert len({cell(level, x, 0) for x in range(len(row))}) == len(row)


def test_ground_has_an_edge_only_where_it_ends():
    level = level_of("caves", "<>..", "####", "####", "####")
    assert cell(level, 1, 1) != cell(level, 1, 2) == cell(level, 0, 3)


def test_a_trap_is_marked_unless_its_tile_shows_it():
    scenery = PlainScenery(level_of("caves", "<>.#^"))
    marked = [scenery.figure(Entity("any", "trap", x, 0)) is not None for x in (2, 3, 4)]
    assert marked == [True, True, False]


def test_a_style_with_no_art_is_drawn_plain():
    level, style = level_of("caves", "<>", "##"), SimpleNamespace(scenery=lambda level, reveal: None)
    assert picture(level, style, dark=True) == draw_level(level, PlainScenery(level))
