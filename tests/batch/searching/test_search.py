import operator
import threading
from contextlib import contextmanager
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import undercroft as uc
from tests.batch.searching.scenes import level_of
from undercroft.batch import search
from undercroft.games.caves.generate.run import CaveRun
from undercroft.games.dungeon.generate.run import DungeonRun
from undercroft.model.seeds import parse_seed, seed_code
from undercroft.packs.recipe import Recipe
from undercroft.styles import style_named

SEEDS = range(3, 15)
DEPTHS = range(2, 10)

pytestmark = pytest.mark.filterwarnings("ignore:No level can meet")


# Each random condition is its text, and a function that gives every set of items with which it holds.


def fact(text, test):
    return text, lambda level: [()] if test(level) else []


def item(text, prefix, test=lambda properties: True):
    return text, lambda level: [
        ((level.depth, index),)
        for index, entity in enumerate(level.entities)
        if entity.kind.startswith(prefix) and test(entity.properties)
    ]


def both(first, second):
    return f"({first[0]}) and ({second[0]})", lambda level: [
        one + other for one in first[1](level) for other in second[1](level)
    ]


def either(first, second):
    return f"{first[0]} or {second[0]}", lambda level: first[1](level) + second[1](level)


def negation(part):
    return fact(f"not ({part[0]})", lambda level: not part[1](level))


def features(*names):
    return [fact(name, lambda level, name=name: name in level.features) for name in names]


def rooms(*names):
    return [
        fact(f"room({name})", lambda level, name=name: any(name in (r.kind, r.role) for r in level.rooms))
        for name in names
    ]


def counted(kind, sign, compare, number):
    return fact(
        f"count({kind}) {sign} {number}",
        lambda level: compare(sum(entity.kind == kind for entity in level.entities), number),
    )


ANYWHERE = [
    fact("depth <= 3", lambda level: level.depth <= 3),
    fact("depth == 7", lambda level: level.depth == 7),
    fact("monsters > 12", lambda level: sum(e.category == "monster" for e in level.entities) > 12),
]
ATOMS = {
    "caves": [
        *ANYWHERE,
        *features("dark", "flooded", "graveyard", "snake_pit", "shop", "altar", "moai", "black_market"),
        *rooms("lake", "idol"),
        fact("jungle", lambda level: level.area == "jungle"),
        counted("bat", ">", operator.gt, 3),
        item("udjat_eye", "udjat_eye"),
        item("diamond", "diamond"),
        item("bomb_box", "bomb_box"),
        item("bomb_box(price > 0)", "bomb_box", lambda properties: "price" in properties),
    ],
    "dungeon": [
        *ANYWHERE,
        *features("dark", "large", "water"),
        *rooms("library", "crypt", "secret", "pipe"),
        fact("area == prison", lambda level: level.area == "prison"),
        counted("artifact_horn", "<", operator.lt, 1),
        item("artifact", "artifact_"),
        item("wand", "wand_", lambda properties: "level" in properties),
        item("wand+1", "wand_", lambda properties: properties.get("level", 0) >= 1),
        item("wand(cursed)", "wand_", lambda properties: properties.get("cursed")),
        item("ring", "ring_"),
    ],
}


@st.composite
def queries(draw):
    style = draw(st.sampled_from(sorted(ATOMS)))
    conditions = st.recursive(
        st.sampled_from(ATOMS[style]),
        lambda parts: (
            st.builds(both, parts, parts) | st.builds(either, parts, parts) | st.builds(negation, parts)
        ),
        max_leaves=4,
    )
    return style, draw(st.lists(conditions, min_size=1, max_size=3)), draw(st.none() | st.integers(1, 5))


def brute_force(style, conditions):
    for seed in SEEDS:
        levels = [level_of(style, seed, depth) for depth in DEPTHS]
        choices = [{items for level in levels for items in ways(level)} for _, ways in conditions]
        if any(len(set(items := sum(choice, ()))) == len(items) for choice in product(*choices)):
            yield seed_code(seed)


def agrees_with_brute_force(query, jobs):
    style, conditions, limit = query
    where = [text for text, _ in conditions]
    matches = list(search(style, where, seeds=SEEDS, depth=DEPTHS, limit=limit, jobs=jobs))
    assert [match.seed for match in matches] == list(brute_force(style, conditions))[:limit]
    for match in matches:
        for (_, ways), depth, items in zip(conditions, match.depths, match.items, strict=True):
            level = level_of(style, parse_seed(match.seed), depth)
            assert items in [tuple(level.entities[index] for _, index in way) for way in ways(level)]
    return matches


@contextmanager
def remembered_levels():
    """The hundreds of queries below would otherwise build the same few levels again and again."""
    with pytest.MonkeyPatch.context() as patch:
        for run, style in ((CaveRun, "caves"), (DungeonRun, "dungeon")):
            build = cache(
                lambda seed, depth, level=run.level, style=style: level(
                    Recipe(style_named(style)).run(seed), depth
                )
            )
            patch.setattr(run, "level", lambda self, depth, build=build: build(self.seed, depth))
        yield


def test_matches_are_those_of_brute_force():
    @settings(max_examples=120)
    @given(queries())
    def check(query):
        agrees_with_brute_force(query, jobs=1)

    with remembered_levels():
        for style, atoms in ATOMS.items():
            for atom in atoms:
                agrees_with_brute_force((style, [atom, atom], None), jobs=1)
        check()


@settings(max_examples=4)
@given(queries(), st.integers(2, 3))
def test_matches_are_the_same_for_any_number_of_jobs(query, jobs):
    assert agrees_with_brute_force(query, jobs) == agrees_with_brute_force(query, jobs=1)


