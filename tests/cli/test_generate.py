import json
import os
import subprocess
import sys

import pytest
from PIL import Image

import undercroft as uc
from tests.command import python, undercroft
from tests.systems import not_on_windows


def test_the_text_map_goes_to_standard_output():
    assert undercroft("generate", "dungeon", "--seed", 42, "--depth", 6) == (
        0,
        f"{uc.generate('dungeon', 42, 6)}\n",
        "",
    )


def test_without_a_seed_one_is_picked_and_printed():
    outcome = undercroft("generate", "dungeon")
    assert outcome.out == f"{uc.generate('dungeon', outcome.err.split()[-1])}\n"


def test_options_reach_the_generator(tmp_path):
    flags = "--seed x --depth 3 --force dark --challenge darkness,champions --size 9"
    flags += " --history rose --history times.2=65"
    assert undercroft("generate", "dungeon", *flags.split(), "-o", tmp_path / "a.json").code == 0
    history = uc.History(rose=True, times={2: 65})
    options = {"force": "dark", "challenges": ["darkness", "champions"], "history": history, "size": 9}
    assert uc.load(tmp_path / "a.json") == uc.generate("dungeon", "x", 3, **options)


def test_a_range_gives_a_contact_sheet_or_one_file_a_level(tmp_path):
    command = ("generate", "dungeon", "--seed", 1, "--depth", "1-3", "--force", "water", "-o")
    assert undercroft(*command, tmp_path / "sheet.png").code == 0
    assert Image.open(tmp_path / "sheet.png").width > 16 * 60
    names = undercroft(*command, tmp_path, "--format", "json").out.split()
    assert [uc.load(name).features for name in names] == [(), ("water",), ("water",)]
    assert undercroft(*command, f"{tmp_path}/new/").code == 0
    assert len(list((tmp_path / "new").glob("*.png"))) == 3


def test_the_route_is_drawn(tmp_path):
    for name, flags in (("plain.png", []), ("route.png", ["--route"])):
        undercroft("generate", "dungeon", "--seed", 1, *flags, "-o", tmp_path / name)
    assert (tmp_path / "plain.png").read_bytes() != (tmp_path / "route.png").read_bytes()
    assert "\N{BULLET} route" in undercroft("generate", "caves", "--seed", 1, "--route").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("genrate dungeon", "Did you mean 'generate'"),
        ("generate dungeon --sead 1", "--seed"),
        ("generate dungoen", "Did you mean 'dungeon'"),
        ("generate dungeon --seed=", "seed is empty"),
        ("generate dungeon --depth 27", "no depth 27"),
        ("generate dungeon --depth 1-999999999999", "no depth 999999999999"),
        ("generate caves --depth 0-3", "0"),
        ("generate dungeon --depth 4-2", "runs backwards"),
        ("generate dungeon --depth two", "'two' is not a number"),
        ("generate dungeon --depth 5 --force dark", "boss"),
        ("generate dungeon --format jsno", "Did you mean 'json'"),
        ("generate dungeon --history roze", "Did you mean 'rose'"),
        ("generate dungeon --history start=x", "start"),
        ("generate dungeon --size big", "'big' is not a size"),
        ("generate dungeon -o level.bmp", ".bmp"),
        ("generate dungeon -o no/such/folder/level.json", os.path.normpath("no/such/folder")),
        ("stats dungeon --seeds 9-1", "runs backwards"),
        ("prove missing.lvl", "missing.lvl"),
    ],
)
def test_bad_input_is_named_and_exits_2(arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = undercroft(*arguments.split())
    assert (outcome.code, outcome.out) == (2, "") and words in outcome.err
    assert not list(tmp_path.iterdir())


def test_stats_gives_the_same_figures_as_a_table_and_as_json():
    report = json.loads(undercroft("stats", "dungeon", "--seeds", "1-3", "--json").out)
    widths = [uc.generate("dungeon", seed, depth).width for seed in (1, 2, 3) for depth in (1, 2, 3, 4)]
    assert report["groups"]["sewers"]["metrics"]["width"]["mean"] == pytest.approx(sum(widths) / 12, abs=1e-3)
    table = undercroft("stats", "dungeon", "--seeds", "1-3").out.splitlines()
    assert table[0].split()[2] == "sewers" and table[2].split()[:2] == ["width", f"{sum(widths) / 12:.1f}"]
    assert "monsters.bat" in undercroft("stats", "caves", "--seeds", "1-2").out


def test_prove_gives_each_verdict_and_the_worst_exit_code(tmp_path):
    good, shut = tmp_path / "good.json", tmp_path / "shut.json"
    floor = uc.generate("dungeon", 1)
    floor.save(good)
    stairs, ground = (bytes([floor.tileset.id(name)]) for name in ("exit", "floor"))
    floor.__replace__(exit=(0, 0), cells=floor.cells.replace(stairs, ground)).save(shut)
    assert undercroft("prove", good).code == 0
    outcome = undercroft("prove", good, shut, "--json", "-o", tmp_path / "proofs.png")
    assert outcome.code == 1 and (tmp_path / "proofs.png").exists()
    assert [json.loads(line)["status"] for line in outcome.out.splitlines()] == ["finishable", "impossible"]
    outcome = undercroft("prove", tmp_path / "missing.json", good)
    assert outcome.code == 2 and "finishable" in outcome.out


@pytest.mark.parametrize("style", ["dungeon", "caves"])
def test_a_text_map_imports_nothing_heavy(style):
    outcome = python("-X", "importtime", "-m", "undercroft", "generate", style, "--seed", 1)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in outcome.err.splitlines()}
    assert outcome.code == 0 and "click" in imported
    assert not imported & {"numpy", "PIL", "rich", "pygame", "pyarrow", "gymnasium"}


def test_letters_that_the_terminal_lacks_are_spelled_out():
    outcome = python(
        "-m", "undercroft", "generate", "caves", "--seed", 1, "--route", PYTHONIOENCODING="ascii"
    )
    assert outcome.code == 0 and "u2022 route" in outcome.out


def test_the_version_says_which_mode_runs():
    assert "uncompiled" in python("-m", "undercroft", "--version", UNDERCROFT_PURE="1").out


def run_with_output(descriptor, *arguments):
    command = [sys.executable, "-m", "undercroft", "generate", "dungeon", "--seed", "1", *arguments]
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    return subprocess.Popen(command, stdout=descriptor, stderr=subprocess.PIPE, text=True, env=environment)


@not_on_windows("has no pseudo-terminals that Python can open")
def test_a_terminal_gets_colour():
    ours, theirs = os.openpty()
    with run_with_output(theirs) as process:
        seen = b""
        while b"\x1b[0m" not in seen and b"entrance" not in seen:
            seen += os.read(ours, 65536)
        process.kill()
    assert b"\x1b[38;5;" in seen


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    process = run_with_output(writing, "--depth", "1-26")
    assert (process.communicate()[1], process.returncode) == ("", 141)


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    process = run_with_output(os.open("/dev/full", os.O_WRONLY))
    assert process.communicate()[1] == "Error: Cannot write the output: No space left on device.\n"
    assert process.returncode == 2
