# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""The upper bound's inner loop: it follows sets of positions through the air, from phase to phase.

It knows nothing of heroes or tiles. A phase says how far he may move in one step, and masks say where he
fits, where he comes to rest and where he may go on to another phase. A set of x positions is the bits of an
integer outside this module, and inside it a row of 64-bit words with an empty word at each end.
"""

import sys
from array import array
from collections.abc import Sequence

from undercroft.platformer.prove.allowance import Allowance, AllowanceSpentError

FULL = (1 << 64) - 1
#: The most pixels that a phase may move him sideways, and the most that cannot take him through a wall.
FARTHEST, THINNEST_WALL = 63, 12
#: The masks that every phase heeds. Links name the others by their numbers.
FITS, GOAL = 0, 1
#: The numbers that describe a phase, and those that describe one of its links, as in `phases`.
LEFTMOST, RIGHTMOST, HIGHEST, LOWEST, FIRST_LINK, END_LINK, IN_DOUBT, PHASE_SIZE = range(8)
THEN, WHERE, LEAST, MOST, LINK_SIZE = range(5)
#: What is kept beside a row of positions: its y, the words that are yet to be moved, and the next such row.
Y, LOW, HIGH, NEXT, NOTE_SIZE = range(5)
#: In the allowance, this many words make a pass.
WORDS_PER_PASS = 64


def _words(xs: int, count: int) -> "array[int]":
    words = array("Q", (xs << 64).to_bytes(8 * count, "little"))
    if sys.byteorder == "big":
        words.byteswap()
    return words


def _zeros(code: str, count: int) -> "array[int]":
    return array(code, [0]) * count


def _lengthened(numbers: "array[int]", code: str, count: int) -> "array[int]":
    longer = _zeros(code, count)
    memoryview(longer)[: len(numbers)] = memoryview(numbers)
    return longer


class PackedMasks:
    """Masks as words. Equal rows are kept once, and the empty row is at 0."""

    def __init__(self, masks: Sequence[Sequence[int]], width: int, wraps: bool) -> None:
        self.width, self.height, self.wraps = width, len(masks[FITS]), wraps
        self.span = (width + 63) // 64 + 2
        words, starts, places = _words(0, self.span), array("i"), {0: 0}
        last, start = 0, 0
        for mask in masks:
            for xs in mask:
                if xs is not last:
                    last, start = xs, places.setdefault(xs, len(words))
                    if start == len(words):
                        words += _words(xs, self.span)
                starts.append(start)
        self.words, self.starts = words, starts


class Flights:
    """Every position that he has had in each phase. Rests, `outlets` and all that he passed are more phases.

    A `thorough` one notes all that he passes, and goes on after he has touched the goal.
    """

    def __init__(
        self,
        masks: PackedMasks,
        phases: "array[int]",
        links: "array[int]",
        outlets: int,
        allowance: Allowance,
        thorough: bool,
    ) -> None:
        self.masks, self.starts = masks.words, masks.starts
        self.width, self.height, self.span, self.wraps = masks.width, masks.height, masks.span, masks.wraps
        self.phases, self.links, self.allowance = phases, links, allowance
        self.resting = len(phases) // PHASE_SIZE
        self.passed = self.resting + outlets + 1
        self.count, self.room, self.work = 1, 256, 0
        self.most_bytes = allowance.most_bytes
        self.set_aside(4 * (self.passed + 1) * self.height)
        #: By phase and y: the number of its row, or 0.
        self.numbers = _zeros("i", (self.passed + 1) * self.height)
        #: By phase: the first row with words that are yet to be moved, or 0.
        self.waiting = _zeros("i", self.passed + 1)
        self.rows, self.notes = _zeros("Q", self.room * self.span), _zeros("i", self.room * NOTE_SIZE)
        self.moved, self.passing = _zeros("Q", self.span), _zeros("Q", self.span)
        self.low = self.high = 0
        self.thorough, self.touches_goal, self.in_doubt = thorough, False, False
        #: The least y that he has had.
        self.top = self.height

    def set_aside(self, size: int) -> None:
        """Leave this many bytes of the allowance to something other than rows."""
        self.most_bytes -= size
        self.most_rows = self.most_bytes // (16 * self.span + 32)
        if self.most_rows < self.room:
            raise AllowanceSpentError

    def launch(self, phase: int, y: int, xs: int) -> None:
        """Put him in a phase, at each of these positions where he fits."""
        if xs:
            self.passing = _words(xs, self.span)
            self.low, self.high = ((xs & -xs).bit_length() + 63) // 64, (xs.bit_length() + 63) // 64
            self._make_room(1)
            self._add(phase, y, FITS)

    def fly(self) -> list[tuple[int, int]]:
        """Follow all that was launched to its end, or to the goal. Returns rests, as y and x positions."""
        busy = True
        while busy:
            busy = False
            for phase in range(self.resting):
                while self.waiting[phase] and (self.thorough or not self.touches_goal):
                    busy = True
                    row, self.waiting[phase] = self.waiting[phase], 0
                    while row:
                        row = self._step(phase, row)
                    if self.work > 1 << 20:
                        self.pay()
        self.pay()
        return self.take(self.resting)

    def newly_passed(self) -> list[tuple[int, int]]:
        """Where he has been in the air, for each y at which that has grown since the last call."""
        return self.take(self.passed)

    def pay(self) -> None:
        self.allowance.spend_plain(self.work // WORDS_PER_PASS)
        self.work %= WORDS_PER_PASS

    def take(self, phase: int) -> list[tuple[int, int]]:
        """What has come to one of the phases that do not move, for each y at which that has grown."""
        found = []
        row, self.waiting[phase] = self.waiting[phase], 0
        while row:
            note = row * NOTE_SIZE
            low, high = self.notes[note + LOW], self.notes[note + HIGH]
            words = array("Q", bytes(self.rows[row * self.span + low : row * self.span + high + 1]))
            if sys.byteorder == "big":
                words.byteswap()
            found.append((self.notes[note + Y], int.from_bytes(words, "little") << 64 * (low - 1)))
            self.notes[note + HIGH] = 0
            row = self.notes[note + NEXT]
        return found

    def _step(self, phase: int, row: int) -> int:
        """Move a row's new positions sideways, and then down and up. Returns the next row that waits."""
        at, note = phase * PHASE_SIZE, row * NOTE_SIZE
        start, low, high = self.notes[note + Y], self.notes[note + LOW] - 1, self.notes[note + HIGH] + 1
        following, self.notes[note + HIGH] = self.notes[note + NEXT], 0
        highest, lowest = self.phases[at + HIGHEST], self.phases[at + LOWEST]
        first, end = self.phases[at + FIRST_LINK], self.phases[at + END_LINK]
        self.in_doubt = self.phases[at + IN_DOUBT] != 0
        self._make_room((lowest - highest + 1) * (end - first + 1))
        self.moved[low] = self.moved[high] = 0
        for word in range(low + 1, high):
            self.moved[word] = self.rows[row * self.span + word]
        self._spread(start, low, high, self.phases[at + LEFTMOST], self.phases[at + RIGHTMOST])
        if self.wraps and (low == 0 or high >= self.span - 2):
            self._join_sides(low, high)
            low, high = 0, self.span - 1
        self._sweep(low, high, start, 0, lowest, first, end)
        if highest < 0:
            self._sweep(low, high, start, -1, highest, first, end)
        return following

    def _sweep(self, low: int, high: int, start: int, down: int, last: int, first: int, end: int) -> None:
        """Take what has moved sideways through each height in turn, and along the links that apply there."""
        self.low, self.high = low, high
        for word in range(low, high + 1):
            self.passing[word] = self.moved[word]
        if down < 0 and not self._pass(start):
            return
        way = -1 if down < 0 else 1
        while down * way <= last * way and 0 <= start + down < self.height and self._pass(start + down):
            y = start + down
            self.top = min(self.top, y)
            if self.thorough and not self.in_doubt:
                self._add(self.passed, y, FITS)
            goal = self.starts[GOAL * self.height + y]
            if goal and not self.in_doubt:
                for word in range(self.low, self.high + 1):
                    if self.passing[word] & self.masks[goal + word]:
                        self.touches_goal = True
            for number in range(first, end):
                link = number * LINK_SIZE
                if self.links[link + LEAST] <= down <= self.links[link + MOST]:
                    self._add(self.links[link + THEN], y, self.links[link + WHERE])
            down += way

    def _spread(self, y: int, low: int, high: int, leftmost: int, rightmost: int) -> None:
        forced = max(leftmost, min(rightmost, 0))
        if forced:
            self._shift(low, high, forced, 0)
        fits = self.starts[FITS * self.height + y]
        for way in range(-1, 2, 2):
            done, reach = 0, rightmost - forced if way > 0 else forced - leftmost
            while done < reach:
                pixels = min(done + 1, reach - done, THINNEST_WALL)
                done += pixels
                self._shift(low, high, way * pixels, FULL)
                if reach > THINNEST_WALL and not self.wraps and not forced:
                    for word in range(low, high + 1):
                        self.moved[word] &= self.masks[fits + word]

    def _shift(self, low: int, high: int, pixels: int, kept: int) -> None:
        """Move the positions to the right, and keep those of the old ones that `kept` has."""
        carried = 0
        if pixels > 0:
            for word in range(low, high + 1):
                xs = self.moved[word]
                self.moved[word], carried = xs & kept | xs << pixels & FULL | carried, xs >> 64 - pixels
        else:
            for word in range(high, low - 1, -1):
                xs = self.moved[word]
                self.moved[word], carried = xs & kept | xs >> -pixels | carried, xs << 64 + pixels & FULL

    def _join_sides(self, low: int, high: int) -> None:
        for word in range(self.span):
            if not low <= word <= high:
                self.moved[word] = 0
        for beyond in range(-FARTHEST, FARTHEST):
            x = beyond + 64 + (self.width if beyond >= 0 else 0)
            if self.moved[x >> 6] >> (x & 63) & 1:
                x = beyond % self.width + 64
                self.moved[x >> 6] |= (FULL & 1) << (x & 63)

    def _pass(self, y: int) -> bool:
        """Keep the positions that fit at this height, and say whether there are any."""
        fits = self.starts[FITS * self.height + y]
        low, high = self.span, 0
        for word in range(self.low, self.high + 1):
            self.passing[word] &= self.masks[fits + word]
            if self.passing[word]:
                low, high = min(low, word), word
        self.work += self.high - self.low + 4
        self.low, self.high = low, high
        return high > 0

    def _add(self, phase: int, y: int, mask: int) -> None:
        """Give a phase those of the positions being passed that a mask has."""
        allowed = self.starts[mask * self.height + y]
        if not allowed:
            return
        row = self.numbers[phase * self.height + y]
        low, high = self.span, 0
        for word in range(self.low, self.high + 1):
            xs = self.passing[word] & self.masks[allowed + word] & ~self.rows[row * self.span + word]
            if xs:
                if not row:
                    row = self.numbers[phase * self.height + y] = self.count
                    self.notes[row * NOTE_SIZE + Y] = y
                    self.count += 1
                self.rows[row * self.span + word] |= xs
                low, high = min(low, word), word
        self.work += self.high - self.low + 4
        if not high:
            return
        note = row * NOTE_SIZE
        if self.notes[note + HIGH]:
            low, high = min(low, self.notes[note + LOW]), max(high, self.notes[note + HIGH])
        else:
            self.notes[note + NEXT], self.waiting[phase] = self.waiting[phase], row
        self.notes[note + LOW], self.notes[note + HIGH] = low, high

    def _make_room(self, more: int) -> int:
        if self.count + more > self.room:
            if self.count + more > self.most_rows:
                raise AllowanceSpentError
            self.room = min(2 * (self.count + more), self.most_rows)
            self.rows = _lengthened(self.rows, "Q", self.room * self.span)
            self.notes = _lengthened(self.notes, "i", self.room * NOTE_SIZE)
        return self.room
