"""Going through a range of seeds for those that match."""

import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import Any, Final, NamedTuple

from undercroft.batch.scope import Progress, Scope, checked_progress
from undercroft.batch.searching.query import Match, Query, Where
from undercroft.batch.workers.dispatch import Dispatcher
from undercroft.batch.workers.serialise import Failure
from undercroft.model.errors import UndercroftError
from undercroft.model.options import number_between
from undercroft.model.seeds import SEED_COUNT, seed_code
from undercroft.packs.recipe import Recipe
from undercroft.styles import style_named

DEFAULT_SEEDS: Final = range(1_000_000)
#: How long a range of seeds should take a worker. It bears on speed only, never on what is found.
STINT_SECONDS: Final = 0.2
FASTEST_GROWTH: Final = 4


def search(
    style: str,
    where: Where | Iterable[Where],
    *,
    seeds: range = DEFAULT_SEEDS,
    depth: int | range | None = None,
    limit: int | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Generator[Match, None, None]:
    """The seeds whose runs meet every condition, in order, as they are found.

    Args:
        style: "dungeon" or "caves".
        where: A condition, or several that must each hold on some level of the run. A condition is an
            expression such as "dark and count(bat) > 3", or any function from a `Level` to true or false.
        seeds: Those to try.
        depth: Look only at this depth, or this range of them.
        limit: Stop after this many matches.
        jobs: How many processes to use, or None for one a core. The matches are the same for any number.
        scheduler: The address of a Dask scheduler, to use its workers in place of local processes.
        progress: Called now and then with the number of seeds done.
        options: Those of `generate`, such as `pack` and `history`.
    """
    scope = Scope(Recipe(style_named(style), **options), seeds, depth)
    return SeedSearch(scope, where, limit).matches(Dispatcher(jobs, scheduler), checked_progress(progress))


class BatchResult(NamedTuple):
    """What came of one range of seeds, up to the limit or the first error."""

    done: range
    matches: list[Match]
    seconds: float
    failure: Failure | None


class SeedSearch:
    def __init__(self, scope: Scope, where: Where | Iterable[Where], limit: int | None = None) -> None:
        self.seeds = scope.seeds
        self.limit = SEED_COUNT if limit is None else number_between("limit", limit, 1, SEED_COUNT)
        self.query = Query(scope, where)
        self._stint = 1

    def matches(self, dispatcher: Dispatcher, progress: Progress | None) -> Generator[Match, None, None]:
        if self.query.is_hopeless:
            return
        wanted = self.limit
        with closing(dispatcher.map(self._sift, self._stints())) as hauls:
            for haul in hauls:
                yield from haul.matches[:wanted]
                wanted -= len(haul.matches)
                if wanted <= 0:
                    return
                if progress:
                    progress(haul.done.stop - self.seeds.start)
                if haul.failure:
                    raise haul.failure.error
                fitting = int(len(haul.done) * STINT_SECONDS / max(haul.seconds, 1e-6))
                self._stint = max(min(fitting, FASTEST_GROWTH * self._stint), 1)

    def _stints(self) -> Iterator[range]:
        left = self.seeds
        while left:
            stint, left = left[: self._stint], left[self._stint :]
            yield stint

    def _sift(self, seeds: range) -> BatchResult:
        """An error is carried, not raised, so that the matches before it do not depend on the ranges."""
        started = time.perf_counter()
        matches, failure, stop = [], None, seeds.start
        for seed in seeds:
            try:
                match = self.query.match(seed)
            except Exception as error:
                failure = Failure(_at_seed(error, seed))
                break
            stop = seed + 1
            if match:
                matches.append(match)
                if len(matches) == self.limit:
                    break
        return BatchResult(range(seeds.start, stop), matches, time.perf_counter() - started, failure)


def _at_seed(error: Exception, seed: int) -> Exception:
    if isinstance(error, UndercroftError):
        return UndercroftError(f"Seed {seed_code(seed)}: {error}")
    error.add_note(f"This was while searching the seed {seed_code(seed)}.")
    return error
