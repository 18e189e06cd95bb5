"""What a .lvl cannot hold: other sizes, shops, altars and darkness. And basins, links and the test's view."""

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import undercroft as uc
from tests.formats.scenes import AWKWARD, CAVE, drawn
from tests.games.caves.editor.designer import RIGHT
from undercroft.games.caves.buttons import Button
from undercroft.games.caves.editor.model.basins import basin
from undercroft.games.caves.editor.model.buildings import ALTAR
from undercroft.games.caves.editor.model.cells import holding
from undercroft.games.caves.editor.model.document import Document
from undercroft.games.caves.editor.model.drafts import blank_draft, draft_of
from undercroft.games.caves.editor.model.palette import EXTRA_BY_CELL, EXTRAS, GROUPS
from undercroft.games.caves.editor.model.resizing import resized
from undercroft.games.caves.editor.model.tools import Toolbox
from undercroft.games.caves.editor.pictures import icon_of
from undercroft.model.validation import checked

SHOPS = {extra.shop: cell for cell, extra in EXTRA_BY_CELL.items() if extra.shop}
FORMATS = ("json", "tmx", "tmj", "ldtk")


def built(brush, start, end):
    toolbox = Toolbox(Document(blank_draft()))
    toolbox.take(brush)
    toolbox.press(start)
    toolbox.drag(end)
    toolbox.release()
    return toolbox.document.draft


def reloaded(level, folder, ending):
    level.save(folder / f"kept.{ending}")
    return uc.load(folder / f"kept.{ending}")


def prices(level):
    return {it.kind: it.properties["price"] for it in level.entities if "price" in it.properties}


def play(game, *stretches):
    """All that is said meanwhile."""
    said = set()
    for buttons, steps in stretches:
        for _ in range(steps):
            game.step(buttons)
            said.update(game.message)
    return " ".join(sorted(said))


@pytest.fixture
def builder(designer, tmp_path):
    designer.edit(tmp_path / "my.json")
    designer.button(EXTRAS)
    return designer


@pytest.mark.parametrize("ending", FORMATS)
def test_a_drawn_shop_sells_its_wares_in_every_format_that_holds_it(tmp_path, ending):
    level = replace(built(SHOPS["bombs"], (3, 28), (11, 32)).level, entrance=(6, 31))
    game = uc.CaveGame(reloaded(level, tmp_path, ending))
    lift, pay = [(Button.DOWN, 6), (Button.DOWN | Button.ATTACK, 1), (0, 4)], [(Button.PAY, 1), (0, 4)]
    said = play(game, (0, 10), *lift, *pay)
    assert "WELCOME TO MY BOMB SHOP" in said
    assert "THAT IS $2500" in said
    game._world.progress.money = 3000
    play(game, *pay)
    assert (game.player.money, game.player.bombs) == (500, 7)


@pytest.mark.parametrize("kind", SHOPS)
@pytest.mark.parametrize("end", [(21, 31), (19, 31), (32, 27)])
def test_every_shop_opens_at_any_size_with_a_calm_keeper_and_something_to_pay_for(kind, end):
    level = checked(built(SHOPS[kind], (20, 32), end).level)
    [keeper] = [it for it in level.entities if it.kind == "shopkeeper"]
    game = uc.CaveGame(replace(level, entrance=(keeper.x, keeper.y)))
    assert "WELCOME TO MY" in play(game, (0, 60))
    [shop] = game._world.all_of("shop")
    assert (shop.mode, game.player.hearts) == ("open", 4)
    assert any(ware.price for ware in game._world.owned_by(shop.id))
    assert len(game._world.all_of("die")) == 2 * (kind == "dice")


