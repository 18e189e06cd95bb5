"""An argument of the wrong kind is an `UndercroftError` that names it."""

from itertools import repeat
from pathlib import Path

import numpy as np
import pytest

import undercroft as uc
from undercroft.batch import search, write_dataset

CAVE, FLOOR = uc.generate("caves", 1), uc.generate("dungeon", 1)
REPLAY = uc.Replay(levels=(CAVE,), inputs=(0, 0))
ARRAY = np.array([1, 2])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: CAVE.save("a.png", proof=True), "True is not a Proof"),
        (lambda: CAVE.save("a.txt", proof=uc.prove(CAVE).inputs), "not a Proof"),
        (lambda: CAVE.picture(proof="yes"), "not a Proof"),
        (lambda: CAVE.picture(proof=uc.prove(FLOOR)), "of a dungeon level"),
        (lambda: FLOOR.save("a.txt", proof=uc.prove(CAVE)), "of a caves level"),
        (lambda: CAVE.picture(proof=uc.prove(FLOOR.__replace__(exit=(0, 0)))), "of a dungeon level"),
        (lambda: uc.generate("caves", ARRAY), "seed array"),
        (lambda: uc.generate("caves", 1, ARRAY), "depth array"),
        (lambda: uc.generate("caves", 1, size=ARRAY), "size array"),
        (lambda: uc.generate("caves", 1, force=[ARRAY]), "feature array"),
        (lambda: uc.generate("caves", 1, force=10**5000), "feature a huge number"),
        (lambda: uc.generate("caves", [10**5000]), "seed a huge list"),
        (lambda: search("caves", "dark", limit=ARRAY), "limit array"),
        (lambda: search("caves", "dark", jobs=ARRAY), "jobs array"),
        (lambda: search("caves", "dark", progress=True), "not a function"),
        (lambda: CAVE.tile_at(99, 0), "outside the level"),
        (lambda: CAVE.tile_at(1.5, 1), "column 1.5"),
        (lambda: CAVE.mask(["solid"]), "Did you mean 'solid'"),
        (lambda: CAVE.tileset.id([]), "Unknown tile"),
        (lambda: uc.generate("dungeon", 1, painter=ARRAY), "painter array"),
        (lambda: uc.generate("dungeon", 1, rooms=ARRAY), "not a subclass of Room"),
        (lambda: uc.generate("dungeon", 1, force=repeat("dark")), "more than 100,000"),
        (lambda: CAVE.picture(dark=ARRAY), "dark is array"),
        (lambda: uc.CaveGame(CAVE, ARRAY), "peaceful is array"),
        (lambda: uc.CaveGame(CAVE, donated=10**30), "donation cannot be"),
        (lambda: uc.CaveGame(CAVE).nearby(None, None), "distance None"),
        (lambda: uc.prove(CAVE.__replace__(width=41)), "Correct its size"),
        (lambda: uc.prove(FLOOR.__replace__(exit=(-1, 0))), "exit is .* outside"),
        (lambda: uc.CaveGame(CAVE.__replace__(entrance=(1.5, 1))), r"got `float` - at `entrance\[0\]`"),
        (lambda: CAVE.picture(proof=uc.Proof(status="finishable", route=(1,))), "Proof has a wrong field"),
        (lambda: uc.Replay(levels=(CAVE, FLOOR)).verify(), "of one style"),
        (lambda: REPLAY.until("3"), "steps '3'"),
        (lambda: REPLAY.until(-1), "step -1"),
        (lambda: uc.CaveGame(CAVE).step(uc.Move.NORTH), "not a set of buttons"),
        (lambda: uc.DungeonWalk(FLOOR).step(uc.Button.LEFT), "not a Move"),
    ],
)
def test_a_wrong_argument_is_named(call, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(uc.UndercroftError, match=words):
        call()
    assert not list(Path().iterdir())


def test_a_data_set_s_progress_must_be_a_function(tmp_path):
    pytest.importorskip("pyarrow")
    with pytest.raises(uc.UndercroftError, match="not a function"):
        write_dataset("caves", range(1), tmp_path, progress=True)


def test_a_point_outside_is_also_an_index_error():
    with pytest.raises(IndexError):
        CAVE.tile_at(0, -1)


@pytest.mark.parametrize("number", [int, np.uint8])
def test_any_whole_number_will_do(number):
    assert CAVE.tile_at(*map(number, CAVE.exit)).name == "exit"
    for game in (uc.CaveGame(CAVE), uc.DungeonWalk(FLOOR)):
        game.step(number(1))
        assert game.steps == 1


def test_any_distance_beyond_the_level_takes_in_everything():
    game = uc.CaveGame(CAVE)
    assert game.nearby(2**31, 10**30) == game.nearby(2000, 2000) != game.nearby()


@pytest.mark.parametrize("level", [CAVE, FLOOR])
def test_a_level_built_from_lists_and_numpy_numbers_is_the_same_level(level, tmp_path):
    loose = level.__replace__(
        width=np.uint8(level.width),
        entrance=np.array(level.entrance, np.uint8),
        entities=list(level.entities),
        cells=bytearray(level.cells),
    )
    assert uc.prove(loose) == uc.prove(level)
    loose.save(tmp_path / "level.json")
    assert uc.load(tmp_path / "level.json") == level
    loose.cells[0] = 127
    with pytest.raises(uc.UndercroftError, match="unknown id 127"):
        uc.prove(loose)
