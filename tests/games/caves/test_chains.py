"""Levels that lead to one another: how they are found, and what is said of a link that leads nowhere."""

import pytest

import undercroft as uc
from tests.app.fixtures import command, data_folder  # noqa: F401
from tests.command import undercroft
from tests.formats.scenes import FLOOR
from undercroft.games.caves.lvl.chain import LevelFolder, open_chain
from undercroft.games.caves.lvl.custom import CustomLevel, to_level
from undercroft.games.caves.lvl.level_names import as_stored
from undercroft.games.caves.play.sources import Chain, Departure


def save(path, following, floor="@X", **labels):
    texts = {(int(column[1:]), 31): label for column, label in labels.items()}
    rows = ("0" * 40,) * 31 + (floor.ljust(40, "0"),)
    to_level(CustomLevel(rows=rows, next=following, texts=texts)).save(path)
    return path


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("two.lvl", "TWO.LVL"),
        ("Two.LVL", " two.lvl "),
        ("two.lvl.lvl", "two.lvl"),
        ("two.json", "TWO"),
        ("two.json", "two.json"),
        ("cafe\u0301.lvl", "CAFÉ"),
        *((file, as_stored(file)) for file in ("größe.lvl", "k\u0131r.lvl", "v1.2.lvl")),
    ],
)
def test_a_name_finds_its_file_however_it_is_typed(tmp_path, file, name):
    save(tmp_path / file, "NONE")
    assert LevelFolder(tmp_path).find(name) == tmp_path / file


@pytest.mark.parametrize("label", ["ONE", "one", "One.lvl"])
def test_he_comes_in_by_the_door_that_names_the_level_he_left(tmp_path, label):
    save(tmp_path / "two.lvl", "NONE", "@0@X", x2=label)
    first, folder = open_chain(save(tmp_path / "one.lvl", "two.lvl"))
    leaving = Departure(door="exit", label="", seconds=0, wanted=False, hedjet=False)
    assert Chain(folder).after(first, leaving)[0].entrance == (3, 32)


@pytest.mark.parametrize("name", ["prove", "check", "play"])
def test_each_command_warns_once_of_a_break_further_down_the_chain(command, tmp_path, name):  # noqa: F811
    files = save(tmp_path / "one.lvl", "TWO"), save(tmp_path / "two.lvl", "levels\\thre.lvl")
    save(tmp_path / "three.lvl", "NONE")
    outcome = command(name, *files[: 1 if name == "play" else 2])
    [warning] = outcome.err.splitlines()
    assert outcome.code == 0
    assert "two.lvl: There is no level" in warning
    assert "The nearest file is three.lvl" in warning


def test_a_loop_is_a_fault_only_if_it_has_no_way_out(tmp_path):
    one = save(tmp_path / "one.lvl", "TWO")
    save(tmp_path / "two.lvl", "ONE")
    assert "cannot be won: every exit leads back (one.lvl, two.lvl)" in undercroft("prove", one).err
    save(tmp_path / "two.lvl", "UNUSED", "@XX", x1="ONE", x2="none")
    assert undercroft("prove", one).err == ""


def test_a_next_level_that_cannot_be_played_is_named(tmp_path):
    one = save(tmp_path / "one.lvl", "TWO", "@XX", x2="THREE")
    FLOOR.save(tmp_path / "two.json")
    (tmp_path / "three.lvl").write_text("0000")
    first, second = undercroft("prove", one).err.splitlines()
    assert "two.json is not a cave" in first
    assert "three.lvl" in second
    with pytest.raises(uc.UndercroftError, match="not a cave"):
        LevelFolder(tmp_path)("two")


def test_of_the_samples_only_two_lead_nowhere(samples):
    visited, style = set(), uc.styles.STYLES["caves"]
    with pytest.warns(UserWarning, match="entrance|ends early"):
        levels = {file: uc.load(file) for file in sorted((samples / "lvl").glob("*.lvl"))}
    [one, other] = [
        fault for file, level in levels.items() for fault in style.chain_faults(level, file, visited)
    ]
    assert "ddoorr.lvl: There is no level 'AB'" in one
    assert "second.lvl: There is no level 'NOWHERE'" in other
