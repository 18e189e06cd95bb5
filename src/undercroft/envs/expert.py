"""Which of a search's answers the expert gives."""

from collections.abc import Sequence

from undercroft.envs.episode import Episode


def way_out(episode: Episode) -> Sequence[int]:
    """The inputs that finish the level from here. They do not depend on what was asked before.

    Two searches may choose different ways, so a player who took only the first input of each could dither
    for ever. An earlier plan therefore stands while he keeps to it. The plans that count are those from
    the steps that this one's number gives as its lowest bits are cleared: they are few, and each time
    that one lapses, the next stands at least twice as long.
    """
    if episode.over:
        return ()
    now, skip = episode.steps, episode.controls.frame_skip
    starts = sorted({now >> bits << bits for bits in range(now.bit_length() + 1)})
    episode.plans = plans = {start: episode.plans[start] for start in starts if start in episode.plans}
    for start in starts:
        if start not in plans:
            plans[start] = tuple(_as_at(episode, start).search())
        done, rest = plans[start][: now - start], plans[start][now - start :]
        if rest and episode.played[start:] == [(held, skip) for held in done]:
            return rest
    return ()


def _as_at(episode: Episode, step: int) -> Episode:
    if step == episode.steps:
        return episode
    earlier, nothing = episode.restarted(), Worthless()
    earlier.played = episode.played[:step]
    for held, times in earlier.played:
        earlier.play(held, times, nothing)
    return earlier


class Worthless(dict[str, float]):
    """The rewards of a game that is played only to see where it leads."""

    def __missing__(self, event: str) -> float:
        return 0.0
