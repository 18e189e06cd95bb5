"""`undercroft dataset`: many levels with their solutions, as Parquet files."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from undercroft.cli import options
from undercroft.cli.progress import JobsOption, Meter, SchedulerOption
from undercroft.model.errors import UndercroftError, printable


def dataset(
    style: options.StyleArgument,
    seeds: options.SeedsOption,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="The folder to write.")],
    depth: Annotated[str | None, typer.Option("--depth", metavar="N|A-B", help="Else whole runs.")] = None,
    test_percent: Annotated[
        int | None, typer.Option("--test-percent", metavar="N", help="Seeds in the test split. Else 10.")
    ] = None,
    shard_levels: Annotated[
        int | None, typer.Option("--shard-levels", metavar="N", help="Levels in a shard. Else 2048.")
    ] = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    branch: options.BranchOption = 0,
    force: options.ForceOption = None,
    forbid: options.ForbidOption = None,
    challenge: options.ChallengeOption = None,
    history: options.HistoryOption = None,
    pack: options.PackOption = None,
    size: options.SizeOption = None,
) -> None:
    """Write levels and their solutions as Parquet. If it is cut short, the same command resumes."""
    from undercroft.batch.datasets.writing import SHARD_LEVELS, TEST_PERCENT, Writer
    from undercroft.batch.scope import Scope
    from undercroft.batch.workers.dispatch import Dispatcher

    recipe = options.recipe_from(style, branch, force, forbid, challenge, history, pack, size)
    numbers = options.seed_range(seeds)
    writer = Writer(
        Scope(recipe, numbers, None if depth is None else options.number_range("--depth", depth)),
        output,
        TEST_PERCENT if test_percent is None else test_percent,
        SHARD_LEVELS if shard_levels is None else shard_levels,
    )
    meter = Meter(len(numbers))
    begun = False

    def progress(done: int) -> None:
        nonlocal begun
        if not begun and done:
            meter.inherit(done)
            print(f"Resuming: {done:,} of {len(numbers):,} seeds are there already.", file=sys.stderr)
        begun = True
        meter(done)

    try:
        with meter:
            rows = writer.write(Dispatcher(jobs, scheduler), progress)
    except (KeyboardInterrupt, UndercroftError):
        if begun:
            print("Stopped. Every finished shard is kept, and the same command resumes.", file=sys.stderr)
        raise
    splits = ", ".join(f"{count:,} {split}" for split, count in rows.items())
    print(f"{printable(str(output))}: {sum(rows.values()):,} levels ({splits})")


def register(app: typer.Typer) -> None:
    app.command()(dataset)
