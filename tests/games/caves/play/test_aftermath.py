import pytest

from tests.games.caves.play.scenes import BOMB, DOWN, Play, drawn
from undercroft import CaveGame
from undercroft.games.caves.play.aftermath import Aftermath


def lost(picture, buttons=0):
    play = Play(CaveGame(drawn(picture))).hold(buttons & DOWN, 3).hold(buttons)
    play.until(lambda: play.game.phase == "dead")
    return play.game


def test_the_blast_dies_down_on_a_copy_and_the_body_never_blinks():
    game = lost("....... ....... ...<... @@@@@@@", DOWN | BOMB)
    before, aftermath = game.fingerprint, Aftermath(game)
    assert "explosion" in [thing.kind for thing in game.view().things()]
    for _ in range(60):
        aftermath.step()
        things = aftermath.game.view().things()
        assert [(it.pose, it.blinking) for it in things if it.kind == "player"] == [("dead", False)]
    assert "explosion" not in [thing.kind for thing in things]
    assert game.fingerprint == before


@pytest.mark.parametrize(("picture", "moves"), [("< . . ^ #", False), ("< . . . L L L #", True)])
def test_spikes_hold_the_body_and_it_sinks_in_lava(picture, moves):
    game = lost(picture)
    aftermath = Aftermath(game)
    for _ in range(20):
        aftermath.step()
    assert (aftermath.game.player.y != game.player.y) == moves
