"""`undercroft stats`: what the levels of many seeds are like."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from undercroft.cli import options
from undercroft.cli.progress import Meter
from undercroft.model.errors import printable
from undercroft.model.level import Level
from undercroft.model.run import levels_of

if TYPE_CHECKING:
    from undercroft.batch.stats import Summary

COLUMNS = 5


@click.command()
@click.argument("style")
@click.option("--seeds", metavar="A-B", default="1-100", help="Both ends included. Else 1-100.")
@options.depths
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of a table.")
@click.option("--format", type=click.Choice(["text", "json"]), help="json is the same as --json.")
@options.level_flags
def stats(style: str, seeds: str, depth: str | None, as_json: bool, format: str | None, **flags: Any) -> None:
    """Measure the levels of many seeds.

    STYLE is dungeon or caves. Prints the mean and standard deviation of each measure, by area.
    """
    from undercroft.batch.analysis import analysis_of
    from undercroft.batch.stats import summarise

    recipe = options.recipe_from(style, **flags)
    asked = options.depth_range(depth)
    numbers = options.seed_range(seeds)

    def levels() -> Iterator[Level]:
        with Meter(len(numbers)) as meter:
            for done, seed in enumerate(numbers, 1):
                run = recipe.run(seed)
                yield from levels_of(run, run.depths if asked is None else asked)
                meter(done)

    groups = summarise(levels(), analysis_of(recipe))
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
