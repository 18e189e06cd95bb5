"""Whole runs. The player is set down where he needs to be and kept alive; the rest is by the buttons."""

import pickle
from functools import cache

import pytest

import undercroft as uc
from tests.games.caves.play.scenes import PAY, UP, Play
from undercroft.games.caves.play.traits import CREATURE


def visit(play, thing):
    """Stand by a thing, with no monster near enough to interfere."""
    for other in play.world.within(thing.x - 200, thing.y - 200, thing.x + 200, thing.y + 200, CREATURE):
        if other is not thing and other.species.category == "monster":
            play.world.remove(other)
    return play.put(thing.x, thing.bottom - 8).wait(1)


def leave(play, door=None, seconds=30):
    play.give(hearts=99)
    visit(play, door) if door else play.put_in(*play.game.level.exit)
    play.world.steps = seconds * 1000 // 30 + 1
    play.until(lambda: play.game.phase == "tally", UP, 20)
    play.leave_tally()


def leave_until(play, wanted):
    while not wanted():
        assert play.game.phase == "playing"
        leave(play)


def blow_up(play, thing):
    """From a safe distance."""
    play.put_in(*play.game.level.entrance).world.spawn("explosion", thing.x, thing.y)
    play.wait(14)


def beat_olmec(play):
    """Wait under him, and be gone when he drops."""
    olmec, refuge = play.the("olmec"), play.game.level.entrance
    ground = olmec.bottom
    for _ in range(20_000):
        if olmec.gone:
            break
        for monster in play.world.within(0, 0, 10_000, 10_000, CREATURE):
            play.world.remove(monster)
        if olmec.mode == "sleep":
            play.put(olmec.x - 100, olmec.y)
        elif olmec.mode == "jump" and olmec.count >= 8 and olmec.vy < 0 and olmec.bottom < ground - 20:
            play.put(olmec.x, olmec.bottom + 12)
        else:
            play.put_in(*refuge)
        if olmec.grounded:
            ground = olmec.bottom
        play.give(hearts=99).wait(1)
    assert "olmec" in play.world.ledger.kills
    leave(play.wait(1), play.the("final_door"))


def test_a_run_to_the_win_by_the_ordinary_way():
    play = Play(uc.CaveGame.run(42))
    for level in uc.generate_run("caves", 42):
        assert (play.game.level.cells, play.game.level.entities) == (level.cells, level.entities)
        leave(play) if level.area != "lair" else beat_olmec(play)
    assert (play.game.phase, play.game.levels_begun) == ("won", 16) and play.player.money >= 50_000


def test_a_run_to_the_win_by_the_black_market_the_moai_and_the_city_of_gold():
    play = Play(uc.CaveGame.run(42))
    leave_until(play, lambda: play.all("key"))
    visit(play, play.the("key")).wait(20)
    visit(play, play.the("key")).lift()
    visit(play, play.the("locked_chest")).wait(40).world.remove(play.the("locked_chest"))
    visit(play, play.the("udjat_eye")).lift()

    leave_until(play, lambda: play.all("hidden_door"))
    blow_up(play, door := play.the("hidden_door"))
    leave(play, door)
    assert "black_market" in play.game.level.features
    visit(play.give(money=100_000), play.the("ankh")).lift().tap(PAY)

    leave_until(play, lambda: "moai" in play.game.level.features)
    play.put(100, 1000).until(lambda: play.happened("revive"))
    assert play.wait(20).lift().player.equipment == ("udjat_eye", "hedjet")
    leave(play, play.the("moai_door"))

    leave_until(play, lambda: play.game.level.depth == 13)
    blow_up(play, play.the("tomb_lord"))
    visit(play, play.the("sceptre")).wait(90)
    visit(play, play.the("sceptre")).lift()
    leave(play)
    leave(play, play.the("gold_door"))
    assert "city_of_gold" in play.game.level.features
    leave(play)
    beat_olmec(play)
    assert play.game.phase == "won"
    assert [door for door in play.happened("exit") if door != "exit"] == [
        *("hidden_door", "moai_door", "gold_door", "final_door")
    ]


def test_the_proofs_of_its_levels_win_a_peaceful_run():
    play = Play(uc.CaveGame.run(3, 13, peaceful=True))
    while play.game.phase == "playing":
        for buttons in uc.prove(play.game.level).inputs:
            play.hold(buttons)
        assert play.game.phase == "tally"
        play.leave_tally()
    assert (play.game.phase, play.happened("exit")[-1]) == ("won", "final_door")


@pytest.mark.parametrize(("depth", "money"), [(2, 4000), (6, 8000), (14, 12_000)])
def test_a_generated_scarab_pays_for_its_area_once(depth, money):
    play = Play(uc.CaveGame(uc.generate("caves", 1, depth, force="dark"), peaceful=True))
    scarab = play.all("scarab")[0]
    play.put(scarab.x, scarab.y).wait(1)
    assert (play.world.ledger.loot, play.player.money) == (("scarab",), money)


def test_the_gold_door_refuses_the_sceptre_without_the_hedjet():
    play = Play(uc.CaveGame.run(1, depth=14, peaceful=True))
    play.hand("sceptre")
    visit(play, play.the("gold_door")).hold(UP, 5)
    assert play.game.phase == "playing" and "SCEPTRE" in play.game.message[0]


@cache
def seed_with_a_dark_second_level():
    return next(seed for seed in range(200) if "dark" in uc.generate("caves", seed, depth=2).features)


@pytest.mark.parametrize(("seconds", "dark"), [(5, False), (21, True), (65, False)])
def test_the_levels_time_decides_whether_the_next_can_be_dark(seconds, dark):
    play = Play(uc.CaveGame.run(seed_with_a_dark_second_level()))
    leave(play, seconds=seconds)
    assert play.game.view().dark == dark


def test_a_wanted_player_finds_a_keeper_at_the_next_exit():
    play = Play(uc.CaveGame.run(1, forbid="shop"))
    play.progress.wanted = 2
    leave(play)
    assert play.world.all_of("shopkeeper")
    play.world.remove(play.the("shopkeeper"))
    leave(play)
    assert not play.world.all_of("shopkeeper")


def test_a_run_from_a_shortcut_or_any_depth_goes_on_after_pickling():
    assert uc.CaveGame.run(7, start=9).level == uc.generate("caves", 7, history=uc.History(start=9))
    game = uc.CaveGame.run(7, depth=7, force="flooded")
    assert game.level == uc.generate("caves", 7, depth=7, force="flooded")
    play = Play(pickle.loads(pickle.dumps(game)))
    leave(play), leave(play)
    assert (play.game.level.depth, play.game.level.area) == (9, "ice")
