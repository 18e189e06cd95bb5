"""A pack's own features, which are the tables of `<style>/features.toml` with a `chance`; and exclusions."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, Final, TypeAlias

from msgspec import Meta, Struct

from undercroft.core.rng import Rng
from undercroft.model.errors import UndercroftError
from undercroft.model.options import Options
from undercroft.packs.chances import Chance
from undercroft.packs.table_checks import KeyChecks

_Depth: TypeAlias = Annotated[int, Meta(ge=1, le=99)]
#: The features that never share a level with one: a list, or a table that gives the reason for each.
Excluded: TypeAlias = tuple[str, ...] | dict[str, str]

_USUAL_REASON: Final = "the pack lets no level have both"


class Feature(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    chance: Chance
    #: The only areas that have it, if not all do.
    areas: tuple[str, ...] = ()
    depths: tuple[_Depth, _Depth] = (1, 99)
    excludes: Excluded = ()
    #: The rooms that a level with it must have.
    rooms: tuple[str, ...] = ()

    def suits(self, area: str, depth: int) -> bool:
        return self.depths[0] <= depth <= self.depths[1] and (not self.areas or area in self.areas)


class Exclusions:
    """Which features never share a level, whether they are built in or a pack's own."""

    def __init__(self, rows: Mapping[str, Excluded]) -> None:
        #: By the feature that says so, and the one that it excludes.
        self.reasons = {
            (name, other): (isinstance(row, dict) and row[other]) or _USUAL_REASON
            for name, row in rows.items()
            for other in row
        }
        self._rivals: dict[str, set[str]] = {}
        for name, other in self.reasons:
            self._rivals.setdefault(name, set()).add(other)
            self._rivals.setdefault(other, set()).add(name)

    def allow(self, name: str, present: Iterable[str]) -> bool:
        return name not in self._rivals or self._rivals[name].isdisjoint(present)


def declared(tables: Mapping[str, Any], builtin: Collection[str]) -> dict[str, Any]:
    return {
        name: row
        for name, row in tables.items()
        if name not in builtin and isinstance(row, Mapping) and "chance" in row
    }


def check_features(
    file: KeyChecks, features: Mapping[str, Feature], builtin: Iterable[str], areas: Collection[str]
) -> None:
    for name, feature in features.items():
        at = file[name]
        if at.well_named(name) and name in areas:
            at.note("an area has this name. Rename one.")
        at["areas"].know("area", feature.areas, areas)
        at["depths"].ordered(feature.depths)
        at["excludes"].know("feature", feature.excludes, [*builtin, *filter(name.__ne__, features)])


def roll_features(
    features: Mapping[str, Feature],
    exclusions: Exclusions,
    area: str,
    depth: int,
    rng: Rng,
    options: Options,
    builtin: Iterable[str],
) -> tuple[str, ...]:
    """A level's, given its `builtin` ones. Of two rivals a forced one wins, or else the first written."""
    present = set(builtin)
    for name in sorted(features, key=lambda name: name not in options.force):
        feature = features[name]
        if name in options.forbid or not (feature.suits(area, depth) and exclusions.allow(name, present)):
            continue
        if name in options.force or rng.fork("feature", depth).fork(name).chance(*feature.chance.at(depth)):
            present.add(name)
    return tuple([name for name in features if name in present])


def require_features(
    features: Mapping[str, Feature], exclusions: Exclusions, force: Collection[str], areas: Mapping[int, str]
) -> None:
    """Refuse forced features that none of these depths can have, or that exclude another forced one."""
    for name in filter(features.__contains__, force):
        for other in force:
            if reason := exclusions.reasons.get((name, other)):
                raise UndercroftError(f"Cannot force both {name!r} and {other!r}: {reason}. Drop one.")
        if not any(features[name].suits(area, depth) for depth, area in areas.items()):
            raise UndercroftError(
                f"Cannot force {name!r} there: the pack keeps it to other levels. Try another depth."
            )
