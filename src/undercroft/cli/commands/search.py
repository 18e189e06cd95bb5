"""`undercroft search`: the seeds whose runs meet some conditions."""

import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Annotated, Final

import typer

from undercroft.cli import options
from undercroft.cli.progress import JobsOption, Meter, SchedulerOption
from undercroft.model.errors import UndercroftError
from undercroft.model.seeds import parse_seed

#: How many matches to show when no seeds are named.
DEFAULT_LIMIT: Final = 10


def search(
    style: options.StyleArgument,
    where: Annotated[
        list[str],
        typer.Option("--where", metavar="EXPR", help="What must hold on some level of the run. Repeatable."),
    ],
    seeds: Annotated[
        str | None, typer.Option("--seeds", metavar="A-B", help="Both ends included. Else the first million.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option("--limit", metavar="N", help=f"Stop at N. Else {DEFAULT_LIMIT}, or all in --seeds."),
    ] = None,
    depth: Annotated[str | None, typer.Option("--depth", metavar="N|A-B", help="Else whole runs.")] = None,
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
    """Find seeds. Prints one a line, with the depth at which each condition holds.

    undercroft search caves --where "dark and flooded and graveyard"
    undercroft search caves --where "area == mines and count(snake) >= 8"
    undercroft search dungeon --where "wand+2 and depth <= 4" --where library
    """
    from undercroft.batch.scope import Scope
    from undercroft.batch.searching.hunt import DEFAULT_SEEDS, Hunt
    from undercroft.batch.workers.dispatch import Dispatcher

    recipe = options.recipe_from(style, branch, force, forbid, challenge, history, pack, size)
    numbers = DEFAULT_SEEDS if seeds is None else options.seed_range(seeds)
    scope = Scope(recipe, numbers, None if depth is None else options.number_range("--depth", depth))
    limit = DEFAULT_LIMIT if limit is None and seeds is None else limit
    hunt, dispatcher = Hunt(scope, where, limit), Dispatcher(jobs, scheduler)
    meter = Meter(len(numbers))
    found = 0

    def report() -> None:
        matches = f"{found:,} {'match' if found == 1 else 'matches'}"
        summary = f"{matches} in {meter.done:,} seeds, in {meter.seconds:.1f} s."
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


def register(app: typer.Typer) -> None:
    app.command()(search)
