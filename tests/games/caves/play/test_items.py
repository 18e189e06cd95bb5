from collections import Counter
from itertools import pairwise

import pytest

from tests.games.caves.play.scenes import ATTACK, BOMB, DOWN, JUMP, LEFT, RIGHT, ROPE, UP, scene, seeded
from tests.platformer.drawn_caves import CLASSIC
from undercroft import Button
from undercroft.games.caves.play.player import GEAR

RANGE = "................ ................ <.....x......... ################ ################"
STILL = ("caveman", {"speed": 0, "health": 100})


@pytest.mark.parametrize(
    ("kind", "area", "money"),
    [
        ("gold_chunk", "mines", 100),
        ("gold_bar_stack", "jungle", 1250),
        ("small_ruby", "ice", 600),
        ("sapphire", "temple", 2100),
        ("diamond", "lair", 10_000),
        ("scarab", "mines", 4000),
        ("scarab", "jungle", 8000),
        ("scarab", "temple", 12_000),
    ],
)
def test_what_treasure_pays(kind, area, money):
    play = scene("<x", {"area": area}, x=kind).hold(RIGHT, 25)
    assert (play.player.money, play.world.ledger.loot) == (money, (kind,))


def test_a_scarab_darts_away_and_a_hit_destroys_it_for_nothing():
    play = scene("<..x......", x="scarab").wait(40)
    scarab = play.the("scarab")
    assert scarab.x > 80
    play.world.spawn("bullet", scarab.x - 8, scarab.y, 600).link = -1
    assert play.wait(3) and scarab.gone and play.player.money == 0


@pytest.mark.parametrize(("kind", "money"), [("idol", 10_000), ("crystal_skull", 30_000)])
def test_an_idol_pays_at_the_exit(kind, money):
    play = scene("<..>", {"area": "jungle"})
    play.hand(kind)
    assert play.hold(RIGHT, 30).player.money == money


def contents(kind, luck, opening):
    play = scene("..... ..<..", seeded(luck))
    play.world.spawn(kind, play.player.x + (14 if kind == "jar" else 0), play.player.y)
    play.progress.bombs = play.progress.ropes = 0
    opening(play)
    made = [thing.kind for thing in play.world.things if thing.kind not in (kind, "whip")]
    return made + play.happened("equip") + play.happened("collect")


def test_what_chests_crates_and_jars_hold():
    chests = [contents("chest", luck, lambda play: play.tap(ATTACK, UP)) for luck in range(240)]
    assert 8 <= chests.count(["bomb"]) <= 34 and {len(found) for found in chests} == {1, 3, 4, 5}
    crates = Counter(contents("crate", luck, lambda play: play.tap(ATTACK, UP))[0] for luck in range(300))
    assert 80 <= crates["bomb_bag"] <= 130 and 80 <= crates["rope_pile"] <= 130 and len(crates) > 12
    jars = Counter(
        tuple(contents("jar", luck, lambda play: play.tap(ATTACK).wait(10))[:1]) for luck in range(240)
    )
    assert 60 <= jars["gold_chunk",] <= 100 and jars["spider",] and jars["snake",] and jars[()]


def test_a_thrown_jar_breaks():
    play = scene("..... <....")
    play.hand("jar")
    assert play.tap(ATTACK).wait(20).happened("break") == ["jar"]


def test_the_key_opens_the_locked_chest_and_the_eye_shows_what_is_buried():
    play = (
        scene("<.c. ###g", c="locked_chest", g=("ruby", {"buried": True}, "#"))
        .hold(RIGHT, 12)
        .tap(ATTACK, UP)
    )
    assert not play.wait(12).all("udjat_eye")
    play.hand("key")
    play.wait(40).put(play.the("udjat_eye").x, 24).wait(1)
    assert "ruby" not in [seen.kind for seen in play.game.view().things()]
    play.world.remove(play.the("locked_chest"))
    assert ("ruby", "buried") in [(seen.kind, seen.pose) for seen in play.lift().game.view().things()]


def test_the_udjat_eye_blinks_faster_near_the_hidden_door_and_a_bomb_uncovers_it():
    play = scene("<" + "." * 30 + "d", d=("hidden_door", {"buried": True}, "%")).give("udjat_eye")

    def blinks():
        lit = [play.wait(1).game.view().hud.udjat_lit for _ in range(200)]
        return sum(before != after for before, after in pairwise(lit))

    far = blinks()
    assert play.put_in(28, 1) and blinks() > 3 * far > 0
    play.blast(32, 1).put_in(32, 1).hold(UP, 3)
    assert play.happened("exit") == ["hidden_door"]


