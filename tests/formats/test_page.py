"""What the page to share holds. tests/browser has what it does."""

import base64
import io
import json
import re

import pytest
from PIL import Image

import undercroft as uc
from tests.formats.builtin import save
from tests.formats.test_user_tileset import SIDE, art


def levels_in(file):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', file.read_text("utf-8"))[1])


def picture_of(level):
    return Image.open(io.BytesIO(base64.b64decode(level["picture"].partition(",")[2]))).convert("RGB")


@pytest.mark.parametrize("style", ["dungeon", "caves"])
def test_a_whole_run_with_its_proofs_is_under_two_megabytes_and_loses_no_pixel(tmp_path, style):
    levels = list(uc.generate_run(style, 42))
    save(levels, tmp_path / "run.html", proofs=list(map(uc.prove, levels)))
    assert (tmp_path / "run.html").stat().st_size < 2_000_000
    for level, shown in list(zip(levels, levels_in(tmp_path / "run.html"), strict=True))[::5]:
        assert picture_of(shown).tobytes() == level.picture(reveal=True).convert("RGB").tobytes()


def test_a_page_can_be_in_a_users_tileset_and_have_no_proof(tmp_path):
    level = uc.generate("dungeon", 1, size=2)
    level.save(tmp_path / "a.html", tileset=art(tmp_path))
    [shown] = levels_in(tmp_path / "a.html")
    assert (picture_of(shown).width, shown["proof"]) == (level.width * SIDE, None)
