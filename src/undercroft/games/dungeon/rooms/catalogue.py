"""Every kind of room that a run can use: its row in the pack, and the class that paints it."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from msgspec import ValidationError, convert

from undercroft.games.dungeon.generate.content import DungeonContent
from undercroft.games.dungeon.pack.rows import RoomSpec
from undercroft.games.dungeon.pack.tables import DungeonTables
from undercroft.games.dungeon.rooms import (
    anywhere,
    caves,
    city,
    corridors,
    crystal,
    goo_lair,
    halls,
    hazards,
    locked,
    mine,
    prison,
    quests,
    secrets,
    sewers,
    shapes,
)
from undercroft.model.errors import UndercroftError, quote, unknown
from undercroft.model.odds import Odds
from undercroft.model.room_graph import MOST_DOORS
from undercroft.packs.pack import Pack
from undercroft.topdown.rooms.room import Room

_STANDARD = (sewers, prison, caves, city, halls, anywhere, shapes)
_OTHERS = (corridors, locked, hazards, crystal, quests, secrets, goo_lair, mine)
BUILT_IN: Mapping[str, type[Room]] = {
    room.kind: room
    for module in _STANDARD + _OTHERS
    for room in vars(module).values()
    if isinstance(room, type) and issubclass(room, Room) and room.kind
}

#: The class attributes by which a user's room describes itself.
_SETTINGS = ("role", "sides", "weight", "depths", "limit", "door")
_USUAL_WEIGHT = 10
_QUEUES = {"special": "consumables", "secret": "secrets"}


class Catalogue:
    def __init__(
        self,
        content: DungeonContent,
        specs: Mapping[str, RoomSpec],
        classes: Mapping[str, type[Room]],
        retired: frozenset[str] = frozenset(),
    ) -> None:
        self.content = content
        #: The kinds that a pack replaced. They still serve as corridors and stairs where it has none.
        self.retired = retired
        self.specs = dict(specs)
        self.classes = dict(classes)
        self.special_sets = [self._queue("consumables"), self._queue("equipment")]
        self.secret_sets = [self._queue("secrets")]
        self._odds: dict[tuple[str, int], Odds[str]] = {}
        self._queued: dict[int, frozenset[str]] = {}

    def _queue(self, name: str) -> list[str]:
        kinds = [kind for kind, spec in self.specs.items() if spec.queue == name and spec.limit != 0]
        return [kind for kind in kinds if kind not in self.retired for _ in range(self.specs[kind].turns)]

    def make(self, kind: str, size: int = 0, stairway: str = "") -> Room:
        """A room of a kind, by default in the smallest size that it comes in."""
        spec = self.specs[kind]
        size = size or (1 if spec.sizes[0] else 2 if spec.sizes[1] else 3)
        return self.classes[kind](spec, size, stairway)

    def most_doors(self, kind: str) -> int:
        """How many links a graph may give a room: if it is drawn, no more than it has marks."""
        poses = getattr(self.classes[kind], "poses", None)
        return len(poses[0].doors) if poses else MOST_DOORS

    def entities_of(self, kind: str) -> set[str]:
        """The kinds that a drawn room's picture names."""
        picture = getattr(self.classes.get(kind), "picture", None)
        marks = picture.legend.values() if picture else ()
        return {name for mark in marks if mark.entity for name in mark.entity.names}

    def odds(self, use: str, depth: int) -> Odds[str]:
        """The kinds that a depth has for a use: "standard", "connection", "entrance", "exit" or "lair"."""
        if (use, depth) not in self._odds:
            weights = {kind: self._weight(kind, use, depth) for kind in self.specs}
            odds = Odds({kind: weight for kind, weight in weights.items() if kind not in self.retired})
            if not odds and use != "standard":
                odds = Odds(weights)
            if not odds:
                area = self.content.region_at[depth].name
                key = "stairs" if use in ("entrance", "exit") else "weight"
                raise UndercroftError(f"No {use} room can be at depth {depth}. Give one `{key}` for {area}.")
            self._odds[use, depth] = odds
        return self._odds[use, depth]

    def _weight(self, kind: str, use: str, depth: int) -> int:
        spec, area = self.specs[kind], self.content.region_at[depth].name
        if use == "connection" and depth in self.content.world.plain_corridors:
            return kind == "tunnel"
        if use in ("standard", "connection"):
            return spec.weight_at(area, depth) if spec.role == use else 0
        if use == "lair":
            # The area's own rooms of normal size: those that turn up anywhere bring traps, chasms and loot.
            own = spec.role == "standard" and spec.sizes[0] and not isinstance(spec.weight, int)
            return spec.weight_at(area, depth) if own else 0
        # A new player starts in simple rooms.
        too_early = spec.large_stairs and depth <= (2 if use == "entrance" else 1)
        suits = not too_early and spec.belongs(area, depth) and spec.only_stairs in ("", use)
        return spec.stairs.get(area, 0) if suits and spec.limit != 0 else 0

    def queued_at(self, depth: int) -> frozenset[str]:
        """The special and secret kinds that a depth may take from the queues."""
        if depth not in self._queued:
            area = self.content.region_at[depth].name
            kinds = {kind for kind, spec in self.specs.items() if spec.belongs(area, depth)}
            if depth + 1 not in self.content.regular_depths:
                kinds.discard("weak_floor")  # Its pit room would have no floor to be on.
            self._queued[depth] = frozenset(kinds)
        return self._queued[depth]

    def with_classes(self, rooms: Collection[type[Room]]) -> "Catalogue":
        """This catalogue and a user's rooms. One with the kind of another takes its place."""
        specs, classes = dict(self.specs), dict(self.classes)
        for room in rooms:
            if not (isinstance(room, type) and issubclass(room, Room)):
                raise UndercroftError(
                    f"{quote(room)} is not a subclass of Room. Pass the class: rooms=[MyRoom]."
                )
            if not (isinstance(room.kind, str) and re.fullmatch("[a-z][a-z0-9_]*", room.kind)):
                raise UndercroftError(f'{room.__name__} needs a name in lower_snake_case: kind = "my_room".')
            specs[room.kind] = _spec_of(room, specs.get(room.kind), self.content.world.areas)
            classes[room.kind] = room
        return Catalogue(self.content, specs, classes, self.retired - {room.kind for room in rooms})


