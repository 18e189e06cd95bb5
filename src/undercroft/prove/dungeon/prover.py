"""The verdict on a dungeon floor."""

from typing import Literal

from undercroft.model.errors import counted
from undercroft.model.level import Level
from undercroft.prove.dungeon.goals import Goal, ending, errands
from undercroft.prove.dungeon.locks import Locks, OutOfBudgetError
from undercroft.prove.dungeon.tour import Tour
from undercroft.prove.proof import Proof
from undercroft.sim.dungeon.site import Site


def prove_floor(level: Level) -> Proof:
    site = Site(level)
    end = ending(site)
    if end is None:
        return Proof(style="dungeon", status="impossible", reason="the floor has no exit and no amulet")
    goals = errands(site)
    try:
        stranding = Locks(site, [*goals, end], generous=True).stranding()
        # Once every locked room is open, the order in which that happened makes no difference.
        frugal = Locks(site, [goal for goal in goals if not goal.is_item], generous=False)
        doubt = frugal.stranding() if stranding is None and len(frugal.doors) > 1 else None
    except OutOfBudgetError:
        return Proof(
            style="dungeon",
            status="unknown",
            reason="there are too many orders in which to spend the iron keys",
        )
    if stranding is not None:
        doors = " and ".join(str(site.point(door)) for door in stranding.opened)
        why = f"cannot be reached once the iron keys are spent on {doors}" if doors else "cannot be reached"
        return _failure("impossible", site, stranding.goal, why, stranding.reached)
    if doubt is not None:
        why = "may be cut off, since its iron key or the way to it takes a potion, another key or gold"
        return _failure("unknown", site, doubt.goal, why, doubt.reached)
    tour = Tour(site)
    if missed := tour.visit(goals) or tour.visit([end]):
        return _failure(
            "unknown", site, missed, "was not reached with the potions and keys found", tour.within_reach()
        )
    if not end.is_item:
        tour.take_stairs()
    visits = f", by way of {len(goals)} keys, potions and locked rooms" if len(goals) > 1 else ""
    visits = ", with all the dark gold" if level.branch == 1 else visits
    return Proof(
        style="dungeon",
        status="finishable",
        inputs=tuple(tour.moves),
        reason=f"a walk of {counted(len(tour.moves), 'turn')} reaches {end.name}{visits}",
        route=tuple(map(site.point, tour.cells)),
    )


def _failure(
    status: Literal["impossible", "unknown"], site: Site, goal: Goal, why: str, reached: list[int]
) -> Proof:
    x, y = site.point(goal.cell)
    points = [site.point(index) for index in reached]
    nearest = min(points, key=lambda point: max(abs(point[0] - x), abs(point[1] - y)))
    reason = f"{goal.name} at {x, y} {why}; the player gets as near as {nearest}"
    return Proof(style="dungeon", status=status, reason=reason, reached=frozenset(points))
