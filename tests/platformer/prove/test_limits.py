"""Caves that are too much for the search. What they cost is measured in benchmarks/."""

import pytest

from benchmarks.bench_cave_limits import cave
from tests.platformer.drawn_caves import drawn
from undercroft import prove
from undercroft._mode import is_compiled
from undercroft.platformer.prove import allowance, prover


@pytest.mark.skipif(not is_compiled(), reason="it takes a minute to search uncompiled")
def test_a_big_lake_with_its_exit_out_of_reach_is_impossible():
    assert prove(cave("lake", 200)).status == "impossible"


def test_an_avalanche_is_unknown_and_says_why():
    proof = prove(cave("falling blocks", 200))
    assert (proof.status, proof.obstacle) == ("unknown", None)
    assert "too many blocks" in proof.reason


@pytest.mark.parametrize("limit", ["MOST_WORK", "MOST_BYTES"])
def test_a_model_that_runs_out_rules_nothing_out(limit, monkeypatch):
    level = drawn("<.#>")
    assert prove(level).status == "impossible"
    monkeypatch.setattr(allowance, limit, 100)
    assert prove(level).status == "unknown"


def test_a_way_too_long_to_keep_is_unknown(monkeypatch):
    monkeypatch.setattr(prover, "LONGEST_PROOF", 10)
    proof = prove(drawn("<.........>"))
    assert (proof.status, proof.inputs) == ("unknown", ())
    assert "within its limits" in proof.reason
