"""Means and spreads of the measures of many levels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import sqrt
from typing import NamedTuple

from undercroft.batch.analysis import Analysis
from undercroft.model.level import Level


class Spread(NamedTuple):
    mean: float
    sd: float


class Summary:
    """The running totals of one group of levels."""

    def __init__(self) -> None:
        self.levels = 0
        self.features: Counter[str] = Counter()
        #: By measure: how many levels have it, its sum, and the sum of its squares.
        self._totals: defaultdict[str, list[float]] = defaultdict(lambda: [0, 0, 0])

    def add(self, level: Level, metrics: Mapping[str, float]) -> None:
        self.levels += 1
        self.features.update(level.features)
        for name, value in metrics.items():
            totals = self._totals[name]
            totals[0] += 1
            totals[1] += value
            totals[2] += value * value

    def spreads(self) -> dict[str, Spread]:
        spreads = {}
        for name, (count, total, squares) in self._totals.items():
            mean = total / count
            spreads[name] = Spread(mean, sqrt(max(squares / count - mean * mean, 0)))
        return spreads


def summarise(levels: Iterable[Level], analysis: Analysis) -> dict[str, Summary]:
    """A summary for each group that the levels fall in, such as an area."""
    groups: defaultdict[str, Summary] = defaultdict(Summary)
    inherited = analysis.recipe.pack.inherited_kinds(analysis.recipe.style.name)
    # A style's own measures count only the kinds that it knows.
    own = {name: f"{kind.category}.{name}" for name, kind in analysis.kinds.items() if name not in inherited}
    for level in levels:
        counts = Counter(entity.kind for entity in level.entities)
        metrics = analysis.metrics(level) | {measure: counts[name] for name, measure in own.items()}
        groups[analysis.group(level)].add(level, metrics)
    return dict(groups)
