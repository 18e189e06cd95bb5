import pytest

from tests.games.caves.play.scenes import ATTACK, JUMP, RIGHT, scene, seeded

POOL = """
    <...........
    #~~~~~~~~~~#
    #~~~~x~~~~~#
    #~~~~~~~~~~#
    ############
"""
LAKE = """
    <...................
    #~~~~~~~~~~~~~~~~~~#
    #~~~~~~~~~~~~~~~~~~#
    #~~~~~~~~~~x~~~~~~~#
    #~~~~~~~~~~~~~~~~~~#
    #~~~~~~~~~~~~~~~~~~#
"""


def pool(kind, luck=0):
    return scene(POOL, seeded(luck), x=(kind, {}, "~"))


def lake():
    return scene(LAKE, x=("megamouth", {}, "~")).give(hearts=50)


def test_he_sinks_and_swims_up_with_strokes_and_never_drowns():
    play = scene("<. #~ #~ #~ #~").hold(RIGHT, 20).wait(600)
    assert (play.player.swimming, play.player.y, play.player.hearts) == (True, 88, 4)
    for _ in range(5):
        play.tap(JUMP).wait(3)
    assert play.player.y < 40


@pytest.mark.parametrize("kind", ["piranha", "dead_fish"])
def test_fish_cruise_level_from_wall_to_wall_and_bite_a_swimmer(kind):
    play = pool(kind)
    fish = play.the(kind)
    places = {(play.wait(1) and fish.x, fish.y) for _ in range(400)}
    assert {y for _, y in places} == {56} and (min(places)[0], max(places)[0]) == (36, 188)
    play.put(fish.x + (40 if fish.x < 100 else -40), 72).until(lambda: play.player.hearts < 4)
    assert play.player.hearts == 3 and play.happened("hurt") == [kind]


def test_dead_fish_start_to_the_right_and_piranhas_either_way():
    assert {pool("dead_fish", luck).the("dead_fish").facing for luck in range(10)} == {1}
    assert {pool("piranha", luck).the("piranha").facing for luck in range(10)} == {-1, 1}


@pytest.mark.parametrize(("kind", "eaten"), [("piranha", True), ("dead_fish", False)])
def test_only_piranhas_eat_other_prey(kind, eaten):
    play = pool(kind)
    caveman = play.world.spawn("caveman", 150, 72)
    play.wait(500)
    assert (caveman.health <= 0) == eaten


def test_a_fish_that_is_left_dry_turns_into_a_bone():
    play = pool("piranha").blast(13, 4).wait(2)
    assert play.tile(5, 4) == play.tile(5, 2) == "air"
    assert play.all("fish_bone") and not play.all("piranha")


def test_the_deep_of_a_lake_never_drains():
    rows = ["<......"] + ["....#~#"] * 13
    play = scene(" ".join(rows), {"features": ("flooded",)}).blast(4, 5).blast(4, 12)
    assert [play.tile(6, row) for row in (3, 5, 6, 12)] == ["air", "air", "water", "water"]


def test_the_megamouth_patrols_at_two_and_turns_where_the_water_ends():
    play = lake()
    fish = play.the("megamouth")
    assert play.wait(10) and fish.vx == -200
    play.until(lambda: fish.mode == "turn")
    assert fish.left == 32
    assert play.until(lambda: fish.facing == 1) == 12
    assert play.until(lambda: fish.vx > 0) == 40


def test_it_charges_a_swimmer_at_three_and_bites_once_in_30_steps():
    play = lake().put(40, 104)
    fish = play.the("megamouth")
    assert play.wait(3) and fish.mode == "attack" and -300 <= fish.vx < -280
    play.until(lambda: play.player.hearts == 49)
    assert play.until(lambda: play.player.hearts == 48) >= 30
    assert play.happened("hurt") == ["megamouth"] * 2


def test_only_its_head_bites_or_can_be_hit():
    play = lake()
    fish = play.the("megamouth")
    fish.timer = 30
    play.put(fish.x + 8, fish.y).tap(ATTACK).wait(11)
    assert (play.player.hearts, fish.health) == (50, 40)
    fish.timer = 30
    play.put(fish.left - 10, fish.y - 8).tap(ATTACK).wait(11)
    assert fish.health == 33


def test_a_bomb_kills_it_in_two_steps_and_four_crates_burst_out():
    play = lake()
    fish = play.the("megamouth")
    play.world.spawn("explosion", fish.left, fish.y)
    play.wait(1)
    assert (fish.health, fish.properties["wounds"]) == (10, 1)
    play.wait(1)
    assert fish.gone and len(play.all("crate")) == 4


def test_it_suffocates_out_of_water():
    play = scene("<.....x.... ...........", x="megamouth")
    assert play.until(lambda: not play.all("megamouth")) == 40