def test_a_bomb_goes_off_after_120_steps_and_digs_three_tiles_across():
    play = scene("<........ 1######## g######## #########", g=("ruby", {"buried": True}, "#")).put_in(2, 1)
    play.hold(DOWN, 2).hold(DOWN | BOMB).put_in(9, 1)
    assert play.until(lambda: play.happened("explosion")) == 119
    play.wait(1)
    assert [play.tile(column, 2) for column in range(5)] == ["bedrock", "air", "air", "air", "rock"]
    assert (play.player.bombs, len(play.all("gold_chunk")), play.tile(2, 4)) == (3, 3, "rock")
    assert play.tile(2, 3) == "air"


def test_a_blast_kills_him_sets_off_other_bombs_and_clears_webs_and_spikes():
    assert scene("<..").tap(BOMB, DOWN).wait(125).player.killed_by == "explosion"
    play = scene("<......^. .......#. .......w.", w="web")
    play.world.spawn("bomb", 150, 60)
    play.blast(8, 3)
    assert len(play.happened("explosion")) >= 1 and not play.all("bomb")
    assert play.tile(8, 1) == "air" and "web" not in [seen.kind for seen in play.game.view().things()]


def test_paste_sticks_a_bomb_to_a_wall_or_a_monster():
    play = scene("..... <.... ##...").give("paste").tap(BOMB).wait(40)
    assert play.the("bomb").right == 96 and play.the("bomb").y < 50
    play = scene(RANGE, x=STILL).give("paste").put_in(6, 3).tap(BOMB).wait(10)
    assert play.the("bomb").link == play.the("caveman").id


def test_a_rope_rises_nearly_eight_tiles_and_can_be_climbed():
    play = scene(" ".join(["..."] * 11 + [".<."])).tap(ROPE).wait(50)
    assert (play.player.ropes, len(play.all("rope_piece")), play.the("rope").y) == (3, 8, 72)
    assert play.hold(JUMP, 6).hold(UP, 200).player.y < 80


def test_a_rope_is_let_down_over_an_edge_refused_under_a_roof_and_burnt_by_lava():
    play = scene("<. #. #. #.").tap(ROPE)
    assert play.player.ropes == 4
    assert len(play.tap(ROPE, DOWN).wait(20).all("rope_piece")) == 4
    assert not scene("<. #. #L").tap(ROPE, DOWN).wait(20).all("rope_piece")


def test_the_item_button_readies_a_bomb_and_then_a_rope():
    play = scene("...... <.....")
    play.hand("rock")
    assert [play.tap(Button.ITEM).game.view().hud.held for _ in range(4)] == ["bomb", "rope", "rock", "bomb"]
    assert play.tap(ATTACK).player.bombs == 3 and play.game.view().hud.held == "rock"


@pytest.mark.parametrize(
    ("holding", "worn", "speed"),
    [(0, (), (800, -300)), (UP, (), (800, -900)), (DOWN, (), (480, 0)), (0, ("mitt",), (1400, -100))],
)
def test_throws(holding, worn, speed):
    play = scene(RANGE, x="bones").give(*worn)
    rock = play.hand("rock")
    play.hold(holding).hold(holding | ATTACK)
    assert (rock.vx, rock.vy - 60) == speed


def test_a_fast_rock_hurts_him_unless_he_has_the_mitt():
    def caught(*worn):
        play = scene(RANGE, x="bones").give(*worn)
        play.world.spawn("rock", 50, 52, -800)
        return play.wait(5).player.hearts, bool(play.player.held)

    assert (caught(), caught("mitt")) == ((2, False), (4, True))


def test_he_drops_his_load_when_stunned_or_after_teetering():
    play = scene("<. #.").put(35, 24)
    play.hand("rock")
    assert play.until(lambda: not play.player.held) == 29
    play.put_in(1, 1).hand("rock")
    play.player.body.knock(0, 0, 20)
    assert not play.wait(1).player.held


@pytest.mark.parametrize(
    "kind", [*GEAR, "paste", "compass", "mitt", "spectacles", "udjat_eye", "ankh", "hedjet", "kapala"]
)
def test_equipment_is_put_on_when_lifted(kind):
    play = scene("<x>", x=kind).put_in(2, 1).wait(1).lift()
    assert (play.player.equipment, play.player.held, play.player.body.gear) == ((kind,), 0, GEAR.get(kind, 0))
    assert play.game.message and (play.game.view().hud.compass == (56, 24)) == (kind == "compass")


def test_supplies_are_taken_at_a_touch_up_to_99():
    play = scene("<abc", a="bomb_bag", b="rope_pile", c="bomb_box")
    play.progress.bombs = 90
    assert (play.hold(RIGHT, 12).player.bombs, play.hold(RIGHT, 20).player.bombs, play.player.ropes) == (
        93,
        99,
        7,
    )


