"""Lay a trail: the fewest changes to a level's ground by which plain strides lead from door to door.

It is a cheapest path over the cells that he could stand in, where a stride costs whatever must be dug out,
filled in or given a ladder for it. Nothing is taken on trust: the real search has the last word.
"""

from heapq import heappop, heappush
from typing import Final

from undercroft.core.rng import Rng
from undercroft.platformer.generate.content import LevelContent
from undercroft.platformer.generate.draft import LevelDraft
from undercroft.platformer.generate.earthworks import (
    BARRED,
    FLOOR,
    LADDER_TOP,
    OPEN,
    PLATFORM,
    RUNG,
    SHAFT,
    Earthworks,
)
from undercroft.platformer.generate.strides import Strides, headroom

#: More than any trail costs.
NEVER: Final = 1 << 28
#: A stride may not undo what this many before it need.
REMEMBERED: Final = 8
#: What a jump, a ladder and a floor in mid-air at the end of a leap cost, besides the work on their cells.
JUMP_COST, LADDER_COST, PERCH_COST = 3, 20, 16
LONGEST_LADDER: Final = 8
# What is done with the cells that a stride needs.
PRICE, CLAIM, RELEASE = 0, 1, 2


def lay_trail(draft: LevelDraft, content: LevelContent, strides: Strides, reached: bytes, rng: Rng) -> bool:
    """False if no trail can be laid. The ground is left alone as far as the last cell of it in `reached`."""
    works = Earthworks(draft, content, rng)
    strides = strides._replace(climbs=strides.climbs and bool(content.ladder))
    search = TrailSearch(draft, works.prices(), strides)
    stops = search.cheapest()
    known = [index for index, cell in enumerate(stops) if reached and reached[cell]]
    for cell in stops[1:]:
        search.claim(cell)
    kept = bytes(search.claims)
    search.claims[:] = bytes(draft.size)
    for cell in stops[max(known, default=0) + 1 :]:
        search.claim(cell)
    works.carry_out(bytes(search.claims), kept)
    works.wall_up([cell for stop in stops[1:] for cell in search.casing(stop)], kept)
    return bool(stops)


def _serving_both(one: int, other: int) -> int:
    """The need that serves for two, or 0 if none does."""
    less, more = min(one, other), max(one, other)
    if less < FLOOR <= more:
        return max(more, PLATFORM) if less == OPEN else 0
    return more


