"""Search expressions, and a data set's manifest. An expression that is accepted must also be testable."""

from functools import cache
from pathlib import Path

from fuzz.target import Target
from undercroft import UndercroftError
from undercroft.batch.datasets.manifest import parse_manifest
from undercroft.batch.searching.lazy_level import DepthFacts, LazyLevel
from undercroft.batch.searching.parser import parse
from undercroft.batch.searching.query import MAX_ITEMS
from undercroft.batch.searching.vocabulary import Vocabulary
from undercroft.packs.recipe import Recipe
from undercroft.styles import style_named

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures" / "datasets"
EXPRESSIONS = (
    b"dark and not (flooded or graveyard) and 2 <= depth < 9",
    b"area in (ice, 'temple') and count(ruby(buried)) > count(bat) or tile(lava)",
    b"has(idol(trap == boulder)) and depth not in (1, 3-4) and room(shop) and proof_steps > walk",
    b"wand+2(not cursed, heap != for_sale) and (ring or library) and loot >= 100",
    b"item(level in 1-3 and cursed == true) and not artifact and count(room(secret)) = 1",
)


@cache
def stages(style: str) -> tuple[Vocabulary, list[LazyLevel]]:
    """One level as it is known from the options, from the plan, and once built."""
    recipe = Recipe(style_named(style))
    facts = DepthFacts(recipe, 6)
    lazy_run = [LazyLevel(facts), LazyLevel(facts, recipe.run(1)), LazyLevel(facts, recipe.run(1))]
    lazy_run[-1].build()
    return Vocabulary(recipe), lazy_run


def parse_expression(data: bytes) -> None:
    errors = []
    for style in ("caves", "dungeon"):
        vocabulary, lazy_run = stages(style)
        try:
            condition = parse(data.decode("utf-8", "surrogateescape"), vocabulary)
        except UndercroftError as error:
            assert all(line.isprintable() for line in str(error).split("\n"))
            errors.append(error)
            continue
        *early, final = map(condition.test, lazy_run)
        assert isinstance(final, bool) and set(early) <= {None, final}
        assert condition.claims() > MAX_ITEMS or bool(condition.ways(lazy_run[-1])) == final
    if len(errors) == 2:
        raise errors[0]


def use_manifest(data: bytes) -> None:
    manifest = parse_manifest(data)
    assert manifest.digest and manifest.rows_of(manifest.shards[-1])


TARGETS = {
    "search": Target(parse_expression, lambda: EXPRESSIONS),
    "manifest": Target(use_manifest, lambda: [path.read_bytes() for path in FIXTURES.rglob("manifest.json")]),
}
