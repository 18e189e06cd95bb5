"""`undercroft stats`: what the levels of many seeds are like."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from undercroft import api
from undercroft.cli import options
from undercroft.model.errors import printable, unknown
from undercroft.model.level import Level

if TYPE_CHECKING:
    from undercroft.batch.stats import Summary

COLUMNS = 5


def stats(
    style: options.StyleArgument,
    seeds: options.SeedsOption = "1-100",
    depth: Annotated[str | None, typer.Option("--depth", metavar="N|A-B", help="Else whole runs.")] = None,
    branch: options.BranchOption = 0,
    force: options.ForceOption = None,
    forbid: options.ForbidOption = None,
    challenge: options.ChallengeOption = None,
    history: options.HistoryOption = None,
    pack: options.PackOption = None,
    size: options.SizeOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON in place of a table.")] = False,
    format: Annotated[str, typer.Option("--format", help="text or json.")] = "text",
) -> None:
    """Measure the levels of many seeds: the mean and standard deviation of each measure, by area."""
    from rich.console import Console
    from rich.progress import track

    from undercroft.batch.stats import summarise

    if format not in ("text", "json"):
        raise unknown("format", format, ("text", "json"))
    recipe = options.recipe_from(style, branch, force, forbid, challenge, history, pack, size)
    asked = None if depth is None else options.number_range("--depth", depth)
    numbers = options.seed_range(seeds)
    console = Console(stderr=True)

    def levels() -> Iterator[Level]:
        for seed in track(
            numbers, "Generating", console=console, transient=True, disable=not console.is_terminal
        ):
            run = recipe.run(seed)
            yield from api.levels_of(run, run.depths if asked is None else asked)

    groups = summarise(levels())
    if as_json or format == "json":
        report = {name: _as_dict(summary) for name, summary in groups.items()}
        print(json.dumps({"style": style, "runs": len(numbers), "groups": report}, indent=1))
        return
    # The plain areas first, then the special levels.
    names = sorted(groups, key=lambda name: "_" in name)
    tables = [
        _table({name: groups[name] for name in names[at : at + COLUMNS]})
        for at in range(0, len(names), COLUMNS)
    ]
    print("\n\n".join(tables))


def _as_dict(summary: "Summary") -> dict[str, object]:
    return {
        "levels": summary.levels,
        "features": {
            name: round(count / summary.levels, 4) for name, count in sorted(summary.features.items())
        },
        "metrics": {
            name: {"mean": round(mean, 4), "sd": round(sd, 4)}
            for name, (mean, sd) in summary.spreads().items()
        },
    }


def _table(groups: "dict[str, Summary]") -> str:
    """Measures down, groups across. A measure that is always zero is left out."""
    spreads = [summary.spreads() for summary in groups.values()]
    rows = [
        ["mean (sd)", *map(printable, groups)],
        ["levels", *(str(each.levels) for each in groups.values())],
    ]
    for name in dict.fromkeys(name for column in spreads for name, spread in column.items() if spread.mean):
        cells = [column.get(name) for column in spreads]
        rows.append(
            [name, *(f"{_figure(cell.mean)} ({_figure(cell.sd)})" if cell else "-" for cell in cells)]
        )
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        row[0].ljust(first) + "".join(map(str.rjust, row[1:], [w + 2 for w in widths])) for row in rows
    )


def _figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def register(app: typer.Typer) -> None:
    app.command()(stats)