@pytest.fixture
def built(monkeypatch):
    """Every level that is built from now on."""
    levels = []
    for run in (CaveRun, DungeonRun):
        monkeypatch.setattr(
            run, "level", lambda self, depth, level=run.level: levels.append(level(self, depth)) or levels[-1]
        )
    return levels


@pytest.mark.parametrize(
    ("style", "where"),
    [("caves", "dark and flooded and graveyard"), ("dungeon", "large and library and not crypt and sewers")],
)
def test_a_query_that_the_plan_answers_builds_nothing(built, style, where):
    assert len(list(search(style, where, limit=3))) == 3
    assert built == []


def test_only_levels_that_could_still_match_are_built(built):
    matches = list(search("caves", ["flooded and count(piranha) > 5", "alien_ship"], seeds=range(300)))
    assert matches and all("flooded" in level.features for level in built)
    assert {level.seed for level in built} <= {
        m.seed for m in search("caves", "alien_ship", seeds=range(300))
    }


def test_an_artifact_is_looked_for_only_where_the_plan_deals_it(built):
    matches = list(search("dungeon", "artifact_horn", seeds=range(10)))
    assert [level.seed for level in built] == [match.seed for match in matches] != []


def test_two_requirements_never_share_an_item():
    def found(*where):
        return len(list(search("dungeon", where, seeds=range(1), depth=26)))

    assert found("amulet") == found("amulet", "count(amulet) == 1") == found("amulet", "amulet or halls") == 1
    assert found("amulet", "amulet") == found("amulet and amulet") == 0


def test_requirements_may_share_what_is_not_an_item():
    assert len(list(search("caves", ["olmec", "olmec and lair"], seeds=range(1), depth=16))) == 1


def test_a_match_says_where():
    [match] = search("dungeon", ["wand+2(cursed)", "dark"], limit=1)
    [wand], nothing = match.items
    first, second = match.depths
    assert wand in uc.generate("dungeon", match.seed, first).entities and nothing == ()
    assert second == next(f.depth for f in uc.generate_run("dungeon", match.seed) if "dark" in f.features)
    assert str(match) == (
        f"{match.seed}  depth {first}: cursed {wand.kind}+{wand.properties['level']} "
        f"at ({wand.x}, {wand.y}); depth {second}"
    )


def test_options_apply():
    history = uc.History(hidden_door=True)
    [match] = search("caves", "black_market", seeds=range(1), history=history)
    assert "black_market" in uc.generate("caves", 0, match.depths[0], history=history).features
    assert len(list(search("caves", "dark and width == 22", seeds=range(5), force="dark", size=(2, 3)))) == 5


def test_a_users_rooms_can_be_named_and_reach_workers():
    class Grotto(uc.Room):
        kind = "grotto"

        def paint(self, floor):
            floor.fill(self.inset(1), "floor")

    def has_grotto(seed):
        return "grotto" in [room.kind for room in uc.generate("dungeon", seed, 2, rooms=[Grotto]).rooms]

    matches = search("dungeon", "grotto", seeds=range(8), depth=2, rooms=iter([Grotto]), jobs=2)
    assert [parse_seed(match.seed) for match in matches] == list(filter(has_grotto, range(8))) != []


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_predicate_is_any_function_and_its_error_comes_after_the_earlier_matches(jobs):
    def is_even(level):
        print("This must not disturb a worker's answers.")
        return 1 / (parse_seed(level.seed) - 5) and parse_seed(level.seed) % 2 == 0

    found = []
    with pytest.raises(ZeroDivisionError) as caught:
        found.extend(match.seed for match in search("caves", is_even, seeds=range(9), depth=1, jobs=jobs))
    assert found == [seed_code(seed) for seed in (0, 2, 4)]
    assert seed_code(5) in caught.value.__notes__[0]


def test_a_predicate_that_cannot_travel_is_refused():
    lock = threading.Lock()
    with pytest.raises(uc.UndercroftError, match=r"cannot be sent .* jobs=1"):
        next(search("caves", lambda level: lock.locked(), jobs=2))


def test_progress_rises_to_the_number_of_seeds():
    reports = []
    list(search("caves", "dark", seeds=range(50, 400), progress=reports.append))
    assert reports == sorted(set(reports)) and len(reports) > 1 and reports[-1] == 350


@pytest.mark.parametrize(
    ("where", "words"), [("flooded and mines", "whatever the seed"), ("city_of_gold", "set gold_door")]
)
def test_a_condition_that_no_seed_can_meet_ends_at_once(where, words):
    with pytest.warns(UserWarning, match=words):
        assert list(search("caves", where, progress=pytest.fail)) == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"where": []}, "Give 1 to 32"),
        ({"where": 5}, "neither text nor a function"),
        ({"where": ["ruby"] * 17}, "17 item requirements"),
        ({"seeds": [1, 2]}, "not a rising range"),
        ({"seeds": range(-1, 5)}, "not a rising range"),
        ({"seeds": range(0, 9, 2)}, "not a rising range"),
        ({"depth": 17}, "no depth 17"),
        ({"depth": range(1, 10**30)}, "no depth"),
        ({"depth": range(0)}, "holds no depth"),
        ({"depth": 1, "force": "flooded"}, "Cannot force"),
        ({"limit": 0}, "limit cannot be 0"),
        ({"jobs": -1}, "jobs cannot be -1"),
        ({"scheduler": "a cluster"}, "not an address"),
        ({"forse": "dark"}, "Did you mean 'force'"),
    ],
)
def test_bad_arguments_are_refused_by_the_call_itself(arguments, words):
    with pytest.raises(uc.UndercroftError, match=words):
        search("caves", **{"where": "dark"} | arguments)
