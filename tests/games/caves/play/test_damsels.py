import pytest

import undercroft as uc
from tests.games.caves.play.scenes import ATTACK, DOWN, LEFT, RIGHT, UP, Play, scene
from undercroft.games.caves.play.species import Blow

ROAD = "............ <d........>. ############"


def test_carried_onto_the_exit_she_is_saved_and_he_stays():
    play = scene(ROAD, d="damsel").hold(RIGHT, 7).lift()
    play.until(lambda: play.game.damsels_saved, RIGHT)
    assert (play.game.phase, play.all("damsel"), play.player.held) == ("playing", [], 0)


def test_carried_through_the_exit_she_is_saved():
    play = scene(ROAD, d="damsel").hold(RIGHT, 7).lift().put_in(11, 2)
    play.player.body.mode = 0
    play.hold(UP)
    assert (play.game.phase, play.game.damsels_saved) == ("tally", 1)


def test_thrown_she_lies_stunned_then_runs_and_saves_herself():
    play = scene(ROAD, d="damsel").hold(RIGHT, 7).wait(5).lift().tap(ATTACK)
    damsel = play.the("damsel")
    assert 120 <= play.until(lambda: not damsel.stun) <= 140
    play.until(lambda: play.game.damsels_saved)
    assert play.player.x < 64


def test_stunned_or_dead_at_the_exit_she_is_not_saved():
    play = scene(ROAD, d="damsel")
    damsel = play.the("damsel")
    damsel.x, damsel.stun = 184, 50
    assert play.wait(40).game.damsels_saved == 0
    damsel.species.behaviour.hit(damsel, play.world, Blow("bullet", 4, 0))
    play.wait(60).put(damsel.x, 40).wait(1).lift().wait(5).hold(UP)
    assert (play.game.damsels_saved, play.game.view().tally.kills) == (0, ("damsel",))


def test_she_waits_calling_and_the_whip_only_makes_her_hop():
    play = scene(ROAD, d="damsel").tap(ATTACK)
    damsel = play.the("damsel")
    play.until(lambda: damsel.vy < 0, limit=10)
    play.wait(420)
    assert (damsel.x, damsel.health, len(play.happened("call"))) == (40, 4, 2)


def test_a_fall_stuns_her():
    play = scene("...d .... .... <...", d="damsel").wait(30)
    assert play.the("damsel").stun and play.the("damsel").health == 4


def rescue_both(play):
    exit_x = play.game.level.exit[0] * 16 + 8
    for damsel in play.all("damsel"):
        play.until(
            lambda her=damsel: abs(play.player.x - her.x) < 8, LEFT if damsel.x < play.player.x else RIGHT
        )
        play.hold(DOWN, 3).lift().until(lambda her=damsel: her.gone, RIGHT)
    play.until(lambda: abs(play.player.x - exit_x) < 6, RIGHT)
    play.until(lambda: play.game.phase == "tally", UP)
    tally = play.game.view().tally
    assert (tally.loot, tally.kiss, play.game.damsels_saved) == (("damsel", "damsel"), True, 2)
    assert play.player.hearts == 4
    play.leave_tally()
    assert (play.game.phase, play.player.hearts) == ("won", 5)


@pytest.mark.parametrize("peaceful", [False, True])
def test_two_damsels_count_as_two_and_give_one_heart(peaceful):
    rescue_both(scene("d..<.....d.>..", peaceful=peaceful, d="damsel"))


def test_the_sample_with_two_damsels_takes_hearts_from_four_to_five(samples):
    rescue_both(Play(uc.CaveGame(uc.load(samples / "lvl" / "two-damsels.lvl"))))
