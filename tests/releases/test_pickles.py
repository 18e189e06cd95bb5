"""Pickles of `Level`, `Proof` and `History` open in every later release."""

import pickle
from pathlib import Path

import pytest

import undercroft as uc

PICKLES = Path(__file__).parents[1] / "fixtures" / "pickles"


def unpickled(name, version=1):
    return pickle.loads((PICKLES / f"version-{version}-{name}.pickle").read_bytes())


@pytest.mark.parametrize(
    ("version", "name", "fingerprint", "steps"),
    [
        (1, "caves", "d7e49060963b7f65", 536),
        (1, "dungeon", "6f250b8f9bf033a4", 144),
        (1, "custom", "81ca57b25125edca", 18),
        (2, "caves", "d4b555c6cd2b2adf", 156),
        (2, "dungeon", "45cb3b6c39646aa1", 26),
    ],
)
def test_a_level_and_its_proof_open_whole(version, name, fingerprint, steps, tmp_path):
    level, proof = unpickled(name, version)
    assert (level.fingerprint, proof.status, len(proof.inputs)) == (fingerprint, "finishable", steps)
    level.save(tmp_path / "level.json")
    assert uc.load(tmp_path / "level.json") == level
    assert pickle.loads(pickle.dumps((level, proof))) == (level, proof)


def test_a_map_opens_with_its_obstacle():
    level, proof = unpickled("mapped", 2)
    assert (level.fingerprint, proof.status) == ("3a23ca19f7243b5b", "impossible")
    assert (proof.obstacle.kind, proof.obstacle.x, proof.obstacle.size) == ("wall", 3, 7)


@pytest.mark.parametrize(("name", "version"), [("caves", 1), ("custom", 1), ("caves", 2)])
def test_a_caves_proof_still_leaves_it(name, version):
    level, proof = unpickled(name, version)
    game = uc.CaveGame(level, peaceful=True)
    for buttons in proof.inputs:
        assert type(buttons) is uc.Button
        game.step(buttons)
    assert game.phase == "tally"


@pytest.mark.parametrize("version", [1, 2])
def test_a_floors_proof_still_wins_it(version):
    level, proof = unpickled("dungeon", version)
    walk = uc.DungeonWalk(level)
    for move in proof.inputs:
        assert type(move) is uc.Move
        walk.step(move)
    assert walk.phase == "won"


def test_a_history_opens_whole():
    expected = uc.History(start=5, times={5: 65}, hedjet=True, lore_pages_found={"prison": 2})
    assert unpickled("history") == expected