class TrailSearch:
    """A stop is the cell of the bottom left of his box."""

    def __init__(self, draft: LevelDraft, prices: bytes, strides: Strides) -> None:
        self.width, self.height, self.size = draft.width, draft.height, draft.size
        self.prices = prices
        self.across, self.tall = strides.width, strides.height
        self.start, self.goal = (door - (strides.width - 1) // 2 for door in (draft.entrance, draft.exit))
        self.margin = strides.scaffold_margin
        #: Columns and rows moved, and the rows of air needed over his head. With no columns it is a ladder
        #: or a scaffold.
        self.moves = [
            (way * across, down, headroom(strides.width, across, down))
            for across, down in strides.moves
            for way in (1, -1)
        ]
        if strides.climbs:
            self.moves += [(0, way * rows, 0) for rows in range(2, LONGEST_LADDER + 1) for way in (1, -1)]
        if self.margin is not None:
            self.moves += [(0, way * rows, 0) for rows in range(1, LONGEST_LADDER + 1) for way in (1, -1)]
        #: What the trail needs of each cell.
        self.claims = bytearray(self.size)
        #: For each stop, the one before it and the move from there.
        self.before = [-1] * self.size
        self.arrival = [(0, 0, 0)] * self.size

    def cheapest(self) -> list[int]:
        """The stops from the entrance to the exit, or none."""
        costs = [NEVER] * self.size
        costs[self.start] = 0
        queue = [(0, self.start)]
        while queue:
            cost, cell = heappop(queue)
            if cell == self.goal:
                stops = [cell]
                while stops[-1] != self.start:
                    stops.append(self.before[stops[-1]])
                return stops[::-1]
            if cost == costs[cell]:
                self._recall(cell, CLAIM)
                self._expand(cell, cost, costs, queue)
                self._recall(cell, RELEASE)
        return []

    def claim(self, stop: int) -> None:
        across, down, over = self.arrival[stop]
        self._stride(self.before[stop], across, down, over, CLAIM)

    def casing(self, stop: int) -> list[int]:
        """The walls of the scaffold that leads to a stop, if one does, and the roof of one that leads up."""
        across, down, _ = self.arrival[stop]
        if across or self.margin is None:
            return []
        x, y = stop % self.width, stop // self.width
        left, right = x - self.margin - 1, x + self.across + self.margin
        roof, bottom = min(y, y - down) - self.tall, max(y, y - down)
        walls = [row * self.width + side for row in range(roof + 1, bottom + 1) for side in (left, right)]
        return walls + [roof * self.width + column for column in range(left, right + 1) if down < 0]

    def _expand(self, cell: int, cost: int, costs: list[int], queue: list[tuple[int, int]]) -> None:
        x, y = cell % self.width, cell // self.width
        for move in self.moves:
            across, down, over = move
            if not (0 < x + across < self.width - self.across and y + down < self.height - 1):
                continue
            if min(y, y + down) - self.tall - over < 0:
                continue
            stop = cell + down * self.width + across
            total = cost + abs(across) + abs(down) + (JUMP_COST if over else 0)
            best = costs[stop]
            if total < best:
                total += self._stride(cell, across, down, over, PRICE)
                if total < best:
                    costs[stop], self.before[stop], self.arrival[stop] = total, cell, move
                    heappush(queue, (total, stop))

    def _recall(self, stop: int, action: int) -> None:
        """Claim or release what the last few strides to a stop need."""
        self._need_box(stop + self.width, self.across, 1, FLOOR, action)
        for _ in range(REMEMBERED):
            if stop == self.start:
                return
            across, down, over = self.arrival[stop]
            stop = self.before[stop]
            self._stride(stop, across, down, over, action)

    def _stride(self, cell: int, across: int, down: int, over: int, action: int) -> int:
        """Act on each cell that a stride needs. Returns their price."""
        width, stop = self.width, cell + down * self.width + across
        if across == 0 and self.margin is not None:
            return self._scaffold(min(cell, stop), abs(down), self.margin, action)
        if across == 0:
            head = min(cell, stop)
            price = LADDER_COST + self._need_box(head + width, 1, 1, LADDER_TOP, action)
            price += self._need_box(max(cell, stop), 1, abs(down) - 1, RUNG, action)
            if down < 0:
                return price + self._need_box(stop, 1, self.tall, OPEN, action)
            return price + self._need_box(stop + width, 1, 1, FLOOR, action)
        price = self._need_box(stop + width, self.across, 1, FLOOR, action)
        if price and abs(across) > self.across:
            price += PERCH_COST * (abs(across) - self.across)
        left = min(across, 0)
        rows = self.tall + over
        price += self._need_box(
            cell + min(down, 0) * width + left, abs(across) + self.across, rows, OPEN, action
        )
        # Under that, all is open down to the lower floor, but for the columns of the higher.
        if down > 0:
            corner = cell + down * width + (self.across if across > 0 else across)
            price += self._need_box(corner, abs(across), down, SHAFT, action)
        elif down < 0:
            corner = cell + (0 if across > 0 else across + self.across)
            price += self._need_box(corner, abs(across), -down, OPEN, action)
        return min(price, NEVER)

    def _scaffold(self, head: int, rows: int, margin: int, action: int) -> int:
        """`head` is the stop at its top."""
        left, columns = head - margin, self.across + 2 * margin
        foot = left + rows * self.width
        price = LADDER_COST + self._need_box(left, columns, self.tall, OPEN, action)
        price += self._need_box(foot, columns, rows, PLATFORM, action)
        return min(NEVER, price + self._need_box(foot + self.width, columns, 1, FLOOR, action))

    def _need_box(self, corner: int, columns: int, rows: int, need: int, action: int) -> int:
        """`corner` is the bottom left cell."""
        price = 0
        for row in range(rows):
            for column in range(columns):
                cell = corner - row * self.width + column
                claim = self.claims[cell]
                both = _serving_both(claim, need) if claim else need
                if action == RELEASE:
                    self.claims[cell] = 0
                elif action == CLAIM:
                    self.claims[cell] = both or need
                elif not both:
                    return NEVER
                elif both != claim:
                    each = self.prices[both * self.size + cell]
                    if each == BARRED:
                        return NEVER
                    price += each
        return price
