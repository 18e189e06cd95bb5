from contextlib import suppress

import pytest

import undercroft as uc
from fuzz.fuzz_search import TARGETS
from fuzz.target import reworded
from tests.batch.searching.scenes import holds, level_of, vocabulary
from undercroft.batch.searching.parser import MAX_NESTING, parse
from undercroft.batch.searching.tokens import MAX_LENGTH
from undercroft.model.parts import Entity, RoomBox


@pytest.fixture(scope="module")
def floor():
    """A dark floor of the prison, with a few things that are easy to count."""
    drawn = level_of("dungeon", 1, 7)
    water = bytes([drawn.tileset.id("water")])
    return drawn.__replace__(
        features=("dark",),
        cells=water * 3 + bytes(len(drawn.cells) - 3),
        rooms=(RoomBox("library", "special", 0, 0, 5, 5), RoomBox("ring", "standard", 4, 0, 5, 5)),
        entities=(
            Entity("rat", "monster", 1, 1),
            Entity("rat", "monster", 2, 1),
            Entity("guard", "monster", 3, 1),
            Entity("wand_frost", "item", 1, 2, {"level": 2, "cursed": True, "heap": "chest"}),
            Entity("wand_earth", "item", 2, 2, {"level": 0, "cursed": False, "heap": "for_sale", "price": 9}),
            Entity("gold", "item", 3, 2, {"quantity": 40, "heap": "loose"}),
        ),
    )


TRUE = """
dark | DARK | not large | not not dark | dark or large and water | not dark or dark | (dark)
depth == 7 | depth = 7 | depth != 8 | 6 < depth <= 7 | depth in 6-9 | depth in (1, 3-4, 7) | depth not in 1-6
prison | area == prison | area = "prison" | area != city | area in (sewers, prison) | area not in (city)
rat | monster | has(guard) | count(rat) == 2 | count(monster) > count(rat) | monsters == 3
count(crab) == 0 | wand | wand_frost | wand+2 | wand +1
wand(level) | wand(cursed) | wand(not cursed, price < 10) | wand(cursed == true)
wand+2(cursed and heap == chest) | count(wand(level >= 0)) == 2
item(heap in (loose, tomb), quantity in 1-40)
wand(quantity == 1) | wand(cursed or level > 5) | wand(1 < level)
library | room(ring) | special | count(room(standard)) == 1 | rooms == 2 | tile(water)
count(tile(water)) == 3 | loot == 115 | width > 10 and height > 10
"""
FALSE = """
large | not dark | (dark or large) and water | not dark and dark | not (dark or large) | 7 < depth < 9
depth in 8-9 | depth not in (7) | city | area in (city, halls) | area not in (prison, city) | crab
count(rat) > 2 | wand+3
wand+1(not cursed) | wand_earth(cursed) | wand(heap == tomb) | wand(cursed = false, level = 2)
ring | water | armoury | secret | tile(chasm) | walk > 0 | walk <= 0 | proof_steps >= 0
"""


def each(table):
    return [text.strip() for text in table.strip().replace("\n", "|").split("|")]


@pytest.mark.parametrize(
    ("text", "verdict"), [(text, True) for text in each(TRUE)] + [(text, False) for text in each(FALSE)]
)
def test_what_an_expression_means(floor, text, verdict):
    assert holds(text, floor) is verdict


