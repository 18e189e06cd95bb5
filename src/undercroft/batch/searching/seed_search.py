"""Going through a range of seeds for those that match."""

import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import Final, NamedTuple

from undercroft.batch.scope import Progress, Scope
from undercroft.batch.searching.query import Match, Query, Where
from undercroft.batch.workers.dispatch import Dispatcher
from undercroft.batch.workers.serialise import Failure
from undercroft.model.errors import UndercroftError
from undercroft.model.options import number_between
from undercroft.model.seeds import SEED_COUNT, seed_code

DEFAULT_SEEDS: Final = range(1_000_000)
#: How long a range of seeds should take a worker. It bears on speed only, never on what is found.
BATCH_SECONDS: Final = 0.2
FASTEST_GROWTH: Final = 4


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
        self._batch_size = 1

    def matches(self, dispatcher: Dispatcher, progress: Progress) -> Generator[Match, None, None]:
        if self.query.is_hopeless:
            return
        wanted = self.limit
        with closing(dispatcher.map(self._search, self._batches())) as results:
            for result in results:
                yield from result.matches[:wanted]
                wanted -= len(result.matches)
                if wanted <= 0:
                    return
                progress(result.done.stop - self.seeds.start)
                if result.failure:
                    raise result.failure.error
                fitting = int(len(result.done) * BATCH_SECONDS / max(result.seconds, 1e-6))
                self._batch_size = max(min(fitting, FASTEST_GROWTH * self._batch_size), 1)

    def _batches(self) -> Iterator[range]:
        left = self.seeds
        while left:
            batch, left = left[: self._batch_size], left[self._batch_size :]
            yield batch

    def _search(self, seeds: range) -> BatchResult:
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
