"""Giving each item requirement an item of its own.

Taking the first item that fits is not enough: `wand` could take the only one that `wand+2` accepts.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from undercroft.batch.analysis import LockedItems

#: A depth, and an index into that level's entities.
Item: TypeAlias = tuple[int, int]
#: The items that would each satisfy one requirement.
Claim: TypeAlias = tuple[Item, ...]


class Way(NamedTuple):
    """One way in which a condition holds."""

    depth: int
    claims: tuple[Claim, ...]


class Share(NamedTuple):
    depth: int
    items: tuple[Item, ...]


def allot_with_keys(
    conditions: Sequence[Sequence[Way]], locks: Mapping[int, LockedItems]
) -> list[Share] | None:
    """As `allot`, with no more locks to open at any depth than it has keys."""
    # A task is the ways that are left, and the (depth, lock) pairs that it has settled on opening.
    tasks = [(conditions, frozenset[tuple[int, int]]())]
    while tasks:
        ways, opened = tasks.pop()
        if not all(ways) or (shares := allot(ways)) is None:
            continue
        used: dict[int, set[int]] = {}
        for depth, index in (item for share in shares for item in share.items):
            used.setdefault(depth, set()).update(locks[depth].before.get(index, ()))
        depth = next((depth for depth in used if len(used[depth]) > locks[depth].keys), -1)
        if depth < 0:
            return shares
        # One of these stays shut. Each task takes another for the first that does, so none is tried twice.
        for lock in sorted(used[depth]):
            if (depth, lock) not in opened and sum(at == depth for at, _ in opened) <= locks[depth].keys:
                lost = {(depth, index) for index, before in locks[depth].before.items() if lock in before}
                tasks.append(([_without(each, lost) for each in ways], opened))
                opened |= {(depth, lock)}
    return None


def _without(ways: Sequence[Way], lost: set[Item]) -> list[Way]:
    left = (
        Way(way.depth, tuple(tuple(item for item in claim if item not in lost) for claim in way.claims))
        for way in ways
    )
    return [way for way in left if all(way.claims)]


def allot(conditions: Sequence[Sequence[Way]]) -> list[Share] | None:
    """For each condition, one of its ways and the items for it, with no item used twice."""
    options = [_condensed(ways) for ways in conditions]
    order = sorted(range(len(options)), key=lambda number: len(options[number]))
    chosen: dict[int, Way] = {}
    dead_ends: set[tuple[int, tuple[Claim, ...]]] = set()

    def choose(done: int, claims: tuple[Claim, ...]) -> list[Item] | None:
        state = (done, tuple(sorted(claims)))
        if state in dead_ends or (items := _matching(claims)) is None:
            return None
        if done == len(order):
            return items
        for way in options[order[done]]:
            chosen[order[done]] = way
            if (items := choose(done + 1, claims + way.claims)) is not None:
                return items
        dead_ends.add(state)
        return None

    if (items := choose(0, ())) is None:
        return None
    dealt = iter(items)
    shares = {number: tuple(next(dealt) for _ in chosen[number].claims) for number in order}
    return [Share(own[0][0] if own else chosen[n].depth, own) for n, own in sorted(shares.items())]


def _condensed(ways: Sequence[Way]) -> list[Way]:
    """Fewer ways to try. One that needs no item beats all others, and those that need one make one claim."""
    if free := [way for way in ways if not way.claims]:
        return free[:1]
    singles = sorted({item for way in ways if len(way.claims) == 1 for item in way.claims[0]})
    merged = [Way(singles[0][0], (tuple(singles),))] if singles else []
    return merged + [way for way in ways if len(way.claims) > 1]


def _matching(claims: Sequence[Claim]) -> list[Item] | None:
    """A different item for each claim, by augmenting paths."""
    holders: dict[Item, int] = {}

    def serve(number: int, tried: set[Item]) -> bool:
        for item in sorted(claims[number], key=holders.__contains__):
            if item not in tried:
                tried.add(item)
                if item not in holders or serve(holders[item], tried):
                    holders[item] = number
                    return True
        return False

    if not all(serve(number, set()) for number in range(len(claims))):
        return None
    return sorted(holders, key=holders.__getitem__)
