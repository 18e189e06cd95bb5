"""Which of a search's answers the expert gives."""

from collections.abc import Sequence
from typing import NamedTuple

from undercroft.envs.episode import Episode


class Plan(NamedTuple):
    """What the search found from some step, and the game of a player who has kept to it since."""

    inputs: tuple[int, ...]
    follower: Episode


def way_out(episode: Episode) -> Sequence[int]:
    """The inputs that finish the level from here. They do not depend on what was asked before.

    Two searches may choose different ways, so a player who took only the first input of each could dither
    for ever. An earlier plan therefore stands while the game is as it would have made it, by whatever
    inputs. The plans that count are those from the steps that this one's number gives as its lowest bits are
    cleared: they are few, and each time that one lapses, the next stands at least twice as long.
    """
    if episode.over:
        return ()
    now, skip = episode.steps, episode.controls.frame_skip
    starts = sorted({now >> bits << bits for bits in range(now.bit_length() + 1)})
    plans: dict[int, Plan] = {start: episode.plans[start] for start in starts if start in episode.plans}
    episode.plans = plans
    for start in starts:
        if start not in plans:
            earlier = _as_at(episode, start)
            plans[start] = Plan(tuple(earlier.search()), earlier)
        inputs, follower = plans[start]
        if not (rest := inputs[now - start :]):
            continue
        holds = [(held, skip) for held in inputs[: now - start]]
        if episode.played[start:] == holds:
            return rest
        # A snapshot shares its plans, so a follower is never changed.
        follower = _played_on(follower.copy(), holds[follower.steps - start :])
        plans[start] = Plan(inputs, follower)
        if follower.fingerprint() == episode.fingerprint():
            return rest
    return ()


def _as_at(episode: Episode, step: int) -> Episode:
    if step < episode.steps:
        return _played_on(episode.restarted(), episode.played[:step])
    twin = episode.copy()
    twin.plans = {}
    return twin


def _played_on(episode: Episode, holds: Sequence[tuple[int, int]]) -> Episode:
    nothing = Worthless()
    for held, times in holds:
        episode.play(held, times, nothing)
    episode.played.extend(holds)
    return episode


class Worthless(dict[str, float]):
    """The rewards of a game that is played only to see where it leads."""

    def __missing__(self, event: str) -> float:
        return 0.0
