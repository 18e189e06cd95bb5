"""An imperfect player, who follows a proof through the live game several times, with a slip in each stretch.

After each stretch he is healed and put back on the route, so a level's end is judged as well as its start,
however deadly that is. The world is not put back: each run meets the monsters at other moments.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from undercroft.core.rng import Rng
from undercroft.games.caves.play.ground import acts_as
from undercroft.games.caves.play.platform_game import starting_state
from undercroft.games.caves.play.populate import build_world, starting_progress
from undercroft.games.caves.play.step import play_step
from undercroft.games.caves.play.world import World
from undercroft.games.caves.style import CAVES
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Entity
from undercroft.model.proof import Proof
from undercroft.model.rating import Place
from undercroft.platformer.body import Body
from undercroft.platformer.buttons import JUMP, LEFT, RIGHT
from undercroft.platformer.motion import AIRBORNE

#: In steps: a stretch, how long a fall or a stun may outlast it, and how long a slip goes unnoticed.
STRETCH, AFTERMATH, REACTION = 16, 80, 4
#: In pixels: how far from the route he lets himself drift, and how far below it he has missed his way.
DRIFT, FAR_BELOW = 4, 24
#: In steps: how long a wrong button is held, and the longest that he hesitates, or strays.
WRONG_STEPS, LONGEST_PAUSE, LONGEST_STRAY = 3, 20, 12
#: Bare terrain is quick to play, and only a few of the slips tell on it, so each is tried this many times.
BARE_ROUNDS: Final = 3
#: A long proof gets fewer runs, so that they come to no more steps than this.
MOST_STEPS: Final = 200_000
#: The cause of a mishap that costs him no heart, but leaves him below the route.
MISSED: Final = "missed_jump"

_WAYS: Final = LEFT | RIGHT


class Slip(NamedTuple):
    #: Steps by which a change of buttons, and all after it, comes late. Below 0, early.
    late: int = 0
    #: The buttons that are wrongly up or down after a change.
    wrong: int = 0
    #: He breaks off for up to so many steps, to stand still or to go some other way.
    pause: int = 0
    stray: int = 0


#: There is a run for each, and each stretch has them in an order of its own.
SLIPS: Final = (
    Slip(),
    Slip(late=1),
    Slip(late=3),
    Slip(late=-2),
    Slip(wrong=JUMP),
    Slip(wrong=_WAYS),
    Slip(pause=LONGEST_PAUSE),
    Slip(stray=LONGEST_STRAY),
)


class Mishap(NamedTuple):
    stretch: int
    place: Place
    hearts: int


def runs_of(level: Level, proof: Proof) -> list[list[Mishap]]:
    """What befalls him in each run, on a level that this proof finishes."""
    inputs = [int(buttons) for buttons in proof.inputs]
    terrain, body = starting_state(level)
    route = [body.copy()]
    for buttons in inputs:
        body.step(terrain, buttons)
        route.append(body.copy())
    rounds = 1 if any(is_threat(level, it) for it in level.entities) else BARE_ROUNDS
    count = min(rounds * len(SLIPS), MOST_STEPS // (len(inputs) + 1) + 1)
    return [list(_Run(level, inputs, route, number).mishaps()) for number in range(count)]


def is_threat(level: Level, entity: Entity) -> bool:
    """A monster with no behaviour is only drawn."""
    return entity.category in ("monster", "trap") and acts_as(level, entity.kind) in CAVES.kinds


class _Run:
    def __init__(self, level: Level, inputs: Sequence[int], route: Sequence[Body], number: int) -> None:
        """`route` has his body before each step of the proof, and after the last."""
        self.inputs, self.route, self.number = inputs, route, number
        self.rng = Rng(0).fork("run", number)
        self.world = build_world(level, starting_progress(level), self.rng.fork("world"), False, CAVES.pack)
        self.hearts = self.world.progress.hearts
        #: The step of the proof that he has come to.
        self.at = 0

    def mishaps(self) -> Iterator[Mishap]:
        world, player = self.world, self.world.player
        while self.at < len(self.inputs) and not world.ledger.door:
            stretch = self.at // STRETCH
            end = min((stretch + 1) * STRETCH, len(self.inputs))
            player.body.load(self.route[self.at])
            world.progress.hearts, player.killed_by, player.thrown_by = self.hearts, "", ""
            # A block that he failed to push may be where the route is.
            if player.body.fits(world.terrain, player.x, player.y):
                turn = self.number + Rng(0).fork("stretch", stretch).below(len(SLIPS))
                if place := self._play(SLIPS[turn % len(SLIPS)], end):
                    yield Mishap(stretch, place, self.hearts - world.progress.hearts)
            self.at = max(self.at, end)

    def _play(self, slip: Slip, end: int) -> Place | None:
        """Play until he is past the end and on his feet. The worst that befalls him is blamed for it all."""
        world, inputs, route = self.world, self.inputs, self.route
        body, progress, ledger = world.player.body, world.progress, world.ledger
        when, extra = self._interruption(slip, end)
        at, last, hearts, worst, blamed = self.at, len(inputs), self.hearts, 0, None
        for _ in range(STRETCH + AFTERMATH):
            if at == when and slip.late < 0:
                at = min(at - slip.late, last)
            if at == when and extra:
                buttons = extra.pop()
            elif at < last:
                buttons = inputs[at]
                if at >= when + REACTION:
                    off = route[at].x - body.x
                    if abs(off) > DRIFT:
                        buttons = buttons & ~_WAYS | (RIGHT if off > 0 else LEFT)
                elif when <= at < when + WRONG_STEPS:
                    buttons ^= slip.wrong
                at += 1
            else:
                buttons = 0
            play_step(world, buttons)
            if progress.hearts < hearts:
                if hearts - progress.hearts >= worst:
                    cause = next((it.detail for it in world.named_events() if it.name == "hurt"), MISSED)
                    worst, blamed = hearts - progress.hearts, _place(world, cause)
                hearts = progress.hearts
                if not hearts:
                    break
            if ledger.door or (at >= end and not body.stun and (body.mode != AIRBORNE or body.swimming)):
                break
        self.at = at
        has_missed = not ledger.door and body.y - route[at].y > FAR_BELOW
        return blamed or (_place(world, MISSED) if has_missed else None)

    def _interruption(self, slip: Slip, end: int) -> tuple[int, list[int]]:
        """The step at which he slips, and the buttons that he puts in before it."""
        rng, inputs, steps = self.rng, self.inputs, range(self.at, end)
        if slip.pause:
            return self.at, [0] * rng.between(1, slip.pause) * (self.route[self.at].mode != AIRBORNE)
        if slip.stray:
            buttons = rng.pick((LEFT, RIGHT)) | rng.pick((0, JUMP))
            return rng.pick(steps), [buttons] * rng.between(WRONG_STEPS, slip.stray)
        when = rng.pick([step for step in steps if step and inputs[step] != inputs[step - 1]] or [self.at])
        return when, [inputs[when - 1] if when else 0] * slip.late


def _place(world: World, cause: str) -> Place:
    level, body = world.level, world.player.body
    return min(max(body.x // TILE, 0), level.width - 1), min(max(body.y // TILE, 0), level.height - 1), cause
