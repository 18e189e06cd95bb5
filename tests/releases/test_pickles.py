"""Pickles of `Level`, `Proof` and `History` open in every later release."""

import pickle
from pathlib import Path

import pytest

import undercroft as uc

PICKLES = Path(__file__).parents[1] / "fixtures" / "pickles"


def unpickled(name):
    return pickle.loads((PICKLES / f"version-1-{name}.pickle").read_bytes())


@pytest.mark.parametrize(
    ("name", "fingerprint", "steps"),
    [
        ("caves", "d7e49060963b7f65", 536),
        ("dungeon", "6f250b8f9bf033a4", 144),
        ("custom", "81ca57b25125edca", 18),
    ],
)
def test_a_level_and_its_proof_open_whole(name, fingerprint, steps, tmp_path):
    level, proof = unpickled(name)
    assert (level.fingerprint, proof.status, len(proof.inputs)) == (fingerprint, "finishable", steps)
    level.save(tmp_path / "level.json")
    assert uc.load(tmp_path / "level.json") == level
    assert pickle.loads(pickle.dumps((level, proof))) == (level, proof)


@pytest.mark.parametrize("name", ["caves", "custom"])
def test_a_caves_proof_still_leaves_it(name):
    level, proof = unpickled(name)
    game = uc.CaveGame(level, peaceful=True)
    for buttons in proof.inputs:
        assert type(buttons) is uc.Button
        game.step(buttons)
    assert game.phase == "tally"


def test_a_floors_proof_still_wins_it():
    level, proof = unpickled("dungeon")
    walk = uc.DungeonWalk(level)
    for move in proof.inputs:
        assert type(move) is uc.Move
        walk.step(move)
    assert walk.phase == "won"


def test_a_history_opens_whole():
    expected = uc.History(start=5, times={5: 65}, hedjet=True, lore_pages_found={"prison": 2})
    assert unpickled("history") == expected
