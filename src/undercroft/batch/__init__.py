"""Work over many seeds: statistics, search and data sets."""

from typing import TYPE_CHECKING

from undercroft._lazy import lazy_names

__all__ = ["Example", "Match", "load_dataset", "search", "write_dataset"]

if TYPE_CHECKING:
    from undercroft.batch.datasets.rows import Example
    from undercroft.batch.front import load_dataset, search, write_dataset
    from undercroft.batch.searching.query import Match
else:
    __getattr__ = lazy_names(__name__, dict.fromkeys(__all__, "batch.front"))
