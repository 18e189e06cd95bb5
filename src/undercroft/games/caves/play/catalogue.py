"""Every species, by name, as species.toml gives them."""

import copyreg
import tomllib
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Final

from msgspec import convert

from undercroft.games.caves.play import traits
from undercroft.games.caves.play.species import Species
from undercroft.packs.chances import Links

#: The fields that may be given in the words of `traits`.
_IN_WORDS: Final = ("role", "motion", "gravity", "minds", "wake", "weight", "victims")


def read_species(text: str) -> Mapping[str, Species]:
    data = tomllib.loads(text)
    species = {}
    for name, row in data["species"].items():
        while "like" in row:
            family = data["families"][row.pop("like")]
            row = family | row
        module, _, title = row.get("behaviour", "species.Behaviour").rpartition(".")
        kind, given = getattr(import_module(f"{__package__}.{module}"), title), row.pop("given", {})
        behaviour = _typed(given, kind) if given or is_dataclass(kind) else kind()
        species[name] = _typed(row | {"name": name, "behaviour": behaviour}, Species)
    return species


def _typed(row: dict[str, Any], shape: Any) -> Any:
    if unknown := row.keys() - {field.name for field in fields(shape)}:
        raise TypeError(f"species.toml: a {shape.__name__} has no {', '.join(sorted(unknown))}")
    numbers = {key: _number(row[key]) for key in _IN_WORDS if key in row}
    return convert(row | numbers, shape, dec_hook=_chain)


def _chain(shape: type, value: object) -> object:
    return Links(value) if shape is Links and isinstance(value, str) else value


def _number(words: int | str | list[str]) -> int:
    if isinstance(words, list):
        return sum(map(_number, words))
    return getattr(traits, words) if isinstance(words, str) else words


SPECIES: Final = read_species(Path(__file__).with_name("species.toml").read_text(encoding="utf-8"))


def species_named(name: str) -> Species:
    return SPECIES[name]


# A species is copied and pickled as its name, so that a game's things always refer to these very rows.
copyreg.pickle(Species, lambda species: (species_named, (species.name,)))
