from itertools import pairwise

import pytest

from tests.games.caves.play.scenes import ATTACK, JUMP, KINDS, RIGHT, scene, seeded
from undercroft.games.caves.play.catalogue import SPECIES
from undercroft.games.caves.play.species import Blow
from undercroft.games.caves.traps import TILES_OF_TRAP
from undercroft.model.parts import Definition
from undercroft.platformer.flags import STICKY

CELL = """
    ........
    ........
    ....x...
    .<......
"""
FLOOR = "............ ............ ............ .<...x...... ############"
STOMPABLE = ["snake", "spider", "skeleton", "frog", "zombie", "monkey", "alien"]


def hit(play, thing, means, damage=1):
    return thing.species.behaviour.hit(thing, play.world, Blow(means, damage, 1))


def test_every_kind_that_a_level_can_hold_has_rules():
    assert set(KINDS) - set(SPECIES) <= {"web", *TILES_OF_TRAP}
    assert all(SPECIES[name].category == KINDS[name].category for name in set(KINDS) & set(SPECIES))


@pytest.mark.parametrize(
    ("kind", "cause", "hearts"),
    [
        *[(kind, kind, 1) for kind in ("snake", "bat", "spider", "skeleton", "caveman", "frog", "fire_frog")],
        *[(kind, kind, 1) for kind in ("zombie", "vampire", "yeti", "alien", "hawkman")],
        ("frozen_caveman", "caveman", 1),
        ("giant_spider", "giant_spider", 2),
        ("yeti_king", "yeti_king", 2),
        ("magma_man", "magma_man", 2),
        ("tomb_lord", "fly", 2),
        ("ufo", "ufo_shot", 3),
        ("alien_boss", "psychic_wave", 1),
        ("shopkeeper", "bullet", 4),
        ("mantrap", "mantrap", 50),
        ("ghost", "ghost", 50),
    ],
)
def test_shut_in_with_a_monster_he_is_hurt_by_it(kind, cause, hearts):
    play = scene(CELL if kind != "bat" else "....x... " + CELL.replace("x", "."), seeded(2), x=kind).give(
        hearts=50
    )
    play.until(lambda: play.player.hearts < 50, limit=2000)
    assert set(play.happened("hurt")) == {cause}
    assert play.player.hearts == 50 - hearts * len(play.happened("hurt"))


def test_a_touch_knocks_him_away_and_spares_him_for_30_steps():
    play = scene("<x", x="snake")
    play.until(lambda: play.player.hearts == 3)
    assert play.player.body.vx == -600 and play.player.invincible == 30
    assert play.until(lambda: play.player.hearts == 2) >= 30


@pytest.mark.parametrize("kind", STOMPABLE)
def test_a_stomp_kills_the_small_and_he_rebounds(kind):
    play = scene("< . . x", x=(kind, {"speed": 0}))
    play.the(kind).timer = 100 * (kind != "skeleton")
    play.until(lambda: play.world.ledger.kills, limit=30)
    assert (play.player.hearts, play.player.body.vy < -600) == (4, True)


@pytest.mark.parametrize(("shoes", "health"), [((), 9), (("spike_shoes",), 7)])
def test_spike_shoes_triple_a_stomp(shoes, health):
    play = scene("< . . x", x=("caveman", {"health": 10})).give(*shoes)
    caveman = play.the("caveman")
    play.until(lambda: caveman.stun)
    assert (caveman.health, caveman.stun) == (health, 200)


def test_a_man_trap_swallows_him_from_above_unless_he_has_spike_shoes():
    assert scene("< . . x", x="mantrap").wait(30).player.killed_by == "mantrap"
    assert scene("< . . x", x="mantrap").give("spike_shoes").wait(30).world.ledger.kills == ("mantrap",)


def test_a_man_trap_swallows_a_damsel_and_sleeps():
    play = scene("<#x.d", x="mantrap", d="damsel")
    play.until(lambda: not play.all("damsel"))
    assert [seen.pose for seen in play.game.view().things() if seen.kind == "mantrap"] == ["sleep"]


def test_the_whip_strikes_behind_first_and_then_ahead():
    still = ("snake", {"speed": 0})
    play = scene(".x<y.z", x=still, y=still, z=still)
    behind, ahead, far = play.all("snake")
    play.hold(ATTACK)
    assert behind.gone and not ahead.gone
    assert play.until(lambda: ahead.gone) == 4
    assert play.wait(20) and not far.gone


def test_a_snake_keeps_to_its_ledge_and_a_skeleton_walks_off():
    def lowest(kind):
        play = scene("....x... ...###.. ........ ........ ######## <.......", x=kind)
        return play.wait(300).the(kind).y

    assert (lowest("snake"), lowest("skeleton")) == (24, 72)


def test_bats_spiders_and_skeletons_wait_until_he_comes():
    play = scene(
        "........b.s..... ................ <..............k",
        b="bat",
        s="spider",
        k=("skeleton", {"asleep": True}),
    )
    play.give(hearts=50).wait(50)
    assert not play.happened("alert")
    play.hold(RIGHT, 120)
    assert play.happened("alert")[:3] == ["bat", "spider", "skeleton"]


