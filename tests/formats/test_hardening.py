"""Damaged and hostile files give an UndercroftError and nothing else."""

import base64
import json
import sys
import warnings
import zlib
from pathlib import Path

import pytest

import undercroft as uc
from fuzz.target import reworded
from tests.command import python
from tests.formats.builtin import from_dict
from undercroft.model import limits

FIXTURES = Path(__file__).parent.parent / "fixtures" / "levels"
FILES = sorted(FIXTURES.glob("version-*"))


def test_version_1_of_each_format_still_loads():
    fingerprints = {path.name: uc.load(path).fingerprint for path in FIXTURES.glob("version-1.*")}
    assert fingerprints == {
        "version-1.json": "fea30703c1dd7194",
        "version-1.ldtk": "fea30703c1dd7194",
        "version-1.lvl": "81ca57b25125edca",
        "version-1.tmj": "fea30703c1dd7194",
        "version-1.tmx": "fea30703c1dd7194",
    }


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.suffix)
def test_a_damaged_file_is_refused_or_gives_a_sound_level(tmp_path, path):
    loaded = 0
    for seed in range(150):
        (tmp_path / path.name).write_bytes(reworded(path.read_bytes(), seed))
        with warnings.catch_warnings(action="ignore"):
            try:
                level = uc.load(tmp_path / path.name)
            except uc.UndercroftError as error:
                assert path.name in str(error)
            else:
                assert from_dict(level.to_dict()) == level
                loaded += 1
    assert 0 < loaded < 150


def tmx(body, side=4, head=""):
    size = f'width="{side}" height="{side}"'
    return f'{head}<map {size} tilewidth="16" tileheight="16">{body.replace("SIZE", size)}</map>'


def zeros(compression):
    """A gigabyte of them, packed."""
    if compression == "zstd":
        # A frame of run-length blocks, each of which gives 128 KiB from four bytes.
        packed = bytes.fromhex("28b52ffd0038") + bytes.fromhex("02001000") * 8192
    else:
        packer = zlib.compressobj()
        first, second = (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
        packed = first + second * 1023
    return f'<data encoding="base64" compression="{compression}">{base64.b64encode(packed).decode()}</data>'


def bombs():
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    one_layer = '<layer name="terrain" SIZE>{}</layer>'
    group = {"type": "group"}
    for _ in range(100):
        group = {"type": "group", "layers": [group]}
    groups = {"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, "tilesets": [], "layers": [group]}
    return {
        "laughs.tmx": (tmx("&e10;", head=f'<!DOCTYPE map [<!ENTITY e0 "ha">{laughs}]>'), "declares entities"),
        "zlib.tmx": (tmx(one_layer.format(zeros("zlib"))), "holds more tiles"),
        "zstd.tmx": (tmx(one_layer.format(zeros("zstd"))), "holds more tiles"),
        "wide.tmx": (tmx(one_layer.format(zeros("zlib")), side=16_384), "width is 16384"),
        "layers.tmx": (tmx("<layer SIZE/>" * 100, side=1024), "layers have over"),
        "deep.tmx": (tmx("<group>" * 100_000), "nest more than"),
        "many.tmx": (tmx("<a/>" * (limits.MAX_ELEMENTS + 1)), "elements"),
        "device.tmx": (tmx('<tileset firstgid="1" source="/dev/zero"/>'), "There is no file"),
        "deep.tmj": (json.dumps(groups), "nest more than"),
        "lists.ldtk": ("[" + "[]," * limits.MAX_NODES + "0]", "lists and objects"),
        "long.lvl": ("\n" * (limits.MAX_LVL_BYTES + 1), "about 1,400 bytes"),
    }


CAPPED = """
import resource, sys
import undercroft as uc
resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for path in sys.argv[1:]:
    try:
        print(uc.load(path))
    except uc.UndercroftError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_bombs_are_refused_under_a_cap_on_memory_and_time(tmp_path):
    cases = bombs()
    for name, (text, _) in cases.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "endless.json").symlink_to("/dev/zero")
    cases["endless.json"] = ("", "larger than the limit")
    code, out, err = python("-c", CAPPED, *(tmp_path / name for name in cases))
    assert (code, err) == (0, "")
    for line, (name, (_, message)) in zip(out.splitlines(), cases.items(), strict=True):
        assert name in line
        assert message in line
