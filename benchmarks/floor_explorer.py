"""An imperfect player of a dungeon floor, who has no map and no proof. He shares no code with the rating.

He makes for the stairs once he has seen them, and otherwise for the nearest thing that he has not yet seen,
picked up or unlocked. With none left he searches the walls. The walk has no combat, so he brings a crude
one of his own.
"""

from collections import Counter, deque
from collections.abc import Callable
from random import Random

import undercroft as uc
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.mechanics import Barrier
from undercroft.topdown.moves import STEPS, Move
from undercroft.topdown.walker import Walker

MOST_TURNS, HEALTH = 600, 20
#: In steps over open ground: how far he sees, and so how near a monster wakes.
SIGHT = 4
#: In cells: how much of the walls he takes one search to cover.
SEARCH_REACH = 2
#: The chances that a step goes astray, that his blow kills, and that a monster's lands.
STUMBLE, KILL, HIT = 0.03, 0.4, 0.5
#: The health that a trap takes, and a monster's blow.
TRAP, BLOW = 5, 2
OPEN = (Barrier.NONE, Barrier.TRAP, Barrier.GATE)


def explorer(fights: bool = True) -> Callable[[uc.Level, int], list[str]]:
    rng = Random(0)
    return lambda level, tries: [Explorer(level, rng, fights).play() for _ in range(tries)]


class Explorer:
    def __init__(self, level: uc.Level, rng: Random, fights: bool) -> None:
        assert level.exit is not None
        self.rng, self.state = rng, FloorState(level, MECHANICS)
        self.walker = Walker(self.state, self.state.index(level.entrance), Counter())
        self.exit, self.health = self.state.index(level.exit), HEALTH
        self.moves = rng.sample(sorted(STEPS), len(STEPS))
        monsters = (it for it in level.entities if it.category == "monster" and fights)
        self.asleep = Counter(self.state.index((it.x, it.y)) for it in monsters)
        #: For each monster that is after him, the turns until it gets to him.
        self.chasers: list[int] = []
        self.seen, self.searched, self.tried = set[int](), set[int](), set[int]()
        self._exits: dict[int, list[tuple[Move, int]]] = {}

    def play(self) -> str:
        plan: list[Move] = []
        for _ in range(MOST_TURNS):
            if self._look():
                plan = []
            if self.walker.index == self.exit:
                return "won"
            if not self._fight():
                plan = plan or self._plan()
                move = plan.pop()
                if move in STEPS and self.rng.random() < STUMBLE:
                    move, plan = self.rng.choice(self.moves), []
                event = self._turn(move)
                plan = plan if event in ("step", "trap") else []
                self.health -= {"trap": TRAP, "fell": HEALTH}.get(event, 0)
            if self.health <= 0:
                return "dead"
        return "playing"

    def _turn(self, move: Move) -> str:
        if move == Move.TAKE:
            self.tried.add(self.walker.index)
        elif move == Move.SEARCH:
            self.searched.update(self.state.around(self.walker.index, SEARCH_REACH))
        return self.walker.turn(move).event

    def _look(self) -> bool:
        """Whether he has just caught sight of the stairs."""
        knew, edge = self.exit in self.seen, {self.walker.index}
        sighted = set(edge)
        for steps in range(SIGHT):
            found = {cell for here in edge for _, cell in self._beside(here)} - sighted
            sighted |= found
            self.chasers += [steps for cell in found for _ in range(self.asleep.pop(cell, 0))]
            edge = {cell for cell in found if self.state.barriers[cell] in OPEN}
        self.seen |= sighted
        return not knew and self.exit in sighted

    def _fight(self) -> bool:
        """Whether his turn goes on a blow."""
        self.chasers = sorted(max(0, turns - 1) for turns in self.chasers)
        if not (beside := self.chasers.count(0)):
            return False
        if self.rng.random() < KILL:
            self.chasers, beside = self.chasers[1:], beside - 1
        self.health -= BLOW * sum(self.rng.random() < HIT for _ in range(beside))
        return True

    def _plan(self) -> list[Move]:
        """His moves, the last first."""
        aims = [self._stairs] * (self.exit in self.seen) + [self._errand, self._wall]
        return next(filter(None, map(self._way_to, aims)), [self.rng.choice(self.moves)])

    def _stairs(self, cell: int) -> list[Move] | None:
        return [] if cell == self.exit else None

    def _errand(self, cell: int) -> list[Move] | None:
        state, walker = self.state, self.walker
        heap = state.heaps.get(cell, ()) if cell not in self.tried else ()
        if any(it.kind in state.key_kinds or it.kind in MECHANICS.potions for it in heap):
            return [Move.TAKE]
        for move, beside in self._beside(cell):
            if beside not in self.seen:
                return []
            remedy = MECHANICS.remedies.get(state.barriers[beside])
            if remedy and walker.store(remedy.item)[remedy.item]:
                return [move if state.barriers[beside] in MECHANICS.locks else Move.USE]
        return None

    def _wall(self, cell: int) -> list[Move] | None:
        walls = (it for _, it in self._beside(cell) if self.state.barriers[it] not in OPEN)
        return [Move.SEARCH] if not self.searched.issuperset(walls) else None

    def _way_to(self, aim: Callable[[int], list[Move] | None]) -> list[Move]:
        """To the nearest cell where there is something to do. He shuns the traps that he can see."""
        state, start = self.state, self.walker.index
        came: dict[int, tuple[Move, int] | None] = {start: None}
        waiting, last_resorts = deque([start]), deque[int]()
        while waiting or last_resorts:
            here = (waiting or last_resorts).popleft()
            if (plan := aim(here)) is not None:
                while step := came[here]:
                    plan, here = [*plan, step[0]], step[1]
                return plan
            for move, cell in self._beside(here):
                if cell not in came and cell in self.seen and state.barriers[cell] in OPEN:
                    came[cell] = move, here
                    (last_resorts if state.tile(cell) == "trap" else waiting).append(cell)
        return []

    def _beside(self, cell: int) -> list[tuple[Move, int]]:
        if cell not in self._exits:
            steps = ((move, self.state.step_from(cell, STEPS[move])) for move in self.moves)
            self._exits[cell] = [(move, beside) for move, beside in steps if beside is not None]
        return self._exits[cell]
