"""Anyone's hero, in the figures of a developer. `platformer.physics` makes whole numbers of them."""

from collections.abc import Mapping
from numbers import Real
from typing import Any, Final

from msgspec import Struct, structs

from undercroft.model.errors import UndercroftError, quote, unknown
from undercroft.model.options import number_between

#: The least and the most of each figure, and what it is counted in.
RANGES: Final = {
    "jump_height": (0.05, 32, "tiles"),
    "jump_distance": (0.05, 64, "tiles"),
    "speed": (0.5, 60, "tiles a second"),
    "width": (0.1, 3, "tiles"),
    "height": (0.1, 3, "tiles"),
    "run_up": (0, 5, "seconds"),
    "air_control": (0, 1, "as a share"),
    "coyote_time": (0, 1, "seconds"),
    "dash": (0, 32, "tiles"),
    "safe_fall": (0, 1024, "tiles"),
}
MOST_AIR_JUMPS: Final = 8
#: In seconds.
LONGEST_JUMP: Final = 8
_SWITCHES: Final = ("variable_jump", "wall_jump", "ledge_grab", "climbs", "swims")
_ENGINE_KEYS: Final = ("tile", "speed", "jump_speed", "gravity")
_JUMP_KEYS: Final = ("jump_height", "jump_distance")


class Hero(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a side-view hero moves, in tiles and seconds.

    >>> Hero(jump_height=3.4, jump_distance=5, air_jumps=1).speed
    8.0
    """

    #: How far his feet rise in a full jump.
    jump_height: float
    #: How far his centre travels in a full jump on level ground, at top speed.
    jump_distance: float
    speed: float = 8.0
    width: float = 0.75
    height: float = 0.9
    #: Seconds to top speed, and the share of that acceleration that he has in the air.
    run_up: float = 0.0
    air_control: float = 1.0
    #: Letting go cuts the jump.
    variable_jump: bool = True
    #: Seconds after walking off an edge in which he can still jump.
    coyote_time: float = 0.0
    #: Further full jumps before he lands.
    air_jumps: int = 0
    #: Tiles of level flight on `Button.DASH`, once before he lands.
    dash: float = 0.0
    #: A full jump off a wall, away from it at top speed.
    wall_jump: bool = False
    #: He catches a ledge that the top of his box reaches, and can get on to it.
    ledge_grab: bool = False
    climbs: bool = True
    #: One who cannot swim drowns.
    swims: bool = True
    #: The longest drop that does him no harm. None is any.
    safe_fall: float | None = None

    def __post_init__(self) -> None:
        for name, (least, most, unit) in RANGES.items():
            given = getattr(self, name)
            if given is None and name == "safe_fall":
                continue
            if not least <= _number(name, given) <= most:
                raise UndercroftError(
                    f"The hero's {name} cannot be {quote(given)}. Give from {least} to {most} {unit}."
                )
            structs.force_setattr(self, name, float(given) + 0.0)
        jumps = number_between("hero's air_jumps", self.air_jumps, 0, MOST_AIR_JUMPS)
        structs.force_setattr(self, "air_jumps", jumps)
        for name in _SWITCHES:
            given = getattr(self, name)
            if not (isinstance(given, int) or getattr(given, "ndim", 1) == 0) or given not in (0, 1):
                raise UndercroftError(f"The hero's {name} is {quote(given)}. Give true or false.")
            structs.force_setattr(self, name, bool(given))
        if self.jump_distance > LONGEST_JUMP * self.speed:
            raise UndercroftError(
                f"A jump of {self.jump_distance:g} tiles at {self.speed:g} tiles a second would last more "
                f"than {LONGEST_JUMP} seconds. Shorten the hero's jump_distance, or raise his speed."
            )

    @classmethod
    def from_physics(
        cls, *, tile: float, speed: float, jump_speed: float, gravity: float, **others: Any
    ) -> "Hero":
        """A hero from an engine's own figures, in pixels and seconds.

        Args:
            tile: The pixels in a tile's side.
            speed: His top speed.
            jump_speed: His upward speed as he leaves the ground. Its sign does not matter.
            gravity: In pixels a second, each second. Its sign does not matter.
            others: Any other fields of `Hero`. `width`, `height`, `dash` and `safe_fall` are in pixels too.
        """
        figures = [
            _number(*each) for each in zip(_ENGINE_KEYS, (tile, speed, jump_speed, gravity), strict=True)
        ]
        tile, speed, jump_speed, gravity = figures = [*figures[:2], *map(abs, figures[2:])]
        for name, figure in zip(_ENGINE_KEYS, figures, strict=True):
            if not 1e-6 <= figure <= 1e9:
                raise UndercroftError(f"The hero's {name} cannot be {figure:g}. Give a number above 0.")
        for name in others:
            if name in _JUMP_KEYS:
                raise UndercroftError(f"The hero's {name} follows from jump_speed and gravity. Leave it out.")
            if name not in cls.__struct_fields__:
                raise unknown("key of a hero", name, (*cls.__struct_fields__[3:], *_ENGINE_KEYS))
        for name in ("width", "height", "dash", "safe_fall"):
            if others.get(name) is not None:
                others[name] = _number(name, others[name]) / tile
        try:
            return cls(
                jump_height=jump_speed * jump_speed / (2 * gravity * tile),
                jump_distance=2 * jump_speed * speed / (gravity * tile),
                speed=speed / tile,
                **others,
            )
        except UndercroftError as error:
            raise UndercroftError(
                f"{error} Lengths were read as pixels, {tile:g} to a tile, and times as seconds, not frames."
            ) from None


def hero_from_keys(keys: object) -> Hero:
    """The hero that a file's table describes: by the fields of `Hero`, or the arguments of `from_physics`."""
    if not isinstance(keys, Mapping):
        raise UndercroftError(f"The hero is {quote(keys)}. Give a table with jump_height and jump_distance.")
    known = dict.fromkeys((*Hero.__struct_fields__, *_ENGINE_KEYS))
    for name in keys:
        if name not in known:
            raise unknown("key of a hero", name, known)
    in_pixels = any(name in keys for name in _ENGINE_KEYS if name != "speed")
    if missing := [name for name in (_ENGINE_KEYS if in_pixels else _JUMP_KEYS) if name not in keys]:
        raise UndercroftError(
            f"The hero has no {' and no '.join(missing)}. Give jump_height and jump_distance in tiles, "
            "or else tile, speed, jump_speed and gravity in pixels."
        )
    return Hero.from_physics(**keys) if in_pixels else Hero(**keys)


def checked_hero(hero: object) -> Hero:
    """A `hero` argument. A changed copy of a struct may have skipped its checks, so they are made again."""
    if not isinstance(hero, Hero):
        raise UndercroftError(
            f"The hero {quote(hero)} is not a Hero. Make one with uc.Hero(...) or uc.load_hero(path)."
        )
    return Hero(**structs.asdict(hero))


def _number(name: str, given: object) -> float:
    if isinstance(given, bool) or not isinstance(given, Real) or not abs(given) < 1e18:  # type: ignore[operator]
        raise UndercroftError(f"The hero's {name} is {quote(given)}. Give a number.")
    return float(given)
