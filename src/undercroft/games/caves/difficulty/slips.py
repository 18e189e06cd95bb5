"""An imperfect player, who tries each stretch of a proof several times in the live game, with a slip in each.

Every try starts on the route, so a level's end is judged as well as its start, however deadly that is.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from undercroft.core.rng import Rng
from undercroft.games.caves.play.platform_game import starting_state
from undercroft.games.caves.play.populate import build_world, starting_progress
from undercroft.games.caves.play.step import MISHAPS, mishap_in, play_step
from undercroft.games.caves.play.world import World
from undercroft.games.caves.style import CAVES
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.model.proof import Proof
from undercroft.model.rating import CERTAIN, Place, Risks, chance_of_any
from undercroft.platformer.buttons import JUMP, LEFT, RIGHT
from undercroft.platformer.motion import AIRBORNE

#: In steps: a stretch, the longest flight that is followed past its end, and how long a slip goes unnoticed.
STRETCH, LONGEST_FLIGHT, REACTION = 16, 40, 4
#: In pixels: how far from the route he lets himself drift, and how far below it he has missed his way.
DRIFT, MISSED = 4, 24
#: A missed way counts as this much of a death.
SETBACK: Final = CERTAIN // 40
#: He would slip in only one stretch in so many. Monsters and traps are there whether he slips or not.
SLIP_ONE_IN: Final = 3
#: He takes more care with what kills outright, so no meeting with it counts as more than this.
WORST_MEETING: Final = CERTAIN // 2
#: In steps: time to get clear of what has just touched him, so that it is not counted twice.
GRACE: Final = 5
#: Of a longer proof, evenly spaced stretches stand for the rest.
MOST_STRETCHES: Final = 2000

_WAYS: Final = LEFT | RIGHT


class Slip(NamedTuple):
    #: Steps by which a change of buttons, and all after it, comes late. Below 0, early.
    late: int = 0
    #: The buttons that are wrongly up or down, and for how many steps.
    wrong: int = 0
    steps: int = 0


SLIPS: Final = (
    Slip(late=1),
    Slip(late=3),
    Slip(late=-2),
    Slip(wrong=JUMP, steps=3),
    Slip(wrong=_WAYS, steps=3),
)


def risks_of(level: Level, proof: Proof) -> Risks:
    """Where he fails, on a level that this proof finishes."""
    inputs = [int(buttons) for buttons in proof.inputs]
    terrain, guide = starting_state(level)
    world = build_world(level, starting_progress(level), Rng(0), False, CAVES.pack)
    player, hearts = world.player, world.progress.hearts
    every = len(inputs) // (STRETCH * MOST_STRETCHES) + 1
    risks = Counter[Place]()
    for step, buttons in enumerate(inputs):
        if step % STRETCH == 0:
            player.body.load(guide)
            world.progress.hearts, player.killed_by, player.thrown_by = hearts, "", ""
            player.invincible = min(player.invincible, GRACE)
        if step % (STRETCH * every) == 0:
            rng = Rng(0).fork("stretch", step)
            changes = [at for at in range(step, step + STRETCH) if _is_change(inputs, at)] or [step]
            for slip in SLIPS:
                twin = world.copy()
                cause, share = _try(twin, _plan(inputs, step, rng.pick(changes), slip), proof.trail)
                if share:
                    place = *_cell(twin), cause
                    risks[place] = chance_of_any([risks[place], *[share // len(SLIPS)] * every])
        # The world goes on round a player who keeps to the route, whatever it does to him.
        play_step(world, buttons)
        guide.step(terrain, buttons)
        if (guide.x, guide.y) != (player.body.x, player.body.y):
            player.body.load(guide)
    return risks


def _is_change(inputs: Sequence[int], step: int) -> bool:
    return 0 < step < len(inputs) and inputs[step] != inputs[step - 1]


def _plan(inputs: Sequence[int], start: int, at: int, slip: Slip) -> list[tuple[int, int, bool]]:
    """For each step: his buttons, the step of the proof that he means, and whether he steers to its place."""
    plan = [(inputs[step], step, False) for step in range(start, at)]
    plan += [(inputs[at - 1] if at else 0, at, False)] * slip.late
    resumed = at + max(0, -slip.late)
    for step in range(resumed, min(start + STRETCH + LONGEST_FLIGHT, len(inputs))):
        buttons = inputs[step] ^ (slip.wrong if step < at + slip.steps else 0)
        plan.append((buttons, step, step >= resumed + REACTION))
    return plan


def _try(world: World, plan: Sequence[tuple[int, int, bool]], trail: Sequence[Point]) -> tuple[str, int]:
    """What goes wrong, and how much of a death it is."""
    player, progress = world.player, world.progress
    body, hearts, meant = player.body, progress.hearts, 0
    for number, (buttons, meant, steers) in enumerate(plan):
        if number >= STRETCH and (body.mode != AIRBORNE or body.swimming):
            break
        held = buttons
        if steers and abs(off := trail[meant - 1][0] - body.x) > DRIFT:
            held = buttons & ~_WAYS | (RIGHT if off > 0 else LEFT)
        if number >= STRETCH:
            # What he meets after the stretch is the next one's to count, so only his flight goes on.
            happened = body.step(world.terrain, held)
            if body.harm:
                return mishap_in(happened), CERTAIN * min(body.harm, hearts) // hearts // SLIP_ONE_IN
            continue
        play_step(world, held)
        if progress.hearts < hearts or player.thrown_by:
            cause = next((it.detail for it in world.events if it.name == "hurt"), player.thrown_by)
            share = CERTAIN * max(1, hearts - progress.hearts) // hearts
            return cause, share // SLIP_ONE_IN if cause in MISHAPS else min(share, WORST_MEETING)
        if world.ledger.door:
            return "", 0
    return "missed", SETBACK // SLIP_ONE_IN * (bool(plan) and body.y - trail[meant][1] > MISSED)


def _cell(world: World) -> Point:
    level, body = world.level, world.player.body
    return min(max(body.x // TILE, 0), level.width - 1), min(max(body.y // TILE, 0), level.height - 1)
