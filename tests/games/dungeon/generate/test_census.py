"""The floors' statistics against those measured on Shattered Pixel Dungeon 3.3.6."""

import json
from math import sqrt
from statistics import mean

import undercroft as uc
from undercroft.batch.analysis import analysis_of
from undercroft.batch.stats import summarise
from undercroft.games.dungeon.style import DUNGEON
from undercroft.packs.recipe import Recipe


def test_the_means_are_within_three_tenths_of_a_standard_deviation(samples):
    census = json.loads((samples.parent / "reference/dungeon-census.json").read_text())["depths"]
    groups = summarise(
        (floor for seed in range(250) for floor in uc.generate_run("dungeon", seed)),
        analysis_of(Recipe(DUNGEON)),
    )
    gaps = {}
    for number, area in enumerate(("sewers", "prison", "caves", "city", "halls")):
        depths = [census[str(5 * number + place)] for place in range(1, 5)]
        for name, ours in groups[area].spreads().items():
            gap = abs(ours.mean - mean(depth[name][0] for depth in depths))
            gaps[area, name] = gap and gap / sqrt(mean(depth[name][1] ** 2 for depth in depths))
    assert len(gaps) == 120
    assert {key: gap for key, gap in gaps.items() if gap > 0.3} == {}
