"""The look of each area, as `art/caves/looks.toml` declares it."""

from collections.abc import Mapping
from functools import cache
from typing import Final

from msgspec import Struct, convert

from undercroft.content.pack import builtin_pack
from undercroft.model.level import Level

#: A custom level has no area of its own, so it takes the look that goes with its commonest ground.
LOOK_OF_GROUND: Final = {"rock": "mines", "earth": "jungle", "frozen_rock": "ice", "stone": "temple"}


class Material(Struct, frozen=True, forbid_unknown_fields=True):
    texture: str
    ramp: str
    family: str = "ground"
    #: Whether its sides are uneven and its corners worn.
    rough: bool = True
    cap: str = ""
    fringe: str = ""


class Look(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, eq=False):
    name: str
    materials: Mapping[str, Material]
    wall: str
    shades: tuple[str, ...]
    post: str
    murals: tuple[str, ...] = ()
    plants: tuple[str, ...] = ()


@cache
def looks() -> Mapping[str, Look]:
    tables = builtin_pack().tables("art/caves/looks.toml")
    return {
        name: convert(
            {**row, "name": name, "materials": tables["materials"] | row.get("materials", {})}, Look
        )
        for name, row in tables["looks"].items()
    }


def look_of(level: Level) -> Look:
    names = [*level.features, level.area, "mines"]
    if level.seed is None and level.area == "mines":
        ground = max(LOOK_OF_GROUND, key=lambda name: level.cells.count(level.tileset.id(name)))
        names.insert(-2, LOOK_OF_GROUND[ground])
    return next(looks()[name] for name in names if name in looks())
