"""Live proofs of caves and of runs, each judged by playing its inputs in the public game."""

import json
from itertools import pairwise

import pytest

import undercroft as uc
from tests.catalogue import BLANK_PACK
from tests.command import undercroft
from tests.games.caves.play.scenes import BOMB, ROPE, drawn
from undercroft.batch import load_dataset, write_dataset
from undercroft.games.caves.live.proofs import prove_level

CORRIDOR = drawn("<....s....s..> ##############", s="snake")


def finishes_unharmed(game, inputs):
    for buttons in inputs:
        assert game.phase == "playing"
        game.step(buttons)
        if any(event.name == "hurt" for event in game.events):
            return False
    return game.phase == "tally"


def changes(inputs):
    return sum(one != other for one, other in pairwise(inputs))


def test_every_depth_is_finished_unharmed_with_no_tools_and_little_twitching():
    live = peaceful = 0
    for level in list(uc.generate_run("caves", 3))[:15]:
        proof = uc.prove(level, monsters=True)
        assert finishes_unharmed(uc.CaveGame(level), proof.inputs), level
        assert not any(buttons & (BOMB | ROPE) for buttons in proof.inputs)
        assert (proof.route[0], len(proof.trail)) == (level.entrance, len(proof.inputs))
        live, peaceful = live + changes(proof.inputs), peaceful + changes(uc.prove(level).inputs)
    assert live < peaceful


def test_it_gets_past_what_hurts_the_peaceful_proof():
    assert not finishes_unharmed(uc.CaveGame(CORRIDOR), uc.prove(CORRIDOR).inputs)
    assert finishes_unharmed(uc.CaveGame(CORRIDOR), uc.prove(CORRIDOR, monsters=True).inputs)


def test_olmec_is_killed():
    game = uc.CaveGame(lair := uc.generate("caves", 4, 16))
    assert finishes_unharmed(game, uc.prove(lair, monsters=True).inputs)
    assert "olmec" in game.view().tally.kills


@pytest.mark.parametrize(
    ("picture", "tool"),
    [("......#.. <.....#.> #########", BOMB), ("...> ..## ..## ..## ..## <.## ####", ROPE)],
)
def test_a_tool_is_used_where_nothing_else_will_do(picture, tool):
    level = drawn(picture)
    proof = uc.prove(level, monsters=True)
    assert finishes_unharmed(uc.CaveGame(level), proof.inputs)
    assert any(buttons & tool for buttons in proof.inputs)
    assert "a bomb or a rope" in proof.reason


def test_no_rope_gets_him_up_a_wall_in_someone_elses_game(tmp_path):
    (tmp_path / "wall.txt").write_text("....G\n" + "...##\n" * 4 + "S..##\n#####\n")
    level = uc.load(tmp_path / "wall.txt", mapping={"solid": "#", "empty": ".", "start": "S", "goal": "G"})
    supplied = level.__replace__(rules=level.rules.__replace__(supplies=True))
    assert "without the map's own enemies" in uc.prove(supplied, monsters=True, budget=300_000).reason
    assert uc.prove(level, monsters=True, budget=300_000).status == "unknown"


def test_a_blank_pack_inherits_no_bombs_or_ropes():
    game = uc.CaveGame(uc.generate("caves", 1, pack=BLANK_PACK))
    assert (game.player.bombs, game.player.ropes, game.view().hud.supplies) == (0, 0, False)


def test_an_arrow_trap_over_the_only_shaft_does_not_cost_him_every_bomb(monkeypatch):
    # The attempts with no tools only fail here, and take seconds to.
    monkeypatch.setattr("undercroft.games.caves.live.proofs.TOOLLESS_ATTEMPTS", 0)
    game = uc.CaveGame(level := uc.generate("caves", 229, 1))
    assert finishes_unharmed(game, uc.prove(level, monsters=True).inputs)
    assert game.player.progress.bombs + game.player.progress.ropes >= 6


def test_a_level_with_no_way_is_unknown_and_shows_where_he_got_to():
    proof = uc.prove(drawn("<..@> @@@@@"), monsters=True, budget=2000)
    assert (proof.status, proof.inputs) == ("unknown", ())
    assert "2,000 steps" in proof.reason
    assert proof.reached == {(1, 1), (2, 1), (3, 1)}


def test_a_larger_budget_finds_the_same_proof():
    level = uc.generate("caves", 5, 6)
    assert uc.prove(level, monsters=True, budget=50).status == "unknown"
    assert uc.prove(level, monsters=True, budget=10**9) == uc.prove(level, monsters=True)


def test_from_mid_game_the_same_state_gets_the_same_answer_and_is_left_alone():
    level = uc.generate("caves", 2, 5)
    game = uc.CaveGame(level)
    for buttons in uc.prove(level, monsters=True).inputs[:77]:
        game.step(buttons)
    before, proof = game.fingerprint, prove_level(game)
    assert game.fingerprint == before
    assert prove_level(game.copy()) == proof
    whole, twin = uc.prove(level, game=game), game.copy()
    assert [twin.step(buttons) for buttons in whole.inputs][-2:] == ["playing", "won"]
    assert finishes_unharmed(game, proof.inputs)


