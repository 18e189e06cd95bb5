"""Work over many seeds: statistics, search and data sets."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Example", "Match", "load_dataset", "search", "write_dataset"]

if TYPE_CHECKING:
    from undercroft.batch.datasets.reading import load_dataset
    from undercroft.batch.datasets.rows import Example
    from undercroft.batch.datasets.writing import write_dataset
    from undercroft.batch.searching.hunt import search
    from undercroft.batch.searching.query import Match
else:
    # Imported on first use, so that none of them pays for another's start-up.
    _HOMES = {
        "Example": "datasets.rows",
        "Match": "searching.query",
        "load_dataset": "datasets.reading",
        "search": "searching.hunt",
        "write_dataset": "datasets.writing",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
