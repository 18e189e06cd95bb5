"""Saving, and the convert command, when the world does not cooperate."""

import json
import os
import stat
import subprocess
import sys

import pytest

import undercroft as uc
from tests.command import python, undercroft
from tests.formats.builtin import encode, save
from tests.formats.scenes import CAVE, FLOOR
from tests.systems import WINDOWS, make_link, not_on_windows
from undercroft.formats.files import replacing

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices and limits")
surrogates = not_on_windows("allows half of a surrogate pair in a name")


@pytest.fixture
def source(tmp_path):
    CAVE.save(tmp_path / "cave.json")
    return tmp_path / "cave.json"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_convert_goes_through_every_format_and_back(source):
    for old, new in (("json", "TMX"), ("TMX", "ldtk"), ("ldtk", "tmj"), ("tmj", "again.json")):
        assert undercroft("convert", source.with_suffix(f".{old}"), source.with_suffix(f".{new}")) == (
            0,
            "",
            "",
        )
    assert source.with_suffix(".again.json").read_bytes() == source.read_bytes()


def test_convert_draws_pictures_and_says_what_a_lvl_loses(source):
    for extension in (".png", ".txt"):
        assert undercroft("convert", source, source.with_suffix(extension)).code == 0
    assert source.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
    assert source.with_suffix(".txt").read_text("utf-8") == f"{CAVE}\n"
    code, out, err = undercroft("convert", source, source.with_suffix(".lvl"))
    assert (code, out) == (0, "")
    assert err.startswith("Warning: cave.lvl cannot hold the whole level. Lost: ")


def test_convert_splits_or_picks_from_several_levels(tmp_path):
    save([CAVE, FLOOR], tmp_path / "both.json")
    _, out, _ = undercroft("convert", tmp_path / "both.json", tmp_path / "one.tmj")
    assert [uc.load(name) for name in out.splitlines()] == [CAVE, FLOOR]
    assert out.endswith("one-03.tmj\n")
    undercroft("convert", tmp_path / "both.json", tmp_path / "deep.json", "--depth", 3)
    assert uc.load(tmp_path / "deep.json") == FLOOR


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.json", "a.json"], "Cannot read absent.json"),
        ([".", "a.json"], "Cannot read ."),
        (["cave.json", "a.bmp"], "unknown extension '.bmp'"),
        (["cave.json", "a", "--format", "tmz"], "Did you mean"),
        (["cave.json", "absent/a.tmx"], "Make its folder first"),
        (["cave.json", ".", "--format", "json"], "Name a file, not a folder"),
        (["cave.json", ".", "--format", "tmx"], "Name a file"),
        (["cave.json", "a" * 300 + ".json"], "Cannot write" if WINDOWS else "too long"),
        (["cave.json", "-", "--format", "tmx"], "needs a tileset image beside it"),
        (["cave.json", os.devnull, "--format", "ldtk"], "needs a tileset image beside it"),
        pytest.param(["cave.json", "/dev/full", "--format", "json"], "Free some space", marks=linux),
        (["cave.json", "a.json", "--depth", "9"], "Choose from: 1."),
    ],
)
def test_convert_refuses_bad_input_and_leaves_nothing(source, monkeypatch, arguments, message):
    monkeypatch.chdir(source.parent)
    code, _, err = undercroft("convert", *arguments)
    assert (code, list(contents(source.parent))) == (2, ["cave.json"])
    assert message in err


@pytest.mark.parametrize("path", [None, 3, "", "a\0.json", pytest.param("\ud800.json", marks=surrogates)])
def test_what_is_not_a_path(path):
    for use in (uc.load, CAVE.save):
        with pytest.raises(uc.UndercroftError, match="not a file's name"):
            use(path)


@linux
def test_a_full_disk_spoils_neither_the_map_nor_its_image(source):
    FLOOR.save(source.with_suffix(".tmx"))
    before = contents(source.parent)
    program = (
        "import resource, sys; from undercroft.cli.main import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)); main(sys.argv[1:])"
    )
    code, _, err = python("-B", "-c", program, "convert", source, source.with_suffix(".tmx"))
    assert (code, contents(source.parent)) == (2, before)
    assert err.startswith("Error: Cannot write")


def test_an_interruption_leaves_the_old_file(source):
    before = contents(source.parent)
    with pytest.raises(KeyboardInterrupt), replacing(source) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert contents(source.parent) == before


READ_ONLY = """
import os, pathlib, tempfile
from undercroft import UndercroftError
from undercroft.formats.files import write_atomically
if os.geteuid() == 0:  # Root may write anywhere.
    os.setuid(65534)
with tempfile.TemporaryDirectory() as folder:
    path = pathlib.Path(folder, "level.json")
    path.write_text("old")
    for locked in (path, path.parent):
        locked.chmod(0o555)
        try:
            write_atomically(path, b"new")
        except UndercroftError as error:
            print(str(error).split(": ")[1], path.read_text())
        locked.chmod(0o755)
"""


@linux
def test_a_read_only_file_or_folder_is_left_alone():
    assert python("-c", READ_ONLY).out.splitlines() == [
        "The file is read-only. Choose another place. old",
        "Permission denied. Choose another place. old",
    ]


@not_on_windows("has no permission bits")
def test_a_link_is_followed_and_permissions_are_kept(source):
    source.chmod(0o640)
    link = source.with_name("link.json")
    make_link(link, source)
    FLOOR.save(link)
    assert (link.is_symlink(), uc.load(source), stat.S_IMODE(source.stat().st_mode)) == (True, FLOOR, 0o640)


def test_a_link_in_the_place_of_the_tileset_image_is_not_written_through(source):
    (source.parent / "out").mkdir()
    make_link(source.parent / "out/a.tmx.tiles.png", source)
    with pytest.raises(uc.UndercroftError, match=r"a\.tmx\.tiles\.png is a link"):
        FLOOR.save(source.parent / "out/a.tmx")
    assert uc.load(source) == CAVE


@linux
def test_standard_output_by_either_name_is_added_to(source):
    log = source.with_name("log")
    with log.open("ab") as file:
        for name in ("-", "/dev/stdout"):
            command = [sys.executable, "-m", "undercroft", "convert", source, name, "--format", "json"]
            subprocess.run(command, stdout=file, check=True)
    assert log.read_bytes() == encode([CAVE], "json") * 2


def test_a_projects_json_is_told_from_ours(tmp_path):
    save([CAVE], tmp_path / "project.json", "ldtk")
    assert "jsonVersion" in json.loads((tmp_path / "project.json").read_text("utf-8"))
    assert uc.load(tmp_path / "project.json") == CAVE
