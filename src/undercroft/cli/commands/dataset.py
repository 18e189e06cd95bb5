"""`undercroft dataset`: many levels with their solutions, as Parquet files."""

import sys
from pathlib import Path
from typing import Any

import click

from undercroft.cli import options
from undercroft.cli.progress import Meter
from undercroft.model.errors import UndercroftError, counted, printable


@click.command()
@click.argument("style")
@click.option("--seeds", required=True, metavar="A-B", help="Both ends included.")
@click.option("-o", "--output", required=True, type=options.PATH, metavar="DIR", help="The folder to write.")
@options.depths
@click.option("--monsters", is_flag=True, help="Store proofs of caves with everything alive.")
@click.option("--rated", is_flag=True, help="Store each level's difficulty.")
@click.option("--test-percent", type=int, metavar="N", help="Seeds in the test split. Else 10.")
@click.option("--shard-levels", type=int, metavar="N", help="Levels in a shard. Else 2048.")
@options.jobs
@options.scheduler
@options.level_flags
def dataset(style: str, seeds: str, output: Path, depth: str | None, **flags: Any) -> None:
    """Write levels and their solutions as Parquet.

    STYLE is dungeon or caves. If it is cut short, the same command resumes.
    """
    from undercroft.batch import write_dataset

    given = {name: value for name, value in options.options_from(flags).items() if value is not None}
    # Left out, the jobs are one a core here and one in the function.
    given |= {"depth": options.depth_range(depth), "jobs": flags["jobs"]}
    numbers = options.seed_range(seeds)
    meter = Meter(len(numbers))
    begun = False

    def progress(done: int) -> None:
        nonlocal begun
        if not begun and done:
            meter.inherit(done)
            print(f"Resuming: {done:,} of {counted(len(numbers), 'seed')} done already.", file=sys.stderr)
        begun = True
        meter(done)

    try:
        with meter:
            rows = write_dataset(style, numbers, output, progress=progress, **given)
    except (KeyboardInterrupt, UndercroftError):
        if begun:
            print("Stopped. Every finished shard is kept, and the same command resumes.", file=sys.stderr)
        raise
    splits = ", ".join(f"{count:,} {split}" for split, count in rows.items())
    print(f"{printable(str(output))}: {counted(sum(rows.values()), 'level')} ({splits})")
