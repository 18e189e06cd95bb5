import pytest

import undercroft as uc
from tests.games.caves.play.scenes import ATTACK, RIGHT, UP, Play, scene
from undercroft.model.parts import Message

DARK = {"features": ("dark",)}
HALL = "<" + "." * 8 + "x" + "." * 20
LIT = {"lit": True}


def with_gap(play, thing, gap):
    """Stand the player this far to the left of a thing's box."""
    return play.put(thing.left - 6 - gap, play.player.y).game


def test_with_no_light_near_the_darkness_is_nine_tenths_and_the_tint_deep_blue():
    game = scene("<...", DARK).game
    assert (game.darkness, game.light_radius) == (0.9, pytest.approx(38.4))
    assert game.view().dark and game.view().tint == (25, 25, 255)


def test_a_lit_level_has_no_darkness():
    game = scene("<...").game
    assert (game.darkness, game.light_radius, game.view().dark) == (0, 96, False)


@pytest.mark.parametrize("kind", ["flare", "flare_crate", "lamp"])
@pytest.mark.parametrize(("gap", "darkness", "radius"), [(0, 0, 96), (48, 0.3, 76.8), (112, 0.7, 51.2)])
def test_darkness_is_the_gap_to_the_nearest_light_over_160(kind, gap, darkness, radius):
    play = scene(HALL, DARK, x=kind)
    game = with_gap(play, play.the(kind), gap)
    assert (game.darkness, game.light_radius) == pytest.approx((darkness, radius))
    assert game.view().tint == (int(255 * (1 - darkness)),) * 2 + (255,)


@pytest.mark.parametrize(
    ("entity", "species"),
    [
        ("tiki_torch", "tiki_torch"),
        (("arrow_trap", LIT, "}"), "arrow_trap"),
        (("spear_trap", LIT, "]"), "spear_trap"),
        (("smash_trap", LIT, "X"), "smash_trap"),
    ],
)
def test_torches_and_lit_traps_count_as_48_pixels_farther(entity, species):
    play = scene(HALL, DARK, x=entity)
    assert with_gap(play, play.the(species), 32).darkness == 0.5
    assert [light.radius for light in play.game.view().lights()] == [64, 32]


def test_plain_traps_do_not_glow_and_of_a_spear_trap_only_the_top_does():
    play = scene("..}.x <.X.[", DARK, x=("spear_trap", LIT, "]"))
    assert [light[:2] for light in play.game.view().lights()[1:]] == [(88, 24)]


@pytest.mark.parametrize(("kind", "radius"), [("scarab", 16), ("fire_frog", 32), ("ghost", 64)])
def test_some_things_glow_without_lessening_the_darkness(kind, radius):
    game = scene("<.x.. .....", DARK, x=kind).game
    assert game.darkness == 0.9
    assert game.view().lights()[1].radius == radius


def test_lava_lights_each_of_its_tiles():
    game = scene("<...LL", DARK).game
    assert game.darkness == 50 / 160
    assert [light.radius for light in game.view().lights()[1:]] == [32, 32]


def test_an_explosion_flares_and_fades():
    play = scene(HALL, DARK, x="bones")
    play.world.spawn("explosion", 24 + 6 + 80 + 24, 24)
    levels = [play.wait(1).game.darkness for _ in range(13)]
    assert (levels[0], min(levels), levels[-1]) == (0.5, 0.2, 0.9)


def test_a_light_beyond_200_pixels_does_not_count_however_it_flares():
    play = scene(HALL, DARK, x="bones")
    play.world.spawn("explosion", 24 + 6 + 200 + 24, 24)
    assert {play.wait(1).game.darkness for _ in range(13)} == {0.9}


def test_the_hedjet_keeps_the_widest_light():
    game = scene("<...", DARK).give("hedjet").game
    assert (game.darkness, game.light_radius, game.view().tint) == (0, 96, (255, 255, 255))


def test_a_level_generated_for_a_wearer_of_the_hedjet_is_played_in_it():
    level = uc.generate("caves", 3, depth=14, force="dark", history=uc.History(hedjet=True))
    play = Play(uc.CaveGame(level, peaceful=True)).wait(10)
    assert play.game.message == ("THE HEDJET SHINES BRIGHTLY.",)
    assert play.player.equipment == ("hedjet",)


def test_a_red_lamp_colours_every_circle():
    play = scene(HALL, DARK, x="red_lamp")
    assert with_gap(play, play.the("red_lamp"), 40).view().tint == (215, 64, 64)


def test_the_mask_lifts_at_death():
    play = scene("<L", DARK).hold(RIGHT, 30)
    assert play.game.phase == "dead" and not play.game.view().dark


def test_up_and_attack_throws_three_flares_out_of_the_crate():
    play = scene("....... ...<... #######", DARK)
    play.world.spawn("flare_crate", play.player.x, play.player.y)
    play.tap(ATTACK, UP)
    assert (len(play.all("flare")), play.all("flare_crate")) == (3, [])


def test_the_crate_is_heavy_and_a_flare_is_light():
    def throw(kind):
        play = scene("." * 20 + " <" + "." * 19, DARK)
        thing = play.hand(kind)
        play.tap(ATTACK)
        return thing.vx

    assert (throw("flare_crate"), throw("flare")) == (400, 800)


@pytest.mark.parametrize("kind", ["flare", "flare_crate"])
def test_water_puts_out_flares_even_in_hand(kind):
    play = scene("<..x #~~~ #~~~", DARK, x=kind).wait(20)
    assert not play.all(kind)
    play.hand(kind)
    play.until(lambda: not play.all(kind), RIGHT, 60)
    assert play.happened("douse") == [kind, kind] and not play.player.held


def test_a_lamp_falls_with_its_block_and_can_then_be_carried():
    play = scene("......# ......x ....... ....... <......", DARK, x="lamp").wait(20)
    lamp = play.the("lamp")
    assert lamp.top == 32
    play.blast(7, 0).wait(60).put(lamp.x, 88).lift()
    assert lamp.held and play.game.darkness == 0


@pytest.mark.parametrize("kind", ["tiki_torch", "bones"])
def test_a_torch_or_bones_go_with_the_block_under_them(kind):
    play = scene("<.....x ####### #######", DARK, x=kind).blast(7, 3)
    assert not play.all(kind)


@pytest.mark.parametrize(("fields", "steps"), [({}, 100), (DARK, 200)])
def test_a_message_lasts_100_steps_in_the_light_and_200_in_the_dark(fields, steps):
    messages = (Message(10, ("FIRST",)), Message(219, ("SECOND",)))
    play = scene("<..", {**fields, "messages": messages})
    shown = [play.wait(1).game.message for _ in range(450)]
    assert shown.count(("FIRST",)) == shown.count(("SECOND",)) == steps
    assert (shown.index(("FIRST",)) + 1, shown.index(("SECOND",)) + 1) == (10, 219)


def test_a_dark_flooded_graveyard_says_three_things_209_steps_apart():
    level = uc.generate("caves", 1, depth=7, force=["dark", "flooded", "graveyard"])
    play = Play(uc.CaveGame(level, peaceful=True))
    assert [play.wait(steps).game.message[0] for steps in (10, 209, 209)] == [
        "I CAN'T SEE A THING!",
        "THE DEAD ARE RESTLESS!",
        "YOU HEAR RUSHING WATER...",
    ]
