import json
import shutil

import pytest
from PIL import Image

import undercroft as uc
from tests.command import python, undercroft
from tests.formats.replay.games import at_random, forged, sample
from tests.games.caves.play.scenes import drawn
from undercroft.formats.replay.reader import load_replay
from undercroft.formats.replay.transcript import transcribe


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.replay").write_bytes(sample("caves"))
    return tmp_path


@pytest.mark.parametrize(("style", "ending"), [("caves", "through the exit"), ("dungeon", "ending in a win")])
def test_a_proof_becomes_a_replay_that_verifies(style, ending):
    uc.generate(style, 42, depth=3).save("level.json")
    code, out, _ = undercroft("prove", "level.json", "--json", "--replay", "proof.replay")
    assert (code, list(load_replay("proof.replay").inputs)) == (0, json.loads(out)["inputs"])
    code, out, _ = undercroft("replay", "proof.replay")
    assert code == 0 and out.startswith("proof.replay: verified: ") and ending in out


def test_several_proofs_are_numbered_and_a_level_with_none_spoils_no_file(folder):
    drawn("<.>").save("open.json")
    drawn("<#>").save("shut.json")
    code, _, err = undercroft("prove", "shut.json", "open.json", "--replay", "p.replay")
    assert code == 1 and "p-01.replay is not written" in err and "Wrote p-02.replay" in err
    assert undercroft("prove", "shut.json", "--replay", "game.replay").code == 1
    assert sorted(path.name for path in folder.glob("*.replay")) == ["game.replay", "p-02.replay"]
    assert (folder / "game.replay").read_bytes() == sample("caves")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("prove level.json --replay ./level.json", "would replace level.json"),
        ("prove level.json --replay no/p.replay", "Make its folder"),
        ("replay level.json", "not a replay"),
        ("replay missing.replay", "Cannot read"),
        ("replay game.replay --gif game.replay", "would replace"),
        ("replay game.replay --gif game.mp4", "Name a .gif"),
        ("replay game.replay --gif no/game.gif", "Make its folder"),
        ("replay game.replay --gif game.gif --steps 9000-9001", "after the last step"),
        ("replay game.replay --steps 1-5", "Add --gif"),
    ],
)
def test_bad_input_exits_2_and_changes_nothing(folder, arguments, message):
    drawn("<.>").save("level.json")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    code, _, err = undercroft(*arguments.split())
    assert code == 2 and message in err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_cut_replay_exits_1_and_what_is_left_is_drawn(folder):
    (folder / "game.replay").write_bytes(sample("caves")[:-1])
    code, out, _ = undercroft("replay", "game.replay", "--gif", "game.gif", "--steps", "11-16")
    assert code == 1 and out.startswith("game.replay: cut: ")
    with Image.open("game.gif") as gif:
        assert (gif.size, gif.n_frames) == ((640, 480), 4)


def test_the_window_is_given_the_steps_that_play_out(folder, monkeypatch):
    watched = []
    monkeypatch.setattr("undercroft.app.frontend.Frontend.watch", watched.append)
    changed = forged(sample("caves"), lambda lines: lines[2]["inputs"].__setitem__(9, 0))
    (folder / "game.replay").write_bytes(changed)
    code, out, _ = undercroft("replay", "game.replay", "--watch")
    assert (code, len(watched[0].inputs)) == (1, 9) and "differs: the first step that differs is 10 " in out


@pytest.mark.parametrize("pure", ["0", "1"])
def test_another_process_reaches_the_same_fingerprints_without_a_generator(folder, pure):
    games = {"cave": (uc.CaveGame.run(8, start=5), 2048), "walk": (uc.DungeonWalk.run(8, depth=7), 12)}
    for name, (game, choices) in games.items():
        (folder / name).write_bytes(transcribe(game, at_random(1, 300, choices)))
    script = """
import sys
sys.modules["undercroft.games.caves.generate"] = sys.modules["undercroft.games.dungeon.generate"] = None
from undercroft.formats.replay.reader import load_replay
print(load_replay("cave").verify(), load_replay("walk").verify())
"""
    _, out, err = python("-c", script, UNDERCROFT_PURE=pure)
    assert out.count("Verdict verified") == 2, err
    assert all(game.fingerprint in out for game, _ in games.values())


@pytest.mark.parametrize("style", ["caves", "dungeon"])
def test_a_packs_level_verifies_and_is_drawn_once_the_pack_is_gone(folder, style):
    assert undercroft("pack", "new", "mine").code == 0
    pack = uc.load_pack("mine")
    level = next(it for seed in range(100) if (it := uc.generate(style, seed, pack=pack)).definitions)
    game, choices = (uc.CaveGame(level), 2048) if style == "caves" else (uc.DungeonWalk(level), 12)
    (folder / "game.replay").write_bytes(transcribe(game, at_random(2, 100, choices)))
    shutil.rmtree("mine")
    code, out, _ = undercroft("replay", "game.replay", "--gif", "game.gif", "--steps", "1-2")
    assert code == 0 and game.fingerprint in out
    assert load_replay("game.replay").levels == (level,)
