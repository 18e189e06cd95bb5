"""The look of each area, as `caves/art/looks.toml` declares it."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct, convert

from undercroft.model.level import Level
from undercroft.packs.pack import builtin_pack


class Material(Struct, frozen=True, forbid_unknown_fields=True):
    texture: str
    ramp: str
    family: str = "ground"
    #: Whether its sides are uneven and its corners worn.
    rough: bool = True
    cap: str = ""
    fringe: str = ""


class AreaLook(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, eq=False):
    name: str
    materials: Mapping[str, Material]
    #: The tile that most of such a level is made of.
    ground: str
    wall: str
    shades: tuple[str, ...]
    post: str
    murals: tuple[str, ...] = ()
    plants: tuple[str, ...] = ()


@cache
def looks() -> Mapping[str, AreaLook]:
    tables = builtin_pack().tables("caves/art/looks.toml")
    return {
        name: convert(
            {**row, "name": name, "materials": tables["materials"] | row.get("materials", {})}, AreaLook
        )
        for name, row in tables["looks"].items()
    }


def look_of(level: Level) -> AreaLook:
    """A custom level has no area of its own, so it takes the look that goes with its commonest ground."""
    commonest = max(looks().values(), key=lambda look: level.cells.count(level.tileset.id(look.ground)))
    custom = level.seed is None and level.area == "mines"
    names = (*level.features, commonest.name if custom else level.area, commonest.name)
    return next(looks()[name] for name in names if name in looks())
