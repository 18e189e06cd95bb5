"""The built-in games' quotas, forced rooms, goal and exclusions are data, which a pack can change or join."""

from collections import Counter

import pytest

import undercroft as uc
from tests.packs.packs import MANIFEST, problems_in, write_pack
from undercroft.styles import STYLES

AREAS = "dungeon/areas.toml"


def sewers(seed, pack=None, **options):
    return [uc.generate("dungeon", seed, depth=depth, pack=pack, **options) for depth in (1, 2, 3, 4)]


def counts(floors, kind):
    return [Counter(it.kind for it in (*floor.entities, *floor.rooms))[kind] for floor in floors]


def test_a_pack_takes_back_the_built_in_quotas_rooms_and_goal(tmp_path):
    text = "[every_area]\nlate_rooms = []\ngoal_items = []\nquotas = { scroll_upgrade = 0 }"
    floors = sewers(1, write_pack(tmp_path, {AREAS: text}))
    assert counts(floors, "laboratory") == counts(floors, "scroll_upgrade") == [0] * 4
    assert sum(counts(floors, "potion_strength")) == 2
    assert floors[0].rules.goal_items == ()


@pytest.mark.parametrize(
    ("quota", "holds"),
    [
        ("6", lambda shares: sorted(shares) == [1, 1, 2, 2]),
        ('{ count = 6, spread = "apart" }', lambda shares: shares == [1] * 4),
        ('{ count = 2, spread = "stretches" }', lambda shares: sum(shares[:2]) == sum(shares[2:]) == 1),
        ('{ count = 8, spread = "stretches" }', lambda shares: shares == [2] * 4),
        ('{ count = 6, halved_by = "darkness" }', lambda shares: sum(shares) == 3),
    ],
)
def test_an_areas_quota_is_spread_as_it_says_beside_the_built_in_ones(tmp_path, quota, holds):
    pack = uc.load_pack(write_pack(tmp_path, {AREAS: f"areas.sewers.quotas.ankh = {quota}"}))
    for seed in range(4):
        floors = sewers(seed, pack, challenges="darkness")
        assert holds(counts(floors, "ankh"))
        assert counts(floors, "scroll_upgrade") == counts(sewers(seed), "scroll_upgrade")


def test_files_that_were_replaced_before_they_held_these_keep_them(tmp_path):
    areas = (STYLES["dungeon"].data / "areas.toml").read_text("utf-8")
    files = {
        "pack.toml": MANIFEST + f'replaces = ["{AREAS}", "caves/features.toml"]',
        AREAS: areas[: areas.index("[every_area]")] + areas[areas.index("[areas.sewers]") :],
        "caves/features.toml": 'black_market.jungle = "always"\ndark.jungle = "always"',
    }
    pack = uc.load_pack(write_pack(tmp_path, files))
    for own, usual in zip(sewers(1, pack), sewers(1), strict=True):
        assert (own.cells, own.entities, own.rules) == (usual.cells, usual.entities, usual.rules)
    with pytest.raises(uc.UndercroftError, match="always lit"):
        uc.generate("caves", 1, depth=6, pack=pack, force=["black_market", "dark"])


@pytest.mark.parametrize(
    ("style", "depth", "rivals"),
    [("caves", 14, ["dark", "shop", "altar", "idol"]), ("dungeon", 2, ["dark", "water", "grass", "large"])],
)
def test_a_packs_feature_may_exclude_built_in_ones(tmp_path, style, depth, rivals):
    text = 'misty.chance = "1/2"\n' + "".join(f'misty.excludes.{it} = "it is too damp"\n' for it in rivals)
    pack = uc.load_pack(write_pack(tmp_path, {f"{style}/features.toml": text}))
    rolled = [set(uc.generate(style, seed, depth=depth, pack=pack).features) for seed in range(30)]
    assert {("misty" in it, not it.isdisjoint(rivals)) for it in rolled} == {(1, 0), (0, 1), (0, 0)}
    for seed in range(15):
        forced = uc.generate(style, seed, depth=depth, pack=pack, force="misty").features
        assert "misty" in forced and set(forced).isdisjoint(rivals)
    assert "misty" not in uc.generate(style, 1, depth=depth, pack=pack, force="dark").features
    with pytest.raises(uc.UndercroftError, match="too damp"):
        uc.generate(style, 1, depth=depth, pack=pack, force=["dark", "misty"])


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        (AREAS, 'every_area.supplies = ["pie"]', "every_area.supplies: "),
        (AREAS, "every_area.quotas.pie = 1", "every_area.quotas.pie: "),
        (AREAS, "every_area.suplies = []", "'supplies'"),
        (AREAS, "every_area = 3", "a table"),
        (AREAS, 'every_area.quotas.ankh = { spread = "even" }', "count: this key is missing"),
        (AREAS, 'areas.city.quotas.ankh = { count = 1, halved_by = "fog" }', "'fog'"),
        (AREAS, 'areas.city.late_rooms = ["attic"]', "'attic'"),
        (AREAS, 'areas.city.goal_items = ["rat"]', "'rat'"),
        ("caves/features.toml", 'dark.excludes = ["shop"]', "are fixed"),
    ],
)
def test_a_mistake_is_reported_once_where_it_is_written(tmp_path, file, text, said):
    [problem] = problems_in(tmp_path, {file: text})
    assert problem.startswith(f"{file}:1:") and said in problem
