"""A side-view level proved in a user's own engine."""

from contextlib import suppress
from itertools import count
from typing import Final

from msgspec import structs

from undercroft.games.caves.buttons import Button
from undercroft.games.caves.live.guide import goals_of
from undercroft.games.caves.play.ground import terrain_of
from undercroft.games.caves.prove import prove_cave
from undercroft.model.errors import UndercroftError, counted
from undercroft.model.game import Game
from undercroft.model.hero import Hero, hero_from_keys
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.model.proof import Proof
from undercroft.model.validation import with_hero
from undercroft.platformer.buttons import ATTACK, DASH, JUMP
from undercroft.platformer.prove.live.field import DistanceField, jump_of
from undercroft.platformer.prove.live.guide import Guide, air_moves_of
from undercroft.platformer.prove.live.other_game import CheckedGame, Handling, Prober, confirm, untouched_copy
from undercroft.platformer.prove.live.search import LiveSearch, checked_budget, proof_of

GAME_STEPS: Final = 2_000_000
#: In beats: how long the first attempt goes on without gaining ground. Later ones wait longer.
PATIENCE: Final = 2500
#: Taken in turn: whose jumps make the field, whether it follows his proof over the terrain, and the roaming.
ATTEMPTS: Final = (
    ("measured", False, 2),
    ("wary", False, 8),
    ("given", True, 2),
    ("measured", False, 32),
    ("given", False, 8),
    ("measured", True, 0),
    ("wary", False, 0),
)
#: In tiles: how far outside the map the hero may start.
MARGIN: Final = 8
#: In tiles.
WARINESS: Final = {"jump_height": 0.4, "jump_distance": 1}
#: For want of better figures.
USUAL_HERO, USUAL_DASH = Hero(jump_height=3.5, jump_distance=6), 3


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
    reason = f"the game is won in {counted(len(inputs), 'step')}"
    proof = proof_of([Button(held) for held in inputs], pixels, reason)
    return structs.replace(proof, style=level.style)


def _search(
    search: LiveSearch, level: Level, game: CheckedGame, start: object, handling: Handling
) -> list[int] | None:
    terrain, hero = terrain_of(level), level.rules.hero
    goals = goals_of(terrain) or ([level.exit] if level.exit else [])
    # No account of the hero can be trusted: a ceiling may have spoilt the probes.
    measured = _measured(handling, hero) or hero or USUAL_HERO
    heroes = {"measured": measured, "given": hero or USUAL_HERO, "wary": _weakened(measured)}
    fields: dict[tuple[Hero, bool], DistanceField] = {}
    for number in count():
        if search.is_spent:
            break
        name, routed, roaming = ATTEMPTS[number % len(ATTEMPTS)]
        hero = heroes[name]
        if (hero, routed) not in fields:
            route = prove_cave(with_hero(level, hero)).route if routed else ()
            fields[hero, routed] = DistanceField(terrain, goals, route, jump_of(hero))
        game.restore(start)
        extras = (ATTACK, DASH) if number > 1 else ()
        controls = handling.controls._replace(air_moves=air_moves_of(hero), extras=extras)
        guide = Guide(game, fields[hero, routed], controls)
        if inputs := search.attempt(guide, PATIENCE * controls.beat << number // 3, roaming):
            return inputs
    return None


def _measured(handling: Handling, given: Hero | None) -> Hero | None:
    """The hero as the probes found him, and otherwise as he was given."""
    hero, air_moves = given or USUAL_HERO, handling.controls.air_moves
    found = {
        "jump_height": handling.jump_height,
        "jump_distance": handling.jump_distance,
        "air_jumps": air_moves.count(JUMP),
        "dash": (hero.dash or USUAL_DASH) * (DASH in air_moves),
    }
    with suppress(UndercroftError):
        return hero_from_keys(structs.asdict(hero) | found)
    return None


def _weakened(hero: Hero) -> Hero:
    """One whose field avoids the jumps that are only just possible, or only seem to be."""
    figures = structs.asdict(hero)
    for name, less in WARINESS.items():
        figures[name] = max(figures[name] / 2, figures[name] - less, 0.05)
    return hero_from_keys(figures)