def test_a_caveman_who_sees_him_sets_the_others_near_him_charging():
    play = scene(".h... ##### <...x", seeded(0), x="caveman", h="hawkman")
    play.until(lambda: play.happened("alert"))
    play.wait(2)
    assert abs(play.the("caveman").vx) == 300 and play.the("hawkman").mode == "run"


def test_a_stunned_caveman_can_be_carried_and_flung_and_comes_round():
    play = (
        scene("........ <x..y...", x=("caveman", {"speed": 0}), y=("snake", {"speed": 0}))
        .tap(ATTACK)
        .wait(40)
    )
    caveman = play.the("caveman")
    assert (caveman.health, play.player.hearts) == (2, 4)
    play.put(caveman.x, 40).wait(1).lift().tap(ATTACK).wait(30)
    assert not play.all("snake")
    play.put(caveman.x, 40).wait(1).lift()
    assert caveman.held
    play.until(lambda: not caveman.held, limit=200)


def test_ice_that_is_broken_frees_the_caveman_in_it():
    play = scene("<......x", x=("frozen_caveman", {"buried": True}, "I")).wait(5)
    assert not play.all("caveman")
    play.world.spawn("explosion", 136, 24)
    assert play.wait(1).all("caveman")


def test_a_dead_fire_frog_explodes_and_water_puts_out_a_live_one():
    play = scene("<......x #######I", x="fire_frog")
    hit(play, play.the("fire_frog"), "whip")
    assert play.until(lambda: play.happened("explosion")) == 120
    assert scene("<#x .#~", x="fire_frog").wait(30).all("frog")


def test_a_monkey_clings_and_robs_or_trips_him():
    outcomes = set()
    for luck in range(12):
        play = scene("..|. ..x. ..|. <...", seeded(luck), x=("monkey", {}, "|")).give(money=500 * (luck % 2))
        monkey = play.the("monkey")
        play.until(lambda me=monkey: me.mode == "cling", limit=3000)
        assert 40 <= play.until(lambda me=monkey: me.mode != "cling") <= 80
        outcomes |= {name for name in ("gold_nugget", "rope", "bomb") if play.all(name)} or {
            play.player.body.stun
        }
        assert play.player.hearts == 4
    assert outcomes == {"gold_nugget", "rope", "bomb", 40}


def test_a_vampire_drinks_blood_and_an_arrow_costs_it_four():
    play = scene("<#########x", x="vampire")
    vampire = play.the("vampire")
    play.world.spawn("blood", vampire.x, vampire.y)
    play.wait(10)
    hit(play, vampire, "arrow")
    assert (vampire.health, vampire.stun) == (3, 60)


@pytest.mark.parametrize("kind", ["yeti", "yeti_king", "shopkeeper", "magma_man"])
def test_some_are_proof_against_the_whip(kind):
    play = scene(CELL, x=kind)
    thing = play.the(kind)
    hit(play, thing, "whip")
    assert (thing.health, thing.stun) == (thing.species.health, 0)


def test_a_yeti_throws_him_and_the_heart_goes_when_he_lands():
    play = scene(FLOOR, seeded(1), x="yeti")
    play.put(play.the("yeti").x + 8, 72).wait(1)
    assert (play.player.body.vx, play.player.body.vy, play.player.hearts) == (600, -600, 4)
    play.until(lambda: play.player.hearts == 3, limit=40)


def test_the_yeti_kings_roar_brings_down_ice_and_breaks_thin_ice():
    play = scene(
        "IIIIIIIIII .......... .......... ....x..... <......... ##_#######", seeded(1), x="yeti_king"
    )
    play.give(hearts=50).until(lambda: play.happened("roar"))
    assert play.tile(3, 6) == "air" and play.all("ice_block")
    play.wait(40)
    assert "ice" in {play.tile(column, row) for column in range(1, 11) for row in (5, 6)}


def test_a_ufo_crashes_when_whipped_and_blows_up_at_once_when_hit_by_an_item():
    play = scene("........... ......x.... ........... <..........", x="ufo")
    hit(play, play.the("ufo"), "whip")
    assert play.until(lambda: play.happened("explosion")) > 5
    bailed_out = 0
    for luck in range(30):
        play = scene("........x <........", seeded(luck), x="ufo")
        hit(play, play.the("ufo"), "thrown")
        assert play.all("explosion")
        bailed_out += len(play.wait(30).all("alien"))
    assert 4 <= bailed_out <= 17


def test_the_whip_reaches_only_a_tomb_lords_head():
    play = scene(CELL, x="tomb_lord")
    lord = play.the("tomb_lord")
    assert not hit(play, lord, "whip")
    play.put(play.player.x, lord.top)
    assert hit(play, lord, "whip") and not hit(play, lord, "whip") and lord.health == 19


def test_a_magma_man_lives_200_steps_and_a_blast_splits_him():
    play = scene("<#..x..", x="magma_man")
    assert play.until(lambda: not play.all("magma_man")) == 200
    play = scene("." * 20 + " " + "." * 20 + " <.@.......x.........", x=("magma_man", {"speed": 0})).wait(20)
    assert len(play.blast(11, 3).wait(30).all("magma_man")) == 2


