"""From an expression's text to its tree, by recursive descent. No part of it is ever run as code.

    either     = both {"or" both}
    both       = term {"and" term}
    term       = "not" term | "(" either ")" | comparison | fact
    comparison = value {sign value} | value ["not"] "in" (N "-" N | "(" value {"," value} ")")
    value      = N | "depth" | "area" | measure | "count(" countable ")"
    fact       = feature | area | countable | "has(" countable ")"
    countable  = entity ["+" N] ["(" either ")"] | "room(" name ")" | "tile(" name ")" | room | tile

Between an entity's brackets the values and facts are its properties.
"""

import re
from abc import abstractmethod
from collections.abc import Collection
from typing import Final

from undercroft.batch.measures import MEASURES, TAKEABLE
from undercroft.batch.searching.conditions import (
    COMPARISONS,
    And,
    AreaName,
    Comparison,
    Condition,
    Constant,
    Depth,
    Entities,
    Feature,
    Has,
    Measure,
    Not,
    Or,
    Property,
    RoomCount,
    Score,
    TileCount,
    Value,
)
from undercroft.batch.searching.tokens import Token, Tokens
from undercroft.batch.searching.vocabulary import Vocabulary
from undercroft.model.errors import UndercroftError, printable, unknown

MAX_NESTING: Final = 32

#: Other names for measures.
_ALIASES: Final = {"walk_length": "walk"}
_NUMBERS: Final = ("depth", "count", "difficulty", *MEASURES, *_ALIASES)
_COMPARED: Final = re.compile(r"\s*[<>=!]=?\s*\w+")
_EQUALITIES: Final = ("==", "=", "!=")
_TRUTHS: Final = {"true": 1, "false": 0}


def parse(text: str, vocabulary: Vocabulary) -> Condition:
    tokens = Tokens(text)
    condition = _LevelParser(tokens, vocabulary).either()
    if tokens.next.kind != "end":
        raise tokens.unexpected("'and', 'or' or the end")
    return condition


