"""Making a level to a rating: choose among layouts, then add or remove dangers until it rates as asked."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final, NamedTuple, Protocol

from undercroft.core.rng import Rng
from undercroft.formats.faults import warn
from undercroft.model.errors import UndercroftError
from undercroft.model.level import Level
from undercroft.model.options import Difficulty
from undercroft.model.proof import Proof
from undercroft.model.rating import CERTAIN, Place, Risks, chance_of_any

#: A level this near the target is taken at once, and one farther than this only with a warning.
TOLERANCE, PROMISED = CERTAIN * 8 // 100, CERTAIN // 10
#: Edits aim within these, since no level is without risk, and none is certain death.
EASIEST, HARDEST = CERTAIN * 3 // 100, CERTAIN * 95 // 100
#: Each try chooses among so many layouts, and rates its choice at most so many times.
TRIES, LAYOUTS, RATINGS = 6, 3, 7
#: The most dangers that one edit adds.
MOST_ADDED: Final = 200

_NEAREST: Final = "The nearest that was found is given in its place. Rate it to see its score."
TOO_EASY: Final = f"A level could not be made as hard as the difficulty asked for. {_NEAREST}"
TOO_HARD: Final = f"A level could not be made as easy as the difficulty asked for. {_NEAREST}"


class Tuner(Protocol):
    """What a game can do to its levels."""

    #: The risk that one added danger usually brings.
    usual_risk: int

    def prove(self, level: Level) -> Proof: ...

    def risks(self, level: Level, proof: Proof) -> Risks: ...

    def without(self, level: Level, place: Place) -> Level | None:
        """The level without what is to blame for this risk, if that may be removed."""

    def with_more(self, level: Level, proof: Proof, count: int, rng: Rng) -> Level | None:
        """The level with up to so many more dangers along the route, if there is room for any."""

    def is_fair(self, level: Level) -> bool:
        """The last and dearest test, of a level that is otherwise to be taken."""


class Rated(NamedTuple):
    level: Level
    proof: Proof
    risks: Risks
    score: int


def target_at(difficulty: Difficulty, depth: int, depths: Sequence[int]) -> int:
    """In parts of `CERTAIN`. A pair runs evenly from the first of the depths to the last."""
    ends = difficulty if isinstance(difficulty, tuple) else (difficulty, difficulty)
    first, last = (round(end * CERTAIN) for end in ends)
    return first + (last - first) * (depth - depths[0]) // max(1, depths[-1] - depths[0])


def steered(target: int, draw: Callable[[int], Level], tuner: Tuner, rng: Rng) -> Level:
    """A fair level near the target, or else the nearest that was seen. `draw` gives layouts by number."""
    misses: list[Rated] = []
    for attempt in range(TRIES):
        drawn = [draw(attempt * LAYOUTS + number) for number in range(LAYOUTS)]
        proved = [(level, proof) for level in drawn if (proof := tuner.prove(level)).status == "finishable"]
        if not proved:
            continue
        # The harder the level is to be, the longer its route.
        proved.sort(key=lambda pair: len(pair[1].inputs))
        level, proof = proved[target * len(proved) // (CERTAIN + 1)]
        for rated in _edits(target, _rated(tuner, level, proof), tuner, rng.fork("try", attempt)):
            if abs(rated.score - target) > TOLERANCE:
                misses.append(rated)
            elif tuner.is_fair(rated.level):
                return rated.level
            else:
                break
    for rated in sorted(misses, key=lambda miss: abs(miss.score - target)):
        if tuner.is_fair(rated.level):
            if abs(rated.score - target) > PROMISED:
                # With no figures in it, Python shows it once for a whole run or data set.
                warn(TOO_EASY if rated.score < target else TOO_HARD, UserWarning)
            return rated.level
    raise UndercroftError(
        f"No level of difficulty {target / CERTAIN:.2f} could be proved in {TRIES} tries. "
        "Ask for a lower one, or a smaller size."
    )


def _rated(tuner: Tuner, level: Level, proof: Proof) -> Rated:
    risks = tuner.risks(level, proof)
    return Rated(level, proof, risks, chance_of_any(risks.values()))


def _edits(target: int, rated: Rated, tuner: Tuner, rng: Rng) -> Iterator[Rated]:
    """The level as it is, and after each edit."""
    aim, each = min(max(target, EASIEST), HARDEST), tuner.usual_risk
    yield rated
    for _ in range(RATINGS - 1):
        count = _needed(rated.score, aim, each)
        level = tuner.with_more(rated.level, rated.proof, count, rng) if count else _eased(rated, aim, tuner)
        if level is None:
            return
        if (proof := tuner.prove(level)).status != "finishable":
            each *= 2
            continue
        before, rated = rated, _rated(tuner, level, proof)
        if count:
            # Learn how much these dangers bring, but not from one or two alone, or from one unlucky rating.
            seen = each * (_needed(before.score, rated.score, each) + 3) // (count + 3)
            each = max(seen, each // 2 + 1)
        yield rated


def _needed(score: int, aim: int, each: int) -> int:
    count = 0
    while score < aim and count < MOST_ADDED and (not count or 2 * (aim - score) > _gain(score, each)):
        score, count = score + _gain(score, each), count + 1
    return count


def _gain(score: int, risk: int) -> int:
    return chance_of_any((score, risk)) - score


def _eased(rated: Rated, aim: int, tuner: Tuner) -> Level | None:
    """Remove the worst dangers that do not take the score far below the aim, or failing that, the mildest."""
    level, left = rated.level, dict(rated.risks)
    worst = sorted(left, key=lambda place: (-left[place], place))
    for place in worst:
        if chance_of_any(left.values()) <= aim + TOLERANCE // 4:
            break
        rest = {other: risk for other, risk in left.items() if not _is_one_danger(place, other)}
        is_apt = place in left and chance_of_any(rest.values()) >= aim - TOLERANCE
        if is_apt and (eased := tuner.without(level, place)):
            level, left = eased, rest
    if level is not rated.level:
        return level
    return next(filter(None, (tuner.without(level, place) for place in reversed(worst))), None)


def _is_one_danger(place: Place, other: Place) -> bool:
    """One monster may catch him in several cells."""
    return place[2] == other[2] and abs(place[0] - other[0]) <= 2 and abs(place[1] - other[1]) <= 2