def _spec_of(room: type[Room], replaced: RoomSpec | None, areas: Collection[str]) -> RoomSpec:
    settings: dict[str, Any] = {name: getattr(room, name) for name in _SETTINGS if hasattr(room, name)}
    try:
        spec = convert(settings, RoomSpec)
    except (ValidationError, UnicodeError) as problem:
        raise UndercroftError(f"The room {room.__name__} has a bad setting: {problem}.") from None
    if spec.sides[0] > spec.sides[1]:
        raise UndercroftError(f"The room {room.__name__} has sides {spec.sides}. Put the shorter first.")
    for area in () if isinstance(spec.weight, int) else spec.weight:
        if area not in areas:
            raise unknown(f"area in {room.__name__}.weight", area, areas)
    settings = {name: getattr(spec, name) for name in settings}
    usual = replaced or RoomSpec(weight=_USUAL_WEIGHT, queue=_QUEUES.get(spec.role, ""))  # type: ignore[arg-type]
    return usual.__replace__(**settings)


def _in_shape(kind: str, shape: str) -> type[Room]:
    """A pack's room that is painted as a built-in corridor is, or left empty."""
    if shape in BUILT_IN:
        return type(kind, (BUILT_IN[shape],), {"kind": kind})
    return type(kind, (Room,), {"kind": kind, "paint": lambda room, floor: None})


def read_catalogue(pack: Pack) -> Catalogue:
    content, specs = pack.prepared(DungeonContent), pack.prepared(DungeonTables).rooms
    if not pack.record:
        return Catalogue(content, specs, BUILT_IN)
    from undercroft.games.dungeon.pack.room_files import read_pictures
    from undercroft.games.dungeon.rooms.pictures import painted_from

    pictures = read_pictures(pack)
    shaped = pack.prepared(DungeonTables).shaped_rooms
    classes = {**BUILT_IN, **{kind: _in_shape(kind, row.shape) for kind, row in shaped.items()}}
    return Catalogue(
        content,
        specs | {picture.name: picture.spec for picture in pictures},
        classes | {picture.name: painted_from(picture) for picture in pictures},
        retired=frozenset(specs if "dungeon/rooms" in pack.layer.replaces else ()),
    )
