"""How much less of a hero would do for a level."""

from collections.abc import Callable, Iterator
from typing import Final

from undercroft.model.hero import RANGES, Hero
from undercroft.model.level import Level
from undercroft.platformer.body import Body
from undercroft.platformer.events import EXITED
from undercroft.platformer.flags import CLIMBABLE, DEADLY, LIQUID, SOLID
from undercroft.platformer.ground import cells_marked, starting_body
from undercroft.platformer.lesser_body import LesserBody
from undercroft.platformer.prove.marks import cells_with
from undercroft.platformer.prove.route_search import RouteSearch
from undercroft.platformer.prove.stages import IMPROVISE, REARRANGE, TRAVEL
from undercroft.platformer.prove.upper_bound import is_shut_in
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
#: How many smaller jumps in a row are tried in vain, if the upper bound rules none of them out.
PATIENCE: Final = 3


def needs(
    terrain: Terrain,
    level: Level,
    way: tuple[int, ...],
    rules_out: Callable[[Terrain, Body], bool],
) -> tuple[str, ...]:
    """`way` wins for the whole hero. The upper bound is dearer than a search, and so is asked last."""
    return tuple(
        name
        for name, ground, body in _handicaps(terrain, level)
        if not _wins(ground, body, way)
        and not RouteSearch(ground, body).run(TRAVEL, USUAL_STEPS)
        and rules_out(ground, body)
    )


def _handicaps(terrain: Terrain, level: Level) -> Iterator[tuple[str, Terrain, Body]]:
    if (hero := level.rules.hero) is not None:
        for name, none in WITHOUT.items():
            if getattr(hero, name):
                yield name, terrain, _start_as(hero.__replace__(**{name: none}), level, terrain)
        return
    # The cave game's own hero always climbs and swims, so what he would use is taken away instead.
    bare, poisoned, body = terrain.copy(), terrain.copy(), starting_body(level, terrain)
    for cell in cells_marked(cells_with(terrain, CLIMBABLE), terrain.width):
        bare.remove(*cell, CLIMBABLE)
    for cell in cells_marked(cells_with(terrain, LIQUID, SOLID), terrain.width):
        poisoned.add(*cell, DEADLY)
    yield "ledge_grab", terrain, LesserBody(body.x, body.y, grabs=False)
    yield from (("climbs", bare, body), ("swims", poisoned, body))


def slack(terrain: Terrain, level: Level) -> float:
    """The largest share found by which his jump can shrink, with inputs that still win."""
    hero = level.rules.hero

    def is_won(parts: int, tricks: int) -> bool:
        if (body := _shrunk(terrain, level, parts)) is None:
            return False
        # At the limit of a jump, a pixel decides.
        search = RouteSearch(terrain, body, fine=tricks > 0)
        return search.run(REARRANGE, USUAL_STEPS) or search.run(IMPROVISE, tricks)

    def is_ruled_out(parts: int) -> bool:
        # The upper bound knows only the whole jump of the cave game's own hero.
        body = _shrunk(terrain, level, parts)
        return body is None or (hero is not None and is_shut_in(terrain, body))

    won = _last_won(0, PARTS, lambda parts: is_won(parts, 0))
    # A search may miss a way that it finds with a smaller jump, so one failure does not end it.
    parts = won + 1
    while parts <= won + (PATIENCE if hero else 1) and not is_ruled_out(parts):
        if is_won(parts, TRICK_STEPS):
            won = _last_won(parts, PARTS, lambda parts: is_won(parts, 0))
        parts = max(parts, won) + 1
    return won / PARTS


def _shrunk(terrain: Terrain, level: Level, parts: int) -> Body | None:
    """None if too little of his jump is left."""
    if (hero := level.rules.hero) is None:
        body = starting_body(level, terrain)
        return LesserBody(body.x, body.y, 100 - 100 * parts // PARTS) if parts < PARTS else None
    kept = 1 - parts / PARTS
    height, distance = hero.jump_height * kept, hero.jump_distance * kept
    if height < RANGES["jump_height"][0] or distance < RANGES["jump_distance"][0]:
        return None
    return _start_as(hero.__replace__(jump_height=height, jump_distance=distance), level, terrain)


def _start_as(hero: Hero, level: Level, terrain: Terrain) -> Body:
    return starting_body(level.__replace__(rules=level.rules.__replace__(hero=hero)), terrain)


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
