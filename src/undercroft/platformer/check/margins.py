"""How much less of a hero would do for a level."""

from collections.abc import Callable
from typing import Final

from undercroft.model.hero import RANGES, Hero
from undercroft.platformer.body import Body
from undercroft.platformer.events import EXITED
from undercroft.platformer.prove.route_search import RouteSearch
from undercroft.platformer.prove.stages import IMPROVISE, REARRANGE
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
    hero: Hero,
    body_of: Callable[[Hero], Body],
    way: tuple[int, ...],
    is_shut_in: Callable[[Terrain, Body], bool],
) -> tuple[str, ...]:
    """`way` wins for the whole hero. Where it still does, the upper bound need not be asked."""
    lesser = {
        name: body_of(hero.__replace__(**{name: none}))
        for name, none in WITHOUT.items()
        if getattr(hero, name)
    }
    return tuple(
        name for name, body in lesser.items() if not _wins(terrain, body, way) and is_shut_in(terrain, body)
    )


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
