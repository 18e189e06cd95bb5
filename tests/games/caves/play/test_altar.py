import pytest

from tests.games.caves.play.scenes import ATTACK, JUMP, RIGHT, scene, seeded
from undercroft.games.caves.play.fixtures.altar import FIRST_GIFTS

SHRINE = """
    .........k..........
    ....................
    ....................
    <........aA.........
    ####################
    ####################
"""


def shrine(**progress):
    play = scene(SHRINE, seeded(1), k="kali_head", a=("altar", {}, "A"))
    for name, value in progress.items():
        setattr(play.progress, name, value)
    return play


def sacrifice(play, kind, dead=False):
    victim = play.world.spawn(kind, 176, 56)
    victim.y = 64 - victim.half_height
    victim.stun, victim.health = (0, 0) if dead else (200, victim.health)
    return play.until(lambda: victim.gone, limit=40)


@pytest.mark.parametrize(
    ("kind", "alive", "dead"),
    [("shopkeeper", 12, 6), ("damsel", 8, 8), ("hawkman", 6, 3), ("yeti", 4, 2), ("caveman", 2, 1)],
)
def test_a_body_that_lies_on_the_altar_for_20_steps_earns_favour(kind, alive, dead):
    play = shrine()
    assert sacrifice(play, kind) == 20
    assert play.progress.favour == alive
    sacrifice(play, kind, dead=True)
    assert play.progress.favour == alive + dead


def test_someone_who_is_only_standing_there_is_safe():
    play = shrine()
    play.world.spawn("damsel", 176, 56)
    assert play.wait(100).all("damsel")


def test_the_gifts_come_once_each_in_order():
    play = shrine().give(*FIRST_GIFTS[1:])
    sacrifice(play, "damsel")
    assert play.all("cape")
    sacrifice(play, "caveman")
    assert len(play.all("cape")) == 1
    sacrifice(play, "damsel")
    assert play.all("kapala")
    sacrifice(play, "damsel"), sacrifice(play, "damsel")
    assert (play.player.bombs, play.player.hearts) == (99, 4)
    sacrifice(play, "damsel"), sacrifice(play, "damsel")
    assert 8 <= play.player.hearts <= 12


def test_a_skipped_gift_is_lost():
    play = shrine(favour=7)
    sacrifice(play, "shopkeeper")
    assert play.all("kapala") and not any(map(play.all, FIRST_GIFTS))


@pytest.mark.parametrize(
    ("worn", "gift"), [(FIRST_GIFTS, "jetpack"), (("jetpack", *FIRST_GIFTS[1:]), "bomb_box")]
)
def test_the_first_gift_for_someone_who_has_everything(worn, gift):
    play = shrine().give(*worn)
    sacrifice(play, "damsel")
    assert play.all(gift)


def test_at_minus_eight_nothing_counts():
    play = shrine(favour=-8)
    sacrifice(play, "damsel")
    assert play.progress.favour == -8


@pytest.mark.parametrize("cell", [(12, 3), (11, 6)], ids=["half", "block under it"])
def test_defiling_takes_the_whole_altar_and_brings_six_spiders(cell):
    play = shrine()
    play.world.spawn("explosion", cell[0] * 16 + 8, cell[1] * 16 + 12)
    play.wait(1)
    assert (play.tile(10, 4), play.tile(11, 4)) == ("air", "air")
    assert (play.progress.favour, len(play.all("spider"))) == (-16, 6)


def test_the_second_punishment_is_a_ball_and_chain():
    play = shrine(punishments=1).give("spring_shoes").blast(11, 5)
    ball = play.the("ball")
    play.hold(RIGHT, 20).wait(20)
    assert 0 < play.player.x - ball.x <= 24
    heights = [play.hold(JUMP).player.y for _ in range(25)]
    assert ball.y - min(heights) <= 30
    play.put(ball.x, 72).lift()
    assert ball.held and 72 - min(play.hold(JUMP).player.y for _ in range(25)) >= 40
    play.tap(ATTACK).wait(60)
    assert ball.near(play.player.x, play.player.y, 32)


def test_the_third_darkens_the_level_with_no_lights_and_calls_the_ghost():
    play = shrine(punishments=2).blast(11, 5)
    view = play.game.view()
    assert view.dark and play.game.darkness == 0.9
    assert {light.radius for light in view.lights()[1:]} <= {64}
    assert len(play.all("ghost")) == 1 and not play.all("spider")


def test_a_level_that_is_dark_and_haunted_already_gets_the_spiders_again():
    play = shrine(punishments=3)
    play.world.dark = True
    play.world.spawn("ghost", 300, 20)
    play.world.spawn("explosion", 184, 108)
    play.wait(1)
    assert (len(play.all("ghost")), len(play.all("spider"))) == (1, 6)