def test_a_shop_prices_what_is_put_in_it_and_goes_where_its_keeper_does(builder):
    builder.button("bombs")
    builder.drag((2, 2), (8, 5))
    builder.paint("J", (7, 4))
    builder.paint("J", (12, 4))
    assert prices(builder.level) == {"bomb_bag": 2500, "bomb_box": 10000, "jetpack": 20000}
    builder.write((7, 4), "$1,500")
    wanted = prices(builder.level)
    assert wanted["jetpack"] == 1500
    builder.tap("m")
    builder.drag((2, 2), (8, 5))
    builder.drag((2, 2), (3, 7))
    assert [(room.x, room.y, room.width, room.height) for room in builder.level.rooms] == [(3, 7, 7, 4)]
    assert prices(builder.level) == wanted
    builder.tap("b")
    builder.drag((4, 9), button=RIGHT)
    assert (builder.level.rooms, prices(builder.level)) == ((), {})


@pytest.mark.parametrize("ending", FORMATS)
def test_a_drawn_altar_takes_a_sacrifice_and_a_dark_level_is_dark(tmp_path, ending):
    draft = built(ALTAR, (5, 32), (5, 32)).put({(5, 31): holding("damsel")}).with_darkness(True)
    game = uc.CaveGame(reloaded(replace(draft.level, entrance=(9, 32)), tmp_path, ending))
    [damsel] = game._world.all_of("damsel")
    damsel.stun = 100
    assert "KALI TAKES THE SACRIFICE" in play(game, (0, 40))
    assert game.view().dark


def test_half_an_altar_is_marked():
    assert list(blank_draft().put({(5, 32): ALTAR}).flaws) == [(5, 32)]


def test_each_extra_has_its_own_icon_and_can_be_painted_and_played(builder):
    icons = set()
    for number, (name, title, cell) in enumerate(GROUPS[EXTRAS]):
        before = builder.level
        builder.button(name)
        builder.drag((1 + number, 8))
        assert builder.level != before
        assert "_" not in title
        icons.add(pygame.image.tobytes(icon_of(cell, before).surface, "RGBA"))
    assert len(icons) == len(GROUPS[EXTRAS])
    play(uc.CaveGame(checked(builder.level)), (0, 30))


@pytest.mark.parametrize("light", ["lamp", "flare_crate"])
def test_the_details_warn_of_darkness_until_there_is_a_light(designer, light):
    designer.tap("d")
    form, document = designer.scene, designer.state.document
    assert form.warning() == ""
    document.edit(document.draft.with_darkness(True))
    assert "no light" in form.warning()
    document.edit(document.draft.put({(5, 1): holding(light)}))
    assert form.warning() == ""


@pytest.mark.parametrize("what", ["extras", "DARK", "SIZE"])
def test_a_lvl_says_what_it_cannot_hold_and_offers_a_json(designer, tmp_path, what):
    def attempt():
        if what == "extras":
            designer.button(EXTRAS)
            designer.drag((3, 6))
            return
        designer.tap("d")
        designer.choose(what)
        if what == "SIZE":
            designer.tap("right")
            designer.choose("RESIZE")

    before = designer.level
    attempt()
    assert "A .lvl file cannot hold" in designer.scene.text
    designer.tap("escape")
    designer.window.remove(designer.window.scenes[1:2] and designer.window.scenes[1])
    assert (designer.level, list(tmp_path.glob("my.*"))) == (before, [])
    attempt()
    designer.choose("SAVE AS .JSON")
    if what == "extras":
        designer.drag((3, 6))
    assert designer.state.project.file.name == "my.json"
    assert designer.level != before


def test_resizing_names_what_it_cuts_and_is_undone(builder):
    builder.paint("X", (12, 3))
    builder.paint("n", (13, 3), (14, 3))
    before = builder.level
    builder.ctrl("r")
    builder.choose("WIDTH")
    builder.answer("10")
    builder.choose("RESIZE")
    assert "cuts off 1 Exit, 2 Snake." in builder.scene.text
    builder.choose("CUT IT")
    assert (builder.scene, builder.level.width, builder.level.exit) == (builder.editor, 10, None)
    assert builder.level.tile_at(9, 3).name == "bedrock"
    builder.ctrl("z")
    assert builder.level == before


SIZED = [draft_of(CAVE), draft_of(AWKWARD), built(SHOPS["dice"], (30, 20), (38, 24))]
anchors = st.tuples(st.integers(0, 2), st.integers(0, 2))


