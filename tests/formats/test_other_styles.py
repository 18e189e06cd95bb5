"""A style from another package, which tells the formats nothing but its tiles."""

import json
import warnings

import pytest

import undercroft as uc
from undercroft.model.parts import Entity
from undercroft.model.style import Style
from undercroft.model.tiles import tile_table


class Maze(Style):
    name = "maze"
    tiles = tile_table("0 # hedge solid\n1 . lawn\n2 ~ pond wet", ["solid"])

    def start_game(self, levels, **settings):
        return Stroll(levels[0])


class Stroll:
    visit, settings = 0, {}

    def __init__(self, level):
        self.level, self.position, self.steps = level, level.entrance, 0

    phase = property(lambda self: "won" if self.position == self.level.exit else "playing")
    fingerprint = property(lambda self: str((self.position, self.steps)))

    def step(self, buttons):
        self.restore(((self.position[0] + buttons, self.position[1]), self.steps + 1))
        return self.phase

    def save(self):
        return self.position, self.steps

    def restore(self, saved):
        self.position, self.steps = saved

    def visible_state(self):
        return self.level.cells, self.position


MAZE = Maze()


@pytest.fixture
def level(tmp_path, monkeypatch):
    (package := tmp_path / "maze-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: maze\nVersion: 1\n")
    (package / "entry_points.txt").write_text(f"[undercroft.styles]\nmaze = {__name__}:MAZE\n")
    monkeypatch.syspath_prepend(tmp_path)
    cells = bytes([0] * 6 + [0, 1, 1, 2, 1, 0] + [0] * 6)
    gnome = Entity("gnome", "prop", 2, 1)
    with warnings.catch_warnings(action="error"):
        yield uc.Level(
            style="maze",
            area="garden",
            width=6,
            height=3,
            cells=cells,
            entrance=(1, 1),
            exit=(4, 1),
            entities=(gnome,),
        )


@pytest.mark.parametrize("extension", ["json", "tmx", "tmj", "ldtk"])
def test_its_level_comes_back_whole_from_each_format(level, tmp_path, extension):
    level.save(tmp_path / f"a.{extension}")
    assert uc.load(tmp_path / f"a.{extension}") == level


def test_a_door_with_no_tile_of_its_own_is_moved_by_its_marker(level, tmp_path):
    level.save(path := tmp_path / "a.tmj")
    tree = json.loads(path.read_text())
    next(layer for layer in tree["layers"] if layer["name"] == "doors")["objects"][0]["x"] += 16
    path.write_text(json.dumps(tree))
    moved = uc.load(path)
    assert (moved.entrance, moved.cells) == ((2, 1), level.cells)


def test_its_level_is_refused_by_another_styles_format(level, tmp_path):
    with pytest.raises(uc.UndercroftError, match="caves"):
        level.save(tmp_path / "a.lvl")


def test_its_game_is_recorded_and_verified(level, tmp_path):
    with uc.Recorder(Stroll(level), tmp_path / "a.replay") as recorder:
        for given in (1, 0, 1, 1):
            recorder.step(given)
    replay = uc.load_replay(tmp_path / "a.replay")
    assert (replay.levels, replay.inputs) == ((level,), (1, 0, 1, 1))
    assert replay.verify().reason.startswith("4 steps on 1 level, ending in a win")
