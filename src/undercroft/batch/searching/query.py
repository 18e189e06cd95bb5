"""Whether one seed's run meets every condition, found with as few levels built as can be."""

import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, NamedTuple, TypeAlias

from msgspec import Struct

from undercroft.batch.analysis import LockedItems, analysis_of
from undercroft.batch.scope import Scope
from undercroft.batch.searching.allotment import Share, Way, allot_with_keys
from undercroft.batch.searching.conditions import Condition, Predicate
from undercroft.batch.searching.lazy_level import DepthFacts, LazyLevel, LazyRun
from undercroft.batch.searching.parser import parse
from undercroft.batch.searching.vocabulary import Vocabulary
from undercroft.model.errors import UndercroftError, printable, quote
from undercroft.model.frozen import EMPTY, freeze
from undercroft.model.level import Level
from undercroft.model.options import one_or_several
from undercroft.model.parts import Entity
from undercroft.model.seeds import seed_code
from undercroft.render.text import with_options

MAX_CONDITIONS: Final = 32
#: Sharing items out is exponential at worst, and quick up to here.
MAX_ITEMS: Final = 16

Where: TypeAlias = str | Callable[[Level], object]


class Match(Struct, frozen=True):
    """A seed that was found. `depths` and `items` have an entry for each condition, in the order given."""

    #: The seed's code.
    seed: str
    #: The level on which the condition holds.
    depths: tuple[int, ...]
    #: The items there that its item requirements were given.
    items: tuple[tuple[Entity, ...], ...]
    #: The options under which the seed gives these levels, as a level records them, and any `branch`.
    options: Mapping[str, Any] = EMPTY

    def __str__(self) -> str:
        places = (
            f"depth {depth}: {', '.join(map(_describe, items))}" if items else f"depth {depth}"
            for depth, items in zip(self.depths, self.items, strict=True)
        )
        return printable(with_options(f"{self.seed}  {'; '.join(places)}", self.options))


def _describe(item: Entity) -> str:
    level = item.properties.get("level")
    curse = "cursed " if item.properties.get("cursed") else ""
    return f"{curse}{item.kind}{f'+{level}' if level else ''} at ({item.x}, {item.y})"


class _Clause(NamedTuple):
    number: int
    condition: Condition
    #: Where it could hold, for some seed.
    depths: list[int]


class Query:
    """Conditions that must each hold on some level of a run."""

    def __init__(self, scope: Scope, where: Where | Iterable[Where]) -> None:
        given = [where] if where is None else one_or_several(where)
        if not 1 <= len(given) <= MAX_CONDITIONS:
            raise UndercroftError(f"There are {len(given)} conditions. Give 1 to {MAX_CONDITIONS}.")
        vocabulary = Vocabulary(scope.recipe)
        conditions = [_condition(each, vocabulary) for each in given]
        if (claims := sum(condition.claims() for condition in conditions)) > MAX_ITEMS:
            raise UndercroftError(
                f"There are {claims} item requirements, and the most is {MAX_ITEMS}. Use count(...) for some."
            )
        self.recipe = scope.recipe
        asked = self.recipe.options
        branch = {"branch": asked.branch} if asked.branch else {}
        self.options = freeze({**branch, **asked.record(), **self.recipe.pack.record})
        self.facts_at = {depth: DepthFacts(scope.recipe, depth) for depth in scope.depths}
        self.clauses = [
            _Clause(number, condition, self._open_depths(condition))
            for number, condition in enumerate(conditions)
        ]
        self.item_clauses = [clause.number for clause in self.clauses if clause.condition.claims()]
        self.is_hopeless = False
        for text, clause in zip(given, self.clauses, strict=True):
            if not clause.depths:
                self.is_hopeless = True
                warnings.warn(_why_hopeless(str(text), analysis_of(self.recipe).hints), stacklevel=1)

    def _open_depths(self, condition: Condition) -> list[int]:
        return [d for d, facts in self.facts_at.items() if condition.test(LazyLevel(facts)) is not False]

    def match(self, seed: int) -> Match | None:
        lazy_run = LazyRun(self.facts_at, self.recipe.run(seed))
        # Every condition has its say on the plan before any level is built.
        planned = []
        for number, condition, depths in self.clauses:
            if not (left := [depth for depth in depths if condition.test(lazy_run[depth]) is not False]):
                return None
            planned.append(_Clause(number, condition, left))
        shares = {}
        for clause in sorted(planned, key=lambda clause: len(clause.depths)):
            if (depth := _first_depth(clause, lazy_run)) is None:
                return None
            shares[clause.number] = Share(depth, ())
        if self.item_clauses:
            if (allotted := _share_items([planned[n] for n in self.item_clauses], lazy_run)) is None:
                return None
            shares.update(zip(self.item_clauses, allotted, strict=True))
        in_order = [shares[clause.number] for clause in planned]
        items = (
            tuple(lazy_run[depth].build().level.entities[index] for depth, index in share.items)
            for share in in_order
        )
        return Match(seed_code(seed), tuple(share.depth for share in in_order), tuple(items), self.options)


def _condition(where: object, vocabulary: Vocabulary) -> Condition:
    if isinstance(where, str):
        return parse(where, vocabulary)
    if not callable(where):
        raise UndercroftError(
            f"The condition {quote(where)} is neither text nor a function. Give one such as 'dark'."
        )
    return Predicate(where)


def _why_hopeless(text: str, hints: Mapping[str, str]) -> str:
    words = re.findall(r"\w+", text.lower())
    advice = "".join(f" {hint}" for name, hint in hints.items() if name in words)
    return f"No level can meet {quote(text)} with these options, whatever the seed.{advice}"


def _first_depth(clause: _Clause, lazy_run: LazyRun) -> int | None:
    for depth in clause.depths:
        lazy = lazy_run[depth]
        if (verdict := clause.condition.test(lazy)) is None:
            lazy.build()
            verdict = clause.condition.test(lazy)
        if verdict:
            return depth
    return None


def _share_items(clauses: list[_Clause], lazy_run: LazyRun) -> list[Share] | None:
    """Go down the run until its items are enough for all."""
    ways: list[list[Way]] = [[] for _ in clauses]
    locks: dict[int, LockedItems] = {}
    for depth in sorted({depth for clause in clauses for depth in clause.depths}):
        lazy = lazy_run[depth]
        locks[depth] = lazy.facts.analysis.locked_items(lazy.build().level)
        known = sum(map(len, ways))
        for clause, found in zip(clauses, ways, strict=True):
            found += [Way(depth, claims) for claims in clause.condition.ways(lazy)]
        if all(ways) and sum(map(len, ways)) > known and (shares := allot_with_keys(ways, locks)):
            return shares
    return None
