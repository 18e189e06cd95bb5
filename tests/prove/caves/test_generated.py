import pytest

from benchmarks.soak_caves import caves_of, fault
from undercroft import generate, prove
from undercroft._mode import is_compiled


@pytest.mark.parametrize("seed", range(8 if is_compiled() else 1))
def test_proofs_of_every_area_and_special_level_replay_in_the_game(seed):
    assert {repr(level): problem for level in caves_of(seed) if (problem := fault(level))} == {}


def test_a_cave_of_ten_times_the_area_is_proved():
    assert fault(generate("caves", 1, 2, size=(13, 13))) is None


def test_a_proof_is_the_same_every_time():
    cave = generate("caves", 3, 10)
    assert prove(cave) == prove(cave)
