"""The names that an expression may use. A pack and a user's rooms add theirs."""

from collections.abc import Collection
from functools import cached_property

from undercroft.batch.analysis import analysis_of
from undercroft.packs.recipe import Recipe


class Vocabulary:
    def __init__(self, recipe: Recipe) -> None:
        self._analysis = analysis = analysis_of(recipe)
        self.features = recipe.features
        self.tiles = recipe.pack.tiles(recipe.style.name).by_name
        self.areas = tuple(analysis.areas())
        self.choices = analysis.choices
        #: For each kind, group and category of entity, the kinds that it stands for.
        self.things: dict[str, set[str]] = {}
        self.properties = dict(analysis.properties)
        for kind in analysis.kinds.values():
            for name in filter(None, (kind.name, kind.group, kind.category)):
                self.things.setdefault(name, set()).add(kind.name)
            for name, value in kind.properties.items():
                self.properties.setdefault(name, type(value)())

    @cached_property
    def rooms(self) -> Collection[str]:
        """Kinds and roles. They are slow to read, and most expressions do without."""
        return dict.fromkeys(self._analysis.rooms())
