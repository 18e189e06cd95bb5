import psutil
import pytest

from tests.app.processes import HARD, children_of, eventually, frozen_search, is_running
from tests.platformer.drawn_caves import drawn
from undercroft import prove
from undercroft.app.background_prover import STOPPED, BackgroundProver
from undercroft.games.caves.style import CAVES

EASY = drawn("<..>")
WALLED = drawn("<.#.>")


@pytest.fixture
def prover():
    prover = BackgroundProver(CAVES)
    yield prover
    prover.close()


def keeper_after_asking(prover, level):
    before = children_of(psutil.Process())
    prover.ask(level)
    [keeper] = children_of(psutil.Process()) - before
    return keeper


def test_it_gives_the_proof_of_the_last_level_asked_about_and_never_an_older_one(prover):
    assert prover.proof is None
    for level in (EASY, WALLED, EASY):
        prover.ask(HARD)
        prover.ask(level)
        assert eventually(lambda: prover.proof) == prove(level)
    prover.ask(EASY)
    assert prover.proof == prove(EASY)


def test_a_new_level_ends_the_search_and_so_does_closing(prover):
    keeper = keeper_after_asking(prover, HARD)
    search = frozen_search(keeper)
    assert prover.proof is None
    prover.ask(EASY)
    assert eventually(lambda: prover.proof).status == "finishable"
    assert not is_running(search)
    prover.ask(HARD)
    search = frozen_search(keeper)
    prover.close()
    assert not is_running(search)
    assert not is_running(keeper)


def test_a_search_that_has_finished_leaves_its_process_to_the_next(prover):
    keeper = keeper_after_asking(prover, EASY)
    eventually(lambda: prover.proof)
    [search] = children_of(keeper)
    prover.ask(WALLED)
    assert eventually(lambda: prover.proof) == prove(WALLED)
    assert children_of(keeper) == {search}


def test_a_search_or_a_keeper_that_dies_is_reported_and_replaced(prover):
    keeper = keeper_after_asking(prover, HARD)
    frozen_search(keeper).kill()
    assert eventually(lambda: prover.proof) == STOPPED
    keeper.kill()
    keeper.wait()
    prover.ask(EASY)
    assert eventually(lambda: prover.proof).status == "finishable"


def test_a_process_that_cannot_be_started_is_no_error(prover, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "missing"))
    prover.ask(EASY)
    assert prover.proof == STOPPED