def test_the_jetpack_and_the_cape_swap_and_a_parachute_is_used_up():
    play = scene("<x", x="jetpack").give("cape").put_in(2, 1).wait(1).lift()
    assert play.player.equipment == ("jetpack",) and play.all("cape")
    play = scene("< " + ". " * 20).give("parachute").wait(300)
    assert (play.player.hearts, play.player.equipment, play.player.y) == (4, (), 344)


def test_the_kapala_gives_a_heart_for_nine_drops():
    play = scene("<.").give("kapala")
    for _ in range(9):
        assert play.player.hearts == 4
        play.world.spawn("blood", 24, 24)
        play.wait(6)
    assert play.player.hearts == 5


def test_the_ankh_revives_him_once_at_the_entrance():
    play = scene("<...L").give("ankh")
    play.until(lambda: play.happened("revive"), RIGHT)
    assert (play.game.phase, play.player.x, play.player.hearts, play.player.equipment) == (
        "playing",
        24,
        4,
        (),
    )
    play.until(lambda: play.game.phase == "dead", RIGHT)


@pytest.mark.parametrize(
    ("weapon", "column", "least", "most"),
    [
        ("pistol", 2, 4, 4),
        ("shotgun", 5, 16, 24),
        ("machete", 6, 2, 2),
        ("mattock", 6, 2, 2),
        ("sceptre", 2, 60, 102),
        *[(name, 6, 1, 1) for name in ("rock", "skull", "fish_bone", "key")],
    ],
)
def test_what_weapons_deal(weapon, column, least, most):
    play = scene(RANGE, x=STILL).put_in(column, 3).wait(1)
    play.hand(weapon)
    play.tap(ATTACK).wait(70)
    assert least <= 100 - play.the("caveman").health <= most


def test_a_gun_must_reload_and_the_shotgun_kicks():
    play = scene(RANGE, x="bones").put_in(4, 3).wait(1)
    play.hand("shotgun")
    for _ in range(15):
        play.tap(ATTACK)
    assert len(play.happened("shoot")) == 2 and play.player.x < 70


def test_the_bow_has_six_arrows_that_fly_as_far_as_it_is_drawn_and_can_be_gathered():
    play = scene(RANGE, x="bones")
    play.hand("bow")
    play.hold(ATTACK, 20).hold(0)
    assert (play.the("arrow").vx, play.progress.arrows) == (480, 5)
    play.wait(40).until(lambda: play.progress.arrows == 6, RIGHT)
    play.progress.arrows = 0
    assert play.tap(ATTACK).game.message == ("NO ARROWS LEFT!",)


def test_the_web_cannon_spins_a_web_that_fades_and_the_machete_cuts_one():
    def webs():
        return [seen for seen in play.game.view().things() if seen.kind == "web"]

    play = scene("..... <....")
    play.hand("web_cannon")
    assert play.tap(ATTACK).wait(30) and len(webs()) == 1
    assert play.wait(400) and not webs()
    play = scene("<w", w="web")
    play.hand("machete")
    assert play.tap(ATTACK).wait(11) and not webs()


def test_the_mattock_digs_until_it_breaks():
    play = scene("<" + "#" * 120, seeded(3))
    play.hand("mattock")
    for _ in range(120):
        if play.player.held:
            play.tap(ATTACK).hold(RIGHT, 12)
    assert play.happened("break") == ["mattock"] and 1 <= len(play.happened("dig")) < 120


def test_the_teleporter_goes_four_to_eight_tiles_up_out_of_rock_or_into_it():
    def teleported(picture, luck=0):
        play = scene(picture, seeded(luck))
        play.hand("teleporter")
        return play.tap(ATTACK).player

    assert {teleported("<" + "." * 12, luck).x // 16 - 1 for luck in range(40)} == {4, 5, 6, 7, 8}
    assert teleported("." * 12 + " .###########" * 2 + " <###########").y == 24
    assert teleported(" .###########" * 5 + " <###########").killed_by == "crushed"


def test_a_sign_shows_its_text_while_he_touches_it():
    play = scene("<.s.....", s=("sign", {"text": "KEEP OUT"})).hold(RIGHT, 10)
    assert play.game.message == ("KEEP OUT",) and play.hold(LEFT, 120).game.message == ()


def test_the_rock_of_a_lvl_file_is_given_veins_and_gems_in_play():
    picture = "<" + "." * 39 + (" " + "#" * 40) * 30
    play = scene(picture, {"properties": CLASSIC})
    tiles = Counter(play.tile(column, row) for column in range(1, 41) for row in range(3, 31))
    assert 170 <= tiles["rock_vein"] <= 260 and 80 <= tiles["rock_rich_vein"] <= 145
    assert 8 <= sum(thing.buried for thing in play.world.things) <= 40
    assert scene(picture).game.view().cells == scene(picture).game.level.cells
