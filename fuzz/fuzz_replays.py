"""The replay file. Whatever opens must play, and only the samples themselves may pass."""

from functools import cache
from pathlib import Path

from fuzz.target import Target
from undercroft.formats.replay import reader
from undercroft.formats.replay.replay import Replay
from undercroft.styles import STYLES

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures" / "replays"
#: Verifying stops at the first difference. This many steps are played whatever has changed.
STEPS_PLAYED = 100


def parse(data: bytes) -> None:
    replay = reader.parse(data, STYLES)
    assert not replay.verify() or replay in _originals()
    for game in replay.until(STEPS_PLAYED).play():
        assert game.steps <= STEPS_PLAYED


def samples() -> list[bytes]:
    return [path.read_bytes() for path in sorted(FIXTURES.glob("*.replay"))]


@cache
def _originals() -> list[Replay]:
    return [reader.parse(data, STYLES) for data in samples()]


TARGETS = {"replay": Target(parse, samples)}
