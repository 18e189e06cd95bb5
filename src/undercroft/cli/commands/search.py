"""`undercroft search`: the seeds whose runs meet some conditions."""

import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, Final

import click

from undercroft.cli import options
from undercroft.cli.progress import Meter
from undercroft.model.errors import UndercroftError, counted
from undercroft.model.seeds import parse_seed

#: How many matches to show when no seeds are named.
DEFAULT_LIMIT: Final = 10


@click.command()
@click.argument("style")
@click.option(
    "--where",
    required=True,
    multiple=True,
    metavar="EXPR",
    help="What must hold on some level of the run. Repeatable.",
)
@click.option("--seeds", metavar="A-B", help="Both ends included. Else the first million.")
@click.option("--limit", type=int, metavar="N", help=f"Stop at N. Else {DEFAULT_LIMIT}, or all in --seeds.")
@options.depths
@options.jobs
@options.scheduler
@options.level_flags
def search(
    style: str,
    where: tuple[str, ...],
    seeds: str | None,
    limit: int | None,
    depth: str | None,
    jobs: int | None,
    scheduler: str | None,
    **flags: Any,
) -> None:
    """Find seeds whose runs meet some conditions.

    STYLE is dungeon or caves. Prints a seed a line, with the depth at which each condition holds.

    \b
    undercroft search caves --where "dark and flooded and graveyard"
    undercroft search caves --where "area == mines and count(snake) >= 8"
    undercroft search dungeon --where "wand+2 and depth <= 4" --where library
    """
    from undercroft.batch.scope import Scope
    from undercroft.batch.searching.seed_search import DEFAULT_SEEDS, SeedSearch
    from undercroft.batch.workers.dispatch import Dispatcher

    recipe = options.recipe_from(style, **flags)
    numbers = DEFAULT_SEEDS if seeds is None else options.seed_range(seeds)
    scope = Scope(recipe, numbers, options.depth_range(depth))
    limit = DEFAULT_LIMIT if limit is None and seeds is None else limit
    hunt, dispatcher = SeedSearch(scope, where, limit), Dispatcher(jobs, scheduler)
    meter = Meter(len(numbers))
    found = 0

    def report() -> None:
        matches = counted(found, "match", "matches")
        summary = f"{matches} in {counted(meter.done, 'seed')}, in {meter.seconds:.1f} s."
        if left := numbers[meter.done :]:
            wanted = f" --limit {limit - found or limit}" if limit else ""
            summary += f" To resume: --seeds {left[0]}-{left[-1]}{wanted}"
        print(summary, file=sys.stderr)

    try:
        with meter, closing(hunt.matches(dispatcher, meter)) as matches:
            for match in matches:
                # The place to resume must lie just past the last match that was printed.
                with _ctrl_c_held():
                    meter.print_result(str(match))
                    found += 1
                    meter.done = parse_seed(match.seed) + 1 - numbers.start
    except (KeyboardInterrupt, UndercroftError) as stop:
        if meter.done or isinstance(stop, KeyboardInterrupt):
            report()
        raise
    if not hunt.query.is_hopeless:
        report()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """One press takes effect when the block ends. A second does at once, in case the output is stuck."""
    held = False

    def hold(number: int, frame: object) -> None:
        nonlocal held
        held = True
        signal.signal(signal.SIGINT, usual)

    usual = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, hold)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if held:
        signal.raise_signal(signal.SIGINT)
