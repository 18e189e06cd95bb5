import pytest

from tests.games.caves.play.scenes import ATTACK, BOMB, DOWN, LEFT, PAY, RIGHT, UP, scene, seeded
from undercroft.games.caves.play.species import Blow
from undercroft.model.parts import RoomBox

SHOP = """
    ....##########
    ............#p
    <>....a.b..k##
    ##############
"""
CAPE = ("cape", {"price": 12_000})


def shop(kind="general", a=CAPE, b="bones", p="bones", luck=0, **fields):
    rooms = (RoomBox(kind, "shop", 5, 1, 10, 4),)
    return scene(
        SHOP, seeded(luck, rooms=rooms, depth=2, **fields), a=a, b=b, p=p, k=("shopkeeper", {"shop": kind})
    )


def holding_the_ware(play):
    return play.put_in(7, 3).wait(1).lift()


def is_angry(play):
    return play.the("shopkeeper").mode == "attack"


def test_the_keeper_greets_once_and_is_harmless():
    play = shop().hold(RIGHT, 90)
    assert play.game.message == ("WELCOME TO MY GENERAL STORE!",)
    assert play.wait(100).game.message == () and play.player.hearts == 4


def test_a_ware_is_his_once_he_has_paid():
    play = holding_the_ware(shop().give(money=11_999))
    assert play.game.message[0] == "CAPE: $12000"
    assert play.tap(PAY).player.equipment == ()
    play.give(money=12_500).tap(PAY)
    assert (play.player.equipment, play.player.money) == (("cape",), 500)
    assert not is_angry(play.hold(LEFT, 60))


def test_the_keeper_follows_unpaid_goods_and_leaving_with_them_is_theft():
    play = holding_the_ware(shop()).wait(30)
    assert play.the("shopkeeper").x < 150
    play.until(lambda: is_angry(play), LEFT)
    assert play.progress.wanted == 2 and play.wait(1).player.equipment == ("cape",)
    play.until(lambda: play.game.phase == "dead")


@pytest.mark.parametrize(
    "crime",
    [
        lambda play: play.put_in(11, 3).wait(1).tap(ATTACK).wait(6),
        lambda play: play.put_in(9, 3).wait(1).tap(BOMB, DOWN).wait(4),
        lambda play: play.blast(5, 0),
    ],
    ids=["whipping him", "a lit bomb", "breaking a wall"],
)
def test_crimes(crime):
    play = shop()
    crime(play)
    assert is_angry(play) and play.progress.wanted == 2 and play.the("cape").price == 0


def test_each_exit_takes_one_off_the_wanted_count_but_murder_is_for_good():
    play = shop().blast(5, 0).put_in(2, 3).hold(UP, 2)
    assert (play.game.phase, play.progress.wanted) == ("tally", 1)
    play = shop().blast(12, 3)
    play.progress.wanted = 0
    assert play.progress.outlaw and play.all("shotgun")


def test_to_a_wanted_player_goods_are_free_and_the_keeper_is_on_guard():
    play = shop(options={"history": {"wanted": True}}).wait(100)
    assert (play.the("cape").price, play.the("shopkeeper").mode) == (0, "guard")
    play.until(lambda: is_angry(play), RIGHT)


def test_a_stunned_keeper_drops_his_gun_and_takes_it_back():
    play = scene("<@..k..", k="shopkeeper")
    keeper = play.the("shopkeeper")
    keeper.species.behaviour.hit(keeper, play.world, Blow("stomp", 1, 1))
    assert keeper.stun == 5 and play.all("shotgun")
    keeper.x, play.the("shotgun").x = 100, 60
    play.until(lambda: not play.all("shotgun"))


def test_an_idol_set_down_in_a_calm_shop_is_sold():
    play = shop().put_in(6, 3).wait(1)
    play.hand("idol")
    assert play.tap(ATTACK, DOWN).wait(20).player.money == 5000 and not is_angry(play)


def test_kisses_can_be_bought_and_so_can_the_damsel():
    play = shop("parlour", a=("damsel", {"price": 30_000, "kiss": 10_000})).give(money=55_000)
    play.put_in(6, 3).tap(PAY).tap(PAY)
    assert (play.player.hearts, play.player.money) == (6, 35_000)
    holding_the_ware(play).tap(PAY).until(lambda: play.game.damsels_saved, LEFT)
    assert play.player.money == 5000 and not is_angry(play)


def test_whipping_his_damsel_is_a_crime():
    play = shop("parlour", a=("damsel", {"price": 3})).put_in(6, 3).tap(ATTACK).wait(8)
    assert is_angry(play)


def dice_house(luck):
    play = shop("dice", a="die", b="die", p=("cape", {"prize": True}), luck=luck).give(money=2000)
    return play.put_in(6, 3).wait(1).tap(PAY)


def cast(play, die):
    """Throw it towards the way in, from far enough inside that it stays in the shop."""
    play.put(die.x, 56).wait(1).lift().put_in(10, 3).hold(LEFT).tap(ATTACK).wait(40)


def test_dice_lose_under_seven_pay_double_over_it_and_win_the_prize_on_it():
    verdicts = set()
    for luck in range(20):
        play = dice_house(luck)
        assert play.player.money == 0
        for die in play.all("die"):
            cast(play, die)
        total = sum(die.count for die in play.all("die"))
        won_prize = any(cape.price == 0 for cape in play.all("cape"))
        assert (play.player.money, won_prize) == (4000 if total > 7 else 0, total == 7)
        assert sum(thing.price > 0 for thing in play.world.things) == 1
        verdicts.add((total > 7) - (total < 7))
    assert verdicts == {-1, 0, 1}


def test_throwing_a_settled_die_again_is_cheating():
    play = dice_house(0)
    die = play.all("die")[0]
    cast(play, die)
    assert not is_angry(play)
    cast(play, die)
    assert is_angry(play)


def test_a_keeper_eaten_by_a_man_trap_is_not_murdered():
    play = shop().put_in(6, 3)
    keeper = play.the("shopkeeper")
    play.world.spawn("mantrap", keeper.x, keeper.y)
    assert play.wait(2).happened("kill") == ["shopkeeper"]
    assert not play.progress.outlaw and play.the("cape").price == 0


@pytest.mark.parametrize("means", ["spear", "fire", "bite"])
def test_nor_is_the_player_blamed_for_what_only_traps_and_monsters_do(means):
    play = shop("parlour", a=("damsel", {"price": 30_000}))
    for victim in (play.the("shopkeeper"), play.the("damsel")):
        health = victim.health
        victim.species.behaviour.hit(victim, play.world, Blow(means, 2, 1))
        assert victim.health == health - 2
    assert not (play.progress.outlaw or is_angry(play))
