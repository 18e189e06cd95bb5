"""Read cave rooms and chunks from their text pictures."""

from collections.abc import Iterator
from typing import Final

from undercroft.games.caves.pack.rows import ROOM_SIZE
from undercroft.games.caves.pack.tables import EVERYWHERE, CaveTables
from undercroft.games.caves.style import CAVES
from undercroft.model.errors import counted
from undercroft.model.frozen import EMPTY
from undercroft.packs.chances import Links
from undercroft.packs.diagnostics import Diagnostic, complaint, one
from undercroft.packs.pack import Pack
from undercroft.packs.room_files import Lines, RoomReader, Settings, layouts_in, usual_width
from undercroft.platformer.generate.rows import Layout, LegendRow

#: The kinds of layout or chunk that hold the entrance or the exit.
DOOR_KINDS: Final = ("start", "start_drop", "exit_from_side", "exit_from_above", "lake_exit", "door")
ROOM_KINDS: Final = (
    *DOOR_KINDS[:-1],
    *("corridor", "landing", "drop", "open_drop", "side", "bottom_side", "altar", "idol"),
    *("shop", "dice_house", "parlour", "market_shop", "ankh_shop"),
    *("snake_shaft", "snake_den", "lake", "open_lake", "lake_bed", "megamouth"),
    *("moai", "ship_bow", "ship_middle", "ship_stern", "king_hall"),
    *("pit_top", "pit_shaft", "pit_bottom", "statue", "gallery", "bastion"),
)


def read_layouts(pack: Pack) -> tuple[Layout, ...]:
    """The pack's rooms and chunks."""
    return layouts_in(room_files(pack))


def room_files(pack: Pack) -> "list[RoomFile]":
    return [RoomFile(path, text, pack.prepared(CaveTables)) for path, text in pack.texts("caves/rooms")]


class RoomFile(RoomReader[Layout]):
    legend_keys = ("tile", "entity", "otherwise")
    keys = ("area", "kind", "weight", "depths", "at_most", "when", "exclusive", *legend_keys)
    yes_no_keys = ("exclusive",)

    def __init__(self, path: str, text: str, tables: CaveTables) -> None:
        self.tables = tables
        self._slot_of = {slot.letter: kind for kind, slot in tables.slots.items()}
        self._legends: dict[str, dict[str, LegendRow]] = {}
        self.listed_names = {
            "area": ("area", tables.themes),
            "kind": ("kind of room", (*ROOM_KINDS, *tables.slots)),
            "when": ("feature", tables.tags),
        }
        super().__init__(path, text)

    def mark_problems(self, key: str, glyph: str, links: Links) -> Iterator[Diagnostic]:
        if glyph in self._slot_of:
            yield complaint(f"{glyph!r} marks a slot for {one(self._slot_of[glyph])} chunk. Pick another.")
        mark = LegendRow(entity=links) if key == "entity" else LegendRow(tile=links)
        yield from self.tables.mark_problems(mark)

    def read_layout(self, name: str, line: int, settings: Settings, picture: Lines) -> Layout | None:
        for key, example in (("area", "mines"), ("kind", "corridor")):
            if key not in settings:
                self.report(line, 1, f"{name} has no {key}. Add a line such as: {key}: {example}")
        kinds = settings.get("kind") or ()
        own = {glyph: LegendRow(**links) for glyph, links in settings.pop("legend", EMPTY).items()}
        legends = [self._legend_of(theme) | own for theme in settings.get("area") or (EVERYWHERE,)]
        legible = all(self.check_characters(picture, legend, "ladder") for legend in legends)
        if not self._has_its_size(
            name, line, picture, kinds, self._room_size(settings.get("area") or (), picture)
        ):
            return None
        slots = self._find_slots(picture, kinds)
        if slots is None or not legible:
            return None
        lines, rows = zip(*picture, strict=True)
        doors = sum("".join(rows).count(glyph) for glyph, mark in legends[0].items() if mark.role == "door")
        doors += sum(kind == "door" for _, _, kind in slots)
        for kind in kinds:
            if doors != (wanted := int(kind in DOOR_KINDS)):
                found = counted(doors, "door")
                text = f"{name} has {found} ('E' or a door slot), and {one(kind)} needs {wanted}."
                self.report(lines[0], 1, f"{text} {'Add one' if doors < wanted else 'Remove the rest'}.")
        if not (kinds and "area" in settings):
            return None
        return Layout(name=name, rows=rows, lines=lines, slots=slots, path=self.path, legend=own, **settings)

    def _room_size(self, themes: tuple[str, ...], picture: Lines) -> tuple[int, int]:
        """That of an area that could use the room: the one that it is drawn in, if there is such."""
        if self.path.startswith(str(CAVES.data)):
            return ROOM_SIZE
        areas = self.tables.areas
        sizes = [areas[theme].room_size for theme in themes if theme in areas]
        sizes += [
            area.room_size
            for name, area in areas.items()
            if any(theme not in areas or theme in self.tables.lineage(name) for theme in themes)
        ]
        drawn = usual_width(picture), len(picture)
        return drawn if drawn in sizes else sizes[0] if sizes else ROOM_SIZE

    def _has_its_size(
        self, name: str, line: int, picture: Lines, kinds: tuple[str, ...], room_size: tuple[int, int]
    ) -> bool:
        if not kinds:
            self.check_widths(picture, usual_width(picture), "the others", "air")
            return False
        for kind in kinds:
            slot = self.tables.slots.get(kind)
            width, height = slot.size if slot else room_size
            even = self.check_widths(picture, width, f"{one(kind)}'s", "air")
            if len(picture) != height:
                fix = "Add the rest" if len(picture) < height else "Remove the rest, or start a room with =="
                text = f"{name} has {counted(len(picture), 'row')}, and {one(kind)} needs {height}. {fix}."
                self.report(picture[height][0] if len(picture) > height else line, 1, text)
            if not even or len(picture) != height:
                return False
        return True

    def _find_slots(self, picture: Lines, kinds: tuple[str, ...]) -> tuple[tuple[int, int, str], ...] | None:
        slots = []
        rows = [row for _, row in picture]
        for y, (line, _) in enumerate(picture):
            while not self._slot_of.keys().isdisjoint(rows[y]):
                x, letter = next((x, letter) for x, letter in enumerate(rows[y]) if letter in self._slot_of)
                kind = self._slot_of[letter]
                width, height = self.tables.slots[kind].size
                if any(own in self.tables.slots for own in kinds):
                    self.report(line, x + 1, "a chunk cannot hold a slot. Draw the tiles here.")
                    return None
                if [row[x : x + width] for row in rows[y : y + height]] != [letter * width] * height:
                    text = f"{one(kind)} slot is {width} wide and {height} tall. Fill it all with {letter!r}."
                    self.report(line, x + 1, text)
                    return None
                for below in range(y, y + height):
                    rows[below] = rows[below][:x] + " " * width + rows[below][x + width :]
                slots.append((x, y, kind))
        return tuple(slots)

    def _legend_of(self, theme: str) -> dict[str, LegendRow]:
        if theme not in self._legends:
            lineage = self.tables.lineage(theme) if theme in self.tables.areas else (theme,)
            terrains = [self.tables.terrains.get(name) for name in (EVERYWHERE, *reversed(lineage))]
            marks = {glyph: mark for terrain in terrains if terrain for glyph, mark in terrain.legend.items()}
            self._legends[theme] = marks | dict.fromkeys(self._slot_of, LegendRow())
        return self._legends[theme]
