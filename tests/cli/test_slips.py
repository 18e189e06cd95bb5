"""Slips at the command line: no file is lost, and the message says what to type instead."""

import shlex
import shutil
from pathlib import Path

import pytest

import undercroft as uc
from tests.command import undercroft
from tests.systems import make_link

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    for name in ("a.lvl", "b.lvl", "a.tmj", "a.ldtk"):
        shutil.copy(FIXTURES / "levels" / f"version-1{Path(name).suffix}", name)
    shutil.copy(FIXTURES / "replays" / "version-1-caves.replay", "x.replay")
    Path("notes.txt").write_text("mine")
    return tmp_path


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("play a.lvl --record a.lvl", "a name for a level"),
        ("play a.lvl --record b.lvl", "a name for a level"),
        ("play dungeon --seed 1 --record notes.txt", "not a replay"),
        ("prove --replay a.lvl b.lvl", "a name for a level"),
        ("prove a.lvl --replay notes.txt", "not a replay"),
        ("prove notes.txt a.lvl -o notes.txt", "-o would replace notes.txt"),
        ("prove -o a.lvl b.lvl", "Name a .png, .txt or .html"),
        ("prove a.lvl -o ''", "name is empty"),
        ("convert a.ldtk a.ldtk --depth 1", "OUT would replace a.ldtk"),
        ("convert a.lvl a.lvl --format png", "OUT would replace"),
        ("convert a.tmj ./a.tmj", "OUT would replace"),
        ("convert a.lvl b.lvl --format png", "not for png"),
        ("generate caves --format json -o x.png", "End it with .json"),
        ("generate caves -o ''", "not a file's name"),
        ("generate caves -o newdir", "write newdir/"),
        (
            "generate caves --seed 1 --depth 1-16 --format lvl -o lv/",
            "Nothing was written, because of depths 5, ",
        ),
        ("play x.replay", "undercroft replay x.replay"),
        ("prove x.replay", "undercroft replay x.replay"),
    ],
)
def test_a_slip_is_refused_and_changes_no_file(arguments, words, folder):
    before = contents(folder)
    outcome = undercroft(*shlex.split(arguments))
    assert (outcome.code, outcome.out) == (2, "") and words in outcome.err
    assert "Lost" not in outcome.err
    assert contents(folder) == before


def test_a_link_to_the_input_is_the_input(folder):
    make_link(folder / "link.lvl", "a.lvl")
    test_a_slip_is_refused_and_changes_no_file("convert a.lvl link.lvl", "OUT would replace", folder)


def test_a_numbered_file_does_not_replace_the_input():
    undercroft("generate", "dungeon", "--seed", 1, "--depth", "1-2", "-o", "run-01.json")
    assert "OUT would replace" in undercroft("convert", "run-01.json", "run.json", "--format", "tmj").err
    assert len(uc.load_all("run-01.json")) == 2


def test_reading_offers_only_what_can_be_read():
    Path("a.bmp").touch()
    assert undercroft("prove", "a.bmp").err.endswith("Load one of: .json .lvl .tmx .tmj .ldtk\n")


@pytest.mark.parametrize(
    ("arguments", "warning"),
    [
        ("caves --route -o new.json", "--route does nothing"),
        ("caves --route --format json -o new/", "--route does nothing"),
        ("dungeon --as-seen -o new.png", "--as-seen does nothing"),
        ("caves --as-seen", "--as-seen does nothing"),
        ("caves --depth 1-2 --format lvl -o new/", "cannot hold the whole level"),
        ("caves --route --as-seen -o new.png", ""),
        ("dungeon --format tmj -o new.json", ""),
    ],
)
def test_what_the_output_cannot_show_gets_a_warning(arguments, warning):
    outcome = undercroft("generate", *arguments.split(), "--seed", 1)
    assert outcome.code == 0 and warning in outcome.err and bool(outcome.err) == bool(warning)


def test_one_of_a_thing_is_singular():
    outcome = undercroft("search", "caves", "--where", "mines", "--seeds", 1, "--jobs", 1)
    assert outcome.err.startswith("1 match in 1 seed,")