class _Parser:
    """Logic and comparisons, which are the same for a level and for an entity."""

    def __init__(self, tokens: Tokens, vocabulary: Vocabulary, nesting: int = 0) -> None:
        self.tokens = tokens
        self.names = vocabulary
        self.nesting = nesting

    @abstractmethod
    def named(self) -> Condition:
        """A term that starts with a name."""

    @abstractmethod
    def named_number(self) -> Value: ...

    def either(self) -> Condition:
        parts = [self.both()]
        while self.tokens.accept("or"):
            parts.append(self.both())
        return Or(tuple(parts)) if len(parts) > 1 else parts[0]

    def both(self) -> Condition:
        parts = [self.term()]
        while self.tokens.accept("and"):
            parts.append(self.term())
        return And(tuple(parts)) if len(parts) > 1 else parts[0]

    def term(self) -> Condition:
        tokens = self.tokens
        if self.nesting > MAX_NESTING:
            raise tokens.fault(tokens.next, f"This nests more than {MAX_NESTING} deep. Flatten it.")
        self.nesting += 1
        if tokens.accept("not"):
            term: Condition = Not(self.term())
        elif tokens.accept("("):
            term = self.either()
            tokens.expect(")")
        elif tokens.next.kind == "number":
            term = self.compared(self.number())
        elif tokens.next.kind == "name":
            term = self.named()
        else:
            raise tokens.unexpected("a name, a number, 'not' or '('")
        self.nesting -= 1
        return term

    def number(self) -> Value:
        return self.named_number() if self.tokens.next.kind == "name" else Constant(self.tokens.number())

    def compared(self, left: Value) -> Condition:
        """The rest of `depth > 4`, `2 <= depth <= 4`, `depth in 2-4` or `depth not in (2, 4)`."""
        tokens = self.tokens
        if tokens.accept("not"):
            tokens.expect("in")
            return Not(self._among_numbers(left))
        if tokens.accept("in"):
            return self._among_numbers(left)
        parts = []
        while tokens.is_at(*COMPARISONS):
            sign, token = tokens.take().text, tokens.next
            right = self.number()
            self._require_in_scale(token, left, right)
            parts.append(Comparison(left, sign, right))
            left = right
        if not parts:
            raise tokens.unexpected("a comparison such as '>= 3' after the number")
        return And(tuple(parts)) if len(parts) > 1 else parts[0]

    def _among_numbers(self, value: Value) -> Condition:
        tokens = self.tokens
        listed = tokens.accept("(")
        parts = [self._within_range(value)]
        while listed and tokens.accept(","):
            parts.append(self._within_range(value))
        if listed:
            tokens.expect(")")
        return Or(tuple(parts))

    def _within_range(self, value: Value) -> Condition:
        start, least = self.tokens.next, self.tokens.number()
        most = self.tokens.number() if self.tokens.accept("-") else least
        if least > most:
            raise self.tokens.fault(start, "This range runs backwards. Put the smaller end first.")
        self._require_in_scale(start, value, Constant(most))
        return And((Comparison(value, ">=", Constant(least)), Comparison(value, "<=", Constant(most))))

    def _require_in_scale(self, token: Token, *sides: Value) -> None:
        numbers = [it.value for it in sides if isinstance(it, Constant) and not isinstance(it.value, str)]
        if Score() in sides and any(number > 1 for number in numbers):
            raise self.tokens.fault(token, "A difficulty is from 0 to 1. Compare it with one such as 0.7.")

    def named_as(self, value: Value, what: str, choices: Collection[str] | None) -> Condition:
        """The rest of `area == ice`, `area != ice` or `area in (ice, temple)`."""
        tokens = self.tokens
        if tokens.is_at(*_EQUALITIES):
            return Comparison(value, tokens.take().text, Constant(self.choice(what, choices)))
        negated = tokens.accept("not")
        if not tokens.accept("in"):
            raise tokens.unexpected(f"'==', '!=' or 'in' after the {what}")
        tokens.expect("(")
        names = [self.choice(what, choices)]
        while tokens.accept(","):
            names.append(self.choice(what, choices))
        tokens.expect(")")
        among = Or(tuple(Comparison(value, "==", Constant(name)) for name in names))
        return Not(among) if negated else among

    def choice(self, what: str, choices: Collection[str] | None) -> str:
        token = self.tokens.name(f"the name of the {what}")
        if choices is not None and token.text not in choices:
            raise self.stranger(token, what, choices)
        return token.text

    def stranger(self, token: Token, what: str, known: Collection[str]) -> UndercroftError:
        # One word of a name, as `steps` is of `proof_steps`, says more than a likeness of letters does.
        meant = [name for name in known if token.text in name.split("_")]
        if len(meant) == 1:
            return self.tokens.fault(token, f"Unknown {what} {token}. Did you mean {meant[0]!r}?")
        return self.tokens.fault(token, str(unknown(what, token.text, dict.fromkeys(known))))


