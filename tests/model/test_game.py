import pytest

import undercroft as uc
from undercroft.model.game import ReplayableGame
from undercroft.styles import STYLES


@pytest.fixture(params=STYLES)
def game_and_inputs(request):
    level = uc.generate(request.param, 42)
    return STYLES[request.param].start_game([level], peaceful=True), uc.prove(level).inputs


def test_a_game_starts_in_the_cell_of_its_entrance(game_and_inputs):
    game, _ = game_and_inputs
    assert isinstance(game, ReplayableGame)
    assert tuple(map(int, game.position)) == game.level.entrance


def test_a_saved_state_can_be_gone_back_to_again_and_again(game_and_inputs):
    game, inputs = game_and_inputs
    game.step(inputs[0])
    saved, before = game.save(), game.fingerprint
    ends = set()
    for _ in range(2):
        ends.add((tuple(map(game.step, inputs[1:])), game.fingerprint))
        assert game.fingerprint != before
        game.restore(saved)
        assert game.fingerprint == before
    assert len(ends) == 1
    with pytest.raises(uc.UndercroftError, match="Cannot restore"):
        game.restore(None)


def test_a_tally_counts_as_playing_and_a_win_lasts():
    level = uc.generate("caves", 42)
    game = uc.CaveGame(level, peaceful=True)
    assert set(map(game.step, uc.prove(level).inputs)) == {"playing"}
    assert game.phase == "tally"
    assert [game.step(uc.Button.ATTACK * (step % 2)) for step in range(300)][-2:] == ["won", "won"]
