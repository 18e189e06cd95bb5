# cython: nonecheck=True
"""Dealing mobs round the rooms, away from the entrance."""

from undercroft.core.paths import Flood
from undercroft.core.sight import field_of_view
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.topdown.floor import FIXTURE, MOB, Redraw
from undercroft.topdown.rooms.room import Room

KEEP_AWAY = 8
TRIES_PER_ROOM = 30
ROUNDS = 12


def mob_deck(floor: DungeonFloor, count: int) -> list[str]:
    """Monsters drawn from the depth's deck, which is shuffled again when it runs out."""
    region = floor.plan.region
    place = region.regular_depths.index(floor.depth)
    cards = region.mob_decks[min(place, len(region.mob_decks) - 1)]
    kinds: list[str] = []
    while cards and len(kinds) < count:
        deck = list(cards)
        is_last = place == len(region.regular_depths) - 1
        if is_last and region.area.extra_mob and floor.rng.one_in(floor.content.world.mobs.extra_one_in):
            deck.append(region.area.extra_mob)
        floor.rng.shuffle(deck)
        kinds += [floor.mob_kind(card) for card in deck]
    return kinds[:count]


class MobDealer:
    def __init__(self, floor: DungeonFloor, reach: Flood | None) -> None:
        """Mobs go only where `reach` does, if there is one."""
        self.floor = floor
        self.reach = reach
        self.hidden_trap = floor.ids["hidden_trap"]
        self.spent_trap = floor.ids["spent_trap"]
        tables = floor.tables
        x, y = floor.entrance
        self.seen = field_of_view(floor.buffer.translate(tables.screening), floor.width, x, y, KEEP_AWAY)
        cells = self._with_doors_open(floor.buffer.copy())
        self.near = Flood(cells, floor.width, floor.index(floor.entrance))
        self.near.spread(tables.unobstructed, KEEP_AWAY)

    def _with_doors_open(self, cells: bytearray) -> bytearray:
        """A closed door keeps a mob from the player, but not one within the entrance room itself."""
        width, door = self.floor.width, self.floor.ids["door"]
        for room in self.floor.rooms:
            for y in range(room.top + 1, room.bottom if room.stairway == "entrance" else 0):
                for index in range(y * width + room.left + 1, y * width + room.right):
                    if cells[index] == door:
                        cells[index] = self.floor.ids["open_door"]
        return cells

    def deal(self, kinds: list[str]) -> None:
        floor = self.floor
        rooms = []
        for room in floor.rooms:
            if room.is_standard:
                rooms += [room] * (1 if room.stairway == "entrance" else room.size)
        if not rooms:
            return
        floor.rng.shuffle(rooms)
        dealt = 0
        for turn in range(ROUNDS * (len(rooms) + len(kinds))):
            if dealt == len(kinds):
                return
            room = rooms[turn % len(rooms)]
            if self._put(kinds[dealt], room, dealt):
                dealt += 1
                if floor.depth > 1 and dealt < len(kinds) and floor.rng.one_in(4):
                    dealt += self._put(kinds[dealt], room, dealt)
        # A graph may have no other standard room, however often it is drawn.
        if [room for room in rooms if room.stairway != "entrance"]:
            raise Redraw("there was no room for the mobs away from the entrance")

    def _put(self, kind: str, room: Room, number: int) -> bool:
        floor = self.floor
        large = floor.content.kinds[kind].size != (1, 1)
        for _ in range(TRIES_PER_ROOM):
            x = floor.rng.between(room.left + 1, room.right - 1)
            y = floor.rng.between(room.top + 1, room.bottom - 1)
            index = y * floor.width + x
            if self._suits(index) and (not large or self._is_open_space(index)):
                floor.trample(index)
                if number in floor.plan.champions:
                    titles = floor.content.world.mobs.titles
                    floor.spawn(kind, (x, y), champion=floor.streams.fork("title", number).pick(titles))
                else:
                    floor.spawn(kind, (x, y))
                return True
        return False

    def _suits(self, index: int) -> bool:
        tile = self.floor.buffer[index]
        if not self.floor.ground[tile] or tile in (self.hidden_trap, self.spent_trap):
            return False
        if self.floor.marks[index] & (MOB | FIXTURE) or self.seen[index] or self.near.reaches(index):
            return False
        return self.reach is None or self.reach.reaches(index)

    def _is_open_space(self, index: int) -> bool:
        """Whether a cell is part of a 2 x 2 block with nothing solid in it."""
        solid, cells, width = self.floor.solid, self.floor.buffer, self.floor.width
        for across in (-1, 1):
            for down in (-width, width):
                beside = solid[cells[index + across]] or solid[cells[index + down]]
                if not beside and not solid[cells[index + across + down]]:
                    return True
        return False
