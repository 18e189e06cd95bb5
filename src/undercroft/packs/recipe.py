"""A style, a pack and options: all that decides a run but its seed."""

import os
from typing import Any, Final, get_args

from undercroft.model.errors import UndercroftError, quote, unknown
from undercroft.model.hero import Hero, checked_hero
from undercroft.model.level import known_styles
from undercroft.model.options import (
    OPTION_NAMES,
    Direction,
    Options,
    checked_difficulty,
    checked_size,
    known_names,
    one_or_several,
    switch,
    whole_number,
)
from undercroft.model.run import Run
from undercroft.model.seeds import Seed, parse_seed
from undercroft.model.style import Style
from undercroft.packs.hero_file import load_hero
from undercroft.packs.pack import Pack, builtin_pack

_DEFAULTS: Final = Options()


class Recipe:
    """Checked once, to make the runs of any number of seeds. The options are those of `generate`."""

    def __init__(
        self, style: Style, /, *, pack: Pack | str | os.PathLike[str] | None = None, **options: Any
    ) -> None:
        self.style = style
        self.pack = builtin_pack(style) if pack is None else _pack_for(style, pack)
        self.features = self.pack.features(style.name)
        #: As `Recipe` takes them, the options that are not the default.
        self.given = {
            name: checked
            for name, value in options.items()
            if (checked := _checked(style, self.features, name, value))
            is not (usual := getattr(_DEFAULTS, name))
            and (usual is None or checked != usual)
        }
        self.options = Options(**{"history": style.history, **self.given})
        self._unread = self.given.keys() - style.options
        for feature in self.options.force:
            if feature in self.options.forbid:
                raise UndercroftError(f"The feature {feature!r} is both forced and forbidden. Drop one.")
        if pack is not None:
            self.given["pack"] = self.pack

    def changed(self, **options: Any) -> "Recipe":
        return Recipe(self.style, **self.given | options)

    def run(self, seed: Seed) -> Run:
        # The style has the first say, since it may know what to use in place of an option.
        run = self.style.run(parse_seed(seed), self.options, self.pack)
        if self._unread:
            raise UndercroftError(
                f"The style {self.style.name!r} does not take the option {min(self._unread)!r}. Leave it out."
            )
        return run


def _checked(style: Style, features: tuple[str, ...], name: str, value: Any) -> Any:
    """One option, in the form that `Options` holds."""
    match name:
        case "branch" | "locks":
            return whole_number(name, value)
        case "force" | "forbid":
            return known_names("feature", value, features)
        case "challenges":
            return known_names("challenge", value, style.challenges)
        case "history":
            if style.history is not None and not isinstance(value, type(style.history) | None):
                raise UndercroftError(f"The history {quote(value)} is not a History. Pass uc.History(...).")
            return value
        case "difficulty":
            return checked_difficulty(value)
        case "size":
            return checked_size(value)
        case "direction":
            return None if value is None else known_names("direction", [value], get_args(Direction))[0]
        case "hero":
            return None if value is None else _hero(value)
        case "diagonals":
            return switch(name, True if value is None else value)
        case "graph":
            if value is None:
                return None
            from undercroft.packs.graph_file import graph_of

            return graph_of(value)
        case "rooms":
            return tuple(one_or_several(value))
        case "builder" | "painter":
            # False is what `builder=wanted and Line` gives.
            return None if value is False else value
    raise unknown("option", name, OPTION_NAMES)


def _hero(given: object) -> Hero:
    return load_hero(given) if isinstance(given, str | os.PathLike) else checked_hero(given)


def _pack_for(style: Style, given: object) -> Pack:
    pack = given if isinstance(given, Pack) else _loaded(given)
    if style.name not in pack.styles:
        raise UndercroftError(f"The style {style.name!r} takes no pack. Leave it out.")
    if pack.layer.blank and not pack.layer.touches(style.name):
        raise UndercroftError(
            f"The blank pack {quote(pack.name)} has no folder {style.name}/. Add one, or change the style."
        )
    return pack


def _loaded(folder: object) -> Pack:
    """A pack's digest covers its files for every built-in style, so one game alone could not read it."""
    from undercroft.packs.loading import load_folder

    return load_folder(folder, tuple(known_styles().values()))
