"""The public functions of `undercroft.batch`. Only these take a style by its name."""

import os
from collections.abc import Generator, Iterable, Iterator
from typing import Any

from undercroft.batch.datasets.reading import read_examples
from undercroft.batch.datasets.rows import Example
from undercroft.batch.datasets.writing import SHARD_LEVELS, TEST_PERCENT, Writer
from undercroft.batch.scope import Progress, Scope, checked_progress
from undercroft.batch.searching.query import Match, Where
from undercroft.batch.searching.seed_search import DEFAULT_SEEDS, SeedSearch
from undercroft.batch.workers.dispatch import Dispatcher
from undercroft.packs.recipe import Recipe
from undercroft.styles import style_named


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


def write_dataset(
    style: str,
    seeds: range,
    folder: str | os.PathLike[str],
    *,
    depth: int | range | None = None,
    monsters: bool = False,
    rated: bool = False,
    test_percent: int = TEST_PERCENT,
    shard_levels: int = SHARD_LEVELS,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> dict[str, int]:
    """Write the levels of some seeds, with their proofs, and return how many there are in each split.

    If the work is cut short, the same call carries on from the last whole shard.

    Args:
        style: "dungeon" or "caves".
        seeds: Each gives a row for every level of its run.
        folder: Where the manifest and the Parquet files go.
        depth: Keep only this depth, or this range of them.
        monsters: Store live proofs: those of `prove(level, monsters=True)`.
        rated: Fill the column "difficulty" with each level's score, as the option `difficulty` does too.
        test_percent: The share of seeds in the "test" split. The rest are in "train".
        shard_levels: About how many levels are in a shard, and so in memory.
        jobs: How many processes to use, or None for one a core. The rows are the same for any number.
        scheduler: The address of a Dask scheduler, to use its workers in place of local processes.
        progress: Called with the number of seeds done: first those that were there already, then as it goes.
        options: Those of `generate`, such as `pack` and `history`.
    """
    scope = Scope(Recipe(style_named(style), **options), seeds, depth)
    return Writer(scope, folder, test_percent, shard_levels, monsters, rated).write(
        Dispatcher(jobs, scheduler), checked_progress(progress)
    )


def load_dataset(
    folder: str | os.PathLike[str], split: str | None = None, *, partial: bool = False
) -> Iterator[Example]:
    """A data set's levels and their proofs' inputs, by seed and then depth, read as they are asked for.

    Neither the generator nor the pack that made them is needed.

    Args:
        folder: What `write_dataset` wrote.
        split: "train" or "test". By default, both.
        partial: Read as much as there is of a data set that is not finished.
    """
    return read_examples(folder, split, partial, style_named)
