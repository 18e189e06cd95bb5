import pickle

import pytest
from msgspec.structs import replace

from tests.formats.builtin import parse
from tests.formats.replay.games import sample
from undercroft.games.caves.play import game as cave_game
from undercroft.model.versions import RULES


@pytest.fixture
def replay():
    return parse(sample("caves"))


@pytest.fixture
def new_rule_from_step_20(monkeypatch):
    """The player loses a rope."""
    sample("caves")
    play_step = cave_game.play_step

    def changed(world, held):
        play_step(world, held)
        world.progress.ropes -= world.steps == 20

    monkeypatch.setattr(cave_game, "play_step", changed)


@pytest.mark.parametrize("style", ["caves", "dungeon"])
def test_another_input_is_found_at_its_very_step(style):
    replay = parse(sample(style))
    for at in range(0, len(replay.inputs), 7):
        inputs = (*replay.inputs[:at], replay.inputs[at] ^ 1, *replay.inputs[at + 1 :])
        verdict = replace(replay, inputs=inputs).verify()
        assert (bool(verdict), verdict.status, verdict.differs_at) == (False, "differs", at + 1)
        assert verdict.steps == at


@pytest.mark.usefixtures("new_rule_from_step_20")
@pytest.mark.parametrize(
    ("rules", "cause"),
    [(RULES - 1, "the rules changed after it was made"), (RULES, "other than its inputs"), (99, "upgrade")],
)
def test_a_change_in_the_rules_is_named_with_its_step(replay, rules, cause):
    verdict = replace(replay, rules=rules).verify()
    assert (verdict.status, verdict.differs_at) == ("differs", 20)
    assert cause in verdict.reason and "differs is 20 of" in verdict.reason


def test_a_difference_that_cannot_be_seen_is_placed_between_two_fingerprints(replay):
    first, second, *_ = replay.fingerprints
    verdict = replace(replay, fingerprints={**replay.fingerprints, second: "0" * 16}).verify()
    assert (verdict.status, verdict.steps, verdict.differs_at) == ("differs", first, second)
    assert f"between steps {first + 1} and {second}" in verdict.reason


def test_older_rules_that_only_kept_their_state_another_way_still_play_out(replay):
    verdict = replace(replay, rules=RULES - 1, fingerprints=dict.fromkeys(replay.fingerprints, "0")).verify()
    assert verdict.status == "verified" and f"under version {RULES - 1} of the rules" in verdict.reason


def test_it_plays_from_the_start_each_time_and_after_pickling(replay):
    phases = [game.phase for game in replay.play()]
    assert phases == [game.phase for game in pickle.loads(pickle.dumps(replay)).play()]
    assert (len(phases), phases[-1], replay.start().steps) == (len(replay.inputs), "won", 0)


def test_its_first_steps_alone_are_not_passed_off_as_the_whole(replay):
    assert replay.until(len(replay.inputs)).verify().status == "verified"
    assert (replay.until(5).verify().status, replay.until(5).inputs) == ("unfinished", replay.inputs[:5])
