"""A pack's own features: the tables of `<style>/features.toml` that have a `chance`."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from undercroft.core.rng import Rng
from undercroft.model.errors import UndercroftError
from undercroft.packs.chances import Chance
from undercroft.packs.table_checks import KeyChecks

_Depth: TypeAlias = Annotated[int, Meta(ge=1, le=99)]


class Feature(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    chance: Chance
    #: The only areas that have it, if not all do.
    areas: tuple[str, ...] = ()
    depths: tuple[_Depth, _Depth] = (1, 99)
    #: Those of the pack's own that never share a level with it.
    excludes: tuple[str, ...] = ()
    #: The rooms that a level with it must have.
    rooms: tuple[str, ...] = ()

    def suits(self, area: str, depth: int) -> bool:
        return self.depths[0] <= depth <= self.depths[1] and (not self.areas or area in self.areas)


def declared(tables: Mapping[str, Any], builtin: Collection[str]) -> dict[str, Any]:
    return {
        name: row
        for name, row in tables.items()
        if name not in builtin and isinstance(row, Mapping) and "chance" in row
    }


def check_features(file: KeyChecks, features: Mapping[str, Feature], areas: Collection[str]) -> None:
    for name, feature in features.items():
        at = file[name]
        if at.well_named(name) and name in areas:
            at.note("an area has this name. Rename one.")
        at["areas"].know("area", feature.areas, areas)
        at["depths"].ordered(feature.depths)
        at["excludes"].know("feature of the pack's own", feature.excludes, [*filter(name.__ne__, features)])


def _rivals(features: Mapping[str, Feature], name: str, others: Iterable[str]) -> list[str]:
    return [it for it in others if it in features[name].excludes or name in features[it].excludes]


def roll_features(
    features: Mapping[str, Feature],
    area: str,
    depth: int,
    rng: Rng,
    force: Collection[str],
    forbid: Collection[str],
) -> tuple[str, ...]:
    """A level's. Of two that exclude each other, a forced one wins, and else the first in the file."""
    chosen: list[str] = []
    for name in sorted(features, key=lambda name: name not in force):
        feature = features[name]
        is_free = feature.suits(area, depth) and name not in forbid and not _rivals(features, name, chosen)
        if is_free and (
            name in force or rng.fork("feature", depth).fork(name).chance(*feature.chance.at(depth))
        ):
            chosen.append(name)
    return tuple([name for name in features if name in chosen])


def require_features(features: Mapping[str, Feature], force: Iterable[str], areas: Mapping[int, str]) -> None:
    """Refuse forced features that none of these depths can have, or that exclude each other."""
    forced = [name for name in force if name in features]
    for name in forced:
        if rivals := _rivals(features, name, forced):
            raise UndercroftError(
                f"Cannot force both {name!r} and {rivals[0]!r}: the pack lets no level have both. Drop one."
            )
        if not any(features[name].suits(area, depth) for depth, area in areas.items()):
            raise UndercroftError(
                f"Cannot force {name!r} there: the pack keeps it to other levels. Try another depth."
            )
