import pytest

from tests.games.caves.play.scenes import RIGHT, Play, drawn
from undercroft import CaveGame
from undercroft.games.caves.draw.frame import FrameBuilder, screen_corner
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.tiles import CAVE_TILES


def tops_of(game, name):
    images = CAVES.art.sprite(name), CAVES.art.sprite(name, True)
    top = screen_corner(game.view())[1]
    return [
        top + y
        for image, _, y in FrameBuilder(CAVES.art).frame(game).scene
        if any(image is it for it in images)
    ]


@pytest.mark.parametrize(("kind", "overhead"), [("chest", True), ("idol", True), ("rock", False)])
def test_a_bulky_load_is_drawn_over_his_head(kind, overhead):
    play = Play(CaveGame(drawn("..... ..... <c... #####", c=kind))).hold(RIGHT, 6).wait(5).lift()
    assert play.game.view().hud.held == kind
    [top] = tops_of(play.game, kind)
    assert (top + CAVES.art.sprite(kind).height < play.player.y) == overhead


def test_an_arrow_trap_shows_that_it_has_fired():
    trap = "arrow_trap", {"facing": "left"}, CAVE_TILES.by_name["arrow_trap_left"].glyph
    play = Play(CaveGame(drawn("<.........t ###########", t=trap)))
    assert not tops_of(play.game, "arrow_trap_spent")
    play.until(lambda: play.happened("trap"), RIGHT)
    assert tops_of(play.game, "arrow_trap_spent")