@given(st.sampled_from(SIZED), st.integers(0, 9), st.integers(0, 9), anchors)
def test_growing_and_shrinking_back_gives_the_same_level(draft, wider, taller, anchor):
    width, height = draft.area.size
    grown = resized(draft, (width + wider, height + taller), anchor)
    back = resized(draft_of(checked(grown.level)), (width, height), anchor)
    assert (grown.lost, back.lost, back.level) == ([], [], draft.level)


@given(st.sampled_from(SIZED), st.integers(4, 45), st.integers(4, 45), anchors)
def test_any_size_gives_a_sound_level_and_owns_up_to_every_loss(draft, width, height, anchor):
    def count(level):
        tiles = (level.tileset.by_id[number].name for number in level.cells)
        return len(level.entities) + sum(name not in ("air", "bedrock") for name in tiles)

    level, lost = resized(draft, (width, height), anchor)
    told = sum(int(phrase.split()[0]) for phrase in lost if "Bedrock" not in phrase)
    assert count(checked(level)) + told == count(draft.level)


@pytest.mark.parametrize(
    "scene",
    [
        "......... .#~~~#... .#~!~#... .#####... .........",
        "...v..... .#....... .#~~~#... .#####... .........",
        "......... ..#~~~#.. ..#~!~#.. #########",
        "#..............# #####~~~~####### ######!~######## ################",
        "......... #!~~~~~~# #~~#~~~~# #~~#~~### #########",
        "......... #...#...# #~~~..... #~~#..... #!~#..... ####..... .........".replace("#~~~.", "#...."),
        "######### #~~~~~~~# #~~~!~~~# #########",
        "<........ ~~~!~~~~~ ~~~~~~~~~",
    ],
)
def test_water_stops_at_the_rim(scene):
    """It is poured in at the ! or the v, and lies on the ! and the waves."""
    marks = {(x, y): mark for y, row in enumerate(scene.split()) for x, mark in enumerate(row)}
    [start] = [point for point, mark in marks.items() if mark in "!v"]
    draft = draft_of(drawn("caves", "<" + scene.translate(str.maketrans("~!v", "..."))[1:]))
    assert basin(draft.level, draft.inside, start) == {point for point, mark in marks.items() if mark in "~!"}


def test_a_fill_of_water_spares_what_lies_in_the_basin_and_shift_floods_everything(designer):
    designer.paint("1", (2, 2), (2, 4), (6, 4), (6, 2))
    designer.paint("7", (4, 3))
    designer.tap("f")
    designer.paint("w", (3, 3))
    assert designer.grid(7, 5) == "....... .1www1. .1w7w1. .11111. ......."
    designer.hold("left shift")
    designer.drag((1, 1))
    assert designer.grid(7, 1) == "wwwwwww"


def test_the_next_level_is_offered_taken_with_its_ending_and_missed_when_it_goes(designer, tmp_path):
    designer.level.save(tmp_path / "Two.lvl")
    designer.paint("X", (3, 3))
    designer.tap("d")
    designer.choose("NEXT LEVEL")
    assert list(designer.scene.rows) == ["Two.lvl", "NONE"]
    designer.answer("two.lvl")
    designer.choose("DONE")
    assert (designer.level.properties["next"], designer.state.links.broken) == ("TWO", {})
    (tmp_path / "Two.lvl").unlink()
    designer.ctrl("s")
    assert "Broken link. There is no level 'TWO'" in designer.state.notice
    assert list(designer.state.links.broken) == [(3, 3)]


@pytest.mark.parametrize("size", [(1120, 640), (700, 500), (900, 330)])
def test_a_test_fills_the_window(designer, size):
    pygame.display.set_mode(size)
    designer.tap("t")
    designer.wait(20)
    screen = pygame.display.get_surface()
    corners = [(x, y) for x in (4, size[0] - 4) for y in (1, size[1] // 2 + 3, size[1] - 40)]
    assert all(screen.get_at(corner)[:3] != (0, 0, 0) for corner in corners)
