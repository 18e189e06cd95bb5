"""Conditions tried on levels that are made up on the spot."""

from functools import cache

import undercroft as uc
from undercroft.batch.measures import MeasuredLevel
from undercroft.batch.searching.lazy_level import DepthFacts, LazyLevel
from undercroft.batch.searching.parser import parse
from undercroft.batch.searching.vocabulary import Vocabulary
from undercroft.packs.recipe import Recipe
from undercroft.styles import style_named


@cache
def vocabulary(style):
    return Vocabulary(Recipe(style_named(style)))


@cache
def level_of(style, seed, depth):
    return uc.generate(style, seed, depth)


def built(level):
    lazy = LazyLevel(DepthFacts(Recipe(style_named(level.style)), level.depth))
    lazy.built = MeasuredLevel(level, lazy.facts.analysis)
    return lazy


def holds(text, level):
    return parse(text, vocabulary(level.style)).test(built(level))
