import pytest

from tests.drawing import drawn_level
from tests.games.caves.play.scenes import ATTACK, JUMP, LEFT, RIGHT, UP, Play, scene, seeded
from undercroft import CaveGame

PLAIN_AND_LIT = pytest.mark.parametrize("lit", [False, True])


@PLAIN_AND_LIT
def test_an_arrow_trap_fires_once_at_what_moves_in_its_row(lit):
    play = scene("x...<..", x=("arrow_trap", {"lit": lit}, "}")).wait(30)
    assert not play.happened("trap")
    play.hold(LEFT, 4).wait(10)
    assert (play.player.hearts, play.happened("hurt")) == (2, ["arrow"])
    play.wait(60).hold(LEFT, 30)
    assert play.happened("trap") == ["arrow_trap"]


@pytest.mark.parametrize(("row", "reach"), [("}........", 5), ("........{", 6)])
def test_how_far_an_arrow_trap_sees(row, reach):
    def fires(cells):
        play = scene(f"<........ ######### {row}")
        column = 1 + cells if row[0] == "}" else 9 - cells
        play.world.spawn("gold_bar", column * 16 + 8, 52)
        return bool(play.wait(5).happened("trap"))

    assert (fires(reach), fires(reach + 1)) == (True, False)


def test_an_arrow_sticks_in_a_wall_and_an_unfired_trap_drops_its_own():
    play = scene("<.... ##### }..r# .....", r="gold_bar").wait(30)
    assert play.the("arrow").mode == "stuck"
    assert scene("<......}").blast(8, 1).all("arrow")


@PLAIN_AND_LIT
def test_spears_hurt_only_on_steps_20_to_23(lit):
    play = scene("...x. ..<[.", x=("spear_trap", {"lit": lit}, "]")).give(hearts=50)
    assert play.until(lambda: play.player.hearts < 50) == 21
    assert play.player.hearts == 46 and play.player.body.vx < 0


def test_spears_strike_monsters_and_go_with_the_block_under_them():
    play = scene("<#..]. .#.x[. .#####", x=("caveman", {"speed": 0})).wait(25)
    assert play.the("caveman").health == 1
    play.put_in(1, 1).blast(6, 4)
    assert (play.tile(5, 1), play.all("spear_trap")) == ("air", [])


def test_a_smash_trap_slides_at_him_and_its_touch_takes_ten_hearts():
    play = scene("..<...X").give(hearts=50)
    play.until(lambda: play.player.hearts < 50)
    assert (play.player.hearts, play.the("smash_trap").vx) == (40, -400)


def test_a_lit_smash_trap_takes_no_hearts_and_kills_only_by_crushing():
    play = scene("....<...x", x=("smash_trap", {"lit": True}, "X")).give(hearts=50)
    play.until(lambda: play.player.x < 40)
    assert play.player.hearts == 50 and not play.player.body.stun
    play.until(lambda: play.game.phase == "dead")
    assert play.happened("hurt") == ["crushed"]


def test_a_peaceful_game_keeps_every_trap_still_and_solid():
    play = scene("}..i..]..s ...<..[..X ###f######", peaceful=True, i=("idol", {"trap": "pit"}), s="snake")
    before = play.game.view().cells
    play.wait(20).lift().hold(JUMP | RIGHT, 60)
    assert play.player.held and play.player.hearts == 4
    assert play.game.view().cells == before and not play.happened("trap") and not play.all("snake")


def test_a_spring_launches_items_and_monsters():
    play = scene("<#. .#. .#. .#x .#u", x="snake")
    play.until(lambda: play.happened("spring"))
    assert play.wait(10).the("snake").y < 40


def test_lava_spits_and_a_blob_becomes_a_magma_man():
    play = scene("<#......... .#......... .#......... .#####x####", seeded(0), x=("lava_spout", {}, "L"))
    play.until(lambda: play.all("magma_man"), limit=20_000)
    spits = play.give(hearts=99).wait(12_000).happened("spit")
    assert 3 * spits.count("magma_blob") < spits.count("magma") and len(spits) >= 40


def test_a_force_field_hurts_until_its_emitter_is_hit_or_the_boss_dies():
    ship = "..e........b. <............"
    play = scene(ship, e="force_field", b="alien_boss")
    play.until(lambda: play.happened("hurt") == ["force_beam"], RIGHT)
    play.put_in(1, 2).wait(30).blast(13, 1)
    assert len(play.all("force_field")) == len(play.all("force_beam")) == 0
    play = scene("<e #.", e="force_field")
    assert play.all("force_beam") and not play.tap(ATTACK).wait(8).all("force_field")
    assert not play.all("force_beam")