@pytest.mark.parametrize(
    ("entity", "spoils"),
    [
        ("giant_spider", {"paste"}),
        ("skeleton", {"skull"}),
        ("zombie", {"skull"}),
        ("vampire", {"cape", "skull"}),
        ("shopkeeper", {"shotgun", "gold_nugget"}),
        (("tomb_lord", {"sceptre": True}), {"sceptre"}),
    ],
)
def test_what_monsters_leave(entity, spoils):
    play = scene(CELL, x=entity)
    hit(play, play.world.things[0], "blast", 30)
    assert all(map(play.all, spoils))


@pytest.mark.parametrize("tile", ["L", "^"])
def test_lava_and_spikes_kill_monsters_that_fall_on_them(tile):
    assert scene(f"<#x .#. .#. .#{tile}", x="caveman").wait(30).world.ledger.kills == ("caveman",)


def test_a_web_holds_all_but_spiders():
    def lands(kind):
        play = scene("<#. .#x .#w .#. .#.", x=kind, w="web")
        return max(play.wait(1).the(kind).y for _ in range(60)) > 64

    assert (lands("snake"), lands("spider")) == (False, True)


def test_monsters_out_of_view_freeze():
    play = scene("<" + "." * 30 + "x...", x="snake")
    snake = play.the("snake")
    assert play.wait(50) and snake.age == 0
    assert play.put_in(24, 1).wait(50) and snake.age == 50


def test_the_ghost_is_warned_of_at_two_minutes_and_comes_at_two_and_a_half():
    play = scene("<" + "." * 30, seeded(0, depth=2))
    play.world.steps = 3990
    assert play.until(lambda: play.game.message) == 10
    assert play.until(lambda: play.all("ghost"), limit=1001) == 1000
    assert play.the("ghost").x < 0
    play.until(lambda: play.player.killed_by == "ghost")


@pytest.mark.parametrize(
    ("fields", "worn"),
    [
        (seeded(0), ()),
        ({"depth": 2}, ()),
        (seeded(0, depth=16, area="lair"), ()),
        (seeded(0, depth=2), ("hedjet",)),
    ],
)
def test_where_there_is_no_timed_ghost(fields, worn):
    play = scene("<..", fields).give(*worn)
    play.world.steps = 4990
    assert not play.wait(20).all("ghost")


def test_the_ghost_turns_big_gems_into_diamonds_buried_or_not():
    play = scene("<....rb.g. ##########", r="ruby", b=("emerald", {"buried": True}, "#"), g="ghost").wait(70)
    assert sorted(gem.buried for gem in play.all("diamond")) == [False, True]


def test_a_packs_monster_acts_as_its_behaviour_with_its_own_figures():
    fields = {"definitions": {"cobra": Definition(behaviour="snake")}}
    play = scene("<#..x....", fields, x=("cobra", {"health": 3, "speed": 2.5, "damage": 2})).wait(2)
    cobra = play.the("snake")
    assert (cobra.kind, cobra.health, abs(cobra.vx), cobra.damage) == ("cobra", 3, 250, 2)
    assert "cobra" in {seen.kind for seen in play.game.view().things()}


@pytest.mark.parametrize("value", [-1, 2**53, 1e308, "many", True, 0])
def test_odd_properties_and_unknown_kinds_do_no_harm(value):
    names = ["health", "speed", "damage", "value", "price", "kiss", "trap", "text", "lit", "buried", "wounds"]
    for kind in [*KINDS, "whip", "shop", "no_such_thing"]:
        play = scene(
            CELL,
            {"properties": dict.fromkeys(("hearts", "bombs"), value)},
            x=(kind, dict.fromkeys(names, value)),
        )
        play.hold(RIGHT, 14).lift().hold(JUMP | ATTACK, 15)
        assert play.game.view().things() and play.game.copy().fingerprint == play.game.fingerprint


@pytest.mark.parametrize(
    "picture", ["<#######x#. ###########", "<######.x.. #######.#.."], ids=["hole", "pillar"]
)
@pytest.mark.parametrize("kind", ["snake", "mantrap", "caveman", "hawkman", "yeti", "vampire"])
def test_a_monster_in_a_tight_spot_does_not_flicker(kind, picture):
    play = scene(picture, x=kind)
    facings = [play.wait(1).the(kind).facing for _ in range(300)]
    assert 0 < sum(one != other for one, other in pairwise(facings)) <= 15


def test_nor_does_one_that_is_held_in_a_web():
    play = scene("<#######.x.", x="caveman")
    play.world.terrain.add(10, 1, STICKY)
    facings = [play.wait(1).the("caveman").facing for _ in range(300)]
    assert sum(one != other for one, other in pairwise(facings)) <= 15


def test_a_tomb_lord_by_the_entrance_gives_him_time_to_move():
    play = scene(".......x.. <.........", x=("tomb_lord", {"speed": 0}))
    play.the("tomb_lord").facing = -1
    assert play.until(lambda: play.happened("spit")) == 100
