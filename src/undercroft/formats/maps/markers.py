"""From the markers on a drawing to a level's entities and doors."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from undercroft.formats.faults import listed, warn
from undercroft.formats.maps.drawing import GROUPS, Marker, MarkerLayer, Notes
from undercroft.formats.maps.fields import from_fields
from undercroft.formats.maps.fixtures import Ground
from undercroft.formats.spelling import Spellings, as_meant
from undercroft.model.conventions import DOORS
from undercroft.model.errors import quote, suggestion
from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import CATEGORIES, Entity, Point, Scalar
from undercroft.model.style import Style


class MarkerReader:
    def __init__(self, ground: Ground, notes: Notes) -> None:
        self._ground, self._notes = ground, notes
        self._kinds = ground.style.kinds
        self._new = ground.style.conventions.new_properties
        self._categories = set(notes.categories)
        self._names = Spellings([*self._kinds, *(kind for kind, _ in notes.categories), *DOORS])

    def markers(self, layers: list[MarkerLayer]) -> list[Marker]:
        """Those that count, each under its kind's own name."""
        named = [replace(layer, markers=list(map(self._named, layer.markers))) for layer in layers]
        markers = self._inside(list(_counted(named)))
        if hidden := [_place(each) for each in markers if not each.visible and each.group != "rooms"]:
            warn(f"Kept what is hidden in the editor: {listed(hidden)}. Delete it to leave it out.")
        if large := [_place(each) for each in markers if self._is_oversized(each)]:
            warn(f"Only the top left cell counts of {listed(large)}. Place one in each cell that you mean.")
        return markers

    def entity(self, marker: Marker) -> Entity:
        fields = dict(marker.fields)
        category = fields.pop("category", None)
        properties = from_fields(fields)
        kind = self._kinds.get(marker.kind)
        if kind and category is None:
            # It is new, so it starts as any other of its kind does.
            properties = {**self._new.get(kind.category, {}), **kind.properties, **properties}
        if kind and (marker.kind, str(category)) not in self._categories:
            category = kind.category
        if category is None:
            category = self._category(marker.kind)
        if category is None:
            warn(
                f"{_place(marker)} is no known kind and has no 'category' property, so it is kept as a "
                f"prop, which is in nobody's way. {suggestion(marker.kind, self._kinds)}"
            )
        kept = scalars(properties, self._ground.style)
        return Entity(marker.kind, str(category or "prop"), marker.x, marker.y, kept)

    def door(self, name: str, markers: list[Marker]) -> Point | None:
        marks = [(marker.x, marker.y) for marker in markers if (marker.group, marker.kind) == ("doors", name)]
        place = self._ground.settle_door(name, marks, self._notes.doors.get(name))
        if name == "entrance" and (self._ground.is_painted or len(marks) > 1):
            others = {*marks, *self._ground.find(*self._ground.style.conventions.doors[name])} - {place}
            if place and others:
                warn(f"The player starts at the entrance at {place}, not {listed(map(str, sorted(others)))}.")
        return place

    def _category(self, kind: str) -> str | None:
        if kind in self._kinds:
            return self._kinds[kind].category
        return next((each for each in CATEGORIES if (kind, each) in self._categories), None)

    def _named(self, marker: Marker) -> Marker:
        if marker.group == "rooms":
            return marker
        marker = replace(marker, kind=self._names[marker.kind])
        if marker.pictured not in ("", marker.kind) and self._was_picture_changed(marker):
            old = self._kinds.get(marker.kind)
            stale = {"category", *(old.properties if old else ())}
            category = self._category(marker.pictured)
            stale.update(name for other, names in self._new.items() if other != category for name in names)
            fields = {name: value for name, value in marker.fields.items() if name not in stale}
            marker = replace(marker, kind=marker.pictured, fields=fields)
        # Rooms are known by their layer. A door may be on any other, and so may an entity.
        is_door = marker.kind in DOORS and "category" not in marker.fields
        return replace(marker, group="doors" if is_door else "entities")

    def _was_picture_changed(self, marker: Marker) -> bool:
        """Of a type and a tile that disagree, the one that differs from the export is the one meant."""
        kinds = self._notes.kinds
        exported = kinds[marker.number - 1] if 0 < marker.number <= len(kinds) else None
        if exported in (marker.kind, marker.pictured):
            return exported == marker.kind
        fits = [
            self._category(kind) == marker.fields.get("category") for kind in (marker.kind, marker.pictured)
        ]
        if "category" in marker.fields and fits[0] != fits[1]:
            return fits[0]
        warn(
            f"{_place(marker)} has the tile of {quote(marker.pictured)}, but its type is taken. "
            "Clear its type to make it what it shows."
        )
        return False

    def _is_oversized(self, marker: Marker) -> bool:
        """A monster or an item may be drawn at any size. A trap's or a door's says where it acts."""
        kind = self._kinds.get(marker.kind)
        if marker.group == "entities" and kind and kind.category == "trap":
            return marker.width > kind.size[0] or marker.height > kind.size[1]
        return marker.group == "doors" and marker.width * marker.height > 1

    def _inside(self, markers: list[Marker]) -> list[Marker]:
        """A room that has only partly left the map stays."""

        def is_inside(marker: Marker) -> bool:
            if marker.group != "rooms":
                return self._ground.holds(marker.x, marker.y)
            x, y = max(marker.x, 0), max(marker.y, 0)
            return self._ground.holds(x, y) and x < marker.x + marker.width and y < marker.y + marker.height

        if outside := [_place(marker) for marker in markers if not is_inside(marker)]:
            warn(f"Left out what lies outside the map: {listed(outside)}.")
        return [marker for marker in markers if is_inside(marker)]


def scalars(properties: dict[str, Any], style: Style) -> FrozenDict[str, Scalar]:
    if others := [name for name, value in properties.items() if not isinstance(value, Scalar)]:
        warn(f"Left out the property {listed(map(quote, others))}: only text, numbers and booleans are kept.")
    return as_meant({name: value for name, value in properties.items() if isinstance(value, Scalar)}, style)


def _counted(layers: list[MarkerLayer]) -> Iterator[Marker]:
    """The markers in sight, and those of an export's own layers, which are often hidden to see past them.

    Any other hidden layer is a spare, and gives only a door that no other layer has.
    """
    names = {layer.name.lower() for layer in layers if layer.visible}
    counts = []
    for layer in layers:
        counts.append(layer.visible or (layer.name.lower() in GROUPS and layer.name.lower() not in names))
        names.add(layer.name.lower())
    pairs = list(zip(layers, counts, strict=True))
    doors = {each.kind for layer, count in pairs if count for each in layer.markers if each.group == "doors"}
    for layer, count in pairs:
        kept = [each for each in layer.markers if count or (each.group == "doors" and each.kind not in doors)]
        doors.update(each.kind for each in kept if each.group == "doors")
        if len(kept) < len(layer.markers):
            but = f", but for its {listed(each.kind for each in kept)}" if kept else ""
            warn(f"Left out the hidden layer {quote(layer.name)}{but}. Show it to make it count.")
        yield from kept


def _place(marker: Marker) -> str:
    return f"{quote(marker.kind)} at ({marker.x}, {marker.y})"