def test_what_has_no_live_proof_is_refused():
    with pytest.raises(uc.UndercroftError, match="side-view"):
        uc.prove(uc.generate("dungeon", 1, size=2), monsters=True)
    with pytest.raises(uc.UndercroftError, match="monsters=True"):
        uc.prove(CORRIDOR, budget=10)


def test_the_command_writes_a_replay_of_the_live_game(tmp_path):
    CORRIDOR.save(cave := tmp_path / "cave.json")
    assert undercroft("prove", cave, "--monsters", "--replay", tmp_path / "win.replay").code == 0
    replay = uc.load_replay(tmp_path / "win.replay")
    assert replay.verify()
    assert not replay.peaceful
    assert finishes_unharmed(replay.start(), replay.inputs)
    assert undercroft("prove", cave, "--monsters", "--budget", 3).code == 1
    assert undercroft("prove", cave, "--budget", 3).code == 2
    assert undercroft("prove", cave, "--run", 3).code == 2


def test_a_whole_run_is_won_and_written_as_a_replay(tmp_path):
    # This Olmec takes several times the budget if each fight that stalls is begun again from its start.
    done = undercroft("prove", "--run", 4, "--budget", 250_000, "--json", "--replay", tmp_path / "run.replay")
    assert json.loads(done.out)["reason"].endswith("with no heart lost")
    inputs, game = json.loads(done.out)["inputs"], uc.CaveGame.run(4)
    assert [game.step(buttons) for buttons in inputs][-2:] == ["playing", "won"]
    replay = uc.load_replay(tmp_path / "run.replay")
    assert (done.code, len(replay.levels), list(replay.inputs)) == (0, 16, inputs)


def test_a_run_is_won_with_its_pack_and_its_hero(tmp_path):
    pack = tmp_path / "pack"
    assert undercroft("pack", "new", pack, "--blank").code == 0
    (hero := tmp_path / "hero.toml").write_text("jump_height = 3.4\njump_distance = 5\nspeed = 11")
    done = undercroft("prove", "--run", 4, "--pack", pack, "--hero", hero, "--replay", tmp_path / "a.replay")
    replay, game = uc.load_replay(tmp_path / "a.replay"), uc.CaveGame.run(4, pack=pack, hero=hero)
    assert (done.code, replay.levels[0]) == (0, game.level)
    assert [game.step(buttons) for buttons in replay.inputs][-2:] == ["playing", "won"]


@pytest.mark.parametrize("flag", ["--pack", "--difficulty"])
def test_a_flag_of_runs_is_refused_with_a_file(tmp_path, flag):
    CORRIDOR.save(cave := tmp_path / "cave.json")
    assert "levels of --run" in undercroft("prove", cave, flag, "1").err


def test_a_whole_game_says_how_many_tools_it_took():
    level = drawn("......#.. <.....#.> #########")
    assert uc.prove(level, game=uc.CaveGame(level)).reason.endswith("using a bomb or a rope 1 time")


def test_the_json_says_whether_a_proof_is_live(tmp_path):
    CORRIDOR.save(cave := tmp_path / "cave.json")
    commands = [(cave,), (cave, "--monsters"), ("--run", 4, "--budget", 20)]
    said = [json.loads(undercroft("prove", *words, "--json").out)["live"] for words in commands]
    assert said == [False, True, True]


def test_a_run_that_is_not_won_says_where():
    proof = uc.prove_run(4, budget=20)
    assert (proof.status, proof.inputs) == ("unknown", ())
    assert proof.reason.startswith("at depth 1,")


@pytest.mark.parametrize(
    "hero",
    [
        uc.Hero(jump_height=3.4, jump_distance=5),
        uc.Hero(jump_height=1.6, jump_distance=3, air_jumps=1, dash=3, run_up=0.3),
        uc.Hero(jump_height=2.2, jump_distance=4, height=1.8, wall_jump=True, safe_fall=6),
    ],
)
def test_a_cave_is_finished_by_the_hero_that_it_carries(hero):
    for depth in (2, 7, 10):
        level = uc.generate("caves", 1, depth, hero=hero)
        assert finishes_unharmed(uc.CaveGame(level), uc.prove(level, monsters=True).inputs), depth


def test_a_data_set_holds_live_proofs_and_is_not_mixed_with_peaceful_ones(tmp_path):
    pytest.importorskip("pyarrow")
    asked = "dataset", "caves", "--seeds", "1-3", "--depth", 5, "--jobs", 1, "-o", tmp_path / "live"
    assert undercroft(*asked, "--monsters").code == 0
    rows = list(load_dataset(tmp_path / "live"))
    assert [finishes_unharmed(uc.CaveGame(row.level), row.inputs) for row in rows] == [True] * 3
    assert "its monsters is True" in undercroft(*asked).err
    with pytest.raises(uc.UndercroftError, match="no live proof"):
        write_dataset("dungeon", range(1), tmp_path / "floors", monsters=True)
    assert not (tmp_path / "floors").exists()
