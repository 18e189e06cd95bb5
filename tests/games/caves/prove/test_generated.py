import pytest

from benchmarks.soak_caves import caves_of, fault
from undercroft import generate, load, prove
from undercroft._mode import is_compiled


@pytest.mark.parametrize("seed", range(8 if is_compiled() else 1))
def test_proofs_of_every_area_and_special_level_replay_in_the_game(seed):
    assert {repr(level): problem for level in caves_of(seed) if (problem := fault(level))} == {}


def test_a_cave_of_ten_times_the_area_is_proved():
    assert fault(generate("caves", 1, 2, size=(13, 13))) is None


def test_a_proof_depends_on_nothing_but_what_the_level_s_file_holds(tmp_path):
    cave = generate("caves", 3, 10)
    first = prove(cave)
    cave.save(tmp_path / "cave.json")
    prove(generate("caves", 4, 2))
    assert prove(load(tmp_path / "cave.json")) == first