class _LevelParser(_Parser):
    #: The latest entity as it was written, to show where a stray property belongs.
    _entity = "item"

    def named(self) -> Condition:
        tokens, names = self.tokens, self.names
        token = tokens.next
        if token.text in _NUMBERS:
            return self.compared(self.named_number())
        if token.text == "area":
            tokens.take()
            return self.named_as(AreaName(), "area", names.areas)
        if token.text in names.features:
            fact: Condition = Feature(tokens.take().text)
        elif token.text in names.areas:
            fact = Comparison(AreaName(), "==", Constant(tokens.take().text))
        elif token.text == "has":
            fact = self._present(self._argument())
        else:
            fact = self._present(self._countable((*names.features, *names.areas, *_NUMBERS, "area", "has")))
        if tokens.is_at(*COMPARISONS):
            raise tokens.fault(token, f"This is true or false. For a number, write count({token.text}).")
        if isinstance(fact, Feature) and tokens.is_at("(") and token.text in names.things:
            raise tokens.fault(token, f"{token} is a feature. For the entity, write has({token.text}(...)).")
        return fact

    def named_number(self) -> Value:
        if self.tokens.next.text == "count":
            return self._argument()
        name = self.choice("number", _NUMBERS)
        if name == "difficulty":
            return Score()
        return Depth() if name == "depth" else Measure(_ALIASES.get(name, name))

    def _argument(self) -> Value:
        """What `count(...)` or `has(...)` is about."""
        self.tokens.take()
        self.tokens.expect("(")
        counted = self._countable(())
        self.tokens.expect(")")
        return counted

    def _present(self, counted: Value) -> Condition:
        if not isinstance(counted, Entities):
            return Comparison(counted, ">", Constant(0))
        items = (self.names.things.get(category, ()) for category in TAKEABLE)
        return Has(counted, takes_item=not all(map(counted.kinds.isdisjoint, items)))

    def _countable(self, other_names: tuple[str, ...]) -> Value:
        tokens, names = self.tokens, self.names
        before, token = tokens.last, tokens.name("the name of an entity, a room or a tile")
        if token.text in ("room", "tile"):
            tokens.expect("(")
            name = self.choice(token.text, names.rooms if token.text == "room" else names.tiles)
            tokens.expect(")")
            return RoomCount(name) if token.text == "room" else TileCount(names.tiles[name].id)
        if token.text in names.things:
            entities = self._entities(frozenset(names.things[token.text]))
            self._entity = tokens.text[token.start : tokens.last.end]
            return entities
        if token.text in names.rooms:
            return RoomCount(token.text)
        if token.text in names.tiles:
            return TileCount(names.tiles[token.text].id)
        if token.text in names.properties:
            example = self._with_property(token, negated=before.text == "not")
            raise tokens.fault(token, f"{token} is a property. Put it after an entity, as in {example}.")
        if token.text in names.choices.get("heap", ()):
            raise tokens.fault(token, f"{token} is how an item lies. Write item(heap == {token.text}).")
        raise self.stranger(token, "name", (*other_names, *names.things, *names.rooms, *names.tiles))

    def _with_property(self, token: Token, negated: bool) -> str:
        compared = _COMPARED.match(self.tokens.text, token.end)
        test = "not " * negated + token.text + (compared[0] if compared else "")
        entity = self._entity
        return printable(f"{entity[:-1]}, {test})" if entity.endswith(")") else f"{entity}({test})")

    def _entities(self, kinds: frozenset[str]) -> Entities:
        tokens = self.tokens
        parts: list[Condition] = []
        if tokens.accept("+"):
            parts.append(Comparison(Property("level", 0), ">=", Constant(tokens.number())))
        if tokens.accept("("):
            properties = _EntityParser(tokens, self.names, self.nesting)
            parts.append(properties.either())
            while tokens.accept(","):
                parts.append(properties.either())
            tokens.expect(")")
        return Entities(kinds, And(tuple(parts)) if parts else None)


class _EntityParser(_Parser):
    def named(self) -> Condition:
        value = self._property()
        if isinstance(value.default, str):
            return self.named_as(value, value.name, self.names.choices.get(value.name))
        if self.tokens.is_at(*COMPARISONS, "in", "not"):
            return self.compared(value)
        return Comparison(value, "!=", Constant(0))

    def named_number(self) -> Value:
        token = self.tokens.next
        if token.text in _TRUTHS:
            return Constant(_TRUTHS[self.tokens.take().text])
        value = self._property()
        if isinstance(value.default, str):
            raise self.tokens.fault(token, f"{token} is not a number. Write {value.name} == a_name.")
        return value

    def _property(self) -> Property:
        name = self.choice("property", self.names.properties)
        return Property(name, self.names.properties[name])
