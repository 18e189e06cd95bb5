"""A side-view level proved in a user's own engine."""

from contextlib import suppress
from itertools import count
from typing import Final

from msgspec import structs

from undercroft.games.caves.buttons import Button
from undercroft.games.caves.play.ground import terrain_of
from undercroft.games.caves.prove import prove_cave
from undercroft.model.errors import UndercroftError
from undercroft.model.game import Game
from undercroft.model.hero import Hero
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.model.proof import Proof
from undercroft.model.validation import with_hero
from undercroft.platformer.flags import EXIT
from undercroft.platformer.ground import cells_marked
from undercroft.platformer.prove.live.field import DistanceField
from undercroft.platformer.prove.live.guide import Guide
from undercroft.platformer.prove.live.other_game import CheckedGame, Handling, Prober, confirm, untouched_copy
from undercroft.platformer.prove.live.search import LiveSearch, checked_budget, proof_of
from undercroft.platformer.prove.marks import cells_with

GAME_STEPS: Final = 2_000_000
#: In beats: how long the first attempt goes on without gaining ground. Later ones wait longer.
PATIENCE: Final = 2500
#: In tiles: how far outside the map the hero may start.
MARGIN: Final = 8


def prove_in_game(level: Level, given: Game, budget: int | None) -> Proof:
    search = LiveSearch(checked_budget(budget, GAME_STEPS))
    game = CheckedGame(given, Button)
    x, y = game.position
    if not (-MARGIN <= x <= level.width + MARGIN and -MARGIN <= y <= level.height + MARGIN):
        raise UndercroftError(
            f"The game's position ({x:g}, {y:g}) is outside the {level.width} x {level.height} level. "
            "Give it in tiles from the top left, not in pixels."
        )
    copy, start = untouched_copy(game), game.save()
    try:
        prober = Prober(game, start, search.budget)
        handling = prober.handling()
        search.steps = prober.steps
        inputs = _search(search, level, game, start, handling)
        prober.check_restore()
        trail = confirm(game, start, copy, inputs) if inputs else []
    finally:
        game.restore(start)
    if not inputs:
        return structs.replace(search.failure("win the game"), style=level.style)
    pixels = [(round(x * TILE), round(y * TILE)) for x, y in trail]
    proof = proof_of([Button(held) for held in inputs], pixels, f"the game is won in {len(inputs):,} steps")
    return structs.replace(proof, style=level.style)


def _search(
    search: LiveSearch, level: Level, game: CheckedGame, start: object, handling: Handling
) -> list[int] | None:
    fields = {}
    for number in count():
        if search.is_spent:
            break
        # The terrain's route takes a search of its own, and is only as good as the hero's figures.
        routed = number % 2 == 1
        if routed not in fields:
            fields[routed] = _field(level, handling, _route(level, handling) if routed else ())
        game.restore(start)
        guide = Guide(game, fields[routed], handling.beat, handling.gait, handling.extras)
        if inputs := search.attempt(guide, PATIENCE * handling.beat << number // 2):
            return inputs
    return None


def _field(level: Level, handling: Handling, route: tuple[Point, ...]) -> DistanceField:
    terrain, rules = terrain_of(level), level.rules
    goals = [
        *rules.goal,
        *cells_marked(cells_with(terrain, EXIT), terrain.width),
        *filter(None, [level.exit]),
    ]
    height = max(handling.jump_height, rules.hero.jump_height if rules.hero else 1)
    lift = int(height * (1 + (rules.hero.air_jumps if rules.hero else 0)))
    return DistanceField(terrain, goals, route, max(1, lift), rules.open_top, rules.wrap)


def _route(level: Level, handling: Handling) -> tuple[Point, ...]:
    """The terrain's proof for the level's hero, or failing that for one who jumps as the game's did."""
    route = prove_cave(level).route if level.rules.hero or level.seed else ()
    if not route:
        with suppress(UndercroftError):
            hero = Hero(jump_height=handling.jump_height, jump_distance=handling.jump_distance)
            route = prove_cave(with_hero(level, hero)).route
    return route