def test_the_measures_of_a_cave_come_from_its_proof():
    cave = level_of("caves", 1, 2)
    proof = uc.prove(cave)
    assert holds(f"proof_steps == {len(proof.inputs)} and walk == {len(proof.route) - 1}", cave)


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("dark and floded", 10, "Did you mean 'flooded'?"),
        ("count(snak) > 1", 7, "Did you mean 'snake'?"),
        ("area == jungel", 9, "Did you mean 'jungle'?"),
        ("room(corridoor)", 6, "Did you mean 'corridor'?"),
        ("tile(lavva)", 6, "Did you mean 'lava'?"),
        ("ruby(burried)", 6, "Did you mean 'buried'?"),
        ("arrow_trap(facing == lft)", 22, "Did you mean 'left'?"),
        ("2 < dept", 5, "Did you mean 'depth'?"),
        ("", 1, "found the end"),
        ("dark and", 9, "found the end"),
        ("dark flooded", 6, "Expected 'and', 'or' or the end"),
        ("(dark", 6, "Expected ')'"),
        ("dark && flooded", 6, "Write 'and'"),
        ("!dark", 1, "Write 'not'"),
        ("depth", 6, "a comparison"),
        ("depth > 1.5", 10, "Numbers are whole"),
        ("depth in 8-5", 10, "runs backwards"),
        ("difficulty > 70", 14, "from 0 to 1"),
        ("difficulty in 1-5", 15, "from 0 to 1"),
        ("depth > " + "9" * 19, 9, "at most 18 digits"),
        ("area > ice", 6, "'==', '!=' or 'in'"),
        ("area == 'ice", 9, "Close the quotes"),
        ("bat >= 3", 1, "count(bat)"),
        ("buried", 1, "is a property"),
        ("idol(trap == boulder)", 1, "has(idol(...))"),
        ("ruby(price > shop)", 14, "not a number"),
        ("__import__('os').system('true')", 17, "no meaning"),
    ],
)
def test_an_error_points_at_its_column(text, column, words):
    with pytest.raises(uc.UndercroftError) as caught:
        parse(text, vocabulary("caves"))
    message, shown, marks = str(caught.value).split("\n")
    assert message.startswith(f"Column {column} ") and words in message
    assert (shown, marks.index("^")) == (f"  {text}", column + 1)


def test_an_error_far_into_an_expression_shows_that_part_and_no_control_character():
    with pytest.raises(uc.UndercroftError) as caught:
        parse("dark or\n" * 100 + "\x1b[2J", vocabulary("caves"))
    message, shown, marks = str(caught.value).split("\n")
    assert message.startswith("Column 801 ") and shown.isprintable() and message.isprintable()
    assert shown[marks.index("^") + 1 :] == "[2J"


@pytest.mark.parametrize("shape", ["({})", "not {}"])
def test_nesting_has_a_limit(shape):
    text = "dark"
    for _ in range(MAX_NESTING):
        text = shape.format(text)
    assert holds(text, level_of("caves", 1, 1)) is False
    with pytest.raises(uc.UndercroftError, match="nests more than 32"):
        parse(shape.format(text), vocabulary("caves"))


def test_length_has_a_limit():
    text = ("dark or " * 240 + "mines").ljust(MAX_LENGTH)
    assert holds(text, level_of("caves", 1, 1))
    with pytest.raises(uc.UndercroftError, match="longer than 2,000"):
        parse(text + " ", vocabulary("caves"))


@pytest.mark.parametrize(
    ("style", "options"),
    [
        ("dungeon", {}),
        ("dungeon", {"branch": 1}),
        ("caves", {"force": ["flooded", "snake_pit", "alien_ship", "sacrifice_pit", "shop", "altar"]}),
        (
            "caves",
            {"force": ["yeti_lair"], "history": uc.History(hidden_door=True, gold_door=True, wanted=True)},
        ),
    ],
)
def test_all_that_the_generators_make_has_a_name(style, options):
    names = vocabulary(style)
    for level in (level for seed in range(3) for level in uc.generate_run(style, seed, **options)):
        assert level.area in names.areas
        assert {name for room in level.rooms for name in (room.kind, room.role)} <= set(names.rooms)
        for entity in level.entities:
            assert entity.kind in names.things[entity.category]
            for name, value in entity.properties.items():
                assert isinstance(value, str) == isinstance(names.properties[name], str)
                assert value in names.choices.get(name, [value])


def test_a_damaged_expression_is_understood_or_refused():
    target = TARGETS["search"]
    attempts = [reworded(sample, seed) for sample in target.samples() for seed in range(25)]
    understood = 0
    for data in attempts:
        with suppress(uc.UndercroftError):
            target.parse(data)
            understood += 1
    assert 0 < understood < len(attempts)
