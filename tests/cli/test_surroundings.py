"""The command in an ASCII locale, with its streams closed, and interrupted as it starts."""

import os
import subprocess
import sys

import pytest

import undercroft as uc
from run import ROOT
from tests.command import python
from tests.systems import not_on_windows
from undercroft.formats.maps.artwork import image_beside

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.mark.parametrize("format", ["tmx", "ldtk"])
def test_an_ascii_locale_changes_no_seed_and_no_name(tmp_path, format):
    flags = "--seed", "é", "--format", format, "--depth", "1-2" if format == "tmx" else "1"
    outcome = python(
        "-m", "undercroft", "generate", "dungeon", *flags, "-o", tmp_path / f"ü.{format}", **ASCII
    )
    file = tmp_path / ("ü-01.tmx" if format == "tmx" else "ü.ldtk")
    assert outcome.code == 0 and (format == "ldtk" or outcome.out.splitlines()[0] == str(file))
    assert uc.load(file) == uc.generate("dungeon", "é")
    assert f'"{file.name}.tiles.png"' in file.read_text("utf-8")
    assert (tmp_path / f"{file.name}.tiles.png").exists()


def test_an_accent_is_the_same_however_it_is_encoded():
    assert len({uc.generate("dungeon", text).seed for text in ("\xe9", "e\u0301", "\udcc3\udca9")}) == 1


def test_maps_whose_names_cannot_be_spelled_do_not_share_an_image(tmp_path):
    names = {image_beside(tmp_path / f"{stem}.tmx").name for stem in ("\udce9", "\udcfc", "\x01", "_")}
    assert len(names) == 4 and all(map(str.isprintable, names))


closing = not_on_windows("cannot close a descriptor between fork and exec")


def with_closed(descriptor, *arguments):
    command = [sys.executable, "-m", "undercroft", "generate", "dungeon", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=lambda: os.close(descriptor))


@closing
def test_closed_output_is_an_error_only_if_there_is_something_to_print(tmp_path):
    done = with_closed(1, "--seed", 1)
    assert (done.returncode, done.stderr) == (2, "Error: Cannot write the output: Bad file descriptor.\n")
    done = with_closed(1, "--seed", 1, "-o", tmp_path / "a.json")
    assert (done.returncode, done.stderr) == (0, "")


@closing
def test_with_standard_error_closed_remarks_stay_out_of_the_result():
    done = with_closed(2, "--format", "json")
    assert done.returncode == 0 and done.stdout.startswith("{")


@pytest.mark.parametrize("library", ["click", "msgspec"])
def test_ctrl_c_during_the_imports_ends_quietly(library):
    program = f"""
import sys
class Interrupter:
    def find_spec(self, name, *rest):
        if name == {library!r}:
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupter())
from undercroft.cli.main import main
main(["generate", "caves"])
"""
    assert python("-c", program) == (130, "", "")


def test_prove_is_still_the_function_after_an_old_pickle_is_the_first_to_import_anything():
    stored = ROOT / "tests" / "fixtures" / "pickles" / "version-1-caves.pickle"
    program = f"import pickle; pickle.load(open({str(stored)!r}, 'rb')); import undercroft as uc"
    assert python("-c", f"{program}; print(uc.prove.__module__)").out == "undercroft.api\n"
