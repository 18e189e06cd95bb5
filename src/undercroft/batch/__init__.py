"""Work over many seeds: statistics, search and data sets."""

from typing import TYPE_CHECKING

from undercroft._lazy import lazy_names

__all__ = ["Example", "Match", "load_dataset", "search", "write_dataset"]

if TYPE_CHECKING:
    from undercroft.batch.datasets.reading import load_dataset
    from undercroft.batch.datasets.rows import Example
    from undercroft.batch.datasets.writing import write_dataset
    from undercroft.batch.searching.query import Match
    from undercroft.batch.searching.seed_search import search
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "Example": "batch.datasets.rows",
            "Match": "batch.searching.query",
            "load_dataset": "batch.datasets.reading",
            "search": "batch.searching.seed_search",
            "write_dataset": "batch.datasets.writing",
        },
    )
