import json
from collections import defaultdict
from statistics import fmean

import pytest

import undercroft as uc
from tests.games.caves.generate.levels import RUNS, forced, path, run_of
from undercroft.games.caves.metrics import group, metrics

RARE = ("flooded", "graveyard", "black_market", "yeti_lair", "city_of_gold")


@pytest.fixture(scope="module")
def census(samples):
    return json.loads((samples.parent / "reference" / "caves-census.json").read_text())


def means_in(table):
    for name, value in table.items():
        if isinstance(value, dict) and "mean" in value:
            yield name, value
        elif isinstance(value, dict):
            yield from ((f"{name}.{inner}", mean) for inner, mean in means_in(value))


def test_a_level_is_measured_by_what_it_holds():
    level = uc.generate("caves", 1, 6, force="flooded", forbid=["dark", "graveyard"])
    found = metrics(level)
    assert group(level) == "jungle_flooded"
    assert found["solid_fraction"] == pytest.approx(level.mask("solid")[1:-1, 1:-1].mean())
    assert found["tiles.water"] == level.mask("liquid").sum()
    assert found["path_rooms"] == len(path(level))
    assert (found["monsters.megamouth"], found["monsters.snake"], found["share.moai"]) == (1, 0, 0)


def test_a_mix_of_two_groups_is_in_neither():
    assert group(forced("dark", "flooded", "graveyard")[0]) == "jungle_dark+jungle_flooded+jungle_graveyard"


def test_nearly_all_means_lie_within_half_a_deviation_of_the_census(census):
    groups = defaultdict(list)
    levels = [level for seed in range(RUNS) for level in run_of(seed)]
    for level in levels + [level for feature in RARE for level in forced(feature, count=100)]:
        groups[group(level)].append(metrics(level))
    close = {
        (name, metric): abs(fmean(m[metric] for m in groups[name] if metric in m) - figure["mean"])
        <= figure["sd"] / 2
        for name, table in census["areas"].items()
        for metric, figure in means_in(table)
    }
    assert len(close) > 400
    assert fmean(close.values()) >= 0.95, [key for key, near in close.items() if not near]


def test_each_levels_share_of_shops_and_special_levels_is_the_censuss(census):
    for depth, shares in census["share_by_level"].items():
        found = [metrics(level) | dict.fromkeys(level.features, 1) for level in depth_of_runs(int(depth))]
        for name, share in shares.items():
            ours = fmean(level.get(f"share.{name}", level.get(name, 0)) for level in found)
            assert ours == pytest.approx(share, abs=0.09), (depth, name)


def depth_of_runs(depth):
    return [run_of(seed)[depth - 1] for seed in range(RUNS)]
