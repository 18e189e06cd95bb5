"""What is foreseen of a level must be what it turns out to be."""

import pytest

import undercroft as uc
from undercroft.batch.searching.lazy_level import DepthFacts, LazyLevel
from undercroft.games import STARTER_FOLDER
from undercroft.packs.recipe import Recipe
from undercroft.styles import STYLES, style_named


@pytest.mark.parametrize(
    ("style", "options"),
    [
        ("caves", {}),
        ("caves", {"history": uc.History(hidden_door=True, gold_door=True, start=5)}),
        ("caves", {"force": ["black_market", "city_of_gold", "idol"], "forbid": ["dark"]}),
        ("caves", {"force": ["sacrifice_pit", "yeti_lair"], "size": (2, 2)}),
        ("dungeon", {"history": uc.History(imp_quest=True, rose=True, remains=7)}),
        ("dungeon", {"force": ["secrets"], "size": 12}),
        ("dungeon", {"branch": 1}),
        ("dungeon", {"pack": STARTER_FOLDER}),
    ],
)
def test_no_forecast_is_wrong(style, options):
    recipe = Recipe(style_named(style), **options)
    rooms_foreseen = 0
    for depth in recipe.run(0).depths:
        facts = DepthFacts(recipe, depth)
        for seed in range(5):
            run = recipe.run(seed)
            level, planned = run.level(depth), LazyLevel(facts, run)
            for feature in STYLES[style].features:
                forecasts = {LazyLevel(facts).has_feature(feature), planned.has_feature(feature)}
                assert forecasts <= {None, feature in level.features}
            kinds = [room.kind for room in level.rooms]
            for kind in facts.planned_rooms:
                assert planned.count_rooms(kind) == kinds.count(kind)
                rooms_foreseen += kinds.count(kind)
            assert not any(planned.is_sure_to_lack(frozenset([entity.kind])) for entity in level.entities)
    assert bool(rooms_foreseen) == (style == "dungeon" and "branch" not in options)
