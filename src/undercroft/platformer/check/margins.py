"""How much less of a hero would do for a level."""

from collections.abc import Callable, Iterator
from typing import Final

from undercroft.model.hero import RANGES, Hero
from undercroft.platformer.body import Body
from undercroft.platformer.events import EXITED
from undercroft.platformer.flags import CLIMBABLE, DEADLY, LIQUID, SOLID
from undercroft.platformer.ground import cells_marked
from undercroft.platformer.prove.marks import cells_with
from undercroft.platformer.prove.route_search import RouteSearch
from undercroft.platformer.prove.stages import IMPROVISE, REARRANGE, TRAVEL
from undercroft.platformer.terrain import Terrain

#: What each field is in a hero who lacks the ability.
WITHOUT: Final = {
    "air_jumps": 0,
    "dash": 0,
    "wall_jump": False,
    "ledge_grab": False,
    "climbs": False,
    "swims": False,
}
#: Slack is a whole number of these parts of his jump.
PARTS: Final = 50
#: In steps of the body, for one smaller jump: the usual moves, and then trick jumps.
USUAL_STEPS, TRICK_STEPS = 400_000, 100_000


def needs(
    terrain: Terrain,
    hero: Hero | None,
    body_of: Callable[[Hero | None], Body],
    way: tuple[int, ...],
    is_shut_in: Callable[[Terrain, Body], bool],
) -> tuple[str, ...]:
    """`way` wins for the whole hero. The upper bound is dearer than a search, and so is asked last."""
    return tuple(
        name
        for name, ground, lesser in _handicaps(terrain, hero)
        if not _wins(ground, body := body_of(lesser), way)
        and not RouteSearch(ground, body).run(TRAVEL, USUAL_STEPS)
        and is_shut_in(ground, body)
    )


def _handicaps(terrain: Terrain, hero: Hero | None) -> Iterator[tuple[str, Terrain, Hero | None]]:
    if hero is not None:
        for name, none in WITHOUT.items():
            if getattr(hero, name):
                yield name, terrain, hero.__replace__(**{name: none})
        return
    # The cave game's own hero cannot be changed, but what he would use can.
    bare, poisoned = terrain.copy(), terrain.copy()
    for cell in cells_marked(cells_with(terrain, CLIMBABLE), terrain.width):
        bare.remove(*cell, CLIMBABLE)
    for cell in cells_marked(cells_with(terrain, LIQUID, SOLID), terrain.width):
        poisoned.add(*cell, DEADLY)
    yield from (("climbs", bare, None), ("swims", poisoned, None))


def slack(terrain: Terrain, hero: Hero, body_of: Callable[[Hero], Body]) -> float:
    """The largest share found by which both figures of his jump can shrink, with inputs that still win."""

    def is_won(parts: int, tricks: int) -> bool:
        kept = 1 - parts / PARTS
        height, distance = hero.jump_height * kept, hero.jump_distance * kept
        if height < RANGES["jump_height"][0] or distance < RANGES["jump_distance"][0]:
            return False
        search = RouteSearch(terrain, body_of(hero.__replace__(jump_height=height, jump_distance=distance)))
        return search.run(REARRANGE, USUAL_STEPS) or search.run(IMPROVISE, tricks)

    won = _last_won(0, PARTS, lambda parts: is_won(parts, 0))
    # Trick jumps are dear when they fail, and seldom gain much, so they are tried in growing strides.
    stride = 1
    while is_won(won + stride, TRICK_STEPS):
        won, stride = won + stride, 2 * stride
    return _last_won(won, won + stride, lambda parts: is_won(parts, TRICK_STEPS)) / PARTS


def _last_won(won: int, lost: int, is_won: Callable[[int], bool]) -> int:
    while lost - won > 1:
        middle = (won + lost) // 2
        won, lost = (middle, lost) if is_won(middle) else (won, middle)
    return won


def _wins(terrain: Terrain, body: Body, inputs: tuple[int, ...]) -> bool:
    terrain, body = terrain.copy(), body.copy()
    for buttons in inputs:
        events = body.step(terrain, buttons)
        if body.harm or events & EXITED:
            return not body.harm
    return False
