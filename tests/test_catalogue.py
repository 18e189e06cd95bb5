import pytest

from run import ROOT
from tests.command import python


@pytest.mark.parametrize(("pure", "hash_seed"), [("0", "1"), ("0", "random"), ("1", "2")])
def test_every_seed_gives_the_catalogued_level_compiled_or_not(pure, hash_seed, monkeypatch):
    monkeypatch.chdir(ROOT)
    outcome = python("-m", "tests.catalogue", UNDERCROFT_PURE=pure, PYTHONHASHSEED=hash_seed)
    assert outcome.out == (ROOT / "tests/catalogue.txt").read_text(), outcome.err