@pytest.mark.parametrize(("picture", "rows"), [("... ... <e> ###", [1, 0]), (".e. <.> #.#", [1, 2])])
def test_a_force_fields_beam_ends_at_an_open_edge(picture, rows):
    level = drawn_level("caves", picture, {"e": ("force_field", "trap", {}, ".")})
    play = Play(CaveGame(level.__replace__(rules=level.rules.__replace__(open_top=True))))
    assert [beam.y // 16 for beam in play.all("force_beam")] == rows


def lifted(picture, trap, fields=None, **legend):
    play = scene(picture, fields, i=("idol", {"trap": trap}), **legend)
    idol = play.the("idol")
    return play.put(idol.x, idol.bottom - 8).wait(1).lift()


def test_the_boulder_drops_after_100_steps_and_rolls_through_walls_and_him():
    play = lifted("....h...... ........... ........... <.#.i......", "boulder", h="stone_head").put_in(1, 4)
    assert play.game.view().shake > 90
    assert 95 <= play.until(lambda: play.all("boulder")) <= 100
    play.until(lambda: play.game.phase == "dead")
    assert (play.tile(3, 4), play.player.killed_by) == ("air", "crushed")


def test_the_jungles_bridge_crumbles_from_the_outside_in():
    play = lifted("<...i.... #fffffff# #.......#", "crumble")
    assert [play.tile(column, 2) for column in (2, 4, 5)] == ["air", "trap_floor", "trap_floor"]
    assert play.wait(25).tile(4, 2) == "air" != play.tile(5, 2)
    assert play.wait(15).tile(5, 2) == "air"


def test_a_crypts_idol_calls_the_ghost_and_a_pits_floor_goes_at_once():
    assert lifted("<.i.", "ghost").all("ghost")
    assert lifted("<.i. #ff# #..#", "pit").tile(3, 2) == "air"


def test_the_temples_doors_shut_and_its_ceiling_comes_down():
    play = lifted("=DVVVVD= ........ ........ ........ <..i....", "ceiling").wait(30)
    assert {play.tile(column, row) for column in (2, 7) for row in range(1, 6)} == {"trap_door"}
    assert 150 <= play.until(lambda: play.game.phase == "dead") <= 170
    assert play.player.killed_by == "trap_ceiling"


def test_an_idol_that_has_fallen_is_safe():
    play = scene("..i. .... <... ffff", i=("idol", {"trap": "pit"})).wait(40).put_in(3, 3).wait(1).lift()
    assert play.player.held and play.tile(3, 4) == "trap_floor"


def test_olmec_digs_himself_into_the_lava_and_the_final_door_opens():
    lair = " ".join(["." * 16] * 4 + ["......o........."] + ["." * 16] * 2 + ["<..............d", "=" * 16])
    lair += " " + " ".join(["L" * 16] * 5)
    play = scene(lair, {"area": "lair"}, o="olmec", d="final_door").put_in(16, 8).hold(UP, 5)
    olmec, door = play.the("olmec"), play.the("final_door")
    assert (play.game.phase, door.mode) == ("playing", "closed")
    play.put_in(12, 8).until(lambda: olmec.mode == "hang")
    play.put_in(1, 8)
    assert play.until(lambda: olmec.mode == "slam") == 20
    play.until(lambda: olmec.mode == "sink")
    assert play.put_in(1, 8).give(hearts=99).until(lambda: door.mode == "open") > 600
    assert play.world.ledger.kills[-1] == "olmec"


def test_olmec_crushes_and_can_be_stood_on():
    lair = " ".join(["." * 12] * 5 + ["......o....."] + ["." * 12] * 2 + ["...<........", "@" * 12])
    play = scene(lair, o="olmec")
    play.until(lambda: play.game.phase == "dead")
    assert play.player.killed_by == "crushed"
    play = scene(lair, o="olmec").put_in(8, 5)
    assert min(play.wait(1).player.y for _ in range(100)) < 60 and play.player.hearts == 4


def test_the_final_door_keeps_its_floor():
    play = scene("<......d ========", {"area": "lair"}, d="final_door").blast(8, 2)
    assert (play.tile(7, 2), play.tile(8, 2)) == ("air", "bedrock")
    assert play.put_in(8, 1).hold(UP, 3).game.phase == "tally"


@pytest.mark.parametrize("kind", ["ice_block", "trap_door", "trap_ceiling"])
def test_a_block_that_lands_on_the_exit_shatters(kind):
    play = scene(".... .... <..>")
    play.world.spawn(kind, 4 * 16 + 8, 16 + 8)
    play.until(lambda: not play.all(kind))
    assert play.tile(4, 3) == "exit"
    play.until(lambda: play.game.phase == "tally", RIGHT | UP)


def test_what_a_landing_block_only_grazes_is_shoved_clear():
    play = scene(".... .... <.x.", x=("snake", {"speed": 0}))
    play.the("snake").x = 4 * 16 - 2
    play.world.spawn("ice_block", 4 * 16 + 8, 16 + 8)
    play.until(lambda: not play.all("ice_block"))
    assert play.the("snake").right == 4 * 16


def test_stunned_on_a_spring_he_comes_round_before_it_launches_him():
    play = scene("... " * 9 + "<u.").put_in(2, 10)
    play.player.body.knock(0, 0, 60)
    assert play.until(lambda: play.happened("spring")) == 60
